//! Testing sixteen bytes at once. Each test gives one bit per byte.

use super::text::copy_bytes;

pub const SIZE: usize = 16;

#[derive(Clone, Copy)]
pub struct Block([u8; SIZE]);

impl Block {
    /// The bytes from `start`, with a letter in the place of any past the end.
    #[inline(always)]
    pub fn at(bytes: &[u8], start: usize) -> Self {
        if let Some(&whole) = bytes[start..].first_chunk() {
            return Self(whole);
        }
        let mut padded = [b'a'; SIZE];
        match bytes.last_chunk() {
            Some(&last) => {
                let missing = 8 * (start + SIZE - bytes.len()) as u32;
                let padding = u128::from_le_bytes(padded).unbounded_shl(128 - missing);
                padded = (u128::from_le_bytes(last).unbounded_shr(missing) | padding).to_le_bytes();
            }
            None => copy_bytes(&mut padded, &bytes[start..]),
        }
        Self(padded)
    }

    /// The whole blocks of these bytes.
    #[inline(always)]
    pub fn each(bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.as_chunks().0.iter().map(|&whole| Self(whole))
    }

    #[inline(always)]
    pub fn equal_to(self, byte: u8) -> u32 {
        self.test::<true>(byte)
    }

    /// The bytes that are below an ASCII `limit`, or are not ASCII.
    #[inline(always)]
    pub fn outside(self, limit: u8) -> u32 {
        self.test::<false>(limit)
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn test<const EQUAL: bool>(self, byte: u8) -> u32 {
        use std::arch::x86_64::{
            _mm_cmpeq_epi8, _mm_cmplt_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi8,
        };
        // SAFETY: every x86-64 has SSE2, and the load is of a whole array.
        unsafe {
            let (found, wanted) = (_mm_loadu_si128(self.0.as_ptr().cast()), _mm_set1_epi8(byte as i8));
            _mm_movemask_epi8(if EQUAL {
                _mm_cmpeq_epi8(found, wanted)
            } else {
                _mm_cmplt_epi8(found, wanted)
            }) as u32
        }
    }

    #[cfg(not(target_arch = "x86_64"))]
    #[inline(always)]
    fn test<const EQUAL: bool>(self, byte: u8) -> u32 {
        let passes = |found: u8| if EQUAL { found == byte } else { (found as i8) < byte as i8 };
        self.0.iter().rev().fold(0, |all, &found| all << 1 | u32::from(passes(found)))
    }
}

/// The bits for the lowest byte of each point.
#[inline(always)]
pub fn point_starts(shift: u8) -> u32 {
    [0xFFFF, 0x5555, 0x1111][usize::from(shift)]
}

/// The positions of the bits that are set, lowest first.
#[inline(always)]
pub fn set_bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
