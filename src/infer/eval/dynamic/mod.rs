//! `dynamic`, the type of CPython's objects in a mixed executable.
//!
//! It is a class of the library (`_dynamic.py`), but what its class would settle statically is asked of CPython
//! instead. Code that would look inside such an object is refused, and the program takes the fallback.

mod classes;

use super::Frame;
use super::arguments::Arguments;
use super::emit::cannot_compile;
use super::operators::{comparison, spelling};
use crate::diagnostics::Code;
use crate::hir::{ClassId, FuncId};
use crate::ids::Name;
use crate::infer::Inference;
use crate::infer::classes::is_hook;
use crate::infer::heap::is_private;
use crate::infer::specs::{self, Operator};
use crate::infer::typed::{Op, Value};
use crate::infer::types::{Atom, Kind, Singleton};
use crate::mir::Prim;
use crate::resolve::foreign::is_allowed_attribute;

/// What the program's own exceptions and CPython's have in common.
const NATIVE_IN_EXCEPTIONS: [&str; 5] =
    ["__cause__", "__context__", "__suppress_context__", "__traceback__", "with_traceback"];

impl Inference<'_> {
    pub(in crate::infer::eval) fn is_dynamic(&self, atom: Atom) -> bool {
        self.program.is_mixed
            && matches!(atom, Atom::Object(Kind::Instance(class), _) if self.is_dynamic_class(class))
    }

    pub(in crate::infer) fn is_dynamic_class(&self, class: ClassId) -> bool {
        self.program.is_mixed && self.derives_from_builtin(class, "dynamic")
    }

    /// Whether the class is a kind of `dynamic` that holds nothing of the program's, and so needs one type.
    pub(in crate::infer) fn is_plain_dynamic_class(&self, class: ClassId) -> bool {
        self.is_dynamic_class(class)
            && !["known_member", "_Attached"].iter().any(|holder| self.derives_from_builtin(class, holder))
    }

    fn is_foreign_error(&mut self, atom: Atom) -> bool {
        self.type_name(atom) == "foreign_error"
    }

    /// The class by which CPython knows `class`: itself, or its nearest base in the library.
    fn library_path(&self, class: ClassId) -> String {
        let classes = &self.program.classes;
        let (_, order) = self.visible_ancestry(class);
        let nearest = order.into_iter().map(|base| &classes[base]).find(|base| base.is_library);
        nearest.map_or("builtins.object".into(), |base| format!("{}.{}", base.module_name, base.name))
    }
}

impl Frame<'_, '_> {
    pub(in crate::infer::eval) fn is_dynamic(&self, value: Value) -> bool {
        self.only(value).is_some_and(|atom| self.inference.is_dynamic(atom))
    }

    pub(in crate::infer::eval) fn may_be_dynamic(&self, value: Value) -> bool {
        self.inference.program.is_mixed
            && self.atoms(value).iter().any(|&atom| self.inference.is_dynamic(atom))
    }

