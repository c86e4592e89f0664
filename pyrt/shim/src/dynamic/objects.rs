//! References to CPython's objects, and the quickest way to use one on the running version.

use std::mem::ManuallyDrop;
use std::ptr::{self, NonNull};

use pyo3::ffi::{self, PyObject};
use pyo3::prelude::*;
use pyrt::global::Global;

use super::python;
use crate::hosted::{Services, pyshim_services};

unsafe extern "C" {
    // Every supported version has these, although the limited API of 3.11 does not list them.
    fn _Py_Dealloc(object: Raw);
    fn PyObject_Vectorcall(callee: Raw, arguments: *const Raw, count: usize, names: Raw) -> Raw;
    fn PyObject_VectorcallMethod(name: Raw, arguments: *const Raw, count: usize, names: Raw) -> Raw;
}

pub type Raw = *mut PyObject;

unsafe extern "C" fn portable_attribute(object: Raw, name: &mut crate::hosted::abi::Name) -> Raw {
    // SAFETY: both are alive.
    unsafe { ffi::PyObject_GetAttr(object, name.text as Raw) }
}

/// These serve if CPython is not laid out as expected.
// SAFETY: each passes its own arguments to the function of CPython that it stands for.
static SERVICES: Global<Services> = Global::new(unsafe {
    Services {
        minor: 0,
        start: |_| true,
        attribute: portable_attribute,
        has_method: |_, _| false,
        has_special: |object, name| (pyshim_services.has_special)(object, name),
        call: |callee, arguments, count, names| PyObject_Vectorcall(callee, arguments, count, names),
        call_method: |name, first, count, names| {
            PyObject_VectorcallMethod(name.text as Raw, first, count, names)
        },
        small_int: |_| None,
        latin1: |_| None,
        new_int: |value| ffi::PyLong_FromLongLong(value),
        destroy: _Py_Dealloc,
    }
});

/// `nothing` is the code of a function that does nothing.
pub fn choose_services(nothing: &Bound<PyAny>) {
    let own = pyshim_services;
    // SAFETY: the GIL is held, and they are those of the running version.
    if unsafe { (own.start)(nothing.as_ptr()) } {
        SERVICES.set(own);
    }
}

#[inline(always)]
pub fn services() -> &'static Services {
    // SAFETY: they are set before the program starts.
    SERVICES.with(|services| unsafe { &*ptr::from_ref(services) })
}

/// An owned reference. Unlike pyo3's, it is counted without a call.
#[repr(transparent)]
pub struct Object(NonNull<PyObject>);

impl Object {
    /// # Safety
    /// It is a new reference, or null.
    #[inline(always)]
    pub unsafe fn adopt(raw: Raw) -> Option<Self> {
        NonNull::new(raw).map(Self)
    }

    /// # Safety
    /// It is alive.
    #[inline(always)]
    pub unsafe fn share(raw: Raw) -> Self {
        // SAFETY: as the caller promises.
        (*ManuallyDrop::new(Self(unsafe { NonNull::new_unchecked(raw) }))).clone()
    }

    #[inline(always)]
    pub fn raw(&self) -> Raw {
        self.0.as_ptr()
    }

    #[inline(always)]
    pub fn bound(&self) -> &Bound<'static, PyAny> {
        // SAFETY: a `Bound` is laid out as a pointer to its object.
        unsafe { &*ptr::from_ref(self).cast() }
    }

    pub fn into_bound(self) -> Bound<'static, PyAny> {
        // SAFETY: the reference moves.
        unsafe { Bound::from_owned_ptr(python(), ManuallyDrop::new(self).raw()) }
    }

    /// Gives the new count. In every supported version its lower half is negative if the object is immortal.
    #[inline(always)]
    fn add_to_count(&self, change: i32) -> i32 {
        let (half, whole) = (self.raw().cast::<i32>(), self.raw().cast::<i64>());
        // SAFETY: the object is alive and starts with its count, and the GIL is held.
        unsafe {
            // Either form is right, but a processor stalls when CPython then reads more than was written.
            match *half {
                ..0 => return -1,
                _ if pyshim_services.minor >= 14 => *half += change,
                _ => *whole += i64::from(change),
            }
            *half
        }
    }
}

impl<T> From<Bound<'static, T>> for Object {
    #[inline(always)]
    fn from(bound: Bound<'static, T>) -> Self {
        // SAFETY: a `Bound` is never null.
        Self(unsafe { NonNull::new_unchecked(bound.into_ptr()) })
    }
}

impl Clone for Object {
    #[inline(always)]
    fn clone(&self) -> Self {
        self.add_to_count(1);
        Self(self.0)
    }
}

impl Drop for Object {
    #[inline(always)]
    fn drop(&mut self) {
        if self.add_to_count(-1) == 0 {
            // SAFETY: that was the last reference.
            unsafe { (services().destroy)(self.raw()) };
        }
    }
}
