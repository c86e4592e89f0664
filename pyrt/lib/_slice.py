"""`slice`, and the arithmetic of slicing."""

from typing import Any

from _hashing import hash_word
from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    fail,
    has_method,
    inline,
    int_clamp,
    plain,
    word,
    word_to_int,
)
from _numbers import to_index
from _tuple import HASH_SEED, mix_hash
from _versions import NONE_AND_SLICES_HASH_BY_VALUE


@inline
def slice_index(bound: Any) -> Any:
    """A part of a slice as an int or `None`."""
    if bound is None:
        return None
    if isinstance(bound, int):
        return plain(bound)
    if not has_method(bound, "__index__"):
        fail(TYPE_ERROR, "slice indices must be integers or None or have an __index__ method")
    return to_index(bound)


@inline
def clip(position: Word, length: Word) -> Word:
    """A position that may count from the end, brought into `0..=length`."""
    if position < 0:
        position += length
        return word(0) if position < 0 else position
    return length if position > length else position


@inline
def slice_bounds(lower: Any, upper: Any, step: Any, length: Word) -> tuple[Word, Word, Word]:
    """The first position, the step and the number of items that a slice selects."""
    if step is not None:
        return _stepped_bounds(lower, upper, step, length)
    start = word(0) if lower is None else clip(int_clamp(slice_index(lower)), length)
    stop = length if upper is None else clip(int_clamp(slice_index(upper)), length)
    return start, word(1), stop - start if stop > start else word(0)


def _stepped_bounds(lower: Any, upper: Any, step: Any, length: Word) -> tuple[Word, Word, Word]:
    stride = int_clamp(slice_index(step))
    if stride == 0:
        fail(VALUE_ERROR, "slice step cannot be zero")
    if stride > 0:
        start, _, span = slice_bounds(lower, upper, None, length)
        size = stride
    else:
        start = length - 1 if lower is None else _clip_backwards(int_clamp(slice_index(lower)), length)
        stop = word(-1) if upper is None else _clip_backwards(int_clamp(slice_index(upper)), length)
        span = start - stop
        size = 0 - stride
    if span <= 0:
        return start, stride, word(0)
    if size == 1:
        return start, stride, span
    # The least word is its own negation.
    return start, stride, word(1) if size < 0 else (span - 1) // size + 1


@inline
def _clip_backwards(position: Word, length: Word) -> Word:
    if position < 0:
        position += length
        return word(-1) if position < 0 else position
    return length - 1 if position >= length else position


def _exact_bound(bound: Any, default: int, least: int, length: int) -> int:
    if bound is None:
        return default
    position = slice_index(bound)
    return max(position + length, least) if position < 0 else min(position, length + least)


class slice:
    __unsupported__ = "__reduce__"
    __release_order__ = "_step _start _stop"

    @inline
    def __init__(self, first: Any = MISSING, second: Any = MISSING, step: Any = None, /) -> None:
        if first is MISSING:
            fail(TYPE_ERROR, "slice expected at least 1 argument, got 0")
        self._start = None if second is MISSING else first
        self._stop = first if second is MISSING else second
        self._step = step

    @property
    def start(self) -> Any:
        return self._start

    @property
    def stop(self) -> Any:
        return self._stop

    @property
    def step(self) -> Any:
        return self._step

    def indices(self, length: Any, /) -> tuple[int, int, int]:
        size = to_index(length)
        if size < 0:
            fail(VALUE_ERROR, "length should not be negative")
        given = slice_index(self._step)
        step = 1 if given is None else given
        if step == 0:
            fail(VALUE_ERROR, "slice step cannot be zero")
        if step > 0:
            return _exact_bound(self._start, 0, 0, size), _exact_bound(self._stop, size, 0, size), step
        return _exact_bound(self._start, size - 1, -1, size), _exact_bound(self._stop, -1, -1, size), step

    def _parts(self) -> tuple[Any, Any, Any]:
        return self._start, self._stop, self._step

    def __repr__(self) -> str:
        return f"slice({self._start!r}, {self._stop!r}, {self._step!r})"

    if NONE_AND_SLICES_HASH_BY_VALUE:

        def __hash__(self) -> int:
            return word_to_int(self.__hash_word__())

    else:
        __hash__ = None

    def __hash_word__(self) -> Word:
        state = mix_hash(word(HASH_SEED), hash_word(self._start))
        state = mix_hash(mix_hash(state, hash_word(self._stop)), hash_word(self._step))
        return word(1546275796) if state == -1 else state

    def __eq__(self, other: object) -> Any:
        return self._parts() == other._parts() if isinstance(other, slice) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return self._parts() < other._parts() if isinstance(other, slice) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return self._parts() <= other._parts() if isinstance(other, slice) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return self._parts() > other._parts() if isinstance(other, slice) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return self._parts() >= other._parts() if isinstance(other, slice) else NotImplemented
