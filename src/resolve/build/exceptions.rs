//! `raise`, `try` and `with`.

use std::rc::Rc;

use super::Builder;
use super::cleanup::Cleanup;
use crate::diagnostics::Code;
use crate::hir::{BlockId, Constant, Reg, Terminator};
use crate::resolve::refusal;
use crate::syntax::ast::{Expr, Handler, Stmt, StmtKind, Try, WithItem};

impl Builder<'_> {
    pub(super) fn raise(&mut self, exception: Option<&Expr>, cause: Option<&Expr>) {
        let Some(exception) = exception else { return self.reraise() };
        let exception = self.expression(exception);
        match cause.map(|cause| self.expression(cause)) {
            Some(cause) => self.raise_with(("_support", "raise_from"), &[exception, cause]),
            None => self.raise_with(("_support", "raise_exception"), &[exception]),
        }
    }

    fn reraise(&mut self) {
        let innermost = self.regions.iter().rev().find_map(|region| match region.cleanup {
            Cleanup::Handling { exception, .. } => Some(exception),
            _ => None,
        });
        match innermost {
            Some(exception) => self.rethrow(exception),
            None => self.raise_with(("_support", "reraise_current"), &[]),
        }
    }

    fn rethrow(&mut self, exception: Reg) {
        self.call_helper(("_support", "rethrow"), &[exception]);
        self.mark_reraise();
        self.terminate(Terminator::Unreachable);
    }

    pub(super) fn try_statement(&mut self, attempt: &Rc<Try>) {
        if attempt.is_star && self.program.is_extension_twin() {
            let (reason, help) = ("a group cannot be handed to CPython", "use `except`");
            let span = attempt.handlers[0].span;
            self.refuse(refusal(Code::Unsupported, "`except*` cannot be compiled here", span, reason, help));
            return;
        }
        if attempt.finally.is_empty() {
            return self.try_except(attempt);
        }
        let finally = Cleanup::Finally(attempt.clone());
        if !self.env.is_user() {
            return self.protect(finally, |this| this.try_except(attempt));
        }
        let (failed, after) = (self.new_block(), self.new_block());
        self.region(finally, Some(failed), |this| this.try_except(attempt));
        self.jump(after, failed);
        self.handling(!is_quiet(&attempt.finally), |this, exception| {
            this.region(Cleanup::Failing, this.handler, |this| this.statements(&attempt.finally));
            this.rethrow(exception);
        });
        self.start(after);
    }

    /// Takes the pending exception. If `is_visible`, it is also the one that `lower` is seen to handle.
    fn handling(&mut self, is_visible: bool, lower: impl FnOnce(&mut Self, Reg)) {
        let exception = self.call_helper(("_support", "catch"), &[]);
        if self.holds_frames() {
            self.call_helper(("_runtime", "hold_frames"), &[exception]);
        }
        if is_visible {
            let previous = Some(self.call_helper(("_support", "enter_handler"), &[exception]));
            self.protect(Cleanup::Handling { exception, previous }, |this| lower(this, exception));
        } else {
            self.region(Cleanup::Handling { exception, previous: None }, self.handler, |this| {
                lower(this, exception)
            });
        }
    }

    fn try_except(&mut self, attempt: &Try) {
        let Some(first) = attempt.handlers.first() else { return self.statements(&attempt.body) };
        let (failed, after) = (self.new_block(), self.new_block());
        let polls = self.polls()
            && !self.program.is_extension_twin()
            && attempt.handlers.iter().any(Handler::may_catch_memory_error);
        self.region(Cleanup::Nothing, Some(failed), |this| {
            let cleanup = if polls { Cleanup::Poll } else { Cleanup::Nothing };
            this.region(cleanup, Some(failed), |this| this.statements(&attempt.body));
        });
        self.statements(&attempt.otherwise);
        self.jump(after, failed);
        if !self.env.is_user()
            && first.classes.as_ref().and_then(Expr::name).is_some_and(|name| name == "Pending")
        {
            self.statements(&first.body);
        } else if attempt.is_star {
            let mut clauses = None;
            self.handling(true, |this, exception| {
                clauses = Some(this.star_clauses(&attempt.handlers, exception))
            });
            // The part that was handled last outlives the group.
            self.keep_all(clauses);
        } else {
            let is_visible = self.env.is_user() && !attempt.handlers.iter().all(|each| self.is_silent(each));
            self.handling(is_visible, |this, exception| {
                let handled = this.new_block();
                for handler in &attempt.handlers {
                    this.at(handler.span, |this| this.except_clause(handler, exception, handled));
                }
                this.rethrow(exception);
                this.start(handled);
            });
        }
        self.fall_into(after);
    }

    /// Continues where the clause does not match.
    fn except_clause(&mut self, handler: &Handler, exception: Reg, handled: BlockId) {
        let unmatched = self.new_block();
        if let Some(classes) = &handler.classes {
            let value = self.expression(classes);
            if self.env.is_user() && !self.names_exceptions(classes) {
                self.call_helper(("_syntax", "check_catchable"), &[value]);
            }
            let matches = self.call_builtin("isinstance", &[exception, value]);
            self.continue_if(matches, true, unmatched);
        }
        self.handler_body(handler, exception);
        self.jump(handled, unmatched);
    }

    /// Each clause handles its part of a group, and what they all raise is put together at the end.
    fn star_clauses(&mut self, handlers: &[Handler], exception: Reg) -> Reg {
        let clauses = self.call_helper(("_exception_groups", "StarClauses"), &[exception]);
        for (handler, classes) in handlers.iter().filter_map(|it| Some((it, it.classes.as_ref()?))) {
            let (failed, next) = (self.new_block(), self.new_block());
            self.at(handler.span, |this| {
                let classes = this.expression(classes);
                let part = this.call_helper(("_exception_groups", "take_part"), &[clauses, classes]);
                this.continue_unless(part, Constant::None, next);
                this.region(Cleanup::Nothing, Some(failed), |this| {
                    let previous = Some(this.call_helper(("_support", "enter_handler"), &[part]));
                    let handling = Cleanup::Handling { exception: part, previous };
                    this.protect(handling, |this| this.handler_body(handler, part));
                });
            });
            self.jump(next, failed);
            let raised = self.call_helper(("_support", "catch"), &[]);
            self.call_helper(("_exception_groups", "add_raised"), &[clauses, raised]);
            self.fall_into(next);
        }
        let (outcome, handled) =
            (self.call_helper(("_exception_groups", "outcome"), &[clauses]), self.new_block());
        self.continue_unless(outcome, Constant::None, handled);
        self.rethrow(outcome);
        self.start(handled);
        clauses
    }

    fn handler_body(&mut self, handler: &Handler, exception: Reg) {
        match handler.name {
            Some(name) => {
                self.write(name, exception);
                self.protect(Cleanup::Unbind(name), |this| this.statements(&handler.body));
            }
            None => self.statements(&handler.body),
        }
    }

    /// Whether the clause can neither raise nor look at the exception.
    fn is_silent(&mut self, handler: &Handler) -> bool {
        is_quiet(&handler.body) && handler.classes.iter().all(|classes| self.names_exceptions(classes))
    }

    fn names_exceptions(&mut self, classes: &Expr) -> bool {
        classes.plain_items().unwrap_or(std::slice::from_ref(classes)).iter().all(|class| {
            let class = self.program.static_class(&self.env, self.scope, class);
            class.is_some_and(|class| self.program.derives_from(class, "BaseException"))
        })
    }

    pub(super) fn with(&mut self, items: &[WithItem], body: &[Stmt], is_async: bool) {
        let Some((item, inner)) = items.split_first() else { return self.statements(body) };
        let manager = self.expression(&item.manager);
        let manager = self.snapshot(manager);
        let mut value =
            self.call_helper(("_managers", if is_async { "async_enter" } else { "enter" }), &[manager]);
        if is_async {
            value = self.await_value(value);
        }
        let (failed, after) = (self.new_block(), self.new_block());
        self.region(Cleanup::With { manager, is_async }, Some(failed), |this| {
            item.target.iter().for_each(|target| this.assign(target, value));
            this.with(inner, body, is_async);
        });
        self.jump(after, failed);
        if is_async {
            self.handling(true, |this, exception| {
                let awaitable = this.call_helper(("_managers", "async_exit"), &[manager, exception]);
                let suppressed = this.new_block();
                this.region(Cleanup::Failing, this.handler, |this| {
                    let verdict = this.await_value(awaitable);
                    this.continue_if(verdict, false, suppressed);
                });
                this.rethrow(exception);
                this.start(suppressed);
            });
        } else {
            self.call_helper(("_managers", "exit_raising"), &[manager]);
            self.mark_reraise();
        }
        self.fall_into(after);
    }

    pub(super) fn exit_manager(&mut self, manager: Reg, is_async: bool) {
        let result = if is_async {
            let none = self.none();
            let awaitable = self.call_helper(("_managers", "async_exit"), &[manager, none]);
            self.await_value(awaitable)
        } else {
            self.call_helper(("_managers", "exit_normally"), &[manager])
        };
        self.keep_all([manager, result]);
    }
}

/// Whether the statements can neither raise nor look at the exception that is being handled.
fn is_quiet(statements: &[Stmt]) -> bool {
    statements.iter().all(|statement| match &statement.kind {
        StmtKind::Pass | StmtKind::Break | StmtKind::Continue | StmtKind::Return(None) => true,
        StmtKind::Return(Some(value)) => value.constant().is_some(),
        _ => statement.simple_assignment().is_some_and(|(_, value)| value.constant().is_some()),
    })
}
