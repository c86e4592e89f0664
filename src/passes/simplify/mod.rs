//! The local clean-ups, repeated until they find no more. They leave the blocks sorted, and each constant
//! defined once, in the entry block.

mod blocks;
mod calls;
pub mod dead;
mod forward;
mod number;
mod params;
mod signatures;
mod thread;

pub use blocks::straighten;
pub use signatures::Signatures;

use super::effects::{Effects, Exits};
use crate::mir::call_graph::CallGraph;
use crate::mir::{FuncId, Function, Program};

const MOST_ROUNDS: usize = 12;

/// Simplifies every function, callees first.
pub fn run(program: &mut Program) {
    run_all(program, false);
}

/// Like `run`, but keeps the error edges that the recursion limit will need.
pub fn run_before_recursion_limit(program: &mut Program) {
    run_all(program, true);
}

fn run_all(program: &mut Program, cycles_unwind: bool) {
    let graph = CallGraph::new(program);
    let mut effects = Effects::new(program, &graph);
    let mut signatures = Signatures::new(program, &graph);
    for id in graph.bottom_up() {
        let mut function = program.functions[id].take();
        signatures.trim_calls(&mut function);
        simplify(program, &effects, id, &mut function);
        signatures.trim_params(id, &mut function);
        effects.exits[id] = Exits::of(&function);
        effects.exits[id].unwinds |= cycles_unwind && graph.is_recursive(id);
        program.functions[id] = function;
    }
}

/// `function` is the body of `id`, taken out of the program.
pub fn simplify(program: &Program, effects: &Effects, id: FuncId, function: &mut Function) {
    calls::settle(program, effects, function);
    for _ in 0..MOST_ROUNDS {
        straighten(function);
        params::remove_copies(function);
        let (facts, has_folded) = number::run(program, function);
        function.sort_blocks();
        let has_forwarded = forward::run(program, effects, id, function);
        dead::remove(program, function);
        let has_threaded = thread::run(function, facts);
        if !(has_folded || has_forwarded || has_threaded) {
            break;
        }
    }
    straighten(function);
    function.renumber_values();
}
