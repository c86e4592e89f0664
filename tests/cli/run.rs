//! `pycc run` and its cache.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::thread;
use std::time::Duration;

use crate::common::{Sandbox, run};
use crate::{HELLO, NEEDS_CPYTHON};

/// Runs `main.py`, and gives its output and whether it was compiled.
fn run_main(sandbox: &Sandbox) -> (String, bool) {
    // A build from files written this very moment is not remembered.
    thread::sleep(Duration::from_millis(30));
    let outcome = run(sandbox.pycc_command("run main.py").env("PYCC_TIMINGS", "1"));
    let was_compiled = outcome.stderr.contains("infer");
    (outcome.succeeded(), was_compiled)
}

#[test]
fn arguments_after_the_file_and_the_exit_status_are_the_programs() {
    for extra in ["", "eval('1')\n"] {
        let sandbox =
            Sandbox::with(&[("main.py", &format!("import sys\n{extra}print(sys.argv)\nsys.exit(4)\n"))]);
        let outcome = sandbox.pycc("run ./main.py --strict --color -- -h").failed(4, "");
        assert_eq!(outcome.stdout, "['./main.py', '--strict', '--color', '--', '-h']\n");
    }
}

#[test]
fn compiles_once_until_cleaned() {
    for (source, output) in [(HELLO, "hello\n"), (NEEDS_CPYTHON, "42\n")] {
        let sandbox = Sandbox::with(&[("main.py", source)]);
        assert_eq!(run_main(&sandbox), (output.into(), true));
        assert_eq!(run_main(&sandbox), (output.into(), false));
        sandbox.pycc("clean").succeeded();
        assert_eq!(run_main(&sandbox), (output.into(), true));
        assert_eq!(sandbox.listing(), ["main.py"]);
    }
}

#[test]
fn strict_is_not_served_a_cached_fallback() {
    let sandbox = Sandbox::with(&[("main.py", NEEDS_CPYTHON)]);
    run_main(&sandbox);
    sandbox.pycc("run --strict main.py").failed(1, "error[needs-interpreter]");
}

#[test]
fn notices_a_changed_import_with_the_same_size_and_time() {
    let sandbox = Sandbox::with(&[("main.py", "import other\nprint(other.N)\n"), ("other.py", "N = 1\n")]);
    assert_eq!(run_main(&sandbox).0, "1\n");
    let modified = fs::metadata(sandbox.path("other.py")).unwrap().modified().unwrap();
    sandbox.write("other.py", "N = 2\n");
    fs::File::open(sandbox.path("other.py")).unwrap().set_modified(modified).unwrap();
    assert_eq!(run_main(&sandbox).0, "2\n");
}

#[test]
fn notices_a_new_file_that_shadows_an_import() {
    let sandbox = Sandbox::with(&[("main.py", "import string\nprint(string.digits)\n")]);
    assert_eq!(run_main(&sandbox).0, "0123456789\n");
    sandbox.write("string.py", "digits = 'module'\n");
    assert_eq!(run_main(&sandbox).0, "module\n");
    sandbox.write("string/__init__.py", "digits = 'package'\n");
    assert_eq!(run_main(&sandbox).0, "package\n");
}

#[test]
fn notices_an_import_that_was_deleted_during_the_build() {
    let sandbox = Sandbox::with(&[
        ("main.py", "import string\nprint(string.digits)\n"),
        ("string.py", "digits = 'module'\n"),
    ]);
    let remove = format!("#!/bin/sh\nrm -f '{}'\nexec cc \"$@\"\n", sandbox.path("string.py").display());
    sandbox.write("linker", remove);
    fs::set_permissions(sandbox.path("linker"), Permissions::from_mode(0o700)).unwrap();
    thread::sleep(Duration::from_millis(30));
    for expected in ["module\n", "0123456789\n"] {
        let outcome = run(sandbox.pycc_command("run main.py").env("PYCC_LINKER", sandbox.path("linker")));
        assert_eq!(outcome.succeeded(), expected);
    }
}

#[test]
fn a_file_shadows_a_module_only_if_the_interpreter_lets_it() {
    let sandbox = Sandbox::with(&[("main.py", "import math\nprint(math.pi)\n"), ("math.py", "pi = 3\n")]);
    sandbox.pycc("run --strict main.py").failed(1, "has the name of one of CPython's modules");
    assert_eq!(run_main(&sandbox).0, sandbox.python("import main").succeeded());
}

