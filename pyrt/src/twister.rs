//! MT19937, the generator behind `random`. The library holds the state, and draws from it inline.

use std::hash::{BuildHasher, RandomState};

use dashu_int::UBig;
use sha2::{Digest, Sha512};

use crate::ints::Int;
use crate::strings::Str;

const WORDS: usize = 624;
const TAP: usize = 397;

type State = [u32; WORDS];

/// Seeds from the 32-bit digits of a magnitude, as the reference `init_by_array` does.
#[unsafe(no_mangle)]
extern "C" fn pyrt_twister_seed(state: &mut State, seed: Int) {
    let seed = seed.view();
    let halves = seed.as_sign_words().1.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]);
    let mut key: Vec<u32> = halves.collect();
    key.resize(key.iter().rposition(|&digit| digit != 0).unwrap_or(0) + 1, 0);

    let spread = |word: u32, factor: u32| (word ^ word >> 30).wrapping_mul(factor);
    state[0] = 19_650_218;
    for at in 1..WORDS {
        state[at] = spread(state[at - 1], 1_812_433_253).wrapping_add(at as u32);
    }
    let mut at = 1;
    let mut stir = |factor: u32, addend: &dyn Fn(usize) -> u32| {
        state[at] = (state[at] ^ spread(state[at - 1], factor)).wrapping_add(addend(at));
        at += 1;
        if at == WORDS {
            (state[0], at) = (state[WORDS - 1], 1);
        }
    };
    for (position, digit) in key.iter().enumerate().cycle().take(WORDS.max(key.len())) {
        stir(1_664_525, &|_| digit.wrapping_add(position as u32));
    }
    for _ in 1..WORDS {
        stir(1_566_083_941, &|at| (at as u32).wrapping_neg());
    }
    state[0] = 1 << 31;
}

/// Replaces the state with its next 624 words.
#[unsafe(no_mangle)]
extern "C" fn pyrt_twister_refill(state: &mut State) {
    let twist = |upper: u32, lower: u32| {
        ((upper & 1 << 31) | (lower & !(1 << 31))) >> 1 ^ ((lower & 1).wrapping_neg() & 0x9908_B0DF)
    };
    for at in 0..WORDS - TAP {
        state[at] = state[at + TAP] ^ twist(state[at], state[at + 1]);
    }
    for at in WORDS - TAP..WORDS - 1 {
        state[at] = state[at + TAP - WORDS] ^ twist(state[at], state[at + 1]);
    }
    state[WORDS - 1] = state[TAP - 1] ^ twist(state[WORDS - 1], state[0]);
}

/// The seed that stands for these bytes: they and their SHA-512, as one number.
#[unsafe(no_mangle)]
extern "C" fn pyrt_twister_text_seed(data: Str) -> Int {
    UBig::from_be_bytes(&[data.bytes(), &Sha512::digest(data.bytes())[..]].concat()).into()
}

/// A seed that differs from call to call, and from run to run.
#[unsafe(no_mangle)]
extern "C" fn pyrt_twister_fresh_seed() -> Int {
    let hasher = RandomState::new();
    UBig::from_words(&[0, 1, 2, 3].map(|index| hasher.hash_one(index))).into()
}
