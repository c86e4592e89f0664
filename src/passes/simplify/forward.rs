//! Replaces a load by the value that is known to be there, and a `Replace` of nothing by an `Init`.

use std::iter::repeat;

use crate::ids::{EntityRef, PrimaryMap};
use crate::mir::cfg::{Cfg, Dominators};
use crate::mir::*;
use crate::passes::effects::{CAPACITY, Effects, LENGTH, Place, Places};

/// Bounds the work for each instruction.
const MOST_KNOWN: usize = 48;

/// A load: its operation and operands.
#[derive(Clone, Copy, PartialEq)]
struct Slot {
    load: Op,
    object: Option<Value>,
    index: Option<Value>,
}

#[derive(Clone, Copy, PartialEq)]
struct Known {
    slot: Slot,
    place: Place,
    /// `None` if the slot is blank.
    value: Option<Value>,
}

/// The blocks are sorted. Gives whether a load was replaced.
pub fn run(program: &Program, effects: &Effects, id: FuncId, function: &mut Function) -> bool {
    let headers = headers(function);
    let mut forwarder = Forwarder {
        program,
        effects,
        lanes: &function.values,
        origins: vec![Origin::Other; function.values.len()],
        known: Vec::new(),
        substitution: Substitution::default(),
        has_forwarded: false,
    };
    let mut entries: Vec<Option<Vec<Known>>> = vec![None; function.blocks.len()];
    for (block_id, block) in &mut function.blocks {
        forwarder.known = entries[block_id.index()].take().unwrap_or_default();
        match headers[block_id.index()] {
            Some(Header::OfLoop) => forwarder.forget(&effects.changes(id).writes),
            Some(Header::Opaque) => forwarder.known.clear(),
            None => {}
        }
        block.insts.iter_mut().for_each(|inst| forwarder.visit(inst));
        match block.terminator {
            Terminator::Invoke { callee, .. } => forwarder.call(callee),
            Terminator::Suspend(_) => forwarder.known.clear(),
            _ => {}
        }
        for (successor, learnt) in
            block.terminator.successors().zip([forwarder.reserved(block)].into_iter().chain(repeat(None)))
        {
            if successor <= block_id {
                continue;
            }
            match &mut entries[successor.index()] {
                Some(shared) => shared.retain(|known| forwarder.known.contains(known)),
                entry @ None => *entry = Some(forwarder.known.iter().copied().chain(learnt).collect()),
            }
        }
    }
    forwarder.has_forwarded
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Header {
    OfLoop,
    /// The cycle has another way in, or may suspend.
    Opaque,
}

fn headers(function: &Function) -> Vec<Option<Header>> {
    let mut headers = vec![None; function.blocks.len()];
    let mut dominators = None;
    for (from, block) in &function.blocks {
        for to in block.terminator.successors().filter(|&to| to <= from) {
            let is_loop = function.traits.resumes.is_none()
                && dominators.get_or_insert_with(|| Dominators::new(&Cfg::new(function))).dominates(to, from);
            headers[to.index()] =
                headers[to.index()].max(Some(if is_loop { Header::OfLoop } else { Header::Opaque }));
        }
    }
    headers
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    New,
    Immediate,
    Other,
}

struct Forwarder<'a> {
    program: &'a Program,
    effects: &'a Effects,
    lanes: &'a PrimaryMap<Value, Lane>,
    origins: Vec<Origin>,
    known: Vec<Known>,
    substitution: Substitution,
    has_forwarded: bool,
}

