//! Exceptions, `with` and `match`.

use super::attributes::bind;
use super::calls::call;
use super::frames::in_slot;
use super::handover::Owned;
use super::instances::is_plainly_instance;
use super::places::{SPECIAL, place};
use super::prelude::*;

/// Steals the exception, and raises it as it is.
unsafe fn restore(exception: Obj) {
    if MINOR >= 12 {
        return PyErr_SetRaisedException(exception);
    }
    let traceback = ffi::PyException_GetTraceback(exception);
    ffi::PyErr_Restore(exception.class().as_object().held(), exception, traceback);
}

/// Raises the error for a name that has no value.
#[cold]
pub unsafe fn undefined(format: &CStr, class: Obj, name: Obj) {
    ffi::PyErr_Format(class, format.as_ptr(), name);
    if class == ffi::PyExc_NameError {
        let error = catch();
        ffi::PyObject_SetAttrString(error, c"name".as_ptr(), name);
        restore(error);
    }
}

/// Tells an `AttributeError` that a descriptor raised what was being read. Gives null.
#[cold]
pub unsafe fn name_the_attribute(object: Obj, name: Obj) -> Obj {
    if ffi::PyErr_ExceptionMatches(ffi::PyExc_AttributeError) == 1 {
        let error = catch();
        let context = field::<[Obj; 2]>(error, ATTRIBUTE_ERROR_OBJECT);
        if *context == [null_mut(); 2] {
            *context = [object.held(), name.held()];
        }
        restore(error);
    }
    null_mut()
}

unsafe fn slot_name(frame: Frame, index: usize) -> Obj {
    field::<Obj>(frame.code(), LAYOUT.code_slot_names).tuple()[index]
}

/// Adds the running frame to the traceback.
#[unsafe(export_name = symbol!("trace"))]
pub unsafe extern "C" fn trace(thread: Thread) {
    if !thread.has_raised() {
        ffi::PyErr_SetString(ffi::PyExc_SystemError, c"error return without exception set".as_ptr());
    }
    let frame = ffi::PyEval_GetFrame();
    if !frame.is_null() {
        ffi::PyTraceBack_Here(frame);
    } else if !thread.has_raised() {
        ffi::PyErr_NoMemory();
    }
}

/// Takes the exception that has been raised.
#[unsafe(export_name = symbol!("catch"))]
pub unsafe extern "C" fn catch() -> Obj {
    if MINOR >= 12 {
        return PyErr_GetRaisedException();
    }
    let [mut class, mut exception, mut traceback] = [null_mut(); 3];
    ffi::PyErr_Fetch(&mut class, &mut exception, &mut traceback);
    ffi::PyErr_NormalizeException(&mut class, &mut exception, &mut traceback);
    ffi::PyException_SetTraceback(exception, if traceback.is_null() { none() } else { traceback });
    [class, traceback].into_iter().for_each(|each| each.release_if_any());
    exception
}

#[unsafe(export_name = symbol!("unset_local"))]
pub unsafe extern "C" fn unset_local(frame: Frame, index: usize) {
    let format = c"cannot access local variable '%U' where it is not associated with a value";
    undefined(format, ffi::PyExc_UnboundLocalError, slot_name(frame, index));
}

#[unsafe(export_name = symbol!("unset_free"))]
pub unsafe extern "C" fn unset_free(frame: Frame, index: usize) {
    let format =
        c"cannot access free variable '%U' where it is not associated with a value in enclosing scope";
    undefined(format, ffi::PyExc_NameError, slot_name(frame, index));
}

/// For a suspended generator's stack. From 3.14 CPython keeps a position as a tagged number.
#[unsafe(export_name = symbol!("position_to_slot"))]
pub unsafe extern "C" fn position_to_slot(frame: Frame, position: usize) -> usize {
    let offset = (position - frame.code() as usize - LAYOUT.code_instructions) / 2;
    if LAYOUT.has_tagged_slots() {
        return offset << 2 | 3;
    }
    let number = new_int(offset as i64);
    if number.is_null() {
        ffi::PyErr_Clear();
        return KNOWN.zero.held() as usize;
    }
    number as usize
}

#[unsafe(export_name = symbol!("slot_to_position"))]
pub unsafe extern "C" fn slot_to_position(frame: Frame, slot: usize) -> usize {
    let offset = match LAYOUT.has_tagged_slots() {
        true => slot >> 2,
        false => using(in_slot(slot), None, |number| number.as_int()).unwrap_or(0) as usize,
    };
    frame.code() as usize + LAYOUT.code_instructions + 2 * offset
}

/// Takes an object, null or a number's word.
#[unsafe(export_name = symbol!("release"))]
pub unsafe extern "C" fn release(word: usize) {
    if word & 3 == 0 {
        (word as Obj).release_if_any();
    }
}

unsafe fn is_exception_class(object: Obj) -> bool {
    object.class().has(ffi::Py_TPFLAGS_TYPE_SUBCLASS)
        && (*object.cast::<Type>()).has(ffi::Py_TPFLAGS_BASE_EXC_SUBCLASS)
}

