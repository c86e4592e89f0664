//! The shape of the command line. The comments here are its `--help`.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum, ValueHint};

use crate::codegen::Cpu;
use crate::diagnostics::Format;

/// Compiles ordinary Python to native executables, with CPython's answers
#[derive(Parser)]
#[command(name = "pycc")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// When to colour diagnostics
    #[arg(long, global = true, value_name = "WHEN", default_value_t = ColorChoice::Auto)]
    pub color: ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    /// Compile a program into the cache and run it
    Run(Run),
    /// Compile a program to an executable, or a module to an extension
    #[command(alias = "compile")]
    Build(Build),
    /// Report what a strict build would refuse, without building
    Check(Check),
    /// Show the types inferred for a program, or describe a diagnostic code
    Explain(Explain),
    /// Empty the cache
    Clean,
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Python {
    /// The CPython to match and fall back to [default: the active venv, else python3]
    #[arg(long = "python", value_name = "PYTHON", value_hint = ValueHint::CommandName)]
    pub name: Option<PathBuf>,
}

#[derive(Args)]
pub struct Explain {
    /// A program, or a code such as `needs-interpreter`
    #[arg(value_name = "FILE|CODE", value_hint = ValueHint::FilePath)]
    pub subject: String,
    /// Explain the file as an extension module
    #[arg(long)]
    pub ext: bool,
    /// Print a program's summary as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub python: Python,
}

#[derive(Args)]
pub struct Run {
    /// Refuse a program that needs CPython
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub python: Python,
    /// The program, then its own arguments
    #[arg(required = true, trailing_var_arg = true, value_names = ["FILE", "ARGS"], num_args = 1..)]
    #[arg(value_hint = ValueHint::FilePath)]
    pub program: Vec<OsString>,
}

#[derive(Args)]
pub struct Build {
    /// The program; with --ext, a module or a package's folder
    #[arg(value_name = "FILE")]
    pub source: PathBuf,
    /// Where to write [default: the program's name without `.py`; standard output with --emit; `.` with --ext]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Refuse a program that needs CPython
    #[arg(long)]
    pub strict: bool,
    #[command(flatten)]
    pub python: Python,
    /// Build a module that CPython can import, into the output folder
    #[arg(long, conflicts_with = "emit")]
    pub ext: bool,
    /// Write an intermediate form instead of an executable
    #[arg(long, value_name = "FORM")]
    pub emit: Option<Emit>,
    /// The processors to run on; `native` is this machine's
    #[arg(long, default_value = "portable", value_parser = cpu_parser())]
    pub cpu: Cpu,
    /// Add Python file names and lines, for debuggers and profilers
    #[arg(short = 'g', long, conflicts_with = "ext")]
    pub debug: bool,
    /// Leave this file or folder of a package interpreted; may be repeated
    #[arg(long, value_name = "PATH", requires = "ext")]
    pub exclude: Vec<PathBuf>,
    /// List an extension's native functions as JSON, instead of in a note
    #[arg(long, requires = "ext")]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Emit {
    /// pycc's mid-level IR
    Ir,
    /// LLVM IR
    Llvm,
    /// Assembly
    Asm,
}

#[derive(Args)]
pub struct Check {
    /// Files, and folders to search for them
    #[arg(default_value = ".")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub python: Python,
    /// Check modules for `build --ext --strict`
    #[arg(long)]
    pub ext: bool,
    /// How to print the findings [default: full]
    #[arg(long, value_name = "FORMAT")]
    pub output_format: Option<Format>,
    /// Fail on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
}

/// LLVM aborts on a name that it does not know, so only these reach it.
const CPU_LEVELS: &[&str] = if cfg!(target_arch = "x86_64") {
    &["x86-64", "x86-64-v2", "x86-64-v3", "x86-64-v4"]
} else {
    &["neoverse-n1", "neoverse-v1", "neoverse-v2"]
};

fn cpu_parser() -> impl TypedValueParser<Value = Cpu> {
    PossibleValuesParser::new(["portable", "native"].iter().chain(CPU_LEVELS)).map(|name| {
        match name.as_str() {
            "portable" => Cpu::Portable,
            "native" => Cpu::Host,
            _ => Cpu::Named(name),
        }
    })
}
