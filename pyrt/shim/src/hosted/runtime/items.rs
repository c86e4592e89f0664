//! Subscripts, slices, iteration and unpacking.

use super::numbers::{Number, Plain, box_number};
use super::places::{SPECIAL, python_method};
use super::prelude::*;

/// The index counted from the start, if it is an `int` within the length.
#[inline(always)]
unsafe fn index_within(key: Number, length: usize) -> Option<usize> {
    let Plain::Int(index) = key.plain() else { return None };
    Some(if index < 0 { index + length as i64 } else { index } as usize).filter(|&index| index < length)
}

/// The contents of an exact `bytes` or `bytearray`.
#[inline(always)]
unsafe fn bytes_of(object: Obj) -> Option<*mut u8> {
    if object.is(class!(ffi::PyBytes_Type)) {
        Some(object.byte_add(BYTES_CONTENTS).cast())
    } else {
        object.is(class!(ffi::PyByteArray_Type)).then(|| *field(object, BYTEARRAY_START))
    }
}

#[inline(always)]
unsafe fn item_in_place(object: Obj, key: Number) -> Option<Obj> {
    if let Some(items) = object.items() {
        Some(items[index_within(key, items.len())?].held())
    } else if let Some(text) = object.as_text() {
        Some(new_character(text.at(index_within(key, text.length)?)))
    } else {
        Some(new_int(bytes_of(object)?.add(index_within(key, object.size())?).read().into()))
    }
}

#[inline(never)]
unsafe fn get_by_object(object: Obj, key: Obj) -> Obj {
    if object.is(class!(ffi::PyDict_Type)) {
        let value = super::keys::get(object, key);
        if value.is_null() && ffi::PyErr_Occurred().is_null() {
            _PyErr_SetKeyError(key);
        }
        if value.is_null() { value } else { value.held() }
    } else if let Some(method) = python_method(object.class(), &mut SPECIAL.get_item) {
        entry(method)(method, [object, key].as_ptr(), 2, null_mut())
    } else if let Some(get) = object.class().as_mapping.as_ref().and_then(|slots| slots.get) {
        get(object, key)
    } else {
        ffi::PyObject_GetItem(object, key)
    }
}

#[inline(never)]
unsafe fn set_by_object(object: Obj, key: Obj, value: Obj) -> bool {
    if object.is(class!(ffi::PyDict_Type)) {
        super::keys::set(object, key, value)
    } else if let Some(method) = python_method(object.class(), &mut SPECIAL.set_item) {
        using(entry(method)(method, [object, key, value].as_ptr(), 3, null_mut()), false, |_| true)
    } else {
        ffi::PyObject_SetItem(object, key, value) == 0
    }
}

#[unsafe(export_name = symbol!("get_item"))]
pub unsafe extern "C" fn get_item(object: Obj, word: usize, float: f64) -> Obj {
    let key = Number { word, float };
    if let Some(key) = key.as_object().filter(|_| object.is(class!(ffi::PyDict_Type))) {
        return get_by_object(object, key);
    }
    item_in_place(object, key).unwrap_or_else(|| match key.as_object() {
        Some(key) => get_by_object(object, key),
        None => key.boxed(null_mut(), |key| get_by_object(object, key)),
    })
}

#[unsafe(export_name = symbol!("set_item"))]
pub unsafe extern "C" fn set_item(
    object: Obj,
    key_word: usize,
    key_float: f64,
    word: usize,
    float: f64,
) -> bool {
    let (key, value) = (Number { word: key_word, float: key_float }, Number { word, float });
    if object.is(class!(ffi::PyList_Type))
        && let Some(index) = index_within(key, object.size())
    {
        let place = &mut object.list()[index];
        let value = match value.as_object() {
            Some(value) => value.held(),
            None if value.overwrite(*place) => return true,
            None => box_number(word, float),
        };
        if !value.is_null() {
            replace(place, value);
        }
        return !value.is_null();
    } else if object.is(class!(ffi::PyByteArray_Type))
        && let (Some(index), Plain::Int(byte @ 0..256)) = (index_within(key, object.size()), value.plain())
    {
        *field::<*mut u8>(object, BYTEARRAY_START).add(index) = byte as u8;
        return true;
    }
    key.boxed(false, |key| value.boxed(false, |value| set_by_object(object, key, value)))
}

