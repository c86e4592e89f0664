//! The members of a user's class.

use std::rc::Rc;

use super::{dynamic, invalid, unsupported};
use crate::hir::{Binding, ClassId, Constant, FuncId, Member};
use crate::ids::Name;
use crate::resolve::scope::{Definition, Facts, Variable};
use crate::resolve::statics::is_static_function;
use crate::resolve::{Env, Program, Result};
use crate::syntax::ast::{ClassDef, Expr, ExprKind, FunctionDef, ScopeId};
use crate::syntax::mangle;

/// The member that a `def` with these decorators makes, given the one that it replaces. Each decorator
/// is a library name, or `setter` or `deleter` of the member itself.
pub fn method_member(
    name: Name,
    function: FuncId,
    decorators: &[&str],
    earlier: Option<Member>,
) -> Option<Member> {
    let is_inert = |decorator: &&str| ["abstractmethod", "final", "override"].contains(decorator);
    let effective: Vec<&str> = decorators.iter().copied().filter(|decorator| !is_inert(decorator)).collect();
    Some(match (&effective[..], earlier) {
        ([], _) if name == "__new__" => Member::StaticMethod(function),
        ([], _) if name == "__init_subclass__" || name == "__class_getitem__" => {
            Member::ClassMethod(function)
        }
        ([], _) => Member::Method(function),
        (["staticmethod"], _) => Member::StaticMethod(function),
        (["classmethod"], _) => Member::ClassMethod(function),
        (["property"], _) => Member::Property { getter: function, setter: None, deleter: None },
        (["setter"], Some(Member::Property { getter, deleter, .. })) => {
            Member::Property { getter, setter: Some(function), deleter }
        }
        (["deleter"], Some(Member::Property { getter, setter, .. })) => {
            Member::Property { getter, setter, deleter: Some(function) }
        }
        _ => return None,
    })
}

impl Program {
    pub(super) fn user_members(&mut self, env: &Env, def: &ClassDef, id: ClassId) -> Result<()> {
        self.class_table.info[id].body = Some((env.clone(), def.scope));
        for (&name, &variable_id) in &env.scopes.scopes[def.scope].variables {
            let variable = &env.scopes.variables[variable_id];
            if self.may_be_absent(id, variable) {
                self.class_table.info[id].optional.push(variable_id);
                continue;
            }
            let value = variable.only_site().filter(|site| site.is_unconditional).and_then(|site| {
                if let Definition::Value(value) = &site.definition { Some(&**value) } else { None }
            });
            let member = self.static_member_of(env, def.scope, variable, id);
            let member = member.or_else(|| self.special_value(env, def.scope, name, value?, id));
            let member =
                member.unwrap_or_else(|| Member::Value(Binding::Global(self.new_global(name, None))));
            self.classes[id].members.insert(name, member);
            self.class_table.info[id].variables.insert(variable_id, member);
            let marks = variable.sites.last().and_then(|site| match &site.definition {
                Definition::Function(method) => Some(self.decorator_names(env, def.scope, method)),
                _ => None,
            });
            if marks.is_some_and(|marks| marks.contains(&"abstractmethod")) {
                self.class_table.info[id].abstracts.push(name);
            }
            match name.as_str() {
                "__slots__" => self.declare_slots(def, value, id)?,
                "__subclasshook__" => {
                    return Err(super::unsupported("a class with `__subclasshook__`", def.span));
                }
                "__match_args__" => {
                    let tuple = value.filter(|value| matches!(value.kind, ExprKind::Tuple(_)));
                    self.class_table.info[id].match_args = Some(tuple.and_then(Expr::strings));
                }
                "__module__" | "__qualname__" | "__doc__" => self.rename(def, name, value, id)?,
                _ => {}
            }
        }
        let class = &self.classes[id];
        match class.slots.iter().flatten().find(|slot| class.members.contains_key(*slot)) {
            Some(slot) => Err(invalid(
                format_args!("ValueError: '{slot}' in __slots__ conflicts with class variable"),
                def.span,
            )),
            None => Ok(()),
        }
    }

    /// CPython's base would use the override of a member that the library's lacks, and the library's cannot.
    pub(super) fn reject_unseen_overrides(&self, id: ClassId) -> Result<()> {
        if self.derives_from(id, "BaseException") {
            return Ok(());
        }
        let mut lacked = self.unsupported_members(id).filter(|name| !name.starts_with("__"));
        match lacked.find(|name| self.defines(id, name)) {
            Some(name) => {
                Err(unsupported(&format!("a class that overrides `{name}`"), self.classes[id].span))
            }
            None => Ok(()),
        }
    }

