//! The values that CPython has on its stack in the middle of a statement, for programs with finalisers.
//!
//! An operation lets go of its operands when it ends, even by an error. The error then drops the rest of the
//! stack, newest first. Only a Python function takes its arguments over, so that they die as its variables do.

use rustc_hash::FxHashSet;

use super::Frame;
use super::arguments::Arguments;
use super::calls::DIRECT_METHOD;
use crate::hir::{self, FuncId, Op, Reg};
use crate::infer::flow::Flow;
use crate::infer::typed::{self, Value};
use crate::infer::types::{Atom, Kind, Singleton};

#[derive(Default)]
pub(super) struct Temporaries {
    /// For each statement of the block that is yet to run, from the last: the temporaries that it finishes with.
    finished: Vec<Vec<Reg>>,
    /// Those that hold objects, oldest first.
    stack: Vec<Reg>,
    /// The objects whose method has been read as an attribute, and which its call therefore does not need.
    replaced: FxHashSet<Reg>,
    /// What the current statement lets go of, in order.
    operands: Vec<Value>,
    /// Those of a spread call, in the order in which its tuple and then its dict let go of them.
    packed: Vec<Value>,
    /// Whether the callee takes the operands over once they have been bound.
    moves_on_entry: bool,
    /// The object whose attribute is being read, which an `AttributeError` holds.
    pub subject: Option<Value>,
}

impl Frame<'_, '_> {
    pub(super) fn has_exact_lifetimes(&self) -> bool {
        self.is_user && self.inference.program.keep_locals || self.mirrors_variables
    }

    /// A survey of refusals makes no code, and so has no need to.
    pub(super) fn follows_stack(&self) -> bool {
        self.has_exact_lifetimes() && !self.inference.recovers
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
        let replaced = std::mem::take(&mut self.temporaries.replaced);
        let stack = held
            .filter(|reg| live.contains(reg) && !replaced.contains(reg) && self.holds_objects(*reg))
            .collect();
        self.temporaries = Temporaries { finished, stack, replaced, ..Temporaries::default() };
    }

    fn holds_objects(&self, reg: Reg) -> bool {
        self.graph.registers[reg].is_some_and(|value| self.is_counted(value))
    }

