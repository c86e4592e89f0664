//! Statements.

use std::rc::Rc;

use rustpython_parser::ast as py;

use super::definition::Def;
use super::{Converter, Frame, require};
use crate::source::Span;
use crate::syntax::ast::{Alias, Expr, For, Handler, ModulePath, Stmt, StmtKind, Try, WithItem};
use crate::syntax::{Result, syntax_error};

const FUTURE_FEATURES: &str = "nested_scopes generators division absolute_import with_statement \
    print_function unicode_literals generator_stop annotations";

/// The parser has a separate type, with the same fields, for each `async` or starred statement.
macro_rules! def {
    ($def:ident, $is_async:literal) => {
        &Def {
            name: &$def.name,
            args: &$def.args,
            body: &$def.body,
            decorators: &$def.decorator_list,
            returns: $def.returns.as_deref(),
            type_params: &$def.type_params,
            is_async: $is_async,
        }
    };
}

impl Converter<'_> {
    pub fn statements(&mut self, statements: &[py::Stmt]) -> Result<Vec<Stmt>> {
        let convert = |statement| {
            let span = self.span(statement);
            Ok(Stmt { kind: self.nested(span, |this| this.statement(statement, span))?, span })
        };
        super::convert_all(statements, convert)
    }

    fn statement(&mut self, statement: &py::Stmt, span: Span) -> Result<StmtKind> {
        use py::Stmt as S;
        if let S::ImportFrom(import) = statement
            && import.module.as_deref() == Some("__future__")
        {
            return self.future(import, span);
        }
        self.allows_future = false;
        Ok(match statement {
            S::FunctionDef(def) => self.function(def!(def, false), span)?,
            S::AsyncFunctionDef(def) => self.function(def!(def, true), span)?,
            S::ClassDef(class) => self.class(class, span)?,
            S::TypeAlias(alias) => {
                require(self.input.version.minor >= 12, "the `type` statement needs Python 3.12", span)?;
                let name = self.target(&alias.name)?.name();
                StmtKind::TypeAlias(name.ok_or_else(|| syntax_error("invalid syntax", span))?)
            }
            S::Return(s) => {
                require(
                    !matches!(self.frame, Frame::Module | Frame::Class),
                    "'return' outside function",
                    span,
                )?;
                StmtKind::Return(self.optional(s.value.as_deref())?)
            }
            S::Delete(s) => {
                StmtKind::Delete(s.targets.iter().map(|t| self.deleted(t)).collect::<Result<_>>()?)
            }
            S::Assign(s) => StmtKind::Assign {
                targets: s.targets.iter().map(|target| self.target(target)).collect::<Result<_>>()?,
                value: Rc::new(self.expression(&s.value)?),
            },
            S::AnnAssign(s) => StmtKind::Annotated {
                target: self.single_target(&s.target, "only single target (not tuple) can be annotated")?,
                annotation: self.boxed(&s.annotation)?,
                value: self.optional(s.value.as_deref())?.map(Rc::new),
            },
            S::AugAssign(s) => StmtKind::Augmented {
                target: self.single_target(&s.target, "illegal expression for augmented assignment")?,
                op: super::expression::operator(s.op),
                value: self.expression(&s.value)?,
            },
            S::For(s) => self.for_loop(&s.target, &s.iter, [&s.body, &s.orelse], false)?,
            S::AsyncFor(s) => {
                require(self.frame == Frame::AsyncFunction, "'async for' outside async function", span)?;
                self.for_loop(&s.target, &s.iter, [&s.body, &s.orelse], true)?
            }
            S::While(s) => StmtKind::While {
                test: self.expression(&s.test)?,
                body: self.loop_body(&s.body)?,
                otherwise: self.statements(&s.orelse)?,
            },
            S::If(s) => StmtKind::If {
                test: self.expression(&s.test)?,
                body: self.statements(&s.body)?,
                otherwise: self.statements(&s.orelse)?,
            },
            S::With(s) => self.with(&s.items, &s.body, false)?,
            S::AsyncWith(s) => {
                require(self.frame == Frame::AsyncFunction, "'async with' outside async function", span)?;
                self.with(&s.items, &s.body, true)?
            }
            S::Match(s) => self.match_statement(s)?,
            S::Raise(s) => StmtKind::Raise {
                exception: self.optional(s.exc.as_deref())?,
                cause: self.optional(s.cause.as_deref())?,
            },
            S::Try(s) => self.try_statement([&s.body, &s.orelse, &s.finalbody], &s.handlers, false)?,
            S::TryStar(s) => self.try_statement([&s.body, &s.orelse, &s.finalbody], &s.handlers, true)?,
            S::Assert(s) => StmtKind::Assert {
                test: self.expression(&s.test)?,
                message: self.optional(s.msg.as_deref())?,
            },
            S::Import(s) => StmtKind::Import(self.aliases(&s.names)?),
            S::ImportFrom(s) => {
                let is_star = s.names.iter().any(|alias| alias.name.as_str() == "*");
                require(
                    !is_star || self.frame == Frame::Module,
                    "import * only allowed at module level",
                    span,
                )?;
                let level = s.level.map_or(0, |level| level.to_u32());
                let source = ModulePath { level, dotted: self.mangled(s.module.as_deref().unwrap_or("")) };
                StmtKind::ImportFrom { source, names: if is_star { vec![] } else { self.aliases(&s.names)? } }
            }
            S::Global(s) => StmtKind::Global(s.names.iter().map(|name| self.mangled(name)).collect()),
            S::Nonlocal(s) => {
                require(
                    self.frame != Frame::Module,
                    "nonlocal declaration not allowed at module level",
                    span,
                )?;
                StmtKind::Nonlocal(s.names.iter().map(|name| self.mangled(name)).collect())
            }
            S::Expr(s) => StmtKind::Expr(self.expression(&s.value)?),
            S::Pass(_) => StmtKind::Pass,
            S::Break(_) => require(self.in_loop, "'break' outside loop", span).map(|()| StmtKind::Break)?,
            S::Continue(_) => {
                require(self.in_loop, "'continue' not properly in loop", span).map(|()| StmtKind::Continue)?
            }
        })
    }

    /// Every feature is either always on, or about annotations, which are never evaluated.
    fn future(&self, import: &py::StmtImportFrom, span: Span) -> Result<StmtKind> {
        let is_first = self.allows_future && self.frame == Frame::Module;
        require(is_first, "from __future__ imports must occur at the beginning of the file", span)?;
        for alias in &import.names {
            let is_known = FUTURE_FEATURES.split(' ').any(|feature| feature == alias.name.as_str());
            require(is_known, &format!("future feature {} is not defined", alias.name), span)?;
        }
        Ok(StmtKind::Pass)
    }

    fn single_target(&mut self, target: &py::Expr, message: &str) -> Result<Expr> {
        let target = self.target(target)?;
        require(target.items().is_none(), message, target.span)?;
        Ok(target)
    }

    fn deleted(&mut self, target: &py::Expr) -> Result<Expr> {
        fn has_star(target: &Expr) -> bool {
            target.is_starred() || target.items().is_some_and(|items| items.iter().any(has_star))
        }
        let target = self.target(target)?;
        require(!has_star(&target), "cannot delete starred", target.span)?;
        Ok(target)
    }

    fn loop_body(&mut self, body: &[py::Stmt]) -> Result<Vec<Stmt>> {
        let outer = std::mem::replace(&mut self.in_loop, true);
        let body = self.statements(body);
        self.in_loop = outer;
        body
    }

    fn for_loop(
        &mut self,
        target: &py::Expr,
        iterable: &py::Expr,
        [body, otherwise]: [&[py::Stmt]; 2],
        is_async: bool,
    ) -> Result<StmtKind> {
        Ok(StmtKind::For(Box::new(For {
            target: self.target(target)?,
            iterable: self.expression(iterable)?,
            body: self.loop_body(body)?,
            otherwise: self.statements(otherwise)?,
            is_async,
        })))
    }

    fn with(&mut self, items: &[py::WithItem], body: &[py::Stmt], is_async: bool) -> Result<StmtKind> {
        let item = |item: &py::WithItem| {
            let target = item.optional_vars.as_deref().map(|target| self.target(target)).transpose()?;
            Ok(WithItem { manager: self.expression(&item.context_expr)?, target })
        };
        let items = items.iter().map(item).collect::<Result<_>>()?;
        Ok(StmtKind::With { items, body: self.statements(body)?, is_async })
    }

    fn try_statement(
        &mut self,
        [body, otherwise, finally]: [&[py::Stmt]; 3],
        clauses: &[py::ExceptHandler],
        is_star: bool,
    ) -> Result<StmtKind> {
        let body = self.statements(body)?;
        let mut handlers: Vec<Handler> = vec![];
        for py::ExceptHandler::ExceptHandler(clause) in clauses {
            if let Some(previous) = handlers.last() {
                require(previous.classes.is_some(), "default 'except:' must be last", previous.span)?;
            }
            let span = self.span(clause);
            let handler = Handler {
                classes: self.optional(clause.type_.as_deref())?,
                name: clause.name.as_ref().map(|name| self.variable(name, span)).transpose()?,
                body: self.statements(&clause.body)?,
                span,
            };
            let message = "'break', 'continue' and 'return' cannot appear in an except* block";
            require(!is_star || !jumps_out(&handler.body, false), message, span)?;
            handlers.push(handler);
        }
        let (otherwise, finally) = (self.statements(otherwise)?, self.finally_block(finally)?);
        Ok(StmtKind::Try(Rc::new(Try { body, handlers, otherwise, finally, is_star })))
    }

    fn aliases(&self, aliases: &[py::Alias]) -> Result<Vec<Alias>> {
        let convert = |alias: &py::Alias| {
            let first = alias.name.split('.').next().unwrap_or_default();
            let variable = self.variable(alias.asname.as_deref().unwrap_or(first), self.span(alias))?;
            Ok(Alias { name: self.mangled(&alias.name), variable, is_renamed: alias.asname.is_some() })
        };
        aliases.iter().map(convert).collect()
    }
}

fn jumps_out(body: &[Stmt], is_in_loop: bool) -> bool {
    body.iter().any(|statement| match &statement.kind {
        StmtKind::Return(_) => true,
        StmtKind::Break | StmtKind::Continue => !is_in_loop,
        kind => {
            let is_loop = matches!(kind, StmtKind::While { .. } | StmtKind::For { .. });
            let mut blocks = statement.blocks().into_iter().enumerate();
            blocks.any(|(index, block)| jumps_out(block, is_in_loop || is_loop && index == 0))
        }
    })
}
