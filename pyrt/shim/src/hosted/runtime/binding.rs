//! Joins a module's code objects to its native functions, and gives each function its call target.

use std::collections::BTreeMap;

use super::frames::ALREADY_BOUND;
use super::prelude::*;

const INSTALLER: &[u8] = b"\0pycc\0install";
const TABLES: &[u8] = b"\0pycc\0tables";
const CONSTANT_STEP: &[u8] = b"<constant>";
const POSITIVE: usize = 7;

/// By the address of their code.
static mut FUNCTIONS: BTreeMap<usize, &Function> = BTreeMap::new();

/// Stands among a code object's constants. Called, it is the decorator that installs native code. The prologue
/// of Python 3.11 applies `+` to one that has a function.
#[repr(C)]
struct Hook {
    header: [usize; 2],
    compiled: Option<&'static Function>,
}

// SAFETY: zero is valid for every field of a class.
static mut HOOK: Type = unsafe { std::mem::zeroed() };

#[unsafe(export_name = symbol!("bind"))]
pub unsafe extern "C" fn bind(code: Obj, module: &mut Module) -> bool {
    let tables =
        constants(code).last().filter(|last| last.is(class!(ffi::PyTuple_Type))).map(|last| last.tuple());
    // Code that was compiled afresh, as under `-O`, has no tables.
    let Some(&mut [mark, names, objects, poll, read_builtin]) = tables else { return true };
    if !has_text(mark, TABLES) {
        return true;
    }
    if !is_at_home() {
        let Some(installer) = new_portable_installer() else { return false };
        using(installer, (), |installer| _ = walk(code, installer, &mut None));
        return true;
    }
    if KNOWN.zero.is_null() && !start(poll, read_builtin)
        || module.is_bound == 0 && !fill_tables(module, names, objects)
    {
        return false;
    }
    module.is_bound = 1;
    using(new_hook(None), false, |installer| {
        walk(code, installer, &mut Some(module.functions));
        !Thread::current().has_raised()
    })
}

unsafe fn constants<'a>(code: Obj) -> &'a mut [Obj] {
    field::<Obj>(code, CODE_CONSTANTS).tuple()
}

unsafe fn has_text(object: Obj, text: &[u8]) -> bool {
    object.as_text().is_some_and(|own| own.width == 1 && own.bytes() == text)
}

/// The statics belong to the first life of the main interpreter, if that is laid out as expected.
unsafe fn is_at_home() -> bool {
    let interpreter = ffi::PyInterpreterState_Get();
    if interpreter.cast() != PyInterpreterState_Main() {
        return false;
    }
    let state = ffi::PyInterpreterState_GetDict(interpreter);
    using(ffi::PyLong_FromVoidPtr((&raw mut HOOK).cast()), false, |key| match KNOWN.zero.is_null() {
        true => has_expected_layout() && ffi::PyDict_SetItem(state, key, none()) == 0,
        false => ffi::PyDict_Contains(state, key) == 1,
    })
}

unsafe fn has_expected_layout() -> bool {
    // A debug build keeps totals of counts, and asserts what hosted frames do not keep up.
    if !ffi::PySys_GetObject(c"gettotalrefcount".as_ptr()).is_null() {
        return false;
    }
    let (thread, limit) = (Thread::current(), ffi::Py_GetRecursionLimit());
    let before = *thread.calls_left();
    ffi::Py_SetRecursionLimit(limit.wrapping_add(1));
    let has_followed = *thread.calls_left() == before.wrapping_add(1);
    ffi::Py_SetRecursionLimit(limit);
    let [small, large] =
        [1, LARGEST_SHARED_INT].map(|value| using(ffi::PyLong_FromLong(value), 0, |each| each as i64));
    let big = using(ffi::PyLong_FromLong(3 << DIGIT_BITS), None, |number| number.as_int());
    has_followed && large - small == 32 * (LARGEST_SHARED_INT - 1) && big == Some(3 << DIGIT_BITS)
}

unsafe fn new_step(code: Obj) -> Obj {
    using(ffi::PyDict_New(), null_mut(), |globals| PyFunction_New(code, globals))
}

