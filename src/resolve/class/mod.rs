//! Builds classes: their bases, their members, and what the compiler adds to records and enums.

mod bases;
mod dataclass;
mod dataclass_methods;
mod enums;
mod library;
mod members;
mod named_tuple;
mod ordering;

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

pub use self::enums::enum_entries;
use super::scope::{ScopeKind, VarId};
use super::{Env, Program, Result, refusal};
use crate::diagnostics::{Code, Diagnostic};
use crate::hir::{Binding, Class, ClassId, Constant, GlobalId, Member};
use crate::ids::{Name, PrimaryMap};
use crate::source::Span;
use crate::syntax::ast::{Arguments, ClassDef, Expr, ExprKind, ScopeId};

#[derive(Default)]
pub struct ClassTable {
    info: PrimaryMap<ClassId, ClassInfo>,
    /// By the span of the statement or call that makes the class.
    made: FxHashMap<Span, Result<ClassId>>,
}

#[derive(Default)]
struct ClassInfo {
    /// The scope of a user's class statement.
    body: Option<(Env, ScopeId)>,
    /// The members that the body's variables are.
    variables: FxHashMap<VarId, Member>,
    /// The variables that are assigned to the class after its body, if they are bound then.
    optional: Vec<VarId>,
    expansion: Expansion,
    /// `Some(None)` if the class's own `__match_args__` is computed.
    match_args: Option<Option<Vec<Name>>>,
    /// The class's own `@abstractmethod`s.
    abstracts: Vec<Name>,
    checks_abstracts: bool,
    is_protocol: bool,
    /// Whether it is frozen, if it is a dataclass.
    frozen: Option<bool>,
    /// `dataclass(slots=True)` has replaced it, and `super()` in its methods means the old class.
    has_stale_methods: bool,
}

/// What the class's body does besides binding attributes.
#[derive(Clone, Default)]
pub enum Expansion {
    #[default]
    None,
    Record(Rc<[Field]>),
    /// Where each member is stored.
    Enum(Rc<IndexMap<Name, GlobalId>>),
}

/// A field of a dataclass or a named tuple.
#[derive(Clone, Copy)]
pub struct Field {
    pub name: Name,
    pub owner: ClassId,
    /// A `Binding::Global` is stored by the owner's body.
    pub default: Option<Binding>,
    pub factory: Option<Binding>,
    pub metadata: Option<Binding>,
    /// Its annotation, if that is a simple builtin class.
    class: Option<Binding>,
    /// Whether it is assigned `field(...)`.
    pub has_options: bool,
    pub rejects_mutable: bool,
    is_init_only: bool,
    is_keyword_only: bool,
    in_init: bool,
    in_repr: bool,
    in_compare: bool,
    in_hash: bool,
}

/// A class decorator that the compiler applies itself.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decorator {
    Dataclass,
    TotalOrdering,
    RuntimeCheckable,
    Final,
}

impl Field {
    fn new(name: Name, owner: ClassId) -> Self {
        Self {
            name,
            owner,
            default: None,
            factory: None,
            metadata: None,
            class: None,
            has_options: false,
            rejects_mutable: false,
            is_init_only: false,
            is_keyword_only: false,
            in_init: true,
            in_repr: true,
            in_compare: true,
            in_hash: true,
        }
    }
}

impl Program {
    pub(super) fn class_of(&mut self, env: &Env, def: &Rc<ClassDef>) -> Result<ClassId> {
        self.once(def.span, |this| this.build_class(env, def))
    }

    fn once(&mut self, span: Span, build: impl FnOnce(&mut Self) -> Result<ClassId>) -> Result<ClassId> {
        if let Some(known) = self.class_table.made.get(&span) {
            return known.clone();
        }
        let circular = dynamic("this class depends on itself", span, "its bases must be defined before it");
        self.class_table.made.insert(span, Err(circular));
        let class = build(self);
        self.class_table.made.insert(span, class.clone());
        class
    }

