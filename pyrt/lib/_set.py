"""`set` and `frozenset`. Each operation inserts in CPython's order, which decides the order of the result."""

from typing import Any

from _exceptions import raise_kind
from _hashing import hash_as, hash_word
from _intrinsics import (
    MISSING,
    Word,
    address,
    allocate,
    array_length,
    fresh,
    has_method,
    inline,
    is_exactly,
    is_fixed,
    same,
    small_to_int,
    type_name,
    word,
    word_shr_unsigned,
    word_to_int,
)
from _sequences import repr_enter, repr_leave
from _set_table import Table, is_live, set_iterator, to_code, to_hash
from _text import Builder
from _versions import ISSUBSET_INTERSECTS, SET_REPR_IGNORES_OVERRIDES


@inline
def _code_of(key: Any) -> Word:
    return to_code(hash_as(key, "set element"))


class AnySet(Table):
    __hidden__ = True
    __unsupported__ = "__class_getitem__ __rand__ __reduce__ __ror__ __rsub__ __rxor__ __sizeof__"

    @fresh
    def _new(self) -> Any:
        return allocate(set) if isinstance(self, set) else allocate(frozenset)

    @fresh
    def _copy(self) -> Any:
        result = self._new()
        result._merge(self)
        return result

    def _update(self, source: Any) -> None:
        if isinstance(source, AnySet):
            if not same(self, source):
                self._merge(source)
        elif is_exactly(source, dict):
            self._expect(source._used)
            position = source._start()
            while position >= 0:
                self._add(source._key_at(position), to_code(source._hash_at(position)))
                position = source._next_live(position + 1)
        else:
            for key in source:
                self._add_own(key, self._own_code(key))

    def _update_each(self, sources: Any) -> None:
        if not is_fixed(sources):
            for source in sources:
                self._update(source)
        elif len(sources) != 0:
            self._update(sources[0])
            self._update_each(sources[1:])

    def __refill__(self, original: Any, convert: Any) -> None:
        Table.__setup__(self)
        if isinstance(self, frozenset):
            self._hash = word(-1)
        for duplicate in [convert(key) for key in list(original)]:
            self._add(duplicate, _code_of(duplicate))

    @inline
    def _slot_of(self, key: Any) -> Word:
        """Where the key is, or a negative number. A set finds the frozenset that equals it."""
        if not has_method(key, "__hash__") and isinstance(key, set):
            return self._probe(key, to_code(_content_hash(key)))
        return self._probe_own(key, self._own_code(key))

    @inline
    def _shares(self, other: Any, slot: Word) -> bool:
        """Whether this set has the key in that slot of the other."""
        return self._probe(other._key_at(slot), other._code_at(slot)) >= 0

    # Reading.

    @inline
    def __len__(self) -> int:
        return small_to_int(self._used)

    @inline
    def __bool__(self) -> bool:
        return self._used != 0

    @inline
    def __contains__(self, key: Any) -> bool:
        return self._slot_of(key) >= 0

    @inline
    def __iter__(self) -> Any:
        return set_iterator(self)

    def __repr__(self) -> str:
        if self._used == 0:
            return f"{type_name(self)}()"
        if not repr_enter(address(self)):
            return f"{type_name(self)}(...)"
        try:
            text = Builder()
            separator = "{"
            for key in list(set_iterator(self) if SET_REPR_IGNORES_OVERRIDES else self):
                text.add(separator)
                text.add(repr(key))
                separator = ", "
            text.add("}")
        finally:
            repr_leave()
        return text.finish() if is_exactly(self, set) else f"{type_name(self)}({text.finish()})"

    # Comparing.

    def _is_within(self, other: Any) -> bool:
        return self._used <= other._used and not self._has_any(other, False)

    def _has_any(self, other: Any, shared: bool) -> bool:
        """Whether it has a key that the other set shares, or one that it does not."""
        slot = self._next_live(word(0))
        while slot >= 0:
            if other._shares(self, slot) == shared:
                return True
            slot = self._next_live(slot + 1)
        return False

    def issubset(self, other: Any, /) -> bool:
        if isinstance(other, AnySet):
            return self._is_within(other)
        if not ISSUBSET_INTERSECTS:
            return self._is_within(set(other))
        return self._intersect(other)._used == self._used

    def issuperset(self, other: Any, /) -> bool:
        if isinstance(other, AnySet):
            return other._is_within(self)
        for key in other:
            if self._probe(key, _code_of(key)) < 0:
                return False
        return True

    def isdisjoint(self, other: Any, /) -> bool:
        if is_exactly(other, set) or is_exactly(other, frozenset):
            return not (
                self._has_any(other, True) if other._used > self._used else other._has_any(self, True)
            )
        for key in other:
            if self._probe(key, _code_of(key)) >= 0:
                return False
        return True

    def __eq__(self, other: object) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        return self._used == other._used and self._is_within(other)

    def __ne__(self, other: object) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        return self._used != other._used or not self._is_within(other)

    def __lt__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        return self._used < other._used and self._is_within(other)

    def __gt__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        return self._used > other._used and other._is_within(self)

    def __le__(self, other: Any) -> Any:
        return self._is_within(other) if isinstance(other, AnySet) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return other._is_within(self) if isinstance(other, AnySet) else NotImplemented

    # Union.

    @fresh
    def union(self, *others: Any) -> Any:
        result = self._copy()
        result._update_each(others)
        return result

    @fresh
    def __or__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        result = self._copy()
        if not same(self, other):
            result._merge(other)
        return result

    # Intersection.

    @fresh
    def _intersect(self, other: Any) -> Any:
        result = self._new()
        if not isinstance(other, AnySet):
            for key in other:
                code = to_code(hash_word(key))
                if self._probe(key, code) >= 0:
                    result._add(key, code)
                    if result._used >= self._used:
                        break
        elif same(self, other):
            result._merge(self)
        elif other._used > self._used:
            result._add_filtered(self, other, True)
        else:
            result._add_filtered(other, self, True)
        return result

    def _add_filtered(self, source: Any, sieve: Any, shared: bool) -> None:
        """Add the keys of `source` that `sieve` shares, or those that it does not."""
        slot = source._next_live(word(0))
        while slot >= 0:
            code, key = source._code_at(slot), source._key_at(slot)
            found = (
                sieve._find(key, sieve._code_of_hashed(key, to_hash(code)))
                if is_exactly(sieve, dict)
                else sieve._probe(key, code)
            )
            if (found >= 0) == shared:
                self._add(key, code)
            slot = source._next_live(slot + 1)

    @fresh
    def intersection(self, *others: Any) -> Any:
        if len(others) == 0:
            return self._copy()
        result = self._intersect(others[0])
        for other in others[1:]:
            result._replace(result._intersect(other))
        return result

    @fresh
    def __and__(self, other: Any) -> Any:
        return self._intersect(other) if isinstance(other, AnySet) else NotImplemented

    # Difference.

    @fresh
    def _subtract(self, other: Any) -> Any:
        result = self._new()
        if (isinstance(other, AnySet) or is_exactly(other, dict)) and self._used >> 2 <= other._used:
            result._add_filtered(self, other, False)
        else:
            result._merge(self)
            result._discard_all(other)
        return result

    def _discard_all(self, other: Any) -> None:
        if not isinstance(other, AnySet):
            for key in other:
                self._discard(key, _code_of(key))
        elif same(self, other):
            self._clear()
        elif other._used >> 3 > self._used:
            self._discard_set(self._intersect(other))
        else:
            self._discard_set(other)
        if self._filled - self._used > self._mask >> 2:
            self._regrow()

    def _discard_set(self, other: Any) -> None:
        slot = other._next_live(word(0))
        while slot >= 0:
            self._discard(other._key_at(slot), other._code_at(slot))
            slot = other._next_live(slot + 1)

    def _discard_each(self, others: Any) -> None:
        if not is_fixed(others):
            for other in others:
                self._discard_all(other)
        elif len(others) != 0:
            self._discard_all(others[0])
            self._discard_each(others[1:])

    @fresh
    def difference(self, *others: Any) -> Any:
        if len(others) == 0:
            return self._copy()
        result = self._subtract(others[0])
        result._discard_each(others[1:])
        return result

    @fresh
    def __sub__(self, other: Any) -> Any:
        return self._subtract(other) if isinstance(other, AnySet) else NotImplemented

    # Symmetric difference.

    def _toggle_all(self, other: Any) -> None:
        """Remove the keys of a set or dict that are here, and add the others."""
        position = other._next_live(word(0))
        while position >= 0:
            code, key = other._code_at(position), other._key_at(position)
            if is_exactly(other, dict):
                code = to_code(other._hash_at(position))
            if not self._discard(key, code):
                self._add(key, code)
            position = other._next_live(position + 1)

    @fresh
    def symmetric_difference(self, other: Any, /) -> Any:
        result = self._new()
        result._update(other)
        result._toggle_all(self)
        return result

    @fresh
    def __xor__(self, other: Any) -> Any:
        return AnySet.symmetric_difference(self, other) if isinstance(other, AnySet) else NotImplemented


