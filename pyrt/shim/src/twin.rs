//! Runs the compiled twin of the module: a program that loops for ever, answering calls.
//!
//! It is a coroutine with the runtime's own large stack. Whenever it needs CPython it suspends, so CPython
//! only ever runs on its thread's stack. `pyrt/lib/_extension.py` is the twin's side of this file.

use std::ffi::{c_char, c_int};
use std::mem::ManuallyDrop;
use std::ptr;

use corosensei::stack::{Stack, StackPointer};
use corosensei::{Coroutine, CoroutineResult, Yielder};
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{ffi, intern};
use pyrt::abi::Program;
use pyrt::errors::{self, ErrorKind};
use pyrt::global::Global;
use pyrt::strings::Str;
use pyrt::{program, stack};

use crate::pauses::{self, pause};
use crate::streams::{self, Stream};
use crate::values::{self, CollectorPause};

/// Why the twin has suspended.
enum Request {
    /// It is ready for the number of an entry.
    Wait,
    Write(Stream, Str),
    Flush(Stream),
    /// It has described its state, and may go on if CPython's is the same.
    Compare,
    Pause,
    /// Its loop has failed, which only a lack of memory can cause.
    Ended,
}

/// The reply to a request that raised.
const FAILED: i64 = -1;
/// The entry that describes the state with all that the caches hold.
const FETCH_CACHES: i64 = -1;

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
/// Whether it is too late for CPython to make the call again.
static HAS_EFFECTS: Global<bool> = Global::new(false);
static IS_INTERRUPTIBLE: Global<bool> = Global::new(false);

pub enum Outcome<'py> {
    Returned(Bound<'py, PyAny>),
    /// With a description of the exception.
    Raised(Bound<'py, PyAny>),
    /// It failed before it did anything that can be seen.
    Declined,
}

/// How a call ended.
pub struct Ending<'py> {
    pub outcome: Outcome<'py>,
    /// The last exception that CPython raised during it.
    pub error: Option<PyErr>,
    /// Whether the twin raised one that only stood for that.
    pub is_stood_for: bool,
}

/// What a call may count on, and must do.
#[derive(Default)]
pub struct Manner {
    /// No thread or signal handler can run during the call, so Ctrl-C is an ordinary exception in the twin.
    pub is_alone: bool,
    /// The twin raises the errors of failed writes itself, since its handlers could see them.
    pub watches_writes: bool,
    /// Keeps the module's variables in step with the twin's.
    pub exchange: Option<Py<PyAny>>,
}

/// The right to use the twin. A signal handler, a stream or another thread may want it during a call.
pub struct Turn(());

impl Turn {
    pub fn is_first() -> bool {
        TWIN.with(|twin| matches!(twin, Twin::Unstarted))
    }

    /// The first turn starts the twin, which runs its copy of the module's body.
    pub fn take(py: Python) -> PyResult<Option<Self>> {
        if IS_TAKEN.replace(true) {
            return Ok(None);
        }
        let turn = Self(());
        if Self::is_first() {
            start(py)?;
        }
        Ok(Some(turn))
    }

    /// Copies an argument for the coming call, if it is of a kind that can be.
    pub fn pass(&mut self, argument: &Bound<PyAny>) -> bool {
        values::pass(argument)
    }

    /// A call without effects is abandoned if other code, run during a pause, makes `is_valid` false.
    pub fn call<'py>(
        &mut self,
        py: Python<'py>,
        entry: i64,
        manner: &Manner,
        is_valid: impl Fn() -> PyResult<bool>,
    ) -> PyResult<Ending<'py>> {
        let mut ending = Ending { outcome: Outcome::Declined, error: None, is_stood_for: false };
        let Twin::Waiting(mut twin) = TWIN.replace(Twin::Unavailable) else { return Ok(ending) };
        let limit = copy_recursion_limit(py);
        // A finaliser is other code too.
        let _alone = manner.is_alone.then(|| CollectorPause::new(py));
        pauses::listen(py);
        HAS_EFFECTS.set(false);
        let (mut reply, mut is_abandoned) = (entry, false);
        loop {
            let CoroutineResult::Yield(request) = twin.resume(reply) else { unreachable!() };
            let served = match request {
                Request::Wait => break,
                Request::Ended => return Err(PyMemoryError::new_err(())),
                Request::Write(..) | Request::Flush(_) if is_abandoned => Ok(()),
                Request::Write(stream, text) => stream.write(py, text),
                Request::Flush(stream) => stream.flush(py),
                Request::Compare => compare(py, manner).map(|is_same| is_abandoned = !is_same),
                Request::Pause => pause(py).and_then(|()| {
                    is_abandoned = is_abandoned || !HAS_EFFECTS.get() && !is_valid()?;
                    Ok(())
                }),
            };
            reply = match served {
                Ok(()) if is_abandoned => FAILED,
                Ok(()) => 0,
                Err(error) => {
                    let reply = native_failure(py, manner, &request, &error);
                    if !matches!(request, Request::Compare) {
                        HAS_EFFECTS.set(true);
                    }
                    if reply.is_none() || !ending.is_stood_for {
                        (ending.error, ending.is_stood_for) = (Some(error), reply.is_none());
                    }
                    reply.unwrap_or(FAILED)
                }
            };
        }
        TWIN.set(Twin::Waiting(twin));
        let outcome = if is_abandoned { Outcome::Declined } else { values::outcome(py)? };
        if !matches!(outcome, Outcome::Declined) && stack::pyrt_recursion_limit() != limit {
            // SAFETY: the GIL is held.
            unsafe { ffi::Py_SetRecursionLimit(stack::pyrt_recursion_limit() as c_int) };
        }
        let update = |description| match &manner.exchange {
            Some(exchange) => exchange.bind(py).call_method1(intern!(py, "update"), (description,)),
            None => Ok(description),
        };
        ending.outcome = match outcome {
            Outcome::Returned(description) => Outcome::Returned(update(description)?),
            Outcome::Raised(description) => Outcome::Raised(update(description)?),
            Outcome::Declined => Outcome::Declined,
        };
        Ok(ending)
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        values::clear();
        IS_TAKEN.set(false);
    }
}

