"""`dict`, over the table in `_dict_table.py`."""

from typing import Any, NoReturn

from _dict_order import remove_last
from _dict_table import TINY_ROOM, Table, drop_entry
from _dict_views import (
    dict_items,
    dict_keyiterator,
    dict_keys,
    dict_reversekeyiterator,
    dict_values,
)
from _exceptions import raise_kind
from _hashing import equal, is_inert
from _intrinsics import (
    MISSING,
    RUNTIME_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    address,
    array_blank,
    array_get,
    array_init,
    array_peek,
    array_poke,
    array_reserve,
    array_set_length,
    array_swap,
    call_special,
    cold,
    fail,
    fixed_view,
    fresh,
    has_method,
    inherits_method,
    inline,
    is_exactly,
    is_fixed,
    is_keywords,
    keep,
    keyword_items,
    plain,
    raw_get,
    raw_set,
    same,
    small_to_int,
    widen,
    word,
)
from _sequences import as_fast_sequence, item_at, length_of, out_of_memory, push_all, repr_enter, repr_leave
from _text import Builder
from _versions import BAD_DICT_PAIR_IS_NUMBERED


class dict(Table):
    __unsupported__ = "__class_getitem__ __sizeof__"
    __hash__ = None

    def __init__(self, source: Any = MISSING, /, **keywords: Any) -> None:
        self._update(source, keywords)

    @classmethod
    @fresh
    def fromkeys(cls, keys: Any, value: Any = None, /) -> Any:
        result = cls()
        if is_exactly(result, dict) and (
            is_exactly(keys, dict) or is_exactly(keys, set) or is_exactly(keys, frozenset)
        ):
            result._store_keys(keys, value)
            return result
        for key in keys:
            result[key] = value
        return result

    def _store_keys(self, table: Any, value: Any) -> None:
        """Store the keys of a dict or a set, which need no hashing."""
        if self._is_exact():
            self._expect(table._used)
        position = table._start()
        while position >= 0:
            key = table._key_at(position)
            if is_inert(key):
                self[key] = value
            else:
                self._leave_tiny()
                self._store(self._code_of_hashed(key, table._hash_at(position)), key, value)
            position = table._next_live(position + 1)

    # Reading.

    @inline
    def __len__(self) -> int:
        return small_to_int(self._used)

    @inline
    def __bool__(self) -> bool:
        return self._used != 0

    @inline
    def __contains__(self, key: Any) -> bool:
        return self._locate(key) >= 0

    @inline
    def __getitem__(self, key: Any) -> Any:
        position = self._locate(key)
        if position >= 0:
            return array_peek(self, "entries", position, 2)
        if has_method(self, "__missing__"):
            return call_special(self, "__missing__", key)
        raise_kind(KeyError, key)

    @inline
    def get(self, key: Any, default: Any = None, /) -> Any:
        position = self._locate(key)
        return array_peek(self, "entries", position, 2) if position >= 0 else default

    @inline
    def __iter__(self) -> Any:
        return dict_keyiterator(self)

    def __reversed__(self) -> Any:
        return dict_reversekeyiterator(self)

    @inline
    def keys(self) -> Any:
        return dict_keys(self)

    @inline
    def values(self) -> Any:
        return dict_values(self)

    @inline
    def items(self) -> Any:
        return dict_items(self)

    def __repr__(self) -> str:
        if not repr_enter(address(self)):
            return "{...}"
        try:
            text = Builder()
            text.add("{")
            separator = ""
            position = self._start()
            while position >= 0:
                key, value = self._key_at(position), self._value_at(position)
                text.add(separator)
                text.add(repr(key))
                text.add(": ")
                text.add(repr(value))
                separator = ", "
                position = self._next_live(position + 1)
            text.add("}")
            return text.finish()
        finally:
            repr_leave()

    def _equals(self, other: Any) -> bool:
        if self._used != other._used:
            return False
        position = self._start()
        while position >= 0:
            value = self._value_at(position)
            key = self._key_at(position)
            match = other._find(key, other._code_of_hashed(key, self._hash_at(position)))
            if match < 0 or not equal(value, other._value_at(match)):
                return False
            position = self._next_live(position + 1)
        return True

    def __eq__(self, other: object) -> Any:
        return self._equals(other) if isinstance(other, dict) else NotImplemented

    def __ne__(self, other: object) -> Any:
        return not self._equals(other) if isinstance(other, dict) else NotImplemented

    # Changing.

    @inline
    def __setitem__(self, key: Any, value: Any) -> None:
        recent = self._recent
        if is_inert(key) and recent >= 0:
            stored = array_peek(self, "entries", recent, 1)
            if is_inert(stored) and equal(stored, key):
                array_poke(self, "entries", recent, 2, value)
                return
        self._store(self._code_of(key), key, value)

    def __delitem__(self, key: Any) -> None:
        position = self._locate(key)
        if position < 0:
            raise_kind(KeyError, key)
        drop_entry(self._remove(position))

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        code = self._code_of(key)
        position = self._find(key, code)
        if position >= 0:
            return array_peek(self, "entries", position, 2)
        self._add(code, key, default)
        return default

    def pop(self, key: Any, default: Any = MISSING, /) -> Any:
        if self._used != 0:
            position = self._locate(key)
            if position >= 0:
                return self._remove(position)[1]
        if default is MISSING:
            raise_kind(KeyError, key)
        return default

    def popitem(self) -> tuple[Any, Any]:
        if self._used == 0:
            raise_kind(KeyError, "popitem(): dictionary is empty")
        return remove_last(self)

    def clear(self) -> None:
        removed = {}
        array_swap(self, "entries", removed, "entries")
        array_reserve(self, "raw_index", word(0))
        dict.__setup__(self)
        keep(removed)

    def update(self, source: Any = MISSING, /, **keywords: Any) -> None:
        self._update(source, keywords)

    @inline
    def _update(self, source: Any, keywords: Any) -> None:
        if source is not MISSING:
            self._absorb(source)
        if is_keywords(keywords):
            self._store_pairs(keyword_items(keywords))
        else:
            self._merge(keywords)

    @inline
    def _store_pairs(self, pairs: Any) -> None:
        if len(pairs) != 0:
            dict.__setitem__(self, widen(pairs[0][0]), pairs[0][1])
            self._store_pairs(pairs[1:])

    def _absorb(self, source: Any) -> None:
        if isinstance(source, dict) and inherits_method(source, "__iter__", dict):
            self._merge(source)
        elif hasattr(source, "keys"):
            for key in list(iter(source.keys())):
                dict.__setitem__(self, key, source[key])
        else:
            number = 0
            if self._shift == 0 and has_method(source, "__expected__") and source.__expected__() > TINY_ROOM:
                self._expect_few()
            for element in source:
                key, value = _as_pair(element, number)
                dict.__setitem__(self, key, value)
                number += 1

    def _merge(self, other: Any) -> None:
        """Store the entries of another dict, whose keys need no hashing."""
        if other._used == 0 or same(self, other):
            return
        self._leave_tiny()
        other._leave_tiny()
        is_new = self._used == 0
        is_dense = other._used == other._end() and (other._slots() == 16 or other._used > other._slots() // 6)
        if is_new and is_dense and self._uses_tiles() == other._uses_tiles():
            self._duplicate(other)
            return
        if self._slots() // 3 < other._used:
            self._expect(other._used)
        end = other._end()
        position = other._start()
        while position >= 0:
            key, value = other._key_at(position), other._value_at(position)
            code = self._code_of_hashed(key, other._hash_at(position))
            if is_new and not self._is_exact():
                self._add(code, key, value)
            else:
                self._store(code, key, value)
                if other._end() != end:
                    fail(RUNTIME_ERROR, "dict mutated during update")
            position = other._next_live(position + 1)

    def _duplicate(self, other: Any) -> None:
        """Become a copy of a dict, index and all. Only an exact one may have deleted entries."""
        end, slots = other._end(), other._slots()
        array_set_length(self, "entries", word(0))
        if not array_reserve(self, "entries", slots // 3):
            out_of_memory()
        if not array_reserve(self, "raw_index", slots * 4):
            out_of_memory()
        position = word(0)
        while position < end:
            if not self._is_exact() or other._code_at(position) != 0:
                array_init(self, "entries", position, array_get(other, "entries", position))
            else:
                array_blank(self, "entries", position)
            position += 1
        array_set_length(self, "entries", end)
        position = word(0)
        while position < slots >> 1:
            raw_set(self, "raw_index", position, 8, raw_get(other, "raw_index", position, 8))
            position += 1
        self._used = other._used
        self._room = other._room
        self._shift = other._shift
        self._first = word(0)

    # Making new dicts.

    @fresh
    def copy(self) -> Any:
        result = {}
        if (
            self._is_exact()
            and inherits_method(self, "__iter__", dict)
            and self._used >= self._end() * 2 // 3
            and self._used != 0
        ):
            result._has_inert_keys = None
            result._duplicate(self)
        else:
            result._absorb(self)
        return result

    def __refill__(self, original: Any, convert: Any) -> None:
        dict.__setup__(self)
        for key, value in original.items():
            self[convert(key)] = convert(value)

    @fresh
    def __or__(self, other: Any) -> Any:
        return _union(self, other) if isinstance(other, dict) else NotImplemented

    @fresh
    def __ror__(self, other: Any) -> Any:
        return _union(other, self) if isinstance(other, dict) else NotImplemented

    def __ior__(self, other: Any) -> Any:
        self._absorb(other)
        return self


@fresh
def _union(left: Any, right: Any) -> Any:
    result = dict.copy(left)
    result._absorb(right)
    return result


@inline
def _as_pair(element: Any, number: int) -> tuple[Any, Any]:
    element = fixed_view(element)
    if is_fixed(element):
        if len(element) != 2:
            _not_two(number, len(element))
        return element
    if is_exactly(element, list) or is_exactly(element, tuple):
        return _two_items(element, number)
    if isinstance(element, tuple) and inherits_method(element, "__iter__", tuple):
        return _as_pair(plain(element), number)
    if not has_method(element, "__iter__") and not has_method(element, "__getitem__"):
        if BAD_DICT_PAIR_IS_NUMBERED:
            fail(TYPE_ERROR, f"cannot convert dictionary update sequence element #{number} to a sequence")
        fail(TYPE_ERROR, "object is not iterable")
    items = []
    push_all(items, as_fast_sequence(element))
    return _two_items(items, number)


def _two_items(items: Any, number: int) -> tuple[Any, Any]:
    if length_of(items) != 2:
        _not_two(number, small_to_int(length_of(items)))
    return item_at(items, word(0)), item_at(items, word(1))


@cold
def _not_two(number: int, length: int) -> NoReturn:
    fail(VALUE_ERROR, f"dictionary update sequence element #{number} has length {length}; 2 is required")
