"""Binary search in sorted sequences."""

from typing import Any

from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    fail,
    has_method,
    is_exactly,
    type_name,
    word,
    word_shr_unsigned,
    word_to_int,
)
from _sequences import to_size

__all__ = ["bisect", "bisect_left", "bisect_right", "insort", "insort_left", "insort_right"]


def _limit(hi: Any) -> Word:
    if hi is None:
        return word(-1)
    if not has_method(hi, "__index__"):
        fail(TYPE_ERROR, f"argument should be integer or None, not '{type_name(hi)}'")
    return to_size(hi)


def _search(items: Any, wanted: Any, lo: Any, hi: Any, key: Any, after_ties: Const) -> int:
    low, high = to_size(lo), _limit(hi)
    if low < 0:
        fail(VALUE_ERROR, "lo must be non-negative")
    if high == -1:
        high = word(len(items))
    if is_exactly(items, dict) and low < high:
        fail(TYPE_ERROR, "dict is not a sequence")
    if not has_method(items, "__getitem__") and low < high:
        fail(TYPE_ERROR, f"'{type_name(items)}' object does not support indexing")
    while low < high:
        middle = word_shr_unsigned(low + high, 1)
        item = items[word_to_int(middle)]
        rank = item if key is None else key(item)
        goes_left = word(True if wanted < rank else False) if after_ties else word(not rank < wanted)
        # Masks, since a branch here cannot be predicted.
        high ^= (high ^ middle) & 0 - goes_left
        low ^= (low ^ middle + 1) & goes_left - 1
    return word_to_int(low)


def bisect_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, x, lo, hi, key, False)


def bisect_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> int:
    return _search(a, x, lo, hi, key, True)


def insort_left(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    position = _search(a, x if key is None else key(x), lo, hi, key, False)
    a.insert(position, x)


def insort_right(a: Any, x: Any, lo: Any = 0, hi: Any = None, *, key: Any = None) -> None:
    position = _search(a, x if key is None else key(x), lo, hi, key, True)
    a.insert(position, x)


bisect = bisect_right
insort = insort_right
