//! Encodings and their error handlers.

use super::{Builder, Str, Text, utf8};
use crate::codec_names::CodecName;
use crate::failure::Failure;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Codec {
    Utf8,
    /// UTF-8 after a byte order mark.
    Utf8Marked,
    Ascii,
    Latin1,
    /// UTF-16 or UTF-32. Without an order, the text starts with a mark.
    Units {
        size: usize,
        big_endian: Option<bool>,
    },
}

#[derive(Clone, PartialEq, Eq)]
pub enum Handler {
    Strict,
    Ignore,
    Replace,
    Backslash,
    XmlReference,
    SurrogateEscape,
    SurrogatePass,
    /// It is an error only once it is needed.
    Unknown(String),
}

#[derive(Clone)]
pub struct Coder {
    pub codec: Codec,
    pub errors: Handler,
}

const MARK: u32 = 0xFEFF;
const SURROGATES: std::ops::Range<u32> = 0xD800..0xE000;

pub fn utf16_units(point: u32) -> impl Iterator<Item = u16> {
    let pair = point.checked_sub(0x10000).map(|rest| [0xD800 + (rest >> 10), 0xDC00 + (rest & 0x3FF)]);
    pair.unwrap_or([point; 2]).into_iter().take(1 + usize::from(pair.is_some())).map(|unit| unit as u16)
}

impl Codec {
    pub fn named(name: Str) -> Result<Self, Failure> {
        if name.bytes() == b"utf-8" {
            return Ok(Self::Utf8);
        }
        let letters = || name.text().points().filter_map(|point| u8::try_from(point).ok());
        Self::native(letters()).ok_or_else(|| match CodecName::of(letters()) {
            CodecName::Foreign => crate::failure::lacking(&format!("the encoding {}", name.to_utf8())),
            _ => Failure::Lookup(format!("unknown encoding: {}", name.to_utf8())),
        })
    }

