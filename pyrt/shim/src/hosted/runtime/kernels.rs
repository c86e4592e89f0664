//! What a kernel needs as it starts and ends, and to store a number. No code of the program's runs meanwhile.

use std::mem::MaybeUninit;

use super::frames::{clear_slot, in_slot, is_counted, to_slot};
use super::numbers::{Number, Plain, int_word};
use super::prelude::*;

/// The buffers' classes are in modules of their own, or are not exported.
unsafe fn is_named(object: Obj, name: &CStr) -> bool {
    object.class().has(ffi::Py_TPFLAGS_IMMUTABLETYPE) && CStr::from_ptr(object.class().name) == name
}

/// Where the items of an exact list, tuple or flat buffer are.
#[unsafe(export_name = symbol!("view"))]
unsafe extern "C" fn view(object: Obj, view: &mut View) -> bool {
    if let Some(items) = object.items() {
        let writable = if object.is(class!(ffi::PyList_Type)) { items.len() } else { 0 };
        *view = View {
            start: items.as_ptr() as usize,
            length: items.len(),
            writable,
            kind: ViewKind::Objects as i64,
        };
        return true;
    }
    let exported = [class!(ffi::PyBytes_Type), class!(ffi::PyByteArray_Type), class!(ffi::PyMemoryView_Type)];
    if !exported.iter().any(|&class| object.is(class)) && !is_named(object, c"array.array") {
        return false;
    }
    let mut buffer = MaybeUninit::<ffi::Py_buffer>::uninit();
    if ffi::PyObject_GetBuffer(object, buffer.as_mut_ptr(), ffi::PyBUF_C_CONTIGUOUS | ffi::PyBUF_FORMAT) != 0
    {
        ffi::PyErr_Clear();
        return false;
    }
    let buffer = buffer.assume_init_mut();
    let kind = match CStr::from_ptr(buffer.format).to_bytes() {
        _ if buffer.ndim != 1 || !buffer.buf.addr().is_multiple_of(buffer.itemsize as usize) => None,
        b"B" => Some(ViewKind::Bytes),
        b"h" => Some(ViewKind::Shorts),
        b"i" => Some(ViewKind::Ints),
        b"l" | b"q" => Some(ViewKind::Longs),
        b"d" => Some(ViewKind::Doubles),
        _ => None,
    };
    if let Some(kind) = kind {
        let length = (buffer.len / buffer.itemsize) as usize;
        let writable = if buffer.readonly == 0 { length } else { 0 };
        *view = View { start: buffer.buf as usize, length, writable, kind: kind as i64 };
    }
    ffi::PyBuffer_Release(buffer);
    kind.is_some()
}

/// How an iterator over a sequence starts. An enumeration has its iterator there, and a zip a tuple of them.
#[repr(C)]
struct Cursor {
    index: usize,
    sequence: Obj,
}

#[unsafe(export_name = symbol!("view_iterator"))]
unsafe extern "C" fn view_iterator(iterator: Obj, rest: &mut View) -> bool {
    let exported = [
        class!(ffi::PyListIter_Type),
        class!(ffi::PyTupleIter_Type),
        class!(ffi::PyBytesIter_Type),
        class!(ffi::PyByteArrayIter_Type),
    ];
    let is_over_buffer =
        || [c"array.arrayiterator", c"memory_iterator"].iter().any(|name| is_named(iterator, name));
    if !exported.iter().any(|&class| iterator.is(class)) && !is_over_buffer() {
        return false;
    }
    let &mut Cursor { index, sequence } = field(iterator, ITERATOR_FIELDS);
    if sequence.is_null() || !view(sequence, rest) || index > rest.length {
        return false;
    }
    let size = match rest.kind {
        kind if kind == ViewKind::Bytes as i64 => 1,
        kind if kind == ViewKind::Shorts as i64 => 2,
        kind if kind == ViewKind::Ints as i64 => 4,
        _ => 8,
    };
    (rest.start, rest.length) = (rest.start + index * size, rest.length - index);
    true
}

/// The next number, the step, and how many are left.
unsafe fn range_fields(iterator: Obj) -> [i64; 3] {
    if MINOR >= 12 {
        return *field(iterator, ITERATOR_FIELDS);
    }
    let [index, start, step, length]: [i64; 4] = *field(iterator, ITERATOR_FIELDS);
    [start.wrapping_add(index.wrapping_mul(step)), step, length - index]
}

#[unsafe(export_name = symbol!("view_range"))]
unsafe extern "C" fn view_range(iterator: Obj, rest: &mut View) -> bool {
    if iterator.is(class!(ffi::PyRangeIter_Type)) {
        let [start, step, length] = range_fields(iterator);
        *rest = View { start: start as usize, length: length.max(0) as usize, writable: 0, kind: step };
    }
    iterator.is(class!(ffi::PyRangeIter_Type))
}

