//! Making objects, and reading and writing fields, items and globals.

use std::mem::offset_of;

use inkwell::IntPredicate;
use inkwell::values::BasicValue;
use inkwell::values::InstructionOpcode::{Add, LShr, Mul, Sub};

use smallvec::SmallVec;

use super::aliasing::Region;
use super::calls::Effect;
use super::coroutines;
use super::function::Emitter;
use super::ir::{Guards, Ir, Val, built, result};
use super::unit::address;
use crate::abi::{self, Array, Header, LayoutInfo};
use crate::ids::EntityRef;
use crate::mir::{ArrayLayout, ArrayRef, Field, GlobalId, Inst, Item, Lane, LayoutId, Op, Store, Value};

/// Somewhere that holds one lane.
#[derive(Clone, Copy)]
pub struct Place<'c> {
    address: Val<'c>,
    lane: Lane,
    region: Region,
}

/// The bits that a slot of this lane starts with.
pub fn blank_bits(lane: Lane) -> u64 {
    match lane {
        Lane::Bool | Lane::Word | Lane::Float => 0,
        Lane::Int => 1,
        Lane::Ref | Lane::Any => abi::NONE,
    }
}

fn blank<'c>(ir: &Ir<'c>, lane: Lane) -> Val<'c> {
    match lane {
        Lane::Bool => ir.number(ir.byte, 0),
        Lane::Float => ir.float.const_zero(),
        _ => ir.number(ir.word, blank_bits(lane)),
    }
}

fn lane_at(lanes: &[(u32, Lane)], offset: u32) -> Option<Lane> {
    lanes.iter().find(|&&(at, _)| at == offset).map(|&(_, lane)| lane)
}

/// The offsets of a new object's fields that these instructions start by storing.
pub fn filled_by(following: &[Inst], object: Value) -> SmallVec<[u32; 8]> {
    let is_quiet = |inst: &&Inst| match inst.op {
        Op::Const(_) | Op::Cast | Op::Prim(_) | Op::Retain | Op::LoadGlobal(_) => true,
        Op::StoreField(_, store) => store == Store::Init,
        _ => false,
    };
    let stored = |inst: &Inst| match inst.op {
        Op::StoreField(field, _) if inst.args[0] == object => Some(field.offset),
        _ => None,
    };
    following.iter().take_while(is_quiet).filter_map(stored).collect()
}

