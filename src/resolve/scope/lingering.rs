//! A kept exception holds the variables of the functions that were running, which costs time to imitate. This finds
//! from the text whether an exception may be kept, and whether anything may be left open for it to hold.

use rustc_hash::FxHashSet;

use super::Definition;
use super::collect::Collector;
use crate::ids::Name;
use crate::resolve::foreign::lists;
use crate::syntax::ast::{Arguments, ClassDef, Expr, ExprKind, FunctionDef, ScopeId};

/// Builtins that keep none of their arguments.
const ONLOOKERS: &str = "isinstance print repr str type";
/// Attributes through which an exception can be had, or be thrown into a generator while its caller has it.
const GIVE_EXCEPTIONS: &str = "AsyncExitStack ExitStack __cause__ __context__ __traceback__ asynccontextmanager \
    athrow contextmanager exc_info exception exceptions throw with_traceback";
/// Attributes that open something with no `with` to close it.
const OPENERS: &str = "__aenter__ __enter__ enter_async_context enter_context open";

#[derive(Default)]
pub(super) struct Lingering {
    /// The variables that hold an exception or a traceback here.
    exceptions: Vec<Name>,
    /// The classes whose methods have been searched for a `self` that escapes.
    exception_classes: FxHashSet<Name>,
    /// The names that were taken for builtins or for such classes.
    trusted: Vec<Name>,
    /// The names that are bound to anything else.
    bound: FxHashSet<Name>,
    /// The functions under `@contextmanager` whose `yield` is still to come.
    managers: FxHashSet<ScopeId>,
    /// The scopes of the handlers that enclose this place.
    handlers: Vec<ScopeId>,
    suspensions: usize,
}

impl Lingering {
    pub fn has_trusted_wrongly(&self) -> bool {
        self.trusted.iter().any(|name| self.bound.contains(name))
    }

    fn is_exception_class(&self, name: Name) -> bool {
        name.ends_with("Error") || name.ends_with("Exception") || self.exception_classes.contains(&name)
    }
}

impl Collector {
    pub(super) fn with_exception(
        &mut self,
        names: impl IntoIterator<Item = Name>,
        walk: impl FnOnce(&mut Self),
    ) {
        let outer = self.lingering.exceptions.len();
        self.lingering.exceptions.extend(names);
        walk(self);
        self.lingering.exceptions.truncate(outer);
    }

    /// Walks an expression whose value goes no further.
    pub(super) fn look_at(&mut self, expr: &Expr) {
        let kept = self.result.facts.keeps_exceptions;
        self.expression(expr);
        if expr.name().is_some() {
            self.result.facts.keeps_exceptions = kept;
        }
    }

    /// Walks what is raised. Whoever made it earlier may still have it.
    pub(super) fn raised(&mut self, exception: &Expr) {
        self.look_at(exception);
        match &exception.kind {
            _ if self.holds_exception(exception) => {}
            ExprKind::Call(class, _) => self.trust(class),
            _ => self.trust(exception),
        }
    }

    /// Outside a handler, a bare `raise` takes the exception that a caller has.
    pub(super) fn reraised(&mut self) {
        self.result.facts.keeps_exceptions |= self.lingering.handlers.last() != Some(&self.place.scope);
    }

    fn holds_exception(&self, expr: &Expr) -> bool {
        expr.name().is_some_and(|name| self.lingering.exceptions.contains(&name))
    }

    /// Walks the object of an attribute that is read. A bound method holds it.
    pub(super) fn owner_of(&mut self, attribute: Name, owner: &Expr) {
        self.note_attribute(attribute);
        self.look_at(owner);
        if self.holds_exception(owner) {
            self.result.facts.keeps_exceptions |= attribute == "add_note" || attribute.starts_with("__");
            self.result.facts.read_from_exceptions.insert(attribute);
        }
    }

    fn trust(&mut self, expr: &Expr) {
        self.lingering.trusted.extend(expr.name());
        self.result.facts.keeps_exceptions |= expr.name().is_none();
    }

