"""`collections.OrderedDict`. It moves a dict's own entries, so it needs no list of links.

CPython's has links beside its dict, which shows in the order of finalisers, and in how often a key is hashed and
compared. In a program that could tell, the entries stay where they are, and a second dict, the *chain*, has the
order. Each lookup that CPython makes to find a link is then made too.
"""

from typing import Any

from _calls import keywords_dict
from _dict_order import counterpart, last_entry, move_to_back, move_to_front, remove_last
from _dict_table import drop_entry
from _dict_views import dict_items, dict_keys, dict_values, next_item, next_key, next_value
from _exceptions import raise_kind, raise_with_value
from _hashing import equal
from _intrinsics import (
    DONE,
    MISSING,
    RUNTIME_ERROR,
    VALUE_ERROR,
    Word,
    address,
    array_get,
    array_init,
    array_poke,
    array_reserve,
    array_set,
    array_set_length,
    fail,
    fixed_view,
    fresh,
    inline,
    is_exactly,
    is_fixed,
    is_uniform,
    keeps_locals,
    reaches_finalizer,
    type_of,
    word,
)
from _iterators import Iterator
from _object import has_keywords
from _sequences import out_of_memory, repr_enter, repr_leave
from _versions import ORDERED_DICT_COUNTS_CLEARING, ORDERED_DICT_SHOWS_PAIRS


