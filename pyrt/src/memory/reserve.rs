//! Memory that is set aside for when there is no more.
//!
//! Making a small object cannot raise. If it fails, the reserve gives way, and the next poll raises `MemoryError`.

use std::alloc::{GlobalAlloc, Layout, System};

use super::pages::CHUNK_SIZE;
use super::system;
use crate::errors::{self, ErrorKind};
use crate::global::Global;
use crate::signals;

const SLICES: usize = 8;

/// Blocks that are never touched, and so take only address space.
static HELD: Global<Vec<*mut u8>> = Global::new(Vec::new());

/// One more such block and its size, for the copies that arithmetic makes of the largest `int`.
static COVER: Global<Option<(*mut u8, usize)>> = Global::new(None);

/// Only a program that polls has a use for it.
pub fn set_aside() {
    HELD.set(Vec::with_capacity(SLICES));
    HELD.with(|held| held.extend((0..SLICES).filter_map(|_| system::allocate(CHUNK_SIZE))));
}

/// Makes the reserve at least this large, if it can. It doubles, so that a growing `int` seldom replaces it.
#[cold]
pub fn cover(size: usize) {
    let is_wanted = HELD.with(|held| held.capacity() > 0) && COVER.get().is_none_or(|(_, held)| held < size);
    if is_wanted
        && let Some(block) = system::allocate(2 * size)
        && let Some((old, _)) = COVER.replace(Some((block, 2 * size)))
    {
        // SAFETY: the block is from the system, and nothing else knows of it.
        unsafe { system::free(old) }
    }
}

/// Whether there was a block left to free.
#[cold]
pub(super) fn give_way() -> bool {
    let block = COVER.replace(None).map(|(block, _)| block).or_else(|| HELD.with(Vec::pop));
    // SAFETY: the block is from the system, and nothing else knows of it.
    block.map(|block| unsafe { system::free(block) }).is_some()
}

/// Frees a chunk, or keeps it in place of a slice that has given way.
///
/// # Safety
/// As for [`system::free`].
pub(super) unsafe fn recycle(chunk: *mut u8) {
    // SAFETY: as the caller promises.
    HELD.with(
        |held| if held.len() < held.capacity() { held.push(chunk) } else { unsafe { system::free(chunk) } },
    );
}

/// Tries an allocation again after it has failed, and ends the program if that is no use.
#[cold]
pub(super) fn retry(allocate: impl Fn() -> Option<*mut u8>) -> *mut u8 {
    while give_way() {
        if let Some(block) = allocate() {
            signals::defer_memory_error();
            return block;
        }
    }
    crate::start::out_of_memory()
}

/// Whether a block of this size can be had just now, for an operation that can raise only before it starts.
#[inline]
pub fn has_room(size: usize) -> bool {
    size < CHUNK_SIZE || can_allocate(size)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_require_room(size: usize) {
    if !has_room(size) {
        errors::fail(ErrorKind::MemoryError, "");
    }
}

/// Rust's own blocks, such as the digits of big ints, draw on the reserve too.
struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

// SAFETY: it only passes the calls on, and repeats those that fail.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as the caller promises.
        or_retry(|| unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as the caller promises.
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as the caller promises. A failure leaves the block as it was.
        or_retry(|| unsafe { System.realloc(block, layout, size) })
    }
}

#[inline]
fn or_retry(allocate: impl Fn() -> *mut u8) -> *mut u8 {
    let attempt = || Some(allocate()).filter(|block| !block.is_null());
    attempt().unwrap_or_else(|| retry(attempt))
}

#[cold]
fn can_allocate(size: usize) -> bool {
    // SAFETY: the block is new. The compiler must not remove the pair of calls.
    std::hint::black_box(system::allocate(size)).map(|block| unsafe { system::free(block) }).is_some()
}
