//! Runs each object's finaliser at most once.

use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{object, release, retain};
use crate::abi::{self, Header, LayoutInfo};
use crate::global::Global;
use crate::{errors, program};

/// Takes the place of an object's serial number once its finaliser has been called.
const ALREADY_RUN: u64 = 0;

static LAST_SERIAL: Global<u64> = Global::new(ALREADY_RUN);

/// How many objects have a finaliser that has yet to run.
static DUE: Global<usize> = Global::new(0);

static RELEASED_AFTERWARDS: Global<u64> = Global::new(abi::NONE);

pub fn next_serial() -> u64 {
    DUE.set(DUE.get() + 1);
    LAST_SERIAL.set(LAST_SERIAL.get() + 1);
    LAST_SERIAL.get()
}

fn serial_slot(object: *mut Header, info: &LayoutInfo) -> *mut u64 {
    object.wrapping_byte_add(info.fields_end as usize).cast()
}

/// The object's place in the order of creation, if it has a finaliser that has yet to run.
///
/// # Safety
/// The object is alive.
pub unsafe fn due(object: *mut Header) -> Option<u64> {
    // SAFETY: an object with a finaliser has a serial number.
    unsafe {
        let info = program::layout((*object).layout).filter(|info| info.is(LayoutInfo::FINALIZED))?;
        Some(*serial_slot(object, info)).filter(|&serial| serial != ALREADY_RUN)
    }
}

/// # Safety
/// The caller holds a reference to the object, whose layout this is and has a finaliser.
#[inline(never)]
unsafe fn run(object: *mut Header, info: &LayoutInfo) {
    // SAFETY: as the caller promises.
    unsafe {
        if serial_slot(object, info).replace(ALREADY_RUN) != ALREADY_RUN {
            DUE.set(DUE.get() - 1);
            errors::set_aside_during(|| info.finalizer_code()(object));
        }
    }
}

/// Finalises a dying object, and tells whether that made a new reference to it.
///
/// # Safety
/// Its count is zero, and its layout, which this is, has a finaliser.
#[inline(never)]
pub unsafe fn resurrects(object: *mut Header, info: &LayoutInfo) -> bool {
    // SAFETY: the object is intact, and this function holds a reference during the call.
    unsafe {
        (*object).count = 1;
        let outer = RELEASED_AFTERWARDS.replace(abi::NONE);
        run(object, info);
        (*object).count -= 1;
        let is_alive = (*object).count != 0;
        release(RELEASED_AFTERWARDS.replace(outer));
        is_alive
    }
}

/// For the finaliser of an object whose count reached zero. If that makes new references to the object, and `word`
/// leads to the last of them, the object dies at that point in the release.
#[unsafe(no_mangle)]
extern "C" fn pyrt_release_after_finalizer(word: u64) {
    release(RELEASED_AFTERWARDS.replace(retain(word)));
}

/// # Safety
/// The caller holds a reference to each object.
pub unsafe fn run_all(objects: impl Iterator<Item = *mut Header>) {
    for object in objects {
        // SAFETY: as the caller promises.
        unsafe {
            if let Some(info) =
                program::layout((*object).layout).filter(|info| info.is(LayoutInfo::FINALIZED))
            {
                run(object, info);
            }
        }
    }
}

/// What the program's variables hold at exit, in their order.
static SURVIVORS: Global<Vec<*mut Header>> = Global::new(Vec::new());

#[unsafe(no_mangle)]
extern "C" fn pyrt_note_survivor(word: u64) {
    SURVIVORS.with(|roots| roots.extend(abi::is_pointer(word).then_some(word as *mut Header)));
}

/// In CPython a module's variables are in a cycle with its functions, so its collector finalises what they hold. It
/// has just put those objects in the order in which it found them, breadth first. If `keeps_age`, it has moved only
/// the ones that are older than their holders.
#[unsafe(no_mangle)]
extern "C" fn pyrt_finalize_survivors(keeps_age: bool) {
    let mut waiting: VecDeque<_> = SURVIVORS.replace(Vec::new()).into_iter().map(|root| (root, 0)).collect();
    let (mut seen, mut found) = (FxHashSet::with_hasher(FxBuildHasher), BinaryHeap::new());
    // SAFETY: no other code runs during the walk, and what it finds is held while finalisers run.
    unsafe {
        while let Some((object, holder)) = waiting.pop_front() {
            waiting.extend(errors::traceback::kept_by(object).map(|kept| (kept, holder)));
            let Some(info) = program::layout((*object).layout) else { continue };
            if info.is(LayoutInfo::PLAIN) || !seen.insert(object) {
                continue;
            }
            let mut age = holder;
            if let Some(serial) = due(object) {
                age =
                    if keeps_age && serial > holder { serial } else { LAST_SERIAL.get() + seen.len() as u64 };
                found.push((age, retain(object as u64) as *mut Header));
            }
            object::for_each_reference(object, info, |slot| waiting.push_back((*slot as *mut Header, age)));
        }
        let found = found.into_sorted_vec();
        if DUE.get() > found.len() {
            // The others are in cycles that are garbage already.
            super::collect_cycles();
        }
        run_all(found.iter().map(|&(_, object)| object));
        found.into_iter().for_each(|(_, object)| release(object as u64));
    }
}
