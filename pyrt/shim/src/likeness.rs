//! What `exchange.py` needs to compare CPython's objects with the twin's, and to make them alike.

use std::ptr;

use pyo3::exceptions::PyMemoryError;
use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFloat, PyInt, PyString, PyTuple};

/// Whether nothing could tell them apart, except `is`. Only plain values are looked into.
#[pyfunction]
pub fn identical<'py>(left: Bound<'py, PyAny>, right: Bound<'py, PyAny>) -> PyResult<bool> {
    let mut tuples = vec![];
    let mut is_alike = alike(&left, &right, &mut tuples)?;
    while is_alike && let Some([left, right]) = tuples.pop() {
        for (left, right) in left.iter_borrowed().zip(right.iter_borrowed()) {
            is_alike = is_alike && alike(&left, &right, &mut tuples)?;
        }
    }
    Ok(is_alike)
}

/// Leaves the items of tuples for later.
fn alike<'py>(
    left: &Bound<'py, PyAny>,
    right: &Bound<'py, PyAny>,
    tuples: &mut Vec<[Bound<'py, PyTuple>; 2]>,
) -> PyResult<bool> {
    if left.is(right) || left.get_type_ptr() != right.get_type_ptr() {
        return Ok(left.is(right));
    }
    if let (Ok(left), Ok(right)) = (left.cast_exact::<PyFloat>(), right.cast_exact::<PyFloat>()) {
        return Ok(left.value().to_bits() == right.value().to_bits());
    }
    if let (Ok(left), Ok(right)) = (left.cast_exact::<PyTuple>(), right.cast_exact::<PyTuple>()) {
        tuples.push([left.clone(), right.clone()]);
        return Ok(left.len() == right.len());
    }
    let is_plain = left.is_exact_instance_of::<PyInt>()
        || left.is_exact_instance_of::<PyString>()
        || left.is_exact_instance_of::<PyBytes>();
    Ok(is_plain && left.eq(right)?)
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Slot {
    key: *mut PyObject,
    hash: isize,
}

const SMALL_TABLE: usize = 8;

/// `PySetObject`, in every supported version.
#[repr(C)]
struct Set {
    base: PyObject,
    filled: isize,
    used: isize,
    mask: isize,
    table: *mut Slot,
    hash: isize,
    finger: isize,
    small_table: [Slot; SMALL_TABLE],
}

unsafe extern "C" {
    static _PySet_Dummy: *mut PyObject;
}

const EMPTY: u8 = 0;
const LIVE: u8 = 2;

/// Fills a new, empty set slot by slot, as `slot_marks` in the library describes, so that it has the twin's order
/// now and after further changes. The result is only usable if CPython's hashes are the twin's.
#[pyfunction]
pub fn arrange(set: Bound<PyAny>, keys: Bound<PyTuple>, finger: isize, marks: &[u8]) -> PyResult<()> {
    let hashes: Vec<isize> = keys.iter().map(|key| key.hash()).collect::<PyResult<_>>()?;
    let count = |wanted: fn(u8) -> bool| marks.iter().filter(|&&mark| wanted(mark)).count();
    assert!(
        marks.len().is_power_of_two()
            && marks.len() >= SMALL_TABLE
            && count(|mark| mark == LIVE) == keys.len()
    );
    let mut live = keys.iter().zip(hashes);
    // SAFETY: the first test shows this to be a set, and the second that it owns no keys and no table. It gets
    // a table from the allocator that it will free it with, and a reference to each key.
    unsafe {
        let set = set.as_ptr();
        assert!(ffi::PyAnySet_CheckExact(set) != 0);
        let set = set.cast::<Set>();
        assert!((*set).filled == 0 && (*set).table == (&raw mut (*set).small_table).cast());
        if marks.len() > SMALL_TABLE {
            let table = ffi::PyMem_Malloc(marks.len() * size_of::<Slot>()).cast::<Slot>();
            (*set).table = ptr::NonNull::new(table).ok_or_else(|| PyMemoryError::new_err(()))?.as_ptr();
        }
        for (index, &mark) in marks.iter().enumerate() {
            (*set).table.add(index).write(match (mark == LIVE).then(|| live.next()).flatten() {
                Some((key, hash)) => Slot { key: key.into_ptr(), hash },
                None if mark == EMPTY => Slot { key: ptr::null_mut(), hash: 0 },
                None => Slot { key: _PySet_Dummy, hash: -1 },
            });
        }
        (*set).filled = count(|mark| mark != EMPTY) as isize;
        ((*set).used, (*set).mask, (*set).finger) = (keys.len() as isize, marks.len() as isize - 1, finger);
    }
    Ok(())
}