class set(AnySet):
    __hash__ = None

    def __init__(self, iterable: Any = MISSING, /) -> None:
        if self._filled != 0:
            self._clear()
        if iterable is not MISSING:
            self._update(iterable)

    @fresh
    def copy(self) -> Any:
        return self._copy()

    @inline
    def add(self, key: Any, /) -> None:
        self._add_own(key, self._own_code(key))

    def discard(self, key: Any, /) -> None:
        slot = self._slot_of(key)
        if slot >= 0:
            self._take(slot)

    def remove(self, key: Any, /) -> None:
        slot = self._slot_of(key)
        if slot < 0:
            raise_kind(KeyError, key)
        self._take(slot)

    def pop(self) -> Any:
        if self._used == 0:
            raise_kind(KeyError, "pop from an empty set")
        slot = self._scan(self._finger & self._mask)
        if slot < 0:
            slot = self._scan(word(0))
        self._finger = slot + 1
        return self._take(slot)

    def clear(self) -> None:
        self._clear()

    def update(self, *others: Any) -> None:
        self._update_each(others)

    def intersection_update(self, *others: Any) -> None:
        self._replace(AnySet.intersection(self, *others))

    def difference_update(self, *others: Any) -> None:
        self._discard_each(others)

    def symmetric_difference_update(self, other: Any, /) -> None:
        if same(self, other):
            self._clear()
        elif isinstance(other, AnySet) or is_exactly(other, dict):
            self._toggle_all(other)
        else:
            self._toggle_all(set(other))

    def __ior__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        self._update(other)
        return self

    def __iand__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        self._replace(self._intersect(other))
        return self

    def __isub__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        self._discard_all(other)
        return self

    def __ixor__(self, other: Any) -> Any:
        if not isinstance(other, AnySet):
            return NotImplemented
        set.symmetric_difference_update(self, other)
        return self


class frozenset(AnySet):
    @inline
    def __setup__(self) -> None:
        Table.__setup__(self)
        self._hash = word(-1)

    @fresh
    def __new__(cls, iterable: Any = MISSING, /) -> Any:
        if cls is frozenset and is_exactly(iterable, frozenset):
            return iterable
        result = allocate(cls)
        if iterable is not MISSING:
            result._update(iterable)
        return result

    def copy(self) -> Any:
        return self if is_exactly(self, frozenset) else self._copy()

    def __hash__(self) -> int:
        return word_to_int(self.__hash_word__())

    def __hash_word__(self) -> Word:
        if self._hash == -1:
            self._hash = _content_hash(self)
        return self._hash


def _content_hash(table: Any) -> Word:
    state = (table._used + 1) * 1927868237
    table._forbid_tiles()
    slot = word(0)
    while slot < array_length(table, "slots"):
        code = table._code_at(slot)
        hashed = to_hash(code)
        state ^= (hashed ^ 89869747 ^ hashed << 16) * 3644798167 & 0 - word(is_live(code))
        slot += 1
    state ^= word_shr_unsigned(state, 11) ^ word_shr_unsigned(state, 25)
    state = state * 69069 + 907133923
    return word(590923713) if state == -1 else state
