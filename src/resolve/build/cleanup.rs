//! What must run when control leaves a region: by falling out, by a jump, or by an exception.

use std::rc::Rc;

use super::Builder;
use crate::hir::{BlockId, CompareOp, Constant, GlobalId, Op, Reg, Terminator};
use crate::ids::Name;
use crate::syntax::ast::Try;

pub struct Region {
    pub cleanup: Cleanup,
    outer_handler: Option<BlockId>,
}

#[derive(Clone)]
pub enum Cleanup {
    Nothing,
    /// So that a `MemoryError` which the runtime has put off does not miss the handlers.
    Poll,
    Loop {
        next: BlockId,
        exit: BlockId,
    },
    Finally(Rc<Try>),
    With {
        manager: Reg,
        is_async: bool,
    },
    /// An exception is being handled. `previous` is the one to restore, if the runtime has been told.
    Handling {
        exception: Reg,
        previous: Option<Reg>,
    },
    /// A `finally` or an `__aexit__` that runs for an exception, which CPython has on its stack.
    Failing,
    /// The `name` of `except ... as name`.
    Unbind(Name),
    Keep(Vec<Reg>),
    /// A frame lets go of its function after its variables, but one that a traceback holds does so first.
    Locals {
        registers: Vec<Reg>,
        function: Vec<Reg>,
        /// The number of catches before it started, if a traceback may come to hold it.
        catches: Option<Reg>,
    },
    /// A module that fails is run again by the next import.
    Import(GlobalId),
}

impl Builder<'_> {
    /// Lowers `body` with this handler, and runs the cleanup if it falls out or jumps out.
    pub(super) fn region(
        &mut self,
        cleanup: Cleanup,
        handler: Option<BlockId>,
        body: impl FnOnce(&mut Self),
    ) {
        let outer_handler = self.handler;
        self.regions.push(Region { cleanup: cleanup.clone(), outer_handler });
        self.set_handler(handler);
        body(self);
        self.regions.pop();
        self.set_handler(outer_handler);
        self.clean_up(&cleanup);
    }

    /// A region whose cleanup also runs, with the exception pending, if it raises.
    pub(super) fn protect(&mut self, cleanup: Cleanup, body: impl FnOnce(&mut Self)) {
        let (failed, after) = (self.new_block(), self.new_block());
        self.region(cleanup.clone(), Some(failed), body);
        self.jump(after, failed);
        if let Cleanup::Import(global) = cleanup {
            let value = self.constant(Constant::Bool(false));
            self.effect(Op::StoreGlobal { global, value, always: false });
        }
        if let Cleanup::Locals { registers, function, .. } = &cleanup {
            function.iter().chain(registers).for_each(|&register| self.effect(Op::KeepInTraceback(register)));
        }
        if self.env.is_user() && self.program.keep_locals {
            self.pass_frames_on(&cleanup);
        }
        self.clean_up(&cleanup);
        self.finish(Terminator::Unwind, after);
    }

    /// Runs the cleanups of all but the outermost `depth` regions, then `exit`, which ends the path.
    /// A `finally` that goes elsewhere drops the `result` only then.
    pub(super) fn leave_regions(&mut self, depth: usize, result: Option<Reg>, exit: impl FnOnce(&mut Self)) {
        let (handler, mut left) = (self.handler, vec![]);
        while self.regions.len() > depth
            && let Some(region) = self.regions.pop()
        {
            self.set_handler(region.outer_handler);
            match result.filter(|_| self.keeps_locals() && matches!(region.cleanup, Cleanup::Finally(_))) {
                Some(result) => {
                    self.protect(Cleanup::Keep(vec![result]), |this| this.clean_up(&region.cleanup))
                }
                None => self.clean_up(&region.cleanup),
            }
            left.push(region);
        }
        exit(self);
        self.regions.extend(left.into_iter().rev());
        self.handler = handler;
    }

    fn clean_up(&mut self, cleanup: &Cleanup) {
        match cleanup {
            _ if !self.is_reachable() => {}
            Cleanup::Nothing | Cleanup::Failing | Cleanup::Loop { .. } => {}
            Cleanup::Poll => _ = self.call_helper(("_support", "poll"), &[]),
            Cleanup::Import(_) => self.set_running(false),
            Cleanup::Finally(attempt) => self.statements(&attempt.finally),
            Cleanup::With { manager, is_async } => self.exit_manager(*manager, *is_async),
            Cleanup::Handling { exception, previous } => {
                if let Some(previous) = previous {
                    self.call_helper(("_support", "leave_handler"), &[*previous]);
                }
                self.keep_all([*exception]);
            }
            Cleanup::Unbind(name) => self.unbind(*name),
            Cleanup::Keep(registers) => self.keep_all(registers.iter().copied()),
            Cleanup::Locals { registers, function, catches } => {
                catches.iter().for_each(|&catches| {
                    self.give_to_holders(false, &[&function[..], registers].concat(), catches)
                });
                self.keep_all(registers.iter().chain(function).copied());
            }
        }
    }

    /// Lets go of these only now, in order, if finalisers could tell.
    pub(super) fn keep_all(&mut self, registers: impl IntoIterator<Item = Reg>) {
        if self.keeps_locals() {
            registers.into_iter().for_each(|register| self.effect(Op::Keep(register)));
        }
    }

    pub(super) fn holds_frames(&self) -> bool {
        self.env.is_user() && self.program.holds_frames()
    }

    /// See `pyrt/src/errors/shared_frames.rs`.
    fn pass_frames_on(&mut self, failed: &Cleanup) {
        match failed {
            Cleanup::Handling { exception, .. } => {
                _ = self.call_helper(("_raising", "fail_handler"), &[*exception])
            }
            Cleanup::Locals { .. }
                if self.program.shares_frames() && self.is_resumable && self.scope == self.frame =>
            {
                let keeps_caller = self.constant(Constant::Bool(!self.ends_chain_of_frames()));
                self.call_helper(("_runtime", "leave_shared_generator"), &[keeps_caller]);
            }
            _ => {}
        }
    }

    /// Whether this is a generator's frame, which forgets its caller when it has finished.
    fn ends_chain_of_frames(&self) -> bool {
        self.is_resumable && self.scope == self.frame && !self.program.version.links_finished_generators()
    }

    /// See `pyrt/src/errors/frames.rs`.
    pub(super) fn give_to_holders(&mut self, has_stack: bool, registers: &[Reg], catches: Reg) {
        let (mark, zero) = (self.call_helper(("_runtime", "start_held_frame"), &[catches]), self.integer(0));
        let (is_held, done) = (self.emit(Op::Compare(CompareOp::Ge, mark, zero)), self.new_block());
        self.continue_if(is_held, true, done);
        if has_stack {
            self.effect(Op::KeepStack { is_newest_first: true, in_traceback: true });
        }
        registers.iter().for_each(|&register| self.effect(Op::KeepInTraceback(register)));
        self.call_helper(("_runtime", "finish_held_frame"), &[catches, mark]);
        if self.ends_chain_of_frames() {
            self.call_helper(("_runtime", "suspend_held_frame"), &[catches]);
        }
        self.fall_into(done);
    }
}