/// The sequence, and then the counter.
#[unsafe(export_name = symbol!("view_enumeration"))]
unsafe extern "C" fn view_enumeration(iterator: Obj, [items, counter]: &mut [View; 2]) -> bool {
    if !iterator.is(class!(ffi::PyEnum_Type)) {
        return false;
    }
    let &mut Cursor { index, sequence } = field(iterator, ITERATOR_FIELDS);
    *counter = View { start: index, length: 0, writable: 0, kind: 1 };
    (index as i64) < i64::MAX / 2 && view_iterator(sequence, items)
}

/// The first view's length is that of the shortest.
#[unsafe(export_name = symbol!("view_zip"))]
unsafe extern "C" fn view_zip(iterator: Obj, views: *mut View, count: usize) -> bool {
    if !iterator.is(class!(ffi::PyZip_Type)) || count == 0 {
        return false;
    }
    let (parts, views) = (
        field::<Cursor>(iterator, ITERATOR_FIELDS).sequence.tuple(),
        std::slice::from_raw_parts_mut(views, count),
    );
    let is_distinct = |index: usize| !parts[..index].contains(&parts[index]);
    if parts.len() != count
        || !(0..count).all(|index| is_distinct(index) && view_iterator(parts[index], &mut views[index]))
    {
        return false;
    }
    views[0].length = views.iter().map(|view| view.length).min().unwrap_or(0);
    true
}

/// Moves an iterator that has been viewed past this many items.
#[unsafe(export_name = symbol!("advance"))]
unsafe extern "C" fn advance(iterator: Obj, count: usize) {
    let cursor = field::<Cursor>(iterator, ITERATOR_FIELDS);
    if iterator.is(class!(ffi::PyZip_Type)) {
        cursor.sequence.tuple().iter().for_each(|&part| advance(part, count));
    } else if MINOR >= 12 && iterator.is(class!(ffi::PyRangeIter_Type)) {
        let ([start, step, length], count) = (range_fields(iterator), count as i64);
        *field(iterator, ITERATOR_FIELDS) =
            [start.wrapping_add(count.wrapping_mul(step)), step, length - count];
    } else {
        cursor.index = cursor.index.wrapping_add(count);
        if iterator.is(class!(ffi::PyEnum_Type)) {
            advance(cursor.sequence, count);
        }
    }
}

/// The number's word of an `int` of two digits, or zero.
#[unsafe(export_name = symbol!("long_int_word"))]
unsafe extern "C" fn long_int_word(object: Obj) -> usize {
    object.as_int().map_or(0, |value| int_word(value))
}

#[unsafe(export_name = symbol!("box_int"))]
unsafe extern "C" fn box_int(value: i64) -> Obj {
    new_int(value)
}

#[unsafe(export_name = symbol!("box_float"))]
unsafe extern "C" fn box_float(value: f64) -> Obj {
    new_float(value)
}

/// A new object for a value, or `None` if the old one has been left with that value.
#[inline(always)]
unsafe fn successor(old: Obj, is_owned: bool, value: Plain) -> Option<Obj> {
    let (is_same, number) = match (value, Number::object(old).plain()) {
        (Plain::Int(new), old) => {
            let word = new.checked_mul(2).map_or(0, |doubled| doubled as usize | 1);
            (matches!(old, Plain::Int(old) if old == new), Number { word, float: 0.0 })
        }
        (Plain::Float(float), old) => (
            matches!(old, Plain::Float(old) if old.to_bits() == float.to_bits()),
            Number { word: FLOAT_WORD, float },
        ),
        (Plain::Other, _) => return None,
    };
    let is_done = is_same || is_owned && number.overwrite(old);
    (!is_done).then(|| match value {
        Plain::Int(value) => new_int(value),
        _ => new_float(number.float),
    })
}

#[inline(always)]
unsafe fn replace_item(place: &mut Obj, value: Plain) -> bool {
    successor(*place, true, value).is_none_or(|new| {
        if !new.is_null() {
            replace(place, new);
        }
        !new.is_null()
    })
}

#[inline(always)]
unsafe fn restore(slot: &mut usize, value: Plain) -> bool {
    successor(in_slot(*slot), is_counted(*slot), value).is_none_or(|new| {
        if !new.is_null() {
            clear_slot(&mut std::mem::replace(slot, to_slot(new)));
        }
        !new.is_null()
    })
}

#[unsafe(export_name = symbol!("replace_with_int"))]
unsafe extern "C" fn replace_with_int(place: &mut Obj, value: i64) -> bool {
    replace_item(place, Plain::Int(value))
}

#[unsafe(export_name = symbol!("replace_with_float"))]
unsafe extern "C" fn replace_with_float(place: &mut Obj, value: f64) -> bool {
    replace_item(place, Plain::Float(value))
}

#[unsafe(export_name = symbol!("replace_with_object"))]
unsafe extern "C" fn replace_with_object(place: &mut Obj, value: Obj) -> bool {
    replace(place, value.held());
    true
}

#[unsafe(export_name = symbol!("restore_int"))]
unsafe extern "C" fn restore_int(slot: &mut usize, value: i64) -> bool {
    restore(slot, Plain::Int(value))
}

#[unsafe(export_name = symbol!("restore_float"))]
unsafe extern "C" fn restore_float(slot: &mut usize, value: f64) -> bool {
    restore(slot, Plain::Float(value))
}
