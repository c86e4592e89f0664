//! The class of each atom, and what classes say about their members.

use super::Inference;
use super::types::{Atom, Kind, Singleton};
use crate::hir::{Binding, Class, ClassId, Constant, Flavour, FunctionKind, Member};
use crate::ids::Name;

/// The builtin classes whose values are not objects. An instance of a subclass wraps such a value.
const WRAPPED_CLASSES: [&str; 4] = ["int", "float", "str", "tuple"];
/// Their methods that need the instance itself, and not only the value that it wraps.
const NEED_INSTANCE: [&str; 6] = ["partition", "rpartition", "format", "__format__", "__iter__", "__mod__"];

/// The library's quicker ways to do what a special method does. Overriding the method hides them.
const SHORTCUTS: [(&str, &str); 4] = [
    ("__hash_word__", "__hash__"),
    ("__getslice__", "__getitem__"),
    ("__step__", "__next__"),
    ("__bool__", "__len__"),
];

/// The members through which the library talks to the compiler.
const HOOKS: &str = "__expected__ __getslice__ __hash_word__ __hidden__ __message_name__ __refill__ \
    __registered__ __release_order__ __setup__ __step__ __structure__ __unsupported__";

/// The library classes whose `__bool__` is only a shortcut.
const TRUE_BY_LENGTH: [&str; 4] = ["AnySet", "deque", "dict", "list"];

/// Whether this member of `owner` is one that CPython lacks, and so one that programs must not see.
pub(super) fn is_hook(owner: &Class, name: &str) -> bool {
    owner.is_library
        && (HOOKS.split(' ').any(|hook| hook == name)
            || name == "__bool__" && TRUE_BY_LENGTH.contains(&owner.name.as_str()))
}

