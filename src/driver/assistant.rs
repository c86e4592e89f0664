//! Runs the jobs in `python/` on the chosen CPython, which has the last word on what is valid Python.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rust_embed::Embed;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::Failure;
use super::interpreter::Interpreter;
use super::stages::timed;
use crate::diagnostics::{Code, Diagnostic, Finding};
use crate::files;
use crate::source::{SourceFile, Sources, Span};

#[derive(Embed)]
#[folder = "src/driver/python"]
struct Scripts;

pub struct Assistant<'a> {
    pub interpreter: &'a Interpreter,
    scripts: TempDir,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Done(T),
    Invalid(SyntaxError),
}

#[derive(Deserialize)]
struct SyntaxError {
    message: String,
    line: usize,
    column: usize,
}

impl<'a> Assistant<'a> {
    pub fn new(interpreter: &'a Interpreter) -> Result<Self> {
        let scripts = files::scratch_folder()?;
        for name in Scripts::iter().filter(|name| name.ends_with(".py")) {
            let script = Scripts::get(&name).context("a script has gone")?;
            files::write_with_folders(&scripts.path().join(&*name), &script.data, files::Mode::Data)?;
        }
        Ok(Self { interpreter, scripts })
    }

    /// Gives the job's answer and payload. The only refusal is a syntax error in `source`.
    pub fn ask<T: DeserializeOwned>(
        &self,
        job: &str,
        source: &Path,
        arguments: &[&str],
    ) -> Result<(T, Vec<u8>), Failure> {
        let mut command = self.interpreter.isolated();
        command.arg(self.scripts.path()).arg(job).arg(source).args(arguments);
        let output = timed(job, || command.output())
            .with_context(|| format!("cannot run `{}`", self.interpreter.executable.display()))?;
        let mut parts = output.stdout.splitn(2, |&byte| byte == b'\n');
        let reply = parts.next().and_then(|line| serde_json::from_slice(line).ok());
        let (reply, payload) =
            reply.zip(parts.next()).filter(|_| output.status.success()).with_context(|| {
                let complaint = String::from_utf8_lossy(&output.stderr);
                let last_line = complaint.lines().next_back().map_or(output.status.to_string(), String::from);
                format!("cannot prepare `{}` for CPython: {last_line}", source.display())
            })?;
        match reply {
            Reply::Done(answer) => Ok((answer, payload.to_vec())),
            Reply::Invalid(error) => Err(vec![error.finding(source)].into()),
        }
    }
}

impl SyntaxError {
    fn finding(&self, path: &Path) -> Finding {
        let text = String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).replace("\r\n", "\n");
        let line_start: usize = text.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let before = text[line_start..].chars().take_while(|&c| c != '\n').take(self.column - 1);
        let start = (line_start + before.map(char::len_utf8).sum::<usize>()) as u32;
        let mut sources = Sources::new();
        let file = sources.push(SourceFile::new(path.display().to_string(), text));
        let diagnostic = Diagnostic::error(Code::Syntax, &self.message).at(Span { file, start, end: start });
        Finding::locate(&diagnostic, &sources)
    }
}