    pub fn native(name: impl Iterator<Item = u8>) -> Option<Self> {
        let CodecName::Native(name) = CodecName::of(name) else { return None };
        Some(match name {
            "utf_8" => Self::Utf8,
            "utf_8_sig" => Self::Utf8Marked,
            "ascii" => Self::Ascii,
            "latin_1" => Self::Latin1,
            _ => Self::Units {
                size: if name.starts_with("utf_16") { 2 } else { 4 },
                big_endian: name.ends_with('e').then(|| name.ends_with("be")),
            },
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Utf8 | Self::Utf8Marked => "utf-8",
            Self::Ascii => "ascii",
            Self::Latin1 => "latin-1",
            Self::Units { size, big_endian } => {
                let names = [["utf-16", "utf-16-le", "utf-16-be"], ["utf-32", "utf-32-le", "utf-32-be"]];
                names[size / 4][big_endian.map_or(0, |big| 1 + usize::from(big))]
            }
        }
    }

    /// Whether ASCII text is its own encoding.
    #[inline]
    pub fn extends_ascii(self) -> bool {
        matches!(self, Self::Utf8 | Self::Ascii | Self::Latin1)
    }

    /// The codec for what follows the mark that this one writes.
    pub fn unmarked(self) -> Self {
        match self {
            Self::Utf8Marked => Self::Utf8,
            Self::Units { size, big_endian: None } => Self::Units { size, big_endian: Some(false) },
            other => other,
        }
    }

    /// Whether the UTF-16 or UTF-32 mark that the bytes start with is big-endian.
    pub fn order_of_mark(self, bytes: &[u8]) -> Option<bool> {
        let Self::Units { size, .. } = self else { return None };
        [false, true].into_iter().find(|&is_big| take_units(bytes, size, is_big, true) == Ok((MARK, size)))
    }

    fn accepts(self, point: u32) -> bool {
        match self {
            Self::Ascii => point < 0x80,
            Self::Latin1 => point < 0x100,
            _ => !SURROGATES.contains(&point),
        }
    }

    #[inline]
    fn put(self, point: u32, out: &mut Vec<u8>) {
        let tail = |shift: u32| 0x80 | (point >> shift & 0x3F) as u8;
        match self {
            Self::Ascii | Self::Latin1 => out.push(point as u8),
            Self::Utf8 | Self::Utf8Marked => match point {
                0..0x80 => out.push(point as u8),
                0x80..0x800 => out.extend([0xC0 | (point >> 6) as u8, tail(0)]),
                0x800..0x10000 => out.extend([0xE0 | (point >> 12) as u8, tail(6), tail(0)]),
                _ => out.extend([0xF0 | (point >> 18) as u8, tail(12), tail(6), tail(0)]),
            },
            Self::Units { size: 2, big_endian } => utf16_units(point).for_each(|unit| {
                out.extend(if big_endian == Some(true) { unit.to_be_bytes() } else { unit.to_le_bytes() })
            }),
            Self::Units { big_endian: Some(true), .. } => out.extend(point.to_be_bytes()),
            Self::Units { .. } => out.extend(point.to_le_bytes()),
        }
    }

    /// The first point of the bytes and its size; or the size of a fault, and the reason.
    #[inline]
    fn take(self, bytes: &[u8], passes_surrogates: bool) -> Result<(u32, usize), (usize, &'static str)> {
        let first = u32::from(bytes[0]);
        match self {
            Self::Ascii if first >= 0x80 => Err((1, "ordinal not in range(128)")),
            Self::Units { size, big_endian } => {
                take_units(bytes, size, big_endian == Some(true), passes_surrogates)
            }
            Self::Utf8 | Self::Utf8Marked if first >= 0x80 => take_utf8(bytes, passes_surrogates),
            _ => Ok((first, 1)),
        }
    }
}

const END_OF_DATA: &str = "unexpected end of data";
const TRUNCATED: &str = "truncated data";

fn take_utf8(bytes: &[u8], passes_surrogates: bool) -> Result<(u32, usize), (usize, &'static str)> {
    let (size, mut allowed) = match bytes[0] {
        0xC2..=0xDF => (2, 0x80..=0xBF),
        0xE0 => (3, 0xA0..=0xBF),
        0xED if !(passes_surrogates && matches!(bytes.get(2), Some(0x80..=0xBF))) => (3, 0x80..=0x9F),
        0xE1..=0xEF => (3, 0x80..=0xBF),
        0xF0 => (4, 0x90..=0xBF),
        0xF1..=0xF3 => (4, 0x80..=0xBF),
        0xF4 => (4, 0x80..=0x8F),
        _ => return Err((1, "invalid start byte")),
    };
    let mut point = u32::from(bytes[0] & 0x7F >> size);
    for index in 1..size {
        let byte = bytes.get(index).ok_or((index, END_OF_DATA))?;
        if !allowed.contains(byte) {
            return Err((index, "invalid continuation byte"));
        }
        point = point << 6 | u32::from(byte & 0x3F);
        allowed = 0x80..=0xBF;
    }
    Ok((point, size))
}

fn take_units(
    bytes: &[u8],
    size: usize,
    big_endian: bool,
    passes_surrogates: bool,
) -> Result<(u32, usize), (usize, &'static str)> {
    let unit = |index: usize| {
        let unit = bytes.get(index * size..(index + 1) * size)?.iter();
        let add = |all: u32, &byte: &u8| all << 8 | u32::from(byte);
        Some(if big_endian { unit.fold(0, add) } else { unit.rev().fold(0, add) })
    };
    let first = unit(0).ok_or((bytes.len(), TRUNCATED))?;
    match (size, first, unit(1)) {
        (2, 0xD800..0xDC00, Some(low @ 0xDC00..0xE000)) => {
            Ok((0x10000 + ((first & 0x3FF) << 10 | low & 0x3FF), 4))
        }
        (_, 0x11_0000.., _) => Err((4, "code point not in range(0x110000)")),
        _ if passes_surrogates || !SURROGATES.contains(&first) => Ok((first, size)),
        (4, ..) => Err((4, "code point in surrogate code point range(0xd800, 0xe000)")),
        (_, 0xDC00.., _) => Err((2, "illegal encoding")),
        (.., None) => Err((bytes.len(), END_OF_DATA)),
        _ => Err((2, "illegal UTF-16 surrogate")),
    }
}

impl Handler {
    pub fn named(name: &[u8]) -> Self {
        match name {
            b"strict" => Self::Strict,
            b"ignore" => Self::Ignore,
            b"replace" => Self::Replace,
            b"backslashreplace" => Self::Backslash,
            b"xmlcharrefreplace" => Self::XmlReference,
            b"surrogateescape" => Self::SurrogateEscape,
            b"surrogatepass" => Self::SurrogatePass,
            _ => Self::Unknown(String::from_utf8_lossy(name).into()),
        }
    }

