//! The parts of the library's containers that do not depend on the type of their items.

use std::slice;

use crate::global::Global;

/// The addresses of the containers whose `repr` is running, outermost first.
static SHOWING: Global<Vec<i64>> = Global::new(Vec::new());

#[unsafe(no_mangle)]
extern "C" fn pyrt_repr_enter(container: i64) -> bool {
    SHOWING.with(|showing| {
        let is_new = !showing.contains(&container);
        if is_new {
            showing.push(container);
        }
        is_new
    })
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_repr_leave() {
    SHOWING.with(Vec::pop);
}

/// # Safety
/// `words` points to `count` words, unless `count` is zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_sort_words(words: *mut i64, count: usize) {
    if count > 1 {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts_mut(words, count) }.sort_unstable();
    }
}

/// # Safety
/// `pairs` points to `count` pairs of words, unless `count` is zero.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_sort_word_pairs(pairs: *mut [i64; 2], count: usize) {
    if count > 1 {
        // SAFETY: the caller's promise.
        unsafe { slice::from_raw_parts_mut(pairs, count) }.sort_by_key(|pair| pair[0]);
    }
}
