//! The pipeline from a source file to machine code.

use std::ops::Range;
use std::path::Path;
use std::time::Instant;
use std::{env, mem};

use super::guard::{caught, guarded};
use super::programs::{IMPORTER, Main};
use crate::diagnostics::{Code, Diagnostic, Finding, Location, Report, Severity};
use crate::files::Input;
use crate::hosted::Listing;
use crate::infer::summary::{FunctionSummary, summarise};
use crate::resolve::{self, ParsedFiles};
use crate::version::PythonVersion;
use crate::{codegen, infer, lint, lower, mir, passes};

pub struct Compiled {
    /// Object files, or the one text that was asked for.
    pub units: Vec<Vec<u8>>,
    /// Every path whose contents, or absence, the result depends on.
    pub inputs: Vec<Input>,
}

/// Everything that a strict build would say about the program at `path`, and the warnings.
pub fn check(path: &Path, version: PythonVersion) -> Vec<Finding> {
    let main = Main { path: path.to_owned(), text: None };
    guarded(path, || Ok(checker(version)(&main))).unwrap_or_else(|errors| errors)
}

/// `check` for many programs, which parses what they share once. The thread must have a deep stack.
pub fn checker(version: PythonVersion) -> impl Fn(&Main) -> Vec<Finding> {
    let parsed = ParsedFiles::new(version);
    move |Main { path, text }| {
        if let Some(text) = text {
            parsed.supply_main(path, text.clone());
        }
        let findings = caught(path, || {
            let mut analysis = timed("infer", || infer::survey(path, &parsed, true)).map_err(locate)?;
            let warnings = timed("lint", || lint::warnings(&mut analysis));
            analysis.diagnostics.extend(warnings);
            Ok(Finding::locate_all(&analysis.diagnostics, &analysis.program.sources))
        });
        parsed.forget_main();
        let mut findings = findings.unwrap_or_else(|errors| errors);
        for finding in &mut findings {
            finding.callers.retain(|at| !at.path.ends_with(IMPORTER));
            finding.location.take_if(|at| at.path.ends_with(IMPORTER));
            if text.is_none() {
                finding.location.get_or_insert_with(|| Location::of_file(path));
            }
        }
        findings
    }
}

/// What was inferred for each function, and what keeps the program from being compiled whole.
pub struct Inferred {
    pub functions: Vec<FunctionSummary>,
    pub refusals: Vec<Finding>,
}

pub fn explain(path: &Path, version: PythonVersion, is_mixed: bool) -> Result<Inferred, Vec<Finding>> {
    guarded(path, || {
        let mut analysis = survey(path, version, is_mixed)?;
        Ok(Inferred { functions: summarise(&mut analysis), refusals: refusals(&analysis) })
    })
}

/// The text of the optimised mid-level IR.
pub fn print_ir(path: &Path, version: PythonVersion) -> Result<String, Vec<Finding>> {
    guarded(path, || Ok(optimise(analyze(path, version)?, false).to_string()))
}

pub fn compile(
    path: &Path,
    version: PythonVersion,
    options: &codegen::Options,
) -> Result<Compiled, Vec<Finding>> {
    guarded(path, || {
        let analysis = analyze(path, version)?;
        finish(analysis, options)
    })
}

/// The object files of a module's hosted functions.
pub fn compile_hosted(
    path: &Path,
    listing: &Listing,
    symbol: &str,
    options: &codegen::Options,
) -> Result<Vec<Vec<u8>>, Vec<Finding>> {
    let emit = |unit: &Range<usize>| {
        guarded(path, || {
            codegen::hosted::emit(listing, unit.clone(), symbol, options).map_err(codegen_failure)
        })
    };
    timed("hosted", || super::parallel::map(&codegen::hosted::units(listing), || emit))?.into_iter().collect()
}

/// Like `compile`, for a program that uses some of CPython's modules.
pub fn compile_mixed(
    path: &Path,
    version: PythonVersion,
    options: &codegen::Options,
) -> Result<Compiled, Vec<Finding>> {
    guarded(path, || {
        let analysis = survey(path, version, true)?;
        let refusals = refusals(&analysis);
        if !refusals.is_empty() {
            return Err(refusals);
        }
        finish(analysis, options)
    })
}

fn survey(path: &Path, version: PythonVersion, is_mixed: bool) -> Result<infer::Analysis, Vec<Finding>> {
    let options = resolve::Options { is_mixed, ..resolve::Options::default() };
    timed("infer", || infer::survey_with(path, &ParsedFiles::new(version), options)).map_err(locate)
}

fn refusals(analysis: &infer::Analysis) -> Vec<Finding> {
    let mut findings = Finding::locate_all(&analysis.diagnostics, &analysis.program.sources);
    findings.retain(|finding| finding.severity == Severity::Error);
    findings
}

fn analyze(path: &Path, version: PythonVersion) -> Result<infer::Analysis, Vec<Finding>> {
    timed("infer", || infer::analyze(path, version)).map_err(locate)
}

fn locate(report: Report) -> Vec<Finding> {
    Finding::locate_all(&report.diagnostics, &report.sources)
}

fn finish(mut analysis: infer::Analysis, options: &codegen::Options) -> Result<Compiled, Vec<Finding>> {
    let inputs = mem::take(&mut analysis.program.inputs);
    Ok(Compiled { units: generate(&optimise(analysis, options.debug), options)?, inputs })
}

fn optimise(analysis: infer::Analysis, debug: bool) -> mir::Program {
    let mut program = timed("lower", || lower::lower(&analysis, debug));
    // The passes can use its memory.
    drop(analysis);
    timed("passes", || passes::run(&mut program));
    program
}

fn generate(program: &mir::Program, options: &codegen::Options) -> Result<Vec<Vec<u8>>, Vec<Finding>> {
    timed("codegen", || codegen::emit(program, options)).map_err(codegen_failure)
}

fn codegen_failure(error: anyhow::Error) -> Vec<Finding> {
    vec![Diagnostic::error(Code::Internal, "code generation failed").reason(format!("{error:#}")).into()]
}

/// Runs one stage, and prints how long it took if `PYCC_TIMINGS` is set.
pub(super) fn timed<T>(stage: &str, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    if env::var_os("PYCC_TIMINGS").is_some_and(|value| !value.is_empty() && value != "0") {
        eprintln!("{stage:<12}{:>9.1} ms", start.elapsed().as_secs_f64() * 1e3);
    }
    result
}
