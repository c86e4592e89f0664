//! The result of a `@vague` function is CPython's only in whether it is zero.

use crate::infer::Solution;
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::{Body, Inst, Op, Terminator, Value};
use crate::infer::types::Atom;
use crate::mir::Prim;
use crate::resolve::Program;

/// The calls of such functions whose results are put to more use than that.
pub fn trusted_vague_calls<'s>(program: &Program, solution: &'s Solution) -> Vec<(SpecId, &'s Inst)> {
    let is_vague = |callee: SpecId| matches!(solution.specs[callee].code, Code::Function(id) if program.functions[id].hints.vague);
    let mut calls = vec![];
    for (id, spec) in solution.live() {
        let is_trusted = |inst: &&Inst| {
            inst.op.callee().is_some_and(is_vague)
                && inst.result.is_some_and(|result| !is_only_tested(solution, &spec.body, result))
        };
        calls.extend(spec.body.insts().filter(is_trusted).map(|inst| (id, inst)));
    }
    calls
}

fn is_only_tested(solution: &Solution, body: &Body, value: Value) -> bool {
    let is_zero = |&arg: &Value| solution.heap.types.atoms(body.ty(arg))[..] == [Atom::IntLiteral(0)];
    let tests = |inst: &Inst| match inst.op {
        Op::Prim(Prim::IntEq | Prim::IntLt | Prim::IntLe) => inst.args.iter().any(is_zero),
        op => op == Op::Keep,
    };
    let passes_on = |terminator: &Terminator| match terminator {
        Terminator::Jump(_, args) => args.contains(&value),
        &Terminator::Return(result) => result == value,
        _ => false,
    };
    body.insts().filter(|inst| inst.args.contains(&value)).all(tests)
        && !body.blocks.iter().any(|block| passes_on(&block.terminator))
}