    fn checked(&self) -> Result<&Self, Failure> {
        match self {
            Self::Unknown(name) if name == "namereplace" => crate::failure::lacking("namereplace"),
            Self::Unknown(name) => Err(Failure::Lookup(format!("unknown error handler name '{name}'"))),
            known => Ok(known),
        }
    }
}

impl Coder {
    pub const BYTES: Self = Self { codec: Codec::Latin1, errors: Handler::Strict };

    pub fn new(encoding: Str, errors: Str) -> Result<Self, Failure> {
        Ok(Self { codec: Codec::named(encoding)?, errors: Handler::named(errors.bytes()) })
    }

    pub fn encode(&self, text: Text, out: &mut Vec<u8>) -> Result<(), Failure> {
        let codec = self.codec;
        if codec.unmarked() != codec {
            codec.put(MARK, out);
        }
        out.reserve(text.len());
        let mut index = if codec == Codec::Utf8 { utf8::encode_prefix(text, out) } else { 0 };
        while let Some(point) = text.get(index) {
            if point < 0x80
                && codec.extends_ascii()
                && let run @ 1.. = text.skip(index).ascii_run()
            {
                let start = out.len();
                out.resize(start + run, 0);
                text.slice(index..index + run).copy_to(&mut out[start..], 0);
                index += run - 1;
            } else if codec.accepts(point) {
                codec.put(point, out);
            } else {
                self.encode_fault(text, index, out)?;
            }
            index += 1;
        }
        Ok(())
    }

    #[cold]
    fn encode_fault(&self, text: Text, index: usize, out: &mut Vec<u8>) -> Result<(), Failure> {
        let (codec, point) = (self.codec, text.at(index));
        let is_units = matches!(codec, Codec::Units { .. });
        let mut substitute = Builder::new();
        match self.errors.checked()? {
            Handler::Ignore => {}
            Handler::Replace => substitute.push(b'?'),
            Handler::Backslash => substitute.push_escape(point),
            Handler::XmlReference => substitute.push_str(&format!("&#{point};")),
            Handler::SurrogateEscape if !is_units && (0xDC80..0xDD00).contains(&point) => {
                out.push(point as u8)
            }
            Handler::SurrogatePass if codec.accepts(0x100) => substitute.push(point),
            _ => {
                let end = if is_units { index + 1 } else { text.scan(index, |point| codec.accepts(point)) };
                let reason = match codec {
                    Codec::Ascii => "ordinal not in range(128)",
                    Codec::Latin1 => "ordinal not in range(256)",
                    _ => "surrogates not allowed",
                };
                return Err(Failure::unicode(false, codec.name(), text, index..end, reason));
            }
        }
        substitute.text().points().for_each(|point| codec.put(point, out));
        Ok(())
    }

