//! `str`. The library also keeps `bytes` as Latin-1 strings, so one set of algorithms serves both.

mod block;
mod builder;
mod case;
pub mod codecs;
mod compose;
pub mod escape;
mod padding;
mod raw;
mod search;
mod slices;
mod split;
mod text;
pub mod unicode;
mod utf8;

use std::borrow::Cow;

pub use builder::{Builder, Bytes};
pub use text::Text;
use text::{copy_bytes, shift_for};

use crate::abi::{self, Header, StrHeader};
use crate::memory;

const HEADER: usize = size_of::<StrHeader>();

/// A counted word that is a live `str`. Copying it does not change the count.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Str(pub u64);

impl Str {
    pub const EMPTY: Self = Self(abi::SHORT_STR_TAG);

    /// An owned copy of the text.
    #[inline]
    pub fn new(text: Text) -> Self {
        match text.as_latin1() {
            Some(bytes) if bytes.len() <= 7 => Self::short(bytes),
            Some(bytes) if text.known_ascii => Self::long_ascii(bytes, &[]),
            _ => Self::copy_of(text),
        }
    }

    /// Two runs of ASCII that together are too long to be immediate.
    #[inline(never)]
    fn long_ascii(head: &[u8], tail: &[u8]) -> Self {
        Self::heap(head.len() + tail.len(), 0x7F, |out, _| {
            copy_bytes(out, head);
            if !tail.is_empty() {
                copy_bytes(&mut out[head.len()..], tail);
            }
        })
    }

    fn copy_of(text: Text) -> Self {
        if text.shift == 1 && text.len() > 1 && text.at(0) > 0xFF {
            return Self::heap(text.len(), 0xFFFF, |out, _| copy_bytes(out, text.bytes));
        }
        if text.shift == 1
            && let Some((narrow, is_ascii)) = text.narrowed()
        {
            return match text.len() {
                length @ ..8 => Self((narrow as u64) << 8 | (length as u64) << 3 | abi::SHORT_STR_TAG),
                length => Self::heap(length, if is_ascii { 0x7F } else { 0xFF }, |out, _| {
                    out[..8].copy_from_slice(&(narrow as u64).to_le_bytes());
                    out[length - 8..].copy_from_slice(&((narrow >> (8 * (length - 8))) as u64).to_le_bytes());
                }),
            };
        }
        let ceiling = text.ceiling();
        if text.len() == 1 {
            return Self::character(text.at(0));
        }
        if text.len() <= 7 && ceiling <= 0xFF {
            let mut bytes = [0; 7];
            text.copy_to(&mut bytes, 0);
            return Self::short(&bytes[..text.len()]);
        }
        Self::heap(text.len(), ceiling, |bytes, shift| text.copy_to(bytes, shift))
    }

    #[inline]
    fn short(bytes: &[u8]) -> Self {
        let length = bytes.len();
        let packed = match (bytes.first_chunk(), bytes.last_chunk()) {
            (Some(&head), Some(&tail)) => {
                u64::from(u32::from_le_bytes(head))
                    | u64::from(u32::from_le_bytes(tail)) << (8 * (length - 4))
            }
            _ if length == 0 => 0,
            _ => {
                [0, length / 2, length - 1].iter().fold(0, |all, &at| all | u64::from(bytes[at]) << (8 * at))
            }
        };
        Self(packed << 8 | (length as u64) << 3 | abi::SHORT_STR_TAG)
    }

    /// The Latin-1 string of these bytes, each changed by `map`.
    #[inline]
    fn mapped(bytes: &[u8], mut map: impl FnMut(u8) -> u8) -> Self {
        let mut fill = |out: &mut [u8]| out.iter_mut().zip(bytes).for_each(|(to, &from)| *to = map(from));
        if bytes.len() <= 7 {
            let mut out = [0; 7];
            fill(&mut out);
            return Self::short(&out[..bytes.len()]);
        }
        let string = Self::heap(bytes.len(), 0xFF, |out, _| fill(out));
        let is_ascii = string.bytes().is_ascii();
        // SAFETY: the string is on the heap, and not yet shared.
        unsafe { (*(string.0 as *mut StrHeader)).is_ascii = is_ascii };
        string
    }

    #[inline]
    pub fn character(point: u32) -> Self {
        let tag = if point <= 0xFF { 1 << 3 | abi::SHORT_STR_TAG } else { abi::WIDE_CHAR_TAG };
        Self(u64::from(point) << 8 | tag)
    }

    /// A string that is too long to be immediate. `fill` gets its bytes and their width shift.
    #[inline(always)]
    fn heap(length: usize, ceiling: u32, fill: impl FnOnce(&mut [u8], u8)) -> Self {
        let block = memory::allocate(exact_size(length << shift_for(ceiling)));
        // SAFETY: the block is new, and of the exact size.
        unsafe { Self::initialize(block, length, ceiling, 0, fill) }
    }

