//! Runs each object's finaliser at most once.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{object, release, retain};
use crate::abi::{self, Header, LayoutInfo};
use crate::global::Global;
use crate::{errors, program};

/// Takes the place of an object's serial number once its finaliser has been called.
const ALREADY_RUN: u64 = 0;

static LAST_SERIAL: Global<u64> = Global::new(ALREADY_RUN);

pub fn next_serial() -> u64 {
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
unsafe fn run(object: *mut Header, info: &LayoutInfo) {
    // SAFETY: as the caller promises.
    unsafe {
        if serial_slot(object, info).replace(ALREADY_RUN) != ALREADY_RUN {
            errors::set_aside_during(|| info.finalizer_code()(object));
        }
    }
}

/// Finalises a dying object, and tells whether that made a new reference to it.
///
/// # Safety
/// Its count is zero, and its layout, which this is, has a finaliser.
pub unsafe fn resurrects(object: *mut Header, info: &LayoutInfo) -> bool {
    // SAFETY: the object is intact, and this function holds a reference during the call.
    unsafe {
        (*object).count = 1;
        run(object, info);
        (*object).count -= 1;
        (*object).count != 0
    }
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

/// Runs the finalisers of all that `root` reaches, in the order in which releasing it would.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_finalize_reachable(root: u64) {
    let mut seen = FxHashSet::with_hasher(FxBuildHasher);
    let mut waiting = Vec::from_iter(abi::is_pointer(root).then_some(root as *mut Header));
    let mut found = Vec::new();
    // SAFETY: no other code runs during the walk, and what it finds is held while finalisers run.
    unsafe {
        while let Some(object) = waiting.pop() {
            waiting.extend(errors::traceback::kept_by(object));
            let Some(info) = program::layout((*object).layout) else { continue };
            if !info.is(LayoutInfo::PLAIN) && seen.insert(object) {
                if due(object).is_some() {
                    found.push(retain(object as u64) as *mut Header);
                }
                let start = waiting.len();
                object::for_each_reference(object, info, |slot| waiting.push(*slot as *mut Header));
                waiting[start..].reverse();
            }
        }
        run_all(found.iter().copied());
    }
    found.into_iter().for_each(|object| release(object as u64));
}
