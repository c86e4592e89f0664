//! Emits the blocks of one function.

use std::iter::successors;

use inkwell::basic_block::BasicBlock;
use inkwell::values::PhiValue;

use super::aliasing::Region;
use super::calls::{Effect, Raised};
use super::coroutines::Coroutine;
use super::flow::Flow;
use super::ir::{Expect, Ir, Val, Vals};
use super::objects::filled_by;
use super::unit::{BIG_INTS, STRINGS, Unit, address};
use crate::ids::{EntityRef, SecondaryMap};
use crate::mir::{BlockId, Constant, Edge, FuncId, Function, Inst, Op, Program, Store, Terminator, Value};

pub struct Emitter<'u, 'c> {
    pub unit: &'u Unit<'c>,
    pub ir: &'u Ir<'c>,
    pub program: &'c Program,
    /// Whether the current block prefers small code to fast code.
    pub is_compact: bool,
    pub is_in_loop: bool,
    pub id: FuncId,
    function: &'c Function,
    flow: &'c Flow,
    coroutine: Option<Coroutine<'u, 'c>>,
    values: SecondaryMap<Value, Option<Val<'c>>>,
    /// The parameters of blocks with several predecessors. Other parameters are just their arguments.
    phis: SecondaryMap<Value, Option<PhiValue<'c>>>,
    blocks: SecondaryMap<BlockId, Option<BasicBlock<'c>>>,
}

/// Defines a function that is not a generator's body.
pub fn define(unit: &Unit, id: FuncId) {
    let function = unit.own_function(id);
    unit.start(function, id);
    emit_body(unit, id, &function.get_params(), None);
}

