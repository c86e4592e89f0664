//! What stands in for `frames.rs` in a program that keeps no exception. There an exception outlives its handler only
//! as the context of one that the handler raises. Both then hold the frames that are still running, so the context
//! gets their variables too.

use super::chain::{context_of, with_header};
use super::traceback::trace_of;
use super::{pending_instance, settle};
use crate::abi::{self, NONE};

/// Whether an exception's context holds the next frame that it leaves.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Sharing {
    #[default]
    No,
    Yes,
    /// It holds only the frames after that.
    Paused,
}

fn sharing(exception: u64) -> Sharing {
    let is_unpacked = abi::is_pointer(with_header(exception, |header| header.traceback));
    // SAFETY: nothing runs while it is read.
    if is_unpacked { unsafe { trace_of(exception) }.sharing } else { Sharing::No }
}

fn set_sharing(exception: u64, sharing: Sharing) {
    // SAFETY: nothing runs while it is written.
    unsafe { trace_of(exception) }.sharing = sharing;
}

/// The last context to hold the next frame that this exception leaves, or else itself. Only a program that keeps
/// exceptions can make a cycle of contexts.
pub fn last_holder(mut exception: u64) -> u64 {
    while sharing(exception) == Sharing::Yes && context_of(exception) != NONE {
        exception = context_of(exception);
    }
    exception
}

pub fn settle_if_sharing() -> Option<u64> {
    pending_instance().filter(|&pending| sharing(pending) != Sharing::No).inspect(settle)
}

/// For the handler of `context`, which is failing.
#[unsafe(no_mangle)]
extern "C" fn pyrt_share_frames(context: u64) {
    let mut link = pending_instance().inspect(settle).unwrap_or(NONE);
    while link != context && link != NONE {
        set_sharing(link, Sharing::Yes);
        link = context_of(link);
    }
}

/// For a delegate that has failed to close. CPython does not call it from the frame of the generator above.
#[unsafe(no_mangle)]
extern "C" fn pyrt_pause_sharing_frames() {
    if let Some(exception) = settle_if_sharing() {
        set_sharing(exception, Sharing::Paused);
    }
}

/// For a failing generator, whose frame holds its caller's only in some versions.
#[unsafe(no_mangle)]
extern "C" fn pyrt_leave_shared_generator(keeps_caller: bool) {
    let Some(exception) = settle_if_sharing() else { return };
    let last = last_holder(exception);
    if sharing(last) == Sharing::Paused {
        set_sharing(last, Sharing::Yes);
    } else if !keeps_caller {
        set_sharing(exception, Sharing::No);
    }
}
