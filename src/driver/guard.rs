//! Gives the compiler the deep stack that it needs, and turns its panics into diagnostics.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::Once;
use std::thread::{Scope, ScopedJoinHandle};
use std::{env, thread};

use crate::diagnostics::{Code, Diagnostic, Finding};

const THREAD_NAME: &str = "compiler";

/// Parsing and inference recurse as deeply as the program nests and calls. Only touched pages cost memory.
const STACK_SIZE: usize = 1 << 30;

thread_local! {
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Runs `work`, which compiles the file at `path`, on a thread of its own.
pub fn guarded<T: Send>(
    path: &Path,
    work: impl Fn() -> Result<T, Vec<Finding>> + Sync,
) -> Result<T, Vec<Finding>> {
    on_threads(1, || caught(path, &work))?.remove(0)
}

/// Runs `work` on each of at most `count` threads with deep stacks. It must not panic.
pub fn on_threads<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Result<Vec<T>, Vec<Finding>> {
    // Where address space is capped, most of it is for the heap.
    let stack_size = STACK_SIZE.min(address_space() / 4 / count);
    let results: Vec<T> = thread::scope(|scope| {
        let threads: Vec<_> = (0..count).map_while(|_| spawn(scope, stack_size, &work)).collect();
        threads.into_iter().map(|thread| thread.join().expect("the work catches its panics")).collect()
    });
    if results.is_empty() {
        return Err(vec![Diagnostic::error(Code::Limit, "the system has no room for a thread").into()]);
    }
    Ok(results)
}

fn spawn<'s, T: Send + 's>(
    scope: &'s Scope<'s, '_>,
    stack_size: usize,
    work: &'s (impl Fn() -> T + Sync),
) -> Option<ScopedJoinHandle<'s, T>> {
    // A system that does not overcommit may refuse the full size.
    [stack_size, stack_size / 4, stack_size / 16].into_iter().find_map(|size| {
        thread::Builder::new().name(THREAD_NAME.into()).stack_size(size).spawn_scoped(scope, work).ok()
    })
}

fn address_space() -> usize {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: the pointer is to a live `rlimit`.
    unsafe { libc::getrlimit(libc::RLIMIT_AS, &raw mut limit) };
    usize::try_from(limit.rlim_cur).unwrap_or(usize::MAX)
}

/// Runs `work`, which compiles the file at `path`, and reports a panic as a fault in pycc.
pub fn caught<T>(path: &Path, work: impl FnOnce() -> Result<T, Vec<Finding>>) -> Result<T, Vec<Finding>> {
    record_panics();
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| {
        let fault =
            Diagnostic::error(Code::Internal, format!("pycc failed while compiling `{}`", path.display()))
                .reason(LAST_PANIC.take())
                .help("this is a bug in pycc, not in your program; please report it");
        Err(vec![fault.into()])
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
