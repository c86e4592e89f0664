//! Line endings.

use crate::strings::{Builder, Str, Text};

/// The `newline` argument of `open`. Numbered as in `_streams.py`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(i64)]
pub enum Newline {
    Translated,
    Any,
    LineFeed,
    Return,
    ReturnLineFeed,
}

impl Newline {
    pub fn is_universal(self) -> bool {
        matches!(self, Self::Translated | Self::Any)
    }

    /// One past the first line ending, in text that has been translated if it is to be.
    #[inline]
    pub fn line_end(self, text: Text) -> Option<usize> {
        match self {
            Self::Translated | Self::LineFeed => text.find_point(0x0A).map(|at| at + 1),
            Self::Return => text.find_point(0x0D).map(|at| at + 1),
            Self::ReturnLineFeed => text.find(Text::ascii("\r\n")).map(|at| at + 2),
            Self::Any => {
                let at = match text.as_latin1() {
                    Some(bytes) => memchr::memchr2(b'\n', b'\r', bytes)?,
                    None => text.points().position(|point| point == 0x0A || point == 0x0D)?,
                };
                Some(at + 1 + usize::from(is_pair(text, at)))
            }
        }
    }
}

fn is_pair(text: Text, at: usize) -> bool {
    text.ascii_at(at) == b'\r' && text.ascii_at(at + 1) == b'\n'
}

pub fn ends_with_return(text: Text) -> bool {
    text.ascii_at(text.len().wrapping_sub(1)) == b'\r'
}

/// Makes every line ending a line feed.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_translate_newlines(string: Str) -> Str {
    let (mut rest, mut out) = (string.text(), Builder::new());
    while let Some(at) = rest.find_point(b'\r'.into()) {
        out.push_text(rest.slice(0..at));
        out.push(b'\n');
        rest = rest.skip(at + 1 + usize::from(is_pair(rest, at)));
    }
    if out.text().is_empty() {
        return string.retained();
    }
    out.push_text(rest);
    out.finish()
}

/// One past the first line ending from `start`, or the length.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_line_end(string: Str, start: usize, newline: Newline) -> usize {
    let text = string.text();
    newline.line_end(text.skip(start)).map_or(text.len(), |end| start + end)
}