impl Inference<'_> {
    /// A name that the library is known to define.
    pub(super) fn library(&mut self, module: &'static str, name: &'static str) -> Binding {
        *self.library_names.entry((module, name)).or_insert_with(|| {
            self.program.library(module, name).unwrap_or_else(|| panic!("the library lacks {module}.{name}"))
        })
    }

    pub(super) fn library_class(&mut self, module: &'static str, name: &'static str) -> ClassId {
        match self.library(module, name) {
            Binding::Class(class) => class,
            other => panic!("{module}.{name} is {other:?}, not a class"),
        }
    }

    pub(super) fn class_of(&mut self, atom: Atom) -> ClassId {
        let (module, name) = match atom {
            Atom::Object(Kind::Instance(class), _) => return class,
            Atom::Single(Singleton::Class(class)) => match self.metaclass(class) {
                Some(metaclass) => return metaclass,
                None => ("_object", "type"),
            },
            Atom::Int | Atom::IntLiteral(_) => ("builtins", "int"),
            Atom::Float | Atom::FloatLiteral(_) => ("builtins", "float"),
            Atom::Str | Atom::StrLiteral(_) => ("builtins", "str"),
            Atom::Tuple(_) => ("builtins", "tuple"),
            Atom::Single(Singleton::True | Singleton::False) => {
                let class = self.library_class("builtins", "bool");
                self.wrapped_class(class);
                return class;
            }
            Atom::Single(Singleton::None) => ("_object", "NoneType"),
            Atom::Single(Singleton::NotImplemented) => ("_object", "NotImplementedType"),
            Atom::Single(Singleton::Ellipsis) => ("_object", "ellipsis"),
            Atom::Single(Singleton::Module(_)) => ("_object", "module"),
            Atom::Single(Singleton::Function(function)) => {
                ("_functions", self.callable(function).class(false))
            }
            Atom::Object(Kind::Method(function), _) => ("_functions", self.callable(function).class(true)),
            Atom::Object(Kind::Closure(_), _) => ("_functions", "function"),
            Atom::Object(Kind::Generator(body), _) => match self.program.functions[body].kind {
                FunctionKind::Resumable { flavour: Flavour::Coroutine, .. } => ("_generators", "coroutine"),
                FunctionKind::Resumable { flavour: Flavour::AsyncGenerator, .. } => {
                    ("_generators", "async_generator")
                }
                _ => ("_generators", "generator"),
            },
            Atom::Word
            | Atom::Handle
            | Atom::Keywords(..)
            | Atom::Object(Kind::Cell, _)
            | Atom::Single(_) => ("_object", "object"),
        };
        self.library_class(module, name)
    }

    fn metaclass(&self, class: ClassId) -> Option<ClassId> {
        self.program.classes[class].mro.iter().find_map(|&base| self.program.classes[base].metaclass)
    }

    /// The member, and the class in the resolution order that has it.
    pub(super) fn lookup(&self, class: ClassId, name: Name) -> Option<(Member, ClassId)> {
        let mro = &self.program.classes[class].mro;
        mro.iter().find_map(|&owner| Some((*self.program.classes[owner].members.get(&name)?, owner)))
    }

    /// A special method, unless it is switched off with `None`.
    pub(super) fn special(&mut self, atom: Atom, name: &str) -> Option<(Member, ClassId)> {
        let class = self.class_of(atom);
        let (member, owner) =
            self.lookup(class, Name::from(name)).filter(|&(member, _)| !self.is_none(member))?;
        let classes = &self.program.classes;
        let shortcut = SHORTCUTS.iter().find(|&&(shortcut, _)| shortcut == name && classes[owner].is_library);
        let is_hidden = shortcut.is_some_and(|&(_, general)| {
            let mut subclasses = classes[class].mro.iter().take_while(|&&other| other != owner);
            subclasses.any(|&subclass| classes[subclass].members.contains_key(&Name::from(general)))
        });
        (!is_hidden).then_some((member, owner))
    }

    /// A special method that does not come from `object`.
    pub(super) fn overridden(&mut self, atom: Atom, name: &str) -> Option<(Member, ClassId)> {
        self.special(atom, name).filter(|&(_, owner)| !self.is_root(owner))
    }

    /// Whether CPython's class has a table of sequence methods, as has any that is made at run time.
    pub(super) fn has_sequence_slots(&mut self, atom: Atom) -> bool {
        let class = self.class_of(atom);
        let definition = &self.program.classes[class];
        !(definition.is_library && self.program.version.has_static_classes(&definition.module_name))
            || self.special(atom, "__len__").is_some()
    }

    fn is_none(&self, member: Member) -> bool {
        match member {
            Member::Value(Binding::Constant(Constant::None)) => true,
            Member::Value(Binding::Global(global)) => {
                let slot = super::Slot::Static(super::Static::Global(global));
                self.heap.peek(self.heap.statics, slot) == super::Type::NONE
            }
            _ => false,
        }
    }

    /// The bases and the resolution order, without the library's helper classes.
    pub(super) fn visible_ancestry(&self, class: ClassId) -> (Vec<ClassId>, Vec<ClassId>) {
        let classes = &self.program.classes;
        let is_visible = |&other: &ClassId| {
            let Class { is_library, name, members, .. } = &classes[other];
            let is_helper = name.starts_with('_') || members.contains_key(&Name::from("__hidden__"));
            other == class || !(*is_library && is_helper)
        };
        let stand_in = |&base: &ClassId| classes[base].mro.iter().copied().find(is_visible);
        let bases = classes[class].bases.iter().filter_map(stand_in).collect();
        (bases, classes[class].mro.iter().copied().filter(is_visible).collect())
    }

    pub(super) fn is_root(&self, class: ClassId) -> bool {
        self.program.classes[class].mro.len() == 1
    }

    pub(super) fn derives(&self, class: ClassId, base: ClassId) -> bool {
        self.program.classes[class].mro.contains(&base)
    }

    /// Whether a library class of this name is among the bases. Asking does not load that class.
    pub(super) fn derives_from_builtin(&self, class: ClassId, name: &str) -> bool {
        derives_from_builtin(self.program, class, name)
    }

    /// `issubclass`, with structural and registered subclasses.
    pub(super) fn is_subclass(&self, class: ClassId, base: ClassId) -> bool {
        let structure = &self.program.classes[base].structure;
        let has = |&name: &Name| self.lookup(class, name).is_some_and(|(member, _)| !self.is_none(member));
        self.derives(class, base)
            || !structure.is_empty() && structure.iter().all(has)
            || self.program.own_text(base, "__registered__").is_some_and(|names| {
                names.split_whitespace().any(|name| self.derives_from_builtin(class, name))
            })
    }

    /// Whether CPython's class has this member although the library's lacks it.
    pub(super) fn is_unsupported_member(&self, class: ClassId, name: &str) -> bool {
        let classes = &self.program.classes;
        let mut bases = classes[class].mro.iter().map(|&base| &classes[base]);
        match name {
            "__weakref__" => {
                bases.any(|base| base.module_name != "builtins" || base.name == "ExceptionGroup")
            }
            "__slots__" => {
                bases.any(|base| base.slots.is_some() || base.is_library && base.module_name != "builtins")
            }
            "__abstractmethods__" if classes[class].metaclass.is_some() => true,
            _ => self.program.unsupported_members(class).any(|listed| listed == name),
        }
    }

    /// The class's name in CPython's error messages.
    pub(super) fn message_name(&self, class: ClassId) -> Name {
        self.program.own_text(class, "__message_name__").unwrap_or(self.program.classes[class].name)
    }

    pub(super) fn type_name(&mut self, atom: Atom) -> Name {
        let class = self.class_of(atom);
        self.message_name(class)
    }

    /// Which of int, float, str and tuple the class derives from. Its methods take a plain `self`.
    pub(super) fn wrapped_class(&mut self, class: ClassId) -> Option<ClassId> {
        let name = WRAPPED_CLASSES.into_iter().find(|name| self.derives_from_builtin(class, name))?;
        let wrapped = self.library_class("builtins", name);
        if self.wrapped_classes.insert(wrapped) {
            let classes = &self.program.classes;
            let owners = classes[wrapped].mro.iter().filter(|&&owner| classes[owner].mro.len() > 1);
            let members = owners.flat_map(|&owner| &classes[owner].members);
            for (_, member) in members.filter(|(name, _)| !NEED_INSTANCE.contains(&name.as_str())) {
                if let Member::Method(function) | Member::Property { getter: function, .. } = *member {
                    self.takes_plain_self.insert(function);
                }
            }
        }
        Some(wrapped)
    }

    /// Whether instances may have this attribute, as far as `__slots__` go.
    pub(super) fn slots_allow(&self, class: ClassId, name: Name) -> bool {
        let classes = self.program.classes[class].mro.iter().map(|&base| &self.program.classes[base]);
        self.derives_from_builtin(class, "BaseException")
            || classes
                .filter(|base| !base.is_library)
                .any(|base| base.slots.as_ref().is_none_or(|it| it.contains(&name)))
    }
}

pub fn derives_from_builtin(program: &crate::resolve::Program, class: ClassId, name: &str) -> bool {
    let mut bases = program.classes[class].mro.iter().map(|&base| &program.classes[base]);
    bases.any(|base| base.is_library && base.name == name)
}
