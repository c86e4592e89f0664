//! `pycc check`.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::{Sandbox, run};
use crate::{HELLO, NEEDS_CPYTHON};

const ALWAYS_RAISES: &str = "print('a' + 1)\n";
const HOSTILE_NAME: &str = "::a \"b\",%0A\n\u{1b}[31m.py";

fn files_with_findings(sandbox: &Sandbox, arguments: &str) -> Vec<String> {
    let report = sandbox.pycc(&format!("check --output-format concise {arguments}")).stdout;
    report.lines().map(|line| line.split(':').next().unwrap().to_owned()).collect()
}

fn hostile_report(format: &str) -> String {
    let sandbox = Sandbox::with(&[(HOSTILE_NAME, "eval('\u{1b}[31m ::error:: 100%')\n")]);
    sandbox.pycc(&format!("check --output-format {format}")).failed(1, "").stdout
}

#[test]
fn a_clean_folder_passes() {
    let sandbox = Sandbox::with(&[("a.py", HELLO), ("b/c.py", HELLO), ("notes.txt", "eval(")]);
    assert_eq!(sandbox.pycc("check").failed(0, "Checked 2 files: 0 errors, 0 warnings").stdout, "");
}

#[test]
fn reports_every_file_in_order_and_each_problem_once() {
    let sandbox = Sandbox::with(&[("z.py", "import m\n"), ("m.py", NEEDS_CPYTHON), ("b/a.py", "def (\n")]);
    assert_eq!(files_with_findings(&sandbox, "z.py . b"), ["b/a.py", "m.py"]);
}

#[test]
fn a_package_is_imported_unless_its_file_is_named() {
    let sandbox = Sandbox::with(&[
        ("src/shop/__init__.py", "from .cart import total\n"),
        ("src/shop/broken.py", "raise SystemExit\n"),
        ("src/shop/cart.py", "from . import tax\nimport shop.tax\ntotal = tax.RATE\n"),
        ("src/shop/tax.py", "RATE = 2\n"),
        ("src/shop/tool.py", "if __name__ == '__main__':\n    eval('1')\n"),
        ("src/shop/web/__init__.py", ""),
        ("src/shop/web/view.py", "from ..tax import RATE\neval('RATE')\n"),
    ]);
    assert_eq!(files_with_findings(&sandbox, ""), ["src/shop/tool.py", "src/shop/web/view.py"]);
    assert!(!sandbox.pycc("check").stdout.contains("<importer>"));
    assert!(sandbox.pycc("check src/shop/cart.py").stdout.contains("relative import"));
}

#[test]
fn a_file_is_checked_alike_alone_and_after_others() {
    let sandbox = Sandbox::with(&[
        ("a.py", "from b import *\nA = 1\n"),
        ("b.py", "from a import *\nB = 2\n"),
        ("c.py", "import a\nprint(a.B + '')\n"),
        ("d.py", "import b\nprint(b.A + '')\n"),
    ]);
    let report = |files: &str| sandbox.pycc(&format!("check --output-format concise {files}")).stdout;
    let alone: String = ["a.py", "b.py", "c.py", "d.py"].map(report).concat();
    assert_eq!(report(".").lines().collect::<BTreeSet<_>>(), alone.lines().collect());
}

#[test]
fn a_refused_import_or_class_hides_no_later_problem_and_causes_none() {
    let source =
        "import absent\nclass A(absent.Base): pass\nclass B(A): pass\nclass M(type): pass\neval('1')\n";
    let report = Sandbox::with(&[("main.py", source)]).pycc("check --output-format concise").stdout;
    let lines: Vec<_> = report.lines().filter_map(|line| line.split(':').nth(1)).collect();
    assert_eq!(lines, ["1", "4", "5"], "{report}");
}

#[test]
fn skips_what_is_ignored_unless_it_is_named() {
    let sandbox = Sandbox::with(&[
        (".gitignore", "ignored.py\n"),
        ("pyproject.toml", "[tool.pycc]\nexclude = ['/scripts', '*_old.py']\n"),
        ("environment/pyvenv.cfg", ""),
    ]);
    for name in [
        "ignored.py",
        "scripts/a.py",
        "b/c_old.py",
        "b/scripts/kept.py",
        "environment/d.py",
        "site-packages/f.py",
        ".hidden/e.py",
    ] {
        sandbox.write(name, NEEDS_CPYTHON);
    }
    assert_eq!(files_with_findings(&sandbox, ""), ["b/scripts/kept.py"]);
    assert_eq!(files_with_findings(&sandbox, "ignored.py scripts/a.py"), ["ignored.py", "scripts/a.py"]);
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::with(&[("main.py", ALWAYS_RAISES)]);
    assert!(sandbox.pycc("check").succeeded().starts_with("warning[always-raises]"));
    sandbox.pycc("check --deny-warnings").failed(1, "1 warning");
    sandbox.write("pyproject.toml", "[tool.pycc]\ndeny-warnings = true\noutput-format = 'github'\n");
    assert!(sandbox.pycc("check").failed(1, "").stdout.starts_with("::warning "));
}

#[test]
fn bad_settings_are_wrong_usage() {
    let sandbox = Sandbox::with(&[("pyproject.toml", "[tool.pycc]\nexcludes = []\n")]);
    sandbox.pycc("check").failed(2, "unknown field `excludes`");
}

#[test]
fn colour_is_for_terminals_unless_forced() {
    let sandbox = Sandbox::with(&[("main.py", NEEDS_CPYTHON)]);
    let is_coloured = |arguments, variables: &[&str]| {
        let settings = variables.iter().map(|name| (name, "1"));
        run(sandbox.pycc_command(arguments).envs(settings)).stdout.contains('\u{1b}')
    };
    assert!(!is_coloured("check", &[]));
    assert!(is_coloured("check", &["FORCE_COLOR"]));
    assert!(!is_coloured("check", &["FORCE_COLOR", "NO_COLOR"]));
    assert!(is_coloured("check --color always", &["NO_COLOR"]));
}

#[test]
fn text_formats_escape_hostile_names() {
    for format in ["full", "concise"] {
        let report = hostile_report(format);
        assert!(!report.contains('\u{1b}') && report.lines().all(|line| !line.starts_with("::")), "{report}");
    }
    assert_eq!(hostile_report("concise").lines().count(), 1);
    let annotation = hostile_report("github");
    assert_eq!(annotation.lines().count(), 1);
    assert!(annotation.contains("file=%3A%3Aa \"b\"%2C%250A%0A"), "{annotation}");
}

#[test]
fn json_formats_keep_hostile_names() {
    let findings: Value = serde_json::from_str(&hostile_report("json")).unwrap();
    assert_eq!(findings[0]["location"]["path"], HOSTILE_NAME);
    assert_eq!(findings[0]["code"], "needs-interpreter");

    let log: Value = serde_json::from_str(&hostile_report("sarif")).unwrap();
    let place = &log["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(place["artifactLocation"]["uri"], "%3A%3Aa%20%22b%22%2C%250A%0A%1B%5B31m.py");
    assert_eq!(place["region"]["startLine"], 1);
}
