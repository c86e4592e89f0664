//! Checks tokens on their way to the parser, and puts the parser's errors into words.

use rustpython_parser::lexer::{LexResult, LexicalError, LexicalErrorType};
use rustpython_parser::text_size::TextRange;
use rustpython_parser::{ParseError, ParseErrorType, Tok};

use super::{Input, needs_version, slips, syntax_error, unsupported_syntax};
use crate::diagnostics::{Code, Diagnostic};
use crate::source::Span;

const MAX_BRACKETS: u32 = 200;
const MAX_INDENTS: u32 = 99;
/// The parser takes an emoji for a name.
const FIRST_EMOJI: char = '\u{231a}';

/// The parser turns a surrogate escape into U+FFFD, so each is moved up by this much, to a private-use
/// code point, and moved back in the tree.
pub const SURROGATE_SHIFT: u32 = 0x10_F000 - 0xD800;

pub fn is_shifted_surrogate(code: u32) -> bool {
    (0xD800..0xE000).contains(&code.wrapping_sub(SURROGATE_SHIFT))
}

pub struct Checker<'a> {
    input: Input<'a>,
    brackets: u32,
    indents: u32,
    has_surrogates: bool,
    has_stand_ins: bool,
    /// Where the logical line starts, and where its f-strings are.
    line: Option<TextRange>,
    f_strings: Vec<TextRange>,
    /// Where the latest logical line starts, even once it has ended.
    statement: Option<TextRange>,
    newer_syntax: Option<(&'static str, u8)>,
    first: Option<Tok>,
    last: Option<TextRange>,
    after_t: Option<TextRange>,
    /// How many tokens of `*, **` have just been seen.
    bare_star: u8,
}

impl<'a> Checker<'a> {
    pub fn new(input: Input<'a>) -> Self {
        Self {
            input,
            brackets: 0,
            indents: 0,
            has_surrogates: false,
            has_stand_ins: false,
            line: None,
            f_strings: vec![],
            statement: None,
            newer_syntax: None,
            first: None,
            last: None,
            after_t: None,
            bare_star: 0,
        }
    }

    pub fn has_surrogates(&self) -> bool {
        self.has_surrogates
    }

    pub fn check(&mut self, token: LexResult) -> LexResult {
        let (mut token, range) = token?;
        let fail = |message: &str| {
            Err(LexicalError::new(LexicalErrorType::OtherError(message.into()), range.start()))
        };
        self.last = Some(range);
        self.watch_for_newer_syntax(&token, range);
        self.bare_star = match (self.bare_star, &token) {
            (_, Tok::Star) => 1,
            (1, Tok::Comma) => 2,
            (2, Tok::DoubleStar) => return fail("named arguments must follow bare *"),
            _ => 0,
        };
        match &mut token {
            Tok::Lpar | Tok::Lsqb | Tok::Lbrace => self.brackets += 1,
            Tok::Rpar | Tok::Rsqb | Tok::Rbrace => self.brackets = self.brackets.saturating_sub(1),
            Tok::Indent => self.indents += 1,
            Tok::Dedent => self.indents = self.indents.saturating_sub(1),
            Tok::Name { name } if name.starts_with(|c: char| c >= FIRST_EMOJI && !c.is_alphabetic()) => {
                return fail("invalid character in identifier");
            }
            Tok::String { value, kind, .. } if !kind.is_any_bytes() => {
                self.has_stand_ins |=
                    !value.is_ascii() && value.chars().any(|c| is_shifted_surrogate(c.into()));
                if !kind.is_raw() && value.contains('\\') {
                    *value = self.shift_surrogates(value);
                }
                if self.has_surrogates && self.has_stand_ins {
                    return fail("ambiguous surrogate");
                }
            }
            _ => {}
        }
        if self.brackets > MAX_BRACKETS {
            return fail("too many nested parentheses");
        }
        if self.indents > MAX_INDENTS {
            return fail("too many levels of indentation");
        }
        Ok((token, range))
    }

    fn shift_surrogates(&mut self, literal: &str) -> String {
        let (mut shifted, mut rest) = (String::new(), literal);
        while let Some((before, escape)) = rest.split_once('\\') {
            shifted.push_str(before);
            let digits = if escape.starts_with('u') { 4 } else { 8 * usize::from(escape.starts_with('U')) };
            let code = escape.get(1..=digits).and_then(|hex| u32::from_str_radix(hex, 16).ok());
            self.has_stand_ins |= code.is_some_and(is_shifted_surrogate);
            if let Some(code @ 0xD800..0xE000) = code {
                self.has_surrogates = true;
                shifted.extend(char::from_u32(code + SURROGATE_SHIFT));
                rest = &escape[digits + 1..];
            } else {
                let (escaped, after) = escape.split_at(escape.ceil_char_boundary(1));
                shifted.push('\\');
                shifted.push_str(escaped);
                rest = after;
            }
        }
        shifted + rest
    }

