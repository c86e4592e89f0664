//! The sites that an exception has passed, innermost first.
//!
//! An instance's `traceback` word is `None`, an `int` with up to three sites packed in it, a handle to a
//! [`Trace`], or the `__traceback__` object that has taken that handle over. So an exception that is caught near
//! where it was raised allocates nothing here, and a handle has one owner.

use std::iter::successors;

use super::chain::with_header;
use super::frames::Holder;
use super::shared_frames::{Sharing, last_holder};
use crate::abi::{self, Header, NONE, TracebackObject};
use crate::global::Global;
use crate::memory::{handle, release, retain};

const PACKED_BITS: u32 = 20;
const PACKED_MASK: u64 = (1 << PACKED_BITS) - 1;

/// Past this depth, the variables of a dying traceback wait until the outermost one is done.
const DEEPEST_RECURSION: u32 = 200;

#[derive(Default)]
pub struct Trace {
    pub holder: Option<Holder>,
    /// The traceback of the frames before these, if it had to stay as it was.
    pub inner: Option<Local>,
    pub sites: Vec<u32>,
    /// The variables of those frames whose death a finaliser can tell.
    pub locals: Vec<Local>,
    pub sharing: Sharing,
}

impl Drop for Trace {
    fn drop(&mut self) {
        static DEPTH: Global<u32> = Global::new(0);
        static WAITING: Global<Vec<Local>> = Global::new(Vec::new());
        if self.inner.is_none() && self.locals.is_empty() {
            return;
        }
        let mut heir = Trace::default();
        if let Some(holder) = self.holder.take() {
            // SAFETY: it is dropped in place, as this returns.
            unsafe { holder.pass_to(&raw mut heir) };
        }
        let kept = self.inner.take().into_iter().chain(self.locals.drain(..));
        let depth = DEPTH.get();
        if depth > DEEPEST_RECURSION {
            return WAITING.with(|waiting| waiting.extend(kept.rev()));
        }
        DEPTH.set(depth + 1);
        kept.for_each(drop);
        while depth == 0 && WAITING.with(Vec::pop).is_some() {}
        DEPTH.set(depth);
    }
}

/// An owned counted word.
pub struct Local(pub u64);

impl Clone for Local {
    fn clone(&self) -> Self {
        Self(retain(self.0))
    }
}

impl Drop for Local {
    fn drop(&mut self) {
        release(self.0);
    }
}

/// Moves the outer frames into an exception's traceback.
pub fn extend(exception: u64, outer: &mut Trace) {
    let old = with_header(exception, |header| header.traceback);
    if outer.locals.is_empty()
        && let Some(packed) = pack(old, &outer.sites)
    {
        outer.sites.clear();
        return with_header(exception, |header| header.traceback = packed);
    }
    if !outer.sites.is_empty() {
        make_extensible(exception);
    }
    let context = last_holder(exception);
    // SAFETY: no other code runs, and the first traceback is done with before the second is taken.
    unsafe {
        if context != exception {
            trace_of(context).locals.extend(outer.locals.iter().cloned());
        }
        let trace = trace_of(exception);
        trace.sites.append(&mut outer.sites);
        trace.locals.append(&mut outer.locals);
    }
}

/// Starts a new traceback if the program has the present one, or if that holds another chain of frames.
fn make_extensible(exception: u64) {
    let old = with_header(exception, |header| header.traceback);
    if !abi::is_pointer(old) {
        return;
    }
    // SAFETY: the exception holds it, and no other code runs.
    let (count, inner) = unsafe { ((*(old as *const Header)).count, trace_in(old)) };
    let new = if count == 1 && inner.holder.as_ref().is_none_or(Holder::is_in_current_chain) {
        // SAFETY: as above.
        let handle = retain(unsafe { handle_in(old) });
        release(old);
        handle
    } else {
        let handle = new_handle();
        // SAFETY: nothing else refers to it.
        let outer = unsafe { trace_in(handle) };
        (outer.inner, outer.sharing) = (Some(Local(old)), inner.sharing);
        handle
    };
    with_header(exception, |header| header.traceback = new);
}

/// # Safety
/// The word is a live traceback that is a pointer.
unsafe fn handle_in(traceback: u64) -> u64 {
    // SAFETY: a pointer that is not such a handle is such an object.
    unsafe {
        let is_handle = (*(traceback as *const Header)).layout == abi::TRACEBACK_LAYOUT;
        if is_handle { traceback } else { (*(traceback as *const TracebackObject)).trace }
    }
}

