//! Squares and square roots that equal what the C library's `pow` gives.
//!
//! `pow` is not correctly rounded, but errs by less than 0.52 units in the last place for moderate
//! arguments. So it agrees with `x * x` and `sqrt(x)` unless the exact result is close to half way.

use std::hint::black_box;

use super::decompose;

const MODERATE: std::ops::Range<f64> = 1e-30..1e30;

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_square(value: f64) -> f64 {
    let mantissa = u128::from(decompose(value).0);
    let exact = mantissa * mantissa;
    let discarded = (exact << if exact >> 105 == 0 { 12 } else { 11 }) as u64;
    if MODERATE.contains(&value.abs()) && discarded.abs_diff(1 << 63) > u64::MAX / 50 {
        value * value
    } else {
        value.powf(black_box(2.0))
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_float_root(value: f64) -> f64 {
    if MODERATE.contains(&value) {
        let root = value.sqrt();
        let ((square, square_exponent), (mantissa, exponent)) = (decompose(value), decompose(root));
        // The root is off by `excess / (2 * mantissa)` units.
        let excess =
            (square << (square_exponent - 2 * exponent)).wrapping_sub(mantissa.wrapping_mul(mantissa));
        if excess == 0 || (mantissa != 1 << 52 && (excess as i64).unsigned_abs() < mantissa - mantissa / 25) {
            return root;
        }
    }
    value.powf(black_box(0.5))
}
