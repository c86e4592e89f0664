//! Turns a module's [`Listing`] into machine code that works on CPython's objects and frames.
//!
//! Variables always live in the frame. The operand stack exists only at compile time (`stack`), so most values
//! are never counted, and the `int`s and `float`s within an expression are never allocated (`numbers`).

mod access;
mod body;
mod calls;
mod control;
mod counts;
mod frames;
mod generators;
mod kernel;
mod numbers;
mod stack;
mod tables;
mod variables;

use std::ops::Range;

use anyhow::Result;
use inkwell::context::Context;

use super::Options;
use super::plan::Effort;
use super::target::{self, Machine};
use crate::hosted::{Function, Listing};
use body::Body;
use tables::Tables;

/// Only loops have branches that are worth threading.
const LOOP_PASSES: &str = "sroa,simplifycfg,early-cse,jump-threading,instsimplify,simplifycfg";

/// About this many instructions go in one unit.
const UNIT_SIZE: usize = 6000;

/// In instructions. LLVM's optimisations of machine code take time that grows with the square of this.
const LONGEST_OPTIMISED: usize = 4000;
/// Even unoptimised, a longer function is too slow for LLVM's better register allocator.
const LONGEST_ALLOCATED: usize = 8000;

fn is_optimised(function: &Function) -> bool {
    function.instructions.len() <= LONGEST_OPTIMISED
}

fn effort(function: &Function) -> Effort {
    if function.is_spare || function.instructions.len() > LONGEST_ALLOCATED {
        Effort::Quick
    } else {
        Effort::Full
    }
}

/// Shares a module's functions among units, which can be emitted side by side.
pub fn units(listing: &Listing) -> Vec<Range<usize>> {
    let (mut units, mut start, mut size, mut last) = (Vec::new(), 0, 0, Effort::Full);
    for (number, function) in listing.functions.iter().enumerate() {
        let Some(function) = function else { continue };
        if size >= UNIT_SIZE || size > 0 && effort(function) != last {
            units.push(start..number);
            (start, size) = (number, 0);
        }
        (size, last) = (size + function.instructions.len(), effort(function));
    }
    units.push(start..listing.functions.len());
    units
}

/// An object file, or a text. The first unit exports the module's table as `symbol`.
pub fn emit(listing: &Listing, unit: Range<usize>, symbol: &str, options: &Options) -> Result<Vec<u8>> {
    target::initialize()?;
    let effort = listing.functions[unit.clone()].iter().flatten().next().map_or(Effort::Quick, effort);
    let machine = Machine::new(&options.cpu, effort)?;
    let context = Context::create();
    let tables = Tables::new(&context, listing, symbol, &machine);
    let functions = unit.clone().filter_map(|number| Some((number, listing.functions[number].as_ref()?)));
    let declared: Vec<_> =
        functions.map(|(number, function)| (tables.declare(number, function), function)).collect();
    if unit.start == 0 {
        tables.define_module();
    }
    let with_loops: Vec<_> =
        declared.into_iter().filter_map(|(own, function)| Body::define(&tables, own, function)).collect();
    machine.verify(&tables.module)?;
    with_loops
        .into_iter()
        .filter(|_| effort == Effort::Full)
        .try_for_each(|function| machine.run_on(function, LOOP_PASSES))?;
    machine.write(&tables.module, options.output)
}
