//! Moves the loops out of a long function that runs once, so that only they are optimised, and out of
//! any function that has very many. Then cuts up what is still too long to optimise.
//!
//! It runs after counting, and values cross the new call as they are, with no change of ownership.

mod boundary;
mod pieces;

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use self::boundary::{Boundary, constants_of};
use crate::mir::call_graph::CallGraph;
use crate::mir::cfg::{Cfg, Dominators, Loops};
use crate::mir::heat::{self, BlockHeat, Heat};
use crate::mir::liveness::Liveness;
use crate::mir::{FuncId, Program};

/// With fewer instructions than this outside its loops, a function is quick enough to optimise whole.
const LEAST_STRAIGHT_SIZE: usize = 1000;
/// LLVM's time grows with the cube of the number of loops in a function.
const MOST_LOOPS: usize = 40;

pub fn run(program: &mut Program) {
    for (id, heat) in long_functions(program, LEAST_STRAIGHT_SIZE) {
        outline_loops(program, id, heat);
    }
    for (id, heat) in long_functions(program, pieces::LARGEST_WHOLE) {
        if heat == Heat::Hot || BlockHeat::new(program, &program.functions[id], heat).has_loop() {
            pieces::cut(program, id);
        }
    }
}

/// Those that are not cold, and not generators.
fn long_functions(program: &Program, least_size: usize) -> Vec<(FuncId, Heat)> {
    let heats = LazyCell::new(|| heat::of_functions(program, &CallGraph::new(program)));
    let long =
        program.functions.iter().filter(|(_, it)| it.traits.resumes.is_none() && it.size() >= least_size);
    long.map(|(id, _)| (id, heats[id])).filter(|&(_, heat)| heat != Heat::Cold).collect()
}

fn outline_loops(program: &mut Program, id: FuncId, own_heat: Heat) {
    let function = &program.functions[id];
    let cfg = Cfg::new(function);
    let heat = BlockHeat::new(program, function, Heat::Once);
    let mut loops = Loops::new(&cfg, &Dominators::new(&cfg)).loops;
    loops.retain(|found| found.parent.is_none() && !heat.is_cold(found.header));
    let straight = cfg.order.iter().filter(|&&block| !heat.is_in_loop(block));
    let straight_size: usize = straight.map(|&block| function.blocks[block].insts.len() + 1).sum();
    let is_mostly_straight = own_heat == Heat::Once && straight_size >= LEAST_STRAIGHT_SIZE;
    if loops.is_empty() || !is_mostly_straight && loops.len() <= MOST_LOOPS {
        return;
    }

    let constants = constants_of(function);
    // Only what one loop passes to later code matters, and the entry's many constants are live everywhere.
    let in_loops = loops.iter().flat_map(|found| &found.blocks);
    let defined: FxHashSet<_> = in_loops.flat_map(|&block| function.blocks[block].definitions()).collect();
    let liveness = Liveness::new(function, &cfg, |value| defined.contains(&value));
    for found in &loops {
        if let Some(boundary) =
            Boundary::new(&program.functions[id], &found.blocks, |it| liveness.live_in(it))
        {
            boundary.move_out(program, id, &found.blocks, &constants);
        }
    }
    program.functions[id].sort_blocks();
    program.functions[id].renumber_values();
}
