//! Follows the calls from the program's start, and compares the values that it meets with their annotations.

use std::collections::{BTreeMap, VecDeque};

use super::Linter;
use super::fits::Params;
use crate::diagnostics::{Code, Diagnostic};
use crate::hir::{ClassId, FuncId, FunctionKind, Member};
use crate::ids::{Name, SecondaryMap};
use crate::infer::MAX_CALLERS;
use crate::infer::facts::reached_without_guessing;
use crate::infer::specs::{self, Spec, SpecId};
use crate::infer::typed::{Observation, Op};
use crate::infer::types::{Atom, Kind, Type};
use crate::resolve::annotations::{Annotation, Destination, Hint};
use crate::source::Span;

/// What each path through one piece of source came to. It is wrong only if all of them are.
type Verdicts = BTreeMap<Span, Vec<Option<Diagnostic>>>;

impl Linter<'_> {
    /// A call with wrong arguments is not followed: it may never happen, and if it does the rest is its fault.
    pub(super) fn wrong_values(&self) -> Vec<Diagnostic> {
        let mut first_call: SecondaryMap<SpecId, Option<(SpecId, Span)>> = SecondaryMap::new();
        let mut pending = VecDeque::from([self.solution.entry]);
        let probable = reached_without_guessing(self.program, self.solution);
        let mut found = vec![];
        while let Some(id) = pending.pop_front() {
            let spec = &self.solution.specs[id];
            let mut calls = Verdicts::new();
            for inst in spec.body.insts() {
                let Some(callee) = inst.op.callee() else { continue };
                let function = self.function_of(callee).filter(|_| matches!(inst.op, Op::Call(_)));
                let mistake = function.and_then(|function| self.wrong_call(function, &spec.body, &inst.args));
                if mistake.is_none() && first_call[callee].is_none() && probable.contains(callee) {
                    first_call[callee] = Some((id, inst.span));
                    pending.push_back(callee);
                }
                if function.is_some_and(|function| self.may_be_the_target(function, inst.span)) {
                    let is_sure = self.is_deliberate(callee, &spec.body, &inst.args);
                    calls.entry(inst.span).or_default().push(mistake.filter(|_| is_sure));
                }
            }
            let Some(function) = self.function_of(id).filter(|_| self.is_users(id)) else { continue };
            let mut warnings: Vec<_> = unanimous(calls).chain(unanimous(self.stores(spec))).collect();
            warnings.extend(self.wrong_result(function, spec));
            let chain = std::iter::successors(first_call[id], |&(caller, _)| first_call[caller]);
            let callers =
                chain.filter(|&(caller, _)| self.is_users(caller)).map(|(_, span)| span).take(MAX_CALLERS);
            found.extend(
                warnings.into_iter().map(|it| Diagnostic { callers: callers.clone().collect(), ..it }),
            );
        }
        found
    }

    pub(super) fn function_of(&self, spec: SpecId) -> Option<FuncId> {
        if let specs::Code::Function(function) = self.solution.specs[spec].code {
            Some(function)
        } else {
            None
        }
    }

    fn is_users(&self, spec: SpecId) -> bool {
        self.function_of(spec).is_some_and(|function| self.program.functions[function].is_user)
    }

    fn stores(&self, spec: &Spec) -> Verdicts {
        let mut verdicts = Verdicts::new();
        for &Observation { span, value, field } in
            spec.body.blocks.iter().flat_map(|block| &block.observations)
        {
            let ty = spec.body.ty(value);
            if let Some((object, name)) = field {
                let owners = self.solution.heap.types.atoms(spec.body.ty(object)).iter();
                verdicts
                    .entry(span)
                    .or_default()
                    .extend(owners.map(|&owner| self.wrong_field(owner, name, ty)));
            } else if let Some((destination, annotation)) = self.annotations.destinations.get(&span) {
                let subject = || match destination {
                    Destination::Variable(name) => format!("`{name}`"),
                    Destination::Result(name) => format!("the result of `{name}`"),
                };
                verdicts.entry(span).or_default().push(self.mismatch(ty, annotation, subject));
            }
        }
        verdicts
    }

    fn wrong_field(&self, owner: Atom, name: Name, ty: Type) -> Option<Diagnostic> {
        let Atom::Object(Kind::Instance(class), _) = owner else { return None };
        let classes = &self.program.classes;
        let intercepts = classes[class].mro.iter().map(|&base| &classes[base]).any(|base| {
            matches!(base.members.get(&name), Some(Member::Property { .. }))
                || !base.is_library && base.members.contains_key(&Name::from("__setattr__"))
        });
        let annotation = self.field(class, name).filter(|_| !intercepts)?;
        self.mismatch(ty, annotation, || format!("`{}.{name}`", classes[class].name))
    }

    pub(super) fn field(&self, class: ClassId, name: Name) -> Option<&Annotation> {
        self.program.classes[class].mro.iter().find_map(|&base| self.annotations.fields.get(&(base, name)))
    }

    /// A result that no `return` gives: a generator, or the `None` at the function's end.
    fn wrong_result(&self, function: FuncId, spec: &Spec) -> Option<Diagnostic> {
        let function = &self.program.functions[function];
        let signature = self
            .annotations
            .signatures
            .get(&function.span)
            .filter(|it| it.has_implicit_result && function.kind == FunctionKind::Plain)?;
        let annotation = signature.result.as_ref()?;
        let warning =
            self.mismatch(spec.result, annotation, || format!("the result of `{}`", function.name))?;
        Some(warning.at(annotation.span))
    }

    pub(super) fn mismatch(
        &self,
        ty: Type,
        annotation: &Annotation,
        subject: impl FnOnce() -> String,
    ) -> Option<Diagnostic> {
        (!self.fits(ty, &annotation.hint, Params::Anything)).then(|| {
            let has_literals =
                annotation.hint.flattened().iter().any(|hint| matches!(hint, Hint::Literal(_)));
            let found = match self.solution.heap.types.atoms(ty)[..] {
                [Atom::IntLiteral(value)] if has_literals => value.to_string(),
                [Atom::StrLiteral(value)] if has_literals => format!("{:?}", value.as_str()),
                _ => self.describe(ty),
            };
            let declared = self.text(annotation.span);
            let message = format!("{} is annotated `{declared}`, but gets `{found}`", subject());
            Diagnostic::warning(Code::AnnotationMismatch, message)
                .reason("no value that can arrive here fits the annotation")
                .help("correct the value or the annotation; pycc compiles for the value")
        })
    }

    pub(super) fn describe(&self, ty: Type) -> String {
        self.solution.describe(self.program, ty)
    }
}

fn unanimous(verdicts: Verdicts) -> impl Iterator<Item = Diagnostic> {
    verdicts.into_iter().filter_map(|(span, paths)| {
        let warnings: Vec<_> = paths.into_iter().collect::<Option<_>>()?;
        Some(warnings.into_iter().next()?.at(span))
    })
}
