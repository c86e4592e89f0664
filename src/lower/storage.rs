//! Fields, static variables and arrays.

use std::mem::offset_of;
use std::rc::Rc;

use smallvec::smallvec;

use super::builder::Builder;
use super::layouts::{Array, Object};
use crate::abi;
use crate::ids::Name;
use crate::infer::heap::{Static, tuple_items};
use crate::infer::typed::{self, ArrayOp};
use crate::infer::types::{Atom, Kind, Type, Var};
use crate::mir::{Field, Item, Lane, Op, Store, Value, Values};

const DATA: usize = offset_of!(abi::Array, data);
const LENGTH: usize = offset_of!(abi::Array, length);
const CAPACITY: usize = offset_of!(abi::Array, capacity);

/// A typed value's lanes.
pub type Typed = (Values, Type);

fn header_word(object: &Object, array: &Array, word: usize) -> Field {
    object.field(array.layout.offset + word as u32)
}

impl Builder<'_, '_> {
    pub fn object(&mut self, ty: Type) -> Rc<Object> {
        let (kind, var) = self.lowering.solution.object(ty).expect("a field's owner is one object");
        self.lowering.object(kind, var)
    }

    fn to(&mut self, (parts, from): &Typed, ty: Type) -> Values {
        self.convert(parts, *from, ty)
    }

    pub fn field(&mut self, op: typed::Op, name: Name, args: &[Typed], result: Type) -> Values {
        let (owner, object) = (args[0].0[0], self.object(args[0].1));
        let place = &object.fields[&name];
        let presence = place.presence.map(|offset| object.field(offset));
        let read = |builder: &mut Self, op: fn(Field) -> Op| -> Values {
            place
                .lanes
                .iter()
                .map(|&(offset, lane)| builder.value(op(object.field(offset)), &[owner], lane))
                .collect()
        };
        let is_set = match op {
            typed::Op::HasField(_) => {
                return smallvec![match presence {
                    Some(flag) => self.value(Op::LoadField(flag), &[owner], Lane::Bool),
                    None => self.bool(true),
                }];
            }
            typed::Op::LoadField(_) | typed::Op::TakeField(_) => {
                let parts =
                    read(self, if op == typed::Op::LoadField(name) { Op::LoadField } else { Op::TakeField });
                return self.loaded(&parts, place.ty, result);
            }
            _ => matches!(op, typed::Op::StoreField(_)),
        };
        if let Some(flag) = presence {
            let is_set = self.bool(is_set);
            self.effect(Op::StoreField(flag, Store::Init), &[owner, is_set]);
        }
        if is_set {
            let parts = self.to(&args[1], place.ty);
            let lanes: Vec<_> =
                place.lanes.iter().map(|&(offset, lane)| (object.field(offset), lane)).collect();
            let store = |field| Op::StoreField(field, Store::Replace);
            self.replace(place.ty, &lanes, &[owner], &parts, [Op::LoadField, store]);
        } else {
            let old = read(self, Op::TakeField);
            let old = self.lowering.in_release_order(place.ty, &old);
            self.keep(&old);
        }
        Values::new()
    }

    /// Stores a value in place of another. A finaliser of the old one must find the new one whole.
    fn replace<At: Copy>(
        &mut self,
        ty: Type,
        lanes: &[(At, Lane)],
        place: &[Value],
        parts: &[Value],
        [read, store]: [fn(At) -> Op; 2],
    ) {
        let mut old = vec![];
        if self.lowering.has_release_order(ty) {
            old.extend(lanes.iter().map(|&(at, lane)| self.value(read(at), place, lane)));
            old = self.lowering.in_release_order(ty, &old);
        }
        self.store(lanes, place, parts, store);
        self.keep(&old);
    }

