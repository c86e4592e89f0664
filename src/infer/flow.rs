//! What inference needs to know about a function's graph, whatever the types: an order, loops and liveness.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::hir::{Block, BlockId, Body, Reg};
use crate::ids::{EntityRef, EntitySet, SecondaryMap};

pub struct Flow {
    pub body: Rc<Body>,
    /// Reverse postorder, with a loop's blocks ahead of what follows the loop.
    pub order: Vec<BlockId>,
    pub position: SecondaryMap<BlockId, usize>,
    pub live_in: SecondaryMap<BlockId, Vec<Reg>>,
    /// By head.
    pub loops: SecondaryMap<BlockId, Option<Loop>>,
    /// Numbers the block's statements and terminator within the function.
    pub first_statement: SecondaryMap<BlockId, u32>,
}

#[derive(Clone)]
pub struct Loop {
    /// The position of its last block.
    pub end: usize,
    /// Indices into the head's `live_in` of the registers that the loop assigns.
    pub assigned: Vec<usize>,
}

type Blocks = SmallVec<[BlockId; 4]>;
type Predecessors = SecondaryMap<BlockId, Blocks>;

/// A map that will not have to grow, which for a small function costs more than the analysis.
fn map_for<K: EntityRef, V: Clone + Default>(count: usize) -> SecondaryMap<K, V> {
    let mut map = SecondaryMap::new();
    map.resize(count);
    map
}

impl Flow {
    pub fn new(body: Rc<Body>) -> Self {
        let first_order = reverse_postorder(&body, &SecondaryMap::new());
        let mut predecessors = map_for::<_, Blocks>(body.blocks.len());
        for &block in &first_order {
            successors(&body.blocks[block]).into_iter().for_each(|next| predecessors[next].push(block));
        }
        let members = loop_members(&first_order, &predecessors);
        let mut depth = SecondaryMap::new();
        members.iter().flat_map(|(_, blocks)| blocks).for_each(|&block| depth[block] += 1);

        let order = if members.is_empty() { first_order } else { reverse_postorder(&body, &depth) };
        let position = positions(&order);
        let live_in = liveness(&body, &order, &predecessors);
        let mut loops = SecondaryMap::new();
        for (head, blocks) in members {
            let statements = blocks.iter().flat_map(|&block| &body.blocks[block].statements);
            let targets: rustc_hash::FxHashSet<Reg> = statements.filter_map(|it| it.target).collect();
            let assigned =
                (0..live_in[head].len()).filter(|&at| targets.contains(&live_in[head][at])).collect();
            let end = blocks.iter().map(|&block| position[block]).max().unwrap_or(position[head]);
            loops[head] = Some(Loop { end, assigned });
        }
        let mut first_statement = map_for(body.blocks.len());
        let mut count = 0;
        for (id, block) in &body.blocks {
            first_statement[id] = count;
            count += block.statements.len() as u32 + 1;
        }
        Self { body, order, position, live_in, loops, first_statement }
    }
}

fn successors(block: &Block) -> Blocks {
    let mut successors = block.terminator.successors();
    successors.extend(block.handler);
    successors
}

fn positions(order: &[BlockId]) -> SecondaryMap<BlockId, usize> {
    let mut positions = map_for(order.iter().max().map_or(0, |last| last.index() + 1));
    order.iter().enumerate().for_each(|(at, &block)| positions[block] = at);
    positions
}

/// Successors of a greater `depth` come earlier.
fn reverse_postorder(body: &Body, depth: &SecondaryMap<BlockId, u32>) -> Vec<BlockId> {
    let pending = |block: BlockId| {
        let mut next = successors(&body.blocks[block]);
        next.sort_by_key(|&next| std::cmp::Reverse(depth[next]));
        (block, next)
    };
    let mut seen = EntitySet::new();
    let mut stack = vec![pending(BlockId::new(0))];
    let mut order = Vec::with_capacity(body.blocks.len());
    while let Some((block, next)) = stack.last_mut() {
        match next.pop() {
            Some(next) if seen.insert(next) => stack.push(pending(next)),
            Some(_) => {}
            None => {
                order.push(*block);
                stack.pop();
            }
        }
    }
    order.reverse();
    order
}

/// Each loop's head and blocks. Python's control flow is structured, so a head dominates its loop.
fn loop_members(order: &[BlockId], predecessors: &Predecessors) -> Vec<(BlockId, Vec<BlockId>)> {
    let position = positions(order);
    let mut claimed_by = SecondaryMap::<BlockId, Option<BlockId>>::new();
    let mut loops = vec![];
    for &head in order {
        let is_back_edge = |from: &BlockId| position[*from] >= position[head];
        let mut pending: Vec<_> = predecessors[head].iter().copied().filter(is_back_edge).collect();
        if pending.is_empty() {
            continue;
        }
        let mut members = vec![head];
        claimed_by[head] = Some(head);
        while let Some(block) = pending.pop() {
            if claimed_by[block].replace(head) != Some(head) {
                members.push(block);
                pending.extend(&predecessors[block]);
            }
        }
        loops.push((head, members));
    }
    loops
}

fn liveness(body: &Body, order: &[BlockId], predecessors: &Predecessors) -> SecondaryMap<BlockId, Vec<Reg>> {
    let mut read_in = map_for::<Reg, Blocks>(body.registers.len());
    let mut assigned_in = map_for::<Reg, Blocks>(body.registers.len());
    for &id in order {
        let block = &body.blocks[id];
        let statements = block.statements.iter().map(|it| (it.op.reads(), it.target));
        for (reads, target) in statements.chain([(SmallVec::from_iter(block.terminator.reads()), None)]) {
            for reg in reads {
                if assigned_in[reg].last() != Some(&id) {
                    read_in[reg].push(id);
                }
            }
            target.into_iter().for_each(|reg| assigned_in[reg].push(id));
        }
    }
    let mut live_in = map_for::<BlockId, Vec<Reg>>(body.blocks.len());
    let mut last_assigned = map_for::<BlockId, Option<Reg>>(body.blocks.len());
    for reg in body.registers.keys() {
        assigned_in[reg].iter().for_each(|&block| last_assigned[block] = Some(reg));
        let mut pending = std::mem::take(&mut read_in[reg]);
        while let Some(block) = pending.pop() {
            if live_in[block].last() == Some(&reg) {
                continue;
            }
            live_in[block].push(reg);
            // A handler can be entered before the assignment.
            let passes_through = |from: &&BlockId| {
                last_assigned[**from] != Some(reg) || body.blocks[**from].handler == Some(block)
            };
            pending.extend(predecessors[block].iter().filter(passes_through).copied());
        }
    }
    live_in
}
