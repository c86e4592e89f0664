//! Errors whose instances the library makes. An extern records one here and returns a telltale value.

use std::ops::Range;

use crate::errors::{self, ErrorKind};
use crate::global::Global;
use crate::strings::codecs::pyrt_unicode_error_place;
use crate::strings::{Owned, Str, Text};

pub enum Failure {
    Simple(ErrorKind, String),
    Os(i32),
    Unicode {
        is_decoding: bool,
        encoding: &'static str,
        object: Owned,
        range: Range<usize>,
        reason: &'static str,
    },
    Lookup(String),
    /// `io.UnsupportedOperation`
    Unsupported(&'static str),
    /// An `OSError` without a number, from a text file's `tell` or `seek`.
    Position(&'static str),
    /// A `UnicodeError` for a file that lacks the mark of UTF-16 or UTF-32.
    Unmarked(&'static str),
}

static LAST: Global<Option<Failure>> = Global::new(None);
/// The details of the latest `ErrorKind::Output`.
static OUTPUT: Global<Option<Failure>> = Global::new(None);

impl Failure {
    pub fn value(message: impl Into<String>) -> Self {
        Self::Simple(ErrorKind::ValueError, message.into())
    }

    pub fn last_os_error() -> Self {
        Self::Os(std::io::Error::last_os_error().raw_os_error().unwrap_or(0))
    }

    pub fn unicode(
        is_decoding: bool,
        encoding: &'static str,
        object: Text,
        range: Range<usize>,
        reason: &'static str,
    ) -> Self {
        Self::Unicode { is_decoding, encoding, object: Owned(Str::new(object)), range, reason }
    }

    /// The last line of a traceback, for a failure to write.
    pub fn summary(&self) -> String {
        match self {
            Self::Os(number) => {
                let class = match *number {
                    libc::EPERM | libc::EACCES => "PermissionError",
                    libc::EAGAIN => "BlockingIOError",
                    libc::EPIPE | libc::ESHUTDOWN => "BrokenPipeError",
                    libc::ECONNRESET => "ConnectionResetError",
                    libc::ETIMEDOUT => "TimeoutError",
                    libc::ECONNREFUSED => "ConnectionRefusedError",
                    _ => "OSError",
                };
                format!(
                    "{class}: [Errno {number}] {}",
                    Owned(pyrt_os_error_text((*number).into())).0.to_utf8()
                )
            }
            Self::Unicode { encoding, object, range, reason, .. } => {
                let place =
                    Owned(pyrt_unicode_error_place(object.0, range.start as i64, range.end as i64, false));
                format!("UnicodeEncodeError: '{encoding}' codec can't encode {}: {reason}", place.0.to_utf8())
            }
            Self::Simple(_, message) | Self::Lookup(message) => message.clone(),
            Self::Unsupported(message) | Self::Position(message) | Self::Unmarked(message) => {
                (*message).into()
            }
        }
    }

    /// The result of the action, or `telltale` with its failure recorded.
    #[inline]
    pub fn or<T>(telltale: T, action: impl FnOnce() -> Result<T, Self>) -> T {
        action().unwrap_or_else(|failure| {
            LAST.set(Some(failure));
            telltale
        })
    }
}

/// Ends the program at a name that only CPython knows. The compiler refuses programs that it sees may get here.
#[cold]
pub fn lacking(what: &str) -> ! {
    crate::streams::flush_all();
    eprintln!("pycc: {what} is not available in a compiled program");
    std::process::exit(70)
}

/// Numbered as in `_failure.py`; zero if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_failure_kind() -> i64 {
    LAST.with(|last| match last {
        None => 0,
        Some(Failure::Simple(..)) => 1,
        Some(Failure::Os(_)) => 2,
        Some(Failure::Unicode { is_decoding, .. }) => 3 + i64::from(*is_decoding),
        Some(Failure::Lookup(_)) => 5,
        Some(Failure::Unsupported(_)) => 6,
        Some(Failure::Position(_)) => 7,
        Some(Failure::Unmarked(_)) => 8,
    })
}

/// The error number, or one end of the faulty range.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_failure_number(is_end: bool) -> i64 {
    LAST.with(|last| match last {
        Some(Failure::Os(number)) => (*number).into(),
        Some(Failure::Unicode { range, .. }) => (if is_end { range.end } else { range.start }) as i64,
        _ => 0,
    })
}

/// The encoding, or the text that it failed on.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_failure_subject(is_object: bool) -> Str {
    LAST.with(|last| match last {
        Some(Failure::Unicode { object, .. }) if is_object => object.0.retained(),
        Some(Failure::Unicode { encoding, .. }) => Str::from(*encoding),
        _ => Str::EMPTY,
    })
}

/// Forgets the failure, and gives its message.
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_failure_take() -> Str {
    match LAST.replace(None) {
        Some(Failure::Os(number)) => pyrt_os_error_text(number.into()),
        Some(
            Failure::Unicode { reason, .. }
            | Failure::Unsupported(reason)
            | Failure::Position(reason)
            | Failure::Unmarked(reason),
        ) => reason.into(),
        Some(Failure::Simple(_, message) | Failure::Lookup(message)) => message.as_str().into(),
        None => Str::EMPTY,
    }
}

/// Raises without an instance. A failure that will need one is that of standard output.
#[cold]
#[unsafe(no_mangle)]
pub extern "C" fn pyrt_failure_raise() {
    match LAST.replace(None) {
        Some(Failure::Simple(ErrorKind::KeyboardInterrupt, _)) | None => {
            crate::signals::pyrt_raise_interrupt()
        }
        Some(Failure::Simple(kind, message)) => errors::fail(kind, &message),
        Some(failure) => {
            errors::fail(ErrorKind::Output, &failure.summary());
            OUTPUT.set(Some(failure));
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_failure_recall_output() {
    LAST.set(OUTPUT.replace(None));
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_os_error_text(number: i64) -> Str {
    // SAFETY: `strerror` gives a C string for any number, and it is copied at once.
    Str::from(&*unsafe { std::ffi::CStr::from_ptr(libc::strerror(number as i32)) }.to_string_lossy())
}

#[unsafe(no_mangle)]
pub extern "C" fn pyrt_lacking(what: Str) -> ! {
    lacking(&what.to_utf8())
}
