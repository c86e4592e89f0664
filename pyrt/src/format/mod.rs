//! The format-spec language, `%` formatting and `str.format` templates.

mod float;
mod number;
mod percent;
mod spec;
mod template;

use spec::Spec;

use crate::errors::{self, ErrorKind};
use crate::strings::{Builder, Str};

/// An exception that has been made pending.
pub struct Raised;

#[cold]
fn raise<T>(kind: ErrorKind, message: &str) -> Result<T, Raised> {
    errors::fail(kind, message);
    Err(Raised)
}

#[cold]
fn value_error<T>(message: &str) -> Result<T, Raised> {
    raise(ErrorKind::ValueError, message)
}

/// What the action writes, unless it raises.
#[inline]
fn written(action: impl FnOnce(&mut Builder) -> Result<(), Raised>) -> Str {
    let mut out = Builder::new();
    action(&mut out).map_or(Str::EMPTY, |()| out.finish())
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_str_format_spec(string: Str, spec: Str, class: Str) -> Str {
    written(|out| {
        let spec = Spec::parse(spec, class, b's', b'<')?;
        let forbidden = match spec {
            _ if spec.code != u32::from(b's') => return spec.unknown_code(class),
            Spec { sign: Some(b' '), .. } => "Space",
            Spec { sign: Some(_), .. } => "Sign",
            Spec { no_negative_zero: true, .. } => "Negative zero coercion (z)",
            Spec { alternate: true, .. } => "Alternate form (#)",
            Spec { align: b'=', .. } => "'=' alignment",
            _ => {
                spec.push_truncated(out, string.text());
                return Ok(());
            }
        };
        value_error(&format!("{forbidden} not allowed in string format specifier"))
    })
}
