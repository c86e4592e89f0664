//! The version of CPython that a build matches.

use crate::abi;

/// A supported release of Python 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PythonVersion {
    pub minor: u8,
    pub micro: u8,
}

impl PythonVersion {
    pub const OLDEST: Self = Self { minor: 11, micro: 0 };
    pub const NEWEST: Self = Self { minor: 14, micro: 99 };

    /// Whether it has a change that each minor version got at this release, or was born with if it is later.
    fn has_backport(self, releases: &[(u8, u8)]) -> bool {
        let own = releases.iter().find(|(minor, _)| *minor == self.minor);
        own.map_or(releases.iter().all(|(minor, _)| *minor < self.minor), |&(_, micro)| self.micro >= micro)
    }
}

/// Where versions differ in what the compiler itself does or words. `_versions.py` has the library's facts.
impl PythonVersion {
    pub fn abstract_class_message(self, class: &crate::hir::Class) -> String {
        let names: Vec<_> = class.abstract_methods.iter().map(|name| name.as_str()).collect();
        let plural = if names.len() == 1 { "" } else { "s" };
        let methods = match self.minor {
            ..12 => format!("with abstract method{plural} {}", names.join(", ")),
            _ => format!("without an implementation for abstract method{plural} '{}'", names.join("', '")),
        };
        format!("Can't instantiate abstract class {} {methods}", class.name)
    }

    /// For `abi::Program`.
    pub fn runtime_habits(self) -> u64 {
        let until = |releases, habit| if self.has_backport(releases) { 0 } else { habit };
        until(&[(11, 10), (12, 5)], abi::SPLITS_PENDING_TEXT)
            | until(&[(11, 8), (12, 2)], abi::WRITE_FORGETS_READ_TEXT)
            | until(&[(11, 9), (12, 3)], abi::READ_OVERTAKES_WRITE)
            | until(&[(13, 0)], abi::HOLDS_FULL_BUFFER | abi::MISSING_MARK_IS_PLAIN)
            | until(&[(14, 0)], abi::BUFFERS_ONE_BLOCK)
    }

    /// Whether the classes of this native module are fixed when CPython is built.
    pub fn has_static_classes(self, module: &str) -> bool {
        module == "builtins" || self.minor < 12 && matches!(module, "itertools" | "_io")
    }

    pub fn doc_of_none(self) -> Option<&'static str> {
        (self.minor >= 13).then_some("The type of the None singleton.")
    }

    /// Ends the message for an attribute that `__slots__` lacks.
    pub fn no_instance_dict_note(self) -> &'static str {
        if self.minor >= 13 { " and no __dict__ for setting new attributes" } else { "" }
    }

    /// Of an operation's operands, and of a frame's variables.
    pub fn releases_last_operand_first(self) -> bool {
        self.minor >= 14
    }

    pub fn finalizes_oldest_global_first(self) -> bool {
        self.minor < 12
    }

    /// Whether `(a and b) or c` tests a false `a` only once. `is_one_line`: both operations start on one.
    pub fn threads_short_circuits(self, is_one_line: bool) -> bool {
        self.minor >= 14 || self.minor == 11 && is_one_line
    }

    /// Whether a function takes over what is passed to it with `*` or `**`. A bound method never does.
    pub fn moves_spread_arguments(self) -> bool {
        self.minor >= 12
    }

    pub fn releases_slice_before_its_object(self) -> bool {
        self.minor >= 12
    }

    /// Whether a list, set or dict comprehension runs in the frame of the code around it.
    pub fn inlines_comprehensions(self) -> bool {
        self.minor >= 12
    }

    /// Whether one that is a whole statement is dropped before its variables are restored.
    pub fn drops_unused_comprehension_first(self) -> bool {
        self.minor >= 13
    }

    /// Whether the frame of a finished generator keeps that of the code which last resumed it.
    pub fn links_finished_generators(self) -> bool {
        matches!(self.minor, 12 | 13)
    }

    /// If so, a traceback has the frame of one that is dropped.
    pub fn throws_into_unstarted_generators(self) -> bool {
        self.minor < 12
    }

    /// Whether closing a generator outside `try` just ends it.
    pub fn closes_without_raising(self) -> bool {
        self.minor >= 13
    }

    /// Whether that clears its variables, even if a traceback has its frame.
    pub fn clears_closed_generators(self) -> bool {
        self.minor == 13
    }

    /// Whether the `AttributeError` for an object with no place for an attribute has a `name` and an `obj`.
    pub fn failed_store_has_object(self) -> bool {
        self.minor >= 13
    }

    pub fn dedents_docstrings(self) -> bool {
        self.minor >= 13
    }

    /// Whether an f-string applies `!r` before it evaluates the format specification.
    pub fn converts_field_before_its_spec(self) -> bool {
        self.minor >= 13
    }

    pub fn has_copy_replace(self) -> bool {
        self.minor >= 13
    }

    /// Of a dataclass's `==`, which otherwise compares two tuples.
    pub fn compares_fields_one_by_one(self) -> bool {
        self.minor >= 13
    }

    pub fn keeps_nested_class_out_of_enum(self) -> bool {
        self.minor >= 13
    }

    /// Whether a comprehension calls `iter` again on the iterator of its first clause.
    pub fn comprehension_iterates_twice(self) -> bool {
        self.minor == 13 && self.micro >= 1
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
        match (self.minor, is_import, module.contains('.')) {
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
        self.minor < 12
    }
}
