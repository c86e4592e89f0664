//! Which variable each name means, and how closures hold the variables that they capture.

mod collect;
mod lingering;
mod link;
mod numbering;
mod walk;

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxHashMap, FxHashSet};

pub use collect::Collector;

use crate::define_id;
use crate::hir::ParamKind;
use crate::ids::{Name, OrderedMap, PrimaryMap, SecondaryMap};
use crate::source::Span;
use crate::syntax::ast::{Alias, ClassDef, Expr, FunctionDef, ModulePath, ScopeId, TypeParam};

define_id!(VarId, "var");

/// The scopes of a user module, or of one function of the library.
#[derive(Default)]
pub struct Scopes {
    pub scopes: SecondaryMap<ScopeId, Scope>,
    pub variables: PrimaryMap<VarId, Variable>,
    pub facts: Facts,
}

/// What some code in a module does, as far as it changes how the whole program is lowered.
#[derive(Default)]
pub struct Facts {
    /// What string literals would read if they were templates for `str.format`.
    pub template_attributes: Vec<Name>,
    pub observes_interrupts: bool,
    /// The string literals that could be the name of a method.
    pub short_texts: FxHashSet<Name>,
    pub names_memory_error: bool,
    /// The attributes it reads whose names start with two underscores.
    pub special_attributes: FxHashSet<Name>,
    pub defines_finalizer: bool,
    /// Whether an exception may outlive its handler.
    pub keeps_exceptions: bool,
    /// It may also if one of these attributes, which are not called at once, is among any module's `methods`.
    pub read_from_exceptions: FxHashSet<Name>,
    pub methods: FxHashSet<Name>,
    /// Whether a file, or a generator inside `try` or `with`, may be left for its finaliser to close.
    pub leaves_open: bool,
    /// Whether hashing or comparing a key may have effects, or give another answer the next time.
    pub defines_key_methods: bool,
    /// Whether a test of truth may run the program's own code.
    pub defines_truth: bool,
    /// Whether a generator suspends inside `try` or `with`, or anything is named `close`.
    pub observes_closing: bool,
    pub calls_setattr: bool,
    pub stored_attributes: FxHashSet<Name>,
    /// The `a` and `b` of each `a.b = ...` and `del a.b`, and of the latter alone.
    pub stored_paths: FxHashSet<(Name, Name)>,
    pub deleted_paths: FxHashSet<(Name, Name)>,
    /// Each module that is imported, and each name that may be a submodule of it.
    pub imports: Vec<(ModulePath, Option<Name>)>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum ScopeKind {
    #[default]
    Module,
    Class,
    Function,
    GeneratorExpression,
    /// A list, set or dict comprehension. Like a class body, it runs in the enclosing frame.
    Comprehension,
}

#[derive(Clone, Default)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: Option<ScopeId>,
    pub qualified_name: Name,
    pub class: Option<Rc<ClassDef>>,
    pub type_params: Rc<[TypeParam]>,
    /// The first parameter, which `super()` uses.
    pub receiver: Option<Name>,
    pub variables: OrderedMap<Name, VarId>,
    declared: FxHashMap<Name, Declaration>,
    /// The variables of enclosing frames that this function, or one inside it, uses.
    pub captures: IndexSet<VarId>,
    /// The variable that only ever holds this very function.
    pub itself: Option<VarId>,
    pub yields: bool,
    /// Whether it has `await`, `yield from`, `async for` or `async with`.
    pub delegates: bool,
    pub suspends_guarded: bool,
    /// When the enclosing frame creates this function or runs this class body.
    created: Moment,
    /// The builtin that this closure is passed to, and that is done with it when it returns.
    consumer: Option<Consumer>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Declaration {
    Global,
    Nonlocal,
}

#[derive(Clone, Copy)]
enum Consumer {
    Builtin(Name),
    LiteralJoin,
}

/// A point in a frame's code.
#[derive(Clone, Copy, Default)]
pub struct Moment {
    /// Grows in the order of execution, loops aside.
    order: u32,
    /// The same for two points of the module if no code of the program can run between them.
    epoch: u32,
    /// The `order` at which the outermost enclosing loop starts.
    outer_loop: Option<u32>,
    /// Where the statement starts.
    statement: u32,
}

pub struct Variable {
    pub name: Name,
    pub scope: ScopeId,
    /// Where its own frame binds or deletes it.
    pub sites: Vec<Site>,
    /// Whether another frame binds or deletes it.
    pub is_shared: bool,
    pub is_captured: bool,
    pub is_cell: bool,
    pub is_read: bool,
    /// Whether it is used other than as `**name` in a call.
    pub is_inspected: bool,
    pub is_read_by_function: bool,
    /// For a module variable: whether a function might read it before the first site has run.
    pub may_be_read_early: bool,
    /// Orders the variables as CPython numbers them.
    pub first_use: u32,
}

pub struct Site {
    pub definition: Definition,
    /// The statement that binds.
    pub span: Span,
    /// Whether it is outside every branch, loop and `try` of its scope.
    pub is_unconditional: bool,
    moment: Moment,
}

#[derive(Clone)]
pub enum Definition {
    Function(Rc<FunctionDef>),
    Class(Rc<ClassDef>),
    Import(Alias),
    ImportFrom(ModulePath, Name),
    Value(Rc<Expr>),
    Parameter(ParamKind),
    Walrus,
    /// `del name`, or the end of `except ... as name`.
    Deletion,
    Other,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lookup {
    Variable(VarId),
    TypeParam(ScopeId),
    /// `__class__`, in a function inside this class.
    Class(ScopeId),
    /// A builtin, a name of a library module, or nothing.
    Outside,
}

impl Scopes {
    pub fn lookup(&self, start: ScopeId, name: Name) -> Lookup {
        for id in self.ancestors(start) {
            let scope = &self.scopes[id];
            if scope.kind == ScopeKind::Class && id != start {
                if name == "__class__" {
                    return Lookup::Class(id);
                }
            } else if scope.declared.get(&name) == Some(&Declaration::Global) {
                return self.module_lookup(name);
            } else if let Some(&variable) = scope.variables.get(&name) {
                return Lookup::Variable(variable);
            }
            if scope.has_type_param(name) {
                return Lookup::TypeParam(id);
            }
        }
        Lookup::Outside
    }

