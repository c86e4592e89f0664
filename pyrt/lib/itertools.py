"""Iterator building blocks."""

from typing import Any

from _aliases import GenericAlias
from _combinatorics import combinations, combinations_with_replacement, permutations, product
from _grouping import groupby, tee
from _intrinsics import (
    DONE,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    allocate,
    fail,
    fresh,
    has_method,
    inline,
    is_fixed,
    keeps_locals,
    plain,
    small_to_int,
    take_field,
    tuple_concat,
    word,
    word_to_int,
)
from _iteration import call_or_stop, iterate, step
from _iterators import Iterator, iterate_each, next_with_verdict
from _numbers import to_index
from _reused_tuples import pair_from, place, start_row
from _sequences import fits_word, to_size
from _versions import HAS_BATCHED, PAIRWISE_KEEPS_ITS_PAIR

if HAS_BATCHED:
    from _grouping import batched

__all__ = [
    "accumulate",
    "batched",
    "chain",
    "combinations",
    "combinations_with_replacement",
    "compress",
    "count",
    "cycle",
    "dropwhile",
    "filterfalse",
    "groupby",
    "islice",
    "pairwise",
    "permutations",
    "product",
    "repeat",
    "starmap",
    "takewhile",
    "tee",
    "zip_longest",
]


class count(Iterator):
    __message_name__ = "itertools.count"

    @inline
    def __init__(self, start: Any = 0, step: Any = 1) -> None:
        if not _is_number(start) or not _is_number(step):
            fail(TYPE_ERROR, "a number is required")
        self._next = plain(start) if isinstance(start, int) and _is_one(step) else start
        self._step = step

    @inline
    def __step__(self) -> Any:
        current = self._next
        self._next = current + self._step
        return current

    def __repr__(self) -> str:
        shown_step = "" if _is_one(self._step) else f", {self._step!r}"
        return f"{type(self).__name__}({self._next!r}{shown_step})"


@inline
def _is_number(value: Any) -> bool:
    if isinstance(value, (int, float)) or has_method(value, "__index__") or has_method(value, "__int__"):
        return True
    return has_method(value, "__float__") or isinstance(value, complex)


@inline
def _is_one(value: Any) -> bool:
    return isinstance(value, int) and plain(value) == 1


class repeat(Iterator):
    __message_name__ = "itertools.repeat"

    @inline
    def __init__(self, object: Any, times: Any = MISSING) -> None:
        self._item = object
        if times is MISSING:
            self._endless = True
        else:
            self._endless = False
            left = to_size(times)
            self._left = left if left > 0 else word(0)

    @inline
    def __step__(self) -> Any:
        if not self._endless:
            if self._left == 0:
                return DONE
            self._left -= 1
        return self._item

    def __repr__(self) -> str:
        times = "" if self._endless else f", {word_to_int(self._left)}"
        return f"{type(self).__name__}({self._item!r}{times})"


class cycle(Iterator):
    __message_name__ = "itertools.cycle"

    def __init__(self, iterable: Any, /) -> None:
        self._iterator = iterate(iterable)
        self._saved = []
        self._position = word(0)

    def __step__(self) -> Any:
        saved = self._saved
        iterator = self._iterator
        if iterator is not None:
            item = step(iterator)
            if item is not DONE:
                saved.append(item)
                return item
            self._iterator = None
        if not saved:
            return DONE
        position = self._position
        self._position = word(0) if position + 1 == word(len(saved)) else position + 1
        return saved[small_to_int(position)]


class accumulate(Iterator):
    __message_name__ = "itertools.accumulate"
    __release_order__ = "_function _total _iterator _initial"

    @inline
    def __init__(self, iterable: Any, func: Any = None, *, initial: Any = None) -> None:
        self._iterator = iterate(iterable)
        self._function = func
        self._initial = initial
        self._started = False

    @inline
    def __step__(self) -> Any:
        total = self._initial
        if total is not None:
            self._initial = None
        else:
            total = step(self._iterator)
            if total is not DONE and self._started:
                function = self._function
                total = (
                    self._total + total if function is None else call_or_stop(function, self._total, total)
                )
            if total is DONE:
                return DONE
        self._started = True
        self._total = total
        return total


