//! Makes the members of an enum.

use indexmap::IndexMap;

use super::Builder;
use crate::hir::{Binding, ClassId, GlobalId, Op, Reg};
use crate::ids::Name;
use crate::resolve::class::{Expansion, enum_entries};
use crate::syntax::ast::{Arguments, Expr, ExprKind, Stmt};

/// Where each member is stored.
type Members = IndexMap<Name, GlobalId>;

impl Builder<'_> {
    /// The body sees plain values, which become members after it.
    pub(super) fn enum_body(&mut self, class: ClassId, body: &[Stmt], members: &Members) {
        let (scopes, earlier) = (self.env.scopes.clone(), self.begin_enum(class));
        let variables = &scopes.scopes[self.scope].variables;
        let mut unseen = members.keys().map(|name| variables[name]).peekable();
        for statement in body {
            self.as_statement(statement, |this| match statement.simple_assignment() {
                Some((name, value)) if members.contains_key(&name) => {
                    let value = this.enum_value(class, name, value, earlier);
                    this.write(name, value);
                }
                _ => this.statement(statement),
            });
            while let Some(variable) =
                unseen.next_if(|&id| scopes.variables[id].sites[0].span == statement.span)
            {
                let value = self.register(variable);
                self.call_helper(("_syntax", "append_item"), &[earlier, value]);
            }
        }
        for (&name, &global) in members {
            let value = self.register(variables[&name]);
            self.add_enum_member(class, name, global, value);
        }
    }

    pub(super) fn functional_enum(&mut self, class: ClassId, names: &Expr, members: &Members) {
        let earlier = self.begin_enum(class);
        for ((&name, &global), (_, value)) in members.iter().zip(enum_entries(names).unwrap_or_default()) {
            let value = match value {
                Some(value) => self.expression(value),
                None => self.next_enum_value(class, name, earlier),
            };
            self.call_helper(("_syntax", "append_item"), &[earlier, value]);
            self.add_enum_member(class, name, global, value);
        }
    }

    /// Gives the list of values so far, from which `auto()` continues.
    fn begin_enum(&mut self, class: ClassId) -> Reg {
        let class = self.load(Binding::Class(class));
        self.call_helper(("_enums", "begin"), &[class])
    }

    fn enum_value(&mut self, class: ClassId, name: Name, value: &Expr, earlier: Reg) -> Reg {
        if value.split_call().1.is_some_and(Arguments::is_empty)
            && self.program.library_item(&self.env, self.scope, value.split_call().0) == Some("auto")
        {
            return self.next_enum_value(class, name, earlier);
        }
        let (ExprKind::Tuple(_), Some(items)) = (&value.kind, value.plain_items()) else {
            return self.expression(value);
        };
        let items = items.iter().map(|item| self.enum_value(class, name, item, earlier)).collect();
        self.emit(Op::Tuple(items))
    }

    fn next_enum_value(&mut self, class: ClassId, name: Name, earlier: Reg) -> Reg {
        let arguments = [self.load(Binding::Class(class)), self.string(name), earlier];
        self.call_helper(("_enums", "next_value"), &arguments)
    }

    fn add_enum_member(&mut self, class: ClassId, name: Name, global: GlobalId, value: Reg) {
        let arguments = [self.load(Binding::Class(class)), self.string(name), value];
        let member = self.call_helper(("_enums", "add_member"), &arguments);
        self.store_global(global, member);
        let Expansion::Enum(members) = self.program.expansion(class) else { return };
        for hidden in ["name", "value"].into_iter().filter(|hidden| members.keys().any(|name| name == hidden))
        {
            let hidden = self.string(hidden);
            self.call_helper(("_enums", "expose"), &[member, hidden]);
        }
    }

    /// Raises, if `object.name` is a member of an enum.
    pub(super) fn protect_enum_member(&mut self, object: &Expr, name: Name, is_deletion: bool) {
        if let Some(class) =
            object.last_name().and_then(|_| self.program.static_class(&self.env, self.scope, object))
            && let Expansion::Enum(members) = self.program.expansion(class)
            && members.contains_key(&name)
        {
            let arguments = [self.expression(object), self.string(name)];
            self.raise_with(
                ("_enums", if is_deletion { "fail_deleting" } else { "fail_reassigning" }),
                &arguments,
            );
        }
    }
}
