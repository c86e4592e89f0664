//! Files and the standard streams.

pub fn flush_all() {}
