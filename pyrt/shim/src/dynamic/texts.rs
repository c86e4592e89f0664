//! Converts `str` and `bytes`, and remembers the copies that are likely to be wanted again.

use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use pyrt::abi::{self, Header};
use pyrt::global::Global;
use pyrt::strings::{Builder, Owned, Str, Text};

use super::objects::{Object, services};
use super::operands::allocated;
use super::python;
use crate::values::to_python_str;

const LITERAL_BITS: u32 = 8;
/// A scanner passes the same long text with every token, and must not copy it each time.
const LONG: usize = 128;

struct Known {
    /// Holding it keeps its address from being reused, and its contents from being appended to.
    original: Owned,
    is_bytes: bool,
    copy: Object,
}

static LITERALS: Global<[Option<Known>; 1 << LITERAL_BITS]> = Global::new([const { None }; _]);
/// The most recently used comes first.
static LONG_TEXTS: Global<[Option<Known>; 4]> = Global::new([const { None }; _]);

/// `bytes` has one character for each byte.
pub fn to_python(text: Str, is_bytes: bool) -> Object {
    let convert = || match is_bytes {
        true => PyBytes::new(python(), text.bytes()).into(),
        false => allocated(to_python_str(python(), text)).into(),
    };
    let is_it = |slot: &Option<Known>| {
        slot.as_ref().is_some_and(|known| known.original.0 == text && known.is_bytes == is_bytes)
    };
    let fill = |slot: &mut Option<Known>| match slot {
        Some(known) if known.original.0 == text && known.is_bytes == is_bytes => known.copy.clone(),
        _ => slot.insert(Known { original: Owned(text.retained()), is_bytes, copy: convert() }).copy.clone(),
    };
    if may_be_literal(text) {
        LITERALS.with(|slots| fill(&mut slots[spread(text, LITERAL_BITS)]))
    } else if text.bytes().len() >= LONG {
        LONG_TEXTS.with(|slots| {
            let position = slots.iter().position(is_it).unwrap_or(slots.len() - 1);
            slots[..=position].rotate_right(1);
            fill(&mut slots[0])
        })
    } else {
        convert()
    }
}

pub fn forget_long() {
    drop(LONG_TEXTS.replace([const { None }; _]));
}

/// An index of this many bits, from the word alone.
#[inline(always)]
pub fn spread(text: Str, bits: u32) -> usize {
    (text.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - bits)) as usize
}

fn may_be_literal(text: Str) -> bool {
    // SAFETY: a `Str` that is a pointer is alive.
    !abi::is_pointer(text.0) || unsafe { (*(text.0 as *const Header)).count } > abi::CONSTANT_COUNT / 2
}

pub fn to_native(text: &Bound<PyString>) -> Str {
    // SAFETY: the text is alive, and its characters are copied at once.
    if let Some(latin1) = unsafe { (services().latin1)(text.as_ptr()).map(|bytes| &*bytes) } {
        return Str::new(Text::latin1(latin1));
    }
    if let Ok(utf8) = text.to_str() {
        return Str::from(utf8);
    }
    // It has a lone surrogate.
    let encode = python().get_type::<PyString>().getattr("encode");
    let wide = allocated(encode.and_then(|encode| encode.call1((text, "utf-32-le", "surrogatepass"))));
    let mut builder = Builder::new();
    for &point in wide.extract::<&[u8]>().unwrap_or_default().as_chunks().0 {
        builder.push(u32::from_le_bytes(point));
    }
    builder.finish()
}
