//! The runtime of programs built by pycc.

pub mod abi;
pub mod errors;
pub mod global;
pub mod memory;
pub mod streams;
pub mod strings;
