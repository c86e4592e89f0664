"""What lists and tuples share. Both keep an array called "items", except for fixed tuples."""

from typing import Any, NoReturn

from _hashing import equal
from _intrinsics import (
    DONE,
    INDEX_ERROR,
    MEMORY_ERROR,
    MISSING,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Pending,
    Word,
    address,
    allocate_tuple,
    array_capacity,
    array_get,
    array_init,
    array_length,
    array_reserve,
    array_set_length,
    call_special,
    cold,
    extern,
    fail,
    fresh,
    has_method,
    inline,
    int_clamp,
    int_is_small,
    is_dynamic,
    is_exactly,
    is_fixed,
    keeps_locals,
    likely,
    noinline,
    plain,
    small_to_int,
    tuple_item,
    type_name,
    unreachable,
    word,
    word_lt_unsigned,
    word_mul_high,
    word_to_int,
)
from _iterators import Iterator, sequence_iterator
from _numbers import to_index
from _program import poll_if_filling
from _raising import swallow_only
from _slice import clip, slice_bounds, slice_index
from _text import Builder

# An iterator's position once it has ended, which no growth of its container can bring back in range.
EXHAUSTED = -1
# A loop over more items than this may well mean to stop early, by raising.
_MOST_EXPECTED = 1 << 22
_MOST_IN_BLOCK = 60


@extern
def repr_enter(container: Word) -> bool:
    """Note that the container at this address is being shown. False if it already is."""


@extern
def repr_leave() -> None:
    """Undo the latest `repr_enter` that gave true."""


# Reading.


@inline
def length_of(sequence: Any) -> Word:
    return word(len(sequence)) if is_fixed(sequence) else array_length(sequence, "items")


@inline
def item_at(sequence: Any, position: Word) -> Any:
    if not is_fixed(sequence):
        return array_get(sequence, "items", position)
    if len(sequence) == 0:
        unreachable()
    return tuple_item(sequence, position)


@inline
def checked_position(index: int, length: Word, message: Const) -> Word:
    position = int_clamp(index)
    if not likely(word_lt_unsigned(position, length)):
        position += length
        if not word_lt_unsigned(position, length):
            out_of_range(index, message)
    return position


@inline
def to_subscript(index: Any) -> int:
    number = to_index(index)
    if not is_exactly(index, int) and not fits_word(number):
        fail(INDEX_ERROR, f"cannot fit '{type_name(index)}' into an index-sized integer")
    return number


@cold
def out_of_range(index: int, message: str) -> NoReturn:
    fail(INDEX_ERROR, message if fits_word(index) else "cannot fit 'int' into an index-sized integer")


@cold
def bad_index_type(container: str, name: str) -> NoReturn:
    fail(TYPE_ERROR, f"{container} indices must be integers or slices, not {name}")


@inline
def fits_word(value: int) -> bool:
    return int_is_small(value) or word_to_int(word(value)) == value


@inline
def to_size(value: Any) -> Word:
    """An integer argument that CPython holds in a machine word."""
    number = to_index(value)
    if not fits_word(number):
        fail(OVERFLOW_ERROR, "Python int too large to convert to C ssize_t")
    return word(number)


@inline
def bounds_in(sequence: Any, lower: Any, upper: Any, step: Any) -> tuple[Word, Word, Word]:
    """`slice_bounds`, with the length read after every `__index__` has run."""
    stride = slice_index(step)
    return slice_bounds(slice_index(lower), slice_index(upper), stride, length_of(sequence))


def search_limit(bound: Any) -> Word:
    """The `start` or `stop` argument of `index`."""
    if not has_method(bound, "__index__"):
        fail(TYPE_ERROR, "slice indices must be integers or have an __index__ method")
    return int_clamp(to_index(bound))


def find(sequence: Any, value: Any, start: Any = MISSING, stop: Any = MISSING) -> Word:
    """The position of the first item that equals `value`, or -1."""
    position = word(0) if start is MISSING else search_limit(start)
    end = word(0) if stop is MISSING else search_limit(stop)
    if start is not MISSING:
        position = clip(position, length_of(sequence))
    if end < 0:
        end += length_of(sequence)
    while position < length_of(sequence) and (stop is MISSING or position < end):
        if equal(item_at(sequence, position), value):
            return position
        position += 1
    return word(-1)


def count_equal(sequence: Any, value: Any) -> int:
    count = position = word(0)
    while position < length_of(sequence):
        count += word(equal(item_at(sequence, position), value))
        position += 1
    return small_to_int(count)


