//! Finds the static variables that may be read while they are unset.
//!
//! The unconditional stores of a module's body happen in one order. Walking the program in that order
//! meets each function first at the earliest moment that it can run, when the fewest variables are set.

use rustc_hash::FxHashSet;

use crate::hir::FunctionKind;
use crate::ids::EntitySet;
use crate::infer::Solution;
use crate::infer::heap::Static;
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::{BlockId, Body, Inst, Op};
use crate::resolve::Program;

pub fn maybe_unset_statics(program: &Program, solution: &Solution) -> FxHashSet<Static> {
    let (seen, set, maybe_unset) = Default::default();
    let mut walk = Walk { program, solution, seen, set, maybe_unset };
    walk.function(solution.entry, true);
    walk.maybe_unset
}

struct Walk<'a> {
    program: &'a Program,
    solution: &'a Solution,
    seen: EntitySet<SpecId>,
    set: FxHashSet<Static>,
    maybe_unset: FxHashSet<Static>,
}

fn is_certain_store(inst: &Inst) -> bool {
    matches!(inst.op, Op::StoreStatic { always: true, .. })
}

impl Walk<'_> {
    /// `is_in_order` says that only module bodies have led here, so that an import runs where it stands.
    fn function(&mut self, spec: SpecId, is_in_order: bool) {
        if !self.seen.insert(spec) {
            return;
        }
        let solution = self.solution;
        let body = &solution.specs[spec].body;
        let is_module = matches!(solution.specs[spec].code,
            Code::Function(function) if self.program.functions[function].kind == FunctionKind::ModuleBody);
        if !is_in_order || !is_module && spec != solution.entry {
            return body.insts().for_each(|inst| self.inst(inst, false));
        }
        let mut seen = EntitySet::new();
        let mut storing = vec![];
        self.up_to_stores(body, vec![Body::ENTRY], &mut seen, &mut storing);
        while let Some(block) = storing.pop() {
            for inst in &body.block(block).insts {
                self.inst(inst, true);
                self.up_to_stores(body, Vec::from_iter(inst.error), &mut seen, &mut storing);
            }
            self.up_to_stores(body, body.block(block).terminator.successors(), &mut seen, &mut storing);
        }
    }

    /// Walks all that can run before the next certain store, and puts that store's block in `storing`.
    fn up_to_stores(
        &mut self,
        body: &Body,
        mut pending: Vec<BlockId>,
        seen: &mut EntitySet<BlockId>,
        storing: &mut Vec<BlockId>,
    ) {
        while let Some(block) = pending.pop() {
            if !seen.insert(block) {
                continue;
            }
            if body.block(block).insts.iter().any(is_certain_store) {
                storing.push(block);
            } else {
                body.block(block).insts.iter().for_each(|inst| self.inst(inst, true));
                pending.extend(body.successors(block));
            }
        }
    }

    fn inst(&mut self, inst: &Inst, is_in_order: bool) {
        match inst.op {
            Op::StoreStatic { target, always: true } if is_in_order => _ = self.set.insert(target),
            Op::HasStatic(target) if !self.set.contains(&target) => _ = self.maybe_unset.insert(target),
            Op::DeleteStatic(target) => _ = self.maybe_unset.insert(target),
            op => op.callee().into_iter().for_each(|callee| self.function(callee, is_in_order)),
        }
    }
}
