//! Notes the values that user code assigns and returns, for `lint`. It changes no type and no instruction.

use super::Frame;
use crate::hir::{self, Op};
use crate::ids::Name;
use crate::infer::typed::{Observation, Value};

impl Frame<'_, '_> {
    pub(super) fn is_observed(&self) -> bool {
        self.is_user && self.inference.program.is_observed
    }

    pub(super) fn observe_statement(&mut self, body: &hir::Body, statement: &hir::Statement) {
        let registers = &self.graph.registers;
        let (value, field) = match statement.op {
            Op::Copy(value) if statement.target.is_some_and(|it| body.registers[it].is_some()) => {
                (value, None)
            }
            Op::StoreGlobal { value, .. } | Op::StoreCell { value, .. } => (value, None),
            Op::SetAttr { object, name, value } => (value, registers[object].map(|object| (object, name))),
            _ => return,
        };
        if let Some(value) = registers[value] {
            self.observe(value, field);
        }
    }

    pub(super) fn observe(&mut self, value: Value, field: Option<(Value, Name)>) {
        self.body.block_mut(self.block).observations.push(Observation { span: self.span, value, field });
    }
}
