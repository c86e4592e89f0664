//! The stack on which the program puts arguments and finds results, and the objects that it holds.
//!
//! All this runs on the program's stack, so it runs no Python code except by `scheduler::release`.

use std::mem::ManuallyDrop;
use std::ptr::null_mut;

use pyo3::ffi;
use pyo3::prelude::*;
use pyo3::types::{
    PyBool, PyByteArray, PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyList, PyString, PyTuple,
};
use pyrt::global::Global;
use pyrt::ints::Int;
use pyrt::memory::handle;
use pyrt::strings::{Str, Text};

use super::objects::{Object, Raw, services};
use super::{names, python, scheduler, texts};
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

/// Its first item is only a place in front of the others.
static STACK: Global<Vec<Object>> = Global::new(Vec::new());
/// What the program's handles refer to. They are not released when it ends, so CPython takes them over.
static NEWEST: Global<*mut Reference> = Global::new(null_mut());
/// The address of each container that is being copied, and its copy if it has turned out to hold itself.
static COPYING: Global<Vec<(usize, Option<Object>)>> = Global::new(Vec::new());

/// What a handle holds. They are all in one list.
struct Reference {
    object: ManuallyDrop<Object>,
    older: *mut Reference,
    newer: *mut Reference,
}

impl Drop for Reference {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the list has only live references, and the object is not used again.
        unsafe {
            if let Some(older) = self.older.as_mut() {
                older.newer = self.newer;
            }
            match self.newer.as_mut() {
                Some(newer) => newer.older = self.older,
                None => NEWEST.set(self.older),
            }
            scheduler::release(ManuallyDrop::take(&mut self.object));
        }
    }
}

/// For when the program has ended. The oldest is last, as a list lets go of that first.
pub fn take_held() -> Vec<Bound<'static, PyAny>> {
    let (mut held, mut next) = (Vec::new(), NEWEST.replace(null_mut()));
    // SAFETY: the list has only live references, and nothing uses or drops them afterwards.
    unsafe {
        while let Some(reference) = next.as_mut() {
            held.push(ManuallyDrop::take(&mut reference.object).into_bound());
            next = reference.older;
        }
    }
    held
}

#[inline(always)]
pub fn held<'a>(handle: u64) -> &'a Object {
    // SAFETY: the library passes only what `pyrt_dynamic_pop_handle` made, and keeps it during the call.
    &unsafe { handle::get::<Reference>(handle) }.object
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
pub fn consume<T>(count: usize, work: impl FnOnce(*mut Raw) -> T) -> T {
    STACK.with(|stack| {
        let start = stack.len() - count;
        let result = work(stack.as_mut_ptr().wrapping_add(start).cast());
        stack.truncate(start);
        result
    })
}

/// Pops what the library has tested, or knows from its table of results.
#[inline(always)]
fn pop_as<T: pyo3::PyTypeInfo, R>(read: impl FnOnce(&Bound<'static, T>) -> R) -> R {
    let value = pop();
    let typed = value.bound().cast_exact().or_else(|_| value.bound().cast());
    read(typed.unwrap_or_else(|_| pyrt::failure::lacking("a library call with a result of another type")))
}

fn new_int(value: Int) -> Object {
    // SAFETY: the result is a new reference or null.
    let small = value.small().and_then(|small| unsafe { Object::adopt((services().new_int)(small)) });
    small.unwrap_or_else(|| allocated(to_python_int(python(), value)).into())
}

/// Declares externs that each push one value.
macro_rules! pushers {
    ($($name:ident($($parameter:ident: $type:ty),*) => $value:expr;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($parameter: $type),*) {
            push($value.into());
        }
    )*};
}

pushers! {
    pyrt_dynamic_push_none() => python().None().into_bound(python());
    pyrt_dynamic_push_bool(value: bool) => PyBool::new(python(), value).to_owned();
    pyrt_dynamic_push_int(value: Int) => new_int(value);
    pyrt_dynamic_push_float(value: f64) => PyFloat::new(python(), value);
    pyrt_dynamic_push_str(value: Str) => texts::to_python(value, false);
    pyrt_dynamic_push_bytes(latin1: Str) => texts::to_python(latin1, true);
    pyrt_dynamic_push_bytearray(latin1: Str) => PyByteArray::new(python(), latin1.bytes());
    pyrt_dynamic_push_handle(handle: u64) => held(handle).clone();
    pyrt_dynamic_push_name(name: Str) => names::known(name).text();
}

/// Replaces the top `count` values. Those of a dict are keys and values in turn, and no key is `dynamic`.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_collect(collection: Collection, count: usize) {
    let (py, start) = (python(), STACK.with(|stack| stack.len() - count));
    let collected = STACK.with(|stack| {
        let mut items = stack.drain(start..).map(Object::into_bound);
        match collection {
            Collection::Tuple => allocated(PyTuple::new(py, items)).into(),
            Collection::List => allocated(PyList::new(py, items)).into(),
            Collection::Dict => {
                let dict = PyDict::new(py);
                while let Some((key, value)) = items.next().zip(items.next()) {
                    allocated(dict.set_item(key, value));
                }
                dict.into()
            }
        }
    });
    push(collected);
}

