"""Making an int from another value, and bytes from an int."""

from typing import Any

from _bytes import from_latin1
from _dynamic import run_for_int
from _format import repr
from _int import word_repr
from _intrinsics import (
    MISSING,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    call_special,
    cold,
    extern,
    fail,
    has_method,
    inline,
    int_clamp,
    is_dynamic,
    isinstance,
    plain,
    type_name,
    word,
)
from _numbers import int_result, number_text, to_index
from _text import concat
from _versions import DIGIT_LIMIT_PRECEDES_SYNTAX, INT_USES_TRUNC, MINUS_ONE_FITS_NO_BYTES


@extern
def int_parse(text: str, base: Word) -> int: ...
@extern(raises=True)
def int_is_literal(text: str, base: Word, length_first: bool) -> bool: ...
@extern(raises=True)
def int_to_bytes(value: int, length: Word, is_big_endian: bool) -> str: ...
@extern(pure=True)
def int_from_bytes(data: str, is_big_endian: bool, is_signed: bool) -> int: ...


# What `int_parse` gives for text that it cannot parse, and for this very value.
_DOUBTFUL = -0x4000_0000_0000_0000


@inline
def convert_to_int(value: Any) -> int:
    if is_dynamic(value):
        return call_special(value, "__int__")
    if has_method(value, "__int__"):
        return int_result(call_special(value, "__int__"), "__int__")
    if has_method(value, "__index__"):
        return to_index(value)
    if INT_USES_TRUNC and has_method(value, "__trunc__"):
        whole = call_special(value, "__trunc__")
        if has_method(whole, "__index__"):
            return to_index(whole)
        fail(TYPE_ERROR, concat("__trunc__ returned non-Integral (type ", type_name(whole), ")"))
    if isinstance(value, (str, bytes, bytearray)):
        return _parse(value, word(10))
    if has_method(value, "_latin1"):
        return _parse(bytes(value), word(10))
    expected = "int() argument must be a string, a bytes-like object or a real number, not '"
    fail(TYPE_ERROR, concat(expected, type_name(value), "'"))


def parse_with_base(value: Any, base: Any) -> int:
    if value is MISSING:
        fail(TYPE_ERROR, "int() missing string argument")
    if is_dynamic(value):
        return run_for_int("builtins.int", value, base)
    radix = int_clamp(to_index(base))
    if radix != 0 and (radix < 2 or radix > 36):
        fail(VALUE_ERROR, "int() base must be >= 2 and <= 36, or 0")
    if not isinstance(value, (str, bytes, bytearray)):
        fail(TYPE_ERROR, "int() can't convert non-string with explicit base")
    return _parse(value, radix)


def _parse(value: Any, base: Word) -> int:
    text = plain(value) if isinstance(value, str) else value.decode("latin-1")
    result = int_parse(text, base)
    if result != _DOUBTFUL:
        return result
    if isinstance(value, str):
        return _parse_unusual(number_text(text), base, value)
    return _parse_unusual(text, base, from_latin1(text[:200]))


@cold
def _parse_unusual(text: str, base: Word, original: Any) -> int:
    if not int_is_literal(text, base, DIGIT_LIMIT_PRECEDES_SYNTAX):
        heading = concat("invalid literal for int() with base ", word_repr(base), ": ")
        fail(VALUE_ERROR, concat(heading, repr(original)[:200]))
    return int_parse(text, base)


def _is_big_endian(byteorder: Any, method: str) -> bool:
    if not isinstance(byteorder, str):
        kind = "None" if byteorder is None else type_name(byteorder)
        fail(TYPE_ERROR, concat(method, "() argument 'byteorder' must be str, not ", kind))
    if plain(byteorder) != "big" and plain(byteorder) != "little":
        fail(VALUE_ERROR, "byteorder must be either 'little' or 'big'")
    return plain(byteorder) == "big"


def int_to_data(value: int, length: Any, byteorder: Any, signed: Any) -> bytes:
    size = to_index(length)
    if size.bit_length() > 63:
        fail(OVERFLOW_ERROR, "Python int too large to convert to C ssize_t")
    is_big_endian = _is_big_endian(byteorder, "to_bytes")
    if size < 0:
        fail(VALUE_ERROR, "length argument must be non-negative")
    if not signed:
        if value < 0:
            fail(OVERFLOW_ERROR, "can't convert negative int to unsigned")
        needed = value.bit_length()
    elif value == 0 or (value == -1 and MINUS_ONE_FITS_NO_BYTES):
        needed = 0
    else:
        needed = (~value if value < 0 else value).bit_length() + 1
    if needed > 8 * size:
        fail(OVERFLOW_ERROR, "int too big to convert")
    return from_latin1(int_to_bytes(value, word(size), is_big_endian))


def int_from_data(data: Any, byteorder: Any, signed: Any) -> int:
    is_big_endian = _is_big_endian(byteorder, "from_bytes")
    is_iterable = has_method(data, "__iter__") or has_method(data, "__getitem__")
    if isinstance(data, str) or not (is_iterable or has_method(data, "__bytes__")):
        fail(TYPE_ERROR, concat("cannot convert '", type_name(data), "' object to bytes"))
    return int_from_bytes(bytes(data).decode("latin-1"), is_big_endian, bool(signed))
