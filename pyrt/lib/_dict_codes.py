"""The arithmetic of a dict's index, which `_dict` describes."""

from typing import Any

from _hashing import hash_word
from _intrinsics import Word, inline, is_fixed, plain, word, word_leading_zeros, word_shr_unsigned
from _versions import DICT_SIZE_IS_LEAST_POWER

# 2**64 divided by the golden ratio, whose multiples spread evenly.
_GOLDEN = 0x9E3779B97F4A7C15
_SCRAMBLER = 0xBF58476D1CE4E5B9


@inline
def tile_code(key: Any) -> Word:
    """The code of an inert tuple. Those that differ only in the low two bits of their last two items are near."""
    row, column = _item_code(key[-2]), _item_code(key[-1])
    tile = _scramble(_mix_items(word(len(key)), key[:-2]) + (row >> 2)) + (column >> 2)
    return tile << 4 | (row & 3) << 2 | column & 3 | word(1) << 63


@inline
def spread_tiles(code: Word) -> Word:
    """A tile code whose low bits can choose a slot as they are."""
    return _scramble(code >> 4) + (code & 15)


@inline
def _item_code(item: Any) -> Word:
    value = plain(item)
    return tile_code(value) if is_fixed(value) and len(value) >= 2 else hash_word(value)


@inline
def _mix_items(state: Word, items: Any) -> Word:
    return state if len(items) == 0 else _mix_items(_scramble(state + _item_code(items[0])), items[1:])


@inline
def _scramble(state: Word) -> Word:
    state *= word(_SCRAMBLER)
    return state ^ word_shr_unsigned(state, 32)


@inline
def probe_start(code: Word, shift: Word, is_exact: bool) -> tuple[Word, Word, Word, Word]:
    """The mask, first slot, step and tag of a code, in an index of `2 ** (64 - shift)` slots."""
    mask = word_shr_unsigned(word(-1), shift)
    product = (code >> 4) * word(_GOLDEN)
    folded = product ^ word_shr_unsigned(product, 32)
    if is_exact:
        return mask, (code - 1) & mask >> 1, code - 1, folded & (mask ^ 0xFFFFFFFF)
    slot = (word_shr_unsigned(product, shift) + (code & 15)) & mask
    return mask, slot, folded | 1, folded & (mask ^ 0xFFFFFFFF)


@inline
def probe_on(mask: Word, slot: Word, step: Word, is_exact: bool) -> tuple[Word, Word]:
    """The next slot and step."""
    if not is_exact:
        return (slot + step) & mask, step
    step = word_shr_unsigned(step, 5)
    return (slot * 5 + step + 1) & mask >> 1, step


def size_bits(least: Word) -> Word:
    """The logarithm of the size that CPython gives a table of at least so many slots."""
    if DICT_SIZE_IS_LEAST_POWER:
        return word(3) if least <= 8 else 64 - word_leading_zeros(least - 1)
    return 64 - word_leading_zeros((least | 8) - 1)
