"""Timsort with the powersort policy, on a list's items or, with `keyed`, on pairs of a key and a position.

It makes the comparisons that CPython makes. Only then do an inconsistent order, such as NaNs and sets have, and a
comparison that raises leave the items as CPython does.
"""

from typing import Any

from _intrinsics import (
    Const,
    Word,
    array_get,
    array_init,
    array_length,
    array_move,
    array_peek,
    array_reserve,
    array_set_length,
    array_take,
    inline,
    noinline,
    raw_get,
    raw_set,
    word,
)
from _list import reverse_range
from _sequences import make_room, out_of_memory
from _versions import SORT_RUNS_DESCEND_THROUGH_TIES

INSERTION_LIMIT = 64
# A run that wins this many times in a row is worth searching.
_STREAK = 7


class Words:
    @inline
    def __init__(self, count: Word) -> None:
        if not array_reserve(self, "raw", count * 8):
            out_of_memory()


@inline
def _key_at(entries: Any, position: Word, keyed: Const) -> Any:
    return array_peek(entries, "items", position, 0) if keyed else array_get(entries, "items", position)


def _precedes(left: Any, right: Any) -> bool:
    return True if left < right else False


def merge_sort(entries: Any, keyed: Const) -> None:
    count = array_length(entries, "items")
    if count < INSERTION_LIMIT:
        _make_run(entries, word(0), count, keyed)
    else:
        _merge_runs(entries, count, keyed)


@noinline
def _merge_runs(entries: Any, count: Word, keyed: Const) -> None:
    shortest, rest = count, word(0)
    while shortest >= INSERTION_LIMIT:
        shortest, rest = shortest >> 1, rest | shortest & 1
    shortest += rest
    # Where each waiting run starts, and the power of the boundary there. Powers rise, so there are few.
    starts, powers = Words(word(66)), Words(word(66))
    depth = end = word(0)
    patience = word(_STREAK)
    spare = []
    while end < count or depth > 1:
        start = end
        power = word(0)
        if start < count:
            end = _make_run(entries, start, shortest, keyed)
            if depth > 0:
                power = _power(raw_get(starts, "raw", depth - 1, 8), start, end, count)
        raw_set(starts, "raw", depth, 8, start)
        while depth > 1 and raw_get(powers, "raw", depth - 1, 8) > power:
            low, middle, high = (
                raw_get(starts, "raw", depth - 2, 8),
                raw_get(starts, "raw", depth - 1, 8),
                start,
            )
            # At the end, the last run but one goes with the shorter of its neighbours.
            if power == 0 and depth > 2 and low - raw_get(starts, "raw", depth - 3, 8) < high - middle:
                raw_set(starts, "raw", depth - 2, 8, middle)
                low, middle, high = raw_get(starts, "raw", depth - 3, 8), low, middle
            patience = _merge(entries, spare, low, middle, high, patience, keyed)
            depth -= 1
        if start < count:
            raw_set(starts, "raw", depth, 8, start)
            raw_set(powers, "raw", depth, 8, power)
            depth += 1


@noinline
def _power(low: Word, middle: Word, high: Word, count: Word) -> Word:
    """The first binary place at which the midpoints of two runs differ, as fractions of the whole."""
    left, right, power = low + middle, middle + high, word(1)
    while left >= count or right < count:
        if left >= count:
            left, right = left - count, right - count
        left, right, power = left << 1, right << 1, power + 1
    return power


@noinline
def _make_run(entries: Any, start: Word, shortest: Word, keyed: Const) -> Word:
    """Sort at least `shortest` entries from `start`, or all that are left, and give the end of them."""
    count = array_length(entries, "items")
    end = _extend_run(entries, start, count, keyed)
    while end < count and end - start < shortest:
        _insert(entries, start, end, keyed)
        end += 1
    return end


def _extend_run(entries: Any, start: Word, count: Word, keyed: Const) -> Word:
    """Find the end of the run at `start`, and make it ascend."""
    end = _skip(entries, start + 1, count, False, keyed)
    if end == count:
        return end
    if SORT_RUNS_DESCEND_THROUGH_TIES:
        return _extend_descent(entries, start, end, count, keyed)
    if end == start + 1:
        end = _skip(entries, end + 1, count, True, keyed)
        reverse_range(entries, start, end)
    return end


@noinline
def _skip(entries: Any, position: Word, count: Word, falling: bool, keyed: Const) -> Word:
    """Pass over the entries that fall below the one before, or those that do not."""
    while position < count:
        if _precedes(_key_at(entries, position, keyed), _key_at(entries, position - 1, keyed)) != falling:
            break
        position += 1
    return position


@noinline
def _is_below(entries: Any, left: Word, right: Word, keyed: Const) -> bool:
    return _precedes(_key_at(entries, left, keyed), _key_at(entries, right, keyed))


def _extend_descent(entries: Any, start: Word, end: Word, count: Word, keyed: Const) -> Word:
    """Go on with a run that first falls at `end`. Each group of ties is turned round twice."""
    if end > start + 1 and _is_below(entries, start, end - 1, keyed):
        return end
    reverse_range(entries, start, end)
    ties = end
    end += 1
    while end < count:
        if _is_below(entries, end, end - 1, keyed):
            reverse_range(entries, ties, end)
            ties = end
        elif _is_below(entries, end - 1, end, keyed):
            break
        end += 1
    reverse_range(entries, ties, end)
    reverse_range(entries, start, end)
    return _skip(entries, end, count, False, keyed)


