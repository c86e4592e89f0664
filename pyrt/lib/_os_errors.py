"""`OSError` and its subclasses. The error numbers are Linux's."""

from typing import Any

from _intrinsics import TYPE_ERROR, allocate, cold, fail, type_name
from _object import has_keywords


def make_os_error(cls: Any, /, *args: Any) -> Any:
    """An instance of that very class, whatever its error number."""
    self = allocate(cls)
    self._notes = None
    self._store(args)
    return self


@cold
def class_for(number: int) -> Any:
    if number == 2:
        return FileNotFoundError
    if number == 3:
        return ProcessLookupError
    if number == 4:
        return InterruptedError
    if number == 10:
        return ChildProcessError
    if number == 114 or number == 115:
        return BlockingIOError
    if number == 17:
        return FileExistsError
    if number == 20:
        return NotADirectoryError
    if number == 21:
        return IsADirectoryError
    if number == 103:
        return ConnectionAbortedError
    return class_for_transfer(number)


@cold
def class_for_transfer(number: int) -> Any:
    """Only the errors of reading and writing, because each class is compiled into all who may raise it."""
    if number == 1 or number == 13:
        return PermissionError
    if number == 11:
        return BlockingIOError
    if number == 32 or number == 108:
        return BrokenPipeError
    if number == 104:
        return ConnectionResetError
    if number == 110:
        return TimeoutError
    if number == 111:
        return ConnectionRefusedError
    return OSError


class OSError(Exception):
    __unsupported__ = "characters_written"

    def __setup__(self) -> None:
        self.errno = self.strerror = self.filename = self.filename2 = None
        self._has_number = False

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        if cls is OSError and len(args) >= 2 and len(args) <= 5:
            number = args[0]
            if isinstance(number, int):
                return make_os_error(class_for(number))
        return make_os_error(cls)

    def __init__(self, /, *args: Any, **kwargs: Any) -> None:
        if has_keywords(kwargs):
            fail(TYPE_ERROR, f"{type_name(self)}() takes no keyword arguments")
        self._store(args)

    def _store(self, args: tuple) -> None:
        self._set_args(args)
        if len(args) < 2 or len(args) > 5:
            return
        self.errno, self.strerror = args[0], args[1]
        self._has_number = True
        if len(args) > 2 and args[2] is not None:
            self.filename = args[2]
            self._set_args(args[:2])
            if len(args) == 5:
                self.filename2 = args[4]

    @cold
    def __str__(self) -> str:
        filename, other = self.filename, self.filename2
        if filename is None and not self._has_number and (self.errno is None or self.strerror is None):
            return super().__str__()
        text = f"[Errno {self.errno!s}] {self.strerror!s}"
        if filename is None:
            return text
        return f"{text}: {filename!r}" if other is None else f"{text}: {filename!r} -> {other!r}"


class BlockingIOError(OSError): ...


class ChildProcessError(OSError): ...


class ConnectionError(OSError): ...


class BrokenPipeError(ConnectionError): ...


class ConnectionAbortedError(ConnectionError): ...


class ConnectionRefusedError(ConnectionError): ...


class ConnectionResetError(ConnectionError): ...


class FileExistsError(OSError): ...


class FileNotFoundError(OSError): ...


class InterruptedError(OSError): ...


class IsADirectoryError(OSError): ...


class NotADirectoryError(OSError): ...


class PermissionError(OSError): ...


class ProcessLookupError(OSError): ...


class TimeoutError(OSError): ...


class UnsupportedOperation(OSError, ValueError):
    __module__ = "io"
