//! The shape of a function's control flow: order, predecessors, dominators and loops.
//!
//! Unreachable blocks are left out of everything.

use smallvec::SmallVec;

use super::{BlockId, Function};
use crate::ids::EntityRef;

const UNREACHED: u32 = u32::MAX;

/// Of a block's successors, the first comes first.
pub fn reverse_postorder(function: &Function) -> Vec<BlockId> {
    let mut seen = vec![false; function.blocks.len()];
    let mut order = Vec::with_capacity(seen.len());
    let mut stack = vec![(function.entry(), false)];
    while let Some((block, is_finished)) = stack.pop() {
        if is_finished {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block.index()], true) {
            stack.push((block, true));
            for successor in function.blocks[block].terminator.successors() {
                if !seen[successor.index()] {
                    stack.push((successor, false));
                }
            }
        }
    }
    order.reverse();
    order
}

pub struct Cfg {
    /// Reverse postorder.
    pub order: Vec<BlockId>,
    positions: Vec<u32>,
    predecessors: Vec<SmallVec<[BlockId; 4]>>,
}

impl Cfg {
    pub fn new(function: &Function) -> Self {
        let order = reverse_postorder(function);
        let mut positions = vec![UNREACHED; function.blocks.len()];
        let mut predecessors = vec![SmallVec::new(); function.blocks.len()];
        for (position, &block) in order.iter().enumerate() {
            positions[block.index()] = position as u32;
            for successor in function.blocks[block].terminator.successors() {
                predecessors[successor.index()].push(block);
            }
        }
        Self { order, positions, predecessors }
    }

    /// Once per edge, in reverse postorder.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.index()]
    }

    /// Its index in `order`.
    pub fn position(&self, block: BlockId) -> u32 {
        self.positions[block.index()]
    }

    /// Whether this edge goes against the order. Every cycle has such an edge.
    pub fn is_retreating(&self, from: BlockId, to: BlockId) -> bool {
        self.position(to) <= self.position(from)
    }

    /// One more than the highest block number.
    pub fn block_count(&self) -> usize {
        self.positions.len()
    }
}

pub struct Dominators {
    parents: Vec<Option<BlockId>>,
    /// Each block's place in `preorder`, and the size of its subtree.
    spans: Vec<(u32, u32)>,
    /// A walk of the dominator tree, with siblings in reverse postorder.
    pub preorder: Vec<BlockId>,
}

impl Dominators {
    pub fn new(cfg: &Cfg) -> Self {
        let above = parent_positions(cfg);
        let mut sizes = vec![1; above.len()];
        for at in (1..above.len()).rev() {
            sizes[above[at] as usize] += sizes[at];
        }
        let mut parents = vec![None; cfg.block_count()];
        let mut spans = vec![(UNREACHED, 0); cfg.block_count()];
        let mut preorder = cfg.order.clone();
        let mut next_child = vec![1; above.len()];
        spans[0] = (0, sizes[0]);
        for at in 1..above.len() {
            let (block, parent) = (cfg.order[at], above[at] as usize);
            let start = next_child[parent];
            next_child[parent] += sizes[at];
            next_child[at] = start + 1;
            parents[block.index()] = Some(cfg.order[parent]);
            spans[block.index()] = (start, sizes[at]);
            preorder[start as usize] = block;
        }
        Self { parents, spans, preorder }
    }

    /// The immediate dominator.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.parents[block.index()]
    }

    /// A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (start, size) = self.spans[above.index()];
        self.spans[below.index()].0.wrapping_sub(start) < size
    }
}

/// Immediate dominators as positions in the order, by the method of Cooper, Harvey and Kennedy.
fn parent_positions(cfg: &Cfg) -> Vec<u32> {
    let mut above = vec![UNREACHED; cfg.order.len()];
    above[0] = 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (at, &block) in cfg.order.iter().enumerate().skip(1) {
            let mut common = UNREACHED;
            // Latest first, so that the walks up a long chain of predecessors add up to one walk.
            for &predecessor in cfg.predecessors(block).iter().rev() {
                let mut other = cfg.position(predecessor);
                if above[other as usize] == UNREACHED {
                    continue;
                }
                if common == UNREACHED {
                    common = other;
                }
                while common != other {
                    if common > other {
                        common = above[common as usize];
                    } else {
                        other = above[other as usize];
                    }
                }
            }
            changed |= std::mem::replace(&mut above[at], common) != common;
        }
    }
    above
}

/// A natural loop: its header dominates all its blocks.
pub struct Loop {
    pub header: BlockId,
    /// In reverse postorder, with those of inner loops.
    pub blocks: Vec<BlockId>,
    /// An index into `Loops::loops`.
    pub parent: Option<usize>,
    /// One for an outermost loop.
    pub depth: u32,
    pub is_innermost: bool,
}

/// Cycles with several entries are not loops.
pub struct Loops {
    /// Inner loops come before those around them.
    pub loops: Vec<Loop>,
    innermost: Vec<Option<usize>>,
}

impl Loops {
    pub fn new(cfg: &Cfg, dominators: &Dominators) -> Self {
        let mut loops: Vec<Loop> = Vec::new();
        let mut innermost: Vec<Option<usize>> = vec![None; cfg.block_count()];
        let mut stack = Vec::new();
        for &header in cfg.order.iter().rev() {
            stack.extend(cfg.predecessors(header).iter().filter(|&&from| dominators.dominates(header, from)));
            if stack.is_empty() {
                continue;
            }
            let this = loops.len();
            loops.push(Loop { header, blocks: Vec::new(), parent: None, depth: 1, is_innermost: true });
            innermost[header.index()] = Some(this);
            while let Some(block) = stack.pop() {
                let Some(mut inner) = innermost[BlockId::index(block)] else {
                    innermost[block.index()] = Some(this);
                    stack.extend(cfg.predecessors(block));
                    continue;
                };
                while let Some(parent) = loops[inner].parent {
                    inner = parent;
                }
                if inner != this {
                    loops[inner].parent = Some(this);
                    loops[this].is_innermost = false;
                    stack.extend(cfg.predecessors(loops[inner].header));
                }
            }
        }
        for index in (0..loops.len()).rev() {
            loops[index].depth = loops[index].parent.map_or(1, |parent| loops[parent].depth + 1);
        }
        for &block in &cfg.order {
            let mut around = innermost[block.index()];
            while let Some(index) = around {
                loops[index].blocks.push(block);
                around = loops[index].parent;
            }
        }
        Self { loops, innermost }
    }

    /// The index of the smallest loop that holds the block.
    pub fn innermost(&self, block: BlockId) -> Option<usize> {
        self.innermost.get(block.index()).copied().flatten()
    }

    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost(block).map_or(0, |index| self.loops[index].depth)
    }
}
