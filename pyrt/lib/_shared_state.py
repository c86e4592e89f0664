"""Describes the twin's module variables to `exchange.py`, which compares CPython's with them, or updates those.

A *plain* value is a number, text, None or a tuple of those, and is given as itself. Any other tuple is boxed in a
list of one. Everything else is a *node*: the list `[kind, address, label, parts]`, whose parts are a tuple.
"""

import random
from array import array
from collections import defaultdict, deque
from enum import Enum, Flag
from fractions import Fraction
from typing import Any

from _caches import _Cache
from _extension import (
    NONE,
    give,
    host_append,
    host_box,
    host_compare,
    host_give_list,
    host_give_tuple,
    host_recall,
    host_remember,
    next_is,
    take_float,
    take_int,
    take_tuple,
)
from _functions import AnyFunction, function
from _intrinsics import (
    Const,
    address,
    has_private_state,
    is_among,
    is_exactly,
    is_fixed,
    place_of,
    plain,
    type_of,
    unsupported,
    visit_parts,
    word,
    word_to_int,
)
from _set_table import slot_marks
from _system import getrecursionlimit, setrecursionlimit

# Describing recurses as deeply as the objects are nested.
_NO_LIMIT = 0x7FFF_FFFF


class Sharer:
    """`give_roots(describer)` gives each variable.

    `places` lists the constant definitions that CPython can find, and `closures` the functions that are state.
    """

    def __init__(self, give_roots: Any, places: Const, closures: Const, uses_random: Const) -> None:
        self._give_roots = give_roots
        self._places = places
        self._closures = closures
        self._uses_random = uses_random

    def compare(self) -> None:
        """Raise unless CPython's state is the twin's."""
        lent = [take_int() for _ in range(take_tuple())]
        cleared = [take_int() for _ in range(take_tuple())]
        if self._uses_random:
            words = tuple([take_int() for _ in range(take_tuple())])
            random.setstate((3, words, None if next_is(NONE) else take_float()))
        self._describe(
            lambda giver: give(None), Describer(self._places, self._closures, lent, cleared, False)
        )
        host_compare()

    def give_with_state(self, give_result: Any) -> None:
        self._describe(give_result, Describer(self._places, self._closures, [], [], True))

    def return_caches(self) -> None:
        self._describe(lambda giver: give(None), Describer(self._places, self._closures, [], [], False))

    def _describe(self, give_result: Any, describer: Any) -> None:
        limit = getrecursionlimit()
        setrecursionlimit(_NO_LIMIT)
        mark = describer.open()
        give_result(describer)
        count = self._give_roots(describer)
        if self._uses_random:
            _give_generator(random.getstate())
        else:
            give(None)
        describer.close(mark, count + 2)
        setrecursionlimit(limit)


