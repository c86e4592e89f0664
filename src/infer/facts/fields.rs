//! Follows each new object until it escapes, to learn which fields are always set by then, and which are
//! never stored to afterwards.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ids::{EntityRef, Name, SecondaryMap};
use crate::infer::Solution;
use crate::infer::heap::Slot;
use crate::infer::specs::SpecId;
use crate::infer::typed::{BlockId, Body, Inst, Op, Terminator, Value};
use crate::infer::types::Var;

/// How many calls deep an object is followed.
const MAX_DEPTH: usize = 6;

#[derive(Default)]
pub struct Initialisation {
    /// Fields that need a flag that says whether they are set.
    pub maybe_unset: FxHashSet<(Var, Name)>,
    /// Fields that are stored to after their object has escaped. Only they can close a cycle.
    pub mutable: FxHashSet<(Var, Name)>,
}

/// The fields that are certainly set, or `None` once others may hold the object.
type State = Option<BTreeSet<Name>>;

/// One argument of one instruction.
type Place = (*const Inst, usize);

struct Follower<'a> {
    solution: &'a Solution,
    var: Var,
    facts: Initialisation,
    /// For each use of a new object, whether the object had always not escaped.
    is_early: FxHashMap<Place, bool>,
    summaries: FxHashMap<(SpecId, usize, BTreeSet<Name>), State>,
}

impl Initialisation {
    pub fn new(solution: &Solution) -> Self {
        let (facts, is_early, summaries) = Default::default();
        let mut follower = Follower { solution, var: solution.heap.statics, facts, is_early, summaries };
        for (_, spec) in solution.live() {
            for block in &spec.body.blocks {
                (0..block.insts.len())
                    .for_each(|index| follower.follow_new(&spec.body, &block.insts[index..]));
            }
        }
        follower.find_mutations();
        follower.facts
    }
}

