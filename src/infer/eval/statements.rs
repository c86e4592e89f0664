//! Evaluates one statement, and the reads and writes of variables.

use super::Frame;
use super::calls::DIRECT_METHOD;
use super::recovery::REFUSED;
use crate::abi::ErrorKind;
use crate::hir::{self, Binding, Constant, GlobalId, Reg, VariableScope};
use crate::ids::Name;
use crate::infer::heap::{Slot, Static};
use crate::infer::specs::{Access, Code, Operator};
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Family, Singleton, Type};

const UNBOUND: Atom = Atom::Single(Singleton::Unbound);

impl Frame<'_, '_> {
    pub(super) fn statement(&mut self, op: &hir::Op) -> Option<Value> {
        let result = self.operation(op)?;
        if self.is_user
            && self.body.ty(result) == Type::STR
            && let Some(prefix) = self.result_prefix(op)
        {
            self.body.info_mut(result).prefix = Some(prefix);
        }
        Some(result)
    }

    fn operation(&mut self, op: &hir::Op) -> Option<Value> {
        use hir::Op::*;
        match *op {
            Load(binding) => self.binding(binding),
            Copy(reg) => Some(self.register(reg)),
            StoreGlobal { global, value, always } => {
                let value = self.read(value)?;
                Some(self.store_static(Static::Global(global), value, always))
            }
            DeleteGlobal(global) => self.delete_global(global),
            ClearGlobal(global) => self.delete_static(Static::Global(global), |frame| Some(frame.none())),
            CheckBound { value, name, scope } => self.check_bound(value, name, scope),
            Keep(reg) | KeepInTraceback(reg) => {
                let value = self.register(reg);
                self.effect(if matches!(op, Keep(_)) { Op::Keep } else { Op::KeepInTraceback }, &[value]);
                Some(value)
            }
            KeepStack { is_newest_first, in_traceback } => {
                self.keep_stack(is_newest_first, if in_traceback { Op::KeepInTraceback } else { Op::Keep });
                Some(self.none())
            }
            Unary(op, a) => self.with([a], |frame, [a]| frame.unary(op, a)),
            Binary(op, a, b) => self.with([a, b], |frame, [a, b]| frame.operator(Operator::Binary(op), a, b)),
            InPlace(op, a, b) => {
                self.with([a, b], |frame, [a, b]| frame.operator(Operator::InPlace(op), a, b))
            }
            Compare(op, a, b) => {
                self.with([a, b], |frame, [a, b]| frame.operator(Operator::Compare(op), a, b))
            }
            Is(a, b) => {
                let (a, b) = (self.register(a), self.register(b));
                self.is(a, b)
            }
            Contains { container, item } => {
                self.with([container, item], |frame, [a, b]| frame.contains(a, b))
            }
            Not(a) => self.with([a], |frame, [a]| frame.truth(a).map(|truth| frame.not(truth))),

            GetAttr(object, name) => self.access_register(object, Access::Get, name, &[]),
            SetAttr { object, name, value } => {
                let value = self.read(value)?;
                self.access_register(object, Access::Set, name, &[value])
            }
            DelAttr(object, name) => {
                self.on_each(object, |frame, object| frame.delete_attribute(object, name))
            }
            SuperAttr { class, receiver, name } => {
                self.on_each(receiver, |frame, receiver| frame.super_attribute(class, receiver, name))
            }
            GetItem(object, index) => {
                let index = self.read(index)?;
                self.on_each(object, |frame, object| frame.item(object, index))
            }
            GetSlice { object, lower, upper, step } => self.with([lower, upper, step], |frame, bounds| {
                frame.on_each(object, |frame, object| frame.slice(object, bounds))
            }),
            SetItem { object, index, value } => self.with([index, value], |frame, [index, value]| {
                frame.on_each(object, |frame, object| frame.set_item(object, index, value))
            }),
            DelItem(object, index) => {
                let index = self.read(index)?;
                self.on_each(object, |frame, object| frame.delete_item(object, index))
            }

            Tuple(ref items) => self.read_all(items).map(|items| self.tuple_display(items)),
            Unpack(source, count) => {
                self.on_each(source, |frame, source| frame.unpack(source, count as usize))
            }
            Iter(source) => self.on_each(source, Self::iterate),
            Step(iterator) => self.with([iterator], |frame, [iterator]| frame.split(iterator, Self::step)),

            Call(callee, ref arguments) => {
                let callee = self.read(callee)?;
                let arguments = self.arguments(arguments, &|_| Some(callee))?;
                self.call_from_stack(callee, &arguments)
            }
            LoadMethod(object, name) => self.access_register(object, Access::LoadMethod, name, &[]),
            CallMethod { object, name, method, ref arguments } => {
                let (object, method) = (self.read(object)?, self.read(method)?);
                let arguments = self.arguments(arguments, &|frame| {
                    frame.split(object, |frame, object| match frame.direct_method(frame.atom(object), name) {
                        Some(_) => frame.attribute(object, name),
                        None => frame.narrow_to(method, |atom| atom != DIRECT_METHOD),
                    })
                })?;
                self.call_any_method(object, name, method, &arguments)
            }
            CallSuper { class, receiver, name, ref arguments } => {
                let arguments = self.arguments(arguments, &|frame| {
                    frame.on_each(receiver, |frame, receiver| frame.super_attribute(class, receiver, name))
                })?;
                self.on_each(receiver, |frame, receiver| frame.call_super(class, receiver, name, &arguments))
            }

            Closure(function, ref captures) => {
                let captures: Vec<_> = captures.iter().map(|&reg| self.register(reg)).collect();
                Some(self.closure(function, &captures))
            }
            Generator(function, ref captures) => {
                let captures: Vec<_> = captures.iter().map(|&reg| self.register(reg)).collect();
                self.generator(function, &captures)
            }
            Itself => self.itself.or_else(|| self.own_function()),
            Capture(index) => self.capture(self.itself?, index),
            NewCell(value) => {
                let value = self.register(value);
                Some(self.cell(value))
            }
            LoadCell(cell) => self.with([cell], |frame, [cell]| frame.load_field(cell, cell_content())),
            StoreCell { cell, value } => {
                let (cell, value) = (self.read(cell)?, self.register(value));
                Some(self.store_field(cell, cell_content(), value))
            }
            DefineClass(class) => {
                self.effect(Op::DefineClass(class), &[]);
                Some(self.none())
            }
            Refuse(ref diagnostic) => self.refuse((**diagnostic).clone()),
        }
    }

