//! The names that CPython defines for every module, so that one which the library lacks is refused and
//! never raises `NameError`.

use std::sync::LazyLock;

use rustc_hash::FxHashSet;

use super::refusal;
use crate::diagnostics::{Code, Diagnostic};
use crate::ids::Name;
use crate::source::Span;

const NEED_INTERPRETER: &str = "__annotations__ __build_class__ __builtins__ __cached__ __import__ \
    __loader__ __path__ __spec__ breakpoint compile dir eval exec globals help locals";

const OTHERS: &str = "ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup \
    BlockingIOError BrokenPipeError BufferError BytesWarning ChildProcessError ConnectionAbortedError \
    ConnectionError ConnectionRefusedError ConnectionResetError DeprecationWarning EOFError Ellipsis \
    EncodingWarning EnvironmentError Exception ExceptionGroup FileExistsError FileNotFoundError \
    FloatingPointError FutureWarning GeneratorExit IOError ImportError ImportWarning IndentationError \
    IndexError InterruptedError IsADirectoryError KeyError KeyboardInterrupt LookupError MemoryError \
    ModuleNotFoundError NameError NotADirectoryError NotImplemented NotImplementedError OSError \
    OverflowError PendingDeprecationWarning PermissionError ProcessLookupError PythonFinalizationError \
    RecursionError ReferenceError ResourceWarning RuntimeError RuntimeWarning StopAsyncIteration \
    StopIteration SyntaxError SyntaxWarning SystemError SystemExit TabError TimeoutError TypeError \
    UnboundLocalError UnicodeDecodeError UnicodeEncodeError UnicodeError UnicodeTranslateError \
    UnicodeWarning UserWarning ValueError Warning ZeroDivisionError abs aiter all anext any ascii bin bool \
    bytearray bytes callable chr classmethod complex copyright credits delattr dict divmod enumerate exit \
    filter float format frozenset getattr hasattr hash hex id input int isinstance issubclass iter len \
    license list map max memoryview min next object oct open ord pow print property quit range repr \
    reversed round set setattr slice sorted staticmethod str sum super tuple type vars zip";

fn lists(names: &str, name: Name) -> bool {
    names.split(' ').any(|listed| name == listed)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    NEED_INTERPRETER.split(' ').chain(OTHERS.split(' '))
}

pub fn is_builtin(name: Name) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| names().collect());
    NAMES.contains(name.as_str())
}

/// Why a program that uses this builtin, which the library lacks, is refused.
pub fn missing(name: Name, span: Span) -> Box<Diagnostic> {
    let message = format!("`{name}` cannot be compiled");
    let (code, reason, help) = match name.as_str() {
        "eval" | "exec" | "compile" => (
            Code::NeedsInterpreter,
            "it runs source text that is only known at run time, and a native program has no interpreter",
            "look the function or value up in a dict, or drop `--strict` to run on CPython",
        ),
        "super" => (
            Code::Unsupported,
            "`super` is compiled only as `super().name` or `super(Class, value).name` with a known class, \
             and `super()` not where CPython fails, as in a dataclass with `slots=True` before 3.13.14",
            "use the attribute directly, or name the class: `super(Class, self)`",
        ),
        _ if lists(NEED_INTERPRETER, name) => (
            Code::NeedsInterpreter,
            "a native program has no dicts of variables, no frames and no import system",
            "keep the values in a dict of your own, or drop `--strict` to run on CPython",
        ),
        _ => (Code::Unsupported, "this builtin has no native version", "drop `--strict` to run on CPython"),
    };
    refusal(code, message, span, reason, help)
}
