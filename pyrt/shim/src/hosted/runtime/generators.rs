//! Generators and coroutines whose bodies are hosted.
//!
//! Each is CPython's own kind of object, in a subclass that resumes it natively. Whenever it is suspended its
//! frame is just as CPython would have left it, so CPython can take over: `throw`, `close` and every error do.

use super::async_generators::ASYNC_GENERATOR;
use super::disguises::make_subclass;
use super::frames::{clear_slot, in_slot, is_counted};
use super::places::SPECIAL;
use super::prelude::*;

pub const RETURNED: c_int = 0;
pub const FAILED: c_int = -1;
pub const YIELDED: c_int = 1;
const HANDLING: usize = LAYOUT.generator.name + 16;
/// Padding before the frame. It holds the distance from `GENERATOR` to the generator's `Function`.
const COMPILED: usize = LAYOUT.generator.frame - 4;

type Resume = unsafe extern "C" fn(Thread, Frame, Obj) -> Obj;

// SAFETY: zero is valid for every field of a class.
static mut GENERATOR: Type = unsafe { std::mem::zeroed() };
// SAFETY: as above.
static mut COROUTINE: Type = unsafe { std::mem::zeroed() };

pub unsafe fn make_classes() -> bool {
    let protocol = [
        (c"send", ffi::METH_O, send_method as Binary),
        (c"throw", ffi::METH_VARARGS, throw_method),
        (c"close", ffi::METH_NOARGS, close_method),
    ];
    let awaiting = (c"__await__", ffi::METH_NOARGS, await_method as Binary);
    for (class, base, own) in
        [(&mut GENERATOR, &mut PyGen_Type, None), (&mut COROUTINE, &mut PyCoro_Type, Some(awaiting))]
    {
        if !make_subclass(class, base, methods(protocol.into_iter().chain(own))) {
            return false;
        }
        // Slots that are set only now get no methods, so a coroutine still has no `__next__` or `__iter__`.
        let wait = own.map(|_| wait as Unary);
        class.as_async = Box::leak(Box::new(AsyncSlots { wait, send: Some(resume), ..Default::default() }));
        class.next = Some(next);
        class.finalize = Some(finalize);
    }
    COROUTINE.iter = Some(iterate_coroutine);
    true
}

#[inline(always)]
pub unsafe fn state<'a>(generator: Obj) -> &'a mut i8 {
    field(generator, LAYOUT.generator.state)
}

#[inline(always)]
unsafe fn frame_of(generator: Obj) -> Frame {
    Frame(generator.byte_add(LAYOUT.generator.frame).cast())
}

#[inline(always)]
unsafe fn is_hosted(object: Obj) -> bool {
    object.is(&raw mut GENERATOR) || object.is(&raw mut COROUTINE) || object.is(&raw mut ASYNC_GENERATOR)
}

unsafe fn flags_of(frame: Frame) -> u32 {
    *field(frame.code(), CODE_FLAGS)
}

/// Runs `action` while the generator is of CPython's own class, which CPython tests for exactly.
#[cold]
pub unsafe fn as_cpythons<T>(generator: Obj, action: impl FnOnce(&mut Type) -> T) -> T {
    let own: *mut Type = generator.class();
    if is_hosted(generator) {
        *field(generator, OBJECT_TYPE) = (*own).base;
    }
    let outcome = action(generator.class());
    *field(generator, OBJECT_TYPE) = own;
    outcome
}

/// Gives CPython, for good, the generators that this one is driving. It can resume them without nesting.
#[cold]
pub unsafe fn surrender_delegates(generator: Obj) {
    let mut pending = vec![generator];
    while let Some(driver) = pending.pop() {
        let slots = if *state(driver) < RUNNING { frame_of(driver).slots() } else { &mut [] };
        for object in slots.iter().filter(|&&slot| is_counted(slot)).map(|&slot| in_slot(slot)) {
            if is_hosted(object) {
                *field(object, OBJECT_TYPE) = object.class().base;
                pending.push(object);
            }
        }
    }
}

/// Ends the call that made this frame, and gives a generator that has it.
#[unsafe(export_name = symbol!("start_generator"))]
pub unsafe extern "C" fn start_generator(
    thread: Thread,
    frame: Frame,
    compiled: &Function,
    position: usize,
) -> Obj {
    let class = match compiled.shape.flags & (IS_COROUTINE | IS_ASYNC_GENERATOR) {
        0 => &raw mut GENERATOR,
        IS_COROUTINE => &raw mut COROUTINE,
        _ => &raw mut ASYNC_GENERATOR,
    };
    let generator = _PyObject_GC_NewVar(class, (compiled.shape.slots + compiled.shape.stack_size) as isize);
    if generator.is_null() {
        return super::frames::leave(thread, frame, generator);
    }
    generator.byte_add(OBJECT_SIZE).cast::<u8>().write_bytes(0, LAYOUT.generator.frame - OBJECT_SIZE);
    if MINOR == 11 {
        *field(generator, OBJECT_SIZE) = frame.code().held();
    }
    let names: [Obj; 2] = *field(frame.function(), FUNCTION_NAME);
    *field(generator, LAYOUT.generator.name) = names.map(|name| name.held());
    *field(generator, COMPILED) = (&raw const *compiled).byte_offset_from(&raw const GENERATOR) as i32;
    *state(generator) = LAYOUT.generator.created;
    thread.unlink(frame);
    *frame.position() = position;
    frame.relocate(frame_of(generator), OWNED_BY_GENERATOR);
    frame_of(generator).tell_object();
    thread.pop(frame);
    ffi::PyObject_GC_Track(generator.cast());
    generator
}

