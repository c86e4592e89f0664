"""`str`."""

from _codecs import decode_by_position, decode_object, require_native, str_bytes
from typing import Any

import _text_operations as ops
from _bytes import from_latin1
from _characters import (
    character_at,
    compare,
    contains,
    equal,
    hash_of,
    is_ascii,
    is_ascii_character,
    is_latin1,
    is_short,
    latin1_character,
    length_of,
    short_part,
)
from _format import format_builtin, str_repr, to_str
from _intrinsics import (
    DONE,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    array_is_uniform,
    array_length,
    bits,
    fail,
    fresh,
    inline,
    is_exactly,
    keep,
    plain,
    raw_address,
    small_to_int,
    type_name,
    word,
    word_lt_unsigned,
    wrap,
)
from _iteration import is_iterable
from _iterators import Iterator
from _object import StandIn
from _percent import percent
from _sequences import (
    as_fast_sequence,
    checked_position,
    fail_concatenation,
    repeat_count,
    to_size,
    to_subscript,
)
from _template import format_mapping, format_template
from _text import append, expect_append, str_build, str_finish, str_join
from _translation import make_table, translate
from _versions import STR_CHECKS_POSITIONS_APART, STR_SEARCH_NAMES_ARGUMENT


def argument_type(value: Any) -> str:
    """The class of a wrong argument, as CPython's argument parser spells it."""
    return "None" if value is None else type_name(value)


@inline
def checked(value: Any, what: str) -> str:
    if not isinstance(value, str):
        fail(TYPE_ERROR, f"{what} must be str, not {argument_type(value)}")
    return plain(value)


@inline
def c_text(value: Any, what: str) -> str:
    """An argument that CPython takes as a C string."""
    text = checked(value, what)
    if "\0" in text:
        fail(VALUE_ERROR, "embedded null character")
    return text


@inline
def search_bounds(part: Any, start: Any, end: Any, method: str) -> tuple[Word, Word]:
    if STR_SEARCH_NAMES_ARGUMENT and not isinstance(part, str):
        checked(part, f"{method}() argument 1")
    return ops.to_bound(start, 0), ops.to_bound(end, ops.FAR)


@inline
def separator_of(value: Any) -> str:
    if not isinstance(value, str):
        fail(TYPE_ERROR, f"must be str, not {type_name(value)}")
    return plain(value)


@inline
def splitter_of(value: Any) -> str | None:
    if value is not None and not isinstance(value, str):
        fail(TYPE_ERROR, f"must be str or None, not {type_name(value)}")
    return plain(value)


def fill_of(value: Any) -> str:
    if not isinstance(value, str):
        fail(TYPE_ERROR, f"The fill character must be a unicode character, not {type_name(value)}")
    if length_of(plain(value)) != 1:
        fail(TYPE_ERROR, "The fill character must be exactly one character long")
    return plain(value)


@inline
def strip(text: str, characters: Any, sides: int, method: str) -> str:
    if characters is None:
        return ops.str_strip_space(text, word(sides), False)
    if not isinstance(characters, str):
        fail(TYPE_ERROR, f"{method} arg must be None or str")
    return ops.str_strip(text, word(sides), characters)


@inline
def found(index: Word) -> int:
    if index < 0:
        fail(VALUE_ERROR, "substring not found")
    return small_to_int(index)


@inline
def _has_affix(text: str, affix: str, lower: Word, upper: Word, at_end: bool) -> bool:
    if is_short(affix) and lower >= 0 and upper == ops.FAR and is_latin1(text):
        size, length = length_of(affix), length_of(text)
        start = length - size if at_end else lower
        return lower <= length - size and bits(short_part(text, start, size)) == bits(affix)
    return ops.str_has_affix(text, affix, lower, upper, at_end)


@inline
def has_affix(text: str, affix: Any, start: Any, end: Any, at_end: bool, method: str) -> bool:
    lower, upper = ops.to_bound(start, 0), ops.to_bound(end, ops.FAR)
    if isinstance(affix, str):
        return _has_affix(text, plain(affix), lower, upper, at_end)
    if not isinstance(affix, tuple):
        fail(TYPE_ERROR, f"{method} first arg must be str or a tuple of str, not {type_name(affix)}")
    for choice in plain(affix):
        if not isinstance(choice, str):
            fail(TYPE_ERROR, f"tuple for {method} must only contain str, not {type_name(choice)}")
        if _has_affix(text, plain(choice), lower, upper, at_end):
            return True
    return False


