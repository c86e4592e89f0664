//! Bytes that are in an array of the program, as those of a `bytearray` are.

use super::padding::fill_with;
use super::{Str, Text};

/// # Safety
/// `address` points to `count` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_str_from_raw(address: *const u8, count: usize) -> Str {
    // SAFETY: as the caller promises.
    Str::new(Text::latin1(unsafe { super::raw(address, count) }))
}

/// # Safety
/// `address` has room for the bytes of this Latin-1 string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_str_to_raw(string: Str, address: *mut u8) {
    let bytes = string.bytes();
    if !bytes.is_empty() {
        // SAFETY: as the caller promises.
        unsafe { address.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) }
    }
}

/// Fills `count` bytes with copies of a Latin-1 string, whose length divides that.
///
/// # Safety
/// `address` has room for them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_raw_fill(address: *mut u8, count: usize, pattern: Str) {
    if count > 0 {
        // SAFETY: as the caller promises.
        fill_with(unsafe { std::slice::from_raw_parts_mut(address, count) }, 0, pattern.text());
    }
}
