"""The methods that `bytes` and `bytearray` share. They work on a `str` with one character per byte."""

from _codecs import decode, require_native, str_bytes
from typing import Any

import _text_operations as ops
from _characters import compare, equal, is_ascii, latin1_character, length_of
from _intrinsics import (
    DONE,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    call_special,
    extern,
    fail,
    fresh,
    has_method,
    inline,
    int_clamp,
    is_exactly,
    plain,
    small_to_int,
    type_name,
    word,
    word_lt_unsigned,
)
from _iteration import is_iterable
from _numbers import to_index
from _object import qualified_type
from _percent import percent
from _sequences import as_fast_sequence, length_hint, repeat_count, tells_length, to_size
from _str import argument_type, c_text, checked
from _text import expect_append, str_build, str_concat, str_finish
from _versions import FROMHEX_TAKES_BYTES, PERCENT_C_NAMES_TYPE

# Numbered as in `pyrt_raw_search`.
FIND = 0
FIND_LAST = 1
COUNT = 2
STARTS = 3
ENDS = 4


@extern
def bytes_repr(data: str, is_bytearray: bool) -> str: ...
@extern
def bytes_hex(data: str, separator: str, group: Word) -> str: ...
@extern(raises=True)
def bytes_from_hex(text: str) -> str: ...
@extern
def bytes_translate(data: str, table: str, deleted: str) -> str: ...


@inline
def data_of(value: Any) -> str:
    if not has_method(value, "_latin1"):
        fail(TYPE_ERROR, f"a bytes-like object is required, not '{type_name(value)}'")
    return value._latin1()


@inline
def to_byte(value: Any, message: str = "byte must be in range(0, 256)") -> Word:
    byte = int_clamp(to_index(value))
    if not word_lt_unsigned(byte, 0x100):
        fail(VALUE_ERROR, message)
    return byte


def collect(items: Any, asks_for_length: bool, message: str = "byte must be in range(0, 256)") -> str:
    data, iterator = bytearray._empty(), iter(items)
    if asks_for_length and tells_length(items):
        length_hint(items)
    while (item := next(iterator, DONE)) is not DONE:
        data._push(to_byte(item, message))
    return data._latin1()


def convert(source: Any, encoding: Const, errors: Const, name: str) -> str:
    """The content of `bytes(...)` or `bytearray(...)`."""
    require_native(encoding, errors)
    if encoding is not MISSING:
        encoding = c_text(encoding, f"{name}() argument 'encoding'")
    if errors is not MISSING:
        errors = c_text(errors, f"{name}() argument 'errors'")
    if isinstance(source, str):
        if encoding is MISSING:
            fail(TYPE_ERROR, "string argument without an encoding")
        return str_bytes(plain(source), encoding, "strict" if errors is MISSING else errors)
    if encoding is not MISSING or errors is not MISSING:
        fail(TYPE_ERROR, f"{'errors' if encoding is MISSING else 'encoding'} without a string argument")
    if source is MISSING:
        return ""
    if has_method(source, "_latin1"):
        return source._latin1()
    if ops.is_index(source):
        return ops.str_repeat("\0", zero_count(source), True)
    if not is_iterable(source):
        fail(TYPE_ERROR, f"cannot convert '{type_name(source)}' object to {name}")
    return (
        collect(source, True, "bytes must be in range(0, 256)") if name == "bytes" else collect(source, False)
    )


def zero_count(source: Any) -> Word:
    count = repeat_count(source)
    if count < 0:
        fail(VALUE_ERROR, "negative count")
    return count


def own_bytes(source: Any) -> bytes:
    result = call_special(source, "__bytes__")
    if not isinstance(result, bytes):
        fail(TYPE_ERROR, f"__bytes__ returned non-bytes (type {type_name(result)})")
    return result