    /// Such an attribute is no member but is assigned to the class, so that a search can pass over it.
    fn may_be_absent(&self, class: ClassId, variable: &Variable) -> bool {
        let is_bound = variable.sites.iter().any(|site| site.is_unconditional) && !variable.is_deleted();
        let owners = [self.classes[class].name, "cls".into()];
        let is_deleted =
            |facts: &Facts| owners.iter().any(|&owner| facts.deleted_paths.contains(&(owner, variable.name)));
        !variable.name.starts_with("__") && (!is_bound || self.any_module(is_deleted))
    }

    /// The member that a variable is, if only plain `def`s bind it.
    fn static_member_of(
        &mut self,
        env: &Env,
        scope: ScopeId,
        variable: &Variable,
        class: ClassId,
    ) -> Option<Member> {
        if self.is_patched(class, variable.name) {
            return None;
        }
        let mut member = None;
        for site in &variable.sites {
            let Definition::Function(def) = &site.definition else { return None };
            let decorators = self.decorator_names(env, scope, def);
            if !site.is_unconditional || !is_static_function(env, def.scope) {
                return None;
            }
            let is_overload = decorators.contains(&"overload");
            let function = self.scoped_function(env, def);
            member = if is_overload {
                None
            } else {
                Some(method_member(def.name, function, &decorators, member)?)
            };
        }
        member
    }

    /// Whether some code assigns or deletes `Class.name`.
    fn is_patched(&self, class: ClassId, name: Name) -> bool {
        let owners = [self.classes[class].name, "cls".into()];
        self.any_module(|facts| owners.iter().any(|&owner| facts.stored_paths.contains(&(owner, name))))
    }

    fn decorator_names(&mut self, env: &Env, scope: ScopeId, def: &Rc<FunctionDef>) -> Vec<&'static str> {
        let name = |decorator: &Expr| match &decorator.kind {
            ExprKind::Attribute(owner, part) if owner.name() == Some(def.variable) => part.as_str(),
            _ => self.library_item(env, scope, decorator).unwrap_or("?"),
        };
        def.decorators.iter().map(name).collect()
    }

    /// `__hash__ = None` and `__radd__ = __add__`, which operators must see through.
    fn special_value(
        &mut self,
        env: &Env,
        scope: ScopeId,
        name: Name,
        value: &Expr,
        class: ClassId,
    ) -> Option<Member> {
        if !name.starts_with("__") || self.is_patched(class, name) {
            return None;
        }
        if value.constant() == Some(Constant::None) {
            return Some(Member::Value(Binding::Constant(Constant::None)));
        }
        let sibling = *env.scopes.scopes[scope].variables.get(&value.name()?)?;
        env.scopes.variables[sibling].only_site()?;
        self.class_table.info[class]
            .variables
            .get(&sibling)
            .copied()
            .filter(|member| matches!(member, Member::Method(_)))
    }

    fn declare_slots(&mut self, def: &ClassDef, value: Option<&Expr>, id: ClassId) -> Result<()> {
        let names = value.and_then(|value| match &value.kind {
            ExprKind::Dict(entries) => entries.iter().map(|(key, _)| key.as_ref()?.string()).collect(),
            ExprKind::Set(items) => items.iter().map(Expr::string).collect(),
            _ => value.string().map(|name| vec![name]).or_else(|| value.strings()),
        });
        let reason = "it must be assigned once, with literal strings";
        let names =
            names.ok_or_else(|| dynamic("`__slots__` is only known at run time", def.span, reason))?;
        if !names.iter().any(|name| *name == "__dict__") {
            self.classes[id].slots =
                Some(names.into_iter().map(|name| mangle(Some(def.name), name)).collect());
        }
        Ok(())
    }

    fn rename(&mut self, def: &ClassDef, name: Name, value: Option<&Expr>, id: ClassId) -> Result<()> {
        let message = format!("this class's `{name}` is only known at run time");
        let text = value
            .and_then(Expr::string)
            .ok_or_else(|| dynamic(&message, def.span, "it must be a literal"))?;
        match name.as_str() {
            "__module__" => self.classes[id].module_name = text,
            "__qualname__" => self.classes[id].qualified_name = text,
            _ => self.classes[id].doc = Some(text),
        }
        self.withdraw(id, name);
        Ok(())
    }
}