    fn own_function(&mut self) -> Option<Value> {
        match self.inference.specs.all[self.site.spec].code {
            Code::Function(function) => Some(self.constant(Atom::function(function))),
            Code::Operator(_) | Code::Access(..) => None,
        }
    }

    /// The value of a register that is known to be bound.
    pub(super) fn read(&mut self, reg: Reg) -> Option<Value> {
        let value = self.register(reg);
        let is_absent = |atom| atom == UNBOUND || atom == REFUSED;
        if self.inference.heap.types.atoms(self.body.ty(value)).iter().any(|&atom| is_absent(atom)) {
            return self
                .narrow_to(value, |atom| !is_absent(atom))
                .or_else(|| self.narrow_to(value, |atom| atom == REFUSED));
        }
        Some(value)
    }

    fn read_all(&mut self, regs: &[Reg]) -> Option<Vec<Value>> {
        regs.iter().map(|&reg| self.read(reg)).collect()
    }

    fn with<const N: usize>(
        &mut self,
        regs: [Reg; N],
        evaluate: impl FnOnce(&mut Self, [Value; N]) -> Option<Value>,
    ) -> Option<Value> {
        let values: [Value; N] = self.read_all(&regs)?.try_into().ok()?;
        evaluate(self, values)
    }

    /// Splits a register's value, and afterwards narrows it to the members that did not raise.
    pub(super) fn on_each(
        &mut self,
        reg: Reg,
        mut arm: impl FnMut(&mut Self, Value) -> Option<Value>,
    ) -> Option<Value> {
        let value = self.read(reg)?;
        let mut failed: Vec<Family> = vec![];
        let result = self.split(value, |frame, member| {
            let result = arm(frame, member);
            if result.is_none() {
                failed.extend(frame.atoms(member).iter().map(|atom| atom.family()));
            }
            result
        })?;
        if !failed.is_empty() {
            self.graph.registers[reg] = self.narrow_to(value, |atom| !failed.contains(&atom.family()));
        }
        Some(result)
    }

