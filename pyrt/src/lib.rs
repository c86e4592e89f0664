//! The runtime of programs built by pycc.

pub mod abi;
mod clocks;
mod codec_names;
mod containers;
pub mod errors;
pub mod failure;
pub mod floats;
mod format;
pub mod global;
pub mod ints;
pub mod launcher;
pub mod memory;
mod sorting;
pub mod streams;
pub mod strings;
mod twister;

/// The minor version of the CPython that the program follows.
#[inline]
fn python_minor() -> u8 {
    unsafe extern "C" {
        safe static pyrt_python_minor: u64;
    }
    pyrt_python_minor as u8
}

fn python_micro() -> u8 {
    unsafe extern "C" {
        safe static pyrt_python_micro: u64;
    }
    pyrt_python_micro as u8
}
pub mod program;
pub mod signals;
pub mod stack;
pub mod start;
