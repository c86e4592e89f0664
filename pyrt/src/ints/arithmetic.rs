//! The operators, for ints of any size.

use std::cmp::Ordering;

use dashu_int::ops::DivRem;
use dashu_int::{IBig, Sign};

use super::{Int, bit_length, long};
use crate::abi::{self, ErrorKind};
use crate::errors::fail;

/// A result of more bits than this is a `MemoryError`.
const MOST_BITS: u128 = 1 << 38;

/// Code that is compiled for size calls the operators for small operands too, so that case stays quick.
/// Hashes and random numbers pass through two words, which need no general algorithm either.
#[inline(always)]
fn operate(
    left: Int,
    right: Int,
    small: impl FnOnce(i64, i64) -> Option<i64>,
    wide: impl FnOnce(i128, i128) -> Option<i128>,
    big: impl FnOnce(&IBig, &IBig) -> IBig,
) -> Int {
    #[inline(never)]
    fn widely(
        left: Int,
        right: Int,
        wide: impl FnOnce(i128, i128) -> Option<i128>,
        big: impl FnOnce(&IBig, &IBig) -> IBig,
    ) -> Int {
        let result = left.wide().and_then(|left| wide(left, right.wide()?));
        result.map_or_else(|| slowly(left, right, big), Int::from_wide)
    }
    #[inline(never)]
    fn slowly(left: Int, right: Int, big: impl FnOnce(&IBig, &IBig) -> IBig) -> Int {
        big(&left.view(), &right.view()).into()
    }
    let result = left.small().zip(right.small()).and_then(|(left, right)| small(left, right));
    result.and_then(abi::small_int).map_or_else(|| widely(left, right, wide, big), Int)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_add(left: Int, right: Int) -> Int {
    operate(
        left,
        right,
        |left, right| Some(left + right),
        i128::checked_add,
        |left, right| long::add(left, right, Sign::Positive),
    )
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_sub(left: Int, right: Int) -> Int {
    operate(
        left,
        right,
        |left, right| Some(left - right),
        i128::checked_sub,
        |left, right| long::add(left, right, Sign::Negative),
    )
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_mul(left: Int, right: Int) -> Int {
    operate(left, right, |left, right| left.checked_mul(right), i128::checked_mul, long::multiply)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_and(left: Int, right: Int) -> Int {
    operate(
        left,
        right,
        |left, right| Some(left & right),
        |left, right| Some(left & right),
        |left, right| left & right,
    )
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_or(left: Int, right: Int) -> Int {
    operate(
        left,
        right,
        |left, right| Some(left | right),
        |left, right| Some(left | right),
        |left, right| left | right,
    )
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_xor(left: Int, right: Int) -> Int {
    operate(
        left,
        right,
        |left, right| Some(left ^ right),
        |left, right| Some(left ^ right),
        |left, right| left ^ right,
    )
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_shl(value: Int, count: Int) -> Int {
    let small = |value: i64, count| value.checked_mul(2i64.checked_pow(u32::try_from(count).ok()?)?);
    let wide = |value: i128, count: i128| {
        let shifted = value.checked_shl(u32::try_from(count).ok()?)?;
        (shifted >> count == value).then_some(shifted)
    };
    operate(value, count, small, wide, |value, count| value << usize::try_from(count).unwrap_or(0))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_shr(value: Int, count: Int) -> Int {
    let big =
        |value: &IBig, count: &IBig| value >> bit_length(value).min(count.try_into().unwrap_or(usize::MAX));
    operate(
        value,
        count,
        |value, count| Some(value >> count.min(63)),
        |value, count| Some(value >> count.min(127)),
        big,
    )
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_floordiv(left: Int, right: Int) -> Int {
    let small = |left: i64, right: i64| (left * right.signum()).checked_div_euclid(right.abs());
    let wide = |left: i128, right: i128| (right > 0).then(|| left.div_euclid(right));
    operate(left, right, small, wide, |left, right| {
        quotient_from_leading_words(left, right).map_or_else(|| floor_div_rem(left, right).0, IBig::from)
    })
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_mod(left: Int, right: Int) -> Int {
    let small =
        |left: i64, right: i64| Some((left * right.signum()).checked_rem_euclid(right)? * right.signum());
    operate(left, right, small, |left, right| (right > 0).then(|| left.rem_euclid(right)), floor_rem)
}

pub(super) fn floor_rem(left: &IBig, right: &IBig) -> IBig {
    let remainder = left % right;
    if remainder.is_zero() || remainder.sign() == right.sign() { remainder } else { remainder + right }
}

pub(super) fn floor_div_rem(left: &IBig, right: &IBig) -> (IBig, IBig) {
    let (quotient, remainder) = left.div_rem(right);
    if remainder.is_zero() || remainder.sign() == right.sign() {
        (quotient, remainder)
    } else {
        (quotient - IBig::ONE, remainder + right)
    }
}

/// The quotient of two long numbers of similar size, in constant time, if their leading bits decide it.
fn quotient_from_leading_words(left: &IBig, right: &IBig) -> Option<u64> {
    let dropped = bit_length(left).checked_sub(127)?;
    if left.sign() != right.sign() || bit_length(right) < dropped + 80 || bit_length(right) > dropped + 127 {
        return None;
    }
    let leading = |value: &IBig| {
        let words = value.as_sign_words().1;
        let word = |index| u128::from(words.get(dropped / 64 + index).copied().unwrap_or(0));
        (word(0) | word(1) << 64) >> (dropped % 64) | word(2) << 64 << (64 - dropped % 64)
    };
    let (dividend, divisor) = (leading(left), leading(right));
    let (quotient, remainder) = (dividend / divisor, dividend % divisor);
    // The dropped bits of the divisor take less than `quotient` from the remainder.
    (remainder >= quotient).then_some(quotient as u64)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_compare(left: Int, right: Int) -> i64 {
    match left.clamped().cmp(&right.clamped()) {
        Ordering::Equal if left != right => left.view().cmp(&right.view()) as i64,
        order => order as i64,
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_word_to_int(value: i64) -> Int {
    value.into()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_unsigned_to_int(value: u64) -> Int {
    value.into()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_wide_mod(high: u64, low: u64, divisor: u64) -> u64 {
    ((u128::from(high) << 64 | u128::from(low)) % u128::from(divisor)) as u64
}

fn has_room_for_bits(count: u128) -> bool {
    count <= MOST_BITS && crate::memory::reserve::has_room((count / 7) as usize)
}

/// Raises unless there is room for `value << count`.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_check_shift(value: Int, count: Int) {
    let count = u128::try_from(&*count.view()).unwrap_or(u128::MAX);
    if value == Int::ZERO || has_room_for_bits(count) {
        return;
    }
    // CPython counts digits of 30 bits and four bytes.
    if count / 30 > i64::MAX as u128 / 4 {
        fail(ErrorKind::OverflowError, "too many digits in integer");
    } else {
        fail(ErrorKind::MemoryError, "");
    }
}

/// Raises unless there is room for `base ** exponent`.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_check_power(base: Int, exponent: Int) {
    let bits = bit_length(&base.view()) as u128;
    if bits > 1 && !has_room_for_bits(bits * exponent.clamped() as u128) {
        fail(ErrorKind::MemoryError, "");
    }
}

/// The exponent is not negative.
#[unsafe(no_mangle)]
extern "C" fn pyrt_int_power(base: Int, exponent: Int) -> Int {
    let small_exponent = exponent.small().and_then(|exponent| u32::try_from(exponent).ok());
    if let Some(power) = base.small().zip(small_exponent).and_then(|(base, times)| base.checked_pow(times)) {
        return power.into();
    }
    let (value, times) = (base.view(), exponent.clamped() as usize);
    match bit_length(&value).cmp(&1) {
        Ordering::Less => base,
        Ordering::Equal if exponent.low() & 1 == 1 => base,
        Ordering::Equal => 1i64.into(),
        Ordering::Greater => value.pow(times).into(),
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_bit_length(value: Int) -> u64 {
    bit_length(&value.view()) as u64
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_bit_count(value: Int) -> u64 {
    value.view().as_sign_words().1.iter().map(|word| u64::from(word.count_ones())).sum()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_int_hash(value: Int) -> i64 {
    const MODULUS: u128 = (1 << 61) - 1;
    let value = value.view();
    let (sign, words) = value.as_sign_words();
    let hash = words.iter().rev().fold(0, |hash, &word| {
        // 2**64 is 8 modulo 2**61 - 1.
        let sum = hash * 8 + u128::from(word);
        let folded = (sum & MODULUS) + (sum >> 61);
        if folded >= MODULUS { folded - MODULUS } else { folded }
    }) as i64;
    match (sign, hash) {
        (Sign::Positive, _) => hash,
        (Sign::Negative, 1) => -2,
        (Sign::Negative, _) => -hash,
    }
}
