//! What the names in an annotation stand for.

use std::rc::Rc;

use indexmap::IndexSet;

use super::hints::listed;
use super::{MAX_CHAIN, Place, Reader, TypeParam, TypeParamId};
use crate::hir::{Binding, ClassId, Constant, ModuleId};
use crate::ids::Name;
use crate::resolve::Env;
use crate::resolve::scope::{Definition, Lookup, ScopeKind, VarId};
use crate::source::Span;
use crate::syntax::ast::{Arguments, Expr, ExprKind, ScopeId};

/// The modules whose names are known by their spelling.
const TYPING_MODULES: [&str; 3] = ["typing", "typing_extensions", "collections.abc"];

/// The names in `typing` that only stand for a class, with its module and name.
const CLASS_ALIASES: [(&str, &str, &str); 11] = [
    ("Counter", "collections", "Counter"),
    ("DefaultDict", "collections", "defaultdict"),
    ("Deque", "collections", "deque"),
    ("Dict", "builtins", "dict"),
    ("FrozenSet", "builtins", "frozenset"),
    ("List", "builtins", "list"),
    ("OrderedDict", "collections", "OrderedDict"),
    ("Set", "builtins", "set"),
    ("Text", "builtins", "str"),
    ("Tuple", "builtins", "tuple"),
    ("Type", "builtins", "type"),
];

pub enum Meaning {
    Unknown,
    Typing(&'static str),
    Class(ClassId),
    Param(TypeParamId),
    /// A variable that is assigned this expression, once.
    Alias(Env, ScopeId, Rc<Expr>),
}

impl Reader<'_> {
    pub(super) fn meaning(&mut self, place: Place, expr: &Expr) -> Meaning {
        match &expr.kind {
            ExprKind::Name(name) => self.name_meaning(place, *name, expr),
            ExprKind::Attribute(object, name) => {
                match self.program.static_value(place.env, place.scope, object) {
                    Some(Binding::Module(module)) => self.member_meaning(place.env, module, *name, expr.span),
                    _ => Meaning::Unknown,
                }
            }
            _ => Meaning::Unknown,
        }
    }

    pub(super) fn is_typing(&mut self, place: Place, expr: &Expr, names: &[&str]) -> bool {
        matches!(self.meaning(place, expr), Meaning::Typing(name) if names.contains(&name))
    }

    fn name_meaning(&mut self, place: Place, name: Name, expr: &Expr) -> Meaning {
        let own = place.header.filter(|&scope| place.env.scopes.scopes[scope].has_type_param(name));
        match own.map_or_else(|| place.env.lookup(place.scope, name, expr.span.start), Lookup::TypeParam) {
            Lookup::Variable(id) => self.variable_meaning(place.env, id),
            Lookup::TypeParam(scope) => {
                let mut params = self.bracketed_params(place.env, scope).into_iter();
                params
                    .find(|&id| self.found.type_params[id].name == name)
                    .map_or(Meaning::Unknown, Meaning::Param)
            }
            Lookup::Class(_) => Meaning::Unknown,
            Lookup::Outside => {
                let binding = self.program.outside(place.env, name);
                let mut scopes = place.env.scopes.scopes.values();
                if binding.is_none()
                    && !self.program.user.incomplete.contains(&place.env.module)
                    && scopes.any(|scope| scope.has_type_param(name))
                {
                    self.found.strays.push((name, place.shown(expr.span)));
                }
                class_meaning(binding)
            }
        }
    }

    fn variable_meaning(&mut self, env: &Env, id: VarId) -> Meaning {
        let variable = &env.scopes.variables[id];
        let Some(site) = variable.defining_site() else { return Meaning::Unknown };
        if let Definition::ImportFrom(source, name) = site.definition {
            if source.level == 0 && source.dotted == "typing_extensions" {
                return self.typing_meaning(source.dotted, name);
            }
            let module = self.program.import_path(env.module, source, site.span);
            return module
                .map_or(Meaning::Unknown, |module| self.member_meaning(env, module, name, site.span));
        }
        let is_attribute = env.scopes.scopes[variable.scope].kind == ScopeKind::Class;
        match &site.definition {
            Definition::Value(_) if is_attribute => Meaning::Unknown,
            Definition::Value(value) if value.split_call().1.is_none() => {
                Meaning::Alias(env.clone(), variable.scope, value.clone())
            }
            Definition::Value(value) => {
                let (place, (callee, arguments)) = (Place::new(env, variable.scope), value.split_call());
                let maker = self.guarded(callee.span, |this| this.meaning(place, callee));
                match (maker, arguments) {
                    (Meaning::Typing("NewType"), _) => {
                        Meaning::Alias(env.clone(), variable.scope, value.clone())
                    }
                    (Meaning::Typing(kind @ ("TypeVar" | "ParamSpec" | "TypeVarTuple")), Some(arguments)) => {
                        Meaning::Param(self.called_param(place, variable.name, value.span, kind, arguments))
                    }
                    (Meaning::Typing("TypedDict"), _) => {
                        class_meaning(self.program.library("builtins", "dict"))
                    }
                    _ => class_meaning(self.program.variable_value(env, id)),
                }
            }
            _ => class_meaning(self.program.variable_value(env, id)),
        }
    }

