//! Calls anything, by the shortest way that CPython's own would come to.

use super::places::{SPECIAL, is_plainly_read, place, python_method};
use super::prelude::*;

const BOUND_FUNCTION: usize = 16;
const BUILTIN_DEFINITION: usize = 16;
const BUILTIN_RECEIVER: usize = 24;
const DESCRIPTOR_CLASS: usize = 16;
const DESCRIPTOR_DEFINITION: usize = 40;

/// For a call with a dict of keywords, the most arguments that are laid out on the stack.
const MOST_SPREAD: usize = 16;

/// The place in front of the arguments is spare.
#[unsafe(export_name = symbol!("call"))]
pub unsafe extern "C" fn call(
    thread: Thread,
    callee: Obj,
    arguments: *mut Obj,
    count: usize,
    names: Obj,
) -> Obj {
    if callee.is(class!(PyFunction_Type)) {
        return callee.call_target()(callee, arguments, count | HAS_SPARE_PLACE, names);
    }
    call_other(thread, callee, arguments, count, names)
}

/// Gives a number's word, or zero if the callee is not `len` after all or failed.
#[unsafe(export_name = symbol!("call_len"))]
pub unsafe extern "C" fn call_len(thread: Thread, callee: Obj, object: Obj) -> usize {
    if callee != KNOWN.len {
        return call(thread, callee, [null_mut(), object].as_mut_ptr().add(1), 1, null_mut()) as usize;
    }
    let is_sized = [class!(ffi::PyList_Type), class!(ffi::PyTuple_Type), class!(ffi::PyDict_Type)];
    let length = match object.as_text() {
        Some(text) => text.length as isize,
        None if is_sized.contains(&(object.class() as *mut Type)) => object.size() as isize,
        None => ffi::PyObject_Size(object),
    };
    if length < 0 { 0 } else { super::numbers::int_word(length as i64) }
}

#[unsafe(export_name = symbol!("call_isinstance"))]
pub unsafe extern "C" fn call_isinstance(thread: Thread, callee: Obj, object: Obj, classes: Obj) -> Obj {
    if callee != KNOWN.isinstance {
        return call(thread, callee, [null_mut(), object, classes].as_mut_ptr().add(1), 2, null_mut());
    }
    let answer = match classes.is(class!(ffi::PyTuple_Type)) {
        true => {
            classes.tuple().iter().map(|&each| is_instance(object, each)).find(|&each| each != 0).unwrap_or(0)
        }
        false => is_instance(object, classes),
    };
    if answer < 0 { null_mut() } else { boolean(answer == 1).held() }
}

/// `compiled` is null if the function has no native code.
#[unsafe(export_name = symbol!("make_function"))]
pub unsafe extern "C" fn make_function(frame: Frame, code: Obj, compiled: Option<&Function>) -> Obj {
    let function = PyFunction_New(code, frame.namespaces()[0]);
    if let Some(compiled) = compiled.filter(|_| !function.is_null()) {
        *field(function, LAYOUT.function_call_target) = compiled.entry;
    }
    function
}

/// The answer, if no code of the program's could have a say in it.
#[inline(always)]
pub unsafe fn is_plainly_instance(object: Obj, class: Obj) -> Option<bool> {
    let own = object.class();
    if own.as_object() == class {
        return Some(true);
    } else if !class.is(class!(ffi::PyType_Type)) {
        return None;
    } else if own.derives_from(class) {
        return Some(true);
    }
    let root = place(&mut *class!(ffi::PyBaseObject_Type), &mut SPECIAL.class).found;
    (is_plainly_read(own) && place(own, &mut SPECIAL.class).found == root).then_some(false)
}

#[inline(always)]
unsafe fn is_instance(object: Obj, class: Obj) -> c_int {
    is_plainly_instance(object, class).map_or_else(|| ffi::PyObject_IsInstance(object, class), c_int::from)
}

#[inline(never)]
unsafe fn call_other(thread: Thread, callee: Obj, arguments: *mut Obj, count: usize, names: Obj) -> Obj {
    let with_first = |function: Obj, first: Obj| {
        *arguments.sub(1) = first;
        function.call_target()(function, arguments.sub(1), count + 1, names)
    };
    let class = callee.class();
    let direct = if callee.is(class!(ffi::PyMethodDescr_Type)) {
        (count > 0 && (*arguments).class().derives_from(*field(callee, DESCRIPTOR_CLASS)))
            .then(|| {
                call_builtin(
                    *field::<*const _>(callee, DESCRIPTOR_DEFINITION),
                    *arguments,
                    arguments.add(1),
                    count - 1,
                    names,
                )
            })
            .flatten()
    } else if callee.is(class!(ffi::PyCFunction_Type)) {
        call_builtin(
            *field::<*const _>(callee, BUILTIN_DEFINITION),
            *field(callee, BUILTIN_RECEIVER),
            arguments,
            count,
            names,
        )
    } else if callee.is(class!(PyMethod_Type)) {
        let [function, receiver]: [Obj; 2] = *field(callee, BOUND_FUNCTION);
        function.is_function().then(|| with_first(function, receiver))
    } else if class.call == (*class!(ffi::PyType_Type)).call {
        construct(&mut *callee.cast(), with_first)
    } else {
        python_method(class, &mut SPECIAL.call).map(|function| with_first(function, callee))
    };
    let result =
        direct.unwrap_or_else(|| PyObject_Vectorcall(callee, arguments, count | HAS_SPARE_PLACE, names));
    // A call may itself have sent the signal.
    if !result.is_null() && thread.must_pause() && !super::frames::pause(thread) {
        result.release();
        return null_mut();
    }
    result
}

