//! Comparisons, membership and truth. An answer is 0, 1, or -1 with an exception set.

use std::cmp::Ordering;

use super::numbers::{Number, Plain};
use super::places::{SPECIAL, python_method};
use super::prelude::*;

/// The answer, if both are plain numbers or exact strings. `operator` is one of CPython's six codes.
#[inline(always)]
unsafe fn compare_plainly(left: Number, right: Number, operator: c_int) -> Option<bool> {
    let is_equality = matches!(operator, ffi::Py_EQ | ffi::Py_NE);
    if is_equality
        && let Some((left, right)) = left.as_object().zip(right.as_object())
        && let Some(is_equal) = are_equal_texts(left, right)
    {
        return Some(is_equal == (operator == ffi::Py_EQ));
    }
    let order = match (left.plain(), right.plain()) {
        (Plain::Int(left), Plain::Int(right)) => left.cmp(&right),
        (left, right) => left.exact_float()?.partial_cmp(&right.exact_float()?)?,
    };
    // For each operator, whether it holds for less, equal and greater.
    let outcomes = [0b001, 0b011, 0b010, 0b101, 0b100, 0b110][operator as usize % 6];
    Some(outcomes >> (order as i8 - Ordering::Less as i8) & 1 == 1)
}

#[inline(always)]
unsafe fn are_equal_texts(left: Obj, right: Obj) -> Option<bool> {
    let (a, b) = (left.as_text()?, right.as_text()?);
    let differs_at_once =
        a.length != b.length || a.width != b.width || a.bytes().first() != b.bytes().first();
    Some(left == right || !differs_at_once && a.bytes() == b.bytes())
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
    let class = object.class();
    if object == boolean(true) || object == boolean(false) || object == none() {
        (object == boolean(true)).into()
    } else if [class!(ffi::PyList_Type), class!(ffi::PyTuple_Type), class!(ffi::PyDict_Type)]
        .contains(&(class as *mut Type))
    {
        (object.size() != 0).into()
    } else if let Some(text) = object.as_text() {
        (text.length != 0).into()
    } else {
        object.as_int().map_or_else(|| ffi::PyObject_IsTrue(object), |value| (value != 0).into())
    }
}

#[unsafe(export_name = symbol!("truth_of_number"))]
pub unsafe extern "C" fn truth_of_number(word: usize, float: f64) -> c_int {
    Number { word, float }.boxed(-1, |object| truth(object))
}

#[unsafe(export_name = symbol!("contains"))]
pub unsafe extern "C" fn contains(item: Obj, container: Obj) -> c_int {
    if container.is(class!(ffi::PyDict_Type)) {
        ffi::PyDict_Contains(container, item)
    } else if let Some(method) = python_method(container.class(), &mut SPECIAL.contains) {
        truth_of_result(method.call_target()(method, [container, item].as_ptr(), 2, null_mut()))
    } else {
        contains_plainly(item, container)
            .map_or_else(|| ffi::PySequence_Contains(container, item), c_int::from)
    }
}

/// A character in a string, or a string among strings.
#[inline(always)]
unsafe fn contains_plainly(item: Obj, container: Obj) -> Option<bool> {
    const SHORT: usize = 64;
    let needle = item.as_text()?;
    if let Some(text) = container.as_text() {
        let is_simple = needle.length == 1 && needle.width == 1 && text.width == 1 && text.length <= SHORT;
        return is_simple.then(|| text.bytes().contains(&needle.bytes()[0]));
    }
    for &each in container.items()?.iter() {
        if are_equal_texts(item, each)? {
            return Some(true);
        }
    }
    Some(false)
}
