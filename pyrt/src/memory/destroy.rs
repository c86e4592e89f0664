//! What happens when a count reaches zero.
//!
//! An object's finaliser runs first, and then what it refers to dies, depth first, as in CPython.

use std::slice;

use super::{blocks, finalizers, give_up, handle, object};
use crate::abi::{Array, BIG_INT_LAYOUT, Header, LayoutInfo, STR_LAYOUT};
use crate::{ints, program, strings};

/// Past this depth, the references still to be released wait on the heap and not on the stack.
const DEEPEST_RECURSION: u32 = 200;

/// # Safety
/// The object's count has just reached zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_destroy(object: *mut Header) {
    // SAFETY: as the caller promises.
    unsafe { dispatch(object, 0) }
}

/// The common kinds of object have paths of their own, which save few registers.
#[inline(always)]
unsafe fn dispatch(object: *mut Header, depth: u32) {
    // SAFETY: the object is dead, and its layout number tells what it is.
    unsafe {
        match program::layout((*object).layout) {
            None => destroy_builtin(object),
            Some(_) if depth > DEEPEST_RECURSION => destroy_without_recursion(object),
            Some(info) if info.is(LayoutInfo::PLAIN) => destroy_plain(object, info, depth),
            Some(info) if info.is(LayoutInfo::LIST) => destroy_list(object, info, depth),
            Some(info) => destroy_any(object, info, depth),
        }
    }
}

#[inline(never)]
unsafe fn destroy_plain(object: *mut Header, info: &LayoutInfo, depth: u32) {
    // SAFETY: the object is dead but intact, and its layout says where its counted words are.
    unsafe {
        for slot in object::plain_slots(object, info) {
            if let Some(child) = give_up(*slot) {
                dispatch(child, depth + 1);
            }
        }
        object::free_block(object, info);
    }
}

#[inline(never)]
unsafe fn destroy_list(object: *mut Header, info: &LayoutInfo, depth: u32) {
    // SAFETY: the object is dead but intact, and its layout says what its array is.
    unsafe {
        let Array { data, length, capacity } = object.add(1).cast::<Array>().read();
        if data.is_null() {
            return object::free_block(object, info);
        }
        if info.is(LayoutInfo::LIST_OF_COUNTED) {
            let items = slice::from_raw_parts(data.cast::<u64>(), length as usize);
            if items.len() < 16 || !object::are_small_ints(items) {
                items
                    .iter()
                    .rev()
                    .filter_map(|&item| give_up(item))
                    .for_each(|child| dispatch(child, depth + 1));
            }
        }
        let size = capacity as usize * info.item_size as usize;
        if !object::free_with_items(object, info, data, size) {
            object::free_block(object, info);
            blocks::free(data, size);
        }
    }
}

#[inline(never)]
unsafe fn destroy_builtin(object: *mut Header) {
    // SAFETY: the layout number tells who made the object.
    unsafe {
        match (*object).layout {
            STR_LAYOUT => strings::free(object),
            BIG_INT_LAYOUT => ints::free(object),
            _ => handle::destroy(object),
        }
    }
}

#[inline(never)]
unsafe fn destroy_any(object: *mut Header, info: &LayoutInfo, depth: u32) {
    // SAFETY: the object is dead but intact, so no finaliser of what it holds can reach it.
    unsafe {
        if info.is(LayoutInfo::FINALIZED) && finalizers::resurrects(object, info) {
            return;
        }
        object::for_each_reference(object, info, |slot| {
            if let Some(child) = give_up(*slot) {
                dispatch(child, depth + 1);
            }
        });
        object::free(object, info);
    }
}

#[cold]
#[inline(never)]
unsafe fn destroy_without_recursion(first: *mut Header) {
    let mut references: Vec<u64> = Vec::new();
    let mut next = Some(first);
    while let Some(object) = next {
        // SAFETY: as in `destroy_any`; the object's references move to the list before it is freed.
        unsafe {
            match program::layout((*object).layout) {
                None => destroy_builtin(object),
                Some(info) if info.is(LayoutInfo::FINALIZED) && finalizers::resurrects(object, info) => {}
                Some(info) => {
                    let start = references.len();
                    object::for_each_reference(object, info, |slot| references.push(*slot));
                    references[start..].reverse();
                    object::free(object, info);
                }
            }
        }
        next = std::iter::from_fn(|| references.pop()).find_map(give_up);
    }
}
