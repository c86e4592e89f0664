//! Attributes, items and iteration.

use std::mem::offset_of;

use inkwell::IntPredicate::{EQ, NE, SGT, ULT};
use inkwell::values::InstructionOpcode::{Add, And, Mul};

use super::body::Body;
use super::control::Attempt;
use super::stack::{Hint, Value};
use crate::codegen::ir::{Expect, Val};
use crate::hosted::abi::{self, ITERATOR_FIELDS, Name, Place, PlaceKind};

impl<'c> Body<'_, 'c> {
    /// The address of a field or a slot whose place is remembered. It may hold null.
    pub fn attribute_address(
        &self,
        attempt: Attempt<'_, 'c>,
        object: Val<'c>,
        name: usize,
        is_stored: bool,
    ) -> Val<'c> {
        let ir = self.ir;
        let class = self.read(object, abi::OBJECT_TYPE);
        let version = self.read_as(ir.half, class, abi::TYPE_VERSION);
        let way = ir.resize(ir.with(And, version, abi::PLACES as i64 - 1), ir.word);
        let places = ir.offset(self.tables.name(name), offset_of!(Name, places) as i64);
        let place = ir.element(places, way, size_of::<Place>() as u32);
        attempt.require(ir.compare(EQ, self.read_as(ir.half, place, offset_of!(Place, version)), version));
        if is_stored {
            attempt.require(ir.compare_with(
                NE,
                self.read_as(ir.byte, place, offset_of!(Place, is_plainly_stored)),
                0,
            ));
        }
        let kind = self.read_as(ir.byte, place, offset_of!(Place, kind));
        let index = ir.resize(self.read_as(ir.unsigned_type(2), place, offset_of!(Place, index)), ir.word);
        let in_values = || {
            attempt.require(ir.compare_with(EQ, kind, PlaceKind::Field as i64));
            let before = |words: i64| ir.load(ir.word, ir.offset(object, -8 * words)).0;
            let (is_there, values) = match self.layout.minor {
                11 => (before(4), before(4)),
                12 => (ir.with(And, before(3), 1), self.plus(before(3), 1)),
                _ => {
                    let header = ir.binary(Add, object, self.read(class, abi::TYPE_BASIC_SIZE));
                    (self.read_as(ir.byte, header, 3), self.plus(header, 8))
                }
            };
            attempt.require(ir.compare_with(NE, is_there, 0));
            ir.binary(Add, values, ir.with(Mul, index, 8))
        };
        self.either(
            ir.compare_with(EQ, kind, PlaceKind::Slot as i64),
            Expect::Either,
            || ir.binary(Add, object, index),
            in_values,
        )
    }

    pub fn load_attribute(&self, name: usize) {
        let object = self.object(1);
        let mut paths = self.paths();
        if self.is_hot() && !matches!(self.peek(1).hint, Hint::Global(_)) {
            paths.attempt(|attempt| {
                let value = self.read(self.attribute_address(attempt, object, name, false), 0);
                attempt.require(self.ir.compare_with(NE, value, 0));
                self.retain(value);
                [value]
            });
        }
        self.locate_aside();
        let value = self.ask("load_attribute", &[object, self.tables.name(name)]);
        self.raise_if(self.is_null(value));
        paths.arrive(&[value]);
        let value = paths.join()[0];
        self.discard(1);
        self.push(Value::Owned(value));
    }

    pub fn load_method(&self, finder: &str, name: usize, step: Option<usize>) {
        let mut arguments = vec![self.object(1), self.tables.name(name)];
        arguments.extend(step.map(|step| self.read(self.tables.object(step), 0)));
        self.locate();
        let found = self.ask_pair(self.ir.word, finder, &arguments);
        self.push_method(found, self.pop(), name);
    }

    fn push_method(&self, [callee, receiver]: [Val<'c>; 2], object: Value<'c>, name: usize) {
        let receiver = match object {
            Value::Owned(object) => {
                self.ir.when(self.is_null(receiver), Expect::Otherwise, || self.tell("release", &[object]));
                Value::Optional(receiver)
            }
            Value::Borrowed(_, lender) => Value::Receiver(receiver, lender),
            _ => Value::Receiver(receiver, None),
        };
        self.push_result(callee);
        self.set_hint(Hint::Method(name));
        self.push(receiver);
    }

    pub fn load_super(&self, name: usize, is_method: bool, has_arguments: bool) {
        let mut arguments = self.objects(3);
        let site = self.tables.zeroed(size_of::<abi::SuperSite>());
        arguments.extend([self.tables.name(name), site, self.ir.word(has_arguments.into())]);
        self.locate();
        if is_method {
            let found = self.ask_pair(self.ir.word, "load_super", &arguments);
            let object = self.pop();
            self.discard(2);
            self.push_method(found, object, name);
        } else {
            let result = self.ask("load_super_attribute", &arguments);
            self.discard(3);
            self.push_result(result);
        }
    }

    pub fn store_attribute(&self, name: usize) {
        let (value, object) = (self.settle(2), self.object(1));
        self.locate();
        let outlives_object =
            self.version().releases_last_operand_first() && matches!(self.peek(1).value, Value::Owned(_));
        if outlives_object {
            self.retain(value);
        }
        let has_failed = self.fails("store_attribute", &[object, self.tables.name(name), value]);
        self.discard(1);
        if outlives_object {
            self.discard(1)
        } else {
            _ = self.pop()
        }
        self.raise_if(has_failed);
    }

    /// Where an exact list has the item at this index.
    fn list_item(&self, attempt: Attempt<'_, 'c>, list: Val<'c>, index: Val<'c>) -> Val<'c> {
        attempt.require(self.ir.compare(ULT, index, self.read(list, abi::OBJECT_SIZE)));
        self.ir.element(self.read(list, abi::LIST_ITEMS), index, 8)
    }

    fn may_index_a_list(&self) -> bool {
        self.is_hot() && self.may_be_int(1) && self.peek(2).hint != Hint::NoNumber
    }

    pub fn get_item(&self) {
        let (object, [word, float]) = (self.object(2), self.number(1));
        let mut paths = self.paths();
        if self.may_index_a_list() {
            paths.attempt(|attempt| {
                attempt.require(self.has_class(object, "PyList_Type"));
                let item = self.read(self.list_item(attempt, object, self.as_int(attempt, 1)), 0);
                self.retain(item);
                [item]
            });
        }
        self.locate_aside();
        let item = self.ask("get_item", &[object, word, float]);
        self.raise_from_pair_if(self.is_null(item));
        paths.arrive(&[item]);
        let item = paths.join()[0];
        self.discard_operands();
        self.push(Value::Owned(item));
    }

    pub fn set_item(&self) {
        let (object, [key_word, key_float], [word, float]) = (self.object(2), self.number(1), self.number(3));
        self.locate();
        let has_failed = self.fails("set_item", &[object, key_word, key_float, word, float]);
        self.discard(3);
        self.raise_if(has_failed);
    }

    pub fn get_iterator(&self) {
        let (object, hint) = (self.object(1), self.peek(1).hint);
        self.locate();
        let iterator = self.ask("get_iterator", &[object]);
        self.discard(1);
        self.push_result(iterator);
        self.set_hint(hint);
    }

    pub fn next(&self, target: usize, drops_iterator: bool) {
        let (iterator, is_range) = (self.object(1), self.peek(1).hint == Hint::Range);
        let mut paths = self.paths();
        paths.attempt(|attempt| match is_range {
            true => [self.next_in_range(attempt, iterator)],
            false => [self.next_in_list(attempt, iterator)],
        });
        self.locate_aside();
        let item = self.ask("next", &[self.thread, iterator]);
        self.raise_if(self.is_null(item));
        let end = self.aside(|| {
            self.discard(drops_iterator.into());
            self.jump(target);
        });
        self.exit_if(self.ir.compare_with(EQ, item, abi::NO_VALUE as i64), end, Expect::Either);
        paths.arrive(&[item]);
        match paths.join()[0] {
            word if is_range => self.push_hinted(Value::Number(word, self.no_float()), Hint::Int),
            item => self.push(Value::Owned(item)),
        }
    }

    fn next_in_list(&self, attempt: Attempt<'_, 'c>, iterator: Val<'c>) -> Val<'c> {
        attempt.require(self.has_class(iterator, "PyListIter_Type"));
        let (index, list) = (self.read(iterator, ITERATOR_FIELDS), self.read(iterator, ITERATOR_FIELDS + 8));
        attempt.require(self.is_null(self.is_null(list)));
        let item = self.read(self.list_item(attempt, list, index), 0);
        self.write(iterator, ITERATOR_FIELDS, self.plus(index, 1));
        self.retain(item);
        item
    }

    fn next_in_range(&self, attempt: Attempt<'_, 'c>, iterator: Val<'c>) -> Val<'c> {
        let ir = self.ir;
        attempt.require(self.has_class(iterator, "PyRangeIter_Type"));
        let field = |index: usize| self.read(iterator, ITERATOR_FIELDS + 8 * index);
        let set = |index: usize, value| self.write(iterator, ITERATOR_FIELDS + 8 * index, value);
        if self.layout.minor == 11 {
            let [index, start, step, length] = [0, 1, 2, 3].map(field);
            attempt.require(ir.compare(SGT, length, index));
            let word = self.tagged(attempt, ir.binary(Add, start, ir.binary(Mul, index, step)));
            set(0, self.plus(index, 1));
            word
        } else {
            let [start, step, length] = [0, 1, 2].map(field);
            attempt.require(ir.compare_with(SGT, length, 0));
            let word = self.tagged(attempt, start);
            set(0, ir.binary(Add, start, step));
            set(2, ir.with(Add, length, -1));
            word
        }
    }

    pub fn unpack(&self, count: usize, step: usize) {
        let object = self.object(1);
        let mut paths = self.paths();
        if self.is_hot() && count <= 4 {
            paths.attempt_all(|attempt| {
                attempt.require(self.has_class(object, "PyTuple_Type"));
                attempt.require(self.ir.compare_with(EQ, self.read(object, abi::OBJECT_SIZE), count as i64));
                let item = |index: usize| self.read(object, self.layout.tuple_items + 8 * index);
                (0..count).rev().map(item).inspect(|&item| self.retain(item)).collect()
            });
        }
        self.write(self.scratch, 0, object);
        self.locate_aside();
        let step = self.read(self.tables.object(step), 0);
        self.raise_if(self.fails("unpack", &[self.scratch, self.ir.word(count as i64), step]));
        paths.arrive(&self.outputs(count));
        let items = paths.join();
        self.discard(1);
        items.into_iter().for_each(|item| self.push(Value::Owned(item)));
    }
}
