//! Takes parts of a string, and writes over them.

use super::padding::filled;
use super::{Builder, HEADER, Str};
use crate::abi::StrHeader;

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_slice(string: Str, start: usize, end: usize) -> Str {
    string.part(start..end)
}

fn reversed(string: Str) -> Str {
    let text = string.text();
    match string.short_length() {
        _ if text.len() <= 1 => string,
        Some(length) => Str((string.0 >> 8).swap_bytes() >> (56 - 8 * length) | string.0 & 0xFF),
        None => Str::heap(text.len(), string.ceiling(), |bytes, shift| {
            bytes.copy_from_slice(text.bytes);
            match shift {
                0 => bytes.reverse(),
                1 => bytes.as_chunks_mut::<2>().0.reverse(),
                _ => bytes.as_chunks_mut::<4>().0.reverse(),
            }
        }),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_stride(string: Str, start: i64, step: i64, count: usize) -> Str {
    let text = string.text();
    if step == -1 && count == text.len() {
        return reversed(string);
    }
    let indices = (0..count as i64).map(|index| (start + index * step) as usize);
    if text.known_ascii {
        return filled(count, 0x7F, |bytes, _| {
            bytes.iter_mut().zip(indices).for_each(|(byte, index)| *byte = text.bytes[index]);
        });
    }
    let mut out = Builder::new();
    indices.for_each(|index| out.push(text.at(index)));
    out.finish()
}

/// The character at an index, which is always immediate.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_wide_at(string: Str, index: usize) -> Str {
    Str::character(string.text().at(index))
}

/// The string with `part` written over it from `start`, in place if it can be. It takes over the reference.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_overwrite(string: Str, start: usize, part: Str) -> Str {
    let (text, new) = (string.text(), part.text());
    let end = text.len().min(start + new.len());
    // The width and the ASCII flag stay right if what goes is ASCII and what comes is no wider, or the same.
    let keeps_kind = text.slice(start..end).ceiling() < 0x80 && part.ceiling() <= string.ceiling()
        || string.ceiling() == 0xFF && part.ceiling() == 0xFF;
    if string.header().is_some_and(|head| head.header.count == 1) && end - start == new.len() && keeps_kind {
        let (shift, block) = (text.shift, string.0 as *mut StrHeader);
        // SAFETY: nothing else refers to the string, and the part lies within it.
        unsafe {
            let first = block.cast::<u8>().add(HEADER + (start << shift));
            new.copy_to(std::slice::from_raw_parts_mut(first, new.len() << shift), shift);
            (*block).hash = 0;
        }
        return string;
    }
    let mut out = Builder::new();
    [text.slice(0..start), new, text.skip(end)].into_iter().for_each(|piece| out.push_text(piece));
    string.release();
    out.finish()
}
