//! `def` and `lambda`.

use std::rc::Rc;

use super::Builder;
use crate::diagnostics::Code;
use crate::hir::{BinaryOp, Binding, Constant, Member, Op, ParamDefault, Reg};
use crate::resolve::functions::is_hint;
use crate::resolve::refusal;
use crate::resolve::scope::{Lookup, ScopeKind};
use crate::resolve::statics::is_static_function;
use crate::syntax::ast::{Expr, ExprKind, FunctionDef, ScopeId};

impl Builder<'_> {
    pub(super) fn define_function(&mut self, def: &Rc<FunctionDef>) {
        if let Lookup::Variable(id) = self.env.scopes.lookup(self.scope, def.variable)
            && let Some(member) = self.program.variable_member(&self.env, id)
            && !matches!(member, Member::Value(_))
        {
            return self.define_method(def, member, self.env.scopes.variables[id].is_read);
        }
        let is_user = self.env.is_user();
        if def.name == "__getattr__" && is_user && self.scope == ScopeId::MODULE {
            let reason = "a compiled module has only the attributes that its statements bind";
            let help = "call the function by name, or drop `--strict` to run on CPython";
            self.refused_value(refusal(
                Code::DynamicShape,
                "a module's `__getattr__` cannot be compiled",
                def.span,
                reason,
                help,
            ));
            return;
        }
        let applied = &def.decorators[..def.decorators.len() - usize::from(self.is_marked_coroutine(def))];
        let decorators = applied.iter().filter(|decorator| is_user || !is_hint(decorator));
        let mut decorators = self.decorators(decorators);
        for (expr, decorator) in &mut decorators {
            if matches!(expr.kind, ExprKind::Attribute(_, name) if name == "register") {
                *decorator = self.with_annotation(*decorator, def);
            }
        }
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

    /// Whether it is a generator directly below `types.coroutine`, which only makes its generators awaitable.
    pub(super) fn is_marked_coroutine(&mut self, def: &FunctionDef) -> bool {
        let scope = &self.env.scopes.scopes[def.scope];
        let outer = scope.parent.filter(|_| self.env.is_user() && scope.yields && !def.is_async);
        outer.zip(def.decorators.last()).is_some_and(|(outer, decorator)| {
            self.program.library_item(&self.env, outer, decorator) == Some("coroutine")
        })
    }

    /// `singledispatch` is the one reader of annotations, so its `register` is told what the first one names.
    fn with_annotation(&mut self, decorator: Reg, def: &FunctionDef) -> Reg {
        let annotation = def.params.iter().find_map(|param| param.annotation.as_ref());
        let Some(classes) = annotation.and_then(|annotation| self.annotated_classes(annotation)) else {
            return decorator;
        };
        let classes = classes.into_iter().map(|class| self.load(class)).collect();
        let classes = self.emit(Op::Tuple(classes));
        self.call_helper(("_dispatch", "with_annotation"), &[decorator, classes])
    }

    fn annotated_classes(&mut self, annotation: &Expr) -> Option<Vec<Binding>> {
        match &annotation.kind {
            ExprKind::Constant(Constant::None) => Some(vec![Binding::Constant(Constant::None)]),
            ExprKind::Binary(BinaryOp::Or, left, right) => {
                Some([self.annotated_classes(left)?, self.annotated_classes(right)?].concat())
            }
            _ => Some(vec![Binding::Class(self.program.static_class(&self.env, self.scope, annotation)?)]),
        }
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
        let closure = self.emit(Op::Closure(function, captures));
        // In CPython a function that calls itself is in a cycle, so its captures outlive its last use.
        if self.keeps_locals() && self.env.scopes.scopes[def.scope].itself.is_some() {
            self.effect(Op::SetAttr { object: closure, name: "$itself".into(), value: closure });
        }
        closure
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
