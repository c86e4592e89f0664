//! Tight loops for the UTF-8 of points below U+10000. They stop at anything else, and leave it to `codecs`.

use std::mem::MaybeUninit;

use super::{Builder, Text};

/// How many points are converted at a time, on the stack.
const BATCH: usize = 256;
/// Runs of one length of encoding are common, and are converted four points at a time, in a word.
const EACH_UNIT: u64 = 0x0001_0001_0001_0001;

/// Encodes the start of a text whose points take two bytes. Gives how many it did.
pub fn encode_prefix(text: Text, out: &mut Vec<u8>) -> usize {
    if text.shift != 1 {
        return 0;
    }
    let mut rest = text.bytes;
    let mut buffer = [0; 4 * BATCH + 8];
    loop {
        let mut size = 0;
        while size < 4 * BATCH {
            let (encoded, length, taken) = match rest.first_chunk().copied().map(u64::from_le_bytes) {
                Some(four) if four & (0xFF80 * EACH_UNIT) == 0 => (narrowed(four), 4, 8),
                Some(four)
                    if four & (0xF800 * EACH_UNIT) == 0 && none_is_zero(four & (0x780 * EACH_UNIT)) =>
                {
                    let (leads, tails) = (four >> 6 & (0x1F * EACH_UNIT), four & (0x3F * EACH_UNIT));
                    ((0x80C0 * EACH_UNIT) | leads | tails << 8, 8, 8)
                }
                _ => match rest.first_chunk().map(|&unit| u64::from(u16::from_le_bytes(unit))) {
                    Some(point @ 0..0x80) => (point, 1, 2),
                    Some(point @ 0x80..0x800) => (0x80C0 | point >> 6 | (point & 0x3F) << 8, 2, 2),
                    None | Some(0xD800..0xE000) => break,
                    Some(point) => {
                        (0x80_80E0 | point >> 12 | (point >> 6 & 0x3F) << 8 | (point & 0x3F) << 16, 3, 2)
                    }
                },
            };
            buffer[size..size + 8].copy_from_slice(&encoded.to_le_bytes());
            (size, rest) = (size + length, &rest[taken..]);
        }
        out.extend_from_slice(&buffer[..size]);
        if size < 4 * BATCH {
            return (text.bytes.len() - rest.len()) / 2;
        }
    }
}

/// The low bytes of four units.
#[inline(always)]
fn narrowed(four: u64) -> u64 {
    let pairs = (four | four >> 8) & 0x0000_FFFF_0000_FFFF;
    (pairs | pairs >> 16) & 0xFFFF_FFFF
}

/// Four bytes as units.
#[inline(always)]
fn widened(four: u64) -> u64 {
    let pairs = (four | four << 16) & 0x0000_FFFF_0000_FFFF;
    (pairs | pairs << 8) & (0xFF * EACH_UNIT)
}

/// Of four units that are each below 0x8000.
#[inline(always)]
fn none_is_zero(four: u64) -> bool {
    (four + 0x7FFF * EACH_UNIT) & (0x8000 * EACH_UNIT) == 0x8000 * EACH_UNIT
}

/// Decodes up to a batch of points, if the first is not ASCII. Gives how many bytes it took.
pub fn decode_prefix(bytes: &[u8], out: &mut Builder) -> usize {
    if bytes[0] < 0x80 {
        return 0;
    }
    let (mut units, mut count, mut rest) = ([MaybeUninit::uninit(); BATCH + 4], 0, bytes);
    let tail = |byte: u8| u16::from(byte & 0x3F);
    while count < BATCH {
        let run = match rest.first_chunk().copied().map(u64::from_le_bytes) {
            Some(eight) if eight & 0x8080_8080 == 0 => Some((widened(eight & 0xFFFF_FFFF), 4)),
            Some(eight)
                if eight & (0xC0E0 * EACH_UNIT) == 0x80C0 * EACH_UNIT
                    && none_is_zero(eight & (0x1E * EACH_UNIT)) =>
            {
                Some(((eight & (0x1F * EACH_UNIT)) << 6 | eight >> 8 & (0x3F * EACH_UNIT), 8))
            }
            _ => None,
        };
        if let Some((four, length)) = run {
            (0..4).for_each(|at| _ = units[count + at].write(((four >> (16 * at)) as u16).to_le_bytes()));
            (count, rest) = (count + 4, &rest[length..]);
            continue;
        }
        let (point, length) = match *rest {
            [first @ 0..0x80, ..] => (first.into(), 1),
            [first @ 0xC2..0xE0, second @ 0x80..0xC0, ..] => (u16::from(first & 0x1F) << 6 | tail(second), 2),
            [first @ 0xE0..0xF0, second @ 0x80..0xC0, third @ 0x80..0xC0, ..] => {
                match u16::from(first) << 12 | tail(second) << 6 | tail(third) {
                    0..0x800 | 0xD800..0xE000 => break,
                    point => (point, 3),
                }
            }
            _ => break,
        };
        units[count].write(point.to_le_bytes());
        (count, rest) = (count + 1, &rest[length..]);
    }
    // SAFETY: so many units have been written.
    let written = unsafe { std::slice::from_raw_parts(units.as_ptr().cast(), 2 * count) };
    out.push_text(Text { bytes: written, shift: 1, known_ascii: false });
    bytes.len() - rest.len()
}
