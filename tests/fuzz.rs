//! A quick run of the random programs in `tests/fuzz`, on fixed seeds.

mod common;

use common::{Python, Sandbox, in_repository, run};

#[test]
fn random_programs_agree_with_cpython() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&Python::get().path);
    command.arg(in_repository("tests/fuzz/run.py")).args([
        "--count",
        "60",
        "--pycc",
        env!("CARGO_BIN_EXE_pycc"),
    ]);
    run(&mut command).succeeded();
}
