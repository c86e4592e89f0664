//! Text under construction.

use smallvec::SmallVec;

use super::text::shift_for;
use super::{Str, Text};

/// A growing run of code points, which widens when it has to.
#[derive(Default)]
pub struct Builder {
    bytes: SmallVec<[u8; 128]>,
    shift: u8,
}

impl Builder {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn text(&self) -> Text<'_> {
        Text { bytes: &self.bytes, shift: self.shift, known_ascii: false }
    }

    #[inline]
    pub fn push(&mut self, point: impl Into<u32>) {
        let point = point.into();
        if self.shift == 0 && point <= 0xFF {
            self.bytes.push(point as u8);
        } else {
            self.push_wide(point);
        }
    }

    fn push_wide(&mut self, point: u32) {
        self.widen(shift_for(point));
        let [a, b, c, d] = point.to_le_bytes();
        self.bytes.push(a);
        self.bytes.push(b);
        if self.shift == 2 {
            self.bytes.push(c);
            self.bytes.push(d);
        }
    }

    pub fn push_repeated(&mut self, point: impl Into<u32>, count: usize) {
        let point = point.into();
        if self.shift == 0 && point <= 0xFF {
            self.bytes.resize(self.bytes.len() + count, point as u8);
        } else {
            (0..count).for_each(|_| self.push_wide(point));
        }
    }

    pub fn push_text(&mut self, text: Text) {
        self.widen(text.shift);
        if text.shift == self.shift {
            self.bytes.extend_from_slice(text.bytes);
        } else {
            let start = self.bytes.len();
            self.bytes.resize(start + (text.len() << self.shift), 0);
            text.copy_to(&mut self.bytes[start..], self.shift);
        }
    }

    pub fn push_str(&mut self, text: &str) {
        if text.is_ascii() {
            self.push_text(Text::ascii(text));
        } else {
            text.chars().for_each(|character| self.push(character));
        }
    }

    #[inline]
    fn widen(&mut self, shift: u8) {
        if shift > self.shift {
            let mut bytes = SmallVec::from_elem(0, self.text().len() << shift);
            self.text().copy_to(&mut bytes, shift);
            *self = Self { bytes, shift };
        }
    }

    pub fn finish(&self) -> Str {
        Str::new(self.text())
    }
}

impl std::fmt::Write for Builder {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.push_str(text);
        Ok(())
    }
}
