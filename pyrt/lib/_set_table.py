"""The hash table of a set. Its probing and growth are CPython's, since they decide the order of iteration.

A slot is `(code, key)`. The code is the hash with some high bits flipped, so that a blank slot, which reads as
zero, is empty. The slots are allocated by the first insertion.

A set whose order the program can never see, and which only meets inert tuples, is *tiled* instead: neighbours on a
grid get neighbouring slots, and a collision moves them all by the same step.
"""

from typing import Any

from _dict_codes import spread_tiles, tile_code
from _hashing import equal, hash_as, is_inert
from _intrinsics import (
    DONE,
    RUNTIME_ERROR,
    Const,
    Word,
    array_blank,
    array_init,
    array_length,
    array_peek,
    array_poke,
    array_reserve,
    array_set_length,
    array_swap,
    array_take,
    fail,
    inline,
    is_fixed,
    is_uniform,
    keep,
    keeps_locals,
    noinline,
    plain,
    small_to_int,
    word,
    word_lt_unsigned,
    word_shr_unsigned,
    word_trailing_zeros,
)
from _iterators import Iterator
from _sequences import EXHAUSTED, out_of_memory

_EMPTY = 0
_VACATED = 1
_FIRST_CODE = 2
_FLIPPED = 0x2B5F_0000_0000_0000
_SMALLEST = 8
# How many neighbours are tried before a jump.
_NEIGHBOURS = 9
_WINDOW_SIZE = 32
_NO_WINDOW = -0x100


@inline
def to_code(hashed: Word) -> Word:
    code = hashed ^ _FLIPPED
    # The two hashes that would read as marks borrow the codes of two others.
    return code | word(1) << 63 if word_lt_unsigned(code, _FIRST_CODE) else code


@inline
def to_hash(code: Word) -> Word:
    return code ^ _FLIPPED


@inline
def is_live(code: Word) -> bool:
    return word_lt_unsigned(_VACATED, code)


@inline
def _last_neighbour(slot: Word, mask: Word) -> Word:
    return slot + _NEIGHBOURS if slot + _NEIGHBOURS <= mask else slot


