//! The version of CPython that a build matches.

/// The minor number of a supported Python 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PythonVersion(pub u8);

impl PythonVersion {
    pub const OLDEST: Self = Self(11);
    pub const NEWEST: Self = Self(14);
}

/// The messages that the compiler itself words, and that differ between versions.
impl PythonVersion {
    pub fn abstract_class_message(self, class: &crate::hir::Class) -> String {
        let names: Vec<_> = class.abstract_methods.iter().map(|name| name.as_str()).collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        let methods = match self.0 {
            ..12 => format!("with abstract method{plural} {}", names.join(", ")),
            _ => format!("without an implementation for abstract method{plural} '{}'", names.join("', '")),
        };
        format!("Can't instantiate abstract class {} {methods}", class.name)
    }

    /// Ends the message for an attribute that `__slots__` lacks.
    pub fn no_instance_dict_note(self) -> &'static str {
        if self.0 >= 13 { " and no __dict__ for setting new attributes" } else { "" }
    }

    /// Whether the message for an enum's missing attribute is only its name.
    pub fn has_terse_enum_errors(self) -> bool {
        self.0 < 12
    }
}