/// Gives false if the container at this address is within itself, and then pushes what will be its copy.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_begin_copy(address: usize, collection: Collection) -> bool {
    let empty = || match collection {
        Collection::Dict => PyDict::new(python()).into(),
        _ => PyList::empty(python()).into(),
    };
    COPYING.with(|copying| match copying.iter_mut().find(|(other, _)| *other == address) {
        Some((_, copy)) => {
            push(copy.get_or_insert_with(empty).clone());
            false
        }
        None => {
            copying.push((address, None));
            true
        }
    })
}

/// If the container held itself, pushes the copy that it has, which is still empty.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_end_copy() -> bool {
    COPYING.with(Vec::pop).and_then(|(_, copy)| copy).map(push).is_some()
}

/// Replaces a list, a tuple or a dict with what `collect` would make it from, the first on top. Gives how many.
#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_spread() -> usize {
    let collection = pop();
    let count = STACK.with(|stack| {
        let start = stack.len();
        if let Ok(tuple) = collection.bound().cast::<PyTuple>() {
            stack.extend(tuple.iter().map(Object::from));
        } else if let Ok(list) = collection.bound().cast::<PyList>() {
            stack.extend(list.iter().map(Object::from));
        } else if let Ok(dict) = collection.bound().cast::<PyDict>() {
            stack.extend(dict.iter().flat_map(|(key, value)| [key.into(), value.into()]));
        }
        stack[start..].reverse();
        stack.len() - start
    });
    scheduler::release(collection);
    count
}

#[inline(always)]
fn exact_kind(value: &Object) -> Kind {
    let value = value.bound();
    match () {
        () if value.is_exact_instance_of::<PyInt>() => Kind::Int,
        () if value.is_exact_instance_of::<PyString>() => Kind::Str,
        () if value.is_none() => Kind::None,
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
        () if value.bound().is_instance_of::<PyInt>() => Kind::Int,
        () if value.bound().is_instance_of::<PyString>() => Kind::Str,
        () if value.bound().is_instance_of::<PyFloat>() => Kind::Float,
        () if hashes_texts(value) => Kind::Composite,
        () => Kind::Other,
    }
}

/// Whether its hash may be made from those of texts, which differ between the two worlds.
pub fn hashes_texts(value: &Object) -> bool {
    const SUCH: std::ffi::c_ulong = ffi::Py_TPFLAGS_UNICODE_SUBCLASS
        | ffi::Py_TPFLAGS_BYTES_SUBCLASS
        | ffi::Py_TPFLAGS_TUPLE_SUBCLASS
        | ffi::Py_TPFLAGS_TYPE_SUBCLASS;
    // SAFETY: the object is alive.
    let flags = unsafe { ffi::PyType_GetFlags(value.bound().get_type_ptr()) };
    flags & SUCH != 0 || flags & ffi::Py_TPFLAGS_HAVE_GC != 0 && value.bound().is_instance_of::<PyFrozenSet>()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_address(handle: u64) -> usize {
    held(handle).raw().addr()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_drop() {
    let value = pop();
    if !scheduler::may_share_stack() && matches!(exact_kind(&value), Kind::Other) {
        scheduler::release(value);
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_int() -> Int {
    pop_as::<PyInt, _>(|value| {
        // SAFETY: it is alive.
        let small = unsafe { (services().small_int)(value.as_ptr()) };
        small.map(Int::from).or_else(|| to_native_int(value)).unwrap_or_else(|| pyrt::start::out_of_memory())
    })
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_float() -> f64 {
    pop_as::<PyFloat, _>(|value| value.value())
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_str() -> Str {
    pop_as(texts::to_native)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_bytes() -> Str {
    pop_as::<PyBytes, _>(|value| Str::new(Text::latin1(value.as_bytes())))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_dynamic_pop_handle() -> u64 {
    let older = NEWEST.get();
    let word = handle::new(Reference { object: ManuallyDrop::new(pop()), older, newer: null_mut() });
    // SAFETY: the handle is new and never moves, and the list has only live references.
    unsafe {
        NEWEST.set(handle::get(word));
        if let Some(older) = older.as_mut() {
            older.newer = NEWEST.get();
        }
    }
    word
}
