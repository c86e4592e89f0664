//! Hashes and compares *plain* values, which no code of the program's can have a say in, and finds them in dicts.

use std::cmp::Ordering;

use super::dicts::{keys, value_place};
use super::numbers::Number;
use super::prelude::*;

/// CPython's hash of an exact `str` that has been hashed before, an `int`, or a flat tuple of those.
#[inline(always)]
pub unsafe fn plain_hash(key: Obj) -> Option<isize> {
    if key.is(class!(ffi::PyTuple_Type)) { tuple_hash(key.tuple()) } else { simple_hash(key) }
}

#[inline(always)]
unsafe fn simple_hash(key: Obj) -> Option<isize> {
    if key.is(class!(ffi::PyUnicode_Type)) {
        return Some(*field(key, TEXT_HASH)).filter(|&hash| hash != -1);
    }
    // Two digits are below the modulus. No hash is -1.
    key.as_int().map(|value| value as isize - isize::from(value == -1))
}

/// A round of xxHash for each item.
#[inline(always)]
unsafe fn tuple_hash(items: &[Obj]) -> Option<isize> {
    const PRIMES: [u64; 3] = [11400714785074694791, 14029467366897019727, 2870177450012600261];
    let mut state = PRIMES[2];
    for &item in items {
        let lane = (simple_hash(item)? as u64).wrapping_mul(PRIMES[1]);
        state = state.wrapping_add(lane).rotate_left(31).wrapping_mul(PRIMES[0]);
    }
    Some(state.wrapping_add(items.len() as u64 ^ PRIMES[2] ^ 3527539) as isize).filter(|&hash| hash != -1)
}

#[inline(always)]
pub unsafe fn are_equal_texts(left: Obj, right: Obj) -> Option<bool> {
    let (a, b) = (left.as_text()?, right.as_text()?);
    let differs_at_once =
        a.length != b.length || a.width != b.width || a.bytes().first() != b.bytes().first();
    Some(left == right || !differs_at_once && a.bytes() == b.bytes())
}

/// As a container compares its items, for which an object equals itself.
#[inline(always)]
pub unsafe fn are_equal_items(left: Obj, right: Obj) -> Option<bool> {
    if left == right {
        Some(true)
    } else if let Some((left, right)) = left.as_int().zip(right.as_int()) {
        Some(left == right)
    } else {
        are_equal_texts(left, right).or_else(|| order_of_tuples(left, right, 0).map(Ordering::is_eq))
    }
}

/// The order of two exact tuples, if plain items decide it.
#[inline(never)]
pub unsafe fn order_of_tuples(left: Obj, right: Obj, depth: u32) -> Option<Ordering> {
    const DEEPEST: u32 = 4;
    if !left.is(class!(ffi::PyTuple_Type)) || !right.is(class!(ffi::PyTuple_Type)) || depth > DEEPEST {
        return None;
    }
    for (&left, &right) in left.tuple().iter().zip(right.tuple().iter()).filter(|(left, right)| left != right)
    {
        let order = match left.as_text().zip(right.as_text()) {
            Some((a, b)) => (a.width == 1 && b.width == 1).then(|| a.bytes().cmp(b.bytes()))?,
            None if left.is(class!(ffi::PyTuple_Type)) => order_of_tuples(left, right, depth + 1)?,
            None => Number::object(left).plain().order(Number::object(right).plain())?,
        };
        if order.is_ne() {
            return Some(order);
        }
    }
    Some(left.size().cmp(&right.size()))
}

/// What a dict has for a key, borrowed, or null. `None` if only CPython can tell.
#[inline(always)]
pub unsafe fn look_up(dict: Obj, key: Obj) -> Option<Obj> {
    let (table, hash) = (keys(dict), plain_hash(key)?);
    let index = table
        .probe(hash as usize, |other| if other == key { Some(true) } else { are_equal_items(other, key) })?;
    Some(index.map_or(null_mut(), |index| *value_place(dict, index)))
}

/// The value, borrowed, or null with or without an exception.
#[inline(always)]
pub unsafe fn get(dict: Obj, key: Obj) -> Obj {
    look_up(dict, key).unwrap_or_else(|| ffi::PyDict_GetItemWithError(dict, key))
}

#[inline(always)]
pub unsafe fn set(dict: Obj, key: Obj, value: Obj) -> bool {
    match plain_hash(key) {
        Some(hash) => _PyDict_SetItem_KnownHash(dict, key, value, hash) == 0,
        None => ffi::PyDict_SetItem(dict, key, value) == 0,
    }
}
