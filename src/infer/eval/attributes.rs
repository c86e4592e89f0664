//! Reading attributes, by CPython's order of descriptors, instance and class.

use super::Frame;
use super::arguments::{Arguments, Target};
use crate::abi::ErrorKind;
use crate::hir::{Binding, ClassId, FuncId, GlobalId, Member, ModuleId};
use crate::ids::Name;
use crate::infer::callables::Callable;
use crate::infer::classes::is_hook;
use crate::infer::heap::{Slot, Static, is_private};
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Kind, Singleton, Type};

/// What happens when there is no such attribute. It is given CPython's message.
pub(super) type Absent<'f, 'a, 'p> = &'f dyn Fn(&mut Frame<'a, 'p>, &str) -> Option<Value>;

/// Where a class's attribute may be: first in variables that may be unset, then in a member.
#[derive(Clone)]
pub(super) struct Search {
    pub assigned: Vec<Static>,
    pub member: Option<Member>,
}

impl<'a, 'p> Frame<'a, 'p> {
    pub(super) fn attribute(&mut self, object: Value, name: Name) -> Option<Value> {
        if self.is_foreign_attribute(self.atom(object), name) {
            return self.foreign_attribute("$attribute", object, name, None);
        }
        let Some((hook, _)) =
            self.inference.special(self.atom(object), "__getattr__").filter(|_| !is_private(name))
        else {
            return self.attribute_without_hook(object, name);
        };
        let class = self.inference.class_of(self.atom(object));
        let is_computed =
            |member| matches!(member, Member::Property { .. } | Member::Value(Binding::Global(_)));
        if self.inference.lookup(class, name).is_some_and(|(member, _)| is_computed(member)) {
            let name = self.text(&name);
            return self.call_library("_class_tests", "attribute_or_hook", &[object, name]);
        }
        self.plain_attribute(object, name, &|frame, _| {
            let name = frame.text(&name);
            frame.call_member(hook, object, &Arguments::of(&[name]))
        })
    }

    pub(super) fn attribute_error(&mut self, message: &str) -> Option<Value> {
        self.raise(ErrorKind::AttributeError, message)
    }

    /// An `AttributeError` that has a `name` and an `obj`. Only CPython can read those, or a finaliser tell.
    pub(super) fn missing_attribute(&mut self, owner: Value, name: Name, message: &str) -> Option<Value> {
        if self.inference.program.keep_locals && self.temporaries.subject.is_none() {
            self.effect(Op::KeepInTraceback, &[owner]);
        }
        if self.inference.program.is_extension_twin() {
            self.warn_if_certain(ErrorKind::AttributeError, message);
            let args = [self.text(message), self.text(&name), self.none()];
            return self.call_library("_exceptions", "fail_missing", &args);
        }
        self.attribute_error(message)
    }

    /// `object.__getattribute__`.
    pub(super) fn attribute_without_hook(&mut self, object: Value, name: Name) -> Option<Value> {
        self.plain_attribute(object, name, &|frame, message| frame.missing_attribute(object, name, message))
    }

    pub(super) fn plain_attribute(
        &mut self,
        object: Value,
        name: Name,
        absent: Absent<'_, 'a, 'p>,
    ) -> Option<Value> {
        if name == "__dict__" {
            return self.instance_dict(object).unwrap_or_else(|message| absent(self, &message));
        }
        match self.atom(object) {
            Atom::Single(Singleton::Class(class)) => self.class_attribute(class, object, name, absent),
            Atom::Single(Singleton::Module(module)) => self.module_attribute(module, object, name, absent),
            _ => self.instance_attribute(object, name, absent),
        }
    }

    /// Looks through these classes, in order.
    pub(super) fn search(&mut self, classes: &[ClassId], name: Name) -> Search {
        let mut assigned = vec![];
        for &class in classes {
            let definition = &self.inference.program.classes[class];
            if let Some(&member) = definition.members.get(&name)
                && (self.is_library || !is_hook(definition, &name))
            {
                return Search { assigned, member: Some(member) };
            }
            let target = Static::ClassAttribute(class, name);
            if !definition.is_library && self.static_type(target) != Type::NEVER {
                assigned.push(target);
            }
        }
        Search { assigned, member: None }
    }

