//! Runs the stages of the compiler in order, and decides what runs natively and what on CPython.

pub mod assistant;
pub mod cache;
pub mod check;
pub mod explain;
pub mod extension;
mod fallback;
mod frames;
mod guard;
pub mod interpreter;
mod mixed;
mod parallel;
pub mod programs;
pub mod run;
pub mod stages;

use std::env;
use std::path::Path;

use crate::codegen::{self, Cpu, Output};
use crate::diagnostics::{Code, Diagnostic, Finding};
use crate::files::{self, Input};
use crate::link;
use cache::Key;
use fallback::{Bundle, Precedence};
use interpreter::Target;
use mixed::Mixed;
use stages::timed;

/// The environment variables that change the code that is made.
const SWITCHES: [&str; 2] = ["PYCC_HOSTED_ONLY", "PYCC_RELEASE_ALL"];

/// What to build, and for whom.
pub struct Request<'a> {
    pub source: &'a Path,
    pub target: &'a Target,
    pub strict: bool,
    pub cpu: Cpu,
    /// Whether an executable gets line tables.
    pub debug: bool,
}

/// Why a command produced nothing.
#[derive(Debug)]
pub enum Failure {
    /// The fault is in the program, or is that pycc cannot compile it.
    Refused(Vec<Finding>),
    /// The fault is in the surroundings: the linker, the interpreter, the disk.
    Environment(anyhow::Error),
}

impl Failure {
    /// For a check, which goes on to its other files.
    pub fn into_findings(self) -> Vec<Finding> {
        match self {
            Self::Refused(findings) => findings,
            Self::Environment(error) => {
                vec![Diagnostic::error(Code::Unreadable, format!("{error:#}")).into()]
            }
        }
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        Self::Environment(error)
    }
}

impl From<Vec<Finding>> for Failure {
    fn from(findings: Vec<Finding>) -> Self {
        Self::Refused(findings)
    }
}

/// A finished executable, not yet written anywhere.
pub struct Built {
    pub contents: Vec<u8>,
    /// One line that says what runs on CPython and why, if anything does.
    pub note: Option<String>,
}

/// What a program comes to.
enum Product {
    Executable(Built),
    Bundle(Bundle),
}

pub fn build(request: &Request) -> Result<Built, Failure> {
    match produce(request, Precedence::Bundle)?.0 {
        Product::Executable(built) => Ok(built),
        Product::Bundle(bundle) => Ok(bundle.link()?),
    }
}

/// A native executable if possible, else a mixed one, else the sources for CPython to run.
fn produce(request: &Request, precedence: Precedence) -> Result<(Product, Vec<Input>), Failure> {
    let refusals = match request.compile() {
        Ok(compiled) => {
            let contents = timed("link", || link::executable(&compiled.units, request.debug))?;
            return Ok((Product::Executable(Built { contents, note: None }), compiled.inputs));
        }
        Err(refusals) => refusals,
    };
    let refusals = match mixed::build(request, refusals)? {
        Ok(Mixed { executable, inputs, note }) => {
            return Ok((Product::Executable(Built { contents: executable, note: Some(note) }), inputs));
        }
        Err(refusals) => refusals,
    };
    // CPython reads imported files afresh, so they only decide when compiling is worth another try.
    let places = refusals.iter().flat_map(|finding| finding.location.iter().chain(&finding.callers));
    let mut inputs: Vec<_> = places.map(|place| Input::note(&place.path)).collect();
    let bundle = fallback::bundle(request, refusals, precedence)?;
    inputs.extend(bundle.imported.iter().map(Input::note));
    Ok((Product::Bundle(bundle), inputs))
}

impl Request<'_> {
    pub fn options(&self, output: Output) -> codegen::Options {
        codegen::Options { output, cpu: self.cpu.clone(), debug: self.debug }
    }

    /// The start of the key of all that is built for it: the compiler, the interpreter and the options.
    fn settings(&self) -> Option<Key> {
        let Self { source: _, target, strict, cpu, debug } = self;
        let host = if *cpu == Cpu::Host { codegen::host_cpu() } else { String::new() };
        let interpreter = target.interpreter().ok().and_then(|found| files::stamp(&found.executable));
        let switches = SWITCHES.map(|name| env::var_os(name).is_some());
        let options =
            format!("{interpreter:?} {:?} {strict} {cpu:?} {host} {debug} {switches:?}", target.version());
        Some(Key::of_compiler()?.with(options))
    }

    fn compile(&self) -> Result<stages::Compiled, Vec<Finding>> {
        stages::compile(self.source, self.target.version(), &self.options(Output::Object))
    }
}
