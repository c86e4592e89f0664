//! Binds a call's arguments to a function's parameters, or raises as CPython does.

use super::Frame;
use super::arguments::{Arguments, Target};
use super::emit::cannot_compile;
use crate::abi::ErrorKind;
use crate::diagnostics::Code;
use crate::hir::{Param, ParamDefault, ParamKind};
use crate::ids::Name;
use crate::infer::heap::tuple_items;
use crate::infer::typed::{ArrayOp, Op, Value};
use crate::infer::types::{Atom, Singleton, Type};
use crate::mir::Prim;

impl Frame<'_, '_> {
    /// Binds the arguments as CPython does, and calls.
    pub(super) fn call_target(&mut self, target: Target, arguments: &Arguments) -> Option<Value> {
        let params = self.inference.program.functions[target.function].params.clone();
        let wanted = params.iter().filter(|param| is_positional(param)).count();
        let has_star = params.iter().any(|param| param.kind == ParamKind::Star);
        match arguments.rest {
            Some(rest) if arguments.positional.len() < wanted || !has_star => {
                self.call_for_each_length(target, arguments, rest, wanted, has_star)
            }
            _ if arguments.positional.len() > wanted && !has_star => {
                let (before, after) = too_many_message(&params, arguments);
                let given = arguments.positional.len();
                let problem = format!(
                    "{before}{given}{}",
                    if given == 1 && after.starts_with(" were") { " was given" } else { &after }
                );
                self.misfit(target, &problem)
            }
            _ => self.bind(target, &params, arguments, wanted),
        }
    }

    /// Tells apart the lengths of a spread tuple that fill different parameters.
    fn call_for_each_length(
        &mut self,
        target: Target,
        arguments: &Arguments,
        rest: Value,
        wanted: usize,
        has_star: bool,
    ) -> Option<Value> {
        let open = wanted.saturating_sub(arguments.positional.len());
        let length = self.compute(Op::Array(tuple_items(), ArrayOp::Length), &[rest], Type::WORD);
        self.switch(length, open + 1 + usize::from(!has_star), |frame, count| {
            if count > open {
                return frame.too_many_spread(target, arguments, length);
            }
            let mut arguments = Arguments { rest: None, ..arguments.clone() };
            for index in 0..count {
                let index = frame.int(index);
                arguments.positional.push(frame.array_read(ArrayOp::Get, rest, tuple_items(), index)?);
            }
            if has_star && count == open {
                let bounds = [frame.int(count), frame.none(), frame.none()];
                let remainder = frame.slice(rest, bounds)?;
                arguments.rest = Some(frame.move_tuple_to_heap(remainder, 0));
            }
            frame.call_target(target, &arguments)
        })
    }

    fn too_many_spread(&mut self, target: Target, arguments: &Arguments, length: Value) -> Option<Value> {
        let function = &self.inference.program.functions[target.function];
        let (before, after) = too_many_message(&function.params, arguments);
        let before = self.text(&format!("{}() {before}", function.qualified_name));
        let fixed = self.int(arguments.positional.len());
        let given = self.prim(Prim::WordAdd, &[length, fixed]);
        let after = self.text(&after);
        let message = self.call_library("_calls", "too_many_arguments", &[before, given, after])?;
        self.raise_computed(ErrorKind::TypeError, message)
    }

