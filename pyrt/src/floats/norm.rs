//! The Euclidean norm, with the compensated sums that give CPython's results.

use super::functions::{pyrt_c_ldexp, pyrt_float_exponent};

/// A sum that starts at one, so that it is never smaller than a term, and the errors made in it.
struct Squares {
    total: f64,
    errors: [f64; 3],
    /// Whether squares are added in three parts, as Python 3.11 does, or in two.
    in_three_parts: bool,
}

impl Squares {
    fn add(&mut self, term: f64, slot: usize) {
        let before = self.total;
        self.total += term;
        self.errors[slot] += (before - self.total) + term;
    }

    fn add_square(&mut self, value: f64, sign: f64) {
        let spread = value * 134_217_729.0;
        let high = spread - (spread - value);
        let low = value - high;
        if self.in_three_parts {
            self.add(sign * high * high, 0);
            self.add(sign * 2.0 * high * low, 1);
            if sign > 0.0 { self.errors[2] += low * low } else { self.add(-low * low, 2) }
        } else {
            let square = value * value;
            self.errors[0] += sign * (high * high - square + 2.0 * high * low + low * low);
            self.add(sign * square, 1);
        }
    }

    fn value(&self) -> f64 {
        self.total - 1.0 + (self.errors[0] + self.errors[1] + self.errors[2])
    }
}

#[inline(always)]
fn norm(values: &[f64], in_three_parts: bool) -> f64 {
    let largest = values.iter().fold(0.0, |largest, value| value.abs().max(largest));
    if largest.is_finite() && values.iter().any(|value| value.is_nan()) {
        return f64::NAN;
    }
    if largest.is_infinite() || largest == 0.0 || values.len() == 1 {
        return largest;
    }
    let scale = match pyrt_float_exponent(largest) {
        ..-1023 => return tiny_norm(values, largest, in_three_parts),
        exponent @ -1023..=1022 => f64::from_bits(((1023 - exponent) as u64) << 52),
        exponent => pyrt_c_ldexp(1.0, -exponent),
    };
    let mut squares = Squares { total: 1.0, errors: [0.0; 3], in_three_parts };
    for value in values {
        squares.add_square(value.abs() * scale, 1.0);
    }
    let root = squares.value().sqrt();
    squares.add_square(root, -1.0);
    (root + squares.value() / (2.0 * root)) / scale
}

#[cold]
#[inline(never)]
fn tiny_norm(values: &[f64], largest: f64, in_three_parts: bool) -> f64 {
    if !in_three_parts {
        let scaled: Vec<f64> = values.iter().map(|value| value / f64::MIN_POSITIVE).collect();
        return f64::MIN_POSITIVE * norm(&scaled, false);
    }
    let mut squares = Squares { total: 1.0, errors: [0.0; 3], in_three_parts };
    for value in values {
        squares.add((value / largest) * (value / largest), 0);
    }
    largest * squares.value().sqrt()
}

/// The norm of up to three values: zeros change nothing.
#[unsafe(no_mangle)]
extern "C" fn pyrt_float_norm3(x: f64, y: f64, z: f64, in_three_parts: bool) -> f64 {
    if z == 0.0 { norm(&[x, y], in_three_parts) } else { norm(&[x, y, z], in_three_parts) }
}

/// # Safety
/// There are `count` floats at `values`, and at least one.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_float_norm(values: *const f64, count: usize, in_three_parts: bool) -> f64 {
    // SAFETY: as the caller promises.
    norm(unsafe { std::slice::from_raw_parts(values, count) }, in_three_parts)
}