#[test]
fn bytecode_without_source_shadows_a_module_too() {
    let sandbox =
        Sandbox::with(&[("main.py", "import string\nprint(string.digits)\n"), ("own.py", "digits = 7\n")]);
    assert_eq!(run_main(&sandbox).0, "0123456789\n");
    sandbox.python("import py_compile; py_compile.compile('own.py', 'string.pyc')").succeeded();
    sandbox.pycc("run --strict main.py").failed(1, "string.pyc");
    assert_eq!(run_main(&sandbox).0, "7\n");
}

#[test]
fn the_old_class_of_a_slots_dataclass_is_never_taken_for_the_new() {
    let source = "from dataclasses import dataclass\n@dataclass(slots=True)\nclass A:\n    def own(self):\n        return __class__\nprint(A().own() is A)\n";
    let sandbox = Sandbox::with(&[("main.py", source)]);
    assert_eq!(run_main(&sandbox).0, sandbox.python("import main").succeeded());
}

#[test]
fn notices_another_compiler_and_another_interpreter() {
    let sandbox = Sandbox::with(&[("main.py", "import sys\nprint(sys.version_info[1])\n")]);
    let compiles = |mut command: std::process::Command| {
        thread::sleep(Duration::from_millis(30));
        let outcome = run(command.env("PYCC_TIMINGS", "1"));
        (outcome.stderr.contains("infer"), outcome.succeeded())
    };
    let own = run_main(&sandbox).0;
    fs::copy(env!("CARGO_BIN_EXE_pycc"), sandbox.path("other-pycc")).unwrap();
    let mut other = sandbox.command("sh");
    other.args(["-c", "./other-pycc run main.py"]);
    assert_eq!(compiles(other), (true, own.clone()));
    // Without Python, a build matches the newest version. The linker is still found.
    let mut alone = sandbox.command("sh");
    let script = "mkdir tools && for t in cc as ld; do ln -s $(command -v $t) tools; done && PATH=$PWD/tools \"$0\" run main.py";
    alone.args(["-c", script, env!("CARGO_BIN_EXE_pycc")]);
    assert_eq!(compiles(alone).1, "14\n");
    assert_eq!(run_main(&sandbox), (own, false));
}

#[test]
fn notices_a_switch_that_changes_the_code() {
    let source =
        "def total(n):\n    t = 0\n    for i in range(n):\n        t += i\n    return t\neval('total(9)')\n";
    let sandbox = Sandbox::with(&[("main.py", source)]);
    run_main(&sandbox);
    let note = run(sandbox.pycc_command("run main.py").env("PYCC_HOSTED_ONLY", "1")).stderr;
    assert!(note.contains("hosted: total"), "{note}");
}

#[test]
fn the_cache_and_scratch_folders_are_private() {
    let sandbox = Sandbox::with(&[("main.py", HELLO), ("linker", "#!/bin/sh\nstat -c %a . >&2\nexit 1\n")]);
    fs::set_permissions(sandbox.path("linker"), Permissions::from_mode(0o755)).unwrap();
    let mut command = sandbox.command("sh");
    command.args(["-c", "umask 0 && \"$0\" run main.py", env!("CARGO_BIN_EXE_pycc")]);
    run(command.env("PYCC_CACHE_DIR", "new").env("PYCC_LINKER", "./linker")).failed(1, "700");
    assert_eq!(fs::metadata(sandbox.path("new/pycc-entries")).unwrap().permissions().mode() & 0o777, 0o700);
}

#[test]
fn parallel_runs_share_a_cache() {
    let sandbox = Sandbox::with(&[("main.py", HELLO)]);
    thread::scope(|scope| {
        for _ in 0..6 {
            scope.spawn(|| assert_eq!(run_main(&sandbox).0, "hello\n"));
        }
    });
}

#[test]
fn a_cache_that_others_can_write_is_refused() {
    let sandbox = Sandbox::with(&[("main.py", HELLO), ("shared/pycc-entries/file", "")]);
    fs::set_permissions(sandbox.path("shared/pycc-entries"), Permissions::from_mode(0o777)).unwrap();
    run(sandbox.pycc_command("run main.py").env("PYCC_CACHE_DIR", "shared")).failed(1, "is not private");
}
