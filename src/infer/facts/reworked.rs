//! A library function whose variables are not CPython's must not meet an object that has a `__del__`. It may consume
//! a generator that has something to close, but not hold such generators as items.

use rustc_hash::FxHashSet;

use super::cycles::locals;
use super::{Initialisation, Lifetimes};
use crate::infer::Solution;
use crate::infer::heap::Slot;
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::Op;
use crate::infer::types::{Kind, Var};
use crate::resolve::Program;

/// The specialisations that do.
pub fn reworked_with_finalizers(program: &Program, solution: &Solution) -> Vec<SpecId> {
    let is_reworked = |code| matches!(code, Code::Function(id) if program.is_reworked(id));
    let mut suspects: Vec<_> =
        solution.live().filter(|(_, spec)| program.keep_locals && is_reworked(spec.code)).collect();
    if !suspects.is_empty() {
        let unfit = unfit_objects(program, solution);
        suspects.retain(|(_, spec)| {
            locals(&spec.body).iter().chain(&spec.params).any(|&ty| solution.has_any(ty, &unfit))
        });
    }
    suspects.into_iter().map(|(id, _)| id).collect()
}

fn unfit_objects(program: &Program, solution: &Solution) -> FxHashSet<Var> {
    let (mut instances, mut generators) = (vec![], vec![]);
    for (_, spec) in solution.live() {
        for inst in spec.body.insts().filter(|inst| matches!(inst.op, Op::New { finalizer: Some(_) })) {
            match inst.result.and_then(|made| solution.object(spec.body.ty(made))) {
                Some((Kind::Instance(class), var)) if !program.classes[class].is_library => {
                    instances.push(var)
                }
                Some((Kind::Generator(body), var)) if program.functions[body].is_user => generators.push(var),
                _ => {}
            }
        }
    }
    let lifetimes = Lifetimes::new(solution, &Initialisation::default());
    let closing = lifetimes.holders_of(generators);
    let is_container = |&var: &Var| {
        solution
            .heap
            .slots(var)
            .any(|(slot, ty)| matches!(slot, Slot::Array(_)) && solution.has_any(ty, &closing))
    };
    let mut unfit = lifetimes.holders_of(instances);
    unfit.extend(closing.iter().copied().filter(is_container));
    unfit
}
