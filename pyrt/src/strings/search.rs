//! Comparing, hashing, finding and replacing.

use std::hash::BuildHasher;

use memchr::memmem;

use super::block::{self, Block};
use super::{Builder, Bytes, Str, Text};
use crate::abi::StrHeader;

/// Comparing a needle longer than this again and again could take quadratic time.
const LONG_NEEDLE: usize = 8;

impl Text<'_> {
    #[inline]
    pub fn find_point(self, point: u32) -> Option<usize> {
        match self.as_latin1() {
            Some(bytes) if bytes.len() < 16 => bytes.iter().position(|&byte| u32::from(byte) == point),
            Some(bytes) => memchr::memchr(u8::try_from(point).ok()?, bytes),
            None => self.find(Str::character(point).text()),
        }
    }

    #[inline]
    pub fn find(self, needle: Text) -> Option<usize> {
        match needle.len() {
            0 => Some(0),
            1 if self.shift == 0 => self.find_point(needle.at(0)),
            _ => self.find_first(needle),
        }
    }

    #[inline(never)]
    fn find_first(self, needle: Text) -> Option<usize> {
        let mut first = None;
        self.each_match(needle, 1, |at| first = Some(at));
        first
    }

    /// Reports up to `limit` matches that do not overlap. The needle is not empty.
    ///
    /// Only places whose first and last points look right are compared, which needs no preparation.
    #[inline(always)]
    pub(super) fn each_match(self, needle: Text, mut limit: usize, mut found: impl FnMut(usize)) {
        let (length, shift) = (needle.len(), self.shift);
        if length > self.len() || limit == 0 {
            return;
        }
        let (first, last, gap) = (needle.at(0) as u8, needle.at(length - 1) as u8, (length - 1) << shift);
        let aligned = block::point_starts(shift);
        let ends_decide = length <= 2 && shift | needle.shift == 0;
        let (mut free, mut wasted) = (0, 0);
        let tails = &self.bytes[gap..];
        let heads = &self.bytes[..tails.len()];
        let sift = |head: Block, tail: Block| head.equal_to(first) & tail.equal_to(last) & aligned;
        let mut start = 0;
        while start < tails.len() {
            let mut whole = Block::each(&heads[start..]).zip(Block::each(&tails[start..]));
            let candidates = loop {
                match whole.next().map(|(head, tail)| sift(head, tail)) {
                    Some(0) => start += block::SIZE,
                    Some(candidates) => break candidates,
                    None => break sift(Block::at(heads, start), Block::at(tails, start)),
                }
            };
            for at in block::set_bits(candidates).map(|offset| (start + offset) >> shift) {
                if at < free || at + length > self.len() {
                    continue;
                }
                if ends_decide || self.slice(at..at + length).equals(needle) {
                    found(at);
                    (free, limit) = (at + length, limit - 1);
                    if limit == 0 {
                        return;
                    }
                } else if length > LONG_NEEDLE {
                    wasted += length;
                    if wasted > LONG_NEEDLE * (at + length) {
                        return self.each_match_in_linear_time(needle, at, limit, &mut found);
                    }
                }
            }
            start += block::SIZE;
        }
    }

    #[cold]
    fn each_match_in_linear_time(
        self,
        needle: Text,
        start: usize,
        mut limit: usize,
        found: &mut dyn FnMut(usize),
    ) {
        let Some(needle) = needle.at_width(self.shift) else { return };
        let (finder, mut from) = (memmem::Finder::new(&needle[..]), start << self.shift);
        while let Some(at) =
            finder.find(&self.bytes[from..]).map(|offset| from + offset).filter(|_| limit > 0)
        {
            from = at + 1;
            if at.trailing_zeros() >= self.shift.into() {
                found(at >> self.shift);
                (from, limit) = (at + needle.len(), limit - 1);
            }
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
    #[inline]
    fn at_width(self, shift: u8) -> Option<Bytes> {
        (self.shift <= shift || super::shift_for(self.ceiling()) <= shift).then(|| {
            let mut bytes = Bytes::default();
            self.copy_to(bytes.grow(self.len() << shift), shift);
            bytes
        })
    }

    fn count(self, needle: Text) -> usize {
        let mut count = 0;
        match (self.as_latin1(), needle.as_latin1()) {
            (_, Some([])) => count = self.len() + 1,
            (Some(bytes), Some(&[byte])) => count = memchr::memchr_iter(byte, bytes).count(),
            _ => self.each_match(needle, usize::MAX, |_| count += 1),
        }
        count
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
    pub(super) fn scan_back(self, end: usize, test: impl Fn(u32) -> bool) -> usize {
        self.slice(0..end).points().rposition(test).map_or(0, |index| index + 1)
    }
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

/// # Safety
/// Each address points to `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_raw_equal(left: *const u8, right: *const u8, length: usize) -> bool {
    // SAFETY: as the caller promises.
    unsafe { super::raw(left, length) == super::raw(right, length) }
}

/// Replaces every occurrence if the limit is negative.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_replace(string: Str, old: Str, new: Str, limit: i64) -> Str {
    let (text, old, new) = (string.text(), old.text(), new.text());
    if let (true, Some(&[unwanted]), true, Some(bytes)) =
        (limit < 0, old.as_latin1(), new.is_empty(), text.as_latin1())
    {
        let (mut kept, mut count) = (Bytes::default(), 0);
        let out = kept.grow(bytes.len());
        for &byte in bytes {
            out[count] = byte;
            count += usize::from(byte != unwanted);
        }
        return if count == bytes.len() {
            string.retained()
        } else {
            Str::new(Text { bytes: &out[..count], ..text })
        };
    }
    if let (true, Some(&[from]), Some(&[to]), Some(bytes)) =
        (limit < 0, old.as_latin1(), new.as_latin1(), text.as_latin1())
    {
        return Str::mapped(bytes, |byte| if byte == from { to } else { byte });
    }
    let (mut out, mut done, limit) = (Builder::new(), 0, limit as usize);
    if new.len() > old.len() && text.len().saturating_mul(new.len()) >= 1 << 24 {
        let mut count = if old.is_empty() { limit.min(text.len() + 1) } else { 0 };
        if !old.is_empty() {
            text.each_match(old, limit, |_| count += 1);
        }
        if !Builder::expect(count.saturating_mul(new.len()).saturating_add(text.len())) {
            return Str::EMPTY;
        }
    }
    if old.is_empty() {
        for at in 0..limit.min(text.len() + 1) {
            out.push_both(text.slice(done..at), new);
            done = at;
        }
    } else {
        text.each_match(old, limit, |at| {
            out.push_both(text.slice(done..at), new);
            done = at + old.len();
        });
        if done == 0 {
            return string.retained();
        }
    }
    out.push_text(text.skip(done));
    out.finish()
}
