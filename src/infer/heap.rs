//! The types of what is stored: fields, items and static variables. They only grow, and growth
//! requeues their readers. Also the join of two types, which unifies the objects that meet in it.

use std::collections::BTreeSet;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::specs::SpecId;
use super::types::{Atom, Atoms, Family, Kind, Type, Types, Var, position_of};
use crate::hir::{ClassId, FuncId, GlobalId};
use crate::ids::{Name, PrimaryMap};

/// A variable that exists once in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Static {
    Global(GlobalId),
    /// Set on the class from outside its body.
    ClassAttribute(ClassId, Name),
    FunctionAttribute(FuncId, Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Field(Name),
    Array(Name),
    Static(Static),
    /// Every exception that is ever made.
    Exceptions,
    /// Holds nothing. Its readers are requeued when the object gets a new field.
    FieldNames,
    /// Holds `None` if the object keeps its public attributes in a dict.
    KeepsDict,
    /// The lengths of a variable-length tuple, which are one literal if they all agree. See `Heap::note_shape`.
    Length,
    /// The part of such a tuple's item type that is stored at this position.
    Position(usize),
    /// Holds `None` if an iterator may fill the tuple again.
    Reused,
}

#[derive(Default)]
struct Content {
    ty: Option<Type>,
    readers: FxHashSet<SpecId>,
}

struct VarData {
    parent: Var,
    creator: Option<SpecId>,
    slots: IndexMap<Slot, Content, FxBuildHasher>,
}

pub struct Heap {
    pub types: Types,
    vars: PrimaryMap<Var, VarData>,
    /// Owns the slots that belong to no object.
    pub statics: Var,
    pub tuple_class: ClassId,
    /// Whether iterators reuse tuples, which must then be on the heap without mixing up their items' types.
    pub tracks_shapes: bool,
    /// The specialisations that must be inferred again.
    pub stale: BTreeSet<SpecId>,
    /// Variables that have stopped being their own representative.
    pub merged: Vec<Var>,
    /// The specialisation being inferred.
    pub current: Option<SpecId>,
    /// So that inferring a function again makes no new variable where two tuples meet.
    tuple_meetings: FxHashMap<(Option<SpecId>, Atom, Atom), Var>,
    /// The calls of `fill_tuple` that are under way.
    fillings: Vec<(Var, Atom)>,
}

/// The array that holds a variable-length tuple's items.
pub fn tuple_items() -> Name {
    Name::from("items")
}

/// The field in which a traceback holds its frames, and so their variables.
pub fn traceback_frames() -> Name {
    Name::from("$frames")
}

/// Private fields belong to the library, which sets them before it reads them.
pub fn is_private(name: Name) -> bool {
    name.starts_with('$')
}

impl Heap {
    pub fn new(tuple_class: ClassId) -> Self {
        let mut vars = PrimaryMap::new();
        let statics = vars.next_key();
        vars.push(VarData { parent: statics, creator: None, slots: IndexMap::default() });
        Self {
            types: Types::default(),
            vars,
            statics,
            tuple_class,
            tracks_shapes: false,
            stale: BTreeSet::new(),
            merged: vec![],
            current: None,
            tuple_meetings: FxHashMap::default(),
            fillings: vec![],
        }
    }

    pub fn new_var(&mut self, creator: Option<SpecId>) -> Var {
        let parent = self.vars.next_key();
        self.vars.push(VarData { parent, creator, slots: IndexMap::default() })
    }

    pub fn find(&self, mut var: Var) -> Var {
        while self.vars[var].parent != var {
            var = self.vars[var].parent;
        }
        var
    }

    pub fn creator(&self, var: Var) -> Option<SpecId> {
        self.vars[self.find(var)].creator
    }

    /// The same type, with each variable replaced by its representative.
    pub fn canonical(&mut self, ty: Type) -> Type {
        if self.is_canonical(ty) {
            return ty;
        }
        let mut atoms = self.types.atoms(ty).clone();
        for atom in &mut atoms {
            if let Atom::Object(_, var) = atom {
                *var = self.find(*var);
            } else if let Some(items) = atom.items() {
                let items = self.types.list(items).to_vec();
                let items = items.into_iter().map(|item| self.canonical(item)).collect();
                *atom = self.types.with_items(*atom, items);
            }
        }
        self.types.union(atoms)
    }

    fn is_canonical(&self, ty: Type) -> bool {
        !self.types.extent(ty).has_vars
            || self.types.atoms(ty).iter().all(|&atom| match (atom, atom.items()) {
                (Atom::Object(_, var), _) => self.vars[var].parent == var,
                (_, Some(items)) => self.types.list(items).iter().all(|&item| self.is_canonical(item)),
                _ => true,
            })
    }

    fn content(&mut self, var: Var, slot: Slot) -> &mut Content {
        let var = self.find(var);
        self.vars[var].slots.entry(slot).or_default()
    }

