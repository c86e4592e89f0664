//! Gathers the diagnostics of the reachable specialisations, and points them at the user's code.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Solution;
use super::facts::{
    Spellings, confines_classes, late_closings, reached_without_guessing, reworked_with_finalizers,
    runs_once, trusted_vague_calls,
};
use super::specs::{Code, SpecId};
use super::typed::Op;
use crate::diagnostics::{self, Diagnostic, Severity};
use crate::resolve::Program;
use crate::source::Span;

pub const MAX_CALLERS: usize = 3;

pub fn collect(program: &Program, solution: &Solution) -> Vec<Diagnostic> {
    let mut found = repeated_classes(program, solution);
    found.extend(unfit_names(program, solution));
    found.extend(unseen_differences(program, solution));
    let probable = LazyCell::new(|| reached_without_guessing(program, solution));
    for (id, spec) in solution.live() {
        let shown =
            spec.diagnostics.iter().filter(|it| it.severity == Severity::Error || probable.contains(id));
        found.extend(shown.map(|diagnostic| locate(program, solution, id, diagnostic)));
    }
    let mut seen = FxHashSet::default();
    found.retain(|diagnostic| seen.insert((diagnostic.span, diagnostic.message.clone())));
    found.sort_by_key(|diagnostic| (diagnostic.severity == Severity::Warning, diagnostic.span));
    found
}

/// Adds what a run past the refusals has found. No operation is certain to raise any more, since refused code may
/// store anything anywhere.
pub fn add_refusals(first: &mut Vec<Diagnostic>, recovered: Vec<Diagnostic>) {
    let key = |it: &Diagnostic| (it.span, it.message.clone());
    first.retain(|old| old.severity == Severity::Error);
    let known: FxHashSet<_> = first.iter().map(key).collect();
    first.extend(recovered.into_iter().filter(|new| {
        new.severity == Severity::Error
            && new.code != diagnostics::Code::Internal
            && !known.contains(&key(new))
    }));
}

fn is_users(program: &Program, solution: &Solution, spec: SpecId) -> bool {
    match solution.specs[spec].code {
        Code::Function(function) => program.functions[function].is_user,
        Code::Operator(_) | Code::Access(..) => false,
    }
}

/// What is found inside the library is shown at the user's call.
fn locate(program: &Program, solution: &Solution, spec: SpecId, diagnostic: &Diagnostic) -> Diagnostic {
    let is_fault = diagnostic.code == diagnostics::Code::Internal;
    let calls = std::iter::successors(solution.reached.first_call[spec], |&(caller, _)| {
        solution.reached.first_call[caller]
    });
    let places = diagnostic.span.map(|span| (spec, span)).into_iter().chain(calls);
    let shown = places.filter(|&(spec, _)| is_fault || is_users(program, solution, spec));
    let mut spans: Vec<Span> =
        shown.map(|(_, span)| span).take(if is_fault { 12 } else { 1 + MAX_CALLERS }).collect();
    let span = if spans.is_empty() { diagnostic.span } else { Some(spans.remove(0)) };
    Diagnostic { span, callers: spans, ..diagnostic.clone() }
}

/// What would run, but not quite as on CPython.
fn unseen_differences(program: &Program, solution: &Solution) -> Vec<Diagnostic> {
    let refusal = |message| Diagnostic::error(diagnostics::Code::Unsupported, message);
    let counts = trusted_vague_calls(program, solution).into_iter().map(|(id, call)| {
        let refusal = refusal("using this count cannot be compiled")
            .reason("CPython counts objects of its own, so a native program knows only whether it is zero")
            .help("at most compare it with zero, or drop `--strict` to run the program on CPython");
        (id, refusal.at(call.span))
    });
    let releases = reworked_with_finalizers(program, solution).into_iter().map(|id| {
        let refusal = refusal("this call cannot be compiled for objects that have finalisers")
            .reason("the native function would let go of them at other moments than CPython's does")
            .help("close them explicitly instead, or drop `--strict` to run the program on CPython");
        (id, refusal)
    });
    let closings = late_closings(program, solution).into_iter().map(|(id, inst)| {
        (
            id,
            refusal("an exception could keep a native generator from closing until CPython drops it")
                .at(inst.span),
        )
    });
    counts
        .chain(releases)
        .chain(closings)
        .map(|(id, refusal)| locate(program, solution, id, &refusal))
        .collect()
}

fn unfit_names(program: &Program, solution: &Solution) -> Vec<Diagnostic> {
    let spellings = LazyCell::new(|| Spellings::new(program, solution));
    let mut refusals = vec![];
    for (id, spec) in solution.live() {
        for inst in spec.body.insts() {
            if let Op::UseAs(naming) = inst.op
                && let Err(span) = spellings.check(id, inst.args[0], &naming.judge())
            {
                let refusal = Diagnostic::error(
                    diagnostics::Code::NeedsInterpreter,
                    format!("{} cannot be compiled", naming.what()),
                )
                .reason("it may name something that only CPython has")
                .help(
                    "choose among literals, as with a dict, or drop `--strict` to run the program on CPython",
                );
                refusals.push(match span.filter(|_| !is_users(program, solution, id)) {
                    Some(span) => refusal.at(span),
                    None => locate(program, solution, id, &refusal.at(inst.span)),
                });
            }
        }
    }
    refusals
}

/// Classes are static, so a `class` statement may run again only if nothing of its last run is left.
fn repeated_classes(program: &Program, solution: &Solution) -> Vec<Diagnostic> {
    let mut runs = FxHashMap::default();
    let mut once = None;
    for (id, spec) in solution.live() {
        for (block, inst) in spec.body.placed_insts() {
            if let Op::DefineClass(class) = inst.op {
                let once = once.get_or_insert_with(|| runs_once(program, solution));
                let is_in_loop = spec.body.is_in_loop(block);
                let (count, is_confined) = runs.entry(class).or_insert((0, true));
                *count += if once.contains(id) && !is_in_loop { 1 } else { 2 };
                *is_confined &= !is_in_loop && confines_classes(program, solution, id);
            }
        }
    }
    let repeated = runs.into_iter().filter(|&(_, (count, is_confined))| count > 1 && !is_confined);
    let refusals = repeated.map(|(class, _)| {
        let class = &program.classes[class];
        Diagnostic::error(
            diagnostics::Code::DynamicShape,
            format!("class `{}` may be defined more than once", class.name),
        )
        .at(class.span)
        .reason("each run of a `class` statement makes a new class, and the classes of two runs may meet")
        .help("move the class to module level, or drop `--strict` to run the program on CPython")
    });
    refusals.collect()
}
