//! Makes the calls that the program asks for, and those that CPython makes back.

use std::ptr::null_mut;

use pyo3::exceptions::{PyBaseException, PyStopIteration};
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use pyrt::global::Global;
use pyrt::strings::Str;

use super::names::known;
use super::objects::{Object, Raw, services};
use super::scheduler::{self, Request, suspend};
use super::{errors, frames, operands, python};

// What a call does, how it is made, and how it or a callback ends. `_crossing.py` explains these numbers.
const FUNCTION: i64 = 0;
const METHOD: i64 = 1;
const OBJECT: i64 = 2;
const ATTRIBUTE: i64 = 3;
const STEP: i64 = 4;
const IS_INSTANCE: i64 = 5;
const IS_EXACTLY: i64 = 6;
const OPERATION: i64 = 7;
const NAMES: i64 = 8;
const KEYWORDS: i64 = 16;
const FRAMED: i64 = 32;
const CALLS_BACK: i64 = 64;
const RETURNED: i64 = 0;
const RAISED: i64 = 1;
const FINISHED: i64 = 2;
const CALLED_BACK: i64 = 3;

unsafe extern "C" {
    // Every supported version has it, although the limited API does not list it.
    fn PyObject_VectorcallDict(callee: Raw, arguments: *const Raw, count: usize, keywords: Raw) -> Raw;
}

/// A call whose `count` positional arguments are on the stack, under its keywords if it has any.
#[derive(Clone, Copy)]
pub struct Call {
    name: Str,
    count: usize,
    manner: i64,
}

static FRAMED_CALL: Global<Option<Call>> = Global::new(None);
static FRAMED_OUTCOME: Global<Option<Object>> = Global::new(None);

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_perform(name: Str, count: usize, manner: i64) -> i64 {
    let call = Call { name, count, manner };
    if manner & (NAMES | KEYWORDS | CALLS_BACK) != 0
        || matches!(manner, IS_INSTANCE | IS_EXACTLY)
        || manner & FRAMED != 0 && frames::place_without_frame().is_some()
        || !scheduler::may_share_stack()
    {
        return perform_unusually(call);
    }
    scheduler::in_cpython(|| finish(operands::consume(count, |first| invoke(call, first, null_mut()))))
}

#[inline(never)]
fn perform_unusually(call: Call) -> i64 {
    if call.manner & CALLS_BACK != 0 || !scheduler::may_share_stack() {
        return suspend(Request::Perform(call));
    }
    // A test of class cannot raise, so Ctrl-C stays the program's.
    if matches!(call.manner, IS_INSTANCE | IS_EXACTLY) {
        return perform(call);
    }
    scheduler::in_cpython(|| perform(call))
}

/// The commonest call, whose operand need not go on the stack.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_attribute(handle: u64, name: Str) -> i64 {
    let owner = operands::held(handle);
    if !scheduler::may_share_stack() {
        operands::push(owner.clone());
        return perform_unusually(Call { name, count: 1, manner: ATTRIBUTE });
    }
    // SAFETY: the handle keeps the object alive, and the result is a new reference or null.
    scheduler::in_cpython(|| {
        finish(unsafe { Object::adopt((services().attribute)(owner.raw(), &mut known(name).name)) })
    })
}

/// The object's hash, or -1 if it has none or the library must work it out.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_plain_hash(handle: u64) -> isize {
    let value = operands::held(handle);
    if !scheduler::may_share_stack() || operands::hashes_texts(value) {
        return -1;
    }
    scheduler::in_cpython(|| value.bound().hash().unwrap_or(-1))
}

/// Whether the object has the attribute, and reading it runs no code.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_has_plain(handle: u64, name: Str) -> bool {
    // SAFETY: the handle keeps the object alive.
    unsafe { (services().has_method)(operands::held(handle).raw(), &mut known(name).name) }
}

/// Whether the object's class has this method, and has not switched it off.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_has_special(handle: u64, name: Str) -> bool {
    // SAFETY: the handle keeps the object alive.
    unsafe { (services().has_special)(operands::held(handle).raw(), &known(name).name) }
}

/// Ends a callback, and gives what the call that made it does next.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_answer(outcome: i64) -> i64 {
    suspend(Request::Answer(outcome))
}

/// Leaves the result or the exception on the stack, unless an iterator has finished.
pub fn perform(call: Call) -> i64 {
    let Some(place) = frames::place_without_frame().filter(|_| call.manner & FRAMED != 0) else {
        return finish(make(call));
    };
    FRAMED_CALL.set(Some(call));
    let frame = known(place).meaning("frame_for");
    // SAFETY: that is a function or null, and the result is a new reference or null.
    let has_returned =
        !frame.is_null() && unsafe { Object::adopt(ffi::PyObject_CallNoArgs(frame)) }.is_some();
    finish(FRAMED_OUTCOME.replace(None).filter(|_| has_returned))
}

