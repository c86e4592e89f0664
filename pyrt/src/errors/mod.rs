//! The exception that is pending, and the one that is being handled.

mod chain;
mod frames;
pub mod report;
mod shared_frames;
pub mod traceback;

use self::traceback::{Local, Trace};
pub use crate::abi::ErrorKind;
use crate::abi::NONE;
use crate::global::Global;
use crate::memory::{release, retain};
use crate::start::write_error;
use crate::{streams, strings};

/// The `kind` of a pending instance.
const INSTANCE: i64 = -1;

/// In the order of `ErrorKind`.
const KIND_NAMES: [&str; 12] = [
    "TypeError",
    "ValueError",
    "IndexError",
    "AttributeError",
    "NameError",
    "UnboundLocalError",
    "ZeroDivisionError",
    "OverflowError",
    "RuntimeError",
    "RecursionError",
    "MemoryError",
    "KeyboardInterrupt",
];

#[derive(Clone, Copy)]
struct Pending {
    /// An `ErrorKind`, or `INSTANCE`.
    kind: i64,
    /// The message, or the instance.
    value: u64,
    /// What was being handled when a kind was raised, for the instance that may be made later.
    context: u64,
}

const NOTHING: Pending = Pending { kind: INSTANCE, value: NONE, context: NONE };

/// Generated code tests this after each extern that may raise.
#[unsafe(export_name = "pyrt_is_pending")]
static IS_PENDING: Global<bool> = Global::new(false);
static PENDING: Global<Pending> = Global::new(NOTHING);
/// The frames that the pending exception has passed since it was last caught, innermost first.
static TRACE: Global<Trace> = Global::new(Trace {
    holder: None,
    inner: None,
    sites: Vec::new(),
    locals: Vec::new(),
    sharing: shared_frames::Sharing::No,
});
static HANDLED: Global<u64> = Global::new(NONE);

/// Leaves an error pending. The extern that calls this is declared with `raises=True`.
#[cold]
pub fn fail(kind: ErrorKind, message: &str) {
    let message = strings::from_utf8(message);
    pyrt_fail(kind as i64, message);
    release(message);
}

pub fn is_pending() -> bool {
    IS_PENDING.get()
}

fn pending_instance() -> Option<u64> {
    let pending = PENDING.get();
    (pending.kind == INSTANCE && pending.value != NONE).then_some(pending.value)
}

/// Gives the pending exception the frames that it has left so far.
fn settle(pending: &u64) {
    TRACE.with(|trace| traceback::extend(*pending, trace));
}

/// Runs other code as if nothing were pending.
pub fn set_aside_during(action: impl FnOnce()) {
    let (was_pending, pending) = (IS_PENDING.replace(false), PENDING.replace(NOTHING));
    let trace = TRACE
        .with(|trace| (!trace.sites.is_empty() || !trace.locals.is_empty()).then(|| std::mem::take(trace)));
    action();
    pyrt_discard_pending();
    IS_PENDING.set(was_pending);
    PENDING.set(pending);
    if let Some(trace) = trace {
        TRACE.set(trace);
    }
}

fn raise(pending: Pending) {
    if is_pending() {
        pyrt_discard_pending();
    }
    PENDING.set(pending);
    IS_PENDING.set(true);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_fail(kind: i64, message: u64) {
    raise(Pending { kind, value: retain(message), context: retain(HANDLED.get()) });
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_raise_instance(exception: u64) {
    chain::link(exception, HANDLED.get());
    pyrt_rethrow_instance(exception);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_rethrow_instance(exception: u64) {
    raise(Pending { kind: INSTANCE, value: retain(exception), context: NONE });
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_trace(site: u32) {
    TRACE.with(|trace| trace.sites.push(site));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_keep_in_traceback(word: u64) {
    TRACE.with(|trace| trace.locals.push(Local(retain(word))));
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_pending_kind() -> i64 {
    PENDING.get().kind
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_pending_instance() -> u64 {
    let pending = PENDING.get();
    if pending.kind == INSTANCE { retain(pending.value) } else { NONE }
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_pending_has_context() -> bool {
    PENDING.get().context != NONE
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_take_pending_message() -> u64 {
    IS_PENDING.set(false);
    PENDING.with(|pending| std::mem::replace(&mut pending.value, NONE))
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_pending_instance(exception: u64) {
    let old = PENDING.replace(Pending { kind: INSTANCE, value: retain(exception), context: NONE });
    IS_PENDING.set(true);
    chain::link(exception, old.context);
    release(old.value);
    release(old.context);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_take_pending() -> u64 {
    IS_PENDING.set(false);
    let exception = PENDING.replace(NOTHING).value;
    TRACE.with(|trace| traceback::extend(exception, trace));
    exception
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_drop_pending_frames() {
    drop(TRACE.with(|trace| {
        trace.sites.clear();
        std::mem::take(&mut trace.locals)
    }));
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_discard_pending() {
    shared_frames::settle_if_sharing();
    IS_PENDING.set(false);
    let old = PENDING.replace(NOTHING);
    pyrt_drop_pending_frames();
    release(old.value);
    release(old.context);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_discard_pending_before_frames() {
    shared_frames::settle_if_sharing();
    let earlier =
        pending_instance().map(|it| Local(retain(chain::with_header(it, |header| header.traceback))));
    let frames = (earlier, TRACE.with(|trace| std::mem::take(&mut trace.locals)));
    pyrt_discard_pending();
    drop(frames);
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_report_pending_kind() {
    let Pending { kind, value, .. } = PENDING.get();
    let mut report = TRACE.with(|trace| report::render(&trace.sites));
    let message = strings::to_utf8(value);
    if let Some(name) = KIND_NAMES.get(kind as usize) {
        report += name;
        report += if message.is_empty() { "" } else { ": " };
    }
    report += &message;
    report.push('\n');
    pyrt_discard_pending();
    streams::flush_all();
    write_error(report.as_bytes());
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_handled() -> u64 {
    retain(HANDLED.get())
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_swap_handled(exception: u64) -> u64 {
    HANDLED.replace(retain(exception))
}