    fn build_class(&mut self, env: &Env, def: &Rc<ClassDef>) -> Result<ClassId> {
        let outer = outer_scope(env, def);
        let bases = self.bases(env, outer, def)?;
        let id = self.new_class(env, def.name, bases, def.span)?;
        self.class_table.made.insert(def.span, Ok(id));
        self.classes[id].doc = def.doc;
        let is_subscripted = |base: &Expr| matches!(base.kind, ExprKind::Subscript(..));
        self.classes[id].is_generic =
            !def.type_params.is_empty() || def.arguments.positional.iter().any(is_subscripted);
        self.metaclass(env, outer, def, id)?;
        if env.is_user() {
            self.classes[id].qualified_name = env.scopes.scopes[def.scope].qualified_name;
            self.user_members(env, def, id)?;
            self.reject_unseen_overrides(id)?;
        } else {
            self.library_members(&Env { class: Some(id), ..env.clone() }, &def.body, id)?;
        }
        let own = &mut self.classes[id].members;
        if env.is_user() && own.contains_key(&Name::from("__eq__")) {
            own.entry("__hash__".into()).or_insert(UNHASHABLE);
        }
        if self.classes[id].bases.iter().any(|&base| self.is_library_class(base, "NamedTuple")) {
            self.expand_named_tuple(env, def, id)?;
        } else if env.is_user() && self.derives_from(id, "Enum") {
            self.expand_enum(env, def, id)?;
        }
        self.apply_decorators(env, outer, def, id)?;
        self.classes[id].abstract_methods = self.still_abstract(id);
        Ok(id)
    }

    fn new_class(&mut self, env: &Env, name: Name, bases: Vec<ClassId>, span: Span) -> Result<ClassId> {
        let ancestors = self.linearize(&bases, span)?;
        let checks_abstracts = bases.iter().any(|&base| self.class_table.info[base].checks_abstracts);
        self.class_table.info.push(ClassInfo { checks_abstracts, ..ClassInfo::default() });
        Ok(self.classes.push(Class {
            name,
            qualified_name: name,
            module_name: self.modules[env.module].shown_name,
            doc: None,
            span,
            is_library: !env.is_user(),
            is_generic: false,
            metaclass: ancestors.iter().find_map(|&base| self.classes[base].metaclass),
            mro: [vec![self.classes.next_key()], ancestors].concat(),
            bases,
            members: IndexMap::default(),
            slots: None,
            abstract_methods: vec![],
            structure: vec![],
        }))
    }

    fn apply_decorators(&mut self, env: &Env, scope: ScopeId, def: &ClassDef, id: ClassId) -> Result<()> {
        let mut may_be_replaced = false;
        for decorator in def.decorators.iter().rev() {
            match self.expanded_decorator(env, scope, decorator) {
                None => may_be_replaced = true,
                Some(Decorator::Final) => {}
                Some(_) if may_be_replaced => {
                    let reason = "a decorator below it may replace the class";
                    return Err(dynamic(
                        "this decorator must come directly above the class",
                        decorator.span,
                        reason,
                    ));
                }
                Some(Decorator::Dataclass) => self.expand_dataclass(env, def, decorator, id)?,
                Some(Decorator::TotalOrdering) => self.complete_ordering(id, decorator.span)?,
                Some(Decorator::RuntimeCheckable) => self.make_structural(id, decorator.span)?,
            }
        }
        Ok(())
    }

    pub(super) fn expanded_decorator(
        &mut self,
        env: &Env,
        scope: ScopeId,
        decorator: &Expr,
    ) -> Option<Decorator> {
        let (callee, arguments) = decorator.split_call();
        match (self.library_item(env, scope, callee)?, arguments) {
            ("dataclass", _) => Some(Decorator::Dataclass),
            ("total_ordering", None) => Some(Decorator::TotalOrdering),
            ("runtime_checkable", None) => Some(Decorator::RuntimeCheckable),
            ("final", None) => Some(Decorator::Final),
            _ => None,
        }
    }

