"""`itertools.groupby`, `batched` and `tee`."""

from typing import Any

from _hashing import equal
from _intrinsics import (
    DONE,
    MISSING,
    RUNTIME_ERROR,
    VALUE_ERROR,
    Const,
    Pending,
    allocate,
    clone,
    fail,
    fresh,
    has_method,
    is_literal,
    keeps_locals,
    propagate,
    take_field,
    tuple_concat,
    unsupported,
    word,
)
from _iteration import call_or_stop, iterate, step
from _iterators import Iterator
from _sequences import item_at, length_of, push, to_size
from _versions import BATCHED_CAN_BE_STRICT, TEE_MAKES_EVERY_COPY


class groupby(Iterator):
    """Reads one item ahead. Only the group whose number is `_group` may take items."""

    __module__ = "itertools"
    __message_name__ = "itertools.groupby"
    __release_order__ = "_iterator _function _target _key _item"

    def __init__(self, iterable: Any, key: Any = None) -> None:
        self._iterator = iterate(iterable)
        self._function = key
        self._group = word(0)
        self._has_item = False
        self._has_target = False

    def _read(self) -> bool:
        item = step(self._iterator)
        if item is DONE:
            return False
        function = self._function
        key = item if function is None else call_or_stop(function, item)
        if key is DONE:
            return False
        self._key = key
        self._item = item
        self._has_item = True
        return True

    def __step__(self) -> Any:
        self._group += 1
        while not self._has_item or (self._has_target and equal(self._target, self._key)):
            if not self._read():
                return DONE
        self._target = self._key
        self._has_target = True
        return self._key, _grouper(self)


class _grouper(Iterator):
    __module__ = "itertools"
    __message_name__ = "itertools._grouper"

    def __init__(self, parent: Any) -> None:
        self._parent = parent
        self._group = parent._group
        if keeps_locals():
            self._target = parent._target

    def __step__(self) -> Any:
        parent = self._parent
        if parent._group != self._group or not (parent._has_item or parent._read()):
            return DONE
        if not equal(parent._target, parent._key):
            return DONE
        parent._has_item = False
        if keeps_locals():
            take_field(parent, "_key")
        return take_field(parent, "_item")


class batched(Iterator):
    __module__ = "itertools"
    __message_name__ = "itertools.batched"

    def __init__(self, iterable: Any, n: Any, *, strict: Any = MISSING) -> None:
        if strict is not MISSING and not BATCHED_CAN_BE_STRICT:
            unsupported("a form of `batched` that this version of Python lacks")
        self._size = to_size(n)
        self._strict = strict is not MISSING and bool(strict)
        if self._size < 1:
            fail(VALUE_ERROR, "n must be at least one")
        self._iterator = iterate(iterable)

    def __step__(self) -> Any:
        iterator = self._iterator
        if iterator is None:
            return DONE
        self._iterator = None
        batch = allocate(tuple)
        while length_of(batch) < self._size and (item := step(iterator)) is not DONE:
            push(batch, item)
        if length_of(batch) == 0:
            return DONE
        if self._strict and length_of(batch) < self._size:
            fail(VALUE_ERROR, "batched(): incomplete batch")
        self._iterator = iterator
        return batch


@fresh
def tee(iterable: Any, n: Const = 2, /) -> Any:
    if to_size(n) < 0:
        fail(VALUE_ERROR, "n must be >= 0")
    if n == 0:
        return ()
    first = _first_copy(iterate(iterable))
    if is_literal(n) and n <= 8:
        return _copies(first, n)
    return (first, *[first.__copy__() for _ in range(1, n)])


def _first_copy(iterator: Any) -> Any:
    if not TEE_MAKES_EVERY_COPY and has_method(iterator, "__copy__"):
        return iterator
    # CPython also asks the iterator for its `__iter__`.
    source = iterate(iterator)
    return source.__copy__() if isinstance(source, _tee) else _tee(_TeeBlock(source))


def _copies(first: Any, count: Const) -> Any:
    return (first,) if count <= 1 else tuple_concat(_copies(first, count - 1), (first.__copy__(),))


_BLOCK_SIZE = 57


class _Items:
    """Has an array "items", which it releases first to last."""


class _TeeBlock:
    """As many items as CPython keeps together. They die once every copy has left the block."""

    __release_order__ = "_iterator _read _next"

    def __init__(self, iterator: Any) -> None:
        self._iterator = iterator
        self._read = _Items()
        self._next = None
        self._running = False

    def _following(self) -> Any:
        block = self._next
        if block is None:
            block = self._next = _TeeBlock(self._iterator)
        return block

    def _fetch(self) -> Any:
        if self._running:
            fail(RUNTIME_ERROR, "cannot re-enter the tee iterator")
        self._running = True
        try:
            item = step(self._iterator)
        except Pending:
            self._running = False
            propagate()
        self._running = False
        if item is not DONE:
            push(self._read, item)
        return item


class _tee(Iterator):
    __module__ = "itertools"
    __message_name__ = "itertools._tee"

    def __init__(self, block: Any) -> None:
        self._block = block
        self._position = word(0)

    def __copy__(self) -> Any:
        return clone(self, None)

    def __step__(self) -> Any:
        if self._position >= _BLOCK_SIZE:
            self._block = self._block._following()
            self._position = word(0)
        block, position = self._block, self._position
        item = item_at(block._read, position) if position < length_of(block._read) else block._fetch()
        if item is not DONE:
            self._position += 1
        return item
