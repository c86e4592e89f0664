//! Modular powers, divisors, roots and products.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::ops::{Gcd, SquareRoot};
use dashu_int::{IBig, UBig};

use super::Int;
use super::arithmetic::floor_rem;
use crate::abi::ErrorKind;
use crate::errors::fail;

/// The modulus is not zero.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_power_mod(base: Int, exponent: Int, modulus: Int) -> Int {
    if let (Some(base), Some(exponent @ 0..), Some(modulus @ 2..)) =
        (base.small(), exponent.small(), modulus.small())
        && modulus % 2 == 1
    {
        return montgomery_power(base.rem_euclid(modulus) as u64, exponent as u64, modulus as u64).into();
    }
    let magnitude = modulus.magnitude();
    if magnitude.is_one() {
        return Int::ZERO;
    }
    let ring = ConstDivisor::new(magnitude);
    let base = ring.reduce(base.view().into_owned());
    let Some(base) = (if exponent.is_negative() { base.inv() } else { Some(base) }) else {
        fail(ErrorKind::ValueError, "base is not invertible for the given modulus");
        return Int::ZERO;
    };
    let power = IBig::from(base.pow(&exponent.magnitude()).residue());
    if modulus.is_negative() { floor_rem(&power, &modulus.view()).into() } else { power.into() }
}

/// The modulus is odd, and above the base.
fn montgomery_power(base: u64, mut exponent: u64, modulus: u64) -> u64 {
    // Newton's iteration doubles the bits of the inverse modulo 2**64, from three.
    let inverse =
        (0..5).fold(modulus, |guess, _| guess.wrapping_mul(2u64.wrapping_sub(guess.wrapping_mul(modulus))));
    // The product over 2**64, so the factor of that in `square` never reaches `power`.
    let multiply = |left: u64, right: u64| {
        let (low, high) = left.carrying_mul(right, 0);
        let difference = high.wrapping_sub(low.wrapping_mul(inverse).carrying_mul(modulus, 0).1);
        difference.min(difference.wrapping_add(modulus))
    };
    let (mut power, mut square) = (1, ((u128::from(base) << 64) % u128::from(modulus)) as u64);
    while exponent != 0 {
        power = std::hint::select_unpredictable(exponent & 1 == 1, multiply(power, square), power);
        square = multiply(square, square);
        exponent >>= 1;
    }
    power
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_gcd(left: Int, right: Int) -> Int {
    match (left.small(), right.small()) {
        (Some(left), Some(right)) => word_gcd(left.unsigned_abs(), right.unsigned_abs()).into(),
        _ => (&*left.view()).gcd(&*right.view()).into(),
    }
}

/// Stein's algorithm, after one division that evens out the sizes.
fn word_gcd(left: u64, right: u64) -> u64 {
    let mut low = left.min(right);
    let Some(mut high) = left.max(right).checked_rem(low) else { return left | right };
    if high == 0 {
        return low;
    }
    let twos = (low | high).trailing_zeros();
    low >>= low.trailing_zeros();
    while high != 0 {
        high >>= high.trailing_zeros();
        (low, high) = (low.min(high), low.abs_diff(high));
    }
    low << twos
}

/// The value is not negative.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_sqrt(value: Int) -> Int {
    let Some(small) = value.small() else { return value.magnitude().sqrt().into() };
    let estimate = (small as f64).sqrt() as i64;
    (estimate - i64::from(estimate * estimate > small)).into()
}

/// `top * (top - 1) * ...` with `count` factors, all positive.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_falling_product(top: Int, count: u64) -> Int {
    if count > 1 << 34 {
        fail(ErrorKind::MemoryError, "");
        return Int::ZERO;
    }
    let in_word = top
        .small()
        .and_then(|top| (0..count as i64).try_fold(1i64, |product, step| product.checked_mul(top - step)));
    in_word.map_or_else(|| falling_product(&top.magnitude(), count).into(), Int::from)
}

/// Multiplies halves of similar size, which fast multiplication needs.
fn falling_product(top: &UBig, count: u64) -> UBig {
    if count <= 16 {
        return (0..count).fold(UBig::ONE, |product, step| product * (top - step));
    }
    let half = count / 2;
    falling_product(top, half) * falling_product(&(top - half), count - half)
}

/// The binomial coefficient, for `count` up to half of `total`.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_choose(total: Int, count: u64) -> Int {
    let in_words = total.small().and_then(|total| {
        (0..count).try_fold(1u64, |ways, step| Some(ways.checked_mul(total as u64 - step)? / (step + 1)))
    });
    match in_words {
        Some(ways) => ways.into(),
        None if count > 1 << 34 => pyrt_int_falling_product(total, count),
        None => (falling_product(&total.magnitude(), count) / falling_product(&count.into(), count)).into(),
    }
}
