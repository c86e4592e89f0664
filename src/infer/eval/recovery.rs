//! Going on past a refusal, so that one run reports every problem.
//!
//! A refused statement gives the value `Refused`, and so does whatever is computed from that. The typed
//! bodies that result are only good for their diagnostics.

use super::Frame;
use crate::diagnostics::Severity;
use crate::hir::{Op, Reg};
use crate::infer::typed::{Terminator, Value};
use crate::infer::types::{Atom, Singleton};

pub(super) const REFUSED: Atom = Atom::Single(Singleton::Refused);

impl Frame<'_, '_> {
    pub(super) fn is_refused(&self, value: Value) -> bool {
        self.only(value) == Some(REFUSED)
    }

    pub(super) fn recovering_statement(&mut self, op: &Op) -> Option<Value> {
        let is_refused = |reg: Reg| self.graph.registers[reg].is_some_and(|value| self.is_refused(value));
        let is_tainted = op.reads().into_iter().any(is_refused);
        // The value can be stored, and a known function can be checked whatever it is given.
        let can_run = match *op {
            Op::Call(callee, _) | Op::CallMethod { method: callee, .. } => !is_refused(callee),
            Op::SetAttr { object, .. } => !is_refused(object),
            Op::StoreGlobal { .. }
            | Op::NewCell(_)
            | Op::StoreCell { .. }
            | Op::Closure(..)
            | Op::Generator(..) => true,
            _ => !is_tainted,
        };
        let earlier = self.diagnostics.len();
        let value = match can_run.then(|| self.statement(op)).flatten() {
            Some(value) => value,
            None if is_tainted
                || self.diagnostics[earlier..].iter().any(|it| it.severity == Severity::Error) =>
            {
                self.block = self.body.new_block();
                self.constant(REFUSED)
            }
            None => return None,
        };
        // The library's code assumes that what it has ruled out does not happen.
        if self.is_library && self.is_refused(value) {
            self.terminate(Terminator::Return(value));
            return None;
        }
        Some(value)
    }
}
