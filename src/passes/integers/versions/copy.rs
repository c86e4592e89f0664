//! Adds the fast copy of a region. It leaves values with two definitions, for `ssa::repair`.
//!
//! A guard that fails goes back to the last *checkpoint*, which is just after the last effect, and the
//! general copy does the work since then again. So many guards share one way out. The general copy of a loop
//! tries the fast one again at the next iteration.

use rustc_hash::FxHashMap;

use super::Region;
use super::guards::{Guard, Point};
use crate::ids::PrimaryMap;
use crate::mir::*;

type Externs = PrimaryMap<ExternId, Extern>;

pub fn add_fast_copy(function: &mut Function, externs: &Externs, region: &Region) {
    let header = region.blocks[0];
    let fast = region.blocks.iter().map(|&id| (id, function.blocks.push(Block::unreachable()))).collect();
    let mut copier = Copier { function, externs, region, fast, exits: FxHashMap::default(), last: header };
    let checkpoints = copier.checkpoints();
    for &id in &region.blocks {
        copier.copy(id, checkpoints[&id]);
    }
    let (exit, fast_header) = (copier.exit((header, 0)), copier.fast[&header]);
    copier.connect_exits();

    // The header is now empty, and leads to the general copy.
    copier.last = header;
    region.guards.on_entry.iter().for_each(|&guard| copier.check(guard, exit));
    let params = copier.function.blocks[header].params.clone();
    copier.function.blocks[copier.last].terminator = Terminator::Jump(Edge::new(fast_header, &params));
}

struct Copier<'a> {
    function: &'a mut Function,
    externs: &'a Externs,
    region: &'a Region,
    /// The first block of each block's copy.
    fast: FxHashMap<BlockId, BlockId>,
    /// The block through which the fast copy leaves for each checkpoint.
    exits: FxHashMap<Point, BlockId>,
    /// The block that is being filled.
    last: BlockId,
}

impl Copier<'_> {
    fn can_repeat(&self, inst: &Inst) -> bool {
        match inst.op {
            Op::Const(_) | Op::Cast | Op::Prim(_) => true,
            Op::LoadField(_) | Op::LoadGlobal(_) | Op::LoadItem(_) | Op::LoadRaw(..) => true,
            Op::Call(Callee::Extern(id)) => {
                self.externs[id].pure && !self.externs[id].consumes.contains(&true)
            }
            _ => false,
        }
    }

    /// The checkpoint at the start of each block: that of all its predecessors, or else its own.
    fn checkpoints(&self) -> FxHashMap<BlockId, Point> {
        let blocks = &self.region.blocks;
        let position: FxHashMap<BlockId, usize> = blocks.iter().copied().zip(0..).collect();
        let mut checkpoints = FxHashMap::from_iter([(blocks[0], (blocks[0], 0))]);
        for (at, &id) in blocks.iter().enumerate() {
            let successors = self.function.blocks[id].terminator.successors();
            let repeated = successors.filter(|next| position.get(next).is_some_and(|&to| to <= at));
            checkpoints.extend(repeated.map(|next| (next, (next, 0))));
        }
        for &id in blocks {
            let block = &self.function.blocks[id];
            let start = *checkpoints.entry(id).or_insert((id, 0));
            let effect = block.insts.iter().rposition(|inst| !self.can_repeat(inst));
            let end = effect.map_or(start, |at| (id, at + 1));
            for next in block.terminator.successors() {
                let offered =
                    if matches!(block.terminator, Terminator::Invoke { .. }) { (next, 0) } else { end };
                if *checkpoints.entry(next).or_insert(offered) != offered {
                    checkpoints.insert(next, (next, 0));
                }
            }
        }
        checkpoints
    }

    fn exit(&mut self, checkpoint: Point) -> BlockId {
        *self.exits.entry(checkpoint).or_insert_with(|| self.function.blocks.push(Block::unreachable()))
    }

    fn copy(&mut self, id: BlockId, mut checkpoint: Point) {
        let Block { params, mut insts, mut terminator } = self.function.blocks[id].clone();
        self.last = self.fast[&id];
        self.function.blocks[self.last].params = params;
        for at in 0..=insts.len() {
            for &guard in self.region.guards.inside.get(&(id, at)).into_iter().flatten() {
                let exit = self.exit(checkpoint);
                match guard {
                    Guard::OverwritesSmall => self.check_overwritten(&mut insts[at], exit),
                    _ => self.check(guard, exit),
                }
            }
            if let Some(inst) = insts.get(at) {
                self.function.blocks[self.last].insts.push(inst.clone());
                if !self.can_repeat(inst) {
                    checkpoint = (id, at + 1);
                }
            }
        }
        if let Terminator::Invoke { next, .. } = &mut terminator
            && !self.fast.contains_key(next)
        {
            *next = self.second_landing(id, *next);
        }
        terminator.map_successors(|next| self.fast.get(&next).copied().unwrap_or(next));
        self.function.blocks[self.last].terminator = terminator;
    }

    /// The block after a call has one predecessor, so each copy of the call gets its own before it.
    fn second_landing(&mut self, caller: BlockId, next: BlockId) -> BlockId {
        let results = self.function.blocks[next].params.clone();
        let landing = Block::new(results.clone(), Vec::new(), Terminator::Jump(Edge::new(next, &results)));
        let first = self.function.blocks.push(landing.clone());
        self.function.blocks[caller].terminator.map_successors(|to| if to == next { first } else { to });
        self.function.blocks.push(landing)
    }

    /// Splits the general copy at the checkpoints, later ones first.
    fn connect_exits(&mut self) {
        let mut exits: Vec<(Point, BlockId)> = self.exits.drain().collect();
        exits.sort_unstable();
        for ((block, at), exit) in exits.into_iter().rev() {
            let rest = self.function.split_block(block, at);
            self.function.blocks[block].terminator = Terminator::Jump(Edge::new(rest, &[]));
            self.function.blocks[exit].terminator = Terminator::Jump(Edge::new(rest, &[]));
        }
    }

    fn test(&mut self, prim: Prim, args: &[Value]) -> Value {
        self.function.append(self.last, Op::Prim(prim), args, Lane::Bool)
    }

    fn check(&mut self, guard: Guard, exit: BlockId) {
        let mut int =
            |value| self.function.append(self.last, Op::Const(Constant::int(value)), &[], Lane::Int);
        let (prim, args) = match guard {
            Guard::Small(value) => (Prim::IntIsSmall, vec![value]),
            Guard::Word(value) => (Prim::IntFitsWord, vec![value]),
            Guard::AtLeast(value, least) => (Prim::IntLe, vec![int(least), value]),
            Guard::AtMost(value, most) => (Prim::IntLe, vec![value, int(most)]),
            Guard::OverwritesSmall => return,
        };
        let holds = self.test(prim, &args);
        let condition = self.test(Prim::Likely, &[holds]);
        let next = self.function.blocks.push(Block::unreachable());
        self.function.blocks[self.last].terminator =
            Terminator::Branch { condition, then: Edge::new(next, &[]), otherwise: Edge::new(exit, &[]) };
        self.last = next;
    }

    fn check_overwritten(&mut self, store: &mut Inst, exit: BlockId) {
        let (load, plain) = match store.op {
            Op::StoreField(field, _) => (Op::LoadField(field), Op::StoreField(field, Store::Init)),
            Op::StoreItem(item, _) => (Op::LoadItem(item), Op::StoreItem(item, Store::Init)),
            _ => return,
        };
        let old = self.function.append(self.last, load, &store.args[..store.args.len() - 1], Lane::Int);
        self.check(Guard::Small(old), exit);
        store.op = plain;
    }
}
