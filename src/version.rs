//! The version of CPython that a build matches.

/// The minor number of a supported Python 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PythonVersion(pub u8);

impl PythonVersion {
    pub const OLDEST: Self = Self(11);
    pub const NEWEST: Self = Self(14);
}