    fn bind(
        &mut self,
        target: Target,
        params: &[Param],
        arguments: &Arguments,
        wanted: usize,
    ) -> Option<Value> {
        let (given, extra) = arguments.positional.split_at(wanted.min(arguments.positional.len()));
        let mut bound: Vec<Option<Value>> = given.iter().copied().map(Some).collect();
        bound.resize(params.len(), None);
        let takes_any_keyword = params.iter().any(|param| param.kind == ParamKind::DoubleStar);
        let mut others: Vec<(Name, Value)> = vec![];
        for (position, &(name, value)) in arguments.keywords.iter().enumerate() {
            if arguments.keywords[..position].iter().any(|&(earlier, _)| earlier == name) {
                let args = [self.named_callee(target, arguments), self.text(&name)];
                return self.call_library("_calls", "fail_repeated", &args);
            }
            match params.iter().position(|param| param.name == name && is_named(param)) {
                Some(index) if bound[index].is_none() => bound[index] = Some(value),
                Some(_) => return self.misfit(target, &format!("got multiple values for argument '{name}'")),
                None if takes_any_keyword => others.push((name, value)),
                None => return self.unexpected_keyword(target, params, arguments, name),
            }
        }
        let computed = match arguments.mappings.is_empty() {
            true => None,
            false => Some(self.computed_keywords(target, &others, arguments)?),
        };
        if computed.is_none()
            && let Some(problem) = missing_message(params, &bound)
        {
            return self.misfit(target, &problem);
        }
        if let Some(keywords) = computed {
            self.take_keywords(target, params, &mut bound, keywords, takes_any_keyword)?;
        }
        let mut values = vec![];
        for (param, value) in params.iter().zip(bound) {
            values.push(match (param.kind, value) {
                (_, Some(value)) => value,
                (ParamKind::Star, _) => self.star_parameter(param, extra, arguments.rest)?,
                (ParamKind::DoubleStar, _) => computed.unwrap_or_else(|| {
                    let widened: Vec<_> =
                        others.iter().map(|&(name, value)| (name, self.widen(value))).collect();
                    self.keyword_record(&widened)
                }),
                _ => self.default(target, param.default?)?,
            });
        }
        self.enter_target(target, params, values)
    }

    fn star_parameter(&mut self, param: &Param, extra: &[Value], rest: Option<Value>) -> Option<Value> {
        let keep = |frame: &mut Self, value| if param.keeps_literal { value } else { frame.widen(value) };
        let extra: Vec<_> = extra.iter().map(|&value| keep(self, value)).collect();
        match rest {
            Some(rest) if extra.is_empty() => Some(rest),
            Some(rest) => {
                let fixed = self.tuple(&extra);
                self.concatenate(fixed, rest)
            }
            None => Some(self.tuple(&extra)),
        }
    }

    fn default(&mut self, target: Target, default: ParamDefault) -> Option<Value> {
        match default {
            ParamDefault::Static(binding) => self.binding(binding),
            ParamDefault::Capture(index) => self.capture(target.closure?, index),
        }
    }

    /// `function.__defaults__`.
    pub(super) fn positional_defaults(&mut self, target: Target) -> Option<Value> {
        let params = self.inference.program.functions[target.function].params.clone();
        let defaults = params.iter().filter(|param| is_positional(param)).filter_map(|param| param.default);
        let values = defaults.map(|default| self.default(target, default)).collect::<Option<Vec<_>>>()?;
        Some(if values.is_empty() { self.none() } else { self.tuple_display(values) })
    }

    /// A new dict of the keywords that are not bound yet.
    fn computed_keywords(
        &mut self,
        target: Target,
        known: &[(Name, Value)],
        arguments: &Arguments,
    ) -> Option<Value> {
        let dict = self.inference.library_class("builtins", "dict");
        let keywords = self.instantiate(dict, &Arguments::default())?;
        let function = self.named_callee(target, arguments);
        let bound =
            arguments.keywords.iter().filter(|(name, _)| known.iter().all(|(other, _)| other != name));
        let known = (!known.is_empty()).then(|| self.keyword_record(known));
        for mapping in known.into_iter().chain(arguments.mappings.iter().copied()) {
            self.call_library("_support", "merge_keywords", &[keywords, mapping, function])?;
        }
        for (name, _) in bound {
            let name = self.text(name);
            self.call_library("_calls", "reject_repeated", &[keywords, name, function])?;
        }
        Some(keywords)
    }

    fn named_callee(&mut self, target: Target, arguments: &Arguments) -> Value {
        self.constant(arguments.class.map_or(Atom::function(target.function), Atom::class))
    }

