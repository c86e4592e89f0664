//! The function that the runtime starts: the program, then what happens at exit.

use super::Lowering;
use super::builder::Builder;
use crate::infer::heap::Slot;
use crate::infer::types::Type;
use crate::mir::{self, Callee, Extern, Lane, Op, Terminator, Traits, Value};

/// CPython's status when the last output cannot be written.
const FLUSH_FAILED: i64 = 120;

pub fn lower_entry(lowering: &mut Lowering) -> mir::Function {
    let solution = lowering.solution;
    let result = solution.specs[solution.entry].result;
    let (program, repr) = (lowering.functions[&solution.entry], lowering.reprs.of(result));
    let mut builder = Builder::new(
        lowering,
        "entry".to_owned(),
        vec![Lane::Word],
        Traits { cold: true, ..Traits::default() },
    );
    let (failed, exit) = (builder.new_block(), builder.new_block());
    let status = builder.call(Callee::Function(program), &[], &repr.lanes, Some(failed));
    let status = builder.convert(&status, result, Type::WORD);
    builder.jump(exit, &status);

    builder.block = failed;
    builder.call_runtime("report_pending_kind", &[], None);
    let status = builder.word(FLUSH_FAILED);
    builder.jump(exit, &[status]);

    builder.block = exit;
    let status = builder.add_params(exit, &[Lane::Word]);
    finish_statics(&mut builder);
    builder.terminate(Terminator::Return(status));
    builder.function
}

/// Finalisers run while the variables that they may read are still set. Freeing is left to the system,
/// unless allocations are being counted.
fn finish_statics(builder: &mut Builder) {
    let heap = &builder.lowering.solution.heap;
    let statics = heap.slots(heap.statics).filter_map(|(slot, _)| match slot {
        Slot::Static(target) => Some((target, builder.lowering.statics.get(&target)?.clone())),
        _ => None,
    });
    let statics: Vec<_> =
        statics.filter(|(_, place)| place.lanes.iter().any(|(_, lane)| lane.is_counted())).collect();
    for (_, place) in &statics {
        let is_observable = builder.lowering.is_observable(place.ty);
        for &(global, lane) in place.lanes.iter().filter(|&&(_, lane)| is_observable && lane == Lane::Any) {
            let root = builder.value(Op::LoadGlobal(global), &[], lane);
            builder.call_runtime("note_survivor", &[root], None);
        }
    }
    if !builder.lowering.lifetimes.finalizers.is_empty() {
        let keeps_age = builder.bool(builder.lowering.program.version.finalizes_oldest_global_first());
        builder.call_runtime("finalize_survivors", &[keeps_age], None);
    }
    let (clearing, done) = (builder.new_block(), builder.new_block());
    if let Some(is_counting) = builder.call_runtime("leak_check_wanted", &[], Some(Lane::Bool)) {
        builder.branch(is_counting, clearing, done);
    }
    builder.block = clearing;
    statics.iter().for_each(|&(target, _)| builder.store_static(target, None));
    builder.jump(done, &[]);
    builder.block = done;
}

impl Builder<'_, '_> {
    /// Calls a function of the runtime that borrows its arguments and does not raise.
    pub fn call_runtime(&mut self, name: &str, args: &[Value], result: Option<Lane>) -> Option<Value> {
        let callee = self.lowering.declare(Extern {
            symbol: format!("pyrt_{name}"),
            params: args.iter().map(|&arg| self.function.values[arg]).collect(),
            consumes: vec![false; args.len()],
            result,
            raises: false,
            never_returns: false,
            pure: false,
        });
        self.call(callee, args, result.as_slice(), None).first().copied()
    }
}
