//! Chooses the hot regions that get a second copy, for ints that fit in words.
//!
//! The copy is only the same code with guards. Narrowing then finds the ranges that the guards ensure.

mod copy;
mod guards;

use guards::Guards;

use super::ranges::{FunctionRanges, Ranges};
use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::call_graph::CallGraph;
use crate::mir::cfg::{Cfg, Dominators, Loops};
use crate::mir::cold::{cold_blocks, raising_blocks};
use crate::mir::{BlockId, FuncId, Function, Program, Terminator, Value};

/// The most instructions that are copied for a region that holds loops, for another, and in all.
const LARGEST_NEST: usize = 300;
const LARGEST_REGION: usize = 800;
const BUDGET: usize = 2000;
/// How much work must be done for one cheaper operation to be lost in it, and how much a call counts for.
const WORK_PER_GAIN: usize = 24;
const CALL_WORK: usize = 10;

/// A loop, or the body of a function.
struct Region {
    /// In reverse postorder. The first is the only way in.
    blocks: Vec<BlockId>,
    guards: Guards,
    size: usize,
    /// How many loops and recursions are around its hottest part, in this function and its callers.
    depth: u32,
}

pub fn run(program: &mut Program, ranges: &Ranges) {
    let graph = CallGraph::new(program);
    let mut depths = SecondaryMap::<FuncId, u32>::new();
    let mut regions = Vec::new();
    for &id in graph.components.iter().rev().flatten() {
        if program.functions[id].traits.cold {
            continue;
        }
        let survey = Survey::new(program, id, ranges, depths[id] + u32::from(graph.is_recursive(id)));
        for &block in survey.cfg.order.iter().filter(|block| !survey.is_cold[block.index()]) {
            let callees = survey.function.blocks[block].callees().filter_map(|callee| callee.function());
            for callee in callees.filter(|&callee| !graph.share_cycle(id, callee)) {
                depths[callee] = depths[callee].max(survey.depth_of(block));
            }
        }
        regions.extend(survey.choose().into_iter().map(|region| (id, region)));
    }
    regions.sort_by_key(|(_, region)| (std::cmp::Reverse(region.depth), region.size / region.guards.gain));

    let mut budget = BUDGET;
    let mut changed = Vec::new();
    for (id, region) in regions {
        if let Some(rest) = budget.checked_sub(region.size) {
            budget = rest;
            copy::add_fast_copy(&mut program.functions[id], &program.externs, &region);
            changed.push(id);
        }
    }
    changed.sort_unstable();
    changed.dedup();
    changed.into_iter().for_each(|id| crate::mir::ssa::repair(&mut program.functions[id]));
}

/// What is known of one function.
struct Survey<'a> {
    function: &'a Function,
    all: &'a Ranges,
    ranges: FunctionRanges<'a>,
    cfg: Cfg,
    loops: Loops,
    is_cold: Vec<bool>,
    use_counts: SecondaryMap<Value, u32>,
    depth: u32,
}

impl<'a> Survey<'a> {
    fn new(program: &'a Program, id: FuncId, all: &'a Ranges, depth: u32) -> Self {
        let function = &program.functions[id];
        let cfg = Cfg::new(function);
        let mut use_counts = SecondaryMap::new();
        for block in function.blocks.values() {
            block.for_each_use(|value| use_counts[value] += 1);
        }
        let loops = Loops::new(&cfg, &Dominators::new(&cfg));
        let is_cold = cold_blocks(program, function, &cfg);
        Self { function, all, ranges: all.function(id), cfg, loops, is_cold, use_counts, depth }
    }

    fn depth_of(&self, block: BlockId) -> u32 {
        self.depth + self.loops.depth(block)
    }

    /// The largest regions that are worth a copy. They do not overlap.
    fn choose(&self) -> Vec<Region> {
        if self.depth > 0 {
            let is_raising = raising_blocks(self.function, &self.cfg);
            let body = self.cfg.order.iter().copied().filter(|block| !is_raising[block.index()]);
            if let Some(region) = self.consider(body.collect(), 0) {
                return vec![region];
            }
        }
        let mut regions = Vec::new();
        let mut is_covered = vec![false; self.loops.loops.len()];
        for (index, candidate) in self.loops.loops.iter().enumerate().rev() {
            is_covered[index] = candidate.parent.is_some_and(|parent| is_covered[parent]);
            if !is_covered[index]
                && let Some(region) = self.consider(candidate.blocks.clone(), candidate.depth)
            {
                is_covered[index] = true;
                regions.push(region);
            }
        }
        regions
    }

    fn consider(&self, blocks: Vec<BlockId>, loop_depth: u32) -> Option<Region> {
        let block = |&id: &BlockId| &self.function.blocks[id];
        let size = blocks.iter().map(block).map(|block| block.insts.len() + 1).sum();
        let depth = blocks.iter().map(|&id| self.depth_of(id)).max()?;
        let is_nest = depth > self.depth + loop_depth;
        let suspends =
            blocks.iter().map(block).any(|block| matches!(block.terminator, Terminator::Suspend(_)));
        if suspends || size > if is_nest { LARGEST_NEST } else { LARGEST_REGION } {
            return None;
        }
        let guards = Guards::new(self, &blocks);
        // A guard that keeps failing further out would keep the inner loops from their fast copy.
        let is_risky = is_nest && guards.risky_blocks.iter().any(|&id| self.depth_of(id) < depth);
        let usual = blocks.iter().filter(|id| !self.is_cold[id.index()]);
        let work = size + CALL_WORK * usual.flat_map(|id| block(id).callees()).count();
        let is_worthwhile = guards.gain > usize::from(loop_depth == 0) && work <= WORK_PER_GAIN * guards.gain;
        (is_worthwhile && !is_risky).then_some(Region { blocks, guards, size, depth })
    }
}
