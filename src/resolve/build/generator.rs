//! `yield`, `yield from` and `await`, as calls on the running generator around a suspension.

use super::Builder;
use super::cleanup::{Cleanup, Region};
use crate::hir::{Op, Reg, Terminator};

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
        self.suspend();
        if self.holds_frames()
            && self.program.version.closes_without_raising()
            && self.regions.iter().all(is_plain)
        {
            let (is_closing, resumed) = (self.call_generator("$accept_close", &[]), self.new_block());
            self.continue_if(is_closing, true, resumed);
            if self.program.version.clears_closed_generators() {
                self.clear_frame()
            } else {
                self.return_none()
            }
            self.start(resumed);
        }
        self.call_generator("$resumed", &[])
    }

    /// What the frame holds, in the order in which CPython clears it.
    fn held_by_frame(&self) -> Vec<Reg> {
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
        if self.program.version.releases_last_operand_first() {
            groups.reverse();
        }
        [groups.concat(), functions].concat()
    }

    /// A comprehension that awaits can have a frame of its own.
    fn frames(&self) -> Vec<Reg> {
        let catches = |region: &Region| match region.cleanup {
            Cleanup::Locals { catches, .. } => catches,
            _ => None,
        };
        self.regions.iter().filter_map(catches).collect()
    }

    /// Ends the body, whatever tracebacks hold the frame.
    fn clear_frame(&mut self) {
        // Those tracebacks move to a suspension that never ends.
        self.frames().into_iter().for_each(|catches| self.update_catches(catches, "suspend_held_frame"));
        self.keep_all(self.held_by_frame());
        self.end_at_once();
    }

    /// For a generator that dies in a handler, having refused to close. It lets go of the exception, and tracebacks
    /// keep the rest.
    fn end_if_abandoned(&mut self, catches: Reg, exception: Reg) {
        let (is_abandoned, resumed) = (self.call_generator("$is_abandoned", &[]), self.new_block());
        self.continue_if(is_abandoned, true, resumed);
        let held = self.held_by_frame();
        self.give_to_holders(&held, catches);
        self.update_catches(catches, "suspend_held_frame");
        self.keep_all([exception].into_iter().chain(held));
        self.end_at_once();
        self.start(resumed);
    }

    fn end_at_once(&mut self) {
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
        if let Some((exception, _)) = self.handled_exception() {
            self.call_generator("$delegate_within", &[exception]);
        }
        self.suspend();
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

    /// See `pyrt/src/errors/frames.rs`.
    fn update_catches(&mut self, catches: Reg, helper: &'static str) {
        let updated = self.call_helper(("_runtime", helper), &[catches]);
        self.copy_to(catches, updated);
    }

    fn suspend(&mut self) {
        let (handled, next) = (self.handled_exception(), self.new_block());
        if let Some((_, callers)) = handled {
            self.call_helper(("_support", "leave_handler"), &[callers]);
        }
        let frames = self.frames();
        let is_in_cycle =
            self.regions.iter().any(|region| matches!(region.cleanup, Cleanup::Failing | Cleanup::Unbind(_)));
        let abandoned_with = frames.first().zip(handled).filter(|_| !is_in_cycle);
        if is_in_cycle {
            self.call_generator("$suspend_in_cycle", &[]);
        } else if abandoned_with.is_some() {
            self.call_generator("$allow_abandoning", &[]);
        }
        frames.iter().rev().for_each(|&catches| self.update_catches(catches, "suspend_held_frame"));
        if let Some(&suspension) = frames.last() {
            self.call_generator("$suspend_as", &[suspension]);
        }
        self.finish(Terminator::Suspend(next), next);
        // This gives the order in which they die if the generator never goes on.
        self.keep_all(self.held_by_frame());
        frames.iter().for_each(|&catches| self.update_catches(catches, "resume_held_frame"));
        if let Some((&catches, (exception, _))) = abandoned_with {
            self.end_if_abandoned(catches, exception);
        }
        if let Some((exception, callers)) = handled {
            let previous = self.call_helper(("_support", "enter_handler"), &[exception]);
            self.copy_to(callers, previous);
        }
    }
}
