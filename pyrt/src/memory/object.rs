//! Objects of the program's layouts: their blocks, and the references in them.

use std::num::NonZero;
use std::slice;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{audit, blocks, collector, finalizers, pages, reserve};
use crate::abi::{self, Array, ArrayInfo, Header, LayoutInfo};
use crate::global::Global;
use crate::program;

/// The tracked objects that are in no page: large ones, and all of them during an audit.
static LOOSE: Global<FxHashSet<*mut Header>> = Global::new(FxHashSet::with_hasher(FxBuildHasher));

/// A block with its header filled in. Generated code makes the fields blank.
#[unsafe(no_mangle)]
extern "C" fn pyrt_new(layout: u32) -> *mut Header {
    // SAFETY: generated code passes the number of one of its layouts.
    let info = unsafe { program::layout(layout).unwrap_unchecked() };
    let object = pages::pop(info.list as usize).unwrap_or_else(|| allocate_slowly(info)).cast::<Header>();
    // SAFETY: the block has the layout's size.
    unsafe {
        object.write(Header { count: 1, layout });
        if info.is(LayoutInfo::FINALIZED) {
            object.byte_add(info.fields_end as usize).cast::<u64>().write(finalizers::next_serial());
        }
    }
    object
}

/// The same, with room for this many items in its one array, whose header is filled in.
#[unsafe(no_mangle)]
extern "C" fn pyrt_new_with_items(layout: u32, room: usize) -> *mut Header {
    // SAFETY: generated code passes the number of one of its layouts.
    let info = unsafe { program::layout(layout).unwrap_unchecked() };
    let shape = &info.array_infos()[0];
    let items_size = room * shape.stride as usize;
    let fits = room != 0 && info.fields_end as usize + items_size <= abi::LARGEST_LISTED;
    let (object, data) = if fits && !audit::is_on() {
        let list = list_with_items(info, items_size);
        let block = pages::pop(list).unwrap_or_else(|| allocate_listed(list));
        (block.cast(), block.wrapping_add(info.fields_end as usize))
    } else {
        (pyrt_new(layout), if items_size == 0 { std::ptr::null_mut() } else { blocks::allocate(items_size) })
    };
    // SAFETY: the block has room for the layout's fields.
    unsafe {
        object.write(Header { count: 1, layout });
        array(object, shape).write(Array { data, length: 0, capacity: room as u64 });
    }
    object
}

#[inline(always)]
fn list_with_items(info: &LayoutInfo, items_size: usize) -> usize {
    let first = if info.is(LayoutInfo::TRACKED) { abi::FIRST_TRACKED_LIST } else { 0 };
    first + (info.fields_end as usize + items_size).div_ceil(8)
}

/// Frees the object if its items are in its own block.
///
/// # Safety
/// As for [`free_block`]. The storage is that of its array, and has this size.
#[inline(always)]
pub unsafe fn free_with_items(object: *mut Header, info: &LayoutInfo, data: *mut u8, size: usize) -> bool {
    let holds_items = data == object.wrapping_byte_add(info.fields_end as usize).cast()
        && info.is(LayoutInfo::MAY_HOLD_ITEMS);
    if holds_items {
        // SAFETY: the block came from this list.
        unsafe { pages::push(list_with_items(info, size), object.cast()) };
    }
    holds_items
}

#[cold]
fn allocate_listed(list: usize) -> *mut u8 {
    if list >= abi::FIRST_TRACKED_LIST {
        collector::note_tracked(pages::PAGE_SIZE);
    }
    pages::pop(list).or_else(|| pages::refill(list)).unwrap_or_else(|| reserve::retry(|| pages::refill(list)))
}

#[cold]
#[inline(never)]
fn allocate_slowly(info: &LayoutInfo) -> *mut u8 {
    let (size, list) = (info.size as usize, info.list as usize);
    if !info.is(LayoutInfo::TRACKED) {
        return blocks::allocate(size);
    }
    if is_listed(info) {
        return allocate_listed(list);
    }
    collector::note_tracked(size);
    let block = blocks::allocate(size);
    LOOSE.with(|loose| loose.insert(block.cast()));
    block
}

#[inline(always)]
fn is_listed(info: &LayoutInfo) -> bool {
    info.list != 0 && !audit::is_on()
}

/// Frees an object's own block.
///
/// # Safety
/// It has this layout and a count of zero, and is not used again.
#[inline(always)]
pub unsafe fn free_block(object: *mut Header, info: &LayoutInfo) {
    // SAFETY: as the caller promises.
    unsafe {
        if is_listed(info) {
            pages::push(info.list as usize, object.cast())
        } else {
            free_loose(object, info)
        }
    }
}

#[cold]
#[inline(never)]
unsafe fn free_loose(object: *mut Header, info: &LayoutInfo) {
    if info.is(LayoutInfo::TRACKED) {
        LOOSE.with(|loose| loose.remove(&object));
    }
    // SAFETY: the block was allocated with this size.
    unsafe { blocks::free(object.cast(), info.size as usize) }
}

