//! `int`: the slow paths of the operators, and everything that needs big integers.

mod arithmetic;
mod convert;
mod long;
mod text;
mod theory;

use std::borrow::Cow;

pub use convert::{divide_nearest, divide_to_float, scaled_to_float};
use dashu_int::{IBig, Sign, UBig};
pub use text::exceeds_digit_limit;
pub(crate) use text::{plain_ascii, without_underscores};

use crate::abi::{self, BigIntHeader, Header};
use crate::memory;

/// In bytes. The usual reserve has room for the copies of such an `int`.
const LARGEST_UNCOVERED: usize = 256 << 10;

#[repr(C)]
struct BigInt {
    header: BigIntHeader,
    value: IBig,
}

/// A counted word that is a live `int`. Copying it does not change the count.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Int(pub u64);

impl Int {
    pub const ZERO: Self = Self(1);

    #[inline]
    pub fn small(self) -> Option<i64> {
        (self.0 & 1 == 1).then_some(self.0 as i64 >> 1)
    }

    #[inline]
    fn map<'a, T>(&'a self, small: impl FnOnce(i64) -> T, big: impl FnOnce(&'a BigInt) -> T) -> T {
        // SAFETY: an `int` that is not small points to a live `BigInt`.
        self.small().map_or_else(|| big(unsafe { &*(self.0 as *const BigInt) }), small)
    }

    #[inline]
    pub fn view(&self) -> Cow<'_, IBig> {
        self.map(|small| Cow::Owned(small.into()), |big| Cow::Borrowed(&big.value))
    }

    /// The value, if two words hold it with room for its sign.
    #[inline(always)]
    fn wide(self) -> Option<i128> {
        self.map(
            |small| Some(small.into()),
            |big| {
                let magnitude = match *big.value.as_sign_words().1 {
                    [low] => i128::from(low),
                    [low, high @ ..0x8000_0000_0000_0000] => i128::from(high) << 64 | i128::from(low),
                    _ => return None,
                };
                Some(if big.header.clamped < 0 { -magnitude } else { magnitude })
            },
        )
    }

    #[inline(never)]
    fn from_wide(value: i128) -> Self {
        i64::try_from(value).ok().and_then(abi::small_int).map_or_else(|| Self::boxed(value.into()), Self)
    }

    fn low(self) -> u64 {
        self.map(|small| small as u64, |big| big.header.low)
    }

    /// The value if it is small, else the least or greatest word.
    fn clamped(self) -> i64 {
        self.map(|small| small, |big| big.header.clamped)
    }

    fn is_negative(self) -> bool {
        self.clamped() < 0
    }

    fn magnitude(self) -> UBig {
        self.view().into_owned().into_parts().1
    }

    #[inline(always)]
    fn boxed(value: IBig) -> Self {
        let object = memory::allocate(size_of::<BigInt>()).cast::<BigInt>();
        let header = Header { count: 1, layout: abi::BIG_INT_LAYOUT };
        let (sign, words) = value.as_sign_words();
        if size_of_val(words) > LARGEST_UNCOVERED {
            // Arithmetic can copy both of its operands.
            memory::reserve::cover(2 * size_of_val(words));
        }
        let header = match sign {
            Sign::Positive => BigIntHeader { header, low: words[0], clamped: i64::MAX },
            Sign::Negative => BigIntHeader { header, low: words[0].wrapping_neg(), clamped: i64::MIN },
        };
        // SAFETY: the block is new, aligned and large enough.
        unsafe { object.write(BigInt { header, value }) };
        Self(object as u64)
    }
}

impl From<IBig> for Int {
    #[inline]
    fn from(value: IBig) -> Self {
        i64::try_from(&value).ok().and_then(abi::small_int).map_or_else(|| Self::boxed(value), Self)
    }
}

impl From<UBig> for Int {
    fn from(value: UBig) -> Self {
        IBig::from(value).into()
    }
}

impl From<i64> for Int {
    #[inline]
    fn from(value: i64) -> Self {
        abi::small_int(value).map_or_else(|| Self::boxed(value.into()), Self)
    }
}

impl From<u64> for Int {
    #[inline]
    fn from(value: u64) -> Self {
        i64::try_from(value).map_or_else(|_| Self::boxed(value.into()), Self::from)
    }
}

/// A copy of the value of an `int`.
pub fn to_big(word: u64) -> IBig {
    Int(word).view().into_owned()
}

/// An owned word.
pub fn from_big(value: IBig) -> u64 {
    Int::from(value).0
}

/// # Safety
/// The object is a big `int` with no references left.
pub unsafe fn free(object: *mut Header) {
    // SAFETY: the caller gives up the object, which `Int::boxed` made.
    unsafe {
        object.cast::<BigInt>().drop_in_place();
        memory::free(object.cast(), size_of::<BigInt>());
    }
}

/// The number of bits in the magnitude.
fn bit_length(value: &IBig) -> usize {
    let words = value.as_sign_words().1;
    words.last().map_or(0, |top| words.len() * 64 - top.leading_zeros() as usize)
}
