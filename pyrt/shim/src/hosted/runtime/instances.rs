//! Makes instances of classes, and tests for them.

use super::attributes::bind;
use super::places::{SPECIAL, is_plainly_read, place, python_method};
use super::prelude::*;

/// Calls a class whose `__init__` is in Python, as `type` would. `with_first` calls a function with one more
/// argument in front of the class's own.
#[inline(always)]
pub unsafe fn construct(
    class: &mut Type,
    arguments: &[Obj],
    with_first: impl Fn(Obj, Obj) -> Obj,
) -> Option<Obj> {
    python_method(class, &mut SPECIAL.init)?;
    let native_new = |class: &mut Type, arguments| {
        transmute::<usize, Ternary>(class.new)(class.as_object(), arguments, null_mut())
    };
    let object = if class.new == (*class!(ffi::PyBaseObject_Type)).new {
        native_new(class, KNOWN.empty_tuple)
    } else if class.new == (*ffi::PyExc_BaseException.cast::<Type>()).new {
        using(new_tuple(arguments), null_mut(), |arguments| native_new(class, arguments))
    } else {
        let wrapper = place(class, &mut SPECIAL.new).found as Obj;
        let new =
            wrapper.is(class!(PyStaticMethod_Type)).then(|| *field::<Obj>(wrapper, STATIC_METHOD_FUNCTION));
        let is_plain = class.as_object().is(class!(ffi::PyType_Type));
        with_first(new.filter(|new| is_plain && new.is_function())?, class.as_object())
    };
    Some(using(object, null_mut(), |object| {
        let is_ready = !object.class().derives_from(class.as_object()) || initialise(object, &with_first);
        if is_ready { object.held() } else { null_mut() }
    }))
}

#[inline(always)]
unsafe fn initialise(object: Obj, with_first: impl Fn(Obj, Obj) -> Obj) -> bool {
    let init = place(object.class(), &mut SPECIAL.init).found as Obj;
    // `__new__` may have given an instance of a subclass, whose `__init__` is anything.
    let result = match init.is_function() {
        true => with_first(init, object),
        false => using(bind(init, object, object.class()), null_mut(), |init| with_first(init, null_mut())),
    };
    using(result, false, |result| {
        let complaint = c"__init__() should return None, not '%.200s'";
        result == none()
            || !ffi::PyErr_Format(ffi::PyExc_TypeError, complaint.as_ptr(), result.class().name).is_null()
    })
}

/// Whether `object.__class__` is certainly its class.
#[inline(always)]
unsafe fn is_undisguised(class: &mut Type) -> bool {
    let root = place(&mut *class!(ffi::PyBaseObject_Type), &mut SPECIAL.class).found;
    is_plainly_read(class) && place(class, &mut SPECIAL.class).found == root
}

/// The answer, if no code of the program's could have a say in it.
#[inline(always)]
pub unsafe fn is_plainly_instance(object: Obj, class: Obj) -> Option<bool> {
    let own = object.class();
    if own.as_object() == class {
        Some(true)
    } else if !class.is(class!(ffi::PyType_Type)) {
        None
    } else if own.derives_from(class) {
        Some(true)
    } else {
        is_undisguised(own).then_some(false)
    }
}

#[inline(always)]
pub unsafe fn is_instance(object: Obj, class: Obj) -> c_int {
    is_plainly_instance(object, class).map_or_else(|| ask_metaclass(object, class), c_int::from)
}

/// An abstract class never changes an answer, except from no to yes as its cache's token changes.
#[derive(Clone, Copy)]
struct Answer {
    versions: [u32; 2],
    /// Negative for a yes.
    token: i64,
}

static mut ANSWERS: [Answer; 128] = [Answer { versions: [0; 2], token: 0 }; _];

#[inline(never)]
unsafe fn ask_metaclass(object: Obj, class: Obj) -> c_int {
    let meta = class.class();
    let checks =
        [&mut SPECIAL.instance_check, &mut SPECIAL.subclass_check].map(|name| place(meta, name).found as Obj);
    if checks != KNOWN.abstract_checks
        || !meta.has(ffi::Py_TPFLAGS_TYPE_SUBCLASS)
        || !is_undisguised(object.class())
    {
        return ffi::PyObject_IsInstance(object, class);
    }
    // This gives the class a version.
    place(&mut *class.cast(), &mut SPECIAL.class);
    let versions = [object.class().version, (*class.cast::<Type>()).version];
    let slot = (versions[0] as usize * 13 + versions[1] as usize) % ANSWERS.len();
    let known = Some(ANSWERS[slot]).filter(|known| known.versions == versions && !versions.contains(&0));
    if known.is_some_and(|known| known.token < 0) {
        return 1;
    }
    let Some(token) = using(ffi::PyObject_CallNoArgs(KNOWN.abstract_token), None, |token| token.as_int())
    else {
        return -1;
    };
    if known.is_some_and(|known| known.token == token) {
        return 0;
    }
    let answer = ffi::PyObject_IsInstance(object, class);
    if answer >= 0 {
        ANSWERS[slot] = Answer { versions, token: if answer == 1 { -1 } else { token } };
    }
    answer
}
