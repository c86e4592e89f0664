//! Counts the depth of recursion against the limit.
//!
//! A function that is in a cycle, or between two, gets one more parameter: the depth that has not been
//! taken off `pyrt_depth_left`. The body of a generator cannot have one, so its resumer takes the depth off
//! for the time of the call. This runs before inlining, which therefore changes no count.

use crate::ids::SecondaryMap;
use crate::mir::call_graph::{CallGraph, finalizers};
use crate::mir::*;

const DEPTH_LEFT: &str = "pyrt_depth_left";
const RECURSION_ERROR: &str = "pyrt_recursion_error";
/// CPython does not count all the library's recursion, so that must not be what reaches the limit first.
const LIBRARY_SLACK: i64 = 50;

pub fn run(program: &mut Program) {
    let graph = CallGraph::new(program);
    if !program.functions.keys().any(|id| graph.is_recursive(id)) {
        return;
    }
    let limit = Limit {
        slacks: counted_functions(program, &graph),
        is_deep: deep_functions(program, &graph),
        depth_left: declare_depth_left(program),
        error: declare_error(program),
    };
    // The runtime calls these, so they keep their signatures.
    let mut is_root = SecondaryMap::new();
    finalizers(program).chain([program.entry]).for_each(|id| is_root[id] = true);
    for (id, function) in &mut program.functions {
        limit.instrument(id, function, &is_root);
    }
}

/// The functions whose calls count, each with how far past the limit it may go.
fn counted_functions(program: &Program, graph: &CallGraph) -> SecondaryMap<FuncId, Option<i64>> {
    let mut slacks = SecondaryMap::new();
    for (id, function) in &program.functions {
        if function.traits.is_user && graph.is_recursive(id) {
            slacks[id] = Some(0);
        }
    }
    // One function in each of the other cycles is enough.
    let rest = CallGraph::of_calls_to(program, |id| slacks[id].is_none());
    for cycle in rest.components.iter().filter(|component| rest.is_recursive(component[0])) {
        back_edge_targets(&rest, cycle[0]).into_iter().for_each(|id| slacks[id] = Some(LIBRARY_SLACK));
    }
    slacks
}

/// Every cycle in the component of `start` passes through one of these.
fn back_edge_targets(graph: &CallGraph, start: FuncId) -> Vec<FuncId> {
    let mut targets = Vec::new();
    let mut is_active = rustc_hash::FxHashMap::from_iter([(start, true)]);
    let mut stack = vec![(start, graph.callees[start].iter())];
    while let Some((id, callees)) = stack.last_mut() {
        let Some(&callee) = callees.find(|&&callee| graph.share_cycle(start, callee)) else {
            is_active.insert(*id, false);
            stack.pop();
            continue;
        };
        match is_active.get(&callee) {
            Some(true) => targets.push(callee),
            Some(false) => {}
            None => {
                is_active.insert(callee, true);
                stack.push((callee, graph.callees[callee].iter()));
            }
        }
    }
    targets
}

/// Those that both reach a cycle and are reached from one.
fn deep_functions(program: &Program, graph: &CallGraph) -> SecondaryMap<FuncId, bool> {
    let is_below_cycle = graph.reachable_from(program.functions.keys().filter(|&id| graph.is_recursive(id)));
    let mut is_deep = SecondaryMap::new();
    for id in graph.bottom_up().filter(|&id| is_below_cycle[id]) {
        is_deep[id] = graph.is_recursive(id) || graph.callees[id].iter().any(|&callee| is_deep[callee]);
    }
    is_deep
}

fn declare_depth_left(program: &mut Program) -> GlobalId {
    let declared = program.globals.iter().find(|(_, global)| global.name == DEPTH_LEFT).map(|(id, _)| id);
    declared.unwrap_or_else(|| program.globals.push(Global { name: DEPTH_LEFT.into(), lane: Lane::Word }))
}

fn declare_error(program: &mut Program) -> ExternId {
    let declared = program.externs.iter().find(|(_, it)| it.symbol == RECURSION_ERROR).map(|(id, _)| id);
    declared.unwrap_or_else(|| {
        program.externs.push(Extern {
            symbol: RECURSION_ERROR.into(),
            params: Vec::new(),
            consumes: Vec::new(),
            result: None,
            raises: true,
            never_returns: true,
            pure: false,
        })
    })
}

struct Limit {
    slacks: SecondaryMap<FuncId, Option<i64>>,
    is_deep: SecondaryMap<FuncId, bool>,
    depth_left: GlobalId,
    error: ExternId,
}

