//! Diagnostics that have been placed in their text, and no longer need the program.

use std::ops::Range;
use std::path::Path;

use serde::Serialize;

use super::{Code, Diagnostic, Severity};
use crate::source::{Sources, Span};

/// The fields are in the order by which findings are listed.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Finding {
    pub location: Option<Location>,
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub reason: Option<String>,
    pub help: Option<String>,
    /// The calls that led to `location`, innermost first.
    pub callers: Vec<Location>,
}

/// Lines and columns count from 1, columns in characters. The end is exclusive.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Location {
    pub path: String,
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
    /// The text of `line`.
    #[serde(skip)]
    pub(super) excerpt: String,
}

impl Finding {
    pub fn locate(diagnostic: &Diagnostic, sources: &Sources) -> Self {
        let Diagnostic { severity, code, message, span, reason, help, callers } = diagnostic.clone();
        let location = span.map(|span| Location::of(span, sources));
        let callers = callers.into_iter().map(|span| Location::of(span, sources)).collect();
        Self { location, severity, code, message, reason, help, callers }
    }

    pub fn locate_all(diagnostics: &[Diagnostic], sources: &Sources) -> Vec<Self> {
        Self::in_order(diagnostics.iter().map(|diagnostic| Self::locate(diagnostic, sources)).collect())
    }

    /// Sorts findings by place, and keeps one of those that differ only in how they were reached.
    pub fn in_order(mut findings: Vec<Self>) -> Vec<Self> {
        findings.sort();
        findings.dedup_by(|a, b| a.location == b.location && a.code == b.code && a.message == b.message);
        findings
    }

    /// The place, message and code on one line.
    pub fn summary(&self) -> String {
        let place = self.location.as_ref().map(|at| format!("{}:{}: ", at.path, at.line));
        printable(&format!("{}{} [{}]", place.unwrap_or_default(), self.message, self.code))
    }
}

/// For a diagnostic that points at no source.
impl From<Diagnostic> for Finding {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::locate(&diagnostic, &Sources::new())
    }
}

impl Location {
    /// For a finding about a whole file. Editors and code scanning drop one that has no place.
    pub fn of_file(path: &Path) -> Self {
        let path = path.display().to_string();
        Self { path, line: 1, column: 1, end_line: 1, end_column: 1, excerpt: String::new() }
    }

    fn of(span: Span, sources: &Sources) -> Self {
        let file = &sources[span.file];
        let clamp = |offset: u32| file.text.floor_char_boundary(offset as usize) as u32;
        let (start, end) = (clamp(span.start), clamp(span.end.max(span.start)));
        let line = file.line_number(start);
        Self {
            path: file.path.clone(),
            line,
            column: file.column_number(start),
            end_line: file.line_number(end),
            end_column: file.column_number(end),
            excerpt: file.line(line).to_owned(),
        }
    }

    /// The bytes of `excerpt` that the location covers.
    pub(super) fn highlight(&self) -> Range<usize> {
        let length = self.excerpt.len();
        let offset =
            |column: u32| self.excerpt.char_indices().nth(column as usize - 1).map_or(length, |c| c.0);
        offset(self.column)..if self.end_line == self.line { offset(self.end_column) } else { length }
    }
}

/// `text` with its control characters escaped, so that it stays one line and cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() || matches!(character, '\u{2028}' | '\u{2029}') {
            result.extend(character.escape_default());
        } else {
            result.push(character);
        }
    }
    result
}