class OrderedDict(dict):
    __module__ = "collections"
    __message_name__ = "collections.OrderedDict"
    __unsupported__ = "__reduce__"
    __hash__ = None

    @inline
    def __setup__(self) -> None:
        dict.__setup__(self)
        # Counts the changes that invalidate iterators.
        self._changes = word(0)
        # Only its type counts: it can be `None` if a finaliser could tell when an entry dies.
        self._is_unwatched = True
        if self._has_chain():
            # This array is released before the entries.
            if not array_reserve(self, "chain", word(1)):
                out_of_memory()
            array_init(self, "chain", word(0), {})
            array_set_length(self, "chain", word(1))

    def __refill__(self, original: Any, convert: Any) -> None:
        OrderedDict.__setup__(self)
        dict.__refill__(self, original, convert)

    @inline
    def _has_chain(self) -> bool:
        return not is_uniform(self._is_unwatched, bool) or self._is_exact()

    @inline
    def _order(self) -> Any:
        return array_get(self, "chain", word(0)) if self._has_chain() else self

    @inline
    def _link_of(self, position: Word) -> Word:
        """Where `_order` has this entry."""
        return counterpart(self, position, self._order()) if self._has_chain() else position

    def _ordered_keys(self) -> Any:
        """Unlike an iterator, it hashes none."""
        order = self._order()
        link = order._start()
        while link >= 0:
            yield order._key_at(link), order._code_at(link)
            link = order._next_live(link + 1)

    def __init__(self, source: Any = MISSING, /, **keywords: Any) -> None:
        OrderedDict.update(self, source, **keywords)

    @classmethod
    @fresh
    def fromkeys(cls, iterable: Any, value: Any = None) -> Any:
        result = cls()
        for key in iterable:
            result[key] = value
        return result

    def update(self, source: Any = MISSING, /, **keywords: Any) -> None:
        if source is not MISSING:
            self._assign(source)
        if has_keywords(keywords):
            self._assign(keywords_dict(keywords))

    def _assign(self, source: Any) -> None:
        if is_exactly(source, dict):
            self._assign_pairs(source.items())
        elif hasattr(source, "keys"):
            for key in source.keys():
                self[key] = source[key]
        else:
            self._assign_pairs(source.items() if hasattr(source, "items") else source)

    def _assign_pairs(self, pairs: Any) -> None:
        for pair in pairs:
            key, value = _split(pair)
            self[key] = value

    def __setitem__(self, key: Any, value: Any) -> None:
        self._put(self._code_of(key, None), key, value)

    @inline
    def _put(self, code: Word, key: Any, value: Any) -> None:
        if reaches_finalizer(key) or reaches_finalizer(value):
            self._is_unwatched = None
        position = self._find(key, code)
        if position >= 0:
            array_poke(self, "entries", position, 2, value)
        else:
            has_grown = self._room == 0
            self._add(code, key, value)
            self._changes += 1
            if self._has_chain():
                self._order()._add(code, self._key_at(self._end() - 1), None)
            if self._is_exact() and has_grown:
                self._find_older_links()
        if self._is_exact():
            self._find(key, code)

    def _find_older_links(self) -> None:
        left = self._used - 1
        for key, code in self._ordered_keys():
            if left == 0:
                break
            left -= 1
            self._find(key, code)

    def _position_of(self, key: Any) -> Word:
        code = self._code_of(key, None)
        return self._required(self._find(key, code), key, code)

    @inline
    def _required(self, found: Word, key: Any, code: Word) -> Word:
        # A NaN has no identity here, so a search misses it.
        position = self._search_same(key, code) if found < 0 and self._has_chain() else found
        if position < 0:
            raise_with_value(KeyError, key)
        return position

    @inline
    def _discard(self, position: Word) -> tuple[Any, Any]:
        self._changes += 1
        if self._has_chain():
            order, link = self._order(), self._link_of(position)
            if link == last_entry(order):
                remove_last(order)
            else:
                order._remove(link)
        return self._remove(position)

    @inline
    def _find_to_pop(self, key: Any, code: Word) -> Word:
        position = self._find(key, code)
        if self._is_exact() and position >= 0:
            self._find(key, code)
            return self._find(key, code)
        return position

    def __delitem__(self, key: Any) -> None:
        code = self._code_of(key, None)
        if self._is_exact():
            self._find(key, code)
        position = self._find(key, code)
        if position < 0:
            raise_kind(KeyError, key)
        drop_entry(self._discard(position))

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if is_exactly(self, OrderedDict):
            position = self._find(key, self._code_of(key))
            if position >= 0:
                return self._value_at(position)
        elif key in self:
            return self[key]
        self[key] = default
        return default

    def pop(self, key: Any, default: Any = MISSING) -> Any:
        position = self._find_to_pop(key, self._code_of(key, None))
        if position >= 0:
            return self._discard(position)[1]
        if default is MISSING:
            raise_with_value(KeyError, key)
        return default

    def popitem(self, last: Any = True) -> tuple[Any, Any]:
        is_last, order = True if last else False, self._order()
        if self._used == 0:
            raise_kind(KeyError, "dictionary is empty")
        if not self._has_chain():
            self._changes += 1
            return remove_last(self) if is_last else self._remove(self._start())
        link = last_entry(order) if is_last else order._start()
        key, code = order._key_at(link), order._code_at(link)
        return key, self._discard(self._required(self._find_to_pop(key, code), key, code))[1]

    def _last_item(self) -> Any:
        """What a spent iterator over the items still holds."""
        if self._used == 0 or not self._has_chain():
            return None
        position = counterpart(self._order(), last_entry(self._order()), self)
        return self._key_at(position), self._value_at(position)

    def clear(self) -> None:
        self._changes += word(ORDERED_DICT_COUNTS_CLEARING)
        order = self._order()
        if self._has_chain():
            # The old chain holds the keys until the values are gone.
            array_set(self, "chain", word(0), {})
        dict.clear(self)
        if self._has_chain():
            order.clear()

    @inline
    def move_to_end(self, key: Any, last: Any = True) -> None:
        is_last, order = True if last else False, self._order()
        if self._used == 0:
            raise_with_value(KeyError, key)
        if self._is_exact() and key is order._key_at(last_entry(order) if is_last else order._start()):
            return
        link = self._link_of(self._position_of(key))
        self._changes += word(move_to_back(order, link) if is_last else move_to_front(order, link))

    def __iter__(self) -> Any:
        return _KeyIterator(self, False)

    def __reversed__(self) -> Any:
        return _KeyIterator(self, True)

    def keys(self) -> Any:
        return odict_keys(self)

    def values(self) -> Any:
        return odict_values(self)

    def items(self) -> Any:
        return odict_items(self)

    def __repr__(self) -> str:
        name = type_of(self).__name__
        if len(self) == 0:
            return f"{name}()"
        if not repr_enter(address(self)):
            return "..."
        try:
            return f"{name}({self._pairs() if ORDERED_DICT_SHOWS_PAIRS else dict(self)!r})"
        finally:
            repr_leave()

    def _pairs(self) -> Any:
        if is_exactly(self, OrderedDict) and self._is_exact():
            return [(key, self[key]) for key, _ in self._ordered_keys()]
        return list(self.items())

    def _matches(self, other: Any) -> bool:
        if not self._equals(other):
            return False
        if isinstance(other, OrderedDict):
            for mine, theirs in zip(self._ordered_keys(), other._ordered_keys()):
                if not equal(mine[0], theirs[0]):
                    return False
        return True

    def __eq__(self, other: object) -> Any:
        return self._matches(other) if isinstance(other, dict) else NotImplemented

    def __ne__(self, other: object) -> Any:
        return not self._matches(other) if isinstance(other, dict) else NotImplemented

    @fresh
    def copy(self) -> Any:
        result = type_of(self)()
        for key, code in self._ordered_keys():
            if is_exactly(self, OrderedDict) and self._is_exact():
                result._put(result._code_of_hashed(key, code - 1), key, self[key])
            else:
                result[key] = self[key]
        return result

    @fresh
    def __or__(self, other: Any) -> Any:
        return OrderedDict.__ior__(type_of(self)(self), other) if isinstance(other, dict) else NotImplemented

    @fresh
    def __ror__(self, other: Any) -> Any:
        return OrderedDict.__ior__(type_of(self)(other), self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self._assign(other)
        return self


@inline
def _split(pair: Any) -> tuple[Any, Any]:
    items = fixed_view(pair)
    if is_fixed(items) and len(items) == 2:
        return items
    parts = iter(pair)
    key = next(parts, DONE)
    if key is DONE:
        fail(VALUE_ERROR, "need more than 0 values to unpack")
    value = next(parts, DONE)
    if value is DONE:
        fail(VALUE_ERROR, "need more than 1 value to unpack")
    if next(parts, DONE) is not DONE:
        fail(VALUE_ERROR, "too many values to unpack (expected 2)")
    return key, value


class _Cursor(Iterator):
    """It looks one entry ahead, so a change made at the last entry is no error."""

    def __init__(self, table: Any, backwards: bool) -> None:
        self._table = table
        self._changes = table._changes
        self._size = word(dict.__len__(table))
        self._backwards = backwards
        self._yielded = None
        order = table._order()
        self._go_to(order, last_entry(order) if backwards else order._start())

    @inline
    def _go_to(self, order: Any, link: Word) -> None:
        self._link = link
        if keeps_locals():
            self._upcoming = order._key_at(link) if link >= 0 else None

    def _advance(self, table: Any) -> Word:
        link, order = self._link, table._order()
        if link < 0:
            return link
        if table._changes == self._changes and word(dict.__len__(table)) != self._size:
            self._size = word(-1)
            fail(RUNTIME_ERROR, "OrderedDict changed size during iteration")
        self._link = word(-1)
        if table._changes != self._changes or order._next_live(link) != link:
            fail(RUNTIME_ERROR, "OrderedDict mutated during iteration")
        key, position = order._key_at(link), link
        if table._is_exact():
            position = table._position_of(key)
            link = table._link_of(position)
        elif table._has_chain():
            position = counterpart(order, link, table)
        self._go_to(order, order._previous_live(link - 1) if self._backwards else order._next_live(link + 1))
        return (
            table._position_of(key) if table._is_exact() and not isinstance(self, _KeyIterator) else position
        )


class _KeyIterator(_Cursor):
    __name__ = "odict_iterator"
    __step__ = next_key


class _ValueIterator(_Cursor):
    __name__ = "odict_iterator"
    __step__ = next_value


class _ItemIterator(_Cursor):
    __name__ = "odict_iterator"
    __step__ = next_item


class odict_keys(dict_keys):
    def __iter__(self) -> Any:
        return _KeyIterator(self._table, False)

    def __reversed__(self) -> Any:
        return _KeyIterator(self._table, True)


class odict_values(dict_values):
    def __iter__(self) -> Any:
        return _ValueIterator(self._table, False)

    def __reversed__(self) -> Any:
        return _ValueIterator(self._table, True)


class odict_items(dict_items):
    def __iter__(self) -> Any:
        return _ItemIterator(self._table, False)

    def __reversed__(self) -> Any:
        return _ItemIterator(self._table, True)
