//! Which code can run often. The rest is made small and compiled quickly.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::cfg::Cfg;
use crate::mir::cold::{fallback_blocks, raising_blocks};
use crate::mir::{BlockId, Callee, FuncId, Function, Program, Terminator};

#[derive(Clone, Copy, Default)]
pub struct BlockHeat {
    pub in_cycle: bool,
    /// Every path from here ends in an exception.
    pub is_doomed: bool,
    /// Some path gets here with no exception raised.
    pub is_ordinary: bool,
    /// It is the general copy of code that has a copy for small ints.
    pub is_fallback: bool,
}

pub struct Flow {
    pub cfg: Cfg,
    pub blocks: SecondaryMap<BlockId, BlockHeat>,
}

impl Flow {
    pub fn new(function: &Function) -> Self {
        let cfg = Cfg::new(function);
        let mut blocks = SecondaryMap::<BlockId, BlockHeat>::with_capacity(cfg.block_count());
        let mut waiting = vec![function.entry()];
        while let Some(block) = waiting.pop() {
            if !std::mem::replace(&mut blocks[block].is_ordinary, true) {
                match &function.blocks[block].terminator {
                    Terminator::Invoke { next, .. } => waiting.push(*next),
                    terminator => waiting.extend(terminator.successors()),
                }
            }
        }
        for (block, is_doomed) in function.blocks.keys().zip(raising_blocks(function, &cfg)) {
            blocks[block].is_doomed = is_doomed;
        }
        for (block, is_fallback) in function.blocks.keys().zip(fallback_blocks(function)) {
            blocks[block].is_fallback = is_fallback;
        }
        mark_cycles(&cfg, &mut blocks);
        Self { cfg, blocks }
    }

    pub fn has_cycle(&self) -> bool {
        self.blocks.values().any(|block| block.in_cycle)
    }
}

/// Kosaraju's second walk: in reverse postorder, a block's unclaimed ancestors are its component.
fn mark_cycles(cfg: &Cfg, blocks: &mut SecondaryMap<BlockId, BlockHeat>) {
    let mut waiting = Vec::new();
    for &root in &cfg.order {
        if blocks[root].in_cycle {
            continue;
        }
        waiting.push(root);
        while let Some(block) = waiting.pop() {
            for &from in cfg.predecessors(block) {
                if cfg.position(from) >= cfg.position(root)
                    && !std::mem::replace(&mut blocks[from].in_cycle, true)
                {
                    waiting.push(from);
                }
            }
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Calls {
    #[default]
    Never,
    /// No loop or recursion leads to it, or it is marked as cold.
    Few,
    Many,
}

/// How often each function can be called.
pub fn count_calls(program: &Program, flows: &[Flow]) -> SecondaryMap<FuncId, Calls> {
    let mut graph = DiGraph::<(), bool>::new();
    program.functions.keys().for_each(|_| _ = graph.add_node(()));
    for (id, function) in &program.functions {
        let flow = &flows[id.index()];
        for &block in &flow.cfg.order {
            for callee in function.blocks[block].callees() {
                if let Callee::Function(callee) | Callee::Resume(callee) = callee {
                    let (from, to) = (NodeIndex::new(id.index()), NodeIndex::new(callee.index()));
                    graph.add_edge(from, to, flow.blocks[block].in_cycle);
                }
            }
        }
    }

    let mut calls = SecondaryMap::new();
    calls[program.entry] = Calls::Few;
    for finalizer in program.layouts.values().filter_map(|layout| layout.finalizer) {
        calls[finalizer] = Calls::Many;
    }
    let id = |node: NodeIndex| FuncId::new(node.index());
    for component in kosaraju_scc(&graph).iter().rev() {
        if component.iter().all(|&node| calls[id(node)] == Calls::Never) {
            continue;
        }
        let is_recursive = component.len() > 1 || graph.contains_edge(component[0], component[0]);
        for &node in component {
            if program.functions[id(node)].traits.cold {
                calls[id(node)] = Calls::Few;
            } else if is_recursive {
                calls[id(node)] = Calls::Many;
            }
            for edge in graph.edges(node) {
                let callee = petgraph::visit::EdgeRef::target(&edge);
                let through = if *edge.weight() { Calls::Many } else { calls[id(node)] };
                if !program.functions[id(callee)].traits.cold {
                    calls[id(callee)] = calls[id(callee)].max(through);
                } else {
                    calls[id(callee)] = Calls::Few;
                }
            }
        }
    }
    calls
}
