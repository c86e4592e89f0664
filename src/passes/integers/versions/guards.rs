//! Decides what the fast copy of a region checks. A wrong guess here costs speed, never an answer.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Survey;
use crate::ids::EntityRef;
use crate::mir::{BlockId, Callee, Inst, Lane, Op, Prim, Store, Terminator, Value};
use crate::passes::integers::arithmetic::keeps_low_word;
use crate::passes::integers::ranges::{Range, Slot};

#[derive(Clone, Copy)]
pub enum Guard {
    Small(Value),
    Word(Value),
    AtLeast(Value, i128),
    AtMost(Value, i128),
    /// The store that follows overwrites a small `int`, and so has nothing to release.
    OverwritesSmall,
}

/// Before the instruction with this index, or before the terminator.
pub type Point = (BlockId, usize);

#[derive(Default)]
pub struct Guards {
    pub on_entry: Vec<Guard>,
    pub inside: FxHashMap<Point, Vec<Guard>>,
    /// How many operations become cheaper.
    pub gain: usize,
    /// Where a guard is on the kind of value that programs let grow: a product or a runtime's result.
    pub risky_blocks: Vec<BlockId>,
}

/// What the arithmetic in the region needs of a value, if it is to be done on words.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    #[default]
    Nothing,
    LowWord,
    TwoWords,
    OneWord,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Usage {
    need: Need,
    /// It is used as a counted word.
    is_stored: bool,
    /// It is computed in the region, or it joins such a value with others.
    is_computed: bool,
}

impl Guards {
    pub fn new(survey: &Survey, blocks: &[BlockId]) -> Self {
        let mut planner = Planner {
            survey,
            blocks,
            members: blocks.iter().copied().collect(),
            local: blocks.iter().flat_map(|&id| survey.function.blocks[id].definitions()).collect(),
            usages: FxHashMap::default(),
            has_changed: true,
            guards: Self::default(),
        };
        planner.note_outside_uses();
        while std::mem::take(&mut planner.has_changed) {
            blocks.iter().rev().for_each(|&id| planner.study(id));
        }
        planner.guard_entry();
        blocks.iter().for_each(|&id| planner.guard_block(id));
        planner.guards
    }
}

fn arithmetic(inst: &Inst) -> Option<Prim> {
    match inst.op {
        Op::Prim(prim) if prim.signature() == (&[Lane::Int; 2], Lane::Int) => Some(prim),
        _ => None,
    }
}

struct Planner<'a> {
    survey: &'a Survey<'a>,
    blocks: &'a [BlockId],
    members: FxHashSet<BlockId>,
    /// The values that the region defines.
    local: FxHashSet<Value>,
    usages: FxHashMap<Value, Usage>,
    has_changed: bool,
    guards: Guards,
}

