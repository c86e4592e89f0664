//! Attributes whose names are computed, and instances that keep their attributes in a `__dict__`.
//!
//! A computed name is compared with each name that the object is known to have. An instance gets a real dict
//! only if the program asks for its `__dict__`, or may give it an attribute that no statement names.

use super::Frame;
use super::arguments::Arguments;
use super::emit::cannot_compile;
use crate::diagnostics::Code;
use crate::hir::{self, BinaryOp, ClassId, CompareOp};
use crate::ids::Name;
use crate::infer::facts::names::Naming;
use crate::infer::heap::{Slot, Static, is_private};
use crate::infer::specs::Operator;
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Kind, Singleton, Type, Var};

/// The library's classes that put nothing of their own in an instance's dict.
const PLAIN_BASES: [&str; 10] =
    ["object", "ABC", "SimpleNamespace", "dict", "float", "int", "list", "set", "str", "tuple"];

pub(super) fn dict_field() -> Name {
    Name::from("$dict")
}

/// One of `getattr`, `setattr` and their like, on a name that is not a literal.
#[derive(Clone, Copy)]
struct Request<'r> {
    intrinsic: &'r str,
    object: Value,
    name: Value,
    args: &'r [Value],
}

impl Frame<'_, '_> {
    pub(super) fn keeps_dict(&mut self, var: Var) -> bool {
        self.inference.heap.read(var, Slot::KeepsDict) != Type::NEVER
    }

    /// Whether the object's own attribute of this name is an item of its dict, and not a field.
    pub(super) fn is_in_dict(&mut self, atom: Atom, name: Name) -> bool {
        let Atom::Object(Kind::Instance(class), var) = atom else { return false };
        !is_private(name) && self.keeps_dict(var) && !self.slot_names(class).contains(&name)
    }

    pub(super) fn slot_names(&self, class: ClassId) -> Vec<Name> {
        let classes = &self.inference.program.classes;
        classes[class].mro.iter().flat_map(|&base| classes[base].slots.iter().flatten().copied()).collect()
    }

    fn has_dict(&self, class: ClassId) -> bool {
        self.inference.slots_allow(class, Name::from("__dict__"))
            || self.inference.derives_from_builtin(class, "SimpleNamespace")
    }

    /// Makes all the objects of this one's type keep a dict.
    fn require_dict(&mut self, object: Value) -> Option<()> {
        let class = self.inference.class_of(self.atom(object));
        match self.atom(object) {
            Atom::Object(Kind::Instance(_), var) if self.has_dict(class) && self.is_plain(class) => {
                self.inference.heap.grow(var, Slot::KeepsDict, Type::NONE);
            }
            _ => {
                let what = format!("the `__dict__` of a `{}`", self.inference.program.classes[class].name);
                self.refuse(cannot_compile(Code::NeedsInterpreter, &what))?;
            }
        }
        Some(())
    }

    /// `object.__dict__`. It is `Err` for an instance that has only slots.
    pub(super) fn instance_dict(&mut self, object: Value) -> Result<Option<Value>, String> {
        if let Atom::Object(Kind::Instance(class), _) = self.atom(object)
            && !self.inference.program.classes[class].is_library
            && !self.has_dict(class)
            && self.is_plain(class)
        {
            return Err(format!(
                "'{}' object has no attribute '__dict__'",
                self.inference.message_name(class)
            ));
        }
        Ok(self.require_dict(object).and_then(|()| self.load_field(object, dict_field())))
    }

    fn is_plain(&self, class: ClassId) -> bool {
        let (_, ancestry) = self.inference.visible_ancestry(class);
        let mut bases = ancestry.iter().map(|&base| &self.inference.program.classes[base]);
        bases.all(|base| !base.is_library || PLAIN_BASES.contains(&base.name.as_str()))
    }

    pub(super) fn replace_dict(&mut self, object: Value, dict: Value) -> Option<Value> {
        self.require_dict(object)?;
        let dict = self.call_library("_reflection", "checked_dict", &[dict])?;
        Some(self.store_field(object, dict_field(), dict))
    }

    /// Calls a function of `_reflection` on the object's dict.
    pub(super) fn on_dict(&mut self, function: &'static str, object: Value, args: &[Value]) -> Option<Value> {
        let dict = self.load_field(object, dict_field())?;
        self.call_library("_reflection", function, &[&[dict], args].concat())
    }

    /// Runs `arm` with the item of the object's dict, and for when there is none.
    pub(super) fn with_dict_item(
        &mut self,
        object: Value,
        name: Value,
        mut arm: impl FnMut(&mut Self, Option<Value>) -> Option<Value>,
    ) -> Option<Value> {
        let item = self.on_dict("find", object, &[name])?;
        let is_there = |_: &mut Self, atom| atom != Atom::Single(Singleton::Missing);
        self.split_by(item, is_there, |frame, item, is_there| arm(frame, is_there.then_some(item)))
    }

