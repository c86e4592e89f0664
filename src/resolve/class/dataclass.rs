//! `@dataclass`: reads the fields, and writes the methods as source text.

use rustc_hash::FxHashMap;

use super::named_tuple::join;
use super::{Expansion, Field, UNHASHABLE, computed, invalid, unsupported};
use crate::hir::{Binding, ClassId, Constant, Member};
use crate::ids::Name;
use crate::resolve::{Env, Program, Result};
use crate::source::Span;
use crate::syntax::ast::{Arguments, ClassDef, Expr, ExprKind, ScopeId, Stmt, StmtKind};

const ORDER: [(&str, &str); 4] = [("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")];

/// The names of the options that are on.
struct Options(Vec<&'static str>);

impl Options {
    fn has(&self, option: &str) -> bool {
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

    fn dataclass_source(
        &mut self,
        id: ClassId,
        options: &Options,
        fields: &[Field],
        span: Span,
    ) -> Result<String> {
        let wants = |option: &str| options.has(option) && !self.defines(id, &format!("__{option}__"));
        let mut text = reflection(fields);
        if wants("init") {
            text += &init(fields, options, self.find_member(id, "__post_init__".into()).is_some());
        }
        if wants("repr") {
            let shown =
                join(stored(fields).filter(|f| f.in_repr), ", ", |f| format!("{0}={{self.{0}!r}}", f.name));
            text += &format!(
                "def __repr__(self):\n if not repr_enter(address(self)): return '...'\n \
                 try: return f'{{self.__class__.__qualname__}}({shown})'\n finally: repr_leave()\n"
            );
        }
        let compared = || stored(fields).filter(|field| field.in_compare);
        let tuple =
            |owner: &str| format!("({})", join(compared(), "", |field| format!("{owner}.{}, ", field.name)));
        let comparison = |name: &str, shortcut: &str, result: &str| {
            format!(
                "def __{name}__(self, other):\n{shortcut} \
                 if isinstance(other, __class__) and other.__class__ is self.__class__:\n  \
                 return {result}\n return NotImplemented\n"
            )
        };
        if wants("eq") && self.version.0 >= 13 {
            let all = join(compared(), " and ", |field| format!("self.{0} == other.{0}", field.name));
            text += &comparison(
                "eq",
                " if self is other: return True\n",
                if all.is_empty() { "True" } else { &all },
            );
        } else if wants("eq") {
            text += &comparison("eq", "", &format!("{} == {}", tuple("self"), tuple("other")));
        }
        for (name, operator) in ORDER.iter().filter(|_| options.has("order")) {
            text += &comparison(name, "", &format!("{} {operator} {}", tuple("self"), tuple("other")));
        }
        if options.has("frozen") {
            text += &frozen(fields, options.has("slots") && !self.version.rebinds_frozen_slots_methods());
        }
        if self.version.0 >= 13 && !self.defines(id, "__replace__") {
            text += "__replace__ = __dataclass_replace__\n";
        }
        Ok(text + &self.dataclass_hash(id, options, fields, span)?)
    }

    fn dataclass_hash(
        &mut self,
        id: ClassId,
        options: &Options,
        fields: &[Field],
        span: Span,
    ) -> Result<String> {
        let own = self.classes[id].members.get(&Name::from("__hash__"));
        let is_explicit = own.is_some_and(|own| *own != UNHASHABLE || !self.defines(id, "__eq__"));
        if is_explicit && options.has("unsafe_hash") {
            return Err(invalid("TypeError: Cannot overwrite attribute __hash__", span));
        }
        Ok(if is_explicit || !options.has("eq") && !options.has("unsafe_hash") {
            String::new()
        } else if options.has("frozen") || options.has("unsafe_hash") {
            let hashed = join(stored(fields).filter(|field| field.in_hash), "", |field| {
                format!("self.{}, ", field.name)
            });
            format!(
                "def __hash_word__(self): return hash_word(({hashed}))\n\
                 def __hash__(self): return hash(({hashed}))\n"
            )
        } else {
            "__hash__ = None\n".into()
        })
    }
}

/// All but the `InitVar`s.
fn stored(fields: &[Field]) -> impl Iterator<Item = &Field> {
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

fn init(fields: &[Field], options: &Options, has_post_init: bool) -> String {
    let this = if fields.iter().any(|field| field.name == "self") { "__dataclass_self__" } else { "self" };
    let params = |is_keyword_only| {
        let wanted = fields.iter().filter(|field| field.in_init && field.is_keyword_only == is_keyword_only);
        join(wanted, "", |field| match (field.default, field.factory) {
            (Some(_), _) => format!(", {0}=__default_{0}__", field.name),
            (_, Some(_)) => format!(", {}=__missing__", field.name),
            _ => format!(", {}", field.name),
        })
    };
    let (positional, keywords) = (params(false), params(true));
    let star = if keywords.is_empty() { "" } else { ", *" };
    let mut text = format!("def __init__({this}{positional}{star}{keywords}):\n pass\n");
    for &Field { name, in_init, default, factory, .. } in stored(fields) {
        let value = match (in_init, factory, default) {
            (true, Some(_), _) => format!("__factory_{name}__() if {name} is __missing__ else {name}"),
            (true, None, _) => name.to_string(),
            (false, Some(_), _) => format!("__factory_{name}__()"),
            (false, None, Some(_)) if options.has("slots") => format!("__default_{name}__"),
            (false, None, _) => continue,
        };
        text += &match options.has("frozen") {
            true => format!(" __set__({this}, '{name}', {value})\n"),
            false => format!(" {this}.{name} = {value}\n"),
        };
    }
    if has_post_init {
        let passed =
            join(fields.iter().filter(|field| field.is_init_only), ", ", |field| field.name.to_string());
        text += &format!(" {this}.__post_init__({passed})\n");
    }
    text
}

/// If `is_stale`, CPython's methods belong to the class that `slots=True` has replaced.
fn frozen(fields: &[Field], is_stale: bool) -> String {
    let is_own = if is_stale { "False" } else { "self.__class__ is __class__" };
    let test = format!("{is_own}{}", join(stored(fields), "", |f| format!(" or name == '{}'", f.name)));
    let [set, delete] = ["super().__setattr__(name, value)", "super().__delattr__(name)"]
        .map(|inherited| if is_stale { "fail_stale_super(self, __class__)" } else { inherited });
    format!(
        "def __setattr__(self, name: Const, value):\n if {test}: fail_frozen('assign to', name)\n {set}\n\
         def __delattr__(self, name: Const):\n if {test}: fail_frozen('delete', name)\n {delete}\n"
    )
}

/// What `replace`, `asdict`, `astuple` and `fields` use.
fn reflection(fields: &[Field]) -> String {
    let python = |value: bool| if value { "True" } else { "False" };
    let described = join(stored(fields), "", |field| {
        let part = |kind, binding: Option<Binding>| {
            binding.map_or("MISSING".into(), |_| format!("__{kind}_{}__", field.name))
        };
        let flags =
            [field.in_init, field.in_repr, field.in_compare, field.is_keyword_only].map(python).join(", ");
        format!(
            "Field('{}', {}, {}, {flags}, {}, {}), ",
            field.name,
            part("default", field.default),
            part("factory", field.factory),
            part("metadata", field.metadata),
            part("class", field.class)
        )
    });
    let items = join(stored(fields), "", |field| format!("('{0}', self.{0}), ", field.name));
    let params = join(fields, "", |field| format!("{}=__missing__, ", field.name));
    let star = if fields.is_empty() { "" } else { "*, " };
    let checks = join(fields, "", |&Field { name, in_init, is_init_only, default, .. }| {
        match (in_init, is_init_only) {
            (false, _) => format!(" if {name} is not __missing__: __fail_replacing__('{name}', False)\n"),
            (_, true) if default.is_none() => {
                format!(" if {name} is __missing__: __fail_replacing__('{name}', True)\n")
            }
            _ => format!(" if {name} is __missing__: {name} = __self__.{name}\n"),
        }
    });
    let passed =
        join(fields.iter().filter(|field| field.in_init), "", |field| format!("{0}={0}, ", field.name));
    format!(
        "__unsupported__ = '__dataclass_fields__ __dataclass_params__ __doc__'\n\
         __dataclass_described__ = ({described})\n\
         def __dataclass_items__(self): return ({items})\n\
         def __dataclass_replace__(__self__, /, {star}{params}**__others__):\n{checks} \
         return __self__.__class__({passed}**__others__)\n"
    )
}
