//! Prepares a program that cannot be compiled whole to run on CPython.
//!
//! The script's functions are still compiled, as in an extension module.

use std::fs::File;
use std::path::PathBuf;

use anyhow::anyhow;
use serde::Deserialize;

use super::assistant::Assistant;
use super::stages::timed;
use super::{Built, Failure, Request, extension};
use crate::diagnostics::{Code, Finding, Severity};
use crate::link;

const LAUNCH: &str = include_str!("python/launch.py");

pub struct Bundle {
    /// What `link::launcher` embeds.
    payload: Vec<u8>,
    pub note: String,
    pub has_native_code: bool,
    /// The files of the modules that it holds beside the script.
    pub imported: Vec<PathBuf>,
}

impl Bundle {
    pub fn link(self) -> anyhow::Result<Built> {
        Ok(Built { contents: timed("link", || link::launcher(&self.payload))?, note: Some(self.note) })
    }
}

/// Which of an imported module's file and its copy in the bundle counts, once they differ.
#[derive(Clone, Copy, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Precedence {
    Files,
    Bundle,
}

#[derive(Deserialize)]
struct Verdict {
    /// Whether the modules that the script imports are valid too.
    is_all_valid: bool,
    /// The names and files of those modules.
    imported: Vec<(String, PathBuf)>,
}

/// Gathers the sources of a program that was refused, or passes the refusals on if it may not fall back.
pub fn bundle(request: &Request, refusals: Vec<Finding>, precedence: Precedence) -> Result<Bundle, Failure> {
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
    let assistant = Assistant::new(interpreter);
    let (Verdict { imported, .. }, sources) =
        match assistant.ask("bundle", request.source, &[precedence.into()]) {
            Ok((Verdict { is_all_valid: false, .. }, _)) if seems_invalid => {
                return Err(refusals.into());
            }
            Err(Failure::Refused(theirs)) if seems_invalid => return Err(clearer(refusals, theirs).into()),
            answer => answer?,
        };

    let version = format!("3.{}", interpreter.version().minor);
    let (library, functions) = extension::of_script(&assistant, request, &imported).unwrap_or_default();
    let has_native_code = functions.any_compiled();
    let note = match has_native_code {
        true => format!("{}; the rest runs on CPython {version}: {why}", functions.describe()),
        false => format!("the whole program runs on CPython {version}, not natively: {why}"),
    };
    let bundle = [&library[..], &sources, &(library.len() as u64).to_le_bytes()].concat();
    let payload = interpreter.launcher_payload(LAUNCH, &bundle);
    let imported = imported.into_iter().map(|(_, path)| path).collect();
    Ok(Bundle { payload, note, has_native_code, imported })
}

/// CPython has the last word on a syntax error, but only pycc says what to do about it.
fn clearer(ours: Vec<Finding>, mut theirs: Vec<Finding>) -> Vec<Finding> {
    let line = |finding: &Finding| finding.location.as_ref().map(|at| at.line);
    match (&ours[..], &mut theirs[..]) {
        ([our], _) if our.code == Code::Unreadable => return ours,
        ([our], [their]) if line(our) == line(their) => their.help.clone_from(&our.help),
        _ => {}
    }
    theirs
}
