//! Calling functions, methods, classes and other objects.

use super::Frame;
use super::arguments::{Arguments, Target};
use crate::hir::{Binding, ClassId, FuncId, FunctionKind, Member, Param, RawType, Signature};
use crate::ids::Name;
use crate::infer::heap::Slot;
use crate::infer::specs::Code;
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Family, Kind, Singleton, Type};

pub(super) const DIRECT_METHOD: Atom = Atom::Single(Singleton::DirectMethod);

impl Frame<'_, '_> {
    pub(super) fn call(&mut self, callee: Value, arguments: &Arguments) -> Option<Value> {
        self.split(callee, |frame, callee| match frame.atom(callee) {
            Atom::Single(Singleton::Function(function)) => frame.call_function(function, arguments),
            Atom::Single(Singleton::Class(class)) => frame.call_class(class, callee, arguments),
            Atom::Object(Kind::Closure(function), _) => {
                frame.call_target(Target { function, closure: Some(callee) }, arguments)
            }
            Atom::Object(Kind::Method(_), _) => {
                let (function, receiver) = frame.method_parts(callee)?;
                frame.split(receiver, |frame, receiver| frame.call(function, &arguments.with_first(receiver)))
            }
            atom => match frame.inference.special(atom, "__call__") {
                Some((member, _)) => {
                    let arguments = frame.foreign_arguments(atom, arguments)?;
                    frame.call_member(member, callee, &arguments)
                }
                None => frame.lacks(callee, "__call__", "'{}' object is not callable"),
            },
        })
    }

    pub(super) fn call_function(&mut self, function: FuncId, arguments: &Arguments) -> Option<Value> {
        self.call_target(Target { function, closure: None }, arguments)
    }

    pub(super) fn library_function(&mut self, module: &'static str, name: &'static str) -> FuncId {
        match self.inference.library(module, name) {
            Binding::Function(function) => function,
            other => panic!("{module}.{name} is {other:?}, not a function"),
        }
    }

    pub(super) fn call_library(
        &mut self,
        module: &'static str,
        name: &'static str,
        args: &[Value],
    ) -> Option<Value> {
        let function = self.library_function(module, name);
        self.call_function(function, &Arguments::of(args))
    }

    /// Calls a member of the receiver's class.
    pub(super) fn call_member(
        &mut self,
        member: Member,
        receiver: Value,
        arguments: &Arguments,
    ) -> Option<Value> {
        if let Member::Method(function) = member {
            return self.call_function(function, &arguments.with_first(receiver));
        }
        let class = self.inference.class_of(self.atom(receiver));
        let callee = self.bind_member(member, Some(receiver), class)?;
        self.call(callee, arguments)
    }

    /// Calls a special method, or raises `TypeError` with the class's name for the `{}` in `complaint`.
    pub(super) fn call_special(
        &mut self,
        receiver: Value,
        name: &str,
        args: &[Value],
        complaint: &str,
    ) -> Option<Value> {
        match self.native_special(self.atom(receiver), name)? {
            Some((member, _)) => self.call_member(member, receiver, &Arguments::of(args)),
            None => self.lacks(receiver, name, complaint),
        }
    }

    /// A special method. The program is refused if it is `object`'s, where CPython's class has its own.
    pub(super) fn native_special(&mut self, atom: Atom, name: &str) -> Option<Option<(Member, ClassId)>> {
        let found = self.inference.special(atom, name);
        if found.is_some_and(|(_, owner)| self.inference.is_root(owner)) {
            self.require_native(atom, name)?;
        }
        Some(found)
    }

    pub(super) fn lacks(&mut self, value: Value, special: &str, complaint: &str) -> Option<Value> {
        self.require_native(self.atom(value), special)?;
        self.with_type_name(value, |frame, name| frame.type_error(&complaint.replace("{}", &name)))
    }

    /// Runs `arm` with the name that messages give to the class of a value that has been split. One class of the
    /// library may stand for two of CPython's, and then has a `__class__` that tells which.
    pub(super) fn with_type_name(
        &mut self,
        value: Value,
        mut arm: impl FnMut(&mut Self, Name) -> Option<Value>,
    ) -> Option<Value> {
        let class = self.inference.class_of(self.atom(value));
        let definition = &self.inference.program.classes[class];
        let shown = match self.inference.lookup(class, Name::from("__class__")) {
            Some((Member::Property { getter, .. }, owner))
                if definition.is_library && (owner == class || !self.is_library) =>
            {
                self.call_function(getter, &Arguments::of(&[value]))?
            }
            _ => return arm(self, self.inference.message_name(class)),
        };
        self.with_class(shown, |frame, class| arm(frame, frame.inference.message_name(class)))
    }

