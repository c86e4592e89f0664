//! Case mapping and the `is...` predicates. For `bytes`, only ASCII has properties.

use super::unicode::{self, Case};
use super::{Builder, Bytes, Str, Text};

const CAPITAL_SIGMA: u32 = 0x3A3;

/// Numbered as in `_text_operations.py`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i64)]
#[expect(dead_code, reason = "the library makes the values")]
pub enum Change {
    Lower,
    Upper,
    Fold,
    Swap,
    Capitalize,
    Title,
}

/// Numbered as in `_text_operations.py`.
#[derive(Clone, Copy)]
#[repr(i64)]
#[expect(dead_code, reason = "the library makes the values")]
pub enum Test {
    Alpha,
    Decimal,
    Digit,
    Numeric,
    Alphanumeric,
    Space,
    Printable,
    Identifier,
    Lower,
    Upper,
    Title,
}

fn flags(point: u32, is_bytes: bool) -> u16 {
    if is_bytes && point >= 0x80 { 0 } else { unicode::flags(point) }
}

/// Whether a sigma here ends a word: it follows a cased letter, and none follows it.
fn ends_word(text: Text, index: usize) -> bool {
    fn starts_cased(points: impl Iterator<Item = u32>) -> bool {
        let nearest = points.map(unicode::flags).find(|flags| flags & unicode::CASE_IGNORABLE == 0);
        nearest.is_some_and(|flags| flags & unicode::CASED != 0)
    }
    starts_cased(text.slice(0..index).points().rev()) && !starts_cased(text.skip(index + 1).points())
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_change_case(string: Str, change: Change, is_bytes: bool) -> Str {
    let text = string.text();
    match change {
        Change::Lower | Change::Fold if text.known_ascii => flip_letters(string, b'A'),
        Change::Upper if text.known_ascii => flip_letters(string, b'a'),
        _ => change_each(text, change, is_bytes),
    }
}

/// Changes the case of the 26 letters from `first`, in an ASCII string.
#[inline]
fn flip_letters(string: Str, first: u8) -> Str {
    const EACH: u64 = u64::MAX / 0xFF;
    let case_bits = |eight: u64| {
        let reaches = |bound: u8| eight + EACH * u64::from(0x80 - bound);
        ((reaches(first) ^ reaches(first + 26)) & (EACH << 7)) >> 2
    };
    let bytes = string.bytes();
    let Some(&last) = bytes.last_chunk() else { return Str(string.0 ^ case_bits(string.0 >> 8) << 8) };
    let words = || bytes.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    let last = u64::from_le_bytes(last);
    if case_bits(last) == 0 && words().all(|eight| case_bits(eight) == 0) {
        return string.retained();
    }
    Str::heap(bytes.len(), 0x7F, |out, _| {
        let flipped = |eight: u64| (eight ^ case_bits(eight)).to_le_bytes();
        out.as_chunks_mut().0.iter_mut().zip(words()).for_each(|(to, from)| *to = flipped(from));
        out[bytes.len() - 8..].copy_from_slice(&flipped(last));
    })
}

#[inline(never)]
fn change_each(text: Text, change: Change, is_bytes: bool) -> Str {
    if !text.known_ascii && !is_bytes {
        return change_units(text, change).unwrap_or_else(|| change_unicode(text, change));
    }
    let mut upper = true;
    let mut next = |byte: u8, then_upper: bool| {
        if std::mem::replace(&mut upper, then_upper) {
            byte.to_ascii_uppercase()
        } else {
            byte.to_ascii_lowercase()
        }
    };
    match change {
        Change::Lower | Change::Fold => Str::mapped(text.bytes, |byte| byte.to_ascii_lowercase()),
        Change::Upper => Str::mapped(text.bytes, |byte| byte.to_ascii_uppercase()),
        Change::Swap => Str::mapped(text.bytes, |byte| byte ^ u8::from(byte.is_ascii_alphabetic()) << 5),
        Change::Capitalize => Str::mapped(text.bytes, |byte| next(byte, false)),
        Change::Title => Str::mapped(text.bytes, |byte| next(byte, !byte.is_ascii_alphabetic())),
    }
}

/// The usual case: each point takes two bytes at most, and changes to one such, whatever is around it.
fn change_units(text: Text, change: Change) -> Option<Str> {
    let (case, first) = match change {
        Change::Lower => (Case::Lower, u32::from(b'A')),
        Change::Upper => (Case::Upper, u32::from(b'a')),
        _ => return None,
    };
    let mut bytes = Bytes::default();
    for (index, unit) in bytes.grow(2 * text.len()).as_chunks_mut().0.iter_mut().enumerate() {
        let changed = match text.at(index) {
            point @ ..0x80 => point ^ u32::from(point.wrapping_sub(first) < 26) << 5,
            CAPITAL_SIGMA => return None,
            point => unicode::mapped(point, case)?,
        };
        *unit = u16::try_from(changed).ok()?.to_le_bytes();
    }
    Some(Str::new(Text { bytes: &bytes, shift: 1, known_ascii: false }))
}

fn change_unicode(text: Text, change: Change) -> Str {
    let mut out = Builder::new();
    let mut next = 0;
    while let Some(point) = text.get(next) {
        let index = next;
        next += 1;
        if point < 0x80 && matches!(change, Change::Lower | Change::Upper) {
            next = text.scan(index + text.skip(index).ascii_run(), |point| point >= 0x80);
            let mut run = Bytes::default();
            text.slice(index..next).copy_to(run.grow(next - index), 0);
            if change == Change::Lower {
                run.make_ascii_lowercase()
            } else {
                run.make_ascii_uppercase()
            }
            out.push_text(Text::latin1(&run));
            continue;
        }
        let case = match change {
            Change::Upper => Case::Upper,
            Change::Fold => Case::Fold,
            Change::Capitalize | Change::Title if index == 0 => Case::Title,
            Change::Title if unicode::flags(text.at(index - 1)) & unicode::CASED == 0 => Case::Title,
            Change::Swap if unicode::flags(point) & unicode::LOWER != 0 => Case::Upper,
            Change::Swap if unicode::flags(point) & unicode::UPPER == 0 => {
                out.push(point);
                continue;
            }
            _ => Case::Lower,
        };
        if point == CAPITAL_SIGMA && case == Case::Lower && ends_word(text, index) {
            out.push('ς');
        } else {
            unicode::push_mapped(&mut out, point, case);
        }
    }
    out.finish()
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_test(string: Str, test: Test, is_bytes: bool) -> bool {
    use unicode::*;
    let text = string.text();
    if text.is_empty() {
        return matches!(test, Test::Printable);
    }
    if text.known_ascii || is_bytes {
        let bytes = text.bytes;
        let only = |wanted: fn(&u8) -> bool, other: fn(&u8) -> bool| {
            !bytes.iter().any(other) && bytes.iter().any(wanted)
        };
        match test {
            Test::Alpha => return bytes.iter().all(u8::is_ascii_alphabetic),
            Test::Decimal | Test::Digit | Test::Numeric => return bytes.iter().all(u8::is_ascii_digit),
            Test::Alphanumeric => return bytes.iter().all(u8::is_ascii_alphanumeric),
            Test::Lower => return only(u8::is_ascii_lowercase, u8::is_ascii_uppercase),
            Test::Upper => return only(u8::is_ascii_uppercase, u8::is_ascii_lowercase),
            _ => {}
        }
    }
    let mut each = text.points().map(|point| self::flags(point, is_bytes));
    let wanted = match test {
        Test::Alpha => ALPHA,
        Test::Decimal => DECIMAL,
        Test::Digit => DIGIT,
        Test::Numeric => NUMERIC,
        Test::Alphanumeric => ALPHA | NUMERIC,
        Test::Printable => PRINTABLE,
        Test::Space => return text.points().all(|point| super::split::is_space(point, is_bytes)),
        Test::Identifier if each.next().is_some_and(|first| first & NAME_START == 0) => return false,
        Test::Identifier => NAME_CONTINUE,
        Test::Lower => return each.fold(0, |all, flags| all | flags) & CASED == LOWER,
        Test::Upper => return each.fold(0, |all, flags| all | flags) & CASED == UPPER,
        Test::Title => return is_title(each),
    };
    each.all(|flags| flags & wanted != 0)
}

fn is_title(each: impl Iterator<Item = u16>) -> bool {
    let (mut in_word, mut any_word) = (false, false);
    for flags in each {
        let is_cased = flags & unicode::CASED != 0;
        if is_cased && in_word == (flags & (unicode::UPPER | unicode::TITLE) != 0) {
            return false;
        }
        in_word = is_cased;
        any_word |= is_cased;
    }
    any_word
}

/// `bytes.translate`, with a table of 256 bytes or none.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_bytes_translate(data: Str, table: Str, deleted: Str) -> Str {
    let table = table.bytes();
    let translate = |byte: u8| *table.get(usize::from(byte)).unwrap_or(&byte);
    if deleted == Str::EMPTY {
        return Str::mapped(data.bytes(), translate);
    }
    let mut keeps = [true; 256];
    deleted.bytes().iter().for_each(|&byte| keeps[usize::from(byte)] = false);
    let kept: Vec<u8> = data.bytes().iter().copied().filter(|&byte| keeps[usize::from(byte)]).collect();
    Str::mapped(&kept, translate)
}
