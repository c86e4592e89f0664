//! How large a function is, and how large it may be for a call of it to be inlined.

use super::Context;
use super::escape::{Escapes, Reach};
use crate::mir::heat::{BlockHeat, Heat};
use crate::mir::{Block, Callee, FuncId, Function, Inst, Op, Program, Terminator};

/// Limits on the weight of a callee.
const IN_HOT_CODE: usize = 40;
const IN_LOOP: usize = 70;
/// A hint assumes plain types. For a wide union, the same function can be many times the size.
const HINTED: usize = 140;
const HINTED_ONLY_CALL: usize = 400;
const WRAPPER: usize = 12;
const ONLY_CALL: usize = 150;
const FREES_OBJECT: usize = 120;
const FREES_GENERATOR: usize = 400;

/// What the inliner knows of a finished function.
#[derive(Clone)]
pub struct Profile {
    pub weight: usize,
    /// With cold blocks discounted.
    pub warm_weight: usize,
    pub has_loop: bool,
    pub calls_itself: bool,
    /// It resumes a generator, itself or through a function that it has not inlined.
    pub resumes: bool,
    /// For each parameter, how far an object that is passed there gets.
    pub reaches: Vec<Reach>,
    /// It makes an object without arrays, and returns it.
    pub returns_new: bool,
    /// It makes a generator, and returns a new object: that generator, or likely one that holds it.
    pub returns_generator: bool,
}

/// Roughly the number of instructions that it becomes.
pub fn weight(block: &Block) -> usize {
    let of_op = |op: Op, arg_count: usize| match op {
        Op::Const(_) | Op::Cast | Op::Keep => 0,
        Op::Call(_) => call_weight(arg_count),
        Op::New(_) => 3,
        _ => 1,
    };
    let terminator = match &block.terminator {
        Terminator::Invoke { args, .. } => call_weight(args.len()) + 1,
        Terminator::Switch { cases, .. } => cases.len(),
        Terminator::Branch { .. } | Terminator::Suspend(_) => 1,
        _ => 0,
    };
    terminator + block.insts.iter().map(|inst| of_op(inst.op, inst.args.len())).sum::<usize>()
}

fn call_weight(arg_count: usize) -> usize {
    2 + arg_count / 2
}

impl Context {
    pub fn escapes(&self, program: &Program, function: &Function) -> Escapes {
        Escapes::new(program, function, |id, position| {
            self.profiles[id].as_ref().is_some_and(|profile| profile.reaches[position] < Reach::Escapes)
        })
    }
}

impl Profile {
    pub fn new(program: &Program, context: &Context, id: FuncId, function: &Function) -> Self {
        let blocks = BlockHeat::new(program, function, Heat::Once);
        let escapes = context.escapes(program, function);
        let (mut cold, mut warm, mut made) = (0, 0, Vec::new());
        for (block_id, block) in &function.blocks {
            *(if blocks.is_cold(block_id) { &mut cold } else { &mut warm }) += weight(block);
            if let Terminator::Return(values) = &block.terminator {
                made.extend(values.iter().filter_map(|&value| escapes.made_as(value)));
            }
        }
        let callees = || function.blocks.values().flat_map(Block::callees);
        let resumes = |callee: Callee| match callee {
            Callee::Function(id) => context.profiles[id].as_ref().is_some_and(|profile| profile.resumes),
            _ => matches!(callee, Callee::Resume(_)),
        };
        let makes_generator =
            |inst: &Inst| matches!(inst.op, Op::New(layout) if context.is_generator[layout]);
        Self {
            weight: warm + cold,
            warm_weight: warm + cold / 3,
            has_loop: blocks.has_loop(),
            calls_itself: callees().any(|callee| callee == Callee::Function(id)),
            resumes: callees().any(resumes),
            reaches: function.params().iter().map(|&param| escapes.reach(param)).collect(),
            returns_new: made.iter().any(|&layout| program.layouts[layout].arrays.is_empty()),
            returns_generator: !made.is_empty()
                && function.blocks.values().flat_map(|block| &block.insts).any(makes_generator),
        }
    }

    /// Whether a copy is no larger than a call.
    pub fn is_tiny(&self) -> bool {
        self.weight <= call_weight(self.reaches.len()) + 2
    }
}

/// What makes one call worth inlining.
pub struct Situation {
    pub heat: Heat,
    pub is_in_loop: bool,
    /// The caller is hot or has a loop, for whose sake an object may be worth taking apart elsewhere.
    pub is_near_hot_code: bool,
    pub is_hinted: bool,
    pub is_only_call: bool,
    /// An argument is an object that is made here and goes no further than callees like this one.
    pub lends_object: bool,
    /// That object is a generator, or holds one.
    pub lends_generator: bool,
    /// The result goes no further than such callees.
    pub keeps_result: bool,
}

impl Situation {
    pub fn is_worth(&self, callee: &Profile) -> bool {
        let is_hot = self.heat == Heat::Hot;
        let objects_matter = is_hot || self.heat == Heat::Once && (self.is_near_hot_code || callee.has_loop);
        let limits = [
            (is_hot && !callee.has_loop, IN_HOT_CODE),
            (is_hot && self.is_in_loop, if callee.has_loop { IN_HOT_CODE } else { IN_LOOP }),
            (is_hot && self.is_hinted, if self.is_only_call { HINTED_ONLY_CALL } else { HINTED }),
            (is_hot && self.is_only_call && !callee.has_loop, ONLY_CALL),
            (objects_matter && self.lends_object, FREES_OBJECT),
            (self.is_near_hot_code && self.lends_object, IN_HOT_CODE),
            (objects_matter && self.keeps_result && callee.returns_new, FREES_OBJECT),
            (objects_matter && callee.returns_new, WRAPPER),
            (self.heat > Heat::Cold && callee.returns_generator, IN_HOT_CODE),
            (self.heat > Heat::Cold && self.lends_generator, FREES_GENERATOR),
        ];
        limits.iter().any(|&(applies, limit)| applies && callee.warm_weight <= limit)
    }
}
