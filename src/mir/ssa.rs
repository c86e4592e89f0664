//! Restores single assignment.
//!
//! A pass may treat values as variables for a while: copy blocks without renaming anything, or assign with
//! a `Cast`, which copies when the lanes are equal. Every path to a use must pass some definition.

use smallvec::SmallVec;

use super::cfg::{Cfg, Dominators};
use super::{BlockId, Function, Value};
use crate::ids::EntityRef;

/// Gives each definition of a value that has several its own name, and joins them with block parameters.
/// It also sorts the blocks.
pub fn repair(function: &mut Function) {
    function.sort_blocks();
    let variables = Variables::find(function);
    if variables.list.is_empty() {
        return;
    }
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let joins = place_joins(&variables, &cfg, &dominators);
    rename(function, &variables, &joins, &dominators);
}

struct Variable {
    value: Value,
    defined_in: SmallVec<[BlockId; 4]>,
    /// The blocks that use it before they define it.
    exposed_in: SmallVec<[BlockId; 4]>,
}

struct Variables {
    list: Vec<Variable>,
    indices: Vec<Option<u32>>,
}

impl Variables {
    fn find(function: &Function) -> Self {
        let mut this = Self { list: Vec::new(), indices: vec![None; function.values.len()] };
        let mut is_defined = vec![false; function.values.len()];
        for value in function.blocks.values().flat_map(|block| block.definitions()) {
            if std::mem::replace(&mut is_defined[value.index()], true) && this.index(value).is_none() {
                this.indices[value.index()] = Some(this.list.len() as u32);
                this.list.push(Variable { value, defined_in: SmallVec::new(), exposed_in: SmallVec::new() });
            }
        }
        for (id, block) in &function.blocks {
            block.params.iter().for_each(|&value| this.note_definition(value, id));
            for inst in &block.insts {
                inst.args.iter().for_each(|&value| this.note_use(value, id));
                inst.results.iter().for_each(|&value| this.note_definition(value, id));
            }
            block.terminator.for_each_use(|value| this.note_use(value, id));
        }
        this
    }

    fn index(&self, value: Value) -> Option<usize> {
        self.indices[value.index()].map(|index| index as usize)
    }

    fn note_definition(&mut self, value: Value, block: BlockId) {
        if let Some(index) = self.index(value)
            && self.list[index].defined_in.last() != Some(&block)
        {
            self.list[index].defined_in.push(block);
        }
    }

    fn note_use(&mut self, value: Value, block: BlockId) {
        if let Some(index) = self.index(value)
            && self.list[index].defined_in.last() != Some(&block)
        {
            self.list[index].exposed_in.push(block);
        }
    }
}

fn dominance_frontiers(cfg: &Cfg, dominators: &Dominators) -> Vec<SmallVec<[BlockId; 4]>> {
    let mut frontiers: Vec<SmallVec<[BlockId; 4]>> = vec![SmallVec::new(); cfg.block_count()];
    for &join in &cfg.order {
        for &predecessor in cfg.predecessors(join) {
            let mut runner = Some(predecessor);
            while let Some(block) = runner
                && runner != dominators.parent(join)
                && frontiers[block.index()].last() != Some(&join)
            {
                frontiers[block.index()].push(join);
                runner = dominators.parent(block);
            }
        }
    }
    frontiers
}

/// For each block, the variables that are live there and whose definitions meet there.
fn place_joins(variables: &Variables, cfg: &Cfg, dominators: &Dominators) -> Vec<Vec<Value>> {
    let frontiers = dominance_frontiers(cfg, dominators);
    let mut joins = vec![Vec::new(); cfg.block_count()];
    let mut defines = vec![None; cfg.block_count()];
    let mut needs = vec![None; cfg.block_count()];
    let mut stack: Vec<BlockId> = Vec::new();
    for variable in variables.list.iter().filter(|variable| !variable.exposed_in.is_empty()) {
        let mark = Some(variable.value);
        for block in &variable.defined_in {
            defines[block.index()] = mark;
        }
        stack.extend(&variable.exposed_in);
        while let Some(block) = stack.pop() {
            if std::mem::replace(&mut needs[block.index()], mark) != mark {
                stack.extend(cfg.predecessors(block).iter().filter(|from| defines[from.index()] != mark));
            }
        }
        stack.extend(&variable.defined_in);
        while let Some(block) = stack.pop() {
            for &join in &frontiers[block.index()] {
                if needs[join.index()] == mark {
                    needs[join.index()] = None;
                    joins[join.index()].push(variable.value);
                    stack.push(join);
                }
            }
        }
    }
    joins
}

fn rename(function: &mut Function, variables: &Variables, joins: &[Vec<Value>], dominators: &Dominators) {
    type Names = Vec<SmallVec<[(Value, BlockId); 4]>>;
    let Function { blocks, values, .. } = function;
    let mut names: Names = vec![SmallVec::new(); variables.list.len()];
    for &id in &dominators.preorder {
        let mut define = |names: &mut Names, value: &mut Value| {
            if let Some(index) = variables.index(*value) {
                *value = values.push(values[*value]);
                names[index].push((*value, id));
            }
        };
        let current = |names: &mut Names, value: Value| {
            let Some(index) = variables.index(value) else { return value };
            loop {
                let &(name, home) = names[index].last().expect("every path to a use has a definition");
                if dominators.dominates(home, id) {
                    return name;
                }
                names[index].pop();
            }
        };
        let block = &mut blocks[id];
        block.params.extend(&joins[id.index()]);
        block.params.iter_mut().for_each(|param| define(&mut names, param));
        for inst in &mut block.insts {
            inst.args.iter_mut().for_each(|arg| *arg = current(&mut names, *arg));
            inst.results.iter_mut().for_each(|result| define(&mut names, result));
        }
        for edge in block.terminator.edges_mut() {
            edge.args.extend_from_slice(&joins[edge.block.index()]);
        }
        block.terminator.map_uses(|value| current(&mut names, value));
    }
}
