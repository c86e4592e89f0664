//! Turns the parser's tree into ours, and raises the syntax errors that the parser lets through.
//! Those that need scopes are raised by `resolve`.

mod definition;
mod expression;
mod pattern;
mod statement;
mod text;

use rustpython_parser::ast as py;
use rustpython_parser::ast::Ranged;
use unicode_normalization::UnicodeNormalization;

use super::ast::{ScopeId, Stmt};
use super::{Input, Result, Tree, syntax_error};
use crate::diagnostics::{Code, Diagnostic};
use crate::ids::Name;
use crate::source::Span;

/// How deep statements and expressions may nest, since every later phase recurses over them.
const MAX_DEPTH: u32 = 3000;
/// A `finally` block is copied for each way into it, so nesting them multiplies the code.
const MAX_FINALLY_DEPTH: u32 = 8;

pub fn module(input: Input, suite: &[py::Stmt], has_surrogates: bool) -> Result<Tree> {
    let mut converter = Converter {
        input,
        has_surrogates,
        scopes: 0,
        depth: 0,
        finally_depth: 0,
        class: None,
        frame: Frame::Module,
        in_loop: false,
        allows_future: true,
    };
    let (doc, body) = converter.documented(suite)?;
    Ok(Tree { doc, body })
}

struct Converter<'a> {
    input: Input<'a>,
    has_surrogates: bool,
    scopes: u32,
    depth: u32,
    finally_depth: u32,
    /// The innermost class, whose name mangles private names.
    class: Option<Name>,
    frame: Frame,
    in_loop: bool,
    allows_future: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Frame {
    Module,
    Class,
    Function,
    AsyncFunction,
    GeneratorExpression,
}

impl Converter<'_> {
    fn span(&self, node: &impl Ranged) -> Span {
        self.input.span(node.range())
    }

    fn new_scope(&mut self) -> ScopeId {
        self.scopes += 1;
        ScopeId::from_u32(self.scopes)
    }

    fn finally_block(&mut self, block: &[py::Stmt]) -> Result<Vec<Stmt>> {
        if let Some(first) = block.first().filter(|_| self.finally_depth == MAX_FINALLY_DEPTH) {
            return Err(too_deep("`finally` blocks", MAX_FINALLY_DEPTH, self.span(first)));
        }
        self.finally_depth += 1;
        let converted = self.statements(block);
        self.finally_depth -= 1;
        converted
    }

    fn nested<T>(&mut self, span: Span, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == MAX_DEPTH {
            return Err(too_deep("statements and operators", MAX_DEPTH, span));
        }
        self.depth += 1;
        let converted = convert(self);
        self.depth -= 1;
        converted
    }

    fn in_frame<T>(&mut self, frame: Frame, convert: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = (self.frame, self.in_loop);
        (self.frame, self.in_loop) = (frame, false);
        let converted = convert(self);
        (self.frame, self.in_loop) = outer;
        converted
    }

    fn mangled(&self, identifier: &str) -> Name {
        super::mangle(self.class, normalized(identifier))
    }

    /// A name that is about to be bound.
    fn variable(&self, identifier: &str, span: Span) -> Result<Name> {
        require(identifier != "__debug__", "cannot assign to __debug__", span)?;
        Ok(self.mangled(identifier))
    }
}

/// Collecting into a `Result` would leave room for at least four, and most lists have one item.
fn convert_all<'a, T, U>(items: &'a [T], mut convert: impl FnMut(&'a T) -> Result<U>) -> Result<Vec<U>> {
    let mut converted = Vec::with_capacity(items.len());
    for item in items {
        converted.push(convert(item)?);
    }
    Ok(converted)
}

fn normalized(identifier: &str) -> Name {
    if identifier.is_ascii() { identifier.into() } else { identifier.nfkc().collect::<String>().into() }
}

fn require(holds: bool, message: &str, span: Span) -> Result<()> {
    if holds { Ok(()) } else { Err(syntax_error(message, span)) }
}

fn first_repeat<T: PartialEq + Copy>(items: &[T]) -> Option<T> {
    items.iter().enumerate().find(|(index, item)| items[..*index].contains(item)).map(|(_, item)| *item)
}

fn too_deep(what: &str, limit: u32, span: Span) -> Box<Diagnostic> {
    let diagnostic = Diagnostic::error(Code::Limit, "the code is nested too deeply")
        .at(Span { end: span.start, ..span })
        .reason(format!("{what} can nest {limit} deep"))
        .help("split it into several statements or functions");
    Box::new(diagnostic)
}
