//! Converts a value's lanes from one type's representation to another's, wider or narrower.

use smallvec::smallvec;

use super::builder::Builder;
use super::repr::{Core, Repr, is_unboxed};
use crate::abi;
use crate::infer::types::{Atom, Family, Kind, Type, position_of};
use crate::mir::{Lane, Prim, Value, Values};

impl Builder<'_, '_> {
    /// Members of `from` that `to` cannot represent are known not to occur.
    pub fn convert(&mut self, parts: &[Value], from: Type, to: Type) -> Values {
        let reprs = &mut self.lowering.reprs;
        if from == to || reprs.are_same(reprs.types.atoms(from), reprs.types.atoms(to)) {
            return parts.into();
        }
        let (source, target) = (reprs.of(from), reprs.of(to));
        let (source_flags, core) = parts.split_at(source.flags.len());
        let mut converted = Values::new();
        let mut any_flag = None;
        for flag in &target.flags {
            converted.push(match source.flags.iter().position(|other| other == flag) {
                Some(index) => {
                    let is_set = source_flags[index];
                    any_flag =
                        Some(any_flag.map_or(is_set, |other| self.prim(Prim::BoolOr, &[other, is_set])));
                    is_set
                }
                None => self.bool(source.members == [*flag]),
            });
        }
        let lanes = &target.lanes[target.flags.len()..];
        let core = match any_flag {
            _ if lanes.is_empty() => Values::new(),
            _ if self.lowering.reprs.are_same(&source.members, &target.members) => core.into(),
            None => self.convert_core(core, &source, &target),
            Some(any_flag) => {
                let blocks = [self.new_block(), self.new_block()];
                self.branch(any_flag, blocks[0], blocks[1]);
                self.merge(&blocks, lanes, |builder, index| match index {
                    0 => builder.blanks(lanes),
                    _ => builder.convert_core(core, &source, &target),
                })
            }
        };
        converted.extend(self.cast_all(&core, lanes));
        converted
    }

    /// The member of `target` that represents the atom.
    fn destination(&self, atom: Atom, target: &Repr) -> Option<Atom> {
        let find = |family| position_of(&target.members, family).map(|index| target.members[index]);
        find(atom.family()).or_else(|| match atom {
            Atom::IntLiteral(_) => {
                find(Family::Word).or_else(|| find(Family::Float).filter(|_| target.members.len() == 1))
            }
            Atom::Tuple(_) => find(Family::Object(Kind::Instance(self.lowering.solution.heap.tuple_class))),
            _ => None,
        })
    }

    fn convert_core(&mut self, core: &[Value], source: &Repr, target: &Repr) -> Values {
        let moves = source.members.iter().filter_map(|&atom| Some((atom, self.destination(atom, target)?)));
        let (unboxed, words): (Vec<_>, Vec<_>) =
            moves.partition(|&(from, to)| is_unboxed(from) || is_unboxed(to));
        if unboxed.is_empty() && words.is_empty() {
            let lanes: Vec<_> = target.core_lanes.iter().map(|&lane| lane.or_blank()).collect();
            return self.blanks(&lanes);
        }
        if let (Core::Union(sources), Core::Union(targets)) = (&source.core, &target.core)
            && unboxed.iter().all(|&(from, to)| self.lowering.reprs.is_same(from, to))
        {
            let mut converted: Values = smallvec![core[0]];
            for (member, range) in targets {
                match sources.iter().find(|(atom, _)| atom.family() == member.family()) {
                    Some((_, range)) => converted.extend_from_slice(&core[range.clone()]),
                    None => converted.extend(self.blanks(&target.core_lanes[range.clone()])),
                }
            }
            return converted;
        }
        let arm = |builder: &mut Self, index: usize| match unboxed.get(index) {
            Some(&(from, to)) => {
                let parts = builder.member(core, source, from);
                let parts = builder.convert_member(&parts, from, to);
                builder.inject(&parts, to, target)
            }
            None if matches!(target.core, Core::Bool) && source.members.len() == 1 => {
                smallvec![builder.bool(source.members[0] == Atom::TRUE)]
            }
            None => {
                let word = builder.head(core, source);
                builder.core_of_word(word, target)
            }
        };
        let count = unboxed.len() + usize::from(!words.is_empty());
        if count == 1 {
            return arm(self, 0);
        }
        let blocks: Vec<_> = (0..count).map(|_| self.new_block()).collect();
        self.dispatch_core(core, source, |atom| {
            let position = |moves: &[(Atom, Atom)]| moves.iter().position(|&(from, _)| from == atom);
            Some(blocks[position(&unboxed).or(position(&words).map(|_| unboxed.len()))?])
        });
        self.merge(&blocks, &target.core_lanes, arm)
    }

