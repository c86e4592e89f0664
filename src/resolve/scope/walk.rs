//! Visits the tree in the order of execution.

use std::rc::Rc;

use super::collect::{Collector, Place, UseKind};
use super::numbering::Emitted;
use super::{Consumer, Declaration, Definition, ScopeKind};
use crate::hir::ParamKind;
use crate::ids::Name;
use crate::source::Span;
use crate::syntax::ast::{
    Arguments, ClassDef, Comprehension, ComprehensionKind, Expr, ExprKind, FunctionDef, Handler, ModulePath,
    Pattern, PatternKind, Piece, ScopeId, Stmt, StmtKind, Try,
};

/// Builtins that keep neither the iterable that they are given nor their `key`.
const CONSUMERS: [&str; 12] =
    ["sum", "any", "all", "min", "max", "sorted", "list", "tuple", "set", "frozenset", "dict", "next"];

impl Collector {
    pub(super) fn statements(&mut self, statements: &[Stmt]) {
        for statement in statements {
            let place = Place { statement: statement.span, ..self.place };
            let is_top = self.result.frame(place.scope) == ScopeId::MODULE;
            let step = u32::from(is_top && !runs_no_code(statement));
            self.within(place, |this| this.statement(statement, step));
            self.epoch += step;
        }
    }

    /// `step` is 1 if the statement may run functions, before or after it binds its names.
    fn statement(&mut self, statement: &Stmt, step: u32) {
        let span = statement.span;
        self.epoch += step;
        match &statement.kind {
            StmtKind::Function(def) => {
                self.function(def);
                self.epoch += step;
                self.bind(def.variable, Definition::Function(def.clone()));
            }
            StmtKind::Class(def) => {
                self.class(def);
                self.epoch += step;
                self.bind(def.variable, Definition::Class(def.clone()));
            }
            StmtKind::TypeAlias(name) => self.bind(*name, Definition::Other),
            StmtKind::Return(value) => {
                self.expressions(value);
                self.numbering.push(Emitted::Return);
            }
            StmtKind::Delete(targets) => targets.iter().for_each(|t| self.target(t, &Definition::Deletion)),
            StmtKind::Assign { targets, value } => self.assignment(targets, value, step),
            StmtKind::Annotated { target, value, .. } => {
                if let Some(name) = target.name() {
                    self.annotate(name, span);
                }
                match value {
                    Some(value) => self.assignment(std::slice::from_ref(target), value, step),
                    None if target.name().is_none() => self.expression(target),
                    None => {}
                }
            }
            StmtKind::Augmented { target, value, .. } => {
                self.expressions(target.name().map(|_| target));
                self.expression(value);
                self.target(target, &Definition::Other);
            }
            StmtKind::For(each) => {
                self.expression(&each.iterable);
                if each.is_async {
                    self.suspend(false, true);
                }
                self.repeatedly(|this| {
                    this.target(&each.target, &Definition::Other);
                    this.statements(&each.body);
                });
                self.conditionally(|this| this.statements(&each.otherwise));
            }
            StmtKind::While { test, body, otherwise } => {
                self.repeatedly(|this| {
                    this.expression(test);
                    this.statements(body);
                });
                self.conditionally(|this| this.statements(otherwise));
            }
            StmtKind::If { test, body, otherwise } => {
                self.expression(test);
                self.conditionally(|this| {
                    [body, otherwise].into_iter().for_each(|part| this.statements(part))
                });
            }
            StmtKind::With { items, body, is_async } => self.guarded(|this| {
                this.result.facts.observes_interrupts = true;
                if *is_async {
                    this.handling(|this| this.suspend(false, true));
                }
                for item in items {
                    this.managed(&item.manager);
                    item.target.iter().for_each(|target| this.target(target, &Definition::Other));
                }
                this.statements(body);
            }),
            StmtKind::Match { subject, cases } => {
                self.expression(subject);
                self.conditionally(|this| {
                    for case in cases {
                        this.pattern(&case.pattern);
                        case.pattern
                            .captures()
                            .into_iter()
                            .for_each(|name| this.bind(name, Definition::Other));
                        this.expressions(&case.guard);
                        this.statements(&case.body);
                    }
                });
            }
            StmtKind::Raise { exception, cause } => {
                match exception {
                    Some(exception) => self.raised(exception),
                    None => self.reraised(),
                }
                cause.iter().for_each(|it| self.look_at(it));
            }
            StmtKind::Try(attempt) => self.guarded(|this| this.try_statement(attempt)),
            StmtKind::Assert { test, message } => self.expressions(std::iter::once(test).chain(message)),
            StmtKind::Import(aliases) => {
                for alias in aliases {
                    self.result.facts.imports.push((ModulePath::absolute(alias.name), None));
                    self.bind(alias.variable, Definition::Import(*alias));
                }
            }
            StmtKind::ImportFrom { source, names } => {
                let starred = self.star_names.get(&span.start).filter(|_| names.is_empty()).cloned();
                let starred = starred.unwrap_or_default().into_iter().map(|name| (name, name));
                for (name, variable) in names.iter().map(|alias| (alias.name, alias.variable)).chain(starred)
                {
                    self.result.facts.imports.push((*source, Some(name)));
                    self.bind(variable, Definition::ImportFrom(*source, name));
                }
            }
            StmtKind::Global(names) => names.iter().for_each(|&n| self.declare(n, Declaration::Global, span)),
            StmtKind::Nonlocal(names) => {
                names.iter().for_each(|&n| self.declare(n, Declaration::Nonlocal, span))
            }
            StmtKind::Expr(expr) => self.expression(expr),
            StmtKind::Break | StmtKind::Continue => self.numbering.push(Emitted::LoopJump),
            StmtKind::Pass => {}
        }
    }

