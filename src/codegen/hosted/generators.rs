//! Suspends and resumes generators and coroutines. A suspended one's stack is in its frame, as CPython keeps it.

use inkwell::IntPredicate::{EQ, SLT};
use inkwell::values::InstructionOpcode::Sub;

use super::body::Body;
use super::stack::{Hint, Item, Value};
use crate::codegen::ir::Expect;
use crate::hosted::{Op, abi};

impl<'c> Body<'_, 'c> {
    fn resume_offset(&self) -> u32 {
        self.layout.resume_position(self.instruction().offset)
    }

    pub fn start_generator(&self) {
        let arguments = [self.thread, self.frame, self.own.table, self.position(self.resume_offset())];
        self.ir.leave(Some(self.ask("start_generator", &arguments)));
    }

    pub fn emit_resumption(&self) {
        let (dispatch, unknown) = (self.ir.current(), self.ir.block());
        self.ir.enter(unknown);
        // Only CPython has run the code that leads there, after a `throw`.
        self.ir.leave(Some(self.ir.word(abi::NO_VALUE as i64)));

        let start = self.function.instructions.iter().position(|each| matches!(each.op, Op::StartGenerator));
        self.at.set(start.expect("a generator has a start"));
        self.add_resumption();
        self.emit_pending();

        self.ir.enter(dispatch);
        let position =
            self.ir.binary(Sub, self.read(self.frame, self.layout.frame.position), self.position(0));
        self.ir.switch(position, &self.resumptions.borrow(), unknown);
    }

    /// Goes on from the current instruction with a stack of the present kinds, read from the frame.
    fn add_resumption(&self) {
        let block = self.aside(|| {
            let items = self.take(self.depth());
            for (index, &Item { value, hint }) in items.iter().enumerate() {
                let slot = || self.read(self.frame, self.slot_offset(self.function.slots as usize + index));
                let word = match value {
                    Value::Null => self.ir.word(0),
                    Value::Position(_) => self.ask("slot_to_position", &[self.frame, slot()]),
                    _ => self.own_slot(slot()),
                };
                self.push_hinted(value.with_word(word), hint);
            }
            self.reorder_methods(Order::Ours);
            if !items.is_empty() {
                self.set_top(0);
            }
            self.push(Value::Borrowed(self.sent.expect("it is being resumed"), None));
            self.jump(self.at.get() + 1);
        });
        self.resumptions.borrow_mut().push((2 * i64::from(self.resume_offset()), block));
    }

    fn set_top(&self, depth: usize) {
        let count = self.function.slots as usize + depth;
        let top = match self.layout.has_tagged_slots() {
            true => self.plus(self.frame, self.slot_offset(count)),
            false => self.ir.number(self.ir.half, count as u64),
        };
        self.write(self.frame, self.layout.frame.top, top);
    }

    /// Before 3.13, CPython keeps a callee that has no receiver *above* a null.
    fn reorder_methods(&self, order: Order) {
        let is_method =
            |&depth: &usize| self.layout.minor < 13 && matches!(self.peek(depth).hint, Hint::Method(_));
        for depth in (2..=self.depth()).filter(is_method) {
            let (lower, upper) = (self.object(depth), self.object(depth - 1));
            let must_swap = self.is_null(if order == Order::Ours { lower } else { upper });
            self.set(depth, Value::Owned(self.select(must_swap, upper, lower)));
            self.set(depth - 1, Value::Optional(self.select(must_swap, lower, upper)));
        }
    }

    pub fn suspend(&self, is_delegating: bool) {
        let yielded = *self.settle_all().last().expect("something is yielded");
        self.pop();
        self.add_resumption();
        self.reorder_methods(Order::CPythons);
        for (index, item) in self.stack.borrow().iter().enumerate() {
            self.write(
                self.frame,
                self.slot_offset(self.function.slots as usize + index),
                self.slot_for(item.value),
            );
        }
        if self.depth() > 0 {
            self.set_top(self.depth());
        }
        self.write(self.frame, self.layout.frame.position, self.position(self.resume_offset()));
        let generator = self.layout.generator;
        let state = self.ir.offset(self.frame, generator.state as i64 - generator.frame as i64);
        self.ir.store(state, self.ir.number(self.ir.byte, self.layout.suspended(is_delegating) as u8 as u64));
        self.ir.leave(Some(yielded));
    }

    pub fn send(&self, target: usize, drops_iterator: bool) {
        let (receiver, value) = (self.object(2), self.object(1));
        self.locate();
        let outcome = self.ask_for(self.ir.half, "send", &[receiver, value, self.scratch]);
        self.raise_if(self.ir.compare_with(SLT, outcome, 0));
        let result = Value::Owned(self.read(self.scratch, 0));
        self.discard(1);
        let returned = self.aside(|| {
            self.discard(drops_iterator.into());
            self.push(result);
            self.jump(target);
        });
        self.exit_if(self.ir.compare_with(EQ, outcome, 0), returned, Expect::Either);
        self.push(result);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Ours,
    CPythons,
}
