//! Tests of the `pycc` command, used as a person would use it.

#[path = "../common/mod.rs"]
mod common;

mod bad_input;
mod build;
mod check;
mod explain;
mod extension;
mod fallback;
mod faults;
mod kept_exceptions;
mod limits;
mod mixed;
mod packages;
mod run;
mod slips;

const HELLO: &str = "print('hello')\n";
const NEEDS_CPYTHON: &str = "print(eval('6 * 7'))\n";
