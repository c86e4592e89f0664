//! Types: interned unions of atoms.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use crate::define_id;
use crate::hir::{ClassId, FuncId, ModuleId};
use crate::ids::{EntityRef, Name};

define_id!(
    /// A set of atoms, at most one of each [`Family`].
    Type,
    "t"
);
define_id!(TypeList, "types");
define_id!(NameList, "names");
define_id!(
    /// Stands for the objects of some allocation sites. Their field and item types are in the heap.
    Var,
    "var"
);

pub type Atoms = SmallVec<[Atom; 2]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Atom {
    Single(Singleton),
    Int,
    IntLiteral(i128),
    Float,
    FloatLiteral(u64),
    Str,
    StrLiteral(Name),
    Word,
    Handle,
    /// A tuple of known length, held in registers.
    Tuple(TypeList),
    /// The `**kwargs` of a call whose names are known.
    Keywords(NameList, TypeList),
    Object(Kind, Var),
}

/// A type with one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Singleton {
    None,
    False,
    True,
    Ellipsis,
    NotImplemented,
    Missing,
    Done,
    Unbound,
    /// What `LoadMethod` gives when `CallMethod` can find the function itself.
    DirectMethod,
    /// The result of what cannot be compiled, while inference looks for further problems.
    Refused,
    Function(FuncId),
    Class(ClassId),
    Module(ModuleId),
}

/// What a heap object is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Kind {
    Instance(ClassId),
    Closure(FuncId),
    Generator(FuncId),
    /// This function, bound to a receiver.
    Method(FuncId),
    Cell,
}

/// Atoms of one family merge when they meet, and a run-time test can tell families apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Family {
    Single(Singleton),
    Int,
    Float,
    Str,
    Word,
    Handle,
    Tuple,
    Keywords(NameList),
    Object(Kind),
}

impl Family {
    /// Whether its values have lanes of their own, since they do not fit a self-describing word.
    pub fn is_unboxed(self) -> bool {
        matches!(self, Self::Float | Self::Word | Self::Tuple | Self::Keywords(_))
    }
}

impl Atom {
    pub const NONE: Self = Self::Single(Singleton::None);
    pub const TRUE: Self = Self::Single(Singleton::True);
    pub const FALSE: Self = Self::Single(Singleton::False);

    pub fn bool(value: bool) -> Self {
        if value { Self::TRUE } else { Self::FALSE }
    }

    pub fn class(class: ClassId) -> Self {
        Self::Single(Singleton::Class(class))
    }

    pub fn function(function: FuncId) -> Self {
        Self::Single(Singleton::Function(function))
    }

    pub fn text(text: &str) -> Self {
        Self::StrLiteral(Name::from(text))
    }

    pub fn is_bool(self) -> bool {
        self == Self::TRUE || self == Self::FALSE
    }

    pub fn is_literal(self) -> bool {
        self != self.without_literal()
    }

    pub fn without_literal(self) -> Self {
        match self {
            Self::IntLiteral(_) => Self::Int,
            Self::FloatLiteral(_) => Self::Float,
            Self::StrLiteral(_) => Self::Str,
            other => other,
        }
    }

    pub fn family(self) -> Family {
        match self {
            Self::Single(singleton) => Family::Single(singleton),
            Self::Int | Self::IntLiteral(_) => Family::Int,
            Self::Float | Self::FloatLiteral(_) => Family::Float,
            Self::Str | Self::StrLiteral(_) => Family::Str,
            Self::Word => Family::Word,
            Self::Handle => Family::Handle,
            Self::Tuple(_) => Family::Tuple,
            Self::Keywords(names, _) => Family::Keywords(names),
            Self::Object(kind, _) => Family::Object(kind),
        }
    }

    /// The items of a tuple or keyword record.
    pub fn items(self) -> Option<TypeList> {
        match self {
            Self::Tuple(items) | Self::Keywords(_, items) => Some(items),
            _ => None,
        }
    }
}

/// Where sorted atoms have one of this family. Families sort as their atoms do.
pub fn position_of(atoms: &[Atom], family: Family) -> Option<usize> {
    atoms.binary_search_by(|atom| atom.family().cmp(&family)).ok()
}

impl Type {
    /// No value: code that produces it is never reached.
    pub const NEVER: Self = Self(0);
    pub const NONE: Self = Self(1);
    pub const BOOL: Self = Self(2);
    pub const INT: Self = Self(3);
    pub const FLOAT: Self = Self(4);
    pub const STR: Self = Self(5);
    pub const WORD: Self = Self(6);
    pub const HANDLE: Self = Self(7);
}

/// How much a type's tuples hold, to keep them from growing without end.
#[derive(Clone, Copy, Default)]
pub struct Extent {
    pub depth: u32,
    pub leaves: u32,
    pub has_vars: bool,
}

pub struct Types {
    unions: IndexSet<Atoms, FxBuildHasher>,
    extents: Vec<Extent>,
    lists: IndexSet<Vec<Type>, FxBuildHasher>,
    names: IndexSet<Vec<Name>, FxBuildHasher>,
}

