"""The operations on a `str` that take a few instructions. `pyrt/src/abi.rs` describes the bits.

Each text here is exactly a `str`.
"""

from typing import Any, NoReturn

from _dynamic import run_for_int
from _intrinsics import (
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    bits,
    cold,
    extern,
    fail,
    inline,
    int_clamp,
    is_dynamic,
    is_pointer,
    plain,
    primitive,
    small_to_int,
    type_name,
    word,
    word_lt_unsigned,
    word_mul_high,
    word_shr_unsigned,
)
from _numbers import to_index
from _versions import CHR_OVERFLOWS

LENGTH_OFFSET = 8
HASH_OFFSET = 16
WIDTH_OFFSET = 20
ASCII_OFFSET = 21
DATA_OFFSET = 24

SHORT_TAG = 4
WIDE_TAG = 6
# The low byte of a string of one Latin-1 character.
CHARACTER_TAG = 12

EACH_BYTE = 0x0101010101010101
HASH_FACTOR = 0x2545F4914F6CDD1D


@primitive
def from_bits(value: Word) -> str: ...
@primitive
def peek8(text: str, offset: Word) -> Word: ...
@primitive
def peek32(text: str, offset: Word) -> Word: ...
@primitive
def peek64(text: str, offset: Word) -> Word: ...
@extern(pure=True)
def str_wide_at(text: str, index: Word) -> Word: ...
@extern(pure=True)
def str_equal(left: str, right: str) -> bool: ...
@extern(pure=True)
def str_compare(left: str, right: str) -> Word: ...
@extern(pure=True)
def str_contains(text: str, part: str) -> bool: ...
@extern(pure=True)
def str_hash(text: str) -> Word: ...
@extern
def str_slice(text: str, start: Word, end: Word) -> str: ...


@inline
def length_of(text: str) -> Word:
    if is_pointer(text):
        return peek64(text, LENGTH_OFFSET)
    return bits(text) >> 3 & 7 | bits(text) >> 1 & 1


@inline
def is_short(text: str) -> bool:
    return bits(text) & 7 == SHORT_TAG


@inline
def is_latin1_character(text: str) -> bool:
    return bits(text) & 0xFF == CHARACTER_TAG


@inline
def is_ascii_character(text: str) -> bool:
    return bits(text) & 0x80FF == CHARACTER_TAG


def is_ascii(text: str) -> bool:
    if is_pointer(text):
        return peek8(text, ASCII_OFFSET) != 0
    return bits(text) & (word(EACH_BYTE) << 15 | 2) == 0


@inline
def latin1_character(point: Word) -> str:
    return from_bits(point << 8 | CHARACTER_TAG)


@inline
def character(point: Word) -> str:
    return latin1_character(point) if point < 0x100 else from_bits(point << 8 | WIDE_TAG)


@inline
def byte_at(text: str, index: Word) -> Word:
    """The code point at a valid index of a Latin-1 text."""
    if is_pointer(text):
        return peek8(text, index + DATA_OFFSET)
    return bits(text) >> (index + 1 << 3) & 0xFF


@inline
def character_at(text: str, index: Word) -> str:
    if is_pointer(text):
        if peek8(text, WIDTH_OFFSET) == 0:
            return latin1_character(peek8(text, index + DATA_OFFSET))
        return from_bits(str_wide_at(text, index))
    if bits(text) & 2 != 0:
        return from_bits(bits(text))
    return latin1_character(bits(text) >> (index + 1 << 3) & 0xFF)


@inline
def is_latin1(text: str) -> bool:
    return peek8(text, WIDTH_OFFSET) == 0 if is_pointer(text) else is_short(text)


@inline
def short_part(text: str, start: Word, count: Word) -> str:
    """Up to seven characters of a Latin-1 text."""
    if is_pointer(text):
        # The eight bytes that end with the part lie inside the object, if only in its header.
        part = word_shr_unsigned(peek64(text, start + count + (DATA_OFFSET - 8)), 56 - (count << 3))
    else:
        part = word_shr_unsigned(bits(text), start << 3) & (word(0x100) << (count << 3)) - 1
    return from_bits(part & -0x100 | count << 3 | SHORT_TAG)


def substring(text: str, start: Word, end: Word) -> str:
    if end - start < 8 and is_latin1(text):
        return short_part(text, start, end - start)
    return str_slice(text, start, end)


@inline
def equal(left: str, right: str) -> bool:
    if is_pointer(right) and is_pointer(left):
        return bits(left) == bits(right) or str_equal(left, right)
    return bits(left) == bits(right)


@inline
def compare(left: str, right: str) -> Word:
    """Negative, zero or positive."""
    if is_latin1_character(left) and is_latin1_character(right):
        return bits(left) - bits(right)
    return str_compare(left, right)


@inline
def hash_of(text: str) -> Word:
    if is_pointer(text):
        cached = peek32(text, HASH_OFFSET)
        return cached if cached != 0 else str_hash(text)
    return (bits(text) * HASH_FACTOR ^ word_mul_high(bits(text), HASH_FACTOR)) & 0xFFFFFFFF


@inline
def matching_bytes(eight: Word, byte: Word) -> Word:
    """The top bit of the lowest byte that matches is set, and none below it."""
    difference = eight ^ byte * EACH_BYTE
    return difference - EACH_BYTE & (difference ^ -1) & word(EACH_BYTE) << 7


@inline
def contains(text: str, part: str) -> bool:
    if is_latin1_character(part):
        byte = bits(part) >> 8
        if is_short(text):
            return matching_bytes(bits(text) >> 8, byte) & (word(1) << (bits(text) & 0x38)) - 1 != 0
        if is_pointer(text) and peek8(text, WIDTH_OFFSET) == 0 and peek64(text, LENGTH_OFFSET) <= 16:
            last = peek64(text, peek64(text, LENGTH_OFFSET) + (DATA_OFFSET - 8))
            return matching_bytes(peek64(text, DATA_OFFSET), byte) | matching_bytes(last, byte) != 0
    return str_contains(text, part)


@cold
def not_one_character(length: Word) -> NoReturn:
    fail(TYPE_ERROR, f"ord() expected a character, but string of length {small_to_int(length)} found")


@inline
def ord(text: Any, /) -> int:
    if is_dynamic(text):
        return run_for_int("builtins.ord", text)
    if isinstance(text, str):
        text = plain(text)
        if not is_latin1_character(text) and bits(text) & 7 != WIDE_TAG:
            not_one_character(length_of(text))
        return small_to_int(bits(text) >> 8 & 0x1FFFFF)
    if isinstance(text, (bytes, bytearray)):
        return ord(text._latin1())
    fail(TYPE_ERROR, f"ord() expected string of length 1, but {type_name(text)} found")


@cold
def not_a_code_point(point: Word) -> NoReturn:
    if CHR_OVERFLOWS and not word_lt_unsigned(point + 0x80000000, 0x100000000):
        fail(OVERFLOW_ERROR, "Python int too large to convert to C int")
    fail(VALUE_ERROR, "chr() arg not in range(0x110000)")


@inline
def chr(number: Any, /) -> str:
    point = int_clamp(to_index(number))
    if not word_lt_unsigned(point, 0x110000):
        not_a_code_point(point)
    return character(point)
