//! The parts of the library's containers that do not depend on the type of their items.

use rustc_hash::FxHashMap;

use crate::errors::{self, ErrorKind};
use crate::global::Global;
use crate::memory::{handle, release, reserve, retain};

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

#[unsafe(no_mangle)]
extern "C" fn pyrt_single_to_bits(value: f64) -> i64 {
    (value as f32).to_bits().into()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_single_from_bits(bits: i64) -> f64 {
    f32::from_bits(bits as u32).into()
}

/// The objects that a deep copy has met, each with its copy. It owns a reference to both.
///
/// Then those whose copies are complete, in order, if a finaliser could tell. CPython lets go of them from the last.
#[derive(Default)]
struct Copies(FxHashMap<u64, u64>, Vec<u64>);

/// The bytes that a full table needs for each entry in order to grow.
const GROWN_ENTRY_SIZE: usize = 40;

impl Drop for Copies {
    fn drop(&mut self) {
        for (&original, &duplicate) in &self.0 {
            release(original);
            release(duplicate);
        }
        self.1.iter().rev().for_each(|&original| release(original));
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_copies_new() -> u64 {
    handle::new(Copies::default())
}

/// # Safety
/// `copies` came from `pyrt_copies_new`.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_copies_find(copies: u64, original: u64) -> u64 {
    // SAFETY: the caller's promise.
    unsafe { handle::get::<Copies>(copies) }.0.get(&original).copied().unwrap_or(0)
}

/// # Safety
/// `copies` came from `pyrt_copies_new`.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_copies_add(copies: u64, original: u64, duplicate: u64) {
    // SAFETY: the caller's promise.
    let table = unsafe { &mut handle::get::<Copies>(copies).0 };
    if table.len() == table.capacity() && !reserve::has_room(GROWN_ENTRY_SIZE * table.len()) {
        return errors::fail(ErrorKind::MemoryError, "");
    }
    table.entry(original).or_insert_with(|| {
        retain(original);
        retain(duplicate)
    });
}

/// # Safety
/// `copies` came from `pyrt_copies_new`.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_copies_finish(copies: u64, original: u64) {
    // SAFETY: the caller's promise.
    unsafe { handle::get::<Copies>(copies) }.1.push(retain(original));
}
