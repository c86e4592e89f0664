"""`collections.deque`: a ring whose size is a power of two. Slots outside the items are blank."""

from typing import Any, NoReturn

from _hashing import equal
from _intrinsics import (
    DONE,
    INDEX_ERROR,
    MISSING,
    RUNTIME_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    address,
    array_blank,
    array_get,
    array_init,
    array_length,
    array_move,
    array_reserve,
    array_set,
    array_set_length,
    array_swap,
    array_take,
    fail,
    fresh,
    has_method,
    inherits_method,
    inline,
    is_exactly,
    keep,
    noinline,
    same,
    small_to_int,
    type_name,
    type_of,
    word,
    word_mul_high,
    word_to_int,
)
from _iterators import Iterator
from _numbers import to_index
from _sequences import (
    at_least,
    at_most,
    checked_position,
    greater,
    less,
    out_of_memory,
    repeat_count,
    repr_enter,
    repr_leave,
    search_limit,
    to_size,
    to_subscript,
)
from _slice import clip
from _versions import DEQUE_ITERATORS_ARE_PRIVATE, FAILED_SEARCH_SHOWS_ITEM

_MUTATED = "deque mutated during iteration"


class deque:
    __module__ = "collections"
    __message_name__ = "collections.deque"
    __unsupported__ = "__class_getitem__ __reduce__ __sizeof__"
    __hash__ = None
    _only_by_position = True

    @inline
    def __setup__(self) -> None:
        self._head = word(0)
        self._size = word(0)
        # Counts the changes that invalidate iterators.
        self._changes = word(0)
        self._limit = None

    def __init__(self, iterable: Any = MISSING, maxlen: Any = None) -> None:
        if maxlen is None:
            self._limit = None
        elif not isinstance(maxlen, int):
            fail(TYPE_ERROR, "an integer is required")
        elif to_size(maxlen) < 0:
            fail(VALUE_ERROR, "maxlen must be non-negative")
        else:
            self._limit = to_index(maxlen)
        if self._size != 0:
            deque.clear(self)
        if iterable is not MISSING:
            deque.extend(self, iterable)

    @property
    def maxlen(self) -> Any:
        return self._limit

    # The ring.

    @inline
    def _slot(self, position: Word) -> Word:
        return (self._head + position) & (array_length(self, "ring") - 1)

    @inline
    def _at(self, position: Word) -> Any:
        return array_get(self, "ring", self._slot(position))

    @noinline
    def _grow(self) -> None:
        """Double a ring that is full."""
        size = array_length(self, "ring")
        capacity = word(8) if size == 0 else size * 2
        if not array_reserve(self, "ring", capacity):
            out_of_memory()
        array_move(self, "ring", size, word(0), self._head)
        array_set_length(self, "ring", capacity)
        position = size
        while position < capacity:
            array_blank(self, "ring", self._slot(position))
            position += 1

    @inline
    def _push_right(self, item: Any) -> None:
        if self._size == array_length(self, "ring"):
            self._grow()
        array_init(self, "ring", self._slot(self._size), item)
        self._size += 1
        self._changes += 1

    @inline
    def _push_left(self, item: Any) -> None:
        if self._size == array_length(self, "ring"):
            self._grow()
        self._head = self._slot(word(-1))
        array_init(self, "ring", self._head, item)
        self._size += 1
        self._changes += 1

    @inline
    def _vacate(self, slot: Word) -> Any:
        item = array_take(self, "ring", slot)
        array_blank(self, "ring", slot)
        self._size -= 1
        self._changes += 1
        return item

    @inline
    def _pop_right(self) -> Any:
        return self._vacate(self._slot(self._size - 1))

    @inline
    def _pop_left(self) -> Any:
        slot = self._head
        self._head = self._slot(word(1))
        return self._vacate(slot)

    @inline
    def _is_over_limit(self, size: Word) -> bool:
        limit = self._limit
        return limit is not None and size > word(limit)

    def _swap(self, first: Word, second: Word) -> None:
        first, second = self._slot(first), self._slot(second)
        item = array_take(self, "ring", first)
        array_init(self, "ring", first, array_take(self, "ring", second))
        array_init(self, "ring", second, item)

    def _walk(self, position: Word, target: Word) -> None:
        """Move one item to another position, shifting those between."""
        step = word(1) if position < target else word(-1)
        while position != target:
            self._swap(position, position + step)
            position += step

    def _delete(self, position: Word) -> Any:
        if position * 2 < self._size:
            self._walk(position, word(0))
            return self._pop_left()
        self._walk(position, self._size - 1)
        return self._pop_right()

    @inline
    def _position(self, index: Any) -> Word:
        if not has_method(index, "__index__"):
            fail(TYPE_ERROR, f"sequence index must be integer, not '{type_name(index)}'")
        position = to_subscript(index)
        if not inherits_method(self, "__len__", deque) and position < 0:
            position += len(self)
            if position < 0:
                fail(INDEX_ERROR, "deque index out of range")
        return checked_position(position, self._size, "deque index out of range")

    # The ends.

    @inline
    def append(self, item: Any, /) -> None:
        self._push_right(item)
        if self._is_over_limit(self._size):
            self._pop_left()

    @inline
    def appendleft(self, item: Any, /) -> None:
        self._push_left(item)
        if self._is_over_limit(self._size):
            self._pop_right()

    @inline
    def pop(self) -> Any:
        if self._size == 0:
            fail(INDEX_ERROR, "pop from an empty deque")
        return self._pop_right()

    @inline
    def popleft(self) -> Any:
        if self._size == 0:
            fail(INDEX_ERROR, "pop from an empty deque")
        return self._pop_left()

    def extend(self, iterable: Any, /) -> None:
        self._add_each(iterable, deque.append)

    def extendleft(self, iterable: Any, /) -> None:
        self._add_each(iterable, deque.appendleft)

    def _add_each(self, iterable: Any, add: Any) -> None:
        if isinstance(iterable, deque) and same(self, iterable):
            for item in list(self):
                add(self, item)
        else:
            for item in iterable:
                # With no room at all nothing changes, not even for an iterator.
                if not self._is_over_limit(word(1)):
                    add(self, item)

    def rotate(self, n: Any = 1, /) -> None:
        steps = to_size(n)
        size = self._size
        if size <= 1:
            return
        if steps >= size or steps <= 0 - size:
            steps %= size
        if steps * 2 > size:
            steps -= size
        elif steps * -2 > size:
            steps += size
        self._changes += 1
        while steps > 0:
            self._push_left(self._pop_right())
            steps -= 1
        while steps < 0:
            self._push_right(self._pop_left())
            steps += 1

    # As a sequence.

    @inline
    def __len__(self) -> int:
        return small_to_int(self._size)

    @inline
    def __bool__(self) -> bool:
        return self._size != 0

    @inline
    def __getitem__(self, index: Any) -> Any:
        return self._at(self._position(index))

    @inline
    def __setitem__(self, index: Any, item: Any) -> None:
        array_set(self, "ring", self._slot(self._position(index)), item)

    def __delitem__(self, index: Any) -> None:
        self._delete(self._position(index))

    @inline
    def __iter__(self) -> Any:
        return _deque_iterator(self)

    def __reversed__(self) -> Any:
        return _deque_reverse_iterator(self)

    def _find(self, value: Any, position: Word, end: Word, kind: Word) -> Word:
        """The first position of `value` in a range, or -1. A change meanwhile raises an error of `kind`."""
        changes = self._changes
        while position < end:
            matches = equal(self._at(position), value)
            if self._changes != changes and (not matches or kind == INDEX_ERROR):
                fail(kind, _MUTATED)
            if matches:
                return position
            position += 1
        return word(-1)

    def __contains__(self, value: Any) -> bool:
        return self._find(value, word(0), self._size, word(RUNTIME_ERROR)) >= 0

    def index(self, value: Any, start: Any = 0, stop: Any = MISSING, /) -> int:
        low = search_limit(start)
        high = self._size if stop is MISSING else search_limit(stop)
        position = self._find(value, clip(low, self._size), clip(high, self._size), word(RUNTIME_ERROR))
        if position < 0:
            _not_found(value, "deque.index(x): x not in deque")
        return small_to_int(position)

    def count(self, value: Any, /) -> int:
        total = word(0)
        for item in _deque_iterator(self):
            total += word(equal(item, value))
        return small_to_int(total)

    def remove(self, value: Any, /) -> None:
        position = self._find(value, word(0), self._size, word(INDEX_ERROR))
        if position < 0:
            _not_found(value, "deque.remove(x): x not in deque")
        self._delete(position)

    def insert(self, index: Any, item: Any, /) -> None:
        position = clip(to_size(index), self._size)
        if self._is_over_limit(self._size + 1):
            fail(INDEX_ERROR, "deque already at its maximum size")
        if position * 2 < self._size:
            self._push_left(item)
            self._walk(word(0), position)
        else:
            self._push_right(item)
            self._walk(self._size - 1, position)

    def reverse(self) -> None:
        position = word(0)
        while position < self._size >> 1:
            self._swap(position, self._size - 1 - position)
            position += 1

    def clear(self) -> None:
        if self._size == 0:
            return
        removed = deque()
        array_swap(self, "ring", removed, "ring")
        removed._head = self._head
        self._head = self._size = word(0)
        self._changes += 1
        keep(removed)

    def __repr__(self) -> str:
        if not repr_enter(address(self)):
            return "[...]"
        try:
            items = repr(list(self))
        finally:
            repr_leave()
        name = type_of(self).__name__
        return f"{name}({items})" if self._limit is None else f"{name}({items}, maxlen={self._limit})"

    @fresh
    def copy(self) -> Any:
        if is_exactly(self, deque):
            return deque(self, self._limit)
        return type_of(self)(self) if self._limit is None else type_of(self)(self, self._limit)

    __copy__ = copy

    def __refill__(self, original: Any, convert: Any) -> None:
        self._head = self._size = word(0)
        for item in original:
            self.append(convert(item))

    @fresh
    def __add__(self, other: Any) -> Any:
        if not isinstance(other, deque):
            fail(TYPE_ERROR, f'can only concatenate deque (not "{type_name(other)}") to deque')
        result = deque.copy(self)
        deque.extend(result, other)
        return result

    def __iadd__(self, other: Any) -> Any:
        deque.extend(self, other)
        return self

    @fresh
    def __mul__(self, times: Any) -> Any:
        count = word_to_int(repeat_count(times))
        return deque.__imul__(deque.copy(self), count)

    __rmul__ = __mul__

    def __imul__(self, times: Any) -> Any:
        count = repeat_count(times)
        size = self._size
        if count <= 0:
            deque.clear(self)
        elif size != 0 and count != 1:
            limit = self._limit
            if (size > 1 or limit is None) and (word_mul_high(size, count) != 0 or size * count < 0):
                out_of_memory()
            items = [self._at(word(0))] if size == 1 else list(self)
            self._changes += word(size == 1)
            if limit is not None and count > (enough := (word(limit) - 1) // size + 1):
                count = enough
            while count > 1:
                deque.extend(self, items)
                count -= 1
        return self

    # Comparing.

    def _equals(self, other: Any) -> bool:
        return same(self, other) or (self._size == other._size and self._compare(other, _is_equal))

    def _compare(self, other: Any, relation: Any) -> bool:
        for mine, theirs in zip(self, other):
            if not equal(mine, theirs):
                return bool(relation(mine, theirs))
        return relation(self._size, other._size)

    def __eq__(self, other: object) -> Any:
        return self._equals(other) if isinstance(other, deque) else NotImplemented

    def __ne__(self, other: object) -> Any:
        if not isinstance(other, deque):
            return NotImplemented
        return not same(self, other) and (self._size != other._size or self._compare(other, _differs))

    def __lt__(self, other: Any) -> Any:
        return self._compare(other, less) if isinstance(other, deque) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._compare(other, at_most) if isinstance(other, deque) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self._compare(other, greater) if isinstance(other, deque) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._compare(other, at_least) if isinstance(other, deque) else NotImplemented


def _is_equal(first: Any, second: Any) -> Any:
    return first == second


def _differs(first: Any, second: Any) -> Any:
    return first != second


def _not_found(value: Any, message: str) -> NoReturn:
    fail(VALUE_ERROR, f"{value!r} is not in deque" if FAILED_SEARCH_SHOWS_ITEM else message)


class _Cursor(Iterator):
    @inline
    def __init__(self, items: Any) -> None:
        self._items = items
        self._changes = items._changes
        self._remaining = items._size

    @inline
    def _check(self) -> None:
        if self._items._changes != self._changes:
            self._remaining = word(0)
            fail(RUNTIME_ERROR, _MUTATED)

    def __length_hint__(self) -> int:
        return small_to_int(self._remaining)


class _deque_iterator(_Cursor):
    if DEQUE_ITERATORS_ARE_PRIVATE:
        __module__ = "_collections"
        __message_name__ = "_collections._deque_iterator"
    else:
        __module__ = "collections"
        __message_name__ = "collections._deque_iterator"

    @inline
    def __step__(self) -> Any:
        self._check()
        remaining = self._remaining
        if remaining == 0:
            return DONE
        self._remaining = remaining - 1
        return self._items._at(self._items._size - remaining)


class _deque_reverse_iterator(_Cursor):
    if DEQUE_ITERATORS_ARE_PRIVATE:
        __module__ = "_collections"
        __message_name__ = "_collections._deque_reverse_iterator"
    else:
        __module__ = "collections"
        __message_name__ = "collections._deque_reverse_iterator"

    @inline
    def __step__(self) -> Any:
        if self._remaining == 0:
            return DONE
        self._check()
        self._remaining -= 1
        return self._items._at(self._remaining)
