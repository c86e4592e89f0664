//! Guesses the slip behind a syntax error, from the tokens of the statement that has it.

use rustpython_parser::lexer::lex;
use rustpython_parser::{Mode, Tok};

/// `before` is the statement up to the error, and `after` is the rest of the file.
pub fn advice(before: &str, after: &str) -> Option<&'static str> {
    let read = lex(before, Mode::Module).map_while(Result::ok).map(|(token, _)| token);
    let tokens: Vec<Tok> = read.filter(|token| *token != Tok::Newline).collect();
    let count = |kinds: &[Tok]| tokens.iter().filter(|token| kinds.contains(token)).count();
    let is_open = count(&[Tok::Lpar, Tok::Lsqb, Tok::Lbrace]) > count(&[Tok::Rpar, Tok::Rsqb, Tok::Rbrace]);
    let is_at_line_end = after.is_empty() || after.starts_with(['\n', '#']);
    let is_on_later_line = before.trim_end_matches([' ', '\t']).ends_with('\n');
    match &tokens[..] {
        [Tok::Name { name }] if name == "print" => {
            Some("`print` is a function in Python 3: write `print(...)`")
        }
        [Tok::If | Tok::Elif | Tok::While, ..] if after.starts_with('=') => Some("compare with `==`"),
        _ if is_open && (is_on_later_line || after.is_empty()) => {
            Some("a bracket is still open here: close it, or put a comma at the end of the line before")
        }
        [Tok::Else] if after.starts_with("if") => Some("write `elif`"),
        [first, ..] if starts_block(first) && is_at_line_end && tokens.last() != Some(&Tok::Colon) => {
            Some("end the line with `:`")
        }
        _ => None,
    }
}

fn starts_block(token: &Tok) -> bool {
    use Tok::*;
    matches!(token, If | Elif | Else | While | For | Try | Except | Finally | With | Def | Class | Async)
}