def _insert(entries: Any, low: Word, position: Word, keyed: Const) -> None:
    """Move the entry at `position` into the sorted range before it."""
    key = _key_at(entries, position, keyed)
    high = position
    while low < high:
        middle = (low + high) >> 1
        if _precedes(key, _key_at(entries, middle, keyed)):
            high = middle
        else:
            low = middle + 1
    entry = array_take(entries, "items", position)
    array_move(entries, "items", low + 1, low, position - low)
    array_init(entries, "items", low, entry)


@noinline
def _goes_before(run: Any, position: Word, key: Any, wins_ties: bool, keyed: Const) -> bool:
    other = _key_at(run, position, keyed)
    return _precedes(key if wins_ties else other, other if wins_ties else key) != wins_ties


@noinline
def _gallop(
    run: Any, start: Word, size: Word, key: Any, wins_ties: bool, from_end: bool, keyed: Const
) -> Word:
    """How many entries of a run go before the key. It takes doubling steps from one end, and then halves."""
    origin, step = (size - 1, word(-1)) if from_end else (word(0), word(1))
    if _goes_before(run, start + origin, key, wins_ties, keyed) == from_end:
        return size if from_end else word(0)
    near, far = word(0), word(1)
    while far < size and _goes_before(run, start + origin + far * step, key, wins_ties, keyed) != from_end:
        near, far = far, far * 2 + 1
    if far > size:
        far = size
    low, high = (origin - far + 1, origin - near) if from_end else (near + 1, far)
    while low < high:
        middle = (low + high) >> 1
        if _goes_before(run, start + middle, key, wins_ties, keyed):
            low = middle + 1
        else:
            high = middle
    return low


@noinline
def _carry(target: Any, to: Word, source: Any, start: Word, count: Word, step: Word) -> None:
    while count > 0:
        array_init(target, "items", to, array_take(source, "items", start))
        to, start, count = to + step, start + step, count - 1


def _merge(
    entries: Any, spare: Any, low: Word, middle: Word, high: Word, patience: Word, keyed: Const
) -> Word:
    """Merge two neighbouring runs, and give the new length of a streak after which to gallop.

    The shorter run waits in `spare`, and comes back whatever happens. The merge starts at the end that it left.
    """
    low += _gallop(entries, low, middle - low, _key_at(entries, middle, keyed), True, False, keyed)
    if low == middle:
        return patience
    high = middle + _gallop(
        entries, middle, high - middle, _key_at(entries, middle - 1, keyed), False, True, keyed
    )
    if high == middle:
        return patience
    backwards = middle - low > high - middle
    step, moved, stayed = word(1), middle - low, high - middle
    if backwards:
        step, moved, stayed = word(-1), stayed, moved
    make_room(spare, moved)
    count = array_length(entries, "items")
    # Neither array is whole during the merge, so the collector must not look into them.
    array_set_length(entries, "items", word(0))
    _carry(spare, word(0), entries, middle if backwards else low, moved, word(1))
    # The next entry in `spare`, and the next place to fill. The other run goes on after a gap of `moved`.
    held, to = (moved - 1, high - 1) if backwards else (word(0), low)
    # Each round takes an entry whose place is known, compares until one run has a streak, and gallops.
    # The streak is negative while `spare` wins.
    from_spare, streak = False, word(0)
    # While galloping the runs take turns, the left one first. Each gives all that precede the other's next entry.
    turn, longest = word(-1), word(0)
    try:
        while True:
            if from_spare:
                array_init(entries, "items", to, array_take(spare, "items", held))
                held, moved = held + step, moved - 1
            else:
                array_init(entries, "items", to, array_take(entries, "items", to + moved * step))
                stayed -= 1
            to += step
            if turn == 2 and longest < _STREAK and stayed > 0 and moved > 1:
                turn, streak, patience = word(-1), word(0), patience + 1
            while turn < 0 and -patience < streak < patience and stayed > 0 and moved > 1:
                at = to + moved * step
                if (
                    _precedes(_key_at(spare, held, keyed), _key_at(entries, at, keyed))
                    if backwards
                    else _precedes(_key_at(entries, at, keyed), _key_at(spare, held, keyed))
                ):
                    array_init(entries, "items", to, array_take(entries, "items", at))
                    stayed, streak = stayed - 1, streak + 1 if streak > 0 else word(1)
                else:
                    array_init(entries, "items", to, array_take(spare, "items", held))
                    held, moved, streak = held + step, moved - 1, streak - 1 if streak < 0 else word(-1)
                to += step
            if stayed == 0 or moved <= 1:
                break
            if turn != 1:
                patience -= word(turn == 2 and patience > 1)
                turn = longest = word(0)
            from_spare = (turn == 0) == backwards
            run, at, size = (entries, to + moved * step, stayed) if from_spare else (spare, held, moved)
            first = at - size + 1 if backwards else at
            key = _key_at(spare, held, keyed) if from_spare else _key_at(entries, to + moved * step, keyed)
            taken = _gallop(run, first, size, key, turn == 0, backwards, keyed)
            taken = size - taken if backwards else taken
            _carry(entries, to, run, at, taken, step)
            if from_spare:
                stayed -= taken
            else:
                held, moved = held + taken * step, moved - taken
            to, turn, longest = to + taken * step, turn + 1, taken if taken > longest else longest
            if stayed == 0 or moved <= 1:
                break
        _carry(entries, to, entries, to + moved * step, stayed, step)
        to += stayed * step
    finally:
        _carry(entries, to, spare, held, moved, step)
        array_set_length(entries, "items", count)
    return patience
