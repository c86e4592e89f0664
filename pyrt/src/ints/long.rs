//! Sums of long numbers, and their products with one word.
//!
//! These are what most programs do with big integers. Working in blocks keeps the carry in the processor's
//! flag, which takes half the time of dashu's word-by-word loops.

use std::mem::MaybeUninit;

use dashu_int::{IBig, Sign};

use crate::global::Global;

const BLOCK: usize = 8;
/// The lengths, in words, that gain from blocks and for which keeping `SCRATCH` is no burden.
const LENGTHS: std::ops::Range<usize> = 2 * BLOCK..1 << 17;

static SCRATCH: Global<Vec<u64>> = Global::new(Vec::new());

type Output = [MaybeUninit<u64>];

/// `fill` writes every word that it is given, and returns the one above them.
fn build(sign: Sign, length: usize, fill: impl FnOnce(&mut Output) -> u64) -> IBig {
    SCRATCH.with(|words| {
        words.clear();
        words.reserve(length + 1);
        let top = fill(&mut words.spare_capacity_mut()[..length]);
        // SAFETY: `fill` has written this many words.
        unsafe { words.set_len(length) };
        words.push(top);
        IBig::from_sign_words(sign, words)
    })
}

pub fn multiply(left: &IBig, right: &IBig) -> IBig {
    let (words, factor) = match (left.as_sign_words().1, right.as_sign_words().1) {
        (words, &[factor]) | (&[factor], words) if LENGTHS.contains(&words.len()) => (words, factor),
        _ => return left * right,
    };
    build(left.sign() * right.sign(), words.len(), |output| {
        let ((blocks, rest), (outputs, last_outputs)) = (words.as_chunks::<4>(), output.as_chunks_mut::<4>());
        let mut above = 0;
        for (block, output) in blocks.iter().zip(outputs) {
            let mut carry = false;
            for ((low, high), output) in
                block.map(|word| word.carrying_mul(factor, 0)).into_iter().zip(output)
            {
                let sum;
                (sum, carry) = low.carrying_add(above, carry);
                output.write(sum);
                above = high;
            }
            above += u64::from(carry);
        }
        for (word, output) in rest.iter().zip(last_outputs) {
            let low;
            (low, above) = word.carrying_mul(factor, above);
            output.write(low);
        }
        above
    })
}

/// `left + right`, or `left - right` if `sign` is negative.
pub fn add(left: &IBig, right: &IBig, sign: Sign) -> IBig {
    let (mut larger, mut smaller) = (left.as_sign_words(), right.as_sign_words());
    if !LENGTHS.contains(&larger.1.len()) || !LENGTHS.contains(&smaller.1.len()) {
        return if sign == Sign::Positive { left + right } else { left - right };
    }
    smaller.0 *= sign;
    let order = larger.1.len().cmp(&smaller.1.len());
    if order.then_with(|| larger.1.iter().rev().cmp(smaller.1.iter().rev())).is_lt() {
        (larger, smaller) = (smaller, larger);
    }
    build(larger.0, larger.1.len(), |output| {
        if larger.0 == smaller.0 {
            ripple(larger.1, smaller.1, output, u64::carrying_add)
        } else {
            ripple(larger.1, smaller.1, output, u64::borrowing_sub)
        }
    })
}

/// Gives the last carry.
fn ripple(
    longer: &[u64],
    shorter: &[u64],
    output: &mut Output,
    step: impl Fn(u64, u64, bool) -> (u64, bool),
) -> u64 {
    let mut carry = false;
    let mut put = |output: &mut MaybeUninit<u64>, left, right| {
        let word;
        (word, carry) = step(left, right, carry);
        output.write(word);
    };
    let blocks = longer.as_chunks::<BLOCK>().0.iter().zip(shorter.as_chunks::<BLOCK>().0);
    for ((left, right), output) in blocks.zip(output.as_chunks_mut::<BLOCK>().0) {
        (0..BLOCK).for_each(|at| put(&mut output[at], left[at], right[at]));
    }
    for at in shorter.len() / BLOCK * BLOCK..longer.len() {
        put(&mut output[at], longer[at], shorter.get(at).copied().unwrap_or(0));
    }
    carry.into()
}