    /// The slot's type so far. The current specialisation is requeued when it grows.
    pub fn read(&mut self, var: Var, slot: Slot) -> Type {
        let reader = self.current;
        let content = self.content(var, slot);
        content.readers.extend(reader);
        content.ty.unwrap_or(Type::NEVER)
    }

    pub fn peek(&self, var: Var, slot: Slot) -> Type {
        self.vars[self.find(var)].slots.get(&slot).and_then(|content| content.ty).unwrap_or(Type::NEVER)
    }

    /// The slots that have been stored to or, for arrays, used at all; in the order of their first store.
    pub fn slots(&self, var: Var) -> impl Iterator<Item = (Slot, Type)> {
        self.vars[self.find(var)].slots.iter().filter_map(|(&slot, content)| Some((slot, content.ty?)))
    }

    pub fn grow(&mut self, var: Var, slot: Slot, mut ty: Type) {
        if self.content(var, slot).ty.is_none() {
            self.content(var, slot).ty = Some(Type::NEVER);
            let root = self.find(var);
            let slots = &mut self.vars[root].slots;
            slots.move_index(slots.get_index_of(&slot).unwrap_or(0), slots.len() - 1);
            self.requeue_readers(var, Slot::FieldNames);
        }
        // A join can unify variables and so grow this very slot.
        let old = loop {
            let old = self.peek(var, slot);
            ty = self.join(old, ty);
            if self.peek(var, slot) == old {
                break old;
            }
        };
        if self.canonical(old) != self.canonical(ty) {
            self.content(var, slot).ty = Some(ty);
            self.requeue_readers(var, slot);
        }
    }

    fn requeue_readers(&mut self, var: Var, slot: Slot) {
        let var = self.find(var);
        if let Some(content) = self.vars[var].slots.get_mut(&slot) {
            self.stale.extend(content.readers.drain());
        }
    }

    pub fn unify(&mut self, a: Var, b: Var) -> Var {
        let (a, b) = (self.find(a), self.find(b));
        // The older one stays, so that keys made earlier stay valid.
        let (kept, lost) = (a.min(b), a.max(b));
        if kept != lost {
            self.vars[lost].parent = kept;
            self.merged.push(lost);
            for (slot, content) in std::mem::take(&mut self.vars[lost].slots) {
                let seen = self.canonical(content.ty.unwrap_or(Type::NEVER));
                let other = self.canonical(self.peek(kept, slot));
                if seen == other && slot != Slot::FieldNames {
                    self.content(kept, slot).readers.extend(content.readers);
                } else {
                    self.stale.extend(content.readers);
                }
                if let Some(ty) = content.ty {
                    self.grow(kept, slot, ty);
                }
            }
        }
        self.find(kept)
    }

    /// The least type that can hold the values of both.
    pub fn join(&mut self, a: Type, b: Type) -> Type {
        if a == b || b == Type::NEVER {
            return a;
        }
        if a == Type::NEVER {
            return b;
        }
        let mut atoms = self.types.atoms(a).clone();
        let mut added = Atoms::new();
        for atom in self.types.atoms(b).clone() {
            let Some(index) = position_of(&atoms, atom.family()) else {
                added.push(atom);
                continue;
            };
            let merged = self.merge(atoms[index], atom);
            if merged.family() == atom.family() {
                atoms[index] = merged;
            } else {
                // Two fixed tuples have made a variable-length one, of which there may be one already.
                atoms.remove(index);
                match atoms.binary_search_by(|other| other.family().cmp(&merged.family())) {
                    Ok(index) => atoms[index] = self.merge(atoms[index], merged),
                    Err(index) => atoms.insert(index, merged),
                }
            }
        }
        atoms.extend(added);
        self.absorb(&mut atoms);
        let joined = if atoms == *self.types.atoms(a) { a } else { self.types.union(atoms) };
        self.canonical(joined)
    }

    fn merge(&mut self, a: Atom, b: Atom) -> Atom {
        match (a, b, a.items().zip(b.items())) {
            _ if a == b => a,
            (Atom::Object(kind, a), Atom::Object(_, b), _) => Atom::Object(kind, self.unify(a, b)),
            (_, _, Some((left, right))) => {
                let (left, right) = (self.types.list(left).to_vec(), self.types.list(right).to_vec());
                if left.len() == right.len() {
                    let items = left.into_iter().zip(right).map(|(a, b)| self.join(a, b)).collect();
                    return self.types.with_items(a, items);
                }
                let meeting = (self.current, a, b);
                let known = self.tuple_meetings.get(&meeting).copied();
                let var = known.unwrap_or_else(|| self.new_var(self.current));
                self.tuple_meetings.insert(meeting, var);
                self.fill_tuple(var, a);
                self.fill_tuple(var, b)
            }
            _ => a.without_literal(),
        }
    }

