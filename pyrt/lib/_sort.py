"""`sorted` and `list.sort`.

Keys that are all ints, all floats or all strs, or tuples with columns of those, are ordered by the runtime. The rest
go to `_merge_sort`.
"""

from typing import Any

from _intrinsics import (
    VALUE_ERROR,
    Const,
    Word,
    address,
    array_capacity,
    array_get,
    array_init,
    array_is_uniform,
    array_length,
    array_peek,
    array_set_length,
    array_swap,
    array_take,
    extern,
    fail,
    fresh,
    inline,
    is_exactly,
    is_fixed,
    is_uniform,
    keep,
    keeps_locals,
    noinline,
    raw_address,
    raw_get,
    raw_set,
    word,
)
from _list import reverse_range, swap_items
from _merge_sort import INSERTION_LIMIT, Words, merge_sort
from _numbers import to_index
from _sequences import push, push_all
from _versions import SORT_REVERSE_IS_ANY_TRUTH

_FEW = 12


@extern
def order_ints(words: Word, count: Word, descending: bool) -> None:
    """Given the bits of `count` keys, put their positions in sorted order after them."""


@extern
def order_strs(words: Word, count: Word, descending: bool) -> None: ...
@extern
def order_floats(words: Word, count: Word, descending: bool) -> bool:
    """False if a key is NaN."""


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
    count = array_length(items, "items")
    if key is None:
        if count <= _FEW and (array_is_uniform(items, "items", int) or array_is_uniform(items, "items", str)):
            _sort_few(items, descending)
        elif not _sort_in_runtime(items, items, descending):
            _sort_entries(items, False, descending)
        return
    keys = []
    keys._reserve(count)
    position = word(0)
    while position < count:
        push(keys, key(array_get(items, "items", position)))
        position += 1
    if not _sort_in_runtime(items, keys, descending):
        _sort_by_keys(items, keys, descending)


def _sort_few(items: Any, descending: bool) -> None:
    """An insertion sort, which allocates nothing, for items whose ties cannot be told apart."""
    count = array_length(items, "items")
    end = word(1)
    while end < count:
        position = end
        while position > 0 and array_get(items, "items", position) < array_get(items, "items", position - 1):
            swap_items(items, position - 1, position)
            position -= 1
        end += 1
    if descending:
        reverse_range(items, word(0), count)


def _rearrange(items: Any, order: Words, offset: Word) -> None:
    """Put the items in the order of the positions that start at `offset`."""
    count = array_length(items, "items")
    source = []
    source._reserve(count)
    array_swap(items, "items", source, "items")
    array_set_length(source, "items", word(0))
    position = word(0)
    while position < count:
        origin = raw_get(order, "raw", offset + position, 8)
        array_init(items, "items", position, array_take(source, "items", origin))
        position += 1
    array_set_length(items, "items", count)


def _sort_in_runtime(items: Any, keys: Any, descending: bool) -> bool:
    """False, with nothing changed, if the keys must be compared here."""
    count = array_length(keys, "items")
    if count < 2:
        return True
    sample = array_get(keys, "items", word(0))
    if is_uniform(sample, tuple) and is_fixed(sample):
        if len(sample) == 0 or not _is_ranked(sample[0]) or count < INSERTION_LIMIT:
            return False
        return _sort_by_columns(items, keys, descending)
    if not _is_ranked(sample):
        return False
    words = Words(count * 2)
    position = word(0)
    while position < count:
        raw_set(words, "raw", position, 8, address(array_get(keys, "items", position)))
        position += 1
    if not _order(words, count, sample, descending):
        return False
    keep(keys)
    _rearrange(items, words, count)
    return True


@inline
def _is_ranked(key: Any) -> bool:
    """Whether the runtime can order the values that come here."""
    return is_uniform(key, int) or is_uniform(key, str) or is_uniform(key, float)


@inline
def _order(words: Words, count: Word, sample: Any, descending: bool) -> bool:
    is_ordered = True
    if is_exactly(sample, int):
        order_ints(raw_address(words, "raw"), count, descending)
    elif is_exactly(sample, str):
        order_strs(raw_address(words, "raw"), count, descending)
    else:
        is_ordered = order_floats(raw_address(words, "raw"), count, descending)
    keep(words)
    return is_ordered


def _sort_by_columns(items: Any, keys: Any, descending: bool) -> bool:
    count = array_length(keys, "items")
    order = Words(count)
    position = word(0)
    while position < count:
        raw_set(order, "raw", position, 8, position)
        position += 1
    if not _order_column(keys, 0, order, word(0), count, Words(count * 2), descending):
        return False
    _rearrange(items, order, word(0))
    return True


@inline
def _cell(keys: Any, order: Words, row: Word, column: Const) -> Any:
    return array_get(keys, "items", raw_get(order, "raw", row, 8))[column]


@noinline
def _order_column(
    keys: Any, column: Const, order: Words, start: Word, count: Word, words: Words, descending: bool
) -> bool:
    """Sort a range of the positions in `order` by one column of the keys, and its ties by the next."""
    sample = _cell(keys, order, start, column)
    if not _is_ranked(sample):
        return False
    row = word(0)
    while row < count:
        raw_set(words, "raw", row, 8, address(_cell(keys, order, start + row, column)))
        row += 1
    if not _order(words, count, sample, descending):
        return False
    row = word(0)
    while row < count:
        origin = raw_get(words, "raw", count + row, 8)
        raw_set(words, "raw", row, 8, raw_get(order, "raw", start + origin, 8))
        row += 1
    while row > 0:
        row -= 1
        raw_set(order, "raw", start + row, 8, raw_get(words, "raw", row, 8))
    if column + 1 == len(array_get(keys, "items", word(0))):
        return True
    end = start + count
    while start < end:
        tied = _cell(keys, order, start, column)
        row = start + 1
        while row < end and _cell(keys, order, row, column) == tied:
            row += 1
        if row - start > 1 and not _order_column(
            keys, column + 1, order, start, row - start, words, descending
        ):
            return False
        start = row
    return True


# Sorting by comparison.


def _sort_by_keys(items: Any, keys: Any, descending: bool) -> None:
    count = array_length(keys, "items")
    order = Words(count)
    entries = []
    entries._reserve(count)
    position = word(0)
    while position < count:
        push(entries, (array_get(keys, "items", position), position))
        position += 1
    try:
        _sort_entries(entries, True, descending)
    finally:
        position = word(0)
        while position < count:
            raw_set(order, "raw", position, 8, array_peek(entries, "items", position, 1))
            position += 1
        _rearrange(items, order, word(0))
        if keeps_locals():
            # The keys die in ascending order, and a list lets go from its end.
            keys.clear()
            if not descending:
                reverse_range(entries, word(0), count)
            keep(entries)


def _sort_entries(entries: Any, keyed: Const, descending: bool) -> None:
    """Sort items, or with `keyed` pairs of a key and a position."""
    count = array_length(entries, "items")
    if count < 2:
        return
    # Turning the list round before and after keeps ties in order.
    if descending:
        reverse_range(entries, word(0), count)
    try:
        merge_sort(entries, keyed)
    finally:
        if descending:
            reverse_range(entries, word(0), count)
