//! Parses a library file a piece at a time, since a program uses little of it.
//!
//! It relies on the layout that `ruff format` gives: a body is the lines that are indented below a `def`.

use std::rc::Rc;

use rustpython_parser::Parse;
use rustpython_parser::ast::Suite;
use rustpython_parser::text_size::{TextRange, TextSize};

use super::ast::{FunctionDef, Stmt, StmtKind};
use super::{Input, Result, Tree, parse, parse_tokens, syntax_error};
use crate::ids::Name;
use crate::source::Span;

/// A stretch of a file's top level.
pub enum Part {
    /// A function or class with its decorators, for `parse_without_bodies`.
    Definition(Name, Span),
    Statements(Vec<Stmt>),
}

pub fn parts(input: Input) -> Result<Vec<Part>> {
    let text = input.text;
    let docstring = text.strip_prefix("\"\"\"").and_then(|rest| rest.split_once("\"\"\"\n"));
    let mut at = docstring.map_or(0, |(_, rest)| text.len() - rest.len());
    let mut parts = vec![];
    while at < text.len() {
        let rest = &text[at..];
        let others = length_before(rest, |line| line.starts_with('@') || defined_name(line).is_some());
        if !rest[..others].trim().is_empty() {
            let tree = parse(Input { text: &rest[..others], offset: at as u32, ..input })?;
            parts.push(Part::Statements(tree.body));
        }
        let start = at + others;
        let header = start + length_before(&text[start..], |line| defined_name(line).is_some());
        let Some(name) = defined_name(&text[header..]) else { break };
        let body = text[header..].find('\n').map_or(text.len(), |end| header + end + 1);
        at = body + length_before(&text[body..], |line| !line.starts_with([' ', '\n', ')', ']']));
        parts.push(Part::Definition(
            name.into(),
            Span { file: input.file, start: start as u32, end: at as u32 },
        ));
    }
    Ok(parts)
}

/// The length of the lines before the first that passes.
fn length_before(text: &str, test: impl Fn(&str) -> bool) -> usize {
    text.split_inclusive('\n').take_while(|line| !test(line)).map(str::len).sum()
}

fn defined_name(line: &str) -> Option<&str> {
    let rest = ["def ", "async def ", "class "].iter().find_map(|keyword| line.strip_prefix(keyword))?;
    rest.split(['(', ':', '[']).next()
}

/// The names in a file's `global` statements.
pub fn global_names(text: &str) -> impl Iterator<Item = Name> {
    let declarations = text.split("    global ").skip(1).filter_map(|rest| rest.lines().next());
    declarations.flat_map(|names| names.split(", ")).map(Name::from)
}

/// Every function in the result has an empty body, and a span that `parse_function` accepts.
pub fn parse_without_bodies(input: Input, span: Span) -> Result<Tree> {
    let (mut outline, mut rest) = (String::new(), input.slice(span));
    // From each of these places in the outline on, the file is this much further.
    let mut shifts = vec![(0, span.start)];
    while let Some(line) = rest.split_inclusive('\n').next() {
        let is_def = ["def ", "async def "].iter().any(|keyword| line.trim_start().starts_with(keyword));
        let (header, whole) = if is_def { measure(rest) } else { (line.len(), line.len()) };
        outline.push_str(&rest[..header]);
        rest = &rest[whole..];
        if whole > header {
            outline.extend([&line[..indentation(line)], " pass\n"]);
            shifts.push((outline.len() as u32, span.end - (rest.len() + outline.len()) as u32));
        }
    }
    let in_file = |range: TextRange| {
        let passed = shifts.partition_point(|&(from, _)| from <= range.start().to_u32());
        range + TextSize::new(shifts[passed - 1].1)
    };
    let tokens = Suite::lex_starts_at(&outline, TextSize::new(0));
    parse_tokens(input, &mut tokens.map(|token| token.map(|(token, range)| (token, in_file(range)))))
}

/// Parses the whole of a function of the file `input`, whose outline is at `span`.
pub fn parse_function(input: Input, span: Span) -> Result<Rc<FunctionDef>> {
    const OPENER: &str = "if 1:\n";
    let start = input.text[..span.start as usize].rfind('\n').map_or(0, |newline| newline + 1);
    let source = &input.text[start..][..measure(&input.text[start..]).1];
    let opener = if source.starts_with(' ') { OPENER } else { "" };
    let offset = (start - opener.len()) as u32;
    let mut body = parse(Input { text: &format!("{opener}{source}"), offset, ..input })?.body;
    loop {
        match body.pop().map(|statement| statement.kind) {
            Some(StmtKind::Function(def)) => return Ok(def),
            Some(StmtKind::If { body: inner, .. }) => body = inner,
            _ => return Err(syntax_error("expected a function", span)),
        }
    }
}

/// The lengths of the header, and of all, of the `def` that `text` starts with.
fn measure(text: &str) -> (usize, usize) {
    let indent = indentation(text);
    let (mut header, mut whole, mut at) = (None, 0, 0);
    for line in text.split_inclusive('\n') {
        let (code, depth) = (line.trim(), indentation(line));
        at += line.len();
        if code.is_empty() {
            continue;
        }
        if header.is_some() && depth <= indent {
            break;
        }
        let is_continued = depth > indent || code.ends_with('(');
        header = header.or((!is_continued).then_some(at));
        whole = at;
    }
    (header.unwrap_or(whole), whole)
}

fn indentation(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}