    pub(super) fn search_class(&mut self, class: ClassId, name: Name) -> Search {
        let mro = self.inference.program.classes[class].mro.clone();
        self.search(&mro, name)
    }

    /// The function that `atom.name(...)` calls with the object first, if nothing can hide it.
    pub(super) fn direct_method(&mut self, atom: Atom, name: Name) -> Option<FuncId> {
        if self.is_foreign_attribute(atom, name) {
            return None;
        }
        let class = self.inference.class_of(atom);
        let search = self.search_class(class, name);
        let Some(Member::Method(function)) = search.member.filter(|_| search.assigned.is_empty()) else {
            return None;
        };
        let is_hidden = match atom {
            Atom::Single(Singleton::Class(_) | Singleton::Module(_) | Singleton::Function(_)) => true,
            Atom::Object(_, var) => {
                !is_private(name) && self.inference.heap.read(var, Slot::Field(name)) != Type::NEVER
                    || self.is_in_dict(atom, name)
            }
            _ => false,
        };
        (!is_hidden).then_some(function)
    }

    fn instance_attribute(&mut self, object: Value, name: Name, absent: Absent<'_, 'a, 'p>) -> Option<Value> {
        let atom = self.atom(object);
        let class = self.inference.class_of(atom);
        let search = self.search_class(class, name);
        let in_class = |frame: &mut Self| {
            frame.found_in(&search, Some(object), class, &|frame| {
                frame.implicit_attribute(object, name, absent)
            })
        };
        if is_private(name)
            && self.var(object).is_some()
            && search.member.is_none()
            && search.assigned.is_empty()
        {
            return self.load_field(object, name);
        }
        if is_private(name) || self.is_data_descriptor(&search) {
            return in_class(self);
        }
        let own_or_class = |frame: &mut Self, own: Option<Value>| own.or_else(|| in_class(frame));
        match atom {
            Atom::Single(Singleton::Function(function)) => {
                self.with_static(Static::FunctionAttribute(function, name), own_or_class)
            }
            _ => self.with_field(object, name, own_or_class),
        }
    }

    /// Whether what the class has takes precedence over an instance's own attribute.
    pub(super) fn is_data_descriptor(&mut self, search: &Search) -> bool {
        let ty = match search.member {
            Some(Member::Property { .. }) => return search.assigned.is_empty(),
            Some(Member::Value(Binding::Global(global))) => self.static_type(Static::Global(global)),
            _ => return false,
        };
        self.types().atoms(ty).clone().into_iter().any(|atom| {
            matches!(atom, Atom::Object(Kind::Instance(_), _))
                && ["__set__", "__delete__"].iter().any(|name| self.inference.special(atom, name).is_some())
        })
    }

