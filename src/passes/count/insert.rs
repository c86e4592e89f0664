//! Places each `Retain` where a reference is handed over and still needed, and each `Release` at a last use.

use smallvec::SmallVec;

use super::Context;
use super::cleanup::Cleanups;
use super::ownership::{Holding, Ownership};
use crate::ids::EntityRef;
use crate::mir::cfg::Cfg;
use crate::mir::cold::{cold_blocks, doomed_blocks, raising_blocks};
use crate::mir::liveness::Liveness;
use crate::mir::*;

/// With `may_leak`, nothing is released on the way out with an exception.
pub fn run(context: &Context, function: &mut Function, cfg: &Cfg, ownership: &Ownership, may_leak: bool) {
    let mut uses = Vec::new();
    for (id, block) in &function.blocks {
        block.for_each_use(|value| uses.extend(ownership.anchor(value).map(|anchor| (anchor, id))));
    }
    let is_cold = cold_blocks(context.program, function, cfg);
    let mut is_abandoned = doomed_blocks(function, cfg);
    is_abandoned.iter_mut().zip(&is_cold).for_each(|(it, &is_cold)| *it &= may_leak && is_cold);
    let cleanups = Cleanups::new(function, &uses);
    let mut inserter = Inserter {
        context,
        ownership,
        cfg,
        liveness: Liveness::from_uses(function, cfg, uses),
        is_raising: raising_blocks(function, cfg),
        is_cold,
        is_abandoned,
        is_live: vec![false; function.values.len()],
        overdue: vec![Vec::new(); function.blocks.len()],
        prologues: vec![Vec::new(); function.blocks.len()],
        cleanups,
    };
    for &id in &cfg.order {
        inserter.visit(function, id);
    }
}

pub fn counted(op: Op, value: Value) -> Inst {
    Inst::new(op, &[value], &[])
}

struct Inserter<'a> {
    context: &'a Context<'a>,
    ownership: &'a Ownership,
    cfg: &'a Cfg,
    /// Of owned values, each of which also lives for the sake of those borrowed from it.
    liveness: Liveness,
    is_cold: Vec<bool>,
    is_raising: Vec<bool>,
    /// The program is sure to end after these blocks, so they release nothing.
    is_abandoned: Vec<bool>,
    /// By value, at the current point of the walk back through a block.
    is_live: Vec<bool>,
    /// The values that died on the way into a cold block, and that it releases when it is left.
    overdue: Vec<Vec<Value>>,
    prologues: Vec<Vec<Inst>>,
    cleanups: Cleanups,
}

/// The counts around one use of several values.
#[derive(Default)]
struct Handover {
    retains: Values,
    /// The owned values that are given away.
    moved: Values,
    /// Those that must last through the use, in order.
    needed: Values,
}

