//! The function that an entry's bytecode calls first. It answers with its refusal to have CPython do the work.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{ptr, slice};

use pyo3::ffi::{self, PyObject};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::caches;
use crate::guard::{self, Guard};
use crate::pacing::Pacing;
use crate::twin::{Ending, Manner, Outcome, Turn};
use pyrt::global::Global;

#[pyclass(frozen, module = "pycc")]
pub struct Entry {
    number: i64,
    refusal: OnceLock<Py<PyAny>>,
    conditions: Mutex<Option<Arc<Conditions>>>,
    pacing: Global<Pacing>,
}

struct Conditions {
    globals: Py<PyDict>,
    guards: Vec<Py<Guard>>,
    /// Gives hidden arguments, or `None` to decline.
    surroundings: Option<Py<PyAny>>,
    /// Makes an exception from its description, and the rest of an `Ending`.
    remake: Py<PyAny>,
    manner: Manner,
}

static mut METHOD: ffi::PyMethodDef = ffi::PyMethodDef {
    ml_name: c"native".as_ptr(),
    ml_meth: ffi::PyMethodDefPointer { PyCFunctionFast: call },
    ml_flags: ffi::METH_FASTCALL,
    ml_doc: ptr::null(),
};

#[pymethods]
impl Entry {
    #[new]
    fn new(number: i64) -> Self {
        let (refusal, conditions) = (OnceLock::new(), Mutex::new(None));
        Self { number, refusal, conditions, pacing: Global::new(Pacing::default()) }
    }

    /// A builtin function is cheaper to call than an instance.
    fn function<'py>(this: &Bound<'py, Self>, refusal: Py<PyAny>) -> PyResult<Bound<'py, PyAny>> {
        this.get().refusal.get_or_init(|| refusal);
        // SAFETY: the definition is static and never changed, and the result is a new reference or null.
        unsafe {
            Bound::from_owned_ptr_or_err(this.py(), ffi::PyCFunction_New(&raw mut METHOD, this.as_ptr()))
        }
    }

    /// Until this is called, every call is declined.
    fn arm(
        &self,
        globals: Py<PyDict>,
        guards: Vec<Py<Guard>>,
        surroundings: Option<Py<PyAny>>,
        remake: Py<PyAny>,
        manner: (bool, bool, Option<Py<PyAny>>),
    ) {
        let manner = Manner { is_alone: manner.0, watches_writes: manner.1, exchange: manner.2 };
        *self.conditions() = Some(Arc::new(Conditions { globals, guards, surroundings, remake, manner }));
    }

    fn disarm(&self) {
        // Releasing them can run any code, so the lock goes first.
        let conditions = self.conditions().take();
        drop(conditions);
    }
}

unsafe extern "C" fn call(
    entry: *mut PyObject,
    arguments: *mut *mut PyObject,
    count: isize,
) -> *mut PyObject {
    // SAFETY: CPython calls this with the GIL, and lends an `Entry` as the function's `self`, and `count` arguments.
    let (entry, arguments) = unsafe {
        let arguments = if count == 0 { &[][..] } else { slice::from_raw_parts(arguments, count as usize) };
        (Borrowed::from_ptr(Python::assume_attached(), entry).cast_unchecked::<Entry>().get(), arguments)
    };
    let decline = |py: Python| entry.refusal.get().expect("it is being called").bind(py).clone().into_ptr();
    let run = |py: Python| match entry.attempt(py, arguments) {
        Ok(Some(result)) => result.into_ptr(),
        Ok(None) => decline(py),
        Err(error) => {
            error.restore(py);
            ptr::null_mut()
        }
    };
    // SAFETY: the GIL is held. Declining drops no reference, so pyo3 need not be told.
    unsafe {
        match entry.pacing.with(|pacing| pacing.declines(arguments)) {
            true => decline(Python::assume_attached()),
            false => Python::attach_unchecked(run),
        }
    }
}

impl Entry {
    /// Gives `None` only if the call has had no effect.
    fn attempt<'py>(
        &self,
        py: Python<'py>,
        arguments: &[*mut PyObject],
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(conditions) = self.conditions().clone() else { return Ok(None) };
        let Some(exchange) = &conditions.manner.exchange else {
            return self.call(py, &conditions, arguments);
        };
        let started = Instant::now();
        let result = self.call(py, &conditions, arguments);
        let (whole, cost) =
            (started.elapsed(), exchange.call_method0(py, intern!(py, "take_cost"))?.extract(py)?);
        self.pacing.with(|pacing| {
            pacing.note_exchange(whole, Duration::try_from_secs_f64(cost).unwrap_or_default())
        });
        result
    }

    fn call<'py>(
        &self,
        py: Python<'py>,
        conditions: &Conditions,
        arguments: &[*mut PyObject],
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let failed = || {
            self.pacing.with(Pacing::note_failure);
            Ok(None)
        };
        let started = self.pacing.with(Pacing::wants_sample).then(Instant::now);
        if !conditions.hold(py)? {
            return Ok(None);
        }
        // Other code may use a cache during a call that is not alone, when the twin could not hand it over.
        caches::settle_unless_lent_by(py, conditions.manner.exchange.as_ref())?;
        let hidden = match &conditions.surroundings {
            Some(surroundings) => surroundings.bind(py).call0()?,
            None => PyTuple::empty(py).into_any(),
        };
        let Ok(hidden) = hidden.cast_into::<PyTuple>() else { return Ok(None) };
        let is_starting = Turn::is_first();
        let Some(mut turn) = Turn::take(py)? else { return Ok(None) };
        // SAFETY: CPython lends the arguments for the call.
        let pass = |&argument: &*mut PyObject| turn.pass(&*unsafe { Borrowed::from_ptr(py, argument) });
        if !(arguments.iter().all(pass) && hidden.iter().all(|argument| turn.pass(&argument))) {
            return failed();
        }
        let sample = started.filter(|_| !is_starting).map(|started| (started.elapsed(), Instant::now()));
        let Ending { outcome, error, is_stood_for } =
            turn.call(py, self.number, &conditions.manner, || conditions.hold(py))?;
        match (outcome, error) {
            (Outcome::Raised(description), error) => {
                let arguments = (description, error.map(|error| error.into_value(py)), is_stood_for);
                Err(PyErr::from_value(conditions.remake.bind(py).call1(arguments)?))
            }
            (_, Some(error)) if is_stood_for => Err(error),
            (Outcome::Returned(result), _) => {
                self.pacing.with(|pacing| {
                    pacing.note_success();
                    if let Some((preparing, crossed)) =
                        sample.filter(|_| conditions.manner.exchange.is_none())
                    {
                        pacing.note_sample(arguments, preparing, crossed.elapsed());
                    }
                });
                Ok(Some(result))
            }
            (Outcome::Declined, _) => failed(),
        }
    }

    fn conditions(&self) -> MutexGuard<'_, Option<Arc<Conditions>>> {
        self.conditions.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Conditions {
    fn hold(&self, py: Python) -> PyResult<bool> {
        // The entry's code can be given to a function with other globals.
        // SAFETY: the GIL is held, and the result is only compared.
        let globals = unsafe { ffi::PyEval_GetGlobals() };
        Ok(globals == self.globals.as_ptr() && guard::all_hold(py, &self.guards)?)
    }
}
