"""The builtin iterator classes."""

from typing import Any, NoReturn

from _exceptions import raise_kind
from _hashing import equal
from _intrinsics import (
    DONE,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Pending,
    Word,
    allocate,
    call_special,
    cold,
    fail,
    fresh,
    has_method,
    inline,
    is_exactly,
    is_fixed,
    keeps_locals,
    propagate,
    small_to_int,
    tuple_concat,
    type_name,
    word,
)
from _iteration import call_or_stop, declares, iterate, step
from _numbers import to_index
from _program import poll, poll_if_filling
from _raising import discard_end_of_sequence
from _range import range_iterator
from _reused_tuples import pair_from, place, start_row
from _text import concat
from _versions import MAP_CAN_BE_STRICT


class Iterator:
    """The base of library iterators, which define `__step__`.

    Private fields are released in the order of their names.
    """

    __hidden__ = True
    __unsupported__ = "__length_hint__ __setstate__"

    @inline
    def __iter__(self) -> Any:
        return self

    @inline
    def __next__(self) -> Any:
        item = self.__step__()
        if item is DONE:
            raise_kind(StopIteration)
        return item


class sequence_iterator(Iterator):
    __name__ = "iterator"

    def __init__(self, sequence: Any) -> None:
        self._sequence = sequence
        self._index = word(0)

    def __step__(self) -> Any:
        sequence = self._sequence
        if sequence is None:
            return DONE
        item = item_or_end(sequence, small_to_int(self._index))
        if item is DONE:
            self._sequence = None
        self._index += 1
        return item

    def __length_hint__(self) -> Any:
        sequence = self._sequence
        if sequence is None:
            return 0
        if not has_method(sequence, "__len__"):
            return NotImplemented
        return max(len(sequence) - small_to_int(self._index), 0)


@inline
def item_or_end(sequence: Any, index: int) -> Any:
    try:
        return sequence[index]
    except Pending:
        if discard_end_of_sequence():
            return DONE
        propagate()


class callable_iterator(Iterator):
    def __init__(self, function: Any, sentinel: Any) -> None:
        self._function = function
        self._sentinel = sentinel

    def __step__(self) -> Any:
        function = self._function
        if function is None:
            return DONE
        item = call_or_stop(function)
        if item is DONE or equal(self._sentinel, item):
            self._function = None
            if keeps_locals():
                self._sentinel = None
            return DONE
        return item


class reversed(Iterator):
    @fresh
    @inline
    def __new__(cls, sequence: Any, /) -> Any:
        if has_method(sequence, "__reversed__"):
            return call_special(sequence, "__reversed__")
        if not has_method(sequence, "__getitem__") or declares(sequence, "__reversed__"):
            fail(TYPE_ERROR, concat("'", type_name(sequence), "' object is not reversible"))
        self = allocate(cls)
        self._sequence = sequence
        self._left = word(len(sequence))
        return self

    @inline
    def __step__(self) -> Any:
        sequence, index = self._sequence, self._left - 1
        self._left = word(-1)
        item = DONE if sequence is None or index < 0 else item_or_end(sequence, small_to_int(index))
        if item is not DONE:
            self._left = index
        elif keeps_locals():
            self._sequence = None
        return item

    def __length_hint__(self) -> int:
        sequence, left = self._sequence, small_to_int(self._left)
        return 0 if sequence is None or left < 0 or len(sequence) < left else left


class enumerate(Iterator):
    __unsupported__ = "__class_getitem__"

    @inline
    def __init__(self, iterable: Any, start: Any = MISSING) -> None:
        self._start = None if start is MISSING else to_index(start)
        self._iterator = iterate(iterable)
        self._count = word(0)
        self._yielded = None

    @inline
    def __step__(self) -> Any:
        item = step(self._iterator)
        if item is DONE:
            return DONE
        count = small_to_int(self._count)
        self._count += 1
        start = self._start
        return pair_from(self, count if start is None else start + count, item)

    @inline
    def __expected__(self) -> Word:
        return _fewest_expected((self._iterator,))


class filter(Iterator):
    @inline
    def __init__(self, function: Any, iterable: Any, /) -> None:
        self._function = function
        self._iterator = iterate(iterable)

    @inline
    def __step__(self) -> Any:
        return next_with_verdict(self._function, self._iterator, True)


@inline
def next_with_verdict(predicate: Any, iterator: Any, wanted: Const) -> Any:
    while True:
        item = step(iterator)
        if item is DONE:
            return DONE
        verdict = item if predicate is None else call_or_stop(predicate, item)
        if verdict is DONE:
            return DONE
        if wanted if verdict else not wanted:
            return item