    /// Refuses the program if CPython's class has a member that the library's lacks.
    pub(super) fn require_native(&mut self, atom: Atom, member: &str) -> Option<()> {
        let class = self.inference.class_of(atom);
        if self.inference.is_unsupported_member(class, member) {
            self.unsupported(&format!("`{}.{member}`", self.inference.program.classes[class].name))?;
        }
        Some(())
    }

    pub(super) fn load_method(&mut self, object: Value, name: Name) -> Option<Value> {
        match self.direct_method(self.atom(object), name) {
            Some(_) => Some(self.constant(DIRECT_METHOD)),
            None if self.is_foreign_attribute(self.atom(object), name) => {
                self.foreign_attribute("$method", object, name, None)
            }
            None => self.attribute(object, name),
        }
    }

    pub(super) fn call_method(
        &mut self,
        object: Value,
        name: Name,
        method: Value,
        arguments: &Arguments,
    ) -> Option<Value> {
        let direct = |frame: &mut Self, atom: Atom| {
            frame
                .direct_method(atom, name)
                .map(|function| (function, if atom.is_bool() { Atom::TRUE } else { atom }))
        };
        self.split_by(object, direct, |frame, object, direct| match direct {
            Some((function, _)) => frame.call_method_from_stack(function, object, arguments),
            None => {
                let callee = frame.narrow_to(method, |atom| atom != DIRECT_METHOD)?;
                frame.call_from_stack(callee, arguments)
            }
        })
    }

    pub(super) fn call_super(
        &mut self,
        class: ClassId,
        receiver: Value,
        name: Name,
        arguments: &Arguments,
    ) -> Option<Value> {
        if let (Some(Member::Method(function)), Some(_), _) = self.super_member(class, receiver, name) {
            return self.call_method_from_stack(function, receiver, arguments);
        }
        let callee = self.super_attribute(class, receiver, name)?;
        self.call_from_stack(callee, arguments)
    }

    fn call_class(&mut self, class: ClassId, callee: Value, arguments: &Arguments) -> Option<Value> {
        let arguments = &Arguments { class: Some(class), ..arguments.clone() };
        match self.inference.overridden(Atom::class(class), "__call__") {
            Some((member, _)) => self.call_member(member, callee, arguments),
            None => self.instantiate(class, arguments),
        }
    }

    pub(super) fn instantiate(&mut self, class: ClassId, arguments: &Arguments) -> Option<Value> {
        let new = self.inference.lookup(class, Name::from("__new__"));
        let Some((new, _)) = new.filter(|&(_, owner)| !self.inference.is_root(owner)) else {
            let is_abstract = !self.inference.program.classes[class].abstract_methods.is_empty();
            let init = self.inference.lookup(class, Name::from("__init__"));
            if is_abstract && init.is_some_and(|(_, owner)| self.inference.is_root(owner)) {
                // `object.__new__` looks at the arguments first.
                let (class, reject) =
                    (self.constant(Atom::class(class)), self.library_function("_object", "reject_arguments"));
                self.call_function(reject, &arguments.with_first(class))?;
            }
            let object = self.allocate(class)?;
            if !arguments.is_empty() && self.inference.overridden(self.atom(object), "__init__").is_none() {
                // `object.__init__` knows whether spread arguments are really there, and how to complain.
                let (init, _) = self.inference.special(self.atom(object), "__init__")?;
                self.call_member(init, object, arguments)?;
            }
            return self.initialise(object, arguments);
        };
        let (new, class_value) = (self.bind_member(new, None, class)?, self.constant(Atom::class(class)));
        let object = self.call(new, &arguments.with_first(class_value))?;
        let needs_init = |frame: &mut Self, atom: Atom| {
            let made = frame.inference.class_of(atom);
            let has_init = frame.inference.overridden(atom, "__init__").is_some();
            (has_init && frame.inference.derives(made, class)).then_some(atom)
        };
        self.split_by(object, needs_init, |frame, object, needs_init| match needs_init {
            Some(_) => frame.initialise(object, arguments),
            None => Some(object),
        })
    }

    fn initialise(&mut self, object: Value, arguments: &Arguments) -> Option<Value> {
        let Some((init, _)) = self.inference.overridden(self.atom(object), "__init__") else {
            return Some(object);
        };
        let result = self.call_member(init, object, arguments)?;
        self.split(result, |frame, result| match frame.atom(result) {
            Atom::NONE => Some(object),
            _ => frame.lacks(result, "", "__init__() should return None, not '{}'"),
        })
    }

