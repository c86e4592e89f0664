"""`os.path`, for names that are `str`."""

from typing import Any

import _paths
from _failure import failure_take
from _intrinsics import Word, plain, unsupported, word, word_to_int
from _paths import fspath, getcwd, operate, os_operate, path_text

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
    if isinstance(path, int):
        unsupported("os.path with a file descriptor")
    answer = os_operate(word(question), path_text(path), "", 0)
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
    return word_to_int(operate(_paths.SIZE, filename))


def isabs(s: Any) -> bool:
    return _text(s).startswith("/")


def join(a: Any, *p: Any) -> str:
    path = _text(a)
    for part in p:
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
    text = _text(path)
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
    return normpath(path if isabs(path) else join(getcwd(), path))
