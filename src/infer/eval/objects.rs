//! Making objects and tuples, and reading and writing their fields.

use super::Frame;
use super::arguments::Arguments;
use super::emit::cannot_compile;
use super::reflection::dict_field;
use super::statements::cell_content;
use crate::diagnostics::Code;
use crate::hir::{ClassId, FuncId, FunctionKind};
use crate::ids::Name;
use crate::infer::heap::{Slot, is_private, tuple_items};
use crate::infer::specs;
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Family, Kind, Type, Var};

/// A tuple nested deeper, or with more in it, goes on the heap, so that types cannot grow without end.
const MAX_TUPLE_DEPTH: u32 = 4;
const MAX_TUPLE_LEAVES: u32 = 24;
/// A display with more in it is a table, which is better indexed in memory.
const MAX_DISPLAY_LEAVES: u32 = 12;

/// The field in which an instance of a subclass of int, float, str or tuple keeps the plain value.
fn wrapped_value() -> Name {
    Name::from("$plain")
}

impl Frame<'_, '_> {
    /// The variable for the objects of this kind that the current statement makes.
    fn site_var(&mut self, kind: Kind, part: usize) -> Var {
        let inference = &mut *self.inference;
        let site = match kind {
            Kind::Instance(class) if inference.shares_one_type(class) => None,
            _ => Some(self.site),
        };
        let creator = site.map(|site| site.spec);
        *inference.site_vars.entry((site, kind, part)).or_insert_with(|| inference.heap.new_var(creator))
    }

    fn new_object(&mut self, kind: Kind, has_finalizer: bool) -> Value {
        let var = self.site_var(kind, 0);
        self.new_of(Atom::Object(kind, var), has_finalizer)
    }

    fn new_of(&mut self, atom: Atom, has_finalizer: bool) -> Value {
        let ty = self.types().of(atom);
        // What only looks for more refusals is never lowered.
        let inference = &mut *self.inference;
        inference.is_abandoned |= has_finalizer && !inference.program.keep_locals && !inference.recovers;
        let finalizer = has_finalizer.then(|| {
            let finalize = self.library_function("_support", "finalize");
            self.inference.callee(specs::Code::Function(finalize), &[ty], self.site)
        });
        self.compute(Op::New { finalizer }, &[], ty)
    }

    pub(super) fn var(&self, object: Value) -> Option<Var> {
        match self.only(object)? {
            Atom::Object(_, var) => Some(var),
            _ => None,
        }
    }

    pub(super) fn field_type(&mut self, object: Value, name: Name) -> Type {
        self.var(object).map_or(Type::NEVER, |var| self.inference.heap.read(var, Slot::Field(name)))
    }

    /// Reads a field that is known to be set.
    pub(super) fn load_field(&mut self, object: Value, name: Name) -> Option<Value> {
        let ty = self.field_type(object, name);
        self.load(Op::LoadField(name), &[object], ty)
    }

    pub(super) fn store_field(&mut self, object: Value, name: Name, value: Value) -> Value {
        let ty = self.body.ty(value);
        let ty = if is_private(name) { ty } else { self.types().widen(ty) };
        if let Some(var) = self.var(object) {
            self.inference.heap.grow(var, Slot::Field(name), ty);
        }
        self.effect(Op::StoreField(name), &[object, value]);
        self.none()
    }

    /// Fields are released in the order of their names.
    fn capture_field(&mut self, owner: Value, index: usize) -> Name {
        let rank = match self.atom(owner) {
            Atom::Object(Kind::Closure(function) | Kind::Generator(function), _) => {
                self.inference.program.functions[function].release_order.iter().position(|&it| it == index)
            }
            _ => None,
        };
        Name::from(&format!("$capture{:04}", rank.unwrap_or(index)))
    }

    fn with_captures(&mut self, object: Value, captures: &[Value]) -> Value {
        for (index, &capture) in captures.iter().enumerate() {
            let name = self.capture_field(object, index);
            self.store_field(object, name, capture);
        }
        object
    }

    pub(super) fn closure(&mut self, function: FuncId, captures: &[Value]) -> Value {
        let closure = self.new_object(Kind::Closure(function), false);
        self.with_captures(closure, captures)
    }

