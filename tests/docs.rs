//! The generated pages are up to date, and what the manual shows is true.

mod common;

use std::path::Path;
use std::{env, fs};

use common::{Python, Sandbox, files_under, in_repository, run};
use pycc::diagnostics::{Code, reference};
use strum::IntoEnumIterator;

#[track_caller]
fn assert_generated(page: &str, expected: &str) {
    let path = in_repository(page);
    if env::var_os("PYCC_BLESS").is_some() {
        fs::write(&path, expected).unwrap();
    }
    let is_current = fs::read_to_string(&path).is_ok_and(|text| text == expected);
    assert!(is_current, "{page} is out of date: run `PYCC_BLESS=1 cargo test --test docs`");
}

#[test]
fn the_error_reference_is_current() {
    assert_generated("docs/errors.md", &reference::page());
}

#[test]
fn the_list_of_what_is_native_is_current() {
    let script = in_repository("tests/native_page.py");
    assert_generated(
        "docs/native.md",
        &run(Sandbox::new().command(&Python::get().path).arg(script)).succeeded(),
    );
}

#[test]
fn each_example_in_the_error_reference_gets_its_code() {
    for (code, example) in Code::iter().filter_map(|code| Some((code, code.entry().example?))) {
        let report = Sandbox::with(&[("main.py", example)]).pycc("check --output-format concise").stdout;
        // Syntax that is too new for the interpreter under test is simply wrong.
        let is_too_new = code == Code::NewSyntax && report.contains("needs Python");
        assert!(
            report.contains(&format!("[{code}]")) || is_too_new,
            "the example of {code} gives {report:?}"
        );
    }
}

/// The blocks of a page, as the text after the opening fence and the contents.
fn fenced_blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A block with a title is a file. Once a page has given one, its `console` blocks are run.
#[test]
fn sessions_in_the_manual_happen_as_shown() {
    let bin = Path::new(env!("CARGO_BIN_EXE_pycc")).parent().unwrap();
    for page in files_under(&in_repository("docs"), "md") {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), Sandbox::new());
        for (kind, contents) in fenced_blocks(&text) {
            if let Some(name) = kind.split('"').nth(1) {
                sandbox.write(name, contents);
            } else if kind == "console" && !sandbox.listing().is_empty() {
                for step in format!("\n{}", contents.trim_end()).split("\n$ ").skip(1) {
                    let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
                    let script = format!("exec 2>&1; PATH=$0:$PATH; {command}");
                    let output = run(sandbox.command("sh").args(["-c", &script]).arg(bin)).stdout;
                    let output =
                        output.replace(&format!("CPython {}", Python::get().version), "CPython 3.12");
                    assert_eq!(output.trim_end(), shown, "{}: {command}", page.display());
                }
            }
        }
    }
}

#[test]
fn links_lead_somewhere() {
    for page in files_under(&in_repository("docs"), "md").into_iter().chain([in_repository("README.md")]) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| target.ends_with(".md")) {
            let folder = page.parent().unwrap();
            assert!(folder.join(target).exists(), "{} links to {target}", page.display());
        }
    }
}