impl Forwarder<'_> {
    fn visit(&mut self, inst: &mut Inst) {
        match inst.op {
            Op::Const(Constant::Immediate(_)) => self.origins[inst.results[0].index()] = Origin::Immediate,
            Op::New(layout) => self.create(layout, inst.results[0], !inst.args.is_empty()),
            Op::Call(callee) => self.call(callee),
            Op::LoadField(_) | Op::LoadItem(_) | Op::LoadGlobal(_) => self.load(inst),
            Op::StoreField(field, _) => {
                if self.store(Op::LoadField(field), &inst.args) {
                    inst.op = Op::StoreField(field, Store::Init);
                }
            }
            Op::StoreItem(item, _) => {
                if self.store(Op::LoadItem(item), &inst.args) {
                    inst.op = Op::StoreItem(item, Store::Init);
                }
            }
            Op::StoreGlobal(global) => {
                self.store(Op::LoadGlobal(global), &inst.args);
            }
            Op::TakeField(field) => self.overwrite(self.slot(Op::LoadField(field), &inst.args), Some(None)),
            op => {
                if let Some(place) = self.effects.written(self.program, op) {
                    self.known.retain(|known| known.place != place);
                }
            }
        }
    }

    fn slot(&self, load: Op, operands: &[Value]) -> Slot {
        let operand = |at: usize| operands.get(at).map(|&value| self.substitution.resolve(value));
        Slot { load, object: operand(0), index: operand(1) }
    }

    fn place(&self, slot: Slot) -> Place {
        self.effects.read(self.program, slot.load).expect("a slot names a load")
    }

    fn lookup(&self, slot: Slot) -> Option<Option<Value>> {
        self.known.iter().find(|known| known.slot == slot).map(|known| known.value)
    }

    fn learn(&mut self, slot: Slot, value: Option<Value>) {
        let place = self.place(slot);
        if self.effects.volatile.writes.contains(place) {
            return;
        }
        if self.known.len() == MOST_KNOWN {
            self.known.remove(0);
        }
        self.known.push(Known { slot, place, value });
    }

    /// If the block ends by testing a `Reserve`, the capacity that is known where that has succeeded.
    fn reserved(&self, block: &Block) -> Option<Known> {
        let (inst, &Terminator::Branch { condition, .. }) = (block.insts.last()?, &block.terminator) else {
            return None;
        };
        let Op::Reserve(array) = inst.op else { return None };
        let offset = self.program.layouts[array.layout].arrays[array.array as usize].offset + CAPACITY;
        let slot = self.slot(Op::LoadField(Field { layout: array.layout, offset }), &inst.args[..1]);
        let place = self.place(slot);
        let holds = inst.results[0] == condition && !self.effects.volatile.writes.contains(place);
        holds.then(|| Known { slot, place, value: Some(self.substitution.resolve(inst.args[1])) })
    }

    fn forget(&mut self, places: &Places) {
        self.known.retain(|known| !places.contains(known.place));
    }

    fn call(&mut self, callee: Callee) {
        if let Some(id) = callee.function() {
            self.forget(&self.effects.changes(id).writes);
        }
    }

    fn create(&mut self, id: LayoutId, object: Value, has_room: bool) {
        self.origins[object.index()] = Origin::New;
        let layout = &self.program.layouts[id];
        let zeros: &[u32] = if has_room { &[LENGTH] } else { &[LENGTH, CAPACITY] };
        let sizes = layout.arrays.iter().flat_map(|array| zeros.iter().map(|word| array.offset + word));
        let counted = layout.fields.iter().filter(|field| field.1.is_counted()).map(|field| field.0);
        for offset in counted.chain(sizes) {
            self.learn(self.slot(Op::LoadField(Field { layout: id, offset }), &[object]), None);
        }
    }

    fn load(&mut self, inst: &mut Inst) {
        let (slot, result) = (self.slot(inst.op, &inst.args), inst.results[0]);
        match self.lookup(slot) {
            Some(Some(value)) => {
                self.substitution.insert(result, value);
                *inst = Inst::cast(result, value);
            }
            Some(None) if self.lanes[result] != Lane::Ref => {
                *inst = Inst::constant(result, self.lanes[result].blank())
            }
            _ => return self.learn(slot, Some(result)),
        }
        self.has_forwarded = true;
    }

    /// Gives whether the old value needs no release.
    fn store(&mut self, load: Op, args: &[Value]) -> bool {
        let (&value, operands) = args.split_last().expect("a store has a value");
        let (slot, value) = (self.slot(load, operands), self.substitution.resolve(value));
        let is_immediate = |value: Value| self.origins[value.index()] == Origin::Immediate;
        let held_nothing = self.lookup(slot).is_some_and(|old| old.is_none_or(is_immediate));
        // Using a stored pointer again costs a count, where loading it back may cost none.
        let is_worth_knowing = !matches!(self.lanes[value], Lane::Ref | Lane::Any) || is_immediate(value);
        self.overwrite(slot, is_worth_knowing.then_some(Some(value)));
        held_nothing || !self.lanes[value].is_counted()
    }

    fn overwrite(&mut self, slot: Slot, value: Option<Option<Value>>) {
        let place = self.place(slot);
        let is_new =
            |object: Option<Value>| object.is_some_and(|object| self.origins[object.index()] == Origin::New);
        let is_apart = |other: Slot| match (slot.load, other.load) {
            (Op::LoadField(left), Op::LoadField(right)) if left != right => true,
            (Op::LoadItem(left), Op::LoadItem(right)) if left != right => true,
            (Op::LoadItem(_), Op::LoadField(_)) => true,
            _ => slot.object != other.object && is_new(slot.object) && is_new(other.object),
        };
        self.known.retain(|known| known.place != place || is_apart(known.slot));
        if let Some(value) = value {
            self.learn(slot, value);
        }
    }
}
