//! Large blocks, from the C allocator.
//!
//! A page fault costs more than filling the page. So an executable has the heap grow in large steps, keeps
//! what it has, and asks for huge pages beyond the start of it.

use std::ptr::NonNull;

use crate::global::Global;

const LARGEST_OS_PAGE: usize = 64 << 10;
/// A block of this size has its own mapping, which is resized without copying and returned when freed.
const LEAST_MAPPED: usize = 16 << 20;
const HEAP_STEP: usize = 16 << 20;
const MOST_KEPT: usize = 64 << 20;
/// A program that needs no more than this never pays for clearing a huge page.
const SMALL_START: usize = 2 << 20;

/// Where the part of the heap with huge pages starts; zero in a process that is not ours to tune.
static HUGE_START: Global<usize> = Global::new(0);
static LAST_HEAP_END: Global<usize> = Global::new(0);

pub fn tune() {
    #[cfg(target_env = "gnu")]
    // SAFETY: these only set parameters of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LEAST_MAPPED as i32);
        libc::mallopt(libc::M_TOP_PAD, HEAP_STEP as i32);
        libc::mallopt(libc::M_TRIM_THRESHOLD, MOST_KEPT as i32);
    }
    HUGE_START.set((heap_end() + SMALL_START).next_multiple_of(LARGEST_OS_PAGE));
}

pub fn allocate(size: usize) -> Option<*mut u8> {
    // SAFETY: any size may be asked for.
    advised(unsafe { libc::malloc(size) }, size)
}

/// # Safety
/// The block is from this module, and is not used again unless this fails. The size is not zero.
pub unsafe fn reallocate(block: *mut u8, size: usize) -> Option<*mut u8> {
    // SAFETY: as the caller promises.
    advised(unsafe { libc::realloc(block.cast(), size) }, size)
}

/// # Safety
/// The block is from this module, and is not used again.
pub unsafe fn free(block: *mut u8) {
    // SAFETY: as the caller promises.
    unsafe { libc::free(block.cast()) }
}

fn advised(block: *mut libc::c_void, size: usize) -> Option<*mut u8> {
    let block = NonNull::new(block)?.as_ptr();
    if HUGE_START.get() != 0 {
        let end = heap_end();
        if LAST_HEAP_END.replace(end) != end {
            want_huge_pages(HUGE_START.get(), end);
        }
        if size >= LEAST_MAPPED && block.addr() > end {
            // It must cover the whole mapping, since one that is split cannot be resized in place.
            // SAFETY: the block is the allocator's, and `sysconf` has no preconditions.
            let (room, page) =
                unsafe { (libc::malloc_usable_size(block), libc::sysconf(libc::_SC_PAGESIZE)) };
            want_huge_pages(block.addr() & !(page as usize - 1), block.addr() + room);
        }
    }
    Some(block.cast())
}

fn heap_end() -> usize {
    // SAFETY: with zero, it only reads the end.
    unsafe { libc::sbrk(0) }.addr()
}

fn want_huge_pages(start: usize, end: usize) {
    if start < end {
        // SAFETY: the advice does not change the contents of any memory.
        unsafe { libc::madvise(start as *mut libc::c_void, end - start, libc::MADV_HUGEPAGE) };
    }
}
