//! Prepares a program that cannot be compiled to run whole on CPython.

use std::fs;
use std::path::Path;

use anyhow::{Context, anyhow};
use serde::Deserialize;

use super::stages::timed;
use super::{Failure, Request};
use crate::diagnostics::{Code, Diagnostic, Finding, Severity};
use crate::source::{SourceFile, Sources, Span};

const BUNDLE: &str = include_str!("python/bundle.py");
const LAUNCH: &str = include_str!("python/launch.py");

pub struct Bundle {
    /// What `link::launcher` embeds.
    pub payload: Vec<u8>,
    pub note: String,
}

/// The first line that `python/bundle.py` prints.
#[derive(Deserialize)]
struct Verdict {
    main_is_valid: bool,
    errors: Vec<SyntaxError>,
}

#[derive(Deserialize)]
struct SyntaxError {
    path: String,
    message: String,
    line: usize,
    column: usize,
}

/// Gathers the sources of a program that was refused, or passes the refusals on if it may not fall back.
///
/// CPython has the last word on what is valid Python.
pub fn bundle(request: &Request, refusals: Vec<Finding>) -> Result<Bundle, Failure> {
    let first = refusals.iter().find(|finding| finding.severity == Severity::Error);
    let is_readable = request.source.is_file() && fs::File::open(request.source).is_ok();
    let Some(first) = first.filter(|_| !request.strict && is_readable) else { return Err(refusals.into()) };
    let why = first.summary();
    let seems_invalid =
        refusals.iter().any(|finding| matches!(finding.code, Code::Syntax | Code::Unreadable));
    let interpreter = match request.target.interpreter() {
        Ok(interpreter) => interpreter,
        Err(_) if seems_invalid => return Err(refusals.into()),
        Err(absence) => return Err(anyhow!("this program needs CPython ({why}), but {absence}").into()),
    };

    let output = timed("bundle", || interpreter.script(BUNDLE).arg(request.source).output())
        .with_context(|| format!("cannot run `{}`", interpreter.executable.display()))?;
    let mut parts = output.stdout.splitn(2, |&byte| byte == b'\n');
    let verdict = parts.next().and_then(|line| serde_json::from_slice::<Verdict>(line).ok());
    let (verdict, sources) =
        verdict.zip(parts.next()).filter(|_| output.status.success()).with_context(|| {
            format!(
                "cannot gather the program's sources\n{}",
                String::from_utf8_lossy(&output.stderr).trim_end()
            )
        })?;
    match verdict.errors.first() {
        Some(_) if seems_invalid => return Err(refusals.into()),
        Some(error) if !verdict.main_is_valid => return Err(vec![error.finding(request.source)].into()),
        _ => {}
    }

    let version = format!("3.{}", interpreter.version().0);
    let executable = interpreter.executable.as_os_str().as_encoded_bytes();
    Ok(Bundle {
        payload: [executable, version.as_bytes(), LAUNCH.as_bytes(), sources].join(&0),
        note: format!("the whole program runs on CPython {version}, not natively: {why}"),
    })
}

impl SyntaxError {
    fn finding(&self, shown_as: &Path) -> Finding {
        let text = String::from_utf8_lossy(&fs::read(&self.path).unwrap_or_default()).replace("\r\n", "\n");
        let line_start: usize = text.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let before = text[line_start..].chars().take_while(|&c| c != '\n').take(self.column - 1);
        let start = (line_start + before.map(char::len_utf8).sum::<usize>()) as u32;
        let mut sources = Sources::new();
        let file = sources.push(SourceFile::new(shown_as.display().to_string(), text));
        let diagnostic = Diagnostic::error(Code::Syntax, &self.message).at(Span { file, start, end: start });
        Finding::locate(&diagnostic, &sources)
    }
}
