//! A buffer over a raw file, like `io.BufferedRandom`. It reads, writes and seeks when CPython's does, because
//! that shows in `read1`, in append mode, and to whatever else has the file open.

use std::ops::Range;

use super::raw::{Raw, require_room_to_read};
use crate::abi::{BUFFERS_ONE_BLOCK, HOLDS_FULL_BUFFER, READ_OVERTAKES_WRITE};
use crate::failure::Failure;
use crate::program::has_habit;

const FIRST_PIECE: usize = 64 * 1024;

pub struct Buffered {
    pub raw: Raw,
    pub is_readable: bool,
    pub is_writable: bool,
    pub is_unbuffered: bool,
    pub capacity: usize,
    /// A stretch of the file. The next three fields are places in it.
    window: Vec<u8>,
    position: usize,
    raw_position: usize,
    unwritten: Option<Range<usize>>,
    /// Whether the window has been read from the file, and may serve further reads.
    has_input: bool,
}

impl Buffered {
    pub fn new(descriptor: i32, is_readable: bool, is_writable: bool) -> Self {
        Self {
            raw: Raw::new(descriptor),
            is_readable,
            is_writable,
            is_unbuffered: false,
            capacity: 8192,
            window: Vec::new(),
            position: 0,
            raw_position: 0,
            unwritten: None,
            has_input: false,
        }
    }

    /// Gives the file's type and mode.
    pub fn fit_to_file(&mut self) -> Result<libc::mode_t, Failure> {
        let status = self.raw.status()?;
        let block = if status.st_blksize > 1 { status.st_blksize as usize } else { self.capacity };
        self.capacity = if has_habit(BUFFERS_ONE_BLOCK) { block } else { block.clamp(128 << 10, 8 << 20) };
        Ok(status.st_mode)
    }

    fn is_in_use(&self) -> bool {
        self.has_input || self.unwritten.is_some()
    }

    /// How far the raw file is past the position.
    fn lead(&self) -> i64 {
        if self.is_in_use() { self.raw_position as i64 - self.position as i64 } else { 0 }
    }

    fn clear_window(&mut self) {
        self.window.clear();
        (self.position, self.raw_position, self.has_input) = (0, 0, false);
    }

    fn move_raw_to(&mut self, place: usize) -> Result<(), Failure> {
        if place != self.raw_position {
            self.raw.seek(place as i64 - self.raw_position as i64, libc::SEEK_CUR)?;
            self.raw_position = place;
        }
        Ok(())
    }

    #[inline(never)]
    pub fn write(&mut self, mut data: &[u8]) -> Result<(), Failure> {
        if !self.is_in_use() {
            self.clear_window();
        }
        let most = self.capacity - usize::from(!has_habit(HOLDS_FULL_BUFFER));
        let bypasses = data.len() > most || self.is_unbuffered;
        if bypasses || self.position + data.len() > self.capacity {
            self.start_afresh()?;
            if bypasses {
                return self.raw.write(&mut data);
            }
        }
        let (start, end) = (self.position, self.position + data.len());
        let (over, after) = data.split_at(data.len().min(self.window.len() - start));
        self.window[start..start + over.len()].copy_from_slice(over);
        self.window.extend_from_slice(after);
        let old = self.unwritten.take().unwrap_or(start..end);
        (self.position, self.unwritten) = (end, Some(old.start.min(start)..old.end.max(end)));
        Ok(())
    }

    /// What cannot be written is kept.
    fn write_out(&mut self, is_on_credit: bool) -> Result<(), Failure> {
        let Some(range) = self.unwritten.clone() else { return Ok(()) };
        self.move_raw_to(range.start)?;
        let mut rest = &self.window[range.clone()];
        let write = if is_on_credit { Raw::write_on_credit } else { Raw::write };
        let result = write(&mut self.raw, &mut rest);
        self.raw_position = range.end - rest.len();
        self.unwritten = result.is_err().then_some(self.raw_position..range.end);
        result
    }