/// The reply that has the twin raise an exception like CPython's, if its handlers could see that.
fn native_failure(py: Python, manner: &Manner, request: &Request, error: &PyErr) -> Option<i64> {
    match request {
        Request::Compare => None,
        _ if manner.is_alone && error.is_instance_of::<PyKeyboardInterrupt>(py) => Some(FAILED),
        Request::Write(..) | Request::Flush(_) if manner.watches_writes => streams::pass_failure(py, error),
        _ => None,
    }
}

fn copy_recursion_limit(_: Python) -> i64 {
    // SAFETY: the GIL is held.
    let limit = unsafe { ffi::Py_GetRecursionLimit() }.into();
    stack::reset_recursion_limit(limit);
    limit
}

/// After this the twin's state moves on, so the call cannot be abandoned.
fn compare(py: Python, manner: &Manner) -> PyResult<bool> {
    let (Outcome::Returned(description), Some(exchange)) = (values::outcome(py)?, &manner.exchange) else {
        return Ok(false);
    };
    HAS_EFFECTS.set(exchange.bind(py).call_method1(intern!(py, "compare"), (description,))?.is_truthy()?);
    Ok(HAS_EFFECTS.get())
}

/// The twin's description of its state, or `None` if it has failed.
#[pyfunction]
pub fn fetch_caches(py: Python<'_>) -> PyResult<Option<Bound<'_, PyAny>>> {
    let Some(mut turn) = Turn::take(py)? else { return Ok(None) };
    match turn.call(py, FETCH_CACHES, &Manner::default(), || Ok(true))?.outcome {
        Outcome::Returned(description) => Ok(Some(description)),
        _ => Ok(None),
    }
}

/// CPython has already printed whatever the body prints. A twin whose body fails is never used.
fn start(py: Python) -> PyResult<()> {
    unsafe extern "C" {
        /// The twin's. A module with no entries has none, and never gets here.
        fn main(count: c_int, arguments: *const *const c_char) -> c_int;
    }
    TWIN.set(Twin::Unavailable);
    let Some(stack) = RuntimeStack::new(stack::Tenancy::Shared) else { return Ok(()) };
    let mut twin = ManuallyDrop::new(Coroutine::with_stack(stack, |yielder, _| {
        YIELDER.set(yielder);
        // SAFETY: the generated `main` ignores its arguments.
        unsafe { main(0, ptr::null()) };
    }));
    let argv = py.import("sys")?.getattr("argv").and_then(|argv| py.get_type::<PyTuple>().call1((argv,)));
    argv.inspect(|argv| _ = values::pass(argv)).ok();
    copy_recursion_limit(py);
    pauses::listen(py);
    IS_INTERRUPTIBLE.set(true);
    loop {
        match twin.resume(0) {
            CoroutineResult::Yield(Request::Wait) => break TWIN.set(Twin::Waiting(twin)),
            CoroutineResult::Yield(Request::Pause) => pause(py)?,
            CoroutineResult::Yield(Request::Write(..) | Request::Flush(_)) => {}
            _ => break,
        }
    }
    IS_INTERRUPTIBLE.set(false);
    values::clear();
    Ok(())
}

pub struct RuntimeStack {
    low: StackPointer,
    size: usize,
}

impl RuntimeStack {
    /// This is the first thing that a program inside CPython needs.
    pub fn new(tenancy: stack::Tenancy) -> Option<Self> {
        pyrt::memory::audit::start_if_asked();
        let (low, size) = stack::map_large_stack(tenancy)?;
        Some(Self { low: StackPointer::new(low.addr())?, size })
    }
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

/// If CPython raises, the twin unwinds by an exception that only stands for that one.
fn ask(request: Request) -> i64 {
    let reply = suspend(request);
    if reply == FAILED {
        errors::fail(ErrorKind::KeyboardInterrupt, "");
    }
    reply
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_wait() -> i64 {
    suspend(Request::Wait)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_write(text: Str, is_error: bool) -> i64 {
    HAS_EFFECTS.set(true);
    ask(Request::Write(Stream { is_error }, text))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_flush(is_error: bool) -> i64 {
    ask(Request::Flush(Stream { is_error }))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_compare() {
    ask(Request::Compare);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_has_effects() -> bool {
    HAS_EFFECTS.get()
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
    if IS_INTERRUPTIBLE.get() {
        ask(Request::Pause);
    }
}
