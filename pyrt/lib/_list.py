"""`list`."""

from typing import Any, NoReturn

from _intrinsics import (
    DONE,
    INDEX_ERROR,
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    array_get,
    array_init,
    array_is_uniform,
    array_length,
    array_move,
    array_reserve,
    array_set,
    array_set_length,
    array_swap,
    array_take,
    cold,
    fail,
    fresh,
    has_method,
    inline,
    is_exactly,
    keep,
    keeps_locals,
    noinline,
    same,
    small_to_int,
    type_name,
    word,
    word_lt_unsigned,
)
from _iterators import Iterator
from _sequences import (
    EXHAUSTED,
    ItemIterator,
    as_fast_sequence,
    ask_operand,
    at_least,
    at_most,
    bad_index_type,
    bounds_in,
    checked_position,
    count_equal,
    fail_concatenation,
    find,
    greater,
    items_equal,
    items_ordered,
    less,
    make_room,
    out_of_memory,
    push,
    push_all,
    push_both,
    push_range,
    push_repeated,
    push_slice,
    repeat_count,
    show_items,
    to_size,
    to_subscript,
)
from _slice import clip
from _sort import sort_list
from _versions import (
    FAILED_SEARCH_SHOWS_ITEM,
    REVERSED_LIST_IS_RELEASED_AT_END,
    SLICE_ASSIGNMENT_HAS_ONE_MESSAGE,
)

_BAD_ASSIGNMENT = "list assignment index out of range"
# Clearing a list no longer than this keeps its storage, as it is likely to be filled again.
_KEPT_ROOM = 1024


