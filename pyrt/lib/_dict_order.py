"""Changing the order of a dict's entries, as `OrderedDict` and `lru_cache` do.

Moving an entry also changes which keys a search compares. Where the program could tell, the caller keeps two dicts
with the same keys and codes: one to search, and one for the order.
"""

from typing import Any

from _intrinsics import Word, array_init, array_set_length, inline


@inline
def last_entry(table: Any) -> Word:
    return table._previous_live(table._end() - 1)


def move_to_back(table: Any, position: Word) -> bool:
    """Whether it had to move."""
    if table._next_live(position + 1) < 0:
        return False
    code = table._code_at(position)
    key, value = table._remove(position)
    table._add(code, key, value)
    return True


def move_to_front(table: Any, position: Word) -> bool:
    if position == table._start():
        return False
    code = table._code_at(position)
    key, value = table._remove(position)
    table._leave_tiny()
    if table._first == 0 or table._room == 0:
        table._rebuild(table._used * 3 + 3, (table._used >> 1) + 1)
    table._first -= 1
    array_init(table, "entries", table._first, (code, key, value))
    table._used += 1
    table._room -= 1
    table._link(code, table._first)
    return True


@inline
def remove_last(table: Any) -> tuple[Any, Any]:
    position = last_entry(table)
    entry = table._remove(position)
    array_set_length(table, "entries", position)
    return entry


@inline
def counterpart(table: Any, position: Word, other: Any) -> Word:
    """Where the other dict has this entry's key."""
    return other._search_same(table._key_at(position), table._code_at(position))
