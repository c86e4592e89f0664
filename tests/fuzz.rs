//! A quick run of the random programs in `tests/fuzz`, on fixed seeds.

mod common;

use common::{Python, Sandbox, in_repository, run};

fn compare(script: &str, arguments: &[&str]) {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&Python::get().path);
    command.arg(in_repository("tests/fuzz").join(script)).args(arguments);
    run(command.args(["--pycc", env!("CARGO_BIN_EXE_pycc")])).succeeded();
}

fn agree_with_cpython(mode: &str, count: &str) {
    compare("run.py", &["--first", "0", "--mode", mode, "--count", count]);
}

#[test]
fn random_strict_programs() {
    agree_with_cpython("strict", "400");
}

#[test]
fn random_mixed_programs() {
    agree_with_cpython("mixed", "60");
}

#[test]
fn random_fallback_programs() {
    agree_with_cpython("fallback", "60");
}

#[test]
fn random_extensions() {
    agree_with_cpython("ext", "100");
}

#[test]
fn random_twins() {
    agree_with_cpython("twin", "60");
}

#[test]
fn random_numeric_loops() {
    compare("kernels.py", &[]);
}

#[test]
fn random_unwinding() {
    compare("unwinding.py", &[]);
}
