//! Frees cycles, by trial deletion over the tracked objects.
//!
//! Taking away the references that tracked objects hold to each other leaves a count only on those that
//! something else refers to. What cannot be reached from these is garbage.

use std::collections::BinaryHeap;

use super::{finalizers, object, pages, release, reserve, retain};
use crate::abi::{FIRST_TRACKED_LIST, Header, LayoutInfo, NONE};
use crate::errors::traceback;
use crate::global::Global;
use crate::program;

/// Marks in the layout number of a header. They are all gone again before any other code runs.
const CANDIDATE: u32 = 1 << 31;
const REACHED: u32 = 1 << 30;

/// How much the tracked heap grows, in bytes, before the first collection and at least between two.
const LEAST_GROWTH: usize = 512 << 10;
/// Growth of the rest of the heap counts for less, but garbage may be what holds it.
const UNTRACKED_DISCOUNT: usize = 8;

static IS_ENABLED: Global<bool> = Global::new(true);
static IS_RUNNING: Global<bool> = Global::new(false);
/// The growth that is left before the next collection.
static BUDGET: Global<usize> = Global::new(LEAST_GROWTH);
static LEFT: Global<Vec<u64>> = Global::new(Vec::new());

/// For a dying object that in CPython would be in a cycle. Unless the collector is off, now is as good a time as any.
#[unsafe(no_mangle)]
extern "C" fn pyrt_leave_to_collector(garbage: u64) {
    LEFT.with(|left| left.extend((!IS_ENABLED.get()).then(|| retain(garbage))));
}

pub fn note_untracked(size: usize) {
    BUDGET.set(BUDGET.get().saturating_sub(size / UNTRACKED_DISCOUNT));
}

/// Called before the tracked heap grows by this much. It may collect.
pub fn note_tracked(size: usize) {
    BUDGET.set(BUDGET.get().saturating_sub(size));
    if BUDGET.get() == 0 && IS_ENABLED.get() {
        collect_if_there_is_room();
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_collect_cycles() -> i64 {
    collect() as i64
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_collector_enabled() -> bool {
    IS_ENABLED.get()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_collector_enabled(enabled: bool) {
    IS_ENABLED.set(enabled);
}

/// A collection needs two lists of the objects, and could not raise `MemoryError`.
#[cold]
fn collect_if_there_is_room() {
    let needed = 2 * size_of::<*mut Header>() * object::most_tracked();
    if reserve::has_room(needed) { _ = collect() } else { BUDGET.set(needed / 2) }
}

/// Gives the number of objects that it freed.
#[cold]
fn collect() -> usize {
    if IS_RUNNING.replace(true) {
        return 0;
    }
    LEFT.replace(Vec::new()).into_iter().for_each(release);
    let mut objects = object::tracked();
    let examined = objects.len();
    // SAFETY: the objects are alive, and are held whenever other code can run.
    let (live_bytes, freed) = unsafe {
        let live_bytes = keep_unreachable(&mut objects, 0);
        objects.iter().for_each(|&object| _ = retain(object as u64));
        finalize(&mut objects);
        objects.iter().for_each(|&object| clear(object));
        (live_bytes, objects.len())
    };
    objects.into_iter().for_each(|object| release(object as u64));
    if freed > 0 {
        pages::sweep(FIRST_TRACKED_LIST..2 * FIRST_TRACKED_LIST);
    }
    // Waiting in proportion to what survives keeps the total cost linear. A program that makes
    // little cyclic garbage waits longer.
    let patience = if freed < examined / 16 { 2 } else { 1 };
    BUDGET.set(LEAST_GROWTH.max(live_bytes * patience));
    IS_RUNNING.set(false);
    freed
}

/// Runs the finalisers of the garbage, oldest first, and lets go of what they resurrect.
unsafe fn finalize(garbage: &mut Vec<*mut Header>) {
    // SAFETY: the caller holds one reference to each object.
    unsafe {
        let numbered = |&object| Some((finalizers::due(object)?, object));
        let due: BinaryHeap<_> = garbage.iter().filter_map(numbered).collect();
        if due.is_empty() {
            return;
        }
        // A heap sorts with far less code than `sort`, and this is linked into every program.
        finalizers::run_all(due.into_sorted_vec().into_iter().map(|(_, object)| object));
        let held = garbage.clone();
        keep_unreachable(garbage, 1);
        garbage.iter().for_each(|&object| _ = retain(object as u64));
        held.into_iter().for_each(|object| release(object as u64));
    }
}

/// Leaves in the list only what nothing outside it can reach, apart from `held` references to each.
/// Gives a measure of the rest, in bytes.
unsafe fn keep_unreachable(objects: &mut Vec<*mut Header>, held: u32) -> usize {
    let mut live_bytes = 0;
    let mut reached = Vec::with_capacity(objects.len());
    // SAFETY: the objects and all that they refer to are alive, and no other code runs.
    unsafe {
        for &object in objects.iter() {
            (*object).layout |= CANDIDATE;
        }
        for &object in objects.iter() {
            for_each_candidate_in(object, |child| (*child).count -= 1);
        }
        for &root in objects.iter() {
            if (*root).count == held || (*root).layout & REACHED != 0 {
                continue;
            }
            (*root).layout |= REACHED;
            reached.push(root);
            while let Some(object) = reached.pop() {
                let slots = for_each_candidate_in(object, |child| {
                    (*child).count += 1;
                    if (*child).layout & REACHED == 0 {
                        (*child).layout |= REACHED;
                        reached.push(child);
                    }
                });
                live_bytes += (info(object).size as usize).max(slots * 8);
            }
        }
        for &object in objects.iter().filter(|&&object| (*object).layout & REACHED == 0) {
            for_each_candidate_in(object, |child| (*child).count += 1);
        }
        objects.retain(|&object| {
            let is_garbage = (*object).layout & REACHED == 0;
            (*object).layout &= !(CANDIDATE | REACHED);
            is_garbage
        });
    }
    live_bytes
}

#[inline(always)]
unsafe fn info(object: *mut Header) -> &'static LayoutInfo {
    // SAFETY: a tracked object has one of the program's layouts.
    unsafe { program::layout((*object).layout & !(CANDIDATE | REACHED)).unwrap_unchecked() }
}

#[inline(always)]
unsafe fn for_each_candidate_in(object: *mut Header, mut visit: impl FnMut(*mut Header)) -> usize {
    // SAFETY: the object is alive, and so is all that it refers to.
    unsafe {
        object::for_each_reference(object, info(object), |slot| {
            let child = *slot as *mut Header;
            if (*child).layout & CANDIDATE != 0 {
                visit(child);
            } else {
                traceback::kept_by(child)
                    .filter(|&kept| (*kept).layout & CANDIDATE != 0)
                    .for_each(&mut visit);
            }
        })
    }
}

/// Releases everything that a piece of garbage refers to.
unsafe fn clear(object: *mut Header) {
    // SAFETY: the caller holds the object, and nothing that can still run is able to reach it.
    unsafe { object::for_each_reference(object, info(object), |slot| release(slot.replace(NONE))) };
}
