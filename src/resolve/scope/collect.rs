//! Records the scopes, bindings and uses that `walk` finds.

use rustc_hash::{FxHashMap, FxHashSet};

use super::lingering::Lingering;
use super::numbering::{Emitted, Numbering};
use super::{Declaration, Definition, Moment, Scope, ScopeKind, Scopes, Site, VarId, Variable};
use crate::diagnostics::Diagnostic;
use crate::ids::Name;
use crate::source::{FileId, Span};
use crate::syntax::ast::{Expr, FunctionDef, ScopeId, Stmt};
use crate::syntax::{Result, syntax_error, unsupported_syntax};
use crate::version::PythonVersion;

#[derive(Default)]
pub struct Collector {
    pub(super) result: Scopes,
    pub(super) uses: Vec<Use>,
    pub(super) place: Place,
    pub(super) order: u32,
    pub(super) epoch: u32,
    pub(super) error: Option<Box<Diagnostic>>,
    /// The names that each `import *` binds, by where the statement starts.
    pub(super) star_names: FxHashMap<u32, Vec<Name>>,
    pub(super) lingering: Lingering,
    pub(super) numbering: Numbering,
    /// Since 3.12 a comprehension is no part of a `__qualname__`.
    pub(super) hides_comprehensions: bool,
    mentioned: FxHashSet<(ScopeId, Name)>,
}

/// Where the walk is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub scope: ScopeId,
    pub statement: Span,
    pub outer_loop: Option<u32>,
    pub is_conditional: bool,
    /// Inside `try` or `with`.
    pub is_guarded: bool,
    pub in_iterable: bool,
}

impl Default for Place {
    fn default() -> Self {
        Self {
            scope: ScopeId::MODULE,
            statement: Span { file: FileId::from_u32(0), start: 0, end: 0 },
            outer_loop: None,
            is_conditional: false,
            is_guarded: false,
            in_iterable: false,
        }
    }
}

/// A mention of a name that is resolved when all bindings are known.
pub(super) struct Use {
    pub scope: ScopeId,
    pub name: Name,
    pub kind: UseKind,
    pub order: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum UseKind {
    Read,
    /// `**name` in a call.
    PassOn,
    /// A binding from a frame that does not own the variable, or from a class body.
    Write,
    Nonlocal(Span),
}

impl Collector {
    pub fn module(
        body: &[Stmt],
        star_names: FxHashMap<u32, Vec<Name>>,
        version: PythonVersion,
    ) -> Result<Scopes> {
        let mut collector =
            Self { star_names, hides_comprehensions: version.inlines_comprehensions(), ..Self::default() };
        collector.statements(body);
        collector.link()
    }

    /// A function that is alone in its module.
    pub fn lone_function(def: &FunctionDef, qualified_name: Name) -> Result<Scopes> {
        let mut collector = Self::default();
        collector.function_body(def, qualified_name);
        collector.link()
    }

    pub fn lone_expression(expr: &Expr) -> Result<Scopes> {
        let mut collector = Self::default();
        collector.expression(expr);
        collector.link()
    }

    pub(super) fn fail(&mut self, message: impl Into<String>, span: Span) {
        self.error.get_or_insert_with(|| syntax_error(message, span));
    }

    pub(super) fn scope(&mut self) -> &mut Scope {
        &mut self.result.scopes[self.place.scope]
    }

    pub(super) fn now(&mut self) -> Moment {
        self.order += 1;
        self.numbering.push(Emitted::Moment(self.order));
        let Place { outer_loop, statement, .. } = self.place;
        Moment { order: self.order, epoch: self.epoch, outer_loop, statement: statement.start }
    }

    pub(super) fn within(&mut self, place: Place, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.place, place);
        walk(self);
        self.place = outer;
    }

    pub(super) fn conditionally(&mut self, walk: impl FnOnce(&mut Self)) {
        self.within(Place { is_conditional: true, ..self.place }, walk);
    }

    pub(super) fn guarded(&mut self, walk: impl FnOnce(&mut Self)) {
        self.within(Place { is_conditional: true, is_guarded: true, ..self.place }, walk);
    }

    pub(super) fn repeatedly(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer_loop = self.place.outer_loop.or(Some(self.now().order));
        let start = self.numbering.position();
        self.within(Place { is_conditional: true, outer_loop, ..self.place }, walk);
        self.numbering.land(start, Emitted::LoopJump);
    }

    pub(super) fn in_scope(
        &mut self,
        id: ScopeId,
        kind: ScopeKind,
        name: Name,
        walk: impl FnOnce(&mut Self),
    ) {
        let (created, parent) = (self.now(), Some(self.place.scope));
        self.result.scopes[id] = Scope { kind, parent, qualified_name: name, created, ..Scope::default() };
        let place = match kind {
            ScopeKind::Class | ScopeKind::Comprehension => Place { is_conditional: false, ..self.place },
            _ => Place { statement: self.place.statement, ..Place::default() },
        };
        let start = self.numbering.position();
        self.within(Place { scope: id, ..place }, walk);
        self.numbering.land(start, Emitted::Return);
    }

