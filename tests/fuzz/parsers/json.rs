//! Scanning and quoting the strings of JSON.

#![no_main]

use parsers::Owned;

// SAFETY: these are the runtime's signatures, and every word that is passed below is a string.
unsafe extern "C" {
    safe fn pyrt_json_scan_string(text: u64, start: usize) -> usize;
    safe fn pyrt_json_quote(text: u64, only_ascii: bool) -> Owned;
}

libfuzzer_sys::fuzz_target!(|input: (usize, &str)| {
    let (letters, text) = (Vec::from_iter(input.1.chars()), Owned::text(input.1));
    let start = input.0 % (letters.len() + 1);
    let is_plain = |letter: &&char| !matches!(letter, '\0'..' ' | '"' | '\\');
    assert_eq!(
        pyrt_json_scan_string(text.0, start),
        start + letters[start..].iter().take_while(is_plain).count()
    );
    assert!(pyrt_json_quote(text.0, true).read().is_ascii());
    let is_unchanged = pyrt_json_quote(text.0, false).read() == format!("\"{}\"", input.1);
    assert_eq!(is_unchanged, letters.iter().all(|letter| is_plain(&letter)));
});
