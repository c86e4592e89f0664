//! Reading the attributes of classes and modules.

use super::Frame;
use super::arguments::Arguments;
use super::attributes::Absent;
use crate::hir::{Binding, ClassId, GlobalId, Member, ModuleId};
use crate::ids::Name;
use crate::infer::heap::Static;
use crate::infer::typed::Value;
use crate::infer::types::Atom;

impl<'a, 'p> Frame<'a, 'p> {
    pub(super) fn class_attribute(
        &mut self,
        class: ClassId,
        object: Value,
        name: Name,
        absent: Absent<'_, 'a, 'p>,
    ) -> Option<Value> {
        let (bases, mro) = self.inference.visible_ancestry(class);
        let definition = &self.inference.program.classes[class];
        if matches!(name.as_str(), "__doc__" | "__subclasses__") && definition.is_library {
            return self.unsupported(&format!("`{name}` of a builtin class"));
        }
        if name == "__doc__" && definition.doc.is_none() && self.inference.is_unsupported_member(class, &name)
        {
            return self.unsupported("the generated docstring of a dataclass");
        }
        if matches!(name.as_str(), "__mro__" | "__bases__" | "__base__")
            && self.current_file() != "_dispatch"
            && self.inference.is_unsupported_member(class, "__mro__")
        {
            return self.unsupported(&format!("the bases of `{}`", definition.name));
        }
        match (self.class_description(class, &name), name.as_str()) {
            (Some(known), _) => return Some(self.constant(known)),
            (_, "__mro__") => return Some(self.class_tuple(&mro)),
            (_, "__bases__") => return Some(self.class_tuple(&bases)),
            (_, "__base__") => {
                return Some(self.constant(bases.first().copied().map_or(Atom::NONE, Atom::class)));
            }
            _ => {}
        }
        let metaclass = self.inference.class_of(Atom::class(class));
        let in_metaclass = self.search_class(metaclass, name);
        let from_metaclass = |frame: &mut Self| {
            frame.found_in(&in_metaclass, Some(object), metaclass, &|frame| {
                if name == "__class__" {
                    return Some(frame.constant(Atom::class(metaclass)));
                }
                let definition = &frame.inference.program.classes[class];
                // CPython's class may have a descriptor for what the library keeps in each instance.
                let may_lack = !frame.is_library
                    && definition.is_library
                    && (["_io", "dataclasses", "io", "numbers"].contains(&definition.module_name.as_str())
                        || frame.inference.derives_from_builtin(class, "OSError"));
                if may_lack || frame.inference.is_unsupported_member(class, &name) {
                    return frame
                        .unsupported(&format!("`{}.{name}`", frame.inference.program.classes[class].name));
                }
                frame.require_native(Atom::class(class), &name)?;
                let program = &frame.inference.program;
                if program.classes[metaclass].name == "EnumType" && program.version.has_terse_enum_errors() {
                    return absent(frame, &name);
                }
                absent(
                    frame,
                    &format!(
                        "type object '{}' has no attribute '{name}'",
                        frame.inference.message_name(class)
                    ),
                )
            })
        };
        if self.is_data_descriptor(&in_metaclass) {
            return from_metaclass(self);
        }
        if let Some((Member::Method(function), owner)) = self.inference.lookup(class, name)
            && !self.is_library
            && self.inference.program.classes[owner].module_name == "builtins"
        {
            self.inference.unbound_builtins.insert(function, owner);
        }
        let program = &self.inference.program;
        if let Some((Member::Property { .. }, owner)) = self.inference.lookup(class, name)
            && program.classes[owner].module_name == "enum"
        {
            // Only members have a `name` and a `value`.
            let message = format!("<enum '{}'> has no attribute '{name}'", program.classes[class].name);
            return absent(self, if program.version.has_terse_enum_errors() { &name } else { &message });
        }
        let search = self.search_class(class, name);
        if self.slot_names(class).contains(&name) && search.member.is_none() {
            let descriptor = self.inference.library_class("_descriptors", "member_descriptor");
            let class = self.inference.program.classes[class].mro.iter().find_map(|&base| {
                let base = &self.inference.program.classes[base];
                base.slots.as_ref()?.contains(&name).then_some(base.name)
            });
            let args = [self.text(&name), self.text(&class?)];
            return self.instantiate(descriptor, &Arguments::of(&args));
        }
        self.found_in(&search, None, class, &from_metaclass)
    }

    fn class_tuple(&mut self, classes: &[ClassId]) -> Value {
        let items: Vec<_> = classes.iter().map(|&class| self.constant(Atom::class(class))).collect();
        self.tuple(&items)
    }

    pub(super) fn module_attribute(
        &mut self,
        id: ModuleId,
        object: Value,
        name: Name,
        absent: Absent<'_, 'a, 'p>,
    ) -> Option<Value> {
        let module = &self.inference.program.modules[id];
        let (module, is_library) = (module.name, module.is_library);
        let message = format!("module '{module}' has no attribute '{name}'");
        let hints = self.inference.program.circular_import_hints(id, name);
        let absent = &|frame: &mut Self, message: &str| frame.absent_from_module(&hints, message, absent);
        match self.inference.program.member(id, name) {
            Some(Binding::Global(global)) if self.inference.program.globals[global].initializer.is_none() => {
                self.load_static_or(Static::Global(global), |frame| absent(frame, &message))
            }
            Some(binding) => self.binding(binding),
            None if name == "__name__" => Some(self.text(&module)),
            None if is_library && name != "__class__" => {
                self.refuse(self.inference.program.not_native(id, name))
            }
            None => self.implicit_attribute(object, name, &|frame, _| absent(frame, &message)),
        }
    }

    fn absent_from_module(
        &mut self,
        hints: &[(GlobalId, String)],
        message: &str,
        absent: Absent<'_, 'a, 'p>,
    ) -> Option<Value> {
        let Some(((flag, hint), others)) = hints.split_first() else { return absent(self, message) };
        let is_running = self.load_static_or(Static::Global(*flag), |frame| Some(frame.bool(false)))?;
        self.branch(is_running, |frame, is_running| match is_running {
            true => absent(frame, hint),
            false => frame.absent_from_module(others, message, absent),
        })
    }
}
