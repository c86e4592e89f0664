//! Joins a module's code objects to its native functions, and gives each function its call target.

use std::collections::BTreeMap;

use super::hooks::new_hook;
use super::prelude::*;

const INSTALLER: &[u8] = b"\0pycc\0install";
const TABLES: &[u8] = b"\0pycc\0tables";
const CONSTANT_STEP: &[u8] = b"<constant>";

/// By the address of their code.
static mut FUNCTIONS: BTreeMap<usize, &Function> = BTreeMap::new();

pub unsafe fn compiled_form(code: usize) -> Option<&'static Function> {
    FUNCTIONS.get(&code).copied()
}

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
        walk(code, none(), &mut None);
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
pub unsafe fn is_at_home() -> bool {
    let interpreter = ffi::PyInterpreterState_Get();
    if interpreter.cast() != PyInterpreterState_Main() {
        return false;
    }
    let state = ffi::PyInterpreterState_GetDict(interpreter);
    using(ffi::PyLong_FromVoidPtr((&raw mut FUNCTIONS).cast()), false, |key| match KNOWN.zero.is_null() {
        true => has_expected_layout() && ffi::PyDict_SetItem(state, key, none()) == 0,
        false => ffi::PyDict_Contains(state, key) == 1,
    })
}

unsafe fn has_expected_layout() -> bool {
    // A debug build keeps totals of counts, and 3.11.0 shows the frames of steps in tracebacks.
    if ffi::Py_Version < 0x030B_0100 || !ffi::PySys_GetObject(c"gettotalrefcount".as_ptr()).is_null() {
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

pub unsafe fn start(poll: Obj, read_builtin: Obj) -> bool {
    KNOWN.poll = new_step(poll);
    KNOWN.read_builtin = read_builtin.held();
    (KNOWN.empty_tuple, KNOWN.empty_text) = (ffi::PyTuple_New(0), ffi::PyUnicode_FromString(c"".as_ptr()));
    KNOWN.empty_keys = using(ffi::PyDict_New(), 0, |dict| *field(dict, DICT_KEYS));
    KNOWN.characters = std::array::from_fn(|code| ffi::PyUnicode_FromOrdinal(code as c_int));
    let is_ready = !KNOWN.poll.is_null()
        && super::places::intern_special_names()
        && super::disguises::make_metaclass()
        && super::generators::make_classes()
        && super::async_generators::make_class()
        && super::hooks::make_class();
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
        let is_same = !constants(code).iter().any(|each| each.class().has(ffi::Py_TPFLAGS_HEAPTYPE));
        return if is_same { compiled.code as Obj } else { code };
    }
    compiled.code = code.held() as usize;
    compiled.constants.cast::<Obj>().copy_from(constants(code).as_ptr(), constants(code).len());
    let compiled = &*compiled;
    FUNCTIONS.insert(compiled.code, compiled);
    if let Some(place) = constants(code).get_mut(compiled.shape.hook as usize) {
        using(new_hook(Some(compiled)), (), |hook| replace(place, hook.held()));
    }
    code
}

unsafe fn import_from(module: &CStr, name: &CStr) -> Obj {
    using(ffi::PyImport_ImportModule(module.as_ptr()), null_mut(), |module| {
        ffi::PyObject_GetAttrString(module, name.as_ptr())
    })
}
