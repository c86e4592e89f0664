//! Frees objects from block parameters that are either that object or an immediate, as an iterator's source
//! is until it runs out. Passing through such a parameter would count as an escape.
//!
//! Where the parameter is used as an object, it can only be that one. If all that is left of it is tests against
//! constants, any other immediate can stand for the object.

use crate::abi;
use crate::ids::EntityRef;
use crate::mir::cfg::{Cfg, Dominators};
use crate::mir::{BlockId, Constant, Function, Inst, Lane, Op, Prim, Value};

/// A singleton that no program has.
const SOME_OBJECT: u64 = abi::singleton(u64::MAX >> 3);

#[derive(Clone, Copy, PartialEq)]
enum Source {
    Immediate,
    /// The result of this `New`, or an immediate.
    Object(Value, BlockId),
    Anything,
}

/// The blocks are sorted. Gives whether anything changed.
pub fn run(function: &mut Function) -> bool {
    let is_open = |param: &Value| function.values[*param] == Lane::Any;
    if !function.blocks.values().skip(1).any(|block| block.params.iter().any(is_open)) {
        return false;
    }
    let sources = sources(function);
    let mut has_changed = false;
    for inst in function.blocks.values_mut().flat_map(|block| &mut block.insts) {
        if inst.op == Op::Cast
            && function.values[inst.results[0]] == Lane::Ref
            && let Source::Object(object, _) = sources[inst.args[0].index()]
        {
            has_changed |= std::mem::replace(&mut inst.args[0], object) != object;
        }
    }
    has_changed | stand_in(function)
}

fn sources(function: &Function) -> Vec<Source> {
    let dominators = Dominators::new(&Cfg::new(function));
    let mut sources = vec![Source::Anything; function.values.len()];
    for edge in function.blocks.values().flat_map(|block| block.terminator.edges()) {
        function.blocks[edge.block]
            .params
            .iter()
            .for_each(|param| sources[param.index()] = Source::Immediate);
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for (id, block) in &function.blocks {
            for inst in &block.insts {
                let source = match inst.op {
                    Op::Const(Constant::Immediate(_)) => Source::Immediate,
                    Op::New(_) => Source::Object(inst.results[0], id),
                    Op::Cast => sources[inst.args[0].index()],
                    _ => continue,
                };
                sources[inst.results[0].index()] = source;
            }
            for edge in block.terminator.edges() {
                for (param, arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                    let joined = match (sources[param.index()], sources[arg.index()]) {
                        (known, passed) if known == passed || passed == Source::Immediate => continue,
                        // Otherwise it could be an object from an earlier round of a loop.
                        (Source::Immediate, passed @ Source::Object(_, home))
                            if home != edge.block && dominators.dominates(home, edge.block) =>
                        {
                            passed
                        }
                        _ => Source::Anything,
                    };
                    has_changed |=
                        std::mem::replace(&mut sources[param.index()], joined) != joined && edge.block <= id;
                }
            }
        }
    }
    sources
}

/// Passes an immediate for an object to each parameter that is only compared with constants.
fn stand_in(function: &mut Function) -> bool {
    let is_read = read_values(function);
    let lanes = &function.values;
    let is_boxed_object = results_of(function, |inst| {
        inst.op == Op::Cast && lanes[inst.args[0]] == Lane::Ref && lanes[inst.results[0]] == Lane::Any
    });
    let mut stand_in = None;
    for id in function.blocks.keys() {
        let mut terminator = function.blocks[id].terminator.clone();
        for edge in terminator.edges_mut() {
            for (param, arg) in function.blocks[edge.block].params.iter().zip(&mut edge.args) {
                if !is_read[param.index()] && is_boxed_object[arg.index()] {
                    *arg = *stand_in.get_or_insert_with(|| function.values.push(Lane::Any));
                }
            }
        }
        function.blocks[id].terminator = terminator;
    }
    let entry = function.entry();
    function.blocks[entry]
        .insts
        .extend(stand_in.map(|value| Inst::constant(value, Constant::Immediate(SOME_OBJECT))));
    stand_in.is_some()
}

/// By value: whether such an instruction defines it.
fn results_of(function: &Function, is_wanted: impl Fn(&Inst) -> bool) -> Vec<bool> {
    let mut is_result = vec![false; function.values.len()];
    for inst in function.blocks.values().flat_map(|block| &block.insts).filter(|inst| is_wanted(inst)) {
        is_result[inst.results[0].index()] = true;
    }
    is_result
}

/// By value: whether more is asked of it than whether it is some constant.
fn read_values(function: &Function) -> Vec<bool> {
    let mut is_read = vec![false; function.values.len()];
    let is_constant = results_of(
        function,
        |inst| matches!(inst.op, Op::Const(Constant::Immediate(bits)) if bits != SOME_OBJECT),
    );
    for block in function.blocks.values() {
        for inst in &block.insts {
            if !(inst.op == Op::Prim(Prim::Same) && inst.args.iter().any(|arg| is_constant[arg.index()])) {
                inst.args.iter().for_each(|arg| is_read[arg.index()] = true);
            }
        }
        block.terminator.operands().iter().for_each(|operand| is_read[operand.index()] = true);
    }
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for edge in function.blocks.values().rev().flat_map(|block| block.terminator.edges()) {
            for (param, arg) in function.blocks[edge.block].params.iter().zip(&edge.args) {
                has_changed |= is_read[param.index()] && !std::mem::replace(&mut is_read[arg.index()], true);
            }
        }
    }
    is_read
}
