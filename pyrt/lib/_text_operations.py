"""What the methods of `str`, `bytes` and `bytearray` share. With `is_bytes`, only ASCII has properties."""

from typing import Any

from _characters import character_at, length_of, substring
from _intrinsics import (
    OVERFLOW_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    array_init,
    array_set_length,
    extern,
    fail,
    has_method,
    inline,
    int_clamp,
    polls,
    word,
    word_lt_unsigned,
)
from _numbers import to_index
from _room import expect_room
from _slice import slice_bounds, slice_index
from _text import str_concat
from _versions import FLAGS_ARE_TRUTH_VALUES

FAR = 0x3FFFFFFFFFFFFFFF

TO_LOWER = 0
TO_UPPER = 1
TO_FOLDED = 2
TO_SWAPPED = 3
TO_CAPITALIZED = 4
TO_TITLE = 5

IS_ALPHA = 0
IS_DECIMAL = 1
IS_DIGIT = 2
IS_NUMERIC = 3
IS_ALPHANUMERIC = 4
IS_SPACE = 5
IS_PRINTABLE = 6
IS_IDENTIFIER = 7
IS_LOWER = 8
IS_UPPER = 9
IS_TITLE = 10

LEFT = 1
RIGHT = 2
BOTH = 3


@extern
def str_change_case(text: str, change: Word, is_bytes: bool) -> str: ...
@extern(pure=True)
def str_test(text: str, test: Word, is_bytes: bool) -> bool: ...
@extern(pure=True)
def str_find(text: str, part: str, start: Word, end: Word) -> Word: ...
@extern(pure=True)
def str_rfind(text: str, part: str, start: Word, end: Word) -> Word: ...
@extern(pure=True)
def str_count(text: str, part: str, start: Word, end: Word) -> Word: ...
@extern(pure=True)
def str_has_affix(text: str, affix: str, start: Word, end: Word, at_end: bool) -> bool: ...
@extern
def str_split(text: str, separator: str, limit: Word) -> Word: ...
@extern
def str_split_back(text: str, separator: str, limit: Word) -> Word: ...
@extern
def str_split_space(text: str, limit: Word, is_bytes: bool) -> Word: ...
@extern
def str_split_space_back(text: str, limit: Word, is_bytes: bool) -> Word: ...
@extern
def str_split_lines(text: str, keeps_ends: bool, is_bytes: bool) -> Word: ...
@extern
def split_piece(index: Word) -> str: ...
@extern
def str_strip(text: str, sides: Word, characters: str) -> str: ...
@extern
def str_strip_space(text: str, sides: Word, is_bytes: bool) -> str: ...
@extern(raises=True)
def str_replace(text: str, old: str, new: str, limit: Word) -> str: ...
@extern
def str_stride(text: str, start: Word, step: Word, count: Word) -> str: ...
@extern(raises=True)
def str_expand_tabs(text: str, size: Word) -> str: ...
@extern(raises=True)
def str_repeat(text: str, count: Word, is_bytes: bool) -> str: ...
@extern(raises=True)
def str_pad(text: str, before: Word, after: Word, fill: str) -> str: ...


@inline
def unchanged(text: str) -> str:
    return text


def is_index(value: Any) -> bool:
    return isinstance(value, int) or has_method(value, "__index__")


def to_c_int(value: Any) -> Word:
    number = int_clamp(to_index(value))
    if not word_lt_unsigned(number + 0x80000000, 0x100000000):
        fail(OVERFLOW_ERROR, "Python int too large to convert to C int")
    return number


@inline
def to_bound(value: Any, default: int) -> Word:
    if value is None:
        return word(default)
    return int_clamp(slice_index(value))


@inline
def get_slice(text: str, lower: Any, upper: Any, step: Any) -> str:
    start, stride, count = slice_bounds(lower, upper, step, length_of(text))
    if step is None:
        return substring(text, start, start + count)
    return str_stride(text, start, stride, count)


def justify(text: str, width: Word, fill: str, sides: int) -> str:
    """Fill up to the width, on those sides."""
    if width <= length_of(text):
        return text
    margin = width - length_of(text)
    before = margin if sides == LEFT else word(0) if sides == RIGHT else (margin >> 1) + (margin & width & 1)
    return str_pad(text, before, margin - before, fill)


def zero_fill(text: str, width: Word) -> str:
    if text and width > length_of(text):
        sign = character_at(text, word(0))
        if sign == "-" or sign == "+":
            return str_concat(sign, justify(substring(text, word(1), length_of(text)), width - 1, "0", LEFT))
    return justify(text, width, "0", LEFT)


def remove_affix(text: str, affix: str, at_end: bool) -> str:
    if not str_has_affix(text, affix, 0, FAR, at_end):
        return text
    if at_end:
        return substring(text, word(0), length_of(text) - length_of(affix))
    return substring(text, length_of(affix), length_of(text))


def partition(text: str, separator: str, backwards: bool) -> tuple[str, str, str]:
    if not separator:
        fail(VALUE_ERROR, "empty separator")
    at = str_rfind(text, separator, 0, FAR) if backwards else str_find(text, separator, 0, FAR)
    if at < 0:
        return ("", "", text) if backwards else (text, "", "")
    return (
        substring(text, word(0), at),
        separator,
        substring(text, at + length_of(separator), length_of(text)),
    )


# A split gives a number of pieces, which `take_pieces` must fetch before any other code runs.


def split(text: str, separator: str | None, limit: Word, is_bytes: bool, backwards: Const) -> Word:
    if polls():
        expect_room("split", (text,))
    if separator is None:
        if backwards:
            return str_split_space_back(text, limit, is_bytes)
        return str_split_space(text, limit, is_bytes)
    if not separator:
        fail(VALUE_ERROR, "empty separator")
    return str_split_back(text, separator, limit) if backwards else str_split(text, separator, limit)


def split_lines(text: str, keeps_ends: Any, is_bytes: bool) -> Word:
    if polls():
        expect_room("split", (text,))
    keeps = bool(keeps_ends) if FLAGS_ARE_TRUTH_VALUES else to_c_int(keeps_ends) != 0
    return str_split_lines(text, keeps, is_bytes)


def take_pieces(pieces: list, count: Word, make: Any) -> list:
    """Fill a new list with `make(piece)` for each piece."""
    pieces._reserve(count)
    index = word(0)
    while index < count:
        array_init(pieces, "items", index, make(split_piece(index)))
        index += 1
    array_set_length(pieces, "items", count)
    return pieces