    /// What a search finds at run time, bound to `instance`.
    fn found_in(
        &mut self,
        search: &Search,
        instance: Option<Value>,
        class: ClassId,
        otherwise: &dyn Fn(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        match (search.assigned.split_first(), search.member) {
            (Some((&first, others)), member) => self.with_static(first, |frame, value| match value {
                Some(value) => frame.bind_value(value, instance, class),
                None => {
                    frame.found_in(&Search { assigned: others.to_vec(), member }, instance, class, otherwise)
                }
            }),
            (None, Some(member)) => self.bind_member(member, instance, class),
            (None, None) => otherwise(self),
        }
    }

    /// A member of `class`, as read from an instance or, without one, from the class.
    pub(super) fn bind_member(
        &mut self,
        member: Member,
        instance: Option<Value>,
        class: ClassId,
    ) -> Option<Value> {
        let (function, receiver) = match (member, instance) {
            (Member::Method(function), Some(instance)) => (function, instance),
            (Member::ClassMethod(function), _) => (function, self.constant(Atom::class(class))),
            (Member::Method(function) | Member::StaticMethod(function), _) => {
                return Some(self.constant(Atom::function(function)));
            }
            (Member::Property { getter, .. }, Some(instance)) => {
                return self.call_function(getter, &Arguments::of(&[instance]));
            }
            (Member::Property { getter, setter, deleter }, None) => {
                let parts = [Some(getter), setter, deleter]
                    .map(|part| self.constant(part.map_or(Atom::NONE, Atom::function)));
                let property = self.inference.library_class("builtins", "property");
                return self.instantiate(property, &Arguments::of(&parts));
            }
            (Member::Value(binding), _) => {
                let value = self.class_variable(binding, class)?;
                return self.bind_value(value, instance, class);
            }
        };
        let callable = self.constant(Atom::function(function));
        Some(self.bound_method(function, callable, receiver))
    }

    pub(super) fn class_variable(&mut self, binding: Binding, class: ClassId) -> Option<Value> {
        let Binding::Global(global) = binding else { return self.binding(binding) };
        let program = &self.inference.program;
        let (class_name, name) = (program.classes[class].name, program.globals[global].name);
        self.global(global, |frame| {
            let owner = frame.constant(Atom::class(class));
            frame.missing_attribute(
                owner,
                name,
                &format!("type object '{class_name}' has no attribute '{name}'"),
            )
        })
    }

    /// Applies the descriptor protocol to a value that was found in a class.
    fn bind_value(&mut self, value: Value, instance: Option<Value>, class: ClassId) -> Option<Value> {
        let binds = |frame: &mut Self, atom: Atom| match atom {
            Atom::Single(Singleton::Function(function)) => {
                instance.filter(|_| frame.inference.callable(function).is_descriptor()).map(|_| atom)
            }
            Atom::Object(Kind::Closure(_), _) => instance.map(|_| atom),
            Atom::Object(Kind::Instance(_), _) => frame.inference.special(atom, "__get__").map(|_| atom),
            _ => None,
        };
        self.split_by(value, binds, |frame, value, binds| match binds {
            None => Some(value),
            Some(Atom::Single(Singleton::Function(function)) | Atom::Object(Kind::Closure(function), _)) => {
                Some(frame.bound_method(function, value, instance?))
            }
            Some(_) => {
                let args = [instance.unwrap_or_else(|| frame.none()), frame.constant(Atom::class(class))];
                frame.call_special(value, "__get__", &args, "")
            }
        })
    }

    /// The attributes that no class declares.
    fn implicit_attribute(&mut self, object: Value, name: Name, absent: Absent<'_, 'a, 'p>) -> Option<Value> {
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

    fn class_description(&self, class: ClassId, name: &str) -> Option<Atom> {
        let class = &self.inference.program.classes[class];
        description(name, [class.name, class.qualified_name, class.module_name], class.doc)
    }

    fn class_attribute(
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

    fn module_attribute(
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

    /// The member that `super(class, receiver)` finds, the instance if there is one, and the class searched.
    pub(super) fn super_member(
        &mut self,
        class: ClassId,
        receiver: Value,
        name: Name,
    ) -> (Option<Member>, Option<Value>, ClassId) {
        let (search, instance, start) = self.super_search(class, receiver, name);
        (search.member.filter(|_| search.assigned.is_empty()), instance, start)
    }

    fn super_search(
        &mut self,
        class: ClassId,
        receiver: Value,
        name: Name,
    ) -> (Search, Option<Value>, ClassId) {
        let (start, instance) = match self.atom(receiver) {
            Atom::Single(Singleton::Class(start)) if self.inference.derives(start, class) => (start, None),
            atom => (self.inference.class_of(atom), Some(receiver)),
        };
        let mro = self.inference.program.classes[start].mro.iter().copied();
        let after: Vec<_> = mro.skip_while(|&other| other != class).skip(1).collect();
        (self.search(&after, name), instance, start)
    }

    pub(super) fn super_attribute(&mut self, class: ClassId, receiver: Value, name: Name) -> Option<Value> {
        let (search, instance, start) = self.super_search(class, receiver, name);
        if !self.inference.derives(start, class) {
            return self.type_error("super(type, obj): obj must be an instance or subtype of type");
        }
        self.found_in(&search, instance, start, &|frame| {
            frame.require_native(frame.atom(receiver), &name)?;
            frame.missing_attribute(receiver, name, &format!("'super' object has no attribute '{name}'"))
        })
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
