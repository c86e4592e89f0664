//! `template % values`. The library asks what is wanted next, and supplies it.

use super::spec::Cursor;
use super::{Raised, Spec, float, number, value_error};
use crate::errors::{self, ErrorKind};
use crate::ints::Int;
use crate::memory::handle;
use crate::strings::{Builder, Owned, Str};

/// What is wanted, besides a value for a conversion, which is given by its letter. As in `_percent.py`.
const END: i64 = -1;
const KEY: i64 = -2;
const STAR: i64 = -3;

/// The part of a directive that comes next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Literal,
    Flags,
    Precision,
    Conversion,
}

struct Percent {
    template: Owned,
    at: usize,
    stage: Stage,
    /// `None` if it is not closed, which is reported only after a missing mapping would be.
    key: Option<std::ops::Range<usize>>,
    spec: Spec,
    pads_with_zeros: bool,
    out: Builder,
}

/// A handle of a `Percent`.
#[repr(transparent)]
pub struct State(u64);

impl State {
    fn get(&mut self) -> &mut Percent {
        // SAFETY: the library passes only what `pyrt_percent_start` made.
        unsafe { handle::get(self.0) }
    }
}

#[inline(always)]
fn number(cursor: &mut Cursor, name: &str, limit: usize) -> Result<usize, Raised> {
    let mut number = 0_usize;
    while let digit @ b'0'..=b'9' = cursor.text.ascii_at(cursor.at) {
        number = number.saturating_mul(10).saturating_add((digit - b'0').into());
        cursor.at += 1;
    }
    if number > limit { value_error(&format!("{name} too big")) } else { Ok(number) }
}

fn read_key(cursor: &mut Cursor) -> Option<std::ops::Range<usize>> {
    let (start, mut depth) = (cursor.at, 1);
    while depth > 0 {
        let next = cursor.text.get(cursor.at)?;
        depth += i64::from(next == u32::from(b'(')) - i64::from(next == u32::from(b')'));
        cursor.at += 1;
    }
    Some(start..cursor.at - 1)
}

impl Percent {
    fn advance(&mut self, cursor: &mut Cursor) -> Result<i64, Raised> {
        let text = cursor.text;
        while self.stage == Stage::Literal {
            let rest = text.skip(cursor.at);
            let length = rest.find_point(b'%'.into()).unwrap_or(rest.len());
            self.out.push_text(rest.slice(0..length));
            cursor.at += length;
            if cursor.take(b"%").is_none() {
                return Ok(END);
            } else if cursor.take(b"%").is_some() {
                self.out.push(b'%');
                continue;
            }
            (self.stage, self.spec, self.pads_with_zeros) = (Stage::Flags, Spec::PLAIN, false);
            if cursor.take(b"(").is_some() {
                self.key = read_key(cursor);
                return Ok(KEY);
            }
        }
        if self.stage == Stage::Flags
            && let code @ (b'd' | b's') = text.ascii_at(cursor.at)
        {
            cursor.at += 1;
            (self.stage, self.spec.code) = (Stage::Literal, code.into());
            return Ok(code.into());
        }
        if self.stage == Stage::Flags {
            self.stage = Stage::Precision;
            while let Some(flag) = cursor.take(b"-+ #0") {
                match flag {
                    b'-' => self.spec.align = b'<',
                    b'#' => self.spec.alternate = true,
                    b'0' => self.pads_with_zeros = true,
                    sign => self.spec.sign = self.spec.sign.max(Some(sign)),
                }
            }
            if cursor.take(b"*").is_some() {
                return Ok(STAR);
            }
            self.spec.width = number(cursor, "width", isize::MAX as usize)?;
        }
        if self.stage == Stage::Precision && cursor.take(b".").is_some() {
            self.stage = Stage::Conversion;
            if cursor.take(b"*").is_some() {
                return Ok(STAR);
            }
            self.spec.precision = Some(number(cursor, "precision", i32::MAX as usize)?);
        }
        cursor.take(b"hlL");
        let Some(code) = text.get(cursor.at) else { return value_error("incomplete format") };
        cursor.at += 1;
        (self.stage, self.spec.code) = (Stage::Literal, code);
        self.spec.check_width()?;
        Ok(code.into())
    }

    fn numeric_spec(&self) -> Spec {
        let is_zero_filled = self.pads_with_zeros && self.spec.align != b'<';
        if is_zero_filled { Spec { fill: b'0'.into(), align: b'=', ..self.spec } } else { self.spec }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_start(template: Str) -> State {
    State(handle::new(Percent {
        template: Owned(template.retained()),
        at: 0,
        stage: Stage::Literal,
        key: None,
        spec: Spec::PLAIN,
        pads_with_zeros: false,
        out: Builder::new(),
    }))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_next(mut state: State) -> i64 {
    let state = state.get();
    let template = state.template.0;
    let mut cursor = Cursor { text: template.text(), at: state.at };
    let wanted = state.advance(&mut cursor).unwrap_or(END);
    state.at = cursor.at;
    wanted
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_key(mut state: State) -> Str {
    let state = state.get();
    match state.key.take() {
        Some(key) => state.template.0.part(key),
        None => value_error("incomplete format key").unwrap_or(Str::EMPTY),
    }
}

/// The value is clamped.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_star(mut state: State, value: i64) {
    let Percent { stage, spec, .. } = state.get();
    if *stage == Stage::Conversion {
        spec.precision = Some(value.max(0) as usize);
        if i32::try_from(value).is_err() {
            errors::fail(ErrorKind::OverflowError, "Python int too large to convert to C int");
        }
    } else if value == i64::MAX || value == i64::MIN {
        errors::fail(ErrorKind::OverflowError, "Python int too large to convert to C ssize_t");
    } else {
        spec.width = value.unsigned_abs() as usize;
        spec.align = if value < 0 { b'<' } else { spec.align };
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_text(mut state: State, text: Str) {
    let Percent { spec, out, .. } = state.get();
    spec.precision = spec.precision.filter(|_| spec.code != u32::from(b'c'));
    spec.push_truncated(out, text.text());
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_int(mut state: State, value: Int) {
    let state = state.get();
    let spec = state.numeric_spec();
    let _ = number::push_integer(&mut state.out, &spec, value, spec.precision.unwrap_or(0));
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_float(mut state: State, value: f64) {
    let state = state.get();
    let spec = state.numeric_spec();
    let _ = float::push_float(&mut state.out, &spec, value, false);
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_unknown(mut state: State, is_bytes: bool) {
    let Percent { spec: Spec { code, .. }, at, .. } = *state.get();
    let shown = if is_bytes || (31..=126).contains(&code) { char::from(code as u8) } else { '?' };
    let message = format!("unsupported format character '{shown}' (0x{code:x}) at index {}", at - 1);
    errors::fail(ErrorKind::ValueError, &message);
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_percent_result(mut state: State) -> Str {
    state.get().out.finish()
}
