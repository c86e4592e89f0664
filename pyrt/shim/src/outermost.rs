//! Hides an executable's launcher from its script.

use std::ptr;

use pyo3::ffi;
use pyo3::prelude::*;

use crate::hosted::abi::{FRAME_OBJECT_FRAME, Layout};

/// Calls `function` as if the thread had no frames: none shows under it, and none counts against the limit.
#[pyfunction]
pub fn call_outermost<'py>(function: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let layout = Layout::of(function.py().version_info().minor).thread;
    // SAFETY: the GIL is held and Python code is calling. The fields are changed only once they are seen to hold
    // what CPython reports, and they are put back before that code goes on.
    unsafe {
        let thread = ffi::PyThreadState_Get().cast::<u8>();
        let mut frame = thread.add(layout.frame).cast::<*mut u8>();
        if let Some(offset) = layout.frame_in_record {
            frame = (*frame).add(offset).cast();
        }
        let calls_left = thread.add(layout.calls_left).cast::<i32>();
        let depth = ffi::Py_GetRecursionLimit() - *calls_left;
        let caller = ffi::PyEval_GetFrame().byte_add(FRAME_OBJECT_FRAME).cast::<*mut u8>().read();
        if *frame != caller || !(1..=2).contains(&depth) {
            return function.call0();
        }
        (*frame, *calls_left) = (ptr::null_mut(), *calls_left + depth);
        let result = function.call0();
        (*frame, *calls_left) = (caller, *calls_left - depth);
        result
    }
}
