//! Allocation and reference counts.

pub mod audit;
mod blocks;
mod collector;
mod destroy;
mod finalizers;
pub mod handle;
mod object;
mod pages;
pub mod reserve;
pub mod system;

pub use blocks::{allocate, free, try_allocate, try_reallocate};
pub use collector::pyrt_collect_cycles as collect_cycles;

use crate::abi::{self, Header};

/// Adds a reference to a counted word, and gives it back.
#[inline(always)]
pub fn retain(word: u64) -> u64 {
    if abi::is_pointer(word) {
        // SAFETY: a counted word that is a pointer points to a live header.
        unsafe { (*(word as *mut Header)).count += 1 };
    }
    word
}

/// A new reference to the living object at this address.
#[unsafe(no_mangle)]
extern "C" fn pyrt_object_at(address: u64) -> u64 {
    retain(address)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_is_only_reference(object: &Header) -> bool {
    object.count == 1
}

/// Gives up a reference to a counted word.
#[inline(always)]
pub fn release(word: u64) {
    if let Some(object) = give_up(word) {
        // SAFETY: that was the last reference.
        unsafe { destroy::pyrt_destroy(object) }
    }
}

/// Takes a reference away, and gives the object if it was the last.
#[inline(always)]
fn give_up(word: u64) -> Option<*mut Header> {
    if !abi::is_pointer(word) {
        return None;
    }
    let object = word as *mut Header;
    // SAFETY: a counted word that is a pointer points to a live header.
    let count = unsafe { &mut (*object).count };
    *count -= 1;
    (*count == 0).then_some(object)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_retain(word: u64) {
    retain(word);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_release(word: u64) {
    release(word);
}

/// Makes a value that was computed at start-up live for ever.
#[unsafe(no_mangle)]
extern "C" fn pyrt_make_constant(word: u64) {
    if abi::is_pointer(word) {
        // SAFETY: a counted word that is a pointer points to a live header.
        unsafe { (*(word as *mut Header)).count = abi::CONSTANT_COUNT };
    }
    audit::forget_all();
}
