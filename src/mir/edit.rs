//! Walking and rewriting the parts of a function.

use super::*;
use crate::ids::{EntityRef, SecondaryMap};

impl Edge {
    pub fn new(block: BlockId, args: &[Value]) -> Self {
        Self { block, args: args.into() }
    }
}

impl Inst {
    /// `to = from`, for values of one lane or of two counted lanes.
    pub fn cast(to: Value, from: Value) -> Self {
        Self::new(Op::Cast, &[from], &[to])
    }

    pub fn constant(to: Value, constant: Constant) -> Self {
        Self::new(Op::Const(constant), &[], &[to])
    }

    pub fn new(op: Op, args: &[Value], results: &[Value]) -> Self {
        Self { op, args: args.into(), results: results.into(), origin: Origin::default() }
    }
}

impl Callee {
    /// The function that is called or resumed.
    pub fn function(self) -> Option<FuncId> {
        match self {
            Self::Function(function) | Self::Resume(function) => Some(function),
            Self::Extern(_) => None,
        }
    }
}

impl Terminator {
    /// The edges that carry arguments: all but the one to the `next` of an `Invoke`.
    pub fn edges(&self) -> impl Iterator<Item = &Edge> {
        let (cases, first, second): (&[(i64, Edge)], _, _) = match self {
            Self::Jump(edge) | Self::Suspend(edge) | Self::Invoke { error: edge, .. } => {
                (&[], Some(edge), None)
            }
            Self::Branch { then, otherwise, .. } => (&[], Some(then), Some(otherwise)),
            Self::Switch { cases, otherwise, .. } => (cases, Some(otherwise), None),
            Self::Return(_) | Self::Unwind | Self::Unreachable => (&[], None, None),
        };
        cases.iter().map(|(_, edge)| edge).chain(first).chain(second)
    }

    pub fn edges_mut(&mut self) -> impl Iterator<Item = &mut Edge> {
        let (cases, first, second): (&mut [(i64, Edge)], _, _) = match self {
            Self::Jump(edge) | Self::Suspend(edge) | Self::Invoke { error: edge, .. } => {
                (&mut [], Some(edge), None)
            }
            Self::Branch { then, otherwise, .. } => (&mut [], Some(then), Some(otherwise)),
            Self::Switch { cases, otherwise, .. } => (cases, Some(otherwise), None),
            Self::Return(_) | Self::Unwind | Self::Unreachable => (&mut [], None, None),
        };
        cases.iter_mut().map(|(_, edge)| edge).chain(first).chain(second)
    }

    /// Once per edge, so a block may come twice. The `next` of an `Invoke` is first.
    pub fn successors(&self) -> impl Iterator<Item = BlockId> {
        let next = if let Self::Invoke { next, .. } = self { Some(*next) } else { None };
        next.into_iter().chain(self.edges().map(|edge| edge.block))
    }

    pub fn map_successors(&mut self, mut map: impl FnMut(BlockId) -> BlockId) {
        if let Self::Invoke { next, .. } = self {
            *next = map(*next);
        }
        for edge in self.edges_mut() {
            edge.block = map(edge.block);
        }
    }

    /// The values that it uses other than as arguments of edges.
    pub fn operands(&self) -> &[Value] {
        match self {
            Self::Branch { condition: value, .. } | Self::Switch { value, .. } => std::slice::from_ref(value),
            Self::Invoke { args, .. } | Self::Return(args) => args,
            Self::Jump(_) | Self::Suspend(_) | Self::Unwind | Self::Unreachable => &[],
        }
    }

    pub fn operands_mut(&mut self) -> &mut [Value] {
        match self {
            Self::Branch { condition: value, .. } | Self::Switch { value, .. } => std::slice::from_mut(value),
            Self::Invoke { args, .. } | Self::Return(args) => args,
            Self::Jump(_) | Self::Suspend(_) | Self::Unwind | Self::Unreachable => &mut [],
        }
    }

    /// Operands and arguments of edges.
    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        for &value in self.operands() {
            visit(value);
        }
        for edge in self.edges() {
            for &value in edge.args.as_slice() {
                visit(value);
            }
        }
    }

    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        for value in self.operands_mut() {
            *value = map(*value);
        }
        for edge in self.edges_mut() {
            for value in edge.args.as_mut_slice() {
                *value = map(*value);
            }
        }
    }
}

impl Block {
    pub fn new(params: Vec<Value>, insts: Vec<Inst>, terminator: Terminator) -> Self {
        Self { params, insts, terminator }
    }

    /// A block that holds nothing.
    pub fn unreachable() -> Self {
        Self::new(Vec::new(), Vec::new(), Terminator::Unreachable)
    }

    pub fn for_each_use(&self, mut visit: impl FnMut(Value)) {
        for inst in &self.insts {
            for &value in inst.args.as_slice() {
                visit(value);
            }
        }
        self.terminator.for_each_use(visit);
    }

    pub fn map_uses(&mut self, mut map: impl FnMut(Value) -> Value) {
        for inst in &mut self.insts {
            for value in inst.args.as_mut_slice() {
                *value = map(*value);
            }
        }
        self.terminator.map_uses(map);
    }

