//! Lets the twin and CPython share one `functools.lru_cache`.
//!
//! While the twin has the entries, CPython's own cache object is empty and under a `Loan`, which has them
//! fetched as soon as anything calls it or asks for its statistics.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::{iter, mem, ptr};

use pyo3::exceptions::PyTypeError;
use pyo3::ffi::{self, PyObject};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyDict, PyTuple};
use pyrt::global::Global;

use crate::values::CollectorPause;

type Call = unsafe extern "C" fn(*mut Wrapper, *mut PyObject, *mut PyObject) -> *mut PyObject;

/// An entry of a bounded cache, in a ring that starts with the oldest.
#[repr(C)]
struct Link {
    base: PyObject,
    previous: *mut Link,
    next: *mut Link,
    hash: isize,
    key: *mut PyObject,
    result: *mut PyObject,
}

/// `_functools._lru_cache_wrapper`, in every supported version.
#[repr(C)]
struct Wrapper {
    ring: Link,
    call: Call,
    typed: c_int,
    table: *mut PyObject,
    hits: isize,
    function: *mut PyObject,
    max_size: isize,
    misses: isize,
    keyword_mark: *mut PyObject,
    link_type: *mut PyObject,
    make_info: *mut PyObject,
    dict: *mut PyObject,
}

/// The hits of a cache under a loan, until `cache_clear` resets them.
const LENT: isize = -1;

/// What a loan has displaced.
struct Loan {
    cache: Cache,
    call: Call,
    make_info: Py<PyAny>,
}

static LOANS: Global<Vec<Loan>> = Global::new(Vec::new());
/// The exchange that has made the loans.
static LENDER: Global<Option<Py<PyAny>>> = Global::new(None);

/// Ends the loans, and has the lender refill the caches that have not been cleared meanwhile.
#[pyfunction]
pub fn settle(py: Python) -> PyResult<()> {
    let Some(lender) = LENDER.replace(None) else { return Ok(()) };
    let owed: Vec<_> = LOANS.replace(Vec::new()).into_iter().filter_map(Loan::end).collect();
    if owed.is_empty() { Ok(()) } else { lender.call_method1(py, intern!(py, "repay"), (owed,)).map(drop) }
}

pub fn settle_unless_lent_by(py: Python, exchange: Option<&Py<PyAny>>) -> PyResult<()> {
    let is_own =
        LENDER.with(|lender| lender.as_ref().zip(exchange).is_some_and(|(one, other)| one.is(other)));
    if is_own { Ok(()) } else { settle(py) }
}

impl Loan {
    /// Gives the cache object, unless it has been cleared.
    fn end(self) -> Option<Py<PyAny>> {
        let wrapper = self.cache.wrapper();
        // SAFETY: the GIL is held, and one owned reference replaces another.
        unsafe {
            (*wrapper).call = self.call;
            ffi::Py_DECREF(mem::replace(&mut (*wrapper).make_info, self.make_info.into_ptr()));
            (mem::take(&mut (*wrapper).hits) == LENT).then_some(self.cache.0)
        }
    }
}

#[pyclass(frozen, module = "pycc")]
pub struct Cache(Py<PyAny>);

#[pymethods]
impl Cache {
    #[new]
    fn new(object: Bound<PyAny>) -> PyResult<Self> {
        let is_cache =
            object.get_type().is(object.py().import("_functools")?.getattr("_lru_cache_wrapper")?);
        let this = Self(object.clone().unbind());
        // SAFETY: the type has been checked. Finding its dict where expected confirms the layout.
        if is_cache && unsafe { (*this.wrapper()).dict == object.getattr("__dict__")?.as_ptr() } {
            return Ok(this);
        }
        Err(PyTypeError::new_err("not a cache"))
    }

