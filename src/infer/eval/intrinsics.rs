//! The functions of `pyrt/lib/_intrinsics.py`.

use indexmap::IndexMap;

use super::Frame;
use super::arguments::Arguments;
use super::emit::cannot_compile;
use crate::diagnostics::Code;
use crate::hir::ClassId;
use crate::ids::Name;
use crate::infer::facts::names::Naming;
use crate::infer::specs;
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Family, Kind, Singleton, Type};
use crate::mir::Prim;
use crate::resolve::foreign::{is_allowed_attribute, lists};

const FEW_TYPES: usize = 3;

/// The methods whose absence the library takes for an error of the program's.
const PROTOCOLS: &str = "__call__ __contains__ __getitem__ __iter__ __len__ __reversed__";

impl Frame<'_, '_> {
    pub(super) fn intrinsic(&mut self, name: &str, args: &[Value]) -> Option<Value> {
        if let Some(result) = self.dynamic_intrinsic(name, args) {
            return result;
        }
        match (name, args) {
            ("propagate", _) => {
                self.propagate();
                None
            }
            ("unreachable", _) => None,
            ("unsupported" | "needs_interpreter", &[what]) => {
                let code = if name == "unsupported" { Code::Unsupported } else { Code::NeedsInterpreter };
                self.refuse(cannot_compile(
                    code,
                    self.literal_text(what).map_or("this", |what| what.as_str()),
                ))
            }
            ("isinstance", &[value, classes]) => self.is_instance(value, classes),
            ("issubclass", &[class, classes]) => self.is_subclass(class, classes),
            ("len", &[value]) => self.split(value, Self::length),
            ("is_fixed", &[value]) => Some(self.test(value, |_, atom| atom.family() == Family::Tuple)),
            ("is_keywords", &[value]) => Some(self.test(value, |_, atom| matches!(atom, Atom::Keywords(..)))),
            ("is_literal", &[value]) => Some(self.test(value, |_, atom| atom.is_literal())),
            ("is_exactly", &[value, class]) => self.with_class(class, |frame, class| {
                Some(frame.test(value, |frame, atom| frame.inference.class_of(atom) == class))
            }),
            ("is_uniform", &[value, class]) => Some(self.is_uniform(self.body.ty(value), class)),
            ("has_many_types", &[value]) => {
                let ty = self.body.ty(value);
                let count = self.types().atoms(ty).len();
                Some(self.bool(count > FEW_TYPES))
            }
            ("type_of", &[value]) => self.by_class(value, |_, class| Atom::class(class)),
            ("type_name", &[value]) => {
                let class = |frame: &mut Self, atom| frame.inference.class_of(atom);
                self.split_by(value, class, |frame, value, _| {
                    frame.with_type_name(value, |frame, name| Some(frame.text(&name)))
                })
            }
            ("widen", &[value]) => Some(self.widen(value)),
            ("same", &[left, right]) => self.identical(left, right, false),
            ("address", &[value]) => self.address(value),
            ("allocate", &[class]) => self.with_class(class, Self::allocate),
            ("allocate_in_group", &[class, group]) => {
                // No statement has so high a number.
                let shared = u32::MAX - self.literal_int(group)? as u32;
                let own = std::mem::replace(&mut self.site.statement, shared);
                let object = self.with_class(class, Self::allocate);
                self.site.statement = own;
                object
            }
            ("allocate_tuple", &[room]) => Some(self.allocate_tuple(room, None)),
            ("allocate_reused", &[room, length]) => Some(self.allocate_tuple(room, Some(length))),
            ("wrap", &[class, value]) => self.with_class(class, |frame, class| frame.wrap(class, value)),
            ("plain", &[value]) => self.plain(value),
            ("clone", &[value, convert]) => {
                self.split(value, |frame, value| frame.clone_object(value, convert))
            }
            ("has_private_state", &[value]) => Some(self.test(value, Self::has_private_state)),
            ("template_attributes", []) => {
                let names = self.inference.program.template_attributes();
                let names: Vec<_> = names.iter().map(|name| self.text(name)).collect();
                Some(self.tuple(&names))
            }
            ("in_extension", []) => Some(self.bool(self.inference.program.is_extension_twin())),
            ("place_of", &[value]) => self.place_of(value),
            ("visit_parts", &[value, visit]) => {
                self.split(value, |frame, value| frame.visit_parts(value, visit))
            }
            ("is_among", &[value, listing]) => match self.literal_text(listing) {
                Some(listing) => Some(self.is_among(value, listing)),
                None => self.fault("`is_among` needs a literal", args),
            },
            ("use_as_template", &[text]) => Some(self.use_as(Naming::Template, text)),
            ("use_as_codec", &[text]) => Some(self.use_as(Naming::Codec, text)),
            ("is_extension", []) => Some(self.bool(self.inference.program.is_extension_twin())),
            ("reads_contexts", []) => {
                let may_read = |name| self.inference.program.may_read(Name::from(name));
                Some(self.bool(may_read("__context__") || may_read("__suppress_context__")))
            }
            ("keeps_locals", []) => Some(self.bool(self.inference.program.keep_locals)),
            ("holds_frames", []) => Some(self.bool(self.inference.program.holds_frames())),
            ("shares_frames", []) => Some(self.bool(self.inference.program.shares_frames())),
            ("reaches_finalizer", &[value]) => Some(self.reaches_finalizer(value)),
            ("is_reused", &[value]) => Some(self.test(value, Self::is_reused)),
            ("fixed_view", &[value]) => self.split(value, Self::fixed_view),
            ("defines_key_methods", []) => Some(self.bool(self.inference.program.defines_key_methods())),
            ("polls", []) => Some(self.bool(self.inference.program.polls())),
            ("keyword_items", &[keywords]) => self.split(keywords, Self::keyword_items),
            ("join_keywords", &[first, second]) => self.split(first, |frame, first| {
                frame.split(second, |frame, second| Some(frame.join_keywords(first, second)))
            }),
            ("attribute_path", &[text]) => self.attribute_path(text),
            ("follow_path", &[object, path]) => {
                self.split(path, |frame, path| frame.follow_path(object, path))
            }
            ("copy_attributes", &[target, source]) => self.split(target, |frame, target| {
                frame.split(source, |frame, source| frame.copy_attributes(target, source))
            }),
            ("tuple_concat", &[left, right])
                if self.fixed_length(left).and(self.fixed_length(right)).is_none() =>
            {
                self.concatenate(left, right)
            }
            ("tuple_concat", &[left, right]) => {
                let items = [self.extract_all(left), self.extract_all(right)].concat();
                Some(self.tuple(&items))
            }
            ("tuple_item", &[items, index]) => match self.fixed_length(items) {
                Some(length) => {
                    self.switch(index, length, |frame, position| Some(frame.extract(items, position)))
                }
                None => self.fault("`tuple_item` needs a fixed tuple", args),
            },
            ("resume", &[generator]) => self.split(generator, Self::resume),
            ("object_at", &[address, like]) => {
                Some(self.compute(Op::ObjectAt, &[address], self.body.ty(like)))
            }
            ("keep", _) => Some(self.compute(Op::Keep, args, Type::NONE)),
            ("word", &[value]) => self.split(value, Self::word),
            (_, &[value, member, ref others @ ..]) => match self.literal_text(member) {
                Some(member) => self.named_intrinsic(name, value, member, others),
                None if name.contains("attr") => self.computed_attribute(name, value, member, others),
                None => self.refuse_computed_name(),
            },
            _ => self.fault(&format!("no intrinsic `{name}`"), args),
        }
    }

