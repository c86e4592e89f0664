//! What an expression must be, if it can be evaluated at all: base classes, decorators and constants.

use rustc_hash::{FxHashMap, FxHashSet};

use super::scope::{Definition, Lookup, ScopeKind, Site, VarId};
use super::{Env, Program, builtins};
use crate::hir::{Binding, ClassId, Constant, Member, ModuleId, fold};
use crate::ids::Name;
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, ModulePath, ScopeId};

/// How long a chain of names, each defined by the last, is followed.
const MAX_CHAIN: usize = 200;

#[derive(Default)]
pub struct Memo {
    variables: FxHashMap<(ModuleId, VarId), Option<Binding>>,
    in_progress: FxHashSet<Span>,
}

impl Env {
    /// Like `Scopes::lookup`, but a class body sees the module's variable until it has bound its own.
    pub(super) fn lookup(&self, scope: ScopeId, name: Name, at: u32) -> Lookup {
        let found = self.scopes.lookup(scope, name);
        if let Lookup::Variable(id) = found
            && let variable = &self.scopes.variables[id]
            && self.scopes.scopes[variable.scope].kind == ScopeKind::Class
            && variable.sites.iter().all(|site| site.span.end > at && site.is_unconditional)
        {
            return self.scopes.module_lookup(name);
        }
        found
    }
}

impl Program {
    /// The meaning of a name that no scope of the code binds.
    pub(super) fn outside(&mut self, env: &Env, name: Name) -> Option<Binding> {
        let own = match env.extra.get(&name) {
            Some(&binding) => Some(binding),
            None if env.is_user() => None,
            None if name == "__class__" => env.class.map(Binding::Class),
            None => self.library_name(env.module, name),
        };
        own.or_else(|| self.module_constant(env.module, name).map(Binding::Constant))
            .or_else(|| self.builtin(name))
    }

    /// Never a `Binding::Global`.
    pub(super) fn static_value(&mut self, env: &Env, scope: ScopeId, expr: &Expr) -> Option<Binding> {
        let constant = match &expr.kind {
            ExprKind::Constant(constant) => *constant,
            ExprKind::Name(name) => return self.static_name(env, scope, *name, expr.span).filter(is_static),
            ExprKind::Attribute(object, name) => {
                return match self.static_value(env, scope, object)? {
                    Binding::Module(module) => self.static_member(env, module, *name).filter(is_static),
                    Binding::Class(class) if !env.is_user() => {
                        self.static_method(class, env.attribute(*name))
                    }
                    _ => None,
                };
            }
            ExprKind::Call(..) => return self.functional_class(env, scope, expr)?.ok().map(Binding::Class),
            ExprKind::Unary(op, operand) => fold::unary(*op, self.static_constant(env, scope, operand)?)?,
            ExprKind::Binary(op, left, right) => fold::binary(
                *op,
                self.static_constant(env, scope, left)?,
                self.static_constant(env, scope, right)?,
            )?,
            ExprKind::Not(operand) => Constant::Bool(!self.static_truth(env, scope, operand)?),
            ExprKind::Compare(first, rest) => {
                let mut left = self.static_constant(env, scope, first)?;
                let mut holds = true;
                for (comparison, operand) in rest {
                    let right = self.static_constant(env, scope, operand)?;
                    holds &= fold::compare(comparison.rich()?, std::mem::replace(&mut left, right), right)?;
                }
                Constant::Bool(holds)
            }
            ExprKind::Logical { is_and, operands } => {
                let (last, leading) = operands.split_last()?;
                for operand in leading {
                    if self.static_truth(env, scope, operand)? != *is_and {
                        return self.static_value(env, scope, operand);
                    }
                }
                return self.static_value(env, scope, last);
            }
            ExprKind::Conditional { test, then, otherwise } => {
                let taken = if self.static_truth(env, scope, test)? { then } else { otherwise };
                return self.static_value(env, scope, taken);
            }
            _ => return None,
        };
        Some(Binding::Constant(constant))
    }

    pub(super) fn static_constant(&mut self, env: &Env, scope: ScopeId, expr: &Expr) -> Option<Constant> {
        if let Binding::Constant(constant) = self.static_value(env, scope, expr)? {
            Some(constant)
        } else {
            None
        }
    }

    pub(super) fn static_truth(&mut self, env: &Env, scope: ScopeId, expr: &Expr) -> Option<bool> {
        fold::truth(self.static_constant(env, scope, expr)?)
    }

    pub(super) fn static_class(&mut self, env: &Env, scope: ScopeId, expr: &Expr) -> Option<ClassId> {
        if let Binding::Class(class) = self.static_value(env, scope, expr)? { Some(class) } else { None }
    }

