"""`bytearray`: a raw array."""

from typing import Any

import _text_operations as ops
from _byte_strings import (
    FIND,
    STARTS,
    ByteString,
    bytes_repr,
    collect,
    convert,
    parse_hex,
    to_byte,
    zero_count,
)
from _bytes import from_latin1
from _characters import byte_at, latin1_character, length_of
from _intrinsics import (
    DONE,
    INDEX_ERROR,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    allocate,
    array_capacity,
    array_length,
    array_move,
    array_reserve,
    array_set_length,
    extern,
    fail,
    has_method,
    inline,
    keep,
    noinline,
    raw_address,
    raw_get,
    raw_set,
    same,
    small_to_int,
    type_name,
    type_of,
    word,
    word_lt_unsigned,
    word_mul_high,
    word_to_int,
)
from _iteration import is_iterable
from _iterators import Iterator
from _sequences import (
    EXHAUSTED,
    bad_index_type,
    checked_position,
    out_of_memory,
    repeat_count,
    to_size,
    to_subscript,
)
from _slice import clip, slice_bounds, slice_index
from _versions import EXTEND_NAMES_STR

OUT_OF_RANGE = "bytearray index out of range"


@extern
def str_from_raw(address: Word, count: Word) -> str: ...
@extern
def str_to_raw(data: str, address: Word) -> None: ...
@extern
def raw_equal(left: Word, right: Word, length: Word) -> bool: ...
@extern
def raw_fill(address: Word, count: Word, pattern: str) -> None: ...
@extern
def raw_search(address: Word, length: Word, search: Word, part: str, start: Word, end: Word) -> Word: ...


def assigned_data(values: Any) -> str:
    """The right side of an assignment to a slice."""
    if isinstance(values, str) or ops.is_index(values) or has_method(values, "__float__"):
        fail(TYPE_ERROR, "can assign only bytes, buffers, or iterables of ints in range(0, 256)")
    return convert(values, MISSING, MISSING, "bytearray")


