//! The usual cases of the commonest builtins, for calls that name them (`abi::SHORTCUTS`).
//!
//! Each makes sure that the callee is the real one. It gives a number's word, which is never `FLOAT_WORD`, or
//! `NO_VALUE` if the call must be made after all.

use super::instances::is_instance;
use super::numbers::{Number, Plain, int_word};
use super::prelude::*;

static mut ORIGINALS: [Obj; SHORTCUTS.len()] = [null_mut(); _];

/// Notes the objects that CPython made by these names, unless something else stands in their place by now.
pub unsafe fn find_originals() {
    for (original, shortcut) in ORIGINALS.iter_mut().zip(SHORTCUTS) {
        let namespace = match shortcut.owner {
            None => ffi::PyEval_GetBuiltins().held(),
            Some("list") => (*class!(ffi::PyList_Type)).members(),
            Some("dict") => (*class!(ffi::PyDict_Type)).members(),
            Some(_) => (*class!(ffi::PyUnicode_Type)).members(),
        };
        let name = std::ffi::CString::new(shortcut.name).unwrap_or_default();
        let found =
            using(namespace, null_mut(), |namespace| ffi::PyDict_GetItemString(namespace, name.as_ptr()));
        if !found.is_null() && (shortcut.owner.is_some() || is_builtin_named(found, &name)) {
            *original = found.held();
        }
    }
}

unsafe fn is_builtin_named(object: Obj, name: &CStr) -> bool {
    if object.is(class!(ffi::PyType_Type)) {
        let class = &*object.cast::<Type>();
        return !class.has(ffi::Py_TPFLAGS_HEAPTYPE) && CStr::from_ptr(class.name) == name;
    }
    object.is(class!(ffi::PyCFunction_Type))
        && CStr::from_ptr((**field::<*const ffi::PyMethodDef>(object, BUILTIN_DEFINITION)).ml_name) == name
        && using(ffi::PyObject_GetAttrString(object, c"__module__".as_ptr()), false, |module| {
            module.as_text().is_some_and(|text| text.bytes() == b"builtins")
        })
}

/// Whether this is the builtin at that place in `SHORTCUTS`.
#[unsafe(export_name = symbol!("is_original"))]
unsafe extern "C" fn is_original(callee: Obj, number: usize) -> bool {
    ORIGINALS[number] == callee
}

macro_rules! shortcuts {
    ($($name:literal => $function:ident,)*) => {
        $(const _: () = {
            #[unsafe(export_name = symbol!(concat!("call_", $name)))]
            unsafe extern "C" fn shortcut(callee: Obj, arguments: *mut Obj, count: usize) -> usize {
                is_original(callee, const { shortcut_number($name).unwrap() })
                    .then(|| $function(std::slice::from_raw_parts(arguments, count)))
                    .flatten()
                    .unwrap_or(NO_VALUE)
            }
        };)*
    };
}

shortcuts! {
    "len" => len,
    "isinstance" => isinstance,
    "type" => class_of,
    "int" => int,
    "str" => str,
    "abs" => abs,
    "min" => min,
    "max" => max,
    "ord" => ord,
    "chr" => chr,
    "range" => range,
    "append" => append,
    "get" => get,
    "startswith" => starts_with,
    "endswith" => ends_with,
}

#[inline(always)]
unsafe fn shared(object: Obj) -> Option<usize> {
    Some(object.held() as usize)
}

#[inline(always)]
unsafe fn len(arguments: &[Obj]) -> Option<usize> {
    let &[object] = arguments else { return None };
    let length = object.plain_length().map_or_else(|| ffi::PyObject_Size(object), |length| length as isize);
    Some(if length < 0 { 0 } else { int_word(length as i64) })
}

#[inline(always)]
unsafe fn isinstance(arguments: &[Obj]) -> Option<usize> {
    let &[object, classes] = arguments else { return None };
    let answer = match classes.is(class!(ffi::PyTuple_Type)) {
        true => classes.tuple().iter().map(|&each| is_instance(object, each)).find(|&each| each != 0),
        false => Some(is_instance(object, classes)),
    };
    if answer == Some(-1) { Some(0) } else { shared(boolean(answer == Some(1))) }
}

#[inline(always)]
unsafe fn class_of(arguments: &[Obj]) -> Option<usize> {
    let &[object] = arguments else { return None };
    // Unlike those of the other resumable classes, the methods of CPython's generator suit ours too.
    let class = object.class();
    shared(if class.base == &raw mut PyGen_Type { class.base.cast() } else { class.as_object() })
}

