//! Tight loops for the UTF-8 of points below U+10000. They stop at anything else, and leave it to `codecs`.

use std::mem::MaybeUninit;

use super::{Builder, Text};

/// How many points are converted at a time, on the stack.
const BATCH: usize = 256;

/// Encodes the start of a text whose points take two bytes. Gives how many it did.
pub fn encode_prefix(text: Text, out: &mut Vec<u8>) -> usize {
    if text.shift != 1 {
        return 0;
    }
    let (mut buffer, mut done) = ([0; 3 * BATCH + 1], 0);
    for batch in text.bytes.as_chunks().0.chunks(BATCH) {
        let (mut size, goal) = (0, done + batch.len());
        for &unit in batch {
            let point = u32::from(u16::from_le_bytes(unit));
            let (encoded, length) = match point {
                0..0x80 => (point, 1),
                0x80..0x800 => (0x80C0 | point >> 6 | (point & 0x3F) << 8, 2),
                0xD800..0xE000 => break,
                _ => (0x80_80E0 | point >> 12 | (point >> 6 & 0x3F) << 8 | (point & 0x3F) << 16, 3),
            };
            buffer[size..size + 4].copy_from_slice(&encoded.to_le_bytes());
            (size, done) = (size + length, done + 1);
        }
        out.extend_from_slice(&buffer[..size]);
        if done < goal {
            break;
        }
    }
    done
}

/// Decodes up to a batch of points, if the first is not ASCII. Gives how many bytes it took.
pub fn decode_prefix(bytes: &[u8], out: &mut Builder) -> usize {
    if bytes[0] < 0x80 {
        return 0;
    }
    let (mut units, mut count, mut rest) = ([MaybeUninit::uninit(); BATCH], 0, bytes);
    let tail = |byte: u8| u16::from(byte & 0x3F);
    while count < BATCH {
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
