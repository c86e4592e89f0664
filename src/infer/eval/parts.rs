//! The intrinsics with which an extension's twin describes its objects to CPython.

use super::Frame;
use super::arguments::Arguments;
use super::statements::cell_content;
use crate::hir::{ClassId, FuncId, ParamDefault};
use crate::ids::Name;
use crate::infer::heap::is_private;
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Kind, Singleton};
use crate::source::Span;

impl Frame<'_, '_> {
    pub(super) fn place_of(&mut self, value: Value) -> Option<Value> {
        self.split_by(value, Self::place, |frame, _, place| Some(frame.text(&place)))
    }

    pub(super) fn is_among(&mut self, value: Value, listing: Name) -> Value {
        self.test(value, |frame, atom| {
            let place = frame.place(atom);
            listing.split(' ').any(|listed| listed == place)
        })
    }

    fn place(&mut self, atom: Atom) -> String {
        match atom {
            Atom::Single(Singleton::Class(class)) => self.class_place(class),
            Atom::Single(Singleton::Function(id)) | Atom::Object(Kind::Closure(id), _) => {
                let function = &self.inference.program.functions[id];
                let module = &self.inference.program.modules[function.module];
                match function.is_user {
                    true => self.user_place(function.span),
                    false if module.name.starts_with('_') => {
                        format!("{}.{}", module.shown_name, function.qualified_name)
                    }
                    false => format!("{}.{}", module.name, function.qualified_name),
                }
            }
            Atom::Object(Kind::Instance(class), var) if !self.keeps_dict(var) => {
                let count = self.field_names(var).into_iter().filter(|&name| !is_private(name)).count();
                format!("{}/{count}", self.class_place(class))
            }
            _ => "?".to_owned(),
        }
    }

    fn class_place(&self, class: ClassId) -> String {
        let class = &self.inference.program.classes[class];
        match class.is_library {
            true => format!("{}.{}", class.module_name, class.name),
            false => self.user_place(class.span),
        }
    }

    fn user_place(&self, span: Span) -> String {
        let file = &self.inference.program.sources[span.file];
        let (before, after) = file.text.split_at(span.start as usize);
        let earlier = before.rsplit('\n').next().unwrap_or_default().matches("lambda").count();
        let rank = if after.starts_with("lambda") { earlier + 1 } else { 0 };
        format!("{}:{rank}", file.line_number(span.start))
    }

    /// See the intrinsic `visit_parts`.
    pub(super) fn visit_parts(&mut self, value: Value, visit: Value) -> Option<Value> {
        let report = |frame: &mut Self, name: &str, part: Value| {
            let name = frame.text(name);
            frame.call(visit, &Arguments::of(&[name, part]))?;
            Some(frame.none())
        };
        for name in self.own_attribute_names(value) {
            self.with_own_attribute(value, name, |frame, part| match part {
                Some(part) => report(frame, &name, part),
                None => Some(frame.none()),
            })?;
        }
        if let Atom::Single(Singleton::Function(id)) | Atom::Object(Kind::Closure(id), _) = self.atom(value) {
            for (name, part) in self.held_values(value, id)? {
                report(self, &name, part)?;
            }
        }
        Some(self.none())
    }

    fn held_values(&mut self, function: Value, id: FuncId) -> Option<Vec<(String, Value)>> {
        let definition = &self.inference.program.functions[id];
        let (captures, params) = (definition.captures.clone(), definition.params.clone());
        let mut held = vec![];
        for (name, index) in captures.into_iter().zip(0..) {
            let mut value = self.capture(function, index)?;
            if matches!(self.only(value), Some(Atom::Object(Kind::Cell, _))) {
                value = self.load_field(value, cell_content())?;
            }
            held.push((format!("^{name}"), value));
        }
        for param in params {
            let value = match param.default {
                Some(ParamDefault::Static(binding)) => self.binding(binding)?,
                Some(ParamDefault::Capture(index)) => self.capture(function, index)?,
                None => continue,
            };
            held.push((format!("={}", param.name), value));
        }
        Some(held)
    }
}
