//! Runs the jobs in `python/` on the chosen CPython, which has the last word on what is valid Python.

use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow};
use rust_embed::Embed;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

use super::interpreter::Interpreter;
use super::stages::timed;
use super::{Failure, frames};
use crate::diagnostics::{Code, Diagnostic, Finding};
use crate::files;
use crate::source::{SourceFile, Sources, Span};

#[derive(Embed)]
#[folder = "src/driver/python"]
struct Scripts;

pub struct Assistant<'a> {
    pub interpreter: &'a Interpreter,
    /// Started by the first job, and shared by all threads.
    process: Mutex<Option<Process>>,
}

struct Process {
    child: Child,
    folder: TempDir,
}

/// Where the process's standard error goes, in its folder.
const COMPLAINTS: &str = "complaints";

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Done(T),
    Invalid(SyntaxError),
    Failed(String),
}

#[derive(Deserialize)]
struct SyntaxError {
    message: String,
    line: usize,
    column: usize,
}

impl<'a> Assistant<'a> {
    pub fn new(interpreter: &'a Interpreter) -> Self {
        Self { interpreter, process: Mutex::new(None) }
    }

    /// Gives the answer and payload of a job on the file at `path`.
    pub fn ask<T: DeserializeOwned>(
        &self,
        job: &str,
        path: &Path,
        arguments: &[&str],
    ) -> Result<(T, Vec<u8>), Failure> {
        self.ask_about(job, path, &files::read(path)?, arguments)
    }

    /// Like [`Self::ask`], for a file that has been read.
    pub fn ask_about<T: DeserializeOwned>(
        &self,
        job: &str,
        path: &Path,
        source: &[u8],
        arguments: &[&str],
    ) -> Result<(T, Vec<u8>), Failure> {
        let mut request = vec![job.as_bytes(), path.as_os_str().as_encoded_bytes(), source];
        request.extend(arguments.iter().map(|argument| argument.as_bytes()));
        let problem = || format!("cannot prepare `{}` for CPython", path.display());
        let [reply, payload] = self.exchange(job, &request).with_context(problem)?;
        match serde_json::from_slice(&reply).with_context(problem)? {
            Reply::Done(answer) => Ok((answer, payload)),
            Reply::Invalid(error) => Err(vec![error.finding(path, source)].into()),
            Reply::Failed(why) => {
                Err(vec![Diagnostic::error(Code::Internal, problem()).reason(why).into()].into())
            }
        }
    }

    fn exchange(&self, job: &str, request: &[&[u8]]) -> Result<[Vec<u8>; 2]> {
        let mut slot = self.process.lock().unwrap_or_else(PoisonError::into_inner);
        let mut process = slot.take().map_or_else(|| Process::start(self.interpreter), Ok)?;
        let reply = timed(job, || process.exchange(request)).map_err(|_| process.last_words())?;
        *slot = Some(process);
        Ok(reply)
    }
}

impl Process {
    fn start(interpreter: &Interpreter) -> Result<Self> {
        let folder = files::scratch_folder()?;
        for name in Scripts::iter().filter(|name| name.ends_with(".py")) {
            let script = Scripts::get(&name).context("a script has gone")?;
            files::write_with_folders(&folder.path().join(&*name), &script.data, files::Mode::Data)?;
        }
        let mut command = interpreter.isolated();
        command.arg(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let child = command.stderr(fs::File::create(folder.path().join(COMPLAINTS))?).spawn();
        let child = child.with_context(|| format!("cannot run `{}`", interpreter.executable.display()))?;
        Ok(Self { child, folder })
    }

    fn exchange(&mut self, request: &[&[u8]]) -> io::Result<[Vec<u8>; 2]> {
        let (input, output) =
            self.child.stdin.as_mut().zip(self.child.stdout.as_mut()).expect("they are piped");
        input.write_all(&frames::join(request))?;
        frames::read(output)?.try_into().map_err(|_| io::ErrorKind::InvalidData.into())
    }

    fn last_words(&self) -> anyhow::Error {
        let complaints = fs::read(self.folder.path().join(COMPLAINTS)).unwrap_or_default();
        anyhow!("{}", String::from_utf8_lossy(&complaints).lines().next_back().unwrap_or("it stopped"))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

impl SyntaxError {
    fn finding(&self, path: &Path, source: &[u8]) -> Finding {
        let text = String::from_utf8_lossy(source).replace("\r\n", "\n");
        let line_start: usize = text.split_inclusive('\n').take(self.line - 1).map(str::len).sum();
        let before = text[line_start..].chars().take_while(|&c| c != '\n').take(self.column - 1);
        let start = (line_start + before.map(char::len_utf8).sum::<usize>()) as u32;
        let mut sources = Sources::new();
        let file = sources.push(SourceFile::new(path.display().to_string(), text));
        let diagnostic = Diagnostic::error(Code::Syntax, &self.message).at(Span { file, start, end: start });
        Finding::locate(&diagnostic, &sources)
    }
}