class bytearray(ByteString):
    __unsupported__ = "__alloc__ __buffer__ __rmod__ __reduce__ __sizeof__ resize"
    __hash__ = None

    def __new__(cls, /, *args: Any, **kwargs: Any) -> Any:
        # One type serves all of them.
        return bytearray._empty() if cls is bytearray else allocate(cls)

    def __init__(self, source: Any = MISSING, encoding: Const = MISSING, errors: Const = MISSING) -> None:
        array_set_length(self, "raw", word(0))
        if encoding is MISSING and errors is MISSING and ops.is_index(source):
            self._fill("\0", zero_count(source))
        else:
            self._add(convert(source, encoding, errors, "bytearray"))

    @classmethod
    def fromhex(cls, text: Any, /) -> Any:
        return cls(from_latin1(parse_hex(text)))

    @staticmethod
    def _empty() -> bytearray:
        return allocate(bytearray)

    @staticmethod
    def _like(data: str) -> bytearray:
        result = bytearray._empty()
        result._add(data)
        return result

    @inline
    def _length(self) -> Word:
        return array_length(self, "raw")

    @inline
    def _bounds(self, lower: Any, upper: Any, step: Any) -> tuple[Word, Word, Word]:
        """The length is read last, as an `__index__` may change it."""
        stride = slice_index(step)
        return slice_bounds(slice_index(lower), slice_index(upper), stride, self._length())

    def _part(self, start: Word, count: Word) -> str:
        data = str_from_raw(raw_address(self, "raw") + start, count)
        keep(self)
        return data

    def _latin1(self) -> str:
        return self._part(word(0), self._length())

    def _search(self, search: int, part: str, start: Word, end: Word) -> Word:
        result = raw_search(raw_address(self, "raw"), self._length(), word(search), part, start, end)
        keep(self)
        return result

    def _equals(self, other: Any) -> bool:
        if not isinstance(other, ByteString):
            return self._latin1() == other._latin1()
        if self._length() != other._length():
            return False
        if not isinstance(other, bytearray):
            return self._search(STARTS, other._latin1(), word(0), word(ops.FAR)) != 0
        is_equal = raw_equal(raw_address(self, "raw"), raw_address(other, "raw"), self._length())
        keep(self)
        keep(other)
        return is_equal

    @noinline
    def _grow(self, needed: Word) -> None:
        doubled = array_capacity(self, "raw") * 2 + 16
        if not array_reserve(self, "raw", needed if needed > doubled else doubled):
            out_of_memory()

    @inline
    def _resize(self, length: Word) -> None:
        if length > array_capacity(self, "raw"):
            self._grow(length)
        array_set_length(self, "raw", length)

    def _fill(self, pattern: str, count: Word) -> None:
        size = length_of(pattern) * count if count > 0 else word(0)
        if size < 0 or count > 0 and word_mul_high(length_of(pattern), count) != 0:
            out_of_memory()
        self._resize(size)
        raw_fill(raw_address(self, "raw"), size, pattern)
        keep(self)

    def _repeated(self, count: Word) -> bytearray:
        result = bytearray._empty()
        result._fill(self._latin1(), count)
        return result

    def _splice(self, start: Word, count: Word, data: str) -> None:
        """Put the data in the place of so many bytes."""
        after, size = self._length() - start - count, length_of(data)
        if size != count:
            self._resize(start + size + after)
            array_move(self, "raw", start + size, start + count, after)
        str_to_raw(data, raw_address(self, "raw") + start)
        keep(self)

    def _add(self, data: str) -> None:
        self._splice(self._length(), word(0), data)

    def __repr__(self) -> str:
        return f"{type_of(self).__name__}({bytes_repr(self._latin1(), True)})"

    def __str__(self) -> str:
        return bytearray.__repr__(self)

    @inline
    def __iter__(self) -> Any:
        return bytearray_iterator(self)

    @inline
    def __getitem__(self, index: Any, /) -> Any:
        if isinstance(index, slice):
            return bytearray.__getslice__(self, index.start, index.stop, index.step)
        if not ops.is_index(index):
            bad_index_type("bytearray", type_name(index))
        return small_to_int(
            raw_get(self, "raw", checked_position(to_subscript(index), self._length(), OUT_OF_RANGE), 1)
        )

    def __getslice__(self, lower: Any, upper: Any, step: Any) -> bytearray:
        position, stride, count = self._bounds(lower, upper, step)
        if step is None:
            return bytearray._like(self._part(position, count))
        result, index = bytearray._empty(), word(0)
        result._resize(count)
        while index < count:
            raw_set(result, "raw", index, 1, raw_get(self, "raw", position + index * stride, 1))
            index += 1
        return result

    @inline
    def __setitem__(self, index: Any, value: Any, /) -> None:
        if isinstance(index, slice):
            self._set_slice(index, assigned_data(value))
        elif ops.is_index(index):
            number, byte = to_subscript(index), to_byte(value)
            raw_set(self, "raw", checked_position(number, self._length(), OUT_OF_RANGE), 1, byte)
        else:
            bad_index_type("bytearray", type_name(index))

    def _set_slice(self, where: slice, data: str) -> None:
        start, stride, count = self._bounds(where.start, where.stop, where.step)
        size = length_of(data)
        if stride == 1:
            self._splice(start, count, data)
        elif size == 0:
            self._delete_strided(start, stride, count)
        elif size != count:
            sizes = f"size {small_to_int(size)} to extended slice of size {small_to_int(count)}"
            fail(VALUE_ERROR, f"attempt to assign bytes of {sizes}")
        else:
            index = word(0)
            while index < count:
                raw_set(self, "raw", start + index * stride, 1, byte_at(data, index))
                index += 1

    def _delete_strided(self, start: Word, stride: Word, count: Word) -> None:
        if count == 0:
            return
        if stride < 0:
            start, stride = start + (count - 1) * stride, 0 - stride
        source = target = start
        while source < self._length():
            if source == start and count > 0:
                start, count = start + stride, count - 1
            else:
                raw_set(self, "raw", target, 1, raw_get(self, "raw", source, 1))
                target += 1
            source += 1
        self._resize(target)

    def __delitem__(self, index: Any, /) -> None:
        if isinstance(index, slice):
            self._set_slice(index, "")
        elif ops.is_index(index):
            self._splice(checked_position(to_subscript(index), self._length(), OUT_OF_RANGE), word(1), "")
        else:
            bad_index_type("bytearray", type_name(index))

    def __iadd__(self, other: Any, /) -> bytearray:
        if not has_method(other, "_latin1"):
            fail(TYPE_ERROR, f"can't concat {type_name(other)} to {type_name(self)}")
        if isinstance(other, bytearray) and same(self, other) and self._length() != 0:
            raise BufferError("Existing exports of data: object cannot be re-sized")
        self._add(other._latin1())
        return self

    def __imul__(self, count: Any, /) -> bytearray:
        times = repeat_count(count)
        self._fill(self._latin1(), times)
        return self

    @inline
    def append(self, item: Any, /) -> None:
        self._push(to_byte(item))

    @inline
    def _push(self, byte: Word) -> None:
        length = self._length()
        self._resize(length + 1)
        raw_set(self, "raw", length, 1, byte)

    def extend(self, items: Any, /) -> None:
        if has_method(items, "_latin1"):
            self._add(items._latin1())
            return
        if not is_iterable(items):
            fail(TYPE_ERROR, f"can't extend bytearray with {type_name(items)}")
        if EXTEND_NAMES_STR and isinstance(items, str) and items:
            fail(TYPE_ERROR, "expected iterable of integers; got: 'str'")
        self._add(collect(items, True))

    def insert(self, index: Any, item: Any, /) -> None:
        position, byte = to_size(index), to_byte(item)
        self._splice(clip(position, self._length()), word(0), latin1_character(byte))

    def pop(self, index: Any = -1, /) -> int:
        number, length = word_to_int(to_size(index)), self._length()
        if length == 0:
            fail(INDEX_ERROR, "pop from empty bytearray")
        position = checked_position(number, length, "pop index out of range")
        byte = raw_get(self, "raw", position, 1)
        array_move(self, "raw", position, position + 1, length - position - 1)
        array_set_length(self, "raw", length - 1)
        return small_to_int(byte)

    def remove(self, value: Any, /) -> None:
        position = self._search(FIND, latin1_character(to_byte(value)), word(0), word(ops.FAR))
        if position < 0:
            fail(VALUE_ERROR, "value not found in bytearray")
        self._splice(position, word(1), "")

    def reverse(self) -> None:
        self._splice(word(0), self._length(), self._latin1()[::-1])

    def clear(self) -> None:
        array_set_length(self, "raw", word(0))

    def copy(self) -> bytearray:
        return bytearray._like(self._latin1())


class bytearray_iterator(Iterator):
    @inline
    def __init__(self, array: bytearray) -> None:
        self._array = array
        self._index = word(0)

    @inline
    def __step__(self) -> Any:
        array, index = self._array, self._index
        if not word_lt_unsigned(index, array._length()):
            self._index = word(EXHAUSTED)
            return DONE
        self._index = index + 1
        return small_to_int(raw_get(array, "raw", index, 1))
