"""`dict`: entries in insertion order, and an index into them.

An entry is `(code, key, value)`. The code is the key's hash plus one, so a deleted, blank entry reads as zero.
In a dict that only ever meets inert keys, nothing can claim to equal a tuple by sharing its hash, so tuples
get a cheaper code that keeps the neighbours on a grid together.
The entries are compacted when CPython's would be, which a loop that replaces keys can see.

The index is a table of 32-bit slots, at most a third full, with double hashing. The bits of a slot under the
mask hold an entry's position plus two; the others hold more of the hash, which settles most collisions without
a look at the entry. Sixteen consecutive codes get consecutive slots, so dense int keys share cache lines.

A dict starts *tiny*, with storage for two entries. It then widens to the smallest size that CPython has.
"""

from typing import Any, NoReturn

from _dict_codes import probe_start, size_bits, tile_code
from _dict_views import (
    dict_items,
    dict_keyiterator,
    dict_keys,
    dict_reversekeyiterator,
    dict_values,
)
from _exceptions import raise_kind
from _hashing import equal, hash_as, hash_word, is_inert
from _intrinsics import (
    MISSING,
    RUNTIME_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    address,
    array_blank,
    array_get,
    array_init,
    array_length,
    array_move,
    array_peek,
    array_poke,
    array_reserve,
    array_set_length,
    array_swap,
    array_take,
    call_special,
    cold,
    fail,
    fresh,
    has_method,
    inherits_method,
    inline,
    is_exactly,
    is_fixed,
    is_keywords,
    is_uniform,
    keep,
    keyword_items,
    noinline,
    plain,
    raw_get,
    raw_set,
    same,
    small_to_int,
    widen,
    word,
    word_lt_unsigned,
)
from _sequences import item_at, length_of, out_of_memory, push_all, repr_enter, repr_leave
from _text import Builder
from _versions import BAD_DICT_PAIR_IS_NUMBERED

_EMPTY = 0
_VACATED = 1
_FIRST_ENTRY = 2
_TINY_SHIFT = 62
_TINY_ROOM = 2
_SMALL_ROOM = 5