/// # Safety
/// The word is a traceback that is a pointer, and no other code runs while the result is in use.
unsafe fn trace_in<'a>(traceback: u64) -> &'a mut Trace {
    // SAFETY: as the caller promises.
    unsafe { handle::get::<Trace>(handle_in(traceback)) }
}

/// The exception's traceback, which it unpacks.
///
/// # Safety
/// No other code runs while the result is in use.
pub(super) unsafe fn trace_of<'a>(exception: u64) -> &'a mut Trace {
    let old = with_header(exception, |header| header.traceback);
    let new = if abi::is_pointer(old) { old } else { new_handle() };
    with_header(exception, |header| header.traceback = new);
    // SAFETY: as the caller promises.
    let trace = unsafe { trace_in(new) };
    if new != old {
        trace.sites = sites(old);
    }
    trace
}

fn new_handle() -> u64 {
    let word = handle::new(Trace::default());
    // SAFETY: a handle starts with a header.
    unsafe { (*(word as *mut Header)).layout = abi::TRACEBACK_LAYOUT };
    word
}

/// The objects that a traceback keeps alive, if `object` is the handle of one and has a single owner. They can
/// lead back to that owner, so the collector counts them as its references.
///
/// # Safety
/// The object is alive, and no other code runs while the result is in use.
#[inline(always)]
pub unsafe fn kept_by(object: *mut Header) -> impl Iterator<Item = *mut Header> {
    // SAFETY: the layout number says that it is such a handle.
    let open = |object: *mut Header| unsafe {
        let is_own = (*object).layout == abi::TRACEBACK_LAYOUT && (*object).count == 1;
        is_own.then(|| &*handle::get::<Trace>(object as u64))
    };
    let parts = successors(open(object), move |trace| open(trace.inner.as_ref()?.0 as *mut Header));
    let words = parts.flat_map(|trace| trace.inner.iter().chain(&trace.locals)).map(|local| local.0);
    let objects = words.filter(|&word| abi::is_pointer(word)).map(|word| word as *mut Header);
    objects.filter(move |&kept| open(kept).is_none())
}

/// Each site takes a field that holds its number plus one. The outermost is lowest.
fn pack(old: u64, outer: &[u32]) -> Option<u64> {
    let mut packed = match old {
        NONE if outer.is_empty() => return Some(NONE),
        NONE => 0,
        _ if abi::is_pointer(old) => return None,
        _ => old >> 1,
    };
    for &site in outer {
        if packed >> (2 * PACKED_BITS) != 0 || u64::from(site) >= PACKED_MASK {
            return None;
        }
        packed = packed << PACKED_BITS | (u64::from(site) + 1);
    }
    Some(packed << 1 | 1)
}

pub(super) fn sites_of(exception: u64) -> Vec<u32> {
    sites(with_header(exception, |header| header.traceback))
}

fn sites(traceback: u64) -> Vec<u32> {
    match traceback {
        NONE => Vec::new(),
        _ if abi::is_pointer(traceback) => {
            // SAFETY: each is held by the one before it, and no other code runs.
            let open = |word| unsafe { &*trace_in(word) };
            let inner = |trace: &&Trace| trace.inner.as_ref().map(|inner| open(inner.0));
            let parts: Vec<_> = successors(Some(open(traceback)), inner).collect();
            parts.into_iter().rev().flat_map(|part| &part.sites).copied().collect()
        }
        _ => {
            let fields = (0..3).rev().map(|at| (traceback >> (1 + at * PACKED_BITS) & PACKED_MASK) as u32);
            fields.filter_map(|field| field.checked_sub(1)).collect()
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_has_traceback(exception: u64) -> bool {
    with_header(exception, |header| header.traceback != NONE)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_traceback(exception: u64, object: u64) {
    retain(object);
    release(with_header(exception, |header| std::mem::replace(&mut header.traceback, object)));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_traceback_frames(exception: u64) -> u64 {
    // SAFETY: the exception holds its traceback, and no other code runs.
    unsafe {
        trace_of(exception);
        retain(handle_in(with_header(exception, |header| header.traceback)))
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_adopt_traceback(exception: u64, object: u64) -> u64 {
    let old = with_header(exception, |header| header.traceback);
    // SAFETY: `pyrt_traceback_frames` has unpacked it.
    if unsafe { handle_in(old) } != old {
        return old;
    }
    pyrt_set_traceback(exception, object);
    object
}
