//! Cuts a very long function into pieces, since much of LLVM's time grows with the square of a function's size.
//!
//! A piece is all that one block dominates, with the pieces inside it already replaced by calls. So it has one way
//! in, and what it defines can leave only as the arguments of an edge.

use rustc_hash::{FxHashMap, FxHashSet};

use super::boundary::{Boundary, constants_of};
use crate::ids::SecondaryMap;
use crate::mir::cfg::{Cfg, Dominators};
use crate::mir::{Block, BlockId, Edge, FuncId, Function, Program, Terminator};

/// Several hundred lines of Python.
pub const LARGEST_WHOLE: usize = 6000;
const PIECE: usize = 2000;
/// With more values crossing, the call would cost as much as it saves.
const WIDEST: usize = 100;

pub fn cut(program: &mut Program, id: FuncId) {
    let ends = gather_ends(&mut program.functions[id]);
    let constants = constants_of(&program.functions[id]);
    let dominators = Dominators::new(&Cfg::new(&program.functions[id]));
    // The blocks that are left below those that are yet to be visited, in reverse.
    let mut left: Vec<BlockId> = Vec::new();
    let (mut counts, mut sizes) = (SecondaryMap::<_, usize>::new(), SecondaryMap::<_, usize>::new());
    for &block in dominators.preorder.iter().rev().filter(|block| !ends.contains(block)) {
        let Some(parent) = dominators.parent(block) else { continue };
        left.push(block);
        counts[block] += 1;
        sizes[block] += program.functions[id].blocks[block].insts.len() + 1;
        if sizes[block] >= PIECE {
            let start = left.len() - counts[block];
            let mut region: Vec<_> = left[start..].iter().rev().copied().collect();
            gather_exits(&mut program.functions[id], &mut region);
            let boundary = Boundary::new(&program.functions[id], &region, |_| &[]);
            left.truncate(start);
            if let Some(boundary) = boundary.filter(|it| it.width(&constants) <= WIDEST) {
                boundary.move_out(program, id, &region, &constants);
                region.truncate(1);
            }
            (counts[block], sizes[block]) = (region.len(), 0);
            left.extend(region.into_iter().rev());
        }
        counts[parent] += counts[block];
        sizes[parent] += sizes[block];
    }
    program.functions[id].sort_blocks();
    program.functions[id].renumber_values();
}

/// Leaves one block that returns and one that unwinds, and gives them.
fn gather_ends(function: &mut Function) -> [BlockId; 2] {
    let results: Vec<_> = function.results.iter().map(|&lane| function.values.push(lane)).collect();
    let returns = Block::new(results.clone(), vec![], Terminator::Return(results.into()));
    let ends = [returns, Block::new(vec![], vec![], Terminator::Unwind)].map(|end| function.blocks.push(end));
    for (_, block) in function.blocks.iter_mut().filter(|(id, _)| !ends.contains(id)) {
        match &block.terminator {
            Terminator::Return(values) => block.terminator = Terminator::Jump(Edge::new(ends[0], values)),
            Terminator::Unwind => block.terminator = Terminator::Jump(Edge::new(ends[1], &[])),
            _ => {}
        }
    }
    ends
}

/// Adds blocks to the region, so that only one edge leaves it for each target.
fn gather_exits(function: &mut Function, region: &mut Vec<BlockId>) {
    let inside: FxHashSet<_> = region.iter().copied().collect();
    let mut funnels = FxHashMap::default();
    for block in region.clone() {
        let mut terminator = function.blocks[block].terminator.clone();
        for edge in terminator.edges_mut().filter(|edge| !inside.contains(&edge.block)) {
            edge.block = *funnels.entry(edge.block).or_insert_with(|| {
                let params = function.blocks[edge.block].params.clone();
                let params: Vec<_> = params.into_iter().map(|param| function.fresh_like(param)).collect();
                let onward = Terminator::Jump(Edge::new(edge.block, &params));
                let funnel = function.blocks.push(Block::new(params, vec![], onward));
                region.push(funnel);
                funnel
            });
        }
        function.blocks[block].terminator = terminator;
    }
}