    /// The intrinsics that take a value and the name of one of its members.
    pub(super) fn named_intrinsic(
        &mut self,
        intrinsic: &str,
        value: Value,
        name: Name,
        args: &[Value],
    ) -> Option<Value> {
        let name = match name.strip_prefix('_') {
            Some(stem)
                if self.is_library
                    && !stem.starts_with('_')
                    && !stem.ends_with('_')
                    && !intrinsic.contains("attr") =>
            {
                Name::from(&format!("${stem}"))
            }
            _ => name,
        };
        match (intrinsic, args) {
            ("has_method", _) if self.may_be_dynamic(value) => self.foreign_has_method(value, name),
            ("has_method", _) => {
                if lists(PROTOCOLS, &name) {
                    for atom in self.atoms(value) {
                        if self.inference.special(atom, &name).is_none() {
                            self.require_native(atom, &name)?;
                        }
                    }
                }
                Some(self.test(value, |frame, atom| frame.inference.special(atom, &name).is_some()))
            }
            ("inherits_method", &[class]) => self.with_class(class, |frame, class| {
                let owner =
                    |frame: &mut Self, atom| frame.inference.special(atom, &name).map(|(_, owner)| owner);
                Some(frame.test(value, |frame, atom| {
                    !frame.inference.is_dynamic(atom) && owner(frame, atom) == Some(class)
                }))
            }),
            _ => self.split(value, |frame, value| match (intrinsic, args) {
                ("getattr", &[default]) if frame.only(default) == Some(Atom::Single(Singleton::Missing)) => {
                    frame.temporaries.subject = frame.has_exact_lifetimes().then_some(value);
                    frame.landing = None;
                    frame.attribute_as_value(value, name)
                }
                ("getattr", &[default]) => {
                    frame.require_true_member(frame.atom(value), name)?;
                    frame.attribute_or(value, name, default)
                }
                ("hasattr", _) => {
                    let missing = Atom::Single(Singleton::Missing);
                    let default = frame.constant(missing);
                    let found = frame.attribute_or(value, name, default)?;
                    Some(frame.test(found, |_, atom| atom != missing))
                }
                ("setattr", &[item]) => frame.set_attribute(value, name, item),
                ("delattr", _) => frame.delete_attribute(value, name),
                ("get_plain_attribute", _) => frame.attribute_without_hook(value, name),
                ("set_plain_attribute", &[item]) => frame.change_attribute(value, name, Some(item)),
                ("delete_plain_attribute", _) => frame.change_attribute(value, name, None),
                ("take_field", _) => frame.take_field(value, name),
                ("call_special", &[rest]) => {
                    if let Some(result) = frame.foreign_special(value, name, rest) {
                        return result;
                    }
                    let mut arguments = Arguments::default();
                    match frame.fixed_length(rest) {
                        Some(_) => arguments.positional = frame.extract_all(rest),
                        None => arguments.rest = Some(rest),
                    }
                    match frame.native_special(frame.atom(value), &name)? {
                        Some((member, _)) => frame.call_member(member, value, &arguments),
                        None => frame.attribute_error(&name),
                    }
                }
                _ => frame.array_intrinsic(intrinsic, value, name, args),
            }),
        }
    }