class Describer:
    def __init__(self, places: Const, closures: Const, lent: Any, cleared: Any, keeps_caches: bool) -> None:
        self._places = places
        self._closures = closures
        self._lent = lent
        self._cleared = cleared
        self._keeps_caches = keeps_caches
        self._nodes = 0

    def open(self) -> int:
        """Start a tuple."""
        return self._nodes

    def close(self, mark: int, count: int) -> None:
        host_give_tuple(word(count))
        if self._nodes != mark:
            host_box()

    def unset(self) -> None:
        self._value("unset", None, ())

    def __call__(self, value: Any) -> None:
        if value is None or is_exactly(value, bool) or is_exactly(value, int) or is_exactly(value, float):
            give(value)
        elif is_exactly(value, str) or is_exactly(value, bytes):
            give(value)
        elif is_fixed(value):
            self._tuple(value)
        elif is_exactly(value, tuple):
            self._long_tuple(value)
        elif isinstance(value, (type, AnyFunction)) and not is_among(value, self._closures):
            self._value("name", self._place(value), ())
        elif isinstance(value, Enum) and not isinstance(value, Flag):
            self._value("member", (self._place(type_of(value)), value._name_), ())
        elif isinstance(value, tuple):
            self._value("record", self._place(value), plain(value))
        elif is_exactly(value, frozenset):
            self._value("frozenset", slot_marks(value), value)
        elif is_exactly(value, range):
            self._value("range", None, (value.start, value.stop, value.step))
        elif is_exactly(value, slice):
            self._value("slice", None, (value.start, value.stop, value.step))
        elif is_exactly(value, complex):
            self._value("complex", None, (value.real, value.imag))
        elif is_exactly(value, Fraction):
            self._value("Fraction", None, (value.numerator, value.denominator))
        elif host_recall(value):
            self._nodes += 1
        else:
            self._mutable(value)
            host_append()

    def _mutable(self, value: Any) -> None:
        if is_exactly(value, list):
            self._begin("list", value, None)
            self._tuple(value)
        elif is_exactly(value, dict) or is_among(value, "collections.Counter/0 collections.OrderedDict/0"):
            self._begin(type_of(value).__name__, value, None)
            self._items(value, ())
        elif is_exactly(value, defaultdict):
            self._begin("defaultdict", value, None)
            self._items(value, (value.default_factory,))
        elif is_exactly(value, set):
            self._begin("set", value, slot_marks(value))
            self._tuple(value)
        elif is_exactly(value, deque):
            self._begin("deque", value, value.maxlen)
            self._tuple(value)
        elif is_exactly(value, bytearray):
            self._begin("bytearray", value, None)
            give((bytes(value),))
        elif is_exactly(value, array):
            self._begin("array", value, value.typecode)
            self._tuple(value)
        elif is_among(value, "random.Random/1"):
            self._begin("Random", value, None)
            _give_generator(value.getstate())
        elif isinstance(value, _Cache):
            self._cache(value)
        elif isinstance(value, function):
            self._begin("function", value, place_of(value))
            self._attributes(value)
        elif has_private_state(value):
            unsupported("sharing an iterator, a generator, a method or a library object with CPython")
        else:
            self._begin("instance", value, self._place(value))
            self._attributes(value)

    def _place(self, value: Any) -> str:
        if not is_among(value, self._places):
            unsupported("sharing with CPython a closure made by a call, or an object whose attributes vary")
        return place_of(value)

    def _header(self, kind: str, where: int, label: Any) -> None:
        self._nodes += 1
        give(kind)
        host_append()
        give(where)
        host_append()
        give(label)
        host_append()

    def _begin(self, kind: str, value: Any, label: Any) -> None:
        host_give_list()
        host_remember(value)
        self._header(kind, word_to_int(address(value)), label)

    def _value(self, kind: str, label: Any, parts: Any) -> None:
        host_give_list()
        self._header(kind, 0, label)
        self._tuple(parts)
        host_append()

    def _long_tuple(self, items: Any) -> None:
        if not host_recall(items):
            mark = self._nodes
            self._tuple(items)
            if self._nodes == mark:
                host_remember(items)

    def _tuple(self, items: Any) -> None:
        mark = self.open()
        self._each(items)
        self.close(mark, len(items))

    def _each(self, items: Any) -> None:
        if not is_fixed(items):
            for item in items:
                self(item)
        elif len(items) > 0:
            self(items[0])
            self._each(items[1:])

    def _items(self, mapping: Any, first: Any) -> None:
        mark = self.open()
        self._each(first)
        for key, item in mapping.items():
            self(key)
            self(item)
        self.close(mark, len(first) + 2 * len(mapping))

    def _attributes(self, value: Any) -> None:
        mark, count = self.open(), 0

        def visit(name: str, part: Any) -> None:
            nonlocal count
            give(name)
            self(part)
            count += 2

        visit_parts(value, visit)
        self.close(mark, count)

    def _cache(self, cache: Any) -> None:
        """A cache of plain values is *lent*: it stays here, and is only copied when CPython uses it."""
        if cache._typed:
            unsupported("sharing a typed cache with CPython")
        where = word_to_int(address(cache))
        if where in self._cleared:
            cache.cache_clear()
        self._begin("cache", cache, cache._size())
        mark = self.open()
        self._attributes(cache)
        if where in self._lent or (self._keeps_caches and _holds_plain_values(cache._table)):
            give(None)
        else:
            info = cache.cache_info()
            self._items(cache._table, (info.hits, info.misses))
        self.close(mark, 2)


def _give_generator(state: Any) -> None:
    for number in state[1]:
        give(number)
    give(state[2])
    host_give_tuple(word(len(state[1]) + 1))


def _is_scalar(value: Any) -> bool:
    if value is None or is_exactly(value, bool) or is_exactly(value, int):
        return True
    return is_exactly(value, float) or is_exactly(value, str) or is_exactly(value, bytes)


def _is_plain(value: Any) -> bool:
    if is_fixed(value):
        return len(value) == 0 or (_is_plain(value[0]) and _is_plain(value[1:]))
    if is_exactly(value, tuple):
        for item in value:
            if not _is_plain(item):
                return False
        return True
    return _is_scalar(value)


def _holds_plain_values(table: Any) -> bool:
    for key, item in table.items():
        if not (_is_plain(key) and _is_plain(item)):
            return False
    return True
