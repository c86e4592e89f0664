//! Retains and releases.

use inkwell::IntPredicate;
use inkwell::values::InstructionOpcode::{Add, And, Sub};

use super::aliasing::Region;
use super::calls::Effect;
use super::function::Emitter;
use super::ir::{Expect, Val};
use super::plan::Effort;
use crate::abi;
use crate::mir::Lane;

impl<'c> Emitter<'_, 'c> {
    pub fn is_pointer(&self, word: Val<'c>) -> Val<'c> {
        let tag = self.ir.with(And, self.ir.coerce(word, self.ir.word), abi::TAG_MASK as i64);
        self.ir.compare_with(IntPredicate::EQ, tag, 0)
    }

    fn is_big(&self, int: Val<'c>) -> Val<'c> {
        self.ir.compare_with(IntPredicate::EQ, self.ir.with(And, int, 1), 0)
    }

    /// The effect of a call that may free objects. Only a loop gains enough from the exact one.
    pub fn freeing(&self) -> Effect {
        if self.is_in_loop && self.unit.plan.functions[self.id].effort == Effort::Full {
            Effect::Frees
        } else {
            Effect::Anything
        }
    }

    pub fn retain(&self, value: Val<'c>, lane: Lane) {
        let increment = || {
            let address = self.ir.offset(value, 0);
            let count = self.unit.load(self.ir.half, address, Region::Count);
            self.unit.store(address, self.ir.with(Add, count, 1), Region::Count);
        };
        match lane {
            _ if !lane.is_counted() || self.ir.as_constant(value).is_some() => {}
            Lane::Ref => increment(),
            _ if self.is_compact => _ = self.unit.runtime("pyrt_retain", &[value], None, Effect::Runtime),
            Lane::Int => self.ir.when(self.is_big(value), Expect::Otherwise, increment),
            _ => self.ir.when(self.is_pointer(value), Expect::Either, increment),
        }
    }

    pub fn release(&self, value: Val<'c>, lane: Lane) {
        let decrement = || {
            let address = self.ir.offset(value, 0);
            let count = self.ir.with(Sub, self.unit.load(self.ir.half, address, Region::Count), 1);
            self.unit.store(address, count, Region::Count);
            self.ir.when(self.ir.compare_with(IntPredicate::EQ, count, 0), Expect::Otherwise, || {
                self.unit.runtime("pyrt_destroy", &[address], None, self.freeing());
            });
        };
        match lane {
            _ if !lane.is_counted() || self.ir.as_constant(value).is_some() => {}
            _ if self.is_compact => {
                let effect = if lane == Lane::Int { Effect::Runtime } else { self.freeing() };
                self.unit.runtime("pyrt_release", &[self.ir.coerce(value, self.ir.word)], None, effect);
            }
            Lane::Ref => decrement(),
            Lane::Int => self.ir.when(self.is_big(value), Expect::Otherwise, || {
                self.unit.runtime_rarely("pyrt_release", &[value], None);
            }),
            _ => self.ir.when(self.is_pointer(value), Expect::Either, decrement),
        }
    }
}
