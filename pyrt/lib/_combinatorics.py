"""`itertools.product`, `permutations` and the combinations.

Each keeps an array "indices" into its pools. Where the length of the results is a literal, they are fixed
tuples.
"""

from typing import Any

from _intrinsics import (
    DONE,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    array_get,
    array_init,
    array_length,
    array_reserve,
    array_set,
    array_set_length,
    fail,
    fresh,
    inline,
    is_fixed,
    is_literal,
    keeps_locals,
    tuple_concat,
    word,
)
from _iterators import Iterator
from _sequences import item_at, length_of, make_room, new_tuple, out_of_memory, push, push_all, to_size
from _versions import TUPLE_ASKS_FOR_LENGTH

_FIXED_LIMIT = 8

_FIRST = 0
_LATER = 1
_OVER = 2


class _Arrangements(Iterator):
    """A subclass has `_advance`, which moves to the next indices if there are any, and `_result`."""

    @inline
    def __step__(self) -> Any:
        if self._stage == _FIRST:
            self._stage = word(_LATER)
        elif self._stage == _OVER or not self._advance():
            if keeps_locals() and isinstance(self, product) and self._stage != _OVER:
                # It has wrapped round.
                self._yielded = self._result()
            self._stage = word(_OVER)
            return DONE
        result = self._result()
        if keeps_locals():
            # CPython keeps it, to fill it again.
            self._yielded = result
        return result

    def _start(self, count: Word, stride: Word, is_empty: bool) -> None:
        self._stage = word(_OVER) if is_empty else word(_FIRST)
        if not is_empty:
            _fill(self, "indices", count, word(0), stride)

    @inline
    def _index(self, position: Word) -> Word:
        return array_get(self, "indices", position)

    @inline
    def _set_index(self, position: Word, index: Word) -> None:
        array_set(self, "indices", position, index)


def _fill(owner: Any, name: Const, count: Word, first: Word, stride: Word) -> None:
    if not array_reserve(owner, name, count):
        out_of_memory()
    position = word(0)
    while position < count:
        array_init(owner, name, position, first + position * stride)
        position += 1
    array_set_length(owner, name, count)


class product(_Arrangements):
    __module__ = "itertools"
    __message_name__ = "itertools.product"

    def __init__(self, *iterables: Any, repeat: Const = 1) -> None:
        if to_size(repeat) < 0:
            fail(VALUE_ERROR, "repeat argument cannot be negative")
        if is_fixed(iterables) and is_literal(repeat) and len(iterables) * repeat <= _FIXED_LIMIT:
            self._pools = () if repeat <= 0 else _repeated(_pools(iterables), repeat)
        else:
            self._pools = [_pool_of(iterable) for iterable in iterables] * repeat if repeat != 0 else []
        self._start(word(len(self._pools)), word(0), _has_empty(self._pools))

    @inline
    def _advance(self) -> bool:
        pools = self._pools
        if is_fixed(pools):
            return self._advance_fixed(pools, word(0))
        position = length_of(pools) - 1
        while position >= 0:
            if self._increment(position, item_at(pools, position)):
                return True
            position -= 1
        return False

    @inline
    def _advance_fixed(self, pools: Any, position: Word) -> bool:
        if len(pools) == 0:
            return False
        return self._advance_fixed(pools[1:], position + 1) or self._increment(position, pools[0])

    @inline
    def _increment(self, position: Word, pool: Any) -> bool:
        index = self._index(position) + 1
        fits = index < length_of(pool)
        self._set_index(position, index if fits else word(0))
        return fits

    @inline
    def _result(self) -> Any:
        pools = self._pools
        if is_fixed(pools):
            return self._fixed_result(pools, word(0))
        result = new_tuple(length_of(pools))
        make_room(result, length_of(pools))
        for pool in pools:
            push(result, item_at(pool, self._index(length_of(result))))
        return result

    @inline
    def _fixed_result(self, pools: Any, position: Word) -> Any:
        if len(pools) == 0:
            return ()
        item = item_at(pools[0], self._index(position))
        return tuple_concat((item,), self._fixed_result(pools[1:], position + 1))


@fresh
def _pool_of(iterable: Any) -> Any:
    """CPython makes a tuple."""
    pool = []
    push_all(pool, iterable, TUPLE_ASKS_FOR_LENGTH)
    return pool


