//! Parses a library file without the bodies of its functions, most of which no program uses.
//!
//! It relies on the layout that `ruff format` gives: a body is the lines that are indented below a `def`.

use std::rc::Rc;

use super::ast::{FunctionDef, StmtKind};
use super::{Input, Result, Tree, parse, syntax_error};
use crate::source::Span;

/// Every function in the result has an empty body, and a span that `parse_function` accepts.
pub fn parse_outline(input: Input) -> Result<Tree> {
    let mut outline = String::with_capacity(input.text.len());
    let mut rest = input.text;
    while let Some(line) = rest.split_inclusive('\n').next() {
        let is_def = ["def ", "async def "].iter().any(|keyword| line.trim_start().starts_with(keyword));
        let (header, whole) = if is_def { measure(rest) } else { (line.len(), line.len()) };
        outline.push_str(&rest[..header]);
        if whole > header {
            // A comment is the quickest filler to read, and keeps every position.
            let indent = " ".repeat(indentation(line) + 1);
            outline.push_str(&format!("{indent}0#{}\n", " ".repeat(whole - header - indent.len() - 3)));
        }
        rest = &rest[whole..];
    }
    parse(Input { text: &outline, ..input })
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
