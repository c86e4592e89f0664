//! Exact conversions between integers and floats or bytes.

use std::cmp::Ordering;

use dashu_int::ops::{DivRem, UnsignedAbs};
use dashu_int::{IBig, Sign, UBig};

use super::arithmetic::floor_div_rem;
use super::{Int, bit_length};
use crate::abi::ErrorKind;
use crate::errors::fail;
use crate::floats::decompose;
use crate::strings::{Str, Text};

/// `magnitude * 2**exponent`, rounded once, half to even. It is infinite if it is too large.
pub fn scaled_to_float(magnitude: &UBig, exponent: i64) -> f64 {
    let top = bit_length(magnitude.as_ibig()) as i64 + exponent;
    if magnitude.is_zero() || top < -1075 {
        return 0.0;
    }
    if top > 1024 {
        return f64::INFINITY;
    }
    let unit = (top - 53).max(-1074);
    let word = |value: UBig| u64::try_from(value).unwrap_or(0);
    let mantissa = if unit <= exponent {
        word(magnitude << (exponent - unit) as usize)
    } else {
        let below_half = (unit - exponent - 1) as usize;
        let halves = word(magnitude >> below_half);
        let is_tie = magnitude.trailing_zeros() == Some(below_half);
        if is_tie && halves & 2 == 0 { halves / 2 } else { halves.div_ceil(2) }
    };
    // A mantissa that has its leading bit carries into the exponent field.
    f64::from_bits((((unit + 1074) as u64) << 52) + mantissa)
}

/// The correctly rounded quotient, which is infinite if it is too large.
pub fn divide_to_float(dividend: &IBig, divisor: &IBig) -> f64 {
    let shift = 56 + bit_length(divisor) as i64 - bit_length(dividend) as i64;
    let top = dividend.unsigned_abs() << shift.max(0) as usize;
    let (quotient, remainder) = top.div_rem(divisor.unsigned_abs() << (-shift).max(0) as usize);
    let sticky = UBig::from(u8::from(!remainder.is_zero()));
    let magnitude = scaled_to_float(&(quotient << 1 | sticky), -shift - 1);
    if dividend.sign() == divisor.sign() { magnitude } else { -magnitude }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_true_divide(dividend: Int, divisor: Int) -> f64 {
    let quotient = divide_to_float(&dividend.view(), &divisor.view());
    if quotient.is_infinite() {
        fail(ErrorKind::OverflowError, "integer division result too large for a float");
    }
    quotient
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_big_to_float(value: Int) -> f64 {
    let result = pyrt_int_scaled(value, 0);
    if result.is_infinite() {
        fail(ErrorKind::OverflowError, "int too large to convert to float");
    }
    result
}

/// `value * 2**exponent`, which is infinite if it is too large.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_scaled(value: Int, exponent: i64) -> f64 {
    let magnitude = scaled_to_float(&value.magnitude(), exponent);
    if value.is_negative() { -magnitude } else { magnitude }
}

fn truncate(value: f64) -> IBig {
    let (mantissa, exponent) = decompose(value);
    let magnitude = UBig::from(mantissa) << exponent.max(0) as usize >> (-exponent).max(0) as usize;
    IBig::from_parts(if value < 0.0 { Sign::Negative } else { Sign::Positive }, magnitude)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_to_big(value: f64) -> Int {
    if value.is_finite() {
        return truncate(value).into();
    }
    if value.is_nan() {
        fail(ErrorKind::ValueError, "cannot convert float NaN to integer");
    } else {
        fail(ErrorKind::OverflowError, "cannot convert float infinity to integer");
    }
    Int::ZERO
}

/// A float that compares with `other` as `value` does. The value has more than 53 bits.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_stand_in(value: Int, other: f64) -> f64 {
    if !other.is_finite() {
        return 0.0;
    }
    match (*value.view()).cmp(&truncate(other)) {
        Ordering::Less => f64::NEG_INFINITY,
        Ordering::Equal => other,
        Ordering::Greater => f64::INFINITY,
    }
}

/// The nearest integer to the quotient, half to even. The divisor is positive.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_divide_nearest(dividend: Int, divisor: Int) -> Int {
    divide_nearest(&dividend.view(), &divisor.view()).into()
}

pub fn divide_nearest(dividend: &IBig, divisor: &IBig) -> IBig {
    let (quotient, remainder) = floor_div_rem(dividend, divisor);
    match (remainder << 1).cmp(divisor) {
        Ordering::Less => quotient,
        Ordering::Equal if quotient.trailing_zeros() != Some(0) => quotient,
        _ => quotient + IBig::ONE,
    }
}

/// The low `length` bytes of the two's complement, as Latin-1 text.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_to_bytes(value: Int, length: usize, is_big_endian: bool) -> Str {
    let mut bytes = value.view().to_le_bytes().into_vec();
    if !crate::memory::reserve::has_room(length.saturating_mul(2)) {
        fail(ErrorKind::MemoryError, "");
        return Str::EMPTY;
    }
    bytes.resize(length, if value.is_negative() { 0xFF } else { 0 });
    if is_big_endian {
        bytes.reverse();
    }
    Str::new(Text::latin1(&bytes))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_from_bytes(data: Str, is_big_endian: bool, is_signed: bool) -> Int {
    match (is_big_endian, is_signed) {
        (true, true) => IBig::from_be_bytes(data.bytes()).into(),
        (true, false) => UBig::from_be_bytes(data.bytes()).into(),
        (false, true) => IBig::from_le_bytes(data.bytes()).into(),
        (false, false) => UBig::from_le_bytes(data.bytes()).into(),
    }
}
