//! Transformations of the mid-level IR, from what `lower` emits to what `codegen` takes.
//!
//! Three environment variables help with faults. `PYCC_VERIFY` checks the IR after each pass,
//! `PYCC_PRINT_AFTER=NAME` prints it after the pass of that name, and `PYCC_TIMINGS` times the passes.

mod count;
mod effects;
mod facts;
mod integers;
mod merge;
mod optimize;
mod outline;
mod pointers;
mod polls;
mod prune;
mod recursion;
mod simplify;
mod spill;
#[cfg(test)]
mod tests;

use std::env;
use std::time::Instant;

use crate::mir::verify::verify;
use crate::mir::{Function, Program};

type Pass = (&'static str, fn(&mut Program));

const PASSES: &[Pass] = &[
    ("lower", |_| ()),
    ("prune", prune::run),
    ("tidy", simplify::run_before_recursion_limit),
    ("merge", merge::run),
    ("recursion", recursion::run),
    ("optimize", optimize::run),
    ("remerge", merge::run),
    ("decide", integers::decide),
    ("settle", simplify::run),
    ("speculate", integers::speculate),
    ("narrow", integers::narrow),
    ("polls", polls::run),
    ("simplify", simplify::run),
    ("spill", spill::run),
    ("count", count::run),
    ("outline", outline::run),
    ("unfinalize", prune::drop_empty_finalizers),
];

pub fn run(program: &mut Program) {
    let printed = env::var("PYCC_PRINT_AFTER").ok();
    let is_timed = env::var_os("PYCC_TIMINGS").is_some();
    for &(name, pass) in PASSES {
        let start = Instant::now();
        pass(program);
        if is_timed {
            let (time, size) =
                (start.elapsed(), program.functions.values().map(Function::size).sum::<usize>());
            eprintln!("  {name}: {time:.1?}, leaving {} functions of size {size}", program.functions.len());
        }
        if printed.as_deref() == Some(name) {
            eprintln!("{program}");
        }
        if is_verifying()
            && let Err(fault) = verify(program)
        {
            panic!("the IR is broken after `{name}`: {fault}");
        }
    }
}

fn is_verifying() -> bool {
    env::var_os("PYCC_VERIFY").is_some()
}
