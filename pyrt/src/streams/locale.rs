//! The encodings that CPython would choose from the environment.

use std::ffi::CStr;

use crate::global::Global;
use crate::start::refuse_to_start;
use crate::strings::Str;
use crate::strings::codecs::Codec;

#[derive(Clone)]
pub struct Encodings {
    /// Of files, and of the names that the system gives and takes.
    pub locale: Codec,
    /// As `open` spells it.
    locale_name: String,
    /// Of the standard streams.
    pub standard: Codec,
    /// The error handler of standard input and output.
    pub errors: String,
}

static CHOSEN: Global<Option<Encodings>> = Global::new(None);

pub fn environment(name: &str) -> Option<String> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(|value| value.to_string_lossy().into_owned())
}

pub fn encodings() -> Encodings {
    CHOSEN.with(|chosen| chosen.get_or_insert_with(choose).clone())
}

/// The encoding of a locale other than the plain one, if the system has that locale.
fn installed_encoding() -> Option<String> {
    // SAFETY: the name is a C string, and the answer is copied before its locale is freed.
    unsafe {
        let locale = libc::newlocale(libc::LC_CTYPE_MASK, c"".as_ptr(), std::ptr::null_mut());
        if locale.is_null() {
            return None;
        }
        let name = CStr::from_ptr(libc::nl_langinfo_l(libc::CODESET, locale)).to_string_lossy().into_owned();
        libc::freelocale(locale);
        Some(name)
    }
}

/// Ends the program, before it has done anything, at an encoding that it could not follow.
fn native(name: &str) -> Codec {
    Codec::native(name.bytes())
        .unwrap_or_else(|| refuse_to_start(&format!("the environment's encoding {name}")))
}

fn choose() -> Encodings {
    let name = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(environment).unwrap_or("C".into());
    let is_off = |name| environment(name).is_some_and(|value| value == "0");
    let is_plain_utf8 = ["C.UTF-8", "C.utf8"].contains(&name.as_str());
    let installed = if is_plain_utf8 || name == "C" || name == "POSIX" { None } else { installed_encoding() };
    let (locale_name, errors) = match installed {
        _ if environment("PYTHONUTF8").is_some_and(|value| value == "1") => {
            ("utf-8".into(), "surrogateescape")
        }
        Some(name) => (name, "strict"),
        None if is_plain_utf8 => ("UTF-8".into(), "surrogateescape"),
        // CPython takes the C locale for UTF-8, unless both of its ways to do so are turned off.
        None if !is_off("PYTHONUTF8") => ("utf-8".into(), "surrogateescape"),
        None if !is_off("PYTHONCOERCECLOCALE") && environment("LC_ALL").is_none() => {
            ("UTF-8".into(), "surrogateescape")
        }
        None => ("ANSI_X3.4-1968".into(), "surrogateescape"),
    };
    let wanted = environment("PYTHONIOENCODING").unwrap_or_default();
    let (encoding, handler) = wanted.split_once(':').unwrap_or((&wanted, ""));
    let errors = match (encoding, handler) {
        ("", "") => errors,
        (_, "") => "strict",
        (_, "namereplace") => refuse_to_start("the environment's error handler namereplace"),
        _ => handler,
    };
    let locale = native(&locale_name);
    let standard = if encoding.is_empty() { locale } else { native(encoding) };
    Encodings { locale, locale_name, standard, errors: errors.into() }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_locale_encoding() -> Str {
    encodings().locale_name.as_str().into()
}

/// The name under which CPython's registry has the encoding of the standard streams, or that of the locale.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_stream_codec_name(is_standard: bool) -> Str {
    match if is_standard { encodings().standard } else { encodings().locale } {
        Codec::Latin1 => "iso8859-1",
        Codec::Utf8Marked => "utf-8-sig",
        other => other.name(),
    }
    .into()
}
