//! Repeating and padding.

use super::{Builder, Str, Text};
use crate::errors::{self, ErrorKind};

/// Fills the bytes with copies of the text.
pub(super) fn fill_with(bytes: &mut [u8], shift: u8, text: Text) {
    if bytes.is_empty() {
        return;
    }
    if let (0, &[byte]) = (shift, text.bytes) {
        return bytes.fill(byte);
    }
    text.copy_to(bytes, shift);
    let mut filled = text.len() << shift;
    while filled < bytes.len() {
        let count = filled.min(bytes.len() - filled);
        bytes.copy_within(..count, filled);
        filled += count;
    }
}

/// A string of two or more characters, whose length the program chose.
pub(super) fn filled(length: usize, ceiling: u32, fill: impl FnOnce(&mut [u8], u8)) -> Str {
    if length > 7 || ceiling > 0xFF {
        return Str::try_heap(length, ceiling, fill);
    }
    let mut bytes = [0; 7];
    fill(&mut bytes[..length], 0);
    Str::short(&bytes[..length])
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_repeat(string: Str, count: i64, is_bytes: bool) -> Str {
    let text = string.text();
    match (text.len() as i64).checked_mul(count.max(0)) {
        Some(0) => Str::EMPTY,
        _ if count == 1 => string.retained(),
        Some(length) => {
            filled(length as usize, string.ceiling(), |bytes, shift| fill_with(bytes, shift, text))
        }
        None => {
            let what = if is_bytes { "bytes are" } else { "string is" };
            errors::fail(ErrorKind::OverflowError, &format!("repeated {what} too long"));
            Str::EMPTY
        }
    }
}

/// The string, with `fill` so many times on each side.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_pad(string: Str, before: usize, after: usize, fill: Str) -> Str {
    let text = string.text();
    match before + after {
        0 => string.retained(),
        1 if text.is_empty() => fill,
        margin => filled(margin + text.len(), string.ceiling() | fill.ceiling(), |bytes, shift| {
            let (head, rest) = bytes.split_at_mut(before << shift);
            let (middle, tail) = rest.split_at_mut(text.len() << shift);
            fill_with(head, shift, fill.text());
            text.copy_to(middle, shift);
            fill_with(tail, shift, fill.text());
        }),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_expand_tabs(string: Str, size: i64) -> Str {
    let (mut out, mut column) = (Builder::new(), 0);
    for point in string.text().points() {
        if point != u32::from(b'\t') {
            out.push(point);
            column = if point == u32::from(b'\n') || point == u32::from(b'\r') { 0 } else { column + 1 };
        } else if size > 0 {
            let spaces = size - column % size;
            if !Builder::expect(spaces as usize) {
                return Str::EMPTY;
            }
            out.push_repeated(b' ', spaces as usize);
            column += spaces;
        }
    }
    out.finish()
}
