//! What pycc tells the user about a program, as data.

mod finding;
pub mod reference;
mod render;
mod sarif;

pub use finding::{Finding, Location, printable};
pub use render::Format;

use crate::source::{Sources, Span};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    serde::Serialize,
    strum::Display,
    strum::EnumIter,
    strum::EnumString,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Code {
    /// A file cannot be read or decoded.
    Unreadable,
    /// The source is not valid Python.
    Syntax,
    /// The source uses syntax that pycc's parser does not know.
    NewSyntax,
    /// The construct only has a meaning in an interpreter: `eval`, `globals()`, frames.
    NeedsInterpreter,
    /// An imported module, or a name in it, has no native version.
    NoNativeModule,
    /// A class or attribute whose shape is only known at run time.
    DynamicShape,
    /// Valid Python that pycc does not compile.
    Unsupported,
    /// A function of an extension module that has to run on CPython.
    NotNative,
    /// The program is past one of pycc's stated limits.
    Limit,
    /// An operation that raises whenever it runs.
    AlwaysRaises,
    /// A value that contradicts its annotation.
    AnnotationMismatch,
    /// A type parameter outside its generic.
    UnboundTypeParameter,
    /// Type arguments on a class that has no type parameters.
    NotGeneric,
    /// Too many or too few type arguments.
    TypeArgumentCount,
    /// A type that a type parameter's bound or constraints rule out.
    ViolatedBound,
    /// A call that matches no `@overload`.
    NoMatchingOverload,
    /// A fault in pycc or its library.
    Internal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, serde::Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub span: Option<Span>,
    pub reason: Option<String>,
    pub help: Option<String>,
    /// The calls that led to `span`, innermost first.
    pub callers: Vec<Span>,
}

impl Diagnostic {
    pub fn error(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity: Severity::Error,
            code,
            message,
            span: None,
            reason: None,
            help: None,
            callers: vec![],
        }
    }

    pub fn warning(code: Code, message: impl Into<String>) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, message) }
    }

    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    pub fn reason(self, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// Diagnostics, with the text that they point into.
pub struct Report {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
}

/// The candidate that is most like `wanted`, if any could be a slip of it.
pub fn nearest<'a>(wanted: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let most_edits = wanted.len() / 3;
    let similar = candidates.filter(|candidate| candidate.len().abs_diff(wanted.len()) <= most_edits);
    let scored = similar.map(|candidate| (strsim::osa_distance(wanted, candidate), candidate));
    scored.filter(|&(edits, _)| edits <= most_edits).min().map(|(_, candidate)| candidate)
}

pub fn did_you_mean<'a>(wanted: &str, candidates: impl Iterator<Item = &'a str>) -> Option<String> {
    nearest(wanted, candidates.filter(|&it| it != wanted)).map(|name| format!("did you mean `{name}`?"))
}
