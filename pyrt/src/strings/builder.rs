//! Text under construction.

use std::mem::MaybeUninit;
use std::ops::{Deref, DerefMut};

use super::text::{copy_bytes, shift_for};
use super::{Str, Text};

const INLINE_SIZE: usize = 192;

/// Growing bytes, which stay off the heap while they are few.
pub struct Bytes {
    length: usize,
    /// Only its capacity is used, once it has any.
    spilled: Vec<u8>,
    inline: MaybeUninit<[u8; INLINE_SIZE]>,
}

impl Default for Bytes {
    #[inline]
    fn default() -> Self {
        Self { length: 0, spilled: Vec::new(), inline: MaybeUninit::uninit() }
    }
}

impl Bytes {
    /// Adds so many bytes, all of which the caller writes.
    #[inline(always)]
    pub fn grow(&mut self, count: usize) -> &mut [u8] {
        let start = self.length;
        if start + count > self.spilled.capacity().max(INLINE_SIZE) {
            self.spill(start + count);
        }
        self.length += count;
        &mut self[start..]
    }

    #[cold]
    fn spill(&mut self, needed: usize) {
        let mut larger = Vec::with_capacity(needed.max(2 * self.length).max(8 * INLINE_SIZE));
        larger.extend_from_slice(self);
        self.spilled = larger;
    }

    #[inline]
    pub fn push(&mut self, byte: u8) {
        self.grow(1)[0] = byte;
    }

    #[inline]
    pub fn extend(&mut self, bytes: &[u8]) {
        copy_bytes(self.grow(bytes.len()), bytes);
    }

    #[inline]
    pub fn push_repeated(&mut self, byte: u8, count: usize) {
        if count > 0 {
            self.grow(count).fill(byte);
        }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        let start =
            if self.spilled.capacity() == 0 { self.inline.as_ptr().cast() } else { self.spilled.as_ptr() };
        // SAFETY: `grow` has made room for `length` bytes there.
        unsafe { std::slice::from_raw_parts(start, self.length) }
    }
}

impl DerefMut for Bytes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u8] {
        let is_inline = self.spilled.capacity() == 0;
        let start = if is_inline { self.inline.as_mut_ptr().cast() } else { self.spilled.as_mut_ptr() };
        // SAFETY: `grow` has made room for `length` bytes there.
        unsafe { std::slice::from_raw_parts_mut(start, self.length) }
    }
}

/// A growing run of code points, which widens when it has to.
#[derive(Default)]
pub struct Builder {
    bytes: Bytes,
    shift: u8,
}

impl Builder {
    /// Whether there is room to build a string this long, and to copy it. If not, it has raised `MemoryError`.
    pub fn expect(length: usize) -> bool {
        let has_room = crate::memory::reserve::has_room(length.saturating_mul(3));
        if !has_room {
            crate::errors::fail(crate::errors::ErrorKind::MemoryError, "");
        }
        has_room
    }

    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    #[inline]
    pub fn text(&self) -> Text<'_> {
        Text { bytes: &self.bytes, shift: self.shift, known_ascii: false }
    }

    #[inline]
    pub fn push(&mut self, point: impl Into<u32>) {
        match (self.shift, point.into()) {
            (0, point @ ..=0xFF) => self.bytes.push(point as u8),
            (1, point @ ..=0xFFFF) => self.bytes.extend(&(point as u16).to_le_bytes()),
            (_, point) => self.push_wide(point),
        }
    }

    #[inline(never)]
    fn push_wide(&mut self, point: u32) {
        if shift_for(point) > self.shift {
            self.widen(shift_for(point));
        }
        self.bytes.extend(&point.to_le_bytes()[..1 << self.shift]);
    }

    #[inline]
    pub fn push_repeated(&mut self, point: impl Into<u32>, count: usize) {
        match (self.shift, point.into()) {
            (0, point @ ..=0xFF) => self.bytes.push_repeated(point as u8, count),
            (_, point) => (0..count).for_each(|_| self.push_wide(point)),
        }
    }

    #[inline]
    pub fn push_text(&mut self, text: Text) {
        if !text.is_empty() {
            self.push_some(text.bytes, text.shift);
        }
    }

    #[inline(always)]
    pub(super) fn push_both(&mut self, first: Text, second: Text) {
        if first.shift == self.shift && second.shift == self.shift {
            let out = self.bytes.grow(first.bytes.len() + second.bytes.len());
            copy_bytes(out, first.bytes);
            copy_bytes(&mut out[first.bytes.len()..], second.bytes);
        } else {
            self.push_text(first);
            self.push_text(second);
        }
    }

    #[inline(never)]
    fn push_some(&mut self, bytes: &[u8], shift: u8) {
        if shift > self.shift {
            self.widen(shift);
        }
        let text = Text { bytes, shift, known_ascii: false };
        text.copy_to(self.bytes.grow(text.len() << self.shift), self.shift);
    }

    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() {
            self.push_text(Text::ascii(text));
        } else {
            text.chars().for_each(|character| self.push(character));
        }
    }

    #[inline(never)]
    fn widen(&mut self, shift: u8) {
        if !self.bytes.is_empty() {
            let mut bytes = Bytes::default();
            self.text().copy_to(bytes.grow(self.text().len() << shift), shift);
            self.bytes = bytes;
        }
        self.shift = shift;
    }

    pub fn finish(&self) -> Str {
        Str::new(self.text())
    }
}
