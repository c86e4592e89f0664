//! Tells the specialisations that probably run from those that may exist only because types are imprecise.
//!
//! In `table[key](*arguments[key])` every function is specialised for every argument, though few of those pairs
//! occur. No warning should come from them.

use rustc_hash::FxHashMap;

use crate::hir::Function;
use crate::ids::EntitySet;
use crate::infer::Solution;
use crate::infer::specs::{Code, SpecId};
use crate::infer::typed::Inst;
use crate::resolve::Program;
use crate::source::Span;

/// What can be reached without passing arguments to one of several unrelated functions.
pub fn reached_without_guessing(program: &Program, solution: &Solution) -> EntitySet<SpecId> {
    let candidate = |inst: &Inst| match solution.specs[inst.op.callee()?].code {
        Code::Function(function) => Some(&program.functions[function]).filter(|it| can_be_chosen(it)),
        Code::Operator(_) | Code::Access(..) => None,
    };
    let mut reached = EntitySet::new();
    let mut pending = vec![solution.entry];
    while let Some(id) = pending.pop() {
        if !reached.insert(id) {
            continue;
        }
        let body = &solution.specs[id].body;
        let mut choices: FxHashMap<Span, Vec<&Function>> = FxHashMap::default();
        for inst in body.insts() {
            candidate(inst)
                .into_iter()
                .for_each(|function| choices.entry(inst.span).or_default().push(function));
        }
        let is_guess = |inst: &Inst| {
            candidate(inst).is_some_and(|it| choices[&inst.span].iter().any(|other| are_unrelated(it, other)))
        };
        pending.extend(body.insts().filter(|inst| !is_guess(inst)).filter_map(|inst| inst.op.callee()));
    }
    reached
}

/// Most special methods share a statement because Python calls them in turn, not because of a choice.
fn can_be_chosen(function: &Function) -> bool {
    let is_implicit = function.name.starts_with("__") && !matches!(&*function.name, "__init__" | "__call__");
    function.is_user && !function.params.is_empty() && !is_implicit
}

/// The overrides of one method take the same arguments.
fn are_unrelated(a: &Function, b: &Function) -> bool {
    let is_method =
        |it: &Function| it.qualified_name.rsplit_once('.').is_some_and(|(owner, _)| !owner.ends_with('>'));
    a.span != b.span && (a.name != b.name || a.name.starts_with("__") || !is_method(a) || !is_method(b))
}
