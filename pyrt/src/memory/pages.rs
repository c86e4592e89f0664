//! Free lists of small blocks, and the pages that they are cut from.
//!
//! A page holds blocks of one list. Freeing keeps no accounts: instead, each time that the heap has grown
//! by a fraction, a sweep finds the pages whose blocks are all free, which any list may then use. Pages
//! come from the C allocator in chunks, and a chunk with none in use goes back.

use std::ptr;

use super::{collector, system};
use crate::abi::{FIRST_TRACKED_LIST, Header, READABLE_SIZE};
use crate::global::Global;

pub const PAGE_SIZE: usize = 16 << 10;
const PAGES_PER_CHUNK: usize = 64;
pub(super) const CHUNK_SIZE: usize = PAGES_PER_CHUNK * PAGE_SIZE;
/// No block is small enough for this list.
const UNUSED: u8 = 0;
/// Blocks of a whole number of cache lines, or half of one, then never straddle more than they must.
const FIRST_BLOCK: usize = 64;
const LEAST_PAGES_BETWEEN_SWEEPS: usize = 256;

#[repr(C)]
struct FreeBlock {
    /// In a tracked page, its count is zero.
    header: Header,
    next: *mut FreeBlock,
}

/// What a sweep has found free in a page.
struct Page {
    /// Zero except during a sweep. The other fields mean something only while it is not.
    free_blocks: usize,
    first: *mut FreeBlock,
    last: *mut FreeBlock,
    /// The page that the sweep met before this one.
    earlier: *mut Page,
}

struct Chunk {
    /// It is not aligned, and usually loses a page to that.
    memory: *mut u8,
    /// The list that each page serves.
    lists: [u8; PAGES_PER_CHUNK],
}

struct Heap {
    chunks: Vec<Chunk>,
    /// The unused pages, by the index of their chunk and their index in it. The last is taken first.
    spare: Vec<(u32, u8)>,
    used_pages: usize,
    /// The bytes in blocks that are too large for a page.
    large_bytes: isize,
    /// The size in pages, large blocks included, at which to sweep.
    next_sweep: usize,
}

impl Chunk {
    fn page(&self, index: usize) -> *mut Page {
        self.memory.map_addr(|address| address.next_multiple_of(PAGE_SIZE) + index * PAGE_SIZE).cast()
    }

    fn unused(&self) -> impl Iterator<Item = u8> {
        let count = PAGES_PER_CHUNK - usize::from(!self.memory.addr().is_multiple_of(PAGE_SIZE));
        (0..count as u8).rev().filter(|&index| self.lists[usize::from(index)] == UNUSED)
    }
}

impl Heap {
    fn size_in_pages(&self) -> usize {
        self.used_pages + self.large_bytes as usize / PAGE_SIZE
    }

    fn take_page(&mut self, list: usize) -> Option<*mut Page> {
        if self.spare.is_empty() {
            let memory = system::allocate(CHUNK_SIZE)?;
            self.chunks.push(Chunk { memory, lists: [UNUSED; _] });
            self.add_spares(self.chunks.len() - 1);
        }
        let (chunk, index) = self.spare.pop()?;
        let chunk = &mut self.chunks[chunk as usize];
        chunk.lists[usize::from(index)] = list as u8;
        self.used_pages += 1;
        Some(chunk.page(index.into()))
    }

    fn add_spares(&mut self, chunk: usize) {
        self.spare.extend(self.chunks[chunk].unused().map(|index| (chunk as u32, index)));
    }

    /// Ends a sweep, in which the blocks of these pages were taken off their lists.
    fn reclaim_empty_pages(&mut self) {
        self.chunks.retain_mut(|chunk| {
            for index in 0..PAGES_PER_CHUNK {
                let list = chunk.lists[index];
                // SAFETY: a page that is in use starts with a `Page`.
                let take_count = || unsafe { std::mem::take(&mut (*chunk.page(index)).free_blocks) };
                if list != UNUSED && take_count() == blocks_per_page(list.into()) {
                    chunk.lists[index] = UNUSED;
                    self.used_pages -= 1;
                }
            }
            let is_empty = chunk.lists == [UNUSED; _];
            if is_empty {
                // SAFETY: no list leads into the chunk any more.
                unsafe { super::reserve::recycle(chunk.memory) };
            }
            !is_empty
        });
        self.spare.clear();
        (0..self.chunks.len()).rev().for_each(|chunk| self.add_spares(chunk));
    }
}

