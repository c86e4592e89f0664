//! Keeps a few dead objects of the commonest classes, since reviving one costs far less than CPython's making it.

use super::prelude::*;

const LONGEST_TUPLE: usize = 8;

/// Objects whose count is zero, which the collector does not track.
struct Pile<const N: usize> {
    count: usize,
    objects: [Obj; N],
}

static mut INTS: Pile<64> = Pile::EMPTY;
static mut FLOATS: Pile<64> = Pile::EMPTY;
static mut TUPLES: [Pile<8>; LONGEST_TUPLE + 1] = [Pile::EMPTY; _];
static mut DICTS: Pile<8> = Pile::EMPTY;

impl<const N: usize> Pile<N> {
    const EMPTY: Self = Self { count: 0, objects: [null_mut(); N] };

    #[inline(always)]
    fn add(&mut self, object: Obj) -> bool {
        let Some(place) = self.objects.get_mut(self.count) else { return false };
        *place = object;
        self.count += 1;
        true
    }

    #[inline(always)]
    unsafe fn revive(&mut self) -> Option<Obj> {
        let object = *self.objects.get(self.count.wrapping_sub(1))?;
        self.count -= 1;
        *field::<u64>(object, 0) = 1;
        Some(object)
    }
}

/// The object's count has reached zero.
#[unsafe(export_name = symbol!("destroy"))]
pub unsafe extern "C" fn destroy(object: Obj) {
    if object.is(class!(ffi::PyLong_Type)) {
        // A long one would keep too much memory.
        if object.as_int().is_some() && INTS.add(object) {
            return;
        }
    } else if object.is(class!(ffi::PyFloat_Type)) {
        if FLOATS.add(object) {
            return;
        }
    } else if object.is(class!(ffi::PyTuple_Type)) {
        return destroy_tuple(object);
    } else if object.is(class!(ffi::PyDict_Type)) && object.size() == 0 {
        return destroy_empty_dict(object);
    }
    deallocate(object);
}

#[inline(always)]
unsafe fn deallocate(object: Obj) {
    match object.class().dealloc {
        // Later versions do more than call it.
        Some(dealloc) if MINOR < 13 => dealloc(object),
        _ => _Py_Dealloc(object),
    }
}

#[inline(never)]
unsafe fn destroy_tuple(tuple: Obj) {
    // CPython takes those that could start a long chain of deaths.
    let is_shallow =
        |item: &Obj| !(item.is_null() || item.is_unique() && item.class().has(ffi::Py_TPFLAGS_HAVE_GC));
    let items = tuple.tuple();
    let is_repeated = |(index, item): (usize, &Obj)| {
        item.class().has(ffi::Py_TPFLAGS_HAVE_GC) && items[..index].contains(item)
    };
    if !(1..=LONGEST_TUPLE).contains(&items.len())
        || !items.iter().all(is_shallow)
        || items.iter().enumerate().any(is_repeated)
    {
        return deallocate(tuple);
    }
    ffi::PyObject_GC_UnTrack(tuple.cast());
    items.iter().rev().for_each(|item| item.release());
    if !TUPLES[items.len()].add(tuple) {
        ffi::PyObject_GC_Del(tuple.cast());
    }
}

#[inline(never)]
unsafe fn destroy_empty_dict(dict: Obj) {
    let is_watched = MINOR >= 12 && *field::<u8>(dict, DICT_WATCHERS) != 0;
    let is_untouched = *field::<usize>(dict, DICT_KEYS) == KNOWN.empty_keys && !is_watched;
    if !is_untouched || !DICTS.add(dict) {
        return deallocate(dict);
    }
    ffi::PyObject_GC_UnTrack(dict.cast());
}

#[inline(always)]
pub unsafe fn new_int(value: i64) -> Obj {
    if (SMALLEST_SHARED_INT..=LARGEST_SHARED_INT).contains(&value) {
        return KNOWN.zero.byte_offset(value as isize * INT_SIZE).held();
    }
    let (magnitude, is_negative) = (value.unsigned_abs(), value < 0);
    let Some(object) = (magnitude >> DIGIT_BITS == 0).then(|| INTS.revive()).flatten() else {
        return ffi::PyLong_FromLongLong(value);
    };
    *field(object, OBJECT_SIZE) = if MINOR == 11 { value.signum() } else { 8 | i64::from(is_negative) << 1 };
    *field(object, INT_DIGITS) = magnitude as u32;
    object
}

#[inline(always)]
pub unsafe fn new_float(value: f64) -> Obj {
    let Some(object) = FLOATS.revive() else { return ffi::PyFloat_FromDouble(value) };
    *field(object, FLOAT_VALUE) = value;
    object
}

/// Its items must be set before anything else happens.
#[inline(always)]
pub unsafe fn new_blank_tuple(length: usize) -> Obj {
    if length == 0 {
        return KNOWN.empty_tuple.held();
    }
    let Some(tuple) = TUPLES.get_mut(length).and_then(|pile| pile.revive()) else {
        return ffi::PyTuple_New(length as isize);
    };
    if MINOR >= 14 {
        *field(tuple, TUPLE_HASH) = -1isize;
    }
    ffi::PyObject_GC_Track(tuple.cast());
    tuple
}

#[inline(always)]
pub unsafe fn new_tuple(items: &[Obj]) -> Obj {
    let tuple = new_blank_tuple(items.len());
    if !tuple.is_null() {
        tuple.tuple().iter_mut().zip(items).for_each(|(place, item)| *place = item.held());
    }
    tuple
}

#[inline(always)]
pub unsafe fn new_dict() -> Obj {
    let Some(dict) = DICTS.revive() else { return ffi::PyDict_New() };
    // Until 3.14, an empty dict is not tracked.
    if MINOR >= 14 {
        ffi::PyObject_GC_Track(dict.cast());
    }
    dict
}

#[inline(always)]
pub unsafe fn new_character(code: u32) -> Obj {
    KNOWN
        .characters
        .get(code as usize)
        .map_or_else(|| ffi::PyUnicode_FromOrdinal(code as c_int), |each| each.held())
}
