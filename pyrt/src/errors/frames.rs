//! In CPython a traceback holds the frame that caught the exception, and each frame holds its caller. So the
//! variables of those functions live until the exception dies, even after they have returned.
//!
//! Only a program that defines `__del__` uses this. Catches are numbered, and a function that started before one
//! and ends after it was among those frames.

use super::TRACE;
use super::traceback::{Local, Trace, own_trace};
use crate::global::Global;
use crate::memory::retain;

static CATCHES: Global<u64> = Global::new(0);
/// The living tracebacks that hold frames, in the order of their latest catches.
static HOLDERS: Global<Vec<(u64, *mut Trace)>> = Global::new(Vec::new());

/// A traceback's entry among the holders, by the number of its catch.
pub struct Holder(u64);

impl Drop for Holder {
    fn drop(&mut self) {
        HOLDERS.with(|holders| {
            holders.binary_search_by_key(&self.0, |it| it.0).map(|at| holders.remove(at)).ok()
        });
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_catches_so_far() -> u64 {
    CATCHES.get()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_hold_frames(exception: u64) {
    CATCHES.set(CATCHES.get() + 1);
    // SAFETY: the pointer is forgotten when the traceback drops its `Holder`.
    let trace = unsafe { own_trace(exception) };
    trace.holder = Some(Holder(CATCHES.get()));
    HOLDERS.with(|holders| holders.push((CATCHES.get(), trace)));
}

/// For a function that started after so many catches, and is ending. If a traceback holds it, this gives a mark,
/// and the function passes its variables to `pyrt_keep_in_traceback`. Otherwise it is negative.
#[unsafe(no_mangle)]
extern "C" fn pyrt_start_held_frame(catches: u64) -> i64 {
    let is_held = HOLDERS.with(|holders| holders.last().is_some_and(|last| last.0 > catches));
    if is_held { TRACE.with(|pending| pending.locals.len() as i64) } else { -1 }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_finish_held_frame(catches: u64, mark: usize) {
    let locals = TRACE.with(|pending| pending.locals.split_off(mark));
    HOLDERS.with(|holders| {
        for &(_, trace) in holders.iter().rev().take_while(|holder| holder.0 > catches) {
            // SAFETY: a holder is alive, and no other code is running.
            unsafe { (*trace).locals.extend(locals.iter().map(|local| Local(retain(local.0)))) };
        }
    });
}
