//! Calls, new functions, and the runtime's routines.

use inkwell::IntPredicate::{EQ, NE};
use inkwell::values::InstructionOpcode::{Add, And, Sub};

use super::body::Body;
use super::control::Attempt;
use super::stack::{Hint, Item, Value};
use crate::codegen::ir::{Expect, Val, built, result};
use crate::hosted::abi::{self, Shortcut};
use crate::hosted::{Apply, FunctionField, Op, Operand};

impl<'c> Body<'_, 'c> {
    /// Below the arguments are the callee and either a first argument or null. Before 3.13 a null comes first.
    pub fn call(&self, count: usize, has_keywords: bool) {
        let names = if has_keywords { self.object(1) } else { self.ir.word(0) };
        self.take(has_keywords.into());
        let values = self.objects(count + 2);
        let (lower, upper) = (self.peek(count + 2), self.peek(count + 1));
        let (callee, hint, first) = match (lower.value, upper.value) {
            (Value::Null, _) => (values[1], upper.hint, None),
            (_, Value::Null) => (values[0], lower.hint, None),
            _ => (values[0], lower.hint, Some(values[1])),
        };
        // The callee may use the place in front of the arguments.
        let all: Vec<_> = first.into_iter().chain(values[2..].iter().copied()).collect();
        all.iter().enumerate().for_each(|(index, &each)| self.write(self.scratch, 8 + 8 * index, each));
        let mut start = self.plus(self.ir.coerce(self.scratch, self.ir.word), 8);
        let keywords = if has_keywords { self.read(names, abi::OBJECT_SIZE) } else { self.ir.word(0) };
        let mut given = self.ir.binary(Sub, self.ir.word(all.len() as i64), keywords);
        // The runtime's `Owned`. CPython spreads a longer list of arguments than this has bits for.
        let items = self.take(count + 2);
        let present = items.iter().filter(|item| item.value != Value::Null);
        let bits = present.rev().fold(0, |bits, item| bits << 1 | i64::from(item.value.needs_release()));
        let mut owned = self.ir.word(bits);
        if let (Some(first), Value::Optional(_) | Value::Receiver(..)) = (first, upper.value) {
            let is_absent = self.is_null(first);
            owned = self.select(is_absent, self.ir.word(bits >> 2 << 1 | bits & 1), owned);
            start = self.select(is_absent, self.plus(start, 8), start);
            given = self.select(is_absent, self.ir.with(Add, given, -1), given);
        }
        let shortcut = self.shortcut(hint).filter(|_| !has_keywords);
        self.locate();
        let mut paths = self.paths();
        if let Some(shortcut) = shortcut {
            paths.attempt(|attempt| {
                let result = self.ask(&format!("call_{}", shortcut.name), &[callee, start, given]);
                attempt.require(self.ir.compare_with(NE, result, abi::NO_VALUE as i64));
                self.release_all(&items);
                [result]
            });
        } else if self.is_hot() && self.may_be_function(hint) {
            paths.attempt(|attempt| [self.call_compiled(attempt, &items, [callee, start, given, names])]);
        }
        paths.arrive(&[self.ask("call", &[self.thread, callee, start, given, names, owned])]);
        let result = paths.join()[0];
        self.raise_if(self.is_null(result));
        match (shortcut, hint) {
            (Some(Shortcut { gives_int: true, name, .. }), _) => {
                let hint = if name == "abs" { Hint::Unknown } else { Hint::Int };
                self.push_hinted(Value::Number(result, self.no_float()), hint);
            }
            (_, Hint::Global(name)) => {
                let hint = match self.tables.listing.names[name].as_str() {
                    "range" => Hint::Range,
                    "enumerate" => Hint::Enumeration,
                    "zip" => Hint::Zip,
                    _ => Hint::Unknown,
                };
                self.push_hinted(Value::Owned(result), hint);
            }
            _ => self.push(Value::Owned(result)),
        }
    }

    /// Whether a compiled function of this module has the callee's name, or the callee has none.
    fn may_be_function(&self, callee: Hint) -> bool {
        let (Hint::Global(name) | Hint::Method(name)) = callee else { return true };
        self.tables.defines(name)
    }

    /// Hands over the arguments, as the runtime's `handover` describes. `items` are the callee and those.
    fn call_compiled(
        &self,
        attempt: Attempt<'_, 'c>,
        items: &[Item<'c>],
        arguments: [Val<'c>; 4],
    ) -> Val<'c> {
        let (ir, callee) = (self.ir, arguments[0]);
        attempt.require(self.has_class(callee, "PyFunction_Type"));
        let target = self.read(callee, self.layout.function_call_target);
        let offset = abi::ENTRY_OFFSET as i64;
        attempt.require(ir.compare_with(EQ, ir.with(And, target, 2 * offset - 1), offset));
        attempt.require(ir.compare_with(EQ, self.read(ir.with(Sub, target, 8), 0), abi::ENTRY_MARK as i64));
        let mut present = items.iter().map(|item| item.value).filter(|&value| value != Value::Null);
        let function = present.next().expect("there is a callee");
        present.for_each(|argument| self.let_go(argument));
        let signature = ir.function_type([ir.word; 4].into_iter(), Some(ir.word));
        let target = built(ir.builder.build_int_to_ptr(
            target.into_int_value(),
            ir.context.ptr_type(Default::default()),
            "",
        ));
        let result =
            result(built(ir.builder.build_indirect_call(signature, target, &arguments.map(Into::into), "")));
        self.release_value(function);
        result
    }

    fn shortcut(&self, callee: Hint) -> Option<Shortcut> {
        let (Hint::Global(name) | Hint::Method(name)) = callee else { return None };
        let (name, is_method) = (&self.tables.listing.names[name], matches!(callee, Hint::Method(_)));
        let shortcut =
            abi::SHORTCUTS.into_iter().find(|each| each.name == name && each.owner.is_some() == is_method)?;
        (name != "range" || matches!(self.following(), Some(Op::GetIterator))).then_some(shortcut)
    }

    pub fn make_function(&self, number: Option<usize>) {
        let table = self.tables.function_table(number);
        let code = self.object(1);
        self.pop();
        self.locate();
        self.push_result(self.ask("make_function", &[self.frame, code, table]));
    }

    pub fn set_function(&self, field: FunctionField) {
        let offset = match field {
            FunctionField::Defaults => abi::FUNCTION_DEFAULTS,
            FunctionField::KeywordDefaults => abi::FUNCTION_KEYWORD_DEFAULTS,
            FunctionField::Closure => abi::FUNCTION_CLOSURE,
            FunctionField::Annotations => abi::FUNCTION_ANNOTATIONS,
            FunctionField::Annotate => abi::FUNCTION_ANNOTATE,
        };
        self.write(self.object(1), offset, self.settle(2));
        self.swap(2);
        self.pop();
    }

    pub fn apply(&self, apply: &Apply) {
        let mut inputs: Vec<_> = apply.reads.iter().map(|&depth| self.object(depth)).collect();
        for depth in (1..=apply.pops).rev() {
            inputs.push(if apply.steals { self.settle(depth) } else { self.object(depth) });
        }
        inputs.iter().enumerate().for_each(|(index, &each)| self.write(self.scratch, 8 * index, each));
        let operand = match apply.operand {
            Some(Operand::Name(name)) => self.tables.name(name),
            Some(Operand::Step(step)) => self.read(self.tables.object(step), 0),
            None => self.ir.word(0),
        };
        self.locate();
        let has_failed =
            self.fails(&apply.routine, &[self.scratch, self.ir.word(inputs.len() as i64), operand]);
        if apply.steals {
            self.take(apply.pops);
        }
        let operands = self.in_release_order(apply);
        // Unwinding releases from the top.
        self.stack.borrow_mut().extend(operands.iter().rev());
        self.exit_if(has_failed, self.unwinding(!apply.reraises), Expect::Otherwise);
        self.take(operands.len());
        let outputs = self.outputs(apply.pushes);
        operands.iter().for_each(|operand| self.release_value(operand.value));
        let hint = if apply.routine.starts_with("build_") { Hint::NoNumber } else { Hint::Unknown };
        outputs.into_iter().for_each(|output| self.push_hinted(Value::Owned(output), hint));
    }

    /// Takes off what the routine pops but does not take over. CPython releases the first of these first.
    fn in_release_order(&self, apply: &Apply) -> Vec<Item<'c>> {
        let mut operands = self.take(if apply.steals { 0 } else { apply.pops });
        let is_slicing = matches!(apply.routine.as_str(), "get_slice" | "set_slice");
        // The bounds die with their slice.
        let bounds = match is_slicing && self.version().releases_slice_before_its_object() {
            true => operands.split_off(operands.len() - 2),
            false => vec![],
        };
        if self.version().releases_last_operand_first()
            || matches!(apply.routine.as_str(), "build_dict" | "build_keyed_dict")
        {
            operands.reverse();
        }
        [bounds, operands].concat()
    }

    /// What a routine has left in the scratch array.
    pub fn outputs(&self, count: usize) -> Vec<Val<'c>> {
        (0..count).map(|index| self.read(self.scratch, 8 * index)).collect()
    }
}
