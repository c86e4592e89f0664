//! The `TypeError` of a call whose arguments do not fit the function.

use super::Frame;
use super::arguments::{Arguments, Target};
use super::binding::{MISSING, is_named, is_positional, is_unnamed, joined_names};
use super::emit::cannot_compile;
use crate::abi::ErrorKind;
use crate::diagnostics::Code;
use crate::hir::{Param, ParamKind};
use crate::ids::Name;
use crate::infer::typed::{Op, Value};

impl Frame<'_, '_> {
    /// Lets go of the arguments of a call that fails: those that have no place, and then the half-made frame.
    /// The first `placed` keywords are in `bound`, or else among the `**kwargs`.
    pub(super) fn abandon(
        &mut self,
        params: &[Param],
        arguments: &Arguments,
        bound: &[Option<Value>],
        placed: usize,
    ) {
        // The operands of a spread call outlive these.
        if !self.has_exact_lifetimes() || arguments.is_spread {
            return;
        }
        let keywords = Vec::from_iter(arguments.keywords.iter().map(|&(_, value)| value));
        let is_unbound = |value: &Value| !bound.contains(&Some(*value));
        let mut extra = Vec::from_iter(arguments.positional.iter().copied().filter(is_unbound));
        let mut frame: Vec<Vec<Value>> = bound.iter().map(|value| Vec::from_iter(*value)).collect();
        if params.iter().any(|param| param.kind == ParamKind::Star) {
            frame.push(extra.drain(..).rev().collect());
        }
        frame.push(keywords[..placed].iter().copied().filter(is_unbound).collect());
        if self.inference.program.version.releases_last_operand_first() {
            frame.reverse();
        }
        let order = [&extra, &keywords[placed..], &frame.concat()].concat();
        order.into_iter().for_each(|value| self.effect(Op::Keep, &[value]));
    }

    /// `given` counts the positional arguments, at run time or now.
    pub(super) fn too_many(
        &mut self,
        target: Target,
        bound: &[Option<Value>],
        taken: &[(usize, Value)],
        given: Result<Value, usize>,
    ) -> Option<Value> {
        let function = &self.inference.program.functions[target.function];
        let params = function.params.clone();
        let is_keyword_only = |index: usize| params[index].kind == ParamKind::KeywordOnly;
        let named =
            (0..params.len()).filter(|&index| is_keyword_only(index) && bound[index].is_some()).count();
        let mut optional = vec![];
        for &(_, value) in taken.iter().filter(|&&(index, _)| is_keyword_only(index)) {
            optional.push(self.test(value, |_, atom| atom != MISSING));
        }
        let takes = takes_message(&params);
        let given = match given {
            Err(given) if optional.is_empty() => {
                return self.misfit(target, &format!("{takes}{}", given_message(given, named)));
            }
            _ => given.unwrap_or_else(|given| self.int(given)),
        };
        let args =
            [self.callee_name(target), self.text(&takes), given, self.int(named), self.tuple(&optional)];
        self.call_library("_calls", "fail_too_many", &args)
    }

    pub(super) fn unexpected_keyword(
        &mut self,
        target: Target,
        params: &[Param],
        arguments: &Arguments,
        name: Name,
    ) -> Option<Value> {
        let is_given = |param: &&Param| arguments.keywords.iter().any(|&(name, _)| name == param.name);
        let misused = params.iter().filter(|param| is_unnamed(param)).filter(is_given);
        let misused = Vec::from_iter(misused.map(|param| param.name.as_str())).join(", ");
        if !misused.is_empty() {
            let problem = "got some positional-only arguments passed as keyword arguments";
            return self.misfit(target, &format!("{problem}: '{misused}'"));
        }
        self.report_misfit(target, &format!("got an unexpected keyword argument '{name}'"));
        let args = [self.callee_name(target), self.text(&name), self.text(&joined_names(params, is_named))];
        self.call_library("_calls", "fail_unexpected", &args)
    }

    /// The arguments do not fit the function.
    pub(super) fn misfit(&mut self, target: Target, problem: &str) -> Option<Value> {
        let message = self.report_misfit(target, problem);
        if !self.inference.program.is_native(target.function) {
            return self.type_error(&message);
        }
        let args = [self.callee_name(target), self.text(problem)];
        self.call_library("_calls", "fail_call", &args)
    }

    /// The `function` of `_calls.fail_call`.
    pub(super) fn callee_name(&mut self, target: Target) -> Value {
        let name = self.inference.program.functions[target.function].qualified_name;
        let name = self.text(&name);
        if self.inference.program.is_native(target.function) { self.tuple(&[name]) } else { name }
    }

    /// Prepares what the compiler says if the call can only fail, and gives the exception's message.
    fn report_misfit(&mut self, target: Target, problem: &str) -> String {
        let function = &self.inference.program.functions[target.function];
        let name = function.qualified_name;
        // CPython words these errors differently for each builtin, and may accept what the library does not.
        if self.inference.program.is_native(target.function) {
            let refusal = cannot_compile(Code::Unsupported, &format!("this call of `{name}`"));
            self.if_certain = Some(refusal.reason(format!("the native `{name}` {problem}")).at(self.span));
        }
        let message = format!("{name}() {problem}");
        self.warn_if_certain(ErrorKind::TypeError, &message);
        message
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

fn takes_message(params: &[Param]) -> String {
    let most = params.iter().filter(|param| is_positional(param)).count();
    let least = params.iter().filter(|param| is_positional(param) && param.default.is_none()).count();
    match least == most {
        true => format!("takes {most} positional argument{} but ", plural(most)),
        false => format!("takes from {least} to {most} positional arguments but "),
    }
}

fn given_message(positional: usize, keyword_only: usize) -> String {
    match (positional, keyword_only) {
        (1, 0) => "1 was given".to_owned(),
        (_, 0) => format!("{positional} were given"),
        _ => format!(
            "{positional} positional argument{} (and {keyword_only} keyword-only argument{}) were given",
            plural(positional),
            plural(keyword_only)
        ),
    }
}

pub(super) fn missing_message(params: &[Param], bound: &[Option<Value>]) -> Option<String> {
    let unbound =
        || params.iter().zip(bound).filter(|(param, value)| value.is_none() && param.default.is_none());
    let names = |wanted: fn(&Param) -> bool| -> Vec<_> {
        unbound().filter(|(param, _)| wanted(param)).map(|(param, _)| format!("'{}'", param.name)).collect()
    };
    let (kind, names) = match names(is_positional) {
        none if none.is_empty() => ("keyword-only", names(|param| param.kind == ParamKind::KeywordOnly)),
        some => ("positional", some),
    };
    let list = match names.split_last()? {
        (last, []) => last.clone(),
        (last, [first]) => format!("{first} and {last}"),
        (last, others) => format!("{}, and {last}", others.join(", ")),
    };
    Some(format!("missing {} required {kind} argument{}: {list}", names.len(), plural(names.len())))
}
