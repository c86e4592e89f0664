"""The iterators and views of a dict."""

from typing import Any

from _hashing import equal
from _intrinsics import (
    DONE,
    RUNTIME_ERROR,
    Word,
    address,
    fail,
    fresh,
    inline,
    is_exactly,
    keeps_locals,
    plain,
    small_to_int,
    type_name,
    word,
)
from _iterators import Iterator
from _reused_tuples import pair_from
from _sequences import EXHAUSTED, repr_enter, repr_leave


class _Cursor(Iterator):
    @inline
    def __init__(self, table: Any) -> None:
        self._table = table
        self._size = table._used
        self._remaining = table._used
        self._yielded = None
        self._position = table._start() if table._used != 0 else word(0)

    @inline
    def _advance(self, table: Any) -> Word:
        """The position of the next entry, or -1."""
        if table._used != self._size and self._position != EXHAUSTED:
            self._size = word(-1)
            fail(RUNTIME_ERROR, "dictionary changed size during iteration")
        position = table._next_live(self._position)
        if position < 0 or self._remaining == 0:
            self._position = word(EXHAUSTED)
            if position >= 0:
                fail(RUNTIME_ERROR, "dictionary keys changed during iteration")
            return word(-1)
        self._position = position + 1
        self._remaining -= 1
        return position

    @inline
    def __expected__(self) -> Word:
        return self._remaining

    def __length_hint__(self) -> int:
        table = self._table
        return small_to_int(self._remaining) if table is not None and table._used == self._size else 0


class _ReverseCursor(_Cursor):
    """Its position is one past the entry to try next."""

    def __init__(self, table: Any) -> None:
        self._table = table
        self._size = table._used
        self._remaining = table._used
        self._yielded = None
        self._position = table._end()

    def _advance(self, table: Any) -> Word:
        if self._position == EXHAUSTED:
            return word(-1)
        if table._used != self._size:
            self._size = word(-1)
            fail(RUNTIME_ERROR, "dictionary changed size during iteration")
        self._position = table._previous_live(self._position - 1)
        self._remaining -= word(self._position >= 0)
        return self._position


@inline
def _next_entry(cursor: Any, read: Any) -> Any:
    table = cursor._table
    if table is None:
        return DONE
    position = cursor._advance(table)
    if position >= 0:
        return read(table, position)
    if keeps_locals():
        cursor._table = None
    return DONE


@inline
def _key_at(table: Any, position: Word) -> Any:
    return table._key_at(position)


@inline
def _value_at(table: Any, position: Word) -> Any:
    return table._value_at(position)


@inline
def _item_at(table: Any, position: Word) -> Any:
    return table._key_at(position), table._value_at(position)


@inline
def next_key(cursor: Any) -> Any:
    return _next_entry(cursor, _key_at)


@inline
def next_value(cursor: Any) -> Any:
    return _next_entry(cursor, _value_at)


@inline
def next_item(cursor: Any) -> Any:
    item = _next_entry(cursor, _item_at)
    return DONE if item is DONE else pair_from(cursor, item[0], item[1])


class dict_keyiterator(_Cursor):
    __step__ = next_key


class dict_valueiterator(_Cursor):
    __step__ = next_value


class dict_itemiterator(_Cursor):
    __step__ = next_item


class dict_reversekeyiterator(_ReverseCursor):
    __step__ = next_key


class dict_reversevalueiterator(_ReverseCursor):
    __step__ = next_value


class dict_reverseitemiterator(_ReverseCursor):
    __step__ = next_item


class View:
    __hidden__ = True
    __unsupported__ = "mapping"

    @inline
    def __init__(self, table: Any) -> None:
        self._table = table

    @inline
    def __len__(self) -> int:
        return small_to_int(self._table._used)

    def __repr__(self) -> str:
        if not repr_enter(address(self)):
            return "..."
        try:
            return f"{type_name(self)}({list(self)!r})"
        finally:
            repr_leave()


