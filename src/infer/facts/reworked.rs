//! A library function whose variables are not CPython's must not meet an object that has a `__del__`.

use super::cycles::locals;
use super::{Initialisation, Lifetimes};
use crate::infer::Solution;
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::Op;
use crate::infer::types::Kind;
use crate::resolve::Program;

/// The specialisations that do.
pub fn reworked_with_finalizers(program: &Program, solution: &Solution) -> Vec<SpecId> {
    let is_reworked = |code| matches!(code, Code::Function(id) if program.is_reworked(id));
    let mut suspects: Vec<_> =
        solution.live().filter(|(_, spec)| program.holds_frames() && is_reworked(spec.code)).collect();
    if !suspects.is_empty() {
        let finalized = solution.live().flat_map(|(_, spec)| {
            let made = spec.body.insts().filter(|inst| matches!(inst.op, Op::New { finalizer: Some(_) }));
            made.filter_map(|inst| match solution.object(spec.body.ty(inst.result?))? {
                (Kind::Instance(class), var) if !program.classes[class].is_library => Some(var),
                _ => None,
            })
        });
        let holders = Lifetimes::new(solution, &Initialisation::default()).holders_of(finalized.collect());
        suspects.retain(|(_, spec)| {
            locals(&spec.body).iter().chain(&spec.params).any(|&ty| solution.has_any(ty, &holders))
        });
    }
    suspects.into_iter().map(|(id, _)| id).collect()
}
