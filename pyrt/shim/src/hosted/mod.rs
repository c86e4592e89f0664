//! The runtime of *hosted* code: functions compiled from bytecode, which work on CPython's objects and frames.
//!
//! It is compiled once for each version of CPython, and the linker keeps the one that a module's code names.

#![allow(clippy::duplicate_mod, reason = "each copy has its own constants")]

pub mod abi;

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

/// Joins a module's freshly unmarshalled code to its native functions. Gives false with an exception set.
///
/// # Safety
/// The GIL is held, `module` is the table that was compiled with `code`, and none of `code` has run.
pub unsafe fn bind(code: *mut PyObject, module: *mut abi::Module) -> bool {
    type Bind = unsafe extern "C" fn(*mut PyObject, *mut abi::Module) -> bool;
    // SAFETY: the compiler puts the address of a runtime's `bind` there.
    unsafe { std::mem::transmute::<usize, Bind>((*module).bind)(code, module) }
}
