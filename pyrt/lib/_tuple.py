"""`tuple`. Fixed tuples are walked by recursion, which keeps each position's type apart."""

from typing import Any

from _hashing import equal, hash_word, is_inert
from _intrinsics import (
    MISSING,
    VALUE_ERROR,
    Word,
    address,
    allocate,
    array_get,
    array_length,
    fail,
    fresh,
    has_method,
    inherits_method,
    inline,
    is_among,
    is_exactly,
    is_fixed,
    noinline,
    plain,
    small_to_int,
    tuple_concat,
    type_name,
    word,
    word_shr_unsigned,
    word_to_int,
    wrap,
)
from _sequences import (
    ItemIterator,
    at_least,
    at_most,
    bad_index_type,
    bounds_in,
    checked_position,
    count_equal,
    fail_concatenation,
    find,
    greater,
    item_at,
    items_equal,
    items_ordered,
    length_of,
    less,
    new_tuple,
    push_all,
    push_both,
    push_range,
    push_repeated,
    push_strided,
    repeat_count,
    repr_enter,
    repr_leave,
    show_items,
    to_subscript,
)
from _text import Builder
from _versions import TUPLE_ASKS_FOR_LENGTH, TUPLE_KEEPS_HASH

# Past this many positions, joining gives a tuple of variable length and searching is a loop.
_UNROLL_LIMIT = 12

# The primes of xxHash, on which CPython's hash of a tuple is built.
HASH_SEED = 0x27D4EB2F165667C5
_LANE_FACTOR = 0xC2B2AE3D27D4EB4F
_STATE_FACTOR = 0x9E3779B185EBCA87


class tuple:
    __unsupported__ = "__class_getitem__ __getnewargs__ __sizeof__"

    @fresh
    def __new__(cls, iterable: Any = MISSING, /) -> Any:
        if iterable is MISSING:
            return wrap(cls, ())
        if is_exactly(iterable, tuple):
            return wrap(cls, iterable)
        if is_among(iterable, "builtins.list/0 collections.deque/0"):
            result = new_tuple(word(len(iterable)))
        else:
            result = allocate(tuple)
        push_all(result, iterable, TUPLE_ASKS_FOR_LENGTH)
        return wrap(cls, result)

    @inline
    def __len__(self) -> int:
        return small_to_int(length_of(self))

    @inline
    def __getitem__(self, index: Any) -> Any:
        if is_exactly(index, int):
            return item_at(self, checked_position(index, length_of(self), "tuple index out of range"))
        if has_method(index, "__index__"):
            return tuple.__getitem__(self, to_subscript(index))
        if isinstance(index, slice):
            return tuple.__getslice__(self, index._start, index._stop, index._step)
        bad_index_type("tuple", type_name(index))

    @fresh
    def __getslice__(self, lower: Any, upper: Any, step: Any) -> Any:
        if lower is None and upper is None and step is None:
            return self
        start, stride, count = bounds_in(self, lower, upper, step)
        result = new_tuple(count)
        if step is None:
            push_range(result, self, start, count)
        else:
            push_strided(result, self, start, stride, count)
        return result

    @inline
    def __iter__(self) -> Any:
        return tuple_iterator(plain(self))

    @inline
    def __contains__(self, value: Any) -> bool:
        if is_fixed(self) and len(self) <= _UNROLL_LIMIT:
            return _fixed_contains(self, value)
        return find(self, value) >= 0

    def index(self, value: Any, start: Any = MISSING, stop: Any = MISSING, /) -> int:
        position = find(self, value, start, stop)
        if position < 0:
            fail(VALUE_ERROR, "tuple.index(x): x not in tuple")
        return small_to_int(position)

    def count(self, value: Any, /) -> int:
        return count_equal(self, value)

    def __repr__(self) -> str:
        if not is_fixed(self):
            return show_items(self, "(", ",)" if array_length(self, "items") == 1 else ")", "(...)")
        if len(self) == 0:
            return "()"
        if not repr_enter(address(self)):
            return "(...)"
        try:
            return _show_fixed(self)
        finally:
            repr_leave()

    def __hash__(self) -> int:
        return word_to_int(self.__hash_word__())

    def __hash_word__(self) -> Word:
        if is_fixed(self):
            return _finish_hash(_mix_fixed(word(HASH_SEED), self), self)
        return _long_hash(self)

    @fresh
    def __add__(self, other: Any) -> Any:
        if not isinstance(other, tuple):
            fail_concatenation(other, "tuple")
        tail = plain(other)
        if is_fixed(self) and is_fixed(tail) and len(self) + len(tail) <= _UNROLL_LIMIT:
            return tuple_concat(self, tail)
        result = new_tuple(length_of(self) + length_of(tail))
        push_both(result, self, tail)
        return result

    @fresh
    def __mul__(self, times: Any) -> Any:
        result = allocate(tuple)
        push_repeated(result, self, repeat_count(times))
        return result

    __rmul__ = __mul__

    @inline
    def __eq__(self, other: object) -> Any:
        return _equal(self, plain(other)) if isinstance(other, tuple) else NotImplemented

    @inline
    def __ne__(self, other: object) -> Any:
        return not _equal(self, plain(other)) if isinstance(other, tuple) else NotImplemented

    @inline
    def __lt__(self, other: Any) -> Any:
        return _ordered(self, plain(other), less) if isinstance(other, tuple) else NotImplemented

    @inline
    def __le__(self, other: Any) -> Any:
        return _ordered(self, plain(other), at_most) if isinstance(other, tuple) else NotImplemented

    @inline
    def __gt__(self, other: Any) -> Any:
        return _ordered(self, plain(other), greater) if isinstance(other, tuple) else NotImplemented

    @inline
    def __ge__(self, other: Any) -> Any:
        return _ordered(self, plain(other), at_least) if isinstance(other, tuple) else NotImplemented


