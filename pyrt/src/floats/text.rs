//! Floats to and from text.

use std::borrow::Cow;

use dashu_int::UBig;

use super::decompose;
use crate::abi::ErrorKind;
use crate::errors::fail;
use crate::ints::{plain_ascii, scaled_to_float, without_underscores};
use crate::strings::{Str, Text};

/// The fewest digits that identify a finite value, and where the decimal point is among them:
/// its magnitude is `0.digits * 10**point`. Zero gives `("0", 1)`.
pub fn shortest_digits(value: f64) -> (String, i32) {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(value.abs());
    let (number, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let padded = [whole, fraction].concat();
    let digits = padded.trim_start_matches('0');
    if digits.is_empty() {
        return ("0".into(), 1);
    }
    let point = exponent.parse().unwrap_or(0) + digits.len() as i32 - fraction.len() as i32;
    (digits.trim_end_matches('0').into(), point)
}

pub fn repr(value: f64) -> String {
    repr_in(&mut zmij::Buffer::new(), value).into_owned()
}

fn repr_in(buffer: &mut zmij::Buffer, value: f64) -> Cow<'_, str> {
    if value.is_nan() {
        return "nan".into();
    }
    if value == 0.0 || value.is_infinite() || (1e-4..1e16).contains(&value.abs()) {
        return buffer.format(value).into();
    }
    let (digits, point) = shortest_digits(value);
    let sign = if value < 0.0 { "-" } else { "" };
    let dot = if digits.len() > 1 { "." } else { "" };
    format!("{sign}{}{dot}{}e{:+03}", &digits[..1], &digits[1..], point - 1).into()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_repr(value: f64) -> Str {
    Str::new(Text::ascii(&*repr_in(&mut zmij::Buffer::new(), value)))
}

fn parse(text: &Str) -> Option<f64> {
    without_underscores(plain_ascii(text)?, 10)?.parse().ok()
}

/// NaN if the text is not a float.
#[unsafe(no_mangle)]
extern "C" fn pyrt_float_parse(text: Str) -> f64 {
    parse(&text).unwrap_or(f64::NAN)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_is_literal(text: Str) -> bool {
    parse(&text).is_some()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_to_hex(value: f64) -> Str {
    let sign = if value.is_sign_negative() { "-" } else { "" };
    let text = match decompose(value) {
        _ if !value.is_finite() => repr(value),
        (0, _) => format!("{sign}0x0.0p+0"),
        (mantissa, exponent) => {
            format!("{sign}0x{}.{:013x}p{:+}", mantissa >> 52, mantissa & ((1 << 52) - 1), exponent + 52)
        }
    };
    Str::new(Text::ascii(&text))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_from_hex(text: Str) -> f64 {
    let text = plain_ascii(&text).unwrap_or("").to_ascii_lowercase();
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(&text);
    if matches!(unsigned, "inf" | "infinity" | "nan") {
        return text.parse().unwrap_or(f64::NAN);
    }
    let Some(magnitude) = parse_hex(unsigned.strip_prefix("0x").unwrap_or(unsigned)) else {
        fail(ErrorKind::ValueError, "invalid hexadecimal floating-point string");
        return 0.0;
    };
    if magnitude.is_infinite() {
        fail(ErrorKind::OverflowError, "hexadecimal value too large to represent as a float");
    }
    if text.starts_with('-') { -magnitude } else { magnitude }
}

fn parse_hex(text: &str) -> Option<f64> {
    let (number, power) = text.split_once('p').unwrap_or((text, "0"));
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = [whole, fraction].concat();
    let size = power.strip_prefix(['+', '-']).unwrap_or(power);
    let is_number = |text: &str, radix| !text.is_empty() && text.chars().all(|c| c.is_digit(radix));
    if !is_number(&digits, 16) || !is_number(size, 10) {
        return None;
    }
    let size = size.parse().unwrap_or(i64::MAX).min(1 << 60);
    let exponent = if power.starts_with('-') { -size } else { size };
    Some(scaled_to_float(&UBig::from_str_radix(&digits, 16).ok()?, exponent - 4 * fraction.len() as i64))
}
