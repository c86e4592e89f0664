//! Comparing, hashing, finding, splitting and stripping.

use std::hash::BuildHasher;

use memchr::memmem;

use super::{Builder, Owned, Str, Text, unicode};
use crate::abi::StrHeader;

/// Below this many bytes, setting up a vector search costs more than it saves.
const SHORT_SEARCH: usize = 24;

impl Text<'_> {
    #[inline]
    pub fn find_point(self, point: u32) -> Option<usize> {
        match self.as_latin1() {
            Some(bytes) if bytes.len() < 16 => bytes.iter().position(|&byte| u32::from(byte) == point),
            Some(bytes) => memchr::memchr(u8::try_from(point).ok()?, bytes),
            None => self.find_wide(&point.to_le_bytes(), 2),
        }
    }

    #[inline]
    pub fn find(self, needle: Text) -> Option<usize> {
        match needle.len() {
            0 => Some(0),
            1 => self.find_point(needle.at(0)),
            length if length > self.len() => None,
            _ if self.shift | needle.shift == 0 => find_bytes(self.bytes, needle.bytes),
            _ => self.find_wide(needle.bytes, needle.shift),
        }
    }

    fn find_wide(self, needle: &[u8], shift: u8) -> Option<usize> {
        let needle = Text { bytes: needle, shift, known_ascii: false }.at_width(self.shift)?;
        let mut from = 0;
        loop {
            let found = from + find_bytes(&self.bytes[from..], &needle)?;
            if found.trailing_zeros() >= self.shift.into() {
                return Some(found >> self.shift);
            }
            from = found + 1;
        }
    }

    pub fn rfind(self, needle: Text) -> Option<usize> {
        let needle = needle.at_width(self.shift)?;
        let mut end = self.bytes.len();
        loop {
            let found = match needle[..] {
                [byte] => memchr::memrchr(byte, &self.bytes[..end]),
                _ => memmem::rfind(&self.bytes[..end], &needle),
            }?;
            if found.trailing_zeros() >= self.shift.into() {
                return Some(found >> self.shift);
            }
            end = found + needle.len() - 1;
        }
    }

    /// The bytes of this text at another width, if it fits.
    fn at_width(self, shift: u8) -> Option<smallvec::SmallVec<[u8; 32]>> {
        (self.shift <= shift || super::shift_for(self.ceiling()) <= shift).then(|| {
            let mut bytes = smallvec::smallvec![0; self.len() << shift];
            self.copy_to(&mut bytes, shift);
            bytes
        })
    }

    fn count(mut self, needle: Text) -> usize {
        match (self.as_latin1(), needle.as_latin1()) {
            (_, Some([])) => self.len() + 1,
            (Some(bytes), Some(&[byte])) => memchr::memchr_iter(byte, bytes).count(),
            _ => {
                std::iter::from_fn(|| self.find(needle).map(|at| self = self.skip(at + needle.len()))).count()
            }
        }
    }

    /// The first index from `start` whose point passes the test, or the length.
    #[inline]
    pub fn scan(self, start: usize, test: impl Fn(u32) -> bool) -> usize {
        let found = match self.skip(start) {
            Text { bytes, shift: 0, .. } => bytes.iter().position(|&byte| test(byte.into())),
            Text { bytes, shift: 1, .. } => {
                bytes.as_chunks().0.iter().position(|&unit| test(u16::from_le_bytes(unit).into()))
            }
            rest => rest.points().position(&test),
        };
        found.map_or(self.len(), |offset| start + offset)
    }

    /// One past the last index before `end` whose point passes the test, or zero.
    #[inline]
    fn scan_back(self, end: usize, test: impl Fn(u32) -> bool) -> usize {
        self.slice(0..end).points().rposition(test).map_or(0, |index| index + 1)
    }
}

