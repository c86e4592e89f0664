//! What is always true of each value, by sparse conditional propagation.

mod evaluate;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub use evaluate::evaluate;

use crate::abi;
use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::{BlockId, Constant, Function, Lane, LayoutId, Terminator, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fact {
    Constant(Constant),
    /// One of several words below 64: those whose bits are set.
    Words(u64),
    /// An immediate `int`, or its bits.
    Small,
    Int,
    /// A counted word that is not a pointer.
    Immediate,
    /// A pointer, or its bits.
    Pointer(Option<LayoutId>),
    #[default]
    Unknown,
}

impl Fact {
    pub fn of_lane(lane: Lane) -> Self {
        match lane {
            Lane::Int => Self::Int,
            Lane::Ref => Self::Pointer(None),
            _ => Self::Unknown,
        }
    }

    pub fn is_small(self) -> bool {
        matches!(self, Self::Small)
            || matches!(self, Self::Constant(Constant::Immediate(word)) if word & 1 == 1)
    }

    pub fn is_int(self) -> bool {
        self.is_small() || matches!(self, Self::Int | Self::Constant(Constant::BigInt(_)))
    }

    pub fn is_immediate(self) -> bool {
        matches!(self, Self::Small | Self::Immediate | Self::Constant(Constant::Immediate(_)))
    }

    /// The set of its possible values, if they are words below 64.
    fn words(self) -> Option<u64> {
        match self {
            Self::Words(set) => Some(set),
            Self::Constant(Constant::Word(word @ 0..64)) => Some(1 << word),
            _ => None,
        }
    }

    pub fn may_be_word(self, word: i64) -> bool {
        match self {
            Self::Constant(constant) => constant == Constant::Word(word),
            Self::Words(set) => (0..64).contains(&word) && set >> word & 1 == 1,
            _ => true,
        }
    }

    /// Whether it may be the counted word with these bits, which are not a pointer.
    fn may_be_immediate(self, bits: u64) -> bool {
        match self {
            Self::Constant(constant) => constant == Constant::Immediate(bits),
            Self::Small | Self::Int => bits & 1 == 1,
            Self::Pointer(_) => abi::is_pointer(bits),
            _ => true,
        }
    }

    fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Self::Pointer(_), Self::Pointer(_)) => Self::Pointer(None),
            _ if self.is_small() && other.is_small() => Self::Small,
            _ if self.is_int() && other.is_int() => Self::Int,
            _ if self.is_immediate() && other.is_immediate() => Self::Immediate,
            _ => self
                .words()
                .zip(other.words())
                .map_or(Self::Unknown, |(left, right)| Self::Words(left | right)),
        }
    }

    /// The index among the terminator's edges of the one that it takes, if this is its operand.
    pub fn chosen_edge(self, terminator: &Terminator) -> Option<usize> {
        match (terminator, self) {
            (Terminator::Branch { .. }, Self::Constant(Constant::Bool(holds))) => Some(usize::from(!holds)),
            (Terminator::Switch { cases, .. }, Self::Constant(Constant::Word(word))) => {
                Some(cases.iter().position(|case| case.0 == word).unwrap_or(cases.len()))
            }
            _ => None,
        }
    }
}

pub struct Facts {
    pub values: SecondaryMap<Value, Fact>,
    /// By block index.
    pub is_reached: Vec<bool>,
}

impl Facts {
    /// It is quickest if the blocks are sorted.
    pub fn new(function: &Function) -> Self {
        let mut solver = Solver {
            function,
            facts: Self {
                values: SecondaryMap::with_capacity(function.values.len()),
                is_reached: vec![false; function.blocks.len()],
            },
            is_visited: vec![false; function.blocks.len()],
            is_queued: vec![false; function.blocks.len()],
            queue: BinaryHeap::new(),
            last_users: vec![None; function.values.len()],
            users: Vec::new(),
        };
        solver.facts.values.resize(function.values.len());
        solver.reach(function.entry(), None);
        while let Some(Reverse(block)) = solver.queue.pop() {
            solver.is_queued[block.index()] = false;
            solver.visit(block);
        }
        solver.facts
    }
}

struct Solver<'a> {
    function: &'a Function,
    facts: Facts,
    is_visited: Vec<bool>,
    is_queued: Vec<bool>,
    queue: BinaryHeap<Reverse<BlockId>>,
    /// For each value, the head of a list in `users` of the visited blocks that use it.
    last_users: Vec<Option<u32>>,
    users: Vec<(BlockId, Option<u32>)>,
}

impl Solver<'_> {
    fn visit(&mut self, id: BlockId) {
        let function = self.function;
        let block = &function.blocks[id];
        let is_first = !std::mem::replace(&mut self.is_visited[id.index()], true);
        for inst in &block.insts {
            for &result in inst.results.as_slice() {
                let fact = evaluate(inst, function.values[result], |arg| self.facts.values[arg]);
                if is_first {
                    self.facts.values[result] = fact;
                } else {
                    self.widen(result, fact);
                }
            }
        }
        if is_first {
            block.for_each_use(|value| {
                let previous = self.last_users[value.index()].replace(self.users.len() as u32);
                self.users.push((id, previous));
            });
        }
        let operand = block.terminator.operands().first().map(|&operand| self.facts.values[operand]);
        let chosen = operand.and_then(|fact| fact.chosen_edge(&block.terminator));
        for (index, edge) in block.terminator.edges().enumerate() {
            if chosen.is_none_or(|chosen| chosen == index) {
                self.reach(edge.block, Some(&edge.args));
            }
        }
        if let Terminator::Invoke { next, .. } = block.terminator {
            self.reach(next, None);
        }
    }

    /// Without arguments, nothing is known of the parameters but their lanes.
    fn reach(&mut self, block: BlockId, args: Option<&[Value]>) {
        let function = self.function;
        let is_first = !std::mem::replace(&mut self.facts.is_reached[block.index()], true);
        for (index, &param) in function.blocks[block].params.iter().enumerate() {
            let fact =
                args.map_or(Fact::of_lane(function.values[param]), |args| self.facts.values[args[index]]);
            if is_first {
                self.facts.values[param] = fact;
            } else {
                self.widen(param, fact);
            }
        }
        if is_first {
            self.enqueue(block);
        }
    }

    fn widen(&mut self, value: Value, fact: Fact) {
        let old = self.facts.values[value];
        let new = old.join(fact);
        if new != old {
            self.facts.values[value] = new;
            let mut user = self.last_users[value.index()];
            while let Some((block, previous)) = user.map(|index| self.users[index as usize]) {
                self.enqueue(block);
                user = previous;
            }
        }
    }

    fn enqueue(&mut self, block: BlockId) {
        if !std::mem::replace(&mut self.is_queued[block.index()], true) {
            self.queue.push(Reverse(block));
        }
    }
}
