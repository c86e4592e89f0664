//! Joining and appending.

use super::text::shift_for;
use super::{HEADER, Str, block_size, exact_size};
use crate::abi::{self, StrHeader};
use crate::errors::{self, ErrorKind};
use crate::memory;

/// The least block for a string that is being built, which spares most of them a second one.
const BUILDING_SIZE: usize = 160;

impl Str {
    /// The length, if it is a short Latin-1 string.
    #[inline]
    pub(super) fn short_length(self) -> Option<u64> {
        (self.0 & abi::TAG_MASK == abi::SHORT_STR_TAG).then_some(self.0 >> 3 & 7)
    }

    #[inline]
    fn short_concat(self, right: Self) -> Option<Self> {
        let (first, second) = (self.short_length()?, right.short_length()?);
        (first + second <= 7).then(|| Self(self.0 + (second << 3) + ((right.0 & !0xFF) << (8 * first))))
    }

    /// Copies it to the start of `out`, and gives the bytes that it takes. It may spoil those that follow.
    #[inline(always)]
    fn write_ahead(self, out: &mut [u8], shift: u8) -> usize {
        if let (0, Some(length), Some(eight)) = (shift, self.short_length(), out.first_chunk_mut()) {
            *eight = (self.0 >> 8).to_le_bytes();
            return length as usize;
        }
        self.text().copy_to(out, shift);
        self.text().len() << shift
    }

    /// `self + right`. It takes over the reference to `self`.
    pub fn append(self, right: Self) -> Self {
        pyrt_str_append(self, right)
    }

    /// Like `heap`, for a length that the program chose. It fails with `MemoryError`.
    pub(super) fn try_heap(length: usize, ceiling: u32, fill: impl FnOnce(&mut [u8], u8)) -> Self {
        let fits = length < 1 << 56;
        match fits.then(|| memory::try_allocate(exact_size(length << shift_for(ceiling)))).flatten() {
            // SAFETY: the block is new, and of the exact size.
            Some(block) => unsafe { Self::initialize(block, length, ceiling, 0, fill) },
            None => {
                errors::fail(ErrorKind::MemoryError, "");
                Self::EMPTY
            }
        }
    }
}

/// The parts, with the separator between them.
#[inline(always)]
fn join(separator: Str, parts: &[Str], may_fail: bool) -> Str {
    let gap = separator.text();
    let mut length = gap.len() * parts.len().saturating_sub(1);
    let (mut ceiling, mut short_bits) = (if length > 0 { separator.ceiling() } else { 0 }, 0);
    for part in parts {
        if let Some(short) = part.short_length() {
            length += short as usize;
            short_bits |= part.0;
        } else {
            length += part.text().len();
            ceiling |= part.ceiling();
        }
    }
    ceiling |= if short_bits & 0x8080_8080_8080_8000 == 0 { 0x7F } else { 0xFF };
    if length <= 1 {
        let only = parts.iter().find(|&&part| part != Str::EMPTY);
        return if length == 0 { Str::EMPTY } else { *only.unwrap_or(&separator) };
    }
    if length <= 7 && ceiling <= 0xFF {
        let add = |all: Str, part| all.short_concat(part).unwrap_or(all);
        return parts[1..].iter().fold(parts[0], |all, &part| add(add(all, separator), part));
    }
    let fill = |bytes: &mut [u8], shift| {
        let mut at = 0;
        for (index, part) in parts.iter().enumerate() {
            if index > 0 && !gap.is_empty() {
                at += separator.write_ahead(&mut bytes[at..], shift);
            }
            at += part.write_ahead(&mut bytes[at..], shift);
        }
    };
    if may_fail { Str::try_heap(length, ceiling, fill) } else { Str::heap(length, ceiling, fill) }
}

/// # Safety
/// `items` points to `count` strings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pyrt_str_join(separator: Str, items: *const Str, count: usize) -> Str {
    if count == 0 {
        return Str::EMPTY;
    }
    // SAFETY: as the caller promises.
    match unsafe { std::slice::from_raw_parts(items, count) } {
        [only] => only.retained(),
        parts => join(separator, parts, true),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_concat(left: Str, right: Str) -> Str {
    match (left, right) {
        (only, Str::EMPTY) | (Str::EMPTY, only) => only.retained(),
        _ => left.short_concat(right).unwrap_or_else(|| {
            let (head, tail) = (left.text(), right.text());
            if head.known_ascii && tail.known_ascii {
                Str::long_ascii(head.bytes, tail.bytes)
            } else {
                pyrt_str_concat_many(left, right, Str::EMPTY, Str::EMPTY, Str::EMPTY, Str::EMPTY)
            }
        }),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_concat_many(a: Str, b: Str, c: Str, d: Str, e: Str, f: Str) -> Str {
    let count = if d == Str::EMPTY && e == Str::EMPTY && f == Str::EMPTY { 3 } else { 6 };
    join(Str::EMPTY, &[a, b, c, d, e, f][..count], false)
}

/// `left + right`, in place if nothing else refers to `left`, whose reference it takes over.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_append(left: Str, right: Str) -> Str {
    append(left, right, 0)
}

/// The same, for a string to which more will be added.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_build(left: Str, right: Str) -> Str {
    append(left, right, BUILDING_SIZE)
}

/// Gives back the spare room of a string that has been built, and takes over its reference.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_finish(built: Str) -> Str {
    let text = built.text();
    match built.header() {
        Some(header) if block_size(header) > 2 * exact_size(text.bytes.len()) => {
            let copy = Str::heap(text.len(), built.ceiling(), |bytes, shift| text.copy_to(bytes, shift));
            built.release();
            copy
        }
        _ => built,
    }
}

