//! Encoding and newlines over a buffered file, like `io.TextIOWrapper`.

use super::buffered::Buffered;
use crate::abi::{SPLITS_PENDING_TEXT, WRITE_FORGETS_READ_TEXT};
use crate::failure::{Failure, lacking};
use crate::program::has_habit;
use crate::strings::codecs::{Codec, Coder};
use crate::strings::{Builder, Owned, Str, Text};

/// CPython decodes so many bytes at a time, which shows in when and where it reports a fault. It holds back
/// fewer than that of what is written, and bytes that go straight to the buffer overtake those.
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
    /// Whether CPython has noted its input, without which `tell` does not allow for what has been read ahead.
    has_snapshot: bool,
    /// Whether `next` has read past what the snapshot holds.
    is_snapshot_stale: bool,
    /// In the latest chunk.
    bytes_per_character: f64,
    /// From a `next` until the end of the file or a flush. No snapshots are taken meanwhile.
    pub is_iterating: bool,
    /// Written, but not yet passed to the file.
    pending: Vec<u8>,
}

impl TextLayer {
    pub fn new(coder: Coder, newline: Newline, is_line_buffered: bool) -> Self {
        let (first_codec, decoded) = (coder.codec, Owned::default());
        Self {
            coder,
            first_codec,
            newline,
            is_line_buffered,
            bytes: Vec::new(),
            decoded,
            taken: 0,
            has_snapshot: false,
            is_snapshot_stale: false,
            bytes_per_character: 1.0,
            is_iterating: false,
            pending: Vec::new(),
        }
    }

    /// Forgets what has been read ahead.
    pub fn restart(&mut self, is_at_start: bool, has_snapshot: bool) {
        (self.has_snapshot, self.is_snapshot_stale) = (has_snapshot, false);
        self.coder.codec = if is_at_start { self.first_codec } else { self.coder.codec.unmarked() };
        (self.decoded, self.taken) = (Owned::default(), 0);
        self.bytes.clear();
    }

    pub fn has_line(&self) -> bool {
        self.newline.line_end(self.decoded.0.text().skip(self.taken)).is_some()
    }

    pub fn tell(&mut self, file: &mut Buffered) -> Result<usize, Failure> {
        self.flush(file)?;
        if !self.has_snapshot {
            return file.tell();
        }
        let mut unread = self.bytes.clone();
        if self.decoded.0 != Str::EMPTY {
            self.coder.encode(self.decoded.0.text().skip(self.taken), &mut unread)?;
        }
        // CPython then gives a number that is no position, and may read past its snapshot for it.
        let position = file.tell()?.checked_sub(unread.len()).filter(|_| !self.is_snapshot_stale);
        Ok(position.unwrap_or_else(|| lacking("tell() of a text file that next() or its buffer has moved")))
    }

    pub fn flush(&mut self, file: &mut Buffered) -> Result<(), Failure> {
        self.is_iterating = false;
        self.pass_on(file)?;
        file.flush()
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
        if file.is_readable && (self.has_snapshot || has_habit(WRITE_FORGETS_READ_TEXT)) {
            self.restart(self.coder.codec.unmarked() != self.coder.codec, false);
        }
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

    /// Decodes another chunk, of about as many characters as are wanted if those are many, or else all the rest.
    /// False at the end of the file.
    fn refill(&mut self, file: &mut Buffered, wanted: Option<usize>) -> Result<bool, Failure> {
        let before = self.bytes.len();
        if let Some(wanted) = wanted {
            let size = CHUNK.max((wanted as f64 * self.bytes_per_character.max(1.0)) as usize);
            file.read_once(size, &mut self.bytes)?;
            self.has_snapshot |= !self.is_iterating;
            self.is_snapshot_stale = self.is_iterating;
        } else {
            file.read_all(&mut self.bytes)?;
            self.has_snapshot = false;
        }
        let has_more = wanted.is_some() && self.bytes.len() > before;
        let (fresh, used) = self.coder.decode(&self.bytes, !has_more).inspect_err(|_| self.bytes.clear())?;
        self.bytes_per_character = used as f64 / fresh.text().len().max(1) as f64;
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
        if is_line || file.is_readable {
            self.pass_on(file)?;
        }
        super::require(file.is_readable || is_line && limit == 0, "not readable")?;
        let mut has_more = is_line || limit != usize::MAX || self.refill(file, None)?;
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
                super::raw::require_room_to_read(searched)?;
            }
            has_more = self.refill(file, Some(if is_line { 0 } else { limit - produced }))?;
        };
        if is_line && count == 0 && !has_more {
            self.has_snapshot = false;
        }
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