impl Follower<'_> {
    /// If the first of `insts` makes an object, follows it to the end of the block.
    fn follow_new(&mut self, body: &Body, insts: &[Inst]) {
        let (Op::New { finalizer }, Some(object)) = (insts[0].op, insts[0].result) else { return };
        let Some((_, var)) = self.solution.object(body.ty(object)) else { return };
        self.var = var;
        let mut state = Some(BTreeSet::new());
        // A finaliser also sees an object whose `__init__` has raised.
        if finalizer.is_some() {
            self.escape(&mut state);
        }
        for inst in &insts[1..] {
            if state.as_ref().is_none_or(|set| self.fields().all(|name| set.contains(&name))) {
                return;
            }
            self.step(body, inst, object, &mut state, 0);
        }
        self.escape(&mut state);
    }

    fn fields(&self) -> impl Iterator<Item = Name> + use<'_> {
        self.solution.heap.slots(self.var).filter_map(|(slot, _)| match slot {
            Slot::Field(name) => Some(name),
            _ => None,
        })
    }

    fn escape(&mut self, state: &mut State) {
        if let Some(set) = state.take() {
            let unset: Vec<_> = self.fields().filter(|name| !set.contains(name)).collect();
            self.facts.maybe_unset.extend(unset.into_iter().map(|name| (self.var, name)));
        }
    }

    fn step(&mut self, body: &Body, inst: &Inst, object: Value, state: &mut State, depth: usize) {
        let mut uses = inst.args.iter().enumerate().filter(|&(_, &arg)| body.origin(arg) == object);
        let Some((position, _)) = uses.next() else { return };
        let is_only_use = uses.next().is_none();
        *self.is_early.entry((inst, position)).or_insert(true) &= state.is_some() && is_only_use;
        let Some(set) = state else { return };
        match inst.op {
            Op::StoreField(name) if position == 0 && is_only_use => _ = set.insert(name),
            Op::HasField(name) if !set.contains(&name) => _ = self.facts.maybe_unset.insert((self.var, name)),
            Op::HasField(_) | Op::LoadField(_) | Op::Keep | Op::Test(_) => {}
            Op::Array(..) if position == 0 && is_only_use => {}
            Op::Convert if inst.result.is_some_and(|result| body.origin(result) == object) => {}
            Op::Call(callee) if is_only_use && depth < MAX_DEPTH => {
                *state = self.through(callee, position, set.clone(), depth + 1);
            }
            _ => {
                self.is_early.insert((inst, position), false);
                self.escape(state);
            }
        }
    }

    /// The state after a call that is given the object as this parameter.
    fn through(&mut self, spec: SpecId, position: usize, set: BTreeSet<Name>, depth: usize) -> State {
        let body = &self.solution.specs[spec].body;
        let object = body.block(Body::ENTRY).params[position];
        if self.solution.object(body.ty(object)).is_none() {
            self.escape(&mut Some(set));
            return None;
        }
        let key = (spec, position, set);
        if let Some(known) = self.summaries.get(&key) {
            return known.clone();
        }
        let mut entries = SecondaryMap::<BlockId, Option<State>>::new();
        let mut pending = vec![(Body::ENTRY, Some(key.2.clone()))];
        let mut returned = None;
        while let Some((block, mut state)) = pending.pop() {
            if let Some(earlier) = entries[block].clone() {
                state = self.meet(earlier.clone(), state);
                if state == earlier {
                    continue;
                }
            }
            entries[block] = Some(state.clone());
            for inst in &body.block(block).insts {
                let before = state.clone();
                self.step(body, inst, object, &mut state, depth);
                pending.extend(inst.error.map(|error| (error, state.as_ref().and(before))));
            }
            let terminator = &body.block(block).terminator;
            let passed = match terminator {
                Terminator::Jump(_, args) => &args[..],
                Terminator::Return(result) => std::slice::from_ref(result),
                _ => &[],
            };
            if passed.iter().any(|&value| body.origin(value) == object) {
                self.escape(&mut state);
            }
            pending.extend(terminator.successors().into_iter().map(|next| (next, state.clone())));
            if let Terminator::Return(_) = terminator {
                returned = Some(match returned.take() {
                    Some(other) => self.meet(other, state),
                    None => state,
                });
            }
        }
        let after = returned.unwrap_or_else(|| Some(key.2.clone()));
        self.summaries.insert(key, after.clone());
        after
    }

    fn meet(&mut self, mut a: State, mut b: State) -> State {
        if let (Some(a), Some(b)) = (&a, &b) {
            return Some(a & b);
        }
        self.escape(&mut a);
        self.escape(&mut b);
        None
    }

    /// A store is part of construction only if every call on the way to it is.
    fn find_mutations(&mut self) {
        let solution = self.solution;
        let mut late_params = FxHashSet::default();
        let mut pending: BTreeSet<_> = solution.reached.order.iter().copied().collect();
        while let Some(id) = pending.pop_first() {
            let body = &solution.specs[id].body;
            for inst in body.insts() {
                // A function's parameters are its first values.
                let is_late = |late_params: &FxHashSet<_>, position: usize| {
                    self.is_early.get(&(inst as *const Inst, position)) != Some(&true)
                        || late_params.contains(&(id, body.origin(inst.args[position]).index()))
                };
                let field = |name| solution.object(body.ty(inst.args[0])).map(|(_, var)| (var, name));
                match inst.op {
                    Op::StoreField(name) if is_late(&late_params, 0) => {
                        self.facts.mutable.extend(field(name))
                    }
                    Op::DeleteField(name) => self.facts.maybe_unset.extend(field(name)),
                    Op::Call(callee) | Op::Resume(callee) => {
                        for position in 0..inst.args.len() {
                            if is_late(&late_params, position) && late_params.insert((callee, position)) {
                                pending.insert(callee);
                            }
                        }
                    }
                    _ => {}
                }
            }
        }
    }
}
