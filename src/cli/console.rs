//! What the command prints, and whether in colour.

use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{env, thread};

use anyhow::{Context, Result};
use clap::ColorChoice;
use clap::builder::styling::AnsiColor;

use crate::diagnostics::{Format, printable};
use crate::driver::Failure;

const CLEAR_LINE: &str = "\r\x1b[K";

#[derive(Clone, Copy)]
pub struct Console {
    pub color: ColorChoice,
}

impl Console {
    pub fn colours(self, stream: &impl IsTerminal) -> bool {
        let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
        match self.color {
            ColorChoice::Always => true,
            ColorChoice::Never => false,
            ColorChoice::Auto if is_set("NO_COLOR") => false,
            ColorChoice::Auto if is_set("FORCE_COLOR") || is_set("CLICOLOR_FORCE") => true,
            ColorChoice::Auto => {
                stream.is_terminal() && env::var_os("TERM").is_none_or(|term| term != "dumb")
            }
        }
    }

    /// Writes to standard output. A reader that has left, as `head` does, is no error.
    pub fn print(self, text: impl AsRef<[u8]>) -> Result<()> {
        let mut stdout = io::stdout().lock();
        match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            result => result.context("cannot write to standard output"),
        }
    }

    /// Writes a line to standard error, where a failure has nobody to be reported to.
    pub fn say(self, line: &str) {
        writeln!(io::stderr(), "{line}").ok();
    }

    pub fn note(self, text: &str) {
        self.labelled("note", AnsiColor::BrightGreen, text);
    }

    pub fn report(self, failure: &Failure) {
        match failure {
            Failure::Refused(findings) => {
                self.say(Format::Full.render(findings, self.colours(&io::stderr())).trim_end());
            }
            Failure::Environment(error) => {
                let lines: Vec<_> = format!("{error:#}").lines().map(printable).collect();
                self.labelled("error", AnsiColor::BrightRed, &lines.join("\n"));
            }
        }
    }

    pub fn while_compiling<T>(self, source: &Path, work: impl FnOnce() -> T) -> T {
        let name = printable(&source.file_name().unwrap_or_default().to_string_lossy());
        self.with_progress(&format!("Compiling {name}"), work)
    }

    /// Runs `work`. On a terminal, a line counts the seconds while it takes more than one.
    pub fn with_progress<T>(self, activity: &str, work: impl FnOnce() -> T) -> T {
        if !io::stderr().is_terminal() || env::var_os("TERM").is_some_and(|term| term == "dumb") {
            return work();
        }
        let (working, finished) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut seconds = 0;
                while finished.recv_timeout(Duration::from_secs(1)) == Err(RecvTimeoutError::Timeout) {
                    seconds += 1;
                    write!(io::stderr(), "{CLEAR_LINE}{activity} ({seconds} s)").ok();
                }
                if seconds > 0 {
                    write!(io::stderr(), "{CLEAR_LINE}").ok();
                }
            });
            let _working = working;
            work()
        })
    }

    fn labelled(self, label: &str, colour: AnsiColor, text: &str) {
        let style = if self.colours(&io::stderr()) { colour.on_default().bold() } else { Default::default() };
        self.say(&format!("{style}{label}{style:#}: {text}"));
    }
}
