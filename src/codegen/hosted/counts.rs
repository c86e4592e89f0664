//! Reference counts, and the form in which a frame's slots hold references.

use inkwell::IntPredicate::{EQ, NE, SGE};
use inkwell::values::InstructionOpcode::{Add, And, Or};

use super::body::Body;
use super::stack::Value;
use crate::codegen::ir::{Expect, Type, Val};
use crate::hosted::abi;
use crate::hosted::flow::Heat;

impl<'c> Body<'_, 'c> {
    /// From 3.14 the upper half of the first word holds flags.
    fn count_type(&self) -> Type<'c> {
        if self.layout.minor >= 14 { self.ir.half } else { self.ir.word }
    }

    pub fn count(&self, object: Val<'c>) -> Val<'c> {
        self.read_as(self.count_type(), object, 0)
    }

    /// Changes the count of an object that is not immortal, and passes on the new one.
    fn change_count(&self, object: Val<'c>, change: i64, then: impl FnOnce(Val<'c>)) {
        let count = self.count(object);
        let change = || {
            let count = self.ir.with(Add, count, change);
            self.write(object, 0, count);
            then(count);
        };
        match self.layout.minor {
            11 => change(),
            _ => self.ir.when(
                self.ir.compare_with(SGE, self.ir.resize(count, self.ir.half), 0),
                Expect::Either,
                change,
            ),
        }
    }

    pub fn retain(&self, object: Val<'c>) {
        self.change_count(object, 1, |_| {});
    }

    pub fn release(&self, object: Val<'c>) {
        if self.flow.heat[self.at.get()] == Heat::Cold {
            return self.tell("release", &[object]);
        }
        self.change_count(object, -1, |count| {
            self.ir.when(self.is_null(count), Expect::Otherwise, || {
                // A finaliser may warn.
                if self.line.get() != Some(self.instruction().line) {
                    self.locate_aside();
                }
                self.tell("destroy", &[object]);
            });
        });
    }

    /// Where the frame's position does not matter.
    pub fn release_quietly(&self, object: Val<'c>) {
        self.change_count(object, -1, |count| {
            self.ir.when(self.is_null(count), Expect::Otherwise, || self.tell("destroy", &[object]));
        });
    }

    pub fn release_value(&self, value: Value<'c>) {
        match value {
            Value::Owned(object) => self.release(object),
            Value::Optional(object) => self.unless(self.is_null(object), || self.release(object)),
            Value::Number(word, _) => {
                self.ir.when(self.is_null(self.ir.with(And, word, 3)), Expect::Either, || self.release(word));
            }
            _ => {}
        }
    }

    /// Drops an owned object's reference, and leaves it alive even if that was the last.
    pub fn let_go(&self, value: Value<'c>) {
        let drop = |object| self.change_count(object, -1, |_| {});
        match value {
            Value::Owned(object) => drop(object),
            Value::Optional(object) => self.unless(self.is_null(object), || drop(object)),
            _ => {}
        }
    }

    pub fn slot_offset(&self, index: usize) -> usize {
        self.layout.frame.slots + 8 * index
    }

    pub fn slot_address(&self, index: u32) -> Val<'c> {
        self.plus(self.frame, self.slot_offset(index as usize))
    }

    pub fn read_slot(&self, index: u32) -> Val<'c> {
        self.read(self.frame, self.slot_offset(index as usize))
    }

    /// The object, or null.
    pub fn in_slot(&self, slot: Val<'c>) -> Val<'c> {
        if self.layout.has_tagged_slots() { self.ir.with(And, slot, !1) } else { slot }
    }

    pub fn is_counted(&self, slot: Val<'c>) -> Val<'c> {
        match self.layout.has_tagged_slots() {
            true => self.ir.compare_with(EQ, self.ir.with(And, slot, 1), 0),
            false => self.ir.compare_with(NE, slot, 0),
        }
    }

    /// What a slot holds for a settled value.
    pub fn slot_for(&self, value: Value<'c>) -> Val<'c> {
        let empty = self.ir.word(self.layout.empty_slot as i64);
        match value {
            // Only a generator's frame can pass to CPython as it is, which needs immortal objects to be tagged.
            Value::Owned(object) if self.layout.has_tagged_slots() && self.own.resume.is_some() => {
                let flags =
                    self.ir.resize(self.read_as(self.ir.byte, object, abi::OBJECT_FLAGS), self.ir.word);
                self.ir.binary(Or, object, self.ir.with(And, flags, 1))
            }
            Value::Optional(object) if self.layout.has_tagged_slots() => self.either(
                self.is_null(object),
                Expect::Either,
                || empty,
                || self.slot_for(Value::Owned(object)),
            ),
            Value::Owned(object) | Value::Optional(object) => object,
            Value::Position(position) => self.ask("position_to_slot", &[self.frame, position]),
            _ => empty,
        }
    }

    /// Takes over what a slot holds, as an owned object or null.
    pub fn own_slot(&self, slot: Val<'c>) -> Val<'c> {
        let object = self.in_slot(slot);
        if self.layout.has_tagged_slots() {
            self.ir.when(self.is_null(self.is_counted(slot)), Expect::Otherwise, || {
                self.unless(self.is_null(object), || self.retain(object));
            });
        }
        object
    }

    pub fn has_class(&self, object: Val<'c>, class: &str) -> Val<'c> {
        self.ir.compare(EQ, self.read(object, abi::OBJECT_TYPE), self.tables.exported(class))
    }
}
