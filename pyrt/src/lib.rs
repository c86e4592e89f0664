//! The runtime of programs built by pycc.

pub mod abi;
pub mod errors;
pub mod global;
mod launcher;
pub mod memory;
pub mod streams;
pub mod strings;
