//! The lexer takes `match` and `case` for keywords on any line with a colon, as in `match[0]: int = 1`.

use std::collections::VecDeque;

use rustpython_parser::Tok;
use rustpython_parser::lexer::LexResult;

/// Makes names of a `match` that opens no block, and of a `case` that is not directly in such a block.
pub fn corrected(mut tokens: impl Iterator<Item = LexResult>) -> impl Iterator<Item = LexResult> {
    let mut ahead = VecDeque::new();
    let (mut opens_match, mut blocks_are_matches) = (false, vec![]);
    std::iter::from_fn(move || {
        let mut next = ahead.pop_front().or_else(|| tokens.next())?;
        let Ok((token, _)) = &mut next else { return Some(next) };
        match token {
            Tok::Indent => blocks_are_matches.push(std::mem::take(&mut opens_match)),
            Tok::Dedent => _ = blocks_are_matches.pop(),
            Tok::Case if blocks_are_matches.last() != Some(&true) => {
                *token = Tok::Name { name: "case".into() }
            }
            Tok::Match => {
                while !matches!(ahead.back(), Some(Ok((Tok::Newline, _)) | Err(_)))
                    && let Some(later) = tokens.next()
                {
                    ahead.push_back(later);
                }
                opens_match = matches!(ahead.iter().rev().nth(1), Some(Ok((Tok::Colon, _))))
                    || matches!(ahead.back(), Some(Err(_)));
                if !opens_match {
                    *token = Tok::Name { name: "match".into() };
                }
            }
            _ => {}
        }
        Some(next)
    })
}
