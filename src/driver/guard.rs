//! Gives the compiler the deep stack that it needs, and turns its panics into diagnostics.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;
use std::{env, thread};

use crate::diagnostics::{Code, Diagnostic, Finding};

const THREAD_NAME: &str = "compiler";

/// Parsing and inference recurse as deeply as the program nests and calls. Only touched pages cost
/// memory; the smaller sizes are for when address space is capped.
const STACK_SIZES: [usize; 3] = [1 << 30, 1 << 28, 1 << 26];

thread_local! {
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`, which compiles the file at `path`, on a thread of its own.
pub fn guarded<T: Send>(
    path: &Path,
    work: impl Fn() -> Result<T, Vec<Finding>> + Sync,
) -> Result<T, Vec<Finding>> {
    record_panics();
    let fault = |code, reason: String| {
        let message = format!("pycc failed while compiling `{}`", path.display());
        Diagnostic::error(code, message).reason(reason)
    };
    let caught = || {
        panic::catch_unwind(AssertUnwindSafe(&work)).unwrap_or_else(|_| {
            let help = "this is a bug in pycc, not in your program; please report it";
            Err(vec![fault(Code::Internal, LAST_PANIC.take()).help(help).into()])
        })
    };
    thread::scope(|scope| {
        let spawn = |size| {
            thread::Builder::new().name(THREAD_NAME.into()).stack_size(size).spawn_scoped(scope, caught).ok()
        };
        match STACK_SIZES.into_iter().find_map(spawn) {
            Some(thread) => thread.join().expect("the thread catches its panics"),
            None => Err(vec![fault(Code::Limit, "the system has no room for a thread".into()).into()]),
        }
    })
}

/// Keeps the message of a panic in the compiler instead of printing it, unless a backtrace is wanted.
fn record_panics() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        let print = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let message = panic.payload_as_str().unwrap_or("a panic");
            LAST_PANIC.set(panic.location().map_or(message.into(), |place| format!("{message} ({place})")));
            let wants_backtrace = env::var_os("RUST_BACKTRACE").is_some_and(|value| value != "0");
            if wants_backtrace || thread::current().name() != Some(THREAD_NAME) {
                print(panic);
            }
        }));
    });
}