#[unsafe(export_name = symbol!("get_iterator"))]
pub unsafe extern "C" fn get_iterator(object: Obj) -> Obj {
    ffi::PyObject_GetIter(object)
}

/// Gives `NO_VALUE` at the end.
#[unsafe(export_name = symbol!("next"))]
pub unsafe extern "C" fn next(thread: Thread, iterator: Obj) -> Obj {
    let Some(next) = iterator.class().next else {
        let complaint = c"'%.200s' object is not an iterator";
        return ffi::PyErr_Format(ffi::PyExc_TypeError, complaint.as_ptr(), iterator.class().name);
    };
    let item = next(iterator);
    if !item.is_null() {
        return item;
    } else if thread.has_raised() {
        if ffi::PyErr_ExceptionMatches(ffi::PyExc_StopIteration) == 0 {
            return item;
        }
        ffi::PyErr_Clear();
    }
    NO_VALUE as Obj
}

/// Writes the items last first, as the stack takes them.
#[unsafe(export_name = symbol!("unpack"))]
pub unsafe extern "C" fn unpack(values: *mut Obj, count: usize, step: Obj) -> bool {
    let Some(items) = (*values).items().filter(|items| items.len() == count) else {
        return Io { values, count: 1 }.step(step, 0);
    };
    for (index, item) in items.iter().rev().enumerate() {
        *values.add(index) = item.held();
    }
    true
}

/// The part of an exact `str`, `tuple` or `list` between bounds that are `int`s or `None`.
unsafe fn slice_plainly(object: Obj, start: Obj, stop: Obj) -> Option<Obj> {
    let slice = if object.as_text().is_some() {
        ffi::PyUnicode_Substring
    } else if object.is(class!(ffi::PyTuple_Type)) {
        ffi::PyTuple_GetSlice
    } else {
        object
            .is(class!(ffi::PyList_Type))
            .then_some(ffi::PyList_GetSlice as unsafe extern "C" fn(_, _, _) -> _)?
    };
    let length = object.size() as i64;
    let bound = |bound: Obj, absent: i64| {
        let index = if bound == none() { absent } else { bound.as_int()? };
        Some(if index < 0 { index + length } else { index }.clamp(0, length) as isize)
    };
    Some(slice(object, bound(start, 0)?, bound(stop, length)?))
}

#[unsafe(export_name = symbol!("get_slice"))]
unsafe extern "C" fn get_slice(io: Io, _: Obj) -> bool {
    let [object, start, stop] = io.first();
    io.give(slice_plainly(object, start, stop).unwrap_or_else(|| {
        using(ffi::PySlice_New(start, stop, null_mut()), null_mut(), |key| get_by_object(object, key))
    }))
}

#[unsafe(export_name = symbol!("set_slice"))]
unsafe extern "C" fn set_slice(io: Io, _: Obj) -> bool {
    let [value, object, start, stop] = io.first();
    using(ffi::PySlice_New(start, stop, null_mut()), false, |key| set_by_object(object, key, value))
}

#[unsafe(export_name = symbol!("delete_item"))]
unsafe extern "C" fn delete_item(io: Io, _: Obj) -> bool {
    match python_method(io.all()[0].class(), &mut SPECIAL.delete_item) {
        Some(method) => using(entry(method)(method, io.values, 2, null_mut()), false, |_| true),
        None => ffi::PyObject_DelItem(io.all()[0], io.all()[1]) == 0,
    }
}
