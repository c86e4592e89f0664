//! The exception that is pending, and the one that is being handled.

pub use crate::abi::ErrorKind;
use crate::global::Global;

static PENDING: Global<Option<(ErrorKind, String)>> = Global::new(None);

/// Leaves an error pending. The extern that calls this is declared with `raises=True`.
#[cold]
pub fn fail(kind: ErrorKind, message: &str) {
    PENDING.set(Some((kind, message.to_owned())));
}

pub fn is_pending() -> bool {
    PENDING.with(|pending| pending.is_some())
}
