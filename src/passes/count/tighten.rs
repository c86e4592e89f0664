//! Puts off each `Retain` while nothing can be freed, to see whether a release cancels it.

use super::conventions::roots;
use super::insert::counted;
use crate::ids::EntityRef;
use crate::mir::cfg::Cfg;
use crate::mir::{Block, Function, Inst, Lane, Op, Store, Terminator, Value};

/// The blocks are sorted.
pub fn run(function: &mut Function) {
    let (cfg, roots) = (Cfg::new(function), roots(function));
    for id in function.blocks.keys() {
        let mut delayed = cancel_within(&mut function.blocks[id], &roots);
        let terminator = &function.blocks[id].terminator;
        let successors: Vec<_> = terminator.successors().collect();
        if matches!(terminator, Terminator::Branch { .. })
            && successors.iter().all(|&to| cfg.predecessors(to).len() == 1)
        {
            let releases_at_once = |block: &Block, value: Value| {
                let first = block.insts.iter().find(|inst| !cannot_free(inst));
                first.is_some_and(|inst| {
                    inst.op == Op::Release && roots[inst.args[0].index()] == roots[value.index()]
                })
            };
            let is_cancelled = |value: &mut Value| {
                successors.iter().any(|&to| releases_at_once(&function.blocks[to], *value))
            };
            let sunk: Vec<Inst> =
                delayed.extract_if(.., is_cancelled).map(|value| counted(Op::Retain, value)).collect();
            successors
                .iter()
                .for_each(|&to| _ = function.blocks[to].insts.splice(0..0, sunk.iter().cloned()));
        }
        function.blocks[id].insts.extend(delayed.into_iter().map(|value| counted(Op::Retain, value)));
    }
    count_through_casts(function);
}

fn cannot_free(inst: &Inst) -> bool {
    match inst.op {
        Op::StoreField(_, store) | Op::StoreItem(_, store) => store == Store::Init,
        Op::LoadField(_) | Op::LoadItem(_) | Op::LoadGlobal(_) | Op::LoadRaw(..) => true,
        op => matches!(op, Op::Const(_) | Op::Cast | Op::Prim(_) | Op::Retain),
    }
}

/// Gives the values whose retains are still due at the end.
fn cancel_within(block: &mut Block, roots: &[Value]) -> Vec<Value> {
    let mut delayed: Vec<Value> = Vec::new();
    // The loads since the last write.
    let mut loads: Vec<Inst> = Vec::new();
    for mut inst in std::mem::take(&mut block.insts) {
        let mut cancel = |value: Value| {
            let at = delayed.iter().position(|due| roots[due.index()] == roots[value.index()]);
            at.map(|at| delayed.remove(at)).is_some()
        };
        match inst.op {
            Op::Retain => {
                delayed.push(inst.args[0]);
                continue;
            }
            Op::Release if cancel(inst.args[0]) => continue,
            Op::LoadField(_) => loads.push(inst.clone()),
            // The loaded value takes over the field's reference.
            Op::StoreField(field, Store::Replace) => {
                let old =
                    loads.iter().find(|load| load.op == Op::LoadField(field) && load.args[0] == inst.args[0]);
                if old.is_some_and(|load| cancel(load.results[0])) {
                    inst.op = Op::StoreField(field, Store::Init);
                }
            }
            _ => {}
        }
        if let Op::StoreField(field, _) = inst.op {
            loads.retain(|load| load.op != Op::LoadField(field));
        }
        if !cannot_free(&inst) {
            loads.clear();
            block.insts.extend(delayed.drain(..).map(|value| counted(Op::Retain, value)));
        }
        block.insts.push(inst);
    }
    delayed
}

/// A value that is cast in the block that defines it is counted as that cast, whose lane needs less testing.
fn count_through_casts(function: &mut Function) {
    let mut homes = vec![None; function.values.len()];
    let mut precise: Vec<Value> = function.values.keys().collect();
    for (id, block) in &mut function.blocks {
        block.definitions().for_each(|value| homes[value.index()] = Some(id));
        for inst in &mut block.insts {
            match (inst.op, inst.args.as_mut_slice()) {
                (Op::Retain | Op::Release, [value]) => *value = precise[value.index()],
                (Op::Cast, &mut [source])
                    if function.values[source] == Lane::Any && homes[source.index()] == Some(id) =>
                {
                    precise[source.index()] = inst.results[0];
                }
                (Op::Cast, &mut [source]) if function.values[inst.results[0]] == Lane::Any => {
                    precise[inst.results[0].index()] = source;
                }
                _ => {}
            }
        }
    }
}
