//! Parsing ints and floats. What Rust's parsers also accept must have their value, and printing must round-trip.

#![no_main]

use parsers::{Owned, has_raised};

// SAFETY: these are the runtime's signatures, and every word that is passed below is of the type that it wants.
unsafe extern "C" {
    safe fn pyrt_number_text(text: u64) -> Owned;
    safe fn pyrt_int_parse(text: u64, base: u64) -> Owned;
    safe fn pyrt_int_is_literal(text: u64, base: u64, length_first: bool) -> bool;
    safe fn pyrt_int_repr(value: u64) -> Owned;
    safe fn pyrt_float_parse(text: u64) -> f64;
    safe fn pyrt_float_repr(value: f64) -> Owned;
    safe fn pyrt_float_from_hex(text: u64) -> f64;
    safe fn pyrt_float_to_hex(value: f64) -> Owned;
}

libfuzzer_sys::fuzz_target!(|input: (u8, f64, &str)| {
    let (base, float, source) = (input.0 % 37, input.1, input.2);
    let text = Owned::text(source);
    if base != 1 {
        let parsed = pyrt_int_parse(text.0, base.into());
        let is_literal = pyrt_int_is_literal(text.0, base.into(), false);
        if let Some(Ok(expected)) = (base > 1).then(|| i128::from_str_radix(source, base.into())) {
            assert!(is_literal);
            assert_eq!(pyrt_int_repr(parsed.0).read(), expected.to_string());
        }
    }
    let parsed = pyrt_float_parse(pyrt_number_text(text.0).0);
    if let Ok(expected) = source.parse::<f64>() {
        assert!(parsed.to_bits() == expected.to_bits() || expected.is_nan());
    }
    pyrt_float_from_hex(text.0);
    has_raised();
    if !float.is_nan() {
        assert_eq!(pyrt_float_parse(pyrt_float_repr(float).0).to_bits(), float.to_bits());
        assert_eq!(pyrt_float_from_hex(pyrt_float_to_hex(float).0).to_bits(), float.to_bits());
    }
});
