//! Allocation and reference counts.

pub mod handle;

use crate::abi::{self, Header};

/// A block aligned to eight bytes. Ends the program if there is no memory.
pub fn allocate(size: usize) -> *mut u8 {
    try_allocate(size).unwrap_or_else(|| std::process::abort())
}

/// For a size that the program chose, whose failure is a `MemoryError`.
pub fn try_allocate(size: usize) -> Option<*mut u8> {
    // SAFETY: any size may be asked for.
    let block = unsafe { libc::malloc(size) }.cast::<u8>();
    (!block.is_null()).then_some(block)
}

/// Resizes a block, keeping its contents. On failure the old block is still valid.
///
/// # Safety
/// As for [`free`].
pub unsafe fn try_reallocate(block: *mut u8, _old_size: usize, size: usize) -> Option<*mut u8> {
    // SAFETY: the caller owns the block.
    let block = unsafe { libc::realloc(block.cast(), size) }.cast::<u8>();
    (!block.is_null()).then_some(block)
}

/// # Safety
/// The block was allocated with this very size, and is not used again.
pub unsafe fn free(block: *mut u8, _size: usize) {
    // SAFETY: the caller owns the block.
    unsafe { libc::free(block.cast()) }
}

/// Adds a reference to a counted word, and gives it back.
#[inline(always)]
pub fn retain(word: u64) -> u64 {
    if abi::is_pointer(word) {
        // SAFETY: a counted word that is a pointer points to a live header.
        unsafe { (*(word as *mut Header)).count += 1 };
    }
    word
}

/// Gives up a reference to a counted word.
#[inline(always)]
pub fn release(word: u64) {
    if abi::is_pointer(word) {
        // SAFETY: a counted word that is a pointer points to a live header.
        unsafe { (*(word as *mut Header)).count -= 1 };
    }
}
