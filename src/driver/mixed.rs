//! Builds a mixed executable: the whole program is compiled, and runs inside CPython to use some of its modules.

use anyhow::Result;

use super::Request;
use super::stages::{self, timed};
use crate::codegen::Output;
use crate::diagnostics::{Code, Finding, Severity};
use crate::files::Input;
use crate::link;

const LAUNCH: &str = include_str!("python/mixed.py");

pub struct Mixed {
    pub executable: Vec<u8>,
    /// Every path whose contents, or absence, the result depends on.
    pub inputs: Vec<Input>,
    pub note: String,
}

/// Whether a program with these strict findings may be mixed.
pub fn is_worth_trying(findings: &[Finding]) -> bool {
    let mut refusals = findings.iter().filter(|finding| finding.severity == Severity::Error);
    refusals.clone().any(|finding| finding.code == Code::NoNativeModule)
        && refusals.all(|finding| !matches!(finding.code, Code::NeedsInterpreter | Code::Syntax))
}

/// Builds a program that strict has refused, or says what keeps it from being compiled whole.
pub fn build(request: &Request, refusals: Vec<Finding>) -> Result<Result<Mixed, Vec<Finding>>> {
    let interpreter = match request.target.interpreter() {
        Ok(interpreter) if !request.strict && is_worth_trying(&refusals) => interpreter,
        _ => return Ok(Err(refusals)),
    };
    let options = request.options(Output::Object);
    let compiled = match stages::compile_mixed(request.source, interpreter.version(), &options) {
        Ok(compiled) => compiled,
        Err(refusals) => return Ok(Err(refusals)),
    };
    let executable = timed("link", || {
        let program = link::mixed_program(&compiled.units, request.target.version().minor, request.debug)?;
        let script = std::path::absolute(request.source)?;
        let bundle = [&program, script.as_os_str().as_encoded_bytes()].join(&0);
        link::launcher(&interpreter.launcher_payload(LAUNCH, &bundle))
    })?;
    let first = refusals.iter().find(|finding| finding.code == Code::NoNativeModule);
    let (minor, why) = (interpreter.version().minor, first.map(Finding::summary).unwrap_or_default());
    let note = format!("the whole program is native, and calls CPython 3.{minor} where it must: {why}");
    Ok(Ok(Mixed { executable, inputs: compiled.inputs, note }))
}