    /// Notes what on this line would be valid in a Python that is newer than the parser.
    fn watch_for_newer_syntax(&mut self, token: &Tok, range: TextRange) {
        if self.line.is_none() && !matches!(token, Tok::Indent | Tok::Dedent | Tok::Newline) {
            (self.line, self.statement, self.first) = (Some(range), Some(range), Some(token.clone()));
            self.f_strings.clear();
            self.newer_syntax = None;
        }
        let after_t = self.after_t.take().is_some_and(|name| name.end() == range.start());
        match (token, &self.first) {
            (Tok::Newline, _) => self.line = None,
            (Tok::Name { name }, _) if ["t", "rt", "tr"].iter().any(|t| name.eq_ignore_ascii_case(t)) => {
                self.after_t = Some(range);
            }
            (Tok::String { .. }, _) if after_t => self.newer_syntax = Some(("a template string", 14)),
            (Tok::String { kind, .. }, _) if kind.is_any_fstring() => self.f_strings.push(range),
            (Tok::Comma, Some(Tok::Except)) if self.brackets == 0 => {
                self.newer_syntax = Some(("`except` with several classes and no parentheses", 14));
            }
            (Tok::Equal, Some(Tok::Def | Tok::Async | Tok::Class | Tok::Type)) if self.brackets == 1 => {
                let header =
                    self.line.map_or("", |line| self.input.slice(self.input.span(line.cover(range))));
                if header.split('(').next().is_some_and(|start| start.contains('[') && !start.contains(']')) {
                    self.newer_syntax = Some(("a default for a type parameter", 13));
                }
            }
            _ => {}
        }
    }

    pub fn explain(&self, error: &ParseError) -> Box<Diagnostic> {
        let span = self.input.span(TextRange::empty(error.offset));
        let nested_quotes =
            self.f_strings.iter().map(|&range| self.input.span(range)).find(|&f| self.reuses_quotes(f));
        let newer = nested_quotes.map(|_| ("an f-string with its own quotes or a backslash in a field", 12));
        let spread =
            self.has_spread_field(error).then_some(("an f-string with a line end or a space in a field", 12));
        if let Some((what, since)) = self.newer_syntax.or(newer).or(spread) {
            if self.input.version.minor < since {
                return needs_version(what, since, span);
            }
            let diagnostic = Diagnostic::error(Code::NewSyntax, format!("pycc cannot parse {what}"))
                .at(span)
                .reason(format!("this syntax is new in Python 3.{since}"))
                .help("write it as Python 3.11 would need it");
            return Box::new(diagnostic);
        }
        if let Some((what, help)) = self.beyond_parser(&error.error) {
            return unsupported_syntax(what, help, span);
        }
        if let Some(start) = self.unterminated_string(&error.error) {
            let help = "close it with the same three quotes";
            return Box::new(syntax_error("unterminated triple-quoted string", start).help(help));
        }
        let (before, after) = self.input.text.split_at((span.start - self.input.offset) as usize);
        let start = self.statement.map_or(0, |first| self.input.span(first).start - self.input.offset);
        let help = slips::advice(&error.error, before.get(start as usize..).unwrap_or_default(), after);
        Box::new(Diagnostic {
            help: help.map(String::from),
            ..*syntax_error(slips::message(&error.error), span)
        })
    }

    /// The quotes that open a string which the file's end has cut short.
    fn unterminated_string(&self, error: &ParseErrorType) -> Option<Span> {
        let end = self.last.map_or(self.input.offset, |last| self.input.span(last).end);
        let rest = &self.input.text[(end - self.input.offset) as usize..];
        let start = end + ["\"\"\"", "'''"].iter().filter_map(|quotes| rest.find(quotes)).min()? as u32;
        matches!(error, ParseErrorType::Lexical(LexicalErrorType::Eof)).then_some(Span {
            file: self.input.file,
            start,
            end: start + 3,
        })
    }

    /// What CPython may accept although the parser does not, and how to avoid it.
    fn beyond_parser(&self, error: &ParseErrorType) -> Option<(&str, &str)> {
        let f_string = self.f_strings.last().map_or("", |&range| self.input.slice(self.input.span(range)));
        let has_both_triples = f_string.contains("'''") && f_string.contains("\"\"\"");
        match error {
            ParseErrorType::Lexical(LexicalErrorType::TabsAfterSpaces) => {
                Some(("a tab after a space in indentation", "indent with spaces only"))
            }
            ParseErrorType::Lexical(LexicalErrorType::FStringError(_))
                if has_both_triples || f_string.contains("{'''") =>
            {
                Some(("a triple-quoted string inside an f-string", "put the string in a variable"))
            }
            _ if self.has_surrogates && self.has_stand_ins => {
                Some(("a file with both surrogates and U+10F000 to U+10F7FF", "write one kind with `chr`"))
            }
            _ => None,
        }
    }

    /// Whether the error is at `{x!r }`, or at a line that ends inside a field.
    fn has_spread_field(&self, error: &ParseError) -> bool {
        let at = self.input.span(TextRange::empty(error.offset)).start - self.input.offset;
        let (before, after) = self.input.text.split_at(at as usize);
        let line = before.trim_end_matches('\n').rsplit('\n').next().unwrap_or_default();
        match &error.error {
            ParseErrorType::Lexical(LexicalErrorType::FStringError(_)) => {
                let line = [line, after.lines().next().unwrap_or_default()].concat();
                ["!r ", "!s ", "!a "].iter().any(|conversion| line.contains(conversion))
            }
            ParseErrorType::Lexical(LexicalErrorType::OtherError(what)) if what.starts_with("EOL") => {
                let literal = line.rsplit_once("f\"").or_else(|| line.rsplit_once("f'"));
                self.input.version.minor >= 12
                    && literal.is_some_and(|(_, text)| text.matches('{').count() > text.matches('}').count())
            }
            _ => false,
        }
    }

    /// Whether the token ends inside a field, or has a backslash or a comment in one.
    fn reuses_quotes(&self, f_string: Span) -> bool {
        let mut depth = 0u32;
        for c in self.input.slice(f_string).replace("{{", "").chars() {
            match c {
                '{' => depth += 1,
                '}' => depth = depth.saturating_sub(1),
                '\\' if depth > 0 => return true,
                _ => {}
            }
        }
        let rest = &self.input.text[(f_string.end - self.input.offset) as usize..];
        depth > 0 && rest.lines().next().is_some_and(|line| line.contains('}'))
    }
}
