//! Makes the calls that the program asks for, and those that CPython makes back.

use std::ptr;

use pyo3::exceptions::{PyBaseException, PyStopIteration};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{ffi, intern};
use pyrt::errors::traceback;
use pyrt::global::Global;
use pyrt::strings::Str;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::operands;
use super::scheduler::{self, Request, suspend};
use super::{Object, frames, python};

// How a call is made, and how it or a callback ends. `_crossing.py` has the same numbers.
const METHOD: i64 = 1;
const KEYWORDS: i64 = 2;
const FRAMED: i64 = 4;
const MAY_FINISH: i64 = 8;
const CALLS_BACK: i64 = 16;
const RETURNED: i64 = 0;
const RAISED: i64 = 1;
const FINISHED: i64 = 2;
const CALLED_BACK: i64 = 3;

unsafe extern "C" {
    // Every supported version has these, although the limited API of 3.11 does not list them.
    fn PyObject_VectorcallDict(
        callable: *mut ffi::PyObject,
        arguments: *const *mut ffi::PyObject,
        count: usize,
        keywords: *mut ffi::PyObject,
    ) -> *mut ffi::PyObject;
    fn PyObject_VectorcallMethod(
        name: *mut ffi::PyObject,
        arguments: *const *mut ffi::PyObject,
        count: usize,
        names: *mut ffi::PyObject,
    ) -> *mut ffi::PyObject;
}

/// A call whose `count` arguments are on the stack, under a dict of keywords if it has any.
#[derive(Clone, Copy)]
pub struct Call {
    name: Str,
    count: usize,
    manner: i64,
}

impl Call {
    pub fn calls_back(self) -> bool {
        self.manner & CALLS_BACK != 0
    }
}

/// What a text of the program stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Meaning {
    Method,
    Function,
    Place,
}

static HELPERS: Global<Option<Bound<'static, PyDict>>> = Global::new(None);
static MEANINGS: Global<Option<FxHashMap<(u64, Meaning), Object>>> = Global::new(None);
static FRAMED_CALL: Global<Option<Call>> = Global::new(None);

pub fn set_helpers(helpers: Bound<'static, PyDict>) {
    HELPERS.set(Some(helpers));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_perform(name: Str, count: usize, manner: i64) -> i64 {
    scheduler::perform(Call { name, count, manner })
}

/// Ends a callback, and gives what the call that made it does next.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_answer(outcome: i64) -> i64 {
    suspend(Request::Answer(outcome))
}

/// Leaves the result or the exception on the stack, unless an iterator has finished.
pub fn perform(call: Call) -> i64 {
    let result = match frames::place_without_frame().filter(|_| call.manner & FRAMED != 0) {
        None => make(call),
        Some(place) => meaning(place, Meaning::Place).and_then(|frame| {
            FRAMED_CALL.set(Some(call));
            frame.call0()
        }),
    };
    let (outcome, value) = match result {
        Ok(value) => (RETURNED, value),
        Err(error) if call.manner & MAY_FINISH != 0 && error.is_instance_of::<PyStopIteration>(python()) => {
            return FINISHED;
        }
        Err(error) => (RAISED, error.into_value(python()).into_bound(python()).into_any()),
    };
    operands::push(value);
    outcome
}

/// Makes the call, from within the frame that stands for the program's.
#[pyfunction]
pub fn proceed() -> PyResult<Object> {
    make(FRAMED_CALL.replace(None).expect("only `perform` enters such a frame"))
}

fn make(Call { name, count, manner }: Call) -> PyResult<Object> {
    let keywords = (manner & KEYWORDS != 0).then(operands::pop);
    let mut arguments = SmallVec::<[Object; 6]>::new();
    (0..count).for_each(|_| arguments.push(operands::pop()));
    arguments.reverse();
    let is_method = manner & METHOD != 0;
    let named = meaning(name, if is_method { Meaning::Method } else { Meaning::Function })?;
    let (owner, arguments) = match keywords {
        Some(_) if is_method => (arguments[0].getattr(named.cast::<PyString>()?)?, &arguments[1..]),
        _ => (named, &arguments[..]),
    };
    let (callable, first, count) = (owner.as_ptr(), arguments.as_ptr().cast(), arguments.len());
    // SAFETY: a `Bound` is laid out as a pointer to its object, and the result is a new reference or null.
    unsafe {
        let result = match &keywords {
            Some(keywords) => PyObject_VectorcallDict(callable, first, count, keywords.as_ptr()),
            None if is_method => PyObject_VectorcallMethod(callable, first, count, ptr::null_mut()),
            None => PyObject_VectorcallDict(callable, first, count, ptr::null_mut()),
        };
        Bound::from_owned_ptr_or_err(python(), result)
    }
}

/// The texts come from the program's source, so there are few.
fn meaning(text: Str, kind: Meaning) -> PyResult<Object> {
    if let Some(known) = MEANINGS.with(|all| all.as_ref()?.get(&(text.0, kind)).cloned()) {
        return Ok(known);
    }
    let helper =
        |name| HELPERS.with(|helpers| helpers.clone()).expect("they are set").as_any().get_item(name);
    let name = PyString::intern(python(), &text.to_utf8());
    let object = match kind {
        Meaning::Method => name.into_any(),
        Meaning::Function => helper("find")?.call1((name,))?,
        Meaning::Place => helper("frame_for")?.call1((name,))?,
    };
    MEANINGS.with(|all| all.get_or_insert_default().insert((text.retained().0, kind), object.clone()));
    Ok(object)
}

/// Has the program answer, from within the call that it is making.
#[pyfunction(signature = (*arguments))]
pub fn callback(arguments: Py<PyTuple>) -> PyResult<Object> {
    arguments.into_bound(python()).into_iter().for_each(operands::push);
    match frames::covered_during(|| scheduler::resume(CALLED_BACK)) {
        Ok(RETURNED) => Ok(operands::pop()),
        Ok(FINISHED) => Err(PyStopIteration::new_err(())),
        // The program keeps the real exception, and raises it when this one has come through.
        _ => Err(PyBaseException::new_err(())),
    }
}

/// Moves the frames of CPython's exception to the pending one.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_trace(handle: u64) {
    let (py, error) = (python(), operands::held(handle));
    let mut frames = Vec::new();
    let mut read = || {
        let mut entry = error.getattr(intern!(py, "__traceback__"))?;
        while !entry.is_none() {
            let code = entry.getattr(intern!(py, "tb_frame"))?.getattr(intern!(py, "f_code"))?;
            let text = |name| code.getattr(name).map(|text| text.to_string());
            let file = text(intern!(py, "co_filename"))?;
            let is_ours = text(intern!(py, "co_qualname"))? == "<native>" || file == "<string>";
            if !is_ours && !file.starts_with("<frozen importlib") {
                let line = entry.getattr(intern!(py, "tb_lineno"))?.extract().unwrap_or(0);
                frames.push(traceback::Frame { file, line, function: text(intern!(py, "co_name"))? });
            }
            entry = entry.getattr(intern!(py, "tb_next"))?;
        }
        let whole = error.getattr(intern!(py, "__traceback__"))?;
        error.setattr(intern!(py, "__traceback__"), py.None())?;
        scheduler::release(whole);
        PyResult::Ok(())
    };
    operands::allocated(read());
    frames.into_iter().rev().for_each(pyrt::errors::trace_foreign);
}
