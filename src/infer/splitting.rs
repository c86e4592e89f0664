//! Chooses the user's classes that get a type per place of construction, and infers again with them.
//!
//! One type per class keeps the number of specialisations low. But `Box(1)` and `Box("a")` then share a
//! field of type `int | str`, which is slow.

use rustc_hash::FxHashSet;

use super::heap::Slot;
use super::typed::Op;
use super::types::{Atom, Family, Kind, Type, Var};
use super::{Choices, Solution, solve};
use crate::hir::ClassId;
use crate::resolve::Program;

const MAX_ROUNDS: usize = 2;
/// How deep in a field's containers a mixture counts.
const MAX_DEPTH: usize = 3;

pub(super) fn refine(
    program: &mut Program,
    mut solution: Solution,
    mut choices: Choices,
) -> Option<Solution> {
    for _ in 0..MAX_ROUNDS {
        let before = choices.split_classes.len();
        choices.split_classes.extend(mixed_classes(program, &solution));
        if choices.split_classes.len() == before {
            break;
        }
        let refined = solve(program, &choices, false, solution.budget.for_refining())?;
        // Precision is not worth much more code.
        if refined.budget.is_exhausted()
            || refined.reached.order.len() > 2 * solution.reached.order.len() + 500
        {
            break;
        }
        solution = refined;
    }
    Some(solution)
}

pub fn is_generic(program: &Program, class: ClassId) -> bool {
    program.classes[class].mro.iter().any(|&base| program.classes[base].is_generic)
}

fn mixed_classes(program: &Program, solution: &Solution) -> Vec<ClassId> {
    let mut made = vec![];
    for (_, spec) in solution.live() {
        let news = spec.body.insts().filter(|inst| matches!(inst.op, Op::New { .. }));
        made.extend(news.filter_map(|inst| solution.object(spec.body.ty(inst.result?))));
    }
    made.sort_unstable();
    // A class that is made in one place has nothing to split.
    let repeated = made.chunk_by(|a, b| a == b).filter(|same| same.len() > 1).map(|same| same[0]);
    let mixed = repeated.filter_map(|(kind, var)| {
        let Kind::Instance(class) = kind else { return None };
        let is_exception = super::classes::derives_from_builtin(program, class, "BaseException");
        let judge = Judge { program, solution, is_strict: is_generic(program, class) };
        (!program.classes[class].is_library && !is_exception && judge.has_mixture(var, 0)).then_some(class)
    });
    mixed.collect()
}

struct Judge<'a> {
    program: &'a Program,
    solution: &'a Solution,
    /// Whether `int | float`, and a union of the user's classes, count as mixtures.
    is_strict: bool,
}

impl Judge<'_> {
    fn has_mixture(&self, var: Var, depth: usize) -> bool {
        let mut slots = self.solution.heap.slots(var);
        slots.any(|(slot, ty)| (depth == 0 || matches!(slot, Slot::Array(_))) && self.is_mixed(ty, depth))
    }

    fn is_mixed(&self, ty: Type, depth: usize) -> bool {
        let types = &self.solution.heap.types;
        let groups: FxHashSet<_> = types.atoms(ty).iter().filter_map(|&atom| self.group(atom)).collect();
        let inside = |&atom: &Atom| match atom {
            Atom::Tuple(items) => types.list(items).iter().any(|&item| self.is_mixed(item, depth)),
            Atom::Object(Kind::Instance(class), var) if self.program.classes[class].is_library => {
                depth < MAX_DEPTH && self.has_mixture(var, depth + 1)
            }
            _ => false,
        };
        groups.len() > 1 || types.atoms(ty).iter().any(inside)
    }

    /// Members of one group do not make a mixture.
    fn group(&self, atom: Atom) -> Option<Family> {
        match atom.family() {
            _ if atom == Atom::NONE => None,
            _ if atom.is_bool() => Some(Family::Int),
            Family::Float if !self.is_strict => Some(Family::Int),
            Family::Object(Kind::Instance(class))
                if !self.is_strict && !self.program.classes[class].is_library =>
            {
                Some(Family::Handle)
            }
            family => Some(family),
        }
    }
}
