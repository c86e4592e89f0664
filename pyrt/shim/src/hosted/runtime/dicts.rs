//! Finds names in dicts by reading their tables, and remembers where globals are.

use super::numbers::{Number, box_number, int_word};
use super::prelude::*;
pub use crate::hosted::dict_keys::Keys;

#[inline(always)]
pub unsafe fn keys<'a>(dict: Obj) -> &'a mut Keys {
    &mut **field::<*mut Keys>(dict, DICT_KEYS)
}

#[inline(always)]
pub unsafe fn value_place(dict: Obj, index: usize) -> *mut Obj {
    match *field::<*mut Obj>(dict, DICT_VALUES) {
        apart if apart.is_null() => &raw mut (*keys(dict).entry(index))[1],
        apart => apart.byte_add(LAYOUT.values_header).add(index),
    }
}

/// The value for an interned name, borrowed, or null. `None` if only CPython can tell.
#[inline(always)]
pub unsafe fn find(dict: Obj, name: Obj) -> Option<Obj> {
    Some(keys(dict).find(name)?.map_or(null_mut(), |index| *value_place(dict, index)))
}

/// The same, trying first the entry that the name had last time.
#[inline(always)]
pub unsafe fn find_as_before(dict: Obj, name: &mut Name) -> Option<Obj> {
    let table = keys(dict);
    if name.last_entry >= table.used || (*table.entry(name.last_entry))[0] as usize != name.text {
        let Some(index) = table.find(name.text as Obj)? else { return Some(null_mut()) };
        name.last_entry = index;
    }
    Some(*value_place(dict, name.last_entry))
}

#[inline(always)]
unsafe fn versions(globals: Obj, builtins: Obj) -> u64 {
    (u64::from(keys(builtins).version) << 32 | u64::from(keys(globals).version)).wrapping_add(1)
}

pub unsafe fn has_text_keys(dict: Obj) -> bool {
    keys(dict).kind != 0
}

/// The value, borrowed, if its place is remembered. Else null.
#[unsafe(export_name = symbol!("peek_global"))]
unsafe extern "C" fn peek_global(&[globals, builtins]: &[Obj; 2], name: &Name) -> Obj {
    if versions(globals, builtins) == name.global.versions {
        *field(keys(if name.global.is_builtin == 0 { globals } else { builtins }), name.global.offset)
    } else {
        null_mut()
    }
}

#[unsafe(export_name = symbol!("load_global"))]
unsafe extern "C" fn load_global(frame: Frame, name: &mut Name) -> Obj {
    let [globals, builtins, _] = *frame.namespaces();
    match peek_global(&[globals, builtins], name) {
        value if value.is_null() => look_up_global(globals, builtins, name),
        value => value.held(),
    }
}

#[cold]
unsafe fn look_up_global(globals: Obj, builtins: Obj, name: &mut Name) -> Obj {
    const MISSES_PER_ATTEMPT: usize = 32;
    name.global.misses += 1;
    let are_plain = [globals, builtins]
        .iter()
        .all(|each| each.is(class!(ffi::PyDict_Type)) && field::<Obj>(*each, DICT_VALUES).is_null());
    if are_plain {
        let lacks_version = keys(globals).version == 0 || keys(builtins).version == 0;
        if lacks_version
            && name.global.misses.is_multiple_of(MISSES_PER_ATTEMPT)
            && !ask_for_versions(globals)
        {
            return null_mut();
        }
        remember(globals, builtins, name);
    }
    let text = name.text as Obj;
    for namespace in [globals, builtins] {
        match if are_plain { find(namespace, text) } else { None } {
            Some(value) if value.is_null() => continue,
            Some(value) => return value.held(),
            None => {}
        }
        let value = ffi::PyObject_GetItem(namespace, text);
        if !value.is_null() || ffi::PyErr_ExceptionMatches(ffi::PyExc_KeyError) == 0 {
            return value;
        }
        ffi::PyErr_Clear();
    }
    super::control::undefined(c"name '%U' is not defined", ffi::PyExc_NameError, text);
    null_mut()
}

unsafe fn remember(globals: Obj, builtins: Obj, name: &mut Name) {
    let (owner, index) = match keys(globals).find(name.text as Obj) {
        Some(None) => (builtins, keys(builtins).find(name.text as Obj).flatten()),
        found => (globals, found.flatten()),
    };
    if let Some(index) = index.filter(|_| keys(globals).version != 0 && keys(builtins).version != 0) {
        name.global.versions = versions(globals, builtins);
        name.global.offset = value_place(owner, index).byte_offset_from_unsigned(keys(owner));
        name.global.is_builtin = usize::from(owner != globals);
    }
}