    /// The text that the result of a statement is known to start with.
    pub(super) fn result_prefix(&mut self, op: &hir::Op) -> Option<Name> {
        let (start, stops): (_, &[char]) = match op {
            &hir::Op::Binary(op @ (BinaryOp::Add | BinaryOp::Mod), left, right) => {
                let right = self.graph.registers[right]?;
                if self.atoms(right).iter().any(|atom| matches!(atom, Atom::Object(..))) {
                    return None;
                }
                (left, if op == BinaryOp::Mod { &['%'] } else { &[] })
            }
            hir::Op::CallMethod { object, name, .. } if *name == "format" => (*object, &['{', '}']),
            hir::Op::Call(callee, arguments) => {
                let concat = Atom::function(self.library_function("_text", "concat"));
                self.only(self.graph.registers[*callee]?).filter(|&callee| callee == concat)?;
                (arguments.first()?.register(), &[])
            }
            _ => return None,
        };
        let start = self.graph.registers[start]?;
        let text = self.literal_text(start).or(self.body.info(start).prefix)?;
        text.split(stops).next().map(Name::from)
    }

    pub(super) fn computed_attribute(
        &mut self,
        intrinsic: &str,
        object: Value,
        name: Value,
        args: &[Value],
    ) -> Option<Value> {
        self.keep_opaque(object)?;
        let prefix = self.body.info(name).prefix.map_or("", |prefix| prefix.as_str());
        // An extension can guard only the attributes that its code names.
        if self.inference.program.is_extension_twin() {
            return self.refuse_computed_name();
        }
        let name = self.call_library("_reflection", "attribute_name", &[name])?;
        self.split(object, |frame, object| {
            let request = Request { intrinsic, object, name, args };
            match intrinsic {
                "getattr" | "hasattr" | "get_plain_attribute" => frame.computed_read(request, prefix),
                _ => frame.computed_change(request, prefix),
            }
        })
    }

    pub(super) fn refuse_computed_name(&mut self) -> Option<Value> {
        self.refuse(cannot_compile(Code::NeedsInterpreter, "this attribute, whose name is computed,"))
    }

    /// The attributes of a class and its bases: those of the program, and those of the library.
    fn member_names(&mut self, class: ClassId) -> (Vec<Name>, Vec<Name>) {
        let heap = &mut self.inference.heap;
        heap.read(heap.statics, Slot::FieldNames);
        let classes = &self.inference.program.classes;
        let assigned = heap.slots(heap.statics).filter_map(|(slot, _)| match slot {
            Slot::Static(Static::ClassAttribute(owner, name)) if classes[class].mro.contains(&owner) => {
                Some(name)
            }
            _ => None,
        });
        let (mut own, mut native): (Vec<_>, _) = (assigned.collect(), vec![]);
        for base in classes[class].mro.iter().map(|&base| &classes[base]) {
            if base.is_library { &mut native } else { &mut own }.extend(base.members.keys());
        }
        (own, native)
    }

    fn computed_read(&mut self, request: Request, prefix: &str) -> Option<Value> {
        let atom = self.atom(request.object);
        let class = self.inference.class_of(atom);
        let (mut known, mut omitted) = self.member_names(class);
        let mut lacked: Vec<_> = self.inference.program.unsupported_members(class).map(Name::from).collect();
        let mut keeps_dict = false;
        match atom {
            Atom::Single(Singleton::Class(class)) if !self.inference.program.classes[class].is_library => {
                let (own, native) = self.member_names(class);
                known.extend(own);
                omitted.extend(native);
                lacked.extend(self.inference.program.unsupported_members(class).map(Name::from));
            }
            Atom::Object(Kind::Instance(_), var) if self.is_program_object(class) => {
                keeps_dict = self.keeps_dict(var);
                known.extend(if keeps_dict { self.slot_names(class) } else { self.field_names(var) });
                // A record's methods would only spoil the type of its fields.
                if !self.inference.derives_from_builtin(class, "tuple") {
                    known.append(&mut omitted);
                }
            }
            Atom::NONE => {}
            Atom::Object(Kind::Instance(_), var) => known.extend(self.field_names(var)),
            _ if self.inference.wrapped_class(class).is_some() => {}
            _ => return self.refuse_computed_name(),
        }
        // A builtin brings in only the methods that have the prefix, or that the program spells.
        known.extend(
            omitted.extract_if(.., |&mut name| !prefix.is_empty() || self.inference.program.spells(name)),
        );
        let omitted =
            Vec::from_iter(candidates([omitted, lacked].concat(), prefix).iter().map(|name| name.as_str()))
                .join(" ");
        self.use_as_attribute(request.name, prefix, &omitted);
        self.among(request, &candidates(known, prefix), &|frame| {
            let absent = |frame: &mut Self| frame.computed_absent(request, &omitted);
            let found = match keeps_dict {
                true => frame.with_dict_item(request.object, request.name, |frame, item| {
                    item.or_else(|| absent(frame))
                }),
                false => absent(frame),
            }?;
            let is_found = |_: &mut Self, atom| atom != Atom::Single(Singleton::Missing);
            Some(if request.intrinsic == "hasattr" { frame.test(found, is_found) } else { found })
        })
    }

