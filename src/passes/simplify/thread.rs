//! Sends an edge straight to where it is bound to go, through a copy of the few instructions on the way.
//!
//! This is what removes the flag of an inlined `T | Done`, and the state of a fused generator.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ids::SecondaryMap;
use crate::mir::cfg::Cfg;
use crate::mir::*;
use crate::passes::facts::{Fact, evaluate};

const MOST_BLOCKS: usize = 12;
const MOST_COST: usize = 8;
const CALL_COST: usize = 3;
/// How many blocks back to look for the branches that led to an edge.
const MOST_ASSUMPTIONS: usize = 3;

/// Blocks, each with the index of the edge by which it is left.
type Path = SmallVec<[(BlockId, usize); 4]>;

/// Gives whether anything changed.
pub fn run(function: &mut Function, facts: SecondaryMap<Value, Fact>) -> bool {
    if function.blocks.len() < 4 {
        return false;
    }
    let cfg = Cfg::new(function);
    let mut walker = Walker { cfg: &cfg, facts, undo: Vec::new() };
    let mut copies: FxHashMap<Path, BlockId> = FxHashMap::default();
    for &join in cfg.order.iter().filter(|&&block| cfg.predecessors(block).len() > 1) {
        for (from, index, path) in walker.paths_through(function, join) {
            let copy = *copies.entry(path).or_insert_with_key(|path| copy_path(function, path));
            function.blocks[from].terminator.edges_mut().nth(index).expect("it was just found").block = copy;
        }
    }
    if !copies.is_empty() {
        ssa::repair(function);
    }
    !copies.is_empty()
}

/// The copies define the same values as the originals.
fn copy_path(function: &mut Function, path: &Path) -> BlockId {
    let mut following = None;
    for &(block, index) in path.iter().rev() {
        let original = &function.blocks[block];
        let mut edge = original.terminator.edges().nth(index).expect("the path left by it").clone();
        edge.block = following.unwrap_or(edge.block);
        let copy = Block::new(original.params.clone(), original.insts.clone(), Terminator::Jump(edge));
        following = Some(function.blocks.push(copy));
    }
    following.expect("a path has a block")
}

struct Walker<'a> {
    /// Of the function before any change.
    cfg: &'a Cfg,
    facts: SecondaryMap<Value, Fact>,
    undo: Vec<(Value, Fact)>,
}

impl Walker<'_> {
    /// The edges into `join` that are worth threading, each as its block and index, with its path.
    fn paths_through(&mut self, function: &Function, join: BlockId) -> Vec<(BlockId, usize, Path)> {
        let mut paths = Vec::new();
        if !matches!(
            function.blocks[join].terminator,
            Terminator::Jump(_) | Terminator::Branch { .. } | Terminator::Switch { .. }
        ) {
            return paths;
        }
        let predecessors = self.cfg.predecessors(join);
        for from in predecessors.chunk_by(|left, right| left == right).map(|repeats| repeats[0]) {
            for (index, edge) in
                function.blocks[from].terminator.edges().enumerate().filter(|it| it.1.block == join)
            {
                self.assume_way_to(function, from, index);
                let path = self.walk(function, edge);
                self.undo.drain(..).rev().for_each(|(value, fact)| self.facts[value] = fact);
                if !path.is_empty() {
                    paths.push((from, index, path));
                }
            }
        }
        // Threading only some edges into a loop would peel it. That pays for the start of a state machine.
        if self.is_header(join) && paths.len() < predecessors.len() {
            let switches = |step: &(BlockId, usize)| {
                matches!(function.blocks[step.0].terminator, Terminator::Switch { .. })
            };
            paths.retain(|(from, _, path)| !self.cfg.is_retreating(*from, join) && path.iter().any(switches));
        }
        paths
    }

    fn is_header(&self, block: BlockId) -> bool {
        self.cfg.predecessors(block).last().is_some_and(|&from| self.cfg.is_retreating(from, block))
    }

    fn set(&mut self, value: Value, fact: Fact) {
        let old = std::mem::replace(&mut self.facts[value], fact);
        self.undo.push((value, old));
    }

    /// Notes the conditions that are known on this edge.
    fn assume_way_to(&mut self, function: &Function, mut block: BlockId, index: usize) {
        if let Terminator::Branch { condition, .. } = function.blocks[block].terminator {
            self.set(condition, Fact::Constant(Constant::Bool(index == 0)));
        }
        for _ in 0..MOST_ASSUMPTIONS {
            let &[from] = self.cfg.predecessors(block) else { return };
            if let Terminator::Branch { condition, then, .. } = &function.blocks[from].terminator {
                self.set(*condition, Fact::Constant(Constant::Bool(then.block == block)));
            }
            block = from;
        }
    }

    /// The way from this edge up to the last choice that is known, if that is cheap to copy.
    /// Inside a further loop, only the choice of a state machine counts.
    fn walk<'f>(&mut self, function: &'f Function, mut edge: &'f Edge) -> Path {
        let (mut path, mut decided, mut cost, mut has_entered_loop) = (Path::new(), 0, 0, false);
        while path.len() < MOST_BLOCKS && edge.block.as_u32() < self.cfg.block_count() as u32 {
            let block = &function.blocks[edge.block];
            has_entered_loop |= !path.is_empty() && self.is_header(edge.block);
            let passed: SmallVec<[Fact; 8]> = edge.args.iter().map(|&arg| self.facts[arg]).collect();
            block.params.iter().zip(passed).for_each(|(&param, fact)| self.set(param, fact));
            if !block.insts.iter().all(|inst| {
                cost += self.step(function, inst);
                cost <= MOST_COST
            }) {
                break;
            }
            let index = match &block.terminator {
                Terminator::Jump(_) => 0,
                Terminator::Branch { condition: operand, .. } | Terminator::Switch { value: operand, .. } => {
                    let Some(index) = self.facts[*operand].chosen_edge(&block.terminator) else { break };
                    if !has_entered_loop || matches!(block.terminator, Terminator::Switch { .. }) {
                        decided = path.len() + 1;
                    }
                    index
                }
                _ => break,
            };
            path.push((edge.block, index));
            edge = block.terminator.edges().nth(index).expect("it was chosen");
        }
        path.truncate(decided);
        path
    }

    /// Evaluates the instruction, and gives the cost of a copy.
    fn step(&mut self, function: &Function, inst: &Inst) -> usize {
        let mut is_folded = false;
        for &result in &inst.results {
            let fact = evaluate(inst, function.values[result], |arg| self.facts[arg]);
            is_folded = matches!(fact, Fact::Constant(_));
            self.set(result, fact);
        }
        match inst.op {
            _ if is_folded => 0,
            Op::Cast | Op::Keep => 0,
            Op::Call(_) => CALL_COST,
            // An object that is made in one place is easier to take apart.
            Op::New(_) => MOST_COST + 1,
            _ => 1,
        }
    }
}
