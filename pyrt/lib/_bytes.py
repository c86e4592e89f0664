"""`bytes`: a `str` with one character for each byte."""

from typing import Any

import _text_operations as ops
from _byte_strings import COUNT, ENDS, FIND, FIND_LAST, ByteString, bytes_repr, convert, own_bytes, parse_hex
from _characters import byte_at, hash_of, length_of
from _intrinsics import (
    DONE,
    MISSING,
    TYPE_ERROR,
    Const,
    Word,
    allocate,
    fail,
    has_method,
    inline,
    is_exactly,
    small_to_int,
    type_name,
    word,
)
from _iterators import Iterator
from _sequences import checked_position, to_subscript


@inline
def from_latin1(data: str) -> bytes:
    result = allocate(bytes)
    result._data = data
    return result


class bytes(ByteString):
    __unsupported__ = "__buffer__ __getnewargs__ __rmod__"

    def __new__(cls, source: Any = MISSING, encoding: Const = MISSING, errors: Const = MISSING) -> Any:
        if encoding is MISSING and errors is MISSING and has_method(source, "__bytes__"):
            data = own_bytes(source)._data
        else:
            data = convert(source, encoding, errors, "bytes")
        if cls is bytes:
            return from_latin1(data)
        self = allocate(cls)
        self._data = data
        return self

    @classmethod
    def fromhex(cls, text: Any, /) -> Any:
        return cls(from_latin1(parse_hex(text)))

    @inline
    def _latin1(self) -> str:
        return self._data

    @inline
    def _length(self) -> Word:
        return length_of(self._data)

    @staticmethod
    def _like(data: str) -> bytes:
        return from_latin1(data)

    def _repeated(self, count: Word) -> bytes:
        return from_latin1(ops.str_repeat(self._data, count, True))

    @inline
    def _search(self, search: int, part: str, start: Word, end: Word) -> Word:
        if search == FIND:
            return ops.str_find(self._data, part, start, end)
        if search == FIND_LAST:
            return ops.str_rfind(self._data, part, start, end)
        if search == COUNT:
            return ops.str_count(self._data, part, start, end)
        return word(ops.str_has_affix(self._data, part, start, end, search == ENDS))

    def __bytes__(self) -> bytes:
        return self if is_exactly(self, bytes) else from_latin1(self._data)

    def __repr__(self) -> str:
        return bytes_repr(self._data, False)

    def __str__(self) -> str:
        return bytes_repr(self._data, False)

    def __hash_word__(self) -> Word:
        return hash_of(self._data)

    def __hash__(self) -> int:
        return small_to_int(hash_of(self._data))

    @inline
    def __getitem__(self, index: Any, /) -> Any:
        if isinstance(index, slice):
            return bytes.__getslice__(self, index.start, index.stop, index.step)
        if not ops.is_index(index):
            fail(TYPE_ERROR, f"byte indices must be integers or slices, not {type_name(index)}")
        data = self._data
        return small_to_int(
            byte_at(data, checked_position(to_subscript(index), length_of(data), "index out of range"))
        )

    def __getslice__(self, lower: Any, upper: Any, step: Any) -> bytes:
        return from_latin1(ops.get_slice(self._data, lower, upper, step))

    @inline
    def __iter__(self) -> Any:
        return bytes_iterator(self._data)


class bytes_iterator(Iterator):
    @inline
    def __init__(self, data: str) -> None:
        self._data = data
        self._index = word(0)
        self._length = length_of(data)

    @inline
    def __step__(self) -> Any:
        index = self._index
        if index >= self._length:
            return DONE
        self._index = index + 1
        return small_to_int(byte_at(self._data, index))

    def __length_hint__(self) -> int:
        return small_to_int(self._length - self._index)