    pub(super) fn use_as(&mut self, naming: Naming, text: Value) -> Value {
        let is_doubtful = |atom| match atom {
            Atom::StrLiteral(text) => !naming.is_harmless(&text, Default::default()),
            other => other == Atom::Str,
        };
        if self.atoms(text).into_iter().any(is_doubtful) {
            self.effect(Op::UseAs(naming), &[text]);
        }
        self.none()
    }

    fn use_as_attribute(&mut self, name: Value, prefix: &str, omitted: &str) {
        if "__".starts_with(prefix) || prefix.starts_with("__") || !omitted.is_empty() {
            self.use_as(Naming::Attribute { omitted: omitted.into() }, name);
        }
    }

    fn is_program_object(&self, class: ClassId) -> bool {
        !self.inference.program.classes[class].is_library
            || self.inference.derives_from_builtin(class, "SimpleNamespace")
    }

    pub(super) fn field_names(&mut self, var: Var) -> Vec<Name> {
        self.inference.heap.read(var, Slot::FieldNames);
        let name = |(slot, _)| if let Slot::Field(name) = slot { Some(name) } else { None };
        self.inference.heap.slots(var).filter_map(name).collect()
    }

    /// The result of a read that has found nothing: for `hasattr`, `MISSING`.
    fn computed_absent(&mut self, request: Request, omitted: &str) -> Option<Value> {
        let Request { intrinsic, object, name, args } = request;
        let omitted = self.text(omitted);
        self.call_library("_reflection", "require_compiled", &[name, omitted])?;
        let missing = Atom::Single(Singleton::Missing);
        match (intrinsic, args) {
            ("get_plain_attribute", _) => self.call_library("_reflection", "fail_absent", &[object, name]),
            (_, &[default]) if self.only(default) == Some(missing) => {
                self.call_library("_reflection", "absent", &[object, name])
            }
            _ => {
                let default = args.first().copied().unwrap_or_else(|| self.constant(missing));
                self.call_library("_reflection", "absent_or", &[object, name, default])
            }
        }
    }

    fn computed_change(&mut self, request: Request, prefix: &str) -> Option<Value> {
        let Request { intrinsic, object, name, args } = request;
        let atom = self.atom(object);
        let operands = [&[name], args].concat();
        if let Some((hook, _)) = self.inference.overridden(atom, &format!("__{intrinsic}__")) {
            self.call_member(hook, object, &Arguments::of(&operands))?;
            return Some(self.none());
        }
        let class = self.inference.class_of(atom);
        let is_instance = matches!(atom, Atom::Object(Kind::Instance(_), _)) && self.is_program_object(class);
        if !is_instance && atom != Atom::NONE {
            return self.refuse_computed_name();
        }
        let has_dict = self.has_dict(class);
        let (mut known, native) = self.member_names(class);
        known.extend(native);
        if has_dict {
            self.require_dict(object)?;
            known.retain(|&name| {
                let search = self.search_class(class, name);
                self.is_data_descriptor(&search)
            });
        }
        known.extend(self.slot_names(class));
        self.use_as_attribute(name, prefix, "");
        self.among(request, &candidates(known, prefix), &|frame| {
            let omitted = frame.text("");
            frame.call_library("_reflection", "require_compiled", &[name, omitted])?;
            match (has_dict, args.is_empty()) {
                (true, false) => frame.on_dict("store", object, &operands),
                (true, true) => frame.on_dict("remove", object, &[name, object]),
                (false, _) if frame.inference.program.version.failed_store_has_object() => {
                    let note = frame.text(frame.inference.program.version.no_instance_dict_note());
                    frame.call_library("_reflection", "fail_absent", &[object, name, note])
                }
                (false, _) => frame.call_library("_reflection", "fail_unchanged", &[object, name]),
            }
        })
    }

    /// Carries out the request with whichever literal equals its name.
    fn among(
        &mut self,
        request: Request,
        literals: &[Name],
        otherwise: &dyn Fn(&mut Self) -> Option<Value>,
    ) -> Option<Value> {
        let Some((&literal, others)) = literals.split_first() else { return otherwise(self) };
        let text = self.text(&literal);
        let is_equal = self.operator(Operator::Compare(CompareOp::Eq), request.name, text)?;
        self.branch(is_equal, |frame, is_equal| match is_equal {
            true => frame.named_intrinsic(request.intrinsic, request.object, literal, request.args),
            false => frame.among(request, others, otherwise),
        })
    }
}

/// The names that a computed one may be, in a fixed order. It is never special: see `require_compiled`.
fn candidates(mut names: Vec<Name>, prefix: &str) -> Vec<Name> {
    names.retain(|&name| name.starts_with(prefix) && !is_private(name) && !name.starts_with("__"));
    names.sort_by_key(|name| name.as_str());
    names.dedup();
    names
}
