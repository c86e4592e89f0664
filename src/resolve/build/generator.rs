//! `yield`, `yield from` and `await`, as calls on the running generator around a suspension.

use super::Builder;
use super::cleanup::{Cleanup, Region};
use crate::hir::{BlockId, Constant, FunctionKind, Op, Reg, Terminator};

impl Builder<'_> {
    pub(super) fn call_generator(&mut self, method: &str, arguments: &[Reg]) -> Reg {
        let generator = self.emit(Op::Itself);
        self.call_method(generator, method, arguments)
    }

    pub(super) fn yield_value(&mut self, value: Reg) -> Reg {
        self.call_generator("$put", &[value]);
        let is_plain = |region: &Region| {
            matches!(region.cleanup, Cleanup::Locals { .. } | Cleanup::Loop { .. } | Cleanup::Keep(_))
        };
        let version = self.program.version;
        let just_ends = version.closes_without_raising() && self.regions.iter().all(is_plain);
        self.suspend(just_ends, None);
        let has_own_order =
            version.clears_closed_generators() && self.env.is_user() && self.program.keep_locals;
        if just_ends && (has_own_order || self.holds_frames()) {
            let (is_closing, resumed) = (self.call_generator("$accept_close", &[]), self.new_block());
            self.continue_if(is_closing, true, resumed);
            self.end_without_raising(resumed);
            self.start(resumed);
        }
        self.call_generator("$resumed", &[])
    }

    /// Keeps what the frame holds, in the order in which CPython clears it, or else in that of an exception.
    fn keep_frame(&mut self, is_cleared: bool) {
        if !self.keeps_locals() {
            return;
        }
        let (mut groups, mut functions) = (vec![], vec![]);
        for region in &self.regions {
            match &region.cleanup {
                Cleanup::Locals { registers, function, .. } => {
                    groups.push(registers.clone());
                    functions.extend(function);
                }
                Cleanup::Keep(registers) => groups.push(registers.clone()),
                Cleanup::With { manager, .. } => groups.push(vec![*manager]),
                _ => {}
            }
        }
        let is_newest_first = !is_cleared || self.program.version.releases_last_operand_first();
        let keep_stack = Op::KeepStack { is_newest_first, in_traceback: false };
        if is_newest_first {
            self.effect(keep_stack);
            self.keep_all(groups.into_iter().rev().flatten());
        } else {
            self.keep_all(groups.concat());
            self.effect(keep_stack);
        }
        self.keep_all(functions);
    }

    /// A comprehension that awaits can have a frame of its own.
    fn frames(&self) -> Vec<Reg> {
        let catches = |region: &Region| match region.cleanup {
            Cleanup::Locals { catches, .. } => catches,
            _ => None,
        };
        self.regions.iter().filter_map(catches).collect()
    }

    /// How newer versions close a generator that is outside any `try`.
    fn end_without_raising(&mut self, resumed: BlockId) {
        if let Some(Cleanup::Locals { registers, catches: Some(catches), .. }) =
            self.regions.first().map(|it| it.cleanup.clone())
        {
            if self.program.version.clears_closed_generators() {
                // The tracebacks that hold its frame get nothing: they move to a suspension that never ends.
                self.update_catches(catches, "suspend_held_frame");
            } else {
                self.give_to_holders(true, &registers, catches);
            }
        }
        self.keep_frame(true);
        // The way that is never taken keeps an unfinished expression's operands on the stack up to here.
        let always = self.constant(Constant::Bool(true));
        self.continue_if(always, true, resumed);
        let none = self.none();
        self.call_generator("$finish", &[none]);
        self.terminate(Terminator::Return(none));
    }

    pub(super) fn await_value(&mut self, awaitable: Reg) -> Reg {
        self.delegate("$delegate_to_awaitable", awaitable)
    }

    /// The library drives the delegate, and resumes this body when that has finished.
    pub(super) fn delegate(&mut self, method: &str, delegate: Reg) -> Reg {
        self.call_generator(method, &[delegate]);
        let on_stack = self.keeps_locals().then(|| self.call_generator("$get_delegate", &[]));
        if let Some((exception, _)) = self.handled_exception() {
            self.call_generator("$delegate_within", &[exception]);
        }
        self.suspend(false, on_stack);
        self.call_generator("$delegation_result", &[])
    }

    /// The innermost exception that this frame is handling, and the one that its caller was.
    fn handled_exception(&self) -> Option<(Reg, Reg)> {
        let mut handled = self.regions.iter().filter_map(|region| match region.cleanup {
            Cleanup::Handling { exception, previous } => Some((exception, previous?)),
            _ => None,
        });
        let (outermost, callers) = handled.next()?;
        Some((handled.next_back().map_or(outermost, |innermost| innermost.0), callers))
    }

    /// The handled exception that in CPython the generator holds, and its frame does not.
    fn exception_outside_frame(&self) -> Option<Reg> {
        self.regions.iter().fold(None, |found, region| match region.cleanup {
            Cleanup::Handling { exception, .. } => Some(exception),
            Cleanup::Failing => None,
            _ => found,
        })
    }

    /// See `pyrt/src/errors/frames.rs`.
    fn update_catches(&mut self, catches: Reg, helper: &'static str) {
        let updated = self.call_helper(("_runtime", helper), &[catches]);
        self.copy_to(catches, updated);
    }

    fn suspend(&mut self, closes_without_raising: bool, delegate: Option<Reg>) {
        let (handled, next) = (self.handled_exception(), self.new_block());
        if let Some((_, callers)) = handled {
            self.call_helper(("_support", "leave_handler"), &[callers]);
        }
        let frames = self.frames();
        let is_in_cycle =
            self.regions.iter().any(|region| matches!(region.cleanup, Cleanup::Failing | Cleanup::Unbind(_)));
        if is_in_cycle {
            self.call_generator("$suspend_in_cycle", &[]);
        }
        let set_aside = self.exception_outside_frame().filter(|_| !frames.is_empty());
        if let Some(exception) = set_aside {
            self.call_generator("$put_handled", &[exception]);
        }
        frames.iter().rev().for_each(|&catches| self.update_catches(catches, "suspend_held_frame"));
        if let Some(&suspension) = frames.last() {
            self.call_generator("$suspend_as", &[suspension]);
        }
        self.finish(Terminator::Suspend(next), next);
        // This gives the order in which they die if the generator never goes on: it has refused to close, or has no
        // finaliser to close it.
        let kind = &self.program.functions[self.function].kind;
        self.keep_frame(
            closes_without_raising || matches!(kind, FunctionKind::Resumable { needs_close: true, .. }),
        );
        frames.iter().for_each(|&catches| self.update_catches(catches, "resume_held_frame"));
        if let Some(exception) = set_aside {
            let taken = self.call_generator("$take_handled", &[]);
            self.copy_to(exception, taken);
        }
        if let Some((exception, callers)) = handled {
            let previous = self.call_helper(("_support", "enter_handler"), &[exception]);
            self.copy_to(callers, previous);
        }
        self.keep_all(delegate);
    }
}
