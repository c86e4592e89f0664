//! Shares the releases of error paths.
//!
//! Each path becomes a chain of one-instruction blocks, oldest value last, and equal tails are one chain. So a
//! function with many values and many ways to fail has about one cleanup block for each. Where the oldest
//! values die first, the one that lives longest goes last instead.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::insert::counted;
use crate::ids::SecondaryMap;
use crate::mir::{Block, BlockId, Edge, Function, Inst, Op, Terminator, Value};

/// A chain that needs more new links than this tries the other order.
const FEW_LINKS: usize = 8;

pub struct Cleanups {
    /// What the blocks that only add to the traceback were like before counting.
    tracers: FxHashMap<BlockId, Block>,
    links: FxHashMap<(Inst, Edge), BlockId>,
    unwind: Option<BlockId>,
    /// The last block that uses each value.
    last_uses: SecondaryMap<Value, u32>,
}

impl Cleanups {
    /// The blocks are sorted, and so are the uses by them.
    pub fn new(function: &Function, uses: &[(Value, BlockId)]) -> Self {
        let mut last_uses = SecondaryMap::new();
        uses.iter().for_each(|&(value, block)| last_uses[value] = block.as_u32());
        let only_traces = |(id, block): &(BlockId, &Block)| {
            let goes_on = match &block.terminator {
                Terminator::Jump(edge) => edge.args.is_empty() && edge.block > *id,
                terminator => *terminator == Terminator::Unwind,
            };
            goes_on
                && block.params.is_empty()
                && block.insts.iter().all(|inst| matches!(inst.op, Op::Trace(_)))
        };
        let tracers =
            function.blocks.iter().filter(only_traces).map(|(id, block)| (id, block.clone())).collect();
        Self { tracers, links: FxHashMap::default(), unwind: None, last_uses }
    }

    /// An edge that releases these sorted values and unwinds.
    pub fn before_unwind(&mut self, function: &mut Function, dying: &[Value]) -> Edge {
        let unwind = || function.blocks.push(Block::new(Vec::new(), Vec::new(), Terminator::Unwind));
        let end = Edge::new(*self.unwind.get_or_insert_with(unwind), &[]);
        self.releasing(function, dying, end)
    }

    /// An edge that releases these sorted values and does what `edge` does. Traces, which differ from place to
    /// place, are moved in front of the releases.
    pub fn on_edge(&mut self, function: &mut Function, edge: Edge, dying: &[Value]) -> Edge {
        if dying.is_empty() {
            return edge;
        }
        let mut traces = Vec::new();
        let mut end = Some(edge);
        while let Some(tracer) = end.as_ref().and_then(|edge| self.tracers.get(&edge.block)) {
            traces.extend_from_slice(&tracer.insts);
            end = tracer.terminator.edges().next().cloned();
        }
        let released = match end {
            Some(end) => self.releasing(function, dying, end),
            None => self.before_unwind(function, dying),
        };
        traces.into_iter().rev().fold(released, |rest, trace| self.link(function, trace, rest))
    }

    fn releasing(&mut self, function: &mut Function, dying: &[Value], end: Edge) -> Edge {
        let (mut order, mut tail) = (dying, self.shared_tail(dying, &end));
        let mut by_death = Vec::new();
        if dying.len() - tail.0 > FEW_LINKS {
            by_death.extend_from_slice(dying);
            by_death.sort_by_key(|&value| Reverse(self.last_uses[value]));
            let other = self.shared_tail(&by_death, &end);
            if other.0 >= tail.0 {
                (order, tail) = (&by_death, other);
            }
        }
        order[tail.0..]
            .iter()
            .fold(tail.1, |rest, &value| self.link(function, counted(Op::Release, value), rest))
    }

    /// How many of the first values an existing chain to `end` releases, and the edge to it.
    fn shared_tail(&self, values: &[Value], end: &Edge) -> (usize, Edge) {
        let mut tail = end.clone();
        for (count, &value) in values.iter().enumerate() {
            match self.links.get(&(counted(Op::Release, value), tail.clone())) {
                Some(&block) => tail = Edge::new(block, &[]),
                None => return (count, tail),
            }
        }
        (values.len(), tail)
    }

    fn link(&mut self, function: &mut Function, inst: Inst, rest: Edge) -> Edge {
        let block = self.links.entry((inst, rest)).or_insert_with_key(|(inst, rest)| {
            function.blocks.push(Block::new(Vec::new(), vec![inst.clone()], Terminator::Jump(rest.clone())))
        });
        Edge::new(*block, &[])
    }
}
