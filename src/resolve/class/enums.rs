//! Finds the members of an enum. `_enums.py` makes them when the class statement runs.

use std::rc::Rc;

use indexmap::IndexMap;

use super::{Expansion, computed, dynamic, invalid, unsupported};
use crate::hir::{Binding, ClassId, Member};
use crate::ids::Name;
use crate::resolve::scope::Definition;
use crate::resolve::{Env, Program, Result};
use crate::source::Span;
use crate::syntax::ast::{Arguments, ClassDef, Expr, ExprKind, ScopeId};

/// Library callables whose result is a descriptor, and so not a member.
const DESCRIPTORS: [&str; 4] = ["property", "staticmethod", "classmethod", "cached_property"];

/// The methods in which an enum, or a flag, overrides its data type.
const OVERRIDING: &str = "__repr__ __str__ __format__ __or__ __and__ __xor__ __ror__ __rand__ __rxor__ \
    __invert__";

/// The names in the second argument of `Enum(...)`, each with its value if it is given one.
pub fn enum_entries(names: &Expr) -> Option<Vec<(Name, Option<&Expr>)>> {
    if let Some(names) = super::named_tuple::listed_names(names) {
        return Some(names.into_iter().map(|name| (name, None)).collect());
    }
    if let ExprKind::Dict(entries) = &names.kind {
        return entries.iter().map(|(name, value)| Some((name.as_ref()?.string()?, Some(value)))).collect();
    }
    let pair = |entry| {
        if let [name, value] = Expr::plain_items(entry)? { Some((name.string()?, Some(value))) } else { None }
    };
    names.items()?.iter().map(pair).collect()
}

impl Program {
    pub(super) fn expand_enum(&mut self, env: &Env, def: &ClassDef, id: ClassId) -> Result<()> {
        self.check_enum_bases(id, def.span)?;
        let (mut names, private) = (vec![], format!("_{}__", def.name));
        for (&name, &variable) in &env.scopes.scopes[def.scope].variables {
            let sites = &env.scopes.variables[variable].sites;
            let is_special = name.len() > 2 && name.starts_with('_') && name.ends_with('_');
            let is_hook = name == "_missing_" || name == "_generate_next_value_" && names.is_empty();
            if is_special && !is_hook && !name.starts_with("__") {
                return Err(unsupported(&format!("`{name}` at this place in an enum"), sites[0].span));
            }
            let is_reserved = is_special || name.starts_with(&private);
            if is_reserved || sites.iter().all(|site| self.is_descriptor(env, def.scope, &site.definition)) {
                continue;
            }
            if sites.len() > 1 || !sites[0].is_unconditional {
                let reason = "each member must be assigned once, outside any branch or loop";
                return Err(dynamic("this enum's members are only known at run time", sites[0].span, reason));
            }
            names.push(name);
        }
        self.declare_members(id, names)
    }

    fn check_enum_bases(&self, id: ClassId, span: Span) -> Result<()> {
        let class = &self.classes[id];
        if !class.bases.last().is_some_and(|&last| self.derives_from(last, "Enum")) {
            return Err(invalid("TypeError, as the last base is not an enum", span));
        }
        for &base in &class.mro[1..] {
            if matches!(self.expansion(base), Expansion::Enum(members) if !members.is_empty()) {
                let base = self.classes[base].name;
                return Err(invalid(
                    format_args!("TypeError: <enum '{}'> cannot extend <enum '{base}'>", class.name),
                    span,
                ));
            }
            let is_mixin = !self.classes[base].is_library && !self.derives_from(base, "Enum");
            if is_mixin && (self.defines(base, "__new__") || self.defines(base, "__init__")) {
                return Err(unsupported("an enum whose data type is the program's own class", span));
            }
        }
        Ok(())
    }

    fn is_descriptor(&mut self, env: &Env, scope: ScopeId, definition: &Definition) -> bool {
        match definition {
            Definition::Function(_) => true,
            Definition::Class(_) => self.version.keeps_nested_class_out_of_enum(),
            Definition::Value(value) => match &value.kind {
                ExprKind::Lambda(_) => true,
                ExprKind::Call(callee, _) => {
                    let class = self.static_class(env, scope, callee);
                    class.is_some_and(|class| self.find_member(class, "__get__".into()).is_some())
                        || self
                            .library_item(env, scope, callee)
                            .is_some_and(|name| DESCRIPTORS.contains(&name))
                }
                _ => {
                    let known = self.static_value(env, scope, value);
                    matches!(known, Some(Binding::Function(function)) if self.functions[function].is_user)
                }
            },
            _ => false,
        }
    }

    pub(super) fn functional_enum(
        &mut self,
        _: &Env,
        _: ScopeId,
        arguments: &Arguments,
        id: ClassId,
    ) -> Result<()> {
        let span = self.classes[id].span;
        if !arguments.keywords.is_empty() {
            return Err(unsupported("an enum made by a call with keyword arguments", span));
        }
        let [_, names] = &arguments.positional[..] else {
            return Err(computed(span));
        };
        let entries = enum_entries(names).ok_or_else(|| computed(span))?;
        self.declare_members(id, entries.into_iter().map(|(name, _)| name).collect())
    }

    fn declare_members(&mut self, id: ClassId, names: Vec<Name>) -> Result<()> {
        let mut members = IndexMap::new();
        for name in names {
            let global = self.new_global(name, None);
            self.withdraw(id, name);
            self.classes[id].members.insert(name, Member::Value(Binding::Global(global)));
            if members.insert(name, global).is_some() {
                return Err(invalid(
                    format_args!("TypeError: '{name}' already defined"),
                    self.classes[id].span,
                ));
            }
        }
        self.class_table.info[id].expansion = Expansion::Enum(Rc::new(members));
        self.prefer_enum_methods(id);
        Ok(())
    }

    /// A data type such as `str` comes first among the bases, but does not decide these methods.
    fn prefer_enum_methods(&mut self, id: ClassId) {
        let class = &self.classes[id];
        let Some(&enum_base) = class.bases.iter().rfind(|&&base| self.derives_from(base, "Enum")) else {
            return;
        };
        for name in OVERRIDING.split(' ').map(Name::from) {
            let owner =
                self.classes[id].mro.iter().find(|&&base| self.classes[base].members.contains_key(&name));
            if owner.is_some_and(|&owner| self.classes[owner].is_library && !self.derives_from(owner, "Enum"))
                && let Some(member) = self.find_member(enum_base, name)
            {
                self.classes[id].members.insert(name, member);
            }
        }
    }
}