    /// # Safety
    /// The block is unshared, and has the size that `length`, `ceiling` and `room` imply.
    #[inline]
    unsafe fn initialize(
        block: *mut u8,
        length: usize,
        ceiling: u32,
        room: u16,
        fill: impl FnOnce(&mut [u8], u8),
    ) -> Self {
        let width_shift = shift_for(ceiling);
        let header = Header { count: 1, layout: abi::STR_LAYOUT };
        let is_ascii = ceiling < 0x80;
        // SAFETY: as the caller promises.
        unsafe {
            block.cast::<StrHeader>().write(StrHeader {
                header,
                length: length as u64,
                hash: 0,
                width_shift,
                is_ascii,
                room,
            });
            fill(std::slice::from_raw_parts_mut(block.add(HEADER), length << width_shift), width_shift);
        }
        Self(block as u64)
    }

    #[inline]
    fn header(&self) -> Option<&StrHeader> {
        // SAFETY: a `Str` that is a pointer points to a live `StrHeader`.
        abi::is_pointer(self.0).then(|| unsafe { &*(self.0 as *const StrHeader) })
    }

    #[inline]
    pub fn text(&self) -> Text<'_> {
        let word = self.0;
        let inline = std::ptr::from_ref(self).cast::<u8>().wrapping_add(1);
        let (start, length, shift, known_ascii) = match self.header() {
            Some(head) => {
                ((word as *const u8).wrapping_add(HEADER), head.length, head.width_shift, head.is_ascii)
            }
            None if word & abi::TAG_MASK == abi::SHORT_STR_TAG => {
                (inline, word >> 3 & 7, 0, word & 0x8080_8080_8080_8000 == 0)
            }
            None => (inline, 1, shift_for((word >> 8) as u32), false),
        };
        // SAFETY: the characters follow the header, or the tag byte of a little-endian word.
        let bytes = unsafe { std::slice::from_raw_parts(start, (length as usize) << shift) };
        Text { bytes, shift, known_ascii }
    }

    /// The content of a `bytes`, or of any other string that has only Latin-1 characters.
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        self.text().bytes
    }

    /// `Text::ceiling`, without a scan.
    #[inline]
    fn ceiling(&self) -> u32 {
        let text = self.text();
        if text.known_ascii { 0x7F } else { [0xFF, 0xFFFF, 0x1F_FFFF][usize::from(text.shift)] }
    }

    #[inline]
    pub fn retained(self) -> Self {
        Self(memory::retain(self.0))
    }

    #[inline]
    pub fn release(self) {
        memory::release(self.0);
    }

    /// An owned string for a part of this one.
    #[inline]
    pub fn part(self, range: std::ops::Range<usize>) -> Self {
        if range.len() == self.text().len() { self.retained() } else { Self::new(self.text().slice(range)) }
    }

    /// For messages: a surrogate becomes U+FFFD.
    pub fn to_utf8(self) -> String {
        to_utf8(self.0).into_owned()
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        if text.is_ascii() {
            return Self::new(Text::ascii(text));
        }
        let mut builder = Builder::new();
        builder.push_str(text);
        builder.finish()
    }
}

/// A `Str` that is released when it is dropped.
pub struct Owned(pub Str);

impl Drop for Owned {
    fn drop(&mut self) {
        self.0.release();
    }
}

impl Default for Owned {
    fn default() -> Self {
        Self(Str::EMPTY)
    }
}

/// # Safety
/// `address` points to `count` bytes, or is anything if that is zero.
unsafe fn raw<'a>(address: *const u8, count: usize) -> &'a [u8] {
    // SAFETY: as the caller promises.
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(address, count) } }
}

const fn exact_size(bytes: usize) -> usize {
    (HEADER + bytes).next_multiple_of(8)
}

/// The size of a string's block. Growing strings take theirs from a scale with four steps per doubling.
#[inline]
fn block_size(header: &StrHeader) -> usize {
    match header.room {
        0 => exact_size((header.length as usize) << header.width_shift),
        room => usize::from(4 + room % 4) << (room / 4),
    }
}

/// # Safety
/// The object is a heap `str` with no references left.
#[inline]
pub unsafe fn free(object: *mut Header) {
    // SAFETY: as the caller promises.
    unsafe { memory::free(object.cast(), block_size(&*object.cast::<StrHeader>())) }
}

/// An owned word.
pub fn from_utf8(text: &str) -> u64 {
    Str::from(text).0
}

/// The text of a `str`, valid while that lives. A surrogate becomes U+FFFD.
pub fn to_utf8<'a>(word: u64) -> Cow<'a, str> {
    let string = Str(word);
    match string.text().as_ascii() {
        // SAFETY: the characters of a heap string do not move with the word.
        Some(text) if abi::is_pointer(word) => Cow::Borrowed(unsafe { &*std::ptr::from_ref(text) }),
        Some(text) => Cow::Owned(text.to_owned()),
        None => {
            let points = string.text().points();
            points.map(|point| char::from_u32(point).unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
        }
    }
}
