//! The objects among a code object's constants through which bytecode reaches native code.
//!
//! Bytecode tests each for truth before it relies on it. Where code travels, by `marshal` or by pickling, a hook
//! becomes empty `bytes`, and so the code still runs.

use super::frames::{ALREADY_BOUND, clear_slot, in_slot, is_counted, to_slot};
use super::prelude::*;

const TRUTH_OPERATOR: usize = 9;

/// With a function, it is that of a prologue. Without, it is the decorator that installs call targets.
#[repr(C)]
struct Hook {
    header: [usize; 2],
    compiled: Option<&'static Function>,
}

// SAFETY: zero is valid for every field of a class.
static mut HOOK: Type = unsafe { std::mem::zeroed() };

pub unsafe fn make_class() -> bool {
    type Inquiry = unsafe extern "C" fn(Obj) -> c_int;
    let mut operators = [None; 36];
    operators[TRUTH_OPERATOR] = Some(transmute::<Inquiry, Binary>(truth));
    HOOK.header = [1, class!(ffi::PyType_Type) as usize, 0];
    (HOOK.name, HOOK.basic_size) = (c"pycc.hook".as_ptr(), size_of::<Hook>() as isize);
    HOOK.call = install as *const () as usize;
    HOOK.as_number = Box::leak(Box::new(operators));
    HOOK.as_buffer = Box::leak(Box::new([empty_buffer as *const () as usize, 0]));
    HOOK.methods = methods([(c"__reduce__", ffi::METH_NOARGS, reduce as Binary)]);
    ffi::PyType_Ready(HOOK.as_object().cast()) == 0
}

pub unsafe fn new_hook(compiled: Option<&'static Function>) -> Obj {
    let hook = ffi::PyType_GenericAlloc(HOOK.as_object().cast(), 0);
    if let Some(hook) = hook.cast::<Hook>().as_mut() {
        hook.compiled = compiled;
    }
    hook
}

unsafe extern "C" fn empty_buffer(hook: Obj, view: *mut ffi::Py_buffer, flags: c_int) -> c_int {
    ffi::PyBuffer_FillInfo(view, hook, hook.cast(), 0, 1, flags)
}

unsafe extern "C" fn reduce(_: Obj, _: Obj) -> Obj {
    ffi::Py_BuildValue(c"O()".as_ptr(), class!(ffi::PyBytes_Type))
}

unsafe extern "C" fn install(_: Obj, arguments: Obj, _: Obj) -> Obj {
    let &mut [function] = arguments.tuple() else { return none().held() };
    if function.is_function()
        && let Some(compiled) = super::binding::compiled_form(*field(function, FUNCTION_CODE))
        && takes_call_target(function, compiled)
    {
        set_call_target(function, transmute::<usize, CallTarget>(compiled.entry));
    }
    function.held()
}

/// From 3.12 a function with a call target would never reach its prologue.
#[inline(always)]
pub unsafe fn takes_call_target(function: Obj, compiled: &Function) -> bool {
    has_plain_builtins(function) && (MINOR == 11 || compiled.shape.hook == NO_HOOK)
}

/// The quickest way to call a function. One that has a hook has CPython's own call target.
#[inline(always)]
pub unsafe fn entry(function: Obj) -> CallTarget {
    let constants = || field::<Obj>(*field::<Obj>(function, FUNCTION_CODE), CODE_CONSTANTS).tuple();
    if MINOR > 11
        && is_interpreters(function.call_target())
        && let Some(hook) = constants().last().filter(|last| last.is(&raw mut HOOK))
        && let Some(compiled) = (*hook.cast::<Hook>()).compiled
        && has_plain_builtins(function)
    {
        return transmute::<usize, CallTarget>(compiled.entry);
    }
    function.call_target()
}

#[inline(always)]
pub unsafe fn is_interpreters(target: CallTarget) -> bool {
    KNOWN.interpreter_target.is_some_and(|own| own as usize == target as usize)
}

/// Hosted code reads the keys of the builtins without asking what they are.
#[inline(always)]
unsafe fn has_plain_builtins(function: Obj) -> bool {
    field::<[Obj; 2]>(function, FUNCTION_GLOBALS)[1].is(class!(ffi::PyDict_Type))
}

pub unsafe fn set_call_target(function: Obj, target: CallTarget) {
    if MINOR == 11 {
        *field(function, LAYOUT.function_call_target) = target;
    } else {
        PyFunction_SetVectorcall(function, target);
    }
}

unsafe extern "C" fn truth(hook: Obj) -> c_int {
    let Some(compiled) = (*hook.cast::<Hook>()).compiled else { return 1 };
    let thread = Thread::current();
    if is_in_prologue(thread, compiled) { take_over(thread, *thread.frame(), compiled) } else { 0 }
}

/// On 3.11 a tracer would see the frame return without having seen it called, so it gets the bytecode instead.
#[inline(always)]
unsafe fn is_in_prologue(thread: Thread, compiled: &Function) -> bool {
    let frame = *thread.frame();
    if frame.0.is_null() || frame.code() as usize != compiled.code {
        return false;
    }
    let [globals, _, locals] = *frame.namespaces();
    let is_function = compiled.shape.flags & HAS_OWN_VARIABLES != 0;
    *frame.position() < compiled.code + LAYOUT.code_instructions + 2 * compiled.shape.start as usize
        && (is_function || locals == globals && globals.is(class!(ffi::PyDict_Type)))
        && !(MINOR == 11 && thread.is_traced())
        && has_plain_builtins(frame.function())
}

/// CPython has made the frame and bound the arguments. This makes the whole call in another, and leaves its result
/// at the bottom of this one's stack.
#[inline(always)]
unsafe fn take_over(thread: Thread, frame: Frame, compiled: &Function) -> c_int {
    let shape = &compiled.shape;
    let collectors = (shape.flags & (COLLECTS_ARGUMENTS | COLLECTS_KEYWORDS)).count_ones();
    let count = (shape.positional + shape.keyword_only + collectors) as usize;
    let arguments = frame.first_slot();
    let slots = || (0..count).map(|index| &mut *arguments.add(index));
    for slot in slots() {
        if is_counted(*slot) {
            in_slot(*slot).let_go();
        }
        *slot = in_slot(*slot) as usize;
    }
    thread.unlink(frame);
    let target = transmute::<usize, CallTarget>(compiled.entry);
    let result = target(frame.function(), arguments.cast(), count, ALREADY_BOUND);
    thread.link(frame);
    if result == ALREADY_BOUND {
        slots().for_each(|slot| *slot = to_slot(in_slot(*slot).held()));
        return 0;
    }
    // Volatile, or these few words would become a call to `memset`.
    slots().for_each(|slot| (&raw mut *slot).write_volatile(LAYOUT.empty_slot));
    if result.is_null() {
        return -1;
    }
    clear_slot(&mut arguments.add(shape.slots as usize).replace(to_slot(result)));
    1
}