def parse_hex(text: Any) -> str:
    if FROMHEX_TAKES_BYTES and not isinstance(text, str):
        if not has_method(text, "_latin1"):
            fail(TYPE_ERROR, f"fromhex() argument must be str or bytes-like, not {qualified_type(text)}")
        return bytes_from_hex(text._latin1())
    return bytes_from_hex(checked(text, "fromhex() argument"))


def sought(part: Any) -> str:
    if has_method(part, "_latin1"):
        return part._latin1()
    if not ops.is_index(part):
        fail(TYPE_ERROR, f"argument should be integer or bytes-like object, not '{type_name(part)}'")
    return latin1_character(to_byte(part))


def found(index: int) -> int:
    if index < 0:
        fail(VALUE_ERROR, "subsection not found")
    return index


def fill_of(fill: Any, method: str) -> str:
    if fill is MISSING:
        return " "
    if isinstance(fill, ByteString):
        if len(fill) == 1:
            return fill._latin1()
        if PERCENT_C_NAMES_TYPE:
            given = f"a {'bytes' if isinstance(fill, bytes) else 'bytearray'} object of length {len(fill)}"
            fail(TYPE_ERROR, f"{method}(): argument 2 must be a byte string of length 1, not {given}")
    fail(TYPE_ERROR, f"{method}() argument 2 must be a byte string of length 1, not {argument_type(fill)}")


