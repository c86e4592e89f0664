//! The parts of CPython's API and structures that its stable ABI leaves out.

use std::ffi::{c_char, c_void};

use super::prelude::*;

pub type CallTarget = unsafe extern "C" fn(Obj, *const Obj, usize, Obj) -> Obj;
pub type Unary = unsafe extern "C" fn(Obj) -> Obj;
pub type Binary = unsafe extern "C" fn(Obj, Obj) -> Obj;
pub type Ternary = unsafe extern "C" fn(Obj, Obj, Obj) -> Obj;
pub type Setter = unsafe extern "C" fn(Obj, Obj, Obj) -> c_int;
pub type Length = unsafe extern "C" fn(Obj) -> isize;
pub type Evaluator = unsafe extern "C" fn(*mut u8, *mut u8, c_int) -> Obj;
pub type Send = unsafe extern "C" fn(Obj, Obj, *mut Obj) -> c_int;

/// In a count of arguments: the callee may borrow the place in front of them.
pub const HAS_SPARE_PLACE: usize = 1 << 63;

#[repr(C)]
pub struct Type {
    pub header: [usize; 3],
    pub name: *const c_char,
    pub basic_size: isize,
    pub item_size: isize,
    pub dealloc: Option<unsafe extern "C" fn(Obj)>,
    pub call_target_offset: isize,
    old_accessors: [usize; 2],
    pub as_async: *mut AsyncSlots,
    repr: usize,
    pub as_number: *mut [Option<Binary>; 36],
    pub as_sequence: *mut SequenceSlots,
    pub as_mapping: *mut MappingSlots,
    pub hash: usize,
    pub call: usize,
    str: usize,
    pub get_attribute: usize,
    pub set_attribute: usize,
    pub as_buffer: *mut [usize; 2],
    pub flags: u64,
    doc_traverse_clear: [usize; 3],
    pub compare: Option<unsafe extern "C" fn(Obj, Obj, c_int) -> Obj>,
    weak_list_offset: isize,
    pub iter: Option<Unary>,
    pub next: Option<Unary>,
    pub methods: *mut ffi::PyMethodDef,
    members: usize,
    pub getters: *mut ffi::PyGetSetDef,
    pub base: *mut Type,
    pub dict: Obj,
    pub descriptor_get: Option<Ternary>,
    pub descriptor_set: Option<Setter>,
    pub dict_offset: isize,
    init_alloc: [usize; 2],
    pub new: usize,
    free_is_gc_bases: [usize; 3],
    pub mro: Obj,
    cache_subclasses_weak_list_del: [usize; 4],
    /// Zero, or a number that changes whenever the class or a base does.
    pub version: u32,
    pub finalize: Option<unsafe extern "C" fn(Obj)>,
    pub call_target: Option<CallTarget>,
    later_fields: [usize; 2],
}

const _: () = assert!(std::mem::offset_of!(Type, version) == TYPE_VERSION);

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct AsyncSlots {
    pub wait: Option<Unary>,
    pub iterate: Option<Unary>,
    pub next: Option<Unary>,
    pub send: Option<Send>,
}

#[repr(C)]
pub struct SequenceSlots {
    pub length: Option<Length>,
    concat_repeat: [usize; 2],
    pub item: Option<unsafe extern "C" fn(Obj, isize) -> Obj>,
    assignment: [usize; 3],
    pub contains: Option<unsafe extern "C" fn(Obj, Obj) -> c_int>,
}

#[repr(C)]
pub struct MappingSlots {
    pub length: Option<Length>,
    pub get: Option<Binary>,
}

/// An entry in a thread's stack of the exceptions that are being handled.
#[repr(C)]
pub struct Handling {
    pub exception: Obj,
    pub previous: *mut Handling,
}

/// The table of a class's methods.
pub fn methods(all: impl IntoIterator<Item = (&'static CStr, c_int, Binary)>) -> *mut ffi::PyMethodDef {
    let define = |(name, flags, code): (&CStr, _, _)| ffi::PyMethodDef {
        ml_name: name.as_ptr(),
        ml_meth: ffi::PyMethodDefPointer { PyCFunction: code },
        ml_flags: flags,
        ml_doc: std::ptr::null(),
    };
    all.into_iter().map(define).chain([ffi::PyMethodDef::zeroed()]).collect::<Vec<_>>().leak().as_mut_ptr()
}

// A version's runtime refers only to those that the version has.
unsafe extern "C" {
    pub static mut PyFunction_Type: Type;
    pub static mut PyMethod_Type: Type;
    pub static mut PyGen_Type: Type;
    pub static mut PyCoro_Type: Type;
    pub static mut PyAsyncGen_Type: Type;
    pub static mut PyCode_Type: Type;
    pub static mut PyClassMethod_Type: Type;
    pub static mut PyStaticMethod_Type: Type;

    pub fn _PyThreadState_UncheckedGet() -> Thread;
    pub fn PyThreadState_GetUnchecked() -> Thread;
    pub fn PyThreadState_EnterTracing(thread: Thread);
    pub fn PyThreadState_LeaveTracing(thread: Thread);
    pub fn PyInterpreterState_Main() -> *mut c_void;
    pub fn _Py_HandlePending(thread: Thread) -> c_int;
    pub fn _PyInterpreterState_GetEvalFrameFunc(interpreter: *mut u8) -> Evaluator;
    pub fn PyFrame_GetBack(frame: Obj) -> Obj;
    pub fn PyFunction_New(code: Obj, globals: Obj) -> Obj;
    pub fn PyFunction_SetVectorcall(function: Obj, target: CallTarget);
    pub fn PyCode_GetCode(code: Obj) -> Obj;
    pub fn PyCell_New(value: Obj) -> Obj;
    pub fn PyType_GetDict(class: *mut Type) -> Obj;
    pub fn _PyType_Lookup(class: *mut Type, name: Obj) -> Obj;
    pub fn _PyObject_GC_NewVar(class: *mut Type, size: isize) -> Obj;
    pub fn PyObject_Vectorcall(callee: Obj, arguments: *const Obj, count: usize, names: Obj) -> Obj;
    pub fn _PyUnicode_Equal(left: Obj, right: Obj) -> c_int;
    pub fn _PyUnicode_JoinArray(separator: Obj, parts: *const Obj, count: isize) -> Obj;
    pub fn _PyObject_New(class: *mut Type) -> Obj;
    pub fn _PyObject_GC_New(class: *mut Type) -> Obj;
    pub fn PyUnicode_New(length: isize, largest: u32) -> Obj;
    pub fn _PyDict_SetItem_KnownHash(dict: Obj, key: Obj, value: Obj, hash: isize) -> c_int;
    pub fn _PyList_Extend(list: Obj, items: Obj) -> Obj;
    pub fn _PyErr_SetKeyError(key: Obj);
    pub fn _PyErr_FormatFromCause(class: Obj, format: *const c_char, ...) -> Obj;
    pub fn PyErr_GetRaisedException() -> Obj;
    pub fn PyErr_SetRaisedException(exception: Obj);
    pub fn _PyGen_SetStopIterationValue(value: Obj) -> c_int;
    pub fn _PyGen_FetchStopIterationValue(value: *mut Obj) -> c_int;
    pub fn _Py_Dealloc(object: Obj);
}
