//! Calls anything, by the shortest way that CPython's own would come to.

use std::mem::MaybeUninit;

use super::dicts::{find_as_before, has_text_keys};
use super::handover::{Owned, adopts, is_inert, keeping};
use super::hooks::{is_interpreters, takes_call_target};
use super::instances::construct;
use super::places::{SPECIAL, python_method};
use super::prelude::*;

/// The most arguments that a call with `*` lays out on the stack.
const MOST_SPREAD: usize = 16;

/// Takes over what the caller owns. The place in front of the arguments is spare.
#[unsafe(export_name = symbol!("call"))]
pub unsafe extern "C" fn call(
    thread: Thread,
    callee: Obj,
    arguments: *mut Obj,
    count: usize,
    names: Obj,
    owned: Owned,
) -> Obj {
    if !callee.is(class!(PyFunction_Type)) || !adopts(callee.call_target()) {
        return call_other(thread, callee, arguments, count, names, owned);
    }
    owned.for_each_argument(arguments, |each| each.let_go());
    let target = entry(callee);
    let result = match is_interpreters(target) && names.is_null() {
        true => super::interpreted::call(thread, callee, arguments, count),
        false => target(callee, arguments, count, names),
    };
    owned.has_callee().then(|| callee.release());
    result
}

/// `compiled` is null if the function has no native code.
#[unsafe(export_name = symbol!("make_function"))]
unsafe extern "C" fn make_function(frame: Frame, code: Obj, compiled: Option<&Function>) -> Obj {
    let function =
        new_function_quickly(frame, code).unwrap_or_else(|| PyFunction_New(code, frame.namespaces()[0]));
    if let Some(compiled) =
        compiled.filter(|compiled| !function.is_null() && takes_call_target(function, compiled))
    {
        *field(function, LAYOUT.function_call_target) = compiled.entry;
    }
    function
}

/// Python 3.11 makes a function for each comprehension, and tells no watcher about it.
#[inline(always)]
unsafe fn new_function_quickly(frame: Frame, code: Obj) -> Option<Obj> {
    let [globals, builtins, _] = *frame.namespaces();
    if MINOR > 11 || find_as_before(globals, &mut SPECIAL.builtins)? != builtins {
        return None;
    }
    let module = find_as_before(globals, &mut SPECIAL.name).filter(|name| !name.is_null())?;
    let first = field::<Obj>(code, CODE_CONSTANTS).tuple().first().copied();
    let doc = first.filter(|first| first.is(class!(ffi::PyUnicode_Type))).unwrap_or(none());
    let [name, qualified_name]: [Obj; 2] = *field(code, CODE_NAMES);
    let held = [globals, builtins, name, qualified_name, code, doc, module].map(|each| each.held());
    let function = _PyObject_GC_New(class!(PyFunction_Type));
    if function.is_null() {
        held.iter().for_each(|each| each.release());
        return Some(function);
    }
    let ([globals, builtins, name, qualified_name, code, doc, module], absent) = (held, null_mut());
    *field(function, FUNCTION_GLOBALS) = [
        globals,
        builtins,
        name,
        qualified_name,
        code,
        absent,
        absent,
        absent,
        doc,
        absent,
        absent,
        module,
        absent,
    ];
    *field(function, LAYOUT.function_call_target) = KNOWN.interpreter_target;
    *field(function, LAYOUT.function_call_target + 8) = 0u32;
    ffi::PyObject_GC_Track(function.cast());
    Some(function)
}

#[inline(never)]
unsafe fn call_other(
    thread: Thread,
    callee: Obj,
    arguments: *mut Obj,
    count: usize,
    names: Obj,
    owned: Owned,
) -> Obj {
    if callee.is(class!(PyMethod_Type))
        && let [function, receiver] = *field::<[Obj; 2]>(callee, BOUND_FUNCTION)
        && function.is_function()
    {
        // The method itself dies before the call.
        if owned.has_callee() {
            [function, receiver].iter().for_each(|each| _ = each.held());
            callee.release();
        }
        *arguments.sub(1) = receiver;
        return call(thread, function, arguments.sub(1), count + 1, names, Owned(owned.0 << 1 | owned.0 & 1));
    }
    let result = call_borrowing(callee, arguments, count, names);
    owned.release(callee, arguments);
    // A call may itself have sent the signal.
    if !result.is_null() && thread.must_pause() && !super::frames::pause(thread) {
        result.release();
        return null_mut();
    }
    result
}

