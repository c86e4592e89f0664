//! From the bytes of a file to a checked syntax tree. Only this module knows the parser.

pub mod ast;
mod convert;
mod decode;
pub mod outline;
mod slips;
mod soft_keywords;
mod tokens;

use rustpython_parser::Parse;
use rustpython_parser::lexer::LexResult;
use rustpython_parser::text_size::{TextRange, TextSize};

pub use decode::decode;

use crate::diagnostics::{Code, Diagnostic};
use crate::ids::Name;
use crate::source::{FileId, Span};
use crate::version::PythonVersion;

pub type Result<T> = std::result::Result<T, Box<Diagnostic>>;

pub struct Tree {
    pub doc: Option<Name>,
    pub body: Vec<ast::Stmt>,
}

/// Text to parse, and where in its file it starts.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub text: &'a str,
    pub file: FileId,
    pub offset: u32,
    pub version: PythonVersion,
}

pub fn parse(input: Input) -> Result<Tree> {
    parse_tokens(
        input,
        &mut rustpython_parser::ast::Suite::lex_starts_at(input.text, TextSize::new(input.offset)),
    )
}

fn parse_tokens(input: Input, tokens: &mut dyn Iterator<Item = LexResult>) -> Result<Tree> {
    let mut checker = tokens::Checker::new(input);
    let tokens = soft_keywords::corrected(tokens);
    let parsed = rustpython_parser::ast::Suite::parse_tokens(tokens.map(|token| checker.check(token)), "");
    let suite = parsed.map_err(|error| checker.explain(&error))?;
    let tree = convert::module(input, &suite, checker.has_surrogates());
    if tree.as_ref().is_err_and(|error| error.code == Code::Limit) {
        // Dropping a tree recurses as deep as the tree is.
        std::mem::forget(suite);
    }
    tree
}

pub fn syntax_error(message: impl Into<String>, span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Code::Syntax, message).at(span))
}

fn needs_version(what: &str, minor: u8, span: Span) -> Box<Diagnostic> {
    let help = format!("write it another way, or choose a newer CPython, as with `--python 3.{minor}`");
    Box::new(syntax_error(format!("{what} needs Python 3.{minor}"), span).help(help))
}

/// Whether `import` can name it.
pub fn is_identifier(text: &str) -> bool {
    let mut tokens = rustpython_parser::lexer::lex(text, rustpython_parser::Mode::Expression);
    matches!(tokens.next(), Some(Ok((rustpython_parser::Tok::Name { name }, _))) if name == text)
}

/// Valid Python that pycc cannot read.
pub fn unsupported_syntax(what: &str, help: &str, span: Span) -> Box<Diagnostic> {
    Box::new(Diagnostic::error(Code::Unsupported, format!("{what} cannot be compiled")).at(span).help(help))
}

/// `__name` inside `class` is `_class__name`.
pub fn mangle(class: Option<Name>, name: Name) -> Name {
    let class = class.map_or("", |class| class.as_str().trim_start_matches('_'));
    let is_private = name.starts_with("__") && !name.ends_with("__") && !name.contains('.');
    if is_private && !class.is_empty() { format!("_{class}{name}").into() } else { name }
}

impl Input<'_> {
    fn span(&self, range: TextRange) -> Span {
        let place = |at: TextSize| {
            let inside = at.to_u32().saturating_sub(self.offset) as usize;
            self.text.floor_char_boundary(inside) as u32 + self.offset
        };
        Span { file: self.file, start: place(range.start()), end: place(range.end()) }
    }

    fn slice(&self, span: Span) -> &str {
        &self.text[(span.start - self.offset) as usize..(span.end - self.offset) as usize]
    }
}
