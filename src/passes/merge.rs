//! Keeps one of each set of equal functions.
//!
//! Functions start in one class if they are equal apart from their callees. Classes are then split until
//! the callees of their members are in the same classes, so recursive functions merge too.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::prune;
use crate::ids::EntityRef;
use crate::mir::{Callee, FuncId, Function, Program};

pub fn run(program: &mut Program) {
    prune::run(program);
    let placeholder = program.entry;
    let mut callees: Vec<Vec<FuncId>> = Vec::new();
    for function in program.functions.values_mut() {
        function.renumber_values();
        callees.push(callee_slots(function).map(|slot| std::mem::replace(slot, placeholder)).collect());
    }
    let bodies = program.functions.values().map(|it| (&it.results, &it.values, &it.blocks, it.traits));
    let mut leaders = first_equals(bodies);
    loop {
        let signature = |(leader, called): (&usize, &Vec<FuncId>)| {
            (*leader, called.iter().map(|callee| leaders[callee.index()]).collect::<Vec<_>>())
        };
        let refined = first_equals(leaders.iter().zip(&callees).map(signature));
        if std::mem::replace(&mut leaders, refined) == leaders {
            break;
        }
    }
    for (function, called) in program.functions.values_mut().zip(callees) {
        callee_slots(function).zip(called).for_each(|(slot, callee)| *slot = callee);
    }
    prune::redirect(program, |id| FuncId::new(leaders[id.index()]));
    prune::run(program);
}

fn callee_slots(function: &mut Function) -> impl Iterator<Item = &mut FuncId> {
    function.blocks.values_mut().flat_map(|block| block.calls_mut()).filter_map(|(callee, _)| match callee {
        Callee::Function(id) | Callee::Resume(id) => Some(id),
        Callee::Extern(_) => None,
    })
}

/// For each key, the index of the first that equals it.
fn first_equals<Key: Hash + Eq>(keys: impl Iterator<Item = Key>) -> Vec<usize> {
    let mut firsts = FxHashMap::default();
    keys.enumerate().map(|(index, key)| *firsts.entry(key).or_insert(index)).collect()
}