#[inline(always)]
unsafe fn int(arguments: &[Obj]) -> Option<usize> {
    const SAFE_DIGITS: usize = 18;
    let &[object] = arguments else { return None };
    let digits = object.as_text().filter(|text| text.width == 1 && (1..=SAFE_DIGITS).contains(&text.length));
    let add_digit =
        |value: i64, byte: &u8| byte.is_ascii_digit().then(|| 10 * value + i64::from(byte - b'0'));
    Some(match digits.and_then(|text| text.bytes().iter().try_fold(0, add_digit)) {
        Some(value) => int_word(value),
        None => ffi::PyNumber_Long(object) as usize,
    })
}

#[inline(always)]
unsafe fn str(arguments: &[Obj]) -> Option<usize> {
    let &[object] = arguments else { return None };
    Some(super::builders::text_of(object) as usize)
}

#[inline(always)]
unsafe fn abs(arguments: &[Obj]) -> Option<usize> {
    let &[object] = arguments else { return None };
    match Number::object(object).plain() {
        Plain::Int(value) => Some(int_word(value.abs())),
        Plain::Float(value) => Some(new_float(value.abs()) as usize),
        Plain::Other => None,
    }
}

/// The first of two numbers, unless the second compares to it in this way.
#[inline(always)]
unsafe fn choose(arguments: &[Obj], order: std::cmp::Ordering) -> Option<usize> {
    let &[first, second] = arguments else { return None };
    shared(if Number::object(second).plain().order(Number::object(first).plain())? == order {
        second
    } else {
        first
    })
}

#[inline(always)]
unsafe fn min(arguments: &[Obj]) -> Option<usize> {
    choose(arguments, std::cmp::Ordering::Less)
}

#[inline(always)]
unsafe fn max(arguments: &[Obj]) -> Option<usize> {
    choose(arguments, std::cmp::Ordering::Greater)
}

#[inline(always)]
unsafe fn ord(arguments: &[Obj]) -> Option<usize> {
    let &[object] = arguments else { return None };
    object.as_text().filter(|text| text.length == 1).map(|text| int_word(text.at(0).into()))
}

#[inline(always)]
unsafe fn chr(arguments: &[Obj]) -> Option<usize> {
    let &[object] = arguments else { return None };
    object
        .as_int()
        .filter(|code| (0..=char::MAX as i64).contains(code))
        .map(|code| new_character(code as u32) as usize)
}

/// Only where the range is at once iterated over, so this gives its iterator.
#[inline(always)]
unsafe fn range(arguments: &[Obj]) -> Option<usize> {
    let (start, stop, step) = match *arguments {
        [stop] => (0, stop.as_int()?, 1),
        [start, stop] => (start.as_int()?, stop.as_int()?, 1),
        [start, stop, step] => (start.as_int()?, stop.as_int()?, step.as_int().filter(|&step| step != 0)?),
        _ => return None,
    };
    let distance = ((stop - start) * step.signum()).max(0) as u64;
    let length = if step.abs() == 1 { distance } else { distance.div_ceil(step.unsigned_abs()) } as i64;
    let iterator = _PyObject_New(class!(ffi::PyRangeIter_Type));
    match (iterator.is_null(), MINOR) {
        (true, _) => {}
        (_, 11) => *field(iterator, ITERATOR_FIELDS) = [0, start, step, length],
        _ => *field(iterator, ITERATOR_FIELDS) = [start, step, length],
    }
    Some(iterator as usize)
}

#[inline(always)]
unsafe fn append(arguments: &[Obj]) -> Option<usize> {
    let &[list, item] = arguments else { return None };
    let is_list = list.class().has(ffi::Py_TPFLAGS_LIST_SUBCLASS);
    is_list.then(|| if super::builders::push(list, item.held()) { none().held() as usize } else { 0 })
}

#[inline(always)]
unsafe fn get(arguments: &[Obj]) -> Option<usize> {
    let (&[dict, key] | &[dict, key, _]) = arguments else { return None };
    let value =
        dict.class().has(ffi::Py_TPFLAGS_DICT_SUBCLASS).then(|| super::keys::look_up(dict, key))??;
    shared(if value.is_null() { arguments.get(2).copied().unwrap_or(none()) } else { value })
}

#[inline(always)]
unsafe fn has_affix(arguments: &[Obj], test: fn(&[u8], &[u8]) -> bool) -> Option<usize> {
    let &[text, affix] = arguments else { return None };
    let (text, affix) =
        text.as_text().zip(affix.as_text()).filter(|(text, affix)| text.width == affix.width)?;
    shared(boolean(test(text.bytes(), affix.bytes())))
}

#[inline(always)]
unsafe fn starts_with(arguments: &[Obj]) -> Option<usize> {
    has_affix(arguments, <[u8]>::starts_with)
}

#[inline(always)]
unsafe fn ends_with(arguments: &[Obj]) -> Option<usize> {
    has_affix(arguments, <[u8]>::ends_with)
}
