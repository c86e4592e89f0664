//! Stable sorting of ints, floats and strings, whose comparisons no program can see.
//!
//! Each key gets a 64-bit *rank* that never contradicts its order. Ranks and positions are packed into single
//! words, which sort much faster than keys that need a comparator.
//!
//! Each entry point takes `2 * count` words. The first half holds the keys, borrowed. The second half
//! receives their positions in sorted order.

use std::cmp::Ordering;
use std::slice;

use crate::abi;
use crate::ints::Int;
use crate::strings::{Str, Text};

const SIGN: u64 = 1 << 63;
/// Up to this many keys, insertion beats packing.
const FEW: usize = 12;

/// Compares the keys at two positions.
type Comparator<'a> = &'a dyn Fn(usize, usize) -> Ordering;

/// # Safety
/// `words` is as the module describes, and the keys are ints.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_order_ints(words: *mut u64, count: usize, descending: bool) {
    // SAFETY: the caller's promise.
    let (keys, order) = unsafe { halves(words, count) };
    if keys.iter().all(|&key| Int(key).small().is_some()) {
        keys.iter_mut().for_each(|key| *key ^= SIGN);
        return arrange(order, keys, descending, None);
    }
    let mut ranks: Vec<_> = keys.iter().map(|&key| float_rank(Int(key).view().to_f64().value())).collect();
    let compare = |left: usize, right: usize| Int(keys[left]).view().cmp(&Int(keys[right]).view());
    arrange(order, &mut ranks, descending, Some(&compare));
}

/// False if there is a NaN, whose place depends on which comparisons are made.
///
/// # Safety
/// `words` is as the module describes.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_order_floats(words: *mut u64, count: usize, descending: bool) -> bool {
    // SAFETY: the caller's promise.
    let (keys, order) = unsafe { halves(words, count) };
    if keys.iter().any(|&key| f64::from_bits(key).is_nan()) {
        return false;
    }
    keys.iter_mut().for_each(|key| *key = float_rank(f64::from_bits(*key)));
    arrange(order, keys, descending, None);
    true
}

/// # Safety
/// `words` is as the module describes, and the keys are strings.
#[unsafe(no_mangle)]
unsafe extern "C" fn pyrt_order_strs(words: *mut u64, count: usize, descending: bool) {
    // SAFETY: the caller's promise.
    let (keys, order) = unsafe { halves(words, count) };
    if keys.iter().all(|&key| key & abi::TAG_MASK == abi::SHORT_STR_TAG) {
        // The first character becomes the highest byte, and the length the lowest.
        keys.iter_mut().for_each(|key| *key = key.rotate_right(8).swap_bytes());
        return arrange(order, keys, descending, None);
    }
    let first = Str(keys[0]);
    let shared = keys.iter().fold(first.text().len(), |shared, &key| {
        if shared == 0 {
            return 0;
        }
        let key = Str(key);
        let pairs = first.text().points().zip(key.text().points());
        pairs.take(shared).take_while(|(left, right)| left == right).count()
    });
    let mut ranks: Vec<_> = keys.iter().map(|&key| text_rank(Str(key).text().skip(shared))).collect();
    let compare = |left: usize, right: usize| Str(keys[left]).text().compare(Str(keys[right]).text());
    arrange(order, &mut ranks, descending, Some(&compare));
}

/// # Safety
/// `words` points to `2 * count` words that nothing else uses, and `count` is not zero.
unsafe fn halves<'a>(words: *mut u64, count: usize) -> (&'a mut [u64], &'a mut [u64]) {
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts_mut(words, count * 2) }.split_at_mut(count)
}

fn float_rank(value: f64) -> u64 {
    // Adding zero turns -0.0 into 0.0.
    let bits = (value + 0.0).to_bits();
    if bits & SIGN == 0 { bits | SIGN } else { !bits }
}

/// A byte for each of the first eight characters, up to one that needs more.
fn text_rank(text: Text) -> u64 {
    if let Some(&eight) = text.as_ascii().and_then(|ascii| ascii.as_bytes().first_chunk()) {
        return u64::from_be_bytes(eight);
    }
    let mut bytes = [0; 8];
    for (byte, point) in bytes.iter_mut().zip(text.points()) {
        *byte = point.min(0xFF) as u8;
        if *byte == 0xFF {
            break;
        }
    }
    u64::from_be_bytes(bytes)
}

/// `tiebreak` is needed if unequal keys can have equal ranks.
fn arrange(order: &mut [u64], ranks: &mut [u64], descending: bool, tiebreak: Option<Comparator>) {
    order.iter_mut().zip(0..).for_each(|(slot, position)| *slot = position);
    if !descending {
        if tiebreak.is_none() && ranks.is_sorted() {
            return;
        }
        return sort_positions(order, ranks, tiebreak);
    }
    ranks.iter_mut().for_each(|rank| *rank = !*rank);
    match tiebreak {
        Some(compare) => sort_positions(order, ranks, Some(&|left, right| compare(right, left))),
        None => sort_positions(order, ranks, None),
    }
}

/// Sorts positions that are in ascending order.
fn sort_positions(positions: &mut [u64], ranks: &[u64], tiebreak: Option<Comparator>) {
    let rank = |position: u64| ranks[position as usize];
    let (least, greatest) = positions
        .iter()
        .fold((u64::MAX, 0), |(least, greatest), &it| (least.min(rank(it)), greatest.max(rank(it))));
    if least == greatest && tiebreak.is_none() {
        return;
    }
    if least == greatest || positions.len() <= FEW {
        return positions.sort_by(|&left, &right| {
            let compare = || tiebreak.map_or(Ordering::Equal, |it| it(left as usize, right as usize));
            rank(left).cmp(&rank(right)).then_with(compare)
        });
    }
    let position_bits = usize::BITS - ranks.len().leading_zeros();
    let lost_bits = position_bits.saturating_sub((greatest - least).leading_zeros());
    positions.iter_mut().for_each(|it| *it |= (rank(*it) - least) >> lost_bits << position_bits);
    positions.sort_unstable();
    let mask = (1 << position_bits) - 1;
    if lost_bits == 0 && tiebreak.is_none() {
        return positions.iter_mut().for_each(|it| *it &= mask);
    }
    for group in positions.chunk_by_mut(|left, right| (left ^ right) <= mask) {
        group.iter_mut().for_each(|it| *it &= mask);
        if group.len() > 1 {
            sort_positions(group, ranks, tiebreak);
        }
    }
}
