"""`range`. Its bounds are ints of any size; range analysis turns the usual loop into machine words."""

from typing import Any

from _hashing import equal, hash_word
from _intrinsics import (
    DONE,
    INDEX_ERROR,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    fail,
    has_method,
    inline,
    int_clamp,
    is_exactly,
    isinstance,
    len,
    plain,
    type_name,
    word,
    word_to_int,
)
from _iterators import Iterator
from _machine import int_floordiv, int_mod
from _numbers import to_index
from _object import StandIn, address_text
from _slice import slice_index
from _text import concat
from _versions import RANGE_INDEX_HIDES_VALUE


@inline
def _count(start: int, stop: int, step: int) -> int:
    if step > 0:
        return int_floordiv(stop - start - 1, step) + 1 if start < stop else 0
    return int_floordiv(start - stop - 1, 0 - step) + 1 if stop < start else 0


def _slice_end(index: Any, length: int, is_backwards: bool, default: int) -> int:
    if index is None:
        return default
    position = slice_index(index)
    if position < 0:
        position += length
        return position if position >= 0 else -1 if is_backwards else 0
    return position if position < length else length - 1 if is_backwards else length


class range_iterator(StandIn, Iterator):
    @inline
    def __init__(self, start: int, stop: int, step: int) -> None:
        self._first = self._next = start
        self._stop = stop
        self._step = step

    @inline
    def __step__(self) -> Any:
        value = self._next
        if self._step > 0:
            if value >= self._stop:
                return DONE
        elif value <= self._stop:
            return DONE
        self._next = value + self._step
        return value

    @inline
    def __expected__(self) -> Word:
        return int_clamp(self._stop) - int_clamp(self._next) if self._step == 1 else word(0)

    def __length_hint__(self) -> int:
        return _count(self._next, self._stop, self._step)

    @property
    def __class__(self) -> Any:
        """CPython has a second class, for ranges that machine words cannot walk."""
        first, stop, step = self._first, self._stop, self._step
        count = _count(first, stop, step)
        for part in [first, stop, step, count, first + count * step]:
            if word_to_int(word(part)) != part:
                return longrange_iterator
        return range_iterator

    def __repr__(self) -> str:
        return concat("<", self.__class__.__name__, " object", address_text(self))


class longrange_iterator(Iterator):
    """Only a name: `range_iterator` does the work."""


class range:
    __unsupported__ = "__reduce__"

    @inline
    def __init__(self, *args: Any) -> None:
        if len(args) == 0:
            fail(TYPE_ERROR, "range expected at least 1 argument, got 0")
        if len(args) > 3:
            fail(TYPE_ERROR, concat("range expected at most 3 arguments, got ", len(args).__repr__()))
        if len(args) == 1:
            self._start = 0
            self._stop = to_index(args[0])
        else:
            self._start = to_index(args[0])
            self._stop = to_index(args[1])
        step = to_index(args[2]) if len(args) == 3 else 1
        if step == 0:
            fail(VALUE_ERROR, "range() arg 3 must not be zero")
        self._step = step

    @property
    def start(self) -> int:
        return self._start

    @property
    def stop(self) -> int:
        return self._stop

    @property
    def step(self) -> int:
        return self._step

    @inline
    def __iter__(self) -> range_iterator:
        return range_iterator(self._start, self._stop, self._step)

    @inline
    def __reversed__(self) -> range_iterator:
        start, step = self._start, self._step
        last = self._stop - 1 if step == 1 else start + (self._length() - 1) * step
        return range_iterator(last, start - step, 0 - step)

    @inline
    def _length(self) -> int:
        return _count(self._start, self._stop, self._step)

    @inline
    def __len__(self) -> int:
        length = self._length()
        if length > 0x7FFF_FFFF_FFFF_FFFF:
            fail(OVERFLOW_ERROR, "Python int too large to convert to C ssize_t")
        return length

    def __bool__(self) -> bool:
        return self._length() != 0

    def __getitem__(self, key: Any, /) -> Any:
        if isinstance(key, slice):
            return self.__getslice__(key.start, key.stop, key.step)
        if not has_method(key, "__index__"):
            fail(TYPE_ERROR, concat("range indices must be integers or slices, not ", type_name(key)))
        index, length = to_index(key), self._length()
        if index < 0:
            index += length
        if index < 0 or index >= length:
            fail(INDEX_ERROR, "range object index out of range")
        return self._start + index * self._step

    def __getslice__(self, lower: Any, upper: Any, step: Any) -> Any:
        stride = 1 if step is None else slice_index(step)
        if stride == 0:
            fail(VALUE_ERROR, "slice step cannot be zero")
        length, is_backwards = self._length(), stride < 0
        first = _slice_end(lower, length, is_backwards, length - 1 if is_backwards else 0)
        end = _slice_end(upper, length, is_backwards, -1 if is_backwards else length)
        return range(self._start + first * self._step, self._start + end * self._step, stride * self._step)

    @inline
    def _holds(self, value: int) -> bool:
        start, stop, step = self._start, self._stop, self._step
        is_inside = start <= value < stop if step > 0 else stop < value <= start
        return is_inside and int_mod(value - start, step) == 0

    def _search(self, value: Any) -> int:
        """The first position of something that is not an int, or -1."""
        for position, item in enumerate(self):
            if equal(item, value):
                return position
        return -1

    @inline
    def __contains__(self, value: Any, /) -> bool:
        if is_exactly(value, int) or is_exactly(value, bool):
            return self._holds(plain(value))
        return self._search(value) >= 0

    def count(self, value: Any, /) -> int:
        if is_exactly(value, int) or is_exactly(value, bool):
            return plain(self._holds(plain(value)))
        matches = 0
        for item in self:
            matches += equal(item, value)
        return matches

    def index(self, value: Any, /) -> int:
        if is_exactly(value, int) or is_exactly(value, bool):
            if self._holds(plain(value)):
                return int_floordiv(plain(value) - self._start, self._step)
            if RANGE_INDEX_HIDES_VALUE:
                fail(VALUE_ERROR, "range.index(x): x not in range")
            fail(VALUE_ERROR, concat(value.__repr__(), " is not in range"))
        position = self._search(value)
        if position < 0:
            fail(VALUE_ERROR, "sequence.index(x): x not in sequence")
        return position

    def _has_same_items(self, other: Any) -> bool:
        length = self._length()
        if length != other._length():
            return False
        return length == 0 or (self._start == other._start and (length == 1 or self._step == other._step))

    def __eq__(self, other: Any, /) -> Any:
        return self._has_same_items(other) if isinstance(other, range) else NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return not self._has_same_items(other) if isinstance(other, range) else NotImplemented

    def __hash_word__(self) -> Word:
        length = self._length()
        return hash_word((length, self._start if length > 0 else None, self._step if length > 1 else None))

    def __hash__(self) -> int:
        return word_to_int(self.__hash_word__())

    def __repr__(self) -> str:
        bounds = concat("range(", self._start.__repr__(), ", ", self._stop.__repr__())
        return concat(bounds, ")") if self._step == 1 else concat(bounds, ", ", self._step.__repr__(), ")")
