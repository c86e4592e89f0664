//! Counts, classes and the insides of the commonest objects.

use super::prelude::*;

pub type Obj = *mut ffi::PyObject;

/// The address of a class that CPython exports.
macro_rules! class {
    ($($name:ident)::+) => {
        (&raw mut $($name)::+).cast::<Type>()
    };
}
pub(super) use class;

/// The field that lies this many bytes into something.
#[inline(always)]
pub unsafe fn field<'a, T>(base: *mut impl Sized, offset: usize) -> &'a mut T {
    &mut *base.byte_add(offset).cast()
}

pub trait Object: Copy {
    unsafe fn class(self) -> &'static mut Type;
    unsafe fn is(self, class: *mut Type) -> bool;
    unsafe fn size(self) -> usize;
    unsafe fn is_unique(self) -> bool;
    /// Takes a reference.
    unsafe fn held(self) -> Self;
    unsafe fn release(self);
    unsafe fn release_if_any(self);
    /// Drops a reference, and leaves the object alive even if that was the last.
    unsafe fn let_go(self);
    unsafe fn tuple<'a>(self) -> &'a mut [Obj];
    unsafe fn list<'a>(self) -> &'a mut [Obj];
    /// The items of an exact tuple or list.
    unsafe fn items<'a>(self) -> Option<&'a mut [Obj]>;
    /// The value of an exact `int` of up to two digits.
    unsafe fn as_int(self) -> Option<i64>;
    unsafe fn as_text(self) -> Option<Text>;
    /// The length of an exact `list`, `tuple`, `dict` or `str`.
    unsafe fn plain_length(self) -> Option<usize>;
    unsafe fn is_function(self) -> bool;
    unsafe fn call_target(self) -> CallTarget;
}

impl Object for Obj {
    #[inline(always)]
    unsafe fn class(self) -> &'static mut Type {
        &mut **field::<*mut Type>(self, OBJECT_TYPE)
    }

    #[inline(always)]
    unsafe fn is(self, class: *mut Type) -> bool {
        std::ptr::eq(self.class(), class)
    }

    #[inline(always)]
    unsafe fn size(self) -> usize {
        *field(self, OBJECT_SIZE)
    }

    #[inline(always)]
    unsafe fn is_unique(self) -> bool {
        if MINOR >= 14 { *field::<u32>(self, 0) == 1 } else { *field::<u64>(self, 0) == 1 }
    }

    #[inline(always)]
    unsafe fn held(self) -> Self {
        add_to_count(self, 1);
        self
    }

    #[inline(always)]
    unsafe fn release(self) {
        if add_to_count(self, -1) == 0 {
            destroy(self);
        }
    }

    #[inline(always)]
    unsafe fn release_if_any(self) {
        if !self.is_null() {
            self.release();
        }
    }

    #[inline(always)]
    unsafe fn let_go(self) {
        add_to_count(self, -1);
    }

    #[inline(always)]
    unsafe fn tuple<'a>(self) -> &'a mut [Obj] {
        std::slice::from_raw_parts_mut(self.byte_add(LAYOUT.tuple_items).cast(), self.size())
    }

    #[inline(always)]
    unsafe fn list<'a>(self) -> &'a mut [Obj] {
        match self.size() {
            0 => &mut [],
            size => std::slice::from_raw_parts_mut(*field(self, LIST_ITEMS), size),
        }
    }

    #[inline(always)]
    unsafe fn items<'a>(self) -> Option<&'a mut [Obj]> {
        if self.is(class!(ffi::PyTuple_Type)) {
            Some(self.tuple())
        } else {
            self.is(class!(ffi::PyList_Type)).then(|| self.list())
        }
    }

    #[inline(always)]
    unsafe fn as_int(self) -> Option<i64> {
        if !self.is(class!(ffi::PyLong_Type)) {
            return None;
        }
        let header = self.size() as i64;
        let (sign, length) =
            if MINOR == 11 { (header.signum(), header.abs()) } else { (1 - (header & 3), header >> 3) };
        let digit = |index: usize| i64::from(*field::<u32>(self, INT_DIGITS + 4 * index));
        match length {
            0 | 1 => Some(sign * digit(0)),
            2 => Some(sign * (digit(0) | digit(1) << DIGIT_BITS)),
            _ => None,
        }
    }

    #[inline(always)]
    unsafe fn as_text(self) -> Option<Text> {
        const COMPACT: u8 = 1 << 5;
        const ASCII: u8 = 1 << 6;
        if !self.is(class!(ffi::PyUnicode_Type)) {
            return None;
        }
        let state = *field::<u8>(self, TEXT_STATE);
        let start = if state & ASCII == 0 { LAYOUT.wide_characters } else { LAYOUT.ascii_characters };
        let text =
            Text { start: self.byte_add(start).cast(), length: self.size(), width: (state >> 2 & 7).into() };
        (state & COMPACT != 0).then_some(text)
    }

    #[inline(always)]
    unsafe fn plain_length(self) -> Option<usize> {
        let is_plain = self.is(class!(ffi::PyList_Type))
            || self.is(class!(ffi::PyTuple_Type))
            || self.is(class!(ffi::PyDict_Type))
            || self.as_text().is_some();
        is_plain.then(|| self.size())
    }

    #[inline(always)]
    unsafe fn is_function(self) -> bool {
        !self.is_null() && self.is(class!(PyFunction_Type))
    }

    #[inline(always)]
    unsafe fn call_target(self) -> CallTarget {
        *field(self, LAYOUT.function_call_target)
    }
}