    /// Calls with one value for each parameter.
    pub(super) fn enter_target(
        &mut self,
        target: Target,
        params: &[Param],
        mut values: Vec<Value>,
    ) -> Option<Value> {
        let function = &self.inference.program.functions[target.function];
        let (name, is_user) = (function.name, function.is_user);
        match function.kind.clone() {
            FunctionKind::Intrinsic => return self.intrinsic(&name, &values),
            FunctionKind::Primitive(signature) => {
                let Ok(prim) = name.parse() else {
                    return self.fault(&format!("no primitive `{name}`"), &values);
                };
                let (args, result) = self.raw_call(name, &signature, &values)?;
                if result == Type::INT && self.inference.arithmetic_expects_room {
                    self.expect_room(&name, &args);
                }
                return Some(self.compute(Op::Prim(prim), &args, result));
            }
            FunctionKind::Extern { signature, raises, .. } => {
                let (args, result) = self.raw_call(name, &signature, &values)?;
                let grows_in_place = signature.params.contains(&RawType::OwnedStr);
                if matches!(result, Type::STR | Type::INT) && !grows_in_place {
                    self.expect_room(&name, &args);
                }
                let op = Op::Extern(target.function);
                return match (raises, result) {
                    (true, _) => self.invoke(op, &args, result),
                    (false, Type::NEVER) => {
                        self.effect(op, &args);
                        None
                    }
                    (false, _) => Some(self.compute(op, &args, result)),
                };
            }
            _ => {}
        }
        if name == "__new__" && !self.is_library {
            self.check_builtin_new(target.function, values[0])?;
        }
        if let Some(&owner) = self.inference.unbound_builtins.get(&target.function) {
            values[0] = self.checked_receiver(values[0], owner, name)?;
        }
        if self.inference.takes_plain_self.contains(&target.function) {
            values[0] = self.plain(values[0])?;
        }
        // These hooks pass the attribute's name on to `getattr` and the like, which need a literal.
        let is_attribute_hook = matches!(name.as_str(), "__getattr__" | "__setattr__" | "__delattr__");
        for (index, (param, value)) in params.iter().zip(&mut values).enumerate() {
            let ty = self.body.ty(*value);
            let general = match () {
                () if param.is_word && self.literal_int(*value).is_some() => Type::WORD,
                () if param.keeps_literal || is_attribute_hook && index == 1 => ty,
                () if is_user => self.types().widen(ty),
                () => self.types().without_literals(ty),
            };
            *value = self.convert(*value, general);
        }
        values.splice(0..0, target.closure);
        if self.inference.program.has_frame(target.function) {
            return self.enter_from_stack(target.function, values);
        }
        let result = self.enter_function(target.function, values.clone())?;
        // A builtin's arguments live until it returns, as the file must in `open(path).read()`.
        if !self.is_library && self.inference.program.keep_locals {
            values.iter().for_each(|&value| self.effect(Op::Keep, &[value]));
        }
        Some(result)
    }

    /// Comes before an operation of the runtime that makes a string or an int.
    pub(super) fn expect_room(&mut self, operation: &str, args: &[Value]) {
        let may_be_large = |&arg: &Value| matches!(self.body.ty(arg), Type::STR | Type::INT);
        if self.inference.expects_room && args.iter().any(may_be_large) {
            let args = [self.text(operation), self.tuple(args)];
            self.call_library("_room", "expect_room", &args);
        }
    }

    /// A builtin's `__new__` makes only instances that are laid out as its own are.
    fn check_builtin_new(&mut self, new: FuncId, class: Value) -> Option<Value> {
        let program = &self.inference.program;
        let function = &program.functions[new];
        let owner = function.qualified_name.as_str().trim_end_matches(".__new__");
        if !program.modules[function.module].is_library
            || !matches!(owner, "object" | "int" | "float" | "str" | "tuple")
        {
            return Some(class);
        }
        self.split(class, |frame, value| {
            let Atom::Single(Singleton::Class(class)) = frame.atom(value) else {
                let complaint = format!("{owner}.__new__(X): X is not a type object ({{}})");
                return frame.lacks(value, "", &complaint);
            };
            let wrapped = frame.inference.wrapped_class(class);
            let classes = &frame.inference.program.classes;
            let (name, base) =
                (classes[class].name, wrapped.map_or("object", |it| classes[it].name.as_str()));
            match owner {
                _ if owner == base => Some(value),
                "object" => {
                    frame.type_error(&format!("object.__new__({name}) is not safe, use {base}.__new__()"))
                }
                _ => {
                    frame.type_error(&format!("{owner}.__new__({name}): {name} is not a subtype of {owner}"))
                }
            }
        })
    }

