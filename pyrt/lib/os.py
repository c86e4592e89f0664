"""The parts of `os` that deal with files and the environment."""

import posixpath as path
from typing import Any

import _paths
from _environment import environ, getenv
from _failure import failure_kind, raise_path_failure
from _intrinsics import extern, fresh, unsupported
from _paths import fspath, getcwd, operate, path_text

__all__ = [
    "chdir",
    "curdir",
    "devnull",
    "environ",
    "extsep",
    "fspath",
    "getcwd",
    "getenv",
    "linesep",
    "listdir",
    "makedirs",
    "mkdir",
    "name",
    "pardir",
    "path",
    "pathsep",
    "remove",
    "rename",
    "replace",
    "rmdir",
    "sep",
    "unlink",
]

curdir = "."
devnull = "/dev/null"
extsep = "."
linesep = "\n"
name = "posix"
pardir = ".."
pathsep = ":"
sep = "/"


@extern
def os_list(path: str) -> str:
    """Each name is followed by a null character."""


def chdir(path: Any) -> None:
    operate(_paths.CHANGE_DIRECTORY, path)


def mkdir(path: Any, mode: int = 0o777) -> None:
    operate(_paths.MAKE_DIRECTORY, path, None, mode)


def rmdir(path: Any) -> None:
    operate(_paths.REMOVE_DIRECTORY, path)


def remove(path: Any) -> None:
    operate(_paths.REMOVE, path)


def rename(src: Any, dst: Any) -> None:
    operate(_paths.RENAME, src, dst)


unlink = remove
replace = rename


@fresh
def listdir(path: Any = ".") -> list[str]:
    if isinstance(path, (bytes, int)) or path is None:
        unsupported("os.listdir() of what is not a str")
    listing = os_list(path_text(path))
    if failure_kind() != 0:
        raise_path_failure(fspath(path))
    return listing.split("\0")[:-1]


def makedirs(name: Any, mode: int = 0o777, exist_ok: bool = False) -> None:
    parent, last = path.split(name)
    if not last:
        parent, last = path.split(parent)
    if parent and last and not path.exists(parent):
        try:
            makedirs(parent, exist_ok=exist_ok)
        except FileExistsError:
            pass
        if last == ".":
            return
    if not (exist_ok and path.isdir(name)):
        mkdir(name, mode)
