//! In CPython a traceback holds the frame that caught the exception, and each frame holds its caller. So the
//! variables of those functions live until the exception dies, even after they have returned.
//!
//! Only a program with finalisers that could tell uses this. Catches are numbered, and a function that started
//! before one and ends after it was among those frames. A suspended generator has no caller, so it sets its catches
//! aside, and they count as new when it resumes.

use std::collections::BTreeMap;

use super::traceback::{Local, Trace, trace_of};
use super::{TRACE, pending_instance, settle};
use crate::global::Global;
use crate::memory::retain;

/// The number of a suspension, or `RUNNING`, and then that of the latest catch.
type Place = (u64, u64);

const RUNNING: u64 = u64::MAX;

static CATCHES: Global<u64> = Global::new(0);
/// How many there had been when a generator last took over.
static BEFORE_GENERATOR: Global<u64> = Global::new(0);
/// The living tracebacks that hold frames.
static HOLDERS: Global<BTreeMap<Place, *mut Trace>> = Global::new(BTreeMap::new());

/// A traceback's entry among the holders, and what removes it. Only a program that makes entries links that.
pub struct Holder(Place, fn(Place));

impl Holder {
    /// Whether a new catch would hold all the running frames that this one does. A generator may part from them.
    pub fn is_in_current_chain(&self) -> bool {
        self.0 > (RUNNING, BEFORE_GENERATOR.get())
    }

    /// For a dying traceback. Its variables may close the suspended generator whose frame it still holds.
    ///
    /// # Safety
    /// The heir stays where it is until it is dropped.
    pub unsafe fn pass_to(self, heir: *mut Trace) {
        if self.0.0 != RUNNING {
            HOLDERS.with(|holders| holders.get_mut(&self.0).map(|trace| *trace = heir));
            // SAFETY: as the caller promises.
            unsafe { (*heir).holder = Some(self) };
        }
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        self.1(self.0);
    }
}

fn next_number() -> u64 {
    CATCHES.replace(CATCHES.get() + 1) + 1
}

fn enter(trace: *mut Trace, suspension: u64) {
    let place = (suspension, next_number());
    // SAFETY: the traceback is alive, and the pointer is forgotten when it drops its `Holder`.
    unsafe { (*trace).holder = Some(Holder(place, leave)) };
    HOLDERS.with(|holders| holders.insert(place, trace));
}

fn leave(place: Place) {
    HOLDERS.with(|holders| holders.remove(&place));
}

fn caught_after(suspension: u64, catches: u64) -> Vec<*mut Trace> {
    let places = (suspension, catches + 1)..=(suspension, u64::MAX);
    HOLDERS.with(|holders| holders.range(places).map(|(_, &trace)| trace).collect())
}

#[inline(always)]
fn move_holders((from, catches): Place, to: u64) {
    if !HOLDERS.with(|holders| holders.is_empty()) {
        caught_after(from, catches).into_iter().for_each(|trace| enter(trace, to));
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_catches_so_far() -> u64 {
    CATCHES.get()
}

/// The same, as a generator or a delegate takes over.
#[unsafe(no_mangle)]
extern "C" fn pyrt_catches_before_generator() -> u64 {
    BEFORE_GENERATOR.set(CATCHES.get());
    CATCHES.get()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_hold_frames(exception: u64) {
    // SAFETY: generated code passes an exception that it has just caught.
    enter(unsafe { trace_of(exception) }, RUNNING);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_hold_pending_frames() {
    if let Some(exception) = pending_instance().inspect(settle) {
        pyrt_hold_frames(exception);
    }
}

/// For a generator that last resumed after so many catches. It passes the result to `pyrt_resume_held_frame`.
#[unsafe(no_mangle)]
extern "C" fn pyrt_suspend_held_frame(catches: u64) -> u64 {
    let suspension = next_number();
    pyrt_hold_suspended_frame(catches, suspension);
    suspension
}

/// Also for what a delegate has caught since then, which in CPython the suspended generator has called.
#[unsafe(no_mangle)]
extern "C" fn pyrt_hold_suspended_frame(catches: u64, suspension: u64) {
    move_holders((RUNNING, catches), suspension);
}

/// For a generator that dies while it is suspended.
#[unsafe(no_mangle)]
extern "C" fn pyrt_keep_in_holders(suspension: u64, generator: u64) {
    for trace in caught_after(suspension, 0) {
        // SAFETY: a holder is alive, and no other code is running.
        unsafe { (*trace).locals.push(Local(retain(generator))) };
    }
}

/// Gives the number of catches before the generator's own.
#[unsafe(no_mangle)]
extern "C" fn pyrt_resume_held_frame(suspension: u64) -> u64 {
    let catches = pyrt_catches_before_generator();
    move_holders((suspension, 0), RUNNING);
    catches
}

/// For a function that started after so many catches, and is ending. If a traceback holds it, this gives a mark,
/// and the function passes its variables to `pyrt_keep_in_traceback`. Otherwise it is negative.
#[unsafe(no_mangle)]
extern "C" fn pyrt_start_held_frame(catches: u64) -> i64 {
    let is_held =
        HOLDERS.with(|holders| holders.last_key_value().is_some_and(|last| *last.0 > (RUNNING, catches)));
    if is_held { TRACE.with(|pending| pending.locals.len() as i64) } else { -1 }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_finish_held_frame(catches: u64, mark: usize) {
    let locals = TRACE.with(|pending| pending.locals.split_off(mark));
    for trace in caught_after(RUNNING, catches) {
        // SAFETY: a holder is alive, and no other code is running.
        unsafe { (*trace).locals.extend(locals.iter().cloned()) };
    }
}
