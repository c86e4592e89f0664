//! Removes what nothing needs: pure instructions, parameters, and objects that are only written to.

use super::params;
use crate::ids::EntityRef;
use crate::mir::{Callee, Function, Inst, Op, Program, Terminator, Value};

/// For each value, a linked list of the values that are needed if it is.
struct Needs {
    heads: Vec<Option<u32>>,
    links: Vec<(Value, Option<u32>)>,
}

impl Needs {
    fn add(&mut self, value: Value, needed: Value) {
        let previous = self.heads[value.index()].replace(self.links.len() as u32);
        self.links.push((needed, previous));
    }
}

/// The blocks are sorted.
pub fn remove(program: &Program, function: &mut Function) {
    let mut needs = Needs { heads: vec![None; function.values.len()], links: Vec::new() };
    let mut is_unobservable_new = vec![false; function.values.len()];
    let mut stack = function.params().to_vec();
    for block in function.blocks.values() {
        for inst in &block.insts {
            if let Op::New(layout) = inst.op {
                is_unobservable_new[inst.results[0].index()] = !program.layouts[layout].observable;
            }
            match purpose(program, inst, &is_unobservable_new) {
                Some(purpose) => inst.args.iter().for_each(|&arg| needs.add(purpose, arg)),
                None => stack.extend_from_slice(&inst.args),
            }
        }
        stack.extend_from_slice(block.terminator.operands());
        if let Terminator::Invoke { next, .. } = block.terminator {
            stack.extend_from_slice(&function.blocks[next].params);
        }
        for edge in block.terminator.edges() {
            function.blocks[edge.block]
                .params
                .iter()
                .zip(&edge.args)
                .for_each(|(&param, &arg)| needs.add(param, arg));
        }
    }
    let mut is_needed = vec![false; function.values.len()];
    while let Some(value) = stack.pop() {
        is_needed[value.index()] = true;
        let mut link = needs.heads[value.index()].take();
        while let Some((needed, previous)) = link.map(|index| needs.links[index as usize]) {
            stack.push(needed);
            link = previous;
        }
    }
    for block in function.blocks.values_mut() {
        block.insts.retain(|inst| {
            purpose(program, inst, &is_unobservable_new).is_none_or(|it| is_needed[it.index()])
        });
    }
    params::retain(function, |param| is_needed[param.index()]);
}

/// The one value for whose sake the instruction runs, unless it has an effect beyond that.
fn purpose(program: &Program, inst: &Inst, is_unobservable_new: &[bool]) -> Option<Value> {
    let result = if let &[result] = inst.results.as_slice() { Some(result) } else { None };
    match inst.op {
        Op::Const(_) | Op::Cast | Op::Prim(_) => result,
        Op::LoadField(_) | Op::LoadGlobal(_) | Op::LoadItem(_) | Op::LoadRaw(..) => result,
        Op::Call(Callee::Extern(id)) if program.externs[id].pure => result,
        Op::New(_) => result.filter(|object| is_unobservable_new[object.index()]),
        // A store to the header of an array may move its storage from another object.
        Op::StoreField(field, _) if program.layouts[field.layout].arrays.is_empty() => {
            Some(inst.args[0]).filter(|object| is_unobservable_new[object.index()])
        }
        _ => None,
    }
}
