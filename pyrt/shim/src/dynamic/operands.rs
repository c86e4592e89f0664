//! The stack on which the program puts arguments and finds results, and the objects that it holds.
//!
//! All this runs on the program's stack, so it runs no Python code except by `scheduler::release`.

use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyString, PyTuple, PyType,
};
use pyrt::global::Global;
use pyrt::ints::Int;
use pyrt::memory::handle;
use pyrt::strings::{Str, Text};

use super::scheduler;
use super::{Object, python, texts};
use crate::values::{to_native_int, to_python_int};

/// `_crossing.py` has the same numbers.
#[derive(Clone, Copy)]
#[repr(i64)]
enum Kind {
    None,
    False,
    True,
    Int,
    Float,
    Str,
    Other,
    /// Its hash is made from those of the texts in it, or from its name.
    Composite,
}

/// `_crossing.py` has the same numbers, and only it makes these.
#[allow(dead_code)]
#[repr(i64)]
enum Collection {
    Tuple,
    List,
    Dict,
}

static STACK: Global<Vec<Object>> = Global::new(Vec::new());
/// What the program's handles refer to. They are not released when it ends, so CPython takes them over.
static HELD: Global<Vec<Option<Object>>> = Global::new(Vec::new());
static VACANT: Global<Vec<usize>> = Global::new(Vec::new());

/// A place in `HELD`.
struct Reference(usize);

impl Drop for Reference {
    fn drop(&mut self) {
        VACANT.with(|vacant| vacant.push(self.0));
        if let Some(object) = HELD.with(|held| held[self.0].take()) {
            scheduler::release(object);
        }
    }
}

pub fn take_held() -> Vec<Object> {
    HELD.replace(Vec::new()).into_iter().flatten().collect()
}

pub fn held(handle: u64) -> Object {
    // SAFETY: the library passes only what `pyrt_dynamic_pop_handle` made.
    let place = unsafe { handle::get::<Reference>(handle) }.0;
    HELD.with(|held| held[place].clone()).expect("a handle has an object")
}

/// For what only a lack of memory can make fail.
pub fn allocated<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|_| pyrt::start::out_of_memory())
}

#[inline]
pub fn push(object: Object) {
    STACK.with(|stack| stack.push(object));
}

#[inline]
pub fn pop() -> Object {
    STACK.with(Vec::pop).expect("an operand was pushed")
}

pub fn pop_several(count: usize) -> Vec<Object> {
    STACK.with(|stack| stack.split_off(stack.len() - count))
}

/// Lends the top values to `work`, which must not run the program, and then drops them.
#[inline(always)]
pub fn consume<T>(count: usize, work: impl FnOnce(&[Object]) -> T) -> T {
    STACK.with(|stack| {
        let start = stack.len() - count;
        let result = work(&stack[start..]);
        stack.truncate(start);
        result
    })
}

/// Pops what the library has tested, or knows from its table of results.
fn pop_as<T: pyo3::PyTypeCheck>() -> Bound<'static, T> {
    pop()
        .cast_into()
        .unwrap_or_else(|_| pyrt::failure::lacking("a library call with a result of another type"))
}

/// Declares externs that each push one value.
macro_rules! pushers {
    ($($name:ident($($parameter:ident: $type:ty),*) => $value:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $type),*) {
            push($value);
        }
    )*};
}

pushers! {
    pyrt_dynamic_push_none() => python().None().into_bound(python());
    pyrt_dynamic_push_bool(value: bool) => PyBool::new(python(), value).to_owned().into_any();
    pyrt_dynamic_push_int(value: Int) => allocated(to_python_int(python(), value));
    pyrt_dynamic_push_float(value: f64) => PyFloat::new(python(), value).into_any();
    pyrt_dynamic_push_str(value: Str) => texts::to_python(value, false);
    pyrt_dynamic_push_bytes(latin1: Str) => texts::to_python(latin1, true);
    pyrt_dynamic_push_bytearray(latin1: Str) => PyByteArray::new(python(), latin1.bytes()).into_any();
    pyrt_dynamic_push_handle(handle: u64) => held(handle);
}

/// Replaces the top `count` values. Those of a dict are keys and values in turn, and no key is `dynamic`.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_collect(collection: Collection, count: usize) {
    let items = pop_several(count);
    push(match collection {
        Collection::Tuple => allocated(PyTuple::new(python(), items)).into_any(),
        Collection::List => allocated(PyList::new(python(), items)).into_any(),
        Collection::Dict => {
            let dict = PyDict::new(python());
            items.as_chunks().0.iter().for_each(|[key, value]| allocated(dict.set_item(key, value)));
            dict.into_any()
        }
    });
}

/// Replaces a list, a tuple or a dict with what `collect` would make it from, the first on top. Gives how many.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_spread() -> usize {
    let collection = pop();
    let count = STACK.with(|stack| {
        let start = stack.len();
        if let Ok(tuple) = collection.cast::<PyTuple>() {
            stack.extend(tuple);
        } else if let Ok(list) = collection.cast::<PyList>() {
            stack.extend(list);
        } else if let Ok(dict) = collection.cast::<PyDict>() {
            stack.extend(dict.iter().flat_map(<[Object; 2]>::from));
        }
        stack[start..].reverse();
        stack.len() - start
    });
    scheduler::release(collection);
    count
}

fn exact_kind(value: &Object) -> Kind {
    match () {
        () if value.is_exact_instance_of::<PyString>() => Kind::Str,
        () if value.is_none() => Kind::None,
        () if value.is_exact_instance_of::<PyInt>() => Kind::Int,
        () if value.is_exact_instance_of::<PyFloat>() => Kind::Float,
        () => match value.cast_exact::<PyBool>() {
            Ok(truth) if truth.is_true() => Kind::True,
            Ok(_) => Kind::False,
            Err(_) => Kind::Other,
        },
    }
}

/// The exact type of the top value.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_kind() -> Kind {
    STACK.with(|stack| stack.last().map_or(Kind::None, exact_kind))
}

/// The builtin that the object's class derives from.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_base(handle: u64) -> Kind {
    let value = held(handle);
    match () {
        () if value.is_instance_of::<PyInt>() => Kind::Int,
        () if value.is_instance_of::<PyString>() => Kind::Str,
        () if value.is_instance_of::<PyFloat>() => Kind::Float,
        () if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyBytes>() => Kind::Composite,
        () if value.is_instance_of::<PyFrozenSet>() || value.is_instance_of::<PyType>() => Kind::Composite,
        () => Kind::Other,
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_address(handle: u64) -> usize {
    held(handle).as_ptr().addr()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_drop() {
    let value = pop();
    if matches!(exact_kind(&value), Kind::Other) {
        scheduler::release(value);
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_int() -> Int {
    to_native_int(&pop_as::<PyInt>()).unwrap_or_else(|| pyrt::start::out_of_memory())
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_float() -> f64 {
    pop_as::<PyFloat>().value()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_str() -> Str {
    texts::to_native(&pop_as())
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_bytes() -> Str {
    Str::new(Text::latin1(pop_as::<PyBytes>().as_bytes()))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_handle() -> u64 {
    let place = HELD.with(|held| {
        let place = VACANT.with(Vec::pop).unwrap_or_else(|| {
            held.push(None);
            held.len() - 1
        });
        held[place] = Some(pop());
        place
    });
    handle::new(Reference(place))
}
