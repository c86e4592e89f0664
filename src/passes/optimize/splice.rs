//! Copies the body of one function into another.

use crate::ids::EntityRef;
use crate::mir::{Block, BlockId, Callee, Edge, Function, Op, Origin, Terminator, Value, Values};

/// A call that has been cut out. Its block is left without a terminator.
pub struct Call {
    pub block: BlockId,
    pub args: Values,
    /// Its parameters are the results.
    pub next: BlockId,
    pub error: Option<Edge>,
    pub origin: Origin,
}

/// Where a call is: at an instruction, or in the terminator.
#[derive(Clone, Copy)]
pub struct CallSite {
    pub block: BlockId,
    inst: Option<usize>,
    pub callee: Callee,
}

impl CallSite {
    /// Those of a block come last first, so that cutting one out does not move the next.
    pub fn all(function: &Function) -> Vec<Self> {
        let mut sites = Vec::new();
        for (id, block) in &function.blocks {
            if let Terminator::Invoke { callee, .. } = block.terminator {
                sites.push(Self { block: id, inst: None, callee });
            }
            for (at, inst) in block.insts.iter().enumerate().rev() {
                if let Op::Call(callee) = inst.op {
                    sites.push(Self { block: id, inst: Some(at), callee });
                }
            }
        }
        sites
    }

    pub fn args(self, function: &Function) -> &[Value] {
        let block = &function.blocks[self.block];
        self.inst.map_or(block.terminator.operands(), |at| &block.insts[at].args)
    }

    pub fn results(self, function: &Function) -> &[Value] {
        let block = &function.blocks[self.block];
        match (self.inst, &block.terminator) {
            (Some(at), _) => &block.insts[at].results,
            (None, Terminator::Invoke { next, .. }) => &function.blocks[*next].params,
            _ => &[],
        }
    }

    pub fn cut(self, function: &mut Function) -> Call {
        let block = self.block;
        if let Some(at) = self.inst {
            let next = function.split_block(block, at + 1);
            let inst = function.blocks[block].insts.pop().expect("the call is last");
            function.blocks[next].params = inst.results.into_vec();
            return Call { block, args: inst.args, next, error: None, origin: inst.origin };
        }
        match std::mem::replace(&mut function.blocks[block].terminator, Terminator::Unreachable) {
            Terminator::Invoke { args, next, error, origin, .. } => {
                Call { block, args, next, error: Some(error), origin }
            }
            _ => unreachable!("the site is an invoke"),
        }
    }
}

/// The names that a copy has for the blocks and values of its original.
#[derive(Clone, Copy)]
pub struct Spliced {
    first_block: usize,
    first_value: usize,
}

impl Spliced {
    pub fn block(self, original: BlockId) -> BlockId {
        BlockId::new(self.first_block + original.index())
    }

    pub fn value(self, original: Value) -> Value {
        Value::new(self.first_value + original.index())
    }
}

/// Appends the blocks of `body`, whose ways out then lead to those of the call. Nothing jumps to them yet.
pub fn splice(function: &mut Function, body: &Function, call: &Call) -> Spliced {
    let spliced = Spliced { first_block: function.blocks.len(), first_value: function.values.len() };
    for &lane in body.values.values() {
        function.values.push(lane);
    }
    for block in body.blocks.values() {
        let mut block: Block = block.clone();
        block.origins_mut().for_each(|origin| *origin = origin.inlined_at(&call.origin));
        block.map_definitions(|value| spliced.value(value));
        block.map_uses(|value| spliced.value(value));
        block.terminator.map_successors(|successor| spliced.block(successor));
        block.terminator = match block.terminator {
            Terminator::Return(args) => Terminator::Jump(Edge { block: call.next, args }),
            Terminator::Unwind => call.error.clone().map_or(Terminator::Unreachable, Terminator::Jump),
            other => other,
        };
        function.blocks.push(block);
    }
    spliced
}

pub fn inline(function: &mut Function, site: CallSite, body: &Function) {
    let call = site.cut(function);
    let entry = splice(function, body, &call).block(body.entry());
    function.blocks[call.block].terminator = Terminator::Jump(Edge { block: entry, args: call.args });
}
