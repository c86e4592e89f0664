//! Starts and ends a call. A short function spells out the usual case of the runtime's `enter` and `leave`.

use inkwell::IntPredicate::{EQ, NE, SGT, SLT, UGT, ULT};
use inkwell::values::InstructionOpcode::{Add, Or, Shl, Sub};

use super::body::Body;
use super::control::Attempt;
use crate::codegen::ir::{Expect, Val};
use crate::hosted::kernel::Kernel;
use crate::hosted::{Op, abi};

/// A longer function's body dwarfs the cost of a call.
const MOST_INSTRUCTIONS: usize = 160;
const MOST_SLOTS: u32 = 12;

impl<'c> Body<'_, 'c> {
    fn is_short(&self) -> bool {
        self.function.instructions.len() <= MOST_INSTRUCTIONS && self.function.slots <= MOST_SLOTS
    }

    fn rebinds(&self, index: u32) -> bool {
        self.function.instructions.iter().any(|each| {
            matches!(each.op, Op::StoreLocal(at) | Op::ClearLocal(at) | Op::TakeLocal(at) | Op::MakeCell(at) if at == index)
        })
    }

    /// Ends a call that made no frame. Its caller may have dropped the last count of an argument.
    pub fn end_frameless_call(&self, arguments: Val<'c>, result: Val<'c>) {
        let count = self.function.parameters as usize;
        let orphans = (0..count).map(|index| self.is_null(self.count(self.read(arguments, 8 * index))));
        if let Some(has_orphan) = orphans.reduce(|one, other| self.ir.binary(Or, one, other)) {
            self.ir.when(has_orphan, Expect::Either, || {
                self.tell("release_adopted", &[arguments, self.ir.word(count as i64)]);
            });
        }
        self.ir.leave(Some(result));
    }

    /// Gives the thread and the new frame, or returns whatever CPython made of the call.
    pub fn enter(&self, leaf: Option<&Kernel>) -> [Val<'c>; 2] {
        let mut arguments: Vec<_> = self.own.entry.get_param_iter().collect();
        let mut paths = self.paths();
        if self.is_short()
            && self.own.resume.is_none()
            && self.function.parameters == self.function.positional
        {
            paths.attempt(|attempt| self.push_frame(attempt, &arguments, leaf));
        }
        arguments.push(self.own.table);
        let [thread, frame] = self.ask_pair(self.ir.word, "enter", &arguments);
        let is_over = self.aside(|| self.ir.leave(Some(thread)));
        self.exit_if(self.is_null(frame), is_over, Expect::Otherwise);
        paths.arrive(&[thread, frame]);
        paths.join().try_into().expect("there are two")
    }

    /// Where the thread keeps its current frame.
    fn current_frame(&self, thread: Val<'c>) -> (Val<'c>, usize) {
        match self.layout.thread.frame_in_record {
            Some(offset) => (self.read(thread, self.layout.thread.frame), offset),
            None => (thread, self.layout.thread.frame),
        }
    }

    fn push_frame(
        &self,
        attempt: Attempt<'_, 'c>,
        parameters: &[Val<'c>],
        leaf: Option<&Kernel>,
    ) -> [Val<'c>; 2] {
        let (ir, layout, function) = (self.ir, self.layout, self.function);
        let &[callee, arguments, count, names] = parameters else { unreachable!("a call target takes four") };
        // The top bit of the count is a flag.
        let surplus = ir.with(Sub, ir.with(Shl, count, 1), 2 * i64::from(function.positional));
        attempt.require(self.is_null(ir.binary(Or, surplus, names)));
        attempt.require(ir.compare(EQ, self.read(callee, abi::FUNCTION_CODE), self.code));
        leaf.inspect(|leaf| self.try_leaf(leaf, callee, arguments));

        let getter =
            if layout.minor >= 13 { "PyThreadState_GetUnchecked" } else { "_PyThreadState_UncheckedGet" };
        let thread =
            crate::codegen::ir::result(ir.call(self.tables.function(getter, &[], Some(ir.word)), &[]));
        let frame = self.read(thread, layout.thread.stack_top);
        let end = self.plus(frame, self.slot_offset(function.slots as usize));
        attempt.require(ir.compare(UGT, self.read(thread, layout.thread.stack_top + 8), end));
        let calls_left = self.read_as(ir.half, thread, layout.thread.calls_left);
        attempt.require(ir.compare_with(SGT, calls_left, 0));
        attempt.require(self.is_null(self.breaker(thread)));
        let room = self.tables.runtime_data("room");
        let height = ir.binary(Sub, ir.coerce(self.scratch, ir.word), self.read(room, 0));
        attempt.require(ir.compare(ULT, height, self.read(room, 8)));
        if let Some(offset) = layout.thread.c_calls_left {
            attempt.require(ir.compare_with(
                SGT,
                self.read_as(ir.half, thread, offset),
                abi::SPARE_C_CALLS.into(),
            ));
        }

        let empty = ir.word(layout.empty_slot as i64);
        let hold = |object| {
            self.retain(object);
            object
        };
        let lend = |cell| if layout.has_tagged_slots() { ir.binary(Or, cell, empty) } else { hold(cell) };
        for index in 0..function.slots as usize {
            let slot = match index.checked_sub((function.slots - function.free) as usize) {
                Some(free) => {
                    lend(self.read(self.read(callee, abi::FUNCTION_CLOSURE), layout.tuple_items + 8 * free))
                }
                None if index < function.parameters as usize => hold(self.read(arguments, 8 * index)),
                None => empty,
            };
            self.write(frame, self.slot_offset(index), slot);
        }
        // Where the frame has only arguments and keeps them all, they die in the same order either way.
        let is_settled =
            function.slots == function.parameters && !(0..function.slots).any(|index| self.rebinds(index));
        if layout.minor >= 14 && function.parameters > 0 && !is_settled {
            // The top bit of the count tells CPython's calls from ours.
            ir.when(ir.compare_with(SLT, count, 0), Expect::Either, || {
                self.tell("take_arguments", &[thread, callee, arguments, count, names]);
            });
        }
        self.retain(callee);
        let (holder, current) = self.current_frame(thread);
        let top = if layout.has_tagged_slots() { end } else { ir.word(function.slots.into()) };
        let fields = [
            (layout.frame.code, ir.binary(Or, self.code, empty)),
            (layout.frame.previous, self.read(holder, current)),
            (layout.frame.function, callee),
            (layout.frame.globals, self.read(callee, abi::FUNCTION_GLOBALS)),
            (layout.frame.globals + 8, self.read(callee, abi::FUNCTION_GLOBALS + 8)),
            (layout.frame.globals + 16, ir.word(0)),
            (layout.frame.object, ir.word(0)),
            (layout.frame.position, self.position(function.start)),
            (layout.frame.slots - 8, ir.word(0)),
            (layout.frame.top, top),
        ];
        fields.into_iter().for_each(|(offset, value)| self.write(frame, offset, value));
        self.write(holder, current, frame);
        self.write(thread, layout.thread.stack_top, end);
        self.write(thread, layout.thread.calls_left, ir.with(Add, calls_left, -1));
        [thread, frame]
    }

    pub fn end_call(&self, result: Val<'c>) {
        let (ir, layout, thread, frame) = (self.ir, self.layout, self.thread, self.frame);
        let generally = || ir.leave(Some(self.ask("leave", &[thread, frame, result])));
        if !self.is_short() || self.own.resume.is_some() {
            return generally();
        }
        let extras =
            ir.binary(Or, self.read(frame, layout.frame.object), self.read(frame, layout.frame.globals + 16));
        self.exit_if(ir.compare_with(NE, extras, 0), self.aside(generally), Expect::Otherwise);
        let (holder, current) = self.current_frame(thread);
        self.write(holder, current, self.read(frame, layout.frame.previous));
        let calls_left = self.read_as(ir.half, thread, layout.thread.calls_left);
        self.write(thread, layout.thread.calls_left, ir.with(Add, calls_left, 1));

        let mut slots: Vec<_> = (0..self.function.slots).collect();
        if self.version().releases_last_operand_first() {
            slots.reverse();
        }
        for index in slots {
            let is_free = index >= self.function.slots - self.function.free;
            let starts_counted = index < self.function.parameters || is_free && !layout.has_tagged_slots();
            let slot = self.read_slot(index);
            match starts_counted && !self.rebinds(index) {
                true => self.release_quietly(slot),
                false => ir.when(self.is_counted(slot), Expect::Either, || self.release_quietly(slot)),
            }
        }
        self.release_quietly(self.read(frame, layout.frame.function));
        self.write(thread, layout.thread.stack_top, frame);
        ir.leave(Some(result));
    }
}
