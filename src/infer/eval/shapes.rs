//! The tuples that iterators reuse. They are on the heap, yet keep a type for each position.

use super::Frame;
use crate::infer::heap::{Slot, tuple_items};
use crate::infer::typed::{ArrayOp, Value};
use crate::infer::types::{Atom, Family, Kind, Type, Var};

impl Frame<'_, '_> {
    /// See the intrinsic.
    pub(super) fn reaches_finalizer(&mut self, value: Value) -> Value {
        let (ty, mut objects) = (self.body.ty(value), vec![]);
        if self.inference.program.keep_locals {
            self.body.asked_about_finalizers.push(ty);
            self.inference.heap.types.objects(ty, &mut objects);
        }
        let finalized = &self.inference.choices.finalized_kinds;
        let reaches = objects
            .into_iter()
            .any(|(kind, var)| finalized.contains(&kind) || self.is_reused(Atom::Object(kind, var)));
        self.bool(reaches)
    }

    pub(super) fn is_reused(&mut self, atom: Atom) -> bool {
        self.shaped_var(atom).is_some_and(|var| self.inference.heap.read(var, Slot::Reused) != Type::NEVER)
    }

    /// The variable of a tuple on the heap, if the program tracks their shapes.
    pub(super) fn shaped_var(&self, atom: Atom) -> Option<Var> {
        let heap = &self.inference.heap;
        match atom {
            Atom::Object(kind, var) if heap.tracks_shapes && kind == Kind::Instance(heap.tuple_class) => {
                Some(var)
            }
            _ => None,
        }
    }

    /// A fixed tuple of its items, if it is a tuple on the heap whose length is known. Otherwise the value.
    pub(super) fn fixed_view(&mut self, value: Value) -> Option<Value> {
        let Some(var) = self.only(value).and_then(|atom| self.shaped_var(atom)) else { return Some(value) };
        let length = self.inference.heap.read(var, Slot::Length);
        let [Atom::IntLiteral(length)] = self.types().atoms(length)[..] else { return Some(value) };
        let items: Option<Vec<_>> = (0..length as usize).map(|at| self.placed_item(value, var, at)).collect();
        Some(self.tuple(&items?))
    }

    fn placed_item(&mut self, tuple: Value, var: Var, position: usize) -> Option<Value> {
        let index = self.int(position);
        let item = self.array_read(ArrayOp::Get, tuple, tuple_items(), index)?;
        let mut placed = self.inference.heap.read(var, Slot::Position(position));
        if self.types().has(placed, Family::Tuple) {
            // It may have met a tuple of another length among the items.
            let atoms = self.types().atoms(placed).clone();
            let moved = self.atoms(item).into_iter().find(|&atom| self.shaped_var(atom).is_some());
            placed = self.types().union(atoms.into_iter().chain(moved));
        }
        self.narrow(item, placed)
    }
}
