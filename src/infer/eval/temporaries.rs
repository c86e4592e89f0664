//! The values that CPython has on its stack in the middle of a statement, for programs with finalisers.
//!
//! An operation lets go of its operands when it ends, even by an error. The error then drops the rest of the
//! stack, newest first. Only a Python function takes its arguments over, so that they die as its variables do.

use rustc_hash::FxHashSet;

use super::Frame;
use super::calls::DIRECT_METHOD;
use crate::hir::{self, Argument, Op, Reg};
use crate::infer::flow::Flow;
use crate::infer::typed::{self, Value};
use crate::infer::types::{Atom, Kind, Singleton};

#[derive(Default)]
pub(super) struct Temporaries {
    /// For each statement of the block that is yet to run, from the last: the temporaries that it finishes with.
    finished: Vec<Vec<Reg>>,
    /// Those that hold objects, oldest first.
    stack: Vec<Reg>,
    /// What the current statement lets go of, in order.
    operands: Vec<Value>,
    /// The object whose attribute is being read, which an `AttributeError` holds.
    pub subject: Option<Value>,
}

impl Frame<'_, '_> {
    pub(super) fn has_exact_lifetimes(&self) -> bool {
        self.is_user && self.inference.program.keep_locals
    }

    pub(super) fn enter_stack(&mut self, flow: &Flow, id: hir::BlockId) {
        let block = &flow.body.blocks[id];
        let is_temporary = |reg: &Reg| flow.body.registers[*reg].is_none();
        let after = block.terminator.successors().into_iter().flat_map(|next| flow.live_in[next].clone());
        let mut live: FxHashSet<Reg> = after.chain(block.terminator.reads()).collect();
        let mut finished = vec![];
        for statement in block.statements.iter().rev() {
            let unused = statement.target.filter(|target| !live.remove(target));
            let reads = statement.op.reads().into_iter().filter(|&reg| live.insert(reg));
            finished.push(reads.chain(unused).filter(is_temporary).collect());
        }
        let held = flow.live_in[id].iter().copied().filter(is_temporary);
        let stack = held.filter(|&reg| live.contains(&reg) && self.holds_objects(reg)).collect();
        self.temporaries = Temporaries { finished, stack, ..Temporaries::default() };
    }

    fn holds_objects(&self, reg: Reg) -> bool {
        let mut objects = vec![];
        if let Some(value) = self.graph.registers[reg] {
            self.inference.heap.types.objects(self.body.ty(value), &mut objects);
        }
        !objects.is_empty()
    }

    /// Evaluates the statement with its operands off the stack.
    pub(super) fn statement_on_stack(
        &mut self,
        body: &hir::Body,
        statement: &hir::Statement,
    ) -> Option<Value> {
        let (op, version) = (&statement.op, self.inference.program.version);
        let finished = self.temporaries.finished.pop().unwrap_or_default();
        let mut operands: Vec<Reg> =
            self.temporaries.stack.extract_if(.., |it| finished.contains(it)).collect();
        if !self.releases_operands(op) {
            operands.clear();
        }
        if matches!(op, Op::GetSlice { .. }) && version.releases_slice_before_its_object() {
            operands.sort_by_key(|&reg| reg == op.reads()[0]);
        } else if version.releases_last_operand_first() {
            operands.reverse();
        }
        self.temporaries.operands = operands.iter().filter_map(|&reg| self.graph.registers[reg]).collect();
        self.temporaries.subject = match *op {
            Op::GetAttr(object, _) | Op::LoadMethod(object, _) if self.holds_objects(object) => {
                self.graph.registers[object]
            }
            _ => None,
        };
        let result = self.statement(op)?;
        let mut operands = std::mem::take(&mut self.temporaries.operands);
        if version.releases_last_operand_first()
            && matches!(op, Op::Binary(..) | Op::InPlace(..) | Op::GetItem(..))
        {
            operands.reverse();
        }
        operands.into_iter().for_each(|operand| self.effect(typed::Op::Keep, &[operand]));
        self.temporaries.subject = None;
        if let Op::LoadMethod(object, _) = *op
            && !self.atoms(result).contains(&DIRECT_METHOD)
        {
            self.temporaries.stack.retain(|&held| held != object);
        }
        if let Some(target) = statement.target.filter(|target| !finished.contains(target)) {
            self.graph.registers[target] = Some(result);
            if body.registers[target].is_none() && self.holds_objects(target) {
                self.temporaries.stack.push(target);
            }
        }
        Some(result)
    }

    fn releases_operands(&mut self, op: &Op) -> bool {
        let is_plain = |arguments: &[Argument]| {
            arguments.iter().all(|it| matches!(it, Argument::Positional(_) | Argument::Keyword(..)))
        };
        match *op {
            Op::Call(callee, ref arguments) if is_plain(arguments) => !self.may_be_python_function(callee),
            Op::Call(callee, _) => {
                !(self.inference.program.version.moves_spread_arguments()
                    && self.may_be_unbound_function(callee))
            }
            Op::CallMethod { object, name, method, ref arguments } if is_plain(arguments) => {
                let atoms = self.graph.registers[object].map(|it| self.atoms(it)).unwrap_or_default();
                let methods: Vec<_> =
                    atoms.into_iter().filter_map(|it| self.direct_method(it, name)).collect();
                !methods.iter().any(|&function| self.inference.program.functions[function].is_user)
                    && !self.may_be_python_function(method)
            }
            Op::Unary(..) | Op::Binary(..) | Op::InPlace(..) | Op::Compare(..) | Op::Is(..) | Op::Not(_) => {
                true
            }
            Op::GetItem(..) | Op::GetSlice { .. } | Op::SetItem { .. } | Op::DelItem(..) => true,
            Op::GetAttr(..) | Op::SetAttr { .. } | Op::DelAttr(..) | Op::CallMethod { .. } => true,
            Op::Contains { .. } | Op::Unpack(..) | Op::Iter(_) => true,
            _ => false,
        }
    }

    fn may_be_python_function(&self, callee: Reg) -> bool {
        let atoms = self.graph.registers[callee].map(|it| self.atoms(it)).unwrap_or_default();
        atoms.into_iter().any(|atom| match atom {
            Atom::Single(Singleton::Function(id)) | Atom::Object(Kind::Closure(id) | Kind::Method(id), _) => {
                self.inference.program.functions[id].is_user
            }
            _ => false,
        })
    }

    fn may_be_unbound_function(&self, callee: Reg) -> bool {
        let atoms = self.graph.registers[callee].map(|it| self.atoms(it)).unwrap_or_default();
        self.may_be_python_function(callee)
            && !atoms.iter().any(|atom| matches!(atom, Atom::Object(Kind::Method(_), _)))
    }

    pub(super) fn has_temporaries(&self) -> bool {
        let Temporaries { stack, operands, subject, .. } = &self.temporaries;
        !stack.is_empty() || !operands.is_empty() || subject.is_some()
    }

    /// Writes what an error in the current statement does to the stack.
    pub(super) fn drop_temporaries(&mut self) {
        if let Some(subject) = self.temporaries.subject {
            self.effect(typed::Op::KeepInTraceback, &[subject]);
        }
        let stack = self.temporaries.stack.iter().rev().filter_map(|&reg| self.graph.registers[reg]);
        for value in Vec::from_iter(self.temporaries.operands.iter().copied().chain(stack)) {
            self.effect(typed::Op::Keep, &[value]);
        }
    }
}
