//! The runtime of programs built by pycc.

pub mod abi;
