//! Shares the releases of error paths.
//!
//! Each path becomes a chain of one-instruction blocks, oldest value last, and equal tails are one chain. So a
//! function with many values and many ways to fail has about one cleanup block for each.

use rustc_hash::FxHashMap;

use super::insert::counted;
use crate::mir::{Block, BlockId, Edge, Function, Inst, Op, Terminator, Value};

pub struct Cleanups {
    /// What the blocks that only add to the traceback were like before counting.
    tracers: FxHashMap<BlockId, Block>,
    links: FxHashMap<(Inst, Edge), BlockId>,
    unwind: Option<BlockId>,
}

impl Cleanups {
    pub fn new(function: &Function) -> Self {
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
        Self { tracers, links: FxHashMap::default(), unwind: None }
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
        dying.iter().fold(end, |rest, &value| self.link(function, counted(Op::Release, value), rest))
    }

    fn link(&mut self, function: &mut Function, inst: Inst, rest: Edge) -> Edge {
        let block = self.links.entry((inst, rest)).or_insert_with_key(|(inst, rest)| {
            function.blocks.push(Block::new(Vec::new(), vec![inst.clone()], Terminator::Jump(rest.clone())))
        });
        Edge::new(*block, &[])
    }
}
