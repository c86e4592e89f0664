//! `NamedTuple` and `namedtuple`: a subclass of `tuple` with a property for each field.

use rustc_hash::FxHashMap;

use super::{Expansion, Field, computed, invalid};
use crate::hir::{Binding, ClassId, Constant};
use crate::ids::Name;
use crate::resolve::{Env, Program, Result};
use crate::syntax::ast::{Arguments, ClassDef, Expr, ExprKind, ScopeId, StmtKind};

const KEYWORDS: &str = "False None True and as assert async await break class continue def del elif else \
    except finally for from global if import in is lambda nonlocal not or pass raise return try while with \
    yield";
const PROTECTED: [&str; 9] = [
    "__new__",
    "__init__",
    "__slots__",
    "__getnewargs__",
    "_fields",
    "_field_defaults",
    "_make",
    "_replace",
    "_asdict",
];

/// The names in `"a b"`, `"a, b"` or `["a", "b"]`.
pub fn listed_names(names: &Expr) -> Option<Vec<Name>> {
    let split = |text: Name| text.replace(',', " ").split_whitespace().map(Name::from).collect();
    names.string().map(split).or_else(|| names.strings())
}

fn is_field_name(name: &str) -> bool {
    let is_identifier =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_identifier && !KEYWORDS.split(' ').any(|keyword| keyword == name)
}

impl Program {
    pub(super) fn expand_named_tuple(&mut self, env: &Env, def: &ClassDef, id: ClassId) -> Result<()> {
        if let Some(name) = PROTECTED.iter().find(|name| self.defines(id, name)) {
            return Err(invalid(
                format_args!("AttributeError: Cannot overwrite NamedTuple attribute {name}"),
                def.span,
            ));
        }
        let mut bases = vec![self.library_class("builtins", "tuple", def.span)?];
        for &base in self.classes[id].bases.iter().filter(|&&base| !self.is_library_class(base, "NamedTuple"))
        {
            if !self.is_library_class(base, "Generic") {
                return Err(invalid(
                    "TypeError: can only inherit from a NamedTuple type and Generic",
                    def.span,
                ));
            }
            bases.push(base);
        }
        self.classes[id].mro = [vec![id], self.linearize(&bases, def.span)?].concat();
        self.classes[id].bases = bases;
        let mut fields: Vec<Field> = vec![];
        for statement in &def.body {
            let StmtKind::Annotated { target, value, .. } = &statement.kind else { continue };
            let Some(name) = target.name() else { continue };
            if value.is_none() && fields.last().is_some_and(|last| last.default.is_some()) {
                let error = format_args!(
                    "TypeError: Non-default namedtuple field {name} cannot follow default field"
                );
                return Err(invalid(error, statement.span));
            }
            let default = value.as_ref().map(|value| self.tuple_default(env, name, value)).transpose()?;
            self.withdraw(id, env.attribute(name));
            fields.push(Field { default, ..Field::new(name, id) });
        }
        self.complete_named_tuple(id, fields)
    }

    fn tuple_default(&mut self, env: &Env, name: Name, value: &Expr) -> Result<Binding> {
        if env.is_user() {
            Ok(self.stored_default(name, value))
        } else {
            self.library_default(env, name, value)
        }
    }

    pub(super) fn functional_named_tuple(
        &mut self,
        env: &Env,
        scope: ScopeId,
        arguments: &Arguments,
        id: ClassId,
    ) -> Result<()> {
        let span = self.classes[id].span;
        let written =
            arguments.positional.get(1).or(arguments.keyword("field_names")).ok_or_else(|| computed(span))?;
        let typed = || written.items()?.iter().map(|pair| pair.items()?.first()?.string()).collect();
        let constant = self
            .static_constant(env, scope, written)
            .map(|constant| Expr { kind: ExprKind::Constant(constant), ..*written });
        let names = listed_names(constant.as_ref().unwrap_or(written)).or_else(typed);
        let mut names = names.filter(|_| arguments.positional.len() <= 2).ok_or_else(|| computed(span))?;
        let mut defaults: &[Expr] = &[];
        for (keyword, value) in &arguments.keywords {
            match (keyword.unwrap_or_default().as_str(), value.constant(), value.plain_items()) {
                ("field_names", ..)
                | ("rename", Some(Constant::Bool(false)), _)
                | ("defaults", Some(Constant::None), _) => {}
                ("rename", Some(Constant::Bool(true)), _) => rename_invalid(&mut names),
                ("module", Some(Constant::Str(module)), _) => self.classes[id].module_name = module,
                ("defaults", _, Some(items)) => defaults = items,
                _ => return Err(computed(value.span)),
            }
        }
        let mut fields: Vec<Field> = names.into_iter().map(|name| Field::new(name, id)).collect();
        let required = fields.len().checked_sub(defaults.len());
        let required =
            required.ok_or_else(|| invalid("TypeError: Got more default values than field names", span))?;
        for (field, value) in fields[required..].iter_mut().zip(defaults) {
            field.default = Some(self.tuple_default(env, field.name, value)?);
        }
        self.complete_named_tuple(id, fields)
    }

