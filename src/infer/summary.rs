//! What inference found for each of the user's functions, for `pycc explain`.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::describe::contents;
use super::heap::{Slot, Static, is_private};
use super::specs::{Code, Spec, SpecId};
use super::typed::{ArrayOp, Inst, Op};
use super::types::{Atom, Kind, Type};
use super::{Analysis, Solution};
use crate::hir::{FuncId, Function, FunctionKind};
use crate::ids::{EntitySet, SecondaryMap};
use crate::resolve::Program;
use crate::source::Span;

const CONTAINERS: [&str; 6] = ["Counter", "defaultdict", "deque", "dict", "list", "set"];

#[derive(Serialize)]
pub struct FunctionSummary {
    pub path: String,
    pub line: u32,
    pub name: String,
    /// One for each specialisation; none if nothing calls the function.
    pub signatures: BTreeSet<String>,
    pub costs: BTreeSet<Cost>,
}

/// Something in a function that is slower than plain native code.
#[derive(Serialize, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub kind: CostKind,
    /// The file and the line that cause it.
    pub path: String,
    pub line: u32,
    pub message: String,
    pub help: String,
}

#[derive(Clone, Copy, Serialize, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[serde(rename_all = "lowercase")]
pub enum CostKind {
    /// A value's type is only known at run time, so each use tests it.
    #[strum(to_string = "boxed")]
    Boxed,
    #[strum(to_string = "on CPython")]
    Cpython,
}

/// In the order of the source. A module's body is listed only if it has a cost.
pub fn summarise(analysis: &mut Analysis) -> Vec<FunctionSummary> {
    find_nested_functions(&mut analysis.program);
    let Analysis { program, solution, .. } = &*analysis;
    let mut summary = Summariser { program, solution, functions: BTreeMap::new() };
    for (id, function) in program.functions.iter().filter(|(_, function)| is_listed(program, function)) {
        let file = &program.sources[function.span.file];
        let (path, line) = (file.path.clone(), file.line_number(function.span.start));
        let (name, signatures, costs) =
            (function.qualified_name.to_string(), BTreeSet::new(), BTreeSet::new());
        summary
            .functions
            .insert((function.span, id), FunctionSummary { path, line, name, signatures, costs });
    }
    let crossing = summary.crossing_specs();
    for (id, spec) in solution.live() {
        summary.add_signature(id, spec);
        for inst in spec.body.insts() {
            summary.add_store(id, spec, inst);
            if summary.users_function(id).is_some()
                && inst.op.callee().is_some_and(|it| crossing.contains(it))
            {
                let help = "convert CPython's objects once, outside hot loops, as with `int(x)` or `list(x)`";
                summary.add(
                    id,
                    inst.span,
                    CostKind::Cpython,
                    "this line may use CPython's objects".into(),
                    help,
                );
            }
        }
    }
    summary.functions.into_values().filter(|it| it.name != "<module>" || !it.costs.is_empty()).collect()
}

/// A function is known once the body around it has been lowered, which an unused one has not.
fn find_nested_functions(program: &mut Program) {
    let mut next = 0;
    while next < program.functions.next_key().as_u32() {
        if program.functions[FuncId::from_u32(next)].is_user {
            program.body(FuncId::from_u32(next));
        }
        next += 1;
    }
}

fn is_listed(program: &Program, function: &Function) -> bool {
    !program.modules[function.module].is_library
        && function.is_user
        && matches!(function.kind, FunctionKind::Plain | FunctionKind::ModuleBody)
}

struct Summariser<'a> {
    program: &'a Program,
    solution: &'a Solution,
    functions: BTreeMap<(Span, FuncId), FunctionSummary>,
}

impl<'a> Summariser<'a> {
    fn users_function(&self, spec: SpecId) -> Option<(FuncId, &'a Function)> {
        let Code::Function(id) = self.solution.specs[spec].code else { return None };
        Some((id, &self.program.functions[id])).filter(|(_, function)| function.is_user)
    }

