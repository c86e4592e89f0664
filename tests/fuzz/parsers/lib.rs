//! What a compiled program would give the runtime.

use pyrt::{errors, memory, strings};

#[unsafe(export_name = "pyrt_python_minor")]
static PYTHON_MINOR: u64 = 14;
#[unsafe(export_name = "pyrt_python_micro")]
static PYTHON_MICRO: u64 = 0;

/// A counted word, which is released when this is dropped.
#[repr(transparent)]
pub struct Owned(pub u64);

impl Owned {
    pub fn text(text: &str) -> Self {
        memory::audit::start_if_asked();
        Self(strings::from_utf8(text))
    }

    pub fn int(value: i128) -> Self {
        memory::audit::start_if_asked();
        Self(pyrt::ints::from_big(value.into()))
    }

    pub fn read(&self) -> String {
        strings::to_utf8(self.0).into_owned()
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        memory::release(self.0);
    }
}

/// Whether the last call raised. The exception is then dropped.
pub fn has_raised() -> bool {
    errors::is_pending().then(|| errors::pyrt_discard_pending()).is_some()
}
