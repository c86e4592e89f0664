//! Which blocks rarely run.

use super::cfg::Cfg;
use super::{Block, Function, Op, Prim, Program, Terminator};
use crate::ids::EntityRef;

/// By block index: whether it is reached only through error edges, or through branches towards a raise or a
/// call of a cold function. A loop that the user wrote is never cold.
pub fn cold_blocks(program: &Program, function: &Function, cfg: &Cfg) -> Vec<bool> {
    let calls_cold = |block: &Block| {
        block.callees().filter_map(|callee| callee.function()).any(|id| program.functions[id].traits.cold)
    };
    let mut is_unlikely = raising_blocks(function, cfg);
    for (id, block) in &function.blocks {
        is_unlikely[id.index()] |= calls_cold(block);
    }
    let mut is_cold = vec![true; function.blocks.len()];
    is_cold[function.entry().index()] = false;
    for &id in &cfg.order {
        if function.traits.is_user && cfg.predecessors(id).iter().any(|&from| cfg.is_retreating(from, id)) {
            is_cold[id.index()] = false;
        }
        if is_cold[id.index()] {
            continue;
        }
        let terminator = &function.blocks[id].terminator;
        if let Terminator::Invoke { next, .. } = terminator {
            is_cold[next.index()] = false;
            continue;
        }
        let has_choice = terminator.successors().any(|successor| !is_unlikely[successor.index()]);
        for successor in terminator.successors() {
            is_cold[successor.index()] &= has_choice && is_unlikely[successor.index()];
        }
    }
    is_cold
        .iter()
        .zip(fallback_blocks(function))
        .map(|(&is_cold, is_fallback)| is_cold || is_fallback)
        .collect()
}

/// By block index: whether it is reached only after a `Likely` test has failed.
pub fn fallback_blocks(function: &Function) -> Vec<bool> {
    let mut is_likely = vec![false; function.values.len()];
    for inst in function.blocks.values().flat_map(|block| &block.insts) {
        if inst.op == Op::Prim(Prim::Likely) {
            is_likely[inst.results[0].index()] = true;
        }
    }
    let mut is_fallback = vec![true; function.blocks.len()];
    let mut waiting = vec![function.entry()];
    while let Some(id) = waiting.pop() {
        if std::mem::take(&mut is_fallback[id.index()]) {
            match &function.blocks[id].terminator {
                Terminator::Branch { condition, then, .. } if is_likely[condition.index()] => {
                    waiting.push(then.block)
                }
                terminator => waiting.extend(terminator.successors()),
            }
        }
    }
    is_fallback
}

/// By block index: whether it leads to a raise, without a loop on the way. A handler may catch that.
pub fn raising_blocks(function: &Function, cfg: &Cfg) -> Vec<bool> {
    dead_ends(function, cfg, false)
}

/// By block index: whether it leads out of the function with an exception, without a loop on the way.
pub fn doomed_blocks(function: &Function, cfg: &Cfg) -> Vec<bool> {
    dead_ends(function, cfg, true)
}

fn dead_ends(function: &Function, cfg: &Cfg, follows_errors: bool) -> Vec<bool> {
    let mut is_dead_end = vec![false; function.blocks.len()];
    for &id in cfg.order.iter().rev() {
        is_dead_end[id.index()] = match &function.blocks[id].terminator {
            Terminator::Return(_) | Terminator::Suspend(_) => false,
            Terminator::Invoke { next, .. } if !follows_errors => is_dead_end[next.index()],
            terminator => terminator.successors().all(|successor| is_dead_end[successor.index()]),
        };
    }
    is_dead_end
}