impl Default for Types {
    fn default() -> Self {
        let (unions, lists, names) = Default::default();
        let mut types = Self { unions, extents: vec![], lists, names };
        let constants: [&[Atom]; 3] = [&[], &[Atom::NONE], &[Atom::FALSE, Atom::TRUE]];
        for atoms in constants {
            types.union(atoms.iter().copied());
        }
        for atom in [Atom::Int, Atom::Float, Atom::Str, Atom::Word, Atom::Handle] {
            types.of(atom);
        }
        types
    }
}

impl Types {
    pub fn of(&mut self, atom: Atom) -> Type {
        self.unions.get_index_of(&[atom][..]).map_or_else(|| self.union([atom]), Type::new)
    }

    /// The atoms are of different families.
    pub fn union(&mut self, atoms: impl IntoIterator<Item = Atom>) -> Type {
        let mut atoms: Atoms = atoms.into_iter().collect();
        atoms.sort_unstable();
        atoms.dedup();
        let (index, is_new) = self.unions.insert_full(atoms);
        if is_new {
            self.extents.push(self.measure(&self.unions[index]));
        }
        Type::new(index)
    }

    fn measure(&self, atoms: &[Atom]) -> Extent {
        let mut extent = Extent { leaves: 1, ..Extent::default() };
        for atom in atoms {
            extent.has_vars |= matches!(atom, Atom::Object(..));
            let Some(items) = atom.items() else { continue };
            let items = self.list(items).iter().map(|&item| self.extent(item));
            extent.depth = extent.depth.max(1 + items.clone().map(|item| item.depth).max().unwrap_or(0));
            extent.leaves = extent.leaves.max(items.clone().map(|item| item.leaves).sum());
            extent.has_vars |= items.clone().any(|item| item.has_vars);
        }
        extent
    }

    pub fn extent(&self, ty: Type) -> Extent {
        self.extents[ty.index()]
    }

    /// Variables in the result may have been unified with others since.
    pub fn atoms(&self, ty: Type) -> &Atoms {
        &self.unions[ty.index()]
    }

    pub fn has(&self, ty: Type, family: Family) -> bool {
        position_of(self.atoms(ty), family).is_some()
    }

    pub fn filter(&mut self, ty: Type, keep: impl Fn(Atom) -> bool) -> Type {
        let atoms: Atoms = self.atoms(ty).iter().copied().filter(|&atom| keep(atom)).collect();
        self.union(atoms)
    }

    /// The atoms of `ty` whose families are in `other`.
    pub fn restrict(&mut self, ty: Type, other: Type) -> Type {
        let (atoms, others) = (self.atoms(ty), self.atoms(other));
        let kept: Atoms = if others.len() < atoms.len() {
            others.iter().filter_map(|other| Some(atoms[position_of(atoms, other.family())?])).collect()
        } else {
            atoms.iter().copied().filter(|atom| position_of(others, atom.family()).is_some()).collect()
        };
        self.union(kept)
    }

    pub fn without_literals(&mut self, ty: Type) -> Type {
        if !self.atoms(ty).iter().any(|atom| atom.is_literal()) {
            return ty;
        }
        let atoms = self.atoms(ty).clone();
        self.union(atoms.into_iter().map(Atom::without_literal))
    }

    /// Forgets literals, and which of the two bools it is.
    pub fn widen(&mut self, ty: Type) -> Type {
        let ty = self.without_literals(ty);
        if self.atoms(ty).iter().filter(|atom| atom.is_bool()).count() != 1 {
            return ty;
        }
        let atoms = self.atoms(ty).clone();
        self.union(atoms.into_iter().chain([Atom::FALSE, Atom::TRUE]))
    }

    pub fn new_list(&mut self, types: Vec<Type>) -> TypeList {
        TypeList::new(self.lists.insert_full(types).0)
    }

    pub fn list(&self, list: TypeList) -> &[Type] {
        &self.lists[list.index()]
    }

    pub fn new_names(&mut self, names: Vec<Name>) -> NameList {
        NameList::new(self.names.insert_full(names).0)
    }

    pub fn names(&self, names: NameList) -> &[Name] {
        &self.names[names.index()]
    }

    /// The tuple or record `atom`, with other items.
    pub fn with_items(&mut self, atom: Atom, items: Vec<Type>) -> Atom {
        let items = self.new_list(items);
        match atom {
            Atom::Keywords(names, _) => Atom::Keywords(names, items),
            _ => Atom::Tuple(items),
        }
    }

    /// Every object that a value of this type holds directly, also inside tuples.
    pub fn objects(&self, ty: Type, found: &mut Vec<(Kind, Var)>) {
        if !self.extent(ty).has_vars {
            return;
        }
        for &atom in self.atoms(ty) {
            if let Atom::Object(kind, var) = atom {
                found.push((kind, var));
            }
            for &item in atom.items().map_or(&[][..], |items| self.list(items)) {
                self.objects(item, found);
            }
        }
    }
}
