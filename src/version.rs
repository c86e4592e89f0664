//! The version of CPython that a build matches.

/// The minor and micro numbers of a supported Python 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PythonVersion(pub u8, pub u8);

impl PythonVersion {
    pub const OLDEST: Self = Self(11, 0);
    pub const NEWEST: Self = Self(14, 99);

    /// Whether it has a change that each minor version got at this release, or was born with if it is later.
    fn has_backport(self, releases: &[(u8, u8)]) -> bool {
        let own = releases.iter().find(|(minor, _)| *minor == self.0);
        own.map_or(releases.iter().all(|(minor, _)| *minor < self.0), |&(_, micro)| self.1 >= micro)
    }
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

    /// Of an operation's operands, and of a frame's variables.
    pub fn releases_last_operand_first(self) -> bool {
        self.0 >= 14
    }

    pub fn finalizes_oldest_global_first(self) -> bool {
        self.0 < 12
    }

    /// Whether `(a and b) or c` tests a false `a` only once. `is_one_line`: both operations start on one.
    pub fn threads_short_circuits(self, is_one_line: bool) -> bool {
        self.0 >= 14 || self.0 == 11 && is_one_line
    }

    pub fn releases_slice_before_its_object(self) -> bool {
        self.0 >= 12
    }

    /// Whether a list, set or dict comprehension runs in the frame of the code around it.
    pub fn inlines_comprehensions(self) -> bool {
        self.0 >= 12
    }

    /// Whether a comprehension calls `iter` again on the iterator of its first clause.
    pub fn comprehension_iterates_twice(self) -> bool {
        self.0 == 13 && self.1 >= 1
    }

    /// Whether `super()` works in the methods of a `dataclass(slots=True)`.
    pub fn rebinds_methods_of_slots_dataclass(self) -> bool {
        self.has_backport(&[(13, 14)])
    }

    /// The same for those that `frozen=True` adds.
    pub fn rebinds_frozen_slots_methods(self) -> bool {
        self.has_backport(&[(13, 14), (14, 5)])
    }

    /// For a name that is not yet defined in a module whose body is running.
    pub fn partial_module_message(self, module: &str, path: &str, name: &str, is_import: bool) -> String {
        const CIRCULAR: &str = "(most likely due to a circular import)";
        let is_reworded = self.has_backport(&[(13, 1)]);
        let rival = if is_reworded { "a library" } else { "a third-party module" };
        let advice =
            format!("(consider renaming '{path}' if it has the same name as {rival} you intended to import)");
        match (self.0, is_import, module.contains('.')) {
            (_, true, false) if is_reworded => {
                format!("cannot import name '{name}' from '{module}' {advice}")
            }
            (_, true, _) => format!(
                "cannot import name '{name}' from partially initialized module '{module}' {CIRCULAR} ({path})"
            ),
            (..=12, ..) => {
                format!("partially initialized module '{module}' has no attribute '{name}' {CIRCULAR}")
            }
            (.., false) => format!("module '{module}' has no attribute '{name}' {advice}"),
            _ => format!(
                "partially initialized module '{module}' from '{path}' has no attribute '{name}' {CIRCULAR}"
            ),
        }
    }

    /// Whether the message for an enum's missing attribute is only its name.
    pub fn has_terse_enum_errors(self) -> bool {
        self.0 < 12
    }
}
