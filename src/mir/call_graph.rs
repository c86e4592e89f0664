//! Who calls or resumes whom.

use petgraph::graph::{DiGraph, NodeIndex};

use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::{FuncId, Program};

pub struct CallGraph {
    /// Without repeats.
    pub callees: SecondaryMap<FuncId, Vec<FuncId>>,
    /// Strongly connected, with callees before their callers.
    pub components: Vec<Vec<FuncId>>,
    /// For a function in a cycle, the index of its component.
    pub cycles: SecondaryMap<FuncId, Option<usize>>,
    /// The number of places that call each function.
    pub call_counts: SecondaryMap<FuncId, u32>,
}

impl CallGraph {
    pub fn new(program: &Program) -> Self {
        Self::of_calls_to(program, |_| true)
    }

    /// Leaves out calls to the functions that `is_included` rejects.
    pub fn of_calls_to(program: &Program, is_included: impl Fn(FuncId) -> bool) -> Self {
        let mut callees: SecondaryMap<FuncId, Vec<FuncId>> = SecondaryMap::new();
        let mut call_counts = SecondaryMap::new();
        let mut graph = DiGraph::<(), ()>::new();
        for _ in program.functions.keys() {
            graph.add_node(());
        }
        for (id, function) in &program.functions {
            let called = function.blocks.values().flat_map(|block| block.callees());
            let mut called: Vec<FuncId> = called.filter_map(|callee| callee.function()).collect();
            called.retain(|&callee| is_included(callee));
            called.iter().for_each(|&callee| call_counts[callee] += 1);
            called.sort_unstable();
            called.dedup();
            for callee in &called {
                graph.add_edge(NodeIndex::new(id.index()), NodeIndex::new(callee.index()), ());
            }
            callees[id] = called;
        }
        let ids = |nodes: Vec<NodeIndex>| nodes.iter().map(|node| FuncId::new(node.index())).collect();
        let components: Vec<Vec<FuncId>> =
            petgraph::algo::kosaraju_scc(&graph).into_iter().map(ids).collect();
        let mut cycles = SecondaryMap::new();
        for (index, component) in components.iter().enumerate() {
            if component.len() > 1 || callees[component[0]].contains(&component[0]) {
                component.iter().for_each(|&id| cycles[id] = Some(index));
            }
        }
        Self { callees, components, cycles, call_counts }
    }

    pub fn is_recursive(&self, id: FuncId) -> bool {
        self.cycles[id].is_some()
    }

    pub fn share_cycle(&self, left: FuncId, right: FuncId) -> bool {
        self.is_recursive(left) && self.cycles[left] == self.cycles[right]
    }

    pub fn bottom_up(&self) -> impl Iterator<Item = FuncId> {
        self.components.iter().flatten().copied()
    }

    /// The roots, and all that they reach.
    pub fn reachable_from(&self, roots: impl IntoIterator<Item = FuncId>) -> SecondaryMap<FuncId, bool> {
        let mut is_reached = SecondaryMap::new();
        let mut stack: Vec<FuncId> = roots.into_iter().collect();
        while let Some(id) = stack.pop() {
            if !std::mem::replace(&mut is_reached[id], true) {
                stack.extend(&self.callees[id]);
            }
        }
        is_reached
    }
}

pub fn finalizers(program: &Program) -> impl Iterator<Item = FuncId> {
    program.layouts.values().filter_map(|layout| layout.finalizer)
}