    /// Gives the text, and how many bytes it took: unless they are the last, an incomplete character is left.
    /// A mark is dropped, and settles the codec.
    pub fn decode(&mut self, mut bytes: &[u8], is_last: bool) -> Result<(Str, usize), Failure> {
        if self.codec == Codec::Latin1 || self.codec.extends_ascii() && bytes.is_ascii() {
            return Ok((Str::new(Text::latin1(bytes)), bytes.len()));
        }
        let (mut at, total) = (0, bytes.len());
        if self.codec.unmarked() != self.codec {
            if self.codec == Codec::Utf8Marked {
                bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
            } else if let Codec::Units { size, .. } = self.codec {
                let big_endian = self.codec.order_of_mark(bytes);
                self.codec = Codec::Units { size, big_endian };
                at = big_endian.map_or(0, |_| size);
            }
            self.codec = self.codec.unmarked();
        }
        let passes_surrogates = self.errors == Handler::SurrogatePass;
        let mut out = Builder::new();
        while at < bytes.len() {
            if self.codec == Codec::Utf8
                && let taken @ 1.. = utf8::decode_prefix(&bytes[at..], &mut out)
            {
                at += taken;
                continue;
            }
            if bytes[at] < 0x80
                && self.codec.extends_ascii()
                && let run @ 1.. = Text::latin1(&bytes[at..]).ascii_run()
            {
                out.push_text(Text::latin1(&bytes[at..at + run]));
                at += run;
                continue;
            }
            at += match self.codec.take(&bytes[at..], passes_surrogates) {
                Ok((point, size)) => {
                    out.push(point);
                    size
                }
                Err((_, END_OF_DATA | TRUNCATED)) if !is_last => break,
                // Whether the handler lets a surrogate pass shows only with its third byte.
                Err(_)
                    if !is_last
                        && self.codec == Codec::Utf8
                        && matches!(bytes[at..], [0xED, 0xA0..=0xBF]) =>
                {
                    break;
                }
                Err((size, reason)) => self.decode_fault(bytes, at..at + size, reason, &mut out)?,
            };
        }
        Ok((out.finish(), total - bytes.len() + at))
    }

    #[cold]
    fn decode_fault(
        &self,
        bytes: &[u8],
        range: std::ops::Range<usize>,
        reason: &'static str,
        out: &mut Builder,
    ) -> Result<usize, Failure> {
        let faulty = &bytes[range.clone()];
        match self.errors.checked()? {
            Handler::Ignore => {}
            Handler::Replace => out.push(char::REPLACEMENT_CHARACTER),
            Handler::Backslash => faulty.iter().for_each(|&byte| out.push_escape(byte.into())),
            Handler::SurrogateEscape if faulty[0] >= 0x80 => {
                let escaped = faulty.iter().take_while(|&&byte| byte >= 0x80);
                return Ok(escaped.map(|&byte| out.push(0xDC00 + u32::from(byte))).count());
            }
            Handler::XmlReference => {
                let message = "don't know how to handle UnicodeDecodeError in error callback";
                return Err(Failure::Simple(crate::errors::ErrorKind::TypeError, message.into()));
            }
            _ => return Err(Failure::unicode(true, self.codec.name(), Text::latin1(bytes), range, reason)),
        }
        Ok(faulty.len())
    }
}

/// Gives an empty string after a failure.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_encode(string: Str, encoding: Str, errors: Str) -> Str {
    Failure::or(Str::EMPTY, || {
        let (coder, text) = (Coder::new(encoding, errors)?, string.text());
        if text.known_ascii && coder.codec.extends_ascii() || text.shift == 0 && coder.codec == Codec::Latin1
        {
            return Ok(string.retained());
        }
        let mut out = Vec::new();
        coder.encode(text, &mut out)?;
        Ok(Str::new(Text::latin1(&out)))
    })
}

/// Gives an empty string after a failure.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_bytes_decode(data: Str, encoding: Str, errors: Str) -> Str {
    Failure::or(Str::EMPTY, || {
        if data == Str::EMPTY {
            return Ok(data);
        }
        let mut coder = Coder::new(encoding, errors)?;
        if data.text().known_ascii && coder.codec.extends_ascii() || coder.codec == Codec::Latin1 {
            return Ok(data.retained());
        }
        Ok(coder.decode(data.bytes(), true)?.0)
    })
}

/// The `str` of a `UnicodeEncodeError`, `UnicodeDecodeError` or `UnicodeTranslateError`, from the verb on.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_unicode_error_place(object: Str, start: i64, end: i64, is_bytes: bool) -> Str {
    let mut out = Builder::new();
    out.push_str(if is_bytes { "byte" } else { "character" });
    match usize::try_from(start).ok().and_then(|index| object.text().get(index)).filter(|_| end == start + 1)
    {
        Some(byte) if is_bytes => out.push_str(&format!(" 0x{byte:02x} in position {start}")),
        Some(point) => {
            out.push_str(" '");
            out.push_escape(point);
            out.push_str(&format!("' in position {start}"));
        }
        None => out.push_str(&format!("s in position {start}-{}", end.wrapping_sub(1))),
    }
    out.finish()
}
