//! The resolver accepts and rejects programs as CPython's compiler does. `syntax.txt` holds the cases.

use pycc::diagnostics::Code;
use pycc::resolve::{Options, ParsedFiles, Program};
use pycc::version::PythonVersion;

/// Each line is a verdict and a program, in which ` | ` stands for a line end. CPython 3.11 gave the verdicts.
const CASES: &str = include_str!("syntax.txt");

fn verdict(source: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("case.py");
    std::fs::write(&path, source.replace(" | ", "\n")).unwrap();
    match Program::load(&path, Options::default(), &ParsedFiles::new(PythonVersion::OLDEST)) {
        Ok(_) => "valid".into(),
        Err(report) if report.diagnostics[0].code == Code::Syntax => "invalid".into(),
        Err(report) => report.diagnostics[0].message.clone(),
    }
}

#[test]
fn agrees_with_cpython() {
    let cases = CASES.lines().filter_map(|line| line.split_once(": "));
    let wrong: Vec<_> = cases.filter(|(expected, source)| verdict(source) != *expected).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}