impl Limit {
    fn instrument(&self, id: FuncId, function: &mut Function, is_root: &SecondaryMap<FuncId, bool>) {
        let takes_depth = |id: FuncId| self.is_deep[id] && !is_root[id];
        let calls = function.blocks.values().flat_map(|block| block.callees());
        if !calls.filter_map(Callee::function).any(|callee| self.is_deep[callee]) {
            return;
        }
        let entry = function.entry();
        let body = function.split_block(entry, 0);
        let mut depth;
        let mut last = entry;
        if takes_depth(id) && function.traits.resumes.is_none() {
            depth = function.values.push(Lane::Word);
            function.blocks[entry].params.push(depth);
        } else {
            depth = word(function, entry, 0);
        }
        let blocks = function.blocks.keys();
        if let Some(slack) = self.slacks[id].filter(|_| function.traits.resumes.is_none()) {
            let unwind = function.blocks.push(Block::new(Vec::new(), Vec::new(), Terminator::Unwind));
            (last, depth) = self.count_call(function, entry, depth, slack, Edge::new(unwind, &[]));
        }
        function.blocks[last].terminator = Terminator::Jump(Edge::new(body, &[]));
        for block in blocks.skip(1) {
            for (callee, args) in function.blocks[block].calls_mut() {
                if matches!(*callee, Callee::Function(callee) if takes_depth(callee)) {
                    args.push(depth);
                }
            }
            if let Terminator::Invoke { callee: Callee::Resume(body), .. } = function.blocks[block].terminator
                && self.is_deep[id]
                && self.is_deep[body]
            {
                self.wrap_resume(function, block, depth, self.slacks[body]);
            }
        }
    }

    /// Ends the block with a check. Gives the block that follows when it passes, and the new depth.
    fn count_call(
        &self,
        function: &mut Function,
        block: BlockId,
        depth: Value,
        slack: i64,
        error: Edge,
    ) -> (BlockId, Value) {
        let left = function.append(block, Op::LoadGlobal(self.depth_left), &[], Lane::Word);
        let lenient = add(function, block, depth, -slack);
        let condition = function.append(block, Op::Prim(Prim::WordLt), &[lenient, left], Lane::Bool);
        let [passed, next] = [(); 2].map(|()| function.blocks.push(Block::unreachable()));
        let raise = Terminator::Invoke {
            callee: Callee::Extern(self.error),
            args: Values::new(),
            next,
            error,
            origin: Default::default(),
        };
        let failed = function.blocks.push(Block::new(Vec::new(), Vec::new(), raise));
        function.blocks[block].terminator =
            Terminator::Branch { condition, then: Edge::new(passed, &[]), otherwise: Edge::new(failed, &[]) };
        (passed, add(function, passed, depth, 1))
    }

    fn wrap_resume(&self, function: &mut Function, mut block: BlockId, mut depth: Value, slack: Option<i64>) {
        let mut invoke = std::mem::replace(&mut function.blocks[block].terminator, Terminator::Unreachable);
        let Terminator::Invoke { next, error, .. } = &mut invoke else { unreachable!("it resumes") };
        if let Some(slack) = slack {
            (block, depth) = self.count_call(function, block, depth, slack, error.clone());
        }
        self.adjust_left(function, block, Prim::WordSub, depth);
        function.split_block(*next, 0);
        function.split_edge(error);
        self.adjust_left(function, *next, Prim::WordAdd, depth);
        self.adjust_left(function, error.block, Prim::WordAdd, depth);
        function.blocks[block].terminator = invoke;
    }

    fn adjust_left(&self, function: &mut Function, block: BlockId, prim: Prim, depth: Value) {
        let left = function.append(block, Op::LoadGlobal(self.depth_left), &[], Lane::Word);
        let adjusted = function.append(block, Op::Prim(prim), &[left, depth], Lane::Word);
        function.blocks[block].insts.push(Inst::new(Op::StoreGlobal(self.depth_left), &[adjusted], &[]));
    }
}

fn word(function: &mut Function, block: BlockId, value: i64) -> Value {
    function.append(block, Op::Const(Constant::Word(value)), &[], Lane::Word)
}

fn add(function: &mut Function, block: BlockId, value: Value, amount: i64) -> Value {
    let amount = word(function, block, amount);
    function.append(block, Op::Prim(Prim::WordAdd), &[value, amount], Lane::Word)
}
