//! The function that an entry's bytecode calls first. It answers with itself to have CPython do the work.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};
use std::{ptr, slice};

use pyo3::ffi::{self, PyObject};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::guard::Guard;
use crate::twin::{Manner, Outcome, Turn};
use crate::{caches, values};

/// After a setback, up to this many calls go straight to CPython.
const LONGEST_REST: u32 = 1 << 20;

/// A call that looks at little of a large argument costs more to copy than CPython would take for all of it.
/// It counts as a setback unless the twin runs for as long as the copy takes.
const NEGLIGIBLE: Duration = Duration::from_nanos(200);

/// Comparing and updating shared state can cost more than the call saves. Then the entry rests for this many
/// times what it cost.
const REST_PER_COST: u32 = 20;

#[pyclass(frozen, module = "pycc")]
pub struct Entry {
    number: i64,
    function: OnceLock<Py<PyAny>>,
    conditions: Mutex<Option<Arc<Conditions>>>,
    /// Calls still to be declined. Without a rest, a recursive call that raises would be tried natively
    /// again at every level of CPython's repeat of it.
    rest: AtomicU32,
    next_rest: AtomicU32,
    resting_until: Mutex<Option<Instant>>,
}

struct Conditions {
    globals: Py<PyDict>,
    guards: Vec<Py<Guard>>,
    /// Gives hidden arguments, or `None` to decline.
    surroundings: Option<Py<PyAny>>,
    /// Makes an exception from its description.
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
        let (function, conditions) = (OnceLock::new(), Mutex::new(None));
        Self {
            number,
            function,
            conditions,
            rest: 0.into(),
            next_rest: 0.into(),
            resting_until: Mutex::new(None),
        }
    }

    /// A builtin function is cheaper to call than an instance.
    fn function(this: &Bound<Self>) -> PyResult<Py<PyAny>> {
        // SAFETY: the definition is static and never changed, and the result is a new reference or null.
        let function = unsafe {
            Bound::from_owned_ptr_or_err(this.py(), ffi::PyCFunction_New(&raw mut METHOD, this.as_ptr()))?
        };
        Ok(this.get().function.get_or_init(|| function.unbind()).clone_ref(this.py()))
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

    /// A function that is pickled by value takes its entry along, to a process that may have no twin.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let always_declines = "(lambda: __import__('types').SimpleNamespace(native=(f := lambda *_: f)))()";
        (py.import("builtins")?.getattr("eval")?, (always_declines, PyDict::new(py))).into_pyobject(py)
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
    let run = |py: Python| {
        // SAFETY: CPython lends the function's `self`, which is an `Entry`, and `count` arguments.
        let (entry, arguments) = unsafe {
            let arguments =
                if count == 0 { &[][..] } else { slice::from_raw_parts(arguments, count as usize) };
            (Borrowed::from_ptr(py, entry).cast_unchecked::<Entry>(), arguments)
        };
        // SAFETY: as above.
        let arguments = arguments.iter().map(|&argument| unsafe { Borrowed::from_ptr(py, argument) });
        match entry.get().attempt(py, arguments) {
            Ok(Some(result)) => result.into_ptr(),
            Ok(None) => entry.get().function.get().expect("it is being called").clone_ref(py).into_ptr(),
            Err(error) => {
                error.restore(py);
                ptr::null_mut()
            }
        }
    };
    // SAFETY: CPython calls this with the GIL.
    unsafe { Python::attach_unchecked(run) }
}

impl Entry {
    /// Gives `None` only if the call has had no effect.
    fn attempt<'a, 'py: 'a>(
        &self,
        py: Python<'py>,
        arguments: impl Iterator<Item = Borrowed<'a, 'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        if let Some(rest) = self.rest.load(Relaxed).checked_sub(1) {
            self.rest.store(rest, Relaxed);
            return Ok(None);
        }
        let Some(conditions) = self.conditions().clone() else { return Ok(None) };
        let Some(exchange) = &conditions.manner.exchange else {
            return self.call(py, &conditions, arguments);
        };
        let started = Instant::now();
        if self.resting_until().is_some_and(|end| started < end) {
            return Ok(None);
        }
        let result = self.call(py, &conditions, arguments);
        let (ended, cost) =
            (Instant::now(), exchange.call_method0(py, intern!(py, "take_cost"))?.extract(py)?);
        let cost = Duration::from_secs_f64(cost);
        if ended - started < cost + cost / 4 {
            *self.resting_until() = Some(ended + cost * REST_PER_COST);
        }
        result
    }

    fn call<'a, 'py: 'a>(
        &self,
        py: Python<'py>,
        conditions: &Conditions,
        mut arguments: impl Iterator<Item = Borrowed<'a, 'py, PyAny>>,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        if !conditions.hold(py) {
            return Ok(None);
        }
        // Other code may use a cache during a call that is not alone, when the twin could not hand it over.
        caches::settle_unless_lent_by(py, conditions.manner.exchange.as_ref())?;
        let hidden = match &conditions.surroundings {
            Some(surroundings) => surroundings.bind(py).call0()?,
            None => PyTuple::empty(py).into_any(),
        };
        let Ok(hidden) = hidden.cast_into::<PyTuple>() else { return Ok(None) };
        let Some(mut turn) = Turn::take(py)? else { return Ok(None) };
        if !(arguments.all(|argument| turn.pass(&argument))
            && hidden.iter().all(|argument| turn.pass(&argument)))
        {
            self.start_rest();
            return Ok(None);
        }
        let copying = values::copying_cost();
        let started = (copying > NEGLIGIBLE).then(Instant::now);
        match turn.call(py, self.number, &conditions.manner, || conditions.hold(py))? {
            Outcome::Returned(result) => {
                if started.is_some_and(|started| started.elapsed() < copying) {
                    self.start_rest();
                } else {
                    self.next_rest.store(0, Relaxed);
                }
                Ok(Some(result))
            }
            Outcome::Raised(description) => {
                Err(PyErr::from_value(conditions.remake.bind(py).call1((description,))?))
            }
            Outcome::Declined => {
                self.start_rest();
                Ok(None)
            }
        }
    }

    fn resting_until(&self) -> MutexGuard<'_, Option<Instant>> {
        self.resting_until.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn conditions(&self) -> MutexGuard<'_, Option<Arc<Conditions>>> {
        self.conditions.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Each setback in a row doubles the rest.
    fn start_rest(&self) {
        let rest = self.next_rest.load(Relaxed);
        self.rest.store(rest, Relaxed);
        self.next_rest.store((rest * 2 + 1).min(LONGEST_REST), Relaxed);
    }
}

impl Conditions {
    fn hold(&self, py: Python) -> bool {
        // The entry's code can be given to a function with other globals.
        // SAFETY: the GIL is held, and the result is only compared.
        let globals = unsafe { ffi::PyEval_GetGlobals() };
        globals == self.globals.as_ptr() && self.guards.iter().all(|guard| guard.get().holds(py))
    }
}
