//! Tests that something which native code takes for granted is still so.

use std::sync::Arc;
use std::{ptr, slice};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFunction, PyList, PyString};
use pyrt::global::Global;

use crate::hosted::abi::DICT_KEYS;
use crate::hosted::dict_keys::Keys;

/// Each keeps the objects that it expects alive, so comparing addresses is enough.
#[pyclass(frozen, module = "pycc")]
pub struct Guard(Test);

enum Test {
    Item {
        dict: Py<PyDict>,
        key: Py<PyString>,
        value: Option<Py<PyAny>>,
    },
    Attribute {
        owner: Py<PyAny>,
        name: Py<PyString>,
        value: Py<PyAny>,
    },
    Contents {
        container: Py<PyAny>,
        ignored: Vec<Py<PyAny>>,
        items: Vec<Py<PyAny>>,
        image: Option<Vec<usize>>,
    },
    Fields {
        owner: Py<PyAny>,
        values: Vec<Option<Py<PyAny>>>,
    },
    Answer {
        getter: Py<PyAny>,
        number: i64,
    },
    Verdict {
        judge: Py<PyAny>,
        last: Global<Option<Arc<Verdict>>>,
    },
}

/// An answer, after the guards under which it stays right.
type Verdict = (Vec<Py<Guard>>, bool);

/// In every supported version a function starts with its globals, builtins, name, qualified name, code,
/// defaults, keyword defaults, closure, docstring and dict.
const FUNCTION_FIELDS: usize = 10;

/// Each constructor notes how things are now.
#[pymethods]
impl Guard {
    /// `dict[key]` stays the same object, or stays absent.
    #[staticmethod]
    fn item(dict: Bound<PyDict>, key: Bound<PyString>) -> PyResult<Self> {
        let value = dict.get_item(&key)?.map(Bound::unbind);
        Ok(Self(Test::Item { dict: dict.unbind(), key: key.unbind(), value }))
    }

    #[staticmethod]
    fn attribute(owner: Bound<PyAny>, name: Bound<PyString>) -> PyResult<Self> {
        let value = owner.getattr(&name)?.unbind();
        Ok(Self(Test::Attribute { owner: owner.unbind(), name: name.unbind(), value }))
    }

    /// A list, dict or set keeps the same objects in the same order, apart from the `ignored` keys.
    #[staticmethod]
    #[pyo3(signature = (container, ignored = Vec::new()))]
    fn contents(container: Bound<PyAny>, ignored: Vec<Py<PyAny>>) -> Self {
        let mut items = Vec::new();
        all_contents(&container, &ignored, |item| {
            items.push(item.clone().unbind());
            true
        });
        let image = dict_image(&container).map(<[usize]>::to_vec);
        Self(Test::Contents { container: container.unbind(), ignored, items, image })
    }

    /// A function or a cell refers to the same objects.
    #[staticmethod]
    fn fields(owner: Bound<PyAny>) -> Self {
        let count = if owner.is_instance_of::<PyFunction>() { FUNCTION_FIELDS } else { 1 };
        // SAFETY: each field is null or a reference that the object owns.
        let own = |&field| unsafe { Bound::from_borrowed_ptr_or_opt(owner.py(), field) }.map(Bound::unbind);
        let values = first_fields(&owner, count).iter().map(own).collect();
        Self(Test::Fields { owner: owner.unbind(), values })
    }

    /// `judge()` gives a `Verdict` of true. It is asked again only when one of its guards fails.
    #[staticmethod]
    fn verdict(judge: Py<PyAny>) -> Self {
        Self(Test::Verdict { judge, last: Global::new(None) })
    }

    /// `getter()` gives this number.
    #[staticmethod]
    fn answer(getter: Py<PyAny>, number: i64) -> Self {
        Self(Test::Answer { getter, number })
    }

    fn holds(&self, py: Python) -> PyResult<bool> {
        let address = |object: &Option<Py<PyAny>>| object.as_ref().map_or(ptr::null_mut(), Py::as_ptr);
        Ok(match &self.0 {
            Test::Item { dict, key, value } => {
                // SAFETY: both are alive, and this form of look-up leaves no exception.
                unsafe { ffi::PyDict_GetItem(dict.as_ptr(), key.as_ptr()) == address(value) }
            }
            Test::Attribute { owner, name, value } => {
                owner.bind(py).getattr(name).is_ok_and(|now| now.is(value))
            }
            Test::Contents { container, image: Some(image), .. }
                if dict_image(container.bind(py)) == Some(image) =>
            {
                true
            }
            Test::Contents { container, ignored, items, .. } => {
                let mut expected = items.iter();
                all_contents(container.bind(py), ignored, |item| {
                    expected.next().is_some_and(|old| old.is(item))
                }) && expected.next().is_none()
            }
            Test::Fields { owner, values } => {
                let now = first_fields(owner.bind(py), values.len());
                now.iter().zip(values).fold(true, |is_same, (&now, old)| is_same & (now == address(old)))
            }
            Test::Verdict { judge, last } => match last.with(|last| last.clone()) {
                Some(verdict) if all_hold(py, &verdict.0)? => verdict.1,
                _ => {
                    let verdict: Arc<Verdict> = Arc::new(judge.bind(py).call0()?.extract()?);
                    drop(last.replace(Some(verdict.clone())));
                    verdict.1
                }
            },
            Test::Answer { getter, number } => {
                getter.bind(py).call0().and_then(|now| now.extract::<i64>()).is_ok_and(|now| now == *number)
            }
        })
    }
}

pub fn all_hold(py: Python, guards: &[Py<Guard>]) -> PyResult<bool> {
    for guard in guards {
        if !guard.get().holds(py)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn first_fields<'a>(owner: &'a Bound<PyAny>, count: usize) -> &'a [*mut PyObject] {
    // SAFETY: callers pass a function or a cell, whose fields follow its header, and run no code meanwhile.
    unsafe { slice::from_raw_parts(owner.as_ptr().add(1).cast(), count) }
}

/// The kind of keys whose entries are each a `str` and its value.
const TEXT_KEYS: u8 = 1;

/// The words of a dict's entries, which are far quicker to compare than to iterate over.
fn dict_image<'a>(container: &'a Bound<PyAny>) -> Option<&'a [usize]> {
    let dict = container.cast_exact::<PyDict>().ok()?;
    // SAFETY: a dict always has keys, and callers run no code while they use the result.
    unsafe {
        let keys = &mut *dict.as_ptr().byte_add(DICT_KEYS).cast::<*mut Keys>().read();
        (keys.kind == TEXT_KEYS).then(|| slice::from_raw_parts(keys.entry(0).cast(), 2 * keys.used))
    }
}

/// Whether `accept` accepts each item, or each key and value.
fn all_contents(
    container: &Bound<PyAny>,
    ignored: &[Py<PyAny>],
    mut accept: impl FnMut(&Bound<PyAny>) -> bool,
) -> bool {
    if let Ok(dict) = container.cast_exact::<PyDict>() {
        dict.iter()
            .all(|(key, value)| ignored.iter().any(|name| name.is(&key)) || accept(&key) && accept(&value))
    } else if let Ok(list) = container.cast_exact::<PyList>() {
        list.iter().all(|item| accept(&item))
    } else {
        container.try_iter().is_ok_and(|mut items| items.all(|item| item.is_ok_and(|item| accept(&item))))
    }
}