    /// The `__qualname__` of something that is defined here.
    pub(super) fn qualify(&self, name: Name) -> Name {
        let mut scopes = self.result.ancestors(self.place.scope).map(|id| &self.result.scopes[id]);
        let is_named = |scope: &&Scope| scope.kind != ScopeKind::Comprehension || !self.hides_comprehensions;
        let scope = scopes.find(is_named).expect("the module is named");
        match scope.kind {
            _ if scope.declared.get(&name) == Some(&Declaration::Global) => name,
            ScopeKind::Module => name,
            ScopeKind::Function => format!("{}.<locals>.{name}", scope.qualified_name).into(),
            _ => format!("{}.{name}", scope.qualified_name).into(),
        }
    }

    pub(super) fn mention(&mut self, name: Name, kind: UseKind) {
        let (scope, order) = (self.place.scope, self.now().order);
        self.mentioned.insert((scope, name));
        self.uses.push(Use { scope, name, kind, order });
    }

    pub(super) fn declare(&mut self, name: Name, declaration: Declaration, span: Span) {
        let word = if declaration == Declaration::Global { "global" } else { "nonlocal" };
        match self.scope().declared.insert(name, declaration) {
            Some(earlier) if earlier != declaration => {
                self.fail(format!("name '{name}' is nonlocal and global"), span)
            }
            None if self.mentioned.contains(&(self.place.scope, name)) => {
                self.fail(format!("name '{name}' is used prior to {word} declaration"), span);
            }
            None if self.place.scope != ScopeId::MODULE && self.scope().variables.contains_key(&name) => {
                let error = unsupported_syntax(
                    &format!("`{word}` after an import of the name"),
                    "put it first",
                    span,
                );
                self.error.get_or_insert(error);
            }
            _ if declaration == Declaration::Nonlocal => self.mention(name, UseKind::Nonlocal(span)),
            _ => {}
        }
    }

    pub(super) fn bind(&mut self, name: Name, definition: Definition) {
        self.bind_in(self.place.scope, name, definition);
    }

    pub(super) fn bind_in(&mut self, scope: ScopeId, name: Name, definition: Definition) {
        self.note_binding(name, &definition);
        self.result.facts.observes_closing |= name == "close";
        self.result.facts.defines_finalizer |= name == "__del__";
        self.result.facts.defines_key_methods |= name == "__eq__" || name == "__hash__";
        if !matches!(definition, Definition::Import(_) | Definition::ImportFrom(..)) {
            self.mentioned.insert((scope, name));
        }
        let declaration = self.result.scopes[scope].declared.get(&name).filter(|_| scope != ScopeId::MODULE);
        match declaration {
            Some(Declaration::Nonlocal) => self.mention(name, UseKind::Write),
            Some(Declaration::Global) => {
                let id = self.variable(ScopeId::MODULE, name);
                self.result.variables[id].is_shared = true;
            }
            None => {
                let (id, moment) = (self.variable(scope, name), self.now());
                let is_unconditional = !self.place.is_conditional;
                let site = Site { definition, span: self.place.statement, is_unconditional, moment };
                self.result.variables[id].sites.push(site);
                if self.result.frame(scope) != self.result.frame(self.place.scope) {
                    self.mention(name, UseKind::Write);
                }
            }
        }
    }

    pub(super) fn variable(&mut self, scope: ScopeId, name: Name) -> VarId {
        let Scopes { scopes, variables, .. } = &mut self.result;
        *scopes[scope].variables.entry(name).or_insert_with(|| {
            variables.push(Variable {
                name,
                scope,
                sites: vec![],
                is_shared: false,
                is_captured: false,
                is_cell: false,
                is_read: false,
                is_inspected: false,
                is_read_by_function: false,
                may_be_read_early: false,
                first_use: u32::MAX,
            })
        })
    }

    /// Makes the name local here, as `name: int` does, without binding it.
    pub(super) fn annotate(&mut self, name: Name, span: Span) {
        if self.place.scope != ScopeId::MODULE && self.scope().declared.contains_key(&name) {
            self.fail(format!("annotated name '{name}' can't be global or nonlocal"), span);
        } else if self.scope().kind == ScopeKind::Function {
            self.mentioned.insert((self.place.scope, name));
            self.variable(self.place.scope, name);
        }
    }

    pub(super) fn suspend(&mut self, yields: bool, delegates: bool) {
        let (frame, is_guarded) = (self.result.frame(self.place.scope), self.place.is_guarded);
        self.note_suspension(frame);
        let frame = &mut self.result.scopes[frame];
        frame.yields |= yields;
        frame.delegates |= delegates;
        frame.suspends_guarded |= is_guarded;
        self.result.facts.observes_closing |= is_guarded;
    }
}
