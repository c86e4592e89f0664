//! Parsing a format spec, and the padding that it asks for.

use super::{Raised, raise, value_error};
use crate::abi;
use crate::errors::ErrorKind;
use crate::global::Global;
use crate::memory::reserve::has_room;
use crate::strings::{Builder, Str, Text, unicode};

/// A spec that is an immediate string, with the default code and alignment.
type Source = (Str, u8, u8);

static RECENT: Global<[Option<(Source, Spec)>; 16]> = Global::new([None; 16]);

#[derive(Clone, Copy)]
pub struct Spec {
    pub fill: u32,
    pub align: u8,
    pub sign: Option<u8>,
    pub no_negative_zero: bool,
    pub alternate: bool,
    pub width: usize,
    pub grouping: Option<u8>,
    pub precision: Option<usize>,
    pub fraction_grouping: Option<u8>,
    /// Zero for a float without one.
    pub code: u32,
}

/// A position in a spec or a template.
pub struct Cursor<'a> {
    pub text: Text<'a>,
    pub at: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    pub fn take(&mut self, choices: &[u8]) -> Option<u8> {
        let next = self.text.ascii_at(self.at);
        let taken = choices.iter().copied().find(|&choice| choice == next);
        self.at += usize::from(taken.is_some());
        taken
    }

    #[inline]
    pub fn number(&mut self) -> Result<Option<usize>, Raised> {
        let mut number = None;
        while let Some(point) = self.text.get(self.at) {
            let digit = if point < 0x80 { (point as u8).checked_sub(b'0') } else { unicode::decimal(point) };
            let Some(digit @ 0..10) = digit else { break };
            number = number.unwrap_or(0_i64).checked_mul(10).and_then(|tens| tens.checked_add(digit.into()));
            if number.is_none() {
                return value_error("Too many decimal digits in format string");
            }
            self.at += 1;
        }
        Ok(number.map(|number| number as usize))
    }

    #[inline]
    fn grouping(&mut self) -> Result<Option<u8>, Raised> {
        let Some(separator) = self.take(b",_") else { return Ok(None) };
        match self.take(if separator == b',' { b"_" } else { b"," }) {
            Some(_) => value_error("Cannot specify both ',' and '_'."),
            None => Ok(Some(separator)),
        }
    }
}

/// A code as messages show it.
pub fn shown(code: u32) -> String {
    if (33..128).contains(&code) { char::from(code as u8).into() } else { format!("\\x{code:x}") }
}

impl Spec {
    pub const PLAIN: Self = Self {
        fill: b' ' as u32,
        align: b'>',
        sign: None,
        no_negative_zero: false,
        alternate: false,
        width: 0,
        grouping: None,
        precision: None,
        fraction_grouping: None,
        code: 0,
    };

    #[inline]
    pub fn parse(source: Str, class: Str, default_code: u8, default_align: u8) -> Result<Self, Raised> {
        let key = (source, default_code, default_align);
        let slot = (source.0 ^ u64::from(default_code)).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 60;
        if let Some((known, spec)) = RECENT.with(|recent| recent[slot as usize])
            && known == key
        {
            return Ok(spec);
        }
        let spec = Self::parse_anew(source, class, default_code, default_align)?;
        if !abi::is_pointer(source.0) {
            RECENT.with(|recent| recent[slot as usize] = Some((key, spec)));
        }
        Ok(spec)
    }

    #[inline(never)]
    fn parse_anew(source: Str, class: Str, default_code: u8, default_align: u8) -> Result<Self, Raised> {
        let text = source.text();
        let has_fill = matches!(text.ascii_at(1), b'<' | b'>' | b'^' | b'=');
        let mut cursor = Cursor { text, at: has_fill.into() };
        let align = cursor.take(b"<>^=");
        let mut spec = Self {
            fill: if has_fill { text.at(0) } else { b' '.into() },
            align: align.unwrap_or(default_align),
            sign: cursor.take(b"+- "),
            no_negative_zero: cursor.take(b"z").is_some(),
            alternate: cursor.take(b"#").is_some(),
            ..Self::PLAIN
        };
        if !has_fill && cursor.take(b"0").is_some() {
            spec.fill = b'0'.into();
            if align.is_none() && default_align == b'>' {
                spec.align = b'=';
            }
        }
        spec.width = cursor.number()?.unwrap_or(0);
        spec.grouping = cursor.grouping()?;
        if cursor.take(b".").is_some() {
            spec.precision = cursor.number()?;
            if crate::python_minor() >= 14 {
                spec.fraction_grouping = cursor.grouping()?;
            }
            if spec.precision.is_none() && spec.fraction_grouping.is_none() {
                return value_error("Format specifier missing precision");
            }
        }
        if text.len() - cursor.at > 1 {
            let (source, class) = (source.to_utf8(), class.to_utf8());
            return value_error(&format!("Invalid format specifier '{source}' for object of type '{class}'"));
        }
        spec.code = text.get(cursor.at).unwrap_or(default_code.into());
        let refused = match (spec.grouping, spec.letter()) {
            (_, b'n') => spec.grouping.or(spec.fraction_grouping),
            (_, 0 | b'd' | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'%') => None,
            (Some(b'_'), b'b' | b'o' | b'x' | b'X') => None,
            (grouping, _) => grouping,
        };
        if let Some(separator) = refused {
            return value_error(&format!(
                "Cannot specify '{}' with '{}'.",
                char::from(separator),
                shown(spec.code)
            ));
        }
        spec.check_width()?;
        Ok(spec)
    }

    pub fn check_width(&self) -> Result<(), Raised> {
        let digits = self.precision.filter(|_| b"eEfF%diuoxX".contains(&self.letter())).unwrap_or(0);
        // The text is made in one place and then copied.
        if has_room(self.width.max(digits).saturating_mul(2)) {
            Ok(())
        } else {
            raise(ErrorKind::MemoryError, "")
        }
    }

    /// The code as a byte; one that is no valid code if it does not fit.
    pub fn letter(&self) -> u8 {
        u8::try_from(self.code).unwrap_or(u8::MAX)
    }

    pub fn unknown_code<T>(&self, class: Str) -> Result<T, Raised> {
        value_error(&format!(
            "Unknown format code '{}' for object of type '{}'",
            shown(self.code),
            class.to_utf8()
        ))
    }

    /// Pads what `content` writes, which is so long.
    #[inline]
    pub fn push_padded(&self, out: &mut Builder, length: usize, content: impl FnOnce(&mut Builder)) {
        let margin = self.width.saturating_sub(length);
        let before = match self.align {
            b'<' => 0,
            b'^' => margin / 2,
            _ => margin,
        };
        out.push_repeated(self.fill, before);
        content(out);
        out.push_repeated(self.fill, margin - before);
    }

    pub fn push_truncated(&self, out: &mut Builder, text: Text) {
        let length = text.len().min(self.precision.unwrap_or(usize::MAX));
        self.push_padded(out, length, |out| out.push_text(text.slice(0..length)));
    }
}