    fn assignment(&mut self, targets: &[Expr], value: &Rc<Expr>, step: u32) {
        self.expression(value);
        self.epoch += step;
        targets.iter().for_each(|target| self.target(target, &Definition::Value(value.clone())));
    }

    fn try_statement(&mut self, attempt: &Try) {
        let sees_memory_error = attempt.handlers.iter().any(Handler::may_catch_memory_error);
        self.result.facts.observes_interrupts |= sees_memory_error || !attempt.finally.is_empty();
        self.result.facts.keeps_exceptions |= attempt.is_star;
        let start = self.numbering.position();
        self.statements(&attempt.body);
        let handlers = self.numbering.position();
        for handler in &attempt.handlers {
            self.expressions(&handler.classes);
            handler.name.into_iter().for_each(|name| self.bind(name, Definition::Other));
            self.handling(|this| this.with_exception(handler.name, |this| this.statements(&handler.body)));
            handler.name.into_iter().for_each(|name| self.bind(name, Definition::Deletion));
        }
        let otherwise = self.numbering.position();
        self.statements(&attempt.otherwise);
        if !attempt.is_star {
            self.numbering.move_back(otherwise, handlers);
        }
        let finally = self.numbering.position();
        self.handling(|this| this.statements(&attempt.finally));
        self.numbering.place_finally(start, finally);
    }

    fn target(&mut self, target: &Expr, definition: &Definition) {
        match &target.kind {
            ExprKind::Name(name) => self.bind(*name, definition.clone()),
            ExprKind::Starred(inner) => self.target(inner, definition),
            ExprKind::Tuple(items) => {
                let part =
                    if matches!(definition, Definition::Deletion) { definition } else { &Definition::Other };
                items.iter().for_each(|item| self.target(item, part));
            }
            ExprKind::Attribute(object, name) => {
                self.result.facts.stored_attributes.insert(*name);
                let path = object.last_name().map(|owner| (owner, *name));
                self.result.facts.stored_paths.extend(path);
                self.result
                    .facts
                    .deleted_paths
                    .extend(path.filter(|_| matches!(definition, Definition::Deletion)));
                self.look_at(object);
            }
            _ => self.expression(target),
        }
    }

    fn function(&mut self, def: &FunctionDef) {
        self.expressions(def.decorators.iter().chain(def.params.iter().flat_map(|param| &param.default)));
        self.result.facts.defines_truth |= def.name == "__bool__" || def.name == "__len__";
        let name = self.qualify(def.name);
        self.in_function(def, |this| this.function_body(def, name));
    }

    pub(super) fn function_body(&mut self, def: &FunctionDef, qualified_name: Name) {
        self.in_scope(def.scope, ScopeKind::Function, qualified_name, |this| {
            this.scope().type_params = def.type_params.clone();
            this.scope().receiver =
                def.params.first().filter(|first| first.kind != ParamKind::Star).map(|first| first.name);
            def.params.iter().for_each(|param| this.bind(param.name, Definition::Parameter(param.kind)));
            this.statements(&def.body);
        });
        if def.is_async && self.result.scopes[def.scope].yields && returns_value(&def.body) {
            self.fail("'return' with value in async generator", def.span);
        }
    }

    fn class(&mut self, def: &Rc<ClassDef>) {
        self.expressions(&def.decorators);
        self.arguments(&def.arguments);
        let name = self.qualify(def.name);
        self.in_scope(def.scope, ScopeKind::Class, name, |this| {
            this.scope().class = Some(def.clone());
            this.scope().type_params = def.type_params.clone();
            this.statements(&def.body);
        });
    }