#[inline(always)]
unsafe fn call_borrowing(callee: Obj, arguments: *mut Obj, count: usize, names: Obj) -> Obj {
    let with_first = |function: Obj, first: Obj| {
        if first.is_null() {
            return PyObject_Vectorcall(function, arguments, count, names);
        }
        *arguments.sub(1) = first;
        entry(function)(function, arguments.sub(1), count + 1, names)
    };
    let class = callee.class();
    let direct = if callee.is(class!(ffi::PyMethodDescr_Type)) {
        (count > 0 && (*arguments).class().derives_from(*field(callee, DESCRIPTOR_CLASS)))
            .then(|| {
                call_builtin(
                    *field::<*const _>(callee, DESCRIPTOR_DEFINITION),
                    *field(callee, DESCRIPTOR_CLASS),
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
            null_mut(),
            *field(callee, BUILTIN_RECEIVER),
            arguments,
            count,
            names,
        )
    } else if callee.is(class!(ffi::PyType_Type))
        && let Some(target) = (*callee.cast::<Type>()).call_target
    {
        Some(target(callee, arguments, count | HAS_SPARE_PLACE, names))
    } else if class.call == (*class!(ffi::PyType_Type)).call {
        construct(&mut *callee.cast(), std::slice::from_raw_parts(arguments, count), with_first)
    } else {
        python_method(class, &mut SPECIAL.call).map(|function| with_first(function, callee))
    };
    // A function's receiver may already have taken the spare place.
    let spare = if callee.is_function() { 0 } else { HAS_SPARE_PLACE };
    direct.unwrap_or_else(|| PyObject_Vectorcall(callee, arguments, count | spare, names))
}

#[inline(always)]
unsafe fn call_builtin(
    definition: *const ffi::PyMethodDef,
    class: Obj,
    receiver: Obj,
    arguments: *mut Obj,
    count: usize,
    names: Obj,
) -> Option<Obj> {
    const WITH_KEYWORDS: c_int = ffi::METH_FASTCALL | ffi::METH_KEYWORDS;
    const TUPLE_AND_DICT: c_int = ffi::METH_VARARGS | ffi::METH_KEYWORDS;
    const WITH_CLASS: c_int = WITH_KEYWORDS | 0x200;
    type WithClass = unsafe extern "C" fn(Obj, Obj, *mut Obj, usize, Obj) -> Obj;
    let with_tuple = |call: &dyn Fn(Obj) -> Obj| {
        using(new_tuple(std::slice::from_raw_parts(arguments, count)), null_mut(), call)
    };
    let (definition, code) = (&*definition, (*definition).ml_meth);
    Some(match (definition.ml_flags & !(ffi::METH_COEXIST | ffi::METH_CLASS), count, names.is_null()) {
        (ffi::METH_O, 1, true) => (code.PyCFunction)(receiver, *arguments),
        (ffi::METH_NOARGS, 0, true) => (code.PyCFunction)(receiver, null_mut()),
        (ffi::METH_FASTCALL, _, true) => (code.PyCFunctionFast)(receiver, arguments, count as isize),
        (WITH_KEYWORDS, ..) => (code.PyCFunctionFastWithKeywords)(receiver, arguments, count as isize, names),
        (ffi::METH_VARARGS, _, true) => with_tuple(&|tuple| (code.PyCFunction)(receiver, tuple)),
        (TUPLE_AND_DICT, _, true) => {
            with_tuple(&|tuple| (code.PyCFunctionWithKeywords)(receiver, tuple, null_mut()))
        }
        (WITH_CLASS, ..) if !class.is_null() => {
            transmute::<Binary, WithClass>(code.PyCFunction)(receiver, class, arguments, count, names)
        }
        _ => return None,
    })
}

/// Steals all three. There may be no dict.
unsafe fn call_spread(callee: Obj, tuple: Obj, keywords: Obj) -> Obj {
    let has_names = !keywords.is_null() && keywords.size() > 0;
    // From 3.12 CPython moves these arguments too.
    let moves = MINOR >= 12 && callee.is_function() && adopts(callee.call_target());
    if moves
        && (!has_names || has_text_keys(keywords))
        && may_die_first(callee, tuple, has_names.then_some(keywords))
    {
        return call_moving(callee, tuple, keywords);
    }
    let wants_tuple =
        callee.class().has(ffi::Py_TPFLAGS_TYPE_SUBCLASS) || callee.is(class!(ffi::PyCFunction_Type));
    let result = if tuple.size() >= MOST_SPREAD || wants_tuple || has_names {
        ffi::PyObject_Call(callee, tuple, keywords)
    } else {
        laid_out(tuple, 0, |first| {
            call(Thread::current(), callee, first, tuple.size(), null_mut(), Owned::NOTHING)
        })
    };
    let mut inputs = [callee, tuple, keywords];
    if MINOR >= 14 && !moves {
        inputs.reverse();
    }
    inputs.iter().for_each(|each| each.release_if_any());
    result
}

/// The tuple and the dict outlive a call that fails to bind, and so decide the order in which its arguments die.
unsafe fn may_die_first(function: Obj, tuple: Obj, keywords: Option<Obj>) -> bool {
    let mut values = tuple.tuple().iter().filter(|&&each| !is_inert(each)).count();
    let (mut position, mut value) = (0, null_mut());
    while keywords.is_some_and(|dict| ffi::PyDict_Next(dict, &mut position, null_mut(), &mut value) != 0) {
        values += usize::from(!is_inert(value));
    }
    values < 2 || super::interpreted::accepts(function, tuple.size(), keywords)
}

/// Steals all three, and lets the tuple and the dict die before the function starts.
unsafe fn call_moving(function: Obj, tuple: Obj, keywords: Obj) -> Obj {
    let (count, named) = (tuple.size(), if keywords.is_null() { 0 } else { keywords.size() });
    let names = if named > 0 { ffi::PyTuple_New(named as isize) } else { null_mut() };
    if named > 0 && names.is_null() {
        [function, tuple, keywords].iter().for_each(|each| each.release());
        return names;
    }
    let result = laid_out(tuple, named, |first| {
        let mut position = 0;
        for index in 0..named {
            ffi::PyDict_Next(keywords, &mut position, &mut names.tuple()[index], first.add(count + index));
            names.tuple()[index].held();
        }
        keeping(std::slice::from_raw_parts(first, count + named), || {
            [tuple, keywords].iter().for_each(|each| each.release_if_any());
        });
        call(Thread::current(), function, first, count, names, Owned::CALLEE)
    });
    names.release_if_any();
    result
}

/// Passes a copy of the items, with one spare place in front and some behind.
#[inline(always)]
unsafe fn laid_out(tuple: Obj, behind: usize, action: impl FnOnce(*mut Obj) -> Obj) -> Obj {
    let (mut on_stack, mut on_heap) = (MaybeUninit::<[Obj; MOST_SPREAD]>::uninit(), Vec::<Obj>::new());
    let first = if tuple.size() + behind < MOST_SPREAD {
        on_stack.as_mut_ptr().cast::<Obj>().add(1)
    } else {
        on_heap.resize(1 + tuple.size() + behind, null_mut());
        on_heap.as_mut_ptr().add(1)
    };
    first.copy_from_nonoverlapping(tuple.tuple().as_ptr(), tuple.size());
    action(first)
}

/// It steals its inputs.
#[unsafe(export_name = symbol!("call_spread"))]
unsafe extern "C" fn spread(io: Io, step: Obj) -> bool {
    let [first, second, arguments] = io.first();
    let callee = if MINOR < 13 { second } else { first };
    let keywords = io.all().get(3).copied().unwrap_or(null_mut());
    let tuple = if arguments.is(class!(ffi::PyTuple_Type)) {
        arguments.held()
    } else if arguments.class().iter.is_none() && ffi::PySequence_Check(arguments) == 0 {
        using(super::steps::run(step, &[callee, arguments]), null_mut(), |_| null_mut())
    } else {
        ffi::PySequence_Tuple(arguments)
    };
    if tuple.is_null() {
        [keywords, arguments, callee].iter().for_each(|each| each.release_if_any());
        return false;
    }
    arguments.release();
    io.give(call_spread(callee, tuple, keywords))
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
