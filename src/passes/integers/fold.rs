//! Replaces the results and the tests that range analysis has decided with constants.

use super::ranges::{FunctionRanges, Ranges};
use crate::ids::PrimaryMap;
use crate::mir::{Callee, Constant, Extern, ExternId, Function, Inst, Lane, Op, Program};

pub fn run(program: &mut Program, ranges: &Ranges) {
    for (id, function) in &mut program.functions {
        fold(function, &program.externs, ranges.function(id));
    }
}

fn fold(function: &mut Function, externs: &PrimaryMap<ExternId, Extern>, ranges: FunctionRanges) {
    for inst in function.blocks.values_mut().flat_map(|block| &mut block.insts) {
        let has_no_effect = match inst.op {
            Op::Prim(_) | Op::LoadGlobal(_) | Op::LoadField(_) | Op::LoadItem(_) => true,
            Op::Call(Callee::Extern(id)) => externs[id].pure,
            _ => false,
        };
        if has_no_effect
            && let [result] = inst.results[..]
            && let Some(value) = ranges.of(result).constant()
        {
            let constant = match function.values[result] {
                Lane::Bool => Constant::Bool(value != 0),
                Lane::Word => Constant::Word(value as i64),
                _ => Constant::int(value),
            };
            *inst = Inst::constant(result, constant);
        }
    }
}
