//! Jumps, fast paths, and the ways out of a function: returning and raising.

use inkwell::IntPredicate::NE;
use inkwell::basic_block::BasicBlock;
use inkwell::values::PhiValue;
use rustc_hash::FxHashMap;

use super::body::{Body, Pending};
use super::stack::{Item, Value};
use crate::codegen::ir::{Expect, Ir, Val};
use crate::hosted::abi;

/// An instruction that is reached from several places, each with a settled stack.
pub struct Join<'c> {
    block: BasicBlock<'c>,
    values: Vec<PhiValue<'c>>,
}

/// The blocks that an exception goes through. Each releases one value and goes on to the next, so all the
/// instructions under one handler share what their stacks have in common.
#[derive(Default)]
pub struct Exits<'c> {
    blocks: FxHashMap<(Option<usize>, bool, Vec<Item<'c>>), BasicBlock<'c>>,
    leave: Option<(BasicBlock<'c>, PhiValue<'c>)>,
}

/// Several ways of getting the same values, tried in turn.
pub struct Paths<'i, 'c> {
    ir: &'i Ir<'c>,
    end: BasicBlock<'c>,
    arrivals: Vec<(Vec<Val<'c>>, BasicBlock<'c>)>,
}

/// The way from a fast path to the next one.
#[derive(Clone, Copy)]
pub struct Attempt<'i, 'c> {
    ir: &'i Ir<'c>,
    pub next: BasicBlock<'c>,
}

impl<'i, 'c> Attempt<'i, 'c> {
    pub fn towards(ir: &'i Ir<'c>, next: BasicBlock<'c>) -> Self {
        Self { ir, next }
    }

    pub fn give_up(self) {
        self.ir.jump(self.next);
    }

    pub fn require(self, condition: Val<'c>) {
        if self.ir.as_constant(condition).is_none_or(|known| known == 0) {
            let onward = self.ir.block();
            self.ir.branch(condition, onward, self.next, Expect::Then);
            self.ir.enter(onward);
        }
    }
}

impl<'i, 'c> Paths<'i, 'c> {
    pub fn attempt<const N: usize>(&mut self, path: impl FnOnce(Attempt<'i, 'c>) -> [Val<'c>; N]) {
        self.attempt_all(|attempt| path(attempt).to_vec());
    }

    pub fn attempt_all(&mut self, path: impl FnOnce(Attempt<'i, 'c>) -> Vec<Val<'c>>) {
        let next = self.ir.block();
        let values = path(Attempt { ir: self.ir, next });
        self.arrive(&values);
        self.ir.enter(next);
    }

    pub fn arrive(&mut self, values: &[Val<'c>]) {
        self.arrivals.push((values.to_vec(), self.ir.current()));
        self.ir.jump(self.end);
    }

    pub fn join(self) -> Vec<Val<'c>> {
        self.ir.enter(self.end);
        let phi = |(index, first): (usize, &Val<'c>)| {
            let phi = self.ir.phi(first.get_type());
            self.arrivals.iter().for_each(|(values, block)| phi.add_incoming(&[(&values[index], *block)]));
            phi.as_basic_value()
        };
        self.arrivals[0].0.iter().enumerate().map(phi).collect()
    }
}

impl<'b, 'c> Body<'b, 'c> {
    pub fn paths(&self) -> Paths<'b, 'c> {
        Paths { ir: self.ir, end: self.ir.block(), arrivals: Vec::new() }
    }

    /// Builds a block, and then goes back to where the builder and the stack were.
    pub fn aside(&self, build: impl FnOnce()) -> BasicBlock<'c> {
        let (here, stack, line) = (self.ir.current(), self.stack.borrow().clone(), self.line.get());
        let block = self.ir.block();
        self.ir.enter(block);
        build();
        self.ir.enter(here);
        self.stack.replace(stack);
        self.line.set(line);
        block
    }

    /// Leaves for `block` if the condition holds.
    pub fn exit_if(&self, condition: Val<'c>, block: BasicBlock<'c>, expect: Expect) {
        let onward = self.ir.block();
        self.ir.branch(condition, block, onward, expect);
        self.ir.enter(onward);
    }

    pub fn jump(&self, target: usize) {
        if !self.flow.is_join[target].get() {
            let (block, stack) = (self.ir.current(), self.stack.borrow().clone());
            return self.pending.borrow_mut().push(Pending { block, at: target, stack });
        }
        let words = self.settle_all();
        let from = self.ir.current();
        let mut joins = self.joins.borrow_mut();
        let join = joins.entry(target).or_insert_with(|| {
            let block = self.ir.block();
            self.ir.enter(block);
            let values: Vec<_> = words.iter().map(|_| self.ir.phi(self.ir.word)).collect();
            let joined = |(item, phi): (&Item<'c>, &PhiValue<'c>)| Item {
                value: item.value.with_word(phi.as_basic_value()),
                ..*item
            };
            let stack = self.stack.borrow().iter().zip(&values).map(joined).collect();
            self.pending.borrow_mut().push(Pending { block, at: target, stack });
            self.ir.enter(from);
            Join { block, values }
        });
        assert_eq!(join.values.len(), words.len(), "bytecode keeps its stack balanced");
        join.values.iter().zip(&words).for_each(|(phi, word)| phi.add_incoming(&[(word, from)]));
        self.ir.jump(join.block);
    }

