//! Lets CPython write to the program's own standard streams, so that there is one buffer for each.

use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use pyrt::strings::Owned;
use pyrt::{failure, streams};

#[pyfunction]
pub fn write(number: usize, data: &[u8]) -> PyResult<usize> {
    checked(streams::write_encoded_text(number, data)).map(|()| data.len())
}

#[pyfunction]
pub fn flush(number: usize) -> PyResult<()> {
    checked(streams::pyrt_stream_flush(number, true))
}

fn checked(has_succeeded: bool) -> PyResult<()> {
    if has_succeeded {
        return Ok(());
    }
    let number = failure::pyrt_failure_number(false);
    let message = Owned(failure::pyrt_failure_take()).0.to_utf8();
    Err(if number > 0 { PyOSError::new_err((number, message)) } else { PyValueError::new_err(message) })
}