    /// Binds the open parameters from a dict, at run time.
    fn take_keywords(
        &mut self,
        target: Target,
        params: &[Param],
        bound: &mut [Option<Value>],
        keywords: Value,
        takes_any_keyword: bool,
    ) -> Option<()> {
        let missing = Atom::Single(Singleton::Missing);
        let owner = self.text(&self.inference.program.functions[target.function].qualified_name.clone());
        let (mut taken, mut required) = (vec![], vec![]);
        for (index, param) in
            params.iter().enumerate().filter(|(_, param)| is_positional(param) || is_named(param))
        {
            let name = self.text(&param.name);
            if bound[index].is_none() {
                let value = match is_named(param) {
                    true => self.call_library("_support", "take_keyword", &[keywords, name])?,
                    false => self.constant(missing),
                };
                taken.push((index, value));
                if param.default.is_none() {
                    let row =
                        [name, self.bool(is_positional(param)), self.test(value, |_, atom| atom == missing)];
                    required.push(self.tuple(&row));
                }
            } else if is_named(param) {
                self.call_library("_calls", "reject_duplicate", &[keywords, name, owner])?;
            }
        }
        if !takes_any_keyword {
            let [unnamed, named] = [is_unnamed, is_named].map(|kind| self.text(&joined_names(params, kind)));
            self.call_library("_support", "reject_keywords", &[keywords, owner, unnamed, named])?;
        }
        if !required.is_empty() {
            let required = self.tuple(&required);
            self.call_library("_calls", "reject_missing", &[required, owner])?;
        }
        for (index, value) in taken {
            let choose = |frame: &mut Self, value, is_missing| match is_missing {
                true => frame.default(target, params[index].default?),
                false => Some(value),
            };
            bound[index] = Some(self.split_by(value, |_, atom| atom == missing, choose)?);
        }
        Some(())
    }

    fn unexpected_keyword(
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
        let function = self.inference.program.functions[target.function].qualified_name;
        let args = [&*function, &*name, &joined_names(params, is_named)].map(|text| self.text(text));
        self.call_library("_calls", "fail_unexpected", &args)
    }

    /// The arguments do not fit the function.
    fn misfit(&mut self, target: Target, problem: &str) -> Option<Value> {
        let message = self.report_misfit(target, problem);
        self.type_error(&message)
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

fn is_positional(param: &Param) -> bool {
    matches!(param.kind, ParamKind::PositionalOnly | ParamKind::Positional)
}

fn is_unnamed(param: &Param) -> bool {
    param.kind == ParamKind::PositionalOnly
}

fn is_named(param: &Param) -> bool {
    matches!(param.kind, ParamKind::Positional | ParamKind::KeywordOnly)
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// The text before and after the number of positional arguments given, if that is not one.
fn too_many_message(params: &[Param], arguments: &Arguments) -> (String, String) {
    let most = params.iter().filter(|param| is_positional(param)).count();
    let least = params.iter().filter(|param| is_positional(param) && param.default.is_none()).count();
    let takes = match least == most {
        true => format!("takes {most} positional argument{} but ", plural(most)),
        false => format!("takes from {least} to {most} positional arguments but "),
    };
    let is_given = |param: &&Param| arguments.keywords.iter().any(|&(name, _)| name == param.name);
    let after =
        match params.iter().filter(|param| param.kind == ParamKind::KeywordOnly).filter(is_given).count() {
            0 => " were given".to_owned(),
            count => format!(
                " positional argument{} (and {count} keyword-only argument{}) were given",
                plural(arguments.positional.len()),
                plural(count)
            ),
        };
    (takes, after)
}

fn joined_names(params: &[Param], wanted: fn(&Param) -> bool) -> String {
    Vec::from_iter(params.iter().filter(|param| wanted(param)).map(|param| param.name.as_str())).join(" ")
}

fn missing_message(params: &[Param], bound: &[Option<Value>]) -> Option<String> {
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
