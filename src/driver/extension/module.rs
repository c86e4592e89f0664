//! Chooses one module's entries, and compiles it.
//!
//! The survey gives the functions that share no state with CPython. Inference of the twin decides the rest.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::twin::{self, Twin};
use crate::codegen::Output;
use crate::diagnostics::{Code, Diagnostic, Finding};
use crate::driver::assistant::Assistant;
use crate::driver::{Failure, Request, stages};
use crate::files;
use crate::hosted::{self, Listing, Obstacle, Verdict};
use crate::infer::summary::FunctionSummary;
use crate::source::{SourceFile, Sources, Span};

/// A module's file. It is read once, so that every stage and the cache see the same text.
pub struct Source {
    pub path: PathBuf,
    /// Its dotted name.
    pub name: String,
    pub bytes: Vec<u8>,
    pub twinning: Twinning,
}

/// Where a module's twin may go.
#[derive(Clone, Copy, PartialEq)]
pub enum Twinning {
    Nowhere,
    /// In a program of its own.
    Alone,
    /// In one program with those of other modules, if it keeps no state.
    Together,
}

impl Source {
    pub fn read(path: &Path, name: &str) -> Result<Self> {
        Ok(Self {
            path: path.into(),
            name: name.into(),
            bytes: files::read(path)?,
            twinning: Twinning::Alone,
        })
    }
}

/// All that a module adds to its library.
pub struct Compiled {
    pub functions: Functions,
    /// What `importer.py` makes the module's code from.
    pub record: Vec<u8>,
    /// Machine code that can share a library with that of other modules.
    pub objects: Vec<Vec<u8>>,
    /// The objects of its twin, if that is alone. It is a whole program, so a library can hold only one.
    pub twin: Vec<Vec<u8>>,
    /// Its twin, if that waits to be compiled together with others.
    pub pending_twin: Option<Twin>,
}

/// The names of a module's functions, by how they run.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Functions {
    /// The entries of its twin.
    pub native: Vec<String>,
    pub hosted: Vec<String>,
    pub interpreted: Vec<String>,
}

/// What `pycc explain` shows of a module.
pub struct Plan {
    pub entries: Vec<String>,
    /// The entries, and what they call.
    pub twin: Vec<FunctionSummary>,
    /// Why other functions are not entries. Each message names one.
    pub notes: Vec<Finding>,
    pub verdicts: Vec<Verdict>,
}

pub struct Module<'a> {
    assistant: &'a Assistant<'a>,
    source: &'a Source,
    survey: Survey,
}

#[derive(Deserialize)]
struct Survey {
    text: String,
    /// The self-contained functions that would gain from a twin.
    candidates: Vec<Candidate>,
    /// That of them all.
    twin: Option<Twin>,
    declined: Vec<Declined>,
}

#[derive(Deserialize)]
struct Candidate {
    name: String,
    place: Place,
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

/// The entries that compile together, and what the module is linked from.
pub struct Choice {
    entries: Vec<String>,
    twin: Option<Twin>,
    listing: Listing,
    payload: Vec<u8>,
    /// Why other functions are not entries.
    pub notes: Vec<Finding>,
}

impl<'a> Module<'a> {
    pub fn survey(assistant: &'a Assistant, source: &'a Source) -> Result<Self, Failure> {
        let (survey, _) = assistant.ask_about("survey", &source.path, &source.bytes, &[&source.name])?;
        Ok(Self { assistant, source, survey })
    }

    pub fn build(&self, request: &Request) -> Result<Compiled, Failure> {
        let mut choice = self.choose(request.strict)?;
        let is_together = self.source.twinning == Twinning::Together;
        let pending_twin = choice.twin.take_if(|twin| is_together && !twin.has_state);
        let mut twin = Vec::new();
        match choice.twin.as_ref().map(|own| twin::compile(&[own], request)) {
            Some(Ok(objects)) => twin = objects,
            Some(Err(_)) => choice = self.pack(&[], None)?,
            None => {}
        }
        let symbol = hosted::abi::symbol(&self.source.name);
        let objects = stages::compile_hosted(
            &self.source.path,
            &choice.listing,
            &symbol,
            &request.options(Output::Object),
        )?;
        let mut functions = Functions { native: choice.entries, ..Functions::default() };
        for Verdict { name, obstacle, .. } in choice.listing.verdicts {
            if !functions.native.contains(&name) && (name == "<module>" || !name.ends_with('>')) {
                if obstacle.is_some() { &mut functions.interpreted } else { &mut functions.hosted }
                    .push(name);
            }
        }
        Ok(Compiled { functions, record: choice.payload, objects, twin, pending_twin })
    }