@inline
def is_between(text: str, first: int, count: int) -> bool:
    """Whether an ASCII character is one of so many code points."""
    return word_lt_unsigned((bits(text) >> 8) - word(first), word(count))


@inline
def is_letter(text: str) -> bool:
    return word_lt_unsigned((bits(text) >> 8 | 0x20) - 0x61, 26)


class str:
    def __new__(
        cls, object: Any = MISSING, *options: Const, encoding: Const = MISSING, errors: Const = MISSING
    ) -> Any:
        if len(options) == 0 and encoding is MISSING and errors is MISSING:
            text = "" if object is MISSING else to_str(object)
        elif STR_CHECKS_POSITIONS_APART and cls is str and encoding is MISSING and errors is MISSING:
            text = decode_by_position(object, *options)
        elif errors is MISSING and encoding is MISSING:
            text = decode_object(object, *options)
        elif encoding is MISSING:
            text = decode_object(object, *options, errors=errors)
        else:
            text = decode_object(object, *options, encoding=encoding, errors=errors)
        return text if cls is str else wrap(cls, plain(text))

    def __str__(self) -> str:
        return self

    def __repr__(self) -> str:
        return str_repr(self)

    def __format__(self, spec: Any, /) -> str:
        return format_builtin(self, checked(spec, "__format__() argument"))

    def __getnewargs__(self) -> tuple[str]:
        return (self,)

    @inline
    def __len__(self) -> int:
        return small_to_int(length_of(self))

    @inline
    def __hash_word__(self) -> Word:
        return hash_of(self)

    def __hash__(self) -> int:
        return small_to_int(hash_of(self))

    @inline
    def __eq__(self, other: Any, /) -> Any:
        return equal(self, plain(other)) if isinstance(other, str) else NotImplemented

    @inline
    def __ne__(self, other: Any, /) -> Any:
        return not equal(self, plain(other)) if isinstance(other, str) else NotImplemented

    @inline
    def __lt__(self, other: Any, /) -> Any:
        return compare(self, plain(other)) < 0 if isinstance(other, str) else NotImplemented

    @inline
    def __le__(self, other: Any, /) -> Any:
        return compare(self, plain(other)) <= 0 if isinstance(other, str) else NotImplemented

    @inline
    def __gt__(self, other: Any, /) -> Any:
        return compare(self, plain(other)) > 0 if isinstance(other, str) else NotImplemented

    @inline
    def __ge__(self, other: Any, /) -> Any:
        return compare(self, plain(other)) >= 0 if isinstance(other, str) else NotImplemented

    @inline
    def __contains__(self, part: Any, /) -> bool:
        if not isinstance(part, str):
            fail(TYPE_ERROR, f"'in <string>' requires string as left operand, not {type_name(part)}")
        return contains(self, plain(part))

    @inline
    def __getitem__(self, index: Any, /) -> str:
        if isinstance(index, slice):
            return ops.get_slice(self, index.start, index.stop, index.step)
        if not ops.is_index(index):
            fail(TYPE_ERROR, f"string indices must be integers, not '{type_name(index)}'")
        position = checked_position(to_subscript(index), length_of(self), "string index out of range")
        return character_at(self, position)

    def __getslice__(self, lower: Any, upper: Any, step: Any) -> str:
        return ops.get_slice(self, lower, upper, step)

    @inline
    def __iter__(self) -> Any:
        return str_iterator(self)

    @inline
    def __add__(self, other: Any, /) -> Any:
        if not isinstance(other, str):
            fail_concatenation(other, "str")
        return append(self, plain(other))

    def __mul__(self, count: Any, /) -> str:
        return ops.str_repeat(self, repeat_count(count), False)

    __rmul__ = __mul__

    def __mod__(self, values: Any, /) -> str:
        return _filled(self, percent(plain(self), values, False), "%")

    def __rmod__(self, template: Any, /) -> Any:
        return percent(plain(template), self, False) if isinstance(template, str) else NotImplemented

    def format(self, /, *args: Any, **kwargs: Any) -> str:
        return _filled(self, format_template(plain(self), *args, **kwargs), "{}")

    def format_map(self, mapping: Any, /) -> str:
        return format_mapping(self, mapping)

    def encode(self, encoding: Const = "utf-8", errors: Const = "strict") -> bytes:
        require_native(encoding, errors)
        encoding = c_text(encoding, "encode() argument 'encoding'")
        return from_latin1(str_bytes(self, encoding, c_text(errors, "encode() argument 'errors'")))

    def join(self, items: Any, /) -> str:
        if is_exactly(items, list) and array_is_uniform(items, "items", str):
            text = str_join(self, raw_address(items, "items"), array_length(items, "items"))
            keep(items)
            return text
        if not is_iterable(items):
            fail(TYPE_ERROR, "can only join an iterable")
        # CPython runs an iterator to its end before it looks at the items.
        text, count, complaint = "", word(0), ""
        for item in as_fast_sequence(items):
            if isinstance(item, str):
                if count != 0 and self:
                    text = str_build(text, self)
                expect_append(text, plain(item))
                text = str_build(text, item)
            elif not complaint:
                complaint = (
                    f"sequence item {small_to_int(count)}: expected str instance, {type_name(item)} found"
                )
            count += 1
        if complaint:
            fail(TYPE_ERROR, complaint)
        return str_finish(text)

    @fresh
    def split(self, sep: Any = None, maxsplit: Any = -1) -> list[str]:
        limit = to_size(maxsplit)
        return ops.take_pieces([], ops.split(self, splitter_of(sep), limit, False, False), ops.unchanged)

    @fresh
    def rsplit(self, sep: Any = None, maxsplit: Any = -1) -> list[str]:
        limit = to_size(maxsplit)
        return ops.take_pieces([], ops.split(self, splitter_of(sep), limit, False, True), ops.unchanged)

    @fresh
    def splitlines(self, keepends: Any = False) -> list[str]:
        return ops.take_pieces([], ops.split_lines(self, keepends, False), ops.unchanged)

    def partition(self, separator: Any, /) -> tuple[str, str, str]:
        return _partition(self, separator, False)

    def rpartition(self, separator: Any, /) -> tuple[str, str, str]:
        return _partition(self, separator, True)

    def find(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        lower, upper = search_bounds(part, start, end, "find")
        return small_to_int(ops.str_find(self, separator_of(part), lower, upper))

    def rfind(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        lower, upper = search_bounds(part, start, end, "rfind")
        return small_to_int(ops.str_rfind(self, separator_of(part), lower, upper))

    def index(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        lower, upper = search_bounds(part, start, end, "index")
        return found(ops.str_find(self, separator_of(part), lower, upper))

    def rindex(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        lower, upper = search_bounds(part, start, end, "rindex")
        return found(ops.str_rfind(self, separator_of(part), lower, upper))

    def count(self, part: Any, start: Any = None, end: Any = None, /) -> int:
        lower, upper = search_bounds(part, start, end, "count")
        return small_to_int(ops.str_count(self, separator_of(part), lower, upper))

    def startswith(self, prefix: Any, start: Any = None, end: Any = None, /) -> bool:
        return has_affix(self, prefix, start, end, False, "startswith")

    def endswith(self, suffix: Any, start: Any = None, end: Any = None, /) -> bool:
        return has_affix(self, suffix, start, end, True, "endswith")

    def removeprefix(self, prefix: Any, /) -> str:
        return ops.remove_affix(self, checked(prefix, "removeprefix() argument"), False)

    def removesuffix(self, suffix: Any, /) -> str:
        return ops.remove_affix(self, checked(suffix, "removesuffix() argument"), True)

    def replace(self, old: Any, new: Any, limit: Any = -1, /, *, count: Any = MISSING) -> str:
        if count is not MISSING:
            if not STR_SEARCH_NAMES_ARGUMENT:
                fail(TYPE_ERROR, "str.replace() takes no keyword arguments")
            limit = count
        old, new = checked(old, "replace() argument 1"), checked(new, "replace() argument 2")
        return ops.str_replace(self, old, new, to_size(limit))

    def strip(self, characters: Any = None, /) -> str:
        return strip(self, characters, ops.BOTH, "strip")

    def lstrip(self, characters: Any = None, /) -> str:
        return strip(self, characters, ops.LEFT, "lstrip")

    def rstrip(self, characters: Any = None, /) -> str:
        return strip(self, characters, ops.RIGHT, "rstrip")

    def center(self, width: Any, fill: Any = " ", /) -> str:
        return ops.justify(self, to_size(width), fill_of(fill), ops.BOTH)

    def ljust(self, width: Any, fill: Any = " ", /) -> str:
        return ops.justify(self, to_size(width), fill_of(fill), ops.RIGHT)

    def rjust(self, width: Any, fill: Any = " ", /) -> str:
        return ops.justify(self, to_size(width), fill_of(fill), ops.LEFT)

    def zfill(self, width: Any, /) -> str:
        return ops.zero_fill(self, to_size(width))

    def expandtabs(self, tabsize: Any = 8) -> str:
        return ops.str_expand_tabs(self, ops.to_c_int(tabsize))

    def translate(self, table: Any, /) -> str:
        return translate(self, table)

    @staticmethod
    @fresh
    def maketrans(source: Any, target: Any = MISSING, deleted: Any = MISSING, /) -> dict:
        table = {}
        make_table(table, source, target, deleted)
        return table

    def lower(self) -> str:
        if is_ascii_character(self):
            return latin1_character(bits(self) >> 8 | 0x20) if is_letter(self) else self
        return ops.str_change_case(self, ops.TO_LOWER, False)

    def upper(self) -> str:
        if is_ascii_character(self):
            return latin1_character(bits(self) >> 8 & 0x5F) if is_letter(self) else self
        return ops.str_change_case(self, ops.TO_UPPER, False)

    def casefold(self) -> str:
        return ops.str_change_case(self, ops.TO_FOLDED, False)

    def swapcase(self) -> str:
        return ops.str_change_case(self, ops.TO_SWAPPED, False)

    def capitalize(self) -> str:
        return ops.str_change_case(self, ops.TO_CAPITALIZED, False)

    def title(self) -> str:
        return ops.str_change_case(self, ops.TO_TITLE, False)

    def isascii(self) -> bool:
        return is_ascii(self)

    @inline
    def isalpha(self) -> bool:
        return is_letter(self) if is_ascii_character(self) else ops.str_test(self, ops.IS_ALPHA, False)

    @inline
    def isalnum(self) -> bool:
        if is_ascii_character(self):
            return is_letter(self) or is_between(self, 0x30, 10)
        return ops.str_test(self, ops.IS_ALPHANUMERIC, False)

    @inline
    def isdigit(self) -> bool:
        return (
            is_between(self, 0x30, 10)
            if is_ascii_character(self)
            else ops.str_test(self, ops.IS_DIGIT, False)
        )

    @inline
    def isspace(self) -> bool:
        if is_ascii_character(self):
            return is_between(self, 0x1C, 5) or is_between(self, 0x09, 5)
        return ops.str_test(self, ops.IS_SPACE, False)

    @inline
    def islower(self) -> bool:
        return (
            is_between(self, 0x61, 26)
            if is_ascii_character(self)
            else ops.str_test(self, ops.IS_LOWER, False)
        )

    @inline
    def isupper(self) -> bool:
        return (
            is_between(self, 0x41, 26)
            if is_ascii_character(self)
            else ops.str_test(self, ops.IS_UPPER, False)
        )

    def isdecimal(self) -> bool:
        return ops.str_test(self, ops.IS_DECIMAL, False)

    def isnumeric(self) -> bool:
        return ops.str_test(self, ops.IS_NUMERIC, False)

    def isprintable(self) -> bool:
        return ops.str_test(self, ops.IS_PRINTABLE, False)

    def isidentifier(self) -> bool:
        return ops.str_test(self, ops.IS_IDENTIFIER, False)

    def istitle(self) -> bool:
        return ops.str_test(self, ops.IS_TITLE, False)


@inline
def _filled(template: Any, result: str, marks: str) -> Any:
    """CPython gives back a template that has nothing to fill, even one of a subclass."""
    if is_exactly(template, str) or result == "":
        return result
    return result if any(mark in plain(template) for mark in marks) else template


@inline
def _partition(text: Any, separator: Any, backwards: Const) -> Any:
    """The text and the separator are given back as they are, even those of a subclass."""
    parts = ops.partition(plain(text), separator_of(separator), backwards)
    if is_exactly(text, str) and is_exactly(separator, str):
        return parts
    if parts[1]:
        return parts[0], separator, parts[2]
    return ("", "", text) if backwards else (text, "", "")


class str_iterator(StandIn, Iterator):
    __name__ = "str_ascii_iterator"

    @inline
    def __init__(self, text: Any) -> None:
        self._text = plain(text)
        self._is_exact = is_exactly(text, str)
        self._index = word(0)
        self._length = length_of(plain(text))

    @inline
    def __step__(self) -> Any:
        index = self._index
        if index >= self._length:
            return DONE
        self._index = index + 1
        return character_at(self._text, index)

    @inline
    def __expected__(self) -> Word:
        return self._length - self._index

    def __length_hint__(self) -> int:
        return small_to_int(self._length - self._index)

    @property
    def __class__(self) -> Any:
        return str_iterator if self._is_exact and is_ascii(self._text) else wide_str_iterator


class wide_str_iterator(Iterator):
    """Only a name: `str_iterator` does the work."""

    __name__ = "str_iterator"