/// Makes the call, from within the frame that stands for the program's.
#[pyfunction]
pub fn proceed() -> PyResult<()> {
    FRAMED_OUTCOME.set(make(FRAMED_CALL.replace(None).expect("only `perform` enters such a frame")));
    PyErr::take(python()).map_or(Ok(()), Err)
}

#[inline(always)]
fn finish(result: Option<Object>) -> i64 {
    let Some(result) = result else { return finish_without_result() };
    operands::push(result);
    RETURNED
}

#[inline(never)]
fn finish_without_result() -> i64 {
    errors::catch().map(operands::push).map_or(FINISHED, |()| RAISED)
}

fn make(call: Call) -> Option<Object> {
    let keywords = (call.manner & (NAMES | KEYWORDS) != 0).then(operands::pop);
    let names = keywords.as_ref().filter(|_| call.manner & NAMES != 0);
    // SAFETY: names are a tuple.
    let count = call.count + names.map_or(0, |names| unsafe { ffi::Py_SIZE(names.raw()) } as usize);
    let invoke = |first| match &keywords {
        Some(keywords) if names.is_none() => invoke_with_dict(call, first, keywords),
        _ => invoke(call, first, names.map_or(null_mut(), Object::raw)),
    };
    if call.manner & CALLS_BACK == 0 {
        return operands::consume(count, invoke);
    }
    // A callback uses the stack, so the arguments cannot stay on it.
    let arguments = operands::pop_several(count);
    let mut laid_out: Vec<Raw> = [null_mut()].into_iter().chain(arguments.iter().map(Object::raw)).collect();
    invoke(laid_out.as_mut_ptr().wrapping_add(1))
}

/// Gives `None` with an exception set, or without one at the end of an iteration.
#[inline(always)]
fn invoke(Call { name, count, manner }: Call, first: *mut Raw, names: Raw) -> Option<Object> {
    let meaning = |helper| Some(known(name).meaning(helper)).filter(|meaning| !meaning.is_null());
    // SAFETY: the arguments are alive and have a place in front, and each result is a new reference or null.
    unsafe {
        Object::adopt(match manner & OPERATION {
            FUNCTION if let Some(operator) = known(name).operator => operator(*first, *first.add(1)),
            FUNCTION => (services().call)(meaning("find")?, first, count, names),
            METHOD => (services().call_method)(&mut known(name).name, first, count, names),
            OBJECT => (services().call)(*first, first.add(1), count - 1, names),
            ATTRIBUTE => (services().attribute)(*first, &mut known(name).name),
            STEP if ffi::PyIter_Check(*first) != 0 => ffi::PyIter_Next(*first),
            // It is no iterator, and `next` words that.
            STEP => (services().call)(meaning("find")?, first, count, names),
            IS_INSTANCE => match ffi::PyObject_IsInstance(*first, meaning("find_class")?) {
                ..0 => return None,
                answer => ffi::PyBool_FromLong(answer.into()),
            },
            IS_EXACTLY => {
                ffi::PyBool_FromLong((ffi::Py_TYPE(*first).cast() == meaning("find_class")?).into())
            }
            _ => unreachable!("there is no other operation"),
        })
    }
}

fn invoke_with_dict(call: Call, first: *mut Raw, keywords: &Object) -> Option<Object> {
    // SAFETY: as in `invoke`.
    unsafe {
        let (callee, skipped) = match call.manner & OPERATION {
            METHOD => (invoke(Call { manner: ATTRIBUTE, ..call }, first, null_mut())?, 1),
            OBJECT => (Object::share(*first), 1),
            _ => (Object::share(known(call.name).meaning("find").as_mut()?), 0),
        };
        let (first, count) = (first.add(skipped), call.count - skipped);
        Object::adopt(PyObject_VectorcallDict(callee.raw(), first, count, keywords.raw()))
    }
}

/// Has the program answer, from within the call that it is making.
#[pyfunction(signature = (*arguments))]
pub fn callback(arguments: Py<PyTuple>) -> PyResult<Bound<'static, PyAny>> {
    arguments.into_bound(python()).into_iter().for_each(|argument| operands::push(argument.into()));
    match frames::covered_during(|| scheduler::resume(CALLED_BACK)) {
        Ok(RETURNED) => Ok(operands::pop().into_bound()),
        Ok(FINISHED) => Err(PyStopIteration::new_err(())),
        // The program keeps the real exception, and raises it when this one has come through.
        _ => Err(PyBaseException::new_err(())),
    }
}
