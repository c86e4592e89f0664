"""Binary heaps in lists, with CPython's arrangement of the items."""

from typing import Any

from _intrinsics import (
    DONE,
    INDEX_ERROR,
    RUNTIME_ERROR,
    TYPE_ERROR,
    Const,
    Word,
    array_get,
    array_init,
    array_length,
    array_take,
    fail,
    fresh,
    has_method,
    inline,
    type_name,
    word,
)
from _iteration import call_or_stop
from _list import swap_items
from _sequences import push
from _versions import HAS_MAX_HEAPS

__all__ = [
    "heapify",
    "heapify_max",
    "heappop",
    "heappop_max",
    "heappush",
    "heappush_max",
    "heappushpop",
    "heappushpop_max",
    "heapreplace",
    "heapreplace_max",
    "merge",
    "nlargest",
    "nsmallest",
]


@inline
def _less(left: Any, right: Any) -> bool:
    return True if left < right else False


@inline
def _more(left: Any, right: Any) -> bool:
    return True if right < left else False


@inline
def _outranks(heap: Any, left: Word, right: Word, before: Any) -> bool:
    size = array_length(heap, "items")
    first, second = array_get(heap, "items", left), array_get(heap, "items", right)
    answer = before(first, second)
    if array_length(heap, "items") != size:
        fail(RUNTIME_ERROR, "list changed size during iteration")
    return answer


def _rise(heap: Any, top: Word, position: Word, before: Any) -> None:
    while position > top:
        parent = (position - 1) >> 1
        if not _outranks(heap, position, parent, before):
            break
        swap_items(heap, parent, position)
        position = parent


def _sink(heap: Any, top: Word, before: Any) -> None:
    """Take an item all the way down and let it rise, which needs fewer comparisons than stopping early."""
    size = array_length(heap, "items")
    position = top
    while position < size >> 1:
        child = position * 2 + 1
        if child + 1 < size:
            child += word(not _outranks(heap, child, child + 1, before))
        swap_items(heap, position, child)
        position = child
    _rise(heap, top, position, before)


@inline
def _checked(heap: Any, argument: Const) -> Any:
    if not isinstance(heap, list):
        fail(TYPE_ERROR, f"{argument} must be list, not {'None' if heap is None else type_name(heap)}")
    return heap


def _push(heap: Any, item: Any, before: Any) -> None:
    push(heap, item)
    _rise(heap, word(0), array_length(heap, "items") - 1, before)


def _replace(heap: Any, item: Any, before: Any) -> Any:
    if array_length(heap, "items") == 0:
        fail(INDEX_ERROR, "index out of range")
    top = array_take(heap, "items", word(0))
    array_init(heap, "items", word(0), item)
    _sink(heap, word(0), before)
    return top


def _pop(heap: Any, before: Any) -> Any:
    if array_length(heap, "items") == 0:
        fail(INDEX_ERROR, "index out of range")
    last = list.pop(heap)
    return last if array_length(heap, "items") == 0 else _replace(heap, last, before)


def _push_pop(heap: Any, item: Any, before: Any) -> Any:
    if array_length(heap, "items") != 0 and before(array_get(heap, "items", word(0)), item):
        return _replace(heap, item, before)
    return item


def _heapify(heap: Any, before: Any) -> None:
    position = array_length(heap, "items") >> 1
    while position > 0:
        position -= 1
        _sink(heap, position, before)


def heappush(heap: Any, item: Any, /) -> None:
    _push(_checked(heap, "heappush() argument 1"), item, _less)


def heappop(heap: Any, /) -> Any:
    return _pop(_checked(heap, "heappop() argument"), _less)


def heapreplace(heap: Any, item: Any, /) -> Any:
    return _replace(_checked(heap, "heapreplace() argument 1"), item, _less)


def heappushpop(heap: Any, item: Any, /) -> Any:
    return _push_pop(_checked(heap, "heappushpop() argument 1"), item, _less)


def heapify(heap: Any, /) -> None:
    _heapify(_checked(heap, "heapify() argument"), _less)


if HAS_MAX_HEAPS:

    def heappush_max(heap: Any, item: Any, /) -> None:
        _push(_checked(heap, "heappush_max() argument 1"), item, _more)

    def heappop_max(heap: Any, /) -> Any:
        return _pop(_checked(heap, "heappop_max() argument"), _more)

    def heapreplace_max(heap: Any, item: Any, /) -> Any:
        return _replace(_checked(heap, "heapreplace_max() argument 1"), item, _more)

    def heappushpop_max(heap: Any, item: Any, /) -> Any:
        return _push_pop(_checked(heap, "heappushpop_max() argument 1"), item, _more)

    def heapify_max(heap: Any, /) -> None:
        _heapify(_checked(heap, "heapify_max() argument"), _more)


def merge(*iterables: Any, key: Any = None, reverse: Any = False) -> Any:
    before, sign = (_more, -1) if reverse else (_less, 1)
    # An entry is a rank, the signed number of a source, which breaks ties, an item and the source.
    heap = []
    # A finaliser can tell what each of these holds, and their order.
    last_source = source = item = top = rank = None
    for number, last_source in enumerate(map(iter, iterables)):
        source = last_source
        if (entry := _next_entry(source, number * sign, key)) is not DONE:
            heap.append(entry)
            item = None if key is None else entry[2]
        del entry
    _heapify(heap, before)
    while heap:
        rank = None if key is None else heap[0][0]  # noqa: F841
        number, item, source = heap[0][1:]
        if len(heap) == 1:
            yield item
            yield from source
            break
        top = heap[0]
        yield item
        if (entry := _next_entry(source, number, key)) is not DONE:
            item = item if key is None else entry[2]
            heap[0] = top = entry  # noqa: F841
        if entry is DONE or call_or_stop(_sink, heap, word(0), before) is DONE:
            _pop(heap, before)
        del entry


@inline
def _next_entry(source: Any, number: int, key: Any) -> Any:
    item = next(source, DONE)
    if item is DONE:
        return DONE
    rank = item if key is None else call_or_stop(key, item)
    return DONE if rank is DONE else (rank, number, item, source)


@fresh
def nsmallest(n: Any, iterable: Any, key: Any = None) -> Any:
    return _leaders(n, iterable, key, False)


@fresh
def nlargest(n: Any, iterable: Any, key: Any = None) -> Any:
    return _leaders(n, iterable, key, True)


@fresh
def _leaders(count: Any, iterable: Any, key: Any, largest: Const) -> Any:
    if count == 1:
        best = (max if largest else min)(iter(iterable), key=key, default=DONE)
        return [] if best is DONE else [best]
    if has_method(iterable, "__len__") and count >= len(iterable):
        return sorted(iterable, key=key, reverse=largest)[:count]
    # The top of the heap is the weakest leader so far. Among equals that is the latest.
    weaker = _less if largest else _more
    step = -1 if largest else 1
    source = iter(iterable)
    if largest and not isinstance(count, int):
        range(-count)
    heap = [
        (item if key is None else key(item), number * step, item)
        for number, item in zip(range(count), source)
    ]
    if not heap:
        return []
    _heapify(heap, weaker)
    number = len(heap) * step
    for item in source:
        rank = item if key is None else key(item)
        if weaker(heap[0][0], rank):
            _replace(heap, (rank, number, item), weaker)
            number += step
    heap.sort(reverse=largest)
    return [entry[2] for entry in heap]
