//! Evaluates a call's arguments.

use super::Frame;
use crate::hir::{self, BinaryOp, ClassId, FuncId};
use crate::ids::Name;
use crate::infer::specs::Operator;
use crate::infer::typed::Value;
use crate::infer::types::Atom;

#[derive(Clone, Default)]
pub(super) struct Arguments {
    pub positional: Vec<Value>,
    /// A variable-length tuple of further positional arguments.
    pub rest: Option<Value>,
    pub keywords: Vec<(Name, Value)>,
    /// Mappings of further keywords, whose names are computed.
    pub mappings: Vec<Value>,
    /// The class that was called, which some errors name in place of its `__init__`.
    pub class: Option<ClassId>,
    /// Whether CPython passes them in a tuple and a dict.
    pub is_spread: bool,
}

impl Arguments {
    pub fn of(positional: &[Value]) -> Self {
        Self { positional: positional.to_vec(), ..Self::default() }
    }

    pub fn with_first(&self, first: Value) -> Self {
        let mut arguments = self.clone();
        arguments.positional.insert(0, first);
        arguments
    }

    pub fn is_empty(&self) -> bool {
        self.positional.is_empty()
            && self.rest.is_none()
            && self.keywords.is_empty()
            && self.mappings.is_empty()
    }
}

/// What is being called: a function, and its closure if it has one.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub function: FuncId,
    pub closure: Option<Value>,
}

/// CPython spreads arguments itself if they would take more than 30 places on its stack.
fn is_passed_in_containers(written: &[hir::Argument]) -> bool {
    let places = written.iter().map(|argument| match argument {
        hir::Argument::Positional(_) => Some(1),
        hir::Argument::Keyword(..) => Some(2),
        hir::Argument::Star(_) | hir::Argument::DoubleStar(_) => None,
    });
    places.sum::<Option<usize>>().is_none_or(|places| places > 30)
}

impl Frame<'_, '_> {
    /// `callee` is evaluated only for an error's message.
    pub(super) fn arguments(
        &mut self,
        written: &[hir::Argument],
        callee: &dyn Fn(&mut Self) -> Option<Value>,
    ) -> Option<Arguments> {
        let is_spread = is_passed_in_containers(written);
        let mut arguments = Arguments { is_spread, ..Arguments::default() };
        let is_lone =
            matches!(written, [_] | [_, hir::Argument::Keyword(..) | hir::Argument::DoubleStar(_), ..]);
        let mut values = written.iter().map(|it| self.read(it.register())).collect::<Option<Vec<_>>>()?;
        if is_lone {
            self.read_mappings_first(written, &mut values, callee)?;
        }
        let (mut positional, mut keywords) = (vec![], vec![]);
        for (&argument, mut value) in written.iter().zip(values) {
            match argument {
                hir::Argument::Positional(_) if arguments.rest.is_none() => arguments.positional.push(value),
                hir::Argument::Positional(_) => {
                    let single = self.tuple(&[value]);
                    self.spread(&mut arguments, single)?;
                }
                hir::Argument::Star(_) => {
                    let tuple = self.split(value, |frame, value| frame.as_tuple(value, is_lone, callee))?;
                    self.replace_operand(value, tuple);
                    value = tuple;
                    self.spread(&mut arguments, tuple)?;
                }
                hir::Argument::Keyword(name, _) if arguments.mappings.is_empty() => {
                    arguments.keywords.push((name, value));
                }
                hir::Argument::Keyword(name, _) => {
                    arguments.mappings.push(self.keyword_record(&[(name, value)]))
                }
                hir::Argument::DoubleStar(_) => match self.only(value) {
                    Some(Atom::Keywords(names, _)) if arguments.mappings.is_empty() => {
                        let names = self.types().names(names).to_vec();
                        arguments.keywords.extend(names.into_iter().zip(self.extract_all(value)));
                    }
                    _ => arguments.mappings.push(value),
                },
            }
            match argument {
                hir::Argument::Positional(_) | hir::Argument::Star(_) => positional.push(value),
                hir::Argument::Keyword(..) | hir::Argument::DoubleStar(_) => keywords.push(value),
            }
        }
        if is_spread {
            self.pack_operands(&positional, &keywords);
        }
        Some(arguments)
    }

    /// CPython spreads a lone `*value` last, which matters if that runs code.
    fn read_mappings_first(
        &mut self,
        written: &[hir::Argument],
        values: &mut [Value],
        callee: &dyn Fn(&mut Self) -> Option<Value>,
    ) -> Option<()> {
        let is_inert = |frame: &mut Self, atom| {
            let class = frame.inference.class_of(atom);
            ["tuple", "list"].iter().any(|name| class == frame.inference.library_class("builtins", name))
        };
        if !matches!(written[0], hir::Argument::Star(_))
            || self.atoms(values[0]).into_iter().all(|it| is_inert(self, it))
        {
            return Some(());
        }
        for (_, value) in
            written.iter().zip(values).filter(|(it, _)| matches!(it, hir::Argument::DoubleStar(_)))
        {
            let args = [callee(self)?, self.keyword_record(&[]), *value];
            let mapping = self.call_library("_calls", "gather_keywords", &args)?;
            self.replace_operand(*value, mapping);
            *value = mapping;
        }
        Some(())
    }

    fn as_tuple(
        &mut self,
        iterable: Value,
        is_lone: bool,
        callee: &dyn Fn(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let iterator = self.inference.special(self.atom(iterable), "__iter__");
        if iterator.is_some_and(|(_, owner)| self.inference.derives(self.inference.heap.tuple_class, owner)) {
            return self.plain(iterable);
        }
        if is_lone
            && iterator.is_none()
            && self.inference.special(self.atom(iterable), "__getitem__").is_none()
        {
            let callee = callee(self)?;
            return self.call_library("_calls", "fail_spreading", &[callee, iterable]);
        }
        self.call_library("_support", "spread", &[iterable])
    }

    pub(super) fn spread(&mut self, arguments: &mut Arguments, tuple: Value) -> Option<()> {
        let tuple = self.fixed_view(tuple)?;
        match arguments.rest {
            Some(rest) => arguments.rest = Some(self.concatenate(rest, tuple)?),
            None if self.fixed_length(tuple).is_some() => {
                arguments.positional.extend(self.extract_all(tuple))
            }
            None => arguments.rest = Some(tuple),
        }
        Some(())
    }

    pub(super) fn concatenate(&mut self, left: Value, right: Value) -> Option<Value> {
        let joined = self.operator(Operator::Binary(BinaryOp::Add), left, right)?;
        Some(self.move_tuple_to_heap(joined, 0))
    }
}
