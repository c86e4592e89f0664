"""Raising what the runtime has recorded in `pyrt/src/failure.rs`.

Each class that a function here names is compiled into its callers' programs, so there are several.
"""

from typing import Any, NoReturn

from _bytes import from_latin1
from _intrinsics import Const, Word, cold, extern, small_to_int
from _os_errors import UnsupportedOperation, class_for_transfer, make_os_error

OS_ERROR = 2
ENCODING = 3
DECODING = 4
LOOKUP = 5
UNSUPPORTED = 6
POSITION = 7
UNMARKED = 8


@extern
def failure_kind() -> Word:
    """Zero if there is none."""


@extern
def failure_number(is_end: bool) -> Word: ...
@extern
def failure_subject(is_object: bool) -> str: ...
@extern
def failure_take() -> str:
    """Forget the failure, and give its message."""


@extern
def failure_recall_output() -> None: ...
@extern(raises=True)
def failure_raise() -> NoReturn: ...
@extern
def lacking(what: str) -> NoReturn:
    """End the program at a name that only CPython knows, and that the compiler has not foreseen."""


def number(is_end: bool = False) -> int:
    return small_to_int(failure_number(is_end))


def encode_error() -> UnicodeEncodeError:
    return UnicodeEncodeError(
        failure_subject(False), failure_subject(True), number(), number(True), failure_take()
    )


@cold
def raise_encode_failure() -> NoReturn:
    raise encode_error()


@cold
def raise_decode_failure() -> NoReturn:
    data = from_latin1(failure_subject(True))
    raise UnicodeDecodeError(failure_subject(False), data, number(), number(True), failure_take())


@cold
def raise_lookup_failure() -> NoReturn:
    if failure_kind() == LOOKUP:
        raise LookupError(failure_take())
    failure_raise()


@cold
def transfer_error() -> Exception:
    if failure_kind() == ENCODING:
        return encode_error()
    return make_os_error(class_for_transfer(number()), number(), failure_take())


def pending_output_error() -> Exception:
    """The instance for an `OUTPUT_ERROR`. Only a program that catches exceptions needs one."""
    failure_recall_output()
    return transfer_error()


@cold
def raise_stream_failure(is_reading: Const) -> NoReturn:
    kind = failure_kind()
    if kind == UNSUPPORTED:
        raise UnsupportedOperation(failure_take())
    if is_reading and kind == DECODING:
        raise_decode_failure()
    if is_reading and kind == UNMARKED:
        raise UnicodeError(failure_take())
    if kind == OS_ERROR or kind == ENCODING:
        raise transfer_error()
    raise_lookup_failure()


@cold
def raise_position_failure() -> NoReturn:
    if failure_kind() == POSITION:
        raise OSError(failure_take())
    raise_stream_failure(True)


@cold
def raise_path_failure(path: Any, target: Any = None) -> NoReturn:
    if failure_kind() == OS_ERROR:
        raise OSError(number(), failure_take(), path, None, target)
    if failure_kind() == ENCODING:
        raise_encode_failure()
    failure_raise()