class tuple_iterator(ItemIterator):
    pass


@inline
def _finish_hash(state: Word, items: Any) -> Word:
    state += length_of(items) ^ word(HASH_SEED) ^ 3527539
    return word(1546275796) if state == -1 else state


@inline
def _long_hash(items: Any) -> Word:
    if length_of(items) < 0:
        # Never run: it tells inference that the field exists. A new tuple's is zero.
        items._hash = word(0)
    return items._hash if items._hash != 0 else _compute_hash(items)


@noinline
def _compute_hash(items: Any) -> Word:
    state, position, may_keep = word(HASH_SEED), word(0), True
    while position < array_length(items, "items"):
        item = array_get(items, "items", position)
        state = mix_hash(state, hash_word(item))
        may_keep = TUPLE_KEEPS_HASH or (may_keep and _has_settled_hash(item))
        position += 1
    state = _finish_hash(state, items)
    if may_keep:
        items._hash = state
    return state


def _has_settled_hash(value: Any) -> bool:
    """Whether nobody could tell that a value, which has just been hashed, is not hashed again."""
    if not (isinstance(value, tuple) and inherits_method(value, "__hash__", tuple)):
        return is_inert(value)
    items = plain(value)
    if not is_fixed(items):
        return items._hash != 0
    return len(items) == 0 or (_has_settled_hash(items[0]) and _has_settled_hash(items[1:]))


def _equal(left: Any, right: Any) -> bool:
    if not is_fixed(left) or not is_fixed(right):
        return items_equal(left, right)
    if len(left) == 0 or len(right) == 0:
        return len(left) == len(right)
    return equal(left[0], right[0]) and _equal(left[1:], right[1:])


def _ordered(left: Any, right: Any, relation: Any) -> Any:
    if not is_fixed(left) or not is_fixed(right):
        return items_ordered(left, right, relation)
    if len(left) == 0 or len(right) == 0:
        return relation(len(left), len(right))
    if equal(left[0], right[0]):
        return _ordered(left[1:], right[1:], relation)
    return relation(left[0], right[0])


@inline
def _fixed_contains(items: Any, value: Any) -> bool:
    return len(items) != 0 and (equal(items[0], value) or _fixed_contains(items[1:], value))


def _show_fixed(items: Any) -> str:
    text = Builder()
    text.add("(")
    _add_reprs(text, items)
    text.add(",)" if len(items) == 1 else ")")
    return text.finish()


@inline
def _add_reprs(text: Builder, items: Any) -> None:
    text.add(repr(items[0]))
    if len(items) > 1:
        text.add(", ")
        _add_reprs(text, items[1:])


@inline
def _mix_fixed(state: Word, items: Any) -> Word:
    return state if len(items) == 0 else _mix_fixed(mix_hash(state, hash_word(items[0])), items[1:])


@inline
def mix_hash(state: Word, lane: Word) -> Word:
    state += lane * word(_LANE_FACTOR)
    return (state << 31 | word_shr_unsigned(state, 33)) * word(_STATE_FACTOR)