impl Inserter<'_> {
    /// `is_live` tells which owned values are needed afterwards.
    fn hand_over(
        &self,
        args: &[Value],
        consumes: impl Fn(usize) -> bool,
        is_live: impl Fn(Value) -> bool,
    ) -> Handover {
        let mut handover = Handover::default();
        let is_movable = |at: usize| consumes(at) && self.ownership.is_owned(args[at]);
        for anchor in
            (0..args.len()).filter(|&at| !is_movable(at)).filter_map(|at| self.ownership.anchor(args[at]))
        {
            if !handover.needed.contains(&anchor) {
                handover.needed.push(anchor);
            }
        }
        for (at, &arg) in args.iter().enumerate().filter(|(at, _)| consumes(*at)) {
            let root = self.ownership.root(arg);
            if is_movable(at)
                && !is_live(root)
                && !handover.needed.contains(&root)
                && !handover.moved.contains(&root)
            {
                handover.moved.push(root);
            } else if self.ownership.holding(arg) != Holding::Uncounted {
                handover.retains.push(arg);
            }
        }
        handover
    }

    fn visit(&mut self, function: &mut Function, id: BlockId) {
        let releases = !self.is_abandoned[id.index()];
        // Backwards.
        let mut out = Vec::new();
        let mut live = self.visit_terminator(function, id, &mut out);
        live.iter().for_each(|value| self.is_live[value.index()] = true);
        let block = &mut function.blocks[id];
        for inst in std::mem::take(&mut block.insts).into_iter().rev() {
            let consumes = |at| self.context.conventions.inst_consumes(self.context.program, &inst, at);
            let handover = self.hand_over(&inst.args, consumes, |value| self.is_live[value.index()]);
            let is_load = matches!(inst.op, Op::LoadField(_) | Op::LoadItem(_) | Op::LoadGlobal(_));
            let mut after: SmallVec<[Inst; 2]> = SmallVec::new();
            for &result in
                inst.results.iter().filter(|&&it| inst.op != Op::Cast && self.ownership.is_owned(it))
            {
                match (std::mem::take(&mut self.is_live[result.index()]), is_load) {
                    (true, true) => after.push(counted(Op::Retain, result)),
                    (false, false) => after.push(counted(Op::Release, result)),
                    _ => {}
                }
            }
            let dying = handover.needed.iter().filter(|value| !self.is_live[value.index()]);
            after.extend(dying.map(|&value| counted(Op::Release, value)));
            out.extend(after.into_iter().rev());
            if inst.op != Op::Keep {
                out.push(inst);
            }
            out.extend(handover.retains.iter().map(|&value| counted(Op::Retain, value)));
            for value in handover.needed.into_iter().chain(handover.moved) {
                self.is_live[value.index()] = true;
                live.push(value);
            }
        }
        let unused = block
            .params
            .iter()
            .filter(|&&param| self.ownership.is_owned(param) && !self.is_live[param.index()]);
        out.extend(unused.rev().map(|&param| counted(Op::Release, param)));
        out.extend(std::mem::take(&mut self.prologues[id.index()]).into_iter().rev());
        out.retain(|inst| releases || inst.op != Op::Release);
        out.reverse();
        block.insts = out;
        live.iter().for_each(|value| self.is_live[value.index()] = false);
    }

    /// Gives the owned values that it needs.
    fn visit_terminator(&mut self, function: &mut Function, id: BlockId, out: &mut Vec<Inst>) -> Vec<Value> {
        let mut held = self.liveness.live_out(function, id);
        let mut terminator = std::mem::replace(&mut function.blocks[id].terminator, Terminator::Unreachable);
        held.extend(
            terminator.edges().flat_map(|edge| &edge.args).filter_map(|&arg| self.ownership.anchor(arg)),
        );
        let consumes =
            |at| self.context.conventions.terminator_consumes(self.context.program, &terminator, at);
        let handover = self.hand_over(terminator.operands(), consumes, |value| held.contains(&value));
        held.extend(handover.needed);
        let live = [held.as_slice(), &handover.moved].concat();
        held.append(&mut self.overdue[id.index()]);
        held.sort_unstable();
        held.dedup();
        match &terminator {
            Terminator::Return(_) => out.extend(held.iter().map(|&value| counted(Op::Release, value))),
            Terminator::Unwind if !held.is_empty() && !self.is_abandoned[id.index()] => {
                function.blocks[id].terminator =
                    Terminator::Jump(self.cleanups.before_unwind(function, &held));
                return live;
            }
            &Terminator::Invoke { next, .. } => {
                let dying =
                    held.iter().copied().filter(|&value| !self.liveness.is_live_in(next, value)).collect();
                self.enter_alone(function, next, dying);
            }
            _ => {}
        }
        out.extend(handover.retains.iter().map(|&value| counted(Op::Retain, value)));
        terminator.edges_mut().for_each(|edge| self.visit_edge(function, edge, &held));
        function.blocks[id].terminator = terminator;
        live
    }

    fn visit_edge(&mut self, function: &mut Function, edge: &mut Edge, held: &[Value]) {
        let target = edge.block;
        let is_live = |value| self.liveness.is_live_in(target, value);
        let consumes = |at: usize| self.ownership.is_owned(function.blocks[target].params[at]);
        let (mut retains, mut moved) = (Vec::new(), Values::new());
        for (_, &arg) in edge.args.iter().enumerate().filter(|(at, _)| consumes(*at)) {
            let root = self.ownership.root(arg);
            if self.ownership.is_owned(arg) && !is_live(root) && !moved.contains(&root) {
                moved.push(root);
            } else if self.ownership.holding(arg) != Holding::Uncounted {
                retains.push(counted(Op::Retain, arg));
            }
        }
        let mut dying: Vec<Value> = Vec::new();
        if !self.is_abandoned[target.index()] {
            dying.extend(held.iter().filter(|&&value| !is_live(value) && !moved.contains(&value)));
        }
        if self.cfg.predecessors(target).len() == 1 && retains.is_empty() {
            self.enter_alone(function, target, dying);
        } else if self.is_cold[target.index()] && retains.is_empty() {
            *edge = self.cleanups.on_edge(function, edge.clone(), &dying);
        } else if !retains.is_empty() || !dying.is_empty() {
            function.split_edge(edge);
            retains.extend(dying.iter().rev().map(|&value| counted(Op::Release, value)));
            function.blocks[edge.block].insts = retains;
        }
    }

    /// Releases what dies on the only way into a block. A cold one puts that off, to share it with others.
    fn enter_alone(&mut self, function: &Function, target: BlockId, dying: Vec<Value>) {
        let at = target.index();
        let is_patient =
            self.is_raising[at] || !self.context.has_finalizers && function.traits.resumes.is_none();
        let block = &function.blocks[target];
        let is_dead_end = block.insts.is_empty() && block.terminator == Terminator::Unreachable;
        if is_dead_end || self.is_cold[at] && is_patient {
            self.overdue[at] = dying;
        } else {
            self.prologues[at] = dying.iter().rev().map(|&value| counted(Op::Release, value)).collect();
        }
    }
}