#[unsafe(export_name = "pyrt_free_lists")]
static LISTS: Global<[*mut FreeBlock; 2 * FIRST_TRACKED_LIST]> = Global::new([ptr::null_mut(); _]);
static HEAP: Global<Heap> = Global::new(Heap {
    chunks: Vec::new(),
    spare: Vec::new(),
    used_pages: 0,
    large_bytes: 0,
    next_sweep: LEAST_PAGES_BETWEEN_SWEEPS,
});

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

/// Called before the large blocks grow by this much, or shrink.
#[inline]
pub fn note_large(change: isize) {
    // An absurd size is about to be refused.
    if change.unsigned_abs() < 1 << 40 {
        HEAP.with(|heap| heap.large_bytes = (heap.large_bytes + change).max(0));
    }
    if change > 0 {
        sweep_if_grown();
    }
}

fn sweep_if_grown() {
    if HEAP.with(|heap| heap.size_in_pages() >= heap.next_sweep) {
        sweep(0..2 * FIRST_TRACKED_LIST);
        HEAP.with(|heap| {
            heap.next_sweep = heap.size_in_pages() + LEAST_PAGES_BETWEEN_SWEEPS.max(heap.used_pages / 4)
        });
    }
}

/// Gives an empty list a new page, and takes a block from it.
#[cold]
pub fn refill(list: usize) -> Option<*mut u8> {
    sweep_if_grown();
    if list < FIRST_TRACKED_LIST {
        collector::note_untracked(PAGE_SIZE);
    }
    let page = HEAP.with(|heap| heap.take_page(list))?;
    let size = block_size(list);
    // SAFETY: the page is new, and its blocks lie within it.
    unsafe {
        (*page).free_blocks = 0;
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
    (PAGE_SIZE - FIRST_BLOCK - READABLE_SIZE as usize) / block_size(list)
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
    HEAP.with(Heap::reclaim_empty_pages);
}

/// Counts each page's free blocks, and takes those of empty pages off the list.
///
/// Following a scattered list misses the cache at each step. So it is followed once, and left in order of pages.
unsafe fn unlink_empty_pages(head: &mut *mut FreeBlock, list: usize) {
    let mut block = std::mem::replace(head, ptr::null_mut());
    let mut latest: *mut Page = ptr::null_mut();
    // SAFETY: as the caller promises.
    unsafe {
        while !block.is_null() {
            let page = &mut *page_of(block);
            if page.free_blocks == 0 {
                (page.first, page.earlier) = (block, latest);
                latest = page_of(block);
            } else {
                (*page.last).next = block;
            }
            (page.last, page.free_blocks) = (block, page.free_blocks + 1);
            block = (*block).next;
        }
        while let Some(page) = latest.as_ref() {
            if page.free_blocks != blocks_per_page(list) {
                (*page.last).next = std::mem::replace(head, page.first);
            }
            latest = page.earlier;
        }
    }
}

/// Every object in the tracked pages that is neither free nor being destroyed.
pub fn for_each_tracked(mut visit: impl FnMut(*mut Header)) {
    for_each_tracked_page(|page, list| {
        // SAFETY: each block of a tracked page starts with a header.
        let is_alive = |&block: &*mut FreeBlock| unsafe { (*block).header.count } != 0;
        blocks(page, list).filter(is_alive).for_each(|block| visit(block.cast()));
    });
}

/// No more objects than this are in those pages.
pub fn most_tracked() -> usize {
    let mut count = 0;
    for_each_tracked_page(|_, list| count += blocks_per_page(list));
    count
}

fn for_each_tracked_page(mut visit: impl FnMut(*mut Page, usize)) {
    HEAP.with(|heap| {
        for chunk in &heap.chunks {
            let lists = chunk.lists.iter().map(|&list| usize::from(list)).enumerate();
            lists
                .filter(|&(_, list)| list >= FIRST_TRACKED_LIST)
                .for_each(|(index, list)| visit(chunk.page(index), list));
        }
    });
}
