"""File names, and the runtime's operations on them."""

from typing import Any

from _crossing import ask
from _dynamic import path_of
from _failure import ENCODING, failure_kind, failure_take, lacking, raise_path_failure
from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    call_special,
    extern,
    fail,
    has_method,
    inline,
    is_dynamic,
    is_mixed,
    plain,
    type_name,
    unsupported,
    word,
)
from _versions import PATH_ERRORS_NAME_FUNCTION

SIZE = 0
IS_FILE = 1
IS_DIRECTORY = 2
REMOVE = 3
MAKE_DIRECTORY = 4
REMOVE_DIRECTORY = 5
CHANGE_DIRECTORY = 6
RENAME = 7
CHECK = 8

# How a function's complaint lists what else it takes.
PATHS = " or os.PathLike"
PATHS_AND_DESCRIPTORS = ", os.PathLike or integer"


@extern
def os_operate(operation: Word, path: str, target: str, mode: Word) -> Word: ...
@extern
def os_current_directory() -> str: ...


def fspath(path: Any) -> Any:
    if is_dynamic(path):
        return path_of(path)
    if isinstance(path, (str, bytes)):
        return path
    if not has_method(path, "__fspath__"):
        fail(TYPE_ERROR, f"expected str, bytes or os.PathLike object, not {type_name(path)}")
    name = call_special(path, "__fspath__")
    if not isinstance(name, (str, bytes)):
        fail(
            TYPE_ERROR,
            f"expected {type_name(path)}.__fspath__() to return str or bytes, not {type_name(name)}",
        )
    return name


def path_text(name: str | bytes) -> str:
    return plain(name) if isinstance(name, str) else name.decode("utf-8", "surrogateescape")


def is_path(path: Any) -> bool:
    if is_dynamic(path):
        return (
            ask("is_instance", path, "builtins.str")
            or ask("is_instance", path, "builtins.bytes")
            or has_method(path, "__fspath__")
        )
    return isinstance(path, (str, bytes)) or has_method(path, "__fspath__")


def path_name(path: Any, function: str, argument: str = "path", kinds: str = PATHS) -> Any:
    """The str or bytes for an argument of one of CPython's C functions."""
    if not is_dynamic(path) and not isinstance(path, bytes) and has_method(path, "_latin1"):
        unsupported("a path that is a buffer")
    if not is_path(path):
        fail(TYPE_ERROR, f"{function}: {argument} should be string, bytes{kinds}, not {type_name(path)}")
    return fspath(path)


def usable_name(path: Any, function: str, argument: str = "path", kinds: str = PATHS) -> Any:
    """The same, if the system can be given it."""
    name = path_name(path, function, argument, kinds)
    if os_operate(word(CHECK), path_text(name), "", 0) < 0:
        if PATH_ERRORS_NAME_FUNCTION and failure_kind() != ENCODING:
            failure_take()
            fail(VALUE_ERROR, f"{function}: embedded null character in {argument}")
        raise_path_failure(name)
    return name


@inline
def refuse_descriptor(path: Any) -> None:
    if has_method(path, "__index__"):
        # Whatever CPython gives may be an int, as far as inference knows.
        if is_mixed():
            lacking("a file descriptor in place of a path")
        unsupported("a file descriptor in place of a path")


def operate(operation: int, name: Any, target: Any = None, mode: int = 0) -> Word:
    result = os_operate(
        word(operation), path_text(name), "" if target is None else path_text(target), word(mode)
    )
    if result < 0:
        raise_path_failure(name, target)
    return result


def getcwd() -> str:
    directory = os_current_directory()
    if not directory:
        raise_path_failure(None)
    return directory