    /// A method that is called through its class, as in `map(str.upper, words)`, can be given anything.
    fn checked_receiver(&mut self, receiver: Value, owner: ClassId, method: Name) -> Option<Value> {
        self.reject_bypassed_order(receiver, owner, method)?;
        let misfit = |frame: &mut Self, atom| {
            Some(frame.inference.class_of(atom)).filter(|&class| !frame.inference.derives(class, owner))
        };
        self.split_by(receiver, misfit, |frame, receiver, misfit| {
            let Some(class) = misfit else { return Some(receiver) };
            let [owner, given] = [owner, class].map(|class| frame.inference.message_name(class));
            frame.type_error(&match method.starts_with("__") {
                true => format!("descriptor '{method}' requires a '{owner}' object but received a '{given}'"),
                false => {
                    format!("descriptor '{method}' for '{owner}' objects doesn't apply to a '{given}' object")
                }
            })
        })
    }

    /// CPython's `OrderedDict` has a second order, which `dict`'s methods neither see nor keep up.
    fn reject_bypassed_order(&mut self, receiver: Value, owner: ClassId, method: Name) -> Option<()> {
        let is_orderless = ["__contains__", "__getitem__", "__len__", "get"].contains(&method.as_str());
        if self.is_library || is_orderless || self.inference.program.classes[owner].name != "dict" {
            return Some(());
        }
        for atom in self.atoms(receiver) {
            let class = self.inference.class_of(atom);
            if self.inference.derives_from_builtin(class, "OrderedDict") {
                self.unsupported(&format!("`dict.{method}` on an `OrderedDict`"))?;
            }
        }
        Some(())
    }

    pub(super) fn enter_function(&mut self, function: FuncId, values: Vec<Value>) -> Option<Value> {
        self.enter_code(Code::Function(function), &values)
    }

    pub(super) fn enter_code(&mut self, code: Code, values: &[Value]) -> Option<Value> {
        let types: Vec<_> = values.iter().map(|&value| self.body.ty(value)).collect();
        let spec = self.inference.callee(code, &types, self.site);
        self.invoke(Op::Call(spec), values, self.inference.specs.all[spec].result)
    }

    /// The arguments of a primitive or an extern in their declared types, and its result's type.
    fn raw_call(
        &mut self,
        name: Name,
        signature: &Signature,
        values: &[Value],
    ) -> Option<(Vec<Value>, Type)> {
        let mut args = vec![];
        for (&raw, &value) in signature.params.iter().zip(values) {
            let is_counted = matches!(raw, RawType::Object | RawType::Raised);
            if is_counted {
                self.keep_from_runtime(value)?;
            }
            let arg = if is_counted || raw == RawType::Bool { value } else { self.plain(value)? };
            let fits = |atom: &Atom| match (raw, atom.family()) {
                (RawType::Word, Family::Int) => atom.is_literal(),
                (RawType::Bool, _) => atom.is_bool(),
                (_, family) if is_counted && family.is_unboxed() => false,
                (RawType::Int | RawType::OwnedInt, Family::Int)
                | (RawType::Str | RawType::OwnedStr, Family::Str) => true,
                (RawType::Word, Family::Word) | (RawType::Float, Family::Float) => true,
                (RawType::Handle, Family::Handle) => true,
                _ => is_counted,
            };
            if !self.atoms(arg).iter().all(fits) {
                self.fault(&format!("`{name}` needs {raw:?}"), &[value])?;
            }
            args.push(arg);
        }
        let result = match signature.result {
            RawType::NoReturn => Type::NEVER,
            RawType::None | RawType::Object => Type::NONE,
            RawType::Bool => Type::BOOL,
            RawType::Word => Type::WORD,
            RawType::Float => Type::FLOAT,
            RawType::Int | RawType::OwnedInt => Type::INT,
            RawType::Str | RawType::OwnedStr => Type::STR,
            RawType::Handle => Type::HANDLE,
            RawType::Raised => {
                let heap = &mut self.inference.heap;
                let exceptions = heap.read(heap.statics, Slot::Exceptions);
                heap.join(exceptions, Type::NONE)
            }
        };
        Some((args, result))
    }
}
