//! The stack that the program runs on, and the recursion limit that keeps it within that.

use std::{iter, mem, ptr};

use crate::errors::{self, ErrorKind};
use crate::global::Global;
use crate::memory::audit;

/// Only address space: a page takes memory once it is touched.
const LARGEST_STACK: usize = 64 << 30;
/// Valgrind has less address space to give.
const AUDITED_STACK: usize = 2 << 30;
const SMALLEST_STACK: usize = 8 << 20;
/// Under a limit, a twin's stack takes at most one of this many parts of what is left.
const SHARES: usize = 16;
const GUARD_SIZE: usize = 1 << 20;
/// The stack that is allowed for each level of recursion, on average.
const BYTES_PER_LEVEL: usize = 2 << 10;
const DEFAULT_LIMIT: i64 = 1000;
/// Taken from the depth that is left, it makes every check fail.
const STOPPED: i64 = 1 << 60;

/// Generated code counts this down on entering a recursive function, and up on leaving.
#[unsafe(export_name = "pyrt_depth_left")]
static DEPTH_LEFT: Global<i64> = Global::new(DEFAULT_LIMIT);
static LIMIT: Global<i64> = Global::new(DEFAULT_LIMIT);
/// The levels that the stack has room for.
static ROOM: Global<i64> = Global::new((SMALLEST_STACK / BYTES_PER_LEVEL) as i64);
/// The low end of the large stack, once there is one.
static LOW_END: Global<Option<usize>> = Global::new(None);
/// The second guard, and what `ROOM` becomes when it is touched.
static WARNING: Global<(*mut libc::c_void, i64)> = Global::new((ptr::null_mut(), 0));

/// Calls `body` on the largest stack that can be had.
pub fn run_on_large_stack(body: extern "C" fn() -> !) -> ! {
    if let Some((base, size)) = map_large_stack(Tenancy::Alone) {
        if size < LARGEST_STACK && !audit::is_on() {
            warn_near_end(base);
        }
        // SAFETY: the context is initialised before it is changed, the mapping is never unmapped, and a
        // function that never returns may stand for one that returns nothing.
        unsafe {
            let mut context: libc::ucontext_t = mem::zeroed();
            libc::getcontext(&mut context);
            context.uc_stack = libc::stack_t { ss_sp: base, ss_flags: 0, ss_size: size };
            libc::makecontext(&mut context, mem::transmute::<extern "C" fn() -> !, extern "C" fn()>(body), 0);
            libc::setcontext(&context);
        }
    }
    body()
}

/// On a stack that `ulimit` has kept small, lets recursion go on until it touches a second guard, as most levels take
/// far less than `BYTES_PER_LEVEL`. The guard's own pages are then the room in which to raise.
fn warn_near_end(base: *mut libc::c_void) {
    let warning = base.wrapping_byte_add(GUARD_SIZE);
    WARNING.set((warning, ROOM.replace(STOPPED / 4)));
    // SAFETY: the guard and the handler's stack are parts of the new stack that nothing uses yet, and the handler has
    // the signature that `SA_SIGINFO` asks for.
    unsafe {
        let for_handler = libc::stack_t { ss_sp: base, ss_flags: 0, ss_size: GUARD_SIZE / 2 };
        libc::mprotect(base, for_handler.ss_size, libc::PROT_READ | libc::PROT_WRITE);
        libc::sigaltstack(&for_handler, ptr::null_mut());
        libc::mprotect(warning, GUARD_SIZE, libc::PROT_NONE);
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESETHAND;
        libc::sigaction(libc::SIGSEGV, &action, ptr::null_mut());
    }
}

/// Any other fault happens again on return, and then ends the program.
extern "C" fn on_fault(_: libc::c_int, _: *mut libc::siginfo_t, _: *mut libc::c_void) {
    let (warning, room) = WARNING.get();
    // SAFETY: the pages are part of the program's stack.
    unsafe { libc::mprotect(warning, GUARD_SIZE, libc::PROT_READ | libc::PROT_WRITE) };
    // There is no second warning, so from now on the levels are counted.
    let before = LIMIT.get().min(ROOM.replace(room));
    DEPTH_LEFT.set(DEPTH_LEFT.get() - before + LIMIT.get().min(room));
    crate::signals::defer_memory_error();
}

/// Whether other programs in the process may each want a stack too, as twins do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tenancy {
    Alone,
    Shared,
}

