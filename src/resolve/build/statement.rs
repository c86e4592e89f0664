//! Statements.

use super::Builder;
use crate::syntax::ast::{ComprehensionKind, Expr, ExprKind, Stmt, StmtKind};

impl Builder<'_> {
    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            self.as_statement(statement, |this| this.statement(statement));
        }
    }

    pub(super) fn as_statement(&mut self, statement: &Stmt, lower: impl FnOnce(&mut Self)) {
        if self.is_reachable() {
            let outer = std::mem::replace(&mut self.statement, statement.span.start);
            self.at(statement.span, lower);
            self.statement = outer;
        }
    }

    pub(super) fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Function(def) => self.define_function(def),
            StmtKind::Class(def) => self.define_class(def),
            StmtKind::TypeAlias(name) => {
                let text = self.string(*name);
                let alias = self.call_helper(("_syntax", "TypeAliasType"), &[text]);
                self.write(*name, alias);
            }
            StmtKind::Return(value) => {
                let value = self.optional(value.as_ref());
                self.return_value(value);
            }
            StmtKind::Delete(targets) => targets.iter().for_each(|target| self.delete(target)),
            StmtKind::Assign { targets, value } => self.assignment(targets, value),
            StmtKind::Annotated { target, value: Some(value), .. } => {
                self.assignment(std::slice::from_ref(target), value);
            }
            StmtKind::Annotated { target, value: None, .. } => self.evaluate_parts(target),
            StmtKind::Augmented { target, op, value } => self.augmented(target, *op, value),
            StmtKind::For(each) => self.for_loop(each),
            StmtKind::While { test, body, otherwise } => self.while_loop(test, body, otherwise),
            StmtKind::If { test, body, otherwise } => self.if_statement(test, body, otherwise),
            StmtKind::With { items, body, is_async } => {
                self.conditionally(|this| this.with(items, body, *is_async))
            }
            StmtKind::Match { subject, cases } => {
                self.conditionally(|this| this.match_statement(subject, cases))
            }
            StmtKind::Raise { exception, cause } => self.raise(exception.as_ref(), cause.as_ref()),
            StmtKind::Try(attempt) => self.conditionally(|this| this.try_statement(attempt)),
            StmtKind::Assert { test, message } => self.assert(test, message.as_ref()),
            StmtKind::Import(aliases) => aliases.iter().for_each(|alias| self.import(alias)),
            StmtKind::ImportFrom { source, names } => self.import_from(*source, names),
            StmtKind::Expr(expr) => {
                if expr.constant().is_none() {
                    let is_dropped_first = matches!(&expr.kind, ExprKind::Comprehension(it) if it.kind != ComprehensionKind::Generator)
                        && self.program.version.drops_unused_comprehension_first();
                    self.stored_at_once = is_dropped_first.then_some(expr.span);
                    let value = self.expression(expr);
                    self.keep_all((!is_dropped_first).then_some(value));
                }
            }
            StmtKind::Global(_) | StmtKind::Nonlocal(_) | StmtKind::Pass => {}
            StmtKind::Break => self.leave_loop(true),
            StmtKind::Continue => self.leave_loop(false),
        }
    }

    fn evaluate_parts(&mut self, target: &Expr) {
        if let ExprKind::Attribute(object, _) | ExprKind::Subscript(object, _) = &target.kind {
            self.expression(object);
        }
        if let ExprKind::Subscript(_, index) = &target.kind {
            self.expression(index);
        }
    }

    fn if_statement(&mut self, test: &Expr, body: &[Stmt], otherwise: &[Stmt]) {
        let (skip, end) = (self.new_block(), self.new_block());
        self.require(test, true, skip);
        let was_unconditional = self.is_unconditional;
        self.is_unconditional &= !self.is_reachable() || !self.reachable.contains(skip);
        self.statements(body);
        self.jump(end, skip);
        self.statements(otherwise);
        self.fall_into(end);
        self.is_unconditional = was_unconditional;
    }

    fn assert(&mut self, test: &Expr, message: Option<&Expr>) {
        let holds = self.new_block();
        self.require(test, false, holds);
        let message = self.conditionally(|this| message.map(|message| this.expression(message)));
        self.raise_with(("_syntax", "fail_assertion"), message.as_slice());
        self.start(holds);
    }
}