    fn member_meaning(&mut self, env: &Env, module: ModuleId, name: Name, at: Span) -> Meaning {
        let module_name = self.program.modules[module].name;
        match self.program.user_variable(module, name) {
            Some((env, id)) => self.guarded(at, |this| this.variable_meaning(&env, id)),
            None if TYPING_MODULES.contains(&&*module_name) => self.typing_meaning(module_name, name),
            None => class_meaning(self.program.static_member(env, module, name)),
        }
    }

    fn typing_meaning(&mut self, module: Name, name: Name) -> Meaning {
        match CLASS_ALIASES.iter().find(|alias| name == alias.0) {
            _ if name == "Set" && module == "collections.abc" => Meaning::Typing("AbstractSet"),
            Some(&(_, home, class)) => class_meaning(self.program.library(home, class)),
            None => Meaning::Typing(name.as_str()),
        }
    }

    /// Gives up on names that are defined by each other.
    fn guarded(&mut self, key: Span, work: impl FnOnce(&mut Self) -> Meaning) -> Meaning {
        if self.following.len() > MAX_CHAIN || self.following.contains(&key) {
            return Meaning::Unknown;
        }
        self.following.push(key);
        let meaning = work(self);
        self.following.pop();
        meaning
    }

    /// The parameter that `TypeVar(...)` or one of its kin makes.
    fn called_param(
        &mut self,
        place: Place,
        name: Name,
        span: Span,
        kind: &str,
        call: &Arguments,
    ) -> TypeParamId {
        let bound = call.keyword("bound").filter(|bound| bound.constant() != Some(Constant::None));
        let limits: Vec<_> = call.positional.iter().skip(1).chain(bound).collect();
        self.type_param(place, name, span, kind == "TypeVar" && call.keyword("default").is_none(), &limits)
    }

    /// Those in brackets after the name of the definition with this scope.
    pub(super) fn bracketed_params(&mut self, env: &Env, scope: ScopeId) -> Vec<TypeParamId> {
        let params = env.scopes.scopes[scope].type_params.clone();
        let ids = params.iter().map(|param| {
            let limits: Vec<_> = param.bound.iter().flat_map(listed).collect();
            self.type_param(Place::header(env, scope), param.name, param.span, !param.is_variadic, &limits)
        });
        ids.collect()
    }

    fn type_param(
        &mut self,
        place: Place,
        name: Name,
        span: Span,
        is_plain: bool,
        limits: &[&Expr],
    ) -> TypeParamId {
        if let Some(&known) = self.type_params.get(&span) {
            return known;
        }
        let id = self.found.type_params.push(TypeParam { name, limits: vec![], is_plain });
        self.type_params.insert(span, id);
        let (limits, _) =
            self.watching(|this| limits.iter().map(|limit| this.annotation(place, limit)).collect());
        self.found.type_params[id].limits = limits;
        id
    }

    /// The type parameters of a user's class, unless some may be unknown.
    pub(super) fn class_params(&mut self, class: ClassId) -> Option<Vec<TypeParamId>> {
        if let Some(known) = self.class_params.get(&class) {
            return known.clone();
        }
        self.class_params.insert(class, None);
        let (env, def) = self.program.class_statement(class)?;
        let place = Place::header(&env, def.scope);
        let mut params = self.bracketed_params(&env, def.scope);
        let (mut inherited, mut is_certain) = (vec![], true);
        for base in &def.arguments.positional {
            let ExprKind::Subscript(head, _) = &base.kind else { continue };
            let (_, seen) = self.watching(|this| this.hint(place, base));
            is_certain &= !seen.has_unknown;
            let gives_order = self.is_typing(place, head, &["Generic", "Protocol"]);
            if gives_order { &mut params } else { &mut inherited }.extend(seen.all_params());
        }
        params.extend(inherited);
        let params: Vec<_> = params.into_iter().collect::<IndexSet<_>>().into_iter().collect();
        let params = is_certain.then_some(params);
        self.class_params.insert(class, params.clone());
        params
    }
}

fn class_meaning(binding: Option<Binding>) -> Meaning {
    if let Some(Binding::Class(class)) = binding { Meaning::Class(class) } else { Meaning::Unknown }
}
