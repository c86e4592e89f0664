//! Encoding and newlines over a buffered file, like `io.TextIOWrapper`.

use super::buffered::Buffered;
use crate::failure::Failure;
use crate::strings::codecs::{Codec, Coder};
use crate::strings::{Builder, Owned, Str, Text};

/// CPython decodes so many bytes at a time, which shows in when and where it reports a fault.
const CHUNK: usize = 8192;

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
    /// One past the first line ending.
    pub fn line_end(self, text: Text) -> Option<usize> {
        let ending = match self {
            Self::LineFeed => "\n",
            Self::Return => "\r",
            Self::ReturnLineFeed => "\r\n",
            Self::Translated | Self::Any => {
                let at = match text.as_latin1() {
                    Some(bytes) => memchr::memchr2(b'\n', b'\r', bytes)?,
                    None => text.points().position(|point| point == 0x0A || point == 0x0D)?,
                };
                return Some(at + 1 + usize::from(is_pair(text, at)));
            }
        };
        text.find(Text::ascii(ending)).map(|at| at + ending.len())
    }
}

fn is_pair(text: Text, at: usize) -> bool {
    text.ascii_at(at) == b'\r' && text.ascii_at(at + 1) == b'\n'
}

pub struct TextLayer {
    coder: Coder,
    /// The codec at the start of the file, before a mark has settled it.
    first_codec: Codec,
    newline: Newline,
    pub is_line_buffered: bool,
    /// Read but not yet decoded.
    bytes: Vec<u8>,
    /// Decoded, with its newlines as they are in the file, and taken up to `taken`.
    decoded: Owned,
    taken: usize,
}

impl TextLayer {
    pub fn new(coder: Coder, newline: Newline, is_line_buffered: bool) -> Self {
        let (first_codec, decoded) = (coder.codec, Owned::default());
        Self { coder, first_codec, newline, is_line_buffered, bytes: Vec::new(), decoded, taken: 0 }
    }

    /// Forgets what has been read ahead.
    pub fn restart(&mut self, is_at_start: bool) {
        self.coder.codec = if is_at_start { self.first_codec } else { self.coder.codec.unmarked() };
        (self.decoded, self.taken) = (Owned::default(), 0);
        self.bytes.clear();
    }

    pub fn has_line(&self) -> bool {
        self.newline.line_end(self.decoded.0.text().skip(self.taken)).is_some()
    }

    /// How many bytes have been read ahead.
    pub fn unread_size(&self) -> Result<usize, Failure> {
        let mut bytes = Vec::new();
        if self.decoded.0 != Str::EMPTY {
            self.coder.encode(self.decoded.0.text().skip(self.taken), &mut bytes)?;
        }
        Ok(bytes.len() + self.bytes.len())
    }

    #[inline]
    pub fn write(&mut self, file: &mut Buffered, string: Str) -> Result<(), Failure> {
        let text = string.text();
        if file.is_readable {
            self.restart(self.coder.codec.unmarked() != self.coder.codec);
            file.start_write()?;
        }
        let is_verbatim = self.coder.codec.extends_ascii() && (self.newline as i64) < Newline::Return as i64;
        match text.as_ascii() {
            Some(ascii) if is_verbatim => file.output.extend_from_slice(ascii.as_bytes()),
            _ => self.encode(file, string)?,
        }
        if self.is_line_buffered && text.points().any(|point| point == 0x0A || point == 0x0D) {
            file.flush()
        } else {
            file.finish_write()
        }
    }

    #[inline(never)]
    fn encode(&mut self, file: &mut Buffered, string: Str) -> Result<(), Failure> {
        let (mut text, mut translated) = (string.text(), Builder::new());
        if let Newline::Return | Newline::ReturnLineFeed = self.newline {
            for point in text.points() {
                if point == 0x0A {
                    translated.push(b'\r');
                }
                if point != 0x0A || self.newline == Newline::ReturnLineFeed {
                    translated.push(point);
                }
            }
            text = translated.text();
        }
        let before = file.output.len();
        self.coder.encode(text, &mut file.output).inspect_err(|_| file.output.truncate(before))?;
        self.coder.codec = self.coder.codec.unmarked();
        Ok(())
    }

    /// Decodes another chunk, or all the rest. False at the end of the file.
    fn refill(&mut self, file: &mut Buffered, all: bool) -> Result<bool, Failure> {
        let before = self.bytes.len();
        if all {
            file.read(usize::MAX, false, &mut self.bytes)?;
        } else {
            let count = file.available()?.len().min(CHUNK);
            file.read(count, false, &mut self.bytes)?;
        }
        let has_more = !all && self.bytes.len() > before;
        let (fresh, used) = self.coder.decode(&self.bytes, !has_more).inspect_err(|_| self.bytes.clear())?;
        self.bytes.drain(..used);
        self.bytes.shrink_to(2 * CHUNK);
        let (fresh, old) = (Owned(fresh), std::mem::take(&mut self.decoded));
        let kept = old.0.part(std::mem::take(&mut self.taken)..old.0.text().len());
        drop(old);
        self.decoded = Owned(kept.append(fresh.0));
        Ok(has_more)
    }

    /// Up to `limit` characters, and if `is_line` not past the end of a line.
    pub fn read(&mut self, file: &mut Buffered, limit: usize, is_line: bool) -> Result<Str, Failure> {
        let mut has_more = is_line || limit != usize::MAX || self.refill(file, true)?;
        let translates = self.newline == Newline::Translated;
        // How far the search for the end has got, and how many characters of the result that makes.
        let (mut searched, mut produced) = (0, 0);
        let mut checked = CHUNK;
        let count = loop {
            let mut rest = self.decoded.0.text().skip(self.taken);
            // A return at the very end may be half of a pair.
            let may_pair = !matches!(self.newline, Newline::LineFeed | Newline::Return);
            if has_more && may_pair && rest.ascii_at(rest.len().wrapping_sub(1)) == b'\r' {
                rest = rest.slice(0..rest.len() - 1);
            }
            let end = is_line.then(|| self.newline.line_end(rest.skip(searched))).flatten();
            let stop = end.map_or(rest.len(), |end| searched + end);
            if translates && limit != usize::MAX {
                while searched < stop && produced < limit {
                    searched += 1 + usize::from(is_pair(rest, searched));
                    produced += 1;
                }
            } else {
                searched = stop.min(limit);
                produced = searched;
            }
            if end.is_some() || produced == limit || !has_more {
                break searched;
            }
            if searched >= 2 * checked {
                checked = searched;
                super::buffered::require_room_to_read(searched)?;
            }
            has_more = self.refill(file, false)?;
        };
        self.taken += count;
        let piece = Owned(self.decoded.0.part(self.taken - count..self.taken));
        if count > CHUNK && self.taken == self.decoded.0.text().len() {
            (self.decoded, self.taken) = (Owned::default(), 0);
        }
        Ok(if translates { pyrt_translate_newlines(piece.0) } else { piece.0.retained() })
    }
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
