//! Appends instructions and blocks to one MIR function.

use super::Lowering;
use crate::abi;
use crate::ids::{Name, PrimaryMap};
use crate::mir::{
    Block, BlockId, Callee, Constant, Edge, Function, Inst, Lane, Op, Origin, Prim, Terminator, Traits,
    Value, Values,
};

pub struct Builder<'l, 'a> {
    pub lowering: &'l mut Lowering<'a>,
    pub function: Function,
    pub block: BlockId,
    /// Of what is appended next.
    pub origin: Origin,
}

impl<'l, 'a> Builder<'l, 'a> {
    pub fn new(lowering: &'l mut Lowering<'a>, name: String, results: Vec<Lane>, traits: Traits) -> Self {
        let mut blocks = PrimaryMap::new();
        let block = blocks.push(Block::unreachable());
        Self {
            lowering,
            function: Function { name, results, values: PrimaryMap::new(), blocks, traits },
            block,
            origin: Origin::default(),
        }
    }

    pub fn new_block(&mut self) -> BlockId {
        self.function.blocks.push(Block::unreachable())
    }

    pub fn add_params(&mut self, block: BlockId, lanes: &[Lane]) -> Values {
        let params: Values = lanes.iter().map(|&lane| self.function.values.push(lane)).collect();
        self.function.blocks[block].params.extend(&params);
        params
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        self.function.blocks[self.block].terminator = terminator;
    }

    pub fn jump(&mut self, target: BlockId, args: &[Value]) {
        self.terminate(Terminator::Jump(Edge::new(target, args)));
    }

    pub fn branch(&mut self, condition: Value, then: BlockId, otherwise: BlockId) {
        self.terminate(Terminator::Branch {
            condition,
            then: Edge::new(then, &[]),
            otherwise: Edge::new(otherwise, &[]),
        });
    }

    pub fn value(&mut self, op: Op, args: &[Value], lane: Lane) -> Value {
        let result = self.function.values.push(lane);
        self.append(op, args, &[result]);
        result
    }

    pub fn effect(&mut self, op: Op, args: &[Value]) {
        self.append(op, args, &[]);
    }

    fn append(&mut self, op: Op, args: &[Value], results: &[Value]) {
        let inst = Inst { origin: self.origin.clone(), ..Inst::new(op, args, results) };
        self.function.blocks[self.block].insts.push(inst);
    }

    /// With `error`, a call that may raise.
    pub fn call(
        &mut self,
        callee: Callee,
        args: &[Value],
        results: &[Lane],
        error: Option<BlockId>,
    ) -> Values {
        let Some(error) = error else {
            let results: Values = results.iter().map(|&lane| self.function.values.push(lane)).collect();
            self.append(Op::Call(callee), args, &results);
            return results;
        };
        let next = self.new_block();
        let (error, origin) = (Edge::new(error, &[]), self.origin.clone());
        self.terminate(Terminator::Invoke { callee, args: args.into(), next, error, origin });
        self.block = next;
        self.add_params(next, results)
    }

    pub fn prim(&mut self, prim: Prim, args: &[Value]) -> Value {
        self.value(Op::Prim(prim), args, prim.signature().1)
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.value(Op::Const(Constant::Bool(value)), &[], Lane::Bool)
    }

    pub fn word(&mut self, value: i64) -> Value {
        self.value(Op::Const(Constant::Word(value)), &[], Lane::Word)
    }

    pub fn float(&mut self, bits: u64) -> Value {
        self.value(Op::Const(Constant::Float(bits)), &[], Lane::Float)
    }

    pub fn immediate(&mut self, bits: u64) -> Value {
        self.value(Op::Const(Constant::Immediate(bits)), &[], Lane::Any)
    }

    pub fn int(&mut self, value: i128) -> Value {
        let small = i64::try_from(value).ok().and_then(abi::small_int);
        let constant =
            small.map_or_else(|| Constant::BigInt(Name::from(&value.to_string())), Constant::Immediate);
        self.value(Op::Const(constant), &[], Lane::Int)
    }

    pub fn text(&mut self, text: Name) -> Value {
        let points: Vec<u32> = text.chars().take(8).map(u32::from).collect();
        let constant = abi::immediate_str(&points).map_or(Constant::Str(text), Constant::Immediate);
        self.value(Op::Const(constant), &[], Lane::Any)
    }

    /// None of the lanes is `Ref`.
    pub fn blanks(&mut self, lanes: &[Lane]) -> Values {
        let blank = |&lane: &Lane| self.value(Op::Const(lane.blank()), &[], lane);
        lanes.iter().map(blank).collect()
    }

    pub fn cast(&mut self, value: Value, lane: Lane) -> Value {
        if self.function.values[value] == lane { value } else { self.value(Op::Cast, &[value], lane) }
    }

    pub fn cast_all(&mut self, values: &[Value], lanes: &[Lane]) -> Values {
        debug_assert_eq!(values.len(), lanes.len(), "in {}", self.function.name);
        values.iter().zip(lanes).map(|(&value, &lane)| self.cast(value, lane)).collect()
    }

    /// Runs `arm` in each of the blocks, and merges what they give.
    pub fn merge(
        &mut self,
        blocks: &[BlockId],
        lanes: &[Lane],
        mut arm: impl FnMut(&mut Self, usize) -> Values,
    ) -> Values {
        let merged = self.new_block();
        for (index, &block) in blocks.iter().enumerate() {
            self.block = block;
            let values = arm(self, index);
            let values = self.cast_all(&values, lanes);
            self.jump(merged, &values);
        }
        self.block = merged;
        self.add_params(merged, lanes)
    }
}
