//! Decides which values hold a reference of their own.
//!
//! A loaded value needs none while its owner is alive and nothing can take it out of its place. So a use of
//! it counts as a use of its owner. A block parameter needs none if all that it is given is borrowed from one
//! owner. Everything starts out borrowed, and becomes owned when that proves unsafe.

use rustc_hash::FxHashMap;

use super::Context;
use super::conventions::roots;
use crate::ids::EntityRef;
use crate::mir::cfg::{Cfg, Dominators};
use crate::mir::liveness::Liveness;
use crate::mir::*;
use crate::passes::effects::{Place, Places, drops};

#[derive(Clone, Copy, PartialEq)]
pub enum Holding {
    /// Raw, or never a pointer.
    Uncounted,
    Owned,
    /// A constant, or a parameter that the caller keeps alive.
    Lent,
    /// Valid until its place is overwritten or its owner dies.
    Loaded {
        place: Place,
        owner: Option<Value>,
    },
    /// A block parameter, valid while this owned value lives and the places on the way from it are untouched.
    Joined {
        anchor: Option<Value>,
    },
}

pub struct Ownership {
    roots: Vec<Value>,
    /// Of roots.
    holdings: Vec<Holding>,
    /// The places that each joined value depends on.
    guards: FxHashMap<Value, Places>,
}

impl Ownership {
    pub fn infer(context: &Context, id: FuncId, function: &Function, cfg: &Cfg) -> Self {
        let holdings = optimistic_holdings(context, id, function);
        let mut this = Self { roots: roots(function), holdings, guards: FxHashMap::default() };
        let mut joins = None;
        loop {
            if this.holdings.iter().any(|holding| matches!(holding, Holding::Joined { .. })) {
                joins.get_or_insert_with(|| Joins::new(function, cfg)).settle(context, function, &mut this);
            }
            if !this.own_unsafe_values(context, id, function, cfg) {
                return this;
            }
        }
    }

    pub fn root(&self, value: Value) -> Value {
        self.roots[value.index()]
    }

    pub fn holding(&self, value: Value) -> Holding {
        self.holdings[self.root(value).index()]
    }

    pub fn is_owned(&self, value: Value) -> bool {
        self.holding(value) == Holding::Owned
    }

    /// The root of the value, then each value that must outlive the one before.
    fn chain(&self, value: Value) -> impl Iterator<Item = Value> {
        std::iter::successors(Some(self.root(value)), |&link| match self.holding(link) {
            Holding::Loaded { owner, .. } | Holding::Joined { anchor: owner } => {
                owner.map(|owner| self.root(owner))
            }
            _ => None,
        })
    }

    /// The owned value that keeps this one alive, which may be its own root.
    pub fn anchor(&self, value: Value) -> Option<Value> {
        self.chain(value).last().filter(|&last| self.is_owned(last))
    }

    fn depends_on(&self, value: Value, places: &Places) -> bool {
        match self.holding(value) {
            Holding::Loaded { place, .. } => places.contains(place),
            Holding::Joined { .. } => self.guards.get(&value).is_some_and(|guards| guards.intersects(places)),
            _ => false,
        }
    }

    /// Gives whether there were any.
    fn own_unsafe_values(&mut self, context: &Context, id: FuncId, function: &Function, cfg: &Cfg) -> bool {
        let dropped = &context.effects.changes(id).drops;
        let is_at_risk: Vec<bool> =
            function.values.keys().map(|value| self.depends_on(value, dropped)).collect();
        if !is_at_risk.contains(&true) {
            return false;
        }
        let at_risk = |value: Value| self.chain(value).filter(|link| is_at_risk[link.index()]);
        let mut uses = Vec::new();
        for (block_id, block) in &function.blocks {
            block.for_each_use(|value| uses.extend(at_risk(value).map(|link| (link, block_id))));
        }
        let liveness = Liveness::from_uses(function, cfg, uses);
        let mut is_unsafe = vec![false; function.values.len()];
        let mut own_if_dropped = |live: &mut Vec<Value>, places: &Places| {
            live.extract_if(.., |value| self.depends_on(*value, places))
                .for_each(|value| is_unsafe[value.index()] = true);
        };
        let add_use = |live: &mut Vec<Value>, value: Value| {
            at_risk(value).for_each(|link| {
                if !live.contains(&link) {
                    live.push(link);
                }
            });
        };
        for (block_id, block) in &function.blocks {
            let mut live = liveness.live_out(function, block_id);
            block.terminator.for_each_use(|value| add_use(&mut live, value));
            if let Terminator::Invoke { callee: Callee::Function(callee) | Callee::Resume(callee), .. } =
                block.terminator
            {
                own_if_dropped(&mut live, &context.effects.changes(callee).drops);
            }
            for inst in block.insts.iter().rev() {
                live.retain(|value| !inst.results.contains(value));
                // A store is done with its operands by the time it releases anything. A callee may not be.
                if drops(context.program, inst.op) && !live.is_empty() {
                    let mut places = Places::default();
                    context
                        .effects
                        .written(context.program, inst.op)
                        .into_iter()
                        .for_each(|place| places.insert(place));
                    own_if_dropped(&mut live, &places);
                }
                inst.args.iter().for_each(|&arg| add_use(&mut live, arg));
                if let Op::Call(Callee::Function(callee) | Callee::Resume(callee)) = inst.op {
                    own_if_dropped(&mut live, &context.effects.changes(callee).drops);
                }
            }
        }
        for (holding, _) in self.holdings.iter_mut().zip(&is_unsafe).filter(|(_, is_unsafe)| **is_unsafe) {
            *holding = Holding::Owned;
        }
        is_unsafe.contains(&true)
    }
}

