//! Turns a region with one way in into a function.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::abi;
use crate::ids::{EntityRef, PrimaryMap};
use crate::mir::{
    Block, BlockId, Callee, Constant, Edge, FuncId, Function, Inst, Lane, Op, Program, Terminator, Value,
    Values,
};

pub type Constants = FxHashMap<Value, Op>;

pub fn constants_of(function: &Function) -> Constants {
    let insts = function.blocks.values().flat_map(|block| &block.insts);
    insts.filter(|inst| matches!(inst.op, Op::Const(_))).map(|inst| (inst.results[0], inst.op)).collect()
}

/// What goes into and comes out of a region.
pub struct Boundary {
    inputs: IndexSet<Value>,
    outputs: IndexSet<Value>,
    /// Each edge that leaves it, with the outputs that are needed along that edge.
    exits: Vec<(Edge, Vec<Value>)>,
}

impl Boundary {
    /// The first of the blocks is the only way in. `live_in` must give at least the values of the region that a
    /// block outside it needs.
    pub fn new<'l>(
        function: &Function,
        region: &[BlockId],
        live_in: impl Fn(BlockId) -> &'l [Value],
    ) -> Option<Self> {
        let inside: FxHashSet<BlockId> = region.iter().copied().collect();
        let blocks = || region.iter().map(|&block| &function.blocks[block]);
        let defined: FxHashSet<Value> = blocks().flat_map(Block::definitions).collect();
        let mut boundary = Self { inputs: IndexSet::new(), outputs: IndexSet::new(), exits: Vec::new() };
        for block in blocks() {
            if matches!(block.terminator, Terminator::Invoke { next, .. } if !inside.contains(&next)) {
                return None;
            }
            block.for_each_use(|value| boundary.inputs.extend((!defined.contains(&value)).then_some(value)));
            for edge in block.terminator.edges().filter(|edge| !inside.contains(&edge.block)) {
                let needed = edge.args.iter().chain(live_in(edge.block)).copied();
                let needed: Vec<Value> = needed.filter(|value| defined.contains(value)).collect();
                boundary.outputs.extend(&needed);
                boundary.exits.push((edge.clone(), needed));
            }
        }
        Some(boundary)
    }

    /// How many values cross it.
    pub fn width(&self, constants: &Constants) -> usize {
        self.passed(constants).count() + self.outputs.len()
    }

    /// Makes the region a function, and its first block a call of that.
    pub fn move_out(&self, program: &mut Program, id: FuncId, region: &[BlockId], constants: &Constants) {
        let callee = program.functions.next_key();
        let parent = &mut program.functions[id];
        let child = self.function(parent, region, constants);
        self.replace_with_call(parent, region[0], callee, constants);
        program.functions.push(child);
    }

    /// The inputs that are parameters. Constants are made again instead.
    fn passed(&self, constants: &Constants) -> impl Iterator<Item = Value> {
        self.inputs.iter().copied().filter(|value| !constants.contains_key(value))
    }

    /// `(the header's parameters, inputs) -> (the number of the exit, outputs)`
    fn function(&self, parent: &Function, region: &[BlockId], constants: &Constants) -> Function {
        let output_lanes = self.outputs.iter().map(|&value| parent.values[value]);
        let mut child = Function {
            name: format!("{}.part", parent.name),
            results: [Lane::Word].into_iter().chain(output_lanes).collect(),
            values: parent.values.clone(),
            blocks: PrimaryMap::new(),
            traits: parent.traits,
        };
        let renamed: FxHashMap<BlockId, BlockId> =
            region.iter().copied().zip((1..).map(BlockId::new)).collect();
        let initial: Values =
            parent.blocks[region[0]].params.iter().map(|&param| child.fresh_like(param)).collect();
        let remade =
            self.inputs.iter().filter_map(|value| Some(Inst::new(*constants.get(value)?, &[], &[*value])));
        let params = initial.iter().copied().chain(self.passed(constants)).collect();
        let start = Terminator::Jump(Edge::new(renamed[&region[0]], &initial));
        child.blocks.push(Block::new(params, remade.collect(), start));

        let mut next_exit = (1 + region.len()..).map(BlockId::new);
        for &original in region {
            let mut block = parent.blocks[original].clone();
            if let Terminator::Invoke { next, .. } = &mut block.terminator {
                *next = renamed[next];
            }
            for edge in block.terminator.edges_mut() {
                match renamed.get(&edge.block) {
                    Some(&target) => edge.block = target,
                    None => *edge = Edge::new(next_exit.next().expect("the range is endless"), &[]),
                }
            }
            child.blocks.push(block);
        }
        for (number, (_, needed)) in self.exits.iter().enumerate() {
            let exit = child.blocks.push(Block::unreachable());
            let mut results = Values::new();
            results.push(child.append(exit, Op::Const(Constant::Word(number as i64)), &[], Lane::Word));
            for &output in &self.outputs {
                let lane = child.values[output];
                results.push(if needed.contains(&output) { output } else { filler(&mut child, exit, lane) });
            }
            child.blocks[exit].terminator = Terminator::Return(results);
        }
        child.sort_blocks();
        child.renumber_values();
        child
    }

    /// The call defines the very values that the region did, so their uses stay as they are.
    fn replace_with_call(
        &self,
        parent: &mut Function,
        header: BlockId,
        callee: FuncId,
        constants: &Constants,
    ) {
        let params: Vec<Value> =
            parent.blocks[header].params.clone().into_iter().map(|param| parent.fresh_like(param)).collect();
        let args: Values = params.iter().copied().chain(self.passed(constants)).collect();
        let exit = parent.values.push(Lane::Word);
        let results: Values = [exit].into_iter().chain(self.outputs.iter().copied()).collect();
        let mut cases: Vec<(i64, Edge)> =
            (0..).zip(self.exits.iter().map(|(edge, _)| edge.clone())).collect();
        let terminator = match cases.pop() {
            Some((_, otherwise)) => Terminator::Switch { value: exit, cases, otherwise },
            None => Terminator::Unreachable,
        };
        let call = Inst::new(Op::Call(Callee::Function(callee)), &args, &results);
        parent.blocks[header] = Block::new(params, vec![call], terminator);
    }
}

/// A value for a result that nothing will read.
fn filler(function: &mut Function, block: BlockId, lane: Lane) -> Value {
    let constant = match lane {
        Lane::Bool => Constant::Bool(false),
        Lane::Word => Constant::Word(0),
        Lane::Float => Constant::Float(0),
        Lane::Int => Constant::Immediate(1),
        Lane::Any => Constant::Immediate(abi::NONE),
        Lane::Ref => {
            let none = filler(function, block, Lane::Any);
            return function.append(block, Op::Cast, &[none], lane);
        }
    };
    function.append(block, Op::Const(constant), &[], lane)
}
