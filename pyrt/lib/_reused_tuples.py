"""The tuples that `zip` and its like give.

CPython keeps an iterator's first tuple, and fills it again whenever nothing else holds it. That decides when the
items die. So where a finaliser could tell, the tuple is on the heap, and `_yielded` holds it.
"""

from typing import Any

from _intrinsics import (
    Const,
    allocate_reused,
    array_blank,
    array_set,
    array_set_length,
    fresh,
    inline,
    is_literal,
    is_uniform,
    reaches_finalizer,
    take_field,
    word,
)
from _runtime import is_only_reference
from _sequences import make_room


@inline
def pair_from(iterator: Any, first: Any, second: Any) -> Any:
    if not reaches_finalizer(first) and not reaches_finalizer(second):
        return first, second
    pair = _tuple_to_fill(iterator, 2)
    array_set(pair, "items", 0, first)
    array_set(pair, "items", 1, second)
    return pair


@inline
def start_row(iterator: Any, sources: Any) -> Any:
    """The tuple that is to get an item from each source, through `place`. `None` if no finaliser could tell."""
    return None if is_uniform(iterator._is_unwatched, bool) else _tuple_to_fill(iterator, len(sources))


@inline
def place(iterator: Any, row: Any, position: Const, item: Any) -> None:
    if reaches_finalizer(item):
        # Only its type counts.
        iterator._is_unwatched = None
    if row is not None:
        array_set(row, "items", position if is_literal(position) else word(position), item)


@fresh
def _tuple_to_fill(iterator: Any, length: Const) -> Any:
    kept = take_field(iterator, "_yielded")
    if kept is not None and is_only_reference(kept):
        kept._hash = word(0)
        iterator._yielded = kept
        return kept
    iterator._yielded = kept
    result = allocate_reused(word(0), length)
    make_room(result, word(length))
    for position in range(length):
        array_blank(result, "items", word(position))
    array_set_length(result, "items", word(length))
    if kept is None:
        iterator._yielded = result
    return result