/// The needle is not empty.
fn find_bytes(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    // Matches are often near, as when splitting, so look there before preparing a searcher.
    let starts = (haystack.len() + 1).checked_sub(needle.len())?;
    let (first, last) = (needle[0], needle[needle.len() - 1]);
    let matches = |&at: &usize| {
        haystack[at] == first && haystack[at + needle.len() - 1] == last && haystack[at..].starts_with(needle)
    };
    if starts <= 3 * SHORT_SEARCH {
        return (0..starts).find(matches);
    }
    (0..SHORT_SEARCH)
        .find(matches)
        .or_else(|| Some(SHORT_SEARCH + memmem::find(&haystack[SHORT_SEARCH..], needle)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_equal(left: Str, right: Str) -> bool {
    let (left, right) = (left.text(), right.text());
    if left.shift != right.shift || left.bytes.len() != right.bytes.len() {
        return false;
    }
    let ends = |bytes: &[u8]| Some((*bytes.first_chunk::<8>()?, *bytes.last_chunk::<8>()?));
    if (8..=16).contains(&left.bytes.len()) {
        ends(left.bytes) == ends(right.bytes)
    } else {
        left.equals(right)
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_compare(left: Str, right: Str) -> i64 {
    if left.short_length().and(right.short_length()).is_some() {
        // The first character becomes the highest byte, and the length the lowest.
        return left.0.rotate_right(8).swap_bytes().cmp(&right.0.rotate_right(8).swap_bytes()) as i64;
    }
    left.text().compare(right.text()) as i64
}

/// Computes and stores the hash of a heap string.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_hash(string: Str) -> u64 {
    let hash = (foldhash::fast::FixedState::with_seed(0).hash_one(string.bytes()) as u32).max(1);
    if string.header().is_some() {
        // SAFETY: the string is on the heap, and nothing is reading its header.
        unsafe { (*(string.0 as *mut StrHeader)).hash = hash };
    }
    hash.into()
}

/// The part between two slice bounds and where it starts, unless they cross.
#[inline]
fn window(text: Text, start: i64, end: i64) -> Option<(Text, usize)> {
    let length = text.len() as i64;
    let from_end = |bound: i64| if bound < 0 { (bound + length).max(0) } else { bound } as usize;
    let (start, end) = (from_end(start), from_end(end.min(length)));
    (start <= end).then(|| (text.slice(start..end), start))
}

#[inline]
fn find_between(text: Text, needle: Text, start: i64, end: i64, backwards: bool) -> i64 {
    let found = window(text, start, end).and_then(|(part, offset)| {
        Some(offset + if backwards { part.rfind(needle) } else { part.find(needle) }?)
    });
    found.map_or(-1, |index| index as i64)
}

fn count_between(text: Text, needle: Text, start: i64, end: i64) -> usize {
    window(text, start, end).map_or(0, |(part, _)| part.count(needle))
}

#[inline]
fn has_affix(text: Text, affix: Text, start: i64, end: i64, at_end: bool) -> bool {
    window(text, start, end).is_some_and(|(part, _)| {
        let Some(spare) = part.len().checked_sub(affix.len()) else { return false };
        let from = if at_end { spare } else { 0 };
        affix.is_empty() || part.at(from) == affix.at(0) && part.slice(from..from + affix.len()).equals(affix)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_contains(string: Str, needle: Str) -> bool {
    string.text().find(needle.text()).is_some()
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_find(string: Str, needle: Str, start: i64, end: i64) -> i64 {
    find_between(string.text(), needle.text(), start, end, false)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_rfind(string: Str, needle: Str, start: i64, end: i64) -> i64 {
    find_between(string.text(), needle.text(), start, end, true)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_count(string: Str, needle: Str, start: i64, end: i64) -> usize {
    count_between(string.text(), needle.text(), start, end)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_has_affix(string: Str, affix: Str, start: i64, end: i64, at_end: bool) -> bool {
    has_affix(string.text(), affix.text(), start, end, at_end)
}

/// The searches above on a `bytearray`, numbered as in `_bytearray.py`.
///
/// # Safety
/// `address` points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_raw_search(
    address: *const u8,
    length: usize,
    search: i64,
    needle: Str,
    start: i64,
    end: i64,
) -> i64 {
    // SAFETY: as the caller promises.
    let (text, needle) = (Text::latin1(unsafe { super::raw(address, length) }), needle.text());
    match search {
        0 | 1 => find_between(text, needle, start, end, search == 1),
        2 => count_between(text, needle, start, end) as i64,
        _ => has_affix(text, needle, start, end, search == 4).into(),
    }
}

/// Replaces every occurrence if the limit is negative.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_replace(string: Str, old: Str, new: Str, limit: i64) -> Str {
    let (mut rest, old, new) = (string.text(), old.text(), new.text());
    let mut out = Builder::new();
    let mut replaced = 0;
    if let (true, Some(&[from]), Some(&[to]), Some(bytes)) =
        (limit < 0, old.as_latin1(), new.as_latin1(), rest.as_latin1())
    {
        return Str::mapped(bytes, |byte| if byte == from { to } else { byte });
    }
    while replaced != limit {
        let step = usize::from(old.is_empty() && replaced > 0);
        let Some(at) = (step <= rest.len()).then(|| rest.skip(step).find(old)).flatten() else { break };
        out.push_text(rest.slice(0..at + step));
        out.push_text(new);
        rest = rest.skip(at + step + old.len());
        replaced += 1;
    }
    if replaced == 0 {
        return string.retained();
    }
    out.push_text(rest);
    out.finish()
}

impl Str {
    pub fn replace(self, old: &str, new: &str) -> Self {
        let (old, new) = (Owned(old.into()), Owned(new.into()));
        pyrt_str_replace(self, old.0, new.0, -1)
    }
}

#[inline]
fn is_space(point: u32, is_bytes: bool) -> bool {
    if is_bytes { matches!(point, 0x09..=0x0D | 0x20) } else { unicode::is_space(point) }
}

/// The first index from `start` that is, or is not, white space; else the length.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_scan_space(string: Str, start: usize, wanted: bool, is_bytes: bool) -> usize {
    match (wanted, is_bytes) {
        (true, false) => string.text().scan(start, unicode::is_space),
        _ => string.text().scan(start, |point| is_space(point, is_bytes) == wanted),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_scan_space_back(string: Str, end: usize, wanted: bool, is_bytes: bool) -> usize {
    string.text().scan_back(end, |point| is_space(point, is_bytes) == wanted)
}

/// The first line boundary from `start`, or the length.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_scan_line(string: Str, start: usize, only_newlines: bool) -> usize {
    let text = string.text();
    match text.skip(start).as_latin1() {
        Some(rest) if only_newlines => {
            memchr::memchr2(b'\n', b'\r', rest).map_or(text.len(), |at| start + at)
        }
        _ if only_newlines => text.scan(start, |point| point == 0x0A || point == 0x0D),
        _ => text.scan(start, unicode::is_line_break),
    }
}

/// Bit 0 of `sides` is the left, and bit 1 the right.
#[inline]
fn strip(string: Str, sides: u64, keeps: impl Fn(u32) -> bool) -> Str {
    let text = string.text();
    let end = if sides & 2 != 0 { text.scan_back(text.len(), &keeps) } else { text.len() };
    let start = if sides & 1 != 0 { text.slice(0..end).scan(0, &keeps) } else { 0 };
    string.part(start..end)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_strip_space(string: Str, sides: u64, is_bytes: bool) -> Str {
    strip(string, sides, |point| !is_space(point, is_bytes))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_strip(string: Str, sides: u64, characters: Str) -> Str {
    let characters = characters.text();
    strip(string, sides, |point| characters.find_point(point).is_none())
}
