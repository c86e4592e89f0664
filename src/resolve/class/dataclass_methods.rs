//! Writes the methods of a dataclass, as source text.

use super::dataclass::{ORDER, Options, stored};
use super::named_tuple::join;
use super::{Field, UNHASHABLE, invalid};
use crate::hir::{Binding, ClassId};
use crate::ids::Name;
use crate::resolve::{Program, Result};
use crate::source::Span;

impl Program {
    pub(super) fn dataclass_source(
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
        if wants("eq") && self.version.compares_fields_one_by_one() {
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
        if self.version.has_copy_replace() && !self.defines(id, "__replace__") {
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
        "__unsupported__ = '__dataclass_fields__ __dataclass_params__ __doc__ __setstate__'\n\
         __dataclass_described__ = ({described})\n\
         def __dataclass_items__(self): return ({items})\n\
         def __dataclass_replace__(__self__, /, {star}{params}**__others__):\n{checks} \
         return __self__.__class__({passed}**__others__)\n"
    )
}
