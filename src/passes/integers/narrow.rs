//! Computes on machine words wherever the ranges allow it.
//!
//! Each `int` is given every form that can be had for it, next to its definition, and each use takes the
//! cheapest that suits it. The forms that nothing has taken are dead code.

use rustc_hash::FxHashSet;

use super::forms::{Builder, Forms};
use super::ranges::{FunctionRanges, Ranges, Slot};
use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::cfg::reverse_postorder;
use crate::mir::*;

/// Every edge that passes an `int` is a `Jump`.
pub fn run(program: &mut Program, ranges: &Ranges) {
    let word_slots = narrow_slots(program, ranges);
    for (id, function) in &mut program.functions {
        let mut narrowing = Narrowing {
            all: ranges,
            ranges: ranges.function(id),
            word_slots: &word_slots,
            forms: SecondaryMap::new(),
            block: function.entry(),
            out: Builder::new(std::mem::take(&mut function.values)),
        };
        narrowing.run(function);
        function.values = narrowing.out.lanes;
    }
}

/// Changes the lane of the globals, fields and items that only ever hold words.
fn narrow_slots(program: &mut Program, ranges: &Ranges) -> FxHashSet<Slot> {
    let mut narrowed = FxHashSet::default();
    let mut narrow = |slot, lane: &mut Lane| {
        if *lane == Lane::Int && ranges.slot(slot).is_word() {
            *lane = Lane::Word;
            narrowed.insert(slot);
        }
    };
    program.globals.iter_mut().for_each(|(id, global)| narrow(Slot::Global(id), &mut global.lane));
    for (layout, Layout { fields, arrays, .. }) in &mut program.layouts {
        fields
            .iter_mut()
            .for_each(|(offset, lane)| narrow(Slot::Field(Field { layout, offset: *offset }), lane));
        for (array, ArrayLayout { lanes, .. }) in (0..).zip(arrays) {
            let array = ArrayRef { layout, array };
            lanes
                .iter_mut()
                .for_each(|(offset, lane)| narrow(Slot::Item(Item { array, offset: *offset }), lane));
        }
    }
    narrowed
}

struct Narrowing<'a> {
    all: &'a Ranges,
    ranges: FunctionRanges<'a>,
    word_slots: &'a FxHashSet<Slot>,
    /// Of the values that were ints.
    forms: SecondaryMap<Value, Option<Forms>>,
    block: BlockId,
    out: Builder,
}

impl Narrowing<'_> {
    fn run(&mut self, function: &mut Function) {
        for (index, lane) in function.results.iter_mut().enumerate() {
            if *lane == Lane::Int && self.ranges.result(index).is_word() {
                *lane = Lane::Word;
            }
        }
        let params: Vec<Vec<Value>> = function.blocks.values().map(|block| block.params.clone()).collect();
        for id in reverse_postorder(function) {
            let block = &mut function.blocks[id];
            self.block = id;
            for &param in &block.params {
                self.receive(param, self.ranges.of(param).is_word());
            }
            for inst in std::mem::take(&mut block.insts) {
                let (first, origin) = (self.out.insts.len(), inst.origin.clone());
                self.inst(inst);
                self.out.insts[first..].iter_mut().for_each(|made| made.origin = origin.clone());
            }
            match &mut block.terminator {
                Terminator::Invoke { callee, args, .. } => self.pass_arguments(*callee, args),
                Terminator::Return(values) => {
                    for (index, value) in values.iter_mut().enumerate() {
                        self.pass(value, self.ranges.result(index).is_word());
                    }
                }
                _ => {}
            }
            for edge in block.terminator.edges_mut() {
                for (arg, &param) in edge.args.iter_mut().zip(&params[edge.block.index()]) {
                    self.pass(arg, self.ranges.of(param).is_word());
                }
            }
            block.insts = std::mem::take(&mut self.out.insts);
        }
    }

    /// Its forms, with the range that it has here.
    fn operand(&self, value: Value) -> Option<Forms> {
        Some(Forms { range: self.ranges.at(self.block, value), ..self.forms[value]? })
    }

    /// Notes a value that arrives from elsewhere, as a word or as an `int`.
    fn receive(&mut self, value: Value, as_word: bool) {
        if self.out.lanes[value] != Lane::Int {
            return;
        }
        let range = self.ranges.of(value);
        self.forms[value] = Some(if as_word {
            self.out.lanes[value] = Lane::Word;
            Forms::of_word(value, range)
        } else {
            self.out.unpack(value, range)
        });
    }

    fn pass(&mut self, value: &mut Value, as_word: bool) {
        if let Some(forms) = self.operand(*value) {
            *value = if as_word { self.out.low(forms) } else { self.out.int(forms) };
        }
    }

    fn pass_arguments(&mut self, callee: Callee, args: &mut [Value]) {
        for (index, arg) in args.iter_mut().enumerate() {
            self.pass(arg, self.takes_word(callee, index));
        }
    }

    fn takes_word(&self, callee: Callee, index: usize) -> bool {
        let param = |id: FuncId| self.all.function(id).param(index);
        matches!(callee, Callee::Function(id) if param(id).is_word())
    }

    fn inst(&mut self, mut inst: Inst) {
        let results_are_words = match inst.op {
            Op::Prim(prim) => return self.prim(prim, inst),
            Op::Call(callee) => {
                self.pass_arguments(callee, &mut inst.args);
                matches!(callee, Callee::Function(_))
            }
            op => {
                let slot = Slot::written_by(op).or(Slot::read_by(op));
                let is_word = slot.is_some_and(|slot| self.word_slots.contains(&slot));
                inst.args.iter_mut().for_each(|arg| self.pass(arg, is_word));
                is_word
            }
        };
        let results = inst.results.clone();
        self.out.insts.push(inst);
        for result in results {
            self.receive(result, results_are_words && self.ranges.of(result).is_word());
        }
    }

    fn prim(&mut self, prim: Prim, mut inst: Inst) {
        let (result, range) = (inst.results[0], self.ranges.of(inst.results[0]));
        if matches!(prim, Prim::SmallToInt | Prim::WordToInt) {
            self.forms[result] = Some(Forms::of_word(inst.args[0], range));
            return;
        }
        if let [Some(left), Some(right)] =
            [inst.args.first(), inst.args.last()].map(|arg| self.operand(*arg?))
        {
            if self.out.lanes[result] == Lane::Int {
                self.forms[result] = Some(self.out.arithmetic(prim, left, right, range));
                return;
            }
            if let Some(answer) = self.out.query(prim, left, right) {
                return self.out.insts.push(Inst::cast(result, answer));
            }
        }
        inst.args.iter_mut().for_each(|arg| self.pass(arg, false));
        self.out.insts.push(inst);
        self.receive(result, false);
    }
}
