//! `pycc build --ext`. `corpus/ext` tests how the modules behave.

use std::fs;

use crate::common::{Sandbox, in_repository, run};

const TRIANGLE: &str = "def triangle(n: int) -> int:\n    return sum(i for i in range(n + 1))\n";
const SHARES_STATE: &str =
    "seen = []\n\n\ndef note(n: int) -> None:\n    for i in range(n):\n        seen.append(i)\n";

/// Statements that print `call`, then the functions of `module` that the interpreter ran for it.
fn interpreted_functions(module: &str, call: &str) -> String {
    format!(
        "import sys, {module}\n\
         seen = set()\n\
         sys.setprofile(lambda frame, event, _: seen.add(frame.f_code.co_name))\n\
         result = {module}.{call}\n\
         sys.setprofile(None)\n\
         print(result, sorted(seen - {{'<module>'}}))"
    )
}

#[test]
fn an_entry_really_runs_natively_unless_its_bet_is_lost() {
    let sandbox = Sandbox::with(&[("source/sums.py", &format!("import re\n{TRIANGLE}{SHARES_STATE}"))]);
    sandbox.pycc("build source/sums.py --ext").failed(0, "native: triangle; the rest runs on CPython");
    let call = |call| sandbox.python(&interpreted_functions("sums", call)).succeeded();
    assert_eq!(call("triangle(4)"), "10 ['triangle']\n");
    assert_eq!(call("triangle(True)"), "1 ['<genexpr>', 'triangle']\n");
}

#[test]
fn guards_on_classes_tables_and_imports_hold_until_something_changes() {
    let sandbox = Sandbox::new();
    run(sandbox.pycc_command("build --ext").arg(in_repository("corpus/ext/guards.py"))).succeeded();
    assert_eq!(
        sandbox.python(&interpreted_functions("guards", "compute(5)")).succeeded(),
        "440 ['compute']\n"
    );
}

#[test]
fn strict_and_check_refuse_what_is_not_native() {
    let sandbox = Sandbox::with(&[("mixed.py", &format!("{TRIANGLE}{SHARES_STATE}")), ("pure.py", TRIANGLE)]);
    let refusal =
        sandbox.pycc("build mixed.py --ext --strict").failed(1, "error[not-native]: calls to `note`");
    assert!(refusal.stderr.contains("`seen` is shared with CPython"), "{refusal}");
    assert_eq!(sandbox.pycc("check --ext").failed(1, "1 error").stdout.trim(), refusal.stderr.trim());
    assert_eq!(sandbox.listing(), ["mixed.py", "pure.py"]);
    sandbox.pycc("build pure.py --ext --strict").succeeded();
}

#[test]
fn a_package_keeps_its_layout_and_data() {
    let sandbox = Sandbox::with(&[
        ("source/shapes/__init__.py", "from .deep.größe import triangle\n"),
        ("source/shapes/__main__.py", "print('main')\n"),
        ("source/shapes/deep/größe.py", TRIANGLE),
        ("source/shapes/table.txt", "data"),
    ]);
    sandbox.pycc("build source/shapes --ext -o .").failed(0, "native: shapes.deep.größe.triangle;");
    fs::remove_dir_all(sandbox.path("source")).unwrap();
    assert_eq!(
        sandbox.python(&interpreted_functions("shapes", "triangle(4)")).succeeded(),
        "10 ['triangle']\n"
    );
    let uses =
        "import pkgutil, runpy; print(pkgutil.get_data('shapes', 'table.txt')); runpy.run_module('shapes')";
    assert_eq!(sandbox.python(uses).succeeded(), "b'data'\nmain\n");
}

#[test]
fn an_error_on_import_points_into_the_source() {
    let sandbox = Sandbox::with(&[("source/broken.py", "\nraise KeyError(1)\n")]);
    sandbox.pycc("build source/broken.py --ext").failed(0, "no function is native");
    let outcome = sandbox.python("import broken").failed(1, "broken.py\", line 2, in <module>");
    assert!(!outcome.stderr.contains("pycc"), "{outcome}");
}

#[test]
fn bad_input_writes_nothing() {
    let sandbox =
        Sandbox::with(&[("package/good.py", TRIANGLE), ("package/bad.py", "def (\n"), ("a-b.py", "")]);
    sandbox.pycc("build package --ext -o out").failed(1, "error[syntax]");
    sandbox.pycc("build a-b.py --ext -o out").failed(1, "cannot be imported");
    sandbox.pycc("build absent.py --ext -o out").failed(1, "cannot read `absent.py`");
    sandbox.pycc("build package/good.py --ext -o a-b.py").failed(1, "cannot make the folder");
    assert_eq!(sandbox.listing(), ["a-b.py", "package"]);
}
