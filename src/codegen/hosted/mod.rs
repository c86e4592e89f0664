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

use anyhow::Result;
use inkwell::context::Context;

use super::Options;
use super::plan::Effort;
use super::target::{self, Machine};
use crate::hosted::Listing;
use body::Body;
use tables::Tables;

/// Only loops have branches that are worth threading.
const LOOP_PASSES: &str = "sroa,simplifycfg,early-cse,jump-threading,instsimplify,simplifycfg";

/// An object file that exports the module's table as `symbol`, or a text.
pub fn emit(listing: &Listing, symbol: &str, options: &Options) -> Result<Vec<u8>> {
    target::initialize()?;
    let machine = Machine::new(&options.cpu, Effort::Full)?;
    let context = Context::create();
    let tables = Tables::new(&context, listing, symbol, &machine);
    let define = |(number, function): (usize, &Option<_>)| Body::define(&tables, number, function.as_ref()?);
    let with_loops: Vec<_> = listing.functions.iter().enumerate().filter_map(define).collect();
    machine.verify(&tables.module)?;
    with_loops.into_iter().try_for_each(|function| machine.run_on(function, LOOP_PASSES))?;
    machine.write(&tables.module, options.output)
}
