//! Says what to do instead, when a wrong command line is a habit from another tool.

use clap::Error;
use clap::error::{ContextKind, ContextValue, ErrorKind};

/// Replaces clap's own suggestions, which only go by spelling.
pub fn add(error: &mut Error) {
    let word = |kind| match error.get(kind) {
        Some(ContextValue::String(word)) => Some(word.as_str()),
        _ => None,
    };
    let tip = match error.kind() {
        ErrorKind::InvalidSubcommand => word(ContextKind::InvalidSubcommand).and_then(for_command),
        ErrorKind::UnknownArgument => word(ContextKind::InvalidArg).and_then(for_argument).map(String::from),
        _ => None,
    };
    if let Some(tip) = tip {
        error.remove(ContextKind::SuggestedSubcommand);
        error.remove(ContextKind::SuggestedArg);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
}

fn for_command(word: &str) -> Option<String> {
    match word {
        "version" => Some("use `pycc --version`".into()),
        "init" | "new" => Some("pycc needs no project: `pycc run FILE` works on any script".into()),
        "test" => Some("run your tests as usual; to test compiled code, build it with `--ext` first".into()),
        "install" => {
            Some("pycc installs no packages: use pip, in the environment that `--python` names".into())
        }
        _ if word.ends_with(".py") => {
            Some(format!("to run it: `pycc run {word}`; for an executable: `pycc build {word}`"))
        }
        _ => None,
    }
}

fn for_argument(word: &str) -> Option<&'static str> {
    Some(match word {
        "-O" | "--release" | "--optimize" => {
            "pycc always optimises; `build --cpu native` may give a little more"
        }
        "-m" | "-c" => "pycc takes a file: put the code in one, and use `pycc run FILE`",
        "--strict" => "`--strict` goes after `run` or `build`; `check` is always strict",
        "--target" => "pycc builds only for the system that it runs on; `build --cpu` chooses the processor",
        "--fix" => "pycc changes no source; each finding's help says what to do",
        "--format" => "use `check --output-format`",
        "--exclude" | "--include" | "--ignore" => {
            "set `exclude` or `include` under `[tool.pycc]` in `pyproject.toml`"
        }
        "--watch" => "pycc has no such mode: run `pycc check` from a tool that watches files",
        "-v" | "--verbose" => "`pycc explain FILE` shows what was compiled, and `pycc --version` the version",
        "--onefile" | "--standalone" | "--static" => {
            "an executable is always one file; with `--strict` it needs no Python"
        }
        "-o" | "--output" | "-g" | "--cpu" => "this option goes after `pycc build`",
        _ if word.ends_with(".py") => "name only the main file: pycc finds the modules that it imports",
        _ => return None,
    })
}