/// Takes address space, and no memory yet.
fn map(size: usize) -> Option<*mut libc::c_void> {
    const FLAGS: i32 = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_STACK;
    // SAFETY: this only asks for a new mapping.
    let base = unsafe { libc::mmap(ptr::null_mut(), size, libc::PROT_READ | libc::PROT_WRITE, FLAGS, -1, 0) };
    (base != libc::MAP_FAILED).then_some(base)
}

/// Whether so much more address space can be had.
fn has_room_for(size: usize) -> bool {
    // SAFETY: this unmaps the new mapping alone.
    map(size).is_some_and(|base| unsafe { libc::munmap(base, size) } == 0)
}

/// The low end and the size of a new stack, which the program must then run on.
pub fn map_large_stack(tenancy: Tenancy) -> Option<(*mut libc::c_void, usize)> {
    let mut size = if audit::is_on() { AUDITED_STACK } else { LARGEST_STACK };
    let mut is_scarce = false;
    for resource in [libc::RLIMIT_AS, libc::RLIMIT_DATA] {
        let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
        // SAFETY: the call only fills in `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        is_scarce |= limit.rlim_cur != libc::RLIM_INFINITY;
        size = size.min(limit.rlim_cur as usize / 4);
    }
    let must_share = is_scarce && tenancy == Tenancy::Shared;
    let halves = iter::successors(Some(size), |size| Some(size / 2)).map(|size| size & !(GUARD_SIZE - 1));
    let (base, size) = halves
        .take_while(|&size| size >= SMALLEST_STACK)
        .filter(|size| !must_share || has_room_for(size * SHARES))
        .find_map(|size| Some((map(size)?, size)))?;
    // SAFETY: this protects the low end of the new mapping alone.
    unsafe { libc::mprotect(base, GUARD_SIZE, libc::PROT_NONE) };
    ROOM.set((size / BYTES_PER_LEVEL) as i64);
    LOW_END.set(Some(base.expose_provenance()));
    Some((base, size))
}

/// For the end of a program that runs on the large stack. Valgrind would take seconds to search it for pointers.
pub fn give_up_unused() {
    let Some(low) = LOW_END.get() else { return };
    let unused = ((&raw const low).addr() - low).saturating_sub(GUARD_SIZE) & !(GUARD_SIZE - 1);
    // SAFETY: these pages are of the stack's own mapping, and far below any frame that is still to come.
    unsafe { libc::mprotect(ptr::with_exposed_provenance_mut(low), unused, libc::PROT_NONE) };
}

/// Sets the limit while no counted call is under way.
pub fn reset_recursion_limit(limit: i64) {
    LIMIT.set(limit);
    DEPTH_LEFT.set(limit.min(ROOM.get()));
}

/// Makes the check of the recursion limit serve as a poll. It is safe in a signal handler: if it comes in the
/// middle of an update, it is only lost.
pub fn stop_next_recursive_call() {
    if !is_stopped() {
        DEPTH_LEFT.set(DEPTH_LEFT.get() - STOPPED);
    }
}

/// Undoes that, and tells whether there was anything to undo.
pub fn allow_recursive_calls() -> bool {
    is_stopped().then(|| DEPTH_LEFT.set(DEPTH_LEFT.get() + STOPPED)).is_some()
}

fn is_stopped() -> bool {
    DEPTH_LEFT.get() < -STOPPED / 2
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_recursion_error() {
    if allow_recursive_calls() {
        return crate::signals::pyrt_raise_interrupt();
    }
    match ROOM.get() < LIMIT.get() {
        true => errors::fail(ErrorKind::MemoryError, ""),
        false => errors::fail(ErrorKind::RecursionError, "maximum recursion depth exceeded"),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_recursion_limit() -> i64 {
    LIMIT.get()
}

#[unsafe(no_mangle)]
extern "C" fn pyrt_set_recursion_limit(limit: i64) {
    allow_recursive_calls();
    let counted = LIMIT.get().min(ROOM.get()) - DEPTH_LEFT.get();
    // The module's own frame is not counted, but CPython reports it.
    let depth = counted + 1;
    if depth >= limit {
        let message = format!(
            "cannot set the recursion limit to {limit} at the recursion depth {depth}: the limit is too low"
        );
        return errors::fail(ErrorKind::RecursionError, &message);
    }
    LIMIT.set(limit);
    DEPTH_LEFT.set(limit.min(ROOM.get()) - counted);
}
