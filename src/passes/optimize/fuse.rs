//! Inlines the body of a generator where it is resumed, if the generator is made here and does not escape.
//!
//! The body becomes a state machine. Its state, and the values that live across a suspension, are variables
//! of the consumer; jump threading then turns the machine back into loops.

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::Context;
use super::escape::{Escapes, Reach, insts, makes_objects};
use super::policy::weight;
use super::splice::{CallSite, splice};
use crate::ids::EntityRef;
use crate::mir::call_graph::finalizers;
use crate::mir::cfg::Cfg;
use crate::mir::liveness::Liveness;
use crate::mir::*;

/// Limits on the weight of all the copies of one body.
const MOST_WEIGHT: usize = 2000;
const MOST_REPEATED_WEIGHT: usize = 300;

/// Gives whether anything changed. `fused_cycles` lists the recursive bodies that it has fused before.
pub fn run(
    program: &Program,
    context: &Context,
    id: FuncId,
    function: &mut Function,
    fused_cycles: &mut Vec<FuncId>,
) -> bool {
    let mut sites = CallSite::all(function);
    sites.retain(|site| matches!(site.callee, Callee::Resume(_)));
    if sites.is_empty() || !makes_objects(function) {
        return false;
    }
    let escapes = Escapes::new(program, function, |_, _| false);
    let own_values = function.values.len();
    let mut site_counts: IndexMap<(Value, FuncId), usize> = IndexMap::new();
    let subject = |function: &Function, site: CallSite| {
        Some((escapes.name(site.args(function)[0]), site.callee.function()?))
    };
    for key in sites.iter().filter_map(|&site| subject(function, site)) {
        *site_counts.entry(key).or_default() += 1;
    }
    let constant_fields = constant_fields(function, &escapes);
    let mut machines = IndexMap::new();
    for (&(generator, body_id), &count) in &site_counts {
        let body = &program.functions[body_id];
        let is_unrolling = body_id == id
            || context.graph.is_recursive(body_id)
                && (fused_cycles.contains(&body_id) || makes_own_kind(body));
        let is_local = escapes
            .local(generator, Reach::Resumed)
            .is_some_and(|layout| Some(layout) == body.traits.resumes);
        if is_local && !is_unrolling && is_fusible(program, body, count) {
            let is_constant = |field| constant_fields.contains(&(generator, field));
            machines.insert(generator, Machine::new(function, body_id, body, statics(body, is_constant)));
        }
    }
    if machines.is_empty() {
        return false;
    }
    for site in sites {
        if let Some(machine) = machines
            .get(&escapes.name(site.args(function)[0]))
            .filter(|it| site.callee == Callee::Resume(it.body_id))
        {
            machine.resume_at(function, site);
            fused_cycles.push(machine.body_id);
        }
    }
    for block in function.blocks.values_mut() {
        for inst in std::mem::take(&mut block.insts) {
            let made = inst
                .results
                .first()
                .filter(|object| matches!(inst.op, Op::New(_)) && object.index() < own_values);
            let machine = made.and_then(|&object| machines.get(&escapes.name(object)));
            block.insts.extend(machine.into_iter().flat_map(Machine::reset));
            block.insts.push(inst);
        }
    }
    let entry = function.entry();
    let may_be_absent = machines.iter().filter(|(generator, _)| escapes.may_be_absent(**generator));
    function.blocks[entry].insts.splice(0..0, may_be_absent.flat_map(|(_, machine)| machine.reset()));
    ssa::repair(function);
    true
}

fn field_of(op: Op) -> Option<Field> {
    match op {
        Op::LoadField(field) | Op::TakeField(field) | Op::StoreField(field, _) => Some(field),
        _ => None,
    }
}

/// The fields that are set right after their object is made, and that the function then leaves alone.
fn constant_fields(function: &Function, escapes: &Escapes) -> FxHashSet<(Value, Field)> {
    let (mut early, mut late) = (FxHashSet::default(), FxHashSet::default());
    for block in function.blocks.values() {
        let mut fresh = FxHashSet::default();
        for inst in &block.insts {
            match (inst.op, field_of(inst.op)) {
                (Op::New(_), _) => _ = fresh.insert(inst.results[0]),
                (Op::Call(Callee::Resume(_)), _) => fresh.clear(),
                (Op::StoreField(field, _), _) if fresh.contains(&inst.args[0]) => {
                    _ = early.insert((escapes.name(inst.args[0]), field))
                }
                (_, Some(field)) => _ = late.insert((escapes.name(inst.args[0]), field)),
                _ => {}
            }
        }
    }
    &early - &late
}

/// The values that are the same in every state: the generator, constants, and the arguments that the body
/// starts by taking out of the generator. Reading those afresh in each state keeps them out of the machine.
fn statics(body: &Function, is_constant: impl Fn(Field) -> bool) -> FxHashSet<Value> {
    let generator = body.params()[0];
    let is_argument =
        |field| is_constant(field) && insts(body).filter(|it| field_of(it.op) == Some(field)).count() == 1;
    let mut statics = FxHashSet::from_iter([generator]);
    for inst in &body.blocks[body.entry()].insts {
        let is_static = match inst.op {
            Op::Const(_) => true,
            Op::Cast => statics.contains(&inst.args[0]),
            Op::LoadField(field) | Op::TakeField(field) => inst.args[0] == generator && is_argument(field),
            _ => false,
        };
        statics.extend(inst.results.first().filter(|_| is_static));
    }
    statics
}