    /// `getattr` with a default. Where code runs that may itself raise `AttributeError`, the library catches it.
    fn attribute_or(&mut self, object: Value, name: Name, default: Value) -> Option<Value> {
        let atom = self.atom(object);
        let class = self.inference.class_of(atom);
        let search = self.search_class(class, name);
        let has_hook =
            self.inference.is_dynamic(atom) || self.inference.special(atom, "__getattr__").is_some();
        if self.inference.is_dynamic(atom) && !self.is_library && !is_allowed_attribute(&name) {
            return self.attribute(object, name);
        }
        if self.is_data_descriptor(&search) || has_hook {
            let name = self.text(&name);
            return self.call_library("_class_tests", "attribute_or", &[object, name, default]);
        }
        self.plain_attribute(object, name, &|_, _| Some(default))
    }

    pub(super) fn with_class(
        &mut self,
        class: Value,
        mut arm: impl FnMut(&mut Self, ClassId) -> Option<Value>,
    ) -> Option<Value> {
        self.split(class, |frame, class| match frame.atom(class) {
            Atom::Single(Singleton::Class(class)) => arm(frame, class),
            _ => frame.lacks(class, "", "'{}' object is not a class"),
        })
    }

    fn by_class(&mut self, value: Value, answer: impl Fn(&mut Self, ClassId) -> Atom) -> Option<Value> {
        self.split_by(
            value,
            |frame, atom| frame.inference.class_of(atom),
            |frame, _, class| {
                let answer = answer(frame, class);
                Some(frame.constant(answer))
            },
        )
    }