    pub(super) fn generator(&mut self, body: FuncId, captures: &[Value]) -> Option<Value> {
        let kind = &self.inference.program.functions[body].kind;
        let needs_close = matches!(kind, FunctionKind::Resumable { needs_close: true, .. });
        let generator = self.new_object(Kind::Generator(body), needs_close);
        self.with_captures(generator, captures);
        self.set_up(generator)?;
        // Inferred from here, so that a recursive generator is seen to be one.
        self.inference.callee(specs::Code::Function(body), &[self.body.ty(generator)], self.site);
        Some(generator)
    }

    pub(super) fn capture(&mut self, owner: Value, index: u32) -> Option<Value> {
        let name = self.capture_field(owner, index as usize);
        match self.atom(owner) {
            Atom::Object(Kind::Generator(_), _) => self.take_field(owner, name),
            _ => self.load_field(owner, name),
        }
    }

    pub(super) fn take_field(&mut self, object: Value, name: Name) -> Option<Value> {
        let ty = self.field_type(object, name);
        self.load(Op::TakeField(name), &[object], ty)
    }

    pub(super) fn cell(&mut self, content: Value) -> Value {
        let cell = self.new_object(Kind::Cell, false);
        self.store_field(cell, cell_content(), content);
        cell
    }

    /// `callable` is the function `function`, or a closure of it.
    pub(super) fn bound_method(&mut self, function: FuncId, callable: Value, receiver: Value) -> Value {
        let method = self.new_object(Kind::Method(function), false);
        self.store_field(method, Name::from("$function"), callable);
        self.store_field(method, Name::from("$receiver"), receiver);
        method
    }

    pub(super) fn method_parts(&mut self, method: Value) -> Option<(Value, Value)> {
        Some((
            self.load_field(method, Name::from("$function"))?,
            self.load_field(method, Name::from("$receiver"))?,
        ))
    }

    fn has_finalizer(&self, class: ClassId) -> bool {
        let program = &self.inference.program;
        match self.inference.is_dynamic_class(class) {
            true => program.classes[class].name == "dynamic" && program.imports_lively_modules(),
            false => self.inference.lookup(class, Name::from("__del__")).is_some(),
        }
    }

    /// See the intrinsics `allocate_tuple` and `allocate_reused`.
    pub(super) fn allocate_tuple(&mut self, room: Value, reused_length: Option<Value>) -> Value {
        let kind = Kind::Instance(self.inference.heap.tuple_class);
        let var = self.site_var(kind, 0);
        self.inference.heap.grow(var, Slot::Array(tuple_items()), Type::NEVER);
        let heap = &mut self.inference.heap;
        heap.note_shape(var, Slot::Length, reused_length.map_or(Type::INT, |it| self.body.ty(it)));
        if reused_length.is_some() {
            heap.note_shape(var, Slot::Reused, Type::NONE);
        }
        let ty = self.types().of(Atom::Object(kind, var));
        self.compute(Op::New { finalizer: None }, &[room], ty)
    }

    /// An instance on which `__init__` has not run.
    pub(super) fn allocate(&mut self, class: ClassId) -> Option<Value> {
        let definition = &self.inference.program.classes[class];
        if !definition.abstract_methods.is_empty() {
            let message = self.inference.program.version.abstract_class_message(definition);
            return self.type_error(&message);
        }
        let classes = &self.inference.program.classes;
        let is_protocol =
            definition.bases.iter().any(|&base| classes[base].is_library && classes[base].name == "Protocol");
        if is_protocol && !definition.members.contains_key(&Name::from("__init__")) {
            return self.type_error("Protocols cannot be instantiated");
        }
        let hook = self.inference.lookup(class, Name::from("__getattribute__"));
        if hook.is_some_and(|(_, owner)| !self.inference.is_root(owner)) {
            return self.refuse(cannot_compile(Code::DynamicShape, "a class with `__getattribute__`"));
        }
        let var = self.site_var(Kind::Instance(class), 0);
        if class == self.inference.heap.tuple_class {
            self.inference.heap.note_shape(var, Slot::Length, Type::INT);
        }
        let object = self.new_instance(class, var)?;
        if self.inference.derives_from_builtin(class, "BaseException") {
            let heap = &mut self.inference.heap;
            heap.grow(heap.statics, Slot::Exceptions, self.body.ty(object));
        }
        self.set_up(object)
    }

