//! `str.format` with a template that is known only at run time. The library supplies each field.

use std::ops::Range;

use super::spec::{Cursor, shown};
use super::{Raised, value_error};
use crate::memory::handle;
use crate::strings::{Builder, Owned, Str, Text};

/// What comes next, besides an index. As in `_template.py`.
const END: i64 = -1;
const NAME: i64 = -2;
const ATTRIBUTE: i64 = -3;

/// The template, or a spec with fields of its own. Ranges are within the whole template.
#[derive(Default)]
struct Level {
    rest: Range<usize>,
    out: Builder,
    accessors: Range<usize>,
    conversion: u32,
    spec: Range<usize>,
}

#[derive(Default)]
struct Template {
    source: Owned,
    levels: [Level; 2],
    depth: usize,
    name: Range<usize>,
    next_automatic: usize,
    is_manual: bool,
}

/// A handle of a `Template`.
#[repr(transparent)]
pub struct State(u64);

impl State {
    fn get(&mut self) -> &mut Template {
        // SAFETY: the library passes only what `pyrt_template_start` made.
        unsafe { handle::get(self.0) }
    }
}

fn find_any(text: Text, start: usize, choices: &[u8]) -> usize {
    text.scan(start, |point| choices.iter().any(|&choice| u32::from(choice) == point))
}

/// The name as an index, if it is all digits.
fn as_index(name: Text) -> Result<Option<usize>, Raised> {
    let mut cursor = Cursor { text: name, at: 0 };
    Ok(cursor.number()?.filter(|_| cursor.at == name.len()))
}

impl Level {
    /// Copies text up to the next field, and says whether there is one.
    fn copy_literal(&mut self, text: Text) -> Result<bool, Raised> {
        loop {
            let at = find_any(text, self.rest.start, b"{}");
            self.out.push_text(text.slice(self.rest.start..at));
            let brace = text.ascii_at(at);
            self.rest.start = at + 1;
            if at == text.len() {
                return Ok(false);
            } else if text.ascii_at(at + 1) == brace {
                self.out.push(brace);
                self.rest.start += 1;
            } else if brace == b'}' || at + 1 == text.len() {
                return value_error(&format!("Single '{}' encountered in format string", char::from(brace)));
            } else {
                return Ok(true);
            }
        }
    }

    fn read_field(&mut self, text: Text) -> Result<(), Raised> {
        let mut at = find_any(text, self.rest.start, b"{}[:!");
        while text.ascii_at(at) == b'[' {
            at = find_any(text, find_any(text, at, b"]"), b"{}[:!");
        }
        (self.accessors, self.conversion, self.spec) = (self.rest.start..at, 0, 0..0);
        match text.ascii_at(at) {
            0 => return value_error("expected '}' before end of string"),
            b'{' => return value_error("unexpected '{' in field name"),
            b'!' => {
                let Some(conversion) = text.get(at + 1) else {
                    return value_error("end of string while looking for conversion specifier");
                };
                self.conversion = conversion;
                at += 2;
                if at < text.len() && !matches!(text.ascii_at(at), b'}' | b':') {
                    return value_error("expected ':' after conversion specifier");
                }
            }
            _ => {}
        }
        let (start, mut depth) = (at + 1, i64::from(text.ascii_at(at) != b'}'));
        while depth > 0 {
            at = find_any(text, text.len().min(at + 1), b"{}");
            if at == text.len() {
                return value_error("unmatched '{' in format spec");
            }
            depth += if text.ascii_at(at) == b'{' { 1 } else { -1 };
            self.spec = start..at;
        }
        self.rest.start = at + 1;
        Ok(())
    }
}

impl Template {
    fn next_field(&mut self) -> Result<i64, Raised> {
        let (source, level) = (self.source.0, &mut self.levels[self.depth]);
        let text = source.text().slice(0..level.rest.end);
        if !level.copy_literal(text)? {
            return Ok(END);
        }
        level.read_field(text)?;
        let Range { start, end } = level.accessors;
        self.name = start..find_any(text.slice(0..end), start, b".[");
        level.accessors.start = self.name.end;
        match as_index(text.slice(self.name.clone()))? {
            Some(_) if self.next_automatic > 0 => {
                value_error("cannot switch from automatic field numbering to manual field specification")
            }
            Some(index) => {
                self.is_manual = true;
                Ok(index as i64)
            }
            None if !self.name.is_empty() => Ok(NAME),
            None if self.is_manual => {
                value_error("cannot switch from manual field specification to automatic field numbering")
            }
            None => {
                self.next_automatic += 1;
                Ok(self.next_automatic as i64 - 1)
            }
        }
    }

    fn next_accessor(&mut self) -> Result<i64, Raised> {
        let (source, rest) = (self.source.0, &mut self.levels[self.depth].accessors);
        let text = source.text().slice(0..rest.end);
        let end = match text.ascii_at(rest.start) {
            _ if rest.start == rest.end => return Ok(END),
            b'.' => find_any(text, rest.start + 1, b".["),
            b'[' => find_any(text, rest.start, b"]"),
            _ => return value_error("Only '.' or '[' may follow ']' in format field specifier"),
        };
        let is_attribute = text.ascii_at(rest.start) == b'.';
        self.name = rest.start + 1..end;
        if !is_attribute && end == rest.end {
            return value_error("Missing ']' in format string");
        } else if self.name.is_empty() {
            return value_error("Empty attribute in format string");
        } else if is_attribute {
            rest.start = end;
            return Ok(ATTRIBUTE);
        }
        rest.start = end + 1;
        Ok(as_index(text.slice(self.name.clone()))?.map_or(NAME, |index| index as i64))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_start(source: Str) -> State {
    let mut template = Template { source: Owned(source.retained()), ..Template::default() };
    template.levels[0].rest = 0..source.text().len();
    State(handle::new(template))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_field(mut state: State) -> i64 {
    state.get().next_field().unwrap_or(END)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_accessor(mut state: State) -> i64 {
    state.get().next_accessor().unwrap_or(END)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_name(mut state: State) -> Str {
    let state = state.get();
    state.source.0.part(state.name.clone())
}

/// The letter after `!`, or zero.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_conversion(mut state: State) -> u64 {
    let state = state.get();
    match state.levels[state.depth].conversion {
        known if matches!(u8::try_from(known), Ok(0 | b'r' | b's' | b'a')) => known.into(),
        0x7F => value_error("Unknown conversion specifier \\x7f").unwrap_or(0),
        other => value_error(&format!("Unknown conversion specifier {}", shown(other))).unwrap_or(0),
    }
}

/// Starts on the spec as a template, if it has fields.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_enter(mut state: State) -> bool {
    let state = state.get();
    let spec = state.levels[state.depth].spec.clone();
    if state.source.0.text().slice(spec.clone()).find_point(b'{'.into()).is_none() {
        return false;
    } else if state.depth == 1 {
        return value_error("Max string recursion exceeded").unwrap_or(false);
    }
    (state.depth, state.levels[1]) = (1, Level { rest: spec, ..Level::default() });
    true
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_spec(mut state: State) -> Str {
    let state = state.get();
    state.source.0.part(state.levels[state.depth].spec.clone())
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_put(mut state: State, text: Str) {
    let state = state.get();
    state.levels[state.depth].out.push_text(text.text());
}

/// The text of the level that has ended.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_template_leave(mut state: State) -> Str {
    let state = state.get();
    state.levels[std::mem::take(&mut state.depth)].out.finish()
}