class Table:
    __hidden__ = True

    @inline
    def __setup__(self) -> None:
        self._used = word(0)
        # Live and vacated slots.
        self._filled = word(0)
        self._mask = word(_SMALLEST - 1)
        # Where `pop` looks first.
        self._finger = word(0)
        # Which slots from `_window` on are live. Stepping through bits spares a branch per slot that nothing
        # could predict.
        self._window = word(_NO_WINDOW)
        self._live_bits = word(0)
        # Only its type counts, which stops being `bool` if any code needs CPython's codes or order.
        self._may_tile = True

    @inline
    def _is_tiled(self) -> bool:
        return is_uniform(self._may_tile, bool)

    @inline
    def _forbid_tiles(self) -> None:
        self._may_tile = None

    @inline
    def _own_code(self, key: Any) -> Word:
        """The code of a key in this very table."""
        if is_inert(key) and isinstance(key, tuple) and is_fixed(plain(key)) and len(plain(key)) >= 2:
            if self._is_tiled():
                return to_code(spread_tiles(tile_code(plain(key))))
        else:
            self._forbid_tiles()
        return to_code(hash_as(key, "set element"))

    @inline
    def _code_at(self, slot: Word) -> Word:
        return array_peek(self, "slots", slot, 0)

    @inline
    def _key_at(self, slot: Word) -> Any:
        return array_peek(self, "slots", slot, 1)

    @inline
    def _hash_at(self, slot: Word) -> Word:
        return to_hash(self._code_at(slot))

    @inline
    def _start(self) -> Word:
        return self._next_live(word(0))

    @inline
    def _next_live(self, slot: Word) -> Word:
        """The first live slot from `slot` on, or -1."""
        offset = slot - self._window
        if word_lt_unsigned(offset, _WINDOW_SIZE) and self._live_bits >> offset != 0:
            return slot + word_trailing_zeros(self._live_bits >> offset)
        return self._move_window(slot)

    @noinline
    def _move_window(self, start: Word) -> Word:
        self._forbid_tiles()
        size = array_length(self, "slots")
        while word_lt_unsigned(start, size):
            window = start & -_WINDOW_SIZE
            if window != self._window:
                live = self._live_eight(window)
                offset = word(8)
                while offset < _WINDOW_SIZE and offset < size:
                    live |= self._live_eight(window + offset) << offset
                    offset += 8
                self._window, self._live_bits = window, live
            ahead = self._live_bits >> start - window
            if ahead != 0:
                return start + word_trailing_zeros(ahead)
            start = window + _WINDOW_SIZE
        return word(-1)

    @inline
    def _live_eight(self, slot: Word) -> Word:
        low = self._live_pair(slot) | self._live_pair(slot + 2) << 2
        return low | self._live_pair(slot + 4) << 4 | self._live_pair(slot + 6) << 6

    @inline
    def _live_pair(self, slot: Word) -> Word:
        first = word(word_lt_unsigned(_VACATED, self._code_at(slot)))
        return first | word(word_lt_unsigned(_VACATED, self._code_at(slot + 1))) << 1

    @inline
    def _scan(self, slot: Word) -> Word:
        """`_next_live`, for one who wants a single slot."""
        self._forbid_tiles()
        while word_lt_unsigned(slot, array_length(self, "slots")):
            if not word_lt_unsigned(array_peek(self, "slots", slot, 0), _FIRST_CODE):
                return slot
            slot += 1
        return word(-1)

    @inline
    def _probe(self, key: Any, code: Word) -> Word:
        self._forbid_tiles()
        return self._probe_own(key, code)

    def _probe_own(self, key: Any, code: Word) -> Word:
        return self._search(key, code, False)

    @inline
    def _search(self, key: Any, code: Word, for_adding: Const) -> Word:
        """The slot of the key, or a negative number: `for_adding`, the complement of where it belongs."""
        while array_length(self, "slots") != 0:
            mask = self._mask
            perturbation = to_hash(code)
            group = slot = perturbation & mask
            vacancy = word(-1)
            while True:
                found = array_peek(self, "slots", slot, 0)
                if found == code:
                    stored = array_peek(self, "slots", slot, 1)
                    matches = equal(stored, key)
                    # The comparison may have changed this very set.
                    if not (is_inert(key) and is_inert(stored)) and not self._still_has(mask, slot, code):
                        break
                    if matches:
                        return slot
                elif found == _EMPTY:
                    return (slot if vacancy < 0 else vacancy) ^ -1 if for_adding else word(-1)
                elif for_adding and found == _VACATED:
                    vacancy = slot
                slot, group, perturbation = self._advance(slot, group, perturbation, mask)
        return (code & _SMALLEST - 1) ^ -1

    @inline
    def _advance(self, slot: Word, group: Word, perturbation: Word, mask: Word) -> tuple[Word, Word, Word]:
        if self._is_tiled():
            return (slot + (perturbation >> 32 | 1)) & mask, group, perturbation
        if slot < _last_neighbour(group, mask):
            return slot + 1, group, perturbation
        perturbation = word_shr_unsigned(perturbation, 5)
        group = (group * 5 + 1 + perturbation) & mask
        return group, group, perturbation

    def _still_has(self, mask: Word, slot: Word, code: Word) -> bool:
        return array_length(self, "slots") == mask + 1 and array_peek(self, "slots", slot, 0) == code

    @inline
    def _add(self, key: Any, code: Word) -> None:
        self._forbid_tiles()
        self._add_own(key, code)

    @noinline
    def _add_own(self, key: Any, code: Word) -> None:
        slot = self._search(key, code, True) ^ -1
        if slot < 0:
            return
        if array_length(self, "slots") == 0:
            self._allocate(word(_SMALLEST))
        self._window = word(_NO_WINDOW)
        was_empty = array_peek(self, "slots", slot, 0) == _EMPTY
        if not was_empty and array_peek(self, "slots", slot, 0) != _VACATED:
            # A comparison took the vacancy.
            slot = self._free_slot(code)
            was_empty = True
        array_init(self, "slots", slot, (code, key))
        self._used += 1
        if was_empty:
            self._filled += 1
            if self._filled * 5 >= self._mask * 3:
                self._regrow()

    def _free_slot(self, code: Word) -> Word:
        mask = self._mask
        perturbation = to_hash(code)
        group = slot = perturbation & mask
        while array_peek(self, "slots", slot, 0) != _EMPTY:
            slot, group, perturbation = self._advance(slot, group, perturbation, mask)
        return slot

    def _take(self, slot: Word) -> Any:
        _, key = array_take(self, "slots", slot)
        array_blank(self, "slots", slot)
        array_poke(self, "slots", slot, 0, word(_VACATED))
        self._used -= 1
        self._window = word(_NO_WINDOW)
        return key

    def _discard(self, key: Any, code: Word) -> bool:
        slot = self._probe(key, code)
        if slot < 0:
            return False
        self._take(slot)
        return True

    def _regrow(self) -> None:
        self._resize(self._used * 2 if self._used > 50000 else self._used * 4)

    def _expect(self, count: Word) -> None:
        """Grow once, ahead of up to `count` insertions."""
        if (self._filled + count) * 5 >= self._mask * 3:
            self._resize((self._used + count) * 2)

    @noinline
    def _allocate(self, size: Word) -> None:
        if not array_reserve(self, "slots", size):
            out_of_memory()
        self._blank(size)

    @inline
    def _blank(self, size: Word) -> None:
        slot = word(0)
        while slot < size:
            array_blank(self, "slots", slot)
            slot += 1
        array_set_length(self, "slots", size)
        self._mask = size - 1
        self._filled = self._used
        self._window = word(_NO_WINDOW)

    @noinline
    def _resize(self, exceeded: Word) -> None:
        size = word(_SMALLEST)
        while size <= exceeded:
            size <<= 1
        if size == array_length(self, "slots") and size == _SMALLEST and self._filled == self._used:
            return
        if array_length(self, "slots") == 0:
            self._allocate(size)
            return
        old = _Slots()
        if not array_reserve(old, "slots", size):
            out_of_memory()
        array_swap(self, "slots", old, "slots")
        self._blank(size)
        slot = word(0)
        while slot < array_length(old, "slots"):
            code = array_peek(old, "slots", slot, 0)
            if not word_lt_unsigned(code, _FIRST_CODE):
                array_init(self, "slots", self._free_slot(code), array_take(old, "slots", slot))
            slot += 1
        array_set_length(old, "slots", word(0))

    def _merge(self, other: Any) -> None:
        """Add the keys of another set."""
        self._forbid_tiles()
        if other._used == 0:
            return
        self._expect(other._used)
        if array_length(self, "slots") == 0:
            self._resize(word(0))
        if self._filled == 0:
            self._copy_from(other)
            return
        slot = other._next_live(word(0))
        while slot >= 0:
            self._add(other._key_at(slot), other._code_at(slot))
            slot = other._next_live(slot + 1)

    def _copy_from(self, other: Any) -> None:
        """Fill an empty table. Keys keep their slots if the other table is as large and has no vacated ones."""
        is_twin = self._mask == other._mask and other._filled == other._used
        slot = other._next_live(word(0))
        while slot >= 0:
            code = other._code_at(slot)
            array_init(self, "slots", slot if is_twin else self._free_slot(code), (code, other._key_at(slot)))
            slot = other._next_live(slot + 1)
        self._used = self._filled = other._used
        self._window = word(_NO_WINDOW)

    def _clear(self) -> None:
        removed = _Slots()
        array_swap(self, "slots", removed, "slots")
        self._used = self._filled = word(0)
        self._mask = word(_SMALLEST - 1)
        self._window = word(_NO_WINDOW)
        keep(removed)

    def _replace(self, other: Any) -> None:
        """Take over the table of a set that is about to die."""
        self._forbid_tiles()
        other._forbid_tiles()
        array_swap(self, "slots", other, "slots")
        self._used = other._used
        self._filled = other._filled
        self._mask = other._mask
        self._window = other._window = word(_NO_WINDOW)
        keep(other)


