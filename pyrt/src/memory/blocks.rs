//! Untracked blocks of any size: from a free list when small, and from the C allocator when large.

use std::ptr::{self, NonNull};

use super::{audit, collector, pages, reserve, system};
use crate::abi::{self, Array, LARGEST_LISTED};

/// A block aligned to eight bytes. If there is no memory, it is from the reserve.
#[inline]
pub fn allocate(size: usize) -> *mut u8 {
    try_allocate(size).unwrap_or_else(|| reserve::retry(move || try_allocate(size)))
}

/// For a size that the program chose, whose failure is a `MemoryError`.
#[inline]
pub fn try_allocate(size: usize) -> Option<*mut u8> {
    if size <= LARGEST_LISTED
        && let Some(block) = pages::pop(abi::free_list(size))
    {
        return Some(block);
    }
    allocate_slowly(size).map(NonNull::as_ptr)
}

#[inline(never)]
fn allocate_slowly(size: usize) -> Option<NonNull<u8>> {
    if size <= LARGEST_LISTED && !audit::is_on() {
        return NonNull::new(pages::refill(abi::free_list(size))?);
    }

    collector::note_untracked(size);
    pages::note_large(size as isize);
    NonNull::new(if audit::is_on() { audit::allocate(size) } else { system::allocate(size)? })
}

/// Resizes a block, keeping its contents. On failure the old block is still valid.
///
/// # Safety
/// As for [`free`].
pub unsafe fn try_reallocate(block: *mut u8, old_size: usize, size: usize) -> Option<*mut u8> {
    if old_size.min(size) > LARGEST_LISTED && !audit::is_on() {
        collector::note_untracked(size.saturating_sub(old_size));
        pages::note_large(size as isize - old_size as isize);
        // SAFETY: a block this large is from the C allocator.
        return unsafe { system::reallocate(block, size) };
    }
    let moved = try_allocate(size)?;
    // SAFETY: both blocks hold the bytes that are copied, and the caller gives up the old one.
    unsafe {
        ptr::copy_nonoverlapping(block, moved, old_size.min(size));
        free(block, old_size);
    }
    Some(moved)
}

/// # Safety
/// The block was allocated with this very size, and is not used again.
#[inline]
pub unsafe fn free(block: *mut u8, size: usize) {
    // SAFETY: the size tells where the block came from.
    unsafe {
        if audit::is_on() {
            audit::free(block);
        } else if size <= LARGEST_LISTED {
            pages::push(abi::free_list(size), block);
        } else {
            pages::note_large(-(size as isize));
            system::free(block);
        }
    }
}

/// Gives an array room for exactly `capacity` items, unless there is no such memory.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_reserve(array: &mut Array, stride: usize, capacity: u64) -> bool {
    // Most arrays are new and small, and this path saves no registers.
    if array.capacity == 0
        && let Some(size @ 1..=LARGEST_LISTED) = stride.checked_mul(capacity as usize)
        && let Some(data) = pages::pop(abi::free_list(size))
    {
        (array.data, array.capacity) = (data, capacity);
        return true;
    }
    resize(array, stride, capacity)
}

#[inline(never)]
extern "C" fn resize(array: &mut Array, stride: usize, capacity: u64) -> bool {
    let Some(size) = stride.checked_mul(capacity as usize) else { return false };
    let old_size = stride * array.capacity as usize;
    // SAFETY: an array's storage has that size, and is null if it is zero.
    let data = unsafe {
        match (old_size, size) {
            (0, 0) => Some(ptr::null_mut()),
            (0, _) => try_allocate(size),
            (_, 0) => {
                free(array.data, old_size);
                Some(ptr::null_mut())
            }
            _ => try_reallocate(array.data, old_size, size),
        }
    };
    let Some(data) = data else {
        // The `MemoryError` needs some room itself.
        reserve::give_way();
        return false;
    };
    array.data = data;
    array.capacity = capacity;
    true
}
