//! `pycc explain`: what a diagnostic code means, or what pycc makes of a program.

use std::fmt::Write;
use std::path::Path;
use std::process::ExitCode;

use anyhow::anyhow;
use strum::IntoEnumIterator;

use super::arguments::Explain;
use super::console::Console;
use super::misuse;
use crate::codegen::Cpu;
use crate::diagnostics::{Code, printable};
use crate::driver::explain::{self, Build, Explained, Explanation, Tier};
use crate::driver::interpreter::Target;
use crate::driver::{Failure, Request};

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
    let request = Request {
        source: Path::new(subject),
        target: &target,
        strict: false,
        cpu: Cpu::Portable,
        debug: false,
    };
    let explanation =
        if arguments.ext { explain::extension(&request)? } else { explain::executable(&request)? };
    console.print(match arguments.json {
        true => format!("{:#}\n", serde_json::json!(explanation)),
        false => as_text(&explanation),
    })?;
    Ok(ExitCode::SUCCESS)
}

fn as_text(Explanation { build, refusals, functions }: &Explanation) -> String {
    let mut text = String::new();
    let mut line = |line: &str| _ = writeln!(text, "{}", printable(line));
    line(match build {
        Build::Strict => "The program is native, and needs no CPython.",
        Build::Mixed => "The program is native, and calls CPython for these:",
        Build::Fallback => "The program runs on CPython, because of these:",
        Build::Extension => "The module's body runs on CPython.",
    });
    for refusal in refusals {
        line(&format!("    {}", refusal.summary()));
        if *build == Build::Fallback {
            refusal.reason.iter().for_each(|reason| line(&format!("        {reason}")));
        }
    }
    for Explained { runs, summary } in functions {
        line("");
        line(&format!(
            "{}:{}: {}: {}",
            summary.path,
            summary.line,
            summary.name,
            wording(*runs, !summary.signatures.is_empty())
        ));
        summary.signatures.iter().for_each(|signature| line(&format!("    {signature}")));
        for alike in Vec::from_iter(&summary.costs).chunk_by(|a, b| a.help == b.help) {
            for cost in alike {
                let file =
                    if cost.path == summary.path { "line ".to_owned() } else { format!("{}:", cost.path) };
                line(&format!("    {}, {file}{}: {}", cost.kind, cost.line, cost.message));
            }
            line(&format!("        help: {}", alike[0].help));
        }
    }
    text
}

fn wording(tier: Tier, has_native_copy: bool) -> &'static str {
    match tier {
        Tier::Native => "native",
        Tier::Hosted | Tier::Interpreted if has_native_copy => "native when a native function calls it",
        Tier::Hosted => "compiled over CPython's objects",
        Tier::Interpreted => "interpreted by CPython",
        Tier::Never => "never called, so not compiled",
    }
}
