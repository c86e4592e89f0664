//! Builds extension modules. `docs/extensions.md` explains how they work.

mod module;
mod package;

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::assistant::Assistant;
use super::{Failure, Request};
use crate::diagnostics::{Finding, printable};
use crate::files;
use module::Module;
use package::Member;

/// The note lists this many native functions, and counts the rest.
const NAMES_SHOWN: usize = 12;

pub struct Extension {
    /// By their paths within the output folder.
    pub files: Vec<(PathBuf, Contents)>,
    /// The names of the native functions.
    pub native: Vec<String>,
    pub note: String,
}

pub enum Contents {
    Library(Vec<u8>),
    /// A file of a package that is not a module.
    CopyOf(PathBuf),
}

/// Builds the module or package at the request's source.
pub fn build(request: &Request) -> Result<Extension, Failure> {
    let interpreter = request.target.interpreter().context("an extension needs CPython")?;
    let assistant = Assistant::new(interpreter)?;
    let (mut files, mut native, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
    for Member { source, relative, module_name } in package::members(request.source)? {
        let Some(name) = module_name else {
            files.push((relative, Contents::CopyOf(source)));
            continue;
        };
        match Module::survey(&assistant, &source, &name).and_then(|module| module.build(request)) {
            Ok((library, entries)) => {
                let suffix = interpreter.extension_suffix.trim_start_matches('.');
                files.push((relative.with_extension(suffix), Contents::Library(library)));
                let prefix = if request.source.is_dir() { format!("{name}.") } else { String::new() };
                native.extend(entries.iter().map(|entry| format!("{prefix}{entry}")));
            }
            Err(Failure::Refused(findings)) => refusals.extend(findings),
            Err(failure) => return Err(failure),
        }
    }
    if !refusals.is_empty() {
        return Err(Finding::in_order(refusals).into());
    }
    Ok(Extension { files, note: note(&native, request), native })
}

/// A script as the extension module `__main__`, with the names of its entries, if it can have any.
pub(super) fn of_script(assistant: &Assistant, request: &Request) -> Option<(Vec<u8>, String)> {
    // The loader imports these, and would get the user's.
    let hides_library = |name| files::folder_of(request.source).join(name).exists();
    if ["types.py", "types", "__future__.py"].into_iter().any(hides_library) {
        return None;
    }
    let module = Module::survey(assistant, request.source, "__main__")
        .ok()
        .filter(Module::has_worthwhile_candidates)?;
    let (library, entries) = module.build(request).ok()?;
    (!entries.is_empty()).then(|| (library, listed(&entries)))
}

/// What a strict build would say about the module in this file.
pub fn check(assistant: &Assistant, source: &Path) -> Vec<Finding> {
    let module = package::module_name(source).map_err(Failure::from);
    match module.and_then(|name| Module::survey(assistant, source, &name)?.choose(true).map(drop)) {
        Ok(()) => Vec::new(),
        Err(failure) => failure.into_findings(),
    }
}

fn listed(native: &[String]) -> String {
    let mut names = native[..native.len().min(NAMES_SHOWN)].join(", ");
    if let more @ 1.. = native.len().saturating_sub(NAMES_SHOWN) {
        names += &format!(" and {more} more");
    }
    names
}

fn note(native: &[String], request: &Request) -> String {
    let names = listed(native);
    let cpython = format!("CPython 3.{}", request.target.version().0);
    let hint = if request.strict { "" } else { " (`pycc check --ext` says why)" };
    printable(&match native {
        [] => format!("no function is native; everything runs on {cpython}{hint}"),
        _ => format!("native: {names}; the rest runs on {cpython}{hint}"),
    })
}
