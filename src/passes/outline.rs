//! Moves the loops out of a long function that runs once, so that only they are optimised, and out of
//! any function that has very many.
//!
//! It runs after counting, and values cross the new call as they are, with no change of ownership.

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::abi;
use crate::ids::{EntityRef, PrimaryMap};
use crate::mir::call_graph::CallGraph;
use crate::mir::cfg::{Cfg, Dominators, Loop, Loops};
use crate::mir::heat::{self, BlockHeat, Heat};
use crate::mir::liveness::Liveness;
use crate::mir::{
    Block, BlockId, Callee, Constant, Edge, FuncId, Function, Inst, Lane, Op, Program, Terminator, Value,
    Values,
};

/// With fewer instructions than this outside its loops, a function is quick enough to optimise whole.
const LEAST_STRAIGHT_SIZE: usize = 1000;
/// LLVM's time grows with the cube of the number of loops in a function.
const MOST_LOOPS: usize = 40;

pub fn run(program: &mut Program) {
    let is_long =
        |function: &Function| function.traits.resumes.is_none() && function.size() >= LEAST_STRAIGHT_SIZE;
    let long: Vec<FuncId> = program.functions.keys().filter(|&id| is_long(&program.functions[id])).collect();
    if !long.is_empty() {
        let heats = heat::of_functions(program, &CallGraph::new(program));
        long.into_iter()
            .filter(|&id| heats[id] != Heat::Cold)
            .for_each(|id| outline_loops(program, id, heats[id]));
    }
}

fn outline_loops(program: &mut Program, id: FuncId, own_heat: Heat) {
    let function = &program.functions[id];
    let cfg = Cfg::new(function);
    let heat = BlockHeat::new(program, function, Heat::Once);
    let mut loops = Loops::new(&cfg, &Dominators::new(&cfg)).loops;
    loops.retain(|found| found.parent.is_none() && !heat.is_cold(found.header));
    let straight = cfg.order.iter().filter(|&&block| !heat.is_in_loop(block));
    let straight_size: usize = straight.map(|&block| function.blocks[block].insts.len() + 1).sum();
    let is_mostly_straight = own_heat == Heat::Once && straight_size >= LEAST_STRAIGHT_SIZE;
    if loops.is_empty() || !is_mostly_straight && loops.len() <= MOST_LOOPS {
        return;
    }

    let liveness = Liveness::new(function, &cfg, |_| true);
    let insts = function.blocks.values().flat_map(|block| &block.insts);
    let constants =
        insts.filter(|inst| matches!(inst.op, Op::Const(_))).map(|inst| (inst.results[0], inst.op));
    let constants: FxHashMap<Value, Op> = constants.collect();
    for found in &loops {
        let callee = program.functions.next_key();
        let parent = &mut program.functions[id];
        if let Some(boundary) = Boundary::new(parent, found, &liveness) {
            let child = boundary.function(parent, found, &constants);
            boundary.replace_with_call(parent, found.header, callee, &constants);
            program.functions.push(child);
        }
    }
    program.functions[id].sort_blocks();
    program.functions[id].renumber_values();
}

/// What goes into and comes out of a loop.
struct Boundary {
    inputs: IndexSet<Value>,
    outputs: IndexSet<Value>,
    /// Each edge that leaves it, with the outputs that are needed along that edge.
    exits: Vec<(Edge, Vec<Value>)>,
}

impl Boundary {
    fn new(function: &Function, found: &Loop, liveness: &Liveness) -> Option<Self> {
        let inside: FxHashSet<BlockId> = found.blocks.iter().copied().collect();
        let blocks = || found.blocks.iter().map(|&block| &function.blocks[block]);
        let defined: FxHashSet<Value> = blocks().flat_map(Block::definitions).collect();
        let mut boundary = Self { inputs: IndexSet::new(), outputs: IndexSet::new(), exits: Vec::new() };
        for block in blocks() {
            if matches!(block.terminator, Terminator::Invoke { next, .. } if !inside.contains(&next)) {
                return None;
            }
            block.for_each_use(|value| boundary.inputs.extend((!defined.contains(&value)).then_some(value)));
            for edge in block.terminator.edges().filter(|edge| !inside.contains(&edge.block)) {
                let needed = edge.args.iter().chain(liveness.live_in(edge.block)).copied();
                let needed: Vec<Value> = needed.filter(|value| defined.contains(value)).collect();
                boundary.outputs.extend(&needed);
                boundary.exits.push((edge.clone(), needed));
            }
        }
        Some(boundary)
    }

    /// The inputs that are parameters. Constants are made again instead.
    fn passed(&self, constants: &FxHashMap<Value, Op>) -> impl Iterator<Item = Value> {
        self.inputs.iter().copied().filter(|value| !constants.contains_key(value))
    }

    /// `(the header's parameters, inputs) -> (the number of the exit, outputs)`
    fn function(&self, parent: &Function, found: &Loop, constants: &FxHashMap<Value, Op>) -> Function {
        let output_lanes = self.outputs.iter().map(|&value| parent.values[value]);
        let mut child = Function {
            name: format!("{}.loop", parent.name),
            results: [Lane::Word].into_iter().chain(output_lanes).collect(),
            values: parent.values.clone(),
            blocks: PrimaryMap::new(),
            traits: parent.traits,
        };
        let renamed: FxHashMap<BlockId, BlockId> =
            found.blocks.iter().copied().zip((1..).map(BlockId::new)).collect();
        let initial: Values =
            parent.blocks[found.header].params.iter().map(|&param| child.fresh_like(param)).collect();
        let remade =
            self.inputs.iter().filter_map(|value| Some(Inst::new(*constants.get(value)?, &[], &[*value])));
        let params = initial.iter().copied().chain(self.passed(constants)).collect();
        let start = Terminator::Jump(Edge::new(renamed[&found.header], &initial));
        child.blocks.push(Block::new(params, remade.collect(), start));

        let mut next_exit = (1 + found.blocks.len()..).map(BlockId::new);
        for &original in &found.blocks {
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

    /// The call defines the very values that the loop did, so their uses stay as they are.
    fn replace_with_call(
        &self,
        parent: &mut Function,
        header: BlockId,
        callee: FuncId,
        constants: &FxHashMap<Value, Op>,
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
