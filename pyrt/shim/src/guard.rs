//! Tests that something which native code takes for granted is still so.

use std::ptr;

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFunction, PyList, PyString};

/// Each keeps the objects that it expects alive, so comparing addresses is enough.
#[pyclass(frozen, module = "pycc")]
pub struct Guard(Test);

enum Test {
    Item { dict: Py<PyDict>, key: Py<PyString>, value: Option<Py<PyAny>> },
    Attribute { owner: Py<PyAny>, name: Py<PyString>, value: Py<PyAny> },
    Contents { container: Py<PyAny>, ignored: Vec<Py<PyAny>>, items: Vec<Py<PyAny>> },
    Function { function: Py<PyAny>, fields: [Option<Py<PyAny>>; FUNCTION_FIELDS] },
    Answer { getter: Py<PyAny>, number: i64 },
}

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
        Self(Test::Contents { container: container.unbind(), ignored, items })
    }

    #[staticmethod]
    fn function(function: Bound<PyFunction>) -> Self {
        // SAFETY: each field is null or a reference that the function owns.
        let own = |field| unsafe { Bound::from_borrowed_ptr_or_opt(function.py(), field) }.map(Bound::unbind);
        let fields = function_fields(function.as_ptr()).map(own);
        Self(Test::Function { function: function.into_any().unbind(), fields })
    }

    /// `getter()` gives this number.
    #[staticmethod]
    fn answer(getter: Py<PyAny>, number: i64) -> Self {
        Self(Test::Answer { getter, number })
    }

    pub fn holds(&self, py: Python) -> bool {
        let address = |object: &Option<Py<PyAny>>| object.as_ref().map_or(ptr::null_mut(), Py::as_ptr);
        match &self.0 {
            Test::Item { dict, key, value } => {
                // SAFETY: both are alive, and this form of look-up leaves no exception.
                unsafe { ffi::PyDict_GetItem(dict.as_ptr(), key.as_ptr()) == address(value) }
            }
            Test::Attribute { owner, name, value } => {
                owner.bind(py).getattr(name).is_ok_and(|now| now.is(value))
            }
            Test::Contents { container, ignored, items } => {
                let mut expected = items.iter();
                all_contents(container.bind(py), ignored, |item| {
                    expected.next().is_some_and(|old| old.is(item))
                }) && expected.next().is_none()
            }
            Test::Function { function, fields } => {
                function_fields(function.as_ptr()) == fields.each_ref().map(address)
            }
            Test::Answer { getter, number } => {
                getter.bind(py).call0().and_then(|now| now.extract::<i64>()).is_ok_and(|now| now == *number)
            }
        }
    }
}

fn function_fields(function: *mut PyObject) -> [*mut PyObject; FUNCTION_FIELDS] {
    // SAFETY: callers pass a live function, whose fields follow its header.
    unsafe { function.add(1).cast::<[*mut PyObject; FUNCTION_FIELDS]>().read() }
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
