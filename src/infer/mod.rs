//! Whole-program type inference.
//!
//! Each function is evaluated on types, once for each list of argument types ([`specs`], [`eval`]). What is
//! stored in objects and variables only grows ([`heap`]), and growth requeues its readers, until nothing
//! changes. What is left is a typed body ([`typed`]) for each specialisation.

mod budget;
mod callables;
pub mod classes;
pub mod describe;
mod eval;
pub mod facts;
mod flow;
pub mod heap;
mod report;
mod reuse;
pub mod specs;
mod splitting;
pub mod summary;
pub mod typed;
pub mod types;

use std::path::Path;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::budget::Budget;
use self::flow::Flow;
use self::heap::{Heap, Slot, Static};
pub use self::report::MAX_CALLERS;
use self::specs::{Code, Site, Spec, SpecId, Specs};
use self::types::{Atom, Kind, Type, Var};
use crate::diagnostics::{Diagnostic, Report, Severity};
use crate::hir::{Binding, ClassId, FuncId};
use crate::ids::PrimaryMap;
use crate::resolve::{Options, ParsedFiles, Program};
use crate::version::PythonVersion;

pub struct Analysis {
    pub program: Program,
    pub solution: Solution,
    pub diagnostics: Vec<Diagnostic>,
}

/// The fixed point.
pub struct Solution {
    pub heap: Heap,
    pub specs: PrimaryMap<SpecId, Spec>,
    /// `_support.run_program`, given the main module's body.
    pub entry: SpecId,
    /// What the entry can reach. Other specialisations were made for types that have since grown.
    pub reached: facts::Reached,
    /// If it is exhausted, the types have not settled.
    budget: Budget,
}

/// An analysis that can be lowered: its diagnostics are only warnings.
pub fn analyze(path: &Path, version: PythonVersion) -> Result<Analysis, Report> {
    let analysis = survey(path, &ParsedFiles::new(version), false)?;
    if analysis.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(Report { sources: analysis.program.sources, diagnostics: analysis.diagnostics });
    }
    Ok(analysis)
}

/// Infers the whole program, even if parts of it are refused.
pub fn survey(path: &Path, parsed: &Rc<ParsedFiles>, is_observed: bool) -> Result<Analysis, Report> {
    survey_with(path, parsed, Options { is_observed, ..Options::default() })
}

pub fn survey_with(path: &Path, parsed: &Rc<ParsedFiles>, options: Options) -> Result<Analysis, Report> {
    for keep_locals in [false, true] {
        let program = Program::load(path, Options { keep_locals, ..options }, parsed)?;
        if let Some(analysis) = survey_program(program) {
            return Ok(analysis);
        }
    }
    unreachable!("a program that keeps its locals is never abandoned")
}

/// `None` if the program turns out to need its locals kept.
fn survey_program(mut program: Program) -> Option<Analysis> {
    let mut choices = Choices::default();
    let mut solution = solve(&mut program, &choices, false, Budget::for_program())?;
    if program.keep_locals && !solution.budget.is_exhausted() {
        choices.finalized_kinds = reuse::finalized_kinds(&solution);
        if !choices.finalized_kinds.is_empty() {
            drop(solution);
            solution = solve(&mut program, &choices, false, Budget::for_program())?;
        }
    }
    if solution.budget.is_exhausted() {
        let diagnostics = vec![budget::refusal(&program, &solution)];
        return Some(Analysis { program, solution, diagnostics });
    }
    let mut solution = splitting::refine(&mut program, solution, choices)?;
    let mut diagnostics = report::collect(&program, &solution);
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        drop(solution);
        solution = solve(&mut program, &Choices::default(), true, Budget::for_recovery())?;
        report::add_refusals(&mut diagnostics, report::collect(&program, &solution));
    }
    Some(Analysis { program, solution, diagnostics })
}

/// What earlier runs of inference have decided for the next.
#[derive(Default)]
struct Choices {
    /// The user's classes that get a type for each place that makes an instance.
    split_classes: FxHashSet<ClassId>,
    /// The objects of which `reaches_finalizer` is true.
    finalized_kinds: FxHashSet<Kind>,
}

struct Inference<'p> {
    program: &'p mut Program,
    heap: Heap,
    specs: Specs,
    choices: &'p Choices,
    /// Whether evaluation goes on past a refusal.
    recovers: bool,
    /// Whether calls of the runtime check first that there is memory for them.
    expects_room: bool,
    /// The same for inline arithmetic, which the check keeps out of machine registers.
    arithmetic_expects_room: bool,
    /// Set when a program that does not keep its locals makes an object with a finaliser.
    is_abandoned: bool,
    budget: Budget,
    /// A statement may make several objects of one kind, so they are numbered.
    site_vars: FxHashMap<(Option<Site>, Kind, usize), Var>,
    flows: FxHashMap<FuncId, Rc<Flow>>,
    library_names: FxHashMap<(&'static str, &'static str), Binding>,
    wrapped_classes: FxHashSet<ClassId>,
    takes_plain_self: FxHashSet<FuncId>,
    /// The methods of builtin classes that the program reads from the class, with the class that defines each.
    unbound_builtins: FxHashMap<FuncId, ClassId>,
}