/// One turn of `yield from` or `await`.
#[unsafe(export_name = symbol!("send"))]
pub unsafe extern "C" fn send(receiver: Obj, value: Obj, result: *mut Obj) -> c_int {
    match receiver.class() {
        Type { as_async, .. }
            if !as_async.is_null()
                && let Some(send) = (**as_async).send =>
        {
            send(receiver, value, result)
        }
        class => {
            *result = match class.next {
                Some(next) if value == none() && ffi::PyIter_Check(receiver) == 1 => next(receiver),
                _ => ffi::PyObject_CallMethodObjArgs(
                    receiver,
                    SPECIAL.send.text as Obj,
                    value,
                    null_mut::<Obj>(),
                ),
            };
            match (*result).is_null() {
                false => YIELDED,
                true => {
                    if _PyGen_FetchStopIterationValue(result) == 0 {
                        RETURNED
                    } else {
                        FAILED
                    }
                }
            }
        }
    }
}

#[inline(always)]
unsafe extern "C" fn resume(generator: Obj, value: Obj, result: *mut Obj) -> c_int {
    try_resume(generator, value, result).unwrap_or_else(|| resume_on_cpython(generator, value, result))
}

/// Gives `None`, with nothing changed, if CPython must do it.
#[inline(always)]
pub unsafe fn try_resume(generator: Obj, value: Obj, result: *mut Obj) -> Option<c_int> {
    let (thread, frame, before) = (Thread::current(), frame_of(generator), *state(generator));
    let can_resume = before < RUNNING && (before != LAYOUT.generator.created || value == none());
    if !can_resume || *thread.calls_left() <= 0 || !thread.has_room() {
        return None;
    }
    let compiled =
        (&raw const GENERATOR).byte_offset(*field::<i32>(generator, COMPILED) as isize).cast::<Function>();
    let handling = field::<Handling>(generator, HANDLING);
    handling.previous = std::mem::replace(thread.handling(), handling);
    *state(generator) = RUNNING;
    thread.link(frame);
    *result = transmute::<usize, Resume>((*compiled).resume)(thread, frame, value);
    thread.unlink(frame);
    *thread.handling() = std::mem::replace(&mut handling.previous, null_mut());
    if *state(generator) == RUNNING {
        return stop(generator, before, *result);
    }
    *frame.previous() = Frame(null_mut());
    Some(YIELDED)
}

/// The body has returned, raised or declined.
#[inline(never)]
unsafe fn stop(generator: Obj, before: i8, result: Obj) -> Option<c_int> {
    let frame = frame_of(generator);
    if result as usize == NO_VALUE {
        *state(generator) = before;
        return None;
    }
    if MINOR == 11 && result.is_null() {
        replace_stop_iteration(frame);
    }
    *state(generator) = CLEARED;
    // Only in the other versions does a traceback keep the caller of a finished generator.
    if !matches!(MINOR, 12 | 13) {
        *frame.previous() = Frame(null_mut());
    }
    frame.clear();
    replace(&mut field::<Handling>(generator, HANDLING).exception, null_mut());
    *frame.previous() = Frame(null_mut());
    if MINOR == 11 {
        clear_slot(field(frame.0, LAYOUT.frame.code));
    }
    Some(if result.is_null() { FAILED } else { RETURNED })
}

#[cold]
unsafe fn resume_on_cpython(generator: Obj, value: Obj, result: *mut Obj) -> c_int {
    if !Thread::current().has_room() {
        surrender_delegates(generator);
    }
    as_cpythons(generator, |_| send(generator, value, result))
}

/// An exception that would pass for the end of the generator that it leaves becomes the cause of a `RuntimeError`.
pub unsafe fn replace_stop_iteration(frame: Frame) {
    let flags = flags_of(frame) & (IS_COROUTINE | IS_ASYNC_GENERATOR);
    let kind = match flags {
        0 => c"generator",
        IS_COROUTINE => c"coroutine",
        _ => c"async generator",
    };
    let format = if ffi::PyErr_ExceptionMatches(ffi::PyExc_StopIteration) == 1 {
        c"%s raised StopIteration"
    } else if flags == IS_ASYNC_GENERATOR && ffi::PyErr_ExceptionMatches(ffi::PyExc_StopAsyncIteration) == 1 {
        c"%s raised StopAsyncIteration"
    } else {
        return;
    };
    _PyErr_FormatFromCause(ffi::PyExc_RuntimeError, format.as_ptr(), kind.as_ptr());
}

