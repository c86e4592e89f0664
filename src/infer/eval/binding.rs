//! Binds a call's arguments to a function's parameters, or raises as CPython does.

use super::Frame;
use super::arguments::{Arguments, Target};
use super::misfits::missing_message;
use crate::hir::{Param, ParamDefault, ParamKind};
use crate::ids::Name;
use crate::infer::heap::tuple_items;
use crate::infer::typed::{ArrayOp, Op, Value};
use crate::infer::types::{Atom, Singleton, Type};
use crate::mir::Prim;

pub(super) const MISSING: Atom = Atom::Single(Singleton::Missing);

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
            _ => self.bind(target, &params, arguments, None),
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
            let fixed = arguments.positional.len();
            let mut arguments = Arguments { rest: None, ..arguments.clone() };
            for index in 0..count.min(open) {
                let index = frame.int(index);
                arguments.positional.push(frame.array_read(ArrayOp::Get, rest, tuple_items(), index)?);
            }
            if count > open {
                let (fixed, params) =
                    (frame.int(fixed), frame.inference.program.functions[target.function].params.clone());
                let given = frame.prim(Prim::WordAdd, &[length, fixed]);
                return frame.bind(target, &params, &arguments, Some(given));
            }
            if has_star && count == open {
                let bounds = [frame.int(count), frame.none(), frame.none()];
                let remainder = frame.slice(rest, bounds)?;
                arguments.rest = Some(frame.move_tuple_to_heap(remainder, 0));
            }
            frame.call_target(target, &arguments)
        })
    }

    /// `too_many` is the number of positional arguments, if a spread tuple has made it too large.
    fn bind(
        &mut self,
        target: Target,
        params: &[Param],
        arguments: &Arguments,
        too_many: Option<Value>,
    ) -> Option<Value> {
        let wanted = params.iter().filter(|param| is_positional(param)).count();
        let (given, extra) = arguments.positional.split_at(wanted.min(arguments.positional.len()));
        let mut bound: Vec<Option<Value>> = given.iter().copied().map(Some).collect();
        bound.resize(params.len(), None);
        let has = |kind| params.iter().any(|param| param.kind == kind);
        let mut others: Vec<(Name, Value)> = vec![];
        for (position, &(name, value)) in arguments.keywords.iter().enumerate() {
            if arguments.keywords[..position].iter().any(|&(earlier, _)| earlier == name) {
                let args = [self.named_callee(target, arguments), self.text(&name)];
                return self.call_library("_calls", "fail_repeated", &args);
            }
            match params.iter().position(|param| param.name == name && is_named(param)) {
                Some(index) if bound[index].is_none() => bound[index] = Some(value),
                None if has(ParamKind::DoubleStar) => others.push((name, value)),
                found => {
                    if !arguments.mappings.is_empty() {
                        self.computed_keywords(target, &others, arguments)?;
                    }
                    self.abandon(params, arguments, &bound, position);
                    return match found {
                        Some(_) => self.misfit(target, &format!("got multiple values for argument '{name}'")),
                        None => self.unexpected_keyword(target, params, arguments, name),
                    };
                }
            }
        }
        let is_too_many = too_many.is_some() || !extra.is_empty() && !has(ParamKind::Star);
        let (mut computed, mut taken) = (None, vec![]);
        if !arguments.mappings.is_empty() {
            let keywords = *computed.insert(self.computed_keywords(target, &others, arguments)?);
            taken = self.take_keywords(target, params, &bound, keywords)?;
        }
        if is_too_many {
            self.abandon(params, arguments, &bound, arguments.keywords.len());
            return self.too_many(target, &bound, &taken, too_many.ok_or(arguments.positional.len()));
        }
        if computed.is_some() {
            self.complete_keywords(target, params, &mut bound, taken)?;
        } else if let Some(problem) = missing_message(params, &bound) {
            self.abandon(params, arguments, &bound, arguments.keywords.len());
            return self.misfit(target, &problem);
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
        let mut misnamed = self.none();
        for mapping in known.into_iter().chain(arguments.mappings.iter().copied()) {
            misnamed =
                self.call_library("_support", "merge_keywords", &[keywords, mapping, function, misnamed])?;
        }
        for (name, _) in bound {
            let name = self.text(name);
            self.call_library("_calls", "reject_repeated", &[keywords, name, function])?;
        }
        self.call_library("_calls", "reject_misnamed", &[misnamed])?;
        Some(keywords)
    }

    fn named_callee(&mut self, target: Target, arguments: &Arguments) -> Value {
        self.constant(arguments.class.map_or(Atom::function(target.function), Atom::class))
    }

    /// Takes the open parameters from a dict, at run time. Gives the index of each, and its value or `MISSING`.
    fn take_keywords(
        &mut self,
        target: Target,
        params: &[Param],
        bound: &[Option<Value>],
        keywords: Value,
    ) -> Option<Vec<(usize, Value)>> {
        let mut taken = vec![];
        for (index, param) in params.iter().enumerate().filter(|&(index, _)| bound[index].is_none()) {
            if is_named(param) {
                let name = self.text(&param.name);
                taken.push((index, self.call_library("_support", "take_keyword", &[keywords, name])?));
            } else if is_positional(param) {
                taken.push((index, self.constant(MISSING)));
            }
        }
        let owner = self.callee_name(target);
        let [unnamed, named] = [is_unnamed, is_named].map(|kind| self.text(&joined_names(params, kind)));
        if params.iter().all(|param| param.kind != ParamKind::DoubleStar) {
            self.call_library("_support", "reject_keywords", &[keywords, owner, unnamed, named])?;
            return Some(taken);
        }
        for (param, _) in params.iter().zip(bound).filter(|(param, value)| is_named(param) && value.is_some())
        {
            let name = self.text(&param.name);
            self.call_library("_calls", "reject_duplicate", &[keywords, name, owner, named])?;
        }
        Some(taken)
    }

    /// Binds what was taken, or else the defaults.
    fn complete_keywords(
        &mut self,
        target: Target,
        params: &[Param],
        bound: &mut [Option<Value>],
        taken: Vec<(usize, Value)>,
    ) -> Option<()> {
        let mut required = vec![];
        for &(index, value) in taken.iter().filter(|&&(index, _)| params[index].default.is_none()) {
            let is_missing = self.test(value, |_, atom| atom == MISSING);
            let row = [self.text(&params[index].name), self.bool(is_positional(&params[index])), is_missing];
            required.push(self.tuple(&row));
        }
        if !required.is_empty() {
            let owner = self.callee_name(target);
            let required = self.tuple(&required);
            self.call_library("_calls", "reject_missing", &[required, owner])?;
        }
        for (index, value) in taken {
            let choose = |frame: &mut Self, value, is_missing| match is_missing {
                true => frame.default(target, params[index].default?),
                false => Some(value),
            };
            bound[index] = Some(self.split_by(value, |_, atom| atom == MISSING, choose)?);
        }
        Some(())
    }
}

pub(super) fn is_positional(param: &Param) -> bool {
    matches!(param.kind, ParamKind::PositionalOnly | ParamKind::Positional)
}

pub(super) fn is_unnamed(param: &Param) -> bool {
    param.kind == ParamKind::PositionalOnly
}

pub(super) fn is_named(param: &Param) -> bool {
    matches!(param.kind, ParamKind::Positional | ParamKind::KeywordOnly)
}

pub(super) fn joined_names(params: &[Param], wanted: fn(&Param) -> bool) -> String {
    Vec::from_iter(params.iter().filter(|param| wanted(param)).map(|param| param.name.as_str())).join(" ")
}
