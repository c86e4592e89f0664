//! The run-time half of a `class` statement. Its body runs in the enclosing frame.

use std::rc::Rc;

use super::Builder;
use crate::diagnostics::Code;
use crate::hir::{Argument, Binding, ClassId, Constant, Op, Reg};
use crate::resolve::class::{Expansion, Field};
use crate::resolve::scope::{Definition, VarId};
use crate::resolve::{Result, fault, refusal};
use crate::syntax::ast::{Arguments, ClassDef, Expr, ExprKind, ScopeId, Stmt};

impl Builder<'_> {
    pub(super) fn define_class(&mut self, def: &Rc<ClassDef>) {
        let local = Err(fault("the library cannot define a class in a function", def.span));
        let id = match if self.env.is_user() { self.program.class_of(&self.env, def) } else { local } {
            Ok(id) => id,
            Err(diagnostic) => {
                let refused = self.refused_value(diagnostic);
                self.write(def.variable, refused);
                return;
            }
        };
        let is_run =
            |decorator: &&Expr| self.program.expanded_decorator(&self.env, self.scope, decorator).is_none();
        let decorators: Vec<&Expr> = def.decorators.iter().filter(is_run).collect();
        let decorators = self.decorators(decorators.into_iter());
        for base in &def.arguments.positional {
            let base = if let ExprKind::Subscript(generic, _) = &base.kind { generic } else { base };
            if self.program.library_item(&self.env, self.scope, base).is_none()
                && let Some(class) = self.program.likely_class(&self.env, self.scope, base)
            {
                self.confirm_class(base, class);
            }
        }
        let keywords =
            def.arguments.keywords.iter().filter(|(name, _)| name.is_none_or(|name| name != "metaclass"));
        let keywords: Vec<Argument> =
            keywords.map(|(name, value)| self.keyword_argument(*name, value)).collect();
        self.count_definition(id);
        let expansion = self.program.expansion(id);
        self.in_scope(def.scope, |this| {
            match &expansion {
                Expansion::None => this.statements(&def.body),
                Expansion::Record(fields) => this.record_body(id, &def.body, fields),
                Expansion::Enum(members) => this.enum_body(id, &def.body, members),
            }
            this.name_attributes(id, def.scope);
        });
        self.finish_class(id, keywords);
        let class = self.load(Binding::Class(id));
        let value = self.decorate(class, &decorators);
        self.write(def.variable, value);
    }

    fn count_definition(&mut self, class: ClassId) {
        if !self.runs_once() {
            self.effect(Op::DefineClass(class));
        }
    }

    fn record_body(&mut self, class: ClassId, body: &[Stmt], fields: &[Field]) {
        for statement in body {
            let own_field = |name| fields.iter().find(|field| field.name == name && field.owner == class);
            let assigned =
                statement.simple_assignment().and_then(|(name, value)| Some((own_field(name)?, value)));
            self.as_statement(statement, |this| match assigned {
                Some((field, value)) => this.field_default(field, value),
                None => this.statement(statement),
            });
        }
    }

    /// Stores the default, or the factory, of a dataclass's or named tuple's field.
    fn field_default(&mut self, field: &Field, value: &Expr) {
        let options = value.split_call().1.filter(|_| field.has_options);
        let default = if field.has_options {
            options.and_then(|options| options.keyword("default"))
        } else {
            Some(value)
        };
        if let Some(default) = default {
            let value = self.expression(default);
            if let Some(Binding::Global(global)) = field.default {
                if field.rejects_mutable {
                    let name = self.string(field.name);
                    self.call_helper(("dataclasses", "check_default"), &[name, value]);
                }
                self.store_global(global, value);
            }
            self.write(field.name, value);
        }
        for (option, binding) in [("default_factory", field.factory), ("metadata", field.metadata)] {
            if let Some((value, Binding::Global(global))) =
                options.and_then(|o| o.keyword(option)).zip(binding)
            {
                let value = self.expression(value);
                self.store_global(global, value);
            }
        }
    }

    /// Assigns the optional attributes, and calls `__set_name__` on those that may have it.
    fn name_attributes(&mut self, class: ClassId, scope: ScopeId) {
        let env = self.env.clone();
        for (&name, &id) in &env.scopes.scopes[scope].variables {
            let is_literal = |value: &Expr| value.constant().is_some() || value.items().is_some();
            let mut definitions = env.scopes.variables[id].sites.iter().map(|site| &site.definition);
            let is_plain = definitions
                .all(|definition| matches!(definition, Definition::Value(value) if is_literal(value)));
            let is_optional = self.program.is_optional_attribute(class, id);
            if name.starts_with("__") && self.program.attribute_global(&env, id).is_some() {
                self.require_bound(id);
            }
            if is_optional || !is_plain && self.program.attribute_global(&env, id).is_some() {
                let (value, next) = (self.register(id), self.new_block());
                self.continue_unless(value, Constant::Unbound, next);
                let object = self.load(Binding::Class(class));
                if is_optional {
                    self.effect(Op::SetAttr { object, name, value });
                }
                let arguments = [value, object, self.string(name)];
                self.call_helper(("_syntax", "set_name"), &arguments);
                self.fall_into(next);
            }
        }
    }

    /// Operators choose their method when the program is compiled, so one cannot be there only sometimes.
    fn require_bound(&mut self, id: VarId) {
        let scopes = self.env.scopes.clone();
        let variable = &scopes.variables[id];
        if variable.sites.iter().any(|site| site.is_unconditional) && !variable.is_deleted() {
            return;
        }
        let (value, unbound, bound) = (self.register(id), self.constant(Constant::Unbound), self.new_block());
        let is_unbound = self.emit(Op::Is(value, unbound));
        self.continue_if(is_unbound, true, bound);
        let message = format!("this class may or may not have its own `{}`", variable.name);
        let reason = "pycc chooses special methods when it compiles";
        self.refuse(refusal(Code::DynamicShape, message, self.span, reason, "define it on every path"));
        self.start(bound);
    }

    fn finish_class(&mut self, class: ClassId, arguments: Vec<Argument>) {
        if self.program.mentions_special("__subclasses__".into()) {
            for base in self.program.classes[class].bases.clone() {
                let pair = [base, class].map(|class| self.load(Binding::Class(class)));
                self.call_helper(("_reflection", "add_subclass"), &pair);
            }
        }
        let name = "__init_subclass__".into();
        let classes = &self.program.classes;
        let [_, ancestors @ .., _] = &classes[class].mro[..] else { return };
        if !arguments.is_empty() || ancestors.iter().any(|&base| classes[base].members.contains_key(&name)) {
            let receiver = self.load(Binding::Class(class));
            self.effect(Op::CallSuper { class, receiver, name, arguments });
        }
    }

    /// `namedtuple(...)`, `Enum(...)` and the like.
    pub(super) fn define_functional_class(&mut self, class: Result<ClassId>, arguments: &Arguments) -> Reg {
        let class = match class {
            Ok(class) => class,
            Err(diagnostic) => return self.refused_value(diagnostic),
        };
        self.count_definition(class);
        match self.program.expansion(class) {
            Expansion::Record(fields) => {
                let defaults = arguments.keyword("defaults").and_then(Expr::items).unwrap_or_default();
                for (field, default) in fields[fields.len() - defaults.len()..].iter().zip(defaults) {
                    if let Some(Binding::Global(global)) = field.default {
                        let value = self.expression(default);
                        self.store_global(global, value);
                    }
                }
            }
            Expansion::Enum(members) => self.functional_enum(class, &arguments.positional[1], &members),
            Expansion::None => {}
        }
        self.load(Binding::Class(class))
    }
}
