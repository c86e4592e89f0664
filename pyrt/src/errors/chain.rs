//! The links between exceptions: `__context__`, `__cause__` and `__suppress_context__`.

use crate::abi::{ExceptionHeader, FALSE, NONE, TRUE};
use crate::memory::{release, retain};

/// Gives brief access to the runtime's words in an exception instance.
#[inline(always)]
pub fn with_header<R>(exception: u64, action: impl FnOnce(&mut ExceptionHeader) -> R) -> R {
    // SAFETY: the library passes only instances of `BaseException`, which start with this header.
    action(unsafe { &mut *(exception as *mut ExceptionHeader) })
}

pub fn context_of(exception: u64) -> u64 {
    with_header(exception, |header| header.context)
}

/// Records that `exception` was raised while `handled` was being handled, without closing a cycle.
pub fn link(exception: u64, handled: u64) {
    if handled == NONE || handled == exception {
        return;
    }
    // The program may have made a cycle of its own, which the slower walker detects.
    let (mut walker, mut slower) = (handled, handled);
    for step in 0_usize.. {
        let next = context_of(walker);
        if next == exception {
            pyrt_set_context(walker, NONE);
        }
        if next == exception || next == NONE || next == slower {
            break;
        }
        walker = next;
        if step % 2 == 1 {
            slower = context_of(slower);
        }
    }
    pyrt_set_context(exception, handled);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_get_context(exception: u64) -> u64 {
    retain(context_of(exception))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_context(exception: u64, context: u64) {
    retain(context);
    release(with_header(exception, |header| std::mem::replace(&mut header.context, context)));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_get_cause(exception: u64) -> u64 {
    retain(with_header(exception, |header| header.cause))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_cause(exception: u64, cause: u64) {
    retain(cause);
    release(with_header(exception, |header| std::mem::replace(&mut header.cause, cause)));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_get_suppress_context(exception: u64) -> bool {
    with_header(exception, |header| header.suppress_context == TRUE)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_suppress_context(exception: u64, suppress: bool) {
    with_header(exception, |header| header.suppress_context = if suppress { TRUE } else { FALSE });
}
