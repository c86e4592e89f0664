//! What all units must agree on: who defines each function, and where the constants are.

use std::cmp::Reverse;

use indexmap::IndexSet;
use rustc_hash::FxHashMap;

use super::flow::Flow;
use super::shapes::{self, Shape};
use crate::abi;
use crate::ids::{EntityRef, Name, PrimaryMap, SecondaryMap};
use crate::mir::call_graph::{CallGraph, finalizers};
use crate::mir::{Constant, FuncId, LayoutId, Op, Program, Terminator, heat};

/// Optimised code is split into units of about this many MIR instructions, up to `USUAL_FULL_UNITS`. The
/// number of cores plays no part, so that a build is the same on every machine.
const FULL_UNIT_SIZE: usize = 400;
pub const USUAL_FULL_UNITS: usize = 4;
/// Past this there are more units, since LLVM is slower on a module that does not fit the processor's caches.
const LARGEST_UNIT: usize = 8000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    #[default]
    Quick,
    Full,
}

pub struct UnitPlan {
    pub effort: Effort,
    pub functions: Vec<FuncId>,
}

#[derive(Clone, Copy, Default)]
pub struct FunctionPlan {
    pub unit: usize,
    pub effort: Effort,

    /// Another unit refers to it.
    pub is_shared: bool,
    /// The runtime calls it, so it has C's calling convention.
    pub is_callback: bool,
    /// Its results end with a flag that says whether it raised.
    pub can_unwind: bool,
    pub can_return: bool,
}

pub struct Plan<'p> {
    pub program: &'p Program,
    /// The first is the *home* unit, which has the data, and the generators, whose frames it must size.
    pub units: Vec<UnitPlan>,
    pub functions: SecondaryMap<FuncId, FunctionPlan>,
    flows: Vec<Flow>,
    pub shapes: PrimaryMap<LayoutId, Shape>,
    pub has_finalizers: bool,
    /// All `str` constants, laid end to end, and where each starts.
    pub string_words: Vec<u64>,
    pub string_offsets: FxHashMap<Name, u32>,
    pub big_ints: IndexSet<Name>,
}

impl<'p> Plan<'p> {
    pub fn new(program: &'p Program, may_split: bool) -> Self {
        let graph = CallGraph::new(program);
        let heats = heat::of_functions(program, &graph);
        let flows =
            program.functions.iter().map(|(id, function)| Flow::new(program, function, heats[id])).collect();
        let mut plan = Self {
            program,
            units: Vec::new(),
            functions: SecondaryMap::new(),
            flows,
            shapes: shapes::of_all(program),
            has_finalizers: finalizers(program).next().is_some(),
            string_words: Vec::new(),
            string_offsets: FxHashMap::default(),
            big_ints: IndexSet::new(),
        };
        let is_used = graph.reachable_from(finalizers(program).chain([program.entry]));
        let used: Vec<FuncId> = program.functions.keys().filter(|&id| is_used[id]).collect();
        used.iter().for_each(|&id| plan.describe(id));
        if may_split {
            plan.split(&used);
        } else {
            plan.units.push(UnitPlan { effort: Effort::Full, functions: used.clone() });
        }
        plan.find_shared(&graph, &used);
        plan
    }

    pub fn flow(&self, id: FuncId) -> &Flow {
        &self.flows[id.index()]
    }

    fn describe(&mut self, id: FuncId) {
        let function = &self.program.functions[id];
        let is_generator = function.traits.resumes.is_some();
        let is_hot = self.flow(id).is_hot() || is_generator;
        let effort = if is_hot { Effort::Full } else { Effort::Quick };
        let mut plan = FunctionPlan { effort, can_return: is_generator, ..FunctionPlan::default() };
        for at in 0..self.flow(id).cfg.order.len() {
            let block = &function.blocks[self.flow(id).cfg.order[at]];
            plan.can_unwind |= block.terminator == Terminator::Unwind;
            plan.can_return |= matches!(block.terminator, Terminator::Return(_));
            for inst in &block.insts {
                match inst.op {
                    Op::Const(Constant::Str(text)) => self.add_string(text),
                    Op::Const(Constant::BigInt(digits)) => _ = self.big_ints.insert(digits),
                    _ => {}
                }
            }
        }
        self.functions[id] = plan;
    }

    fn add_string(&mut self, text: Name) {
        self.string_offsets.entry(text).or_insert_with(|| {
            let offset = size_of_val(&self.string_words[..]) as u32;
            self.string_words.extend(string_object(&text));
            offset
        });
    }

    fn split(&mut self, used: &[FuncId]) {
        let functions = &self.program.functions;
        let (mut full, quick): (Vec<_>, Vec<_>) =
            used.iter().copied().partition(|&id| self.functions[id].effort == Effort::Full);
        let total: usize = full.iter().map(|&id| functions[id].size()).sum();
        let count =
            total.div_ceil(FULL_UNIT_SIZE).min(USUAL_FULL_UNITS).max(total / LARGEST_UNIT).min(full.len());
        let mut shares = vec![(0, Vec::new()); count];
        full.sort_by_cached_key(|&id| {
            (functions[id].traits.resumes.is_none(), Reverse(functions[id].size()))
        });
        for id in full {
            let lightest = (0..count).min_by_key(|&index| shares[index].0);
            let index = lightest.filter(|_| functions[id].traits.resumes.is_none()).unwrap_or(0);
            shares[index].0 += functions[id].size();
            shares[index].1.push(id);
        }
        let full = shares.into_iter().map(|(_, functions)| UnitPlan { effort: Effort::Full, functions });
        let quick = UnitPlan { effort: Effort::Quick, functions: quick };
        self.units = full.chain([quick]).filter(|unit| !unit.functions.is_empty()).collect();
        for (index, unit) in self.units.iter_mut().enumerate() {
            unit.functions.sort_unstable();
            unit.functions.iter().for_each(|&id| self.functions[id].unit = index);
        }
    }

    fn find_shared(&mut self, graph: &CallGraph, used: &[FuncId]) {
        let program = self.program;
        for id in finalizers(program).chain([program.entry]) {
            self.functions[id].is_callback = id != program.entry;
            self.functions[id].is_shared = self.functions[id].unit != 0;
        }
        for &id in used {
            for &callee in &graph.callees[id] {
                self.functions[callee].is_shared |= self.functions[callee].unit != self.functions[id].unit;
            }
        }
    }
}

/// The words of an `abi::StrHeader` and the characters after it.
fn string_object(text: &str) -> Vec<u64> {
    let widest = text.chars().map(u32::from).max().unwrap_or(0);
    let width_shift = u8::from(widest > 0xFF) + u8::from(widest > 0xFFFF);
    let mut bytes = Vec::with_capacity(size_of::<abi::StrHeader>() + text.len());
    bytes.extend(abi::CONSTANT_COUNT.to_le_bytes());
    bytes.extend(abi::STR_LAYOUT.to_le_bytes());
    bytes.extend((text.chars().count() as u64).to_le_bytes());
    bytes.extend([0, 0, 0, 0, width_shift, u8::from(text.is_ascii()), 0, 0]);
    for point in text.chars().map(u32::from) {
        bytes.extend(&point.to_le_bytes()[..1 << width_shift]);
    }
    bytes.resize(bytes.len().next_multiple_of(8), 0);
    bytes.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word)).collect()
}
