//! Replaces each object that does not escape by a variable for each of its fields.

use rustc_hash::FxHashMap;

use super::escape::{Escapes, Reach, makes_objects};
use crate::abi;
use crate::ids::PrimaryMap;
use crate::mir::{Constant, Function, Inst, Lane, Layout, Op, Program, Value, ssa};

/// Takes the place of the object in tests against constants. No program has this singleton.
const STAND_IN: Constant = Constant::Immediate(abi::singleton(u64::MAX >> 3));

/// Gives whether anything changed.
pub fn run(program: &Program, function: &mut Function) -> bool {
    if !makes_objects(function) {
        return false;
    }
    let escapes = Escapes::new(program, function, |_, _| false);
    let replaced =
        |object: Value| escapes.local(object, Reach::Fields).map(|layout| &program.layouts[layout]);
    let objects: Vec<(Value, &Layout)> =
        function.values.keys().filter_map(|value| Some((value, replaced(value)?))).collect();
    if objects.is_empty() {
        return false;
    }
    let entry = function.entry();
    let mut variables = Variables { lanes: &mut function.values, by_field: FxHashMap::default() };
    for (id, block) in &mut function.blocks {
        let insts = std::mem::take(&mut block.insts);
        if id == entry {
            for &(object, layout) in
                objects.iter().filter(|(it, _)| escapes.name(*it) == *it && escapes.may_be_absent(*it))
            {
                variables.clear(object, layout, &mut block.insts);
            }
        }
        for mut inst in insts {
            let subject = match inst.op {
                Op::New(_) => Some(inst.results[0]),
                Op::LoadField(_) | Op::TakeField(_) | Op::StoreField(..) => Some(inst.args[0]),
                _ => None,
            };
            if inst.op == Op::Keep {
                inst.args.retain(|arg| replaced(*arg).is_none());
            }
            match subject.and_then(|object| Some((escapes.name(object), replaced(object)?))) {
                Some((object, layout)) => variables.rewrite(&inst, object, layout, &mut block.insts),
                None => block.insts.push(inst),
            }
        }
    }
    objects.iter().for_each(|&(object, _)| function.values[object] = Lane::Any);
    ssa::repair(function);
    true
}

struct Variables<'a> {
    lanes: &'a mut PrimaryMap<Value, Lane>,
    by_field: FxHashMap<(Value, u32), Value>,
}

impl Variables<'_> {
    fn get(&mut self, object: Value, offset: u32, lane: Lane) -> Value {
        *self.by_field.entry((object, offset)).or_insert_with(|| self.lanes.push(lane.or_blank()))
    }

    fn clear(&mut self, object: Value, layout: &Layout, out: &mut Vec<Inst>) {
        for &(offset, lane) in &layout.fields {
            out.push(Inst::constant(self.get(object, offset, lane), lane.blank()));
        }
    }

    fn rewrite(&mut self, inst: &Inst, object: Value, layout: &Layout, out: &mut Vec<Inst>) {
        // Apart from fields, there are the headers of arrays that stay empty, and code for other layouts
        // that is never reached.
        let has = |offset: u32, lane: Lane| layout.fields.contains(&(offset, lane));
        match inst.op {
            Op::New(_) => {
                self.clear(object, layout, out);
                out.push(Inst::constant(inst.results[0], STAND_IN));
            }
            Op::LoadField(field) | Op::TakeField(field) => {
                let (result, lane) = (inst.results[0], self.lanes[inst.results[0]]);
                if !has(field.offset, lane) {
                    let blank = self.lanes.push(lane.or_blank());
                    return out.extend([Inst::constant(blank, lane.blank()), Inst::cast(result, blank)]);
                }
                let variable = self.get(object, field.offset, lane);
                out.push(Inst::cast(result, variable));
                if matches!(inst.op, Op::TakeField(_)) {
                    out.push(Inst::constant(variable, lane.blank()));
                }
            }
            Op::StoreField(field, _) => {
                let (value, lane) = (inst.args[1], self.lanes[inst.args[1]]);
                if has(field.offset, lane) {
                    out.push(Inst::cast(self.get(object, field.offset, lane), value));
                }
            }
            op => unreachable!("{op:?} is not about a field"),
        }
    }
}