class list:
    __unsupported__ = "__class_getitem__ __sizeof__"
    __hash__ = None

    def __init__(self, iterable: Any = MISSING, /) -> None:
        if array_length(self, "items") != 0:
            list.clear(self)
        if iterable is not MISSING:
            push_all(self, iterable)

    @inline
    def _reserve(self, count: Word) -> None:
        """Give a new list room for exactly so many items."""
        if not array_reserve(self, "items", count):
            out_of_memory()

    # Reading.

    @inline
    def __len__(self) -> int:
        return small_to_int(array_length(self, "items"))

    @inline
    def __bool__(self) -> bool:
        return array_length(self, "items") != 0

    @inline
    def __getitem__(self, index: Any) -> Any:
        if is_exactly(index, int):
            position = checked_position(index, array_length(self, "items"), "list index out of range")
            return array_get(self, "items", position)
        if has_method(index, "__index__"):
            return list.__getitem__(self, to_subscript(index))
        if isinstance(index, slice):
            return list.__getslice__(self, index._start, index._stop, index._step)
        bad_index_type("list", type_name(index))

    @fresh
    def __getslice__(self, lower: Any, upper: Any, step: Any) -> Any:
        result = []
        push_slice(result, self, lower, upper, step)
        return result

    @inline
    def __iter__(self) -> Any:
        return list_iterator(self)

    @inline
    def __reversed__(self) -> Any:
        return list_reverseiterator(self)

    def __contains__(self, value: Any) -> bool:
        return find(self, value) >= 0

    def index(self, value: Any, start: Any = MISSING, stop: Any = MISSING, /) -> int:
        position = find(self, value, start, stop)
        if position >= 0:
            return small_to_int(position)
        if FAILED_SEARCH_SHOWS_ITEM:
            fail(VALUE_ERROR, f"{value!r} is not in list")
        fail(VALUE_ERROR, "list.index(x): x not in list")

    def count(self, value: Any, /) -> int:
        return count_equal(self, value)

    def __repr__(self) -> str:
        return show_items(self, "[", "]", "[...]")

    # Changing. Items are released only once the list is whole again, as a finaliser may look at it.

    @inline
    def __setitem__(self, index: Any, value: Any) -> None:
        if is_exactly(index, int):
            length = array_length(self, "items")
            array_set(self, "items", checked_position(index, length, _BAD_ASSIGNMENT), value)
        elif has_method(index, "__index__"):
            list.__setitem__(self, to_subscript(index), value)
        elif isinstance(index, slice):
            self._assign_slice(index._start, index._stop, index._step, value)
        else:
            bad_index_type("list", type_name(index))

    def __delitem__(self, index: Any) -> None:
        if has_method(index, "__index__"):
            self._take(checked_position(to_subscript(index), array_length(self, "items"), _BAD_ASSIGNMENT))
        elif isinstance(index, slice):
            start, stride, count = bounds_in(self, index._start, index._stop, index._step)
            self._delete(start, stride, count)
        else:
            bad_index_type("list", type_name(index))

    @inline
    def append(self, item: Any, /) -> None:
        push(self, item)

    def extend(self, iterable: Any, /) -> None:
        if not is_exactly(iterable, list) and isinstance(iterable, list) and same(self, iterable):
            push_range(self, self, word(0), array_length(self, "items"))
        else:
            push_all(self, iterable)

    def insert(self, index: Any, item: Any, /) -> None:
        position = clip(to_size(index), array_length(self, "items"))
        make_room(self, word(1))
        length = array_length(self, "items")
        array_move(self, "items", position + 1, position, length - position)
        array_init(self, "items", position, item)
        array_set_length(self, "items", length + 1)

    @inline
    def pop(self, index: Any = MISSING, /) -> Any:
        if index is not MISSING:
            return self._pop_at(to_size(index))
        length = array_length(self, "items")
        if length == 0:
            fail(INDEX_ERROR, "pop from empty list")
        array_set_length(self, "items", length - 1)
        return array_take(self, "items", length - 1)

    def _pop_at(self, position: Word) -> Any:
        length = array_length(self, "items")
        if position < 0:
            position += length
        if not word_lt_unsigned(position, length):
            fail(INDEX_ERROR, "pop from empty list" if length == 0 else "pop index out of range")
        return self._take(position)

    def _take(self, position: Word) -> Any:
        item = array_take(self, "items", position)
        length = array_length(self, "items") - 1
        array_move(self, "items", position, position + 1, length - position)
        array_set_length(self, "items", length)
        return item

    def remove(self, value: Any, /) -> None:
        position = find(self, value)
        if position < 0:
            fail(VALUE_ERROR, "list.remove(x): x not in list")
        if position < array_length(self, "items"):
            self._take(position)

    def clear(self) -> None:
        length = array_length(self, "items")
        if _holds_scalars(self) and length <= _KEPT_ROOM:
            array_set_length(self, "items", word(0))
            while length > 0:
                length -= 1
                array_take(self, "items", length)
        else:
            removed = []
            array_swap(self, "items", removed, "items")

    def reverse(self) -> None:
        reverse_range(self, word(0), array_length(self, "items"))

    def sort(self, *, key: Any = None, reverse: Any = False) -> None:
        sort_list(self, key, reverse)

    def _assign_slice(self, lower: Any, upper: Any, step: Any, value: Any) -> None:
        start, stride, count = bounds_in(self, lower, upper, step)
        if not has_method(value, "__iter__") and not has_method(value, "__getitem__"):
            if stride == 1 and not SLICE_ASSIGNMENT_HAS_ONE_MESSAGE:
                fail(TYPE_ERROR, "can only assign an iterable")
            fail(TYPE_ERROR, "must assign iterable to extended slice")
        if (
            _holds_scalars(self)
            and is_exactly(value, list)
            and array_length(value, "items") == count
            and not same(self, value)
        ):
            offset = word(0)
            while offset < count:
                array_set(self, "items", start + offset * stride, array_get(value, "items", offset))
                offset += 1
            return
        length = array_length(self, "items")
        incoming = []
        push_all(incoming, as_fast_sequence(value))
        if array_length(self, "items") != length:
            start, stride, count = bounds_in(self, lower, upper, step)
        if step is None or stride == 1:
            self._splice(start, count, incoming)
        else:
            self._exchange(start, stride, count, incoming)

    def _splice(self, start: Word, count: Word, incoming: Any) -> None:
        """Replace a range by the items of `incoming`, which is left empty."""
        size = array_length(incoming, "items")
        if size > count:
            make_room(self, size - count)
        removed = []
        if not _holds_scalars(self):
            push_range(removed, self, start, count)
        offset = word(0)
        while offset < count:
            array_take(self, "items", start + offset)
            offset += 1
        length = array_length(self, "items")
        array_move(self, "items", start + size, start + count, length - start - count)
        array_set_length(self, "items", length + size - count)
        array_set_length(incoming, "items", word(0))
        offset = word(0)
        while offset < size:
            array_init(self, "items", start + offset, array_take(incoming, "items", offset))
            offset += 1
        keep(removed)

    def _exchange(self, position: Word, stride: Word, count: Word, incoming: Any) -> None:
        """Trade the items of an extended slice for those of `incoming`."""
        if array_length(incoming, "items") != count:
            _wrong_slice_size(array_length(incoming, "items"), count)
        offset = word(0)
        while offset < count:
            removed = array_take(self, "items", position)
            array_init(self, "items", position, array_take(incoming, "items", offset))
            array_init(incoming, "items", offset, removed)
            position += stride
            offset += 1
        _release_in_order(incoming)

    def _delete(self, start: Word, stride: Word, count: Word) -> None:
        if count == 0:
            return
        removed = []
        removed._reserve(count)
        is_contiguous = stride == 1
        if stride < 0:
            start += stride * (count - 1)
            stride = 0 - stride
        length = array_length(self, "items")
        done = word(0)
        while done < count:
            position = start + done * stride
            array_init(removed, "items", done, array_take(self, "items", position))
            kept = length - position - 1 if done + 1 == count else stride - 1
            if kept != 0:
                array_move(self, "items", position - done, position + 1, kept)
            done += 1
        array_set_length(self, "items", length - count)
        array_set_length(removed, "items", count)
        if not is_contiguous:
            _release_in_order(removed)

    # Making new lists.

    @fresh
    def copy(self) -> Any:
        result = []
        push_range(result, self, word(0), array_length(self, "items"))
        return result

    def __refill__(self, original: Any, convert: Any) -> None:
        make_room(self, array_length(original, "items"))
        for item in original:
            self.append(convert(item))

    @fresh
    def __add__(self, other: Any) -> Any:
        if not isinstance(other, list):
            fail_concatenation(other, "list")
        result = []
        push_both(result, self, other)
        return result

    def __iadd__(self, other: Any) -> Any:
        answer = ask_operand(other, "__radd__", self) if is_exactly(self, list) else NotImplemented
        if answer is not NotImplemented:
            return answer
        list.extend(self, other)
        return self

    @fresh
    def __mul__(self, times: Any) -> Any:
        result = []
        push_repeated(result, self, repeat_count(times))
        return result

    __rmul__ = __mul__

    def __imul__(self, times: Any) -> Any:
        answer = ask_operand(times, "__rmul__", self)
        if answer is not NotImplemented:
            return answer
        count = repeat_count(times)
        if count <= 0:
            list.clear(self)
        else:
            push_repeated(self, self, count - 1)
        return self

    # Comparing.

    def __eq__(self, other: object) -> Any:
        return items_equal(self, other) if isinstance(other, list) else NotImplemented

    def __ne__(self, other: object) -> Any:
        return not items_equal(self, other) if isinstance(other, list) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return items_ordered(self, other, less) if isinstance(other, list) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return items_ordered(self, other, at_most) if isinstance(other, list) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return items_ordered(self, other, greater) if isinstance(other, list) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return items_ordered(self, other, at_least) if isinstance(other, list) else NotImplemented