class chain(Iterator):
    __message_name__ = "itertools.chain"

    @inline
    def __init__(self, *iterables: Any) -> None:
        self._sources = iterate(iterables)
        self._current = None

    @classmethod
    @fresh
    @inline
    def from_iterable(cls, iterable: Any, /) -> Any:
        self = allocate(cls)
        self._sources = iterate(iterable)
        self._current = None
        return self

    @classmethod
    def __class_getitem__(cls, item: Any, /) -> Any:
        return GenericAlias(cls, None)

    @inline
    def __step__(self) -> Any:
        while True:
            current = self._current
            if current is not None:
                item = step(current)
                if item is not DONE:
                    return item
                self._current = None
            sources = self._sources
            if sources is None:
                return DONE
            # It stays exhausted if the next source fails.
            self._sources = None
            source = step(sources)
            if source is DONE:
                return DONE
            self._current = iterate(source)
            self._sources = sources


class compress(Iterator):
    __message_name__ = "itertools.compress"

    @inline
    def __init__(self, data: Any, selectors: Any) -> None:
        self._data = iterate(data)
        self._selectors = iterate(selectors)

    @inline
    def __step__(self) -> Any:
        while True:
            item = step(self._data)
            if item is DONE:
                return DONE
            selector = step(self._selectors)
            if selector is DONE:
                return DONE
            if selector:
                return item


class _Tested(Iterator):
    @inline
    def __init__(self, function: Any, iterable: Any, /) -> None:
        self._function = function
        self._iterator = iterate(iterable)
        self._passed = False


class dropwhile(_Tested):
    __message_name__ = "itertools.dropwhile"

    @inline
    def __step__(self) -> Any:
        while True:
            item = step(self._iterator)
            if item is DONE or self._passed:
                return item
            verdict = call_or_stop(self._function, item)
            if verdict is DONE:
                return DONE
            if not verdict:
                self._passed = True
                return item


class takewhile(_Tested):
    __message_name__ = "itertools.takewhile"

    @inline
    def __step__(self) -> Any:
        if self._passed:
            return DONE
        item = step(self._iterator)
        if item is DONE:
            return DONE
        verdict = call_or_stop(self._function, item)
        if verdict is DONE:
            return DONE
        if verdict:
            return item
        self._passed = True
        return DONE


class filterfalse(_Tested):
    __message_name__ = "itertools.filterfalse"

    @inline
    def __step__(self) -> Any:
        return next_with_verdict(self._function, self._iterator, False)


class starmap(_Tested):
    __message_name__ = "itertools.starmap"

    @inline
    def __step__(self) -> Any:
        arguments = step(self._iterator)
        if arguments is DONE:
            return DONE
        return call_or_stop(self._function, *tuple(arguments))


_BAD_STOP = "Stop argument for islice() must be None or an integer: 0 <= x <= sys.maxsize."
_BAD_START = "Indices for islice() must be None or an integer: 0 <= x <= sys.maxsize."
_NO_STOP = 0x7FFFFFFFFFFFFFFF


