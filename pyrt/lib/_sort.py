"""A stable merge sort that takes advantage of runs.

Below 64 items it compares as CPython does, so the errors of mixed types and the order of NaNs are the same.
Keys that map to machine words in order go to the runtime instead.
"""

from typing import Any

from _intrinsics import (
    VALUE_ERROR,
    Const,
    Word,
    array_capacity,
    array_get,
    array_init,
    array_is_uniform,
    array_length,
    array_move,
    array_peek,
    array_reserve,
    array_set,
    array_set_length,
    array_swap,
    array_take,
    extern,
    fail,
    fresh,
    inline,
    int_is_small,
    is_exactly,
    keep,
    primitive,
    raw_address,
    raw_get,
    raw_set,
    small_to_int,
    word,
    word_shr_unsigned,
)
from _list import reverse_range
from _numbers import to_index
from _sequences import make_room, out_of_memory, push, push_all
from _versions import SORT_REVERSE_IS_ANY_TRUTH, SORT_RUNS_DESCEND_THROUGH_TIES

_INSERTION_LIMIT = 64
_SHORTEST_RUN = 8


@extern
def sort_words(words: Word, count: Word) -> None: ...
@extern
def sort_word_pairs(pairs: Word, count: Word) -> None:
    """Sort by the first word of each pair, keeping the order of ties."""


@primitive
def float_to_bits(value: float) -> Word: ...


@fresh
def sorted(iterable: Any, /, *, key: Any = None, reverse: Any = False) -> Any:
    result = []
    push_all(result, iterable)
    _sort(result, key, _is_descending(reverse))
    return result


def sort_list(items: Any, key: Any, reverse: Any) -> None:
    """Sort in place. Meanwhile the list is empty, so keys and comparisons cannot disturb the sort."""
    descending = _is_descending(reverse)
    work = []
    array_swap(items, "items", work, "items")
    try:
        _sort(work, key, descending)
    finally:
        array_swap(items, "items", work, "items")
    if array_capacity(work, "items") != 0:
        fail(VALUE_ERROR, "list modified during sort")


@inline
def _is_descending(reverse: Any) -> bool:
    if SORT_REVERSE_IS_ANY_TRUTH or is_exactly(reverse, bool):
        return True if reverse else False
    return to_index(reverse) != 0


def _sort(items: Any, key: Any, descending: bool) -> None:
    if key is None:
        if not (array_is_uniform(items, "items", int) and _sort_small_ints(items, descending)):
            _sort_entries(items, False, descending)
        return
    count = array_length(items, "items")
    entries = []
    make_room(entries, count)
    position = word(0)
    while position < count:
        push(entries, (key(array_get(items, "items", position)), position))
        position += 1
    try:
        _sort_entries(entries, True, descending)
    finally:
        _rearrange(items, entries)


def _rearrange(items: Any, entries: Any) -> None:
    """Put the items in the order of the positions that the entries hold."""
    count = array_length(entries, "items")
    source = []
    source._reserve(count)
    array_swap(items, "items", source, "items")
    array_set_length(source, "items", word(0))
    position = word(0)
    while position < count:
        origin = array_peek(entries, "items", position, 1)
        array_init(items, "items", position, array_take(source, "items", origin))
        position += 1
    array_set_length(items, "items", count)


def _sort_entries(entries: Any, keyed: Const, descending: bool) -> None:
    """Sort items, or with `keyed` pairs of a key and a position."""
    count = array_length(entries, "items")
    if count < 2:
        return
    # Turning the list round before and after keeps ties in order.
    if descending:
        reverse_range(entries, word(0), count)
    try:
        if count < _INSERTION_LIMIT or not _sort_by_rank(entries, keyed):
            _merge_sort(entries, keyed)
    finally:
        if descending:
            reverse_range(entries, word(0), count)


@inline
def _key_at(entries: Any, position: Word, keyed: Const) -> Any:
    return array_peek(entries, "items", position, 0) if keyed else array_get(entries, "items", position)


# Sorting in the runtime.


class _Words:
    def __init__(self, count: Word) -> None:
        if not array_reserve(self, "raw", count * 8):
            out_of_memory()


def _sort_small_ints(items: Any, descending: bool) -> bool:
    """False, with nothing changed, if some int is big."""
    count = array_length(items, "items")
    words = _Words(count)
    position = word(0)
    while position < count:
        item = array_get(items, "items", position)
        if not int_is_small(item):
            return False
        raw_set(words, "raw", position, 8, word(item))
        position += 1
    sort_words(raw_address(words, "raw"), count)
    position = word(0)
    while position < count:
        origin = count - 1 - position if descending else position
        array_set(items, "items", position, small_to_int(raw_get(words, "raw", origin, 8)))
        position += 1
    keep(words)
    return True


