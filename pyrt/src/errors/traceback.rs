//! The sites that an exception has passed, innermost first.
//!
//! An instance's `traceback` word is `None`, an `int` with up to three sites packed in it, or a handle to
//! a [`Trace`]. So an exception that is caught near where it was raised allocates nothing here.

use std::borrow::Cow;
use std::fmt::Write;

use super::chain::with_header;
use super::shared_frames::last_holder;
use crate::abi::{self, Header, NONE};
use crate::global::Global;
use crate::memory::{handle, release, retain};
use crate::{program, strings};

const PACKED_BITS: u32 = 20;
const PACKED_MASK: u64 = (1 << PACKED_BITS) - 1;
/// CPython shows this many frames, the innermost.
const MOST_FRAMES: usize = 1000;
/// It shows a line that repeats this many times, and then counts the rest.
const MOST_REPEATS: usize = 3;

#[derive(Default)]
pub struct Trace {
    /// First, so that a traceback stops being a holder before any finaliser runs.
    pub holder: Option<super::frames::Holder>,
    pub sites: Vec<u32>,
    /// The variables of those frames whose death a finaliser can tell.
    pub locals: Vec<Local>,
    /// What the program has been given as the `__traceback__` with just these sites.
    pub object: Option<Local>,
    /// Whether the variables of further frames go to the exception's context.
    pub is_sharing: bool,
}

/// An owned counted word.
pub struct Local(pub u64);

impl Drop for Local {
    fn drop(&mut self) {
        release(self.0);
    }
}

/// A line of CPython's code. Such sites are numbered down from the greatest.
#[derive(PartialEq)]
pub struct Frame {
    pub file: String,
    pub line: usize,
    pub function: String,
}

static FOREIGN: Global<Vec<Frame>> = Global::new(Vec::new());

impl Frame {
    pub fn site(self) -> u32 {
        let index = FOREIGN.with(|frames| {
            frames.iter().position(|known| *known == self).unwrap_or_else(|| {
                frames.push(self);
                frames.len() - 1
            })
        });
        !(index as u32)
    }

