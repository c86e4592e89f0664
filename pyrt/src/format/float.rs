//! The digits of floats and complex numbers.

use super::number::push_number;
use super::{Raised, Spec, value_error, written};
use crate::floats;
use crate::strings::{Builder, Bytes, Str};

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
#[derive(Default)]
struct Decimal {
    digits: Bytes,
    point: isize,
}

impl Decimal {
    fn set_scaled(&mut self, number: u64, places: usize) {
        self.digits.extend(itoa::Buffer::new().format(number).as_bytes());
        self.point = self.digits.len() as isize - places as isize;
    }

    fn set_digits_of(&mut self, text: &str) {
        text.split('.').for_each(|part| self.digits.extend(part.as_bytes()));
    }

    fn round_to_places(&mut self, value: f64, places: usize) {
        let places = places.min(EXACT_DIGITS);
        if let Some(number) = scaled(value, places) {
            return self.set_scaled(number, places);
        }
        self.set_digits_of(&format!("{value:.places$}"));
        self.point = self.digits.len() as isize - places as isize;
    }

    fn round_to_digits(&mut self, value: f64, count: usize) {
        if (1.0..1e18).contains(&value)
            && let Some(places) = count.checked_sub((value as u64).ilog10() as usize + 1)
            && let Some(number) = scaled(value, places)
        {
            // Rounding up may add a digit, but that is a zero.
            return self.set_scaled(number, places);
        }
        let text = format!("{value:.*e}", count.min(EXACT_DIGITS) - 1);
        let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
        self.set_digits_of(mantissa);
        self.point = exponent.parse().unwrap_or(0) + 1;
    }

    fn set_shortest(&mut self, value: f64) {
        let (digits, point) = floats::shortest_digits(value);
        self.set_digits_of(&digits);
        self.point = point as isize;
    }

    /// How many digits are left without the zeros at the end.
    fn significant(&self) -> usize {
        self.digits.iter().rposition(|&digit| digit != b'0').map_or(0, |last| last + 1)
    }

    #[inline]
    fn copy_span(&self, start: isize, count: usize, out: &mut Bytes) {
        for (digit, index) in out.grow(count).iter_mut().zip(start..) {
            *digit = *self.digits.get(index as usize).unwrap_or(&b'0');
        }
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
    let (mut whole, mut rest) = (Bytes::default(), Bytes::default());
    if value.is_finite() {
        let mut decimal = Decimal::default();
        let (places, has_exponent) = choose_digits(&mut decimal, spec, value.abs(), keeps_point);
        is_negative &= !(spec.no_negative_zero && decimal.significant() == 0);
        let point = if has_exponent { 1 } else { decimal.point };
        decimal.copy_span(0.min(point - 1), point.max(1) as usize, &mut whole);
        if places > 0 || spec.alternate {
            rest.push(b'.');
        }
        if let Some(separator) = spec.fraction_grouping {
            for done in (0..places).step_by(3) {
                rest.push_repeated(separator, done.min(1));
                decimal.copy_span(point + done as isize, (places - done).min(3), &mut rest);
            }
        } else {
            decimal.copy_span(point, places, &mut rest);
        }
        if has_exponent {
            let exponent = decimal.point - 1;
            rest.extend(if exponent < 0 { b"e-" } else { b"e+" });
            rest.push_repeated(b'0', (exponent.abs() < 10).into());
            rest.extend(itoa::Buffer::new().format(exponent.abs()).as_bytes());
        }
    } else {
        rest.extend(if value.is_nan() { b"nan" } else { b"inf" });
    }
    if is_upper {
        rest.make_ascii_uppercase();
    } else if code == b'%' {
        rest.push(b'%');
    }
    push_number(out, spec, is_negative, b"", &whole, &rest);
    Ok(())
}

/// Fills in the digits. Gives how many follow the point, and whether an exponent is shown.
fn choose_digits(decimal: &mut Decimal, spec: &Spec, value: f64, keeps_point: bool) -> (usize, bool) {
    let (code, precision) = (spec.letter().to_ascii_lowercase(), spec.precision.unwrap_or(6));
    let keeps_point = keeps_point && code == 0;
    let is_shortest = code == 0 && spec.precision.is_none();
    match code {
        b'f' | b'%' => decimal.round_to_places(value, precision),
        b'e' => decimal.round_to_digits(value, precision + 1),
        _ if is_shortest => decimal.set_shortest(value),
        _ => decimal.round_to_digits(value, precision.max(1)),
    }
    if matches!(code, b'f' | b'%' | b'e') {
        return (precision, code == b'e');
    }
    let most_whole = if is_shortest { 16 } else { precision.max(1) - usize::from(keeps_point) };
    let has_exponent = decimal.point <= -4 || decimal.point > most_whole as isize;
    let shown = if spec.alternate && !is_shortest { precision.max(1) } else { decimal.significant() };
    let places = shown as isize - if has_exponent { 1 } else { decimal.point };
    (places.max((keeps_point && !has_exponent).into()) as usize, has_exponent)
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