/// Only while they are still those of the `abc` module, which is always imported.
unsafe fn find_abstract_checks() {
    let is_original = |check: Obj| {
        check.is_function()
            && !ffi::PyDict_GetItemString(*field(check, FUNCTION_GLOBALS), c"_abc_init".as_ptr()).is_null()
    };
    let meta = import_from(c"abc", c"ABCMeta");
    let checks = [c"__instancecheck__", c"__subclasscheck__"]
        .map(|name| if meta.is_null() { meta } else { ffi::PyObject_GetAttrString(meta, name.as_ptr()) });
    KNOWN.abstract_token = import_from(c"_abc", c"get_cache_token");
    let is_usable = !KNOWN.abstract_token.is_null() && checks.into_iter().all(is_original);
    KNOWN.abstract_checks = if is_usable { checks } else { [none(); 2] };
    ffi::PyErr_Clear();
}

unsafe fn start(poll: Obj, read_builtin: Obj) -> bool {
    KNOWN.poll = new_step(poll);
    KNOWN.read_builtin = read_builtin.held();
    (KNOWN.empty_tuple, KNOWN.empty_text) = (ffi::PyTuple_New(0), ffi::PyUnicode_FromString(c"".as_ptr()));
    KNOWN.empty_keys = using(ffi::PyDict_New(), 0, |dict| *field(dict, DICT_KEYS));
    KNOWN.characters = std::array::from_fn(|code| ffi::PyUnicode_FromOrdinal(code as c_int));
    let is_ready = !KNOWN.poll.is_null()
        && super::places::intern_special_names()
        && super::generators::make_classes()
        && make_hook_class();
    if is_ready {
        KNOWN.interpreter_target = Some(KNOWN.poll.call_target());
        KNOWN.zero = ffi::PyLong_FromLong(0);
        super::shortcuts::find_originals();
        find_abstract_checks();
    }
    is_ready
}

unsafe fn fill_tables(module: &mut Module, names: Obj, objects: Obj) -> bool {
    for (index, name) in names.tuple().iter().enumerate() {
        let mut text = name.held();
        ffi::PyUnicode_InternInPlace(&mut text);
        ffi::PyObject_Hash(text);
        (*module.names.add(index)).text = text as usize;
    }
    objects.tuple().iter().enumerate().all(|(index, &object)| {
        let mut value = if object.is(&raw mut PyCode_Type) { new_step(object) } else { object.held() };
        if value.is_function() && has_text(*field(value, FUNCTION_NAME), CONSTANT_STEP) {
            let left = using(value, null_mut(), |step| super::steps::run(step, &[]));
            value = using(left, null_mut(), |left| left.tuple()[0].held());
        }
        *module.objects.add(index) = value as usize;
        !value.is_null()
    })
}

/// Visits code objects in the compiler's order. Gives the one that is to be used in place of `code`.
unsafe fn walk(code: Obj, installer: Obj, functions: &mut Option<*const *mut Function>) -> Obj {
    let compiled = functions.as_mut().and_then(|next| std::mem::replace(next, next.add(1)).read().as_mut());
    for constant in constants(code) {
        if constant.is(&raw mut PyCode_Type) {
            replace(constant, walk(*constant, installer, functions).held());
        } else if has_text(*constant, INSTALLER) {
            replace(constant, installer.held());
        }
    }
    let Some(compiled) = compiled else { return code };
    if compiled.code != 0 {
        // The module is running again. Only an entry of its twin has other constants than before.
        let own = &constants(code)[..constants(code).len() - compiled.shape.has_prologue as usize];
        let is_same = !own.iter().any(|each| each.class().call != 0);
        return if is_same { compiled.code as Obj } else { code };
    }
    compiled.code = code.held() as usize;
    compiled.constants.cast::<Obj>().copy_from(constants(code).as_ptr(), constants(code).len());
    let compiled = &*compiled;
    FUNCTIONS.insert(compiled.code, compiled);
    if let Some(last) = constants(code).last_mut().filter(|_| compiled.shape.has_prologue == 1) {
        using(new_hook(Some(compiled)), (), |hook| replace(last, hook.held()));
    }
    code
}