    /// Whether the statement binds the class itself, whatever its decorators do.
    pub(super) fn keeps_identity(&mut self, env: &Env, def: &ClassDef) -> bool {
        let scope = outer_scope(env, def);
        def.decorators.iter().all(|decorator| {
            self.expanded_decorator(env, scope, decorator).is_some()
                || self.library_item(env, scope, decorator) == Some("unique")
        })
    }

    /// The class that a call such as `namedtuple(...)` makes. `None` for any other expression.
    pub(super) fn functional_class(
        &mut self,
        env: &Env,
        scope: ScopeId,
        call: &Expr,
    ) -> Option<Result<ClassId>> {
        let (callee, arguments) = call.split_call();
        let arguments =
            arguments.filter(|arguments| arguments.positional.len() + arguments.keywords.len() >= 2)?;
        // Most calls are told apart by their shape, which spares loading what they call.
        let is_maker = |name: Name| name == "namedtuple" || name.starts_with(char::is_uppercase);
        if !env.is_user() && !callee.last_name().is_some_and(is_maker) {
            return None;
        }
        let build = match self.library_item(env, scope, callee)? {
            "namedtuple" | "NamedTuple" => Self::functional_named_tuple,
            "TypedDict" => Self::functional_typed_dict,
            "Enum" | "IntEnum" | "StrEnum" | "Flag" | "IntFlag" => Self::functional_enum,
            _ => return None,
        };
        Some(self.once(call.span, |this| {
            let name = arguments.positional.first().and_then(Expr::string).filter(|_| !arguments.has_stars());
            let name = name.ok_or_else(|| computed(call.span))?;
            let base = match this.static_class(env, scope, callee) {
                Some(class) if !this.is_library_class(class, "NamedTuple") => class,
                _ => this.library_class("builtins", "tuple", call.span)?,
            };
            let id = this.new_class(env, name, vec![base], call.span)?;
            build(this, env, scope, arguments, id).map(|()| id)
        }))
    }

    fn functional_typed_dict(&mut self, _: &Env, _: ScopeId, _: &Arguments, _: ClassId) -> Result<()> {
        Ok(())
    }

    pub(super) fn class_of_scope(&mut self, env: &Env, scope: ScopeId) -> Option<ClassId> {
        self.class_of(env, env.scopes.scopes[scope].class.as_ref()?).ok()
    }

    pub(super) fn class_statement(&self, class: ClassId) -> Option<(Env, Rc<ClassDef>)> {
        let (env, scope) = self.class_table.info[class].body.as_ref()?;
        Some((env.clone(), env.scopes.scopes[*scope].class.clone()?))
    }

    /// The variable of this name in the body of a user's class.
    pub(super) fn class_variable(&self, class: ClassId, name: Name) -> Option<(Env, VarId)> {
        let (env, scope) = self.class_table.info[class].body.as_ref()?;
        Some((env.clone(), *env.scopes.scopes[*scope].variables.get(&name)?))
    }

    /// The member that a variable of a class body is.
    pub(super) fn variable_member(&mut self, env: &Env, variable: VarId) -> Option<Member> {
        let scope = Some(env.scopes.variables[variable].scope);
        let class =
            self.class_of_scope(env, scope.filter(|&id| env.scopes.scopes[id].kind == ScopeKind::Class)?)?;
        self.class_table.info[class].variables.get(&variable).copied()
    }

    pub(super) fn attribute_global(&mut self, env: &Env, variable: VarId) -> Option<GlobalId> {
        if let Member::Value(Binding::Global(global)) = self.variable_member(env, variable)? {
            Some(global)
        } else {
            None
        }
    }

    /// Makes a variable of the body no member of the class.
    fn withdraw(&mut self, class: ClassId, name: Name) {
        self.classes[class].members.shift_remove(&name);
        if let Some((_, variable)) = self.class_variable(class, name) {
            let info = &mut self.class_table.info[class];
            info.variables.remove(&variable);
            info.optional.retain(|&optional| optional != variable);
        }
    }

    pub(super) fn is_optional_attribute(&self, class: ClassId, variable: VarId) -> bool {
        self.class_table.info[class].optional.contains(&variable)
    }

