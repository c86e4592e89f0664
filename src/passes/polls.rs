//! Decides which loops over containers poll.
//!
//! Such a loop ends soon enough for Ctrl-C, and a poll would keep it from being vectorised. But one that can fill
//! memory must stop while the runtime's reserve lasts.

use crate::mir::cfg::{Cfg, Dominators, Loops};
use crate::mir::{BlockId, Callee, Constant, Function, Inst, Lane, Op, Prim, Program};

const UNDECIDED: Op = Op::Prim(Prim::InterruptedIfFilling);

pub fn run(program: &mut Program) {
    for id in Vec::from_iter(program.functions.keys()) {
        let function = &program.functions[id];
        let has_poll =
            |&block: &BlockId| function.blocks[block].insts.iter().any(|inst| inst.op == UNDECIDED);
        let blocks: Vec<BlockId> = function.blocks.keys().filter(has_poll).collect();
        if blocks.is_empty() {
            continue;
        }
        let cfg = Cfg::new(function);
        let loops = Loops::new(&cfg, &Dominators::new(&cfg));
        // A fused generator can leave a cycle that is not a natural loop.
        let polls = |block| {
            loops.innermost(block).is_none_or(|at| can_fill(program, function, &loops.loops[at].blocks))
        };
        for (block, polls) in Vec::from_iter(blocks.into_iter().map(|block| (block, polls(block)))) {
            for inst in
                program.functions[id].blocks[block].insts.iter_mut().filter(|inst| inst.op == UNDECIDED)
            {
                match polls {
                    true => inst.op = Op::Prim(Prim::Interrupted),
                    false => *inst = Inst::constant(inst.results[0], Constant::Bool(false)),
                }
            }
        }
    }
}

/// Whether the blocks may both make objects and keep them.
fn can_fill(program: &Program, function: &Function, blocks: &[BlockId]) -> bool {
    let (mut makes, mut keeps) = (false, false);
    for block in blocks.iter().map(|&block| &function.blocks[block]) {
        for callee in block.callees() {
            let Callee::Extern(id) = callee else { return true };
            makes |= program.externs[id].result.is_some_and(Lane::is_counted);
        }
        for inst in &block.insts {
            match inst.op {
                Op::New(_) => makes = true,
                Op::Prim(prim) => makes |= prim != Prim::SmallToInt && prim.signature().1 == Lane::Int,
                Op::StoreField(..) | Op::StoreItem(..) => {
                    keeps |= inst.args.last().is_some_and(|&value| function.values[value].is_counted());
                }
                _ => {}
            }
        }
    }
    makes && keeps
}
