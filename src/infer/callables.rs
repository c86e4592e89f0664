//! What CPython has where the library has a `def`. The classes are in `_functions.py`.

use super::Inference;
use crate::hir::FuncId;
use crate::resolve::foreign::lists;

/// The modules that CPython writes in C, and the parts of others.
const C_MODULES: &str = "array bisect builtins cmath gc heapq io itertools math operator sys time types";
const C_PARTS: &str = "functools.cmp_to_key functools.partial functools.reduce os.chdir os.listdir os.mkdir \
    os.remove os.rename os.replace os.rmdir os.unlink";
/// The files and definitions in those that it writes in Python all the same.
const PYTHON_FILES: &str = "_chain_map _counter _environment _exit_stacks _json_decoder _json_encoder \
    _random_generator _records _user_containers";
const PYTHON_PARTS: &str = "coroutine merge nlargest nsmallest";

/// The special methods that no slot of a C type stands for.
const WITHOUT_SLOTS: &str = "__bytes__ __ceil__ __class_getitem__ __complex__ __copy__ __deepcopy__ __enter__ \
    __exit__ __floor__ __format__ __getnewargs__ __init_subclass__ __length_hint__ __missing__ __replace__ __reversed__ \
    __round__ __set_name__ __subclasses__ __trunc__";
const SHADOWED_SLOTS: &str = "list.__getitem__ dict.__getitem__ dict.__contains__ AnySet.__contains__";

/// The C types whose own methods the library defines in the class of that name.
const WHOLE_TYPES: &str = "complex dict float int list range str tuple";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Callable {
    Python,
    /// In C, like the rest.
    Function,
    StaticMethod,
    Method,
    Slot,
    /// A function of `random`, which is a method of a hidden instance.
    RandomMethod,
    RandomBuiltin,
    /// `exit` and `quit`, which are instances.
    Quitter,
}

impl Callable {
    pub fn class(self, is_bound: bool) -> &'static str {
        match (self, is_bound) {
            (Self::Python, false) => "function",
            (Self::Function, false) => "builtin_function",
            (Self::StaticMethod, false) => "builtin_static_method",
            (Self::Method, false) => "method_descriptor",
            (Self::Slot, false) => "wrapper_descriptor",
            (Self::RandomMethod, false) => "random_method",
            (Self::RandomBuiltin, false) => "random_builtin",
            (Self::Quitter, false) => "Quitter",
            (Self::Method, true) => "builtin_method",
            (Self::Slot, true) => "method_wrapper",
            (_, true) => "method",
        }
    }

    /// Whether an instance binds it, if it is stored in a class.
    pub fn is_descriptor(self) -> bool {
        matches!(self, Self::Python | Self::Method | Self::Slot)
    }
}

impl Inference<'_> {
    pub(super) fn callable(&self, id: FuncId) -> Callable {
        let function = &self.program.functions[id];
        let module = &self.program.modules[function.module];
        let (name, path) = (function.name.as_str(), function.qualified_name.as_str());
        if !self.program.is_native(id) || path.contains('<') {
            return Callable::Python;
        }
        let owner = path.split_once('.').map(|(owner, _)| owner);
        let is_in_c = lists(C_PARTS, &format!("{}.{}", module.shown_name, owner.unwrap_or(name)))
            || lists(C_MODULES, &module.shown_name)
                && !lists(PYTHON_FILES, &module.name)
                && !lists(PYTHON_PARTS, path)
                && !module.name.starts_with("_abc")
                && !module.name.starts_with("_dynamic");
        let has_slot = name.starts_with("__") && !lists(WITHOUT_SLOTS, name) && !lists(SHADOWED_SLOTS, path);
        match (owner, name) {
            (None, "random" | "getrandbits") if module.name == "random" => Callable::RandomBuiltin,
            (None, _) if module.name == "random" => Callable::RandomMethod,
            (None, "exit") if module.name == "_rare_exceptions" => Callable::Quitter,
            _ if !is_in_c => Callable::Python,
            (None, _) => Callable::Function,
            (_, "__new__" | "maketrans") => Callable::StaticMethod,
            _ if has_slot => Callable::Slot,
            _ => Callable::Method,
        }
    }

    /// The function's `__qualname__`, unless CPython's may belong to another class.
    pub(super) fn qualified_name_of(&self, id: FuncId) -> Option<String> {
        let path = self.program.functions[id].qualified_name.as_str();
        let is_true = match (self.callable(id), path.split_once('.')) {
            (Callable::RandomMethod | Callable::RandomBuiltin, _) => return Some(format!("Random.{path}")),
            (callable, None) => callable != Callable::Quitter,
            (Callable::Python, Some((owner, _))) => !self.program.is_native(id) || !owner.starts_with('_'),
            (_, Some((owner, _))) => lists(WHOLE_TYPES, owner),
        };
        is_true.then(|| path.into())
    }

    /// The function's `__module__`, unless CPython's has none, or one that the library does not tell.
    pub(super) fn module_of(&self, id: FuncId) -> Option<String> {
        let module = self.program.modules[self.program.functions[id].module].shown_name.as_str();
        match (self.callable(id), module) {
            (Callable::Python, "builtins") if self.program.is_native(id) => None,
            (Callable::Python | Callable::RandomMethod, _) => Some(module.into()),
            (Callable::Function, "bisect" | "functools" | "heapq" | "operator") => Some(format!("_{module}")),
            (Callable::Function, "os") => Some("posix".into()),
            (Callable::Function, _) => Some(module.into()),
            _ => None,
        }
    }
}
