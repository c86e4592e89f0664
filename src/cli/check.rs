//! `pycc check`.

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;

use super::arguments::Check;
use super::console::Console;
use crate::diagnostics::{Format, Severity};
use crate::driver::assistant::Assistant;
use crate::driver::check::{self, Settings};
use crate::driver::interpreter::Target;
use crate::driver::{extension, programs, stages};

/// An error means that the check could not be made, which is different from its failing.
pub fn check(arguments: &Check, console: Console) -> Result<ExitCode> {
    let settings = Settings::load()?;
    let target = Target::choose(arguments.python.name.as_deref())?;
    let files = check::discover(&arguments.paths, &settings)?;
    if files.is_empty() {
        console.note(
            "found no Python file; `.gitignore`, and `include` and `exclude` in `[tool.pycc]`, may hide some",
        );
    }
    let assistant = arguments.ext.then(|| target.interpreter().map(Assistant::new)).transpose()?;
    let findings = console.with_progress("Checking", || match &assistant {
        Some(assistant) => check::check_all(&files, || |file: &PathBuf| extension::check(assistant, file)),
        None => {
            check::check_all(&programs::of(&files, &arguments.paths), || stages::checker(target.version()))
        }
    });

    let format = arguments.output_format.unwrap_or(settings.output_format);
    console.print(format.render(&findings, console.colours(&io::stdout())))?;
    let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
    let warnings = findings.len() - errors;
    if matches!(format, Format::Full | Format::Concise) {
        let [files, errors, warnings] = [(files.len(), "file"), (errors, "error"), (warnings, "warning")]
            .map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
        console.say(&format!("Checked {files}: {errors}, {warnings}"));
    }
    let denies_warnings = arguments.deny_warnings || settings.deny_warnings;
    Ok(if errors > 0 || (warnings > 0 && denies_warnings) { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