    fn complete_named_tuple(&mut self, id: ClassId, fields: Vec<Field>) -> Result<()> {
        let names: Vec<Name> = fields.iter().map(|field| field.name).collect();
        for (index, name) in names.iter().enumerate() {
            if !(is_field_name(name) || *name == format!("_{index}")) || names[..index].contains(name) {
                return Err(invalid(
                    format_args!("ValueError for the field name '{name}'"),
                    self.classes[id].span,
                ));
            }
        }
        let mut extra =
            FxHashMap::from_iter(self.library("_intrinsics", "wrap").map(|wrap| ("__wrap__".into(), wrap)));
        extra.extend(self.library("_intrinsics", "MISSING").map(|missing| ("__missing__".into(), missing)));
        extra.extend(self.library("_records", "replaced").map(|replaced| ("__replaced__".into(), replaced)));
        extra.extend(
            fields
                .iter()
                .filter_map(|field| Some((format!("__default_{}__", field.name).into(), field.default?))),
        );
        let own = self.classes[id].members.clone();
        self.generate(id, "_records", source(&fields, self.version.has_copy_replace()), extra)?;
        self.set_names_member(id, "_fields", &names);
        if !own.contains_key(&Name::from("__match_args__")) {
            self.set_names_member(id, "__match_args__", &names);
        }
        let class = &mut self.classes[id];
        class.members.extend(own);
        class.slots = Some(vec![]);
        let listed = join(&fields, ", ", |field| field.name.to_string());
        let comma = if fields.len() == 1 { "," } else { "" };
        class.doc = class.doc.or_else(|| Some(format!("{}({listed}{comma})", class.name).into()));
        self.class_table.info[id].expansion = Expansion::Record(fields.into());
        Ok(())
    }
}

fn rename_invalid(names: &mut [Name]) {
    for index in 0..names.len() {
        if !is_field_name(&names[index]) || names[..index].contains(&names[index]) {
            names[index] = format!("_{index}").into();
        }
    }
}

pub fn join<'a>(
    fields: impl IntoIterator<Item = &'a Field>,
    between: &str,
    text: impl FnMut(&'a Field) -> String,
) -> String {
    fields.into_iter().map(text).collect::<Vec<_>>().join(between)
}

/// The generated members. Every local name starts with an underscore, as no field's does.
fn source(fields: &[Field], has_copy_replace: bool) -> String {
    let each = |between, text: &dyn Fn(Name) -> String| join(fields, between, |field| text(field.name));
    let defaulted = || fields.iter().filter(|field| field.default.is_some());
    let params = join(fields, "", |field| match field.default {
        Some(_) => format!(", {0}=__default_{0}__", field.name),
        None => format!(", {}", field.name),
    });
    let items = each("", &|name| format!("{name}, "));
    let shape = each("", &|_| "None, ".into());
    let shown = each(", ", &|name| format!("{name}={{_self.{name}!r}}"));
    let entries = each(", ", &|name| format!("'{name}': _self.{name}"));
    let changes = each("", &|name| format!("{name}=__missing__, "));
    let changed = each("", &|name| format!("_self.{name} if {name} is __missing__ else {name}, "));
    let defaults = join(defaulted(), ", ", |field| format!("'{0}': __default_{0}__", field.name));
    let star = if fields.is_empty() { "" } else { "*, " };
    let mut text = format!(
        "@inline\ndef __new__(_cls{params}): return __wrap__(_cls, ({items}))\n\
         def __repr__(_self): return f'{{_self.__class__.__name__}}({shown})'\n\
         @fresh\ndef _asdict(_self): return {{{entries}}}\n\
         @classmethod\ndef _make(_cls, iterable): return make(_cls, iterable, ({shape}))\n\
         @inline\ndef _replace(_self, /, {star}{changes}**_others): \
         return __replaced__(_self, ({changed}), **_others)\n\
         def __getnewargs__(_self): return plain(_self)\n\
         _field_defaults = {{{defaults}}}\n"
    );
    if has_copy_replace {
        text += "__replace__ = _replace\n";
    }
    for (index, field) in fields.iter().enumerate() {
        let name = field.name;
        text += &format!(
            "@property\n@inline\ndef {name}(_self): return plain(_self)[{index}]\n\
             @{name}.setter\ndef {name}(_self, _value): fail_changing('set')\n\
             @{name}.deleter\ndef {name}(_self): fail_changing('delete')\n"
        );
    }
    text
}
