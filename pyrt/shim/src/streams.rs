//! Writes the twin's output to CPython's streams.

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyUnicodeEncodeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyo3::{ffi, intern};
use pyrt::strings::Str;

use crate::values;

#[derive(Clone, Copy)]
pub struct Stream {
    pub is_error: bool,
}

impl Stream {
    pub fn write(self, py: Python, text: Str) -> PyResult<()> {
        self.object(py)?.call_method1(intern!(py, "write"), (values::to_python_str(py, text)?,)).map(drop)
    }

    pub fn flush(self, py: Python) -> PyResult<()> {
        self.object(py)?.call_method0(intern!(py, "flush")).map(drop)
    }

    fn object(self, py: Python<'_>) -> PyResult<Bound<'_, PyAny>> {
        let name = if self.is_error { c"stderr" } else { c"stdout" };
        // SAFETY: the name is a C string, and the result is borrowed or null.
        let stream = unsafe { Bound::from_borrowed_ptr_or_opt(py, ffi::PySys_GetObject(name.as_ptr())) };
        stream.ok_or_else(|| PyRuntimeError::new_err(format!("lost sys.{}", name.to_string_lossy())))
    }
}

/// Queues the arguments of an error that a text file raises, and gives its number for `Stream` in the library.
pub fn pass_failure(py: Python, error: &PyErr) -> Option<i64> {
    let error = error.value(py);
    let arguments = error.getattr("args").ok()?.cast_into::<PyTuple>().ok()?;
    let number = match arguments.len() {
        2 if error.is_instance_of::<PyOSError>() => 1,
        5 if error.is_exact_instance_of::<PyUnicodeEncodeError>() => 2,
        1 if error.is_exact_instance_of::<PyValueError>() => 3,
        _ => return None,
    };
    arguments.iter().all(|argument| values::pass(&argument)).then_some(number)
}
