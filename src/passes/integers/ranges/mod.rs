//! The range of every integer in the program, at every place where it is used.
//!
//! One graph of constraints covers all functions, fields, items and globals. A branch gives the values that
//! it tests new nodes in the blocks that it alone leads to.

mod collect;
mod counters;
mod interval;
mod large;
mod operation;
mod slots;
mod solve;

pub use interval::Range;
pub use operation::Operation;
use operation::Relation;
use rustc_hash::FxHashMap;
pub use slots::Slot;
use slots::Slots;

use crate::define_id;
use crate::ids::{EntityRef, PrimaryMap, SecondaryMap};
use crate::mir::{BlockId, FuncId, Program, Value};

define_id!(NodeId, "n");

enum Node {
    Fixed(Range),
    Join(Vec<NodeId>),
    Apply {
        operation: Operation,
        operands: [NodeId; 2],
        /// The range of the result's lane. A result that may leave it can be anywhere in it.
        lane: Range,
        /// A `Reach` that also bounds the result.
        reach: Option<NodeId>,
    },
    Refine {
        subject: NodeId,
        relation: Relation,
        other: NodeId,
    },
    /// How far a value can get from `starts` by adding `added` or subtracting `subtracted` repeatedly.
    Reach {
        starts: NodeId,
        added: NodeId,
        subtracted: NodeId,
    },
}

type Graph = PrimaryMap<NodeId, Node>;

#[derive(Clone, Default)]
struct FunctionNodes {
    definitions: SecondaryMap<Value, Option<NodeId>>,
    /// For the uses about which a branch has told more.
    uses: FxHashMap<(BlockId, Value), NodeId>,
    params: Vec<NodeId>,
    results: Vec<NodeId>,
}

pub struct Ranges {
    solution: Vec<Range>,
    is_large: Vec<bool>,
    functions: SecondaryMap<FuncId, FunctionNodes>,
    slots: Slots,
}

impl Ranges {
    pub fn new(program: &Program) -> Self {
        let mut graph = Graph::new();
        let mut slots = Slots::new(program);
        let functions = collect::collect(program, &mut graph, &mut slots);
        counters::bound(&mut graph);
        let users = solve::users(&graph);
        let solution = solve::solve(&graph, &users);
        Self { is_large: large::find(&graph, &users, &solution), solution, functions, slots }
    }

    pub fn function(&self, id: FuncId) -> FunctionRanges<'_> {
        FunctionRanges { ranges: self, nodes: &self.functions[id] }
    }

    /// Of all that is ever stored there.
    pub fn slot(&self, slot: Slot) -> Range {
        self.of(self.slots.find(slot))
    }

    /// Whether what is stored there seems to be big often.
    pub fn is_large(&self, slot: Slot) -> bool {
        self.slots.find(slot).is_some_and(|node| self.is_large[node.index()])
    }

    /// It is empty for a value that no run computes.
    fn of(&self, node: Option<NodeId>) -> Range {
        node.map_or(Range::ALL, |node| self.solution[node.index()])
    }
}

#[derive(Clone, Copy)]
pub struct FunctionRanges<'a> {
    ranges: &'a Ranges,
    nodes: &'a FunctionNodes,
}

impl FunctionRanges<'_> {
    pub fn of(self, value: Value) -> Range {
        self.ranges.of(self.nodes.definitions[value])
    }

    /// Of a value that this block uses.
    pub fn at(self, block: BlockId, value: Value) -> Range {
        self.of(value).meet(self.ranges.of(self.nodes.uses.get(&(block, value)).copied()))
    }

    /// Whether it seems to be big often.
    pub fn is_large(self, value: Value) -> bool {
        self.nodes.definitions[value].is_some_and(|node| self.ranges.is_large[node.index()])
    }

    pub fn param(self, index: usize) -> Range {
        self.ranges.of(Some(self.nodes.params[index]))
    }

    pub fn result(self, index: usize) -> Range {
        self.ranges.of(Some(self.nodes.results[index]))
    }
}
