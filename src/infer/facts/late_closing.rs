//! A traceback holds the variables of the functions that it has left, so their generators close when it dies. One
//! that leaves a twin lives on in CPython, where it can hold nothing native.

use petgraph::graphmap::DiGraphMap;
use petgraph::visit::{Dfs, Reversed, Walker};
use rustc_hash::FxHashSet;

use super::{Initialisation, Lifetimes};
use crate::infer::Solution;
use crate::infer::specs::SpecId;
use crate::infer::typed::{Inst, Op};
use crate::resolve::Program;

/// The first place in each function of a twin where a traceback may get a generator whose closing CPython can see.
pub fn late_closings<'s>(program: &Program, solution: &'s Solution) -> Vec<(SpecId, &'s Inst)> {
    if !program.is_extension_twin() || !program.keep_locals {
        return vec![];
    }
    let insts = || solution.live().flat_map(|(id, spec)| spec.body.insts().map(move |inst| (id, inst)));
    let is_extern =
        |inst: &Inst, name: &str| matches!(inst.op, Op::Extern(id) if program.functions[id].name == name);
    // `None` stands for CPython's streams.
    let mut calls: DiGraphMap<Option<SpecId>, ()> = insts()
        .filter(|(_, inst)| inst.op.callee().is_some() || is_extern(inst, "host_write"))
        .map(|(id, inst)| (Some(id), inst.op.callee()))
        .collect();
    calls.add_node(None);
    let printers: FxHashSet<_> = Dfs::new(Reversed(&calls), None).iter(Reversed(&calls)).flatten().collect();
    let has_state = insts().any(|(_, inst)| is_extern(inst, "host_compare"));

    let lifetimes = Lifetimes::new(solution, &Initialisation::default());
    let seen = insts().filter_map(|(id, inst)| match inst.op {
        Op::Resume(body) if has_state || printers.contains(&body) => {
            let (_, generator) = solution.object(solution.specs[id].body.ty(inst.args[0]))?;
            lifetimes.finalizers.contains_key(&generator).then_some(generator)
        }
        _ => None,
    });
    let holders = lifetimes.holders_of(seen.collect());
    let first_in_each = solution.live().filter_map(|(id, spec)| {
        let holds = |inst: &&Inst| {
            inst.op == Op::KeepInTraceback && solution.has_any(spec.body.ty(inst.args[0]), &holders)
        };
        Some((id, spec.body.insts().find(holds)?))
    });
    first_in_each.collect()
}