fn makes_own_kind(body: &Function) -> bool {
    insts(body).any(|inst| matches!(inst.op, Op::New(layout) if Some(layout) == body.traits.resumes))
}

/// A value that is kept must die when the generator does, and a fused generator has no such moment.
fn is_fusible(program: &Program, body: &Function, copies: usize) -> bool {
    let total = body.blocks.values().map(weight).sum::<usize>() * copies;
    let keeps = |inst: &Inst| inst.op == Op::Keep && inst.args.iter().any(|&kept| kept != body.params()[0]);
    total <= if copies == 1 { MOST_WEIGHT } else { MOST_REPEATED_WEIGHT }
        && !(insts(body).any(keeps) && finalizers(program).next().is_some())
}

struct Suspension {
    block: BlockId,
    /// Values of the body.
    live: Vec<Value>,
}

struct Machine<'a> {
    body_id: FuncId,
    body: &'a Function,
    statics: FxHashSet<Value>,
    suspensions: Vec<Suspension>,
    /// Zero at the start, then the number of the last suspension, from one.
    state: Value,
    /// For each value of the body that lives across a suspension, the variable that holds it.
    saved: IndexMap<Value, Value>,
}

impl<'a> Machine<'a> {
    fn new(function: &mut Function, body_id: FuncId, body: &'a Function, statics: FxHashSet<Value>) -> Self {
        let liveness = Liveness::new(body, &Cfg::new(body), |value| !statics.contains(&value));
        let mut suspensions = Vec::new();
        let mut saved = IndexMap::new();
        for (block, contents) in &body.blocks {
            if let Terminator::Suspend(edge) = &contents.terminator {
                let mut live = [liveness.live_in(edge.block), &edge.args].concat();
                live.retain(|value| !statics.contains(value));
                for &value in &live {
                    saved.entry(value).or_insert_with(|| function.values.push(body.values[value].or_blank()));
                }
                suspensions.push(Suspension { block, live });
            }
        }
        Self { body_id, body, statics, suspensions, state: function.values.push(Lane::Word), saved }
    }

    fn reset(&self) -> impl Iterator<Item = Inst> {
        let blanks = self
            .saved
            .iter()
            .map(|(&value, &variable)| Inst::constant(variable, self.body.values[value].blank()));
        blanks.chain([Inst::constant(self.state, Constant::Word(0))])
    }

    fn resume_at(&self, function: &mut Function, site: CallSite) {
        let call = site.cut(function);
        let copy = splice(function, self.body, &call);
        let entry = copy.block(self.body.entry());
        let leave = |function: &mut Function, block: BlockId, has_returned: bool| {
            let result = function.append(block, Op::Const(Constant::Bool(has_returned)), &[], Lane::Bool);
            std::mem::replace(
                &mut function.blocks[block].terminator,
                Terminator::Jump(Edge::new(call.next, &[result])),
            )
        };
        for (block, _) in
            self.body.blocks.iter().filter(|(_, block)| matches!(block.terminator, Terminator::Return(_)))
        {
            leave(function, copy.block(block), true);
        }
        let mut cases = Vec::new();
        for (number, suspension) in (1..).zip(&self.suspensions) {
            let block = copy.block(suspension.block);
            let pairs = suspension.live.iter().map(|value| (copy.value(*value), self.saved[value]));
            let insts = &mut function.blocks[block].insts;
            insts.extend(pairs.clone().map(|(value, variable)| Inst::cast(variable, value)));
            insts.push(Inst::constant(self.state, Constant::Word(number)));
            let Terminator::Suspend(onward) = leave(function, block, false) else {
                unreachable!("it suspends")
            };
            let restores = pairs.map(|(value, variable)| Inst::cast(value, variable)).collect();
            let restore = function.blocks.push(Block::new(Vec::new(), restores, Terminator::Jump(onward)));
            cases.push((number, Edge::new(restore, &[])));
        }
        let start = Edge::new(self.split_off_start(function, entry), &[]);
        function.blocks[entry].terminator = Terminator::Switch { value: self.state, cases, otherwise: start };
        function.blocks[call.block].terminator = Terminator::Jump(Edge::new(entry, &call.args));
    }

    /// Leaves in the copy of the entry block only the definitions of the static values.
    fn split_off_start(&self, function: &mut Function, entry: BlockId) -> BlockId {
        let start = function.split_block(entry, 0);
        let copies = std::mem::take(&mut function.blocks[start].insts);
        let mut originals = self.body.blocks[self.body.entry()].insts.iter();
        for mut inst in copies {
            let original = originals.next().and_then(|original| original.results.first());
            let is_static = original.is_some_and(|value| self.statics.contains(value));
            if let (Op::TakeField(field), true) = (inst.op, is_static) {
                inst.op = Op::LoadField(field);
            }
            function.blocks[if is_static { entry } else { start }].insts.push(inst);
        }
        start
    }
}
