//! Integers to and from text.

use std::borrow::Cow;

use dashu_int::{IBig, Sign, UBig};

use super::{Int, bit_length};
use crate::abi::{self, ErrorKind};
use crate::errors::fail;
use crate::global::Global;
use crate::strings::{Str, Text, unicode};

/// The most decimal digits that may be converted, or zero for any number.
static DIGIT_LIMIT: Global<usize> = Global::new(4300);

/// What `int_parse` gives for text that it cannot parse, and for this very value.
const DOUBTFUL: i64 = abi::SMALL_MIN;

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_digit_limit() -> usize {
    DIGIT_LIMIT.get()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_set_digit_limit(limit: usize) {
    DIGIT_LIMIT.set(limit);
}

/// Whether the value is too long to be written in decimal. If so, `ValueError` is pending.
pub fn exceeds_digit_limit(value: &IBig) -> bool {
    let (limit, bits) = (DIGIT_LIMIT.get(), bit_length(value));
    let exceeds = limit != 0
        && bits > limit * 3
        && (bits > limit * 4 || value.clone().into_parts().1 >= UBig::from(10u8).pow(limit));
    if exceeds {
        fail_with_limit("");
    }
    exceeds
}

#[cold]
fn fail_with_limit(detail: &str) {
    let unit = if (crate::python_minor(), crate::python_micro()) < (11, 2) { "" } else { " digits" };
    let message = format!(
        "Exceeds the limit ({}{unit}) for integer string conversion{detail}; \
         use sys.set_int_max_str_digits() to increase the limit",
        DIGIT_LIMIT.get()
    );
    fail(ErrorKind::ValueError, &message);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_word_repr(value: i64) -> Str {
    if let Ok(short @ 0..10_000_000) = u64::try_from(value) {
        return short_repr(short);
    }
    Str::new(Text::ascii(itoa::Buffer::new().format(value)))
}

/// Spreads seven digits or fewer over the bytes of a word, by halving each field twice.
#[inline]
fn short_repr(value: u64) -> Str {
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x7F_0000_007F;
    let twos = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((twos * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | ((twos - tens * 10) << 8);
    let zeros = u64::from((digits | 1 << 56).trailing_zeros() / 8);
    Str((digits | 0x3030_3030_3030_3030) >> (8 * zeros) << 8 | (8 - zeros) << 3 | abi::SHORT_STR_TAG)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_repr(value: Int) -> Str {
    let value = value.view();
    if let Ok(short) = i128::try_from(&*value) {
        return Str::new(Text::ascii(itoa::Buffer::new().format(short)));
    }
    if exceeds_digit_limit(&value) { Str::EMPTY } else { Str::new(Text::ascii(&value.to_string())) }
}

/// What `bin`, `oct` and `hex` give.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_prefixed(value: Int, base: i64) -> Str {
    let (letter, bits) = match base {
        2 => (b'b', 1),
        8 => (b'o', 3),
        _ => (b'x', 4),
    };
    let prefix = &[b'-', b'0', letter][usize::from(!value.is_negative())..];
    let Some(small) = value.small() else {
        let digits = value.magnitude().in_radix(base as u8).to_string();
        return Str::new(Text::ascii(&[prefix, digits.as_bytes()].concat()));
    };
    let mut text = [0; 3 + 64];
    let magnitude = small.unsigned_abs();
    let end = prefix.len() + ((magnitude | 1).ilog2() / bits + 1) as usize;
    text[..prefix.len()].copy_from_slice(prefix);
    for (place, digit) in (0..).zip(text[prefix.len()..end].iter_mut().rev()) {
        *digit = b"0123456789abcdef"[(magnitude >> (place * bits)) as usize & (base as usize - 1)];
    }
    Str::new(Text::ascii(&text[..end]))
}

/// # Safety
/// The bytes are decimal digits, with an optional sign.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_int_from_decimal(digits: *const u8, length: usize) -> Int {
    // SAFETY: the caller passes this many ASCII bytes.
    let text = unsafe { str::from_utf8_unchecked(std::slice::from_raw_parts(digits, length)) };
    IBig::from_str_radix(text, 10).unwrap_or_default().into()
}

/// The text with the digits and spaces of other scripts made ASCII. It ends at any other character of theirs.
#[unsafe(no_mangle)]
extern "C" fn pyrt_number_text(text: Str) -> Str {
    let plain = |point: u32| match unicode::decimal(point) {
        _ if point < 0x80 => point as u8,
        Some(digit) => b'0' + digit,
        None if unicode::is_space(point) => b' ',
        None => 0x80,
    };
    let mut bytes: Vec<u8> = text.text().points().map(plain).collect();
    if let Some(end) = bytes.iter().position(|byte| !byte.is_ascii()) {
        bytes.truncate(end);
        bytes.push(b'?');
    }
    Str::new(Text::ascii(&bytes))
}

/// The text without the ASCII white space around it, if it is all ASCII.
pub(crate) fn plain_ascii(text: &Str) -> Option<&str> {
    Some(text.text().as_ascii()?.trim_matches(|c| matches!(c, ' ' | '\t'..='\r')))
}

/// The text without its underscores, if each is between two digits.
pub(crate) fn without_underscores(text: &str, radix: u32) -> Option<Cow<'_, str>> {
    if !text.contains('_') {
        return Some(text.into());
    }
    let is_digit = |c: char| c.is_digit(radix);
    text.match_indices('_')
        .all(|(at, _)| text[..at].ends_with(is_digit) && text[at + 1..].starts_with(is_digit))
        .then(|| text.replace('_', "").into())
}

/// An integer literal, taken apart.
struct Literal<'a> {
    sign: Sign,
    radix: u32,
    digits: Cow<'a, str>,
    /// Whether the digits are all of the text.
    is_whole: bool,
}

impl<'a> Literal<'a> {
    fn scan(text: &'a Str, base: u32) -> Option<Self> {
        let text = plain_ascii(text)?;
        let sign = if text.starts_with('-') { Sign::Negative } else { Sign::Positive };
        let text = text.strip_prefix(['+', '-']).unwrap_or(text);
        let prefix = match text.as_bytes() {
            [b'0', b'x' | b'X', ..] => Some(16),
            [b'0', b'o' | b'O', ..] => Some(8),
            [b'0', b'b' | b'B', ..] => Some(2),
            _ => None,
        };
        let (radix, text) = match prefix {
            Some(radix) if base == 0 || base == radix => {
                (radix, text[2..].strip_prefix('_').unwrap_or(&text[2..]))
            }
            _ if base != 0 => (base, text),
            _ if text.starts_with('0') && text.contains(|c| matches!(c, '1'..='9')) => return None,
            _ => (10, text),
        };
        let end = text.find(|c: char| c != '_' && !c.is_digit(radix)).unwrap_or(text.len());
        let digits = without_underscores(&text[..end], radix)?;
        (end > 0).then_some(Self { sign, radix, digits, is_whole: end == text.len() })
    }

    fn is_too_long(&self) -> bool {
        !self.radix.is_power_of_two() && (1..self.digits.len()).contains(&DIGIT_LIMIT.get())
    }
}

/// Up to eighteen decimal digits with an optional minus sign, which is nearly all that programs parse.
#[inline]
fn short_decimal(bytes: &[u8]) -> Option<i64> {
    let digits = bytes.strip_prefix(b"-").unwrap_or(bytes);
    if !(1..=18).contains(&digits.len()) {
        return None;
    }
    let value = digits
        .iter()
        .try_fold(0, |value, digit| digit.is_ascii_digit().then(|| value * 10 + i64::from(digit - b'0')))?;
    Some(if digits.len() == bytes.len() { value } else { -value })
}

/// Bare digits of another base, whose value fits a word.
#[inline(never)]
fn short_in_radix(text: Text, base: u32) -> Option<i64> {
    let digits = text.as_latin1().filter(|digits| (1..=64).contains(&digits.len()) && base >= 2)?;
    digits.iter().try_fold(0_i64, |value, &digit| {
        value.checked_mul(base.into())?.checked_add(char::from(digit).to_digit(base)?.into())
    })
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_parse(text: Str, base: u64) -> Int {
    let short = match base {
        10 => text.text().as_latin1().and_then(short_decimal),
        _ => short_in_radix(text.text(), base as u32),
    };
    short.map_or_else(|| parse(&text, base as u32).map_or(DOUBTFUL.into(), Int::from), Int::from)
}

#[inline(never)]
fn parse(text: &Str, base: u32) -> Option<IBig> {
    let digits = text.text().as_latin1().filter(|digits| base == 10 && (19..=36).contains(&digits.len()));
    if let Some((high, low)) = digits.map(|digits| digits.split_at(digits.len() - 18))
        && high[0] != b'-'
        && low[0] != b'-'
        && let (Some(high), Some(low)) = (short_decimal(high), short_decimal(low))
    {
        return Some((i128::from(high) * 10_i128.pow(18) + i128::from(low)).into());
    }
    let literal = Literal::scan(text, base).filter(|literal| literal.is_whole && !literal.is_too_long())?;
    let short = u64::from_str_radix(&literal.digits, literal.radix).map(UBig::from);
    let magnitude = short.or_else(|_| UBig::from_str_radix(&literal.digits, literal.radix)).ok()?;
    Some(IBig::from_parts(literal.sign, magnitude))
}

/// Whether the text is an integer. Raises if it has too many digits; with `length_first`, even if
/// something else follows them.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_is_literal(text: Str, base: u64, length_first: bool) -> bool {
    let Some(literal) = Literal::scan(&text, base as u32) else { return false };
    if literal.is_too_long() && (literal.is_whole || length_first) {
        fail_with_limit(&format!(": value has {} digits", literal.digits.len()));
    }
    literal.is_whole
}