    fn expressions<'a>(&mut self, exprs: impl IntoIterator<Item = &'a Expr>) {
        exprs.into_iter().for_each(|expr| self.expression(expr));
    }

    pub(super) fn expression(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Constant(_) => expr.string().into_iter().for_each(|text| self.text(text)),
            ExprKind::Bytes(_) | ExprKind::Imaginary(_) => {}
            ExprKind::FString(pieces) => self.pieces(pieces),
            ExprKind::Name(name) => {
                let facts = &mut self.result.facts;
                facts.observes_interrupts |=
                    matches!(name.as_str(), "BaseException" | "KeyboardInterrupt" | "MemoryError");
                facts.names_memory_error |= *name == "MemoryError";
                facts.calls_setattr |= *name == "setattr" || *name == "delattr";
                self.note_read(*name);
                self.mention(*name, UseKind::Read);
            }
            ExprKind::Attribute(inner, name) => {
                self.result.facts.special_attributes.extend(name.starts_with("__").then_some(*name));
                self.owner_of(*name, inner);
            }
            ExprKind::Starred(inner) | ExprKind::Unary(_, inner) | ExprKind::Not(inner) => {
                self.expression(inner)
            }
            ExprKind::Subscript(left, right) | ExprKind::Binary(_, left, right) => {
                self.expressions([&**left, right]);
            }
            ExprKind::Slice(parts) => self.expressions(parts.iter().flatten()),
            ExprKind::Tuple(items)
            | ExprKind::List(items)
            | ExprKind::Set(items)
            | ExprKind::Logical { operands: items, .. } => self.expressions(items),
            ExprKind::Dict(entries) => {
                self.expressions(entries.iter().flat_map(|(k, v)| k.iter().chain([v])))
            }
            ExprKind::Compare(first, rest) => {
                self.look_at(first);
                self.expressions(rest.iter().map(|(_, operand)| operand));
            }
            ExprKind::Conditional { test, then, otherwise } => self.expressions([&**test, then, otherwise]),
            ExprKind::Walrus(name, value) => {
                self.expression(value);
                self.walrus(*name, expr.span);
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments),
            ExprKind::Lambda(def) => self.function(def),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Await(value) => {
                self.expression(value);
                self.suspend(false, true);
            }
            ExprKind::Yield(value) => self.yield_expression(value.as_deref(), false, expr.span),
            ExprKind::YieldFrom(value) => self.yield_expression(Some(value), true, expr.span),
        }
    }

    fn yield_expression(&mut self, value: Option<&Expr>, delegates: bool, span: Span) {
        if self.scope().kind != ScopeKind::Function {
            self.fail("'yield' inside a comprehension or generator expression", span);
        }
        self.expressions(value);
        self.suspend(true, delegates);
    }

    fn walrus(&mut self, name: Name, span: Span) {
        let mut owner = self.place.scope;
        while let scope = &self.result.scopes[owner]
            && let (ScopeKind::Comprehension | ScopeKind::GeneratorExpression, Some(parent)) =
                (scope.kind, scope.parent)
        {
            if scope.variables.contains_key(&name) {
                let message =
                    format!("assignment expression cannot rebind comprehension iteration variable '{name}'");
                self.fail(message, span);
            }
            owner = parent;
        }
        if self.place.in_iterable {
            self.fail("assignment expression cannot be used in a comprehension iterable expression", span);
        } else if owner != self.place.scope && self.result.scopes[owner].kind == ScopeKind::Class {
            self.fail("assignment expression within a comprehension cannot be used in a class body", span);
        }
        self.conditionally(|this| this.bind_in(owner, name, Definition::Walrus));
    }

    fn call(&mut self, callee: &Expr, arguments: &Arguments) {
        if self.try_passing_call(callee, arguments) {
            return;
        }
        self.expression(callee);
        self.arguments(arguments);
        let consumer = match &callee.kind {
            ExprKind::Name(name) if CONSUMERS.contains(&name.as_str()) => Consumer::Builtin(*name),
            ExprKind::Attribute(text, name) if *name == "join" && text.string().is_some() => {
                Consumer::LiteralJoin
            }
            _ => return,
        };
        if let [Expr { kind: ExprKind::Comprehension(generator), .. }, others @ ..] =
            &arguments.positional[..]
            && (others.is_empty() || callee.name().is_some_and(|name| name == "sum" || name == "next"))
        {
            self.result.scopes[generator.scope].consumer = Some(consumer);
        }
        if let Some(Expr { kind: ExprKind::Lambda(key), .. }) = arguments.keyword("key")
            && callee.name().is_some_and(|name| name != "dict")
            && !self.result.scopes[key.scope].yields
        {
            self.result.scopes[key.scope].consumer = Some(consumer);
        }
    }

    pub(super) fn arguments(&mut self, arguments: &Arguments) {
        self.expressions(&arguments.positional);
        self.result.facts.defines_key_methods |= arguments.keyword("unsafe_hash").is_some();
        for (keyword, value) in &arguments.keywords {
            if keyword.is_some() { self.expression(value) } else { self.pass_on(value) }
        }
    }

    fn pass_on(&mut self, value: &Expr) {
        match value.name() {
            Some(name) => self.mention(name, UseKind::PassOn),
            None => self.expression(value),
        }
    }

    fn iterable(&mut self, iterable: &Expr) {
        self.within(Place { in_iterable: true, ..self.place }, |this| this.expression(iterable));
    }

    fn comprehension(&mut self, comprehension: &Comprehension) {
        self.iterable(&comprehension.clauses[0].iterable);
        let (kind, name) = match comprehension.kind {
            ComprehensionKind::Generator => (ScopeKind::GeneratorExpression, "<genexpr>"),
            ComprehensionKind::List => (ScopeKind::Comprehension, "<listcomp>"),
            ComprehensionKind::Set => (ScopeKind::Comprehension, "<setcomp>"),
            ComprehensionKind::Dict => (ScopeKind::Comprehension, "<dictcomp>"),
        };
        let name = self.qualify(name.into());
        self.in_scope(comprehension.scope, kind, name, |this| {
            this.repeatedly(|this| {
                for (index, clause) in comprehension.clauses.iter().enumerate() {
                    if index > 0 {
                        this.iterable(&clause.iterable);
                    }
                    if clause.is_async {
                        this.suspend(false, true);
                    }
                    this.target(&clause.target, &Definition::Other);
                    this.expressions(&clause.conditions);
                }
                this.expressions(std::iter::once(&comprehension.element).chain(&comprehension.value));
            });
        });
    }

    fn pieces(&mut self, pieces: &[Piece]) {
        for piece in pieces {
            match piece {
                Piece::Field { value, spec, .. } => {
                    self.look_at(value);
                    self.pieces(spec.as_deref().unwrap_or_default());
                }
                Piece::Text(text) => self.text(*text),
                Piece::Surrogate(_) => {}
            }
        }
    }

    fn text(&mut self, text: Name) {
        let facts = &mut self.result.facts;
        facts.template_attributes.extend(field_attributes(text));
        facts.short_texts.extend((text.len() < 32).then_some(text));
    }

    fn pattern(&mut self, pattern: &Pattern) {
        match &pattern.kind {
            PatternKind::Value(value) => self.expression(value),
            PatternKind::Singleton(_) | PatternKind::Star(_) => {}
            PatternKind::Sequence(items) | PatternKind::Or(items) => {
                items.iter().for_each(|p| self.pattern(p))
            }
            PatternKind::Mapping { entries, .. } => {
                for (key, value) in entries {
                    self.expression(key);
                    self.pattern(value);
                }
            }
            PatternKind::Class { class, positional, keywords } => {
                self.expression(class);
                positional.iter().chain(keywords.iter().map(|(_, p)| p)).for_each(|p| self.pattern(p));
            }
            PatternKind::As(inner, _) => inner.iter().for_each(|p| self.pattern(p)),
        }
    }
}