    pub(super) fn find_member(&self, class: ClassId, name: Name) -> Option<Member> {
        self.classes[class].mro.iter().find_map(|&base| self.classes[base].members.get(&name).copied())
    }

    fn defines(&self, class: ClassId, name: &str) -> bool {
        self.classes[class].members.contains_key(&Name::from(name))
    }

    pub(super) fn has_stale_methods(&self, class: ClassId) -> bool {
        self.class_table.info[class].has_stale_methods
    }

    pub(super) fn expansion(&self, class: ClassId) -> Expansion {
        self.class_table.info[class].expansion.clone()
    }

    /// `Some(None)` if the class has no `__match_args__`, and `None` if they are computed.
    pub(super) fn match_args(&self, class: ClassId) -> Option<Option<Vec<Name>>> {
        let declared =
            self.classes[class].mro.iter().find_map(|&base| self.class_table.info[base].match_args.clone());
        declared.map_or(Some(None), |names| names.map(Some))
    }

    /// The class that an alias such as `typing.List` stands for.
    pub fn aliased_class(&self, class: ClassId) -> Option<ClassId> {
        let class = Some(&self.classes[class]).filter(|class| class.is_library)?;
        match class.members.get(&Name::from("__origin__"))? {
            &Member::Value(Binding::Class(origin)) => Some(origin),
            _ => None,
        }
    }

    pub(super) fn is_library_class(&self, class: ClassId, name: &str) -> bool {
        self.classes[class].is_library && self.classes[class].name == name
    }

    /// Whether it is, or inherits from, the library's class of this name.
    pub(super) fn derives_from(&self, class: ClassId, name: &str) -> bool {
        self.classes[class].mro.iter().any(|&base| self.is_library_class(base, name))
    }

    fn library_class(&mut self, module: &str, name: &str, span: Span) -> Result<ClassId> {
        match self.library(module, name) {
            Some(Binding::Class(class)) => Ok(class),
            _ => Err(super::fault(format!("the library has no class `{module}.{name}`"), span)),
        }
    }

    /// A constant, or else a variable for the class's body to store the value in.
    fn stored_default(&mut self, name: Name, value: &Expr) -> Binding {
        value.constant().map_or_else(|| Binding::Global(self.new_global(name, None)), Binding::Constant)
    }

    fn set_names_member(&mut self, class: ClassId, member: &str, names: &[Name]) {
        let tuple =
            self.hoisted_call(("_syntax", "pack"), names.iter().copied().map(Constant::Str).collect());
        self.classes[class].members.insert(member.into(), Member::Value(tuple));
        if member == "__match_args__" {
            self.class_table.info[class].match_args = Some(Some(names.to_vec()));
        }
    }
}

const UNHASHABLE: Member = Member::Value(Binding::Constant(Constant::None));

fn outer_scope(env: &Env, def: &ClassDef) -> ScopeId {
    env.scopes.scopes[def.scope].parent.unwrap_or(ScopeId::MODULE)
}

fn dynamic(message: &str, span: Span, reason: &str) -> Box<Diagnostic> {
    refusal(
        Code::DynamicShape,
        message,
        span,
        reason,
        "write the class out plainly, or drop `--strict` to run on CPython",
    )
}

fn computed(span: Span) -> Box<Diagnostic> {
    dynamic("this class is only known at run time", span, "its name, fields and options must be literals")
}

/// A definition that CPython rejects when it runs it.
fn invalid(error: impl std::fmt::Display, span: Span) -> Box<Diagnostic> {
    let reason = format!("CPython raises {error}");
    refusal(
        Code::Unsupported,
        "this class cannot be created",
        span,
        &reason,
        "correct it, or drop `--strict`",
    )
}

fn unsupported(what: &str, span: Span) -> Box<Diagnostic> {
    let (reason, help) = (
        "pycc builds classes when it compiles, and does not know this form",
        "drop `--strict` to run on CPython",
    );
    refusal(Code::Unsupported, format!("{what} cannot be compiled"), span, reason, help)
}
