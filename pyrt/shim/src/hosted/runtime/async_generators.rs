//! Asynchronous generators whose bodies are hosted.
//!
//! Like other generators, each is CPython's own object in a subclass. So is each *turn*: what `__anext__` and
//! `asend` give. A turn resumes its generator natively, and leaves everything unusual to CPython.

use super::generators::{self, FAILED, RETURNED, YIELDED, as_cpythons, call_cpythons, state};
use super::prelude::*;

#[repr(C)]
struct Turn {
    header: [usize; 2],
    generator: Obj,
    value: Obj,
    progress: c_int,
}

const FRESH: c_int = 0;
const UNDER_WAY: c_int = 1;
const OVER: c_int = 2;

// SAFETY: zero is valid for every field of a class.
pub static mut ASYNC_GENERATOR: Type = unsafe { std::mem::zeroed() };
// SAFETY: as above.
static mut TURN: Type = unsafe { std::mem::zeroed() };

/// Set by a body just before it suspends at a `yield`, and not at an `await`.
static mut HAS_YIELDED: bool = false;

pub unsafe fn make_class() -> bool {
    let own = methods([
        (c"asend", ffi::METH_O, send_method as Binary),
        (c"athrow", ffi::METH_VARARGS, throw_method),
        (c"aclose", ffi::METH_NOARGS, close_method),
    ]);
    ASYNC_GENERATOR.as_async =
        Box::leak(Box::new(AsyncSlots { next: Some(next_turn), ..*PyAsyncGen_Type.as_async }));
    ASYNC_GENERATOR.finalize = Some(generators::finalize);
    ASYNC_GENERATOR.dealloc = Some(deallocate);
    super::disguises::make_subclass(&mut ASYNC_GENERATOR, &mut PyAsyncGen_Type, own)
}

/// CPython does not export the base, so this waits for the first turn.
#[cold]
unsafe fn make_turn_class(base: &mut Type) -> bool {
    let own = methods([
        (c"send", ffi::METH_O, generators::send_method as Binary),
        (c"throw", ffi::METH_VARARGS, throw_turn),
        (c"close", ffi::METH_NOARGS, close_turn),
    ]);
    TURN.as_async = Box::leak(Box::new(AsyncSlots { send: Some(resume), ..*base.as_async }));
    TURN.next = Some(next);
    TURN.dealloc = Some(deallocate);
    super::disguises::make_subclass(&mut TURN, base, own)
}

/// CPython tests the class as it frees these, and keeps some for reuse.
unsafe extern "C" fn deallocate(object: Obj) {
    *field(object, OBJECT_TYPE) = object.class().base;
    object.class().dealloc.inspect(|dealloc| dealloc(object));
}

unsafe fn as_ours(turn: Obj) -> Obj {
    if turn.is_null() {
        return turn;
    }
    if !TURN.has(ffi::Py_TPFLAGS_READY) && !make_turn_class(turn.class()) {
        turn.release();
        return null_mut();
    }
    *field(turn, OBJECT_TYPE) = &raw mut TURN;
    turn
}

unsafe extern "C" fn next_turn(generator: Obj) -> Obj {
    (*PyAsyncGen_Type.as_async).next.map_or(null_mut(), |next| as_ours(next(generator)))
}

unsafe extern "C" fn send_method(generator: Obj, value: Obj) -> Obj {
    let turn = next_turn(generator);
    if let Some(turn) = turn.cast::<Turn>().as_mut() {
        replace(&mut turn.value, value.held());
    }
    turn
}

/// What these methods give resumes the generator without asking its class.
unsafe fn for_good(generator: Obj, name: &CStr, arguments: Obj) -> Obj {
    generators::surrender_delegates(generator);
    *field(generator, OBJECT_TYPE) = &raw mut PyAsyncGen_Type;
    call_cpythons(generator, name, arguments)
}

unsafe extern "C" fn throw_method(generator: Obj, arguments: Obj) -> Obj {
    for_good(generator, c"athrow", arguments)
}

unsafe extern "C" fn close_method(generator: Obj, _: Obj) -> Obj {
    for_good(generator, c"aclose", KNOWN.empty_tuple)
}

/// Runs `action` while both the turn and its generator are of CPython's classes.
#[cold]
unsafe fn as_cpythons_turn<T>(turn: Obj, action: impl FnOnce() -> T) -> T {
    let generator = (*turn.cast::<Turn>()).generator;
    generators::surrender_delegates(generator);
    let own = std::mem::replace(field(turn, OBJECT_TYPE), TURN.base);
    let outcome = as_cpythons(generator, |_| action());
    *field(turn, OBJECT_TYPE) = own;
    outcome
}

unsafe extern "C" fn throw_turn(turn: Obj, arguments: Obj) -> Obj {
    as_cpythons_turn(turn, || call_cpythons(turn, c"throw", arguments))
}

unsafe extern "C" fn close_turn(turn: Obj, _: Obj) -> Obj {
    as_cpythons_turn(turn, || call_cpythons(turn, c"close", KNOWN.empty_tuple))
}

unsafe extern "C" fn next(turn: Obj) -> Obj {
    generators::send_method(turn, none())
}

unsafe extern "C" fn resume(object: Obj, sent: Obj, result: *mut Obj) -> c_int {
    let turn = object.cast::<Turn>();
    let Turn { generator, value, progress, .. } = *turn;
    let is_running = || field::<bool>(generator, LAYOUT.generator.state - IS_RUNNING_BEFORE_STATE);
    let is_usual = generator.is(&raw mut ASYNC_GENERATOR)
        && *state(generator) < RUNNING
        && (progress == UNDER_WAY || progress == FRESH && !*is_running());
    if is_usual {
        let value = if progress == FRESH && sent == none() && !value.is_null() { value } else { sent };
        let was_running = std::mem::replace(is_running(), true);
        (*turn).progress = UNDER_WAY;
        match generators::try_resume(generator, value, result) {
            Some(YIELDED) if !std::mem::take(&mut HAS_YIELDED) => return YIELDED,
            Some(outcome) => {
                (*is_running(), (*turn).progress) = (false, OVER);
                return if outcome == YIELDED { RETURNED } else { end(generator, result) };
            }
            None => (*is_running(), (*turn).progress) = (was_running, progress),
        }
    }
    as_cpythons_turn(object, || generators::send(object, sent, result))
}

/// The body has returned or raised.
unsafe fn end(generator: Obj, result: *mut Obj) -> c_int {
    if !(*result).is_null() {
        replace(&mut *result, null_mut());
        ffi::PyErr_SetNone(ffi::PyExc_StopAsyncIteration);
    }
    if [ffi::PyExc_StopAsyncIteration, ffi::PyExc_GeneratorExit]
        .iter()
        .any(|&each| ffi::PyErr_ExceptionMatches(each) == 1)
    {
        *field(generator, LAYOUT.generator.state - IS_CLOSED_BEFORE_STATE) = true;
    }
    FAILED
}

/// In place of wrapping the value, which nobody else would see.
#[unsafe(export_name = symbol!("note_yield"))]
unsafe extern "C" fn note_yield(_: Io, _: Obj) -> bool {
    HAS_YIELDED = true;
    true
}

#[unsafe(export_name = symbol!("get_next_turn"))]
unsafe extern "C" fn get_next_turn(io: Io, step: Obj) -> bool {
    match io.first() {
        [generator] if generator.is(&raw mut ASYNC_GENERATOR) => io.give(next_turn(generator)),
        _ => io.step(step, 1),
    }
}