class ByteString:
    """A subclass has `_latin1()`, the static `_like(data)`, and `_search(search, part, start, end)`."""

    __hidden__ = True

    @inline
    def _compares_with(self, other: Any) -> bool:
        return isinstance(other, ByteString) or (isinstance(self, bytearray) and has_method(other, "_latin1"))

    def __eq__(self, other: Any, /) -> Any:
        if not self._compares_with(other):
            return NotImplemented
        if isinstance(self, bytearray):
            return self._equals(other)
        return other._equals(self) if isinstance(other, bytearray) else equal(self._latin1(), other._latin1())

    def __ne__(self, other: Any, /) -> Any:
        return not ByteString.__eq__(self, other) if self._compares_with(other) else NotImplemented

    def __lt__(self, other: Any, /) -> Any:
        return compare(self._latin1(), other._latin1()) < 0 if self._compares_with(other) else NotImplemented

    def __le__(self, other: Any, /) -> Any:
        return compare(self._latin1(), other._latin1()) <= 0 if self._compares_with(other) else NotImplemented

    def __gt__(self, other: Any, /) -> Any:
        return compare(self._latin1(), other._latin1()) > 0 if self._compares_with(other) else NotImplemented

    def __ge__(self, other: Any, /) -> Any:
        return compare(self._latin1(), other._latin1()) >= 0 if self._compares_with(other) else NotImplemented

    @inline
    def __len__(self) -> int:
        return small_to_int(self._length())

    def __contains__(self, part: Any, /) -> bool:
        data = latin1_character(to_byte(part)) if ops.is_index(part) else data_of(part)
        return self._search(FIND, data, word(0), word(ops.FAR)) >= 0

    def __add__(self, other: Any, /) -> Any:
        if has_method(other, "_latin1"):
            expect_append(self._latin1(), other._latin1())
            return self._like(str_concat(self._latin1(), other._latin1()))
        fail(TYPE_ERROR, f"can't concat {type_name(other)} to {type_name(self)}")

    def __mul__(self, count: Any, /) -> Any:
        return self._repeated(repeat_count(count))

    __rmul__ = __mul__

    def __mod__(self, values: Any, /) -> Any:
        return self._like(percent(self._latin1(), values, True))

    def decode(self, encoding: Const = "utf-8", errors: Const = "strict") -> str:
        require_native(encoding, errors)
        encoding = c_text(encoding, "decode() argument 'encoding'")
        return decode(self._latin1(), encoding, c_text(errors, "decode() argument 'errors'"))

    def hex(self, sep: Any = MISSING, bytes_per_sep: Any = 1) -> str:
        group = ops.to_c_int(bytes_per_sep)
        if sep is MISSING:
            return bytes_hex(self._latin1(), "", 0)
        if len(sep) != 1:
            fail(VALUE_ERROR, "sep must be length 1.")
        if not isinstance(sep, (str, bytes)):
            fail(TYPE_ERROR, "sep must be str or bytes.")
        separator = plain(sep) if isinstance(sep, str) else sep._latin1()
        if not is_ascii(separator):
            fail(VALUE_ERROR, "sep must be ASCII.")
        return bytes_hex(self._latin1(), separator, group)

    def join(self, items: Any, /) -> Any:
        if not is_iterable(items):
            fail(TYPE_ERROR, "can only join an iterable")
        separator, data, count, complaint = self._latin1(), "", 0, ""
        for item in as_fast_sequence(items):
            if has_method(item, "_latin1"):
                expect_append(data, item._latin1())
                data = str_build(str_build(data, separator) if count else data, item._latin1())
            elif not complaint:
                complaint = f"sequence item {count}: expected a bytes-like object, {type_name(item)} found"
            count += 1
        if complaint:
            fail(TYPE_ERROR, complaint)
        return self._like(str_finish(data))

    @fresh
    def split(self, sep: Any = None, maxsplit: Any = -1) -> list:
        limit, separator = to_size(maxsplit), None if sep is None else data_of(sep)
        return ops.take_pieces([], ops.split(self._latin1(), separator, limit, True, False), self._like)

    @fresh
    def rsplit(self, sep: Any = None, maxsplit: Any = -1) -> list:
        limit, separator = to_size(maxsplit), None if sep is None else data_of(sep)
        return ops.take_pieces([], ops.split(self._latin1(), separator, limit, True, True), self._like)

    @fresh
    def splitlines(self, keepends: Any = False) -> list:
        return ops.take_pieces([], ops.split_lines(self._latin1(), keepends, True), self._like)

    def _partition(self, separator: Any, backwards: bool) -> tuple:
        head, middle, tail = ops.partition(self._latin1(), data_of(separator), backwards)
        if middle and isinstance(self, bytes) and not is_exactly(separator, bytes):
            return self._like(head), separator, self._like(tail)
        return self._like(head), self._like(middle), self._like(tail)

    def partition(self, separator: Any, /) -> tuple:
        return self._partition(separator, False)

    def rpartition(self, separator: Any, /) -> tuple:
        return self._partition(separator, True)

    def _locate(self, search: int, part: Any, start: Any, end: Any) -> int:
        lower, upper = ops.to_bound(start, 0), ops.to_bound(end, ops.FAR)
        return small_to_int(self._search(search, sought(part), lower, upper))

    def find(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        return self._locate(FIND, part, start, end)

    def rfind(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        return self._locate(FIND_LAST, part, start, end)

    def index(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        return found(self._locate(FIND, part, start, end))

    def rindex(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        return found(self._locate(FIND_LAST, part, start, end))

    def count(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        return self._locate(COUNT, part, start, end)

    def _has_affix(self, search: int, affix: Any, start: Any, end: Any, method: str) -> bool:
        lower, upper = ops.to_bound(start, 0), ops.to_bound(end, ops.FAR)
        if has_method(affix, "_latin1"):
            return self._search(search, affix._latin1(), lower, upper) != 0
        if not isinstance(affix, tuple):
            fail(TYPE_ERROR, f"{method} first arg must be bytes or a tuple of bytes, not {type_name(affix)}")
        for choice in plain(affix):
            if self._search(search, data_of(choice), lower, upper) != 0:
                return True
        return False

    def startswith(self, prefix: Any, start: Any = None, end: Any = None, /) -> bool:
        return self._has_affix(STARTS, prefix, start, end, "startswith")

    def endswith(self, suffix: Any, start: Any = None, end: Any = None, /) -> bool:
        return self._has_affix(ENDS, suffix, start, end, "endswith")

    def removeprefix(self, prefix: Any, /) -> Any:
        return self._like(ops.remove_affix(self._latin1(), data_of(prefix), False))

    def removesuffix(self, suffix: Any, /) -> Any:
        return self._like(ops.remove_affix(self._latin1(), data_of(suffix), True))

    def replace(self, old: Any, new: Any, count: Any = -1, /) -> Any:
        return self._like(ops.str_replace(self._latin1(), data_of(old), data_of(new), to_size(count)))

    def _strip(self, characters: Any, sides: int) -> Any:
        if characters is None:
            return self._like(ops.str_strip_space(self._latin1(), word(sides), True))
        return self._like(ops.str_strip(self._latin1(), word(sides), data_of(characters)))

    def strip(self, characters: Any = None, /) -> Any:
        return self._strip(characters, ops.BOTH)

    def lstrip(self, characters: Any = None, /) -> Any:
        return self._strip(characters, ops.LEFT)

    def rstrip(self, characters: Any = None, /) -> Any:
        return self._strip(characters, ops.RIGHT)

    def center(self, width: Any, fill: Any = MISSING, /) -> Any:
        return self._like(ops.justify(self._latin1(), to_size(width), fill_of(fill, "center"), ops.BOTH))

    def ljust(self, width: Any, fill: Any = MISSING, /) -> Any:
        return self._like(ops.justify(self._latin1(), to_size(width), fill_of(fill, "ljust"), ops.RIGHT))

    def rjust(self, width: Any, fill: Any = MISSING, /) -> Any:
        return self._like(ops.justify(self._latin1(), to_size(width), fill_of(fill, "rjust"), ops.LEFT))

    def zfill(self, width: Any, /) -> Any:
        return self._like(ops.zero_fill(self._latin1(), to_size(width)))

    def expandtabs(self, tabsize: Any = 8) -> Any:
        return self._like(ops.str_expand_tabs(self._latin1(), ops.to_c_int(tabsize)))

    def translate(self, table: Any, /, delete: Any = MISSING) -> Any:
        mapping = "" if table is None else data_of(table)
        if table is not None and length_of(mapping) != 256:
            fail(VALUE_ERROR, "translation table must be 256 characters long")
        return self._like(
            bytes_translate(self._latin1(), mapping, "" if delete is MISSING else data_of(delete))
        )

    @staticmethod
    def maketrans(source: Any, target: Any, /) -> bytes:
        if length_of(data_of(source)) != length_of(data_of(target)):
            fail(VALUE_ERROR, "maketrans arguments must have same length")
        table = bytearray(range(256))
        for index in range(len(source)):
            table[source[index]] = target[index]
        return bytes(table)

    def lower(self) -> Any:
        return self._like(ops.str_change_case(self._latin1(), ops.TO_LOWER, True))

    def upper(self) -> Any:
        return self._like(ops.str_change_case(self._latin1(), ops.TO_UPPER, True))

    def swapcase(self) -> Any:
        return self._like(ops.str_change_case(self._latin1(), ops.TO_SWAPPED, True))

    def capitalize(self) -> Any:
        return self._like(ops.str_change_case(self._latin1(), ops.TO_CAPITALIZED, True))

    def title(self) -> Any:
        return self._like(ops.str_change_case(self._latin1(), ops.TO_TITLE, True))

    def isascii(self) -> bool:
        return is_ascii(self._latin1())

    def isalpha(self) -> bool:
        return ops.str_test(self._latin1(), ops.IS_ALPHA, True)

    def isalnum(self) -> bool:
        return ops.str_test(self._latin1(), ops.IS_ALPHANUMERIC, True)

    def isdigit(self) -> bool:
        return ops.str_test(self._latin1(), ops.IS_DIGIT, True)

    def isspace(self) -> bool:
        return ops.str_test(self._latin1(), ops.IS_SPACE, True)

    def islower(self) -> bool:
        return ops.str_test(self._latin1(), ops.IS_LOWER, True)

    def isupper(self) -> bool:
        return ops.str_test(self._latin1(), ops.IS_UPPER, True)

    def istitle(self) -> bool:
        return ops.str_test(self._latin1(), ops.IS_TITLE, True)