/// Gives the new count, or a negative number for an immortal object.
#[inline(always)]
unsafe fn add_to_count(object: Obj, change: i64) -> i64 {
    let low = *field::<i32>(object, 0);
    if MINOR >= 12 && low < 0 {
        return -1;
    }
    if MINOR >= 14 {
        *field(object, 0) = low.wrapping_add(change as i32);
        return low.wrapping_add(change as i32).into();
    }
    *field::<i64>(object, 0) += change;
    *field(object, 0)
}

/// The characters of an exact `str`.
#[derive(Clone, Copy)]
pub struct Text {
    start: *const u8,
    pub length: usize,
    pub width: usize,
}

impl Text {
    #[inline(always)]
    pub unsafe fn bytes<'a>(self) -> &'a [u8] {
        std::slice::from_raw_parts(self.start, self.length * self.width)
    }

    #[inline(always)]
    pub unsafe fn at(self, index: usize) -> u32 {
        match self.width {
            1 => self.start.add(index).read().into(),
            2 => self.start.cast::<u16>().add(index).read().into(),
            _ => self.start.cast::<u32>().add(index).read(),
        }
    }
}

#[inline(always)]
pub unsafe fn none() -> Obj {
    unsafe extern "C" {
        static mut _Py_NoneStruct: ffi::PyObject;
    }
    &raw mut _Py_NoneStruct
}

#[inline(always)]
pub unsafe fn boolean(value: bool) -> Obj {
    unsafe extern "C" {
        static mut _Py_TrueStruct: ffi::PyObject;
        static mut _Py_FalseStruct: ffi::PyObject;
    }
    if value { &raw mut _Py_TrueStruct } else { &raw mut _Py_FalseStruct }
}

/// Puts a stolen reference, or null, in place of another.
#[inline(always)]
pub unsafe fn replace(place: &mut Obj, value: Obj) {
    std::mem::replace(place, value).release_if_any();
}

/// Runs `action` on a result unless that is null, and then releases it.
#[inline(always)]
pub unsafe fn using<T>(result: Obj, failure: T, action: impl FnOnce(Obj) -> T) -> T {
    if result.is_null() {
        return failure;
    }
    let outcome = action(result);
    result.release();
    outcome
}

impl Type {
    #[inline(always)]
    pub fn as_object(&mut self) -> Obj {
        (&raw mut *self).cast()
    }

    /// Its own dict.
    pub unsafe fn members(&mut self) -> Obj {
        if MINOR == 11 { self.dict.held() } else { PyType_GetDict(self) }
    }

    #[inline(always)]
    pub fn has(&self, flags: u64) -> bool {
        self.flags & flags != 0
    }

    #[inline(always)]
    pub unsafe fn derives_from(&mut self, base: Obj) -> bool {
        self.as_object() == base || !self.mro.is_null() && self.mro.tuple().contains(&base)
    }
}

/// Objects that are looked up once.
pub struct Known {
    /// The `int`s that CPython shares lie in a row.
    pub zero: Obj,
    pub empty_tuple: Obj,
    pub empty_text: Obj,
    pub empty_keys: usize,
    pub characters: [Obj; 256],
    /// How `ABCMeta` tests instances and subclasses, and the function that gives the token of its caches.
    pub abstract_checks: [Obj; 2],
    pub abstract_token: Obj,
    pub interpreter_target: Option<CallTarget>,
    /// The step that lets CPython answer signals and other threads.
    pub poll: Obj,
    /// Code that reads a builtin often enough to be specialised.
    pub read_builtin: Obj,
}

// SAFETY: zero is valid for every field.
pub static mut KNOWN: Known = unsafe { std::mem::zeroed() };
