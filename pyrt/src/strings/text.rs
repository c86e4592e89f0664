//! A borrowed run of code points.

use std::cmp::Ordering;
use std::ops::Range;

/// Code points of `1 << shift` bytes each. They need not be aligned, nor of the narrowest width.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) shift: u8,
    /// True only if every point is ASCII. It may be false even so.
    pub(super) known_ascii: bool,
}

impl<'a> Text<'a> {
    pub fn latin1(bytes: &'a [u8]) -> Self {
        Self { bytes, shift: 0, known_ascii: false }
    }

    pub fn ascii<T: AsRef<[u8]> + ?Sized>(text: &'a T) -> Self {
        debug_assert!(text.as_ref().is_ascii());
        Self { bytes: text.as_ref(), shift: 0, known_ascii: true }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.bytes.len() >> self.shift
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.bytes.is_empty()
    }

    #[inline]
    pub fn at(self, index: usize) -> u32 {
        match self.shift {
            0 => self.bytes[index].into(),
            1 => u16::from_le_bytes(self.bytes.as_chunks().0[index]).into(),
            _ => u32::from_le_bytes(self.bytes.as_chunks().0[index]),
        }
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<u32> {
        (index < self.len()).then(|| self.at(index))
    }

    /// The point at `index` if there is one and it is ASCII, else zero.
    #[inline]
    pub fn ascii_at(self, index: usize) -> u8 {
        self.get(index).filter(|&point| point < 0x80).unwrap_or(0) as u8
    }

    #[inline]
    pub fn slice(self, range: Range<usize>) -> Self {
        Self { bytes: &self.bytes[range.start << self.shift..range.end << self.shift], ..self }
    }

    #[inline]
    pub fn skip(self, count: usize) -> Self {
        self.slice(count..self.len())
    }

    #[inline]
    pub fn points(self) -> impl DoubleEndedIterator<Item = u32> + ExactSizeIterator + Clone + 'a {
        (0..self.len()).map(move |index| self.at(index))
    }

    /// The bytes, if each point takes one.
    #[inline]
    pub fn as_latin1(self) -> Option<&'a [u8]> {
        (self.shift == 0).then_some(self.bytes)
    }

    #[inline]
    pub fn as_ascii(self) -> Option<&'a str> {
        // SAFETY: ASCII is valid UTF-8.
        (self.shift == 0 && (self.known_ascii || self.bytes.is_ascii()))
            .then(|| unsafe { str::from_utf8_unchecked(self.bytes) })
    }

    /// A few two-byte points as Latin-1, and whether they are ASCII. It spares words a loop for each step.
    #[inline(always)]
    pub(super) fn narrowed(self) -> Option<(u128, bool)> {
        let (length, mut narrow, mut all) = (self.len(), 0_u128, 0);
        match length {
            1..4 => {
                for index in [0, length / 2, length - 1] {
                    narrow |= u128::from(self.at(index) << (8 * index));
                    all |= u64::from(self.at(index));
                }
            }
            4..=16 => {
                for start in [0, 4, 8, 12].map(|start: usize| start.min(length - 4)) {
                    let four = u64::from_le_bytes(*self.bytes[2 * start..].first_chunk()?);
                    let pairs = (four | four >> 8) & 0x0000_FFFF_0000_FFFF;
                    narrow |= u128::from((pairs | pairs >> 16) as u32) << (8 * start);
                    all |= four;
                }
            }
            _ => return None,
        }
        (all & 0xFF00_FF00_FF00_FF00 == 0).then_some((narrow, all & 0x0080_0080_0080_0080 == 0))
    }

    /// How many points at the start are ASCII, counted in whole groups of eight bytes.
    #[inline]
    pub(super) fn ascii_run(self) -> usize {
        let high_bits: u64 =
            [0x8080_8080_8080_8080, 0xFF80_FF80_FF80_FF80, 0xFFFF_FF80_FFFF_FF80][usize::from(self.shift)];
        let is_ascii = |&&word: &&[u8; 8]| u64::from_le_bytes(word) & high_bits == 0;
        (self.bytes.as_chunks().0.iter().take_while(is_ascii).count() * 8) >> self.shift
    }

    /// A value that needs the same width as the greatest point, and is ASCII if that is.
    #[inline]
    pub(super) fn ceiling(self) -> u32 {
        match self.shift {
            _ if self.known_ascii => 0x7F,
            0 if self.bytes.is_ascii() => 0x7F,
            0 => 0xFF,
            1 => self.bytes.as_chunks().0.iter().fold(0, |all, &unit| all | u16::from_le_bytes(unit)).into(),
            _ => self.bytes.as_chunks().0.iter().fold(0, |all, &unit| all | u32::from_le_bytes(unit)),
        }
    }

    #[inline]
    pub fn equals(self, other: Text) -> bool {
        if self.shift == other.shift && self.bytes.len() <= 4 {
            self.bytes.len() == other.bytes.len() && self.bytes.iter().zip(other.bytes).all(|(a, b)| a == b)
        } else if self.shift == other.shift {
            self.bytes == other.bytes
        } else {
            self.len() == other.len() && self.points().eq(other.points())
        }
    }

    pub fn compare(self, other: Text) -> Ordering {
        if self.shift | other.shift == 0 {
            self.bytes.cmp(other.bytes)
        } else {
            self.points().cmp(other.points())
        }
    }

    /// Fills `target`, whose points take `1 << shift` bytes and are wide enough, with this text.
    #[inline]
    pub(super) fn copy_to(self, target: &mut [u8], shift: u8) {
        if shift == self.shift {
            copy_bytes(target, self.bytes);
        } else {
            self.convert_to(target, shift);
        }
    }

    fn convert_to(self, target: &mut [u8], shift: u8) {
        match (self.shift, shift) {
            (0, 1) => convert::<1, 2>(self.bytes, target),
            (0, _) => convert::<1, 4>(self.bytes, target),
            (1, 0) => convert::<2, 1>(self.bytes, target),
            (1, _) => convert::<2, 4>(self.bytes, target),
            (_, 0) => convert::<4, 1>(self.bytes, target),
            _ => convert::<4, 2>(self.bytes, target),
        }
    }
}

fn convert<const FROM: usize, const TO: usize>(source: &[u8], target: &mut [u8]) {
    for (from, to) in source.as_chunks::<FROM>().0.iter().zip(target.as_chunks_mut::<TO>().0) {
        let mut point = [0; 4];
        point[..FROM].copy_from_slice(from);
        to.copy_from_slice(&point[..TO]);
    }
}

/// `copy_from_slice`, without a call for the short lengths that most strings have.
#[inline]
pub(super) fn copy_bytes(target: &mut [u8], source: &[u8]) {
    #[inline(always)]
    fn both_ends<const N: usize>(target: &mut [u8], source: &[u8]) {
        let tail = source.len() - N;
        target[..N].copy_from_slice(&source[..N]);
        target[tail..].copy_from_slice(&source[tail..]);
    }
    let target = &mut target[..source.len()];
    match source.len() {
        0 => {}
        1 => target[0] = source[0],
        2..4 => both_ends::<2>(target, source),
        4..8 => both_ends::<4>(target, source),
        8..=16 => both_ends::<8>(target, source),
        17..=32 => both_ends::<16>(target, source),
        33..=64 => both_ends::<32>(target, source),
        _ => target.copy_from_slice(source),
    }
}

/// The width shift of text whose greatest point is this.
#[inline]
pub(super) fn shift_for(point: u32) -> u8 {
    u8::from(point > 0xFF) + u8::from(point > 0xFFFF)
}
