//! Inlines, replaces objects by their fields and fuses generators: callees first, and in rounds, since each
//! step opens the way for the others.

mod escape;
mod fuse;
mod inline;
mod policy;
mod scalars;
mod splice;

use std::cell::Cell;

use self::policy::Profile;
use super::effects::{Effects, Exits};
use super::simplify::{Signatures, simplify};
use crate::ids::SecondaryMap;
use crate::mir::call_graph::CallGraph;
use crate::mir::heat::{self, Heat};
use crate::mir::{FuncId, Function, LayoutId, Program};

/// Each stage of a pipeline of generators takes about two.
const MOST_ROUNDS: usize = 40;

struct Context {
    graph: CallGraph,
    effects: Effects,
    signatures: Signatures,
    heats: SecondaryMap<FuncId, Heat>,
    is_generator: SecondaryMap<LayoutId, bool>,
    /// Of the functions that are finished.
    profiles: SecondaryMap<FuncId, Option<Profile>>,
    /// How much of `inline::MOST_PEELED` is spent.
    peeled: Cell<usize>,
}

pub fn run(program: &mut Program) {
    let graph = CallGraph::new(program);
    let order = order(program, &graph);
    let mut is_generator = SecondaryMap::new();
    for layout in program.functions.values().filter_map(|function| function.traits.resumes) {
        is_generator[layout] = true;
    }
    let mut context = Context {
        is_generator,
        signatures: Signatures::new(program, &graph),
        effects: Effects::new(program, &graph),
        heats: heat::of_functions(program, &graph),
        profiles: SecondaryMap::new(),
        peeled: Cell::new(0),
        graph,
    };
    for id in order {
        let mut function = program.functions[id].take();
        optimize(program, &context, id, &mut function);
        context.signatures.trim_params(id, &mut function);
        context.effects.exits[id] = Exits::of(&function);
        context.profiles[id] = Some(Profile::new(program, &context, id, &function));
        program.functions[id] = function;
    }
}

/// Callees first. In a cycle the user's plain functions come last, so that the library's glue and the
/// generators end up inside them.
fn order(program: &Program, graph: &CallGraph) -> Vec<FuncId> {
    let is_glue =
        |id: FuncId| !program.functions[id].traits.is_user || program.functions[id].traits.resumes.is_some();
    let mut ranks = SecondaryMap::new();
    for (rank, id) in CallGraph::of_calls_to(program, is_glue).bottom_up().enumerate() {
        ranks[id] = if is_glue(id) { (false, rank) } else { (true, program.functions[id].size()) };
    }
    let sorted = |component: &Vec<FuncId>| {
        let mut component = component.clone();
        component.sort_by_key(|&id| ranks[id]);
        component
    };
    graph.components.iter().flat_map(sorted).collect()
}

fn optimize(program: &Program, context: &Context, id: FuncId, function: &mut Function) {
    let tidy = |function: &mut Function| {
        context.signatures.trim_calls(function);
        simplify(program, &context.effects, id, function);
    };
    tidy(function);
    let mut fused_cycles = Vec::new();
    for round in 0..MOST_ROUNDS {
        let has_inlined = inline::run(program, context, id, function, round);
        if has_inlined {
            tidy(function);
        }
        let has_fused = fuse::run(program, context, id, function, &mut fused_cycles);
        let has_replaced = scalars::run(program, function);
        if has_fused || has_replaced {
            tidy(function);
        } else if !has_inlined {
            break;
        }
    }
    if inline::unroll_recursion(program, context, id, function) {
        tidy(function);
    }
}
