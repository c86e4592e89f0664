//! Setting and deleting attributes.

use super::Frame;
use super::arguments::Arguments;
use super::emit::cannot_compile;
use crate::diagnostics::Code;
use crate::hir::{Binding, ClassId, FuncId, Member, ModuleId};
use crate::ids::Name;
use crate::infer::callables::Callable;
use crate::infer::heap::{Slot, Static, is_private};
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Kind, Singleton, Type};
use crate::resolve::foreign::lists;

/// The classes outside `builtins` whose instances cannot be given attributes.
const WITHOUT_DICT: &str = "CacheInfo Field Fraction ItemsView KeyWrapper KeysView MappingView ValuesView \
    _deque_iterator _deque_reverse_iterator array defaultdict deque";
/// The modules that have only such classes.
const MODULES_WITHOUT_DICT: &str = "itertools operator sys";

impl Frame<'_, '_> {
    pub(super) fn set_attribute(&mut self, object: Value, name: Name, value: Value) -> Option<Value> {
        self.change_through("__setattr__", object, name, Some(value))
    }

    pub(super) fn delete_attribute(&mut self, object: Value, name: Name) -> Option<Value> {
        self.change_through("__delattr__", object, name, None)
    }

    fn change_through(
        &mut self,
        hook: &str,
        object: Value,
        name: Name,
        value: Option<Value>,
    ) -> Option<Value> {
        if self.is_foreign_attribute(self.atom(object), name) {
            let method = if value.is_some() { "$set_attribute" } else { "$delete_attribute" };
            return self.foreign_attribute(method, object, name, value);
        }
        match self.inference.overridden(self.atom(object), hook).filter(|_| !is_private(name)) {
            Some((hook, _)) => {
                let args: Vec<_> = [self.text(&name)].into_iter().chain(value).collect();
                self.call_member(hook, object, &Arguments::of(&args))?;
                Some(self.none())
            }
            None => self.change_attribute(object, name, value),
        }
    }

    /// `object.__setattr__` or, without a value, `object.__delattr__`.
    pub(super) fn change_attribute(
        &mut self,
        object: Value,
        name: Name,
        value: Option<Value>,
    ) -> Option<Value> {
        if let ("__dict__", Some(dict)) = (name.as_str(), value) {
            return self.replace_dict(object, dict);
        }
        if matches!(
            name.as_str(),
            "__class__" | "__dict__" | "__bases__" | "__defaults__" | "__kwdefaults__" | "__code__"
        ) {
            return self.refuse(cannot_compile(Code::DynamicShape, &format!("changing `{name}`")));
        }
        let atom = self.atom(object);
        match atom {
            Atom::Single(Singleton::Class(class)) => return self.change_class_attribute(class, name, value),
            Atom::Single(Singleton::Module(module)) => {
                return self.change_module_attribute(module, name, value);
            }
            _ => {}
        }
        let class = self.inference.class_of(atom);
        let search = self.search_class(class, name);
        match search.member.filter(|_| self.is_data_descriptor(&search)) {
            Some(Member::Property { setter, deleter, .. }) => {
                self.change_property(object, name, if value.is_some() { setter } else { deleter }, value)?
            }
            Some(Member::Value(binding)) => {
                let descriptor = self.class_variable(binding, class)?;
                self.split(descriptor, |frame, descriptor| {
                    frame.change_by_descriptor(descriptor, object, name, value)
                })?
            }
            _ => self.change_own_attribute(object, name, value, search.member.is_some())?,
        };
        Some(self.none())
    }

    /// Gives `target` each attribute that `source` has of its own.
    pub(super) fn copy_attributes(&mut self, target: Value, source: Value) -> Option<Value> {
        if self.var(source).is_some_and(|var| self.keeps_dict(var)) {
            return self.refuse_computed_name();
        }
        for name in self.own_attribute_names(source) {
            self.with_own_attribute(source, name, |frame, value| match value {
                Some(_) => frame.change_own_attribute(target, name, value, false),
                None => Some(frame.none()),
            })?;
        }
        Some(self.none())
    }

