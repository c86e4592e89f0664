//! `def` and `lambda`.

use std::rc::Rc;

use super::Builder;
use crate::hir::{Binding, Member, Op, ParamDefault, Reg};
use crate::resolve::functions::is_hint;
use crate::resolve::scope::{Lookup, ScopeKind};
use crate::resolve::statics::is_static_function;
use crate::syntax::ast::{Expr, FunctionDef, ScopeId};

impl Builder<'_> {
    pub(super) fn define_function(&mut self, def: &Rc<FunctionDef>) {
        if let Lookup::Variable(id) = self.env.scopes.lookup(self.scope, def.variable)
            && let Some(member) = self.program.variable_member(&self.env, id)
            && !matches!(member, Member::Value(_))
        {
            return self.define_method(def, member, self.env.scopes.variables[id].is_read);
        }
        let is_user = self.env.is_user();
        let decorators = def.decorators.iter().filter(|decorator| is_user || !is_hint(decorator));
        let decorators = self.decorators(decorators);
        let function = self.function_value(def);
        let mut value = self.decorate(function, &decorators);
        if self.env.scopes.scopes[self.scope].kind == ScopeKind::Class && def.decorators.is_empty() {
            value = match def.name.as_str() {
                "__new__" => self.call_builtin("staticmethod", &[value]),
                "__init_subclass__" | "__class_getitem__" => self.call_builtin("classmethod", &[value]),
                _ => value,
            };
        }
        self.write(def.variable, value);
    }

    /// A static member needs a value only for the rest of the class body.
    fn define_method(&mut self, def: &Rc<FunctionDef>, member: Member, is_read: bool) {
        self.defaults(def);
        if !is_read {
            return;
        }
        let function = self.program.scoped_function(&self.env, def);
        let function = self.load(Binding::Function(function));
        let value = match member {
            Member::StaticMethod(_) => self.call_builtin("staticmethod", &[function]),
            Member::ClassMethod(_) => self.call_builtin("classmethod", &[function]),
            _ => function,
        };
        self.write(def.variable, value);
    }

    pub(super) fn decorators<'e>(
        &mut self,
        decorators: impl Iterator<Item = &'e Expr>,
    ) -> Vec<(&'e Expr, Reg)> {
        decorators.map(|decorator| (decorator, self.expression(decorator))).collect()
    }

    pub(super) fn decorate(&mut self, value: Reg, decorators: &[(&Expr, Reg)]) -> Reg {
        let apply = |value, &(expr, decorator): &(&Expr, Reg)| {
            self.at(expr.span, |this| this.call_value(decorator, &[value]))
        };
        decorators.iter().rev().fold(value, apply)
    }

    pub(super) fn function_value(&mut self, def: &Rc<FunctionDef>) -> Reg {
        let function = self.program.scoped_function(&self.env, def);
        let defaults = self.defaults(def);
        if !def.is_lambda() && is_static_function(&self.env, def.scope) {
            return self.load(Binding::Function(function));
        }
        let captures = [self.captures(def.scope), defaults].concat();
        self.emit(Op::Closure(function, captures))
    }

    /// Evaluates the defaults, and gives those that the function object holds.
    fn defaults(&mut self, def: &Rc<FunctionDef>) -> Vec<Reg> {
        let function = self.program.scoped_function(&self.env, def);
        let mut captured = vec![];
        for (index, param) in def.params.iter().enumerate() {
            let Some(default) = param.default.as_ref().filter(|default| default.constant().is_none()) else {
                continue;
            };
            let value = self.expression(default);
            match self.program.functions[function].params[index].default {
                Some(ParamDefault::Static(Binding::Global(global))) => self.store_global(global, value),
                _ => captured.push(value),
            }
        }
        captured
    }

    /// The values and cells that a function of this scope captures.
    pub(super) fn captures(&mut self, scope: ScopeId) -> Vec<Reg> {
        let scopes = self.env.scopes.clone();
        scopes.scopes[scope].captures.iter().map(|&variable| self.register(variable)).collect()
    }
}