    pub(super) fn is_counted(&self, value: Value) -> bool {
        let mut objects = vec![];
        self.inference.heap.types.objects(self.body.ty(value), &mut objects);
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
        if !has_operands(op) {
            operands.clear();
        }
        if let Op::SetItem { value, .. } | Op::SetAttr { value, .. } = *op {
            // An augmented assignment puts its result below the target.
            operands.sort_by_key(|&reg| reg != value);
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
        if is_call(op) {
            operands.clear();
        } else if version.releases_last_operand_first()
            && matches!(op, Op::Binary(..) | Op::InPlace(..) | Op::GetItem(..))
        {
            operands.reverse();
        }
        operands.into_iter().for_each(|operand| self.effect(typed::Op::Keep, &[operand]));
        self.temporaries.subject = None;
        if let Op::LoadMethod(object, _) = *op {
            if self.atoms(result).contains(&DIRECT_METHOD) {
                self.temporaries.replaced.remove(&object);
            } else {
                self.temporaries.stack.retain(|&held| held != object);
                self.temporaries.replaced.insert(object);
            }
        }
        if let Some(target) = statement.target.filter(|target| !finished.contains(target)) {
            self.graph.registers[target] = Some(result);
            if body.registers[target].is_none() && self.holds_objects(target) {
                self.temporaries.stack.push(target);
            }
        }
        Some(result)
    }

    /// Lets go of what has been spread, now that a tuple has its items.
    pub(super) fn replace_operand(&mut self, iterable: Value, tuple: Value) {
        if let Some(operand) = self.temporaries.operands.iter_mut().find(|it| **it == iterable) {
            *operand = tuple;
            self.landing = None;
            self.effect(typed::Op::Keep, &[iterable]);
        }
    }

    /// Orders the operands as a tuple and a dict of them let go.
    pub(super) fn pack_operands(&mut self, positional: &[Value], keywords: &[Value]) {
        if !self.follows_stack() {
            return;
        }
        let mut callee = std::mem::take(&mut self.temporaries.operands);
        callee.retain(|it| !positional.contains(it) && !keywords.contains(it));
        let mut groups = [callee, positional.iter().rev().copied().collect(), keywords.to_vec()];
        self.temporaries.packed = groups.concat().into_iter().filter(|&it| self.is_counted(it)).collect();
        if self.inference.program.version.releases_last_operand_first() {
            groups.reverse();
        }
        self.temporaries.operands = groups.concat().into_iter().filter(|&it| self.is_counted(it)).collect();
        self.landing = None;
    }

    /// Makes the call that the statement is for.
    pub(super) fn call_from_stack(&mut self, callee: Value, arguments: &Arguments) -> Option<Value> {
        let takes_over = |frame: &mut Self, atom| match atom {
            _ if frame.temporaries.operands.is_empty() => false,
            Atom::Single(Singleton::Function(id)) | Atom::Object(Kind::Closure(id), _) => {
                let moves = !arguments.is_spread || frame.inference.program.version.moves_spread_arguments();
                moves && frame.inference.program.has_frame(id)
            }
            Atom::Object(Kind::Method(id), _) => frame.method_takes_over(id, arguments),
            _ => false,
        };
        self.split_by(callee, takes_over, |frame, callee, takes_over| {
            let call = |frame: &mut Self| frame.call(callee, arguments);
            if !takes_over || !arguments.is_spread {
                return frame.with_operands(takes_over, call);
            }
            let packed = frame.temporaries.packed.clone();
            frame.temporaries.moves_on_entry = true;
            let result = frame.with_other_operands(packed, call);
            frame.temporaries.moves_on_entry = false;
            result
        })
    }

    /// Runs a function that has a frame, once its arguments are bound.
    pub(super) fn enter_from_stack(&mut self, function: FuncId, values: Vec<Value>) -> Option<Value> {
        match self.temporaries.moves_on_entry {
            true => self.with_other_operands(vec![], |frame| frame.enter_function(function, values)),
            false => self.enter_function(function, values),
        }
    }

    /// The same for a method that was found without being bound.
    pub(super) fn call_method_from_stack(
        &mut self,
        method: FuncId,
        receiver: Value,
        arguments: &Arguments,
    ) -> Option<Value> {
        self.with_operands(self.method_takes_over(method, arguments), |frame| {
            frame.call_function(method, &arguments.with_first(receiver))
        })
    }

    fn method_takes_over(&self, method: FuncId, arguments: &Arguments) -> bool {
        !arguments.is_spread && self.inference.program.has_frame(method)
    }

    /// Lets go of the operands after the call, unless the callee takes them over.
    fn with_operands(
        &mut self,
        takes_over: bool,
        call: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        if !takes_over || self.temporaries.operands.is_empty() {
            let result = call(self)?;
            self.temporaries.operands.clone().into_iter().for_each(|it| self.effect(typed::Op::Keep, &[it]));
            return Some(result);
        }
        self.with_other_operands(vec![], call)
    }

    fn with_other_operands(
        &mut self,
        operands: Vec<Value>,
        call: impl FnOnce(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let held = (std::mem::replace(&mut self.temporaries.operands, operands), self.landing.take());
        let result = call(self);
        (self.temporaries.operands, self.landing) = held;
        result
    }

    pub(super) fn has_temporaries(&self) -> bool {
        let Temporaries { stack, operands, subject, .. } = &self.temporaries;
        !stack.is_empty() || !operands.is_empty() || subject.is_some()
    }

    pub(super) fn keep_stack(&mut self, is_newest_first: bool, keep: typed::Op) {
        let mut stack =
            Vec::from_iter(self.temporaries.stack.iter().filter_map(|&reg| self.graph.registers[reg]));
        if is_newest_first {
            stack.reverse();
        }
        stack.into_iter().for_each(|value| self.effect(keep, &[value]));
    }

    /// Writes what an error in the current statement does to the stack.
    pub(super) fn drop_temporaries(&mut self) {
        if let Some(subject) = self.temporaries.subject {
            self.effect(typed::Op::KeepInTraceback, &[subject]);
        }
        self.temporaries.operands.clone().into_iter().for_each(|it| self.effect(typed::Op::Keep, &[it]));
        self.keep_stack(true, typed::Op::Keep);
    }
}

fn is_call(op: &Op) -> bool {
    matches!(op, Op::Call(..) | Op::CallMethod { .. } | Op::CallSuper { .. })
}

fn has_operands(op: &Op) -> bool {
    use Op::*;
    is_call(op)
        || matches!(op, Unary(..) | Binary(..) | InPlace(..) | Compare(..) | Is(..) | Not(_))
        || matches!(op, GetItem(..) | GetSlice { .. } | SetItem { .. } | DelItem(..) | Contains { .. })
        || matches!(op, GetAttr(..) | SetAttr { .. } | DelAttr(..) | Unpack(..) | Iter(_))
}