    /// The hits and misses, then each key and value, oldest first.
    fn contents<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let wrapper = self.wrapper();
        // SAFETY: the cache owns all these objects, and no Python code runs while they are read.
        unsafe {
            let own = |object| Bound::from_borrowed_ptr(py, object);
            let mut parts = vec![];
            for count in [(*wrapper).hits, (*wrapper).misses] {
                parts.push(count.into_pyobject(py)?.into_any());
            }
            if (*wrapper).max_size < 0 {
                parts.extend(own((*wrapper).table).cast::<PyDict>()?.iter().flat_map(<[_; 2]>::from));
            } else {
                let ring = &raw mut (*wrapper).ring;
                let links = iter::successors(Some((*ring).next), |&link| Some((*link).next));
                let links = links.take_while(|&link| link != ring);
                parts.extend(links.flat_map(|link| [own((*link).key), own((*link).result)]));
            }
            PyTuple::new(py, parts)
        }
    }

    /// Gives an empty cache these `contents`, by calling it with each key while a stand-in answers for its
    /// function. No Python code runs if the keys are plain, so no other thread meets the stand-in.
    fn refill(&self, contents: Bound<PyTuple>) -> PyResult<()> {
        let (py, wrapper) = (contents.py(), self.wrapper());
        self.take_loan().map(Loan::end);
        let _pause = CollectorPause::new(py);
        let (values, position) = (contents.clone().unbind(), Arc::new(AtomicUsize::new(0)));
        let current = position.clone();
        let answer = PyCFunction::new_closure(py, None, None, move |arguments, _| {
            values.bind(arguments.py()).get_item(current.load(Relaxed) + 1).map(Bound::unbind)
        })?;
        let store = |index| {
            position.store(index, Relaxed);
            let key = contents.get_item(index)?;
            match key.cast_exact::<PyTuple>() {
                Ok(arguments) => self.0.call1(py, arguments).map(drop),
                Err(_) => self.0.call1(py, (key,)).map(drop),
            }
        };
        let (hits, misses) = contents.get_slice(0, 2).extract()?;
        // SAFETY: the field owns its reference, and the function gets its place back.
        unsafe {
            let function = mem::replace(&mut (*wrapper).function, answer.into_ptr());
            let result = (2..contents.len()).step_by(2).try_for_each(store);
            ffi::Py_DECREF(mem::replace(&mut (*wrapper).function, function));
            ((*wrapper).hits, (*wrapper).misses) = (hits, misses);
            result
        }
    }

    /// Puts an empty cache under a loan. `make_info` stands in for the class of its statistics.
    fn lend(&self, py: Python, lender: Py<PyAny>, make_info: Py<PyAny>) {
        let wrapper = self.wrapper();
        self.take_loan().map(Loan::end);
        LENDER.set(Some(lender));
        // SAFETY: the GIL is held, and the loan takes over the reference that it displaces.
        let loan = unsafe {
            (*wrapper).hits = LENT;
            let make_info = mem::replace(&mut (*wrapper).make_info, make_info.into_ptr());
            Loan {
                cache: Self(self.0.clone_ref(py)),
                call: mem::replace(&mut (*wrapper).call, settle_and_call),
                make_info: Bound::from_owned_ptr(py, make_info).unbind(),
            }
        };
        LOANS.with(|loans| loans.push(loan));
    }
}

impl Cache {
    fn wrapper(&self) -> *mut Wrapper {
        self.0.as_ptr().cast()
    }

    fn take_loan(&self) -> Option<Loan> {
        LOANS.with(|loans| Some(loans.remove(loans.iter().position(|loan| loan.cache.0.is(&self.0))?)))
    }
}

unsafe extern "C" fn settle_and_call(
    wrapper: *mut Wrapper,
    arguments: *mut PyObject,
    keywords: *mut PyObject,
) -> *mut PyObject {
    // SAFETY: CPython calls this with the GIL and a live cache, whose own `call` is back once it is settled.
    unsafe {
        let settled = Python::attach_unchecked(|py| settle(py).map_err(|error| error.restore(py)));
        if settled.is_ok() { ((*wrapper).call)(wrapper, arguments, keywords) } else { ptr::null_mut() }
    }
}