def show_items(sequence: Any, opening: str, closing: str, recursive: str) -> str:
    if not repr_enter(address(sequence)):
        return recursive
    try:
        text = Builder()
        text.add(opening)
        position = word(0)
        while position < array_length(sequence, "items"):
            if position != 0:
                text.add(", ")
            text.add(repr(array_get(sequence, "items", position)))
            position += 1
        text.add(closing)
        return text.finish()
    finally:
        repr_leave()


# Comparing.


@inline
def less(left: Any, right: Any) -> Any:
    return left < right


@inline
def at_most(left: Any, right: Any) -> Any:
    return left <= right


@inline
def greater(left: Any, right: Any) -> Any:
    return left > right


@inline
def at_least(left: Any, right: Any) -> Any:
    return left >= right


def first_difference(left: Any, right: Any) -> Word:
    """The first position at which the items differ or a sequence ends."""
    position = word(0)
    while position < length_of(left) and position < length_of(right):
        if not equal(item_at(left, position), item_at(right, position)):
            break
        position += 1
    return position


def items_equal(left: Any, right: Any) -> bool:
    if length_of(left) != length_of(right):
        return False
    position = first_difference(left, right)
    return position >= length_of(left) and length_of(left) == length_of(right)


def items_ordered(left: Any, right: Any, relation: Any) -> Any:
    position = first_difference(left, right)
    if position < length_of(left) and position < length_of(right):
        return relation(item_at(left, position), item_at(right, position))
    return relation(length_of(left), length_of(right))


# Growing.


@cold
def out_of_memory() -> NoReturn:
    fail(MEMORY_ERROR, "")


@noinline
def grow(owner: Any, needed: Word) -> None:
    """Make the capacity at least `needed`, and at least double what it was."""
    capacity = array_capacity(owner, "items") * 2
    if capacity < needed:
        capacity = needed
    if needed < 0 or not array_reserve(owner, "items", word(4) if capacity < 4 else capacity):
        out_of_memory()


@inline
def make_room(owner: Any, extra: Word) -> None:
    needed = array_length(owner, "items") + extra
    if word_lt_unsigned(array_capacity(owner, "items"), needed):
        grow(owner, needed)


@fresh
@inline
def new_tuple(count: Word) -> Any:
    """A tuple that is to be given exactly this many items, after `make_room`. A short one takes one allocation."""
    return allocate_tuple(count if word_lt_unsigned(count, _MOST_IN_BLOCK) else word(0))


@inline
def push(owner: Any, item: Any) -> None:
    length = array_length(owner, "items")
    if length == array_capacity(owner, "items"):
        grow(owner, length + 1)
    array_init(owner, "items", length, item)
    array_set_length(owner, "items", length + 1)


@inline
def expect_items(owner: Any, iterator: Any) -> None:
    """Give a new array room for what an iterator is likely to give."""
    if has_method(iterator, "__expected__"):
        count = iterator.__expected__()
        if word_lt_unsigned(count, _MOST_EXPECTED):
            array_reserve(owner, "items", count)


def push_range(owner: Any, source: Any, start: Word, count: Word) -> None:
    make_room(owner, count)
    length = array_length(owner, "items")
    offset = word(0)
    while offset < count:
        array_init(owner, "items", length + offset, item_at(source, start + offset))
        offset += 1
    array_set_length(owner, "items", length + count)


@inline
def push_slice(owner: Any, source: Any, lower: Any, upper: Any, step: Any) -> None:
    start, stride, count = bounds_in(source, lower, upper, step)
    if step is None:
        push_range(owner, source, start, count)
    else:
        push_strided(owner, source, start, stride, count)


def push_strided(owner: Any, source: Any, position: Word, stride: Word, count: Word) -> None:
    make_room(owner, count)
    length = array_length(owner, "items")
    end = length + count
    while length < end:
        array_init(owner, "items", length, item_at(source, position))
        position += stride
        length += 1
    array_set_length(owner, "items", end)


@inline
def tells_length(iterable: Any) -> bool:
    """The library's iterators are asked through `__expected__` instead, unless they ask the program's code."""
    if has_method(iterable, "__len__") or isinstance(iterable, (sequence_iterator, reversed)):
        return True
    return has_method(iterable, "__length_hint__") and not has_method(iterable, "__step__")


@inline
def length_hint(iterable: Any) -> Word:
    return word(len(iterable)) if has_method(iterable, "__len__") else _own_length_hint(iterable)


