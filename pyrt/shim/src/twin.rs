//! Runs the compiled twin of the module: a program that loops for ever, answering calls.
//!
//! It is a coroutine with the runtime's own large stack. Whenever it needs CPython it suspends, so CPython
//! only ever runs on its thread's stack. `pyrt/lib/_extension.py` is the twin's side of this file.

use std::ffi::{c_char, c_int};
use std::mem::ManuallyDrop;
use std::ptr;

use corosensei::stack::{Stack, StackPointer};
use corosensei::{Coroutine, CoroutineResult, Yielder};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::{ffi, intern};
use pyrt::abi::Program;
use pyrt::errors::{self, ErrorKind};
use pyrt::global::Global;
use pyrt::strings::Str;
use pyrt::{program, signals, stack};

use crate::{ticker, values};

/// Why the twin has suspended.
enum Request {
    /// It is ready for the number of an entry.
    Wait,
    Write(Str),
    Flush,
    Pause,
    /// Its loop has failed, which only a lack of memory can cause.
    Ended,
}

/// The reply to a request that raised.
const FAILED: i64 = -1;

/// Dropping it would try to unwind generated code.
type Server = ManuallyDrop<Coroutine<i64, Request, (), RuntimeStack>>;

enum Twin {
    Unstarted,
    Waiting(Server),
    /// In a call, or ended.
    Unavailable,
}

static TWIN: Global<Twin> = Global::new(Twin::Unstarted);
static YIELDER: Global<*const Yielder<i64, Request>> = Global::new(ptr::null());
static IS_TAKEN: Global<bool> = Global::new(false);
static HAS_PRINTED: Global<bool> = Global::new(false);
static IS_INTERRUPTIBLE: Global<bool> = Global::new(false);

pub enum Outcome<'py> {
    Returned(Bound<'py, PyAny>),
    /// With a description of the exception.
    Raised(Bound<'py, PyAny>),
    /// It failed before it did anything that can be seen.
    Declined,
}

/// The right to use the twin. A signal handler, a stream or another thread may want it during a call.
pub struct Turn(());

impl Turn {
    pub fn take() -> Option<Self> {
        (!IS_TAKEN.replace(true)).then(|| Self(()))
    }

    /// Copies an argument for the coming call, if it is of a kind that can be.
    pub fn pass(&mut self, argument: &Bound<PyAny>) -> bool {
        values::pass(argument)
    }

    /// A call that has not printed is abandoned if other code, run during a pause, makes `is_valid` false.
    pub fn call(self, py: Python<'_>, entry: i64, is_valid: impl Fn() -> bool) -> PyResult<Outcome<'_>> {
        let Some(mut twin) = waiting_twin() else { return Ok(Outcome::Declined) };
        // SAFETY: the GIL is held.
        stack::reset_recursion_limit(unsafe { ffi::Py_GetRecursionLimit() }.into());
        HAS_PRINTED.set(false);
        let (mut reply, mut interruption, mut is_abandoned) = (entry, None, false);
        loop {
            let request = ticker::ticking(|| twin.resume(reply));
            let served = match request {
                CoroutineResult::Yield(Request::Wait) => break,
                CoroutineResult::Yield(Request::Write(_) | Request::Flush) if is_abandoned => Ok(()),
                CoroutineResult::Yield(Request::Write(text)) => write(py, text),
                CoroutineResult::Yield(Request::Flush) => flush(py),
                CoroutineResult::Yield(Request::Pause) => {
                    py.detach(|| ());
                    let signals = py.check_signals();
                    is_abandoned |= !HAS_PRINTED.get() && !is_valid();
                    signals
                }
                _ => return Err(PyMemoryError::new_err(())),
            };
            reply = if served.is_ok() && !is_abandoned { 0 } else { FAILED };
            interruption = served.err().or(interruption);
        }
        TWIN.set(Twin::Waiting(twin));
        match interruption {
            Some(error) => Err(error),
            None if is_abandoned => Ok(Outcome::Declined),
            None => values::outcome(py),
        }
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        values::clear();
        IS_TAKEN.set(false);
    }
}

fn write(py: Python, text: Str) -> PyResult<()> {
    stdout(py)?.call_method1(intern!(py, "write"), (values::to_python_str(py, text)?,)).map(drop)
}

fn flush(py: Python) -> PyResult<()> {
    stdout(py)?.call_method0(intern!(py, "flush")).map(drop)
}

fn stdout(py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
    // SAFETY: the name is a C string, and the result is borrowed or null.
    let stream = unsafe { Bound::from_borrowed_ptr_or_opt(py, ffi::PySys_GetObject(c"stdout".as_ptr())) };
    stream.ok_or_else(|| PyRuntimeError::new_err("lost sys.stdout"))
}

fn waiting_twin() -> Option<Server> {
    match TWIN.replace(Twin::Unavailable) {
        Twin::Waiting(twin) => Some(twin),
        Twin::Unavailable => None,
        Twin::Unstarted => {
            unsafe extern "C" {
                /// The twin's. A module with no entries has none, and never gets here.
                fn main(count: c_int, arguments: *const *const c_char) -> c_int;
            }
            let (low, size) = stack::map_large_stack()?;
            let stack = RuntimeStack { low: StackPointer::new(low.addr())?, size };
            let mut twin = ManuallyDrop::new(Coroutine::with_stack(stack, |yielder, _| {
                YIELDER.set(yielder);
                // SAFETY: the generated `main` ignores its arguments.
                unsafe { main(0, ptr::null()) };
            }));
            matches!(twin.resume(0), CoroutineResult::Yield(Request::Wait)).then_some(twin)
        }
    }
}

struct RuntimeStack {
    low: StackPointer,
    size: usize,
}

// SAFETY: the runtime's stack is page-aligned, starts with guard pages, and is never unmapped.
unsafe impl Stack for RuntimeStack {
    fn base(&self) -> StackPointer {
        self.low.saturating_add(self.size)
    }

    fn limit(&self) -> StackPointer {
        self.low
    }
}

fn suspend(request: Request) -> i64 {
    // SAFETY: only the twin calls this, and its yielder lives as long as it does.
    unsafe { (*YIELDER.get()).suspend(request) }
}

/// If CPython raises, the twin unwinds by an exception that none of its handlers catch.
fn ask(request: Request) {
    if suspend(request) == FAILED {
        errors::fail(ErrorKind::KeyboardInterrupt, "");
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_wait() -> i64 {
    suspend(Request::Wait)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_write(text: Str) {
    HAS_PRINTED.set(true);
    ask(Request::Write(text));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_flush() {
    ask(Request::Flush);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_has_printed() -> bool {
    HAS_PRINTED.get()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_allow_interrupts(allowed: bool) {
    IS_INTERRUPTIBLE.set(allowed);
}

// The linker sends the twin's calls of three of the runtime's functions to these, as the process and its
// signals are CPython's.

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_pyrt_start(tables: *const Program) -> ! {
    // SAFETY: generated code passes its own tables.
    program::install(unsafe { tables.read() });
    program::run();
    loop {
        suspend(Request::Ended);
    }
}

#[unsafe(no_mangle)]
extern "C" fn __wrap_pyrt_handle_interrupts() {}

#[unsafe(no_mangle)]
extern "C" fn __wrap_pyrt_raise_interrupt() {
    signals::set_interrupted(false);
    if IS_INTERRUPTIBLE.get() {
        ask(Request::Pause);
    }
}
