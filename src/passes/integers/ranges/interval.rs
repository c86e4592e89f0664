//! Intervals of integers, and arithmetic that covers every result.

use crate::abi;

/// Stands for "no bound". Arithmetic saturates at it and its negation.
const ENDLESS: i128 = i128::MAX;

/// The integers from `least` to `most`. The operations take ranges that are not empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: i128,
    pub most: i128,
}

impl Range {
    pub const EMPTY: Self = Self { least: ENDLESS, most: -ENDLESS };
    pub const ALL: Self = Self::new(-ENDLESS, ENDLESS);
    pub const NATURAL: Self = Self::at_least(0);
    pub const POSITIVE: Self = Self::at_least(1);
    pub const BOOL: Self = Self::new(0, 1);
    pub const SHIFT: Self = Self::new(0, 63);
    pub const SMALL: Self = Self::new(abi::SMALL_MIN as i128, abi::SMALL_MAX as i128);
    pub const SIGNED: Self = Self::new(i64::MIN as i128, i64::MAX as i128);
    pub const UNSIGNED: Self = Self::new(0, u64::MAX as i128);
    /// What two words can hold.
    pub const WIDE: Self = Self::new(1 - ENDLESS, ENDLESS - 1);

    /// A bound that has saturated towards the other one stays finite.
    pub const fn new(least: i128, most: i128) -> Self {
        const fn outwards(bound: i128) -> i128 {
            match bound {
                i128::MIN => -ENDLESS,
                ENDLESS => ENDLESS - 1,
                _ => bound,
            }
        }
        if least > most {
            return Self::EMPTY;
        }
        Self { least: outwards(least), most: -outwards(most.saturating_neg()) }
    }

    pub const fn exactly(value: i128) -> Self {
        Self::new(value, value)
    }

    pub const fn at_least(least: i128) -> Self {
        Self::new(least, ENDLESS)
    }

    pub const fn at_most(most: i128) -> Self {
        Self::new(-ENDLESS, most)
    }

    /// The range of a test that is known to hold, known to fail, or neither.
    pub fn truth(holds: bool, fails: bool) -> Self {
        Self::new(holds.into(), (!fails).into())
    }

    pub fn is_empty(self) -> bool {
        self.least > self.most
    }