/// The last step of `with`, whose method may be unbound.
unsafe fn call_method(method: Obj, receiver: Obj, arguments: &[Obj]) -> Obj {
    let mut all = [null_mut(), receiver, null_mut(), null_mut(), null_mut()];
    all[2..][..arguments.len()].copy_from_slice(arguments);
    let skipped = usize::from(receiver.is_null());
    call(
        Thread::current(),
        method,
        all.as_mut_ptr().add(1 + skipped),
        arguments.len() + 1 - skipped,
        null_mut(),
        Owned::NOTHING,
    )
}

#[unsafe(export_name = symbol!("raise"))]
unsafe extern "C" fn raise(io: Io, step: Obj) -> bool {
    match *io.all() {
        [exception] if exception.class().has(ffi::Py_TPFLAGS_BASE_EXC_SUBCLASS) => {
            ffi::PyErr_SetObject(exception.class().as_object(), exception);
            false
        }
        _ => io.step(step, 0),
    }
}

#[unsafe(export_name = symbol!("reraise"))]
unsafe extern "C" fn reraise(io: Io, _: Obj) -> bool {
    if let [position, _] = *io.all() {
        *Thread::current().frame().position() = position as usize;
    }
    restore(io.last::<1>()[0].held());
    false
}

#[unsafe(export_name = symbol!("handled_exception"))]
unsafe extern "C" fn handled_exception(io: Io, _: Obj) -> bool {
    let exception = ffi::PyErr_GetHandledException();
    if exception.is_null() {
        ffi::PyErr_SetString(ffi::PyExc_RuntimeError, c"No active exception to reraise".as_ptr());
    }
    io.give(exception)
}

#[unsafe(export_name = symbol!("begin_handling"))]
unsafe extern "C" fn begin_handling(io: Io, _: Obj) -> bool {
    let [exception] = io.first();
    let earlier = std::mem::replace(&mut (**Thread::current().handling()).exception, exception.held());
    io.give_all([if earlier.is_null() { none().held() } else { earlier }, exception.held()])
}

#[unsafe(export_name = symbol!("end_handling"))]
unsafe extern "C" fn end_handling(io: Io, _: Obj) -> bool {
    let [mut earlier] = io.first();
    if MINOR >= 13 && earlier == none() {
        earlier = null_mut();
    }
    replace(&mut (**Thread::current().handling()).exception, earlier);
    true
}

#[unsafe(export_name = symbol!("match_exception"))]
unsafe extern "C" fn match_exception(io: Io, step: Obj) -> bool {
    let [exception, wanted] = io.first();
    let classes = if wanted.is(class!(ffi::PyTuple_Type)) { wanted.tuple() } else { &mut [wanted][..] };
    if !classes.iter().all(|&class| is_exception_class(class)) {
        return io.step(step, 1);
    }
    io.give(boolean(classes.iter().any(|&class| exception.class().derives_from(class))).held())
}

#[unsafe(export_name = symbol!("replace_stop_iteration"))]
unsafe extern "C" fn replace_stop_iteration(io: Io, _: Obj) -> bool {
    let [exception] = io.first();
    restore(exception.held());
    super::generators::replace_stop_iteration(*Thread::current().frame());
    io.give(catch())
}

#[unsafe(export_name = symbol!("enter_context"))]
unsafe extern "C" fn enter_context(io: Io, step: Obj) -> bool {
    let [manager] = io.first();
    let [enter, exit] =
        [&mut SPECIAL.enter, &mut SPECIAL.exit].map(|name| place(manager.class(), name).found as Obj);
    if enter.is_null() || exit.is_null() || !enter.class().has(ffi::Py_TPFLAGS_METHOD_DESCRIPTOR) {
        return io.step(step, 0);
    }
    using(enter.held(), false, |enter| {
        using(bind(exit, manager, manager.class()), false, |exit| {
            let value = call_method(enter, manager, &[]);
            !value.is_null() && io.give_all([exit.held(), value])
        })
    })
}

#[unsafe(export_name = symbol!("exit_context"))]
unsafe extern "C" fn exit_context(io: Io, _: Obj) -> bool {
    let ([exit, receiver], [exception]) = (io.first(), io.last());
    let traceback = Some(*field::<Obj>(exception, EXCEPTION_TRACEBACK)).filter(|each| !each.is_null());
    io.give(using(traceback.unwrap_or(none()).held(), null_mut(), |traceback| {
        let receiver = if MINOR >= 14 { receiver } else { null_mut() };
        call_method(exit, receiver, &[exception.class().as_object(), exception, traceback])
    }))
}

#[unsafe(export_name = symbol!("is_sequence"))]
unsafe extern "C" fn is_sequence(io: Io, _: Obj) -> bool {
    io.give(boolean(io.all()[0].class().has(MATCHES_SEQUENCE)).held())
}

#[unsafe(export_name = symbol!("is_mapping"))]
unsafe extern "C" fn is_mapping(io: Io, _: Obj) -> bool {
    io.give(boolean(io.all()[0].class().has(MATCHES_MAPPING)).held())
}

#[unsafe(export_name = symbol!("get_length"))]
unsafe extern "C" fn get_length(io: Io, _: Obj) -> bool {
    let length = ffi::PyObject_Size(io.all()[0]);
    length >= 0 && io.give(new_int(length as i64))
}

#[unsafe(export_name = symbol!("match_class"))]
unsafe extern "C" fn match_class(io: Io, step: Obj) -> bool {
    let [subject, class, _] = io.first();
    match is_plainly_instance(subject, class) {
        Some(false) => io.give(none().held()),
        _ => io.step(step, 0),
    }
}
