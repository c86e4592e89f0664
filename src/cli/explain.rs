//! `pycc explain`: what a diagnostic code means, or what pycc makes of a program.

use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::anyhow;
use serde_json::json;
use strum::IntoEnumIterator;

use super::arguments::Explain;
use super::console::Console;
use super::misuse;
use crate::diagnostics::{Code, Finding};
use crate::driver::interpreter::Target;
use crate::driver::{Failure, stages};
use crate::infer::summary::FunctionSummary;

pub fn explain(arguments: &Explain, console: Console) -> Result<ExitCode, Failure> {
    let subject = &arguments.subject;
    if let Ok(code) = subject.parse::<Code>() {
        console.print(format!("# {code}\n\n{}", code.explanation()))?;
        return Ok(ExitCode::SUCCESS);
    }
    if !subject.contains(['.', '/']) && !Path::new(subject).exists() {
        let codes = Code::iter().map(|code| code.to_string()).collect::<Vec<_>>().join(", ");
        let problem = anyhow!("`{subject}` is not a diagnostic code or a file\nhelp: the codes are {codes}");
        return Ok(misuse(problem, console));
    }
    let target = Target::choose(arguments.python.name.as_deref())?;
    let (functions, refusals) = stages::explain(Path::new(subject), target.version())?;
    console.print(match arguments.json {
        true => format!(
            "{:#}\n",
            json!({ "native": refusals.is_empty(), "refusals": refusals, "functions": functions })
        ),
        false => as_text(&functions, &refusals),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn as_text(functions: &[FunctionSummary], refusals: &[Finding]) -> String {
    let mut text = String::new();
    let mut line = |line: String| _ = writeln!(text, "{line}");
    line(
        if refusals.is_empty() { "The program is native." } else { "The program runs on CPython:" }
            .to_owned(),
    );
    for refusal in refusals {
        let place =
            refusal.location.as_ref().map_or(String::new(), |at| format!("{}:{}: ", at.path, at.line));
        line(format!("    {place}{}", refusal.message));
        refusal.help.iter().for_each(|help| line(format!("    help: {help}")));
    }
    for function in functions {
        line(format!("\n{}:{}: {}", function.path, function.line, function.name));
        if function.signatures.is_empty() {
            line("    never called".to_owned());
        }
        function.signatures.iter().for_each(|signature| line(format!("    {signature}")));
        function.mixed.iter().for_each(|mixed| line(format!("    tested at run time: {mixed}")));
    }
    text
}
