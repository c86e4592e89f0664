//! Each mistake gives one clear error, and leaves nothing behind.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use crate::common::{Outcome, Sandbox, run};
use crate::{HELLO, NEEDS_CPYTHON};

#[track_caller]
fn assert_one_error(sandbox: &Sandbox, attempt: impl FnOnce() -> Outcome, complaint: &str) {
    let before = sandbox.listing();
    let outcome = attempt().failed(1, complaint);
    assert_eq!(outcome.stderr.lines().filter(|line| line.starts_with("error")).count(), 1, "{outcome}");
    assert_eq!(sandbox.listing(), before);
}

#[track_caller]
fn assert_refuses(source: &str, arguments: &str, complaint: &str) {
    let sandbox = Sandbox::with(&[("main.py", source), ("folder/other.py", HELLO)]);
    assert_one_error(&sandbox, || sandbox.pycc(arguments), complaint);
}

fn write_script(sandbox: &Sandbox, name: &str, commands: &str) {
    // A copy made by another process is never open for writing here, where a parallel test might fork.
    sandbox.write("script", format!("#!/bin/sh\n{commands}\n"));
    run(sandbox.command("cp").args(["script", name])).succeeded();
    fs::set_permissions(sandbox.path(name), Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn missing_file() {
    assert_refuses(HELLO, "build absent.py", "absent.py");
    assert_refuses(HELLO, "run absent.py", "error[unreadable]");
}

#[test]
fn folder_for_a_file() {
    assert_refuses(HELLO, "build folder -o out", "error[unreadable]");
}

#[test]
fn syntax_error_does_not_fall_back() {
    assert_refuses("def f(:\n", "build main.py", "error[syntax]");
    assert_refuses("def f(:\n", "run main.py", "main.py:1:");
}

#[test]
fn syntax_error_that_only_cpython_sees() {
    assert_refuses("name = t'{1}'\nbreak\n", "build main.py", "error[syntax]");
}

#[test]
fn unwritable_output() {
    assert_refuses(HELLO, "build main.py -o absent/out", "there is no folder `absent`");
    assert_refuses(HELLO, "build main.py -o folder", "it is a folder");
    assert_refuses(HELLO, "build main.py -o main.py/out", "cannot write `main.py/out`");
    assert_refuses(HELLO, "build main.py -o /dev/full", "No space left");
}

#[test]
fn output_over_the_source() {
    assert_refuses(HELLO, "build main.py -o ./main.py", "would overwrite the source");
}

#[test]
fn missing_linker() {
    let sandbox = Sandbox::with(&[("main.py", HELLO)]);
    let attempt = || run(sandbox.pycc_command("build main.py").env("PATH", ""));
    assert_one_error(&sandbox, attempt, "cannot find a linker");
}

#[test]
fn failing_linker_leaves_the_old_output() {
    let sandbox = Sandbox::with(&[("main.py", HELLO), ("main", "old")]);
    write_script(&sandbox, "linker", "echo out of cheese >&2; exit 1");
    let attempt = || run(sandbox.pycc_command("build main.py").env("PYCC_LINKER", "./linker"));
    assert_one_error(&sandbox, attempt, "out of cheese");
    assert_eq!(fs::read_to_string(sandbox.path("main")).unwrap(), "old");
}

#[test]
fn missing_interpreter() {
    assert_refuses(HELLO, "build main.py --python python9", "cannot find the interpreter `python9`");
    assert_refuses(HELLO, "build main.py --python true", "does not run as a Python interpreter");
}

#[test]
fn unsupported_interpreter() {
    for (implementation, minor, free_threaded, complaint) in [
        ("CPython", 10, false, "is CPython 3.10"),
        ("CPython", 15, false, "is CPython 3.15"),
        ("PyPy", 11, false, "is PyPy 3.11"),
        ("CPython", 14, true, "is free-threaded"),
    ] {
        let sandbox = Sandbox::with(&[("main.py", HELLO)]);
        let answer = serde_json::json!({
            "executable": "/python", "extension_suffix": ".so", "implementation": implementation,
            "major": 3, "minor": minor, "micro": 0, "traces_references": false, "free_threaded": free_threaded,
        });
        write_script(&sandbox, "python", &format!("echo '{answer}'"));
        assert_one_error(&sandbox, || sandbox.pycc("build main.py --python ./python"), complaint);
    }
}

#[test]
fn broken_virtual_environment() {
    let sandbox = Sandbox::with(&[("main.py", HELLO)]);
    let attempt = || run(sandbox.pycc_command("build main.py").env("VIRTUAL_ENV", sandbox.path("gone")));
    assert_one_error(&sandbox, attempt, "the active virtual environment is unusable");
}

#[test]
fn no_interpreter_to_fall_back_to() {
    let sandbox = Sandbox::with(&[("main.py", NEEDS_CPYTHON)]);
    let attempt = || run(sandbox.pycc_command("build main.py").env("PATH", ""));
    assert_one_error(&sandbox, attempt, "this program needs CPython");
}

#[test]
fn wrong_usage() {
    let sandbox = Sandbox::new();
    sandbox.pycc("build").failed(2, "Usage");
    sandbox.pycc("build main.py --cpu abacus").failed(2, "portable");
    sandbox.pycc("main.py").failed(2, "pycc run main.py");
    sandbox.pycc("explain nonsense").failed(2, "needs-interpreter");
    sandbox.pycc("check --output-format xml").failed(2, "sarif");
}
