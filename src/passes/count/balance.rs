//! Checks the counts of a function: on every path, each reference that it gets is given up exactly once,
//! and an owned value is not used afterwards.

use std::collections::BTreeMap;

use super::Context;
use super::ownership::{Holding, Ownership};
use crate::ids::EntityRef;
use crate::mir::cfg::Cfg;
use crate::mir::cold::doomed_blocks;
use crate::mir::{Function, Op, Terminator, Value};

/// The references that are held, by root.
#[derive(Clone, Default, PartialEq)]
struct Held(BTreeMap<Value, u32>);

impl Held {
    fn gain(&mut self, ownership: &Ownership, value: Value) {
        *self.0.entry(ownership.root(value)).or_default() += 1;
    }

    fn lose(&mut self, ownership: &Ownership, value: Value) -> Result<(), String> {
        let root = ownership.root(value);
        match self.0.remove(&root) {
            None if ownership.holding(value) != Holding::Uncounted => {
                return Err(format!("{value} is not held"));
            }
            Some(count) if count > 1 => drop(self.0.insert(root, count - 1)),
            _ => {}
        }
        Ok(())
    }

    fn spend(
        &mut self,
        ownership: &Ownership,
        args: &[Value],
        consumes: impl Fn(usize) -> bool,
    ) -> Result<(), String> {
        let is_dead =
            |arg: &&Value| ownership.is_owned(**arg) && !self.0.contains_key(&ownership.root(**arg));
        if let Some(dead) = args.iter().find(is_dead) {
            return Err(format!("{dead} is used after its release"));
        }
        (0..args.len()).filter(|&at| consumes(at)).try_for_each(|at| self.lose(ownership, args[at]))
    }
}

pub fn check(
    context: &Context,
    function: &Function,
    ownership: &Ownership,
    may_leak: bool,
) -> Result<(), String> {
    let Context { program, conventions, .. } = context;
    let cfg = Cfg::new(function);
    let is_doomed = doomed_blocks(function, &cfg);
    let mut entries: Vec<Option<Held>> = vec![None; function.blocks.len()];
    for &id in cfg.order.iter().filter(|id| !(may_leak && is_doomed[id.index()])) {
        let block = &function.blocks[id];
        let here = |fault: String| format!("{id}: {fault}");
        let mut held = entries[id.index()].clone().unwrap_or_default();
        block
            .params
            .iter()
            .filter(|&&param| ownership.is_owned(param))
            .for_each(|&param| held.gain(ownership, param));
        for inst in &block.insts {
            match inst.op {
                Op::Retain => held.gain(ownership, inst.args[0]),
                Op::Release => held.lose(ownership, inst.args[0]).map_err(here)?,
                _ => held
                    .spend(ownership, &inst.args, |at| conventions.inst_consumes(program, inst, at))
                    .map_err(here)?,
            }
            if !matches!(inst.op, Op::Cast | Op::LoadField(_) | Op::LoadItem(_) | Op::LoadGlobal(_)) {
                inst.results
                    .iter()
                    .filter(|&&it| ownership.is_owned(it))
                    .for_each(|&it| held.gain(ownership, it));
            }
        }
        let terminator = &block.terminator;
        held.spend(ownership, terminator.operands(), |at| {
            conventions.terminator_consumes(program, terminator, at)
        })
        .map_err(here)?;
        if matches!(terminator, Terminator::Return(_) | Terminator::Unwind | Terminator::Suspend(_))
            && let Some(leaked) = held.0.keys().next()
        {
            return Err(here(format!("{leaked} leaks")));
        }
        let mut ways = Vec::new();
        if let Terminator::Invoke { next, .. } = terminator {
            ways.push((*next, held.clone()));
        }
        for edge in terminator.edges() {
            let (mut passed, params) = (held.clone(), &function.blocks[edge.block].params);
            (0..params.len())
                .filter(|&at| ownership.is_owned(params[at]))
                .try_for_each(|at| passed.lose(ownership, edge.args[at]))
                .map_err(here)?;
            ways.push((edge.block, passed));
        }
        for (target, held) in ways.into_iter().filter(|(target, _)| !(may_leak && is_doomed[target.index()]))
        {
            if *entries[target.index()].get_or_insert_with(|| held.clone()) != held {
                return Err(here(format!("the ways into {target} hold different references")));
            }
        }
    }
    Ok(())
}
