//! The digits of floats and complex numbers.

use super::number::{Digits, push_number};
use super::{Raised, Spec, value_error, written};
use crate::floats;
use crate::strings::{Builder, Str};

/// Every float is exact with this many digits, so that more are zeros.
const EXACT_DIGITS: usize = 1100;

/// `value * 10 ** places`, rounded half to even, if machine integers can work it out.
fn scaled(value: f64, places: usize) -> Option<u64> {
    let bits = value.to_bits();
    let shift = 1075_u64.checked_sub(bits >> 52).filter(|shift| (1..128).contains(shift))?;
    let power = 10_u64.checked_pow(places.try_into().ok()?)?;
    let product = u128::from(bits & ((1 << 52) - 1) | 1 << 52) * u128::from(power);
    let (whole, rest, half) = (product >> shift, product & ((1 << shift) - 1), 1 << (shift - 1));
    (whole + u128::from(rest > half || rest == half && whole % 2 == 1)).try_into().ok()
}

/// Digits, and how many of them precede the point. That may be outside them, where zeros are implied.
struct Decimal {
    digits: Digits,
    point: isize,
}

impl Decimal {
    fn with_places(value: f64, places: usize) -> Self {
        let places = places.min(EXACT_DIGITS);
        let digits = match scaled(value, places) {
            Some(number) => Digits::from_slice(itoa::Buffer::new().format(number).as_bytes()),
            None => format!("{value:.places$}").bytes().filter(|&byte| byte != b'.').collect(),
        };
        Self { point: digits.len() as isize - places as isize, digits }
    }

    fn with_digits(value: f64, count: usize) -> Self {
        let text = format!("{value:.*e}", count.min(EXACT_DIGITS) - 1);
        let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
        let digits = mantissa.bytes().filter(|&byte| byte != b'.').collect();
        Self { digits, point: exponent.parse().unwrap_or(0) + 1 }
    }

    fn shortest(value: f64) -> Self {
        if value == 0.0 {
            return Self { digits: Digits::from_slice(b"0"), point: 1 };
        }
        let (digits, point) = floats::shortest_digits(value);
        Self { digits: Digits::from_slice(digits.as_ref()), point: point as isize }
    }

    /// How many digits are left without the zeros at the end.
    fn significant(&self) -> usize {
        self.digits.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1)
    }

    fn span(&self, range: std::ops::Range<isize>) -> impl Iterator<Item = u8> {
        range.map(|index| *self.digits.get(index as usize).unwrap_or(&b'0'))
    }
}

/// `keeps_point` says whether a whole number without a code ends in `.0`, as a float's does.
pub fn push_float(out: &mut Builder, spec: &Spec, mut value: f64, keeps_point: bool) -> Result<(), Raised> {
    if spec.precision.is_some_and(|precision| precision > i32::MAX as usize) {
        return value_error("precision too big");
    }
    let (code, is_upper) = (spec.letter().to_ascii_lowercase(), spec.letter().is_ascii_uppercase());
    if code == b'%' {
        value *= 100.0;
    }
    let mut is_negative = value.is_sign_negative() && !value.is_nan();
    let (mut whole, mut rest) = (Digits::new(), Digits::new());
    if value.is_finite() {
        let (mut decimal, places, has_exponent) = choose_digits(spec, code, value.abs(), keeps_point);
        is_negative &= !(spec.no_negative_zero && decimal.significant() == 0);
        let exponent = decimal.point - 1;
        if has_exponent {
            decimal.point = 1;
        }
        whole.extend(decimal.span(0.min(decimal.point - 1)..decimal.point));
        if places > 0 || spec.alternate {
            rest.push(b'.');
        }
        for (index, digit) in decimal.span(decimal.point..decimal.point + places as isize).enumerate() {
            if let Some(separator) = spec.fraction_grouping.filter(|_| index > 0 && index % 3 == 0) {
                rest.push(separator);
            }
            rest.push(digit);
        }
        if has_exponent {
            rest.extend_from_slice(format!("e{exponent:+03}").as_bytes());
        }
    } else {
        rest.extend_from_slice(if value.is_nan() { b"nan" } else { b"inf" });
    }
    if is_upper {
        rest.make_ascii_uppercase();
    } else if code == b'%' {
        rest.push(b'%');
    }
    push_number(out, spec, is_negative, b"", &whole, &rest);
    Ok(())
}

/// The digits, how many follow the point, and whether an exponent is shown.
fn choose_digits(spec: &Spec, code: u8, value: f64, keeps_point: bool) -> (Decimal, usize, bool) {
    let precision = spec.precision.unwrap_or(6);
    let keeps_point = keeps_point && code == 0;
    let is_shortest = code == 0 && spec.precision.is_none();
    let (decimal, most_whole) = match code {
        b'f' | b'%' => return (Decimal::with_places(value, precision), precision, false),
        b'e' => return (Decimal::with_digits(value, precision + 1), precision, true),
        _ if is_shortest => (Decimal::shortest(value), 16),
        _ => (Decimal::with_digits(value, precision.max(1)), precision.max(1) - usize::from(keeps_point)),
    };
    let has_exponent = decimal.point <= -4 || decimal.point > most_whole as isize;
    let shown = if spec.alternate && !is_shortest { precision.max(1) } else { decimal.significant() };
    let places = shown as isize - if has_exponent { 1 } else { decimal.point };
    (decimal, places.max((keeps_point && !has_exponent).into()) as usize, has_exponent)
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_float_format_spec(value: f64, spec: Str, class: Str) -> Str {
    written(|out| {
        let spec = Spec::parse(spec, class, 0, b'>')?;
        match spec.letter() {
            0 | b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'n' | b'%' => push_float(out, &spec, value, true),
            _ => spec.unknown_code(class),
        }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_complex_format_spec(real: f64, imaginary: f64, spec: Str, class: Str) -> Str {
    written(|out| {
        let spec = Spec::parse(spec, class, 0, b'>')?;
        if !b"\0eEfFgGn".contains(&spec.letter()) {
            return spec.unknown_code(class);
        } else if spec.fill == u32::from(b'0') {
            return value_error("Zero padding is not allowed in complex format specifier");
        } else if spec.align == b'=' {
            return value_error("'=' alignment flag is not allowed in complex format specifier");
        }
        let mut part = Spec { width: 0, ..spec };
        let has_real = spec.code != 0 || real.to_bits() != 0;
        let (open, close) = if spec.code == 0 && has_real { ("(", "j)") } else { ("", "j") };
        let mut body = Builder::new();
        body.push_str(open);
        if has_real {
            push_float(&mut body, &part, real, false)?;
            part.sign = Some(b'+');
        }
        push_float(&mut body, &part, imaginary, false)?;
        body.push_str(close);
        spec.push_padded(out, body.text().len(), |out| out.push_text(body.text()));
        Ok(())
    })
}