    /// Raw lanes first: storing a counted one releases the old value, and a finaliser may look.
    fn store<At: Copy>(
        &mut self,
        lanes: &[(At, Lane)],
        place: &[Value],
        parts: &[Value],
        store: fn(At) -> Op,
    ) {
        let mut stores: Vec<_> =
            lanes.iter().zip(parts).map(|(&(at, lane), &part)| (at, self.cast(part, lane))).collect();
        stores.sort_by_key(|&(_, part)| self.function.values[part].is_counted());
        stores.into_iter().for_each(|(at, part)| self.effect(store(at), &[place, &[part]].concat()));
    }

    /// Makes a new value die in order if it gets no other use.
    pub fn order_release(&mut self, ty: Type, parts: &[Value]) {
        if self.lowering.has_release_order(ty) {
            let released = self.lowering.in_release_order(ty, parts);
            self.keep(&released);
        }
    }

    pub fn keep(&mut self, parts: &[Value]) {
        let counted: Values =
            parts.iter().copied().filter(|&part| self.function.values[part].is_counted()).collect();
        if !counted.is_empty() {
            self.effect(Op::Keep, &counted);
        }
    }

    pub fn has_static(&mut self, target: Static) -> Value {
        match self.lowering.static_place(target).presence {
            Some(flag) => self.value(Op::LoadGlobal(flag), &[], Lane::Bool),
            None => self.bool(true),
        }
    }

    pub fn load_static(&mut self, target: Static, result: Type) -> Values {
        let place = self.lowering.static_place(target);
        let parts: Values =
            place.lanes.iter().map(|&(global, lane)| self.value(Op::LoadGlobal(global), &[], lane)).collect();
        self.loaded(&parts, place.ty, result)
    }

    /// Lanes that were read from blankable slots.
    fn loaded(&mut self, parts: &[Value], stored: Type, result: Type) -> Values {
        let repr = self.lowering.reprs.of(stored);
        let parts = self.cast_all(parts, &repr.lanes);
        self.convert(&parts, stored, result)
    }

    /// Sets the variable, or unsets it.
    pub fn store_static(&mut self, target: Static, value: Option<&Typed>) {
        let place = self.lowering.static_place(target);
        if let Some(flag) = place.presence {
            let is_set = self.bool(value.is_some());
            self.effect(Op::StoreGlobal(flag), &[is_set]);
        }
        let parts = match value {
            Some(value) => self.to(value, place.ty),
            None => self.blanks(&place.lanes.iter().map(|&(_, lane)| lane).collect::<Vec<_>>()),
        };
        self.replace(place.ty, &place.lanes, &[], &parts, [Op::LoadGlobal, Op::StoreGlobal]);
    }

