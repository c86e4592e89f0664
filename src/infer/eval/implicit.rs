//! The attributes that no class declares, such as `__class__` and `__doc__`.

use super::Frame;
use super::arguments::Target;
use super::attributes::Absent;
use crate::hir::ClassId;
use crate::ids::Name;
use crate::infer::callables::Callable;
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Kind, Singleton, Type};

impl<'a, 'p> Frame<'a, 'p> {
    pub(super) fn implicit_attribute(
        &mut self,
        object: Value,
        name: Name,
        absent: Absent<'_, 'a, 'p>,
    ) -> Option<Value> {
        let atom = self.atom(object);
        let class = self.inference.class_of(atom);
        let program = &self.inference.program;
        let known = match (atom, name.as_str()) {
            (_, "__class__") => Some(Atom::class(class)),
            (Atom::Single(Singleton::Function(id)) | Atom::Object(Kind::Closure(id), _), "__defaults__")
                if program.functions[id].is_user =>
            {
                let closure = self.var(object).map(|_| object);
                return self.positional_defaults(Target { function: id, closure });
            }
            (Atom::Single(Singleton::Function(id)), "__doc__")
                if !self.is_library && program.is_native(id) =>
            {
                return self.unsupported("the docstring of a builtin function");
            }
            (Atom::Single(Singleton::Function(id)), "__qualname__" | "__module__") => {
                return self.home_of(id, &name);
            }
            (Atom::Object(Kind::Method(id), _), "__func__" | "__qualname__")
                if !self.is_library && self.inference.callable(id) != Callable::Python =>
            {
                return self.unsupported(&format!("`{name}` of a builtin method"));
            }
            (Atom::Object(Kind::Method(_), _), "__self__") => return Some(self.method_parts(object)?.1),
            (Atom::Object(Kind::Method(_), _), "__func__") => return Some(self.method_parts(object)?.0),
            (Atom::Object(Kind::Method(id), _), _)
                if name.starts_with("__") || self.inference.callable(id) == Callable::Python =>
            {
                let (function, _) = self.method_parts(object)?;
                return self.split(function, |frame, function| frame.plain_attribute(function, name, absent));
            }
            (
                Atom::Single(Singleton::Function(id))
                | Atom::Object(Kind::Closure(id) | Kind::Generator(id), _),
                name,
            ) => {
                let function = &program.functions[id];
                let module = program.modules[function.module].shown_name;
                description(name, [function.name, function.qualified_name, module], function.doc)
            }
            (_, "__doc__" | "__module__") if !program.classes[class].is_library => {
                // What a decorator passes on is seldom read.
                let is_generated = name == "__doc__" && program.classes[class].doc.is_none();
                if is_generated && (!self.is_library || program.may_read(name)) {
                    self.require_native(atom, &name)?;
                }
                self.class_description(class, &name)
            }
            (Atom::NONE, "__doc__") => {
                Some(program.version.doc_of_none().map_or(Atom::NONE, |doc| Atom::StrLiteral(doc.into())))
            }
            (_, "__module__") if program.version.has_static_classes(&program.classes[class].module_name) => {
                None
            }
            (_, "__doc__" | "__module__") => {
                if self.lacks_description(object, name) {
                    return self.unsupported(&format!("`{name}` of an instance of a builtin class"));
                }
                None
            }
            _ => None,
        };
        if let Some(known) = known {
            return Some(self.constant(known));
        }
        self.require_native(atom, &name)?;
        self.with_type_name(object, |frame, class| {
            absent(frame, &format!("'{class}' object has no attribute '{name}'"))
        })
    }

    /// Whether the program could tell that an instance of the library's has no `__doc__` or `__module__`.
    fn lacks_description(&mut self, object: Value, name: Name) -> bool {
        let atom = self.atom(object);
        // The library reads them only to pass on what a callable says about itself.
        let is_seen = !self.is_library
            || self.inference.special(atom, "__call__").is_some() && self.inference.program.may_read(name);
        is_seen
            && self.inference.special(atom, "__getattr__").is_none()
            && (self.var(object).is_none() || self.field_type(object, name) == Type::NEVER)
    }

    pub(super) fn class_description(&self, class: ClassId, name: &str) -> Option<Atom> {
        let class = &self.inference.program.classes[class];
        description(name, [class.name, class.qualified_name, class.module_name], class.doc)
    }
}

/// What functions and classes say about themselves.
fn description(
    attribute: &str,
    [name, qualified_name, module]: [Name; 3],
    doc: Option<Name>,
) -> Option<Atom> {
    match attribute {
        "__name__" => Some(Atom::StrLiteral(name)),
        "__qualname__" => Some(Atom::StrLiteral(qualified_name)),
        "__module__" => Some(Atom::StrLiteral(module)),
        "__doc__" => Some(doc.map_or(Atom::NONE, Atom::StrLiteral)),
        _ => None,
    }
}
