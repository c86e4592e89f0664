//! The writing half of `io.TextIOWrapper`.

use super::buffered::Buffered;
use super::newlines::Newline;
use crate::abi::SPLITS_PENDING_TEXT;
use crate::failure::Failure;
use crate::program::has_habit;
use crate::strings::codecs::{Codec, Coder};
use crate::strings::{Builder, Str};

/// CPython decodes so many bytes at a time, which shows in when and where it reports a fault. It holds back
/// fewer than that of what is written, and bytes that go straight to the buffer overtake those.
pub const CHUNK: usize = 8192;

pub struct Writer {
    coder: Coder,
    /// The codec at the start of the file, where it may write a mark.
    first_codec: Codec,
    newline: Newline,
    pub is_line_buffered: bool,
    /// Written, but not yet passed to the file.
    pending: Vec<u8>,
}

impl Writer {
    pub fn new(file: &mut Buffered, mut coder: Coder, newline: Newline, is_line_buffered: bool) -> Self {
        let first_codec = coder.codec;
        // Of the codecs with a mark, only UTF-8 writes it to a pipe.
        if first_codec.unmarked() != first_codec
            && file.tell().map_or(first_codec != Codec::Utf8Marked, |position| position > 0)
        {
            coder.codec = first_codec.unmarked();
        }
        Self { coder, first_codec, newline, is_line_buffered, pending: Vec::new() }
    }

    pub fn note_seek(&mut self, is_at_start: bool) {
        self.coder.codec = if is_at_start { self.first_codec } else { self.first_codec.unmarked() };
    }

    pub fn pass_on(&mut self, file: &mut Buffered) -> Result<(), Failure> {
        if self.pending.is_empty() { Ok(()) } else { self.pass_first(self.pending.len(), file) }
    }

    #[inline(never)]
    fn pass_first(&mut self, count: usize, file: &mut Buffered) -> Result<(), Failure> {
        let result = file.write(&self.pending[..count]);
        self.pending.drain(..count);
        result
    }

    #[inline]
    pub fn write(&mut self, file: &mut Buffered, string: Str) -> Result<(), Failure> {
        let (text, before) = (string.text(), self.pending.len());
        let is_verbatim = self.coder.codec.extends_ascii() && (self.newline as i64) < Newline::Return as i64;
        match text.as_ascii() {
            Some(ascii) if is_verbatim => self.pending.extend_from_slice(ascii.as_bytes()),
            _ => self.encode(string)?,
        }
        if self.is_line_buffered && text.points().any(|point| point == 0x0A || point == 0x0D) {
            self.pass_on(file).and_then(|()| file.flush())
        } else {
            self.pass_if_due(before, file)
        }
    }

    pub fn write_encoded(&mut self, file: &mut Buffered, data: &[u8]) -> Result<(), Failure> {
        let before = self.pending.len();
        self.pending.extend_from_slice(data);
        self.pass_if_due(before, file)
    }

    /// After a write, `before` which so much was pending.
    #[inline]
    fn pass_if_due(&mut self, before: usize, file: &mut Buffered) -> Result<(), Failure> {
        if self.pending.len() < CHUNK && !file.is_unbuffered { Ok(()) } else { self.pass_chunk(before, file) }
    }

    #[inline(never)]
    fn pass_chunk(&mut self, before: usize, file: &mut Buffered) -> Result<(), Failure> {
        let size = self.pending.len();
        if before > 0 && (size - before >= CHUNK || has_habit(SPLITS_PENDING_TEXT) && size > CHUNK) {
            self.pass_first(before, file).inspect_err(|_| self.pending.clear())?;
        }
        if self.pending.len() < CHUNK && !file.is_unbuffered { Ok(()) } else { self.pass_on(file) }
    }

    #[inline(never)]
    fn encode(&mut self, string: Str) -> Result<(), Failure> {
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
        let before = self.pending.len();
        self.coder.encode(text, &mut self.pending).inspect_err(|_| self.pending.truncate(before))?;
        self.coder.codec = self.coder.codec.unmarked();
        Ok(())
    }
}
