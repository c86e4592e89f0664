//! Refuses to show a program the members of the library that are not as CPython's are, except when called.

use super::Frame;
use crate::hir::{FuncId, Member};
use crate::ids::Name;
use crate::infer::classes::is_hook;
use crate::infer::typed::Value;
use crate::infer::types::{Atom, Singleton};

const OF_EVERY_CLASS: [&str; 7] =
    ["__base__", "__bases__", "__class__", "__module__", "__mro__", "__name__", "__qualname__"];
const PLAIN_MODULES: [&str; 3] = ["abc", "builtins", "typing"];
/// Their `__str__` and `__format__` are those of their values' classes.
const REPR_ENUMS: [&str; 4] = ["IntEnum", "IntFlag", "ReprEnum", "StrEnum"];

impl Frame<'_, '_> {
    /// An attribute that is not called at once.
    pub(super) fn attribute_as_value(&mut self, object: Value, name: Name) -> Option<Value> {
        self.require_true_member(self.atom(object), name)?;
        if let Atom::Single(Singleton::Class(class)) = self.atom(object)
            && !self.is_library
            && self.inference.program.classes[class].is_library
            && name.starts_with("__")
            && !OF_EVERY_CLASS.contains(&name.as_str())
            && self.inference.lookup(class, name).is_none()
        {
            return self.unsupported(&format!("`{}.{name}`", self.inference.program.classes[class].name));
        }
        self.attribute(object, name)
    }

    pub(super) fn require_true_member(&mut self, atom: Atom, name: Name) -> Option<()> {
        if self.is_library || self.is_foreign_attribute(atom, name) {
            return Some(());
        }
        let (class, is_class) = match atom {
            Atom::Single(Singleton::Class(class)) => (class, true),
            _ if name.starts_with("__") => (self.inference.class_of(atom), false),
            _ => return Some(()),
        };
        let classes = &self.inference.program.classes;
        let found = self.inference.lookup(class, name);
        let is_true = match found.filter(|&(_, owner)| !is_hook(&classes[owner], &name)) {
            // The fields of a named tuple are properties only here.
            Some((Member::Property { getter, .. }, _))
                if !self.inference.program.functions[getter].is_user
                    && self.inference.derives_from_builtin(class, "tuple") =>
            {
                !is_class
            }
            Some((_, owner)) if !classes[owner].is_library => true,
            Some((_, owner)) if REPR_ENUMS.contains(&classes[owner].name.as_str()) => !name.starts_with("__"),
            Some((Member::Property { .. }, owner)) => {
                !is_class || name == "__class__" || classes[owner].module_name == "enum"
            }
            Some((
                Member::Method(function) | Member::StaticMethod(function) | Member::ClassMethod(function),
                owner,
            )) => {
                // CPython's class may define a special method that the library's takes from `object`.
                let mut bases = classes[class].mro.iter().map(|&base| &classes[base]);
                let may_be_overridden = self.inference.is_root(owner)
                    && bases
                        .any(|base| base.is_library && !PLAIN_MODULES.contains(&base.module_name.as_str()));
                self.inference.program.functions[function].name == name && !may_be_overridden
            }
            _ => true,
        };
        if !is_true {
            let class = classes[class].name;
            self.unsupported(&format!("`{class}.{name}` as a value"))?;
        }
        Some(())
    }

    /// A function's `__qualname__` or `__module__`. The library may read the latter to copy it.
    pub(super) fn home_of(&mut self, id: FuncId, attribute: &str) -> Option<Value> {
        let function = &self.inference.program.functions[id];
        let name = function.name;
        let text = match attribute {
            "__module__" => self.inference.module_of(id).or(self.is_library.then(|| "builtins".into())),
            // Every call with `**` has an error that names the function.
            _ if matches!(self.current_file(), "_calls" | "_object") => {
                Some(function.qualified_name.to_string())
            }
            _ => self.inference.qualified_name_of(id),
        };
        match text {
            Some(text) => Some(self.text(&text)),
            None => self.unsupported(&format!("showing where the builtin `{name}` is defined")),
        }
    }
}
