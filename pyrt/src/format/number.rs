//! Signs, grouping and padding of any number, and the digits of integers.

use super::{Raised, Spec, float, raise, value_error, written};
use crate::errors::ErrorKind;
use crate::ints::{self, Int};
use crate::strings::{Builder, Bytes, Str, Text};

/// Writes `sign prefix digits rest`. Only the digits are grouped, and zero padding counts as digits.
pub fn push_number(
    out: &mut Builder,
    spec: &Spec,
    is_negative: bool,
    prefix: &[u8],
    digits: &[u8],
    rest: &[u8],
) {
    let sign = if is_negative { Some(b'-') } else { spec.sign.filter(|&sign| sign != b'-') };
    let fixed = usize::from(sign.is_some()) + prefix.len() + rest.len();
    let separator = spec.grouping.filter(|_| !digits.is_empty());
    let group = if matches!(spec.letter(), b'b' | b'o' | b'x' | b'X') { 4 } else { 3 };
    let mut count = digits.len();
    let mut length = fixed + count;
    if separator.is_some() {
        if spec.align == b'=' && spec.fill == u32::from(b'0') {
            let room = spec.width.saturating_sub(fixed);
            count = count.max(room - room.saturating_sub(1) / (group + 1));
        }
        length = fixed + count + (count - 1) / group;
    }
    let push_head = |out: &mut Builder| sign.iter().chain(prefix).for_each(|&byte| out.push(byte));
    let push_body = |out: &mut Builder| {
        if let Some(separator) = separator {
            for left in (0..count).rev() {
                out.push(digits.len().checked_sub(left + 1).map_or(b'0', |index| digits[index]));
                if left > 0 && left % group == 0 {
                    out.push(separator);
                }
            }
        } else {
            out.push_text(Text::ascii(digits));
        }
        out.push_text(Text::ascii(rest));
    };
    if spec.align == b'=' {
        push_head(out);
        spec.push_padded(out, length, push_body);
    } else {
        spec.push_padded(out, length, |out| {
            push_head(out);
            push_body(out);
        });
    }
}

/// Writes an integer by a code of `bdoxX`, with at least so many digits.
pub fn push_integer(out: &mut Builder, spec: &Spec, value: Int, least_digits: usize) -> Result<(), Raised> {
    if let (Some(small), b'd', 0, None, None) =
        (value.small(), spec.letter(), least_digits, spec.sign, spec.grouping)
        && (small >= 0 || spec.align != b'=')
    {
        let mut decimal = itoa::Buffer::new();
        let text = Text::ascii(decimal.format(small));
        spec.push_padded(out, text.len(), |out| out.push_text(text));
        return Ok(());
    }
    let (bits, prefix): (u32, &[u8]) = match spec.letter() {
        b'b' => (1, b"0b"),
        b'o' => (3, b"0o"),
        b'x' => (4, b"0x"),
        b'X' => (4, b"0X"),
        _ => (0, b""),
    };
    let (mut digits, mut decimal) = (Bytes::default(), itoa::Buffer::new());
    let start =
        |digits: &mut Bytes, count: usize| digits.push_repeated(b'0', least_digits.saturating_sub(count));
    let is_negative = match value.small() {
        Some(small) if bits == 0 => {
            let text = decimal.format(small.unsigned_abs());
            start(&mut digits, text.len());
            digits.extend(text.as_bytes());
            small < 0
        }
        Some(small) => {
            let mut magnitude = small.unsigned_abs();
            let count = ((magnitude | 1).ilog2() / bits + 1) as usize;
            for digit in digits.grow(count.max(least_digits)).iter_mut().rev() {
                *digit = b"0123456789abcdef"[(magnitude & ((1 << bits) - 1)) as usize];
                magnitude >>= bits;
            }
            small < 0
        }
        None => {
            let big = value.view();
            if bits == 0 && ints::exceeds_digit_limit(&big) {
                return Err(Raised);
            }
            let text = big.in_radix(if bits == 0 { 10 } else { 1 << bits }).to_string();
            let magnitude = text.trim_start_matches('-');
            start(&mut digits, magnitude.len());
            digits.extend(magnitude.as_bytes());
            text.starts_with('-')
        }
    };
    if spec.letter() == b'X' {
        digits.make_ascii_uppercase();
    }
    push_number(out, spec, is_negative, if spec.alternate { prefix } else { b"" }, &digits, b"");
    Ok(())
}

fn push_character(out: &mut Builder, spec: &Spec, value: Int) -> Result<(), Raised> {
    if spec.sign.is_some() || spec.alternate {
        let what = if spec.sign.is_some() { "Sign" } else { "Alternate form (#)" };
        return value_error(&format!("{what} not allowed with integer format specifier 'c'"));
    }
    match i64::try_from(&*value.view()) {
        Ok(point @ 0..0x11_0000) => {
            spec.push_padded(out, 1, |out| out.push(point as u32));
            Ok(())
        }
        Ok(_) => raise(ErrorKind::OverflowError, "%c arg not in range(0x110000)"),
        Err(_) => raise(ErrorKind::OverflowError, "Python int too large to convert to C long"),
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_int_format_spec(value: Int, spec: Str, class: Str) -> Str {
    written(|out| {
        let spec = Spec::parse(spec, class, b'd', b'>')?;
        match spec.letter() {
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'%' => {
                let float = value.small().map_or_else(|| value.view().to_f64().value(), |small| small as f64);
                if float.is_infinite() {
                    return raise(ErrorKind::OverflowError, "int too large to convert to float");
                }
                float::push_float(out, &spec, float, true)
            }
            code if !matches!(code, b'b'..=b'd' | b'n' | b'o' | b'x' | b'X') => spec.unknown_code(class),
            _ if spec.precision.is_some() => value_error("Precision not allowed in integer format specifier"),
            _ if spec.no_negative_zero => {
                value_error("Negative zero coercion (z) not allowed in integer format specifier")
            }
            b'c' => push_character(out, &spec, value),
            _ => push_integer(out, &spec, value, 0),
        }
    })
}