class _Slots:
    """Holds the slots that a table has given up."""


class set_iterator(Iterator):
    @inline
    def __init__(self, table: Any) -> None:
        self._table = table
        self._size = table._used
        self._remaining = table._used
        self._slot = word(0)

    @inline
    def __step__(self) -> Any:
        table = self._table
        if table is None:
            return DONE
        if table._used != self._size and self._slot != EXHAUSTED:
            self._size = word(-1)
            fail(RUNTIME_ERROR, "Set changed size during iteration")
        slot = table._next_live(self._slot)
        if slot < 0:
            self._slot = word(EXHAUSTED)
            if keeps_locals():
                self._table = None
            return DONE
        self._slot = slot + 1
        self._remaining -= 1
        return table._key_at(slot)

    @inline
    def __expected__(self) -> Word:
        return self._remaining

    def __length_hint__(self) -> int:
        table = self._table
        return small_to_int(self._remaining) if table is not None and table._used == self._size else 0


def slot_marks(table: Any) -> Any:
    """Where `pop` looks first, and a byte for each slot: 0 if it is empty, 1 if vacated, 2 if live."""
    marks = bytearray(small_to_int(table._mask) + 1)
    for slot in range(small_to_int(array_length(table, "slots"))):
        code = table._code_at(word(slot))
        marks[slot] = small_to_int(code) if word_lt_unsigned(code, _FIRST_CODE) else 2
    return small_to_int(table._finger), bytes(marks)