    fn new_instance(&mut self, class: ClassId, var: Var) -> Option<Value> {
        let dict = if self.keeps_dict(var) {
            Some(self.call_library("_reflection", "new_dict", &[])?)
        } else {
            None
        };
        let object = self.new_of(Atom::Object(Kind::Instance(class), var), self.has_finalizer(class));
        if let Some(dict) = dict {
            self.store_field(object, dict_field(), dict);
        }
        Some(object)
    }

    fn set_up(&mut self, object: Value) -> Option<Value> {
        if let Some((setup, _)) = self.inference.special(self.atom(object), "__setup__") {
            self.call_member(setup, object, &Arguments::default())?;
        }
        Some(object)
    }

    /// An instance of `class` that stands for an int, float, str or tuple.
    pub(super) fn wrap(&mut self, class: ClassId, value: Value) -> Option<Value> {
        if self.inference.wrapped_class(class) == Some(class) {
            return Some(value);
        }
        let value = self.widen(value);
        let object = self.allocate(class)?;
        self.store_field(object, wrapped_value(), value);
        Some(object)
    }

    fn is_wrapper(&mut self, atom: Atom) -> bool {
        let Atom::Object(Kind::Instance(class), _) = atom else { return false };
        self.inference.wrapped_class(class).is_some_and(|wrapped| wrapped != class)
    }

    /// The int, float, str or tuple that a bool or a subclass's instance stands for.
    pub(super) fn plain(&mut self, value: Value) -> Option<Value> {
        let key = |frame: &mut Self, atom: Atom| match atom.is_bool() {
            true => Some(Atom::TRUE),
            false => frame.is_wrapper(atom).then_some(atom),
        };
        self.split_by(value, key, |frame, value, key| match (key, frame.only(value)) {
            (None, _) => Some(value),
            (Some(Atom::TRUE), Some(known)) => Some(frame.int(usize::from(known == Atom::TRUE))),
            (Some(Atom::TRUE), None) => {
                let word = frame.prim(crate::mir::Prim::BoolToWord, &[value]);
                Some(frame.prim(crate::mir::Prim::SmallToInt, &[word]))
            }
            _ => frame.load_field(value, wrapped_value()),
        })
    }

    pub(super) fn has_private_state(&mut self, atom: Atom) -> bool {
        let Atom::Object(_, var) = atom else { return false };
        self.inference.heap.read(var, Slot::FieldNames);
        self.inference.heap.slots(var).any(|(slot, _)| match slot {
            Slot::Field(name) => is_private(name) && name != dict_field(),
            other => matches!(other, Slot::Array(_)),
        })
    }

    /// See the intrinsic `clone`.
    pub(super) fn clone_object(&mut self, original: Value, convert: Value) -> Option<Value> {
        let Atom::Object(Kind::Instance(class), var) = self.atom(original) else {
            return self.fault("only an instance can be cloned", &[original]);
        };
        let copy = self.new_instance(class, var)?;
        let mut fields = self.field_names(var);
        fields.retain(|&name| name != dict_field() && !self.is_in_dict(self.atom(original), name));
        let (private, public): (Vec<_>, Vec<_>) = fields.into_iter().partition(|&name| is_private(name));
        for name in private {
            let value = self.load_field(original, name)?;
            self.store_field(copy, name, value);
        }
        let is_converted = self.only(convert) != Some(Atom::NONE);
        let convert = if is_converted { self.call(convert, &Arguments::of(&[copy]))? } else { convert };
        if self.keeps_dict(var) {
            let attributes = self.load_field(original, dict_field())?;
            self.on_dict("fill", copy, &[attributes, convert])?;
        }
        for name in public {
            self.with_field(original, name, |frame, value| match value {
                Some(value) if is_converted => {
                    let value = frame.call(convert, &Arguments::of(&[value]))?;
                    Some(frame.store_field(copy, name, value))
                }
                Some(value) => Some(frame.store_field(copy, name, value)),
                None => Some(frame.none()),
            })?;
        }
        Some(copy)
    }