    pub(super) fn is_uniform(&mut self, ty: Type, class: Value) -> Value {
        let wanted = self.atom(class);
        let atoms = self.types().atoms(ty).clone();
        let is_uniform = atoms.into_iter().all(|atom| Atom::class(self.inference.class_of(atom)) == wanted);
        self.bool(is_uniform)
    }

    /// Unboxed values have no address, so what they hold stands in for one.
    fn address(&mut self, value: Value) -> Option<Value> {
        let unboxed = |_: &mut Self, atom: Atom| {
            Some(atom.family()).filter(|family| matches!(family, Family::Float | Family::Tuple))
        };
        self.split_by(value, unboxed, |frame, value, unboxed| match unboxed {
            None => Some(frame.prim(Prim::Bits, &[value])),
            Some(Family::Float) => Some(frame.prim(Prim::FloatToBits, &[value])),
            Some(_) => {
                // The seed is no value's word, or `(0,)` and `(0, (0,))` would be one tuple to `repr`.
                let (mut mixed, factor) =
                    (frame.int(0x243F_6A88_85A3_08D6), frame.int(0x9E37_79B9_7F4A_7C15));
                for item in frame.extract_all(value) {
                    let item = frame.address(item)?;
                    mixed = frame.prim(Prim::WordXor, &[mixed, item]);
                    mixed = frame.prim(Prim::WordMul, &[mixed, factor]);
                }
                Some(frame.convert(mixed, Type::WORD))
            }
        })
    }

    fn keyword_items(&mut self, keywords: Value) -> Option<Value> {
        let Atom::Keywords(names, _) = self.atom(keywords) else {
            return self.fault("not a keyword record", &[keywords]);
        };
        let names = self.types().names(names).to_vec();
        let mut pairs = vec![];
        for (name, value) in names.into_iter().zip(self.extract_all(keywords)) {
            let name = self.text(&name);
            pairs.push(self.tuple(&[name, value]));
        }
        Some(self.tuple(&pairs))
    }

    fn join_keywords(&mut self, first: Value, second: Value) -> Value {
        let mut joined = IndexMap::new();
        for record in [first, second] {
            if let Atom::Keywords(names, _) = self.atom(record) {
                let names = self.types().names(names).to_vec();
                joined.extend(names.into_iter().zip(self.extract_all(record)));
            }
        }
        self.keyword_record(&Vec::from_iter(joined))
    }

    /// A keyword record, because those of different names stay apart in a union, unlike literals.
    fn attribute_path(&mut self, text: Value) -> Option<Value> {
        let Some(path) = self.literal_text(text) else {
            return self.refuse_computed_name();
        };
        let none = self.none();
        Some(self.keyword_record(&[(path, none)]))
    }

    fn follow_path(&mut self, object: Value, path: Value) -> Option<Value> {
        let Atom::Keywords(names, _) = self.atom(path) else { return self.fault("not a path", &[path]) };
        let path = self.types().names(names)[0];
        path.split('.').try_fold(object, |object, name| {
            self.split(object, |frame, object| frame.attribute(object, Name::from(name)))
        })
    }

    fn resume(&mut self, generator: Value) -> Option<Value> {
        let Atom::Object(Kind::Generator(body), _) = self.atom(generator) else {
            return self.fault("not a generator", &[generator]);
        };
        let spec = self.inference.callee(specs::Code::Function(body), &[self.body.ty(generator)], self.site);
        self.invoke(Op::Resume(spec), &[generator], Type::BOOL)
    }

    fn word(&mut self, value: Value) -> Option<Value> {
        let value = self.plain(value)?;
        match self.only(value) {
            Some(Atom::Word | Atom::IntLiteral(_)) => Some(self.convert(value, Type::WORD)),
            Some(Atom::Int) => Some(self.prim(Prim::IntToWord, &[value])),
            _ => self.fault("`word` needs an int", &[value]),
        }
    }
}