    /// The name under which the library defines the function or class that `expr` names.
    pub(super) fn library_item(&mut self, env: &Env, scope: ScopeId, expr: &Expr) -> Option<&'static str> {
        expr.last_name()?;
        match self.static_value(env, scope, expr)? {
            Binding::Function(id) if !self.functions[id].is_user => {
                Some(self.functions[id].qualified_name.as_str())
            }
            Binding::Class(id) if self.classes[id].is_library => Some(self.classes[id].name.as_str()),
            _ => None,
        }
    }

    fn static_name(&mut self, env: &Env, scope: ScopeId, name: Name, span: Span) -> Option<Binding> {
        match env.lookup(scope, name, span.start) {
            Lookup::Variable(id) => {
                let variable = &env.scopes.variables[id];
                let site = variable.defining_site()?;
                let has_fallback = match env.scopes.scopes[variable.scope].kind {
                    ScopeKind::Module => builtins::is_builtin(name) || name.starts_with("__"),
                    kind => kind == ScopeKind::Class,
                };
                let is_bound = site.is_unconditional && site.span.end <= span.start;
                if has_fallback && !is_bound { None } else { self.variable_value(env, id) }
            }
            Lookup::Class(class) => self.class_of_scope(env, class).map(Binding::Class),
            Lookup::TypeParam(_) => None,
            Lookup::Outside => self.outside(env, name),
        }
    }

    /// What a variable holds whenever it is bound.
    pub(super) fn variable_value(&mut self, env: &Env, id: VarId) -> Option<Binding> {
        if let Some(&known) = self.statics.variables.get(&(env.module, id)).filter(|_| env.is_user()) {
            return known;
        }
        let variable = &env.scopes.variables[id];
        let is_exposed = variable.scope == ScopeId::MODULE && env.module != self.main;
        if is_exposed
            && self
                .any_module(|facts| facts.calls_setattr || facts.stored_attributes.contains(&variable.name))
        {
            return None;
        }
        let site = variable.defining_site()?;
        if !env.is_user() {
            return self.site_value(env, variable.scope, site);
        }
        self.statics.variables.insert((env.module, id), None);
        let value = self.site_value(env, variable.scope, site).filter(is_static);
        self.statics.variables.insert((env.module, id), value);
        value
    }

    fn site_value(&mut self, env: &Env, scope: ScopeId, site: &Site) -> Option<Binding> {
        match &site.definition {
            Definition::Function(def) if def.decorators.is_empty() && is_static_function(env, def.scope) => {
                Some(Binding::Function(self.scoped_function(env, def)))
            }
            Definition::Class(def) if self.keeps_identity(env, def) => {
                self.class_of(env, def).ok().map(Binding::Class)
            }
            Definition::Import(alias) => {
                let dotted = alias.bound_module();
                let path = ModulePath::absolute(dotted);
                self.import_path(env.module, path, site.span).ok().map(Binding::Module)
            }
            Definition::ImportFrom(source, name) => {
                let module = self.import_path(env.module, *source, site.span).ok()?;
                self.static_member(env, module, *name)
            }
            Definition::Value(value) => {
                self.unless_circular(value.span, |this| this.static_value(env, scope, value))
            }
            _ => None,
        }
    }

    /// `module.name`, which is a `Binding::Global` only for a variable of the library.
    pub(super) fn static_member(&mut self, env: &Env, module: ModuleId, name: Name) -> Option<Binding> {
        if !env.is_user() {
            return self.library_import(self.modules[module].name, name);
        }
        if self.modules[module].is_library {
            return self.public_name(module, name);
        }
        match (self.user_variable(module, name), self.submodule(module, name)) {
            (Some((env, id)), None) => self.variable_value(&env, id),
            (None, Some(submodule)) => Some(Binding::Module(submodule)),
            _ => None,
        }
    }

    fn static_method(&self, class: ClassId, name: Name) -> Option<Binding> {
        match self.find_member(class, name)? {
            Member::Method(function) | Member::StaticMethod(function) => Some(Binding::Function(function)),
            _ => None,
        }
    }

    /// The class that `expr` most likely gives, when that is not certain. The caller checks the guess.
    pub(super) fn likely_class(&mut self, env: &Env, scope: ScopeId, expr: &Expr) -> Option<ClassId> {
        if let Some(class) = self.static_class(env, scope, expr) {
            return Some(class);
        }
        self.unless_circular(Span { start: expr.span.end, ..expr.span }, |this| {
            let (env, id, at) = match &expr.kind {
                ExprKind::Name(name) => {
                    let Lookup::Variable(id) = env.lookup(scope, *name, expr.span.start) else { return None };
                    (env.clone(), id, expr.span.start)
                }
                ExprKind::Attribute(object, name) => {
                    let (env, id) = match this.static_value(env, scope, object) {
                        Some(Binding::Module(module)) => this.user_variable(module, *name)?,
                        _ => {
                            let outer = this.likely_class(env, scope, object)?;
                            this.class_variable(outer, *name)?
                        }
                    };
                    (env, id, u32::MAX)
                }
                _ => return None,
            };
            this.likely_class_in(&env, id, at, MAX_CHAIN)
        })
    }

    fn likely_class_in(&mut self, env: &Env, id: VarId, at: u32, budget: usize) -> Option<ClassId> {
        let variable = &env.scopes.variables[id];
        let site = variable.sites.iter().rfind(|site| site.span.end <= at).or(variable.sites.last())?;
        match (&site.definition, self.site_value(env, variable.scope, site)) {
            (_, Some(Binding::Class(class))) => Some(class),
            (Definition::Class(def), _) => self.class_of(env, def).ok(),
            (Definition::Value(value), _) => self.likely_class(env, variable.scope, value),
            (Definition::ImportFrom(source, name), _) => {
                let module = self.import_path(env.module, *source, site.span).ok()?;
                let (env, id) = self.user_variable(module, *name)?;
                self.likely_class_in(&env, id, u32::MAX, budget.checked_sub(1)?)
            }
            _ => None,
        }
    }

    /// Gives up on what is defined in terms of itself.
    pub(super) fn unless_circular<T>(
        &mut self,
        key: Span,
        work: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        if self.statics.in_progress.len() > MAX_CHAIN || !self.statics.in_progress.insert(key) {
            return None;
        }
        let result = work(self);
        self.statics.in_progress.remove(&key);
        result
    }
}

fn is_static(binding: &Binding) -> bool {
    !matches!(binding, Binding::Global(_))
}

/// Whether a `def` needs no function object: it captures nothing and runs at most once.
pub fn is_static_function(env: &Env, scope: ScopeId) -> bool {
    env.is_user() && env.scopes.scopes[scope].captures.is_empty() && env.scopes.is_defined_once(scope)
}
