//! Sends Ctrl-C to whichever world is running.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::{mem, ptr};

use pyo3::ffi;
use pyrt::signals;

use super::python;

static IS_IN_CPYTHON: AtomicBool = AtomicBool::new(true);
static WAS_FORWARDED: AtomicBool = AtomicBool::new(false);

/// The runtime's handler stands in for CPython's during `work`.
pub fn shared_during<T>(work: impl FnOnce() -> T) -> T {
    // SAFETY: `sigaction` is plain data, and the action that is put back is the one that was read.
    unsafe {
        let mut original: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGINT, ptr::null(), &mut original);
        signals::offer_interrupts_to(forward);
        signals::install_defaults();
        let result = work();
        libc::sigaction(libc::SIGINT, &original, ptr::null_mut());
        result
    }
}

#[cold]
fn forward() -> bool {
    let is_taken = IS_IN_CPYTHON.load(Relaxed);
    if is_taken {
        WAS_FORWARDED.store(true, Relaxed);
        // SAFETY: it is meant to be called from a signal handler.
        unsafe { ffi::PyErr_SetInterrupt() };
    }
    is_taken
}

/// An interrupt that the program has not noticed yet becomes CPython's, as the call may never end.
#[inline]
pub fn enter_cpython() {
    IS_IN_CPYTHON.store(true, Relaxed);
    if signals::is_interrupted() && signals::withdraw_interrupt() {
        forward();
    }
}

/// An interrupt that CPython has not noticed yet becomes the program's.
#[inline]
pub fn leave_cpython() {
    IS_IN_CPYTHON.store(false, Relaxed);
    if WAS_FORWARDED.load(Relaxed) {
        take_back();
    }
}

#[cold]
fn take_back() {
    WAS_FORWARDED.store(false, Relaxed);
    if python().check_signals().is_err() {
        // SAFETY: this only runs the runtime's handler.
        unsafe { libc::raise(libc::SIGINT) };
    }
}