    pub fn array(&mut self, name: Name, op: ArrayOp, args: &[Typed], result: Type) -> Values {
        let (owner, object) = (args[0].0[0], self.object(args[0].1));
        let array = &object.arrays[&name];
        let reference = object.array_ref(array);
        let item_count =
            usize::from(matches!(op, ArrayOp::Set | ArrayOp::Init | ArrayOp::Poke(_) | ArrayOp::Swap(_)));
        let mut operands: Values = smallvec![owner];
        for word in &args[1..args.len() - item_count] {
            operands.extend(self.to(word, Type::WORD));
        }
        let (item, lanes) = match op {
            ArrayOp::Peek(position) | ArrayOp::Poke(position) => {
                let tuple = self.lowering.reprs.types.atoms(array.item)[0];
                let (ty, range) = self.lowering.reprs.items(tuple).swap_remove(position);
                (ty, &array.layout.lanes[range])
            }
            _ => (array.item, &array.layout.lanes[..]),
        };
        let lanes: Vec<_> =
            lanes.iter().map(|&(offset, lane)| (Item { array: reference, offset }, lane)).collect();
        let header = |word| header_word(&object, array, word);
        let (op, lane) = match op {
            ArrayOp::Get | ArrayOp::Peek(_) | ArrayOp::Take => {
                let read = if op == ArrayOp::Take { Op::TakeItem } else { Op::LoadItem };
                let parts: Values =
                    lanes.iter().map(|&(item, lane)| self.value(read(item), &operands, lane)).collect();
                if op == ArrayOp::Take {
                    self.order_release(item, &parts);
                }
                return self.loaded(&parts, item, result);
            }
            ArrayOp::Set | ArrayOp::Poke(_) | ArrayOp::Init | ArrayOp::Blank => {
                let parts = match args.get(2) {
                    Some(value) => self.to(value, item),
                    None => self.blanks(&lanes.iter().map(|&(_, lane)| lane).collect::<Vec<_>>()),
                };
                if matches!(op, ArrayOp::Init | ArrayOp::Blank) {
                    self.store(&lanes, &operands[..2], &parts, |item| Op::StoreItem(item, Store::Init));
                } else {
                    let store = |item| Op::StoreItem(item, Store::Replace);
                    self.replace(item, &lanes, &operands[..2], &parts, [Op::LoadItem, store]);
                }
                return Values::new();
            }
            ArrayOp::Swap(other_name) => {
                let other = self.object(args[1].1);
                self.swap_arrays([
                    (owner, &object, array),
                    (args[1].0[0], &other, &other.arrays[&other_name]),
                ]);
                return Values::new();
            }
            ArrayOp::Length => (Op::LoadField(header(LENGTH)), Some(Lane::Word)),
            ArrayOp::Capacity => (Op::LoadField(header(CAPACITY)), Some(Lane::Word)),
            ArrayOp::Address => (Op::LoadField(header(DATA)), Some(Lane::Word)),
            ArrayOp::SetLength => (Op::StoreField(header(LENGTH), Store::Init), None),
            ArrayOp::Reserve => (Op::Reserve(reference), Some(Lane::Bool)),
            ArrayOp::Move => (Op::MoveItems(reference), None),
            ArrayOp::RawGet(size) => (Op::LoadRaw(reference, size), Some(Lane::Word)),
            ArrayOp::RawSet(size) => (Op::StoreRaw(reference, size), None),
        };
        match lane {
            Some(lane) => smallvec![self.value(op, &operands, lane)],
            None => {
                self.effect(op, &operands);
                Values::new()
            }
        }
    }

    fn swap_arrays(&mut self, sides: [(Value, &Object, &Array); 2]) {
        for word in [DATA, LENGTH, CAPACITY] {
            let places = sides.map(|(owner, object, array)| (owner, header_word(object, array, word)));
            let old = places.map(|(owner, field)| self.value(Op::LoadField(field), &[owner], Lane::Word));
            for ((owner, field), value) in places.into_iter().zip(old.into_iter().rev()) {
                self.effect(Op::StoreField(field, Store::Init), &[owner, value]);
            }
        }
    }

    /// A variable-length tuple with the items of a fixed one.
    pub fn long_tuple(&mut self, parts: &[Value], fixed: Atom, kind: Kind, var: Var) -> Value {
        let object = self.lowering.object(kind, var);
        let array = &object.arrays[&tuple_items()];
        let reference = object.array_ref(array);
        let items = self.lowering.reprs.items(fixed);
        let converted: Vec<_> =
            items.into_iter().map(|(ty, range)| self.convert(&parts[range], ty, array.item)).collect();
        if converted.is_empty() {
            return self.value(Op::New(object.layout), &[], Lane::Ref);
        }
        let length = self.word(converted.len() as i64);
        let tuple = self.value(Op::New(object.layout), &[length], Lane::Ref);
        let lanes: Vec<_> = array
            .layout
            .lanes
            .iter()
            .map(|&(offset, lane)| (Item { array: reference, offset }, lane))
            .collect();
        for (index, item) in converted.iter().enumerate() {
            let index = self.word(index as i64);
            self.store(&lanes, &[tuple, index], item, |item| Op::StoreItem(item, Store::Init));
        }
        self.effect(Op::StoreField(header_word(&object, array, LENGTH), Store::Init), &[tuple, length]);
        tuple
    }
}
