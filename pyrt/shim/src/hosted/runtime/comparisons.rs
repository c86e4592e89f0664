//! Comparisons, membership and truth. An answer is 0, 1, or -1 with an exception set.

use std::cmp::Ordering;

use super::keys::{are_equal_items, are_equal_texts, look_up, order_of_tuples};
use super::numbers::Number;
use super::places::{SPECIAL, python_method};
use super::prelude::*;

/// The answer, if both are plain values. `operator` is one of CPython's six codes.
#[inline(always)]
unsafe fn compare_plainly(left: Number, right: Number, operator: c_int) -> Option<bool> {
    let objects = left.as_object().zip(right.as_object());
    if matches!(operator, ffi::Py_EQ | ffi::Py_NE)
        && let Some(is_equal) = objects.and_then(|(left, right)| are_equal_texts(left, right))
    {
        return Some(is_equal == (operator == ffi::Py_EQ));
    }
    let order = match objects {
        Some((left, right)) if left.is(class!(ffi::PyTuple_Type)) => order_of_tuples(left, right, 0)?,
        _ => left.plain().order(right.plain())?,
    };
    // For each operator, whether it holds for less, equal and greater.
    let outcomes = [0b001, 0b011, 0b010, 0b101, 0b100, 0b110][operator as usize % 6];
    Some(outcomes >> (order as i8 - Ordering::Less as i8) & 1 == 1)
}

#[inline(never)]
unsafe fn compare_objects(left: Number, right: Number, operator: c_int) -> Obj {
    left.boxed(null_mut(), |left| {
        right.boxed(null_mut(), |right| ffi::PyObject_RichCompare(left, right, operator))
    })
}

/// Steals a result, which may be null.
#[inline(always)]
unsafe fn truth_of_result(result: Obj) -> c_int {
    using(result, -1, |result| truth(result))
}

#[unsafe(export_name = symbol!("compare"))]
pub unsafe extern "C" fn compare(left: usize, a: f64, right: usize, b: f64, operator: usize) -> Obj {
    let (left, right) = (Number { word: left, float: a }, Number { word: right, float: b });
    match compare_plainly(left, right, operator as c_int) {
        Some(answer) => boolean(answer).held(),
        None => compare_objects(left, right, operator as c_int),
    }
}

/// The truth of a comparison.
#[unsafe(export_name = symbol!("test"))]
pub unsafe extern "C" fn test(left: usize, a: f64, right: usize, b: f64, operator: usize) -> c_int {
    let (left, right) = (Number { word: left, float: a }, Number { word: right, float: b });
    match compare_plainly(left, right, operator as c_int) {
        Some(answer) => answer.into(),
        None => truth_of_result(compare_objects(left, right, operator as c_int)),
    }
}

#[unsafe(export_name = symbol!("truth"))]
pub unsafe extern "C" fn truth(object: Obj) -> c_int {
    if object == boolean(true) || object == boolean(false) || object == none() {
        (object == boolean(true)).into()
    } else if let Some(length) = object.plain_length() {
        (length != 0).into()
    } else if let Some(value) = object.as_int() {
        (value != 0).into()
    } else if let Some(method) = python_method(object.class(), &mut SPECIAL.truth) {
        using(entry(method)(method, &object, 1, null_mut()), -1, |answer| {
            if !answer.is(class!(ffi::PyBool_Type)) {
                let complaint = c"__bool__ should return bool, returned %s";
                ffi::PyErr_Format(ffi::PyExc_TypeError, complaint.as_ptr(), answer.class().name);
                return -1;
            }
            (answer == boolean(true)).into()
        })
    } else {
        ffi::PyObject_IsTrue(object)
    }
}

#[unsafe(export_name = symbol!("truth_of_number"))]
pub unsafe extern "C" fn truth_of_number(word: usize, float: f64) -> c_int {
    Number { word, float }.boxed(-1, |object| truth(object))
}

#[unsafe(export_name = symbol!("contains"))]
pub unsafe extern "C" fn contains(item: Obj, container: Obj) -> c_int {
    if container.is(class!(ffi::PyDict_Type)) {
        look_up(container, item)
            .map_or_else(|| ffi::PyDict_Contains(container, item), |value| (!value.is_null()).into())
    } else if let Some(method) = python_method(container.class(), &mut SPECIAL.contains) {
        truth_of_result(entry(method)(method, [container, item].as_ptr(), 2, null_mut()))
    } else if let Some(answer) = contains_plainly(item, container) {
        answer.into()
    } else if let Some(contains) = container.class().as_sequence.as_ref().and_then(|slots| slots.contains) {
        contains(container, item)
    } else {
        ffi::PySequence_Contains(container, item)
    }
}

/// A character in a string, or a plain value among others.
#[inline(always)]
unsafe fn contains_plainly(item: Obj, container: Obj) -> Option<bool> {
    const SHORT: usize = 64;
    if let Some((text, needle)) = container.as_text().zip(item.as_text()) {
        let is_simple = needle.length == 1 && needle.width == 1 && text.width == 1 && text.length <= SHORT;
        return is_simple.then(|| text.bytes().contains(&needle.bytes()[0]));
    }
    for &each in container.items()?.iter() {
        if are_equal_items(item, each)? {
            return Some(true);
        }
    }
    Some(false)
}