class dict:
    __unsupported__ = "__class_getitem__ __sizeof__"
    __hash__ = None

    @inline
    def __setup__(self) -> None:
        self._used = word(0)
        # How many more entries can be added before a rebuild.
        self._room = word(0)
        self._shift = word(0)
        # No live entry comes before this one.
        self._first = word(0)
        # The entry that the latest lookup found, or -1. A store often follows a read of its key.
        self._recent = word(-1)
        # Only its type counts, which stops being `bool` if any code may bring a key that is not inert.
        self._has_inert_keys = True

    def __init__(self, source: Any = MISSING, /, **keywords: Any) -> None:
        self._update(source, keywords)

    @classmethod
    @fresh
    def fromkeys(cls, keys: Any, value: Any = None, /) -> Any:
        result = cls()
        for key in keys:
            result[key] = value
        return result

    # The table.

    @inline
    def _uses_tiles(self) -> bool:
        return is_uniform(self._has_inert_keys, bool)

    @inline
    def _code_of(self, key: Any, role: Const = "dict key") -> Word:
        if not is_inert(key):
            self._has_inert_keys = None
        elif self._uses_tiles() and isinstance(key, tuple):
            items = plain(key)
            if is_fixed(items) and len(items) >= 2:
                return tile_code(items)
        return hash_as(key, role) + 1

    @inline
    def _code_of_hashed(self, key: Any, hashed: Word) -> Word:
        """The code of a key from another table, without a second call of the program's `__hash__`."""
        if is_inert(key):
            return self._code_of(key)
        self._has_inert_keys = None
        return hashed + 1

    @inline
    def _hash_at(self, position: Word) -> Word:
        key = self._key_at(position)
        if self._uses_tiles() and isinstance(key, tuple):
            return hash_word(key)
        return self._code_at(position) - 1

    @inline
    def _end(self) -> Word:
        return array_length(self, "entries")

    @inline
    def _code_at(self, position: Word) -> Word:
        return array_peek(self, "entries", position, 0)

    @inline
    def _key_at(self, position: Word) -> Any:
        return array_peek(self, "entries", position, 1)

    @inline
    def _value_at(self, position: Word) -> Any:
        return array_peek(self, "entries", position, 2)

    @inline
    def _next_live(self, position: Word) -> Word:
        """The first live entry from `position` on, or -1."""
        while word_lt_unsigned(position, array_length(self, "entries")):
            if array_peek(self, "entries", position, 0) != 0:
                return position
            position += 1
        return word(-1)

    def _previous_live(self, position: Word) -> Word:
        while word_lt_unsigned(position, array_length(self, "entries")):
            if array_peek(self, "entries", position, 0) != 0:
                return position
            position -= 1
        return word(-1)

    @inline
    def _start(self) -> Word:
        """The first live entry, or -1. Amortised O(1), however many were deleted from the front."""
        position = self._next_live(self._first)
        if position > 0:
            self._first = position
        return position

    @inline
    def _find(self, key: Any, code: Word) -> Word:
        """The position of the key's entry, or -1."""
        # The whole search for a str is too large to inline, but its first slot settles most.
        if is_exactly(key, str) and self._used != 0:
            mask, slot, _, tag = probe_start(code, self._shift)
            content = raw_get(self, "raw_index", slot, 4)
            if content == _EMPTY:
                return word(-1)
            position = (content ^ tag) - _FIRST_ENTRY
            if word_lt_unsigned(position, mask):
                stored = array_peek(self, "entries", position, 1)
                if is_inert(stored) and equal(stored, key):
                    return position
        return self._search(key, code)

    def _search(self, key: Any, code: Word) -> Word:
        while self._used != 0:
            shift = self._shift
            mask, slot, step, tag = probe_start(code, shift)
            while True:
                content = raw_get(self, "raw_index", slot, 4)
                if content == _EMPTY:
                    return word(-1)
                position = (content ^ tag) - _FIRST_ENTRY
                if word_lt_unsigned(position, mask):
                    stored = array_peek(self, "entries", position, 1)
                    if is_inert(key) and is_inert(stored):
                        if equal(stored, key):
                            return position
                    elif array_peek(self, "entries", position, 0) == code:
                        matches = equal(stored, key)
                        # The comparison may have changed this very dict.
                        if self._shift != shift or raw_get(self, "raw_index", slot, 4) != content:
                            break
                        if matches:
                            return position
                slot = (slot + step) & mask
        return word(-1)

    @inline
    def _locate(self, key: Any) -> Word:
        position = self._find(key, self._code_of(key))
        self._recent = position
        return position

    @inline
    def _link(self, code: Word, position: Word) -> None:
        mask, slot, step, tag = probe_start(code, self._shift)
        while raw_get(self, "raw_index", slot, 4) >= _FIRST_ENTRY:
            slot = (slot + step) & mask
        raw_set(self, "raw_index", slot, 4, tag | position + _FIRST_ENTRY)

    @noinline
    def _add(self, code: Word, key: Any, value: Any) -> None:
        """Add an entry for a key that has none."""
        if self._room == 0:
            self._grow()
        position = array_length(self, "entries")
        array_init(self, "entries", position, (code, key, value))
        array_set_length(self, "entries", position + 1)
        self._used += 1
        self._room -= 1
        self._link(code, position)

    @inline
    def _grow(self) -> None:
        if self._shift == 0:
            self._start_small(word(_TINY_ROOM))
        elif self._shift == _TINY_SHIFT:
            self._start_small(word(_SMALL_ROOM))
        else:
            self._rebuild(self._used * 3, word(0))

    @inline
    def _leave_tiny(self) -> None:
        if self._shift == _TINY_SHIFT:
            self._start_small(word(_SMALL_ROOM))

    @noinline
    def _start_small(self, capacity: Word) -> None:
        """Get a tiny or a small table. The entries of a tiny one stay where they are."""
        slots = word(4) if capacity == _TINY_ROOM else word(16)
        if not (array_reserve(self, "entries", capacity) and array_reserve(self, "raw_index", slots * 4)):
            out_of_memory()
        self._room += capacity if self._shift == 0 else capacity - _TINY_ROOM
        self._shift = word(_TINY_SHIFT) if capacity == _TINY_ROOM else word(60)
        while slots > 0:
            slots -= 4
            raw_set(self, "raw_index", slots >> 1, 8, word(_EMPTY))
            raw_set(self, "raw_index", (slots >> 1) + 1, 8, word(_EMPTY))
        position = self._next_live(word(0))
        while position >= 0:
            self._link(self._code_at(position), position)
            position = self._next_live(position + 1)

    @inline
    def _expect_few(self) -> None:
        """Spare a new dict the tiny size."""
        self._start_small(word(_SMALL_ROOM))

    def _remove(self, position: Word) -> tuple[Any, Any]:
        code = array_peek(self, "entries", position, 0)
        mask, slot, step, tag = probe_start(code, self._shift)
        while raw_get(self, "raw_index", slot, 4) != tag | position + _FIRST_ENTRY:
            slot = (slot + step) & mask
        raw_set(self, "raw_index", slot, 4, word(_VACATED))
        _, key, value = array_take(self, "entries", position)
        array_blank(self, "entries", position)
        self._used -= 1
        self._recent = word(-1)
        return key, value

    @noinline
    def _rebuild(self, least: Word, gap: Word) -> None:
        """Close up the entries, after `gap` blank ones, and index them in a table of a new size."""
        end = array_length(self, "entries")
        used = self._used
        bits = size_bits(least)
        capacity = (word(2) << bits) // 3
        slots = word(2) << bits
        if (
            bits > 31
            or not array_reserve(self, "entries", capacity if capacity > end else end)
            or not array_reserve(self, "raw_index", slots * 4 if slots > self._slots() else self._slots() * 4)
        ):
            out_of_memory()
        if used != end:
            kept = position = word(0)
            while kept < used:
                if array_peek(self, "entries", position, 0) != 0:
                    array_move(self, "entries", kept, position, word(1))
                    kept += 1
                position += 1
        if gap != 0:
            array_move(self, "entries", gap, word(0), used)
        position = word(0)
        while position < gap:
            array_blank(self, "entries", position)
            position += 1
        array_set_length(self, "entries", gap + used)
        self._room = capacity - gap - used
        self._shift = 63 - bits
        self._first = gap
        self._recent = word(-1)
        slot = word(0)
        while slot < slots:
            raw_set(self, "raw_index", slot, 4, word(_EMPTY))
            slot += 1
        while position < gap + used:
            self._link(array_peek(self, "entries", position, 0), position)
            position += 1

    @inline
    def _expect(self, count: Word) -> None:
        """Grow once, ahead of so many new keys."""
        self._rebuild(((self._used + count) * 3 + 1) >> 1, word(0))

    @inline
    def _slots(self) -> Word:
        return word(0) if self._shift == 0 else word(1) << 64 - self._shift

    @noinline
    def _store(self, code: Word, key: Any, value: Any) -> None:
        position = self._find(key, code)
        if position < 0:
            self._add(code, key, value)
        else:
            array_poke(self, "entries", position, 2, value)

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
        self._remove(position)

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
        position = self._previous_live(array_length(self, "entries") - 1)
        pair = self._remove(position)
        array_set_length(self, "entries", position)
        return pair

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
            for key in list(source.keys()):
                dict.__setitem__(self, key, source[key])
        else:
            number = 0
            if self._shift == 0 and has_method(source, "__expected__") and source.__expected__() > _TINY_ROOM:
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
            if is_new:
                self._add(code, key, value)
            else:
                self._store(code, key, value)
                if other._end() != end:
                    fail(RUNTIME_ERROR, "dict mutated during update")
            position = other._next_live(position + 1)

    def _duplicate(self, other: Any) -> None:
        """Become a copy of a dict that has no deleted entries, index and all."""
        used, slots = other._used, other._slots()
        array_set_length(self, "entries", word(0))
        if not array_reserve(self, "entries", slots // 3):
            out_of_memory()
        if not array_reserve(self, "raw_index", slots * 4):
            out_of_memory()
        position = word(0)
        while position < used:
            array_init(self, "entries", position, array_get(other, "entries", position))
            position += 1
        array_set_length(self, "entries", used)
        position = word(0)
        while position < slots >> 1:
            raw_set(self, "raw_index", position, 8, raw_get(other, "raw_index", position, 8))
            position += 1
        self._used = used
        self._room = other._room
        self._shift = other._shift
        self._first = word(0)

    # Making new dicts.

    @fresh
    def copy(self) -> Any:
        result = {}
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
    result = {}
    result._absorb(left)
    result._absorb(right)
    return result


@inline
def _as_pair(element: Any, number: int) -> tuple[Any, Any]:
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
    push_all(items, element)
    return _two_items(items, number)


def _two_items(items: Any, number: int) -> tuple[Any, Any]:
    if length_of(items) != 2:
        _not_two(number, small_to_int(length_of(items)))
    return item_at(items, word(0)), item_at(items, word(1))


@cold
def _not_two(number: int, length: int) -> NoReturn:
    fail(VALUE_ERROR, f"dictionary update sequence element #{number} has length {length}; 2 is required")
