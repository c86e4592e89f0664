//! Branches on which member of a union a value is.

use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::repr::{Core, Repr, is_pointer, is_unboxed};
use crate::abi;
use crate::ids::EntityRef;
use crate::infer::types::{Atom, Family, Type};
use crate::mir::{BlockId, Edge, Lane, Prim, Terminator, Value};

type Cases = Vec<(Atom, BlockId)>;

/// The block that all the cases share.
fn common_target(cases: &[(Atom, BlockId)]) -> Option<BlockId> {
    cases.first().map(|&(_, block)| block).filter(|&first| cases.iter().all(|&(_, block)| block == first))
}

fn is_immediate(atom: Atom) -> bool {
    matches!(atom, Atom::Single(_)) || is_unboxed(atom)
}

impl Builder<'_, '_> {
    /// Whether a value of type `ty` is of one of the families of `wanted`.
    pub fn test(&mut self, parts: &[Value], ty: Type, wanted: Type) -> Value {
        let (repr, types) = (self.lowering.reprs.of(ty), self.lowering.reprs.types);
        let is_wanted = |atom: Atom| types.has(wanted, atom.family());
        // The usual tests, for `Done` and `None`, need no branch.
        for polarity in [true, false] {
            let mut side = types.atoms(ty).iter().filter(|&&atom| is_wanted(atom) == polarity);
            if let (Some(&atom), None) = (side.next(), side.next())
                && let Some(is_it) = self.is_singleton(parts, &repr, atom)
            {
                return if polarity { is_it } else { self.prim(Prim::BoolNot, &[is_it]) };
            }
        }
        let blocks = [self.new_block(), self.new_block()];
        self.dispatch(parts, &repr, |atom| Some(blocks[usize::from(is_wanted(atom))]));
        self.merge(&blocks, &[Lane::Bool], |builder, index| [builder.bool(index == 1)].into_iter().collect())
            [0]
    }

    fn is_singleton(&mut self, parts: &[Value], repr: &Repr, atom: Atom) -> Option<Value> {
        if let Some(flag) = repr.flags.iter().position(|&flag| flag == atom) {
            return Some(parts[flag]);
        }
        let is_in_head = repr.flags.is_empty() && matches!(repr.core, Core::Union(_)) && is_immediate(atom);
        is_in_head.then(|| self.has_head(parts[0], atom))
    }

    fn has_head(&mut self, head: Value, atom: Atom) -> Value {
        let bits = self.lowering.reprs.immediate(atom);
        let expected = self.immediate(bits);
        self.prim(Prim::Same, &[head, expected])
    }

    /// Ends the block with a jump to the value's member's target. A member without one cannot occur.
    pub fn dispatch(&mut self, parts: &[Value], repr: &Repr, target: impl Fn(Atom) -> Option<BlockId>) {
        for (&flag, &is_set) in repr.flags.iter().zip(parts) {
            if let Some(block) = target(flag) {
                self.leave_if(is_set, block);
            }
        }
        self.dispatch_core(&parts[repr.flags.len()..], repr, target);
    }

    pub fn dispatch_core(&mut self, core: &[Value], repr: &Repr, target: impl Fn(Atom) -> Option<BlockId>) {
        let cases: Cases = repr.members.iter().filter_map(|&atom| Some((atom, target(atom)?))).collect();
        match (common_target(&cases), &repr.core) {
            (Some(block), _) => self.jump(block, &[]),
            (None, _) if cases.is_empty() => {}
            (None, Core::Bool) => self.branch(core[0], cases[1].1, cases[0].1),
            (None, _) => self.dispatch_head(core[0], cases),
        }
    }

    fn leave_if(&mut self, condition: Value, target: BlockId) {
        let next = self.new_block();
        self.branch(condition, target, next);
        self.block = next;
    }

    fn dispatch_head(&mut self, head: Value, cases: Cases) {
        let (immediates, others): (Cases, Cases) =
            cases.into_iter().partition(|&(atom, _)| is_immediate(atom));
        let Some(&(_, last)) = others.last() else {
            let (&(_, last), earlier) = immediates.split_last().expect("a dispatch has cases");
            return self.match_immediates(head, earlier, last);
        };
        if common_target(&others).is_some() {
            return self.match_immediates(head, &immediates, last);
        }
        let rest = self.new_block();
        if others.iter().all(|&(atom, _)| is_pointer(atom)) {
            self.match_immediates(head, &immediates, rest);
            self.block = rest;
            return self.match_layouts(head, &others);
        }
        // Ints and strs can be either in the word or behind it.
        let target =
            |family| others.iter().find(|(atom, _)| atom.family() == family).map(|&(_, block)| block);
        if let Some(int) = target(Family::Int) {
            let (bits, one) = (self.prim(Prim::Bits, &[head]), self.word(1));
            let tag = self.prim(Prim::WordAnd, &[bits, one]);
            let is_small = self.prim(Prim::WordEq, &[tag, one]);
            self.leave_if(is_small, int);
        }
        self.match_immediates(head, &immediates, rest);
        self.block = rest;
        if let Some(str) = target(Family::Str) {
            let is_pointer = self.prim(Prim::IsPointer, &[head]);
            let is_short = self.prim(Prim::BoolNot, &[is_pointer]);
            self.leave_if(is_short, str);
        }
        self.match_layouts(head, &others);
    }

    fn match_immediates(&mut self, head: Value, cases: &[(Atom, BlockId)], otherwise: BlockId) {
        let cases: Cases = cases.iter().copied().filter(|&(_, block)| block != otherwise).collect();
        if cases.len() > 2 {
            let bits = self.prim(Prim::Bits, &[head]);
            let cases = cases
                .iter()
                .map(|&(atom, block)| (self.lowering.reprs.immediate(atom) as i64, block))
                .collect();
            return self.switch(bits, cases, otherwise);
        }
        for (atom, block) in cases {
            let is_it = self.has_head(head, atom);
            self.leave_if(is_it, block);
        }
        self.jump(otherwise, &[]);
    }

    fn match_layouts(&mut self, pointer: Value, cases: &[(Atom, BlockId)]) {
        let mut popularity = FxHashMap::<BlockId, usize>::default();
        cases.iter().for_each(|&(_, block)| *popularity.entry(block).or_default() += 1);
        let otherwise = cases.iter().map(|&(_, block)| block).max_by_key(|block| popularity[block]);
        let otherwise = otherwise.expect("a dispatch has cases");
        let layout = self.prim(Prim::LayoutOf, &[pointer]);
        let numbered = cases.iter().filter(|&&(_, block)| block != otherwise).map(|&(atom, block)| {
            let number = match (atom, atom.family()) {
                (Atom::Object(kind, var), _) => {
                    abi::FIRST_PROGRAM_LAYOUT + self.lowering.object(kind, var).layout.index() as u32
                }
                (_, Family::Int) => abi::BIG_INT_LAYOUT,
                (_, Family::Str) => abi::STR_LAYOUT,
                _ => abi::HANDLE_LAYOUT,
            };
            (i64::from(number), block)
        });
        let numbered = numbered.collect();
        self.switch(layout, numbered, otherwise);
    }

    pub fn switch(&mut self, value: Value, cases: Vec<(i64, BlockId)>, otherwise: BlockId) {
        let cases = cases.into_iter().map(|(number, block)| (number, Edge::new(block, &[]))).collect();
        self.terminate(Terminator::Switch { value, cases, otherwise: Edge::new(otherwise, &[]) });
    }
}