    pub fn jump_if(&self, target: usize, when: bool) {
        let flag = self.pop_flag();
        let taken = self.aside(|| self.jump(target));
        self.exit_if(if when { flag } else { self.is_null(flag) }, taken, Expect::Either);
    }

    /// Not zero if the thread must pause.
    pub fn breaker(&self, thread: Val<'c>) -> Val<'c> {
        let holder =
            if self.layout.minor >= 13 { thread } else { self.read(thread, abi::THREAD_INTERPRETER) };
        let (breaker, load) =
            self.ir.load(self.ir.byte, self.ir.offset(holder, self.layout.thread.breaker as i64));
        load.set_volatile(true).expect("it is a load");
        breaker
    }

    pub fn poll(&self) {
        self.ir.when(self.ir.compare_with(NE, self.breaker(self.thread), 0), Expect::Otherwise, || {
            self.locate_aside();
            self.raise_if(self.fails("pause", &[self.thread]));
        });
    }

    /// The frame has been located, and an exception is set if the condition holds.
    pub fn raise_if(&self, condition: Val<'c>) {
        self.exit_if(condition, self.unwinding(true), Expect::Otherwise);
    }

    /// As `raise_if`, for an operation on the top two values. Before 3.14 it releases the lower one first.
    pub fn raise_from_pair_if(&self, condition: Val<'c>) {
        let lower = if self.version().releases_last_operand_first() { 1 } else { 2 };
        self.swap(lower);
        self.raise_if(condition);
        self.swap(lower);
    }

    /// As `raise_if`, where the frame has not been located.
    pub fn raise_aside_if(&self, condition: Val<'c>) {
        self.fail_if(condition, || {});
    }

    /// Raises what `set_exception` sets.
    pub fn fail_if(&self, condition: Val<'c>, set_exception: impl FnOnce()) {
        let failure = self.aside(|| {
            self.locate_aside();
            set_exception();
            self.ir.jump(self.unwinding(true));
        });
        self.exit_if(condition, failure, Expect::Otherwise);
    }

    /// Where an exception goes from here.
    pub fn unwinding(&self, is_traced: bool) -> BasicBlock<'c> {
        let handler = self.instruction().handler;
        let kept = handler.map_or(0, |handler| self.function.handlers[handler].depth);
        let mut stack = self.stack.borrow().clone();
        let mut index = 0..;
        stack.retain(|item| index.next() < Some(kept) || item.value.needs_release());
        let key = (handler, is_traced, stack);
        if let Some(&block) = self.exits.borrow().blocks.get(&key) {
            return block;
        }
        let block = self.aside(|| {
            self.stack.replace(key.2.clone());
            if self.depth() <= kept {
                return self.handle(is_traced);
            }
            match self.pop() {
                Value::Owned(word) | Value::Optional(word) | Value::Number(word, _) => {
                    self.tell("release", &[word])
                }
                _ => {}
            }
            self.ir.jump(self.unwinding(is_traced));
        });
        self.exits.borrow_mut().blocks.insert(key, block);
        block
    }

    fn handle(&self, is_traced: bool) {
        if is_traced {
            self.tell("trace", &[self.thread]);
        }
        let Some(handler) = self.instruction().handler.map(|handler| self.function.handlers[handler]) else {
            return self.leave(self.ir.word(0));
        };
        for depth in 1..=self.depth() {
            // Boxing can fail, and then comes back here. The handler only gets to drop the value.
            if let Value::Number(word, float) = self.peek(depth).value {
                self.set(depth, Value::Owned(self.ask("box_or_none", &[word, float])));
            }
        }
        if handler.wants_position {
            self.push(Value::Position(self.read(self.frame, self.layout.frame.position)));
        }
        self.push(Value::Owned(self.ask("catch", &[])));
        self.jump(handler.target);
    }

    pub fn finish(&self) {
        let result = self.settle(1);
        self.pop();
        self.discard(self.depth());
        // A traceback may keep the frame, and show where it ended.
        if !self.function.handlers.is_empty() {
            self.locate();
        }
        self.leave(result);
    }

    fn leave(&self, result: Val<'c>) {
        if self.sent.is_some() {
            return self.ir.leave(Some(result));
        }
        let existing = self.exits.borrow().leave;
        let (block, phi) = existing.unwrap_or_else(|| {
            let mut phi = None;
            let block = self.aside(|| {
                let result = phi.insert(self.ir.phi(self.ir.word)).as_basic_value();
                self.end_call(result);
            });
            *self.exits.borrow_mut().leave.insert((block, phi.expect("it was just made")))
        });
        phi.add_incoming(&[(&result, self.ir.current())]);
        self.ir.jump(block);
    }
}
