"""File names, and the runtime's operations on them."""

from typing import Any

from _dynamic import path_of
from _failure import raise_path_failure
from _intrinsics import (
    TYPE_ERROR,
    Word,
    call_special,
    extern,
    fail,
    has_method,
    is_dynamic,
    plain,
    type_name,
    word,
)

SIZE = 0
IS_FILE = 1
IS_DIRECTORY = 2
REMOVE = 3
MAKE_DIRECTORY = 4
REMOVE_DIRECTORY = 5
CHANGE_DIRECTORY = 6
RENAME = 7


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


def path_text(path: Any) -> str:
    name = fspath(path)
    return plain(name) if isinstance(name, str) else name.decode("utf-8", "surrogateescape")


def operate(operation: int, path: Any, target: Any = None, mode: int = 0) -> Word:
    result = os_operate(
        word(operation), path_text(path), "" if target is None else path_text(target), word(mode)
    )
    if result < 0:
        raise_path_failure(fspath(path), None if target is None else fspath(target))
    return result


def getcwd() -> str:
    directory = os_current_directory()
    if not directory:
        raise_path_failure(None)
    return directory