unsafe extern "C" fn next(generator: Obj) -> Obj {
    let mut result = null_mut();
    match resume(generator, none(), &mut result) {
        RETURNED => {
            using(result, null_mut(), |result| stop_with(Some(result).filter(|&result| result != none())))
        }
        _ => result,
    }
}

unsafe fn stop_with(value: Option<Obj>) -> Obj {
    value.map(|value| _PyGen_SetStopIterationValue(value));
    null_mut()
}

pub unsafe extern "C" fn send_method(generator: Obj, value: Obj) -> Obj {
    let mut result = null_mut();
    // A method that was bound earlier can be called while CPython has the generator.
    match send(generator, value, &mut result) {
        RETURNED if result == none() => using(result, null_mut(), |_| {
            ffi::PyErr_SetNone(ffi::PyExc_StopIteration);
            null_mut()
        }),
        RETURNED => using(result, null_mut(), |result| stop_with(Some(result))),
        _ => result,
    }
}

pub unsafe fn call_cpythons(generator: Obj, name: &CStr, arguments: Obj) -> Obj {
    as_cpythons(generator, |_| {
        using(ffi::PyObject_GetAttrString(generator, name.as_ptr()), null_mut(), |method| {
            ffi::PyObject_Call(method, arguments, null_mut())
        })
    })
}

unsafe extern "C" fn throw_method(generator: Obj, arguments: Obj) -> Obj {
    // CPython links the frames of a chain only if each generator in it is its own.
    surrender_delegates(generator);
    call_cpythons(generator, c"throw", arguments)
}

/// The wrapper resumes the coroutine without asking its class, and would take ours for a generator.
unsafe extern "C" fn await_method(coroutine: Obj, _: Obj) -> Obj {
    *field(coroutine, OBJECT_TYPE) = &raw mut PyCoro_Type;
    call_cpythons(coroutine, c"__await__", KNOWN.empty_tuple)
}

unsafe extern "C" fn close_method(generator: Obj, _: Obj) -> Obj {
    call_cpythons(generator, c"close", KNOWN.empty_tuple)
}

pub unsafe extern "C" fn finalize(generator: Obj) {
    if *state(generator) < RUNNING {
        as_cpythons(generator, |class| class.finalize.map(|finalize| finalize(generator)));
    }
}

/// `await` takes the coroutine itself as its iterator, as it would one of CPython's.
unsafe extern "C" fn wait(coroutine: Obj) -> Obj {
    if *state(coroutine) != LAYOUT.generator.created {
        let awaited = ffi::PyObject_GetAttrString(coroutine, c"cr_await".as_ptr());
        if using(awaited, false, |awaited| awaited != none()) {
            return ffi::PyErr_Format(
                ffi::PyExc_RuntimeError,
                c"coroutine is being awaited already".as_ptr(),
            );
        }
    }
    coroutine.held()
}

/// Only `yield from` in a generator that `types.coroutine` has marked may iterate over a coroutine.
unsafe extern "C" fn iterate_coroutine(coroutine: Obj) -> Obj {
    let frame = *Thread::current().frame();
    if !frame.0.is_null()
        && frame.code().is(&raw mut PyCode_Type)
        && flags_of(frame) & IS_ITERABLE_COROUTINE != 0
    {
        return coroutine.held();
    }
    as_cpythons(coroutine, |_| ffi::PyObject_GetIter(coroutine))
}

#[unsafe(export_name = symbol!("get_awaitable"))]
unsafe extern "C" fn get_awaitable(io: Io, step: Obj) -> bool {
    match io.first() {
        [object]
            if (object.is(&raw mut COROUTINE) || object.is(&raw mut PyCoro_Type))
                && *state(object) == LAYOUT.generator.created =>
        {
            io.give(object.held())
        }
        [object] => io.step(step, 0) && accepts_awaited(object, io.first::<1>()[0]),
    }
}

/// CPython refuses a coroutine that `__await__` returns, but knows only its own. A refused one is released.
unsafe fn accepts_awaited(awaitable: Obj, iterator: Obj) -> bool {
    let is_refused = iterator != awaitable && iterator.is(&raw mut COROUTINE);
    if is_refused {
        iterator.release();
        ffi::PyErr_SetString(ffi::PyExc_TypeError, c"__await__() returned a coroutine".as_ptr());
    }
    !is_refused
}

/// `types.coroutine` replaces a function's code, so a hosted generator may never delegate to a coroutine.
#[unsafe(export_name = symbol!("get_delegate"))]
unsafe extern "C" fn get_delegate(io: Io, step: Obj) -> bool {
    match io.first() {
        [object] if object.is(&raw mut COROUTINE) || object.is(&raw mut PyCoro_Type) => {
            as_cpythons(object, |_| io.step(step, 0))
        }
        [object] => io.give(ffi::PyObject_GetIter(object)),
    }
}
