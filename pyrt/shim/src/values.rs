//! Copies values between the worlds, as two queues that the twin reads and writes through externs.

use std::collections::VecDeque;
use std::ffi::c_int;

use dashu_int::IBig;
use pyo3::exceptions::PySystemError;
use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};
use pyrt::errors::{self, ErrorKind};
use pyrt::global::Global;
use pyrt::ints::Int;
use pyrt::strings::{Owned, Str, Text};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::twin::Outcome;

/// No bet is on tuples nested more deeply.
const DEEPEST: u32 = 8;

/// `_extension.py` has the same numbers.
#[derive(Clone, Copy, PartialEq)]
#[repr(i64)]
enum Kind {
    None,
    Bool,
    Int,
    Float,
    Str,
    Bytes,
    Tuple,
}

/// A tuple is its length, followed by its items. The others are a counted word, or the bits of their value.
struct Argument(Kind, u64);

/// A step of a stack machine that builds the result.
enum Step {
    None,
    Bool(bool),
    Int(i64),
    BigInt(IBig),
    Float(f64),
    Str(Owned),
    /// One character for each byte.
    Bytes(Owned),
    /// Of this many values from the stack.
    Tuple(usize),
    List,
    Dict,
    /// Puts the top value in a new list.
    Box,
    /// Moves a value into the list below it.
    Append,
    /// Moves a key and a value into the dict below them.
    Insert,
    /// Notes that the top value is the copy of the native object at this address.
    Remember(u64),
    Recall(u64),
    /// The value describes an exception.
    Raise,
}

static ARGUMENTS: Global<VecDeque<Argument>> = Global::new(VecDeque::new());
static STEPS: Global<Vec<Step>> = Global::new(Vec::new());
static REMEMBERED: Global<Option<FxHashSet<u64>>> = Global::new(None);

pub fn clear() {
    while let Some(argument) = ARGUMENTS.with(VecDeque::pop_front) {
        argument.discard();
    }
    STEPS.with(Vec::clear);
    forget();
}

fn forget() {
    REMEMBERED.replace(None).into_iter().flatten().for_each(pyrt::memory::release);
}

impl Argument {
    fn discard(self) {
        if matches!(self.0, Kind::Int | Kind::Str | Kind::Bytes) {
            pyrt::memory::release(self.1);
        }
    }
}

/// Queues an argument, unless it is not exactly of an immutable builtin type.
pub fn pass(value: &Bound<PyAny>) -> bool {
    pass_nested(value, DEEPEST).is_some()
}

fn pass_nested(value: &Bound<PyAny>, depth: u32) -> Option<()> {
    let push = |kind, bits| ARGUMENTS.with(|queue| queue.push_back(Argument(kind, bits)));
    if value.is_exact_instance_of::<PyInt>() {
        push(Kind::Int, to_native_int(value)?.0);
    } else if let Ok(float) = value.cast_exact::<PyFloat>() {
        push(Kind::Float, float.value().to_bits());
    } else if let Ok(text) = value.cast_exact::<PyString>() {
        push(Kind::Str, Str::from(text.to_str().ok()?).0);
    } else if value.is_none() {
        push(Kind::None, 0);
    } else if let Ok(truth) = value.cast_exact::<PyBool>() {
        push(Kind::Bool, truth.is_true().into());
    } else if let Ok(bytes) = value.cast_exact::<PyBytes>() {
        push(Kind::Bytes, Str::new(Text::latin1(bytes.as_bytes())).0);
    } else {
        let (tuple, depth) = (value.cast_exact::<PyTuple>().ok()?, depth.checked_sub(1)?);
        push(Kind::Tuple, tuple.len() as u64);
        tuple.iter_borrowed().try_for_each(|item| pass_nested(&item, depth))?;
    }
    Some(())
}