/// CPython gives keys a version only as it specialises bytecode, so this runs a loop that reads a builtin.
unsafe fn ask_for_versions(globals: Obj) -> bool {
    let thread = Thread::current();
    PyThreadState_EnterTracing(thread);
    let fresh = ffi::PyObject_CallMethod(KNOWN.read_builtin, c"replace".as_ptr(), std::ptr::null());
    let has_run =
        using(fresh, false, |code| using(ffi::PyEval_EvalCode(code, globals, globals), false, |_| true));
    PyThreadState_LeaveTracing(thread);
    // The builtin may have been removed, or the recursion limit be near. A signal's exception must go on.
    let is_harmless = |class| ffi::PyErr_ExceptionMatches(class) == 1;
    if !has_run && [ffi::PyExc_NameError, ffi::PyExc_RecursionError].into_iter().any(is_harmless) {
        ffi::PyErr_Clear();
    }
    !thread.has_raised()
}

unsafe fn current_namespaces() -> [Obj; 3] {
    *Thread::current().frame().namespaces()
}

/// The value, borrowed, if it is among the globals themselves. Else null.
#[unsafe(export_name = symbol!("peek_own_global"))]
unsafe extern "C" fn peek_own_global(&[globals, _]: &[Obj; 2], name: &mut Name) -> Obj {
    // Values that are kept apart may also be an instance's attributes.
    let is_plain = globals.is(class!(ffi::PyDict_Type)) && field::<Obj>(globals, DICT_VALUES).is_null();
    is_plain.then(|| find_as_before(globals, name)).flatten().unwrap_or(null_mut())
}

/// Steals the number, whose object may be null from a failure to make it.
#[unsafe(export_name = symbol!("store_global"))]
unsafe extern "C" fn store_global(frame: Frame, name: &mut Name, word: usize, float: f64) -> bool {
    let (number, [globals, builtins, _]) = (Number { word, float }, *frame.namespaces());
    let object = match number.as_object() {
        Some(object) => object,
        None => {
            let is_watched = MINOR >= 12 && *field::<u8>(globals, DICT_WATCHERS) != 0;
            let old = peek_own_global(&[globals, builtins], name);
            if !is_watched && !old.is_null() && number.overwrite(old) {
                return true;
            }
            box_number(word, float)
        }
    };
    using(object, false, |object| super::keys::set(globals, name.text as Obj, object))
}

#[unsafe(export_name = symbol!("restore_global_int"))]
unsafe extern "C" fn restore_global_int(frame: Frame, name: &mut Name, value: i64) -> bool {
    let word = if value.unsigned_abs() < 1 << 62 { int_word(value) } else { new_int(value) as usize };
    store_global(frame, name, word, 0.0)
}

/// As a module's body starts.
#[unsafe(export_name = symbol!("share_globals"))]
unsafe extern "C" fn share_globals(_: Io, _: Obj) -> bool {
    let [globals, _, locals] = Thread::current().frame().namespaces();
    *locals = globals.held();
    true
}

/// For a step that works on the variables of the module's body. CPython gives it its globals as its locals.
#[unsafe(export_name = symbol!("step_in_module"))]
unsafe extern "C" fn step_in_module(io: Io, step: Obj) -> bool {
    let own = PyFunction_New(*field(step, FUNCTION_CODE), current_namespaces()[0]);
    using(own, false, |own| io.step(own, 0))
}

#[unsafe(export_name = symbol!("delete_global"))]
unsafe extern "C" fn delete_global(_: Io, name: &Name) -> bool {
    let is_deleted = ffi::PyDict_DelItem(current_namespaces()[0], name.text as Obj) == 0;
    if !is_deleted && ffi::PyErr_ExceptionMatches(ffi::PyExc_KeyError) == 1 {
        ffi::PyErr_Clear();
        super::control::undefined(c"name '%U' is not defined", ffi::PyExc_NameError, name.text as Obj);
    }
    is_deleted
}

#[unsafe(export_name = symbol!("import_module"))]
unsafe extern "C" fn import_module(io: Io, name: &Name) -> bool {
    let ([globals, builtins, locals], [level, names]) = (current_namespaces(), io.first());
    let import = ffi::PyDict_GetItemString(builtins, c"__import__".as_ptr());
    if import.is_null() {
        ffi::PyErr_SetString(ffi::PyExc_ImportError, c"__import__ not found".as_ptr());
        return false;
    }
    let arguments = [name.text as Obj, globals, if locals.is_null() { none() } else { locals }, names, level];
    io.give(using(import.held(), null_mut(), |import| {
        PyObject_Vectorcall(import, arguments.as_ptr(), 5, null_mut())
    }))
}
