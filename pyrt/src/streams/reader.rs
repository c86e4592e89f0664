//! The reading half of `io.TextIOWrapper`.

use super::buffered::Buffered;
use super::decoder::Decoder;
use super::newlines::{Newline, ends_with_return};
use super::raw::require_room_to_read;
use super::writer::CHUNK;
use crate::abi::WRITE_FORGETS_READ_TEXT;
use crate::failure::Failure;
use crate::program::has_habit;
use crate::strings::{Builder, Owned, Str};

/// What the decoded text was made from: the decoder's flags before it, and the bytes.
pub struct Snapshot {
    pub flags: u32,
    pub input: Vec<u8>,
}

pub struct Reader {
    pub decoder: Decoder,
    /// The latest chunk, which has been read up to `taken`.
    pub decoded: Owned,
    pub taken: usize,
    pub bytes_per_character: f64,
    /// Without one, `tell` does not allow for what has been read ahead.
    pub snapshot: Option<Snapshot>,
    /// From a `next` until the end of the file or a flush. No snapshots are taken meanwhile.
    pub is_iterating: bool,
}

impl Reader {
    pub fn new(decoder: Decoder) -> Self {
        let decoded = Owned::default();
        Self { decoder, decoded, taken: 0, bytes_per_character: 0.0, snapshot: None, is_iterating: false }
    }

    /// Forgets what has been read ahead.
    pub fn forget(&mut self) {
        (self.decoded, self.taken, self.snapshot) = (Owned::default(), 0, None);
    }

    #[inline(never)]
    pub fn note_write(&mut self) {
        if self.snapshot.is_some() || has_habit(WRITE_FORGETS_READ_TEXT) {
            self.forget();
        }
        self.decoder.reset();
    }

    /// How much of the rest makes a line.
    #[inline]
    pub fn line_at_hand(&self) -> Option<usize> {
        self.decoder.newline.line_end(self.decoded.0.text().skip(self.taken))
    }

    fn left(&self) -> usize {
        self.decoded.0.text().len() - self.taken
    }

    #[inline]
    fn take(&mut self, count: usize) -> Str {
        self.taken += count;
        self.decoded.0.part(self.taken - count..self.taken)
    }

    /// Moves what is left to `out`, which may not exceed `limit`.
    fn take_into(&mut self, out: &mut Builder, limit: usize) -> Result<(), Failure> {
        let (before, count) = (out.text().len(), self.left().min(limit - out.text().len()));
        if (before + count).leading_zeros() < before.leading_zeros() {
            require_room_to_read(before + count)?;
        }
        out.push_text(self.decoded.0.text().slice(self.taken..self.taken + count));
        self.taken += count;
        Ok(())
    }

    /// Decodes another chunk, of about as many characters as are wanted if those are many. False at the end.
    fn refill(&mut self, file: &mut Buffered, wanted: usize) -> Result<bool, Failure> {
        super::require(file.is_readable, "not readable")?;
        let (flags, mut input) = (self.decoder.flags(), self.decoder.held.clone());
        let start = input.len();
        file.read_once(CHUNK.max((wanted as f64 * self.bytes_per_character.max(1.0)) as usize), &mut input)?;
        let size = input.len() - start;
        (self.decoded, self.taken) = (self.decoder.decode(&input[start..], size == 0)?, 0);
        self.bytes_per_character = if self.left() == 0 { 0.0 } else { size as f64 / self.left() as f64 };
        if !self.is_iterating {
            self.snapshot = Some(Snapshot { flags, input });
        }
        Ok(size > 0 || self.left() > 0)
    }

    pub fn read_all(&mut self, file: &mut Buffered) -> Result<Str, Failure> {
        let mut bytes = Vec::new();
        file.read_all(&mut bytes)?;
        let rest = self.decoder.decode(&bytes, true)?;
        drop(bytes);
        let text = if self.left() == 0 { rest.0.retained() } else { self.take(self.left()).append(rest.0) };
        self.forget();
        Ok(text)
    }

    pub fn read(&mut self, file: &mut Buffered, size: usize) -> Result<Str, Failure> {
        if size <= self.left() {
            return Ok(self.take(size));
        }
        let mut out = Builder::new();
        loop {
            self.take_into(&mut out, size)?;
            if out.text().len() == size || !self.refill(file, size - out.text().len())? {
                return Ok(out.finish());
            }
        }
    }

    #[inline]
    pub fn read_line(&mut self, file: &mut Buffered, limit: usize) -> Result<Str, Failure> {
        match self.line_at_hand() {
            Some(size) => Ok(self.take(size.min(limit))),
            None => self.gather_line(file, limit),
        }
    }

    #[inline(never)]
    fn gather_line(&mut self, file: &mut Buffered, limit: usize) -> Result<Str, Failure> {
        let mut out = Builder::new();
        let is_split =
            |out: &Builder, newline| newline == Newline::ReturnLineFeed && ends_with_return(out.text());
        loop {
            while self.decoded.0 == Str::EMPTY {
                if !self.refill(file, 0)? {
                    self.forget();
                    return Ok(out.finish());
                }
            }
            let ends_pair =
                is_split(&out, self.decoder.newline) && self.decoded.0.text().ascii_at(0) == b'\n';
            let before = out.text().len();
            let end = if ends_pair { Some(1) } else { self.line_at_hand() };
            self.take_into(&mut out, end.map_or(limit, |size| limit.min(before + size)))?;
            let is_waiting =
                self.left() == 0 && out.text().len() > before && is_split(&out, self.decoder.newline);
            if end.is_some() || out.text().len() == limit && !is_waiting {
                return Ok(out.finish());
            }
            (self.decoded, self.taken) = (Owned::default(), 0);
        }
    }
}