def _own_length_hint(iterable: Any) -> Word:
    try:
        hint = call_special(iterable, "__length_hint__")
    except Pending:
        swallow_only(TypeError)
        return word(0)
    if hint is NotImplemented:
        return word(0)
    if not isinstance(hint, int):
        fail(TYPE_ERROR, f"__length_hint__ must be an integer, not {type_name(hint)}")
    size = to_size(hint)
    if size < 0:
        fail(VALUE_ERROR, "__length_hint__() should return >= 0")
    return size


def push_all(owner: Any, iterable: Any, asks_for_length: Const = True) -> None:
    if is_exactly(iterable, list) or is_exactly(iterable, tuple):
        push_range(owner, iterable, word(0), length_of(iterable))
    elif asks_for_length and tells_length(iterable):
        iterator = iter(iterable)
        make_room(owner, length_hint(iterable))
        while (item := next(iterator, DONE)) is not DONE:
            push(owner, item)
            poll_if_filling()
    else:
        if has_method(iterable, "__expected__") and array_capacity(owner, "items") == 0:
            expect_items(owner, iterable)
        for item in iterable:
            push(owner, item)


@inline
def as_fast_sequence(iterable: Any) -> Any:
    """Gives the items as CPython's `PySequence_Fast` takes them, which makes a list of the iterator."""
    if is_exactly(iterable, list) or is_exactly(iterable, tuple):
        return iterable
    iterator = iter(iterable)
    return iterator if has_method(iterator, "__step__") and not tells_length(iterator) else list(iterator)


def push_both(owner: Any, left: Any, right: Any) -> None:
    make_room(owner, length_of(left) + length_of(right))
    push_range(owner, left, word(0), length_of(left))
    push_range(owner, right, word(0), length_of(right))


def push_repeated(owner: Any, source: Any, times: Word) -> None:
    size = length_of(source)
    if size == 0 or times <= 0:
        return
    if word_mul_high(size, times) != 0 or size * times < 0:
        out_of_memory()
    make_room(owner, size * times)
    position = array_length(owner, "items")
    end = position + size * times
    if size == 1:
        item = item_at(source, word(0))
        while position < end:
            array_init(owner, "items", position, item)
            position += 1
    else:
        origin = word(0)
        while position < end:
            array_init(owner, "items", position, item_at(source, origin))
            origin = word(0) if origin + 1 == size else origin + 1
            position += 1
    array_set_length(owner, "items", end)


@inline
def takes_keys(value: Any) -> bool:
    """`PyMapping_Check`. A deque alone can be subscripted only by position."""
    return has_method(value, "__getitem__") and not has_method(value, "_only_by_position")


# The operands of `+` and `*`. CPython asks the other operand's numeric method first.


@inline
def repeat_count(times: Any) -> Word:
    if not has_method(times, "__index__"):
        fail(TYPE_ERROR, f"can't multiply sequence by non-int of type '{type_name(times)}'")
    number = to_index(times)
    if not fits_word(number):
        fail(OVERFLOW_ERROR, f"cannot fit '{type_name(times)}' into an index-sized integer")
    return word(number)


@inline
def ask_operand(operand: Any, method: Const, sequence: Any) -> Any:
    """What one of CPython's objects that is not itself a sequence makes of the operator, or `NotImplemented`."""
    if not is_dynamic(operand) or not has_method(operand, method) or has_method(operand, "__getslice__"):
        return NotImplemented
    return call_special(operand, method, sequence)


def fail_concatenation(other: Any, kind: Const) -> NoReturn:
    fail(TYPE_ERROR, f'can only concatenate {kind} (not "{type_name(other)}") to {kind}')


class ItemIterator(Iterator):
    """Walks by position, so it sees what is done to a list meanwhile."""

    __hidden__ = True

    @inline
    def __init__(self, sequence: Any) -> None:
        self._sequence = plain(sequence)
        self._position = word(0)

    @inline
    def __step__(self) -> Any:
        sequence = self._sequence
        position = self._position
        if sequence is not None and word_lt_unsigned(position, length_of(sequence)):
            self._position = position + 1
            return item_at(sequence, position)
        self._position = word(EXHAUSTED)
        if keeps_locals():
            self._sequence = None
        return DONE

    @inline
    def __expected__(self) -> Word:
        sequence = self._sequence
        return word(0) if sequence is None or self._position < 0 else length_of(sequence) - self._position

    def __length_hint__(self) -> int:
        length = word(0) if (sequence := self._sequence) is None else length_of(sequence)
        return small_to_int(length - self._position) if word_lt_unsigned(self._position, length) else 0
