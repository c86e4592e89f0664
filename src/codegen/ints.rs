//! Operations on `int`: an inline path for small ones, and the runtime for the rest.
//!
//! A small `int` `x` is the word `2x + 1`, so many operations work on the word as it is.

use std::mem::offset_of;

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode::{AShr, And, Mul, Or, Shl, Sub, UDiv, URem, Xor};

use super::aliasing::Region;
use super::calls::Effect;
use super::function::Emitter;
use super::ir::{Guards, Val, built, result};
use crate::abi::{BigIntHeader, SMALL_MAX};
use crate::mir::Prim;

impl<'u, 'c> Emitter<'u, 'c> {
    pub fn int_arithmetic(&self, prim: Prim, left: Val<'c>, right: Val<'c>) -> Val<'c> {
        let ir = self.ir;
        let even = |int| ir.with(And, int, -2);
        let fast = |guards| match prim {
            Prim::IntAdd if ir.as_constant(left).is_some() => self.checked(guards, "sadd", right, even(left)),
            Prim::IntAdd => self.checked(guards, "sadd", left, ir.with(Sub, right, 1)),
            Prim::IntSub => self.checked(guards, "ssub", left, ir.with(Sub, right, 1)),
            Prim::IntMul => {
                let (whole, half) =
                    if ir.as_constant(left).is_some() { (right, left) } else { (left, right) };
                ir.with(Or, self.checked(guards, "smul", ir.with(Sub, whole, 1), self.untag(half)), 1)
            }
            Prim::IntFloordiv => self.divide(guards, left, right).0,
            Prim::IntMod => self.divide(guards, left, right).1,
            Prim::IntAnd => ir.binary(And, left, right),
            Prim::IntOr => ir.binary(Or, left, right),
            Prim::IntXor => ir.binary(Xor, left, even(right)),
            Prim::IntShl => {
                let count = self.untag(right);
                guards.require(ir.compare_with(IntPredicate::ULT, count, 63));
                let shifted = ir.binary(Shl, even(left), count);
                guards.require(ir.compare(IntPredicate::EQ, ir.binary(AShr, shifted, count), even(left)));
                ir.with(Or, shifted, 1)
            }
            _ => {
                let count = self.unit.intrinsic("llvm.umin", &[self.untag(right), ir.word(63)]);
                ir.with(Or, ir.binary(AShr, left, count), 1)
            }
        };
        self.small_or_runtime(&format!("pyrt_{prim}"), &[left, right], fast, |int| int)
    }

    pub fn int_compare(&self, predicate: IntPredicate, left: Val<'c>, right: Val<'c>) -> Val<'c> {
        let ir = self.ir;
        let words = || ir.compare(predicate, left, right);
        let from_sign = |sign| ir.compare_with(predicate, sign, 0);
        if predicate != IntPredicate::EQ {
            return self.small_or_runtime("pyrt_int_compare", &[left, right], |_| words(), from_sign);
        }
        // If either is small, they are equal only bit for bit.
        if ir.as_constant(left).or(ir.as_constant(right)).is_some() {
            return words();
        }
        let fast = |guards: Guards<'u, 'c>| {
            guards.require(self.is_small(ir.binary(Or, left, right)));
            words()
        };
        self.fast_or_runtime("pyrt_int_compare", &[left, right], fast, from_sign)
    }

    /// `IntToWord` or `IntClamp`.
    pub fn int_to_word(&self, prim: Prim, int: Val<'c>) -> Val<'c> {
        let ir = self.ir;
        let offset = if prim == Prim::IntClamp {
            offset_of!(BigIntHeader, clamped)
        } else {
            offset_of!(BigIntHeader, low)
        };
        let fast = |guards: Guards<'u, 'c>| {
            guards.require(self.is_small(int));
            self.untag(int)
        };
        ir.fast_or_slow(fast, || self.unit.load(ir.word, ir.offset(int, offset as u32), Region::Contents))
    }

    pub fn word_to_int(&self, word: Val<'c>) -> Val<'c> {
        let fast = |guards| self.ir.with(Or, self.checked(guards, "sadd", word, word), 1);
        self.fast_or_runtime("pyrt_word_to_int", &[word], fast, |int| int)
    }

    /// Hashes are mostly big, so that path is an ordinary call.
    pub fn unsigned_to_int(&self, word: Val<'c>) -> Val<'c> {
        let fast = |guards: Guards<'u, 'c>| {
            guards.require(self.ir.compare_with(IntPredicate::ULE, word, SMALL_MAX));
            self.tag(word)
        };
        self.ir.fast_or_slow(fast, || self.call_runtime("pyrt_unsigned_to_int", &[word]))
    }

    fn call_runtime(&self, symbol: &str, args: &[Val<'c>]) -> Val<'c> {
        result(self.unit.runtime(symbol, args, Some(self.ir.word), Effect::Runtime))
    }

    /// Products that need both words are common for large moduli, so that path is an ordinary call.
    pub fn wide_modulo(&self, high: Val<'c>, low: Val<'c>, divisor: Val<'c>) -> Val<'c> {
        let ir = self.ir;
        let fast = |guards: Guards<'u, 'c>| {
            guards.require(ir.compare_with(IntPredicate::EQ, high, 0));
            ir.binary(URem, low, divisor)
        };
        ir.fast_or_slow(fast, || self.call_runtime("pyrt_wide_mod", &[high, low, divisor]))
    }

    pub fn is_small(&self, int: Val<'c>) -> Val<'c> {
        self.ir.compare_with(IntPredicate::NE, self.ir.with(And, int, 1), 0)
    }

    /// The `int` for a word that fits.
    pub fn tag(&self, word: Val<'c>) -> Val<'c> {
        let two = self.ir.word(2).into_int_value();
        self.ir.with(Or, built(self.ir.builder.build_int_nsw_mul(word.into_int_value(), two, "")).into(), 1)
    }

    fn untag(&self, int: Val<'c>) -> Val<'c> {
        self.ir.with(AShr, int, 1)
    }

    /// The quotient and remainder, rounded down, of small ints. A negative divisor is left to the runtime.
    fn divide(&self, guards: Guards<'u, 'c>, left: Val<'c>, right: Val<'c>) -> (Val<'c>, Val<'c>) {
        let ir = self.ir;
        let (dividend, divisor) = (self.untag(left), self.untag(right));
        if let Some(divisor @ 1..) = ir.as_constant(divisor)
            && divisor.count_ones() == 1
        {
            let quotient = ir.with(Or, ir.with(AShr, left, divisor.trailing_zeros().into()), 1);
            return (quotient, ir.with(And, left, 2 * divisor - 1));
        }
        guards.require(ir.compare_with(IntPredicate::SGT, divisor, 0));
        // For a negative `x`, `x // d` is `~(~x // d)`. LLVM multiplies instead if `d` is constant, and
        // otherwise divides in 32 bits when both fit.
        let sign = ir.with(AShr, left, 63);
        let quotient = ir.binary(Xor, ir.binary(UDiv, ir.binary(Xor, dividend, sign), divisor), sign);
        (self.tag(quotient), ir.binary(Sub, left, ir.binary(Mul, quotient, ir.with(Sub, right, 1))))
    }

    fn checked(&self, guards: Guards<'u, 'c>, operation: &str, left: Val<'c>, right: Val<'c>) -> Val<'c> {
        let pair = self.unit.intrinsic(&format!("llvm.{operation}.with.overflow"), &[left, right]);
        let value = self.ir.extract(pair, 0);
        guards.forbid(self.ir.extract(pair, 1));
        value
    }

    /// Takes the fast path only if all the arguments are small.
    fn small_or_runtime(
        &self,
        symbol: &str,
        args: &[Val<'c>],
        fast: impl FnOnce(Guards<'u, 'c>) -> Val<'c>,
        convert: impl FnOnce(Val<'c>) -> Val<'c>,
    ) -> Val<'c> {
        let guarded = |guards: Guards<'u, 'c>| {
            let unknown = args.iter().copied().filter(|&arg| self.ir.as_constant(arg).is_none());
            if let Some(all) = unknown.reduce(|all, arg| self.ir.binary(And, all, arg)) {
                guards.require(self.is_small(all));
            }
            fast(guards)
        };
        self.fast_or_runtime(symbol, args, guarded, convert)
    }

    /// `convert` turns the word that the runtime returns into what the fast path gives.
    fn fast_or_runtime(
        &self,
        symbol: &str,
        args: &[Val<'c>],
        fast: impl FnOnce(Guards<'u, 'c>) -> Val<'c>,
        convert: impl FnOnce(Val<'c>) -> Val<'c>,
    ) -> Val<'c> {
        let word = Some(self.ir.word);
        if self.is_compact {
            return convert(result(self.unit.runtime(symbol, args, word, Effect::Runtime)));
        }
        self.ir.fast_or_slow(fast, || convert(result(self.unit.runtime_rarely(symbol, args, word))))
    }
}
