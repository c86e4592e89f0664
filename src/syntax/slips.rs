//! Guesses the slip behind a syntax error, from the statement that has it.

use rustpython_parser::lexer::{LexicalErrorType, lex};
use rustpython_parser::{Mode, ParseErrorType, Tok};

/// How a line starts that was pasted with the code, or is from another language.
const FOREIGN_LINES: [(&[&str], &str); 4] = [
    (&[">>>"], "remove the prompts, `>>>` and `...`, and the lines of output"),
    (&["```"], "remove the Markdown fences, and the text around the code"),
    (&["//", "/*"], "a comment starts with `#`"),
    (&["pip ", "pip3 ", "python ", "python3 ", "!pip", "$ "], "this is a command: type it in a shell"),
];

/// What is wrong, in CPython's words where the parser's are unclear.
pub fn message(error: &ParseErrorType) -> String {
    match error {
        ParseErrorType::Eof | ParseErrorType::Lexical(LexicalErrorType::Eof) => {
            "unexpected end of file".into()
        }
        ParseErrorType::Lexical(LexicalErrorType::UnrecognizedToken { tok }) => {
            format!("invalid character '{tok}' (U+{:04X})", u32::from(*tok))
        }
        ParseErrorType::Lexical(LexicalErrorType::UnicodeError) => "invalid escape in a string".into(),
        ParseErrorType::Lexical(LexicalErrorType::NestingError) => "this bracket closes nothing".into(),
        ParseErrorType::Lexical(_) if is_other(error, "Invalid Token") => {
            "an integer cannot start with 0".into()
        }
        ParseErrorType::Lexical(_) if is_other(error, "EOL") => "unterminated string".into(),
        ParseErrorType::Lexical(error) => error.to_string(),
        ParseErrorType::UnrecognizedToken(Tok::Indent, _) => "unexpected indent".into(),
        _ if wants_indent(error) => "expected an indented block".into(),
        _ => "invalid syntax".into(),
    }
}

fn is_other(error: &ParseErrorType, start: &str) -> bool {
    matches!(error, ParseErrorType::Lexical(LexicalErrorType::OtherError(what)) if what.starts_with(start))
}

fn wants_indent(error: &ParseErrorType) -> bool {
    matches!(error, ParseErrorType::UnrecognizedToken(_, Some(wanted)) if wanted == "Indent")
}

/// `before` is the statement up to the error, and `after` is the rest of the file.
pub fn advice(error: &ParseErrorType, before: &str, after: &str) -> Option<&'static str> {
    let line = [before.rsplit('\n').next(), after.lines().next()].map(Option::unwrap_or_default).concat();
    let is_foreign = |starts: &[&str]| starts.iter().any(|start| line.trim_start().starts_with(start));
    let foreign = FOREIGN_LINES.iter().find(|(starts, _)| is_foreign(starts)).map(|&(_, help)| help);
    foreign.or_else(|| for_error(error)).or_else(|| for_statement(before, after))
}

fn for_error(error: &ParseErrorType) -> Option<&'static str> {
    use LexicalErrorType::*;
    Some(match error {
        ParseErrorType::Lexical(TabError) => "indent with spaces only",
        ParseErrorType::Lexical(IndentationError) => "line it up with the block that it belongs to",
        ParseErrorType::Lexical(UnicodeError) => "for a backslash, write two, or put `r` before the string",
        ParseErrorType::Lexical(NestingError) => "remove it, or add the one that opens",
        ParseErrorType::Lexical(DefaultArgumentError) => "put the parameters that have defaults last",
        ParseErrorType::Lexical(PositionalArgumentError) => "put the arguments that have names last",
        ParseErrorType::Lexical(FStringError(_)) => "a field is `{value}`; for a brace itself, write two",
        ParseErrorType::Lexical(UnrecognizedToken { tok }) => match tok {
            '“' | '”' | '‘' | '’' => "use straight quotes; a word processor may have changed them",
            '–' | '—' | '−' => "use a plain `-`",
            '!' => "write `not`",
            '?' => "write `a if condition else b`",
            _ if tok.is_whitespace() => "replace it with a plain space",
            _ => "remove it, or put it in a string",
        },
        ParseErrorType::UnrecognizedToken(Tok::Indent, _) => "line it up with the statement before it",
        _ if wants_indent(error) => "indent the lines after the `:`, or write `pass` for an empty block",
        _ if is_other(error, "Invalid Token") => "remove the zeros, or write `0o` for octal",
        _ if is_other(error, "EOL") => "close the string on the line where it starts, or use triple quotes",
        _ => return None,
    })
}

fn for_statement(before: &str, after: &str) -> Option<&'static str> {
    let read = lex(before, Mode::Module).map_while(Result::ok).map(|(token, _)| token);
    let tokens: Vec<Tok> = read.filter(|token| *token != Tok::Newline).collect();
    let mut closers = vec![];
    for token in &tokens {
        match token {
            Tok::Lpar => closers.push(')'),
            Tok::Lsqb => closers.push(']'),
            Tok::Lbrace => closers.push('}'),
            Tok::Rpar | Tok::Rsqb | Tok::Rbrace => _ = closers.pop(),
            _ => {}
        }
    }
    let is_open = !closers.is_empty();
    let is_at_line_end = after.is_empty() || after.starts_with(['\n', '#']);
    let is_on_later_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
    let starts_value = after.starts_with(|c: char| c.is_alphanumeric() || "_\"'".contains(c));
    Some(match &tokens[..] {
        [Tok::Name { name }] if name == "print" => "`print` is a function in Python 3: write `print(...)`",
        [.., Tok::Amper] if after.starts_with('&') => "write `and`",
        [.., Tok::Vbar] if after.starts_with('|') => "write `or`",
        [.., Tok::Plus, Tok::Plus] => "write `+= 1`",
        [.., Tok::Minus, Tok::Minus] => "write `-= 1`",
        [Tok::If | Tok::Elif | Tok::While, ..] if after.starts_with('=') => "compare with `==`",
        [_] if after.starts_with('=') => "this is a keyword: choose another name",
        _ if is_open && (is_on_later_line || after.is_empty()) => {
            "a bracket is still open here: close it, or put a comma at the end of the line before"
        }
        _ if is_open && after.starts_with([')', ']', '}']) && !after.starts_with(*closers.last()?) => {
            "close the last bracket with one of its own kind"
        }
        [.., last] if is_open && starts_value && ends_value(last) => "put a comma or an operator before this",
        [Tok::Else] if after.starts_with("if") => "write `elif`",
        [first, ..] if starts_block(first) && is_at_line_end && tokens.last() != Some(&Tok::Colon) => {
            "end the line with `:`"
        }
        _ => return None,
    })
}

fn ends_value(token: &Tok) -> bool {
    use Tok::*;
    matches!(token, Name { .. } | Int { .. } | Float { .. } | String { .. } | Rpar | Rsqb | Rbrace)
}

fn starts_block(token: &Tok) -> bool {
    use Tok::*;
    matches!(token, If | Elif | Else | While | For | Try | Except | Finally | With | Def | Class | Async)
}
