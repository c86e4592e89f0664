//! Decoding a file piece by piece, like CPython's incremental decoders with their handling of newlines.

use super::newlines::{Newline, ends_with_return, pyrt_translate_newlines};
use crate::abi::MISSING_MARK_IS_PLAIN;
use crate::failure::Failure;
use crate::program::has_habit;
use crate::strings::codecs::{Codec, Coder};
use crate::strings::{Owned, Str, Text};

const UNMARKED: [&str; 2] =
    ["UTF-16 stream does not start with BOM", "UTF-32 stream does not start with BOM"];

#[derive(Clone)]
pub struct Decoder {
    coder: Coder,
    /// The codec at the start of the file, before a mark has settled it.
    first_codec: Codec,
    pub newline: Newline,
    /// The start of a character or of a mark.
    pub held: Vec<u8>,
    /// A return at the very end may be half of a pair.
    holds_return: bool,
}

impl Decoder {
    pub fn new(coder: Coder, newline: Newline) -> Self {
        Self { first_codec: coder.codec, coder, newline, held: Vec::new(), holds_return: false }
    }

    pub fn reset(&mut self) {
        self.held.clear();
        (self.coder.codec, self.holds_return) = (self.first_codec, false);
    }

    /// The state apart from the held bytes, as CPython numbers it in the result of `tell`.
    pub fn flags(&self) -> u32 {
        let of_codec = match (self.first_codec, self.coder.codec) {
            (Codec::Units { big_endian: None, .. }, Codec::Units { big_endian, .. }) => {
                big_endian.map_or(2, u32::from)
            }
            (_, codec) => u32::from(codec == Codec::Utf8Marked),
        };
        if self.newline.is_universal() { of_codec << 1 | u32::from(self.holds_return) } else { of_codec }
    }

    pub fn restore(&mut self, flags: u32) {
        self.held.clear();
        self.holds_return = self.newline.is_universal() && flags & 1 == 1;
        self.coder.codec = match (self.first_codec, flags >> u32::from(self.newline.is_universal())) {
            (Codec::Units { size, big_endian: None }, 1) => Codec::Units { size, big_endian: Some(true) },
            (codec, 0) => codec.unmarked(),
            (codec, _) => codec,
        };
    }

    pub fn decode(&mut self, input: &[u8], is_last: bool) -> Result<Owned, Failure> {
        let joined = (!self.held.is_empty()).then(|| [&self.held, input].concat());
        let bytes = joined.as_deref().unwrap_or(input);
        let (text, used) = self.decode_after_mark(bytes, is_last)?;
        self.held = bytes[used..].to_vec();
        let mut text = Owned(text);
        if self.holds_return && (is_last || text.0 != Str::EMPTY) {
            (text, self.holds_return) = (Owned(Str::from("\r").append(text.0)), false);
        }
        if self.newline.is_universal() && !is_last && ends_with_return(text.0.text()) {
            (text, self.holds_return) = (Owned(text.0.part(0..text.0.text().len() - 1)), true);
        }
        Ok(if self.newline == Newline::Translated { Owned(pyrt_translate_newlines(text.0)) } else { text })
    }

    /// Unlike `bytes.decode`, a file insists on the mark that UTF-16 and UTF-32 start with.
    fn decode_after_mark(&mut self, bytes: &[u8], is_last: bool) -> Result<(Str, usize), Failure> {
        match self.coder.codec {
            Codec::Utf8Marked if bytes.len() < 3 && b"\xEF\xBB".starts_with(bytes) => Ok((Str::EMPTY, 0)),
            codec @ Codec::Units { size, big_endian: None } if codec.order_of_mark(bytes).is_none() => {
                let (text, used) = self.coder.clone().decode(bytes, is_last)?;
                text.release();
                match (used < size, has_habit(MISSING_MARK_IS_PLAIN)) {
                    (true, _) => Ok((Str::EMPTY, used)),
                    (_, true) => Err(Failure::Unmarked(UNMARKED[size / 4])),
                    _ => Err(Failure::unicode(
                        true,
                        codec.name(),
                        Text::latin1(bytes),
                        0..size,
                        "Stream does not start with BOM",
                    )),
                }
            }
            _ => self.coder.decode(bytes, is_last),
        }
    }
}
