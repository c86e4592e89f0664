//! Rust values that the program holds as counted words.

use crate::abi::{HANDLE_LAYOUT, Header};

#[repr(C)]
struct Handle<T> {
    header: Header,
    destroy: unsafe fn(*mut Header),
    value: T,
}

/// An owned word for `value`, which is dropped with the last reference.
pub fn new<T>(value: T) -> u64 {
    const { assert!(align_of::<T>() <= 8) };
    let handle = super::allocate(size_of::<Handle<T>>()).cast::<Handle<T>>();
    let header = Header { count: 1, layout: HANDLE_LAYOUT };
    // SAFETY: the block is new, and has the size and alignment of a `Handle<T>`.
    unsafe { handle.write(Handle { header, destroy: destroy_as::<T>, value }) };
    handle as u64
}

/// # Safety
/// The word is a live handle made from a `T`, and no other reference to that value is in use.
#[inline(always)]
pub unsafe fn get<'a, T>(word: u64) -> &'a mut T {
    // SAFETY: as the caller promises.
    unsafe { &mut (*(word as *mut Handle<T>)).value }
}

/// # Safety
/// The object is a handle with no references left.
pub unsafe fn destroy(object: *mut Header) {
    // SAFETY: `destroy` is at the same offset for every `T`.
    unsafe { ((*object.cast::<Handle<()>>()).destroy)(object) }
}

unsafe fn destroy_as<T>(object: *mut Header) {
    // SAFETY: `new::<T>` made the object, and nothing refers to it.
    unsafe {
        object.cast::<Handle<T>>().drop_in_place();
        super::free(object.cast(), size_of::<Handle<T>>());
    }
}
