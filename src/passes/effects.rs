//! What calling each function can do: return, unwind, and change memory.

use std::mem::offset_of;

use crate::abi;
use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::call_graph::{CallGraph, finalizers};
use crate::mir::{ArrayRef, Callee, Field, FuncId, Function, GlobalId, LayoutId, Op, Program, Terminator};

const PLACE_WORDS: usize = 32;
pub const LENGTH: u32 = offset_of!(abi::Array, length) as u32;
pub const CAPACITY: u32 = offset_of!(abi::Array, capacity) as u32;

/// A field, a global, or all the items of an array. In a large program, several may share a `Place`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place(u32);

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Places([u64; PLACE_WORDS]);

impl Places {
    fn position(place: Place) -> (usize, u64) {
        (place.0 as usize / 64 % PLACE_WORDS, 1 << (place.0 % 64))
    }

    pub fn insert(&mut self, place: Place) {
        let (word, bit) = Self::position(place);
        self.0[word] |= bit;
    }

    pub fn contains(&self, place: Place) -> bool {
        let (word, bit) = Self::position(place);
        self.0[word] & bit != 0
    }

    pub fn extend(&mut self, other: &Self) {
        for word in 0..PLACE_WORDS {
            self.0[word] |= other.0[word];
        }
    }

    pub fn intersects(&self, other: &Self) -> bool {
        (0..PLACE_WORDS).any(|word| self.0[word] & other.0[word] != 0)
    }
}

#[derive(Clone, Default)]
pub struct Changes {
    pub writes: Places,
    /// The written places that may give up a reference.
    pub drops: Places,
}

impl Changes {
    fn extend(&mut self, other: &Self) {
        self.writes.extend(&other.writes);
        self.drops.extend(&other.drops);
    }
}

/// The ways in which a call may end.
#[derive(Clone, Copy)]
pub struct Exits {
    pub returns: bool,
    pub unwinds: bool,
}

impl Exits {
    pub fn of(function: &Function) -> Self {
        let mut terminators = function.blocks.values().map(|block| &block.terminator);
        let unwinds = terminators.clone().any(|terminator| matches!(terminator, Terminator::Unwind));
        let returns = terminators
            .any(|terminator| matches!(terminator, Terminator::Return(_) | Terminator::Suspend(_)));
        Self { returns, unwinds }
    }
}

/// It stays true while functions are inlined and simplified.
pub struct Effects {
    first_places: SecondaryMap<LayoutId, u32>,
    changes: SecondaryMap<FuncId, Changes>,
    /// What may change at any moment, since a finaliser or the runtime changes it.
    pub volatile: Changes,
    /// A pass may make these more precise as it goes.
    pub exits: SecondaryMap<FuncId, Exits>,
}

impl Effects {
    pub fn new(program: &Program, graph: &CallGraph) -> Self {
        let mut this = Self {
            first_places: SecondaryMap::new(),
            changes: SecondaryMap::new(),
            volatile: Changes::default(),
            exits: SecondaryMap::with_default(Exits { returns: true, unwinds: true }),
        };
        let mut next_place = program.globals.len() as u32;
        for (id, layout) in &program.layouts {
            this.first_places[id] = next_place;
            next_place += layout.size / 8;
        }
        for component in &graph.components {
            let mut changes = Changes::default();
            for &id in component {
                this.add_own_changes(program, &program.functions[id], &mut changes);
                graph.callees[id].iter().for_each(|&callee| changes.extend(&this.changes[callee]));
            }
            component.iter().for_each(|&id| this.changes[id] = changes.clone());
        }
        for finalizer in finalizers(program) {
            this.volatile.extend(&this.changes[finalizer]);
        }
        for (id, _) in program.globals.iter().filter(|(_, global)| global.name.starts_with("pyrt_")) {
            this.volatile.writes.insert(Self::global(id));
            this.volatile.drops.insert(Self::global(id));
        }
        this
    }

    fn add_own_changes(&self, program: &Program, function: &Function, changes: &mut Changes) {
        for inst in function.blocks.values().flat_map(|block| &block.insts) {
            if let Some(place) = self.written(program, inst.op) {
                changes.writes.insert(place);
                if drops(program, inst.op) {
                    changes.drops.insert(place);
                }
            }
        }
    }

    pub fn global(id: GlobalId) -> Place {
        Place(id.index() as u32)
    }

    /// An array's capacity shares the place of the pointer to its items, since `Reserve` sets both.
    pub fn field(&self, program: &Program, field: Field) -> Place {
        let mut pointers = program.layouts[field.layout].arrays.iter().map(|array| array.offset);
        let offset = pointers.find(|pointer| pointer + CAPACITY == field.offset).unwrap_or(field.offset);
        Place(self.first_places[field.layout] + offset / 8)
    }

    /// The items share the place of the pointer to them, since changing that changes them all.
    pub fn array(&self, program: &Program, array: ArrayRef) -> Place {
        let offset = program.layouts[array.layout].arrays[array.array as usize].offset;
        self.field(program, Field { layout: array.layout, offset })
    }

    pub fn read(&self, program: &Program, op: Op) -> Option<Place> {
        match op {
            Op::LoadField(field) => Some(self.field(program, field)),
            Op::LoadItem(item) => Some(self.array(program, item.array)),
            Op::LoadGlobal(id) => Some(Self::global(id)),
            _ => None,
        }
    }

    /// Raw items are not tracked.
    pub fn written(&self, program: &Program, op: Op) -> Option<Place> {
        match op {
            Op::StoreField(field, _) | Op::TakeField(field) => Some(self.field(program, field)),
            Op::StoreItem(item, _) | Op::TakeItem(item) => Some(self.array(program, item.array)),
            Op::MoveItems(array) | Op::Reserve(array) => Some(self.array(program, array)),
            Op::StoreGlobal(id) => Some(Self::global(id)),
            _ => None,
        }
    }

    /// With those of its callees.
    pub fn changes(&self, id: FuncId) -> &Changes {
        &self.changes[id]
    }

    pub fn exits_of(&self, program: &Program, callee: Callee) -> Exits {
        match callee {
            Callee::Function(id) | Callee::Resume(id) => self.exits[id],
            Callee::Extern(id) => {
                let declared = &program.externs[id];
                Exits { returns: !declared.never_returns, unwinds: declared.raises || declared.never_returns }
            }
        }
    }
}

/// Whether the place that this writes may give up a reference.
pub fn drops(program: &Program, op: Op) -> bool {
    use crate::mir::Store::Replace;
    match op {
        Op::StoreField(_, Replace) | Op::StoreItem(_, Replace) | Op::StoreGlobal(_) => true,
        Op::TakeField(_) | Op::TakeItem(_) => true,
        Op::StoreField(field, _) => {
            program.layouts[field.layout].arrays.iter().any(|array| array.offset == field.offset)
        }
        _ => false,
    }
}