def _pools(iterables: Any) -> Any:
    return () if len(iterables) == 0 else tuple_concat((_pool_of(iterables[0]),), _pools(iterables[1:]))


def _repeated(pools: Any, times: Const) -> Any:
    return pools if times <= 1 or len(pools) == 0 else tuple_concat(pools, _repeated(pools, times - 1))


def _has_empty(pools: Any) -> bool:
    if not is_fixed(pools):
        return not all(pools)
    return len(pools) > 0 and (not pools[0] or _has_empty(pools[1:]))


class _Selections(_Arrangements):
    """Each result is `_size` items of one pool. `_shape` is that size if it is a small literal, else `None`."""

    @inline
    def _choose(self, iterable: Any, size: Const) -> None:
        self._pool = _pool_of(iterable)
        self._size = length_of(self._pool) if size is None else to_size(size)
        if self._size < 0:
            fail(VALUE_ERROR, "r must be non-negative")
        self._shape = _shape(size) if is_literal(size) and size <= _FIXED_LIMIT else None

    @inline
    def _result(self) -> Any:
        shape = self._shape
        if shape is not None:
            return self._fixed_result(shape, word(0))
        result = new_tuple(self._size)
        make_room(result, self._size)
        position = word(0)
        while position < self._size:
            array_init(result, "items", position, item_at(self._pool, self._index(position)))
            position += 1
        array_set_length(result, "items", position)
        return result

    @inline
    def _fixed_result(self, shape: Any, position: Word) -> Any:
        if len(shape) == 0:
            return ()
        item = item_at(self._pool, self._index(position))
        return tuple_concat((item,), self._fixed_result(shape[1:], position + 1))

    @inline
    def _advance_ascending(self, stride: Word) -> bool:
        """For indices that each exceed the one before by at least `stride`."""
        position = self._size - 1
        highest = length_of(self._pool) - 1
        while position >= 0 and self._index(position) == highest:
            position -= 1
            highest -= stride
        if position < 0:
            return False
        index = self._index(position) + 1
        while position < self._size:
            self._set_index(position, index)
            index += stride
            position += 1
        return True


@inline
def _shape(size: Const) -> Any:
    return () if size <= 0 else tuple_concat((None,), _shape(size - 1))


class combinations(_Selections):
    __module__ = "itertools"
    __message_name__ = "itertools.combinations"

    def __init__(self, iterable: Any, r: Const) -> None:
        to_size(r)
        self._choose(iterable, r)
        self._start(self._size, word(1), self._size > length_of(self._pool))

    @inline
    def _advance(self) -> bool:
        return self._advance_ascending(word(1))


class combinations_with_replacement(_Selections):
    __module__ = "itertools"
    __message_name__ = "itertools.combinations_with_replacement"

    def __init__(self, iterable: Any, r: Const) -> None:
        to_size(r)
        self._choose(iterable, r)
        self._start(self._size, word(0), self._size > 0 and length_of(self._pool) == 0)

    @inline
    def _advance(self) -> bool:
        return self._advance_ascending(word(0))


class permutations(_Selections):
    """The indices are an order of the whole pool, ascending after the first `_size`."""

    __module__ = "itertools"
    __message_name__ = "itertools.permutations"

    def __init__(self, iterable: Any, r: Const = None) -> None:
        if r is not None and not isinstance(r, int):
            _pool_of(iterable)
            fail(TYPE_ERROR, "Expected int as r")
        self._choose(iterable, r)
        self._start(length_of(self._pool), word(1), self._size > length_of(self._pool))

    def _advance(self) -> bool:
        # With the unused tail reversed, the next order of the whole pool changes the used part.
        last = array_length(self, "indices") - 1
        self._reverse(self._size, last)
        pivot = last - 1
        while pivot >= 0 and self._index(pivot) > self._index(pivot + 1):
            pivot -= 1
        if pivot < 0:
            return False
        successor = last
        while self._index(successor) < self._index(pivot):
            successor -= 1
        self._swap(pivot, successor)
        self._reverse(pivot + 1, last)
        return True

    @inline
    def _reverse(self, low: Word, high: Word) -> None:
        while low < high:
            self._swap(low, high)
            low += 1
            high -= 1

    @inline
    def _swap(self, left: Word, right: Word) -> None:
        index = self._index(left)
        self._set_index(left, self._index(right))
        self._set_index(right, index)