def _sort_by_rank(entries: Any, keyed: Const) -> bool:
    """False, with nothing changed, unless the keys are all small ints, or all floats other than NaN."""
    first = _key_at(entries, word(0), keyed)
    if not is_exactly(first, float) and not (keyed and is_exactly(first, int)):
        return False
    count = array_length(entries, "items")
    pairs = _Words(count * 2)
    position = word(0)
    while position < count:
        key = _key_at(entries, position, keyed)
        if is_exactly(first, int) and is_exactly(key, int) and int_is_small(key):
            rank = word(key)
        elif is_exactly(first, float) and is_exactly(key, float) and key == key:
            # Adding zero turns -0.0 into 0.0. The bits of negative floats run the wrong way.
            bits = float_to_bits(key + 0.0)
            rank = bits ^ word_shr_unsigned(bits >> 63, 1)
        else:
            return False
        raw_set(pairs, "raw", position * 2, 8, rank)
        raw_set(pairs, "raw", position * 2 + 1, 8, position)
        position += 1
    source = []
    source._reserve(count)
    sort_word_pairs(raw_address(pairs, "raw"), count)
    array_swap(entries, "items", source, "items")
    array_set_length(source, "items", word(0))
    position = word(0)
    while position < count:
        origin = raw_get(pairs, "raw", position * 2 + 1, 8)
        array_init(entries, "items", position, array_take(source, "items", origin))
        position += 1
    array_set_length(entries, "items", count)
    return True


# Sorting by comparison.


def _precedes(left: Any, right: Any) -> bool:
    return True if left < right else False


def _merge_sort(entries: Any, keyed: Const) -> None:
    count = array_length(entries, "items")
    shortest = count if count < _INSERTION_LIMIT else word(_SHORTEST_RUN)
    # Where each waiting run starts. Each is over twice as long as the next, so there are few.
    starts = _Words(word(66))
    depth = end = word(0)
    spare = []
    while end < count:
        start = end
        end = _extend_run(entries, start, count, keyed)
        while end < count and end - start < shortest:
            _insert(entries, start, end, keyed)
            end += 1
        while depth > 0:
            previous = raw_get(starts, "raw", depth - 1, 8)
            if end < count and start - previous >= (end - start) * 2:
                break
            _merge(entries, spare, previous, start, end, keyed)
            start = previous
            depth -= 1
        raw_set(starts, "raw", depth, 8, start)
        depth += 1


def _extend_run(entries: Any, start: Word, count: Word, keyed: Const) -> Word:
    """Find the end of the run at `start`, and make it ascend."""
    end = _skip(entries, start + 1, count, False, keyed)
    if end == count:
        return end
    if SORT_RUNS_DESCEND_THROUGH_TIES:
        return _extend_descent(entries, start, end, count, keyed)
    if end == start + 1:
        end = _skip(entries, end + 1, count, True, keyed)
        reverse_range(entries, start, end)
    return end


def _skip(entries: Any, position: Word, count: Word, falling: bool, keyed: Const) -> Word:
    """Pass over the entries that fall below the one before, or those that do not."""
    while position < count:
        if _is_below(entries, position, position - 1, keyed) != falling:
            break
        position += 1
    return position


def _is_below(entries: Any, left: Word, right: Word, keyed: Const) -> bool:
    return _precedes(_key_at(entries, left, keyed), _key_at(entries, right, keyed))


def _extend_descent(entries: Any, start: Word, end: Word, count: Word, keyed: Const) -> Word:
    """Go on with a run that first falls at `end`. Each group of ties is turned round twice."""
    if end > start + 1 and _is_below(entries, start, end - 1, keyed):
        return end
    reverse_range(entries, start, end)
    ties = end
    end += 1
    while end < count:
        if _is_below(entries, end, end - 1, keyed):
            reverse_range(entries, ties, end)
            ties = end
        elif _is_below(entries, end - 1, end, keyed):
            break
        end += 1
    reverse_range(entries, ties, end)
    reverse_range(entries, start, end)
    return _skip(entries, end, count, False, keyed)


def _insert(entries: Any, low: Word, position: Word, keyed: Const) -> None:
    """Move the entry at `position` into the sorted range before it."""
    key = _key_at(entries, position, keyed)
    high = position
    while low < high:
        middle = (low + high) >> 1
        if _precedes(key, _key_at(entries, middle, keyed)):
            high = middle
        else:
            low = middle + 1
    entry = array_take(entries, "items", position)
    array_move(entries, "items", low + 1, low, position - low)
    array_init(entries, "items", low, entry)


def _merge(entries: Any, spare: Any, start: Word, middle: Word, end: Word, keyed: Const) -> None:
    """Merge two neighbouring runs. The left one waits in `spare`, and comes back whatever happens."""
    if not _is_below(entries, middle, middle - 1, keyed):
        return
    size = middle - start
    make_room(spare, size)
    count = array_length(entries, "items")
    # Neither array is whole during the merge, so the collector must not look into them.
    array_set_length(entries, "items", word(0))
    left = word(0)
    while left < size:
        array_init(spare, "items", left, array_take(entries, "items", start + left))
        left += 1
    left = word(0)
    right = middle
    try:
        while left < size and right < end:
            if _precedes(_key_at(entries, right, keyed), _key_at(spare, left, keyed)):
                array_init(entries, "items", start, array_take(entries, "items", right))
                right += 1
            else:
                array_init(entries, "items", start, array_take(spare, "items", left))
                left += 1
            start += 1
    finally:
        while left < size:
            array_init(entries, "items", start, array_take(spare, "items", left))
            left += 1
            start += 1
        array_set_length(entries, "items", count)