    fn text(&self) -> String {
        let Self { file, line, function } = self;
        let source = std::fs::read_to_string(file).unwrap_or_default();
        let quoted = source.lines().nth(line.wrapping_sub(1)).map(|text| format!("    {}\n", text.trim()));
        format!("  File \"{file}\", line {line}, in {function}\n{}", quoted.unwrap_or_default())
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
    // SAFETY: no other code runs before the last use.
    let trace = unsafe { own_trace(exception) };
    trace.object.take_if(|_| !outer.sites.is_empty());
    trace.sites.append(&mut outer.sites);
    // SAFETY: no other code runs, and `trace` is not used again.
    unsafe { own_trace(last_holder(exception)) }.locals.append(&mut outer.locals);
}

/// The exception's traceback, in a handle that nothing else refers to.
///
/// # Safety
/// The result is not used after the traceback may have been replaced.
pub(super) unsafe fn own_trace<'a>(exception: u64) -> &'a mut Trace {
    let old = with_header(exception, |header| header.traceback);
    // SAFETY: a traceback that is a pointer is such a handle.
    let is_own = abi::is_pointer(old) && unsafe { (*(old as *const Header)).count == 1 };
    // A shared traceback stays alive inside the new one.
    let new = if is_own {
        old
    } else {
        new_handle(Trace { sites: sites(old), locals: vec![Local(old)], ..Trace::default() })
    };
    with_header(exception, |header| header.traceback = new);
    // SAFETY: as above, and nothing else refers to it.
    unsafe { handle::get::<Trace>(new) }
}

fn new_handle(trace: Trace) -> u64 {
    let word = handle::new(trace);
    // SAFETY: a handle starts with a header.
    unsafe { (*(word as *mut Header)).layout = abi::TRACEBACK_LAYOUT };
    word
}

/// The objects that a traceback keeps alive, if `object` is one and has a single owner. They can lead back
/// to the exception, so the collector counts them as that owner's references.
///
/// # Safety
/// The object is alive, and no other code runs while the result is in use.
#[inline(always)]
pub unsafe fn kept_by(object: *mut Header) -> impl Iterator<Item = *mut Header> {
    // SAFETY: the layout number says that it is such a handle.
    let locals: &[Local] = unsafe {
        if (*object).layout == abi::TRACEBACK_LAYOUT && (*object).count == 1 {
            &handle::get::<Trace>(object as u64).locals
        } else {
            &[]
        }
    };
    locals.iter().filter(|local| abi::is_pointer(local.0)).map(|local| local.0 as *mut Header)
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

fn sites(traceback: u64) -> Vec<u32> {
    match traceback {
        NONE => Vec::new(),
        // SAFETY: a traceback that is a pointer is such a handle.
        _ if abi::is_pointer(traceback) => unsafe { handle::get::<Trace>(traceback) }.sites.clone(),
        _ => {
            let fields = (0..3).rev().map(|at| (traceback >> (1 + at * PACKED_BITS) & PACKED_MASK) as u32);
            fields.filter_map(|field| field.checked_sub(1)).collect()
        }
    }
}

fn text_of(&site: &u32) -> Cow<'static, str> {
    match program::sites().get(site as usize) {
        Some(text) => String::from_utf8_lossy(text),
        None => FOREIGN.with(|frames| frames[!site as usize].text()).into(),
    }
}

/// Every frame that the exception has passed, innermost first.
pub fn all_frames(exception: u64) -> String {
    sites(with_header(exception, |header| header.traceback)).iter().map(text_of).collect()
}

pub fn render(trace: &[u32]) -> String {
    if trace.is_empty() {
        return String::new();
    }
    let frames: Vec<_> = trace.iter().take(MOST_FRAMES).rev().map(text_of).collect();
    let mut report = String::from("Traceback (most recent call last):\n");
    for repeats in frames.chunk_by(|a, b| a == b) {
        report += &repeats[0].repeat(repeats.len().min(MOST_REPEATS));
        if let more @ 1.. = repeats.len().saturating_sub(MOST_REPEATS) {
            let plural = if more == 1 { "" } else { "s" };
            let _ = writeln!(report, "  [Previous line repeated {more} more time{plural}]");
        }
    }
    report
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_traceback_text(exception: u64) -> u64 {
    strings::from_utf8(&render(&sites(with_header(exception, |header| header.traceback))))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_has_traceback(exception: u64) -> bool {
    with_header(exception, |header| header.traceback != NONE)
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_clear_traceback(exception: u64) {
    release(with_header(exception, |header| std::mem::replace(&mut header.traceback, NONE)));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_share_traceback(exception: u64) -> u64 {
    handle::new(Local(retain(with_header(exception, |header| header.traceback))))
}

/// For a part of a group, which has the group's traceback and may outlive it.
#[unsafe(no_mangle)]
extern "C" fn pyrt_copy_held_locals(group: u64, part: u64) {
    // SAFETY: no other code runs meanwhile, and the first traceback is done with before the second is taken.
    unsafe {
        let locals: Vec<_> = own_trace(group).locals.iter().map(|local| Local(retain(local.0))).collect();
        own_trace(part).locals.extend(locals);
    }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_traceback_sites(exception: u64) -> u64 {
    handle::new(sites(with_header(exception, |header| header.traceback)))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_adopt_traceback(exception: u64, object: u64) -> u64 {
    // SAFETY: no other code runs meanwhile.
    unsafe { own_trace(exception) }.object.get_or_insert_with(|| Local(retain(object))).0
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_traceback(exception: u64, object: u64, sites: u64) {
    // SAFETY: no other code runs meanwhile.
    if unsafe { own_trace(exception) }.object.as_ref().is_some_and(|known| known.0 == object) {
        return;
    }
    // SAFETY: `pyrt_traceback_sites` made the handle.
    let sites = unsafe { handle::get::<Vec<u32>>(sites) }.clone();
    let new = new_handle(Trace { sites, object: Some(Local(retain(object))), ..Trace::default() });
    release(with_header(exception, |header| std::mem::replace(&mut header.traceback, new)));
}
