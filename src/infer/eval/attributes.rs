//! Reading attributes, by CPython's order of descriptors, instance and class.

use super::Frame;
use super::arguments::Arguments;
use crate::abi::ErrorKind;
use crate::hir::{Binding, ClassId, FuncId, Member};
use crate::ids::Name;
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
        // One class stands for many of CPython's here, and their special methods differ.
        if !self.is_library
            && name.starts_with("__")
            && matches!(search.member, Some(Member::Method(_)))
            && self.inference.derives_from_builtin(class, "TypeExpression")
        {
            self.unsupported(&format!("reading `{name}` of a type expression"))?;
        }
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
    pub(super) fn found_in(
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