    fn check_bound(&mut self, reg: Reg, name: Name, scope: VariableScope) -> Option<Value> {
        let value = self.register(reg);
        let check = |frame: &mut Self, bound, is_unbound: bool| {
            match scope {
            _ if !is_unbound => Some(bound),
            VariableScope::Module => frame.undefined(name),
            VariableScope::Local => frame.raise(
                ErrorKind::UnboundLocalError,
                &format!("cannot access local variable '{name}' where it is not associated with a value"),
            ),
            VariableScope::Free => frame.raise(
                ErrorKind::NameError,
                &format!(
                    "cannot access free variable '{name}' where it is not associated with a value in enclosing scope"
                ),
            ),
        }
        };
        self.graph.registers[reg] = Some(self.split_by(value, |_, atom| atom == UNBOUND, check)?);
        self.graph.registers[reg]
    }

    fn undefined(&mut self, name: Name) -> Option<Value> {
        self.raise(ErrorKind::NameError, &format!("name '{name}' is not defined"))
    }

    pub(super) fn binding(&mut self, binding: Binding) -> Option<Value> {
        let atom = match binding {
            Binding::Global(global) => {
                let name = self.inference.program.globals[global].name;
                return self.global(global, |frame| frame.undefined(name));
            }
            Binding::Function(function) => Atom::function(function),
            Binding::Class(class) => Atom::class(class),
            Binding::Module(module) => Atom::Single(Singleton::Module(module)),
            Binding::Constant(constant) => match constant {
                Constant::None => Atom::NONE,
                Constant::Bool(value) => Atom::bool(value),
                Constant::Int(value) => Atom::IntLiteral(value.into()),
                Constant::BigInt(digits) => match digits.parse() {
                    Ok(value) => Atom::IntLiteral(value),
                    Err(_) => return Some(self.compute(Op::BigInt(digits), &[], Type::INT)),
                },
                Constant::Float(bits) => Atom::FloatLiteral(bits),
                Constant::Str(text) => Atom::StrLiteral(text),
                Constant::Ellipsis => Atom::Single(Singleton::Ellipsis),
                Constant::NotImplemented => Atom::Single(Singleton::NotImplemented),
                Constant::Done => Atom::Single(Singleton::Done),
                Constant::Missing => Atom::Single(Singleton::Missing),
                Constant::Unbound => UNBOUND,
            },
        };
        Some(self.constant(atom))
    }

    pub(super) fn global(
        &mut self,
        id: GlobalId,
        unset: impl Fn(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let target = Static::Global(id);
        let hir::Global { initializer, shadows, .. } = self.inference.program.globals[id];
        if let Some(initializer) = initializer {
            let is_set = self.compute(Op::HasStatic(target), &[], Type::BOOL);
            self.branch(is_set, |frame, is_set| match is_set {
                true => Some(frame.none()),
                false => {
                    frame.enter_function(initializer, vec![]).map(|it| frame.store_static(target, it, false))
                }
            })?;
            let ty = self.static_type(target);
            return self.load(Op::LoadStatic(target), &[], ty);
        }
        self.load_static_or(target, |frame| match shadows {
            Some(builtin) => frame.binding(builtin),
            None => unset(frame),
        })
    }

    pub(super) fn static_type(&mut self, target: Static) -> Type {
        let heap = &mut self.inference.heap;
        heap.read(heap.statics, Slot::Static(target))
    }

    pub(super) fn load_static_or(
        &mut self,
        target: Static,
        mut unset: impl FnMut(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        self.with_static(target, |frame, value| value.or_else(|| unset(frame)))
    }

    /// Runs `arm` with the variable's value, and for when it is unset.
    pub(super) fn with_static(
        &mut self,
        target: Static,
        arm: impl FnMut(&mut Self, Option<Value>) -> Option<Value>,
    ) -> Option<Value> {
        let ty = self.static_type(target);
        self.with_optional([Op::HasStatic(target), Op::LoadStatic(target)], &[], ty, arm)
    }

    pub(super) fn store_static(&mut self, target: Static, value: Value, always: bool) -> Value {
        let heap = &mut self.inference.heap;
        heap.grow(heap.statics, Slot::Static(target), self.body.ty(value));
        self.effect(Op::StoreStatic { target, always }, &[value]);
        self.none()
    }

    fn delete_global(&mut self, global: GlobalId) -> Option<Value> {
        let name = self.inference.program.globals[global].name;
        self.delete_static(Static::Global(global), |frame| frame.undefined(name))
    }

    pub(super) fn delete_static(
        &mut self,
        target: Static,
        unset: impl Fn(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        self.with_static(target, |frame, value| match value {
            Some(_) => {
                frame.effect(Op::DeleteStatic(target), &[]);
                Some(frame.none())
            }
            None => unset(frame),
        })
    }
}

pub(super) fn cell_content() -> Name {
    Name::from("$content")
}
