//! Local variables, cells and globals.

use std::mem::offset_of;

use inkwell::IntPredicate::EQ;
use inkwell::values::InstructionOpcode::{Add, Or, Shl};

use super::body::Body;
use super::stack::{Hint, Value};
use crate::codegen::ir::{Expect, Val};
use crate::hosted::abi::{self, GlobalPlace, Name};

impl<'c> Body<'_, 'c> {
    pub fn load_local(&self, index: u32, is_checked: bool) {
        let object = self.in_slot(self.read_slot(index));
        if is_checked && !self.flow.is_set(self.at.get(), index) {
            self.require_value(object, index);
        }
        self.push(Value::Borrowed(object, Some(index)));
    }

    fn require_value(&self, object: Val<'c>, index: u32) {
        let complaint =
            if index < self.function.slots - self.function.free { "unset_local" } else { "unset_free" };
        self.fail_if(self.is_null(object), || {
            self.tell(complaint, &[self.frame, self.ir.word(index.into())])
        });
    }

    fn write_slot(&self, index: u32, value: Value<'c>) {
        self.write(self.frame, self.slot_offset(index as usize), self.slot_for(value));
    }

    pub fn take_local(&self, index: u32) {
        if self.flow.is_unset(self.at.get(), index) {
            return self.push(Value::Null);
        }
        self.settle_borrowers(index, 0);
        self.push(Value::Optional(self.own_slot(self.read_slot(index))));
        self.write_slot(index, Value::Null);
    }

    pub fn store_local(&self, index: u32) {
        self.settle_borrowers(index, 1);
        if let Value::Number(word, float) = self.peek(1).value {
            return self.store_number(index, word, float);
        }
        self.settle(1);
        let old = (!self.flow.is_unset(self.at.get(), index)).then(|| self.read_slot(index));
        self.write_slot(index, self.pop());
        if let Some(old) = old {
            self.ir.when(self.is_counted(old), Expect::Either, || self.release(old));
        }
    }

    pub fn make_cell(&self, index: u32) {
        self.write(self.scratch, 0, self.in_slot(self.read_slot(index)));
        self.raise_if(self.fails("build_cell", &[self.scratch, self.ir.word(1), self.ir.word(0)]));
        self.push(Value::Owned(self.read(self.scratch, 0)));
        self.store_local(index);
    }

    pub fn load_cell(&self, index: u32) {
        let object = self.read(self.in_slot(self.read_slot(index)), abi::CELL_VALUE);
        self.require_value(object, index);
        self.retain(object);
        self.push(Value::Owned(object));
    }

    pub fn store_cell(&self, index: u32) {
        let object = self.settle(1);
        self.pop();
        let cell = self.in_slot(self.read_slot(index));
        let old = self.read(cell, abi::CELL_VALUE);
        self.write(cell, abi::CELL_VALUE, object);
        self.release_value(Value::Optional(old));
    }

    pub fn store_global(&self, index: usize) {
        if !matches!(self.peek(1).value, Value::Number(..)) {
            self.settle(1);
        }
        let [word, float] = self.number(1);
        self.pop();
        self.locate();
        self.raise_if(self.fails("store_global", &[self.frame, self.tables.name(index), word, float]));
    }

    pub fn load_global(&self, index: usize) {
        let name = self.tables.name(index);
        let mut paths = self.paths();
        if self.is_in_loop() {
            paths.attempt(|attempt| {
                let place = self.ir.offset(name, offset_of!(Name, global) as i64);
                let tables = [0, 8].map(|offset| {
                    self.read(self.read(self.frame, self.layout.frame.globals + offset), abi::DICT_KEYS)
                });
                let [globals, builtins] = tables.map(|keys| {
                    self.ir.resize(self.read_as(self.ir.half, keys, abi::KEYS_VERSION), self.ir.word)
                });
                let versions = self.plus(self.ir.binary(Or, self.ir.with(Shl, builtins, 32), globals), 1);
                attempt.require(self.ir.compare(
                    EQ,
                    self.read(place, offset_of!(GlobalPlace, versions)),
                    versions,
                ));
                let is_global = self.is_null(self.read(place, offset_of!(GlobalPlace, is_builtin)));
                let keys = self.select(is_global, tables[0], tables[1]);
                let offset = self.read(place, offset_of!(GlobalPlace, offset));
                let object = self.read(self.ir.binary(Add, keys, offset), 0);
                self.retain(object);
                [object]
            });
        }
        self.locate_aside();
        let object = self.ask("load_global", &[self.frame, name]);
        self.raise_if(self.is_null(object));
        paths.arrive(&[object]);
        self.push_hinted(Value::Owned(paths.join()[0]), Hint::Global(index));
    }
}
