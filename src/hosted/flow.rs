//! What is known at each instruction: how it is reached, how often it runs, and which variables are set.

use std::cell::Cell;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use super::{Function, Op};

pub struct Flow {
    /// Whether control arrives from more than one place, or as an exception. A kernel adds the places that it
    /// leaves for.
    pub is_join: Vec<Cell<bool>>,
    pub heat: Vec<Heat>,
    variables: Vec<Option<Variables>>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Heat {
    /// It runs once, or can only lead to raising an exception.
    Cold,
    Usual,
    /// In a function so short that it is likely to be called often.
    Short,
    Loop,
}

/// In instructions.
const SHORT_FUNCTION: usize = 48;

/// Sets of the first 128 variables. Nothing is known about the others.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Variables {
    set: u128,
    unset: u128,
}

fn bit(index: u32) -> u128 {
    1u128.checked_shl(index).unwrap_or(0)
}

fn successors(function: &Function, at: usize) -> impl Iterator<Item = usize> {
    let op = &function.instructions[at].op;
    op.can_go_on().then_some(at + 1).into_iter().chain(op.target())
}

impl Flow {
    pub fn of(function: &Function) -> Self {
        let count = function.instructions.len();
        let edges = (0..count).flat_map(|from| successors(function, from).map(move |to| (from, to)));
        let mut graph = DiGraph::<(), (), usize>::with_capacity(count, 2 * count);
        (0..=count).for_each(|_| _ = graph.add_node(()));
        graph.extend_with_edges(edges);

        let arrivals = |at| graph.neighbors_directed(NodeIndex::new(at), petgraph::Incoming).count();
        let mut is_join: Vec<bool> = (0..count).map(|at| arrivals(at) + usize::from(at == 0) > 1).collect();
        function.handlers.iter().for_each(|handler| is_join[handler.target] = true);
        let mut heat = vec![Heat::Cold; count];
        let is_end = |&at: &usize| matches!(function.instructions[at].op, Op::Return | Op::Yield { .. });
        let cycles = kosaraju_scc(&graph).into_iter().filter(|cycle| cycle.len() > 1);
        let looping: Vec<_> = cycles.flatten().map(NodeIndex::index).collect();
        let mut pending: Vec<_> = (0..count).filter(is_end).chain(looping.iter().copied()).collect();
        while let Some(at) = pending.pop() {
            if std::mem::replace(&mut heat[at], Heat::Usual) == Heat::Cold {
                pending.extend(
                    graph.neighbors_directed(NodeIndex::new(at), petgraph::Incoming).map(NodeIndex::index),
                );
            }
        }
        if heat.iter().filter(|&&each| each == Heat::Usual).count() <= SHORT_FUNCTION {
            heat.iter_mut().filter(|each| **each == Heat::Usual).for_each(|each| *each = Heat::Short);
        }
        if function.flags & super::abi::HAS_OWN_VARIABLES == 0 {
            heat.fill(Heat::Cold);
        }
        looping.into_iter().for_each(|at| heat[at] = Heat::Loop);
        Self {
            is_join: is_join.into_iter().map(Cell::new).collect(),
            heat,
            variables: follow_variables(function),
        }
    }

    pub fn is_set(&self, at: usize, index: u32) -> bool {
        self.variables[at].is_some_and(|known| known.set & bit(index) != 0)
    }

    pub fn is_unset(&self, at: usize, index: u32) -> bool {
        self.variables[at].is_some_and(|known| known.unset & bit(index) != 0)
    }
}

fn follow_variables(function: &Function) -> Vec<Option<Variables>> {
    let all = |range: std::ops::Range<u32>| range.fold(0, |all, index| all | bit(index));
    // What is taken from a variable is later stored back, and may be nothing.
    let taken = function.instructions.iter().fold(0, |taken, each| match each.op {
        Op::TakeLocal(index) => taken | bit(index),
        _ => taken,
    });
    let first = Variables {
        set: all(0..function.parameters),
        unset: all(function.parameters..function.slots - function.free),
    };
    let mut known = vec![None; function.instructions.len() + 1];
    let mut pending = vec![(0, first)];
    while let Some((at, arriving)) = pending.pop() {
        let meet =
            |old: Variables| Variables { set: old.set & arriving.set, unset: old.unset & arriving.unset };
        let before = known[at].map_or(arriving, meet);
        let (Some(instruction), true) = (function.instructions.get(at), known[at] != Some(before)) else {
            continue;
        };
        known[at] = Some(before);
        let Variables { set, unset } = before;
        let after = match instruction.op {
            Op::StoreLocal(index) | Op::MakeCell(index) => {
                Variables { set: set | bit(index) & !taken, unset: unset & !bit(index) }
            }
            Op::ClearLocal(index) | Op::TakeLocal(index) => {
                Variables { set: set & !bit(index), unset: unset | bit(index) }
            }
            Op::LoadLocal { index, .. } => Variables { set: set | bit(index), unset },
            _ => before,
        };
        pending.extend(instruction.handler.map(|handler| (function.handlers[handler].target, before)));
        pending.extend(successors(function, at).map(|next| (next, after)));
    }
    known
}