/// Emits a function's code, starting in the current block.
pub fn emit_body<'u, 'c>(
    unit: &'u Unit<'c>,
    id: FuncId,
    params: &[Val<'c>],
    coroutine: Option<Coroutine<'u, 'c>>,
) {
    let function = &unit.plan.program.functions[id];
    let mut emitter = Emitter {
        unit,
        ir: &unit.ir,
        program: unit.plan.program,
        is_compact: false,
        is_in_loop: false,
        id,
        function,
        flow: unit.plan.flow(id),
        coroutine,
        values: SecondaryMap::with_capacity(function.values.len()),
        phis: SecondaryMap::new(),
        blocks: SecondaryMap::with_capacity(function.blocks.len()),
    };
    emitter.bind_all(function.params(), params);
    emitter.create_blocks();
    for &block in &unit.plan.flow(id).cfg.order {
        unit.ir.enter(emitter.block(block));
        emitter.is_compact = emitter.flow.is_compact(block);
        emitter.is_in_loop = emitter.flow.is_in_loop(block);
        if unit.lines.is_some() {
            emitter.locate_start(block);
        }
        let insts = &function.blocks[block].insts;
        insts.iter().enumerate().for_each(|(at, inst)| emitter.inst(inst, &insts[at + 1..]));
        emitter.terminator(block);
    }
}

impl<'c> Emitter<'_, 'c> {
    fn create_blocks(&mut self) {
        self.blocks[self.function.entry()] = Some(self.ir.current());
        for &block in &self.flow.cfg.order[1..] {
            let created = self.ir.block();
            self.ir.enter(created);
            self.blocks[block] = Some(created);
            if self.flow.cfg.predecessors(block).len() > 1 {
                for &param in &self.function.blocks[block].params {
                    let phi = self.ir.phi(self.ir.lane(self.function.values[param]));
                    self.phis[param] = Some(phi);
                    self.values[param] = Some(phi.as_basic_value());
                }
            }
        }
    }

    /// Code that the passes added belongs to the first line of its block, or else to the last line before it.
    fn locate_start(&self, block: BlockId) {
        let origins = |block: BlockId| self.function.blocks[block].origins();
        // A block's first predecessor comes before it, so this ends at the entry.
        let mut earlier =
            successors(Some(block), |&block| self.flow.cfg.predecessors(block).first().copied());
        if let Some(origin) =
            origins(block).next().or_else(|| earlier.find_map(|block| origins(block).last()))
        {
            self.unit.locate(origin);
        }
    }

    fn block(&self, block: BlockId) -> BasicBlock<'c> {
        self.blocks[block].expect("the block is reachable")
    }

    fn value(&self, value: Value) -> Val<'c> {
        self.values[value]
            .unwrap_or_else(|| panic!("{value} is used before its definition in {}", self.function.name))
    }

    fn all(&self, values: &[Value]) -> Vals<'c> {
        values.iter().map(|&value| self.value(value)).collect()
    }

    fn bind_all(&mut self, targets: &[Value], sources: &[Val<'c>]) {
        for (&target, &source) in targets.iter().zip(sources) {
            let source = self.ir.coerce(source, self.ir.lane(self.function.values[target]));
            match self.phis[target] {
                Some(phi) => phi.add_incoming(&[(&source, self.ir.current())]),
                None => self.values[target] = Some(source),
            }
        }
    }

    fn inst(&mut self, inst: &Inst, following: &[Inst]) {
        self.unit.locate(&inst.origin);
        let args = self.all(&inst.args);
        if let Op::Call(callee) = inst.op {
            let (results, _) = self.unit.call(callee, &args, false);
            self.bind_all(&inst.results, &results);
        } else if let Some(&result) = inst.results.first() {
            let value = self.compute(inst.op, &args, result, following);
            self.bind_all(&[result], &[value]);
        } else {
            self.perform(inst, &args);
        }
    }

    fn compute(&self, op: Op, args: &[Val<'c>], result: Value, following: &[Inst]) -> Val<'c> {
        let lane = self.function.values[result];
        match op {
            Op::Const(constant) => self.constant(constant),
            Op::Cast => args[0],
            Op::Prim(prim) => self.prim(prim, args),
            Op::New(layout) => self.new_object(layout, args.first().copied(), &filled_by(following, result)),
            Op::LoadField(field) => self.load_field(args[0], field, lane),
            Op::TakeField(field) => {
                let place = self.field(args[0], field);
                let value = self.read(place, lane);
                self.make_blank(place);
                value
            }
            Op::LoadGlobal(global) => self.read(self.global(global), lane),
            Op::LoadItem(item) | Op::TakeItem(item) => self.read(self.item(args[0], args[1], item), lane),
            Op::Reserve(array) => self.reserve(args[0], array, args[1]),
            Op::LoadRaw(array, bytes) => self.load_raw(args[0], array, args[1], bytes),
            _ => panic!("{op:?} has no result"),
        }
    }

    fn perform(&self, inst: &Inst, args: &[Val<'c>]) {
        let lane = || self.function.values[inst.args[0]];
        match inst.op {
            Op::StoreField(field, store) => self.write(self.field(args[0], field), args[1], store),
            Op::StoreGlobal(global) => self.write(self.global(global), args[0], Store::Replace),
            Op::StoreItem(item, store) => self.write(self.item(args[0], args[1], item), args[2], store),
            Op::MoveItems(array) => self.move_items(args[0], array, [args[1], args[2], args[3]]),
            Op::StoreRaw(array, bytes) => self.store_raw(args[0], array, args[1], bytes, args[2]),
            Op::Keep => {}
            Op::Trace(site) => {
                let site = self.ir.number(self.ir.half, site.index() as u64);
                self.unit.runtime("pyrt_trace", &[site], None, Effect::Runtime);
            }
            Op::Retain => self.retain(args[0], lane()),
            Op::Release => self.release(args[0], lane()),
            op => panic!("{op:?} has a result"),
        }
    }

    fn constant(&self, constant: Constant) -> Val<'c> {
        let (ir, plan) = (self.ir, self.unit.plan);
        match constant {
            Constant::Bool(value) => ir.flag(value),
            Constant::Word(value) => ir.word(value),
            Constant::Float(bits) => ir.context.f64_type().const_float(f64::from_bits(bits)).into(),
            Constant::Immediate(bits) => ir.number(ir.word, bits),
            Constant::Str(text) => ir.offset(
                address(self.unit.words(STRINGS, plan.string_words.len())),
                plan.string_offsets[&text],
            ),
            Constant::BigInt(digits) => {
                let index = plan.big_ints.get_index_of(&digits).expect("the plan has every constant");
                let slot =
                    ir.offset(address(self.unit.words(BIG_INTS, plan.big_ints.len())), index as i64 * 8);
                self.unit.load(ir.word, slot, Region::Contents)
            }
        }
    }

    fn terminator(&mut self, block: BlockId) {
        let ir = self.ir;
        match &self.function.blocks[block].terminator {
            Terminator::Jump(edge) => ir.jump(self.pass(edge)),
            Terminator::Branch { condition, then, otherwise } => {
                let expect = match (self.flow.is_rare(then.block), self.flow.is_rare(otherwise.block)) {
                    (false, true) => Expect::Then,
                    (true, false) => Expect::Otherwise,
                    _ => Expect::Either,
                };
                let first =
                    if then.block == otherwise.block { self.pass_apart(then) } else { self.pass(then) };
                ir.branch(self.value(*condition), first, self.pass(otherwise), expect);
            }
            Terminator::Switch { value, cases, otherwise } => {
                let cases: Vec<_> = cases.iter().map(|(key, edge)| (*key, self.pass_apart(edge))).collect();
                ir.switch(self.value(*value), &cases, self.pass(otherwise));
            }
            Terminator::Invoke { callee, args, next, error, origin } => {
                self.unit.locate(origin);
                let (results, raised) = self.unit.call(*callee, &self.all(args), true);
                let params = &self.function.blocks[*next].params;
                // The results of a call that never returns are still named by the dead code after it.
                let unset = params
                    .iter()
                    .skip(results.len())
                    .map(|&param| ir.poison(ir.lane(self.function.values[param])));
                self.bind_all(params, &results.iter().copied().chain(unset).collect::<Vals>());
                let (has_raised, expect) = match raised {
                    Raised::Never => (ir.flag(false), Expect::Either),
                    Raised::Always => (ir.flag(true), Expect::Either),
                    Raised::If(flag) => (flag, Expect::Otherwise),
                };
                ir.branch(has_raised, self.pass(error), self.block(*next), expect);
            }
            Terminator::Return(values) => self.leave(Some(&self.all(values))),
            Terminator::Unwind => self.leave(None),
            Terminator::Suspend(edge) => {
                self.coroutine.as_ref().expect("only a generator's body suspends").suspend();
                ir.jump(self.pass(edge));
            }
            Terminator::Unreachable => ir.unreachable(),
        }
    }

    /// Passes an edge's arguments from the current block, and gives the block to go to.
    fn pass(&mut self, edge: &Edge) -> BasicBlock<'c> {
        self.bind_all(&self.function.blocks[edge.block].params, &self.all(&edge.args));
        self.block(edge.block)
    }

    /// For an edge whose target the current block may also reach with other arguments.
    fn pass_apart(&mut self, edge: &Edge) -> BasicBlock<'c> {
        if edge.args.is_empty() {
            return self.block(edge.block);
        }
        let (source, detour) = (self.ir.current(), self.ir.block());
        self.ir.enter(detour);
        self.ir.jump(self.pass(edge));
        self.ir.enter(source);
        detour
    }

    /// Returns these results, or unwinds.
    fn leave(&self, results: Option<&[Val<'c>]>) {
        if let Some(coroutine) = &self.coroutine {
            return coroutine.finish(results.is_none());
        }
        let result = |(index, &lane)| match results {
            Some(results) => self.ir.coerce(results[index], self.ir.lane(lane)),
            None => self.ir.poison(self.ir.lane(lane)),
        };
        let flag = self.unit.plan.functions[self.id].can_unwind.then(|| self.ir.flag(results.is_none()));
        self.unit
            .return_all(&self.function.results.iter().enumerate().map(result).chain(flag).collect::<Vals>());
    }
}
