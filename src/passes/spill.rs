//! Moves the counted values that live across a suspension into fields of the generator, where the collector
//! sees them and the generator's death releases them. Raw values stay in the coroutine's frame.

use super::facts::{Fact, Facts};
use crate::mir::cfg::Cfg;
use crate::mir::liveness::Liveness;
use crate::mir::*;

pub fn run(program: &mut Program) {
    for function in program.functions.values_mut() {
        if let Some(layout) = function.traits.resumes {
            spill(function, layout, &mut program.layouts[layout]);
        }
    }
}

fn spill(function: &mut Function, id: LayoutId, layout: &mut Layout) {
    let generator = function.params()[0];
    let mut is_generator = crate::ids::SecondaryMap::new();
    is_generator[generator] = true;
    for inst in function.blocks.values().flat_map(|block| &block.insts).filter(|inst| inst.op == Op::Cast) {
        is_generator[inst.results[0]] = is_generator[inst.args[0]];
    }
    let facts = Facts::new(function).values;
    let suspends = |block: &BlockId| matches!(function.blocks[*block].terminator, Terminator::Suspend(_));
    let suspensions: Vec<BlockId> = function.blocks.keys().filter(suspends).collect();
    let resumptions: Vec<BlockId> =
        suspensions.iter().map(|&block| add_resumption(function, block)).collect();
    let needs_count = |value: Value| {
        let is_static = facts[value].is_immediate() || matches!(facts[value], Fact::Constant(_));
        function.values[value].is_counted() && !is_generator[value] && !is_static
    };
    let liveness = Liveness::new(function, &Cfg::new(function), needs_count);
    let first_slot = layout.size;
    for (suspension, resumption) in suspensions.into_iter().zip(resumptions) {
        for (offset, &value) in (first_slot..).step_by(8).zip(liveness.live_in(resumption)) {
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

/// Gives the suspension a block of its own to go on in.
fn add_resumption(function: &mut Function, suspension: BlockId) -> BlockId {
    let mut terminator =
        std::mem::replace(&mut function.blocks[suspension].terminator, Terminator::Unreachable);
    terminator.edges_mut().for_each(|edge| function.split_edge(edge));
    function.blocks[suspension].terminator = terminator;
    function.blocks.keys().next_back().expect("one was just added")
}
