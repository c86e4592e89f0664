//! The runtime of programs built by pycc.

pub mod abi;
mod clocks;
mod containers;
pub mod errors;
pub mod floats;
pub mod global;
pub mod ints;
mod launcher;
pub mod memory;
pub mod streams;
pub mod strings;
mod twister;
