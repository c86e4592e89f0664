//! Spellings of text: `repr`, `ascii`, hexadecimal and JSON.

use super::{Builder, Bytes, Owned, Str, Text, unicode};
use crate::errors::{self, ErrorKind};

impl Builder {
    pub fn push_hex(&mut self, value: u32, digits: u32) {
        for digit in (0..digits).rev() {
            self.push(b"0123456789abcdef"[(value >> (4 * digit) & 15) as usize]);
        }
    }

    /// The shortest of `\x..`, `\u....` and `\U........`.
    pub fn push_escape(&mut self, point: u32) {
        let (letter, digits) = [(b'x', 2), (b'u', 4), (b'U', 8)][usize::from(super::shift_for(point))];
        self.push(b'\\');
        self.push(letter);
        self.push_hex(point, digits);
    }
}

fn quoted(text: Text, is_bytes: bool, always_escapes_apostrophe: bool) -> Str {
    let has = |byte: u8| text.find_point(byte.into()).is_some();
    let quote = if has(b'\'') && !has(b'"') { b'"' } else { b'\'' };
    let escaped = u32::from(if always_escapes_apostrophe { b'\'' } else { quote });
    let mut out = Builder::new();
    if is_bytes {
        out.push(b'b');
    }
    out.push(quote);
    let mut start = 0;
    loop {
        let end = text.scan(start, |point| match point {
            0x20..0x7F => point == escaped || point == u32::from(b'\\'),
            _ => is_bytes || unicode::flags(point) & unicode::PRINTABLE == 0,
        });
        out.push_text(text.slice(start..end));
        match text.get(end) {
            None => break,
            Some(0x09) => out.push_str("\\t"),
            Some(0x0A) => out.push_str("\\n"),
            Some(0x0D) => out.push_str("\\r"),
            Some(point @ 0x20..0x7F) => {
                out.push(b'\\');
                out.push(point);
            }
            Some(point) => out.push_escape(point),
        }
        start = end + 1;
    }
    out.push(quote);
    out.finish()
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_repr(string: Str) -> Str {
    quoted(string.text(), false, false)
}

impl Str {
    /// The `repr`, for a message.
    pub fn repr(self) -> String {
        Owned(pyrt_str_repr(self)).0.to_utf8()
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_bytes_repr(data: Str, is_bytearray: bool) -> Str {
    quoted(data.text(), true, is_bytearray)
}

/// Escapes what is not ASCII.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_ascii(string: Str) -> Str {
    if string.text().known_ascii {
        return string.retained();
    }
    let mut out = Builder::new();
    string
        .text()
        .points()
        .for_each(|point| if point < 0x80 { out.push(point) } else { out.push_escape(point) });
    out.finish()
}

/// A positive group size counts from the right, and a negative one from the left.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_bytes_hex(data: Str, separator: Str, group: i64) -> Str {
    let (bytes, size) = (data.bytes(), group.unsigned_abs() as usize);
    if size == 0 && bytes.len() >= 4 {
        return Str::heap(2 * bytes.len(), 0x7F, |out, _| {
            let digit = |value: u8| value + if value < 10 { b'0' } else { b'a' - 10 };
            for (pair, byte) in out.as_chunks_mut().0.iter_mut().zip(bytes) {
                *pair = [digit(byte >> 4), digit(byte & 15)];
            }
        });
    }
    let mut out = Builder::new();
    for (index, &byte) in bytes.iter().enumerate() {
        if size > 0 && index > 0 && (if group > 0 { bytes.len() - index } else { index }).is_multiple_of(size)
        {
            out.push_text(separator.text());
        }
        out.push_hex(byte.into(), 2);
    }
    out.finish()
}

/// One more than each hexadecimal digit's value, and zero for other bytes.
static HEX_VALUES: [u8; 256] = {
    let (mut values, mut byte) = ([0; 256], 0);
    while byte < 0x80 {
        if let Some(value) = (byte as u8 as char).to_digit(16) {
            values[byte] = value as u8 + 1;
        }
        byte += 1;
    }
    values
};

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_bytes_from_hex(string: Str) -> Str {
    let text = string.text();
    let invalid = |at: usize| {
        let message = if at == text.len() && crate::python_minor() >= 14 {
            "fromhex() arg must contain an even number of hexadecimal digits".to_owned()
        } else {
            format!("non-hexadecimal number found in fromhex() arg at position {at}")
        };
        errors::fail(ErrorKind::ValueError, &message);
        Str::EMPTY
    };
    if !text.known_ascii {
        return invalid(text.scan(0, |point| point >= 0x80));
    }
    let digit = |at| text.bytes.get(at).and_then(|&byte: &u8| HEX_VALUES[usize::from(byte)].checked_sub(1));
    let (mut room, mut count, mut at) = (Bytes::default(), 0, 0);
    let out = room.grow(text.len() / 2);
    while at < text.len() {
        match (digit(at), digit(at + 1)) {
            (Some(high), Some(low)) => {
                out[count] = high << 4 | low;
                (count, at) = (count + 1, at + 2);
            }
            _ if super::split::is_space(text.at(at), true) => at += 1,
            (high, _) => return invalid(at + usize::from(high.is_some())),
        }
    }
    Str::new(Text::latin1(&out[..count]))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_json_quote(string: Str, only_ascii: bool) -> Str {
    let text = string.text();
    let (mut out, mut start) = (Builder::new(), 0);
    out.push(b'"');
    loop {
        let end =
            text.scan(start, |point| matches!(point, 0..0x20 | 0x22 | 0x5C) || only_ascii && point > 0x7E);
        out.push_text(text.slice(start..end));
        let Some(point) = text.get(end) else { break };
        if let Some(index) = Text::ascii("\"\\\x08\x0C\n\r\t").find_point(point) {
            out.push(b'\\');
            out.push(b"\"\\bfnrt"[index]);
        } else {
            for unit in super::codecs::utf16_units(point) {
                out.push_str("\\u");
                out.push_hex(unit.into(), 4);
            }
        }
        start = end + 1;
    }
    out.push(b'"');
    out.finish()
}

/// The first quote, backslash or control character from `start`, or the length.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_json_scan_string(string: Str, start: usize) -> usize {
    string.text().scan(start, |point| matches!(point, 0..0x20 | 0x22 | 0x5C))
}