    /// The variable-length tuple `var`, which can from now on be made from the fixed tuple `fixed`.
    pub fn fill_tuple(&mut self, var: Var, fixed: Atom) -> Atom {
        // A tuple that can hold itself leads back here, and the outer call does the work.
        if !self.fillings.contains(&(var, fixed)) {
            self.fillings.push((var, fixed));
            self.grow(var, Slot::Array(tuple_items()), Type::NEVER);
            let items = fixed.items().map_or(vec![], |items| self.types.list(items).to_vec());
            let length = self.types.of(Atom::IntLiteral(items.len() as i128));
            self.note_shape(var, Slot::Length, length);
            for (position, item) in items.into_iter().enumerate() {
                let item = self.types.widen(item);
                self.grow(var, Slot::Array(tuple_items()), item);
                self.note_shape(var, Slot::Position(position), item);
            }
            self.fillings.pop();
        }
        Atom::Object(Kind::Instance(self.tuple_class), var)
    }

    /// Whatever makes a variable-length tuple notes its length and, if that is a literal, each item.
    pub fn note_shape(&mut self, tuple: Var, part: Slot, ty: Type) {
        if self.tracks_shapes {
            self.grow(tuple, part, ty);
        }
    }

    /// Drops the atoms that another family of the union can represent.
    fn absorb(&mut self, atoms: &mut Atoms) {
        if atoms.contains(&Atom::Word) {
            atoms.retain(|atom| !matches!(atom, Atom::IntLiteral(_)));
        }
        let long_tuple = Family::Object(Kind::Instance(self.tuple_class));
        if let Some(index) = atoms.iter().position(|atom| atom.family() == Family::Tuple)
            && let Some(&Atom::Object(_, var)) = atoms.iter().find(|atom| atom.family() == long_tuple)
        {
            let fixed = atoms.swap_remove(index);
            self.fill_tuple(var, fixed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ids::EntityRef;

    struct Sampler {
        heap: Heap,
        state: u64,
    }

    impl Sampler {
        fn below(&mut self, bound: u64) -> u64 {
            self.state = self.state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            (self.state >> 33) % bound
        }

        fn sample(&mut self, depth: u64) -> Type {
            let atom = match self.below(5 + depth.min(1) * 3) {
                0 => Atom::NONE,
                1 => Atom::Int,
                2 => Atom::IntLiteral(self.below(2).into()),
                3 => Atom::Float,
                4 => Atom::bool(self.below(2) == 0),
                5 => {
                    let items = (0..self.below(3)).map(|_| self.sample(depth - 1)).collect();
                    Atom::Tuple(self.heap.types.new_list(items))
                }
                6 => {
                    let (var, item) = (self.heap.new_var(None), self.sample(depth - 1));
                    self.heap.grow(var, Slot::Array(tuple_items()), item);
                    Atom::Object(Kind::Instance(ClassId::new(self.below(2) as usize)), var)
                }
                _ => {
                    let (a, b) = (self.sample(depth - 1), self.sample(depth - 1));
                    return self.heap.join(a, b);
                }
            };
            self.heap.types.of(atom)
        }
    }

    #[test]
    fn a_tuple_can_come_to_hold_itself() {
        for seed in 0..500 {
            let mut sampler = Sampler { heap: Heap::new(ClassId::new(0)), state: seed };
            let other = sampler.sample(3);
            let (heap, items) = (&mut sampler.heap, Slot::Array(tuple_items()));
            let var = heap.new_var(None);
            let itself = heap.types.of(Atom::Object(Kind::Instance(ClassId::new(0)), var));
            let pair = Atom::Tuple(heap.types.new_list([other, itself].into_iter().collect()));
            let pair = heap.types.of(pair);
            heap.grow(var, items, pair);
            heap.grow(var, items, itself);
            let held = heap.peek(var, items);
            for part in [heap.types.widen(other), itself, pair] {
                let again = heap.join(part, held);
                assert_eq!(heap.canonical(again), heap.canonical(held), "seed {seed}");
            }
        }
    }

    #[test]
    fn a_join_holds_both_types_and_one_atom_per_family() {
        for seed in 0..2000 {
            let mut sampler = Sampler { heap: Heap::new(ClassId::new(0)), state: seed };
            let (a, b) = (sampler.sample(4), sampler.sample(4));
            let heap = &mut sampler.heap;
            let joined = heap.join(a, b);
            for part in [a, b] {
                let again = heap.join(part, joined);
                assert_eq!(heap.canonical(again), heap.canonical(joined), "seed {seed}");
            }
            let families: FxHashSet<_> = heap.types.atoms(joined).iter().map(|atom| atom.family()).collect();
            assert_eq!(families.len(), heap.types.atoms(joined).len(), "seed {seed}");
        }
    }
}
