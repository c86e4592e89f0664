"""`collections.OrderedDict`. It moves a dict's own entries, so it needs no list of links."""

from typing import Any

from _calls import keywords_dict
from _dict_table import drop_entry
from _dict_views import dict_items, dict_keys, dict_values, next_item, next_key, next_value
from _exceptions import raise_kind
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
    array_length,
    array_poke,
    array_reserve,
    array_set_length,
    fail,
    fresh,
    holds_frames,
    inline,
    is_exactly,
    is_fixed,
    type_of,
    word,
)
from _iterators import Iterator
from _object import has_keywords
from _sequences import out_of_memory, repr_enter, repr_leave
from _versions import ORDERED_DICT_SHOWS_PAIRS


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
        if holds_frames():
            # CPython lets go of the items in the order of insertion. This array is released after the entries.
            if not array_reserve(self, "inserted", word(1)):
                out_of_memory()
            array_init(self, "inserted", word(0), {})
            array_set_length(self, "inserted", word(1))

    def __refill__(self, original: Any, convert: Any) -> None:
        OrderedDict.__setup__(self)
        dict.__refill__(self, original, convert)

    @inline
    def _inserted(self) -> Any:
        return array_get(self, "inserted", word(0))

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
        used = self._used
        self._put(self._code_of(key, None), key, value)
        self._changes += self._used - used

    @inline
    def _put(self, code: Word, key: Any, value: Any) -> None:
        if not holds_frames():
            self._store(code, key, value)
            return
        position = self._find(key, code)
        if position < 0:
            self._add(code, key, value)
            self._inserted()._add(code, key, value)
        else:
            self._inserted()._store(code, self._key_at(position), value)
            array_poke(self, "entries", position, 2, value)

    @inline
    def _discard(self, position: Word) -> tuple[Any, Any]:
        if holds_frames():
            self._forget(position)
        return self._unlink(position)

    def _forget(self, position: Word) -> None:
        self._inserted()._drop(self._key_at(position), self._code_at(position))

    def _position_of(self, key: Any) -> Word:
        position = self._find(key, self._code_of(key, None))
        if position < 0:
            raise_kind(KeyError, key)
        return position

    @inline
    def _unlink(self, position: Word) -> tuple[Any, Any]:
        self._changes += 1
        return self._remove(position)

    def __delitem__(self, key: Any) -> None:
        drop_entry(self._discard(self._position_of(key)))

    def setdefault(self, key: Any, default: Any = None) -> Any:
        if key in self:
            return self[key]
        self[key] = default
        return default

    def pop(self, key: Any, default: Any = MISSING) -> Any:
        position = self._find(key, self._code_of(key, None))
        if position >= 0:
            return self._discard(position)[1]
        if default is MISSING:
            raise_kind(KeyError, key)
        return default

    def popitem(self, last: Any = True) -> tuple[Any, Any]:
        if self._used == 0:
            raise_kind(KeyError, "dictionary is empty")
        if not last:
            return self._discard(self._start())
        if holds_frames():
            self._forget(self._previous_live(array_length(self, "entries") - 1))
        self._changes += 1
        return dict.popitem(self)

    def clear(self) -> None:
        self._changes += 1
        dict.clear(self)
        if holds_frames():
            self._inserted().clear()

    @inline
    def move_to_end(self, key: Any, last: Any = True) -> None:
        if self._used == 0:
            raise_kind(KeyError, key)
        if last:
            self._move_to_back(self._position_of(key))
        else:
            self._move_to_front(self._position_of(key))

    def _move_to_back(self, position: Word) -> None:
        if self._next_live(position + 1) >= 0:
            code = self._code_at(position)
            key, value = self._unlink(position)
            self._add(code, key, value)

    def _move_to_front(self, position: Word) -> None:
        if position == self._start():
            return
        code = self._code_at(position)
        key, value = self._unlink(position)
        self._leave_tiny()
        if self._first == 0 or self._room == 0:
            self._rebuild(self._used * 3 + 3, (self._used >> 1) + 1)
        self._first -= 1
        array_init(self, "entries", self._first, (code, key, value))
        self._used += 1
        self._room -= 1
        self._link(code, self._first)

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
            return f"{name}({list(self.items()) if ORDERED_DICT_SHOWS_PAIRS else dict(self)!r})"
        finally:
            repr_leave()

    def _matches(self, other: Any) -> bool:
        if not self._equals(other):
            return False
        if isinstance(other, OrderedDict):
            for mine, theirs in zip(_KeyIterator(self, False), _KeyIterator(other, False)):
                if not equal(mine, theirs):
                    return False
        return True

    def __eq__(self, other: object) -> Any:
        return self._matches(other) if isinstance(other, dict) else NotImplemented

    def __ne__(self, other: object) -> Any:
        return not self._matches(other) if isinstance(other, dict) else NotImplemented

    @fresh
    def copy(self) -> Any:
        result = type_of(self)()
        for key in _KeyIterator(self, False):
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
    if is_fixed(pair) and len(pair) == 2:
        return pair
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
        self._backwards = backwards
        self._position = table._previous_live(table._end() - 1) if backwards else table._start()

    def _advance(self, table: Any) -> Word:
        position = self._position
        if position < 0:
            return position
        if table._changes != self._changes or table._next_live(position) != position:
            self._position = word(-1)
            fail(RUNTIME_ERROR, "OrderedDict mutated during iteration")
        if self._backwards:
            self._position = table._previous_live(position - 1)
        else:
            self._position = table._next_live(position + 1)
        return position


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
