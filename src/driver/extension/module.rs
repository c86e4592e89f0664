//! Chooses one module's entries, and compiles it.
//!
//! The survey gives the functions that share no state with CPython. Inference of the twin decides the rest.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

use crate::codegen::Output;
use crate::diagnostics::{Code, Diagnostic, Finding, Severity};
use crate::driver::assistant::Assistant;
use crate::driver::{Failure, Request, stages};
use crate::files::{self, Mode};
use crate::hosted::{self, Listing, Obstacle, Verdict};
use crate::source::{EXTENSION_SERVER, SourceFile, Sources, Span};

/// A module's file. It is read once, so that every stage and the cache see the same text.
pub struct Source {
    pub path: PathBuf,
    /// Its dotted name.
    pub name: String,
    pub bytes: Vec<u8>,
    pub may_have_twin: bool,
}

impl Source {
    pub fn read(path: &Path, name: &str) -> Result<Self> {
        Ok(Self { path: path.into(), name: name.into(), bytes: files::read(path)?, may_have_twin: true })
    }
}

/// All that a module adds to its library.
pub struct Compiled {
    pub functions: Functions,
    /// What `importer.py` makes the module's code from.
    pub record: Vec<u8>,
    /// Machine code that can share a library with that of other modules.
    pub objects: Vec<Vec<u8>>,
    /// The objects of its twin, if it has one. That is a whole program, so a library can hold only one.
    pub twin: Vec<Vec<u8>>,
}

/// The names of a module's functions, by how they run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Functions {
    /// The entries of its twin.
    pub native: Vec<String>,
    pub hosted: Vec<String>,
    pub interpreted: Vec<String>,
}

pub struct Module<'a> {
    assistant: &'a Assistant<'a>,
    source: &'a Source,
    survey: Survey,
}

#[derive(Deserialize)]
struct Survey {
    text: String,
    candidates: Vec<Candidate>,
    declined: Vec<Declined>,
}

#[derive(Deserialize)]
struct Candidate {
    name: String,
    place: Place,
    is_worthwhile: bool,
    /// With no other entry.
    twin: Twin,
}

#[derive(Deserialize)]
struct Declined {
    name: String,
    reason: String,
    cause: Place,
}

#[derive(Clone, Copy, Deserialize)]
struct Place {
    start: u32,
    end: u32,
}

/// The two files of the program that answers calls to a module's entries.
#[derive(Deserialize)]
struct Twin {
    module: String,
    server: String,
}

/// The entries that compile together, and what the module is linked from.
pub struct Choice {
    entries: Vec<String>,
    twin: Twin,
    listing: Listing,
    payload: Vec<u8>,
    /// Why other functions are not entries.
    pub notes: Vec<Finding>,
}

#[derive(Deserialize)]
struct Packed {
    twin: Twin,
    listing: Listing,
}

impl<'a> Module<'a> {
    pub fn survey(assistant: &'a Assistant, source: &'a Source) -> Result<Self, Failure> {
        let (survey, _) = assistant.ask_about("survey", &source.path, &source.bytes, &[&source.name])?;
        Ok(Self { assistant, source, survey })
    }

    pub fn build(&self, request: &Request) -> Result<Compiled, Failure> {
        let mut choice = self.choose(request.strict)?;
        let mut twin = Vec::new();
        if !choice.entries.is_empty() {
            let (_folder, server) = choice.twin.write(&self.source.name)?;
            let options = request.options(Output::Object);
            match stages::compile(&server, request.target.version(), &options) {
                Ok(compiled) => twin = compiled.units,
                Err(_) => choice = self.pack(&[])?,
            }
        }
        let symbol = hosted::abi::symbol(&self.source.name);
        let object = stages::compile_hosted(
            &self.source.path,
            &choice.listing,
            &symbol,
            &request.options(Output::Object),
        )?;
        let mut functions = Functions { native: choice.entries, ..Functions::default() };
        for Verdict { name, obstacle, .. } in choice.listing.verdicts {
            if !functions.native.contains(&name) && !name.ends_with('>') {
                if obstacle.is_some() { &mut functions.interpreted } else { &mut functions.hosted }
                    .push(name);
            }
        }
        Ok(Compiled { functions, record: choice.payload, objects: vec![object], twin })
    }

