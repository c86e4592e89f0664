//! Adds `Retain` and `Release`.
//!
//! Afterwards stores, `Return`, and the parameters that this pass makes owned take over a reference. `New`,
//! `Take*`, calls and the primitives that compute an `Int` give one. Loads, constants and casts do not.

mod balance;
mod cleanup;
mod conventions;
mod insert;
mod ownership;
mod tighten;

use self::conventions::Conventions;
use self::ownership::Ownership;
use super::effects::Effects;
use super::pointers::Pointers;
use super::simplify::straighten;
use crate::ids::SecondaryMap;
use crate::mir::call_graph::{CallGraph, finalizers};
use crate::mir::cfg::Cfg;
use crate::mir::cold::doomed_blocks;
use crate::mir::{Callee, FuncId, Program, Terminator};

struct Context<'a> {
    program: &'a Program,
    effects: &'a Effects,
    conventions: &'a Conventions,
    pointers: &'a Pointers,
    /// Whether the moment of some object's death can be seen.
    has_finalizers: bool,
}

pub fn run(program: &mut Program) {
    let pointers = Pointers::new(program);
    pointers.drop_releases(program);
    let graph = CallGraph::new(program);
    let has_finalizers = finalizers(program).next().is_some();
    let effects = Effects::new(program, &graph);
    let conventions = Conventions::infer(program, &graph, has_finalizers);
    let is_caught = caught_functions(program, &graph);
    let releases_all = std::env::var_os("PYCC_RELEASE_ALL").is_some();
    for id in program.functions.keys() {
        let mut function = program.functions[id].take();
        let context = Context {
            program,
            effects: &effects,
            conventions: &conventions,
            pointers: &pointers,
            has_finalizers,
        };
        let cfg = Cfg::new(&function);
        let ownership = Ownership::infer(&context, id, &function, &cfg);
        let may_leak = !has_finalizers && !is_caught[id] && !releases_all;
        insert::run(&context, &mut function, &cfg, &ownership, may_leak);
        if super::is_verifying()
            && let Err(fault) = balance::check(&context, &function, &ownership, may_leak)
        {
            panic!("counts do not balance: {fault}\n{id} = {}", program.display(&function));
        }
        straighten(&mut function);
        tighten::run(&mut function);
        straighten(&mut function);
        function.renumber_values();
        program.functions[id] = function;
    }
}

/// The functions after whose exceptions the program may go on, other than to report them and exit.
fn caught_functions(program: &Program, graph: &CallGraph) -> SecondaryMap<FuncId, bool> {
    let is_in_program =
        graph.reachable_from(program.functions.keys().filter(|&id| program.functions[id].traits.is_user));
    let mut caught = Vec::new();
    for (_, function) in program.functions.iter().filter(|(id, _)| is_in_program[*id]) {
        let is_doomed = doomed_blocks(function, &Cfg::new(function));
        for block in function.blocks.values() {
            if let Terminator::Invoke { callee, error, .. } = &block.terminator
                && !is_doomed[error.block.as_u32() as usize]
            {
                caught.extend(Callee::function(*callee));
            }
        }
    }
    graph.reachable_from(caught)
}