impl<'c> Emitter<'_, 'c> {
    /// The fields at `filled` are stored before anything could see that they are not blank.
    pub fn new_object(&self, id: LayoutId, room: Option<Val<'c>>, filled: &[u32]) -> Val<'c> {
        let (layout, shape) = (&self.program.layouts[id], self.unit.plan.shapes[id]);
        let object = room.map_or_else(|| self.new_block(id), |room| self.new_block_with_items(id, room));
        let arrays = layout.arrays.iter().filter(|_| room.is_none());
        let headers = arrays.flat_map(|array| [0, 8, 16].map(|at| (array.offset + at, Lane::Word)));
        let state = shape.has_frame.then_some((coroutines::STATE_OFFSET, Lane::Word));
        let fields = layout.fields.iter().copied().chain(headers).chain(state);
        for (offset, lane) in fields.filter(|(offset, _)| !filled.contains(offset)) {
            let region = Region::Field(Field { layout: id, offset });
            self.unit.store(self.ir.offset(object, offset), blank(self.ir, lane), region);
        }
        object
    }

    fn new_block(&self, id: LayoutId) -> Val<'c> {
        let (ir, unit) = (self.ir, self.unit);
        let (layout, shape) = (&self.program.layouts[id], unit.plan.shapes[id]);
        let number = ir.number(ir.half, shape.number.into());
        let from_runtime = || {
            let effect = if shape.is_tracked { self.freeing() } else { Effect::Runtime };
            result(unit.runtime("pyrt_new", &[number], Some(ir.pointer), effect))
        };
        let list = match shape.free_list(shape.size) {
            _ if self.is_compact || layout.finalizer.is_some() => None,
            // Only the home unit knows the size of a frame. For a block too large, the list is always empty.
            _ if shape.has_frame => {
                let offset = id.index() * size_of::<LayoutInfo>() + offset_of!(LayoutInfo, list);
                let list =
                    unit.load(ir.half, ir.offset(address(unit.layouts()), offset as i64), Region::Contents);
                Some(ir.resize(list, ir.word))
            }
            list => list.map(|list| ir.word(list.into())),
        };
        let Some(list) = list else { return from_runtime() };
        let object = ir.fast_or_slow(|guards| self.pop_block(guards, list), from_runtime);
        self.write_header(object, number);
        object
    }

    fn write_header(&self, object: Val<'c>, number: Val<'c>) {
        self.unit.store(object, self.ir.number(self.ir.half, 1), Region::Count);
        self.unit.store(
            self.ir.offset(object, offset_of!(Header, layout) as u32),
            number,
            Region::LayoutNumber,
        );
    }

    /// Also fills in the header of its one array.
    fn new_block_with_items(&self, id: LayoutId, room: Val<'c>) -> Val<'c> {
        let (ir, unit) = (self.ir, self.unit);
        let (layout, shape) = (&self.program.layouts[id], unit.plan.shapes[id]);
        let (array, number) = (&layout.arrays[0], ir.number(ir.half, shape.number.into()));
        let from_runtime = || {
            result(unit.runtime("pyrt_new_with_items", &[number, room], Some(ir.pointer), Effect::Anything))
        };
        if self.is_compact {
            return from_runtime();
        }
        let from_list = |guards: Guards<'_, 'c>| {
            let size = ir.with(Add, ir.with(Mul, room, array.stride.into()), layout.size.into());
            let first_list = if shape.is_tracked { abi::FIRST_TRACKED_LIST as i64 } else { 0 };
            let most =
                (abi::LARGEST_LISTED as i64 - i64::from(layout.size)).max(0) / i64::from(array.stride.max(1));
            guards.require(ir.compare_with(IntPredicate::ULT, ir.with(Sub, room, 1), most));
            let object =
                self.pop_block(guards, ir.with(Add, ir.with(LShr, ir.with(Add, size, 7), 3), first_list));
            self.write_header(object, number);
            for (at, value) in [(0, ir.offset(object, layout.size)), (8, ir.word(0)), (16, room)] {
                self.write(
                    self.field(object, Field { layout: id, offset: array.offset + at }),
                    value,
                    Store::Init,
                );
            }
            object
        };
        ir.fast_or_slow(from_list, from_runtime)
    }

    fn pop_block(&self, guards: Guards<'_, 'c>, list: Val<'c>) -> Val<'c> {
        let (ir, unit) = (self.ir, self.unit);
        let head = ir.element(address(unit.words("pyrt_free_lists", 2 * abi::FIRST_TRACKED_LIST)), list, 8);
        let block = unit.load(ir.pointer, head, Region::FreeLists);
        guards.forbid(ir.compare_with(IntPredicate::EQ, ir.coerce(block, ir.word), 0));
        let (next, _) = ir.load(ir.pointer, ir.offset(block, abi::FREE_LINK_OFFSET));
        unit.store(head, next, Region::FreeLists);
        block
    }

    pub fn field(&self, object: Val<'c>, field: Field) -> Place<'c> {
        let lane = lane_at(&self.program.layouts[field.layout].fields, field.offset).unwrap_or(Lane::Word);
        Place { address: self.ir.offset(object, field.offset), lane, region: Region::Field(field) }
    }

    pub fn load_field(&self, object: Val<'c>, field: Field, lane: Lane) -> Val<'c> {
        let value = self.read(self.field(object, field), lane);
        let is_length = |array: &ArrayLayout| array.offset + offset_of!(Array, length) as u32 == field.offset;
        if self.program.layouts[field.layout].arrays.iter().any(is_length)
            && let Some(load) = value.as_instruction_value()
        {
            let bounds = [self.ir.word(0).into(), self.ir.word(abi::SMALL_MAX + 1).into()];
            self.ir.annotate(
                load,
                self.ir.context.get_kind_id("range"),
                self.ir.context.metadata_node(&bounds),
            );
        }
        value
    }

    pub fn global(&self, id: GlobalId) -> Place<'c> {
        Place {
            address: address(self.unit.global(id)),
            lane: self.program.globals[id].lane,
            region: Region::Global(id),
        }
    }

    fn array(&self, array: ArrayRef) -> &'c ArrayLayout {
        &self.program.layouts[array.layout].arrays[array.array as usize]
    }

    fn storage(&self, object: Val<'c>, array: ArrayRef) -> Val<'c> {
        let field = Field { layout: array.layout, offset: self.array(array).offset };
        self.unit.load(self.ir.pointer, self.ir.offset(object, field.offset), Region::Field(field))
    }

    pub fn item(&self, object: Val<'c>, index: Val<'c>, item: Item) -> Place<'c> {
        let array = self.array(item.array);
        let start = self.ir.element(self.storage(object, item.array), index, array.stride);
        let lane = lane_at(&array.lanes, item.offset).expect("an item is a lane of its array");
        Place { address: self.ir.offset(start, item.offset), lane, region: Region::Item(item.offset, lane) }
    }

    pub fn read(&self, place: Place<'c>, lane: Lane) -> Val<'c> {
        match lane {
            Lane::Bool => self.ir.compare_with(
                IntPredicate::NE,
                self.unit.load(self.ir.byte, place.address, place.region),
                0,
            ),
            Lane::Ref => {
                let object = self.unit.load(self.ir.pointer, place.address, place.region);
                self.mark_readable(object);
                object
            }
            _ => self.unit.load(self.ir.lane(lane), place.address, place.region),
        }
    }

    /// Lets LLVM read the start of an object ahead of the tests that guard the read.
    pub fn mark_readable(&self, object: Val<'c>) {
        if let Some(instruction) = object.as_instruction_value().filter(|_| !self.is_compact) {
            for (kind, bytes) in [("dereferenceable", abi::READABLE_SIZE.into()), ("align", 8)] {
                let node = self.ir.context.metadata_node(&[self.ir.word(bytes).into()]);
                self.ir.annotate(instruction, self.ir.context.get_kind_id(kind), node);
            }
        }
    }

    pub fn make_blank(&self, place: Place<'c>) {
        self.unit.store(place.address, blank(self.ir, place.lane), place.region);
    }

    pub fn write(&self, place: Place<'c>, value: Val<'c>, store: Store) {
        // A blank `Ref` is not a pointer.
        let old_lane = if place.lane == Lane::Ref { Lane::Any } else { place.lane };
        let old = (store == Store::Replace && old_lane.is_counted()).then(|| self.read(place, old_lane));
        let value =
            if value.get_type() == self.ir.bool { self.ir.resize(value, self.ir.byte) } else { value };
        self.unit.store(place.address, value, place.region);
        if let Some(old) = old {
            self.release(old, old_lane);
        }
    }

    pub fn reserve(&self, object: Val<'c>, id: ArrayRef, capacity: Val<'c>) -> Val<'c> {
        let (ir, array) = (self.ir, self.array(id));
        let from_runtime = || {
            let args = [ir.offset(object, array.offset), ir.word(array.stride.into()), capacity];
            result(self.unit.runtime("pyrt_reserve", &args, Some(ir.bool), Effect::Anything))
        };
        if self.is_compact || array.stride == 0 {
            return from_runtime();
        }
        // Most arrays that get here have no storage yet, and need little.
        let word =
            |at: usize| self.field(object, Field { layout: id.layout, offset: array.offset + at as u32 });
        let first_storage = |guards: Guards<'_, 'c>| {
            let old_capacity = self.read(word(offset_of!(Array, capacity)), Lane::Word);
            guards.require(ir.compare_with(IntPredicate::EQ, old_capacity, 0));
            let most = (abi::LARGEST_LISTED / array.stride as usize) as i64;
            guards.require(ir.compare_with(IntPredicate::ULT, ir.with(Sub, capacity, 1), most));
            let words = ir.with(LShr, ir.with(Add, ir.with(Mul, capacity, array.stride.into()), 7), 3);
            let is_least = ir.resize(ir.compare_with(IntPredicate::EQ, words, 1), ir.word);
            let storage = self.pop_block(guards, ir.binary(Add, words, is_least));
            self.write(word(offset_of!(Array, data)), storage, Store::Init);
            self.write(word(offset_of!(Array, capacity)), capacity, Store::Init);
            ir.flag(true)
        };
        ir.fast_or_slow(first_storage, from_runtime)
    }

    pub fn move_items(&self, object: Val<'c>, array: ArrayRef, [to, from, count]: [Val<'c>; 3]) {
        let (storage, stride) = (self.storage(object, array), self.array(array).stride);
        let [to, from] = [to, from].map(|index| self.ir.element(storage, index, stride).into_pointer_value());
        let size = self.ir.with(Mul, count, stride.into()).into_int_value();
        built(self.ir.builder.build_memmove(to, 1, from, 1, size));
        if let Some(call) = self.ir.current().get_last_instruction() {
            self.unit.confine(call, Region::Items);
        }
    }

    pub fn load_raw(&self, object: Val<'c>, array: ArrayRef, index: Val<'c>, bytes: u8) -> Val<'c> {
        let address = self.ir.element(self.storage(object, array), index, bytes.into());
        self.ir.resize(self.unit.load(self.ir.unsigned_type(bytes), address, Region::RawItem), self.ir.word)
    }

    pub fn store_raw(&self, object: Val<'c>, array: ArrayRef, index: Val<'c>, bytes: u8, value: Val<'c>) {
        let address = self.ir.element(self.storage(object, array), index, bytes.into());
        self.unit.store(address, self.ir.resize(value, self.ir.unsigned_type(bytes)), Region::RawItem);
    }
}
