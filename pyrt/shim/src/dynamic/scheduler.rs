//! Passes control between the program, on the runtime's large stack, and CPython, on its thread's.

use std::ffi::{c_char, c_int};
use std::ptr;

use corosensei::{Coroutine, CoroutineResult, Yielder};
use pyrt::global::Global;
use pyrt::start::Ending;

use super::calls::{self, Call};
use super::{Object, interrupts};
use crate::twin::RuntimeStack;

/// Why the program has suspended.
pub enum Request {
    Perform(Call),
    /// Letting go of an object can run any code.
    Release(Object),
    /// A callback has ended, in this way.
    Answer(i64),
    Exit(Ending),
}

static PROGRAM: Global<*mut Coroutine<i64, Request, (), RuntimeStack>> = Global::new(ptr::null_mut());
static YIELDER: Global<*const Yielder<i64, Request>> = Global::new(ptr::null());

/// `None` if there is no room for a stack.
pub fn run_program() -> Option<Ending> {
    unsafe extern "C" {
        fn main(count: c_int, arguments: *const *const c_char) -> c_int;
    }
    pyrt::start::set_host(|ending| _ = suspend(Request::Exit(ending)));
    let program = Coroutine::with_stack(RuntimeStack::new()?, |yielder, _| {
        YIELDER.set(yielder);
        // SAFETY: the generated `main` ignores its arguments.
        unsafe { main(0, ptr::null()) };
    });
    // It is never dropped, which would try to unwind generated code.
    PROGRAM.set(Box::into_raw(Box::new(program)));
    resume(0).err()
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