class map(Iterator):
    @inline
    def __init__(self, function: Any = MISSING, /, *iterables: Any, strict: Const = MISSING) -> None:
        if strict is not MISSING and not MAP_CAN_BE_STRICT:
            fail(TYPE_ERROR, "map() takes no keyword arguments")
        if function is MISSING or len(iterables) == 0:
            fail(TYPE_ERROR, "map() must have at least two arguments.")
        self._mapping = function
        self._iterators = iterate_each(iterables)
        self._strict_name = "map" if strict is not MISSING and strict else None

    @inline
    def __step__(self) -> Any:
        items = _step_each(self._iterators, self._strict_name, None, None)
        return DONE if items is DONE else call_or_stop(self._mapping, *items)

    @inline
    def __expected__(self) -> Word:
        return _fewest_expected(self._iterators)


class zip(Iterator):
    @inline
    def __init__(self, *iterables: Any, strict: Const = MISSING) -> None:
        self._iterators = iterate_each(iterables)
        self._strict_name = "zip" if strict is not MISSING and strict else None
        self._yielded = None
        self._is_unwatched = True

    @inline
    def __step__(self) -> Any:
        if len(self._iterators) == 0:
            return DONE
        row = start_row(self, self._iterators)
        items = _step_each(self._iterators, self._strict_name, self, row)
        return items if row is None or items is DONE else row

    @inline
    def __expected__(self) -> Word:
        return _fewest_expected(self._iterators)


@inline
def poll_unless_bounded(iterator: Any) -> None:
    if _is_bounded((iterator,)):
        poll_if_filling()
    else:
        poll()


@inline
def _is_bounded(iterators: Any) -> bool:
    """Whether one of them walks a container. It is static."""
    if not is_fixed(iterators) or len(iterators) == 0:
        return False
    first = iterators[0]
    if is_exactly(first, enumerate):
        return _is_bounded((first._iterator,)) or _is_bounded(iterators[1:])
    if is_exactly(first, zip) or is_exactly(first, map):
        return _is_bounded(first._iterators) or _is_bounded(iterators[1:])
    return (
        has_method(first, "__expected__")
        and not is_exactly(first, range_iterator)
        or _is_bounded(iterators[1:])
    )


@inline
def _fewest_expected(iterators: Any) -> Word:
    if not is_fixed(iterators) or len(iterators) == 0 or not has_method(iterators[0], "__expected__"):
        return word(0)
    count = iterators[0].__expected__()
    if len(iterators) == 1:
        return count
    rest = _fewest_expected(iterators[1:])
    return count if count < rest else rest


@inline
def iterate_each(iterables: Any) -> Any:
    """A fixed tuple of iterators for a fixed tuple, else a list."""
    if not is_fixed(iterables):
        return [iterate(iterable) for iterable in iterables]
    if len(iterables) == 0:
        return ()
    return tuple_concat((iterate(iterables[0]),), iterate_each(iterables[1:]))


@inline
def _step_each(iterators: Any, strict_name: Any, keeper: Any, row: Any) -> Any:
    """`keeper` is the iterator that gives the items as a tuple, if any, and `row` is from `start_row`."""
    if is_fixed(iterators):
        return _step_fixed(iterators, 0, strict_name, keeper, row)
    return _step_listed(iterators, strict_name, keeper, row)


@inline
def _step_fixed(iterators: Any, position: Const, strict_name: Any, keeper: Any, row: Any) -> Any:
    item = step(iterators[0])
    if item is DONE:
        if strict_name is not None:
            if position > 0:
                _fail_uneven(strict_name, position, "shorter")
            _check_ended(iterators[1:], 1, strict_name)
        return DONE
    if keeper is not None:
        place(keeper, row, position, item)
    if len(iterators) == 1:
        return (item,)
    rest = _step_fixed(iterators[1:], position + 1, strict_name, keeper, row)
    return DONE if rest is DONE else tuple_concat((item,), rest)


@inline
def _check_ended(iterators: Any, position: int, strict_name: str) -> None:
    if len(iterators) > 0:
        if step(iterators[0]) is not DONE:
            _fail_uneven(strict_name, position, "longer")
        _check_ended(iterators[1:], position + 1, strict_name)


def _step_listed(iterators: Any, strict_name: Any, keeper: Any, row: Any) -> Any:
    items = []
    for iterator in iterators:
        item = step(iterator)
        if item is DONE:
            if strict_name is not None:
                if items:
                    _fail_uneven(strict_name, len(items), "shorter")
                for position in range(1, len(iterators)):
                    _check_ended((iterators[position],), position, strict_name)
            return DONE
        if keeper is not None:
            place(keeper, row, len(items), item)
        items.append(item)
    return tuple(items)


@cold
def _fail_uneven(name: str, position: int, relation: str) -> NoReturn:
    others = "argument 1" if position == 1 else concat("arguments 1-", repr(position))
    fail(VALUE_ERROR, concat(name, "() argument ", repr(position + 1), " is ", relation, " than ", others))
