"""`os.path`, for names that are `str`."""

from typing import Any

import _paths
from _exceptions import raise_after
from _failure import failure_take
from _intrinsics import Word, plain, type_of, unsupported, word, word_to_int
from _paths import (
    fspath,
    getcwd,
    is_path,
    operate,
    os_operate,
    path_name,
    path_text,
    refuse_descriptor,
    usable_name,
)
from _versions import PATH_ERRORS_NAME_FUNCTION

__all__ = [
    "abspath",
    "basename",
    "dirname",
    "exists",
    "getsize",
    "isabs",
    "isdir",
    "isfile",
    "join",
    "normpath",
    "sep",
    "split",
    "splitext",
]

sep = "/"


def _text(path: Any) -> str:
    name = fspath(path)
    if not isinstance(name, str):
        unsupported("os.path with bytes")
    return plain(name)


def _ask(question: int, path: Any) -> Word:
    refuse_descriptor(path)
    name = path_name(path, "stat", "path", _paths.PATHS_AND_DESCRIPTORS)
    answer = os_operate(word(question), path_text(name), "", 0)
    if answer < 0:
        failure_take()
    return answer


def exists(path: Any) -> bool:
    return _ask(_paths.SIZE, path) >= 0


def isfile(path: Any) -> bool:
    return _ask(_paths.IS_FILE, path) > 0


def isdir(s: Any) -> bool:
    return _ask(_paths.IS_DIRECTORY, s) > 0


def getsize(filename: Any) -> int:
    refuse_descriptor(filename)
    return word_to_int(
        operate(_paths.SIZE, usable_name(filename, "stat", "path", _paths.PATHS_AND_DESCRIPTORS))
    )


def isabs(s: Any) -> bool:
    return _text(s).startswith("/")


def join(a: Any, *p: Any) -> str:
    path = _text(a)
    for part in p:
        if not is_path(part):
            kind = type_of(part).__name__
            error = TypeError(f"join() argument must be str, bytes, or os.PathLike object, not {kind!r}")
            raise_after(error, TypeError(f"expected str, bytes or os.PathLike object, not {kind}"), True)
        name = _text(part)
        if name.startswith("/"):
            path = name
        else:
            path += name if not path or path.endswith("/") else "/" + name
    return path


def split(p: Any) -> tuple[str, str]:
    head, slash, tail = _text(p).rpartition("/")
    return head.rstrip("/") or head + slash, tail


def basename(p: Any) -> str:
    return split(p)[1]


def dirname(p: Any) -> str:
    return split(p)[0]


def splitext(p: Any) -> tuple[str, str]:
    path = _text(p)
    if "." not in basename(path).lstrip("."):
        return path, ""
    dot = path.rfind(".")
    return path[:dot], path[dot:]


def normpath(path: Any) -> str:
    text = _text(path_name(path, "_path_normpath") if PATH_ERRORS_NAME_FUNCTION else path)
    slashes = len(text) - len(text.lstrip("/"))
    root = "//" if slashes == 2 else "/" if slashes else ""
    names = []
    for name in text.split("/"):
        if name == ".." and names and names[-1] != "..":
            names.pop()
        elif name and name != "." and not (name == ".." and root):
            names.append(name)
    return root + "/".join(names) or "."


def abspath(path: Any) -> str:
    name = _text(path)
    return normpath(name if isabs(name) else join(getcwd(), name))