    pub fn module_lookup(&self, name: Name) -> Lookup {
        self.scopes[ScopeId::MODULE].variables.get(&name).map_or(Lookup::Outside, |&id| Lookup::Variable(id))
    }

    /// The scope itself, then those around it.
    pub fn ancestors(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> {
        std::iter::successors(Some(scope), |&id| self.scopes[id].parent)
    }

    /// The function or module whose code includes this scope's.
    pub fn frame(&self, scope: ScopeId) -> ScopeId {
        let is_frame =
            |&id: &ScopeId| !matches!(self.scopes[id].kind, ScopeKind::Class | ScopeKind::Comprehension);
        self.ancestors(scope).find(is_frame).unwrap_or(ScopeId::MODULE)
    }

    /// Whether the module creates this function or class at most once.
    pub fn is_created_once(&self, scope: ScopeId) -> bool {
        let Scope { parent, created, .. } = self.scopes[scope];
        parent.is_some_and(|parent| self.frame(parent) == ScopeId::MODULE) && created.outer_loop.is_none()
    }

    /// Like `is_created_once`, but also true of a method, since no class is defined twice.
    pub fn is_defined_once(&self, scope: ScopeId) -> bool {
        let Scope { parent, created, .. } = self.scopes[scope];
        let is_method = parent.is_some_and(|parent| self.scopes[parent].kind == ScopeKind::Class);
        self.is_created_once(scope) || is_method && created.outer_loop.is_none()
    }
}

impl Scope {
    pub fn has_type_param(&self, name: Name) -> bool {
        self.type_params.iter().any(|param| param.name == name)
    }
}

impl Variable {
    pub fn only_site(&self) -> Option<&Site> {
        if let ([site], false) = (&self.sites[..], self.is_shared) { Some(site) } else { None }
    }

    /// The first site, if every other one only repeats its import.
    pub fn defining_site(&self) -> Option<&Site> {
        let (first, others) = self.sites.split_first().filter(|_| !self.is_shared)?;
        let repeats = |other: &Site| match (&first.definition, &other.definition) {
            (Definition::Import(a), Definition::Import(b)) => a.bound_module() == b.bound_module(),
            (Definition::ImportFrom(a, x), Definition::ImportFrom(b, y)) => a == b && x == y,
            _ => false,
        };
        others.iter().all(repeats).then_some(first)
    }

    pub fn is_parameter(&self) -> bool {
        self.sites.first().is_some_and(|site| matches!(site.definition, Definition::Parameter(_)))
    }

    /// Whether it is `*args` or `**kwargs`.
    pub fn is_collector(&self) -> bool {
        let definition = self.sites.first().map(|site| &site.definition);
        matches!(definition, Some(Definition::Parameter(ParamKind::Star | ParamKind::DoubleStar)))
    }

    pub fn is_deleted(&self) -> bool {
        self.sites.iter().any(|site| matches!(site.definition, Definition::Deletion))
    }

    /// How many `:=` assign it in the statement that starts here.
    pub fn walruses_in(&self, statement: u32) -> usize {
        let is_walrus = |site: &&Site| matches!(site.definition, Definition::Walrus);
        self.sites.iter().filter(is_walrus).filter(|site| site.moment.statement == statement).count()
    }
}

impl Site {
    pub fn is_in_loop(&self) -> bool {
        self.moment.outer_loop.is_some()
    }
}