    fn file_of(&self, function: FuncId) -> &'static str {
        let program = &self.inference.program;
        let module = &program.modules[program.functions[function].module];
        if module.is_library { module.name.as_str() } else { "" }
    }

    pub(in crate::infer::eval) fn current_file(&self) -> &'static str {
        match self.inference.specs.all[self.site.spec].code {
            specs::Code::Function(function) => self.file_of(function),
            specs::Code::Operator(_) | specs::Code::Access(..) => "",
        }
    }

    /// Whether this is the code that implements `dynamic`.
    fn is_inside_dynamic(&self) -> bool {
        self.current_file().starts_with("_dynamic") || self.current_file() == "_crossing"
    }

    pub(in crate::infer::eval) fn refuse_dynamic(&mut self, what: &str) -> Option<Value> {
        let refusal = cannot_compile(Code::Unsupported, &format!("{what} one of CPython's objects"));
        let reason = match self.inference.specs.all[self.site.spec].code {
            specs::Code::Function(function) if self.is_library => {
                let name = self.inference.program.functions[function].qualified_name;
                format!("pycc's `{name}` works only on native objects")
            }
            _ => "it could show that the rest of the program does not run on CPython".to_owned(),
        };
        self.refuse(
            refusal.reason(reason).help("convert the object first, as with `int(x)`, `str(x)` or `list(x)`"),
        )
    }

    /// Refuses library code that takes a `dynamic` for one of its own objects.
    pub(in crate::infer::eval) fn keep_opaque(&mut self, value: Value) -> Option<()> {
        if self.may_be_dynamic(value) && !self.is_inside_dynamic() {
            self.refuse_dynamic("this use of")?;
        }
        Some(())
    }

    /// Only an exception has the header that the runtime's externs expect.
    pub(in crate::infer::eval) fn keep_from_runtime(&mut self, value: Value) -> Option<()> {
        for atom in self.atoms(value) {
            if self.inference.is_dynamic(atom) && !self.inference.is_foreign_error(atom) {
                self.refuse_dynamic("this use of")?;
            }
        }
        Some(())
    }

    /// Whether this attribute of a value with this atom is CPython's business.
    pub(in crate::infer::eval) fn is_foreign_attribute(&mut self, atom: Atom, name: Name) -> bool {
        if !self.inference.is_dynamic(atom) {
            return false;
        }
        let class = self.inference.class_of(atom);
        let is_own_hook = self.is_library && is_hook(&self.inference.program.classes[class], &name);
        let is_native = is_own_hook
            || is_private(name) && self.is_inside_dynamic()
            || NATIVE_IN_EXCEPTIONS.contains(&name.as_str()) && self.inference.is_foreign_error(atom);
        !is_native
    }

    /// Calls the private method of `dynamic` that reads, sets or deletes an attribute.
    pub(in crate::infer::eval) fn foreign_attribute(
        &mut self,
        method: &str,
        object: Value,
        name: Name,
        value: Option<Value>,
    ) -> Option<Value> {
        let is_special = self.is_library && name.starts_with("__") && name != "__dict__";
        if !is_special && (is_private(name) || !is_allowed_attribute(&name)) {
            return self.refuse_dynamic(&format!("`{}` of", name.replace('$', "_")));
        }
        // The arguments of a call could replace the method before it is looked up again.
        let is_unsteady = method == "$method" && self.inference.program.may_store(name);
        let method = if is_unsteady { "$unsteady_method" } else { method };
        let args: Vec<_> = [self.text(&name)].into_iter().chain(value).collect();
        self.call_special(object, method, &args, "")
    }

    /// The arguments for a callee of CPython's, with those that nothing else refers to marked.
    pub(in crate::infer::eval) fn foreign_arguments(
        &mut self,
        callee: Atom,
        arguments: &Arguments,
    ) -> Option<Arguments> {
        let mut arguments = arguments.clone();
        if self.inference.program.is_mixed
            && (self.inference.is_dynamic(callee)
                || matches!(&*self.inference.type_name(callee), "Shortcut" | "PendingCall"))
        {
            let named = arguments.keywords.iter_mut().map(|(_, value)| value);
            for value in arguments.positional.iter_mut().chain(named) {
                *value = self.marked_if_unshared(*value)?;
            }
        }
        Some(arguments)
    }

    pub(in crate::infer::eval) fn marked_if_unshared(&mut self, value: Value) -> Option<Value> {
        match self.body.info(value).unshared_levels {
            0 => Some(value),
            levels => {
                let levels = self.int(levels.into());
                self.call_library("_crossing", "copied", &[value, levels])
            }
        }
    }

    /// For when one operand is `dynamic`, and the other has no method of its own that applies.
    pub(in crate::infer::eval) fn foreign_operator(
        &mut self,
        operator: Operator,
        left: Value,
        right: Value,
    ) -> Option<Value> {
        let name = match operator {
            Operator::Binary(op) => match spelling(op).1 {
                keyword @ ("and" | "or") => format!("{keyword}_"),
                stem => stem.to_owned(),
            },
            Operator::InPlace(op) => format!("i{}", spelling(op).1),
            Operator::Compare(op) => comparison(op).1.trim_matches('_').to_owned(),
        };
        let function = self.text(&format!("_operator.{name}"));
        self.call_library("_dynamic", "operate", &[function, left, right])
    }

    /// `is`, where either may be `dynamic`. Several of those can refer to one object.
    pub(in crate::infer::eval) fn foreign_identity(&mut self, left: Value, right: Value) -> Option<Value> {
        let is_dynamic = |frame: &mut Self, atom| frame.inference.is_dynamic(atom);
        self.split_by(left, is_dynamic, |frame, left, is_left| {
            frame.split_by(right, is_dynamic, |frame, right, is_right| match (is_left, is_right) {
                (false, false) => frame.is(left, right),
                (true, false) => frame.is_native_value(left, right),
                (false, true) => frame.is_native_value(right, left),
                (true, true) => {
                    let addresses = [frame.foreign_address(left)?, frame.foreign_address(right)?];
                    Some(frame.prim(Prim::WordEq, &addresses))
                }
            })
        })
    }

    pub(in crate::infer::eval) fn foreign_address(&mut self, value: Value) -> Option<Value> {
        self.call_library("_dynamic", "address_of", &[value])
    }

    /// Whether both worlds have this singleton, so that a `dynamic` can be it.
    pub(in crate::infer::eval) fn is_in_both_worlds(&self, atom: Atom) -> bool {
        let program = &self.inference.program;
        match atom {
            Atom::Single(Singleton::Class(class)) => {
                program.classes[class].is_library && !self.inference.is_dynamic_class(class)
            }
            Atom::Single(Singleton::Ellipsis) => true,
            _ => false,
        }
    }

    fn is_native_value(&mut self, dynamic: Value, native: Value) -> Option<Value> {
        let is_shared = |frame: &mut Self, atom| frame.is_in_both_worlds(atom);
        self.split_by(native, is_shared, |frame, native, is_shared| match is_shared {
            true => frame.call_library("_dynamic", "is_same", &[dynamic, native]),
            false => Some(frame.bool(false)),
        })
    }

    /// The intrinsics that exist for `dynamic`, and those that have another meaning for it.
    pub(in crate::infer::eval) fn dynamic_intrinsic(
        &mut self,
        name: &str,
        args: &[Value],
    ) -> Option<Option<Value>> {
        Some(match (name, args) {
            ("is_mixed", []) => Some(self.bool(self.inference.program.is_mixed)),
            ("is_dynamic", &[value]) => {
                Some(self.test(value, |frame, atom| frame.inference.is_dynamic(atom)))
            }
            ("is_listed", &[word, words]) => {
                let texts = self.literal_text(word).zip(self.literal_text(words));
                Some(
                    self.bool(
                        texts.is_some_and(|(word, words)| words.split(' ').any(|listed| word == listed)),
                    ),
                )
            }
            ("is_library_class", &[value]) => Some(self.test(value, |frame, atom| {
                matches!(atom, Atom::Single(Singleton::Class(_))) && frame.is_in_both_worlds(atom)
            })),
            ("library_path", &[class]) => self.with_class(class, |frame, class| {
                let path = frame.inference.library_path(class);
                Some(frame.text(&path))
            }),
            ("unshared", &[value, levels]) => {
                let copy = self.compute(Op::Convert, &[value], self.body.ty(value));
                self.body.info_mut(copy).unshared_levels =
                    self.literal_int(levels).map_or(0, |levels| levels as u8);
                Some(copy)
            }
            ("type_of" | "type_name" | "address", &[value]) if self.may_be_dynamic(value) => {
                let is_dynamic = |frame: &mut Self, atom| frame.inference.is_dynamic(atom);
                self.split_by(value, is_dynamic, |frame, value, is_dynamic| match name {
                    _ if !is_dynamic => frame.intrinsic(name, &[value]),
                    "address" => frame.foreign_address(value),
                    "type_name" => frame.call_library("_dynamic", "name_of_class", &[value]),
                    _ => {
                        frame.require_generic_code(value)?;
                        frame.call_library("_dynamic", "class_of", &[value])
                    }
                })
            }
            ("same", &[left, right]) if self.may_be_dynamic(left) && self.may_be_dynamic(right) => {
                let is_dynamic = |frame: &mut Self, atom| frame.inference.is_dynamic(atom);
                self.split_by(left, is_dynamic, |frame, left, is_left| {
                    frame.split_by(right, is_dynamic, |frame, right, is_right| match is_left && is_right {
                        true => frame.foreign_identity(left, right),
                        false => frame.identical(left, right, false),
                    })
                })
            }
            (
                "clone"
                | "copy_attributes"
                | "get_plain_attribute"
                | "set_plain_attribute"
                | "delete_plain_attribute",
                _,
            ) => {
                let is_opaque = args.iter().take(if name == "copy_attributes" { 2 } else { 1 });
                return is_opaque
                    .copied()
                    .any(|value| self.may_be_dynamic(value))
                    .then(|| self.refuse_dynamic("this use of"));
            }
            _ => return None,
        })
    }
}
