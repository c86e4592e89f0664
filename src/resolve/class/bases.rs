//! Bases, the method resolution order, metaclasses, and what abstract classes and protocols inherit.

use super::{dynamic, invalid, unsupported};
use crate::diagnostics::Diagnostic;
use crate::hir::{Binding, ClassId, Member};
use crate::ids::Name;
use crate::resolve::scope::{Definition, Lookup};
use crate::resolve::{Env, Program, Result};
use crate::source::Span;
use crate::syntax::ast::{ClassDef, Expr, ExprKind, ModulePath, ScopeId, StmtKind};

/// Builtins that cannot be subclassed.
const FINAL: [&str; 9] = [
    "bool",
    "range",
    "slice",
    "NoneType",
    "NotImplementedType",
    "ellipsis",
    "function",
    "method",
    "generator",
];
/// Builtins of which a class can have only one among its ancestors.
const LAYOUTS: [&str; 13] = [
    "int",
    "float",
    "complex",
    "str",
    "bytes",
    "bytearray",
    "tuple",
    "list",
    "dict",
    "set",
    "frozenset",
    "deque",
    "BaseException",
];

impl Program {
    pub(super) fn bases(&mut self, env: &Env, scope: ScopeId, def: &ClassDef) -> Result<Vec<ClassId>> {
        let written = &def.arguments.positional;
        let mut bases = written.iter().map(|base| self.base(env, scope, base)).collect::<Result<Vec<_>>>()?;
        if let Some(last) = bases.iter().rposition(|&base| self.aliased_class(base).is_some()) {
            bases.iter_mut().for_each(|base| *base = self.aliased_class(*base).unwrap_or(*base));
            bases.insert(last + 1, self.library_class("typing", "Generic", def.span)?);
        }
        if !def.type_params.is_empty() {
            bases.push(self.library_class("typing", "Generic", def.span)?);
        }
        // `Generic[T]` yields to a later base that brings it along.
        while let Some(generic) = bases.iter().position(|&base| self.is_library_class(base, "Generic"))
            && bases[generic + 1..].iter().any(|&later| self.derives_from(later, "Generic"))
        {
            bases.remove(generic);
        }
        if bases.is_empty() && (env.is_user() || def.name != "object") {
            bases.push(self.library_class("_object", "object", def.span)?);
        }
        let layouts =
            LAYOUTS.iter().filter(|layout| bases.iter().any(|&base| self.derives_from(base, layout)));
        if layouts.count() > 1 {
            return Err(invalid("TypeError: multiple bases have instance lay-out conflict", def.span));
        }
        Ok(bases)
    }

    /// The refusal of the import or class that a base is read from, which is the one problem to report.
    fn refusal_behind(&mut self, env: &Env, scope: ScopeId, base: &Expr) -> Option<Box<Diagnostic>> {
        let name = match &base.kind {
            ExprKind::Attribute(object, _) => return self.refusal_behind(env, scope, object),
            _ => base.name()?,
        };
        let Lookup::Variable(id) = env.lookup(scope, name, base.span.start) else { return None };
        let site = env.scopes.variables[id].defining_site()?;
        let source = match &site.definition {
            Definition::Class(def) => return self.class_of(env, def).err(),
            Definition::Import(alias) => ModulePath::absolute(alias.name),
            Definition::ImportFrom(source, _) => *source,
            _ => return None,
        };
        self.import_path(env.module, source, site.span).err()
    }

    fn base(&mut self, env: &Env, scope: ScopeId, base: &Expr) -> Result<ClassId> {
        let named = if let ExprKind::Subscript(generic, _) = &base.kind { generic } else { base };
        let class = match self.functional_class(env, scope, named) {
            Some(class) => class?,
            None => self.likely_class(env, scope, named).ok_or_else(|| {
                let reason = "pycc lays out classes when it compiles, so each base must name a known class";
                self.refusal_behind(env, scope, named).unwrap_or_else(|| {
                    dynamic("this base class is only known at run time", base.span, reason)
                })
            })?,
        };
        if !env.is_user() {
            return Ok(class);
        }
        if let Some(name) = FINAL.iter().find(|name| self.is_library_class(class, name)) {
            return Err(invalid(
                format_args!("TypeError: type '{name}' is not an acceptable base type"),
                base.span,
            ));
        }
        if self.derives_from(self.aliased_class(class).unwrap_or(class), "type") {
            return Err(dynamic("a metaclass cannot be compiled", base.span, "it makes classes at run time"));
        }
        let hook = self.find_member(class, "__class_getitem__".into());
        let is_users =
            matches!(hook, Some(Member::ClassMethod(function)) if self.functions[function].is_user);
        if is_users && !std::ptr::eq(named, base) {
            return Err(dynamic(
                "this base class is only known at run time",
                base.span,
                "`__class_getitem__` chooses it",
            ));
        }
        Ok(class)
    }

