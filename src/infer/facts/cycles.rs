//! Which objects can be part of a cycle, and which can reach a finaliser.

use petgraph::graphmap::DiGraphMap;
use petgraph::{Direction, algo};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Initialisation;
use crate::infer::Solution;
use crate::infer::heap::{self, Slot};
use crate::infer::specs::SpecId;
use crate::infer::typed::{Body, Op};
use crate::infer::types::{Kind, Type, Var};

#[derive(Default)]
pub struct Lifetimes {
    pub finalizers: FxHashMap<Var, SpecId>,
    pub cyclic: FxHashSet<Var>,
    pub observable: FxHashSet<Var>,
    /// An edge goes to what an object can hold, and says whether it can be made after that object has escaped.
    graph: DiGraphMap<Var, bool>,
}

impl Lifetimes {
    pub fn new(solution: &Solution, initialisation: &Initialisation) -> Self {
        let mut lifetimes = Self::default();
        let mut graph = DiGraphMap::<Var, bool>::new();
        let mut pending = vec![];
        let mut resumed = FxHashSet::default();
        for (_, spec) in solution.live() {
            for inst in spec.body.insts() {
                let object = |value| solution.object(spec.body.ty(value));
                match inst.op {
                    Op::New { finalizer } => {
                        let made = inst.result.and_then(object);
                        lifetimes.finalizers.extend(made.map(|(_, var)| var).zip(finalizer));
                        pending.extend(made);
                    }
                    Op::Resume(body) if resumed.insert(body) => {
                        let Some((_, generator)) = object(inst.args[0]) else { continue };
                        for ty in locals(&solution.specs[body].body) {
                            add_edges(solution, &mut graph, generator, ty, true, &mut pending);
                        }
                    }
                    _ => {}
                }
            }
        }
        // A conversion can also make a tuple on the heap, which only a variable may hold.
        for (_, spec) in solution.live().filter(|_| !lifetimes.finalizers.is_empty()) {
            for ty in locals(&spec.body).into_iter().chain(spec.params.iter().copied()) {
                solution.heap.types.objects(ty, &mut pending);
            }
        }
        let (mut seen, mut tracebacks) = (FxHashSet::default(), vec![]);
        while let Some((kind, var)) = pending.pop() {
            let var = solution.heap.find(var);
            if !seen.insert(var) {
                continue;
            }
            for (slot, ty) in solution.heap.slots(var) {
                tracebacks.extend((slot == Slot::Field(heap::traceback_frames())).then_some(var));
                let is_mutable = match slot {
                    Slot::Field(name) => initialisation.mutable.contains(&(var, name)),
                    _ => kind != Kind::Instance(solution.heap.tuple_class),
                };
                add_edges(solution, &mut graph, var, ty, is_mutable, &mut pending);
            }
        }
        for component in algo::kosaraju_scc(&graph) {
            let members: FxHashSet<_> = component.iter().copied().collect();
            let mut edges = component.iter().flat_map(|&var| graph.edges(var));
            if edges.any(|(_, target, &is_mutable)| is_mutable && members.contains(&target)) {
                lifetimes.cyclic.extend(members);
            }
        }
        let mut holders: Vec<_> = lifetimes.finalizers.keys().copied().collect();
        if !holders.is_empty() {
            // An exception holds the variables of the frames that it has left, and so does its traceback.
            holders.extend(tracebacks);
            let mut exceptions = vec![];
            solution
                .heap
                .types
                .objects(solution.heap.peek(solution.heap.statics, Slot::Exceptions), &mut exceptions);
            holders.extend(exceptions.into_iter().map(|(_, var)| solution.heap.find(var)));
        }
        lifetimes.graph = graph;
        lifetimes.observable = lifetimes.holders_of(holders);
        lifetimes
    }

    /// These objects, and those that can reach them.
    pub fn holders_of(&self, mut pending: Vec<Var>) -> FxHashSet<Var> {
        let mut holders = FxHashSet::default();
        while let Some(var) = pending.pop() {
            if holders.insert(var) {
                pending.extend(self.graph.neighbors_directed(var, Direction::Incoming));
            }
        }
        holders
    }
}

/// The types that a suspended generator may hold, besides itself.
pub(super) fn locals(body: &Body) -> FxHashSet<Type> {
    let params = body.blocks.iter().skip(1).flat_map(|block| block.params.iter().copied());
    params.chain(body.insts().filter_map(|inst| inst.result)).map(|value| body.ty(value)).collect()
}

fn add_edges(
    solution: &Solution,
    graph: &mut DiGraphMap<Var, bool>,
    source: Var,
    held: Type,
    is_mutable: bool,
    pending: &mut Vec<(Kind, Var)>,
) {
    let mut objects = vec![];
    solution.heap.types.objects(held, &mut objects);
    for (kind, target) in objects {
        let target = solution.heap.find(target);
        let was_mutable = graph.edge_weight(source, target) == Some(&true);
        graph.add_edge(source, target, is_mutable || was_mutable);
        pending.push((kind, target));
    }
}