    /// Walks a call if it is of a kind that keeps no exception.
    pub(super) fn try_passing_call(&mut self, callee: &Expr, arguments: &Arguments) -> bool {
        match (&callee.kind, &arguments.positional[..]) {
            _ if !arguments.keywords.is_empty() => return false,
            (ExprKind::Name(name), all) if lists(ONLOOKERS, name) => {
                self.expression(callee);
                all.iter().for_each(|argument| self.look_at(argument));
                if all.iter().any(|argument| self.holds_exception(argument)) {
                    self.trust(callee);
                }
            }
            (ExprKind::Attribute(owner, name), _) if self.holds_exception(owner) => {
                self.note_attribute(*name);
                self.look_at(owner);
                self.arguments(arguments);
            }
            _ => return false,
        }
        true
    }

    /// Walks the manager of a `with`.
    pub(super) fn managed(&mut self, manager: &Expr) {
        let ExprKind::Call(callee, arguments) = &manager.kind else { return self.expression(manager) };
        if callee.name().is_some_and(|name| name == "open") {
            let leaves_open = self.result.facts.leaves_open;
            self.expression(callee);
            self.result.facts.leaves_open = leaves_open;
            self.arguments(arguments);
        } else {
            self.expression(manager);
        }
    }

    pub(super) fn note_read(&mut self, name: Name) {
        self.result.facts.keeps_exceptions |= self.lingering.exceptions.contains(&name) || name == "exc_info";
        self.result.facts.leaves_open |= name == "open";
    }

    fn note_attribute(&mut self, name: Name) {
        self.result.facts.keeps_exceptions |= lists(GIVE_EXCEPTIONS, &name);
        self.result.facts.leaves_open |= lists(OPENERS, &name);
    }

    pub(super) fn note_binding(&mut self, name: Name, definition: &Definition) {
        match definition {
            Definition::Class(def) if self.is_exception(def) => {
                def.arguments.positional.iter().for_each(|base| self.trust(base));
                self.lingering.exception_classes.insert(name);
                return;
            }
            Definition::ImportFrom(_, original) => self.note_attribute(*original),
            Definition::Function(_) => self.result.facts.leaves_open |= name == "contextmanager",
            _ => self.result.facts.keeps_exceptions |= name == "__exit__" || name == "__aexit__",
        }
        self.lingering.bound.insert(name);
    }

    fn is_exception(&self, class: &ClassDef) -> bool {
        class
            .arguments
            .positional
            .iter()
            .filter_map(Expr::name)
            .any(|base| self.lingering.is_exception_class(base))
    }

    /// Walks the body of a function, which may be given an exception.
    pub(super) fn in_function(&mut self, def: &FunctionDef, walk: impl FnOnce(&mut Self)) {
        if def.decorators.iter().filter_map(Expr::last_name).any(|name| name == "contextmanager") {
            self.lingering.managers.insert(def.scope);
        }
        let count = def.params.len();
        let given = if def.name == "__exit__" || def.name == "__aexit__" {
            count.saturating_sub(1).min(2)..count
        } else {
            let class = self.result.scopes[self.place.scope].class.as_ref();
            self.result.facts.methods.extend(class.map(|_| def.name));
            0..usize::from(class.is_some_and(|class| self.is_exception(class))).min(count)
        };
        self.with_exception(def.params[given].iter().map(|param| param.name), walk);
    }

    /// Walks code that may handle an exception. If it suspends, that exception and its context live on.
    pub(super) fn handling(&mut self, walk: impl FnOnce(&mut Self)) {
        let before = self.lingering.suspensions;
        self.lingering.handlers.push(self.place.scope);
        walk(self);
        self.lingering.handlers.pop();
        self.result.facts.keeps_exceptions |= self.lingering.suspensions != before;
    }

    pub(super) fn note_suspension(&mut self, frame: ScopeId) {
        self.lingering.suspensions += 1;
        let is_managed = self.lingering.managers.remove(&frame) && self.place.outer_loop.is_none();
        self.result.facts.leaves_open |= self.place.is_guarded && !is_managed;
    }
}
