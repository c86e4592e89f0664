//! Whether a value of an inferred type can be what a hint allows.

use super::Linter;
use crate::hir::{Binding, ClassId, Constant};
use crate::ids::Name;
use crate::infer::classes::derives_from_builtin;
use crate::infer::describe::contents;
use crate::infer::heap::Slot;
use crate::infer::types::{Atom, Kind, Singleton, Type};
use crate::resolve::Program;
use crate::resolve::annotations::{Hint, TypeParamId};

/// Each class, and another that is accepted in its place.
const PROMOTIONS: [(&str, &str); 5] = [
    ("float", "int"),
    ("complex", "int"),
    ("complex", "float"),
    ("bytes", "bytearray"),
    ("bytes", "memoryview"),
];

/// The library's classes whose arrays hold just what their type arguments describe.
const CONTAINERS: [&str; 6] = ["deque", "dict", "frozenset", "list", "set", "tuple"];

/// The library's classes that have no methods but those that they list.
const TRANSPARENT: [&str; 12] =
    ["ABC", "Generic", "Protocol", "bool", "dict", "float", "int", "list", "object", "set", "str", "tuple"];

/// The special methods that inference does not supply for those classes.
const LISTED_SPECIALS: [&str; 3] = ["__call__", "__iter__", "__next__"];

/// The classes of the values that are not objects.
pub struct Builtins {
    bool: ClassId,
    int: ClassId,
    float: ClassId,
    str: ClassId,
    tuple: ClassId,
}

/// What type parameters stand for.
#[derive(Clone, Copy)]
pub enum Params<'h> {
    Anything,
    /// This one is the hint, and the others are anything.
    One(TypeParamId, &'h Hint),
}

impl Builtins {
    pub fn load(program: &mut Program) -> Self {
        let [bool, int, float, str, tuple] =
            ["bool", "int", "float", "str", "tuple"].map(|name| match program.library("builtins", name) {
                Some(Binding::Class(class)) => class,
                _ => panic!("the library lacks the class {name}"),
            });
        Self { bool, int, float, str, tuple }
    }
}

