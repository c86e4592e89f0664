//! What stands in for `frames.rs` in a program that keeps no exception. There an exception outlives its handler only
//! as the context of one that the handler raises. Both then hold the frames that are still running, so the context
//! gets their variables too.

use super::chain::{context_of, with_header};
use super::traceback::{extend, trace_of};
use super::{INSTANCE, PENDING, TRACE};
use crate::abi::{self, NONE};

fn is_sharing(exception: u64) -> bool {
    // SAFETY: nothing runs while it is read.
    abi::is_pointer(with_header(exception, |header| header.traceback))
        && unsafe { trace_of(exception) }.is_sharing
}

fn set_sharing(exception: u64, is_sharing: bool) {
    // SAFETY: nothing runs while it is written.
    unsafe { trace_of(exception) }.is_sharing = is_sharing;
}

/// The last context to hold the next frame that this exception leaves, or else itself. Only a program that keeps
/// exceptions can make a cycle of contexts.
pub fn last_holder(mut exception: u64) -> u64 {
    while is_sharing(exception) && context_of(exception) != NONE {
        exception = context_of(exception);
    }
    exception
}

fn pending_instance() -> Option<u64> {
    let pending = PENDING.get();
    (pending.kind == INSTANCE && pending.value != NONE).then_some(pending.value)
}

/// Gives the pending exception the frames that it has left so far.
fn settle(pending: &u64) {
    TRACE.with(|trace| extend(*pending, trace));
}

pub fn settle_if_sharing() -> Option<u64> {
    pending_instance().filter(|&pending| is_sharing(pending)).inspect(settle)
}

/// For the handler of `context`, which is failing.
#[unsafe(no_mangle)]
extern "C" fn pyrt_share_frames(context: u64) {
    let mut link = pending_instance().inspect(settle).unwrap_or(NONE);
    while link != context && link != NONE {
        set_sharing(link, true);
        link = context_of(link);
    }
}

/// For a failing generator, whose frame does not hold its caller's.
#[unsafe(no_mangle)]
extern "C" fn pyrt_stop_sharing_frames() {
    if let Some(exception) = settle_if_sharing() {
        set_sharing(exception, false);
    }
}
