"""The parts of `os` that deal with files and the environment."""

import posixpath as path
from typing import Any

import _paths
from _environment import environ, getenv
from _failure import failure_kind, raise_path_failure
from _intrinsics import extern, fresh, plain, small_to_int, unsupported
from _paths import fspath, getcwd, operate, refuse_descriptor, usable_name
from _text_operations import to_c_int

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
    refuse_descriptor(path)
    operate(_paths.CHANGE_DIRECTORY, usable_name(path, "chdir", "path", _paths.PATHS_AND_DESCRIPTORS))


def mkdir(path: Any, mode: Any = 0o777) -> None:
    operate(_paths.MAKE_DIRECTORY, usable_name(path, "mkdir"), None, small_to_int(to_c_int(mode)))


def rmdir(path: Any) -> None:
    operate(_paths.REMOVE_DIRECTORY, usable_name(path, "rmdir"))


def remove(path: Any) -> None:
    operate(_paths.REMOVE, usable_name(path, "remove"))


def unlink(path: Any) -> None:
    operate(_paths.REMOVE, usable_name(path, "unlink"))


def rename(src: Any, dst: Any) -> None:
    operate(_paths.RENAME, usable_name(src, "rename", "src"), usable_name(dst, "rename", "dst"))


def replace(src: Any, dst: Any) -> None:
    operate(_paths.RENAME, usable_name(src, "replace", "src"), usable_name(dst, "replace", "dst"))


@fresh
def listdir(path: Any = ".") -> list[str]:
    refuse_descriptor(path)
    name = None if path is None else usable_name(path, "listdir", "path", ", os.PathLike, integer or None")
    if not isinstance(name, str):
        unsupported("os.listdir() of what is not a str")
    listing = os_list(plain(name))
    if failure_kind() != 0:
        raise_path_failure(name)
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
    try:
        mkdir(name, mode)
    except OSError:
        # Asking first would lose a race with another process.
        if not (exist_ok and path.isdir(name)):
            raise
