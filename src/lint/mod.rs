//! The warnings about annotations. Only `pycc check` comes here, once inference has finished without them.
//!
//! A false warning is worse than a missed one. An inferred type can be wider than what really occurs, so a value
//! is wrong only if no member of its type fits, and whatever is in doubt fits.

mod calls;
mod fits;
mod generics;
mod values;

use rustc_hash::FxHashSet;

use crate::diagnostics::{Diagnostic, Severity};
use crate::infer::{Analysis, Solution};
use crate::resolve::Program;
use crate::resolve::annotations::Annotations;
use crate::source::Span;

struct Linter<'a> {
    program: &'a Program,
    solution: &'a Solution,
    annotations: &'a Annotations,
    builtins: fits::Builtins,
}

/// The analysis must have observed the program's assignments.
pub fn warnings(analysis: &mut Analysis) -> Vec<Diagnostic> {
    let annotations = &analysis.program.annotations();
    let builtins = fits::Builtins::load(&mut analysis.program);
    let linter = Linter { program: &analysis.program, solution: &analysis.solution, annotations, builtins };
    let mut found = linter.misused_generics();
    // Inference stops at a refusal, which leaves types too narrow.
    if analysis.diagnostics.iter().all(|diagnostic| diagnostic.severity == Severity::Warning) {
        found.extend(linter.wrong_values());
    }
    let mut seen = FxHashSet::default();
    found.retain(|warning| {
        !warning.span.is_some_and(|span| linter.is_silenced(span))
            && seen.insert((warning.span, warning.code))
    });
    found
}

impl Linter<'_> {
    /// The source, on one line and out of its quotes.
    fn text(&self, span: Span) -> String {
        let text =
            self.program.sources[span.file].text.get(span.start as usize..span.end as usize).unwrap_or("");
        let unquoted = ['"', '\''].iter().find_map(|&quote| text.strip_prefix(quote)?.strip_suffix(quote));
        unquoted.unwrap_or(text).split_whitespace().collect::<Vec<_>>().join(" ")
    }

    fn is_silenced(&self, span: Span) -> bool {
        let file = &self.program.sources[span.file];
        (file.line_number(span.start)..=file.line_number(span.end))
            .any(|line| file.line(line).contains("# type: ignore"))
    }
}
