//! Which parameters take over a reference.
//!
//! A parameter is borrowed unless its function stores it, hands it on, or decides when it dies.

use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::call_graph::{CallGraph, finalizers};
use crate::mir::cfg::Cfg;
use crate::mir::cold::cold_blocks;
use crate::mir::{Callee, FuncId, Function, Inst, Op, Program, Terminator, Value};

pub struct Conventions {
    /// Empty for a function that borrows all.
    owned: SecondaryMap<FuncId, Vec<bool>>,
}

impl Conventions {
    pub fn infer(program: &Program, graph: &CallGraph, has_finalizers: bool) -> Self {
        let mut this = Self { owned: SecondaryMap::new() };
        let mut is_fixed = SecondaryMap::new();
        finalizers(program).for_each(|id| is_fixed[id] = true);
        for component in &graph.components {
            let mut has_changed = true;
            while std::mem::take(&mut has_changed) {
                for &id in component {
                    let function = &program.functions[id];
                    if !is_fixed[id] && function.traits.resumes.is_none() {
                        let owned = this.owned_params(program, function, has_finalizers);
                        has_changed |= owned != this.owned[id] && graph.is_recursive(id);
                        this.owned[id] = owned;
                    }
                }
            }
        }
        this
    }

    fn owned_params(&self, program: &Program, function: &Function, has_finalizers: bool) -> Vec<bool> {
        let is_cold = cold_blocks(program, function, &Cfg::new(function));
        let roots = roots(function);
        let mut is_wanted = vec![false; function.values.len()];
        for (id, block) in &function.blocks {
            let mut want = |value: Value| is_wanted[roots[value.index()].index()] = true;
            for inst in &block.insts {
                let is_kept = has_finalizers && inst.op == Op::Keep;
                let is_wanted =
                    |at: usize| is_kept || !is_cold[id.index()] && self.inst_consumes(program, inst, at);
                (0..inst.args.len()).filter(|&at| is_wanted(at)).for_each(|at| want(inst.args[at]));
            }
            if let Terminator::Invoke { callee, args, .. } = &block.terminator
                && (has_finalizers || !is_cold[id.index()])
            {
                (0..args.len())
                    .filter(|&at| self.consumes(program, *callee, at))
                    .for_each(|at| want(args[at]));
            }
        }
        function
            .params()
            .iter()
            .map(|&param| function.values[param].is_counted() && is_wanted[param.index()])
            .collect()
    }

    pub fn consumes(&self, program: &Program, callee: Callee, position: usize) -> bool {
        match callee {
            Callee::Function(id) => self.owned[id].get(position) == Some(&true),
            Callee::Extern(id) => program.externs[id].consumes.get(position) == Some(&true),
            Callee::Resume(_) => false,
        }
    }

    pub fn inst_consumes(&self, program: &Program, inst: &Inst, position: usize) -> bool {
        match inst.op {
            Op::Call(callee) => self.consumes(program, callee, position),
            Op::StoreField(..) | Op::StoreItem(..) | Op::StoreGlobal(_) => position + 1 == inst.args.len(),
            _ => false,
        }
    }

    pub fn terminator_consumes(&self, program: &Program, terminator: &Terminator, position: usize) -> bool {
        match terminator {
            Terminator::Invoke { callee, .. } => self.consumes(program, *callee, position),
            _ => matches!(terminator, Terminator::Return(_)),
        }
    }
}

/// For each value, the one that it is a cast of, or itself. The blocks are sorted.
pub fn roots(function: &Function) -> Vec<Value> {
    let mut roots: Vec<Value> = function.values.keys().collect();
    for inst in function.blocks.values().flat_map(|block| &block.insts).filter(|inst| inst.op == Op::Cast) {
        roots[inst.results[0].index()] = roots[inst.args[0].index()];
    }
    roots
}
