//! Runs a mixed executable: a whole compiled program, some of whose objects are CPython's.
//!
//! The program is a coroutine (`scheduler`). It puts `operands` on a stack, and asks for `calls`, which
//! have `frames` that name its lines. `pyrt/lib/_crossing.py` is the program's side of this folder, and
//! `src/driver/python/mixed.py` is CPython's.

mod calls;
mod errors;
mod frames;
mod interrupts;
mod names;
mod objects;
mod operands;
mod scheduler;
mod streams;
mod texts;

use std::ffi::OsString;
use std::ptr;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pyo3::{ffi, wrap_pyfunction};
use pyrt::start::Ending;

/// The program holds the GIL from start to end. Only a call into CPython lets go of it, and takes it back.
fn python() -> Python<'static> {
    // SAFETY: as above.
    unsafe { Python::assume_attached() }
}

static mut DEFINITION: ffi::PyModuleDef = ffi::PyModuleDef {
    m_base: ffi::PyModuleDef_HEAD_INIT,
    m_name: c"program".as_ptr(),
    m_doc: ptr::null(),
    m_size: -1,
    m_methods: ptr::null_mut(),
    m_slots: ptr::null_mut(),
    m_traverse: None,
    m_clear: None,
    m_free: None,
};

/// The linker exports this as `PyInit_program`.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyshim_program() -> *mut ffi::PyObject {
    let create = |py: Python| {
        // SAFETY: nothing else uses the definition, and the result is a new reference or null.
        let module = unsafe { Bound::from_owned_ptr_or_err(py, ffi::PyModule_Create(&raw mut DEFINITION)) }?;
        let module = module.cast_into::<PyModule>()?;
        module.add_function(wrap_pyfunction!(prepare, py)?)?;
        module.add_function(wrap_pyfunction!(run, py)?)?;
        module.add_function(wrap_pyfunction!(calls::proceed, py)?)?;
        module.add_function(wrap_pyfunction!(calls::callback, py)?)?;
        module.add_function(wrap_pyfunction!(streams::write, py)?)?;
        module.add_function(wrap_pyfunction!(streams::flush, py)?)?;
        Ok(module.into_ptr())
    };
    let created = |py: Python| create(py).map_err(|error: PyErr| error.restore(py));
    // SAFETY: CPython calls this with the GIL.
    unsafe { Python::attach_unchecked(created) }.unwrap_or(ptr::null_mut())
}

/// The program calls on the functions in `helpers`. `nothing` is the code of a function that does nothing.
#[pyfunction]
fn prepare(helpers: Py<PyDict>, arguments: Vec<OsString>, nothing: &Bound<PyAny>) {
    objects::choose_services(nothing);
    operands::push(python().None().into_bound(python()).into());
    names::set_helpers(helpers.into_bound(python()));
    pyrt::start::set_arguments(arguments);
}

/// Gives the program's exit status, which is `None` after Ctrl-C, and the objects that it still holds.
#[pyfunction]
fn run() -> PyResult<(Option<i64>, Vec<Bound<'static, PyAny>>)> {
    frames::adopt_current();
    let status = match interrupts::shared_during(scheduler::run_program) {
        Some(Ending::Status(status)) => Some(status),
        Some(Ending::Interrupted) => None,
        None => return Err(PyMemoryError::new_err(())),
    };
    Ok((status, operands::take_held()))
}
