//! How often each function and block runs, as far as the shape of the program tells.

use super::call_graph::{CallGraph, finalizers};
use super::cfg::{Cfg, Dominators, Loops};
use super::cold::cold_blocks;
use super::{BlockId, Callee, FuncId, Function, Program};
use crate::ids::{EntityRef, SecondaryMap};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Heat {
    /// Only for errors and the like.
    #[default]
    Cold,
    /// A number of times that does not depend on the input.
    Once,
    /// From a loop or a recursion.
    Hot,
}

pub fn of_functions(program: &Program, graph: &CallGraph) -> SecondaryMap<FuncId, Heat> {
    let mut heats = SecondaryMap::new();
    finalizers(program).chain([program.entry]).for_each(|id| heats[id] = Heat::Once);
    for component in graph.components.iter().rev() {
        let is_warm = component.iter().any(|&id| heats[id] > Heat::Cold);
        for &id in component {
            let function = &program.functions[id];
            if function.traits.cold {
                heats[id] = Heat::Cold;
            } else if graph.is_recursive(id) && (is_warm || function.traits.is_user) {
                heats[id] = Heat::Hot;
            }
        }
        for &id in component {
            let function = &program.functions[id];
            let blocks = BlockHeat::new(program, function, heats[id]);
            for (block_id, block) in &function.blocks {
                for callee in block.callees().filter_map(Callee::function) {
                    // Programs do real work in their handlers.
                    let is_user = program.functions[callee].traits.is_user;
                    let heat = if is_user {
                        blocks.unless_cold(block_id).max(Heat::Once)
                    } else {
                        blocks.of(block_id)
                    };
                    if !graph.share_cycle(id, callee) {
                        heats[callee] = heats[callee].max(heat);
                    }
                }
            }
        }
    }
    heats
}

pub struct BlockHeat {
    function: Heat,
    is_cold: Vec<bool>,
    depths: Vec<u32>,
}

impl BlockHeat {
    pub fn new(program: &Program, function: &Function, heat: Heat) -> Self {
        let cfg = Cfg::new(function);
        let mut depths = vec![0; function.blocks.len()];
        let headers =
            cfg.order.iter().flat_map(|&to| cfg.predecessors(to).iter().map(move |&from| (from, to)));
        let retreating: Vec<_> = headers.filter(|&(from, to)| cfg.is_retreating(from, to)).collect();
        if !retreating.is_empty() {
            let dominators = Dominators::new(&cfg);
            let loops = Loops::new(&cfg, &dominators);
            cfg.order.iter().for_each(|&block| depths[block.index()] = loops.depth(block));
            for (from, to) in retreating.into_iter().filter(|&(from, to)| !dominators.dominates(to, from)) {
                for block in &cfg.order[cfg.position(to) as usize..=cfg.position(from) as usize] {
                    depths[block.index()] = depths[block.index()].max(1);
                }
            }
        }
        Self { function: heat, is_cold: cold_blocks(program, function, &cfg), depths }
    }

    pub fn of(&self, block: BlockId) -> Heat {
        if self.is_cold(block) { Heat::Cold } else { self.unless_cold(block) }
    }

    fn unless_cold(&self, block: BlockId) -> Heat {
        if self.function == Heat::Once && self.is_in_loop(block) { Heat::Hot } else { self.function }
    }

    pub fn is_cold(&self, block: BlockId) -> bool {
        self.is_cold[block.index()]
    }

    pub fn is_in_loop(&self, block: BlockId) -> bool {
        self.depths[block.index()] > 0
    }

    /// Whether it has a loop that is not cold.
    pub fn has_loop(&self) -> bool {
        self.depths.iter().zip(&self.is_cold).any(|(&depth, &is_cold)| depth > 0 && !is_cold)
    }
}
