//! What happens when a count reaches zero.
//!
//! An object's finaliser runs first, and then what it refers to dies, depth first, as in CPython.

use super::{finalizers, give_up, handle, object};
use crate::abi::{BIG_INT_LAYOUT, Header, LayoutInfo, STR_LAYOUT};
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

/// Strings die most often, and need none of the registers that the other paths save.
#[inline(always)]
unsafe fn dispatch(object: *mut Header, depth: u32) {
    // SAFETY: the object is dead, and its layout number tells what it is.
    unsafe { if (*object).layout == STR_LAYOUT { strings::free(object) } else { destroy(object, depth) } }
}

#[inline(never)]
unsafe fn destroy(mut object: *mut Header, depth: u32) {
    // SAFETY: the object is dead but intact, and its layout says where its counted words are.
    unsafe {
        loop {
            let Some(info) = program::layout((*object).layout) else { return destroy_builtin(object) };
            if !info.is(LayoutInfo::PLAIN) || depth > DEEPEST_RECURSION {
                return destroy_any(object, info, depth);
            }
            // The last child to die is handled by the loop, so that a chain needs no stack.
            let mut waiting = None;
            let mut words = info.counted_words;
            while words != 0 {
                let word = *object.cast::<u64>().add(1 + words.trailing_zeros() as usize);
                if let Some(child) = give_up(word)
                    && let Some(earlier) = waiting.replace(child)
                {
                    destroy(earlier, depth + 1);
                }
                words &= words - 1;
            }
            object::free_block(object, info);
            let Some(child) = waiting else { return };
            object = child;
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
        if depth > DEEPEST_RECURSION {
            return destroy_without_recursion(object);
        }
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
