"""The errors of codecs."""

from typing import Any

from _byte_strings import data_of
from _bytes import from_latin1
from _intrinsics import TYPE_ERROR, Word, cold, extern, fail, word_to_int
from _sequences import to_size
from _str import checked


@extern
def unicode_error_place(subject: str, start: Word, end: Word, is_bytes: bool) -> str: ...


def expect_arguments(args: tuple, count: int) -> None:
    if len(args) != count:
        fail(TYPE_ERROR, f"function takes exactly {count} arguments ({len(args)} given)")


def set_fault(error: Any, args: tuple) -> None:
    error._set_args(args)
    error.start, error.end = word_to_int(to_size(args[-3])), word_to_int(to_size(args[-2]))
    error.reason = checked(args[-1], f"argument {len(args)}")


@cold
def describe(error: Any, subject: str, is_bytes: bool) -> str:
    return f"{unicode_error_place(subject, to_size(error.start), to_size(error.end), is_bytes)}: {error.reason!s}"


class UnicodeError(ValueError): ...


class UnicodeEncodeError(UnicodeError):
    def __init__(self, /, *args: Any) -> None:
        expect_arguments(args, 5)
        self.encoding, self.object = checked(args[0], "argument 1"), checked(args[1], "argument 2")
        set_fault(self, args)

    def __str__(self) -> str:
        return f"'{self.encoding!s}' codec can't encode {describe(self, self.object, False)}"


class UnicodeDecodeError(UnicodeError):
    def __init__(self, /, *args: Any) -> None:
        expect_arguments(args, 5)
        self.encoding = checked(args[0], "argument 1")
        set_fault(self, args)
        self.object = from_latin1(data_of(args[1]))

    def __str__(self) -> str:
        return f"'{self.encoding!s}' codec can't decode {describe(self, data_of(self.object), True)}"


class UnicodeTranslateError(UnicodeError):
    def __init__(self, /, *args: Any) -> None:
        expect_arguments(args, 4)
        self.encoding, self.object = None, checked(args[0], "argument 1")
        set_fault(self, args)

    def __str__(self) -> str:
        return f"can't translate {describe(self, self.object, False)}"
