//! Compares the arguments of a call with the callee's annotations, type parameters and overloads.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::Linter;
use super::fits::Params;
use crate::diagnostics::{Code, Diagnostic};
use crate::hir::{Binding, Constant, FuncId, Function, Param, ParamDefault, ParamKind};
use crate::infer::specs::SpecId;
use crate::infer::typed::{Body, Value};
use crate::infer::types::{Atom, Family, Singleton, Type};
use crate::resolve::annotations::{Annotation, Hint, Parameter, Signature};
use crate::source::Span;

/// A value that a call passes, or that the callee's default supplies.
#[derive(Clone, Copy)]
struct Argument<'a> {
    param: &'a Param,
    ty: Type,
}

impl Linter<'_> {
    pub(super) fn wrong_call(&self, id: FuncId, caller: &Body, values: &[Value]) -> Option<Diagnostic> {
        let function = &self.program.functions[id];
        let record = self.program.constructed_record(id);
        let signature = self.annotations.signatures.get(&function.span).filter(|_| function.is_user);
        if record.is_none() && signature.is_none() {
            return None;
        }
        let values = &values[values.len().checked_sub(function.params.len())?..];
        let whole =
            function.params.iter().zip(values).map(|(param, &it)| Argument { param, ty: caller.ty(it) });
        if let Some(warning) = signature.and_then(|it| self.no_overload(function, it, whole.clone())) {
            return Some(warning);
        }
        let annotation = |param: &Param| match record {
            Some(class) => self.field(class, param.name),
            None => signature?.params.iter().find(|it| it.name == param.name)?.annotation.as_ref(),
        };
        // `x: int = None` is an old way to write an optional parameter.
        let is_implied = |it: &Argument| {
            constant_default(it.param) == Some(Constant::None) && self.has(it.ty, Atom::NONE.family())
        };
        let arguments = whole.flat_map(|it| self.spread(it).unwrap_or_default()).filter(|it| !is_implied(it));
        let annotated: Vec<_> = arguments.filter_map(|it| Some((it, annotation(it.param)?))).collect();
        let name = record.map_or(function.qualified_name, |class| self.program.classes[class].name);
        let mismatch = annotated.iter().find_map(|&(Argument { param, ty }, annotation)| {
            self.mismatch(ty, annotation, || format!("parameter `{}` of `{name}`", param.name))
        });
        mismatch.or_else(|| self.violated_limit(&annotated))
    }

    /// Whether the source at `span` may name this function. The library's other calls there only help it.
    pub(super) fn may_be_the_target(&self, id: FuncId, span: Span) -> bool {
        let function = &self.program.functions[id];
        let source = self.program.sources[span.file].text.get(span.start as usize..span.end as usize);
        let is_named = |source: &str| {
            source
                .match_indices(&*function.name)
                .any(|(at, name)| source[..at].ends_with('.') && source[at + name.len()..].starts_with('('))
        };
        function.is_user || self.program.constructed_record(id).is_some() || source.is_some_and(is_named)
    }

    /// False for the special methods that Python tries on any operand, or on one member of a union.
    pub(super) fn is_deliberate(&self, callee: SpecId, caller: &Body, values: &[Value]) -> bool {
        let name = self.function_of(callee).map_or("", |it| self.program.functions[it].name.as_str());
        let declines =
            self.has(self.solution.specs[callee].result, Family::Single(Singleton::NotImplemented));
        match name {
            "__init__" | "__new__" => true,
            "__eq__" | "__ne__" | "__contains__" | "__exit__" | "__get__" | "__set_name__" => false,
            _ if name.starts_with("__") => {
                !declines && values.iter().all(|&it| caller.info(it).narrows.is_none())
            }
            _ => true,
        }
    }

    fn has(&self, ty: Type, family: Family) -> bool {
        self.solution.heap.types.has(ty, family)
    }

    /// The values in `*args` or `**kwargs`, if they are known, or else the argument itself.
    fn spread<'a>(&self, argument: Argument<'a>) -> Option<Vec<Argument<'a>>> {
        if !is_starred(argument.param.kind) {
            return Some(vec![argument]);
        }
        let types = &self.solution.heap.types;
        let [atom] = types.atoms(argument.ty)[..] else { return None };
        Some(types.list(atom.items()?).iter().map(|&ty| Argument { ty, ..argument }).collect())
    }

    fn violated_limit(&self, arguments: &[(Argument, &Annotation)]) -> Option<Diagnostic> {
        let hints = arguments.iter().flat_map(|(_, annotation)| annotation.hint.flattened());
        let params: IndexSet<_> =
            hints.filter_map(|hint| if let Hint::Param(id) = hint { Some(*id) } else { None }).collect();
        params.into_iter().find_map(|id| {
            // Each constraint must be ruled out by some argument.
            let culprits = self.annotations.type_params[id].limits.iter().map(|limit| {
                let params = Params::One(id, &limit.hint);
                arguments.iter().position(|(it, annotation)| !self.fits(it.ty, &annotation.hint, params))
            });
            let culprits: BTreeSet<_> = culprits.collect::<Option<_>>()?;
            let shown = culprits.iter().map(|&index| arguments[index].0);
            let shown: Vec<_> =
                shown.map(|it| format!("`{}: {}`", it.param.name, self.describe(it.ty))).collect();
            (!shown.is_empty())
                .then(|| self.violation(id, &format!("what is passed in {}", shown.join(" and "))))
        })
    }

    fn no_overload<'a>(
        &self,
        function: &Function,
        signature: &Signature,
        whole: impl Iterator<Item = Argument<'a>>,
    ) -> Option<Diagnostic> {
        signature.overloads.first()?;
        let arguments = whole.map(|it| self.spread(it)).collect::<Option<Vec<_>>>()?.concat();
        let matches =
            |overload| [true, false].iter().any(|&by_name| self.accepts(overload, &arguments, by_name));
        if arguments.iter().any(|it| it.param.kind == ParamKind::DoubleStar)
            || signature.overloads.iter().any(matches)
        {
            return None;
        }
        let is_omitted = |it: &Argument| it.ty == Type::NONE && self.may_be_default(it);
        let given = arguments.iter().rposition(|it| !is_omitted(it)).map_or(0, |last| last + 1);
        let types: Vec<_> = arguments[..given].iter().map(|it| self.describe(it.ty)).collect();
        let overloads: Vec<_> = signature.overloads.iter().map(|it| self.parameter_list(it)).collect();
        let message = format!("no overload of `{}` takes `({})`", function.qualified_name, types.join(", "));
        let warning = Diagnostic::warning(Code::NoMatchingOverload, message)
            .reason(format!("its overloads take {}", overloads.join(" or ")))
            .help("correct the arguments, or add an `@overload` for them");
        Some(warning)
    }

    /// The arguments are bound to the implementation's parameters, so how they were written is not known.
    fn accepts(&self, overload: &Signature, arguments: &[Argument], by_name: bool) -> bool {
        let is_positional = |kind| matches!(kind, ParamKind::PositionalOnly | ParamKind::Positional);
        let mut unused: Vec<&Parameter> = overload.params.iter().filter(|it| !is_starred(it.kind)).collect();
        let has_stars = unused.len() < overload.params.len();
        let all_fit = arguments.iter().all(|argument| {
            let is_keyword = by_name || argument.param.kind == ParamKind::KeywordOnly;
            let is_counterpart = |it: &&Parameter| {
                if is_keyword { it.name == argument.param.name } else { is_positional(it.kind) }
            };
            let may_be_omitted = self.may_be_default(argument);
            match unused.iter().position(is_counterpart).map(|index| unused.remove(index)) {
                None => may_be_omitted || has_stars,
                Some(param) if param.has_default && may_be_omitted => true,
                Some(param) => {
                    param.annotation.iter().all(|it| self.fits(argument.ty, &it.hint, Params::Anything))
                }
            }
        });
        all_fit && unused.iter().all(|it| it.has_default)
    }

    fn may_be_default(&self, argument: &Argument) -> bool {
        let family = match constant_default(argument.param) {
            Some(Constant::None) => Atom::NONE.family(),
            Some(Constant::Bool(value)) => Atom::bool(value).family(),
            Some(Constant::Int(_)) => Family::Int,
            Some(Constant::Str(_)) => Family::Str,
            _ => return argument.param.default.is_some(),
        };
        self.has(argument.ty, family)
    }

    fn parameter_list(&self, signature: &Signature) -> String {
        let shown =
            |it: &Parameter| it.annotation.as_ref().map_or(it.name.to_string(), |it| self.text(it.span));
        format!("`({})`", signature.params.iter().map(shown).collect::<Vec<_>>().join(", "))
    }
}

fn is_starred(kind: ParamKind) -> bool {
    matches!(kind, ParamKind::Star | ParamKind::DoubleStar)
}

fn constant_default(param: &Param) -> Option<Constant> {
    if let ParamDefault::Static(Binding::Constant(constant)) = param.default? { Some(constant) } else { None }
}
