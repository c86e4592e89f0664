//! Subclasses of CPython's generators, which pass for their bases in every test but `is`.
//!
//! Libraries write `GeneratorType = type(x for x in ())`, and then test anybody's generators against that.

use super::prelude::*;

// SAFETY: zero is valid for every field of a class.
static mut METACLASS: Type = unsafe { std::mem::zeroed() };

pub unsafe fn make_metaclass() -> bool {
    METACLASS.header = [1, class!(ffi::PyType_Type) as usize, 0];
    (METACLASS.name, METACLASS.base) = (c"type".as_ptr(), class!(ffi::PyType_Type));
    METACLASS.methods = methods([
        (c"__instancecheck__", ffi::METH_O, has_instance as Binary),
        (c"__subclasscheck__", ffi::METH_O, has_subclass),
    ]);
    METACLASS.compare = Some(compare);
    METACLASS.hash = hash as *const () as usize;
    METACLASS.flags = ffi::Py_TPFLAGS_DISALLOW_INSTANTIATION;
    ffi::PyType_Ready(METACLASS.as_object().cast()) == 0
}

/// It has the name of its base, which is also what its instances give as their `__class__`.
pub unsafe fn make_subclass(class: &mut Type, base: &mut Type, methods: *mut ffi::PyMethodDef) -> bool {
    let shown =
        ffi::PyGetSetDef { name: c"__class__".as_ptr(), get: Some(shown_class), ..Default::default() };
    class.header = [1, &raw mut METACLASS as usize, 0];
    (class.name, class.base, class.methods) = (base.name, base, methods);
    class.getters = Box::leak(Box::new([shown, ffi::PyGetSetDef::default()])).as_mut_ptr();
    class.flags = ffi::Py_TPFLAGS_DISALLOW_INSTANTIATION;
    ffi::PyType_Ready(class.as_object().cast()) == 0
}

/// Borrowed: the class that this one stands for, or else the object itself.
unsafe fn shown(class: Obj) -> Obj {
    if class.is(&raw mut METACLASS) { (*class.cast::<Type>()).base.cast() } else { class }
}

unsafe extern "C" fn shown_class(object: Obj, _: *mut std::ffi::c_void) -> Obj {
    shown(object.class().as_object()).held()
}

unsafe extern "C" fn has_instance(class: Obj, object: Obj) -> Obj {
    answer(ffi::PyObject_IsInstance(object, shown(class)))
}

unsafe extern "C" fn has_subclass(class: Obj, other: Obj) -> Obj {
    answer(ffi::PyObject_IsSubclass(other, shown(class)))
}

unsafe fn answer(truth: c_int) -> Obj {
    if truth < 0 { null_mut() } else { ffi::PyBool_FromLong(truth.into()) }
}

unsafe extern "C" fn compare(class: Obj, other: Obj, relation: c_int) -> Obj {
    ffi::PyObject_RichCompare(shown(class), shown(other), relation)
}

unsafe extern "C" fn hash(class: Obj) -> isize {
    ffi::PyObject_Hash(shown(class))
}
