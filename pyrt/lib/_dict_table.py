"""A dict's table: entries in insertion order, and an index into them.

An entry is `(code, key, value)`. The code is the key's hash plus one, so a deleted, blank entry reads as zero.
In a dict that only ever meets inert keys, nothing can claim to equal a tuple by sharing its hash, so tuples
get a cheaper code that keeps the neighbours on a grid together.
The entries are compacted when CPython's would be, which a loop that replaces keys can see.

The index is a table of 32-bit slots, at most a third full, with double hashing. The bits of a slot under the
mask hold an entry's position plus two; the others hold more of the hash, which settles most collisions without
a look at the entry. Sixteen consecutive codes get consecutive slots, so dense int keys share cache lines.

Where the program could tell which keys are compared, the table is *exact*: it uses half of the index, and
visits those slots in CPython's order.

A dict starts *tiny*, with storage for two entries. It then widens to the smallest size that CPython has.
"""

from typing import Any

from _dict_codes import probe_on, probe_start, size_bits, tile_code
from _hashing import equal, hash_as, hash_word, is_inert
from _intrinsics import (
    Const,
    Word,
    array_blank,
    array_init,
    array_length,
    array_move,
    array_peek,
    array_poke,
    array_reserve,
    array_set_length,
    array_take,
    defines_key_methods,
    inline,
    is_exactly,
    is_fixed,
    is_uniform,
    keep,
    keeps_locals,
    noinline,
    plain,
    raw_get,
    raw_set,
    word,
    word_lt_unsigned,
)
from _sequences import out_of_memory

_EMPTY = 0
_VACATED = 1
_FIRST_ENTRY = 2
_TINY_SHIFT = 62
TINY_ROOM = 2
_SMALL_ROOM = 5


class Table:
    __hidden__ = True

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

    @inline
    def _uses_tiles(self) -> bool:
        return is_uniform(self._has_inert_keys, bool)

    @inline
    def _is_exact(self) -> bool:
        return defines_key_methods() and not self._uses_tiles()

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
            mask, slot, _, tag = probe_start(code, self._shift, self._is_exact())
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
            mask, slot, step, tag = probe_start(code, shift, self._is_exact())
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
                slot, step = probe_on(mask, slot, step, self._is_exact())
        return word(-1)

    def _search_same(self, key: Any, code: Word) -> Word:
        """The position of this very key, or -1. No code of the program's runs."""
        mask, slot, step, tag = probe_start(code, self._shift, self._is_exact())
        while self._used != 0 and (content := raw_get(self, "raw_index", slot, 4)) != _EMPTY:
            position = (content ^ tag) - _FIRST_ENTRY
            if word_lt_unsigned(position, mask) and self._key_at(position) is key:
                return position
            slot, step = probe_on(mask, slot, step, self._is_exact())
        return word(-1)

    @inline
    def _locate(self, key: Any) -> Word:
        position = self._find(key, self._code_of(key))
        self._recent = position
        return position

    @inline
    def _link(self, code: Word, position: Word) -> None:
        mask, slot, step, tag = probe_start(code, self._shift, self._is_exact())
        while raw_get(self, "raw_index", slot, 4) >= _FIRST_ENTRY:
            slot, step = probe_on(mask, slot, step, self._is_exact())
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
            self._start_small(word(_SMALL_ROOM) if self._is_exact() else word(TINY_ROOM))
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
        slots = word(4) if capacity == TINY_ROOM else word(16)
        if not (array_reserve(self, "entries", capacity) and array_reserve(self, "raw_index", slots * 4)):
            out_of_memory()
        self._room += capacity if self._shift == 0 else capacity - TINY_ROOM
        self._shift = word(_TINY_SHIFT) if capacity == TINY_ROOM else word(60)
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

    def _drop(self, key: Any, code: Word) -> None:
        position = self._find(key, code)
        if position >= 0:
            self._remove(position)

    def _remove(self, position: Word) -> tuple[Any, Any]:
        code = array_peek(self, "entries", position, 0)
        mask, slot, step, tag = probe_start(code, self._shift, self._is_exact())
        while raw_get(self, "raw_index", slot, 4) != tag | position + _FIRST_ENTRY:
            slot, step = probe_on(mask, slot, step, self._is_exact())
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


@inline
def drop_entry(entry: Any) -> None:
    """The key dies first, unlike the first item of a tuple."""
    if keeps_locals():
        keep(entry[0])
        keep(entry[1])
