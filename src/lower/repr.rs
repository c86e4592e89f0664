//! How a value of each type is spread over lanes.
//!
//! `Done` and `Unbound` beside other members get a flag lane each, so that testing for them folds away
//! after inlining. The other members are the *core*. A core of several members has a self-describing head
//! word; a member that does not fit in a word puts a marker there, and its own lanes after it.

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::abi;
use crate::infer::types::{Atom, Family, Singleton, Type, Types};
use crate::mir::Lane;

pub struct Repr {
    /// The flags' lanes, then the core's.
    pub lanes: Vec<Lane>,
    pub flags: Vec<Atom>,
    pub members: Vec<Atom>,
    pub core: Core,
    /// The core's lanes while no flag is set.
    pub core_lanes: Vec<Lane>,
}

pub enum Core {
    Only(Atom),
    Bool,
    /// Where the lanes of each member that does not fit in the head word are.
    Union(Vec<(Atom, Range<usize>)>),
}

pub struct Reprs<'a> {
    pub types: &'a Types,
    known: FxHashMap<Type, Rc<Repr>>,
    immediates: FxHashMap<Family, u64>,
}

pub fn is_unboxed(atom: Atom) -> bool {
    atom.family().is_unboxed()
}

pub fn is_pointer(atom: Atom) -> bool {
    matches!(atom, Atom::Object(..) | Atom::Handle)
}

impl<'a> Reprs<'a> {
    pub fn new(types: &'a Types) -> Self {
        let fixed =
            [(Singleton::None, abi::NONE), (Singleton::False, abi::FALSE), (Singleton::True, abi::TRUE)];
        let immediates =
            fixed.into_iter().map(|(singleton, bits)| (Family::Single(singleton), bits)).collect();
        Self { types, known: FxHashMap::default(), immediates }
    }

    /// The word for a singleton, or the marker of an unboxed member.
    pub fn immediate(&mut self, atom: Atom) -> u64 {
        let next = abi::singleton(self.immediates.len() as u64);
        *self.immediates.entry(atom.family()).or_insert(next)
    }

    pub fn of(&mut self, ty: Type) -> Rc<Repr> {
        if let Some(known) = self.known.get(&ty) {
            return known.clone();
        }
        let atoms = self.types.atoms(ty);
        let is_flag = |atom: &Atom| matches!(atom, Atom::Single(Singleton::Done | Singleton::Unbound));
        let (flags, members): (Vec<_>, Vec<_>) =
            atoms.iter().partition(|atom| atoms.len() > 1 && is_flag(atom));
        let (core, core_lanes) = self.core(&members);
        let mut lanes = vec![Lane::Bool; flags.len()];
        lanes.extend(core_lanes.iter().map(|&lane| if flags.is_empty() { lane } else { lane.or_blank() }));
        let repr = Rc::new(Repr { lanes, flags, members, core, core_lanes });
        self.known.insert(ty, repr.clone());
        repr
    }

    fn core(&mut self, members: &[Atom]) -> (Core, Vec<Lane>) {
        match *members {
            [] => (Core::Only(Atom::NONE), vec![]),
            [only] => (Core::Only(only), self.lanes(only)),
            [Atom::FALSE, Atom::TRUE] => (Core::Bool, vec![Lane::Bool]),
            _ => {
                let mut lanes =
                    vec![if members.iter().all(|&atom| is_pointer(atom)) { Lane::Ref } else { Lane::Any }];
                let mut payloads = vec![];
                for &atom in members.iter().filter(|&&atom| is_unboxed(atom)) {
                    let start = lanes.len();
                    lanes.extend(self.lanes(atom).into_iter().map(Lane::or_blank));
                    payloads.push((atom, start..lanes.len()));
                }
                (Core::Union(payloads), lanes)
            }
        }
    }

    /// The lanes of a value that can only be this atom.
    pub fn lanes(&mut self, atom: Atom) -> Vec<Lane> {
        match atom {
            Atom::Single(_) | Atom::IntLiteral(_) | Atom::FloatLiteral(_) | Atom::StrLiteral(_) => vec![],
            Atom::Int => vec![Lane::Int],
            Atom::Float => vec![Lane::Float],
            Atom::Str => vec![Lane::Any],
            Atom::Word => vec![Lane::Word],
            Atom::Handle | Atom::Object(..) => vec![Lane::Ref],
            Atom::Tuple(items) | Atom::Keywords(_, items) => {
                self.types.list(items).iter().flat_map(|&item| self.of(item).lanes.clone()).collect()
            }
        }
    }

    /// The type of each item of a tuple or record, and where its lanes are.
    pub fn items(&mut self, atom: Atom) -> Vec<(Type, Range<usize>)> {
        let mut end = 0;
        let items = atom.items().map_or(&[][..], |items| self.types.list(items));
        let place = |&item: &Type| {
            let start = end;
            end += self.of(item).lanes.len();
            (item, start..end)
        };
        items.iter().map(place).collect()
    }

    /// A tuple lets go of its last item first, and the dict that a record of keywords stands for of its first.
    pub fn in_release_order<T: Copy>(&mut self, ty: Type, parts: &[T]) -> Vec<T> {
        match self.types.atoms(ty)[..] {
            [record @ Atom::Keywords(..)] => self.items_in_release_order(record, parts),
            _ => parts.iter().rev().copied().collect(),
        }
    }

    /// The lanes of a record, whose items go first to last.
    pub fn items_in_release_order<T: Copy>(&mut self, record: Atom, parts: &[T]) -> Vec<T> {
        self.items(record)
            .into_iter()
            .flat_map(|(ty, lanes)| self.in_release_order(ty, &parts[lanes]))
            .collect()
    }

    /// Whether the two atoms' values are the same lanes with the same meaning.
    pub fn is_same(&self, a: Atom, b: Atom) -> bool {
        let same_types =
            |(&a, &b): (&Type, &Type)| a == b || self.are_same(self.types.atoms(a), self.types.atoms(b));
        match (a, a.items().zip(b.items())) {
            _ if a.family() != b.family() => false,
            (Atom::Object(..), _) => true,
            (_, Some((a, b))) => {
                let (a, b) = (self.types.list(a), self.types.list(b));
                a.len() == b.len() && a.iter().zip(b).all(same_types)
            }
            _ => a == b,
        }
    }

    pub fn are_same(&self, a: &[Atom], b: &[Atom]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| self.is_same(a, b))
    }
}
