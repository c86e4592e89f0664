//! Free lists of small blocks, and the pages that they are cut from.
//!
//! A page holds blocks of one list. Freeing keeps no accounts: instead, each time that the heap has grown
//! by a fraction, a sweep finds the pages whose blocks are all free and gives them back.

use std::alloc::{self, Layout};
use std::ptr;

use super::collector;
use crate::abi::{FIRST_TRACKED_LIST, Header};
use crate::global::Global;

pub const PAGE_SIZE: usize = 16 << 10;
const PAGE_LAYOUT: Layout = match Layout::from_size_align(PAGE_SIZE, PAGE_SIZE) {
    Ok(layout) => layout,
    Err(_) => panic!("the size is a power of two"),
};
/// Blocks of a whole number of cache lines, or half of one, then never straddle more than they must.
const FIRST_BLOCK: usize = 64;
const LEAST_PAGES_BETWEEN_SWEEPS: usize = 256;

#[repr(C)]
struct FreeBlock {
    /// In a tracked page, its count is zero.
    header: Header,
    next: *mut FreeBlock,
}

struct Page {
    list: usize,
    /// Zero except during a sweep.
    free_blocks: usize,
}

struct Heap {
    pages: Vec<*mut Page>,
    next_sweep: usize,
}

#[unsafe(export_name = "pyrt_free_lists")]
static LISTS: Global<[*mut FreeBlock; 2 * FIRST_TRACKED_LIST]> = Global::new([ptr::null_mut(); _]);
static HEAP: Global<Heap> = Global::new(Heap { pages: Vec::new(), next_sweep: LEAST_PAGES_BETWEEN_SWEEPS });

#[inline(always)]
pub fn pop(list: usize) -> Option<*mut u8> {
    LISTS.with(|lists| {
        let block = lists[list];
        // SAFETY: a list holds only free blocks.
        lists[list] = unsafe { block.as_ref() }?.next;
        Some(block.cast())
    })
}

/// # Safety
/// The block is from this list, and is not used again.
#[inline(always)]
pub unsafe fn push(list: usize, block: *mut u8) {
    let block = block.cast::<FreeBlock>();
    // SAFETY: the list exists, and each of its blocks has room for a link.
    LISTS.with(|lists| unsafe { (*block).next = std::mem::replace(lists.get_unchecked_mut(list), block) });
}

/// Gives an empty list a new page, and takes a block from it.
#[cold]
pub fn refill(list: usize) -> Option<*mut u8> {
    if HEAP.with(|heap| heap.pages.len() >= heap.next_sweep) {
        sweep(0..2 * FIRST_TRACKED_LIST);
        HEAP.with(|heap| {
            heap.next_sweep = heap.pages.len() + LEAST_PAGES_BETWEEN_SWEEPS.max(heap.pages.len() / 4)
        });
    }
    if list < FIRST_TRACKED_LIST {
        collector::note_untracked(PAGE_SIZE);
    }
    // SAFETY: the layout's size is not zero.
    let page = unsafe { alloc::alloc(PAGE_LAYOUT) }.cast::<Page>();
    if page.is_null() {
        return None;
    }
    HEAP.with(|heap| heap.pages.push(page));
    let size = block_size(list);
    // SAFETY: the page is new, and its blocks lie within it.
    unsafe {
        page.write(Page { list, free_blocks: 0 });
        let mut last = ptr::null_mut();
        for block in blocks(page, list) {
            block.write(FreeBlock {
                header: Header { count: 0, layout: 0 },
                next: block.wrapping_byte_add(size),
            });
            last = block;
        }
        (*last).next = ptr::null_mut();
        LISTS.with(|lists| lists[list] = page.byte_add(FIRST_BLOCK).cast());
    }
    pop(list)
}

fn block_size(list: usize) -> usize {
    list % FIRST_TRACKED_LIST * 8
}

fn blocks_per_page(list: usize) -> usize {
    (PAGE_SIZE - FIRST_BLOCK) / block_size(list)
}

fn blocks(page: *mut Page, list: usize) -> impl Iterator<Item = *mut FreeBlock> {
    let size = block_size(list);
    (0..blocks_per_page(list)).map(move |index| page.wrapping_byte_add(FIRST_BLOCK + index * size).cast())
}

fn page_of(block: *mut FreeBlock) -> *mut Page {
    block.map_addr(|address| address & !(PAGE_SIZE - 1)).cast()
}

/// Frees the pages of these lists that hold nothing.
pub fn sweep(swept: std::ops::Range<usize>) {
    for list in swept {
        // SAFETY: the list holds free blocks, each in a page of that list.
        LISTS.with(|lists| unsafe { unlink_empty_pages(&mut lists[list], list) });
    }
    HEAP.with(|heap| {
        // SAFETY: the pages are live, and no list leads into an empty one any more.
        heap.pages.retain(|&page| unsafe {
            let free_blocks = std::mem::take(&mut (*page).free_blocks);
            let is_empty = free_blocks != 0 && free_blocks == blocks_per_page((*page).list);
            if is_empty {
                alloc::dealloc(page.cast(), PAGE_LAYOUT);
            }
            !is_empty
        });
    });
}

/// Counts each page's free blocks, and takes those of empty pages off the list.
unsafe fn unlink_empty_pages(head: &mut *mut FreeBlock, list: usize) {
    if head.is_null() {
        return;
    }
    let all = blocks_per_page(list);
    // SAFETY: as the caller promises.
    unsafe {
        let mut block = *head;
        while !block.is_null() {
            (*page_of(block)).free_blocks += 1;
            block = (*block).next;
        }
        let mut link: *mut *mut FreeBlock = head;
        while !(*link).is_null() {
            if (*page_of(*link)).free_blocks == all {
                *link = (**link).next;
            } else {
                link = &raw mut (**link).next;
            }
        }
    }
}

/// Every object in the tracked pages that is neither free nor being destroyed.
pub fn for_each_tracked(mut visit: impl FnMut(*mut Header)) {
    HEAP.with(|heap| {
        for &page in &heap.pages {
            // SAFETY: the page is live.
            let list = unsafe { (*page).list };
            if list >= FIRST_TRACKED_LIST {
                // SAFETY: each block of a tracked page starts with a header.
                let live = blocks(page, list).filter(|&block| unsafe { (*block).header.count } != 0);
                live.for_each(|block| visit(block.cast()));
            }
        }
    });
}
