//! Turns operations on `int`, which has any size, into operations on machine words.
//!
//! Input: simplified functions without counts. Output: the same behaviour, to be simplified again.
//! `docs/integers.md` explains the method.

mod arithmetic;
mod fold;
mod forms;
mod narrow;
mod ranges;
mod versions;

use ranges::Ranges;

use super::simplify::dead;
use crate::mir::{Function, Lane, Program, Terminator};

/// Folds what the ranges decide, such as the sign of an exponent.
pub fn decide(program: &mut Program) {
    let ranges = analyse(program);
    fold::run(program, &ranges);
}

/// Gives hot code whose ranges are unknown a copy that runs while its values fit in words.
pub fn speculate(program: &mut Program) {
    let ranges = analyse(program);
    versions::run(program, &ranges);
}

pub fn narrow(program: &mut Program) {
    let ranges = analyse(program);
    fold::run(program, &ranges);
    narrow::run(program, &ranges);
    // An unused form must go before simplification shares it with a rare path that needs it.
    for id in program.functions.keys() {
        let mut function = program.functions[id].take();
        function.sort_blocks();
        dead::remove(program, &mut function);
        program.functions[id] = function;
    }
}

fn analyse(program: &mut Program) -> Ranges {
    program.functions.values_mut().for_each(isolate_edges);
    Ranges::new(program)
}

/// Gives a block to each branch that passes integers, as a place for what it implies and for conversions.
fn isolate_edges(function: &mut Function) {
    function.sort_blocks();
    for id in function.blocks.keys() {
        if matches!(function.blocks[id].terminator, Terminator::Jump(_)) {
            continue;
        }
        let mut terminator = std::mem::replace(&mut function.blocks[id].terminator, Terminator::Unreachable);
        for edge in terminator.edges_mut() {
            if edge.args.iter().any(|&arg| matches!(function.values[arg], Lane::Int | Lane::Word)) {
                function.split_edge(edge);
            }
        }
        function.blocks[id].terminator = terminator;
    }
}
