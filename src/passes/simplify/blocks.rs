//! Skips empty blocks, and joins each block to a predecessor that is its only way in.

use crate::ids::EntityRef;
use crate::mir::{Block, BlockId, Edge, Function, Substitution, Terminator};

/// It leaves the blocks sorted.
pub fn straighten(function: &mut Function) {
    function.sort_blocks();
    if function.blocks.len() == 1 {
        return;
    }
    join_chains(function);
    if skip_empty_blocks(function) {
        function.sort_blocks();
        join_chains(function);
    }
    function.sort_blocks();
}

fn join_chains(function: &mut Function) {
    let mut way_counts = vec![0_u32; function.blocks.len()];
    for block in function.blocks.values() {
        block.terminator.successors().for_each(|successor| way_counts[successor.index()] += 1);
    }
    let mut substitution = Substitution::default();
    for id in function.blocks.keys() {
        while let Terminator::Jump(Edge { block: target, .. }) = function.blocks[id].terminator
            && way_counts[target.index()] == 1
        {
            let mut tail = std::mem::replace(&mut function.blocks[target], Block::unreachable());
            let head = &mut function.blocks[id];
            head.insts.append(&mut tail.insts);
            if let Terminator::Jump(edge) = std::mem::replace(&mut head.terminator, tail.terminator) {
                tail.params
                    .into_iter()
                    .zip(edge.args)
                    .for_each(|(param, arg)| substitution.insert(param, arg));
            }
        }
    }
    function.substitute(&substitution);
}

fn skip_empty_blocks(function: &mut Function) -> bool {
    let is_skippable = skippable_blocks(function);
    let mut has_changed = false;
    // Last first, so that a chain is already short when an earlier block looks down it.
    for id in function.blocks.keys().rev() {
        let mut terminator = std::mem::replace(&mut function.blocks[id].terminator, Terminator::Unwind);
        for edge in terminator.edges_mut().filter(|edge| is_skippable[edge.block.index()]) {
            let empty = &function.blocks[edge.block];
            let Terminator::Jump(onward) = &empty.terminator else { continue };
            let passed = |value| {
                empty.params.iter().position(|&param| param == value).map_or(value, |at| edge.args[at])
            };
            *edge =
                Edge { block: onward.block, args: onward.args.iter().map(|&value| passed(value)).collect() };
            has_changed = true;
        }
        has_changed |= remove_pointless_choice(function, &mut terminator);
        function.blocks[id].terminator = terminator;
    }
    has_changed
}

/// Those that only jump, and whose parameters are used by nothing but that jump.
fn skippable_blocks(function: &Function) -> Vec<bool> {
    let only_jumps =
        |block: &Block| block.insts.is_empty() && matches!(block.terminator, Terminator::Jump(_));
    let mut is_skippable: Vec<bool> = function.blocks.values().map(only_jumps).collect();
    let mut homes: Vec<Option<BlockId>> = Vec::new();
    for (id, block) in function.blocks.iter().filter(|(id, _)| is_skippable[id.index()]) {
        for param in &block.params {
            homes.resize(function.values.len(), None);
            homes[param.index()] = Some(id);
        }
    }
    if !homes.is_empty() {
        for (id, block) in &function.blocks {
            block.for_each_use(|value| {
                if let Some(home) = homes[value.index()].filter(|&home| home != id) {
                    is_skippable[home.index()] = false;
                }
            });
        }
    }
    is_skippable
}

/// A choice is pointless if its edges are all equal, apart from those to nowhere.
fn remove_pointless_choice(function: &Function, terminator: &mut Terminator) -> bool {
    if !matches!(terminator, Terminator::Branch { .. } | Terminator::Switch { .. }) {
        return false;
    }
    let leads_somewhere = |edge: &&Edge| {
        let target = &function.blocks[edge.block];
        !target.insts.is_empty() || target.terminator != Terminator::Unreachable
    };
    let mut edges = terminator.edges().filter(leads_somewhere);
    let only = edges.next().cloned();
    let is_pointless = edges.all(|edge| Some(edge) == only.as_ref());
    drop(edges);
    if is_pointless {
        *terminator = only.map_or(Terminator::Unreachable, Terminator::Jump);
    }
    is_pointless
}
