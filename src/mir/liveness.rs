//! Which values are still needed at the start of each block.

use super::cfg::Cfg;
use super::{BlockId, Function, Value};
use crate::ids::EntityRef;

/// Takes time in proportion to the total size of the sets.
pub struct Liveness {
    live_in: Vec<Vec<Value>>,
}

impl Liveness {
    /// Of the values that `is_tracked` picks.
    pub fn new(function: &Function, cfg: &Cfg, is_tracked: impl Fn(Value) -> bool) -> Self {
        let mut uses = Vec::new();
        for &block in &cfg.order {
            function.blocks[block].for_each_use(|value| {
                if is_tracked(value) {
                    uses.push((value, block));
                }
            });
        }
        Self::from_uses(function, cfg, uses)
    }

    /// With these as the only uses. A value's definition dominates each block that it is paired with.
    pub fn from_uses(function: &Function, cfg: &Cfg, mut uses: Vec<(Value, BlockId)>) -> Self {
        let mut homes = vec![function.entry(); function.values.len()];
        for &block in &cfg.order {
            for value in function.blocks[block].definitions() {
                homes[value.index()] = block;
            }
        }
        uses.retain(|&(value, block)| homes[value.index()] != block);
        uses.sort_unstable_by_key(|&(value, _)| value.as_u32());
        let mut live_in: Vec<Vec<Value>> = vec![Vec::new(); function.blocks.len()];
        let mut stack = Vec::new();
        for (value, block) in uses {
            stack.push(block);
            while let Some(block) = stack.pop() {
                let live = &mut live_in[block.index()];
                if block != homes[value.index()] && live.last() != Some(&value) {
                    live.push(value);
                    stack.extend_from_slice(cfg.predecessors(block));
                }
            }
        }
        Self { live_in }
    }

    /// Sorted, and without the block's own parameters.
    pub fn live_in(&self, block: BlockId) -> &[Value] {
        &self.live_in[block.index()]
    }

    pub fn is_live_in(&self, block: BlockId, value: Value) -> bool {
        self.live_in(block).binary_search(&value).is_ok()
    }

    /// What the successors need, sorted. Being an argument of the terminator does not count.
    pub fn live_out(&self, function: &Function, block: BlockId) -> Vec<Value> {
        let successors = function.blocks[block].terminator.successors();
        let mut live: Vec<Value> =
            successors.flat_map(|successor| self.live_in(successor)).copied().collect();
        live.sort();
        live.dedup();
        live
    }
}