    pub fn plan(&self) -> Result<Plan, Failure> {
        let Choice { entries, twin, listing, notes, .. } = self.choose(false)?;
        let twin = twin.map_or(vec![], |twin| twin.summary(self.assistant.interpreter.version()));
        Ok(Plan { entries, twin, notes, verdicts: listing.verdicts })
    }

    /// The entries are the functions that gain from a twin. A strict choice fails if any function is interpreted.
    pub fn choose(&self, strict: bool) -> Result<Choice, Failure> {
        let mut refusals: Vec<_> = self
            .survey
            .declined
            .iter()
            .map(|each| self.refusal(&each.name, each.cause, &each.reason))
            .collect();
        let (chosen, twin) = self.choose_entries(&mut refusals)?;
        let mut choice = self.pack(&chosen, twin)?;
        choice.notes = Finding::in_order(refusals);
        let obstacles =
            choice.listing.verdicts.iter().filter_map(|each| Some((each, each.obstacle.as_ref()?)));
        match obstacles.map(|(each, obstacle)| self.interpreted(&each.name, obstacle)).collect::<Vec<_>>() {
            errors if strict && !errors.is_empty() => Err(Finding::in_order(errors).into()),
            _ => Ok(choice),
        }
    }

    /// The candidates that inference accepts together, and their twin.
    fn choose_entries(
        &self,
        refusals: &mut Vec<Finding>,
    ) -> Result<(Vec<&Candidate>, Option<Twin>), Failure> {
        let is_wanted = self.source.twinning != Twinning::Nowhere && wants_twins();
        let Some(mut twin) = self.survey.twin.clone().filter(|_| is_wanted) else {
            return Ok((Vec::new(), None));
        };
        let version = self.assistant.interpreter.version();
        let mut chosen: Vec<_> = self.survey.candidates.iter().collect();
        let mut is_sifted = chosen.len() == 1;
        while let Some(reason) = twin.objection(version)? {
            let mut refuse =
                |each: &Candidate, reason: &str| refusals.push(self.refusal(&each.name, each.place, reason));
            if mem::replace(&mut is_sifted, true) {
                // Entries that are fine alone can widen each other's types.
                chosen.pop().into_iter().for_each(|last| refuse(last, &reason));
            } else {
                let alone = self.twins(chosen.chunks(1))?;
                for (candidate, twin) in mem::take(&mut chosen).into_iter().zip(alone) {
                    match twin.objection(version)? {
                        Some(reason) => refuse(candidate, &reason),
                        None => chosen.push(candidate),
                    }
                }
            }
            if chosen.is_empty() {
                return Ok((chosen, None));
            }
            twin = self.twins([&chosen[..]])?.remove(0);
        }
        Ok((chosen, Some(twin)))
    }

    fn twins<'c>(
        &self,
        choices: impl IntoIterator<Item = &'c [&'c Candidate]>,
    ) -> Result<Vec<Twin>, Failure> {
        let choices: Vec<_> = choices.into_iter().map(|chosen| names(chosen).join(" ")).collect();
        Ok(self.ask("twins", &choices)?.0)
    }

    fn pack(&self, chosen: &[&Candidate], twin: Option<Twin>) -> Result<Choice, Failure> {
        let entries = names(chosen);
        let (listing, payload) = self.ask("pack", &entries)?;
        Ok(Choice { entries, twin, listing, payload, notes: Vec::new() })
    }

    fn ask<T: DeserializeOwned>(&self, job: &str, arguments: &[String]) -> Result<(T, Vec<u8>), Failure> {
        let Source { path, name, bytes, .. } = self.source;
        let arguments: Vec<&str> = [name].into_iter().chain(arguments).map(String::as_str).collect();
        self.assistant.ask_about(job, path, bytes, &arguments)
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
fn wants_twins() -> bool {
    std::env::var_os("PYCC_HOSTED_ONLY").is_none()
}

fn names(candidates: &[&Candidate]) -> Vec<String> {
    candidates.iter().map(|candidate| candidate.name.clone()).collect()
}
