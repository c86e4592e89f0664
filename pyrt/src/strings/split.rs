//! Splitting and stripping. A split leaves its pieces here, and the library takes them all at once.

use super::block::{self, Block};
use super::{Str, Text, unicode};
use crate::global::Global;

static PIECES: Global<Vec<Str>> = Global::new(Vec::new());
/// More room for pieces than this is given back.
const KEPT_CAPACITY: usize = 1 << 16;

#[inline]
pub(super) fn is_space(point: u32, is_bytes: bool) -> bool {
    if is_bytes { matches!(point, 0x09..=0x0D | 0x20) } else { unicode::is_space(point) }
}

/// Calls `visit` for each point that may be white space, until it gives false.
#[inline(always)]
fn each_blank(text: Text, limit: u8, mut visit: impl FnMut(usize, u32) -> bool) {
    for start in (0..text.bytes.len()).step_by(block::SIZE) {
        let block = Block::at(text.bytes, start);
        let mut candidates = block.outside(limit);
        if text.shift > 0 {
            let low_bytes = block::point_starts(text.shift);
            let high = !block.equal_to(0) & !low_bytes;
            candidates = (candidates | high >> 1 | high >> text.shift) & low_bytes;
        }
        for at in block::set_bits(candidates).map(|offset| (start + offset) >> text.shift) {
            if !text.get(at).is_some_and(|point| visit(at, point)) {
                return;
            }
        }
    }
}

#[inline(always)]
fn collect(split: impl FnOnce(&mut Vec<Str>)) -> usize {
    PIECES.with(|pieces| {
        split(pieces);
        pieces.len()
    })
}

/// The separator is not empty, and a negative limit never runs out. Each split gives the number of pieces.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_split(string: Str, separator: Str, limit: i64) -> usize {
    let (text, separator, mut start) = (string.text(), separator.text(), 0);
    collect(|pieces| {
        text.each_match(separator, limit as usize, |at| {
            pieces.push(Str::new(text.slice(start..at)));
            start = at + separator.len();
        });
        pieces.push(string.part(start..text.len()));
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_split_space(string: Str, limit: i64, is_bytes: bool) -> usize {
    let (text, mut start) = (string.text(), 0);
    collect(|pieces| {
        each_blank(
            text,
            b' ' + 1,
            #[inline(always)]
            |at, point| {
                if is_space(point, is_bytes) {
                    if at > start {
                        if pieces.len() as i64 == limit {
                            return false;
                        }
                        pieces.push(Str::new(text.slice(start..at)));
                    }
                    start = at + 1;
                }
                true
            },
        );
        if start < text.len() {
            pieces.push(string.part(start..text.len()));
        }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_split_back(string: Str, separator: Str, limit: i64) -> usize {
    let (mut rest, separator) = (string.text(), separator.text());
    collect(|pieces| {
        while let Some(at) = (pieces.len() as i64 != limit).then(|| rest.rfind(separator)).flatten() {
            pieces.push(Str::new(rest.skip(at + separator.len())));
            rest = rest.slice(0..at);
        }
        pieces.push(string.part(0..rest.len()));
        pieces.reverse();
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_split_space_back(string: Str, limit: i64, is_bytes: bool) -> usize {
    let text = string.text();
    let boundary = |end, wanted| text.scan_back(end, |point| is_space(point, is_bytes) == wanted);
    collect(|pieces| {
        let mut end = boundary(text.len(), false);
        while end > 0 {
            let start = if pieces.len() as i64 == limit { 0 } else { boundary(end, true) };
            pieces.push(string.part(start..end));
            end = boundary(start, false);
        }
        pieces.reverse();
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_split_lines(string: Str, keeps_ends: bool, is_bytes: bool) -> usize {
    let (text, mut start) = (string.text(), 0);
    collect(|pieces| {
        each_blank(text, b' ', |at, point| {
            if at >= start && (point == 0x0A || point == 0x0D || !is_bytes && unicode::is_line_break(point)) {
                let next = at + 1 + usize::from(point == 0x0D && text.ascii_at(at + 1) == b'\n');
                pieces.push(Str::new(text.slice(start..if keeps_ends { next } else { at })));
                start = next;
            }
            true
        });
        if start < text.len() {
            pieces.push(string.part(start..text.len()));
        }
    })
}

/// Hands over a piece of the latest split. They are taken in order.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_split_piece(index: usize) -> Str {
    PIECES.with(|pieces| {
        let piece = pieces[index];
        if index + 1 == pieces.len() {
            pieces.clear();
            pieces.shrink_to(KEPT_CAPACITY);
        }
        piece
    })
}

/// Bit 0 of `sides` is the left, and bit 1 the right.
#[inline(always)]
fn strip(string: Str, sides: u64, keeps: impl Fn(u32) -> bool) -> Str {
    let text = string.text();
    if let Some([first, .., last]) = text.as_latin1()
        && keeps((*first).into())
        && keeps((*last).into())
    {
        return string.retained();
    }
    let (mut start, mut end) = (0, text.len());
    while sides & 2 != 0 && start < end && !keeps(text.at(end - 1)) {
        end -= 1;
    }
    while sides & 1 != 0 && start < end && !keeps(text.at(start)) {
        start += 1;
    }
    string.part(start..end)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_strip_space(string: Str, sides: u64, is_bytes: bool) -> Str {
    strip(string, sides, |point| !is_space(point, is_bytes))
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_strip(string: Str, sides: u64, characters: Str) -> Str {
    if let Some(length) = characters.short_length() {
        const EACH: u64 = u64::MAX / 0xFF;
        let valid = (EACH << 7) & ((1 << (8 * length)) - 1);
        return strip(string, sides, |point| {
            let difference = (characters.0 >> 8) ^ u64::from(point).wrapping_mul(EACH);
            point > 0xFF || difference.wrapping_sub(EACH) & !difference & valid == 0
        });
    }
    strip(string, sides, |point| characters.text().find_point(point).is_none())
}
