//! The arithmetic of ints on one or two words.
//!
//! The low word of a sum, product, left shift or bitwise operation depends only on the low words of its
//! operands. So a result that fits a word needs no big `int`, however large the values on the way to it.

use super::forms::{Builder, Forms};
use super::ranges::Range;
use crate::mir::Prim::{self, *};
use crate::mir::Value;

/// The low word of a result, and the high one if it can be had.
type Words = (Value, Option<Value>);

/// Whether the low word of the result can be had from the low word of the left operand.
pub fn keeps_low_word(prim: Prim, right: Range) -> bool {
    match prim {
        IntAdd | IntSub | IntMul | IntAnd | IntOr | IntXor => true,
        IntShl => right.most <= 63,
        IntMod => right.log2().is_some_and(|bits| bits <= 64),
        _ => false,
    }
}

impl Builder {
    /// `range` is that of the result.
    pub fn arithmetic(&mut self, prim: Prim, left: Forms, right: Forms, range: Range) -> Forms {
        let words = self.on_words(prim, left, right);
        if let Some((low, _)) = words.filter(|_| range.is_word()) {
            return Forms::of_word(low, range);
        }
        let ints = [self.int(left), self.int(right)];
        let int = self.prim(prim, &ints);
        let mut forms = self.unpack(int, range);
        if let Some((low, high)) = words {
            (forms.low, forms.high) = (low, high.filter(|_| range.within(Range::WIDE)));
            forms.overflows = self.overflows(prim, left, right);
        }
        forms
    }

    fn overflows(&mut self, prim: Prim, left: Forms, right: Forms) -> Option<Value> {
        let test = match prim {
            IntAdd => WordAddOverflows,
            IntSub => WordSubOverflows,
            IntMul => WordMulOverflows,
            _ => return None,
        };
        let lows = [self.low(left), self.low(right)];
        left.range.join(right.range).is_signed().then(|| self.prim(test, &lows))
    }

    fn on_words(&mut self, prim: Prim, left: Forms, right: Forms) -> Option<Words> {
        match (prim, right.range.log2()) {
            (IntMod, Some(bits @ ..=64)) => {
                let low = self.low(left);
                Some((self.with(WordAnd, low, ((1i128 << bits) - 1) as i64), None))
            }
            (IntFloordiv, Some(bits)) => self.shift_right_by(left, bits.into()),
            (IntFloordiv | IntMod, _) => Some((self.divide(prim, left, right)?, None)),
            (IntShr, _) => self.shift_right(left, right),
            (IntShl, _) => keeps_low_word(prim, right.range).then(|| self.shift_left(left, right)),
            _ => Some(self.ring(prim, left, right)),
        }
    }

    fn ring(&mut self, prim: Prim, left: Forms, right: Forms) -> Words {
        let on_word = match prim {
            IntAdd => WordAdd,
            IntSub => WordSub,
            IntMul => WordMul,
            IntAnd => WordAnd,
            IntOr => WordOr,
            _ => WordXor,
        };
        let lows = [self.low(left), self.low(right)];
        let low = self.prim(on_word, &lows);
        let (Some(left_high), Some(right_high)) = (self.high(left), self.high(right)) else {
            return (low, None);
        };
        let high = match prim {
            IntMul if left.range.join(right.range).is_unsigned() => self.prim(WordMulHigh, &lows),
            IntMul if left.range.join(right.range).is_signed() => self.prim(WordMulHighSigned, &lows),
            IntMul => {
                let carried = self.prim(WordMulHigh, &lows);
                let crossed =
                    [self.prim(WordMul, &[left_high, lows[1]]), self.prim(WordMul, &[lows[0], right_high])];
                let crossed = self.prim(WordAdd, &crossed);
                self.prim(WordAdd, &[carried, crossed])
            }
            IntAdd | IntSub => {
                let carries = self.prim(WordLtUnsigned, &if prim == IntAdd { [low, lows[0]] } else { lows });
                let parts = [self.prim(on_word, &[left_high, right_high]), self.prim(BoolToWord, &[carries])];
                self.prim(on_word, &parts)
            }
            _ => self.prim(on_word, &[left_high, right_high]),
        };
        (low, Some(high))
    }

    fn shift_left(&mut self, value: Forms, count: Forms) -> Words {
        let (low, count) = (self.low(value), self.count(count));
        let high = self.high(value).map(|high| {
            let rest = self.with(WordXor, count, 63);
            let halved = self.with(WordShrUnsigned, low, 1);
            let parts = [self.prim(WordShl, &[high, count]), self.prim(WordShrUnsigned, &[halved, rest])];
            self.prim(WordOr, &parts)
        });
        (self.prim(WordShl, &[low, count]), high)
    }

    /// A shift count, which is never negative.
    fn count(&mut self, count: Forms) -> Value {
        self.low(Forms { range: count.range.meet(Range::NATURAL), ..count })
    }

    fn shift_right(&mut self, value: Forms, count: Forms) -> Option<Words> {
        if let Some(count) = count.range.constant() {
            return self.shift_right_by(value, count.clamp(0, 127) as i64);
        }
        let (low, bits) = (self.low(value), self.count(count));
        let shifted = if count.range.most <= 63 && value.range.is_word() {
            self.prim(if value.range.is_signed() { WordShr } else { WordShrUnsigned }, &[low, bits])
        } else if count.range.is_word() && value.range.is_signed() {
            let bits = self.with(WordMinUnsigned, bits, 63);
            self.prim(WordShr, &[low, bits])
        } else {
            return None;
        };
        Some((shifted, None))
    }

    fn shift_right_by(&mut self, value: Forms, count: i64) -> Option<Words> {
        let (low, high) = (self.low(value), self.high(value)?);
        let shifted = match count {
            0 => low,
            64.. => self.with(WordShr, high, count - 64),
            _ if value.range.is_unsigned() => self.with(WordShrUnsigned, low, count),
            _ if value.range.is_signed() => self.with(WordShr, low, count),
            _ => {
                let parts = [self.with(WordShrUnsigned, low, count), self.with(WordShl, high, 64 - count)];
                self.prim(WordOr, &parts)
            }
        };
        Some((shifted, Some(self.with(WordShr, high, count.min(63)))))
    }

    /// The divisor is not zero, so one that is not negative is positive.
    fn divide(&mut self, prim: Prim, dividend: Forms, divisor: Forms) -> Option<Value> {
        if !divisor.range.is_unsigned() {
            return None;
        }
        let (low, high, modulus) = (self.low(dividend), self.high(dividend)?, self.low(divisor));
        // For a negative `x`, `x // d` is `~(~x // d)`, and `x % d` is `d + ~(~x % d)`.
        let sign = if dividend.range.least >= 0 { self.word(0) } else { self.with(WordShr, high, 63) };
        let low = self.prim(WordXor, &[low, sign]);
        let result = match (prim, dividend.range.is_word()) {
            (IntMod, true) => self.prim(WordRemUnsigned, &[low, modulus]),
            (IntMod, false) => {
                let high = self.prim(WordXor, &[high, sign]);
                self.prim(WideMod, &[high, low, modulus])
            }
            (_, true) => self.prim(WordDivUnsigned, &[low, modulus]),
            (_, false) => return None,
        };
        let result = self.prim(WordXor, &[result, sign]);
        let correction = self.prim(WordAnd, &[modulus, sign]);
        Some(if prim == IntMod { self.prim(WordAdd, &[result, correction]) } else { result })
    }
}
