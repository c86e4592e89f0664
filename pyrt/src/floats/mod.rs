//! `float`: text, rounding, hashing and the functions of `math`.

mod functions;
mod gamma;
mod norm;
mod text;

use dashu_int::IBig;
pub use text::{repr, shortest_digits};

use crate::ints::{divide_nearest, divide_to_float};

/// The magnitude of a finite value, as `mantissa * 2**exponent`.
pub fn decompose(value: f64) -> (u64, i64) {
    let fraction = value.to_bits() & ((1 << 52) - 1);
    match (value.to_bits() >> 52 & 0x7FF) as i64 {
        0 => (fraction, -1074),
        biased => (fraction | 1 << 52, biased - 1075),
    }
}

/// The value modulo 2**61 - 1, so that equal numbers of all types have equal hashes.
#[unsafe(no_mangle)]
extern "C" fn pyrt_float_hash(value: f64) -> i64 {
    const MODULUS: u64 = (1 << 61) - 1;
    let hash = if value.is_finite() {
        let (mantissa, exponent) = decompose(value);
        let turn = exponent.rem_euclid(61);
        ((mantissa << turn & MODULUS) | mantissa >> (61 - turn)) as i64
    } else if value.is_nan() {
        0
    } else {
        314_159
    };
    match hash {
        1 if value < 0.0 => -2,
        _ if value < 0.0 => -hash,
        _ => hash,
    }
}

/// The float nearest to the value's exact rounding at this decimal place. It may be infinite.
#[unsafe(no_mangle)]
extern "C" fn pyrt_float_round(value: f64, places: i64) -> f64 {
    let (mantissa, exponent) = decompose(value);
    if !value.is_finite() || places >= (-exponent).max(0) {
        return value;
    }
    if places < -308 {
        return 0.0 * value;
    }
    let magnitude = round_in_words(mantissa, exponent, places).unwrap_or_else(|| {
        let ten_to = |power: i64| IBig::from(10).pow(power.max(0) as usize);
        let top = (IBig::from(mantissa) << exponent.max(0) as usize) * ten_to(places);
        let units = divide_nearest(&top, &(ten_to(-places) << (-exponent).max(0) as usize));
        divide_to_float(&(units * ten_to(-places)), &ten_to(places))
    });
    magnitude.copysign(value)
}

fn round_in_words(mantissa: u64, exponent: i64, places: i64) -> Option<f64> {
    if !(0..=19).contains(&places) || !(-127..0).contains(&exponent) {
        return None;
    }
    let scale = 10u64.pow(places as u32);
    let scaled = u128::from(mantissa) * u128::from(scale);
    let is_odd = scaled >> -exponent & 1;
    let units = (scaled + (1 << (-exponent - 1)) - 1 + is_odd) >> -exponent;
    // Both operands are exact, so the division rounds once.
    (units < 1 << 53).then(|| units as u64 as f64 / scale as f64)
}

/// The remainder with the sign of the divisor, which is not zero.
#[unsafe(no_mangle)]
extern "C" fn pyrt_float_mod(dividend: f64, divisor: f64) -> f64 {
    let remainder = dividend % divisor;
    if remainder == 0.0 {
        0f64.copysign(divisor)
    } else if (remainder < 0.0) != (divisor < 0.0) {
        remainder + divisor
    } else {
        remainder
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_floordiv(dividend: f64, divisor: f64) -> f64 {
    let remainder = dividend % divisor;
    let borrows = remainder != 0.0 && (remainder < 0.0) != (divisor < 0.0);
    let quotient = (dividend - remainder) / divisor - f64::from(u8::from(borrows));
    if quotient == 0.0 {
        return 0f64.copysign(dividend / divisor);
    }
    let floor = quotient.floor();
    if quotient - floor > 0.5 { floor + 1.0 } else { floor }
}
