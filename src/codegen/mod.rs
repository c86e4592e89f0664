//! Turns MIR into machine code, through LLVM. `docs/runtime.md` describes what the code relies on.
//!
//! A [`plan::Plan`] shares the functions among *units*. Each is an LLVM module, and they are built side by side.

mod aliasing;
mod calls;
mod coroutines;
mod counts;
mod flow;
mod function;
pub mod hosted;
mod ints;
mod ir;
mod lines;
mod objects;
mod plan;
mod prims;
mod shapes;
mod tables;
mod target;
mod unit;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{iter, thread};

use anyhow::Result;
use inkwell::context::Context;
pub use target::{host_cpu, llvm_version};

use crate::mir::Program;
use plan::Plan;
use target::Machine;
use unit::Unit;

/// LLVM recurses over long chains of blocks and values.
const THREAD_STACK: usize = 256 << 20;
const MOST_THREADS: usize = plan::USUAL_FULL_UNITS + 1;

#[derive(Clone, Debug)]
pub struct Options {
    pub output: Output,
    pub cpu: Cpu,
    /// Whether to write line tables.
    pub debug: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Object,
    Llvm,
    Assembly,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cpu {
    /// Any processor of this architecture from the last fifteen years.
    Portable,
    Host,
    Named(String),
}

/// Object files that together define `main`, or a single text.
pub fn emit(program: &Program, options: &Options) -> Result<Vec<Vec<u8>>> {
    target::initialize()?;
    let plan = &Plan::new(program, options.output == Output::Object);
    let objects: Vec<_> = plan.units.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        let mine = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        for index in mine.take_while(|&index| index < objects.len()) {
            objects[index].get_or_init(|| emit_unit(plan, index, options));
        }
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(THREAD_STACK).spawn_scoped(scope, work);
        let threads = (0..objects.len().min(MOST_THREADS)).map(spawn).collect::<Result<Vec<_>, _>>()?;
        threads.into_iter().for_each(|it| it.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        anyhow::Ok(())
    })?;
    objects.into_iter().filter_map(OnceLock::into_inner).collect()
}

fn emit_unit(plan: &Plan, index: usize, options: &Options) -> Result<Vec<u8>> {
    let machine = Machine::new(&options.cpu, plan.units[index].effort)?;
    let context = Context::create();
    let unit = Unit::new(&context, plan, index, &machine, options.debug);
    let functions = plan.units[index].functions.iter().copied();
    let (generators, ordinary): (Vec<_>, Vec<_>) =
        functions.partition(|&id| plan.program.functions[id].traits.resumes.is_some());

    let frames = coroutines::define_all(&unit, &generators, &machine)?;
    for id in ordinary {
        function::define(&unit, id);
    }
    if unit.is_home() {
        tables::define(&unit, &frames);
    }
    if let Some(lines) = &unit.lines {
        lines.finish();
    }
    machine.finish(&unit.module, options.output)
}
