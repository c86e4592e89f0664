//! Passes control between the program, on the runtime's large stack, and CPython.
//!
//! Most calls are made on the program's stack. One that calls back is made on the thread's own, so that the
//! program can go on, and answer it from where it asked. So is every call if CPython would mind the other stack.

use std::ffi::{CStr, c_char, c_int};
use std::{mem, ptr};

use corosensei::stack::Stack;
use corosensei::{Coroutine, CoroutineResult, Yielder};
use pyo3::ffi;
use pyrt::global::Global;
use pyrt::start::{Ending, Host};

use super::calls::{self, Call};
use super::objects::Object;
use super::{interrupts, python};
use crate::twin::RuntimeStack;

/// Why the program has suspended.
pub enum Request {
    Perform(Call),
    Release(Object),
    /// A callback has ended, in this way.
    Answer(i64),
    Exit(Ending),
}

static PROGRAM: Global<*mut Coroutine<i64, Request, (), RuntimeStack>> = Global::new(ptr::null_mut());
static MAY_SHARE_STACK: Global<bool> = Global::new(false);
static YIELDER: Global<*const Yielder<i64, Request>> = Global::new(ptr::null());

/// `None` if there is no room for a stack.
pub fn run_program() -> Option<Ending> {
    unsafe extern "C" {
        fn main(count: c_int, arguments: *const *const c_char) -> c_int;
    }
    pyrt::start::set_host(Host {
        exit: |ending| _ = suspend(Request::Exit(ending)),
        empty_caches: super::texts::forget_long,
    });
    let stack = RuntimeStack::new(pyrt::stack::Tenancy::Alone)?;
    MAY_SHARE_STACK.set(announce(&stack));
    let program = Coroutine::with_stack(stack, |yielder, _| {
        YIELDER.set(yielder);
        // SAFETY: the generated `main` ignores its arguments.
        unsafe { main(0, ptr::null()) };
    });
    // It is never dropped, which would try to unwind generated code.
    PROGRAM.set(Box::into_raw(Box::new(program)));
    let ending = resume(0).err();
    // SAFETY: the name and the signature are those of CPython's function, and the GIL is held.
    unsafe {
        if let Some(reset) = find::<unsafe extern "C" fn(*mut ffi::PyThreadState)>(
            c"PyUnstable_ThreadState_ResetStackProtection",
        ) {
            reset(ffi::PyThreadState_Get());
        }
    }
    ending
}

/// From 3.14, CPython measures recursion by the stack's address, and from 3.14.1 it can be told of another.
fn announce(stack: &RuntimeStack) -> bool {
    type Setter = unsafe extern "C" fn(*mut ffi::PyThreadState, usize, usize) -> c_int;
    let (low, high) = (stack.limit().get(), stack.base().get());
    // SAFETY: the name and the signature are those of CPython's function, and the GIL is held.
    unsafe {
        match find::<Setter>(c"PyUnstable_ThreadState_SetStackProtection") {
            // The thread's own stack must not seem to be past the end of this one.
            Some(set) => {
                (&raw const low).addr() > high && set(ffi::PyThreadState_Get(), low, high - low) == 0
            }
            None => python().version_info() < (3, 14),
        }
    }
}

/// # Safety
/// `F` is the type of a pointer to the function of this name.
unsafe fn find<F>(name: &CStr) -> Option<F> {
    // SAFETY: as the caller promises. A null pointer is `None`.
    unsafe { mem::transmute_copy(&libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr())) }
}

#[inline(always)]
pub fn may_share_stack() -> bool {
    MAY_SHARE_STACK.get()
}

/// Runs CPython's code on the program's stack.
#[inline(always)]
pub fn in_cpython<T>(work: impl FnOnce() -> T) -> T {
    interrupts::enter_cpython();
    let outcome = work();
    interrupts::leave_cpython();
    outcome
}

/// Letting go of an object can run any of CPython's code.
#[inline]
pub fn release(object: Object) {
    if !MAY_SHARE_STACK.get() {
        suspend(Request::Release(object));
    }
}

/// Serves the program until it ends the callback that `reply` starts, or else ends altogether.
pub fn resume(mut reply: i64) -> Result<i64, Ending> {
    loop {
        interrupts::leave_cpython();
        // SAFETY: the program is suspended, so no other `resume` of it is under way.
        let request = unsafe { (*PROGRAM.get()).resume(reply) };
        interrupts::enter_cpython();
        match request {
            CoroutineResult::Yield(Request::Perform(call)) => reply = calls::perform(call),
            CoroutineResult::Yield(Request::Release(object)) => drop(object),
            CoroutineResult::Yield(Request::Answer(outcome)) => return Ok(outcome),
            CoroutineResult::Yield(Request::Exit(ending)) => return Err(ending),
            CoroutineResult::Return(()) => unreachable!("a program ends by asking to exit"),
        }
    }
}

pub fn suspend(request: Request) -> i64 {
    // SAFETY: only the program calls this, and its yielder lives as long as it does.
    unsafe { (*YIELDER.get()).suspend(request) }
}
