//! Removes block parameters that only ever hold one other value, also through casts and cycles.

use crate::ids::EntityRef;
use crate::mir::{Edge, Function, Inst, Op, Value};

/// The blocks are sorted. Each such parameter becomes a `Cast`.
pub fn remove_copies(function: &mut Function) {
    if function.blocks.values().skip(1).all(|block| block.params.is_empty()) {
        return;
    }
    let origins = origins(function);
    let origin = |param: Value| origins[param.index()].filter(|&origin| origin != param);
    for block in function.blocks.values_mut() {
        let casts = block.params.iter().filter_map(|&param| Some(Inst::cast(param, origin(param)?)));
        block.insts.splice(0..0, casts);
    }
    retain(function, |param| origin(param).is_none());
}

/// Drops the parameters that `is_kept` rejects, with their arguments.
pub fn retain(function: &mut Function, is_kept: impl Fn(Value) -> bool) {
    let mut masks: Vec<Vec<bool>> = Vec::new();
    for (id, block) in &mut function.blocks {
        if !block.params.iter().all(|&param| is_kept(param)) {
            masks.resize(id.index(), Vec::new());
            masks.push(block.params.iter().map(|&param| is_kept(param)).collect());
            block.params.retain(|&param| is_kept(param));
        }
    }
    if masks.is_empty() {
        return;
    }
    for edge in function.blocks.values_mut().flat_map(|block| block.terminator.edges_mut()) {
        if let Some(mask) = masks.get(edge.block.index()).filter(|mask| !mask.is_empty()) {
            let mut mask = mask.iter();
            edge.args.retain(|_| mask.next() == Some(&true));
        }
    }
}

/// For each value, the first one that is always the same word.
///
/// A sweep assumes that loops change only the parameters that they were seen to change in earlier sweeps.
fn origins(function: &Function) -> Vec<Option<Value>> {
    let mut origins = vec![None; function.values.len()];
    let mut is_changed = vec![false; function.values.len()];
    let mut retreating: Vec<&Edge> = Vec::new();
    loop {
        for (id, block) in &function.blocks {
            for param in &block.params {
                if is_changed[param.index()] || origins[param.index()].is_none() {
                    origins[param.index()] = Some(*param);
                }
            }
            for inst in &block.insts {
                for &result in inst.results.as_slice() {
                    origins[result.index()] =
                        if inst.op == Op::Cast { origins[inst.args[0].index()] } else { Some(result) };
                }
            }
            for edge in block.terminator.edges() {
                if edge.block <= id {
                    retreating.push(edge);
                    continue;
                }
                for (&param, arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                    let passed = origins[arg.index()];
                    let agrees = origins[param.index()].is_none_or(|origin| Some(origin) == passed);
                    origins[param.index()] = if agrees { passed } else { Some(param) };
                }
            }
        }
        let mut holds = true;
        for edge in retreating.drain(..) {
            for (&param, arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                if origins[param.index()] != Some(param) && origins[param.index()] != origins[arg.index()] {
                    is_changed[param.index()] = true;
                    holds = false;
                }
            }
        }
        if holds {
            return origins;
        }
        origins.fill(None);
    }
}