#[inline(always)]
unsafe fn call_builtin(
    definition: *const ffi::PyMethodDef,
    receiver: Obj,
    arguments: *mut Obj,
    count: usize,
    names: Obj,
) -> Option<Obj> {
    const WITH_KEYWORDS: c_int = ffi::METH_FASTCALL | ffi::METH_KEYWORDS;
    let (definition, code) = (&*definition, (*definition).ml_meth);
    Some(match (definition.ml_flags & !(ffi::METH_COEXIST | ffi::METH_CLASS), count, names.is_null()) {
        (ffi::METH_O, 1, true) => (code.PyCFunction)(receiver, *arguments),
        (ffi::METH_NOARGS, 0, true) => (code.PyCFunction)(receiver, null_mut()),
        (ffi::METH_FASTCALL, _, true) => (code.PyCFunctionFast)(receiver, arguments, count as isize),
        (WITH_KEYWORDS, ..) => (code.PyCFunctionFastWithKeywords)(receiver, arguments, count as isize, names),
        _ => return None,
    })
}

/// Makes an instance of a class that has a Python `__init__` and no `__new__`.
#[inline(always)]
unsafe fn construct(class: &mut Type, with_first: impl FnOnce(Obj, Obj) -> Obj) -> Option<Obj> {
    if class.new != (*class!(ffi::PyBaseObject_Type)).new {
        return None;
    }
    let init = python_method(class, &mut SPECIAL.init)?;
    Some(using(init.held(), null_mut(), |init| {
        let object = transmute::<usize, Ternary>(class.new)(class.as_object(), KNOWN.empty_tuple, null_mut());
        using(object, null_mut(), |object| {
            using(with_first(init, object), null_mut(), |result| match result == none() {
                true => object.held(),
                false => {
                    let complaint = c"__init__() should return None, not '%.200s'";
                    ffi::PyErr_Format(ffi::PyExc_TypeError, complaint.as_ptr(), result.class().name)
                }
            })
        })
    }))
}

unsafe fn call_spread(callee: Obj, arguments: Obj, keywords: Obj) -> Obj {
    if (keywords.is_null() || keywords.size() == 0) && arguments.size() < MOST_SPREAD {
        let mut laid_out = std::mem::MaybeUninit::<[Obj; MOST_SPREAD]>::uninit();
        let first = laid_out.as_mut_ptr().cast::<Obj>().add(1);
        first.copy_from_nonoverlapping(arguments.tuple().as_ptr(), arguments.size());
        if !callee.class().has(ffi::Py_TPFLAGS_TYPE_SUBCLASS) && !callee.is(class!(ffi::PyCFunction_Type)) {
            return call(Thread::current(), callee, first, arguments.size(), null_mut());
        }
    }
    ffi::PyObject_Call(callee, arguments, keywords)
}

#[unsafe(export_name = symbol!("call_spread"))]
unsafe extern "C" fn spread(io: Io, step: Obj) -> bool {
    let [first, second, arguments] = io.first();
    let callee = if MINOR < 13 { second } else { first };
    let keywords = io.all().get(3).copied().unwrap_or(null_mut());
    if arguments.class().iter.is_none() && ffi::PySequence_Check(arguments) == 0 {
        return using(super::steps::run(step, &[callee, arguments]), false, |_| false);
    }
    let is_tuple = arguments.is(class!(ffi::PyTuple_Type));
    let tuple = if is_tuple { arguments.held() } else { ffi::PySequence_Tuple(arguments) };
    io.give(using(tuple, null_mut(), |tuple| call_spread(callee, tuple, keywords)))
}

#[unsafe(export_name = symbol!("merge_keywords"))]
unsafe extern "C" fn merge_keywords(io: Io, step: Obj) -> bool {
    match io.last() {
        [into, more] if more.is(class!(ffi::PyDict_Type)) && (into.size() == 0 || more.size() == 0) => {
            more.size() == 0 || ffi::PyDict_Update(into, more) == 0
        }
        _ => io.step(step, io.count - 1),
    }
}
