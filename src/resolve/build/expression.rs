//! Expressions.

use super::Builder;
use crate::diagnostics::Diagnostic;
use crate::hir::{Binding, Constant, ModuleId, Op, Reg};
use crate::ids::Name;
use crate::resolve::fault;
use crate::resolve::scope::Lookup;
use crate::syntax::ast::{Expr, ExprKind};

impl Builder<'_> {
    /// The result may be a variable's own register.
    pub(super) fn expression(&mut self, expr: &Expr) -> Reg {
        self.at(expr.span, |this| this.value(expr))
    }

    pub(super) fn expressions(&mut self, exprs: &[Expr]) -> Vec<Reg> {
        exprs.iter().map(|expr| self.expression(expr)).collect()
    }

    /// An absent expression is `None`.
    pub(super) fn optional(&mut self, expr: Option<&Expr>) -> Reg {
        match expr {
            Some(expr) => self.expression(expr),
            None => self.none(),
        }
    }

    fn value(&mut self, expr: &Expr) -> Reg {
        let op = match &expr.kind {
            ExprKind::Constant(constant) => Op::Load(Binding::Constant(*constant)),
            ExprKind::Bytes(text) => {
                Op::Load(self.program.hoisted_call(("_bytes", "from_latin1"), vec![Constant::Str(*text)]))
            }
            ExprKind::Imaginary(value) => {
                let parts = [0.0, *value].map(|part: f64| self.constant(Constant::Float(part.to_bits())));
                return self.call_builtin("complex", &parts);
            }
            ExprKind::FString(pieces) => return self.f_string(pieces),
            ExprKind::Name(name) => return self.read(*name),
            ExprKind::Attribute(object, name) => return self.attribute(object, *name),
            ExprKind::Subscript(object, index) => {
                let object = self.expression(object);
                if let ExprKind::Slice(parts) = &index.kind {
                    let [lower, upper, step] = self.slice_parts(parts);
                    Op::GetSlice { object, lower, upper, step }
                } else {
                    Op::GetItem(object, self.expression(index))
                }
            }
            ExprKind::Slice(parts) => {
                let parts = self.slice_parts(parts);
                return self.call_builtin("slice", &parts);
            }
            ExprKind::Starred(_) => unreachable!("displays and calls take their own stars"),
            ExprKind::Tuple(items) => return self.tuple(items),
            ExprKind::List(items) => return self.list(items),
            ExprKind::Set(items) => return self.set(items),
            ExprKind::Dict(entries) => return self.dict(entries),
            ExprKind::Unary(op, operand) => Op::Unary(*op, self.expression(operand)),
            ExprKind::Not(operand)
                if matches!(operand.kind, ExprKind::Logical { .. }) && !self.counts_tests() =>
            {
                return self.truth(expr);
            }
            ExprKind::Not(operand) => Op::Not(self.expression(operand)),
            ExprKind::Binary(op, left, right) => match self.percent_format(*op, left, right) {
                Some(text) => return text,
                None => Op::Binary(*op, self.expression(left), self.expression(right)),
            },
            ExprKind::Logical { is_and, operands } => return self.logical(*is_and, operands),
            ExprKind::Compare(first, rest) => match self.version_test(expr) {
                Some(truth) => return self.constant(Constant::Bool(truth)),
                None => return self.comparison_chain(first, rest),
            },
            ExprKind::Conditional { test, then, otherwise } => {
                return self.conditional(test, then, otherwise);
            }
            ExprKind::Walrus(name, value) => return self.walrus(*name, value),
            ExprKind::Call(callee, arguments) => return self.call(expr, callee, arguments),
            ExprKind::Lambda(def) => return self.function_value(def),
            ExprKind::Comprehension(comprehension) => return self.comprehension(comprehension),
            ExprKind::Await(value) => {
                let value = self.expression(value);
                return self.await_value(value);
            }
            ExprKind::Yield(value) => {
                let value = self.optional(value.as_deref());
                return self.yield_value(value);
            }
            ExprKind::YieldFrom(value) => {
                let value = self.expression(value);
                return self.delegate("$delegate_to", value);
            }
        };
        self.emit(op)
    }

    fn slice_parts(&mut self, parts: &[Option<Expr>; 3]) -> [Reg; 3] {
        parts.each_ref().map(|part| self.optional(part.as_ref()))
    }

    fn walrus(&mut self, name: Name, value: &Expr) -> Reg {
        let value = self.expression(value);
        let value = self.snapshot(value);
        let register = self.conditionally(|this| this.write(name, value));
        match self.env.scopes.lookup(self.scope, name) {
            Lookup::Variable(id) if self.env.scopes.variables[id].walruses_in(self.statement) == 1 => {
                register
            }
            _ => value,
        }
    }

    fn attribute(&mut self, object: &Expr, name: Name) -> Reg {
        if let Some(value) = self.module_attribute(object, name) {
            return value;
        }
        let name = self.env.attribute(name);
        let op = match self.super_object(object) {
            Some((class, receiver)) => Op::SuperAttr { class, receiver, name },
            None => Op::GetAttr(self.expression(object), name),
        };
        self.emit(op)
    }

    /// The library module that `expr` certainly is.
    pub(super) fn library_module(&mut self, expr: &Expr) -> Option<ModuleId> {
        expr.last_name()?;
        match self.program.static_value(&self.env, self.scope, expr)? {
            Binding::Module(module) if self.program.modules[module].is_library => Some(module),
            _ => None,
        }
    }

    /// Reads `object.name`, if the object is a library module.
    pub(super) fn module_attribute(&mut self, object: &Expr, name: Name) -> Option<Reg> {
        let module = self.library_module(object)?;
        if self.env.is_user() {
            // The import may not have run.
            self.expression(object);
        }
        self.supplement(module, name).or_else(|| {
            Some(match self.program.static_member(&self.env, module, name) {
                Some(binding) => self.load(binding),
                None => self.emit(Op::Refuse(self.not_native(module, name))),
            })
        })
    }

    pub(super) fn not_native(&self, module: ModuleId, name: Name) -> Box<Diagnostic> {
        let diagnostic = self.program.not_native(module, name).at(self.span);
        if self.env.is_user() { Box::new(diagnostic) } else { fault(diagnostic.message, self.span) }
    }
}