class islice(Iterator):
    """`_skip` items come before the next one, and `_left` can still be read."""

    __message_name__ = "itertools.islice"

    @inline
    def __init__(self, iterable: Any, /, *bounds: Any) -> None:
        if len(bounds) == 0:
            fail(TYPE_ERROR, "islice expected at least 2 arguments, got 1")
        if len(bounds) > 3:
            fail(TYPE_ERROR, f"islice expected at most 4 arguments, got {len(bounds) + 1}")
        start = word(0) if len(bounds) == 1 else _bound(bounds[0], word(0))
        stop = _bound(bounds[0] if len(bounds) == 1 else bounds[1], word(_NO_STOP))
        stride = _bound(bounds[2], word(1)) if len(bounds) == 3 else word(1)
        if stop == -1:
            fail(VALUE_ERROR, _BAD_STOP)
        if start < 0 or stop < 0:
            fail(VALUE_ERROR, _BAD_START)
        if stride < 1:
            fail(VALUE_ERROR, "Step for islice() must be a positive integer or None.")
        self._iterator = iterate(iterable)
        self._skip = start
        self._gap = stride - 1
        self._left = stop if stop > start else start

    @inline
    def __step__(self) -> Any:
        iterator = self._iterator
        if iterator is None:
            return DONE
        # It stays exhausted, and lets go of its source, unless an item comes.
        self._iterator = None
        while self._left != 0:
            item = step(iterator)
            if item is DONE:
                break
            self._left -= 1
            if self._skip == 0:
                self._skip = self._gap
                self._iterator = iterator
                return item
            self._skip -= 1
        return DONE


@inline
def _bound(value: Any, default: Word) -> Word:
    """-1 for what is no index."""
    if value is None:
        return default
    if not has_method(value, "__index__"):
        return word(-1)
    index = to_index(value)
    return word(index) if fits_word(index) else word(-1)


class pairwise(Iterator):
    __message_name__ = "itertools.pairwise"

    @inline
    def __init__(self, iterable: Any, /) -> None:
        self._iterator = iterate(iterable)
        self._started = False
        self._yielded = None

    @inline
    def __step__(self) -> Any:
        iterator = self._iterator
        if iterator is None:
            return DONE
        self._iterator = None
        while True:
            item = step(iterator)
            if item is DONE:
                if keeps_locals() and self._started:
                    take_field(self, "_last")
                return DONE
            if self._started:
                last = take_field(self, "_last")
                pair = pair_from(self, last, item) if PAIRWISE_KEEPS_ITS_PAIR else (last, item)
                self._last = item
                self._iterator = iterator
                return pair
            self._last = item
            self._started = True


class zip_longest(Iterator):
    __message_name__ = "itertools.zip_longest"
    __release_order__ = "_lanes _yielded _fill"

    @inline
    def __init__(self, *iterables: Any, fillvalue: Any = None) -> None:
        self._lanes = _lanes(iterate_each(iterables))
        self._fill = fillvalue
        self._active = word(len(iterables))
        self._is_unwatched = True
        self._yielded = None

    @inline
    def __step__(self) -> Any:
        if self._active == 0:
            return DONE
        lanes = self._lanes
        row = start_row(self, lanes)
        items = self._step_fixed(lanes, 0, row) if is_fixed(lanes) else self._step_listed(lanes, row)
        return items if row is None or items is DONE else row

    def _step_listed(self, lanes: Any, row: Any) -> Any:
        items = []
        for lane in lanes:
            item = self._step_lane(lane)
            if item is DONE:
                return DONE
            place(self, row, len(items), item)
            items.append(item)
        return tuple(items)

    @inline
    def _step_fixed(self, lanes: Any, position: Const, row: Any) -> Any:
        if len(lanes) == 0:
            return ()
        item = self._step_lane(lanes[0])
        if item is DONE:
            return DONE
        place(self, row, position, item)
        rest = self._step_fixed(lanes[1:], position + 1, row)
        return DONE if rest is DONE else tuple_concat((item,), rest)

    @inline
    def _step_lane(self, lane: Any) -> Any:
        iterator = lane._iterator
        if iterator is None:
            return self._fill
        active = self._active
        self._active = word(0)
        item = step(iterator)
        if item is not DONE:
            self._active = active
            return item
        self._active = active - 1
        lane._iterator = None
        return DONE if active == 1 else self._fill


class _Lane:
    @inline
    def __init__(self, iterator: Any) -> None:
        self._iterator = iterator


@inline
def _lanes(iterators: Any) -> Any:
    if not is_fixed(iterators):
        return [_Lane(iterator) for iterator in iterators]
    return () if len(iterators) == 0 else tuple_concat((_Lane(iterators[0]),), _lanes(iterators[1:]))
