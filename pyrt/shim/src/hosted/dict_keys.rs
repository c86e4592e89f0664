//! Reads the table of one of CPython's dicts, which is the same in every supported version.
//!
//! # Safety
//! The GIL is held, and each key and name is alive.

#![allow(unsafe_op_in_unsafe_fn, reason = "see the contract above")]

use super::abi::{KEYS_INDICES, KEYS_VERSION, TEXT_HASH};

type Obj = *mut pyo3::ffi::PyObject;

/// The start of a dict's table. The hash indices follow, and then the entries.
#[repr(C)]
pub struct Keys {
    references: isize,
    log_size: u8,
    log_index_bytes: u8,
    /// Zero if a key may be other than an exact `str`.
    pub kind: u8,
    /// Zero, or a number that only copies of these keys share.
    pub version: u32,
    usable: isize,
    pub used: usize,
}

const _: () =
    assert!(size_of::<Keys>() == KEYS_INDICES && std::mem::offset_of!(Keys, version) == KEYS_VERSION);

impl Keys {
    /// The key and the value of an entry. Its hash comes before them, unless every key is a `str`.
    #[inline(always)]
    pub unsafe fn entry(&mut self, index: usize) -> *mut [Obj; 2] {
        let entries = (&raw mut *self).add(1).byte_add(1 << self.log_index_bytes);
        entries.byte_add(if self.kind == 0 { 24 * index + 8 } else { 16 * index }).cast()
    }

    /// The number of the entry with this hash whose key `is_wanted`, if there is one. `None` if that cannot say.
    #[inline(always)]
    pub unsafe fn probe(
        &mut self,
        hash: usize,
        is_wanted: impl Fn(Obj) -> Option<bool>,
    ) -> Option<Option<usize>> {
        const EMPTY: isize = -1;
        let indices = (&raw mut *self).add(1);
        let (mut probe, mut perturbation) = (hash, hash);
        loop {
            probe &= (1 << self.log_size) - 1;
            let index: isize = match self.log_size {
                ..8 => indices.cast::<i8>().add(probe).read().into(),
                8..16 => indices.cast::<i16>().add(probe).read().into(),
                16..32 => indices.cast::<i32>().add(probe).read() as isize,
                _ => return None,
            };
            if index >= 0 {
                let entry = self.entry(index as usize);
                let own_hash =
                    if self.kind == 0 { *entry.cast::<usize>().sub(1) } else { text_hash((*entry)[0]) };
                if own_hash == hash && is_wanted((*entry)[0])? {
                    return Some(Some(index as usize));
                }
            } else if index == EMPTY {
                return Some(None);
            }
            perturbation >>= 5;
            probe = probe.wrapping_mul(5).wrapping_add(perturbation).wrapping_add(1);
        }
    }

    /// The same for an interned name.
    #[inline(always)]
    pub unsafe fn find(&mut self, name: Obj) -> Option<Option<usize>> {
        self.probe(text_hash(name), |key| (key == name).then_some(true))
    }
}

#[inline(always)]
unsafe fn text_hash(text: Obj) -> usize {
    text.byte_add(TEXT_HASH).cast::<usize>().read()
}
