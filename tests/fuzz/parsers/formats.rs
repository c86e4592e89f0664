//! Format specs, `%` templates and `str.format` templates.

#![no_main]

use parsers::{Owned, has_raised};

const END: i64 = -1;

// SAFETY: these are the runtime's signatures, and every word that is passed below is of the type that it wants.
unsafe extern "C" {
    safe fn pyrt_int_format_spec(value: u64, spec: u64, class: u64) -> Owned;
    safe fn pyrt_float_format_spec(value: f64, spec: u64, class: u64) -> Owned;
    safe fn pyrt_complex_format_spec(real: f64, imaginary: f64, spec: u64, class: u64) -> Owned;
    safe fn pyrt_str_format_spec(value: u64, spec: u64, class: u64) -> Owned;
    safe fn pyrt_percent_start(template: u64) -> Owned;
    safe fn pyrt_percent_next(state: u64) -> i64;
    safe fn pyrt_percent_key(state: u64) -> Owned;
    safe fn pyrt_percent_star(state: u64, value: i64);
    safe fn pyrt_percent_text(state: u64, text: u64);
    safe fn pyrt_percent_int(state: u64, value: u64);
    safe fn pyrt_percent_float(state: u64, value: f64);
    safe fn pyrt_percent_unknown(state: u64, is_bytes: bool);
    safe fn pyrt_percent_result(state: u64) -> Owned;
    safe fn pyrt_template_start(template: u64) -> Owned;
    safe fn pyrt_template_field(state: u64) -> i64;
    safe fn pyrt_template_accessor(state: u64) -> i64;
    safe fn pyrt_template_conversion(state: u64) -> u64;
    safe fn pyrt_template_enter(state: u64) -> bool;
    safe fn pyrt_template_spec(state: u64) -> Owned;
    safe fn pyrt_template_put(state: u64, text: u64);
    safe fn pyrt_template_leave(state: u64) -> Owned;
}

fn checked<T>(result: T) -> Option<T> {
    (!has_raised()).then_some(result)
}

fn percent(state: u64, int: &Owned, float: f64, text: &Owned) -> Option<Owned> {
    loop {
        match checked(pyrt_percent_next(state))? {
            END => return Some(pyrt_percent_result(state)),
            -2 => drop(pyrt_percent_key(state)),
            -3 => pyrt_percent_star(state, i64::from(float.to_bits() as i8)),
            letter => match u8::try_from(letter) {
                Ok(b's' | b'r' | b'a' | b'c') => pyrt_percent_text(state, text.0),
                Ok(b'd' | b'i' | b'u' | b'o' | b'x' | b'X') => pyrt_percent_int(state, int.0),
                Ok(b'e' | b'E' | b'f' | b'F' | b'g' | b'G') => pyrt_percent_float(state, float),
                _ => pyrt_percent_unknown(state, false),
            },
        }
        checked(())?;
    }
}

fn template(state: u64) -> Option<Owned> {
    while checked(pyrt_template_field(state))? != END {
        while checked(pyrt_template_accessor(state))? != END {}
        checked(pyrt_template_conversion(state))?;
        let is_nested = checked(pyrt_template_enter(state))?;
        let spec = if is_nested { template(state)? } else { pyrt_template_spec(state) };
        pyrt_template_put(state, spec.0);
    }
    Some(pyrt_template_leave(state))
}

libfuzzer_sys::fuzz_target!(|input: (i128, f64, &str)| {
    let (int, float, source) = (Owned::int(input.0), input.1, input.2);
    // A width of millions is valid, and only slow. One of twenty digits is an error.
    let is_too_long =
        |digits: &str| digits.len() >= 20 && digits.bytes().all(|digit| matches!(digit, b'1'..=b'9'));
    if source.split(|letter: char| !letter.is_numeric()).any(|it| it.chars().count() > 4 && !is_too_long(it))
    {
        return;
    }
    let (text, class) = (Owned::text(source), Owned::text("class"));
    checked(pyrt_int_format_spec(int.0, text.0, class.0));
    checked(pyrt_float_format_spec(float, text.0, class.0));
    checked(pyrt_complex_format_spec(float, -float, text.0, class.0));
    checked(pyrt_str_format_spec(text.0, text.0, class.0));
    percent(pyrt_percent_start(text.0).0, &int, float, &text);
    template(pyrt_template_start(text.0).0);
});