@inline
def swap_items(owner: Any, first: Word, second: Word) -> None:
    """Exchange the items at two different positions."""
    item = array_take(owner, "items", first)
    array_init(owner, "items", first, array_take(owner, "items", second))
    array_init(owner, "items", second, item)


@noinline
def reverse_range(owner: Any, start: Word, end: Word) -> None:
    # Two from each end at a time, which become vector moves.
    while end - start >= 4:
        first, second = array_take(owner, "items", start), array_take(owner, "items", start + 1)
        third, fourth = array_take(owner, "items", end - 2), array_take(owner, "items", end - 1)
        array_init(owner, "items", start, fourth)
        array_init(owner, "items", start + 1, third)
        array_init(owner, "items", end - 2, second)
        array_init(owner, "items", end - 1, first)
        start += 2
        end -= 2
    end -= 1
    if start < end:
        swap_items(owner, start, end)


@inline
def _holds_scalars(owner: Any) -> bool:
    """Whether releasing an item can never run a finaliser."""
    return (
        array_is_uniform(owner, "items", int)
        or array_is_uniform(owner, "items", bool)
        or array_is_uniform(owner, "items", str)
        or array_is_uniform(owner, "items", float)
    )


def _release_in_order(removed: Any) -> None:
    """Prepare a list that is about to die, last item first, to let its first item go first."""
    if not _holds_scalars(removed):
        reverse_range(removed, word(0), array_length(removed, "items"))


@cold
def _wrong_slice_size(given: Word, expected: Word) -> NoReturn:
    fail(
        VALUE_ERROR,
        f"attempt to assign sequence of size {small_to_int(given)} "
        f"to extended slice of size {small_to_int(expected)}",
    )


class list_iterator(ItemIterator):
    pass


class list_reverseiterator(Iterator):
    @inline
    def __init__(self, items: Any) -> None:
        self._sequence = items
        self._position = array_length(items, "items") - 1

    @inline
    def __step__(self) -> Any:
        items, position = self._sequence, self._position
        if items is not None and word_lt_unsigned(position, array_length(items, "items")):
            self._position = position - 1
            return array_get(items, "items", position)
        self._position = word(EXHAUSTED)
        if keeps_locals() and (position >= 0 or REVERSED_LIST_IS_RELEASED_AT_END):
            self._sequence = None
        return DONE

    def __length_hint__(self) -> int:
        items, position = self._sequence, self._position
        return (
            small_to_int(position + 1) if items is not None and position < array_length(items, "items") else 0
        )
