//! What inference found for each of the user's functions, for `pycc explain`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Analysis;
use super::specs::{Code, Spec};
use super::types::{Atom, Kind, Type};
use crate::hir::{Function, FunctionKind};

#[derive(Serialize)]
pub struct FunctionSummary {
    pub path: String,
    pub line: u32,
    pub name: String,
    /// One for each specialisation; none if nothing calls the function.
    pub signatures: BTreeSet<String>,
    /// The parameters and results whose type is only known at run time, and so costs a test.
    pub mixed: BTreeSet<String>,
}

/// In the order of the source.
pub fn summarise(analysis: &Analysis) -> Vec<FunctionSummary> {
    let Analysis { program, solution, .. } = analysis;
    let is_listed = |function: &Function| {
        !program.modules[function.module].is_library
            && function.kind == FunctionKind::Plain
            && (function.is_user || function.name != "<genexpr>")
    };
    let mut summaries = BTreeMap::new();
    for (id, function) in program.functions.iter().filter(|(_, function)| is_listed(function)) {
        let file = &program.sources[function.span.file];
        let summary = FunctionSummary {
            path: file.path.clone(),
            line: file.line_number(function.span.start),
            name: function.qualified_name.to_string(),
            signatures: BTreeSet::new(),
            mixed: BTreeSet::new(),
        };
        summaries.insert((function.span, id), summary);
    }
    for (_, spec) in solution.live() {
        let Code::Function(id) = spec.code else { continue };
        if let Some(summary) = summaries.get_mut(&(program.functions[id].span, id)) {
            add_specialisation(analysis, summary, &program.functions[id], spec);
        }
    }
    summaries.into_values().collect()
}

fn add_specialisation(analysis: &Analysis, summary: &mut FunctionSummary, function: &Function, spec: &Spec) {
    let describe = |ty| analysis.solution.describe(&analysis.program, ty);
    let declared = &spec.params[spec.params.len() - function.params.len()..];
    let params = function.params.iter().zip(declared).map(|(param, &ty)| (param.name.as_str(), ty));
    let list: Vec<_> = params.clone().map(|(name, ty)| format!("{name}: {}", describe(ty))).collect();
    summary.signatures.insert(format!("({}) -> {}", list.join(", "), describe(spec.result)));
    let mixed = params.chain([("the result", spec.result)]).filter(|&(_, ty)| is_mixed(analysis, ty));
    summary.mixed.extend(mixed.map(|(name, ty)| format!("{name} is {}", describe(ty))));
}

/// An optional value, or a union of the user's classes, is as quick as the plain type.
fn is_mixed(analysis: &Analysis, ty: Type) -> bool {
    let is_users = |atom: &Atom| matches!(*atom, Atom::Object(Kind::Instance(class), _) if !analysis.program.classes[class].is_library);
    let atoms = analysis.solution.heap.types.atoms(ty);
    let members = atoms.iter().filter(|&&atom| atom != Atom::NONE && atom != Atom::FALSE);
    members.clone().count() > 1 && !members.clone().all(is_users)
}