    /// The public attributes that a function or an object may have.
    pub(super) fn own_attribute_names(&mut self, value: Value) -> Vec<Name> {
        let (owner, function) = match self.atom(value) {
            Atom::Single(Singleton::Function(function)) => (self.inference.heap.statics, Some(function)),
            Atom::Object(_, var) => (var, None),
            _ => return vec![],
        };
        self.inference.heap.read(owner, Slot::FieldNames);
        let own_name = |(slot, _)| match slot {
            Slot::Field(name) if !is_private(name) => Some(name),
            Slot::Static(Static::FunctionAttribute(other, name)) if Some(other) == function => Some(name),
            _ => None,
        };
        self.inference.heap.slots(owner).filter_map(own_name).collect()
    }

    pub(super) fn with_own_attribute(
        &mut self,
        owner: Value,
        name: Name,
        arm: impl FnMut(&mut Self, Option<Value>) -> Option<Value>,
    ) -> Option<Value> {
        match self.atom(owner) {
            Atom::Single(Singleton::Function(id)) => {
                self.with_static(Static::FunctionAttribute(id, name), arm)
            }
            _ => self.with_field(owner, name, arm),
        }
    }

    fn change_property(
        &mut self,
        object: Value,
        name: Name,
        method: Option<FuncId>,
        value: Option<Value>,
    ) -> Option<Value> {
        if let Some(method) = method {
            let args: Vec<_> = [object].into_iter().chain(value).collect();
            return self.call_function(method, &Arguments::of(&args));
        }
        let class = self.inference.class_of(self.atom(object));
        let owner = self.inference.lookup(class, name).map_or(class, |(_, owner)| owner);
        let classes = &self.inference.program.classes;
        let (verb, role) = if value.is_some() { ("set", "setter") } else { ("delete", "deleter") };
        let message = if classes[owner].is_library {
            format!("attribute '{name}' of '{}' objects is not writable", self.inference.message_name(owner))
        } else if self.inference.derives_from_builtin(owner, "tuple")
            && self.is_generated_property(owner, name)
        {
            format!("can't {verb} attribute")
        } else {
            format!("property '{name}' of '{}' object has no {role}", classes[class].qualified_name)
        };
        self.attribute_error(&message)
    }

    fn is_generated_property(&self, class: ClassId, name: Name) -> bool {
        let program = &self.inference.program;
        matches!(program.classes[class].members[&name], Member::Property { getter, .. } if !program.functions[getter].is_user)
    }

    fn change_by_descriptor(
        &mut self,
        descriptor: Value,
        object: Value,
        name: Name,
        value: Option<Value>,
    ) -> Option<Value> {
        let (hook, other) =
            if value.is_some() { ("__set__", "__delete__") } else { ("__delete__", "__set__") };
        let args: Vec<_> = [object].into_iter().chain(value).collect();
        match self.inference.special(self.atom(descriptor), hook) {
            Some((hook, _)) => self.call_member(hook, descriptor, &Arguments::of(&args))?,
            None if self.inference.special(self.atom(descriptor), other).is_some() => {
                self.attribute_error(hook)?
            }
            None => self.change_own_attribute(object, name, value, true)?,
        };
        Some(self.none())
    }

