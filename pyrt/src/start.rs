//! The start and the end of a compiled program.

use std::ffi::OsString;

use crate::abi::Program;
use crate::global::Global;
use crate::memory::{self, audit};
use crate::{errors, program, signals, stack, streams};

pub enum Ending {
    Status(i64),
    Interrupted,
}

/// CPython, for a program inside it. It has set up the process and the stack.
#[derive(Clone, Copy)]
pub struct Host {
    /// It does not return.
    pub exit: fn(Ending),
    /// Lets go of the program's objects, so that they are not counted as leaks.
    pub empty_caches: fn(),
}

static HOST: Global<Option<Host>> = Global::new(None);
static ARGUMENTS: Global<Option<Vec<OsString>>> = Global::new(None);

pub fn set_host(host: Host) {
    HOST.set(Some(host));
}

/// Leaves it to CPython to end the process, if the program is inside it.
pub fn return_to_host(ending: Ending) {
    if let Some(host) = HOST.get() {
        (host.exit)(ending);
    }
}

/// Replaces the process's own arguments.
pub fn set_arguments(arguments: Vec<OsString>) {
    ARGUMENTS.set(Some(arguments));
}

pub fn arguments() -> Vec<OsString> {
    ARGUMENTS.with(|arguments| arguments.clone()).unwrap_or_else(|| std::env::args_os().collect())
}

/// What the generated `main` calls.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_start(tables: *const Program) -> ! {
    // SAFETY: generated code passes its own tables.
    program::install(unsafe { tables.read() });
    memory::system::tune();
    if HOST.get().is_some() {
        run_and_exit();
    }
    audit::start_if_asked();
    streams::locale::encodings();
    signals::install_defaults();
    stack::run_on_large_stack(run_and_exit)
}

extern "C" fn run_and_exit() -> ! {
    let status = program::run();
    streams::flush_all();
    if audit::is_on() {
        errors::pyrt_discard_pending();
        while memory::collect_cycles() > 0 {}
        streams::free_all();
        HOST.get().inspect(|host| (host.empty_caches)());
        audit::report();
        stack::give_up_unused();
    }
    return_to_host(Ending::Status(status));
    exit(status as i32)
}

fn exit(status: i32) -> ! {
    // SAFETY: this only ends the process. Nothing is buffered but the streams, which are flushed.
    unsafe { libc::_exit(status) }
}

/// For surroundings in which the program could not do as CPython does.
#[cold]
pub fn refuse_to_start(what: &str) -> ! {
    write_error(format!("pycc: a compiled program cannot use {what}\n").as_bytes());
    exit(1)
}

/// Ends a program that cannot have even a small block, and so could not make an exception either.
#[cold]
pub fn out_of_memory() -> ! {
    streams::flush_all();
    write_error(b"MemoryError\n");
    exit(1)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_out_of_memory() -> ! {
    out_of_memory()
}

/// Writes straight to standard error. It is safe in a signal handler.
pub fn write_error(mut text: &[u8]) {
    while !text.is_empty() {
        // SAFETY: the pointer and length are those of a slice.
        match unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) } {
            written @ 1.. => text = &text[written as usize..],
            _ => return,
        }
    }
}
