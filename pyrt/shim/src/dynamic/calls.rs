//! Makes the calls that the program asks for, and those that CPython makes back.

use std::ptr;

use pyo3::exceptions::{PyBaseException, PyStopIteration};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple};
use pyo3::{ffi, intern};
use pyrt::errors::traceback;
use pyrt::global::Global;
use pyrt::strings::Str;
use rustc_hash::{FxBuildHasher, FxHashMap};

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
    fn PyObject_Vectorcall(
        callable: *mut ffi::PyObject,
        arguments: *const *mut ffi::PyObject,
        count: usize,
        names: *mut ffi::PyObject,
    ) -> *mut ffi::PyObject;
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
#[derive(Clone, Copy)]
enum Meaning {
    Method,
    Function,
    Place,
}

static HELPERS: Global<Option<Bound<'static, PyDict>>> = Global::new(None);
static MEANINGS: Global<[FxHashMap<u64, Object>; 3]> =
    Global::new([const { FxHashMap::with_hasher(FxBuildHasher) }; 3]);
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

fn make(call: Call) -> PyResult<Object> {
    let keywords = (call.manner & KEYWORDS != 0).then(operands::pop);
    // A callback uses the stack, so the arguments cannot stay on it.
    match call.calls_back() {
        true => invoke(call, &operands::pop_several(call.count), keywords),
        false => operands::consume(call.count, |arguments| invoke(call, arguments, keywords)),
    }
}

#[inline(always)]
fn invoke(
    Call { name, manner, .. }: Call,
    arguments: &[Object],
    keywords: Option<Object>,
) -> PyResult<Object> {
    let is_method = manner & METHOD != 0;
    let named = meaning(name, if is_method { Meaning::Method } else { Meaning::Function })?;
    let (first, count) = (arguments.as_ptr().cast::<*mut ffi::PyObject>(), arguments.len());
    // SAFETY: a `Bound` is laid out as a pointer to its object, and the result is a new reference or null.
    unsafe {
        let result = match keywords {
            None if is_method => PyObject_VectorcallMethod(named.as_ptr(), first, count, ptr::null_mut()),
            None => PyObject_Vectorcall(named.as_ptr(), first, count, ptr::null_mut()),
            Some(keywords) if is_method => {
                let method = arguments[0].getattr(named.cast::<PyString>()?)?;
                PyObject_VectorcallDict(method.as_ptr(), first.add(1), count - 1, keywords.as_ptr())
            }
            Some(keywords) => PyObject_VectorcallDict(named.as_ptr(), first, count, keywords.as_ptr()),
        };
        Bound::from_owned_ptr_or_err(python(), result)
    }
}

/// The texts come from the program's source, so there are few.
#[inline(always)]
fn meaning(text: Str, kind: Meaning) -> PyResult<Object> {
    let known = MEANINGS.with(|all| all[kind as usize].get(&text.0).cloned());
    known.map_or_else(|| learn(text, kind), Ok)
}

#[cold]
fn learn(text: Str, kind: Meaning) -> PyResult<Object> {
    let helper =
        |name| HELPERS.with(|helpers| helpers.clone()).expect("they are set").as_any().get_item(name);
    let name = PyString::intern(python(), &text.to_utf8());
    let object = match kind {
        Meaning::Method => name.into_any(),
        Meaning::Function => helper("find")?.call1((name,))?,
        Meaning::Place => helper("frame_for")?.call1((name,))?,
    };
    MEANINGS.with(|all| all[kind as usize].insert(text.retained().0, object.clone()));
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
