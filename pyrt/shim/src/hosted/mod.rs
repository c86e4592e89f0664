//! The runtime of *hosted* code: functions compiled from bytecode, which work on CPython's objects and frames.
//!
//! It is compiled once for each version of CPython, and the linker keeps the one that a module's code names.

#![allow(clippy::duplicate_mod, reason = "each copy has its own constants")]

pub mod abi;
pub mod dict_keys;

use pyo3::ffi::PyObject;

/// Defines what differs between the copies of the runtime.
macro_rules! version {
    ($minor:literal) => {
        const MINOR: u8 = $minor;
        macro_rules! symbol {
            ($name:expr) => {
                concat!("pyhost", $minor, "_", $name)
            };
        }
    };
}

#[path = "."]
mod v11 {
    version!(11);
    mod runtime;
}

#[path = "."]
mod v12 {
    version!(12);
    mod runtime;
}

#[path = "."]
mod v13 {
    version!(13);
    mod runtime;
}

#[path = "."]
mod v14 {
    version!(14);
    mod runtime;
}

/// Quicker forms of some of CPython's functions, under the contract of the runtime.
#[derive(Clone, Copy)]
pub struct Services {
    pub minor: u8,
    /// Takes the code of a function that does nothing. False if the others must not be used.
    pub start: unsafe fn(*mut PyObject) -> bool,
    pub attribute: unsafe extern "C" fn(*mut PyObject, &mut abi::Name) -> *mut PyObject,
    /// Whether the attribute is there, and reading it runs no code.
    pub has_method: unsafe fn(*mut PyObject, &mut abi::Name) -> bool,
    /// Whether the object's class has this method, and has not switched it off. It serves with any layout.
    pub has_special: unsafe fn(*mut PyObject, &abi::Name) -> bool,
    /// Like `PyObject_Vectorcall`. It may borrow the place in front of the arguments.
    pub call: unsafe fn(*mut PyObject, *mut *mut PyObject, usize, *mut PyObject) -> *mut PyObject,
    pub call_method: unsafe fn(&mut abi::Name, *mut *mut PyObject, usize, *mut PyObject) -> *mut PyObject,
    pub small_int: unsafe fn(*mut PyObject) -> Option<i64>,
    pub latin1: unsafe fn(*mut PyObject) -> Option<*const [u8]>,
    pub new_int: unsafe fn(i64) -> *mut PyObject,
    /// For an object whose count has reached zero.
    pub destroy: unsafe extern "C" fn(*mut PyObject),
}

unsafe extern "C" {
    /// The linker makes this the version's own, in a mixed executable.
    #[allow(improper_ctypes, reason = "both sides are Rust")]
    pub safe static pyshim_services: Services;
}

/// Joins a module's freshly unmarshalled code to its native functions. Gives false with an exception set.
///
/// # Safety
/// The GIL is held, `module` is the table that was compiled with `code`, and none of `code` has run.
pub unsafe fn bind(code: *mut PyObject, module: *mut abi::Module) -> bool {
    type Bind = unsafe extern "C" fn(*mut PyObject, *mut abi::Module) -> bool;
    // SAFETY: the compiler puts the address of a runtime's `bind` there.
    unsafe { std::mem::transmute::<usize, Bind>((*module).bind)(code, module) }
}
