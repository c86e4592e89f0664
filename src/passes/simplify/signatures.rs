//! Drops the parameters that a function does not use, so that passing an object there is no escape.

use crate::ids::SecondaryMap;
use crate::mir::call_graph::{CallGraph, finalizers};
use crate::mir::{Callee, FuncId, Function, Program};

/// Functions must come callees first.
pub struct Signatures {
    is_fixed: SecondaryMap<FuncId, bool>,
    /// For a function that has lost parameters, which of the original ones it has kept.
    kept: SecondaryMap<FuncId, Option<Vec<bool>>>,
}

impl Signatures {
    pub fn new(program: &Program, graph: &CallGraph) -> Self {
        let mut is_fixed = SecondaryMap::new();
        for (id, function) in &program.functions {
            is_fixed[id] = graph.is_recursive(id) || function.traits.resumes.is_some();
        }
        finalizers(program).for_each(|id| is_fixed[id] = true);
        Self { is_fixed, kept: SecondaryMap::new() }
    }

    pub fn trim_params(&mut self, id: FuncId, function: &mut Function) {
        let mut is_used = SecondaryMap::new();
        function.blocks.values().for_each(|block| block.for_each_use(|value| is_used[value] = true));
        let entry = function.entry();
        let params = &mut function.blocks[entry].params;
        if !self.is_fixed[id] && !params.iter().all(|&param| is_used[param]) {
            self.kept[id] = Some(params.iter().map(|&param| is_used[param]).collect());
            params.retain(|&param| is_used[param]);
        }
    }

    /// Calls that are already trimmed are left alone.
    pub fn trim_calls(&self, function: &mut Function) {
        for (callee, args) in function.blocks.values_mut().flat_map(|block| block.calls_mut()) {
            if let Callee::Function(id) = *callee
                && let Some(kept) = self.kept[id].as_ref().filter(|kept| kept.len() == args.len())
            {
                let mut kept = kept.iter();
                args.retain(|_| kept.next() == Some(&true));
            }
        }
    }
}
