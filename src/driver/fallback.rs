//! Prepares a program that cannot be compiled to run whole on CPython.

use std::fs::File;

use anyhow::anyhow;
use serde::Deserialize;

use super::assistant::Assistant;
use super::{Failure, Request};
use crate::diagnostics::{Code, Finding, Severity};

const LAUNCH: &str = include_str!("python/launch.py");

pub struct Bundle {
    /// What `link::launcher` embeds.
    pub payload: Vec<u8>,
    pub note: String,
}

#[derive(Deserialize)]
struct Verdict {
    /// Whether the modules that the script imports are valid too.
    is_all_valid: bool,
}

/// Gathers the sources of a program that was refused, or passes the refusals on if it may not fall back.
pub fn bundle(request: &Request, refusals: Vec<Finding>) -> Result<Bundle, Failure> {
    let first = refusals.iter().find(|finding| finding.severity == Severity::Error);
    let is_readable = request.source.is_file() && File::open(request.source).is_ok();
    let Some(first) = first.filter(|_| !request.strict && is_readable) else { return Err(refusals.into()) };
    let why = first.summary();
    let seems_invalid =
        refusals.iter().any(|finding| matches!(finding.code, Code::Syntax | Code::Unreadable));
    let interpreter = match request.target.interpreter() {
        Ok(interpreter) => interpreter,
        Err(_) if seems_invalid => return Err(refusals.into()),
        Err(absence) => return Err(anyhow!("this program needs CPython ({why}), but {absence}").into()),
    };
    let sources = match Assistant::new(interpreter)?.ask("bundle", request.source, &[]) {
        Ok((Verdict { is_all_valid: false }, _)) if seems_invalid => {
            return Err(refusals.into());
        }
        answer => answer?.1,
    };

    let version = format!("3.{}", interpreter.version().0);
    let executable = interpreter.executable.as_os_str().as_encoded_bytes();
    Ok(Bundle {
        payload: [executable, version.as_bytes(), LAUNCH.as_bytes(), &sources].join(&0),
        note: format!("the whole program runs on CPython {version}, not natively: {why}"),
    })
}