    /// The parameters, then the results of the instructions.
    pub fn definitions(&self) -> impl Iterator<Item = Value> {
        self.params.iter().chain(self.insts.iter().flat_map(|inst| &inst.results)).copied()
    }

    pub fn map_definitions(&mut self, mut map: impl FnMut(Value) -> Value) {
        for value in self.params.iter_mut().chain(self.insts.iter_mut().flat_map(|inst| &mut inst.results)) {
            *value = map(*value);
        }
    }

    pub fn callees(&self) -> impl Iterator<Item = Callee> {
        let called = self.insts.iter().filter_map(|inst| match inst.op {
            Op::Call(callee) => Some(callee),
            _ => None,
        });
        called.chain(match self.terminator {
            Terminator::Invoke { callee, .. } => Some(callee),
            _ => None,
        })
    }

    /// Each callee with its arguments.
    pub fn calls_mut(&mut self) -> impl Iterator<Item = (&mut Callee, &mut Values)> {
        let called = self.insts.iter_mut().filter_map(|inst| match &mut inst.op {
            Op::Call(callee) => Some((callee, &mut inst.args)),
            _ => None,
        });
        called.chain(match &mut self.terminator {
            Terminator::Invoke { callee, args, .. } => Some((callee, args)),
            _ => None,
        })
    }
}

impl Function {
    pub fn entry(&self) -> BlockId {
        BlockId::new(0)
    }

    pub fn params(&self) -> &[Value] {
        &self.blocks[self.entry()].params
    }

    /// Moves the body out, so that it can be changed while the rest of the program is read.
    pub fn take(&mut self) -> Self {
        let (values, blocks) = (std::mem::take(&mut self.values), std::mem::take(&mut self.blocks));
        Self { name: self.name.clone(), results: self.results.clone(), values, blocks, traits: self.traits }
    }

    /// The number of instructions and terminators.
    pub fn size(&self) -> usize {
        self.blocks.values().map(|block| block.insts.len() + 1).sum()
    }

    /// A new value in the lane of `like`.
    pub fn fresh_like(&mut self, like: Value) -> Value {
        self.values.push(self.values[like])
    }

    /// Appends an instruction with one result to a block.
    pub fn append(&mut self, block: BlockId, op: Op, args: &[Value], lane: Lane) -> Value {
        let result = self.values.push(lane);
        self.blocks[block].insts.push(Inst::new(op, args, &[result]));
        result
    }

    /// Moves the instructions from `at` on, and the terminator, to a new block that this one jumps to.
    pub fn split_block(&mut self, block: BlockId, at: usize) -> BlockId {
        let jump = Terminator::Jump(Edge::new(self.blocks.next_key(), &[]));
        let head = &mut self.blocks[block];
        let tail =
            Block::new(Vec::new(), head.insts.split_off(at), std::mem::replace(&mut head.terminator, jump));
        self.blocks.push(tail)
    }

    /// Sends the edge through a new block.
    pub fn split_edge(&mut self, edge: &mut Edge) {
        let onward = std::mem::replace(edge, Edge::new(self.blocks.next_key(), &[]));
        self.blocks.push(Block::new(Vec::new(), Vec::new(), Terminator::Jump(onward)));
    }

    /// Rewrites every use.
    pub fn substitute(&mut self, substitution: &Substitution) {
        if !substitution.is_empty() {
            for block in self.blocks.values_mut() {
                block.map_uses(|value| substitution.resolve(value));
            }
        }
    }

    /// Drops unreachable blocks, and renumbers the others in reverse postorder.
    pub fn sort_blocks(&mut self) {
        let order = cfg::reverse_postorder(self);
        if order.len() == self.blocks.len() && order.iter().enumerate().all(|(at, block)| block.index() == at)
        {
            return;
        }
        let mut renamed = vec![self.entry(); self.blocks.len()];
        for (position, block) in order.iter().enumerate() {
            renamed[block.index()] = BlockId::new(position);
        }
        let mut blocks = PrimaryMap::with_capacity(order.len());
        for block in order {
            let mut block = std::mem::replace(&mut self.blocks[block], Block::unreachable());
            block.terminator.map_successors(|successor| renamed[successor.index()]);
            blocks.push(block);
        }
        self.blocks = blocks;
    }

    /// Numbers the values in the order of their definitions, and drops those that have none.
    pub fn renumber_values(&mut self) {
        let mut renamed = vec![Value::from_u32(u32::MAX - 1); self.values.len()];
        let mut values = PrimaryMap::new();
        for block in self.blocks.values_mut() {
            block.map_definitions(|old| {
                renamed[old.index()] = values.push(self.values[old]);
                renamed[old.index()]
            });
        }
        for block in self.blocks.values_mut() {
            block.map_uses(|old| renamed[old.index()]);
        }
        self.values = values;
    }
}

/// Replacements of values by others, which may be replaced in turn.
#[derive(Default)]
pub struct Substitution {
    replacements: SecondaryMap<Value, Option<Value>>,
    count: usize,
}

impl Substitution {
    pub fn insert(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if old != new {
            self.replacements[old] = Some(new);
            self.count += 1;
        }
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(next) = self.replacements[value] {
            value = next;
        }
        value
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }
}