    pub fn constant(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    pub fn within(self, other: Self) -> bool {
        other.least <= self.least && self.most <= other.most
    }

    pub fn is_small(self) -> bool {
        self.within(Self::SMALL)
    }

    pub fn is_signed(self) -> bool {
        self.within(Self::SIGNED)
    }

    pub fn is_unsigned(self) -> bool {
        self.within(Self::UNSIGNED)
    }

    /// Whether the low 64 bits tell the value.
    pub fn is_word(self) -> bool {
        self.is_signed() || self.is_unsigned()
    }

    /// The `n` for which this is exactly `2**n`.
    pub fn log2(self) -> Option<u32> {
        self.constant().filter(|&value| value > 0 && value.count_ones() == 1).map(i128::trailing_zeros)
    }

    pub fn join(self, other: Self) -> Self {
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }

    pub fn meet(self, other: Self) -> Self {
        Self::new(self.least.max(other.least), self.most.min(other.most))
    }

    /// `self` with each bound that has moved since `before` pushed out to the next of a few landmarks.
    pub fn widened_from(self, before: Self) -> Self {
        let landmark = |bound: i128| {
            [0, 1 << 32, 1 << 60, 1 << 66].into_iter().find(|&mark| mark >= bound).unwrap_or(ENDLESS)
        };
        Self::new(
            if self.least < before.least { -landmark(-self.least) } else { self.least },
            if self.most > before.most { landmark(self.most) } else { self.most },
        )
    }

    /// What is less than some member, by at least `gap`.
    pub fn below(self, gap: i128) -> Self {
        Self::at_most(self.sub(Self::exactly(gap)).most)
    }

    pub fn above(self, gap: i128) -> Self {
        self.neg().below(gap).neg()
    }

    pub fn without(self, value: i128) -> Self {
        let is_end = |bound: i128| i128::from(bound == value);
        Self::new(self.least + is_end(self.least), self.most - is_end(self.most))
    }

    pub fn neg(self) -> Self {
        Self { least: -self.most, most: -self.least }
    }

    pub fn magnitude(self) -> i128 {
        self.most.max(-self.least)
    }

    pub fn add(self, other: Self) -> Self {
        let most = |left: i128, right: i128| {
            if left == ENDLESS || right == ENDLESS {
                ENDLESS
            } else {
                left.saturating_add(right).max(-ENDLESS)
            }
        };
        Self::new(-most(-self.least, -other.least), most(self.most, other.most))
    }

    pub fn sub(self, other: Self) -> Self {
        self.add(other.neg())
    }

    fn corners(self, other: Self, combine: impl Fn(i128, i128) -> i128) -> Self {
        let [a, b] = [self.least, self.most].map(|left| combine(left, other.least));
        let [c, d] = [self.least, self.most].map(|left| combine(left, other.most));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn mul(self, other: Self) -> Self {
        self.corners(other, i128::saturating_mul)
    }

    /// Applies an operation to the positive divisors, and to the negative ones with all signs turned.
    fn by_sign(self, divisor: Self, divide: impl Fn(Self, Self) -> Self) -> [Self; 2] {
        [(self, divisor), (self.neg(), divisor.neg())].map(|(dividend, divisor)| {
            let divisor = divisor.meet(Self::POSITIVE);
            if divisor.is_empty() { divisor } else { divide(dividend, divisor) }
        })
    }

    pub fn floordiv(self, divisor: Self) -> Self {
        let [positive, negative] = self.by_sign(divisor, |dividend, divisor| {
            dividend.corners(divisor, |top, bottom| match bottom {
                _ if top.abs() == ENDLESS => top,
                ENDLESS => top >> 127,
                _ => top.div_euclid(bottom),
            })
        });
        positive.join(negative)
    }

    pub fn modulo(self, divisor: Self) -> Self {
        let [positive, negative] = self.by_sign(divisor, |dividend, divisor| {
            let remainders = Self::NATURAL.meet(divisor.below(1));
            match dividend.constant().zip(divisor.constant()) {
                Some((top, bottom)) => Self::exactly(top.rem_euclid(bottom)),
                None if dividend.least >= 0 => remainders.meet(dividend.below(0)),
                None => remainders,
            }
        });
        positive.join(negative.neg())
    }

    /// The exponents are not negative.
    pub fn power(self, exponent: Self) -> Self {
        let exponent = exponent.meet(Self::NATURAL);
        let raise = |base: i128, times: i128| base.saturating_pow(times.min(128 + times % 2) as u32);
        if exponent.is_empty() {
            exponent
        } else if self.least >= 0 || (self.constant().is_some() && exponent.constant().is_some()) {
            self.corners(exponent, raise)
        } else {
            let most = raise(self.magnitude(), exponent.most);
            Self::new(-most, most)
        }
    }

    pub fn shl(self, count: Self) -> Self {
        let factor = Self::exactly(2).power(count);
        if factor.is_empty() { factor } else { self.mul(factor) }
    }

    pub fn shr(self, count: Self) -> Self {
        self.floordiv(Self::exactly(2).power(count))
    }

    /// The range of all numbers that have no more bits than some member.
    fn filled(self) -> Self {
        let ones = |value: i128| if value <= 0 { 0 } else { ENDLESS >> (value.leading_zeros() - 1) };
        let most = ones(self.most.max(!self.least));
        Self::new(if self.least < 0 { !most } else { 0 }, most)
    }

    fn bitwise(self, other: Self, exact: fn(i128, i128) -> i128) -> Self {
        match self.constant().zip(other.constant()) {
            Some((left, right)) => Self::exactly(exact(left, right)),
            None => self.join(other).filled(),
        }
    }

    pub fn and(self, other: Self) -> Self {
        let mask = |side: Self| if side.least >= 0 { Self::new(0, side.most) } else { Self::ALL };
        self.bitwise(other, |left, right| left & right).meet(mask(self)).meet(mask(other))
    }

    pub fn or(self, other: Self) -> Self {
        self.bitwise(other, |left, right| left | right).meet(self.join(other).above(0))
    }

    pub fn xor(self, other: Self) -> Self {
        self.bitwise(other, |left, right| left ^ right)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_is_covered() {
        type Case = (fn(Range, Range) -> Range, fn(i128, i128) -> Option<i128>);
        fn floor(left: i128, right: i128) -> Option<i128> {
            Some(left.checked_div(right)? - i128::from(left % right != 0 && (left < 0) != (right < 0)))
        }
        let cases: [Case; 11] = [
            (Range::add, i128::checked_add),
            (Range::sub, i128::checked_sub),
            (Range::mul, i128::checked_mul),
            (Range::floordiv, floor),
            (Range::modulo, |left, right| left.checked_sub(floor(left, right)?.checked_mul(right)?)),
            (Range::power, |left, right| left.checked_pow(right.try_into().ok()?)),
            (Range::shl, |left, right| left.checked_mul(2i128.checked_pow(right.try_into().ok()?)?)),
            (Range::shr, |left, right| (right >= 0).then(|| left >> right.min(127))),
            (Range::and, |left, right| Some(left & right)),
            (Range::or, |left, right| Some(left | right)),
            (Range::xor, |left, right| Some(left ^ right)),
        ];
        let points = [-ENDLESS, -1 << 64, -8, -3, -1, 0, 1, 2, 7, 63, 130, 1 << 63, 1 << 126, ENDLESS];
        let spans = || (0..points.len()).flat_map(|start| (start..points.len()).map(move |end| start..=end));
        let range = |points: &[i128]| Range::new(points[0], points[points.len() - 1]);
        for (index, (abstractly, exactly)) in cases.into_iter().enumerate() {
            for (left, right) in spans().flat_map(|left| spans().map(move |right| (left.clone(), right))) {
                let (left, right) = (&points[left], &points[right]);
                let covering = abstractly(range(left), range(right));
                for (&a, &b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
                    let result = exactly(a, b).filter(|_| a.abs() < ENDLESS && b.abs() < ENDLESS);
                    let is_covered = result.is_none_or(|result| Range::exactly(result).within(covering));
                    assert!(is_covered, "case {index}: {a} and {b} in {left:?} and {right:?}");
                }
            }
        }
    }
}