    /// Brings the raw file up to date and to the position. One that is only read keeps its input.
    #[inline(never)]
    pub fn release(&mut self, is_on_credit: bool) -> Result<(), Failure> {
        self.write_out(is_on_credit)?;
        if self.is_writable && self.has_input {
            self.move_raw_to(self.position)?;
            self.has_input = false;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        self.release(false)?;
        self.raw.write(&mut &[][..])
    }

    pub fn discard(&mut self) {
        self.unwritten = None;
    }

    #[inline]
    pub fn input(&self) -> &[u8] {
        if self.has_input { &self.window[self.position..] } else { &[] }
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.position += count;
    }

    /// Moves input to `out`, until that has the length `end`. Gives whether it has.
    fn take(&mut self, end: usize, out: &mut Vec<u8>) -> bool {
        let count = self.input().len().min(end - out.len());
        out.extend_from_slice(&self.input()[..count]);
        self.consume(count);
        out.len() == end
    }

    fn start_afresh(&mut self) -> Result<(), Failure> {
        self.release(false).map(|()| self.clear_window())
    }

    /// Reads into what room the window has. False at the end of the file.
    fn fill(&mut self) -> Result<bool, Failure> {
        let count = self.raw.read(self.capacity - self.window.len(), &mut self.window)?;
        (self.raw_position, self.has_input) = (self.window.len(), !self.window.is_empty());
        Ok(count > 0)
    }

    pub fn read_all(&mut self, out: &mut Vec<u8>) -> Result<(), Failure> {
        self.take(usize::MAX, out);
        self.start_afresh()?;
        while self.raw.read(FIRST_PIECE.max(out.len()), out)? > 0 {}
        Ok(())
    }

    /// `size` bytes, if there are so many. Only whole blocks pass by the window, unless it `is_into` a buffer.
    pub fn read(&mut self, size: usize, is_into: bool) -> Result<Vec<u8>, Failure> {
        let mut out = Vec::new();
        if self.take(size, &mut out) {
            return Ok(out);
        }
        self.start_afresh()?;
        loop {
            let wanted = size - out.len();
            let has_more = if wanted >= self.capacity + usize::from(is_into) {
                self.raw.read(if is_into { wanted } else { wanted - wanted % self.capacity }, &mut out)? > 0
            } else {
                self.fill()?
            };
            if self.take(size, &mut out) || !has_more {
                return Ok(out);
            }
        }
    }

    /// Appends up to `limit` bytes: the input if there is any, and else those of one read.
    pub fn read_once(&mut self, limit: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
        if limit == 0 || !self.input().is_empty() {
            self.take(out.len().saturating_add(limit), out);
            return Ok(());
        }
        if !has_habit(READ_OVERTAKES_WRITE) {
            self.release(false)?;
        }
        self.has_input = false;
        self.raw.read(limit, out).map(|_| ())
    }

    pub fn read_line(&mut self, limit: usize) -> Result<Vec<u8>, Failure> {
        let mut out = Vec::new();
        loop {
            let end = memchr::memchr(b'\n', self.input()).map_or(limit, |at| limit.min(out.len() + at + 1));
            if self.take(end, &mut out) {
                return Ok(out);
            }
            if out.capacity() - out.len() < self.capacity {
                require_room_to_read(out.len())?;
            }
            self.start_afresh()?;
            if !self.fill()? {
                return Ok(out);
            }
        }
    }

    pub fn seek(&mut self, offset: i64, whence: i32) -> Result<usize, Failure> {
        if !self.input().is_empty() && matches!(whence, libc::SEEK_SET | libc::SEEK_CUR) {
            let here = self.tell()? as i64;
            let step = if whence == libc::SEEK_SET { offset.saturating_sub(here) } else { offset };
            if (-(self.position as i64)..=self.input().len() as i64).contains(&step) {
                self.position = (self.position as i64 + step) as usize;
                // CPython counts from the end of the window, though writes may have extended that.
                return Ok(
                    (here + step + self.raw_position as i64 - self.window.len() as i64).max(0) as usize
                );
            }
        }
        self.write_out(false)?;
        let lead = if whence == libc::SEEK_CUR { self.lead() } else { 0 };
        self.raw.seek(offset.saturating_sub(lead), whence).inspect(|_| self.has_input = false)
    }

    pub fn tell(&mut self) -> Result<usize, Failure> {
        Ok((self.raw.tell()? as i64 - self.lead()).max(0) as usize)
    }
}
