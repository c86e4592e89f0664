//! Removes each `CheckBound` of a register that is assigned on every path to it.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::hir::{Binding, BlockId, Body, Constant, Op, Reg, Statement, VariableScope};
use crate::ids::SecondaryMap;
use crate::resolve::builtins;

/// A bit for each checked register, set if it may be unbound.
type Unbound = SmallVec<[u64; 2]>;

pub fn remove_checks(body: &mut Body) {
    let mut bits = FxHashMap::default();
    for statement in body.blocks.values().flat_map(|block| &block.statements) {
        if let Op::CheckBound { value, .. } = statement.op {
            let next = bits.len();
            bits.entry(value).or_insert(next);
        }
    }
    if bits.is_empty() {
        return;
    }
    let tracker = Tracker { bits };
    let mut on_entry = tracker.solve(body);
    for (id, block) in &mut body.blocks {
        let Some(state) = &mut on_entry[id] else { continue };
        block.statements.retain_mut(|statement| {
            let is_needed = match statement.op {
                Op::CheckBound { value, .. } => tracker.get(state, value),
                _ => true,
            };
            tracker.step(state, statement);
            // A builtin that the library has is the register's first value, so this one is missing.
            if let Op::CheckBound { name, scope: VariableScope::Module, .. } = statement.op
                && is_needed
                && builtins::is_builtin(name)
            {
                statement.op = Op::Refuse(builtins::missing(name, statement.span));
            }
            is_needed
        });
    }
}

struct Tracker {
    bits: FxHashMap<Reg, usize>,
}

impl Tracker {
    fn solve(&self, body: &Body) -> SecondaryMap<BlockId, Option<Unbound>> {
        let (entry, mut on_entry) = (BlockId::from_u32(0), SecondaryMap::<_, Option<Unbound>>::new());
        let mut state = smallvec![u64::MAX; self.bits.len().div_ceil(64)];
        body.params.iter().for_each(|&param| self.set(&mut state, param, false));
        on_entry.resize(body.blocks.len());
        on_entry[entry] = Some(state);
        let mut pending = std::collections::VecDeque::from([entry]);
        while let Some(id) = pending.pop_front() {
            let block = &body.blocks[id];
            let mut state = on_entry[id].clone().unwrap_or_default();
            let mut on_error = state.clone();
            for statement in &block.statements {
                self.step(&mut state, statement);
                if block.handler.is_some() {
                    merge(&mut on_error, &state);
                }
            }
            let successors = block.terminator.successors().into_iter().map(|next| (next, &state));
            for (next, state) in successors.chain(block.handler.map(|handler| (handler, &on_error))) {
                let is_new = on_entry[next].is_none();
                if merge(on_entry[next].get_or_insert_with(|| state.clone()), state) || is_new {
                    pending.push_back(next);
                }
            }
        }
        on_entry
    }

    fn step(&self, state: &mut Unbound, statement: &Statement) {
        match (&statement.op, statement.target) {
            (Op::CheckBound { value, .. }, _) => self.set(state, *value, false),
            (
                Op::Load(Binding::Constant(Constant::Unbound)) | Op::LoadCell(_) | Op::Capture(_),
                Some(target),
            ) => {
                self.set(state, target, true);
            }
            (_, Some(target)) => self.set(state, target, false),
            (_, None) => {}
        }
    }

    fn get(&self, state: &Unbound, register: Reg) -> bool {
        self.bits.get(&register).is_some_and(|bit| state[bit / 64] >> (bit % 64) & 1 == 1)
    }

    fn set(&self, state: &mut Unbound, register: Reg, unbound: bool) {
        if let Some(bit) = self.bits.get(&register) {
            state[bit / 64] = state[bit / 64] & !(1 << (bit % 64)) | u64::from(unbound) << (bit % 64);
        }
    }
}

/// Whether `into` grew.
fn merge(into: &mut Unbound, from: &Unbound) -> bool {
    into.iter_mut()
        .zip(from)
        .fold(false, |grew, (word, new)| grew | (std::mem::replace(word, *word | new) != *word))
}
