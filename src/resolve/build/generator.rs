//! `yield`, `yield from` and `await`, as calls on the running generator around a suspension.

use super::Builder;
use super::cleanup::Cleanup;
use crate::hir::{Op, Reg, Terminator};

impl Builder<'_> {
    pub(super) fn call_generator(&mut self, method: &str, arguments: &[Reg]) -> Reg {
        let generator = self.emit(Op::Itself);
        self.call_method(generator, method, arguments)
    }

    pub(super) fn yield_value(&mut self, value: Reg) -> Reg {
        self.call_generator("$put", &[value]);
        self.suspend();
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
    fn update_catches(&mut self, catches: Option<Reg>, helper: &'static str) {
        if let Some(catches) = catches {
            let updated = self.call_helper(("_runtime", helper), &[catches]);
            self.copy_to(catches, updated);
        }
    }

    fn suspend(&mut self) {
        let (handled, next) = (self.handled_exception(), self.new_block());
        if let Some((_, callers)) = handled {
            self.call_helper(("_support", "leave_handler"), &[callers]);
        }
        let catches = self.regions.iter().find_map(|region| match region.cleanup {
            Cleanup::Locals(_, catches) => catches,
            _ => None,
        });
        self.update_catches(catches, "suspend_held_frame");
        self.finish(Terminator::Suspend(next), next);
        self.update_catches(catches, "resume_held_frame");
        if let Some((exception, callers)) = handled {
            let previous = self.call_helper(("_support", "enter_handler"), &[exception]);
            self.copy_to(callers, previous);
        }
    }
}
