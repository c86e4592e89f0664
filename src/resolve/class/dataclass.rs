//! `@dataclass`: reads and checks its options and fields.

use rustc_hash::FxHashMap;

use super::{Expansion, Field, computed, invalid, unsupported};
use crate::hir::{Binding, ClassId, Constant, Member};
use crate::ids::Name;
use crate::resolve::{Env, Program, Result};
use crate::source::Span;
use crate::syntax::ast::{Arguments, ClassDef, Expr, ExprKind, ScopeId, Stmt, StmtKind};

pub(super) const ORDER: [(&str, &str); 4] = [("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")];

/// The names of the options that are on.
pub(super) struct Options(Vec<&'static str>);

impl Options {
    pub fn has(&self, option: &str) -> bool {
        self.0.contains(&option)
    }
}

impl Program {
    pub(super) fn expand_dataclass(
        &mut self,
        env: &Env,
        def: &ClassDef,
        decorator: &Expr,
        id: ClassId,
    ) -> Result<()> {
        let options = self.dataclass_options(env, super::outer_scope(env, def), decorator)?;
        if !matches!(self.expansion(id), Expansion::None) || !env.is_user() {
            return Err(unsupported("`@dataclass` on this class", decorator.span));
        }
        let fields = self.fields(env, def, id, options.has("kw_only"))?;
        self.check_dataclass(id, &options, &fields, def.span)?;
        let text = self.dataclass_source(id, &options, &fields, def.span)?;
        let mut extra = FxHashMap::default();
        for (alias, name) in [("__set__", "set_plain_attribute"), ("__missing__", "MISSING")] {
            extra.extend(self.library("_intrinsics", name).map(|binding| (Name::from(alias), binding)));
        }
        extra.extend(
            self.library("dataclasses", "fail_replacing").map(|f| (Name::from("__fail_replacing__"), f)),
        );
        for field in &fields {
            let parts = [
                ("default", field.default),
                ("factory", field.factory),
                ("metadata", field.metadata),
                ("class", field.class),
            ];
            for (part, binding) in parts {
                extra.extend(binding.map(|binding| (format!("__{part}_{}__", field.name).into(), binding)));
            }
        }
        self.generate(id, "dataclasses", text, extra)?;
        if options.has("match_args") && !self.defines(id, "__match_args__") {
            let positional = fields.iter().filter(|field| field.in_init && !field.is_keyword_only);
            self.set_names_member(
                id,
                "__match_args__",
                &positional.map(|field| field.name).collect::<Vec<_>>(),
            );
        }
        if options.has("slots") {
            let names: Vec<Name> = stored(&fields).map(|field| field.name).collect();
            names.iter().for_each(|&name| self.withdraw(id, name));
            self.set_names_member(id, "__slots__", &names);
            self.classes[id].slots = Some(names);
        }
        let info = &mut self.class_table.info[id];
        info.has_stale_methods = options.has("slots") && !self.version.rebinds_methods_of_slots_dataclass();
        (info.frozen, info.expansion) = (Some(options.has("frozen")), Expansion::Record(fields.into()));
        Ok(())
    }

    fn dataclass_options(&mut self, env: &Env, scope: ScopeId, decorator: &Expr) -> Result<Options> {
        const OTHERS: [&str; 6] = ["order", "unsafe_hash", "frozen", "kw_only", "slots", "weakref_slot"];
        let mut on = vec!["init", "repr", "eq", "match_args"];
        let Some(arguments) = decorator.split_call().1 else { return Ok(Options(on)) };
        if !arguments.positional.is_empty() {
            return Err(computed(decorator.span));
        }
        for (name, value) in &arguments.keywords {
            let name = name.unwrap_or_default().as_str();
            let truth =
                self.static_truth(env, scope, value).filter(|_| on.contains(&name) || OTHERS.contains(&name));
            on.retain(|option| *option != name);
            on.extend(truth.ok_or_else(|| computed(value.span))?.then_some(name));
        }
        Ok(Options(on))
    }

    fn fields(
        &mut self,
        env: &Env,
        def: &ClassDef,
        id: ClassId,
        mut is_keyword_only: bool,
    ) -> Result<Vec<Field>> {
        let mut fields = indexmap::IndexMap::new();
        for &base in self.classes[id].mro[1..].iter().rev() {
            let mut mro = self.classes[base].mro.iter();
            let nearest = mro.find(|&&class| self.class_table.info[class].frozen.is_some());
            if let Some(Expansion::Record(inherited)) = nearest.map(|&class| self.expansion(class)) {
                fields.extend(inherited.iter().map(|field| (field.name, *field)));
            }
        }
        let mut has_marker = false;
        for statement in &def.body {
            if statement.blocks().into_iter().any(has_annotation) {
                return Err(unsupported("a dataclass field inside a compound statement", statement.span));
            }
            let StmtKind::Annotated { target, annotation, .. } = &statement.kind else { continue };
            let Some(name) = target.name() else { continue };
            match annotation_head(annotation) {
                "KW_ONLY" if has_marker => {
                    let error = format_args!(
                        "TypeError: '{name}' is KW_ONLY, but KW_ONLY has already been specified"
                    );
                    return Err(invalid(error, statement.span));
                }
                "KW_ONLY" => (has_marker, is_keyword_only) = (true, true),
                "ClassVar" => _ = fields.shift_remove(&name),
                head => {
                    let class = self.annotated_builtin(env, def.scope, annotation);
                    let field = Field {
                        is_keyword_only,
                        is_init_only: head == "InitVar",
                        class,
                        ..Field::new(name, id)
                    };
                    fields.insert(name, self.field(env, def, field, statement.span)?);
                }
            }
        }
        Ok(fields.into_values().collect())
    }

    fn annotated_builtin(&mut self, env: &Env, scope: ScopeId, annotation: &Expr) -> Option<Binding> {
        annotation.name().filter(|name| ["bool", "float", "int", "str"].contains(&name.as_str()))?;
        // Under a future import, annotations are strings.
        if self.sources[annotation.span.file].text.contains("__future__") {
            return None;
        }
        self.static_class(env, scope, annotation).map(Binding::Class)
    }

    fn field(&mut self, env: &Env, def: &ClassDef, mut field: Field, span: Span) -> Result<Field> {
        let (id, name) = (field.owner, field.name);
        let Some((_, variable)) = self.class_variable(id, name) else {
            field.default = match self.find_member(id, name) {
                Some(Member::Value(inherited)) => Some(inherited),
                Some(_) => {
                    return Err(unsupported("a dataclass field whose default is an inherited method", span));
                }
                None => None,
            };
            return Ok(field);
        };
        let assignment =
            def.body.iter().filter_map(|statement| statement.simple_assignment()).find(|a| a.0 == name);
        let assignment = assignment.filter(|_| env.scopes.variables[variable].only_site().is_some());
        let (_, value) =
            assignment.ok_or_else(|| unsupported("a dataclass field that is bound in this way", span))?;
        field.rejects_mutable = !field.is_init_only;
        match value.split_call() {
            (callee, Some(arguments)) if self.library_item(env, def.scope, callee) == Some("field") => {
                field.has_options = true;
                self.field_options(env, def.scope, arguments, &mut field, span)?;
            }
            _ => field.default = Some(self.stored_default(name, value)),
        }
        match (field.default, field.factory) {
            (Some(_), Some(_)) => {
                return Err(invalid("ValueError: cannot specify both default and default_factory", span));
            }
            (None, _) => self.withdraw(id, name),
            _ => {}
        }
        Ok(field)
    }

    fn field_options(
        &mut self,
        env: &Env,
        scope: ScopeId,
        arguments: &Arguments,
        field: &mut Field,
        span: Span,
    ) -> Result<()> {
        if !arguments.positional.is_empty() {
            return Err(invalid("TypeError: field() takes 0 positional arguments", span));
        }
        let mut in_hash = None;
        for (option, value) in &arguments.keywords {
            let truth = self.static_truth(env, scope, value).ok_or_else(|| computed(value.span));
            match option.unwrap_or_default().as_str() {
                "default" => field.default = Some(self.stored_default(field.name, value)),
                "default_factory" => {
                    let known = self.static_value(env, scope, value);
                    field.factory =
                        Some(known.unwrap_or_else(|| Binding::Global(self.new_global(field.name, None))));
                }
                "init" => field.in_init = truth?,
                "repr" => field.in_repr = truth?,
                "compare" => field.in_compare = truth?,
                "kw_only" => field.is_keyword_only = truth?,
                "hash" if value.constant() == Some(Constant::None) => {}
                "hash" => in_hash = Some(truth?),
                "metadata" => field.metadata = Some(Binding::Global(self.new_global(field.name, None))),
                _ => return Err(computed(value.span)),
            }
        }
        field.in_hash = in_hash.unwrap_or(field.in_compare);
        Ok(())
    }

    fn check_dataclass(&self, id: ClassId, options: &Options, fields: &[Field], span: Span) -> Result<()> {
        let positional =
            fields.iter().filter(|field| options.has("init") && field.in_init && !field.is_keyword_only);
        let is_optional = |field: &Field| field.default.is_some() || field.factory.is_some();
        let frozen_bases: Vec<bool> =
            self.classes[id].mro.iter().filter_map(|&base| self.class_table.info[base].frozen).collect();
        let mut generated =
            ORDER.iter().filter(|_| options.has("order")).map(|(name, _)| format!("__{name}__")).chain(
                ["__setattr__", "__delattr__"]
                    .into_iter()
                    .filter(|_| options.has("frozen"))
                    .map(String::from),
            );
        let error = if let Some(field) = positional.skip_while(|f| !is_optional(f)).find(|f| !is_optional(f))
        {
            format!("TypeError: non-default argument '{}' follows default argument", field.name)
        } else if !frozen_bases.is_empty() && frozen_bases.contains(&true) != options.has("frozen") {
            "TypeError: frozen and non-frozen dataclasses cannot inherit from each other".into()
        } else if options.has("order") && !options.has("eq") {
            "ValueError: eq must be true if order is true".into()
        } else if let Some(name) = generated.find(|name| self.defines(id, name)) {
            format!("TypeError: Cannot overwrite attribute {name}")
        } else if options.has("weakref_slot") && !options.has("slots") {
            "TypeError: weakref_slot is True but slots is False".into()
        } else if options.has("slots") && self.defines(id, "__slots__") {
            "TypeError: the class already specifies __slots__".into()
        } else {
            return Ok(());
        };
        Err(invalid(error, span))
    }
}

/// All but the `InitVar`s.
pub(super) fn stored(fields: &[Field]) -> impl Iterator<Item = &Field> {
    fields.iter().filter(|field| !field.is_init_only)
}

/// The `ClassVar` of `ClassVar[int]`, `typing.ClassVar` or `"ClassVar[int]"`.
fn annotation_head(annotation: &Expr) -> &'static str {
    if let ExprKind::Subscript(head, _) = &annotation.kind {
        return annotation_head(head);
    }
    let text = annotation.string().or(annotation.last_name()).unwrap_or_default().as_str();
    text.split('[').next().and_then(|head| head.rsplit('.').next()).unwrap_or_default().trim()
}

fn has_annotation(body: &[Stmt]) -> bool {
    body.iter().any(|statement| {
        matches!(statement.kind, StmtKind::Annotated { .. })
            || statement.blocks().into_iter().any(has_annotation)
    })
}
