//! Ctrl-C and broken pipes.

use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{mem, ptr};

use crate::errors::{self, ErrorKind};
use crate::global::Global;
use crate::start::{self, Ending, write_error};
use crate::{memory, stack, streams};

/// Generated code polls this.
#[unsafe(export_name = "pyrt_is_interrupted")]
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Whether the flag stands for a `MemoryError`.
static IS_OUT_OF_MEMORY: Global<bool> = Global::new(false);

/// Inside CPython, this is offered each Ctrl-C first, and says whether it has taken it.
static FIRST_HANDLER: OnceLock<fn() -> bool> = OnceLock::new();

pub fn offer_interrupts_to(handler: fn() -> bool) {
    FIRST_HANDLER.get_or_init(|| handler);
}

fn is_taken() -> bool {
    FIRST_HANDLER.get().is_some_and(|handler| handler())
}

pub fn install_defaults() {
    // SAFETY: ignoring a signal has no preconditions.
    unsafe {
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
    on_interrupt(report_and_die);
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

/// Like CPython, leaves Ctrl-C ignored if the parent had it so. System calls are not restarted.
fn on_interrupt(handler: extern "C" fn(c_int)) {
    // SAFETY: `sigaction` is plain data, and the handler has the signature for one without `SA_SIGINFO`.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(libc::SIGINT, ptr::null(), &mut action);
        if action.sa_sigaction != libc::SIG_IGN {
            action.sa_sigaction = handler as usize;
            // A second Ctrl-C must get through to a handler that is stuck in a flush.
            action.sa_flags = libc::SA_NODEFER;
            libc::sigaction(libc::SIGINT, &action, ptr::null_mut());
        }
    }
}

/// For a program in which nothing would see a `KeyboardInterrupt` go by.
extern "C" fn report_and_die(_: c_int) {
    if is_taken() {
        return;
    }
    flush_with_default_action();
    write_error(b"KeyboardInterrupt\n");
    die();
}

extern "C" fn set_flag(_: c_int) {
    if !is_taken() {
        stop_at_next_poll();
    }
}

fn stop_at_next_poll() {
    IS_INTERRUPTED.store(true, Ordering::Relaxed);
    stack::stop_next_recursive_call();
}

/// Takes back a Ctrl-C that no poll has seen, unless the flag stands for a `MemoryError`.
#[cold]
pub fn withdraw_interrupt() -> bool {
    if IS_OUT_OF_MEMORY.get() {
        return false;
    }
    stack::allow_recursive_calls();
    IS_INTERRUPTED.swap(false, Ordering::Relaxed)
}

pub fn defer_memory_error() {
    IS_OUT_OF_MEMORY.set(true);
    stop_at_next_poll();
}

fn flush_with_default_action() {
    // SAFETY: restoring the default action has no preconditions.
    unsafe { libc::signal(libc::SIGINT, libc::SIG_DFL) };
    streams::flush_all();
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_handle_interrupts() {
    on_interrupt(set_flag);
    memory::reserve::set_aside();
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_raise_interrupt() {
    IS_INTERRUPTED.store(false, Ordering::Relaxed);
    stack::allow_recursive_calls();
    errors::fail(
        if IS_OUT_OF_MEMORY.replace(false) { ErrorKind::MemoryError } else { ErrorKind::KeyboardInterrupt },
        "",
    );
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_raise_deferred() {
    pyrt_raise_interrupt();
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_die_by_interrupt() -> ! {
    start::return_to_host(Ending::Interrupted);
    die()
}

fn die() -> ! {
    flush_with_default_action();
    // SAFETY: both calls only end the process.
    unsafe {
        libc::raise(libc::SIGINT);
        libc::_exit(128 + libc::SIGINT)
    }
}
