//! Lets signal handlers and other threads run during a native call.
//!
//! The twin's polls read the flag that the interpreter's own loop reads.

use std::ptr;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use pyrt::global::Global;

use crate::hosted::abi::{Layout, THREAD_INTERPRETER};

unsafe extern "C" {
    static Py_Version: std::ffi::c_ulong;
    // Every supported version has these, although the limited API does not list them.
    fn PyInterpreterState_ThreadHead(interpreter: *mut ffi::PyInterpreterState) -> *mut ffi::PyThreadState;
    fn PyThreadState_Next(thread: *mut ffi::PyThreadState) -> *mut ffi::PyThreadState;
}

#[unsafe(export_name = "pyrt_host_breaker")]
static BREAKER: Global<*const u8> = Global::new(ptr::null());

/// Has the twin heed what is asked of this thread.
pub fn listen(_: Python) {
    // SAFETY: the GIL is held, so the thread has a state, which outlives the call.
    unsafe {
        let minor = (Py_Version >> 16) as u8;
        let thread = ffi::PyThreadState_Get().cast::<u8>();
        let holder =
            if minor >= 13 { thread } else { thread.add(THREAD_INTERPRETER).cast::<*mut u8>().read() };
        BREAKER.set(holder.add(Layout::of(minor).thread.breaker));
    }
}

/// Does all that the flag can ask for, which only running some bytecode does in every version.
pub fn pause(py: Python) -> PyResult<()> {
    static NOTHING: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    // A handler is then given the entry's frame.
    py.check_signals()?;
    let compile = || {
        // SAFETY: both are C strings, and the result is a new reference or null.
        unsafe {
            let code = ffi::Py_CompileString(c"None".as_ptr(), c"<pycc pause>".as_ptr(), ffi::Py_eval_input);
            Bound::from_owned_ptr_or_err(py, code).map(Bound::unbind)
        }
    };
    crate::module::evaluate(NOTHING.get_or_try_init(py, compile)?.bind(py), &PyDict::new(py))
}

/// A thread counts from the moment that it is asked for.
#[pyfunction]
pub fn has_other_threads() -> bool {
    // SAFETY: the GIL is held, and the list has at least this thread.
    unsafe { !PyThreadState_Next(PyInterpreterState_ThreadHead(ffi::PyInterpreterState_Get())).is_null() }
}

/// Whether there is any but the usual one for Ctrl-C.
#[pyfunction]
pub fn has_signal_handlers(py: Python) -> PyResult<bool> {
    static GET_HANDLER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    static USUAL: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let get_handler = GET_HANDLER.import(py, "_signal", "getsignal")?;
    let usual = USUAL.import(py, "_signal", "default_int_handler")?;
    for number in 1..=libc::SIGRTMAX() {
        let handler = get_handler.call1((number,))?;
        if handler.is_callable() && !handler.is(usual) {
            return Ok(true);
        }
    }
    Ok(false)
}
