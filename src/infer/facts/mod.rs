//! What can be proved about the whole program once its types have settled.

mod crossings;
mod cycles;
mod fields;
mod guesses;
mod late_closing;
mod local_classes;
pub mod names;
mod reworked;
mod spellings;
mod statics;
mod vague;

pub use crossings::Crossings;
pub use cycles::Lifetimes;
pub use fields::Initialisation;
pub use guesses::reached_without_guessing;
pub use late_closing::late_closings;
pub use local_classes::confines_classes;
pub use reworked::reworked_with_finalizers;
pub use spellings::Spellings;
pub use statics::maybe_unset_statics;
pub use vague::trusted_vague_calls;

use super::Solution;
use super::specs::{Code, Spec, SpecId};
use super::typed::Op;
use crate::hir::FunctionKind;
use crate::ids::{EntitySet, PrimaryMap, SecondaryMap};
use crate::resolve::Program;
use crate::source::Span;

pub struct Reached {
    /// Breadth first from the entry.
    pub order: Vec<SpecId>,
    /// The caller on a shortest path from the entry, and where it calls.
    pub first_call: SecondaryMap<SpecId, Option<(SpecId, Span)>>,
    /// How many instructions name it.
    pub uses: SecondaryMap<SpecId, u32>,
}

impl Reached {
    pub fn new(specs: &PrimaryMap<SpecId, Spec>, entry: SpecId) -> Self {
        let mut reached =
            Self { order: vec![entry], first_call: SecondaryMap::new(), uses: SecondaryMap::new() };
        let mut next = 0;
        while let Some(&caller) = reached.order.get(next) {
            next += 1;
            for inst in specs[caller].body.insts() {
                let Some(callee) = inst.op.callee() else { continue };
                reached.uses[callee] += 1;
                if reached.uses[callee] == 1 {
                    reached.order.push(callee);
                    reached.first_call[callee] = Some((caller, inst.span));
                }
            }
        }
        reached
    }
}

/// The specialisations that run at most once.
pub fn runs_once(program: &Program, solution: &Solution) -> EntitySet<SpecId> {
    let mut once = EntitySet::new();
    once.insert(solution.entry);
    for (id, spec) in solution.live() {
        if matches!(spec.code, Code::Function(it) if program.functions[it].kind == FunctionKind::ModuleBody) {
            once.insert(id);
        }
        if !once.contains(id) {
            continue;
        }
        for (block, inst) in spec.body.placed_insts() {
            if let Op::Call(callee) = inst.op
                && solution.reached.uses[callee] == 1
                && !spec.body.is_in_loop(block)
            {
                once.insert(callee);
            }
        }
    }
    once
}