    /// The lanes of an unboxed member or a literal, which the value is known to be.
    fn member(&mut self, core: &[Value], source: &Repr, atom: Atom) -> Values {
        let lanes = self.lowering.reprs.lanes(atom);
        let range = match &source.core {
            Core::Union(payloads) => {
                payloads.iter().find(|(member, _)| *member == atom).map_or(0..0, |it| it.1.clone())
            }
            _ => 0..core.len(),
        };
        self.cast_all(&core[range], &lanes)
    }

    fn convert_member(&mut self, parts: &[Value], from: Atom, to: Atom) -> Values {
        match (from, to) {
            (Atom::IntLiteral(number), Atom::Word) => smallvec![self.word(number as i64)],
            (Atom::IntLiteral(number), _) => smallvec![self.float((number as f64).to_bits())],
            (Atom::FloatLiteral(bits), Atom::Float) => smallvec![self.float(bits)],
            (Atom::Tuple(_), Atom::Object(kind, var)) => smallvec![self.long_tuple(parts, from, kind, var)],
            (Atom::Tuple(_) | Atom::Keywords(..), _) => {
                let (sources, targets) = (self.lowering.reprs.items(from), self.lowering.reprs.items(to));
                let items = sources.into_iter().zip(targets);
                items.flat_map(|((from, range), (to, _))| self.convert(&parts[range], from, to)).collect()
            }
            _ => parts.into(),
        }
    }

    /// The core that holds this member.
    fn inject(&mut self, parts: &[Value], atom: Atom, target: &Repr) -> Values {
        let Core::Union(payloads) = &target.core else { return parts.into() };
        if !is_unboxed(atom) {
            return self.core_of_word(parts[0], target);
        }
        let marker = self.lowering.reprs.immediate(atom);
        let mut core: Values = smallvec![self.immediate(marker)];
        for (member, range) in payloads {
            core.extend(if *member == atom {
                parts.into()
            } else {
                self.blanks(&target.core_lanes[range.clone()])
            });
        }
        core
    }

    /// The counted word of a value that is not unboxed.
    pub fn counted_word(&mut self, parts: &[Value], ty: Type) -> Value {
        let repr = self.lowering.reprs.of(ty);
        self.head(&parts[repr.flags.len()..], &repr)
    }

    fn head(&mut self, core: &[Value], repr: &Repr) -> Value {
        match repr.core {
            Core::Only(Atom::IntLiteral(number)) => self.int(number),
            Core::Only(Atom::StrLiteral(text)) => self.text(text),
            Core::Only(singleton @ Atom::Single(_)) => {
                let bits = self.lowering.reprs.immediate(singleton);
                self.immediate(bits)
            }
            Core::Bool => {
                let (number, step) =
                    (self.prim(Prim::BoolToWord, &[core[0]]), self.word((abi::TRUE - abi::FALSE) as i64));
                let (offset, base) =
                    (self.prim(Prim::WordMul, &[number, step]), self.word(abi::FALSE as i64));
                let bits = self.prim(Prim::WordAdd, &[offset, base]);
                self.prim(Prim::FromBits, &[bits])
            }
            _ => core[0],
        }
    }

    /// A value of a type without flags, from the counted word or raw lane that the runtime gives.
    pub fn of_word(&mut self, word: Value, ty: Type) -> Values {
        let repr = self.lowering.reprs.of(ty);
        if !self.function.values[word].is_counted() {
            return smallvec![word];
        }
        let core = self.core_of_word(word, &repr);
        self.cast_all(&core, &repr.lanes)
    }

    fn core_of_word(&mut self, word: Value, target: &Repr) -> Values {
        match (&target.core, &target.core_lanes[..]) {
            (_, []) => Values::new(),
            (Core::Bool, _) => {
                let truth = self.immediate(abi::TRUE);
                let word = self.cast(word, Lane::Any);
                smallvec![self.prim(Prim::Same, &[word, truth])]
            }
            (_, [_, payloads @ ..]) => [word].into_iter().chain(self.blanks(payloads)).collect(),
        }
    }
}