class _SetView(View):
    __hash__ = None

    def isdisjoint(self, other: Any, /) -> bool:
        if _is_set_like(other) and len(other) > len(self):
            return not _any_within(self, other)
        return not _any_within(other, self)

    @fresh
    def __and__(self, other: Any) -> Any:
        if is_exactly(other, set) and len(self) <= len(other):
            return other.intersection(self)
        result = set()
        if isinstance(other, _SetView) and len(other) > len(self):
            _add_common(result, self, other)
        else:
            _add_common(result, other, self)
        return result

    __rand__ = __and__

    @fresh
    def __or__(self, other: Any) -> Any:
        result = _as_set(self)
        result.update(other)
        return result

    @fresh
    def __ror__(self, other: Any) -> Any:
        result = _as_set(other)
        result.update(self)
        return result

    @fresh
    def __sub__(self, other: Any) -> Any:
        result = _as_set(self)
        result.difference_update(other)
        return result

    @fresh
    def __rsub__(self, other: Any) -> Any:
        result = _as_set(other)
        result.difference_update(self)
        return result

    @fresh
    def __xor__(self, other: Any) -> Any:
        if isinstance(self, dict_items) and isinstance(other, dict_items):
            return _differing_items(self._table, other._table)
        result = _as_set(self)
        result.symmetric_difference_update(other)
        return result

    @fresh
    def __rxor__(self, other: Any) -> Any:
        result = _as_set(other)
        result.symmetric_difference_update(self)
        return result

    def __eq__(self, other: object) -> Any:
        return len(self) == len(other) and _all_within(self, other) if _is_set_like(other) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return len(self) < len(other) and _all_within(self, other) if _is_set_like(other) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return len(self) <= len(other) and _all_within(self, other) if _is_set_like(other) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return len(self) > len(other) and _all_within(other, self) if _is_set_like(other) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return len(self) >= len(other) and _all_within(other, self) if _is_set_like(other) else NotImplemented


class dict_keys(_SetView):
    @inline
    def __iter__(self) -> Any:
        return dict_keyiterator(self._table)

    def __reversed__(self) -> Any:
        return dict_reversekeyiterator(self._table)

    @inline
    def __contains__(self, key: Any) -> bool:
        return self._table._locate(key) >= 0


class dict_values(View):
    @inline
    def __iter__(self) -> Any:
        return dict_valueiterator(self._table)

    def __reversed__(self) -> Any:
        return dict_reversevalueiterator(self._table)


class dict_items(_SetView):
    @inline
    def __iter__(self) -> Any:
        return dict_itemiterator(self._table)

    def __reversed__(self) -> Any:
        return dict_reverseitemiterator(self._table)

    def __contains__(self, item: Any) -> bool:
        if not isinstance(item, tuple):
            return False
        pair = plain(item)
        if len(pair) != 2:
            return False
        position = self._table._locate(pair[0])
        return position >= 0 and equal(self._table._value_at(position), pair[1])


@inline
def _is_set_like(value: Any) -> bool:
    return isinstance(value, (_SetView, set, frozenset))


def _all_within(items: Any, container: Any) -> bool:
    for item in items:
        if item not in container:
            return False
    return True


def _any_within(items: Any, container: Any) -> bool:
    for item in items:
        if item in container:
            return True
    return False


def _add_common(result: Any, items: Any, container: Any) -> None:
    for item in items:
        if item in container:
            result.add(item)


@fresh
def _as_set(items: Any) -> Any:
    # A set sizes itself ahead for a dict, which shows in its order.
    if isinstance(items, dict_keys) and is_exactly(items._table, dict):
        return set(items._table)
    return set(items)


@fresh
def _differing_items(left: Any, right: Any) -> Any:
    """The pairs that only one of two dicts has. Those that both have need not be hashable."""
    unmatched = dict.copy(left)
    result = set()
    position = right._start()
    while position >= 0:
        key, value = _item_at(right, position)
        code = unmatched._code_of_hashed(key, right._hash_at(position))
        found = unmatched._find(key, code)
        if found >= 0 and equal(unmatched._value_at(found), value):
            unmatched._drop(key, code)
        else:
            result.add((key, value))
        position = right._next_live(position + 1)
    result.update(unmatched.items())
    return result