    /// Runs `arm` with a public field's value, and for when it is unset.
    pub(super) fn with_field(
        &mut self,
        object: Value,
        name: Name,
        arm: impl FnMut(&mut Self, Option<Value>) -> Option<Value>,
    ) -> Option<Value> {
        if self.is_in_dict(self.atom(object), name) {
            let name = self.text(&name);
            return self.with_dict_item(object, name, arm);
        }
        let ty = self.field_type(object, name);
        self.with_optional([Op::HasField(name), Op::LoadField(name)], &[object], ty, arm)
    }

    /// Runs `arm` with what `load` gives where `test` holds, and with nothing where it does not.
    pub(super) fn with_optional(
        &mut self,
        [test, load]: [Op; 2],
        args: &[Value],
        ty: Type,
        mut arm: impl FnMut(&mut Self, Option<Value>) -> Option<Value>,
    ) -> Option<Value> {
        if ty == Type::NEVER {
            return arm(self, None);
        }
        let is_set = self.compute(test, args, Type::BOOL);
        self.branch(is_set, |frame, is_set| {
            let value = is_set.then(|| frame.compute(load, args, ty));
            arm(frame, value)
        })
    }

    pub(super) fn tuple_display(&mut self, items: Vec<Value>) -> Value {
        if self.is_library {
            return self.tuple(&items);
        }
        let items: Vec<_> = items.into_iter().map(|item| self.widen(item)).collect();
        let tuple = self.tuple(&items);
        let leaves = self.inference.heap.types.extent(self.body.ty(tuple)).leaves;
        if items.len() > 4 && leaves > MAX_DISPLAY_LEAVES { self.move_tuple_to_heap(tuple, 0) } else { tuple }
    }

    pub(super) fn tuple(&mut self, items: &[Value]) -> Value {
        self.pack(items, Atom::Tuple)
    }

    pub(super) fn keyword_record(&mut self, keywords: &[(Name, Value)]) -> Value {
        let (names, items): (Vec<_>, Vec<_>) = keywords.iter().copied().unzip();
        let names = self.types().new_names(names);
        self.pack(&items, |items| Atom::Keywords(names, items))
    }

    fn pack(&mut self, items: &[Value], atom: impl FnOnce(crate::infer::types::TypeList) -> Atom) -> Value {
        let mut items = items.to_vec();
        for (index, item) in items.iter_mut().enumerate() {
            let extent = self.inference.heap.types.extent(self.body.ty(*item));
            if extent.depth > MAX_TUPLE_DEPTH || extent.leaves > MAX_TUPLE_LEAVES {
                *item = self.move_tuple_to_heap(*item, index + 1);
            }
        }
        let types = items.iter().map(|&item| self.body.ty(item)).collect();
        let atom = atom(self.types().new_list(types));
        let ty = self.types().of(atom);
        self.compute(Op::Pack, &items, ty)
    }

    /// The value, with its fixed tuple turned into a variable-length one.
    pub(super) fn move_tuple_to_heap(&mut self, value: Value, part: usize) -> Value {
        if !self.inference.heap.types.has(self.body.ty(value), Family::Tuple) {
            return value;
        }
        let kind = Kind::Instance(self.inference.heap.tuple_class);
        let long_tuple = Atom::Object(kind, self.site_var(kind, part + 1));
        let long_tuple = self.types().of(long_tuple);
        let ty = self.inference.heap.join(self.body.ty(value), long_tuple);
        self.convert(value, ty)
    }

    pub(super) fn fixed_length(&self, value: Value) -> Option<usize> {
        match self.only(value)? {
            Atom::Tuple(items) => Some(self.inference.heap.types.list(items).len()),
            _ => None,
        }
    }

    /// An item of a fixed tuple or a keyword record.
    pub(super) fn extract(&mut self, packed: Value, index: usize) -> Value {
        let items = self.atom(packed).items().map_or(&[][..], |items| self.inference.heap.types.list(items));
        self.compute(Op::Extract(index), &[packed], items[index])
    }

    pub(super) fn extract_all(&mut self, packed: Value) -> Vec<Value> {
        let count = self.atom(packed).items().map_or(0, |items| self.inference.heap.types.list(items).len());
        (0..count).map(|index| self.extract(packed, index)).collect()
    }
}