    fn change_own_attribute(
        &mut self,
        object: Value,
        name: Name,
        value: Option<Value>,
        is_member: bool,
    ) -> Option<Value> {
        let atom = self.atom(object);
        let class = self.inference.class_of(atom);
        let class_name = self.inference.message_name(class);
        let absent = format!("'{class_name}' object has no attribute '{name}'");
        if let Atom::Single(Singleton::Function(function)) = atom
            && self.inference.callable(function) == Callable::Python
        {
            let target = Static::FunctionAttribute(function, name);
            return self.change_static(target, value, |frame| frame.attribute_error(&absent));
        }
        if !self.is_library && self.inference.derives_from_builtin(class, "TypeExpression") {
            return self.unsupported("changing a type expression");
        }
        if !self.can_have_attribute(object, class, name) {
            self.require_native(atom, &name)?;
            if is_member {
                return self
                    .attribute_error(&format!("'{class_name}' object attribute '{name}' is read-only"));
            }
            return self.no_place_for(
                object,
                name,
                &(absent + self.inference.program.version.no_instance_dict_note()),
            );
        }
        if self.is_in_dict(atom, name) {
            let name = self.text(&name);
            return match value {
                Some(value) => self.on_dict("store", object, &[name, value]),
                None => self.on_dict("remove", object, &[name, object]),
            };
        }
        match value {
            Some(value) => Some(self.store_field(object, name, value)),
            None => self.with_field(object, name, |frame, old| match old {
                Some(_) => {
                    frame.effect(Op::DeleteField(name), &[object]);
                    Some(frame.none())
                }
                None if frame.slot_names(class).contains(&name) => frame.attribute_error(&name),
                None => frame.attribute_error(&absent),
            }),
        }
    }

    fn no_place_for(&mut self, owner: Value, name: Name, message: &str) -> Option<Value> {
        match self.inference.program.version.failed_store_has_object() {
            true => self.missing_attribute(owner, name, message),
            false => self.attribute_error(message),
        }
    }

    fn can_have_attribute(&mut self, object: Value, class: ClassId, name: Name) -> bool {
        let definition = &self.inference.program.classes[class];
        let is_closed_builtin =
            definition.module_name == "builtins" && !lists("classmethod staticmethod", &definition.name);
        let lacks_dict =
            lists(WITHOUT_DICT, &definition.name) || lists(MODULES_WITHOUT_DICT, &definition.module_name);
        let is_open = definition.is_library && !is_closed_builtin && (self.is_library || !lacks_dict);
        match self.atom(object) {
            Atom::Object(..) if is_private(name) => true,
            Atom::Object(Kind::Closure(_), _) => true,
            Atom::Object(Kind::Instance(_), _) if is_open => true,
            Atom::Object(Kind::Instance(_), _) if self.inference.slots_allow(class, name) => true,
            Atom::Object(Kind::Instance(_), _) if definition.is_library => {
                self.is_library && !self.inference.is_root(class)
                    || self.field_type(object, name) != Type::NEVER
            }
            _ => false,
        }
    }

    fn change_static(
        &mut self,
        target: Static,
        value: Option<Value>,
        absent: impl Fn(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        match value {
            Some(value) => Some(self.store_static(target, value, false)),
            None => self.delete_static(target, absent),
        }
    }

    fn change_class_attribute(&mut self, class: ClassId, name: Name, value: Option<Value>) -> Option<Value> {
        let definition = &self.inference.program.classes[class];
        let is_special = name.starts_with("__") && name.ends_with("__");
        let target = match definition.members.get(&name) {
            _ if definition.is_library => None,
            Some(&Member::Value(Binding::Global(global))) if value.is_some() => Some(Static::Global(global)),
            None if !is_special => Some(Static::ClassAttribute(class, name)),
            _ => None,
        };
        let (owner, class) = (Atom::class(class), definition.name);
        match target {
            Some(target) => self.change_static(target, value, |frame| {
                let owner = frame.constant(owner);
                frame.no_place_for(owner, name, &format!("type object '{class}' has no attribute '{name}'"))
            }),
            None => self.refuse(cannot_compile(Code::DynamicShape, &format!("changing `{class}.{name}`"))),
        }
    }

    fn change_module_attribute(&mut self, id: ModuleId, name: Name, value: Option<Value>) -> Option<Value> {
        let module = self.inference.program.modules[id].name;
        match self.inference.program.member(id, name) {
            Some(Binding::Global(global)) => self.change_static(Static::Global(global), value, |frame| {
                frame.attribute_error(&format!("'module' object has no attribute '{name}'"))
            }),
            _ => self.refuse(cannot_compile(Code::DynamicShape, &format!("changing `{module}.{name}`"))),
        }
    }
}