impl Linter<'_> {
    pub(super) fn fits(&self, ty: Type, hint: &Hint, params: Params) -> bool {
        let atoms = self.solution.heap.types.atoms(ty);
        atoms.is_empty() || atoms.iter().any(|&atom| self.atom_fits(atom, hint, params))
    }

    fn atom_fits(&self, atom: Atom, hint: &Hint, params: Params) -> bool {
        let class = self.class_of(atom);
        match (hint, atom) {
            (Hint::Any, _) => true,
            (Hint::Union(members), _) => members.iter().any(|member| self.atom_fits(atom, member, params)),
            (Hint::Param(id), _) => match params {
                Params::One(chosen, hint) if chosen == *id => self.atom_fits(atom, hint, Params::Anything),
                _ => true,
            },
            _ if is_placeholder(atom) => true,
            (Hint::None, _) => atom == Atom::NONE,
            (&Hint::Literal(Constant::Bool(value)), _) => atom == Atom::bool(value),
            (&Hint::Literal(Constant::Int(wanted)), Atom::IntLiteral(value)) => value == wanted.into(),
            (&Hint::Literal(Constant::Str(wanted)), Atom::StrLiteral(value)) => value == wanted,
            (Hint::Class(instance), Atom::Single(Singleton::Class(class))) => {
                self.class_fits(class, instance)
            }
            // The library has functions in place of some classes, and objects for `list[int]`.
            (Hint::Class(_), _) => class.map_or(atom != Atom::NONE, |class| self.is_opaque(class)),
            (Hint::Tuple(hints), Atom::Tuple(items)) => {
                let items = self.solution.heap.types.list(items);
                items.len() == hints.len() && self.all_fit(items, hints, params)
            }
            (Hint::Methods(names, hints), _) => {
                names.iter().all(|&name| self.may_have(atom, name)) && self.contents_fit(atom, hints, params)
            }
            (Hint::Instance(_, hints), _) => {
                class.is_some_and(|class| self.class_fits(class, hint))
                    && self.contents_fit(atom, hints, params)
            }
            (Hint::Literal(_) | Hint::Tuple(_), _) => class.is_some_and(|class| self.class_fits(class, hint)),
        }
    }

    fn all_fit(&self, types: &[Type], hints: &[Hint], params: Params) -> bool {
        types.iter().zip(hints).all(|(&ty, hint)| self.fits(ty, hint, params))
    }

    fn contents_fit(&self, atom: Atom, hints: &[Hint], params: Params) -> bool {
        let heap = &self.solution.heap;
        match (atom, hints) {
            (Atom::Tuple(items), [hint]) => {
                heap.types.list(items).iter().all(|&item| self.fits(item, hint, params))
            }
            (Atom::Object(Kind::Instance(class), var), _) if self.is_among(class, &CONTAINERS) => {
                let types = contents(heap, var, false);
                types.len() != hints.len() || self.all_fit(&types, hints, params)
            }
            _ => true,
        }
    }

    /// Whether an instance of the class can fit.
    pub(super) fn class_fits(&self, class: ClassId, hint: &Hint) -> bool {
        let classes = &self.program.classes;
        let derives = |base| classes[class].mro.contains(&base);
        match hint {
            Hint::Any | Hint::Param(_) => true,
            Hint::None => self.is_among(class, &["NoneType"]),
            Hint::Literal(Constant::Str(_)) => derives(self.builtins.str),
            Hint::Literal(_) => derives(self.builtins.int),
            Hint::Tuple(_) => derives(self.builtins.tuple),
            Hint::Class(_) => self.is_opaque(class),
            Hint::Union(members) => members.iter().any(|member| self.class_fits(class, member)),
            Hint::Methods(names, _) => names.iter().all(|&name| self.class_may_have(class, name)),
            &Hint::Instance(base, _) => {
                let is_promoted = |&(wide, narrow): &(&str, &str)| {
                    self.is_among(base, &[wide]) && derives_from_builtin(self.program, class, narrow)
                };
                derives(base) || PROMOTIONS.iter().any(is_promoted)
            }
        }
    }

    fn may_have(&self, atom: Atom, name: Name) -> bool {
        let is_field = matches!(atom, Atom::Object(_, var) if self.solution.heap.peek(var, Slot::Field(name)) != Type::NEVER);
        is_field || self.class_of(atom).map_or(atom != Atom::NONE, |class| self.class_may_have(class, name))
    }

    fn class_may_have(&self, class: ClassId, name: Name) -> bool {
        let is_number = [self.builtins.bool, self.builtins.int, self.builtins.float].contains(&class);
        let is_about_items = matches!(&*name, "__len__" | "__getitem__" | "__setitem__" | "__contains__");
        let is_listed =
            !name.starts_with("__") || LISTED_SPECIALS.contains(&&*name) || is_number && is_about_items;
        let stand_in = if name == "__iter__" { "__getitem__" } else { "__getattr__" };
        self.is_opaque(class)
            || self.program.classes[class].mro.iter().map(|&base| &self.program.classes[base]).any(|base| {
                base.members.contains_key(&name)
                    || base.members.contains_key(&Name::from(stand_in))
                    || base.is_library && !is_listed && !matches!(&*base.name, "object" | "Generic" | "ABC")
            })
    }

    /// Whether the library may give it more than its members tell.
    fn is_opaque(&self, class: ClassId) -> bool {
        let classes = &self.program.classes;
        let is_helper = |base: ClassId| base != class && classes[base].name.starts_with('_');
        let is_known = |&base: &ClassId| {
            !classes[base].is_library || is_helper(base) || self.is_among(base, &TRANSPARENT)
        };
        !self.is_among(class, &TRANSPARENT) && !classes[class].mro.iter().all(is_known)
    }

    fn is_among(&self, class: ClassId, library_names: &[&str]) -> bool {
        let class = &self.program.classes[class];
        class.is_library && library_names.contains(&&*class.name)
    }

    /// `None` for `None`, functions, classes, modules and generators.
    fn class_of(&self, atom: Atom) -> Option<ClassId> {
        Some(match atom.without_literal() {
            Atom::Object(Kind::Instance(class), _) => class,
            Atom::Int => self.builtins.int,
            Atom::Float => self.builtins.float,
            Atom::Str => self.builtins.str,
            Atom::Tuple(_) => self.builtins.tuple,
            _ if atom.is_bool() => self.builtins.bool,
            _ => return None,
        })
    }
}

/// What stands in for a value, in Python or in the library.
fn is_placeholder(atom: Atom) -> bool {
    use Singleton::{Done, Ellipsis, Missing, NotImplemented, Unbound};
    matches!(
        atom,
        Atom::Word
            | Atom::Handle
            | Atom::Keywords(..)
            | Atom::Single(Ellipsis | NotImplemented | Missing | Done | Unbound)
    )
}
