//! `pycc build`, and how native executables end.

use std::fs;

use crate::common::{Outcome, Python, Sandbox, run};
use crate::{HELLO, NEEDS_CPYTHON};

#[test]
fn debug_builds_map_addresses_to_lines() {
    let sandbox = Sandbox::with(&[
        ("walks.py", "def walk(n):\n    if n:\n        yield from walk(n - 1)\n    yield n\n"),
        ("main.py", "from walks import walk\n\nprint(sorted(walk(3), key=lambda n: -n))\n"),
    ]);
    let table = |options: &str| {
        run(sandbox.pycc_command(&format!("build main.py {options}")).env("PYCC_VERIFY", "1")).succeeded();
        assert_eq!(sandbox.execute("main").succeeded(), "[3, 2, 1, 0]\n");
        run(sandbox.command("readelf").args(["--debug-dump=decodedline", "main"])).succeeded()
    };
    let lines = table("-g");
    for place in [["walks.py", "3"], ["walks.py", "4"], ["main.py", "3"]] {
        assert!(lines.lines().any(|row| row.split_whitespace().take(2).eq(place)), "no code for {place:?}");
    }
    assert_eq!(table(""), "");
}

#[test]
fn hello_is_silent_small_and_named_after_its_source() {
    let sandbox = Sandbox::with(&[("source/hello.py", HELLO)]);
    let outcome = sandbox.pycc("build source/hello.py");
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), ("", ""));
    assert_eq!(sandbox.listing(), ["hello", "source"]);
    assert_eq!(sandbox.execute("hello").succeeded(), "hello\n");
    assert!(fs::metadata(sandbox.path("hello")).unwrap().len() < 500_000);
}

#[test]
fn builds_are_reproducible() {
    let sandbox = Sandbox::with(&[("main.py", "print(sorted({n: str(n) for n in range(9)}.items()))\n")]);
    let [first, second] = ["first", "second"].map(|name| {
        sandbox.pycc(&format!("build main.py -o {name}")).succeeded();
        fs::read(sandbox.path(name)).unwrap()
    });
    assert!(first == second);
}

#[test]
fn strict_refusal_shows_the_source() {
    let sandbox = Sandbox::with(&[("main.py", NEEDS_CPYTHON)]);
    let outcome = sandbox.pycc("build main.py --strict").failed(1, "error[needs-interpreter]: ");
    for part in ["--> main.py:1:7", "print(eval('6 * 7'))", "^^^^", "help: "] {
        assert!(outcome.stderr.contains(part), "{outcome}");
    }
    assert_eq!(sandbox.listing(), ["main.py"]);
}

#[test]
fn emits_intermediate_forms() {
    let sandbox = Sandbox::with(&[("main.py", HELLO)]);
    for (form, mark) in [("ir", "return"), ("llvm", "define "), ("asm", ".text")] {
        assert!(sandbox.pycc(&format!("build main.py --emit {form}")).succeeded().contains(mark), "{form}");
    }
    assert_eq!(sandbox.pycc("build main.py --emit llvm -o main.ll").succeeded(), "");
    assert_eq!(sandbox.listing(), ["main.ll", "main.py"]);
}

fn build_without_python(source: &str) -> (Sandbox, Outcome) {
    let sandbox = Sandbox::with(&[("main.py", source), ("none/python3", "")]);
    let tools = run(sandbox.command("sh").args(["-c", "ln -s $(command -v cc) $(command -v ld) none"]));
    tools.succeeded();
    let outcome = run(sandbox.pycc_command("build main.py --strict").env("PATH", sandbox.path("none")));
    (sandbox, outcome)
}

#[test]
fn without_python_it_matches_the_newest_version() {
    let (sandbox, outcome) = build_without_python(
        "type Pair[T] = tuple[T, T]\nclass Box[T, *Ts, **P]: pass\ndef same[T: float](x: T): return x\n\
         print(same(sum([1e16, 1, -1e16])), Pair, Box.__bases__)\n",
    );
    outcome.succeeded();
    assert_eq!(sandbox.execute("main").succeeded(), "1.0 Pair (<class 'typing.Generic'>,)\n");
}

#[test]
fn newer_f_strings_are_not_called_invalid() {
    for source in ["f\"{d[\"a\"]}\"\n", "f'{x!r }'\n", "f'{x\n}'\n"] {
        build_without_python(source).1.failed(1, "error[new-syntax]");
    }
}

#[test]
fn programs_end_as_in_cpython() {
    for source in [
        "def f(n):\n    return 1 // n\n\n\nprint('before')\nf(0)\n",
        "class Odd(Exception):\n    pass\n\n\ntry:\n    {}['k']\nexcept KeyError as error:\n    raise Odd('x') from error\n",
        "try:\n    [][0]\nfinally:\n    int('x')\n",
        "import sys\nprint('bye')\nsys.exit(3)\n",
        "raise SystemExit('a message')\n",
        "raise KeyboardInterrupt\n",
        "assert 1 > 2, 'never'\n",
        "input()\n",
    ] {
        let sandbox = Sandbox::with(&[("main.py", source)]);
        let path = sandbox.path("main.py");
        run(sandbox.pycc_command("build --strict").arg(&path)).succeeded();
        let [native, expected] =
            [sandbox.execute("main"), run(sandbox.command(&Python::get().path).arg(&path))]
                .map(|outcome| (outcome.status, without_carets(&outcome.stderr), outcome.stdout));
        assert_eq!(native, expected, "{source}");
    }
}

fn without_carets(traceback: &str) -> Vec<String> {
    traceback.lines().filter(|line| !line.chars().all(|c| " ^~".contains(c))).map(String::from).collect()
}

#[test]
fn follows_the_patch_release() {
    let sandbox = Sandbox::with(&[("main.py", include_str!("patch_releases.py"))]);
    assert_eq!(sandbox.pycc("run --strict main.py").succeeded(), sandbox.python("import main").succeeded());
}

#[test]
fn describes_itself() {
    let sandbox = Sandbox::new();
    assert!(sandbox.pycc("--version").succeeded().contains("(LLVM 22."));
    assert!(sandbox.pycc("completions bash").succeeded().contains("--output-format"));
    assert!(sandbox.pycc("explain needs-interpreter").succeeded().contains("eval"));
}