impl Planner<'_> {
    fn is_int(&self, value: Value) -> bool {
        self.survey.function.values[value] == Lane::Int
    }

    fn usage(&self, value: Value) -> Usage {
        self.usages.get(&value).copied().unwrap_or_default()
    }

    fn is_large(&self, value: Value) -> bool {
        self.survey.ranges.is_large(value)
    }

    fn update(&mut self, value: Value, change: impl FnOnce(&mut Usage)) {
        if self.is_int(value) {
            let usage = self.usages.entry(value).or_default();
            let before = *usage;
            change(usage);
            self.has_changed |= *usage != before;
        }
    }

    fn need(&mut self, block: BlockId, value: Value, need: Need) {
        if !self.survey.is_cold[block.index()] && !self.survey.ranges.at(block, value).is_small() {
            self.update(value, |usage| usage.need = usage.need.max(need));
        }
    }

    fn store(&mut self, value: Value) {
        self.update(value, |usage| usage.is_stored = true);
    }

    fn note_outside_uses(&mut self) {
        let mut counts = FxHashMap::<Value, u32>::default();
        for &id in self.blocks {
            self.survey.function.blocks[id].for_each_use(|value| *counts.entry(value).or_default() += 1);
        }
        for value in self.blocks.iter().flat_map(|&id| self.survey.function.blocks[id].definitions()) {
            if counts.get(&value).copied().unwrap_or(0) < self.survey.use_counts[value] {
                self.store(value);
            }
        }
    }

    fn study(&mut self, id: BlockId) {
        let function = self.survey.function;
        let block = &function.blocks[id];
        block.terminator.operands().iter().for_each(|&value| self.store(value));
        for edge in block.terminator.edges() {
            for (&param, &arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                let (joined, passed) = (self.usage(param), self.usage(arg));
                if !self.members.contains(&edge.block)
                    || (joined.need == Need::Nothing && !joined.is_computed)
                {
                    self.store(arg);
                } else {
                    self.need(id, arg, Need::OneWord);
                }
                if self.members.contains(&edge.block) {
                    self.update(param, |usage| usage.is_computed |= passed.is_computed);
                }
            }
        }
        for inst in block.insts.iter().rev() {
            match (arithmetic(inst), inst.op) {
                (Some(prim), _) => self.study_arithmetic(id, prim, inst),
                (_, Op::Prim(Prim::IntToWord)) => self.need(id, inst.args[0], Need::LowWord),
                (_, Op::Prim(Prim::IntIsSmall | Prim::IntClamp)) => {
                    self.need(id, inst.args[0], Need::OneWord)
                }
                (_, Op::Prim(prim @ (Prim::IntEq | Prim::IntLt | Prim::IntLe))) => {
                    for side in 0..2 {
                        let value = inst.args[side];
                        if self.is_cheap_to_compare(id, prim, value, inst.args[1 - side]) {
                            self.store(value);
                        } else {
                            self.need(id, value, Need::OneWord);
                        }
                    }
                }
                _ => inst.args.iter().for_each(|&arg| self.store(arg)),
            }
        }
    }

    fn is_cheap_to_compare(&self, id: BlockId, prim: Prim, value: Value, other: Value) -> bool {
        self.survey.ranges.at(id, other).is_small() && (prim == Prim::IntEq || !self.local.contains(&value))
    }

    fn study_arithmetic(&mut self, id: BlockId, prim: Prim, inst: &Inst) {
        use Prim::*;
        let (result, left, right) = (inst.results[0], inst.args[0], inst.args[1]);
        let (range, right_range) = (self.survey.ranges.of(result), self.survey.ranges.at(id, right));
        let usage = self.usage(result);
        let wanted = if usage.is_stored { Need::OneWord } else { usage.need };
        let is_symmetric = matches!(prim, IntAdd | IntSub | IntMul | IntAnd | IntOr | IntXor);
        let keeps_low = keeps_low_word(prim, right_range) || (prim == IntShl && right_range.least <= 63);
        let need = match prim {
            _ if keeps_low && (range.is_word() || wanted <= Need::LowWord) => Need::LowWord,
            IntMod => Need::TwoWords,
            IntShr if right_range.constant().is_some() => Need::TwoWords,
            IntAdd | IntSub if wanted == Need::TwoWords => wanted,
            _ => Need::OneWord,
        };
        self.need(id, left, need);
        self.need(id, right, if is_symmetric { need } else { Need::OneWord });
        self.update(result, |usage| usage.is_computed = true);
    }

    /// Whether a value that arrives as a counted word is worth a check of its tag.
    fn wants_small(&self, value: Value, range: Range) -> bool {
        self.usage(value).need >= Need::TwoWords && !self.is_large(value) && !range.is_small()
    }

    fn guard_entry(&mut self) {
        let (function, ranges, header) = (self.survey.function, self.survey.ranges, self.blocks[0]);
        let mut invariants: Vec<Value> = self.usages.keys().copied().collect();
        invariants.retain(|value| !self.local.contains(value) && self.wants_small(*value, ranges.of(*value)));
        invariants.sort_unstable();
        self.guards.on_entry.extend(invariants.into_iter().map(Guard::Small));
        for (index, &param) in function.blocks[header].params.iter().enumerate() {
            let (usage, range) = (self.usage(param), ranges.of(param));
            if !self.is_int(param) || range.is_word() {
                continue;
            }
            let repeated = self.blocks.iter().flat_map(|&id| {
                let back = function.blocks[id].terminator.edges().filter(|edge| edge.block == header);
                back.map(move |edge| ranges.at(id, edge.args[index]))
            });
            let repeated = repeated.fold(Range::EMPTY, Range::join);
            if self.is_large(param) && repeated.is_unsigned() && !repeated.is_signed() {
                self.guards
                    .on_entry
                    .extend([Guard::AtLeast(param, 0), Guard::AtMost(param, Range::UNSIGNED.most)]);
                self.guards.gain += 1;
            } else if !self.is_large(param)
                && (usage.need >= Need::TwoWords || (!repeated.is_empty() && usage.is_computed))
            {
                self.guards.on_entry.push(Guard::Small(param));
            }
        }
    }

    fn add(&mut self, point: Point, guard: Guard) {
        self.guards.inside.entry(point).or_default().push(guard);
    }

    fn guard_block(&mut self, id: BlockId) {
        let function = self.survey.function;
        let block = &function.blocks[id];
        for (at, inst) in block.insts.iter().enumerate() {
            if let Some(prim) = arithmetic(inst) {
                self.guard_arithmetic((id, at), prim, inst);
            } else if matches!(inst.op, Op::Prim(prim) if prim.signature().0.contains(&Lane::Int)) {
                self.count_gain(id, inst);
            } else {
                if !matches!(inst.op, Op::Keep | Op::Prim(_)) {
                    self.guard_stored((id, at), &inst.args);
                }
                self.guard_overwritten((id, at), inst);
                let is_risky = matches!(inst.op, Op::Call(Callee::Extern(_)));
                self.guard_arrived((id, at + 1), &inst.results, is_risky);
            }
        }
        self.guard_stored((id, block.insts.len()), block.terminator.operands());
        if let Terminator::Invoke { callee, next, .. } = block.terminator
            && self.members.contains(&next)
        {
            self.guard_arrived((next, 0), &function.blocks[next].params, matches!(callee, Callee::Extern(_)));
        }
    }

    fn count_gain(&mut self, id: BlockId, inst: &Inst) {
        let ranges = self.survey.ranges;
        let is_unboxed = |&value: &Value| {
            let range = ranges.at(id, value);
            self.wants_small(value, range) && !range.is_word()
        };
        if !self.survey.is_cold[id.index()] && inst.args.iter().chain(&inst.results).any(is_unboxed) {
            self.guards.gain += 1;
        }
    }

    fn guard_arrived(&mut self, point: Point, values: &[Value], is_risky: bool) {
        for &value in values {
            if self.wants_small(value, self.survey.ranges.of(value)) {
                self.add(point, Guard::Small(value));
                self.guards.risky_blocks.extend(is_risky.then_some(point.0));
            }
        }
    }

    fn guard_stored(&mut self, point: Point, values: &[Value]) {
        for &value in values.iter().filter(|_| !self.survey.is_cold[point.0.index()]) {
            let usage = self.usage(value);
            if usage.is_computed && !self.is_large(value) && !self.survey.ranges.at(point.0, value).is_small()
            {
                self.add(point, Guard::Small(value));
            }
        }
    }

    fn guard_overwritten(&mut self, point: Point, inst: &Inst) {
        let (Op::StoreField(_, Store::Replace) | Op::StoreItem(_, Store::Replace)) = inst.op else { return };
        let value = inst.args[inst.args.len() - 1];
        let (usage, range) = (self.usage(value), self.survey.ranges.at(point.0, value));
        let all = self.survey.all;
        let is_doubtful =
            Slot::written_by(inst.op).is_some_and(|slot| !all.slot(slot).is_word() && !all.is_large(slot));
        let is_small = range.is_small() || usage.is_computed || self.wants_small(value, range);
        if self.is_int(value) && is_small && is_doubtful {
            self.add(point, Guard::OverwritesSmall);
        }
    }

    fn guard_arithmetic(&mut self, (id, at): Point, prim: Prim, inst: &Inst) {
        let (result, right) = (inst.results[0], inst.args[1]);
        let (usage, right_range) = (self.usage(result), self.survey.ranges.at(id, right));
        self.count_gain(id, inst);
        if matches!(prim, Prim::IntFloordiv | Prim::IntMod) && right_range.least < 0 && right_range.most > 0 {
            if self.local.contains(&right) {
                self.add((id, at), Guard::AtLeast(right, 1));
            } else {
                self.guards.on_entry.push(Guard::AtLeast(right, 1));
            }
        }
        if prim == Prim::IntShl && right_range.least < 62 && right_range.most > 63 {
            self.add((id, at), Guard::AtMost(right, 63));
        }
        let is_wanted = usage.is_stored || usage.need == Need::OneWord;
        if is_wanted && !self.is_large(result) && !self.survey.ranges.of(result).is_word() {
            self.add((id, at + 1), Guard::Word(result));
            let grows = prim == Prim::IntMul && (usage.is_stored || self.is_passed_back(result));
            self.guards.risky_blocks.extend(grows.then_some(id));
        }
    }

    fn is_passed_back(&self, value: Value) -> bool {
        let mut edges = self.blocks.iter().flat_map(|&id| self.survey.function.blocks[id].terminator.edges());
        edges.any(|edge| edge.args.contains(&value))
    }
}
