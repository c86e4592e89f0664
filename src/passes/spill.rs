//! Moves the counted values that live across a suspension into fields of the generator, where the collector
//! sees them and the generator's death releases them. Raw values stay in the coroutine's frame.

use rustc_hash::FxHashMap;

use super::pointers::Pointers;
use crate::ids::SecondaryMap;
use crate::mir::cfg::Cfg;
use crate::mir::liveness::Liveness;
use crate::mir::*;

pub fn run(program: &mut Program) {
    if program.functions.values().all(|function| function.traits.resumes.is_none()) {
        return;
    }
    let pointers = Pointers::new(program);
    for (id, function) in &mut program.functions {
        if let Some(layout) = function.traits.resumes {
            spill(function, layout, &mut program.layouts[layout], |value| pointers.may_point(id, value));
        }
    }
}

fn spill(function: &mut Function, id: LayoutId, layout: &mut Layout, may_point: impl Fn(Value) -> bool) {
    let generator = function.params()[0];
    // The generator and the constants outlive the body.
    let mut is_lent = SecondaryMap::new();
    is_lent[generator] = true;
    for inst in function.blocks.values().flat_map(|block| &block.insts) {
        match inst.op {
            Op::Const(_) => is_lent[inst.results[0]] = true,
            Op::Cast => is_lent[inst.results[0]] = is_lent[inst.args[0]],
            _ => {}
        }
    }
    let suspends = |block: &BlockId| matches!(function.blocks[*block].terminator, Terminator::Suspend(_));
    let suspensions: Vec<BlockId> = function.blocks.keys().filter(suspends).collect();
    let resumptions: Vec<BlockId> =
        suspensions.iter().map(|&block| add_resumption(function, block)).collect();

    let liveness = Liveness::new(function, &Cfg::new(function), |value| may_point(value) && !is_lent[value]);
    let first_slot = layout.size;
    for (suspension, resumption) in suspensions.into_iter().zip(resumptions) {
        let (mut live, kept) = (liveness.live_in(resumption).to_vec(), kept_first(function, resumption));
        live.sort_by_key(|value| kept.iter().rposition(|it| it == value));
        for (offset, value) in (first_slot..).step_by(8).zip(live) {
            if offset == layout.size {
                layout.fields.push((offset, Lane::Any));
                layout.size += 8;
            }
            let field = Field { layout: id, offset };
            let stored = function.append(suspension, Op::Cast, &[value], Lane::Any);
            function.blocks[suspension].insts.push(Inst::new(
                Op::StoreField(field, Store::Init),
                &[generator, stored],
                &[],
            ));
            let taken = function.append(resumption, Op::TakeField(field), &[generator], Lane::Any);
            function.blocks[resumption].insts.push(Inst::cast(value, taken));
        }
    }
    ssa::repair(function);
}

/// What the body keeps as soon as it goes on. The slots are released in this order.
fn kept_first(function: &Function, resumption: BlockId) -> Vec<Value> {
    let Terminator::Jump(edge) = &function.blocks[resumption].terminator else { return vec![] };
    let block = &function.blocks[edge.block];
    let mut origins: FxHashMap<Value, Value> =
        block.params.iter().copied().zip(edge.args.iter().copied()).collect();
    let mut kept = vec![];
    for inst in &block.insts {
        let mut args = inst.args.iter().map(|arg| *origins.get(arg).unwrap_or(arg));
        match inst.op {
            Op::Keep => kept.extend(args),
            Op::Cast => {
                let origin = args.next();
                origins.extend(origin.map(|origin| (inst.results[0], origin)));
            }
            Op::Const(_) => {}
            _ => break,
        }
    }
    kept
}

/// Gives the suspension a block of its own to go on in.
fn add_resumption(function: &mut Function, suspension: BlockId) -> BlockId {
    let mut terminator =
        std::mem::replace(&mut function.blocks[suspension].terminator, Terminator::Unreachable);
    terminator.edges_mut().for_each(|edge| function.split_edge(edge));
    function.blocks[suspension].terminator = terminator;
    function.blocks.keys().next_back().expect("one was just added")
}
