"""`open`."""

from _codecs import require_native
from typing import Any

from _failure import failure_take, raise_path_failure
from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    allocate,
    extern,
    fail,
    int_clamp,
    is_literal,
    unsupported,
)
from _paths import fspath, path_text
from _str import argument_type, c_text
from _streams import (
    IS_OPEN,
    BufferedRandom,
    BufferedReader,
    BufferedWriter,
    TextIOWrapper,
    binary_layer,
    newline_mode,
    stream_close,
    stream_locale_encoding,
    stream_property,
    stream_set_buffering,
    stream_set_text,
    written,
)
from _text_operations import to_c_int


@extern
def stream_open(path: str, mode: str) -> Word: ...
@extern
def stream_adopt(descriptor: Word, mode: str, owns_descriptor: bool) -> Word: ...
@extern
def stream_forget(number: Word) -> None: ...


class Owner:
    """Closes a stream when it dies, and gives back the number unless `keeper` has that."""

    def __init__(self, number: Word, keeper: Any = None) -> None:
        self._number, self._keeper = number, keeper

    def __del__(self) -> None:
        if stream_property(self._number, IS_OPEN) != 0 and not stream_close(self._number, True):
            failure_take()
        if self._keeper is None:
            stream_forget(self._number)


class TextFile(TextIOWrapper):
    __module__ = "_io"
    __name__ = "TextIOWrapper"
    __message_name__ = "_io.TextIOWrapper"
    __unsupported__ = "reconfigure"

    @property
    def buffer(self) -> Any:
        layer = self._buffer
        if layer is None:
            layer = self._buffer = binary_file(self._owner, self.name, self.mode)
            # The text file closes its buffer, even if that outlives it.
            self._owner = Owner(self._number, self._owner)
        return layer


def binary_file(owner: Owner, name: Any, mode: Const) -> Any:
    if mode == "rb":
        return binary_layer(BufferedReader, owner._number, name, mode, owner)
    if mode == "wb" or mode == "ab" or mode == "xb":
        return binary_layer(BufferedWriter, owner._number, name, mode, owner)
    access = "x" if "x" in mode else "a" if "a" in mode else "w" if "w" in mode and "+" not in mode else "r"
    if "+" in mode:
        return binary_layer(BufferedRandom, owner._number, name, access + "b+", owner)
    return binary_layer(
        BufferedReader if access == "r" else BufferedWriter, owner._number, name, access + "b", owner
    )


def is_binary(mode: Const) -> bool:
    """Static for the usual literals."""
    if mode == "r" or mode == "w" or mode == "a" or mode == "x" or mode == "rt" or mode == "wt":
        return False
    if mode == "r+" or mode == "w+" or mode == "a+" or mode == "at":
        return False
    if mode == "rb" or mode == "wb" or mode == "ab" or mode == "xb":
        return True
    if mode == "rb+" or mode == "r+b" or mode == "wb+" or mode == "w+b" or mode == "ab+" or mode == "a+b":
        return True
    return "b" in mode


def check_mode(mode: str) -> None:
    accesses = 0
    for letter in mode:
        if letter not in "rwxabt+" or mode.count(letter) > 1:
            fail(VALUE_ERROR, f"invalid mode: '{mode}'")
        accesses += letter in "rwxa"
    if "t" in mode and "b" in mode:
        fail(VALUE_ERROR, "can't have text and binary mode at once")
    if accesses > 1:
        fail(VALUE_ERROR, "must have exactly one of create/read/write/append mode")
    if accesses == 0:
        fail(VALUE_ERROR, "Must have exactly one of create/read/write/append mode and at most one plus")


def check_option(value: Any, name: str, mode: Const) -> None:
    if value is None:
        return
    if not isinstance(value, str):
        fail(TYPE_ERROR, f"open() argument '{name}' must be str or None, not {argument_type(value)}")
    c_text(value, name)
    if is_binary(mode):
        fail(VALUE_ERROR, f"binary mode doesn't take {'a' if name == 'newline' else 'an'} {name} argument")


def open_stream(name: Any, mode: str, closes_descriptor: bool) -> Owner:
    if isinstance(name, int):
        if name < 0:
            fail(VALUE_ERROR, "negative file descriptor")
        number = stream_adopt(int_clamp(name), mode, closes_descriptor)
    elif closes_descriptor:
        number = stream_open(path_text(name), mode)
    else:
        fail(VALUE_ERROR, "Cannot use closefd=False with file name")
    if number < 0:
        raise_path_failure(None if isinstance(name, int) else name)
    return Owner(number)


def open(
    file: Any,
    mode: Const = "r",
    buffering: Const = -1,
    encoding: Const = None,
    errors: Const = None,
    newline: Any = None,
    closefd: Any = True,
    opener: Any = None,
) -> Any:
    if opener is not None:
        unsupported("open() with an opener")
    require_native(encoding, errors)
    check_mode(c_text(mode, "open() argument 'mode'"))
    buffer_size = to_c_int(buffering)
    check_option(encoding, "encoding", mode)
    check_option(errors, "errors", mode)
    check_option(newline, "newline", mode)
    name = file if isinstance(file, int) else fspath(file)
    owner = open_stream(name, mode, bool(closefd))
    number = owner._number
    stream_set_buffering(number, buffer_size)
    if is_binary(mode):
        if not is_literal(buffering) or buffering == 0:
            unsupported("a binary file that may be unbuffered")
        return binary_file(owner, name, mode)
    if buffer_size == 0:
        fail(VALUE_ERROR, "can't have unbuffered text I/O")
    if newline_mode(newline) < 0:
        fail(VALUE_ERROR, f"illegal newline value: {newline}")
    text = allocate(TextFile)
    text._number, text._owner, text._buffer, text.name, text.mode = number, owner, None, name, mode
    if encoding is None:
        encoding = stream_locale_encoding()
    text.encoding, text.errors = encoding, "strict" if errors is None else errors
    written(stream_set_text(number, text.encoding, text.errors, newline_mode(newline)))
    return text
