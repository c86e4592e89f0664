//! `yield`, `yield from` and `await`, as calls on the running generator around a suspension.

use super::Builder;
use super::cleanup::{Cleanup, Region};
use crate::hir::{Constant, Op, Reg, Terminator};

impl Builder<'_> {
    pub(super) fn call_generator(&mut self, method: &str, arguments: &[Reg]) -> Reg {
        let generator = self.emit(Op::Itself);
        self.call_method(generator, method, arguments)
    }

    pub(super) fn yield_value(&mut self, value: Reg) -> Reg {
        self.call_generator("$put", &[value]);
        let is_plain = |region: &Region| {
            matches!(region.cleanup, Cleanup::Locals(..) | Cleanup::Loop { .. } | Cleanup::Keep(_))
        };
        self.suspend(self.program.version.clears_closed_generators() && self.regions.iter().all(is_plain));
        self.call_generator("$resumed", &[])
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
        self.suspend(false);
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

    /// `is_cleared_by_close`: CPython would not resume the frame to close it here.
    fn suspend(&mut self, is_cleared_by_close: bool) {
        let (handled, next) = (self.handled_exception(), self.new_block());
        if let Some((_, callers)) = handled {
            self.call_helper(("_support", "leave_handler"), &[callers]);
        }
        if self.regions.iter().any(|region| matches!(region.cleanup, Cleanup::Failing | Cleanup::Unbind(_))) {
            self.call_generator("$suspend_in_cycle", &[]);
        }
        // A comprehension that awaits can have a frame of its own.
        let frames = self.regions.iter().filter_map(|region| match region.cleanup {
            Cleanup::Locals(_, catches) => catches,
            _ => None,
        });
        let frames = Vec::from_iter(frames);
        frames.iter().rev().for_each(|&catches| self.update_catches(catches, "suspend_held_frame"));
        if let Some(&suspension) = frames.last() {
            let is_cleared = self.constant(Constant::Bool(is_cleared_by_close));
            self.call_generator("$suspend_as", &[suspension, is_cleared]);
        }
        self.finish(Terminator::Suspend(next), next);
        frames.iter().for_each(|&catches| self.update_catches(catches, "resume_held_frame"));
        if let Some((exception, callers)) = handled {
            let previous = self.call_helper(("_support", "enter_handler"), &[exception]);
            self.copy_to(callers, previous);
        }
    }
}