/// `None` if the program turns out to need its locals kept.
fn solve(program: &mut Program, choices: &Choices, recovers: bool, budget: Budget) -> Option<Solution> {
    let Some(Binding::Class(tuple_class)) = program.library("builtins", "tuple") else {
        panic!("no class tuple")
    };
    let Some(Binding::Function(run)) = program.library("_support", "run_program") else { panic!("no entry") };
    let main = program.modules[program.main].body.expect("the main module has a body");
    let mut inference = Inference {
        expects_room: program.polls(),
        arithmetic_expects_room: program.names_memory_error(),
        program,
        heap: Heap::new(tuple_class),
        specs: Specs::default(),
        choices,
        recovers,
        is_abandoned: false,
        budget,
        site_vars: FxHashMap::default(),
        flows: FxHashMap::default(),
        library_names: FxHashMap::default(),
        wrapped_classes: FxHashSet::default(),
        takes_plain_self: FxHashSet::default(),
        unbound_builtins: FxHashMap::default(),
    };
    inference.heap.tracks_shapes = !choices.finalized_kinds.is_empty();
    let main = inference.heap.types.of(Atom::function(main));
    let entry = inference.specialise(Code::Function(run), &[main], None);
    inference.settle(entry);
    if inference.is_abandoned {
        return None;
    }
    let Inference { heap, specs, budget, .. } = inference;
    Some(Solution { reached: facts::Reached::new(&specs.all, entry), heap, specs: specs.all, entry, budget })
}

impl Inference<'_> {
    /// The specialisation for a call, inferred as far as it can be now. The caller is requeued if its
    /// result grows.
    fn callee(&mut self, code: Code, arguments: &[Type], site: Site) -> SpecId {
        let first_new = self.specs.all.next_key();
        let spec = self.specialise(code, arguments, Some(site));
        while !self.specs.all[spec].is_running && self.heap.stale.remove(&spec) {
            self.infer(spec);
            self.settle(first_new);
        }
        self.specs.all[spec].callers.insert(site.spec);
        spec
    }

    /// Infers the stale specialisations from `first` on, the newest first, since callees are mostly newer.
    fn settle(&mut self, first: SpecId) {
        loop {
            self.rekey();
            let is_ready = |spec: &&SpecId| !self.specs.all[**spec].is_running;
            let Some(&spec) = self.heap.stale.range(first..).rev().find(is_ready) else { return };
            self.heap.stale.remove(&spec);
            self.infer(spec);
        }
    }

    fn infer(&mut self, id: SpecId) {
        if self.is_abandoned || self.budget.is_exhausted() {
            return;
        }
        let outer = self.heap.current.replace(id);
        self.specs.all[id].is_running = true;
        let outcome = eval::evaluate(self, id);
        self.heap.current = outer;
        self.budget.spend(&outcome.body);
        let spec = &mut self.specs.all[id];
        if self.heap.canonical(spec.result) != self.heap.canonical(outcome.result) {
            self.heap.stale.extend(spec.callers.drain());
        }
        (spec.body, spec.result, spec.diagnostics) = (outcome.body, outcome.result, outcome.diagnostics);
        spec.is_running = false;
    }

    fn flow(&mut self, function: FuncId) -> Rc<Flow> {
        let flow = self.flows.entry(function).or_insert_with(|| {
            let body = self.program.body(function);
            if !self.program.is_native(function) {
                self.budget.allow_for(&body);
            }
            Rc::new(Flow::new(body))
        });
        flow.clone()
    }

    /// Whether all instances of the class have one type, wherever they are made.
    fn shares_one_type(&self, class: ClassId) -> bool {
        self.derives_from_builtin(class, "BaseException")
            || self.is_plain_dynamic_class(class)
            || !self.program.classes[class].is_library && !self.choices.split_classes.contains(&class)
    }

    fn describe(&self, ty: Type) -> String {
        describe::describe(self.program, &self.heap, ty)
    }
}

impl Solution {
    /// The reachable specialisations, callers first.
    pub fn live(&self) -> impl Iterator<Item = (SpecId, &Spec)> {
        self.reached.order.iter().map(|&id| (id, &self.specs[id]))
    }

    /// The kind and representative variable of a value that is one object.
    pub fn object(&self, ty: Type) -> Option<(Kind, Var)> {
        match self.heap.types.atoms(ty)[..] {
            [Atom::Object(kind, var)] => Some((kind, self.heap.find(var))),
            _ => None,
        }
    }

    /// Whether a value of this type can be one of these objects, or a fixed tuple with one in it.
    pub fn has_any(&self, ty: Type, vars: &FxHashSet<Var>) -> bool {
        let mut objects = vec![];
        self.heap.types.objects(ty, &mut objects);
        objects.into_iter().any(|(_, var)| vars.contains(&self.heap.find(var)))
    }

    pub fn describe(&self, program: &Program, ty: Type) -> String {
        describe::describe(program, &self.heap, ty)
    }
}