    /// The C3 order of these bases and their ancestors.
    pub(super) fn linearize(&self, bases: &[ClassId], span: Span) -> Result<Vec<ClassId>> {
        let mut lists: Vec<&[ClassId]> =
            bases.iter().map(|&base| &self.classes[base].mro[..]).chain([bases]).collect();
        let mut order = vec![];
        loop {
            lists.retain(|list| !list.is_empty());
            if lists.is_empty() {
                return Ok(order);
            }
            let mut heads = lists.iter().map(|list| list[0]);
            let next = heads.find(|head| lists.iter().all(|list| !list[1..].contains(head)));
            let next = next.ok_or_else(|| {
                invalid("TypeError: Cannot create a consistent method resolution order", span)
            })?;
            lists.iter_mut().for_each(|list| *list = list.strip_prefix(&[next]).unwrap_or(list));
            order.push(next);
        }
    }

    pub(super) fn metaclass(&mut self, env: &Env, scope: ScopeId, def: &ClassDef, id: ClassId) -> Result<()> {
        let is_protocol = self.classes[id].bases.iter().any(|&base| self.is_library_class(base, "Protocol"));
        let is_root = ["ABC", "Protocol"].iter().any(|name| self.is_library_class(id, name));
        let info = &mut self.class_table.info[id];
        info.is_protocol = is_protocol;
        info.checks_abstracts |= is_root;
        let Some(written) = def.arguments.keyword("metaclass") else { return Ok(()) };
        match (self.library_item(env, scope, written), self.static_class(env, scope, written)) {
            (Some("type"), _) => {}
            (Some("ABCMeta"), metaclass) => {
                self.class_table.info[id].checks_abstracts = true;
                self.classes[id].metaclass = self.classes[id].metaclass.or(metaclass);
            }
            (_, Some(metaclass)) if !env.is_user() => self.classes[id].metaclass = Some(metaclass),
            _ => {
                return Err(dynamic(
                    "a metaclass cannot be compiled",
                    written.span,
                    "it makes classes at run time",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn still_abstract(&self, id: ClassId) -> Vec<Name> {
        let (info, mro) = (&self.class_table.info, &self.classes[id].mro);
        if !info[id].checks_abstracts && !self.classes[id].is_library {
            return vec![];
        }
        let is_abstract = |name: &Name| {
            let owner = mro.iter().find(|&&base| self.classes[base].members.contains_key(name));
            owner.is_some_and(|&owner| info[owner].abstracts.contains(name))
        };
        let inherited = self.classes[id].bases.iter().flat_map(|&base| &self.classes[base].abstract_methods);
        let mut names: Vec<Name> =
            info[id].abstracts.iter().chain(inherited).copied().filter(is_abstract).collect();
        names.sort_by_key(|name| name.as_str());
        names.dedup();
        names
    }

    /// `@runtime_checkable`
    pub(super) fn make_structural(&mut self, id: ClassId, span: Span) -> Result<()> {
        if !self.class_table.info[id].is_protocol {
            return Err(invalid(
                "TypeError: @runtime_checkable can be only applied to protocol classes",
                span,
            ));
        }
        let mut names = vec![];
        for &base in &self.classes[id].mro {
            let Some((env, scope)) = &self.class_table.info[base].body else {
                names.extend(&self.classes[base].structure);
                continue;
            };
            let body = env.scopes.scopes[*scope].class.as_ref().map_or(&[][..], |def| &def.body);
            let is_data = |member: &Member| {
                matches!(member, Member::Value(Binding::Global(_)) | Member::Property { .. })
            };
            let members = self.classes[base].members.iter().filter(|(name, _)| **name != "__slots__");
            if body.iter().any(|statement| matches!(statement.kind, StmtKind::Annotated { .. }))
                || members.clone().any(|(_, member)| is_data(member))
            {
                return Err(unsupported("a runtime protocol with attributes that are not methods", span));
            }
            names.extend(
                members.filter(|(_, member)| !matches!(member, Member::Value(_))).map(|(name, _)| name),
            );
        }
        // Every class has this, so an empty protocol accepts everything.
        names.push("__init__".into());
        self.classes[id].structure = names;
        Ok(())
    }
}