/// Whether the statement itself cannot call a function of its module. A class's body is judged apart.
fn runs_no_code(statement: &Stmt) -> bool {
    let is_inert = |decorator: &Expr| {
        decorator
            .name()
            .is_some_and(|name| ["property", "staticmethod", "classmethod"].contains(&name.as_str()))
    };
    match &statement.kind {
        StmtKind::Function(def) => {
            def.decorators.iter().all(is_inert)
                && def.params.iter().flat_map(|p| &p.default).all(Expr::is_atom)
        }
        StmtKind::Class(def) => def.decorators.is_empty() && def.arguments.is_empty(),
        StmtKind::Annotated { value: None, .. } | StmtKind::Pass => true,
        _ => statement.simple_assignment().is_some_and(|(_, value)| value.constant().is_some()),
    }
}

fn returns_value(body: &[Stmt]) -> bool {
    body.iter().any(|statement| {
        matches!(statement.kind, StmtKind::Return(Some(_)))
            || statement.blocks().into_iter().any(returns_value)
    })
}

/// The names after dots in what looks like a replacement field.
fn field_attributes(template: Name) -> impl Iterator<Item = Name> {
    let fields = template.as_str().split('{').skip(1).filter_map(|rest| rest.split_once(['}', '!', ':']));
    let names =
        fields.flat_map(|(field, _)| field.split('.').skip(1)).filter_map(|name| name.split('[').next());
    names
        .filter(|name| !name.is_empty() && name.chars().all(|c| c == '_' || c.is_alphanumeric()))
        .map(Name::from)
}