    /// This specialisation at `span`, and then each of its callers at its call.
    fn chain(&self, spec: SpecId, span: Span) -> impl Iterator<Item = (SpecId, Span)> + use<'a> {
        let reached = &self.solution.reached;
        std::iter::successors(Some((spec, span)), |&(callee, _)| reached.first_call[callee])
    }

    /// The cost goes to the nearest function that is listed, which for a generator's body is its maker.
    fn add(&mut self, spec: SpecId, cause: Span, kind: CostKind, message: String, help: &str) {
        let key = |(spec, _)| self.users_function(spec).map(|(id, function)| (function.span, id));
        let owner = self.chain(spec, cause).filter_map(key).find(|key| self.functions.contains_key(key));
        let file = &self.program.sources[cause.file];
        let (path, line, help) = (file.path.clone(), file.line_number(cause.start), help.to_owned());
        if let Some(summary) = owner.and_then(|key| self.functions.get_mut(&key)) {
            summary.costs.insert(Cost { kind, path, line, message, help });
        }
    }

    fn describe(&self, ty: Type) -> String {
        self.solution.describe(self.program, ty)
    }

    fn add_signature(&mut self, id: SpecId, spec: &Spec) {
        let Some((key, function)) = self.users_function(id).filter(|(_, it)| it.kind == FunctionKind::Plain)
        else {
            return;
        };
        let declared = &spec.params[spec.params.len() - function.params.len()..];
        let params = function.params.iter().zip(declared).map(|(param, &ty)| (param.name, ty));
        let list: Vec<_> =
            params.clone().map(|(name, ty)| format!("{name}: {}", self.describe(ty))).collect();
        let signature = format!("({}) -> {}", list.join(", "), self.describe(spec.result));
        self.functions
            .entry((function.span, key))
            .and_modify(|summary| _ = summary.signatures.insert(signature));

        let call =
            self.chain(id, function.span).skip(1).find(|&(caller, _)| self.users_function(caller).is_some());
        for (name, ty) in params.filter(|&(_, ty)| self.is_mixed(ty)).collect::<Vec<_>>() {
            let message = format!("this call passes `{name}` as {}", self.describe(ty));
            let help = "pass one type, or test it with `isinstance` before the call";
            self.add(id, call.map_or(function.span, |(_, span)| span), CostKind::Boxed, message, help);
        }
        if self.is_mixed(spec.result) {
            let gives_it =
                |inst: &&Inst| inst.result.is_some_and(|result| spec.body.ty(result) == spec.result);
            let cause = spec.body.insts().find(gives_it).map_or(function.span, |inst| inst.span);
            let message = format!("the result is {}", self.describe(spec.result));
            self.add(id, cause, CostKind::Boxed, message, "return one type, as with `0.0` for `0`");
        }
    }

    /// Notes a store to a field, a global or a container that holds several types.
    fn add_store(&mut self, id: SpecId, spec: &Spec, inst: &Inst) {
        let (heap, owner) = (&self.solution.heap, inst.args.first().map(|&first| spec.body.ty(first)));
        let message = match (inst.op, owner.and_then(|owner| self.solution.object(owner))) {
            (Op::StoreField(name), Some((Kind::Instance(class), var)))
                if !is_private(name) && !self.program.classes[class].is_library =>
            {
                let ty = Some(heap.peek(var, Slot::Field(name))).filter(|&ty| self.is_mixed(ty));
                ty.map(|ty| {
                    format!("`{}.{name}` holds {}", self.program.classes[class].name, self.describe(ty))
                })
            }
            (Op::StoreStatic { target: target @ Static::Global(global), .. }, _)
                if self.users_function(id).is_some() =>
            {
                let ty = Some(heap.peek(heap.statics, Slot::Static(target))).filter(|&ty| self.is_mixed(ty));
                ty.map(|ty| format!("`{}` holds {}", self.program.globals[global].name, self.describe(ty)))
            }
            (Op::Array(_, ArrayOp::Set | ArrayOp::Init), Some((Kind::Instance(class), var)))
                if CONTAINERS.contains(&self.program.classes[class].name.as_str())
                    && contents(heap, var, false).into_iter().any(|ty| self.is_mixed(ty)) =>
            {
                owner.map(|owner| format!("this line fills a {}", self.describe(owner)))
            }
            _ => None,
        };
        let cause = self.chain(id, inst.span).find(|&(spec, _)| self.users_function(spec).is_some());
        if let Some((message, (spec, span))) = message.zip(cause) {
            self.add(spec, span, CostKind::Boxed, message, "store one type there, or one family of classes");
        }
    }

    /// An optional value, or a union of the user's classes or functions, is as quick as the plain type.
    fn is_mixed(&self, ty: Type) -> bool {
        let is_quick = |atom: &Atom| match *atom {
            Atom::Object(Kind::Instance(class), _) => !self.program.classes[class].is_library,
            Atom::Object(..) | Atom::Single(_) => !atom.is_bool(),
            _ => false,
        };
        let atoms = self.solution.heap.types.atoms(ty);
        let members = atoms.iter().filter(|&&atom| atom != Atom::NONE && atom != Atom::FALSE);
        members.clone().count() > 1 && !members.clone().all(is_quick)
    }

    /// The library's specialisations that can call CPython without going through the user's code.
    fn crossing_specs(&self) -> EntitySet<SpecId> {
        let mut callers: SecondaryMap<SpecId, Vec<SpecId>> = SecondaryMap::new();
        let (mut crossing, mut pending) = (EntitySet::new(), vec![]);
        for (id, spec) in self.solution.live().filter(|&(id, _)| self.users_function(id).is_none()) {
            for inst in spec.body.insts() {
                match inst.op {
                    Op::Extern(function) if self.program.functions[function].name == "dynamic_perform" => {
                        pending.push(id)
                    }
                    op => op.callee().into_iter().for_each(|callee| callers[callee].push(id)),
                }
            }
        }
        while let Some(spec) = pending.pop() {
            if crossing.insert(spec) {
                pending.extend(&callers[spec]);
            }
        }
        crossing
    }
}
