//! Which of a function's blocks deserve fast code.

use crate::mir::cfg::Cfg;

use crate::mir::heat::{BlockHeat, Heat};
use crate::mir::{BlockId, Function, Program};

pub struct Flow {
    pub cfg: Cfg,
    pub heat: Heat,
    blocks: BlockHeat,
}

impl Flow {
    pub fn new(program: &Program, function: &Function, heat: Heat) -> Self {
        let blocks = BlockHeat::new(program, function, heat);
        Self { cfg: Cfg::new(function), heat, blocks }
    }

    /// Whether any of it can run often.
    pub fn is_hot(&self) -> bool {
        self.heat == Heat::Hot || self.heat == Heat::Once && self.blocks.has_loop()
    }

    /// Whether a branch seldom goes there: it is for errors, or for ints that are not small.
    pub fn is_rare(&self, block: BlockId) -> bool {
        self.blocks.is_cold(block)
    }

    /// Whether calls to the runtime should take the place of inline fast paths.
    pub fn is_compact(&self, block: BlockId) -> bool {
        self.blocks.of(block) != Heat::Hot
    }

    pub fn is_in_loop(&self, block: BlockId) -> bool {
        self.blocks.is_in_loop(block)
    }
}