/// Frees an object and its arrays, without releasing what is in them.
///
/// # Safety
/// As for [`free_block`].
#[inline(always)]
pub unsafe fn free(object: *mut Header, info: &LayoutInfo) {
    // SAFETY: as the caller promises; an array's storage has the size of its capacity.
    unsafe {
        for shape in info.array_infos() {
            let array = &*array(object, shape);
            let size = array.capacity as usize * shape.stride as usize;
            if free_with_items(object, info, array.data, size) {
                return;
            }
            if !array.data.is_null() {
                blocks::free(array.data, size);
            }
        }
        free_block(object, info);
    }
}

pub fn most_tracked() -> usize {
    LOOSE.with(|loose| loose.len()) + pages::most_tracked()
}

/// All the tracked objects that are alive.
pub fn tracked() -> Vec<*mut Header> {
    // SAFETY: an object is in the set until it is freed.
    let is_alive = |&object: &*mut Header| unsafe { (*object).count } != 0;
    let mut objects = Vec::with_capacity(most_tracked());
    LOOSE.with(|loose| objects.extend(loose.iter().copied().filter(is_alive)));
    pages::for_each_tracked(|object| objects.push(object));
    objects
}

#[inline(always)]
pub fn array(object: *mut Header, shape: &ArrayInfo) -> *mut Array {
    object.wrapping_byte_add(shape.offset as usize).cast()
}

/// The counted slots of an object whose layout is `PLAIN`.
#[inline(always)]
pub fn plain_slots(object: *mut Header, info: &LayoutInfo) -> impl Iterator<Item = *mut u64> + use<> {
    let mut words = info.counted_words;
    std::iter::from_fn(move || {
        let index = NonZero::new(words)?.trailing_zeros() as usize;
        words &= words - 1;
        Some(object.cast::<u64>().wrapping_add(1 + index))
    })
}

/// Visits each counted slot that holds a pointer, in the order of release. Gives the number of slots.
///
/// # Safety
/// The object has this layout, and the visitor does not resize its arrays.
#[inline(always)]
pub unsafe fn for_each_reference(
    object: *mut Header,
    info: &LayoutInfo,
    mut visit: impl FnMut(*mut u64),
) -> usize {
    let mut visit_slot = |slot: *mut u64| {
        // SAFETY: the layout says that a counted word is there.
        if abi::is_pointer(unsafe { *slot }) {
            visit(slot);
        }
    };
    if info.is(LayoutInfo::PLAIN) {
        plain_slots(object, info).for_each(visit_slot);
        return info.fields.length as usize;
    }
    let fields = info.fields.numbers();
    fields.iter().for_each(|&offset| visit_slot(object.wrapping_byte_add(offset as usize).cast()));
    let mut slots = fields.len();
    for shape in info.array_infos().iter().filter(|shape| shape.lanes.length != 0) {
        // SAFETY: the layout says that an array is there.
        let Array { data, length, .. } = unsafe { array(object, shape).read() };
        let (length, stride, lanes) = (length as usize, shape.stride as usize, shape.lanes.numbers());
        if length == 0 {
            continue;
        }
        let first = match shape.ring_head {
            0 => 0,
            // SAFETY: the layout says that a word is there.
            offset => (unsafe { object.byte_add(offset as usize).cast::<usize>().read() }) % length,
        };
        let in_order = |index| match shape.releases_backwards {
            0 if first + index < length => first + index,
            0 => first + index - length,
            _ => length - 1 - index,
        };
        slots += length * lanes.len();
        // SAFETY: the first `length` items are valid, and here each is one word.
        if stride == 8 && are_small_ints(unsafe { slice::from_raw_parts(data.cast(), length) }) {
            continue;
        }
        // SAFETY: the first `length` items are valid.
        let has_pointers =
            |&lane: &u32| unsafe { any_pointer(data.wrapping_add(lane as usize), length, stride) };
        if !lanes.iter().any(has_pointers) {
            continue;
        }
        for index in 0..length {
            let item = data.wrapping_add(in_order(index) * stride);
            match lanes {
                &[only] => visit_slot(item.wrapping_add(only as usize).cast()),
                _ => lanes.iter().for_each(|&lane| visit_slot(item.wrapping_add(lane as usize).cast())),
            }
        }
    }
    slots
}

/// Tables of ints and short strings are common, and this loop is much tighter than the one that visits.
///
/// # Safety
/// There are `count` counted words from `first`, `stride` bytes apart.
#[inline(always)]
unsafe fn any_pointer(first: *const u8, count: usize, stride: usize) -> bool {
    // SAFETY: as the caller promises.
    let is_pointer = |index: usize| abi::is_pointer(unsafe { *first.add(index * stride).cast::<u64>() });
    (0..count / 4).any(|group| (0..4).any(|index| is_pointer(group * 4 + index)))
        || (count & !3..count).any(is_pointer)
}

/// Several times as fast as testing each word by itself.
#[inline(always)]
pub fn are_small_ints(words: &[u64]) -> bool {
    words[0] & 1 != 0 && words.iter().fold(1, |all, word| all & word) != 0
}