unsafe fn make_hook_class() -> bool {
    let reduce = ffi::PyMethodDef {
        ml_name: c"__reduce__".as_ptr(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunction: reduce },
        ml_flags: ffi::METH_NOARGS,
        ml_doc: std::ptr::null(),
    };
    let mut operators = [None; 36];
    operators[POSITIVE] = Some(transmute::<Unary, Binary>(call_for_prologue));
    HOOK.header = [1, class!(ffi::PyType_Type) as usize, 0];
    (HOOK.name, HOOK.basic_size) = (c"pycc.hook".as_ptr(), size_of::<Hook>() as isize);
    HOOK.call = install as *const () as usize;
    HOOK.as_number = Box::leak(Box::new(operators));
    HOOK.methods = Box::leak(Box::new([reduce, ffi::PyMethodDef::zeroed()])).as_mut_ptr();
    ffi::PyType_Ready(HOOK.as_object().cast()) == 0
}

unsafe fn new_hook(compiled: Option<&'static Function>) -> Obj {
    let hook = ffi::PyType_GenericAlloc(HOOK.as_object().cast(), 0);
    if let Some(hook) = hook.cast::<Hook>().as_mut() {
        hook.compiled = compiled;
    }
    hook
}

unsafe fn import_from(module: &CStr, name: &CStr) -> Obj {
    using(ffi::PyImport_ImportModule(module.as_ptr()), null_mut(), |module| {
        ffi::PyObject_GetAttrString(module, name.as_ptr())
    })
}

/// A decorator that does nothing: the copy of a function is that function.
unsafe fn new_portable_installer() -> Option<Obj> {
    Some(import_from(c"copy", c"copy")).filter(|installer| !installer.is_null())
}

/// Code that is pickled by value must run where there is no hook.
unsafe extern "C" fn reduce(hook: Obj, _: Obj) -> Obj {
    match (*hook.cast::<Hook>()).compiled {
        Some(_) => ffi::Py_BuildValue(c"O()".as_ptr(), class!(ffi::PyLong_Type)),
        None => ffi::Py_BuildValue(
            c"N(s)".as_ptr(),
            import_from(c"pkgutil", c"resolve_name"),
            c"copy:copy".as_ptr(),
        ),
    }
}

unsafe extern "C" fn install(_: Obj, arguments: Obj, _: Obj) -> Obj {
    let &mut [function] = arguments.tuple() else { return none().held() };
    if function.is_function()
        && super::calls::has_plain_builtins(function)
        && let Some(compiled) = FUNCTIONS.get(field(function, FUNCTION_CODE))
    {
        set_call_target(function, transmute::<usize, CallTarget>(compiled.entry));
    }
    function.held()
}

pub unsafe fn set_call_target(function: Obj, target: CallTarget) {
    if MINOR == 11 {
        *field(function, LAYOUT.function_call_target) = target;
    } else {
        PyFunction_SetVectorcall(function, target);
    }
}

/// CPython has made a frame and bound the arguments, but the function has not started. A tracer would see that
/// frame return without having seen it called, so it gets the whole of the bytecode instead.
unsafe extern "C" fn call_for_prologue(hook: Obj) -> Obj {
    let (thread, compiled) = (Thread::current(), (*hook.cast::<Hook>()).compiled);
    let frame = *thread.frame();
    let Some(compiled) = compiled.filter(|compiled| {
        compiled.code == frame.code() as usize
            && !thread.is_traced()
            && super::calls::has_plain_builtins(frame.function())
    }) else {
        return hook.held();
    };
    let shape = &compiled.shape;
    let collectors = (shape.flags & (COLLECTS_ARGUMENTS | COLLECTS_KEYWORDS)).count_ones();
    let count = (shape.positional + shape.keyword_only + collectors) as usize;
    thread.unlink(frame);
    let result = transmute::<usize, CallTarget>(compiled.entry)(
        frame.function(),
        frame.first_slot().cast(),
        count,
        ALREADY_BOUND,
    );
    thread.link(frame);
    if result == ALREADY_BOUND { hook.held() } else { result }
}