/// Fails with `MemoryError` if there is no room for `left + right`.
#[unsafe(no_mangle)]
extern "C" fn pyrt_str_expect_append(left: Str, right: Str) {
    let shift = left.text().shift.max(right.text().shift);
    let needed = HEADER + ((left.text().len() + right.text().len()) << shift);
    let fits = |it: &StrHeader| it.header.count == 1 && it.width_shift == shift && needed <= block_size(it);
    if !left.header().is_some_and(fits) && !memory::reserve::has_room(room_for(needed + needed / 2).1) {
        errors::fail(ErrorKind::MemoryError, "");
    }
}

#[inline(always)]
fn append(left: Str, right: Str, least_size: usize) -> Str {
    let Some(header) = left.header() else {
        return left.short_concat(right).unwrap_or_else(|| append_to_copy(left, right, least_size));
    };
    let used = HEADER + header.length as usize;
    if let (1, 0, Some(length)) = (header.header.count, header.width_shift, right.short_length())
        && used + 8 <= block_size(header)
    {
        let block = left.0 as *mut StrHeader;
        // SAFETY: nothing else refers to the string, and its block has room for a whole word more.
        unsafe {
            block.byte_add(used).cast::<u64>().write_unaligned(right.0 >> 8);
            (*block).length += length;
            (*block).is_ascii &= right.text().known_ascii;
            (*block).hash = 0;
        }
        return left;
    }
    append_to_heap(left, right, least_size)
}

#[inline(never)]
extern "C" fn append_to_heap(left: Str, right: Str, least_size: usize) -> Str {
    let (Some(header), added) = (left.header(), right.text()) else { unreachable!() };
    if header.header.count != 1 || header.width_shift < added.shift || left == right {
        return append_to_copy(left, right, least_size);
    }
    let (shift, old_size) = (header.width_shift, block_size(header));
    let used = HEADER + ((header.length as usize) << shift);
    let needed = used + (added.len() << shift);
    let mut block = left.0 as *mut StrHeader;
    // SAFETY: nothing else refers to the string, and its block is made large enough before it is written.
    unsafe {
        if needed > old_size {
            block = grow(block, old_size, needed);
        }
        added.copy_to(std::slice::from_raw_parts_mut(block.cast::<u8>().add(used), needed - used), shift);
        (*block).length += added.len() as u64;
        (*block).is_ascii &= added.known_ascii;
        (*block).hash = 0;
    }
    Str(block as u64)
}

/// The least step of `block_size`'s scale that is above `size`, and its size.
fn room_for(size: usize) -> (u16, usize) {
    let exponent = size.ilog2() - 2;
    let steps = (size >> exponent) + 1;
    ((exponent as usize * 4 + steps - 4) as u16, steps << exponent)
}

/// # Safety
/// The block is unshared, and of the old size.
#[inline(never)]
unsafe fn grow(block: *mut StrHeader, old_size: usize, needed: usize) -> *mut StrHeader {
    let (room, size) = room_for(needed + needed / 2);
    // SAFETY: as the caller promises.
    unsafe {
        let grown = memory::try_reallocate(block.cast(), old_size, size).unwrap_or_else(|| {
            let copy = memory::allocate(size);
            copy.copy_from_nonoverlapping(block.cast(), old_size);
            memory::free(block.cast(), old_size);
            copy
        });
        (*grown.cast::<StrHeader>()).room = room;
        grown.cast()
    }
}

#[inline(never)]
extern "C" fn append_to_copy(left: Str, right: Str, least_size: usize) -> Str {
    if right == Str::EMPTY {
        return left;
    }
    let (first, second) = (left.text(), right.text());
    let (length, ceiling) = (first.len() + second.len(), left.ceiling() | right.ceiling());
    let result = if HEADER + (length << shift_for(ceiling)) >= least_size || first.is_empty() {
        pyrt_str_concat(left, right)
    } else {
        let (room, size) = room_for(least_size - 1);
        // SAFETY: the block is new, and of the size that `room` stands for.
        unsafe {
            Str::initialize(memory::allocate(size), length, ceiling, room, |bytes, shift| {
                first.copy_to(bytes, shift);
                second.copy_to(&mut bytes[first.len() << shift..], shift);
            })
        }
    };
    left.release();
    result
}
