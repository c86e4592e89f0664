//! The command line: turns arguments into requests for the driver, and its answers into text.

mod arguments;
mod build;
mod check;
mod console;
mod explain;
mod tips;

use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::ExitCode;

use anyhow::anyhow;
use clap::{CommandFactory, FromArgMatches};

use crate::codegen::{self, Cpu};
use crate::driver::cache::Cache;
use crate::driver::interpreter::Target;
use crate::driver::{self, Failure, Request};
use arguments::{Arguments, Command};
use console::Console;

const WRONG_USAGE: u8 = 2;

pub fn main() -> ExitCode {
    let arguments = parse();
    let console = Console { color: arguments.color };
    let succeeded = |()| ExitCode::SUCCESS;
    let result = match arguments.command {
        Command::Run(run) => self::run(&run, console),
        Command::Build(build) => build::build(&build, console).map(succeeded),
        Command::Check(check) => check::check(&check, console).or_else(|error| Ok(misuse(error, console))),
        Command::Explain(explain) => explain::explain(&explain, console),
        Command::Clean => clean(console).map(succeeded),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command(), "pycc", &mut script);
            console.print(script).map(succeeded).map_err(Failure::from)
        }
    };
    result.unwrap_or_else(|failure| {
        console.report(&failure);
        ExitCode::FAILURE
    })
}

fn command() -> clap::Command {
    let version = format!("{} (LLVM {})", env!("CARGO_PKG_VERSION"), codegen::llvm_version());
    Arguments::command().version(&*version.leak())
}

fn parse() -> Arguments {
    let parsed = command().try_get_matches().and_then(|matches| Arguments::from_arg_matches(&matches));
    parsed.unwrap_or_else(|mut error| {
        tips::add(&mut error);
        error.exit()
    })
}

fn misuse(error: anyhow::Error, console: Console) -> ExitCode {
    console.report(&error.into());
    ExitCode::from(WRONG_USAGE)
}

/// Returns only if the program cannot be started.
fn run(arguments: &arguments::Run, console: Console) -> Result<ExitCode, Failure> {
    let (source, rest) = arguments.program.split_first().expect("clap requires the file");
    let target = Target::choose(arguments.python.name.as_deref())?;
    let request = Request {
        source: Path::new(source),
        target: &target,
        strict: arguments.strict,
        cpu: Cpu::Host,
        debug: false,
    };
    let mut launch = console.while_compiling(request.source, || driver::run::prepare(&request))?;
    if let Some(note) = &launch.note {
        console.note(note);
    }
    let error = launch.command.args(rest).exec();
    Err(anyhow!("cannot run `{}`: {error}", launch.command.get_program().display()).into())
}

fn clean(console: Console) -> Result<(), Failure> {
    let cache = Cache::open()?;
    let megabytes = cache.clean()? as f64 / 1e6;
    console.say(&format!("Removed {megabytes:.1} MB from {}", cache.folder().display()));
    Ok(())
}