pub fn to_native_int(value: &Bound<PyAny>) -> Option<Int> {
    let mut overflow = 0;
    // SAFETY: the value is an exact int, for which this cannot raise.
    let small = unsafe { ffi::PyLong_AsLongLongAndOverflow(value.as_ptr(), &mut overflow) };
    if overflow == 0 {
        return Some(Int::from(small));
    }
    let digits = value.call_method1("__format__", ("x",)).ok()?;
    Some(Int::from(IBig::from_str_radix(digits.extract().ok()?, 16).ok()?))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_next_is(kind: i64) -> bool {
    ARGUMENTS.with(|queue| queue.front().is_some_and(|argument| argument.0 as i64 == kind))
}

/// Raises if the bet on the argument's type is lost.
#[unsafe(no_mangle)]
extern "C" fn pyrt_host_take_word(kind: i64) -> u64 {
    if !pyrt_host_next_is(kind) {
        errors::fail(ErrorKind::TypeError, "");
        return 0;
    }
    ARGUMENTS.with(VecDeque::pop_front).map_or(0, |argument| argument.1)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_take_int() -> u64 {
    pyrt_host_take_word(Kind::Int as i64)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_take_float() -> f64 {
    f64::from_bits(pyrt_host_take_word(Kind::Float as i64))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_take_text(kind: i64) -> u64 {
    pyrt_host_take_word(kind)
}

fn give(step: Step) {
    STEPS.with(|steps| steps.push(step));
}

/// Declares externs that each add one step.
macro_rules! givers {
    ($($name:ident($($parameter:ident: $type:ty),*) => $step:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $type),*) {
            give($step);
        }
    )*};
}

givers! {
    pyrt_host_give_none() => Step::None;
    pyrt_host_give_bool(value: bool) => Step::Bool(value);
    pyrt_host_give_int(value: Int) => value.small().map_or_else(|| Step::BigInt(value.view().into_owned()), Step::Int);
    pyrt_host_give_float(value: f64) => Step::Float(value);
    pyrt_host_give_str(value: Str) => Step::Str(Owned(value.retained()));
    pyrt_host_give_bytes(latin1: Str) => Step::Bytes(Owned(latin1.retained()));
    pyrt_host_give_traceback(error: u64) => Step::Str(Owned(Str::from(&*errors::report::all_frames(error))));
    pyrt_host_give_tuple(length: usize) => Step::Tuple(length);
    pyrt_host_give_list() => Step::List;
    pyrt_host_give_dict() => Step::Dict;
    pyrt_host_box() => Step::Box;
    pyrt_host_append() => Step::Append;
    pyrt_host_insert() => Step::Insert;
    pyrt_host_raise() => Step::Raise;
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_host_remember(address: u64) {
    // It is kept alive, so that no other object gets its address.
    REMEMBERED.with(|known| known.get_or_insert_default().insert(pyrt::memory::retain(address)));
    give(Step::Remember(address));
}

/// Gives the same copy again, if the object has one, so that results keep their aliasing and cycles.
#[unsafe(no_mangle)]
extern "C" fn pyrt_host_recall(address: u64) -> bool {
    let is_known = REMEMBERED.with(|known| known.as_ref().is_some_and(|known| known.contains(&address)));
    if is_known {
        give(Step::Recall(address));
    }
    is_known
}

/// Builds what the twin has given.
pub fn outcome(py: Python<'_>) -> PyResult<Outcome<'_>> {
    let mut steps = STEPS.replace(Vec::new());
    forget();
    if let [step] = &steps[..] {
        let result = scalar(py, step);
        // Most calls give one value, and then need no allocation.
        STEPS.set(steps);
        return result.map(Outcome::Returned);
    }
    let mut stack: Vec<Bound<PyAny>> = Vec::new();
    let mut copies = FxHashMap::default();
    let _pause = CollectorPause::new(py);
    for step in steps.drain(..) {
        match (&step, &stack[..]) {
            (&Step::Tuple(length), _) => {
                let tuple = PyTuple::new(py, stack.drain(stack.len() - length..))?;
                stack.push(tuple.into_any());
            }
            (Step::Box, [.., item]) => {
                let list = PyList::new(py, [item])?;
                stack.pop();
                stack.push(list.into_any());
            }
            (Step::Append, [.., list, item]) => {
                list.cast::<PyList>()?.append(item)?;
                stack.pop();
            }
            (Step::Insert, [.., dict, key, value]) => {
                dict.set_item(key, value)?;
                stack.truncate(stack.len() - 2);
            }
            (&Step::Remember(address), [.., top]) => drop(copies.insert(address, top.clone())),
            (Step::Recall(address), _) => stack.push(copies[address].clone()),
            (Step::Raise, [description]) => return Ok(Outcome::Raised(description.clone())),
            _ => stack.push(scalar(py, &step)?),
        }
    }
    Ok(stack.pop().map_or(Outcome::Declined, Outcome::Returned))
}

/// Nothing that is being built is garbage, and a collection would run finalisers in the middle of a call.
pub struct CollectorPause(bool);

impl CollectorPause {
    pub fn new(_: Python) -> Self {
        // SAFETY: the GIL is held.
        Self(unsafe { ffi::PyGC_Disable() } != 0)
    }
}

impl Drop for CollectorPause {
    fn drop(&mut self) {
        if self.0 {
            // SAFETY: the GIL is still held.
            unsafe { ffi::PyGC_Enable() };
        }
    }
}

/// The value of a step that takes nothing from the stack.
fn scalar<'py>(py: Python<'py>, step: &Step) -> PyResult<Bound<'py, PyAny>> {
    Ok(match step {
        Step::None => py.None().into_bound(py),
        Step::Bool(value) => PyBool::new(py, *value).to_owned().into_any(),
        Step::Int(value) => value.into_pyobject(py)?.into_any(),
        Step::BigInt(value) => to_python_big_int(py, value)?,
        Step::Float(value) => PyFloat::new(py, *value).into_any(),
        Step::Str(text) => to_python_str(py, text.0)?,
        Step::Bytes(text) => PyBytes::new(py, text.0.bytes()).into_any(),
        Step::Tuple(0) => PyTuple::empty(py).into_any(),
        Step::List => PyList::empty(py).into_any(),
        Step::Dict => PyDict::new(py).into_any(),
        _ => return Err(PySystemError::new_err("pycc: a result's steps are out of order")),
    })
}

pub fn to_python_int(py: Python<'_>, value: Int) -> PyResult<Bound<'_, PyAny>> {
    match value.small() {
        Some(small) => Ok(small.into_pyobject(py)?.into_any()),
        None => to_python_big_int(py, &value.view()),
    }
}

fn to_python_big_int<'py>(py: Python<'py>, value: &IBig) -> PyResult<Bound<'py, PyAny>> {
    py.get_type::<PyInt>().call1((format!("{value:x}"), 16))
}

pub fn to_python_str(py: Python<'_>, text: Str) -> PyResult<Bound<'_, PyAny>> {
    let text = text.text();
    // SAFETY: each pointer and length are those of a slice, and the result is a new reference or null.
    unsafe {
        let result = if let Some(bytes) = text.as_latin1() {
            ffi::PyUnicode_DecodeLatin1(bytes.as_ptr().cast(), bytes.len() as isize, std::ptr::null())
        } else {
            let bytes: Vec<u8> = text.points().flat_map(u32::to_le_bytes).collect();
            let (errors, mut little_endian) = (c"surrogatepass".as_ptr(), -1 as c_int);
            ffi::PyUnicode_DecodeUTF32(
                bytes.as_ptr().cast(),
                bytes.len() as isize,
                errors,
                &mut little_endian,
            )
        };
        Bound::from_owned_ptr_or_err(py, result)
    }
}