fn optimistic_holdings(context: &Context, id: FuncId, function: &Function) -> Vec<Holding> {
    let Context { program, effects, conventions, .. } = context;
    let mut holdings = vec![Holding::Owned; function.values.len()];
    for edge in function.blocks.values().flat_map(|block| block.terminator.edges()) {
        for param in &function.blocks[edge.block].params {
            holdings[param.index()] = Holding::Joined { anchor: None };
        }
    }
    for (position, param) in function.params().iter().enumerate() {
        if !conventions.consumes(program, Callee::Function(id), position) {
            holdings[param.index()] = Holding::Lent;
        }
    }
    let roots = roots(function);
    for inst in function.blocks.values().flat_map(|block| &block.insts) {
        if let Op::Const(_) = inst.op {
            holdings[inst.results[0].index()] = Holding::Lent;
        }
        let Some(place) = effects.read(program, inst.op) else { continue };
        let owner = inst.args.first().copied();
        // Borrowing keeps the owner alive for longer, which a finaliser could see.
        let delays_death = match inst.op {
            Op::LoadField(Field { layout, .. })
            | Op::LoadItem(Item { array: ArrayRef { layout, .. }, .. }) => {
                context.has_finalizers
                    && program.layouts[layout].observable
                    && holdings[roots[inst.args[0].index()].index()] != Holding::Lent
            }
            _ => false,
        };
        if !delays_death && !effects.volatile.drops.contains(place) {
            holdings[inst.results[0].index()] = Holding::Loaded { place, owner };
        }
    }
    for value in function.values.keys().filter(|&value| !context.pointers.may_point(id, value)) {
        holdings[value.index()] = Holding::Uncounted;
    }
    holdings
}

struct Joins {
    dominators: Dominators,
    homes: Vec<BlockId>,
    /// An anchor could then be needed across a suspension, where only what has been spilled may live.
    suspends: bool,
}

impl Joins {
    fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut homes = vec![function.entry(); function.values.len()];
        for (id, block) in &function.blocks {
            block.definitions().for_each(|value| homes[value.index()] = id);
        }
        Self { dominators: Dominators::new(cfg), homes, suspends: function.traits.resumes.is_some() }
    }

    /// Finds the anchor and the guards of each joined value, or makes it owned.
    fn settle(&self, context: &Context, function: &Function, ownership: &mut Ownership) {
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for edge in function.blocks.values().flat_map(|block| block.terminator.edges()) {
                for (&param, &arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                    has_changed |= self.pass(context, ownership, param, arg);
                }
            }
        }
    }

    /// Gives whether that changed anything about the parameter.
    fn pass(&self, context: &Context, ownership: &mut Ownership, param: Value, arg: Value) -> bool {
        let before @ Holding::Joined { anchor: known } = ownership.holding(param) else { return false };
        let offered = ownership.anchor(arg);
        let outlives = |anchor: Value| {
            let (above, below) = (self.homes[anchor.index()], self.homes[param.index()]);
            !context.has_finalizers
                && !self.suspends
                && above != below
                && self.dominators.dominates(above, below)
        };
        if offered.is_some_and(|offered| !outlives(offered) || known.is_some_and(|known| known != offered)) {
            ownership.holdings[param.index()] = Holding::Owned;
            return true;
        }
        let mut guards = ownership.guards.get(&param).cloned().unwrap_or_default();
        for link in ownership.chain(arg) {
            match ownership.holding(link) {
                Holding::Loaded { place, .. } => guards.insert(place),
                Holding::Joined { .. } => {
                    ownership.guards.get(&link).into_iter().for_each(|it| guards.extend(it))
                }
                _ => {}
            }
        }
        let after = Holding::Joined { anchor: known.or(offered) };
        ownership.holdings[param.index()] = after;
        let has_grown = ownership.guards.get(&param) != Some(&guards);
        ownership.guards.insert(param, guards);
        has_grown || after != before
    }
}