    /// The entries are the functions that gain from a twin. A strict choice fails if any function is interpreted.
    pub fn choose(&self, strict: bool) -> Result<Choice, Failure> {
        let mut refusals: Vec<_> = self
            .survey
            .declined
            .iter()
            .map(|each| self.refusal(&each.name, each.cause, &each.reason))
            .collect();
        let mut chosen: Vec<_> = self.survey.candidates.iter().filter(|each| each.is_worthwhile).collect();
        chosen.retain(|_| self.source.may_have_twin && wants_twins());
        let mut is_sifted = false;
        let mut choice = loop {
            let choice = self.pack(&chosen)?;
            let objection = if chosen.is_empty() { None } else { self.objection(&choice.twin)? };
            let Some(reason) = objection else { break choice };
            if chosen.len() > 1 && !mem::replace(&mut is_sifted, true) {
                for candidate in mem::take(&mut chosen) {
                    match self.objection(&candidate.twin)? {
                        Some(reason) => {
                            refusals.push(self.refusal(&candidate.name, candidate.place, &reason))
                        }
                        None => chosen.push(candidate),
                    }
                }
            } else if let Some(last) = chosen.pop() {
                // Entries that are fine alone can widen each other's types.
                refusals.push(self.refusal(&last.name, last.place, &reason));
            }
        };
        choice.notes = Finding::in_order(refusals);
        let obstacles =
            choice.listing.verdicts.iter().filter_map(|each| Some((each, each.obstacle.as_ref()?)));
        match obstacles.map(|(each, obstacle)| self.interpreted(&each.name, obstacle)).collect::<Vec<_>>() {
            errors if strict && !errors.is_empty() => Err(Finding::in_order(errors).into()),
            _ => Ok(choice),
        }
    }

    fn pack(&self, chosen: &[&Candidate]) -> Result<Choice, Failure> {
        let entries: Vec<String> = chosen.iter().map(|candidate| candidate.name.clone()).collect();
        let arguments: Vec<&str> =
            [&self.source.name].into_iter().chain(&entries).map(String::as_str).collect();
        let (Packed { twin, listing }, payload) =
            self.assistant.ask_about("pack", &self.source.path, &self.source.bytes, &arguments)?;
        Ok(Choice { entries, twin, listing, payload, notes: Vec::new() })
    }

    /// Why inference refuses this twin, if it does.
    fn objection(&self, twin: &Twin) -> Result<Option<String>> {
        let (_folder, server) = twin.write(&self.source.name)?;
        let findings = stages::check(&server, self.assistant.interpreter.version());
        Ok(findings
            .into_iter()
            .find(|finding| finding.severity == Severity::Error)
            .map(|error| error.message))
    }

    fn refusal(&self, function: &str, place: Place, reason: &str) -> Finding {
        self.locate(
            Diagnostic::error(Code::NotNative, format!("`{function}` is not self-contained")).reason(reason),
            place,
        )
    }

    fn interpreted(&self, function: &str, Obstacle { reason, line }: &Obstacle) -> Finding {
        let mut lines = self.survey.text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(*line as usize - 1).map(str::len).sum();
        let text = lines.next().unwrap_or_default().trim_end();
        let [start, end] = [text.len() - text.trim_start().len(), text.len()].map(|at| (start + at) as u32);
        let diagnostic = Diagnostic::error(Code::NotNative, format!("`{function}` runs on CPython"))
            .reason(reason)
            .help("change that, move the function to a module that is not strict, or drop `--strict`");
        self.locate(diagnostic, Place { start, end })
    }

    fn locate(&self, diagnostic: Diagnostic, Place { start, end }: Place) -> Finding {
        let mut sources = Sources::new();
        let file =
            sources.push(SourceFile::new(self.source.path.display().to_string(), self.survey.text.clone()));
        Finding::locate(&diagnostic.at(Span { file, start, end }), &sources)
    }
}

/// `PYCC_HOSTED_ONLY` lets tests and benchmarks reach the hosted form of every function.
pub fn wants_twins() -> bool {
    std::env::var_os("PYCC_HOSTED_ONLY").is_none()
}

impl Twin {
    /// Lays the twin out in a scratch folder, and gives the path of its main file.
    fn write(&self, module_name: &str) -> Result<(TempDir, PathBuf)> {
        let folder = files::scratch_folder()?;
        let write = |path: &Path, text: &str| {
            files::write_with_folders(&folder.path().join(path), text.as_bytes(), Mode::Data)
        };
        let main = folder.path().join(EXTENSION_SERVER);
        write(Path::new("_pycc_calls_.py"), &self.server)?;
        // The copy must have the module's name, which its classes show.
        if module_name == "__main__" {
            write(&main, &self.module)?;
            return Ok((folder, main));
        }
        let module = PathBuf::from(module_name.replace('.', "/") + ".py");
        write(&module, &self.module)?;
        for package in module.ancestors().skip(1).filter(|package| !package.as_os_str().is_empty()) {
            write(&package.join("__init__.py"), "")?;
        }
        write(&main, &format!("import {module_name}\n"))?;
        Ok((folder, main))
    }
}
