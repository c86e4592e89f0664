"""The Mersenne Twister: `_random.Random` in CPython."""

from typing import Any

from _hashing import hash_word
from _intrinsics import (
    MEMORY_ERROR,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    array_reserve,
    cold,
    extern,
    fail,
    inline,
    isinstance,
    keep,
    len,
    plain,
    raw_address,
    raw_get,
    raw_set,
    small_to_int,
    word,
    word_to_int,
)
from _machine import word_to_float
from _numbers import to_index
from _versions import BIT_COUNT_IS_UNSIGNED


@extern
def twister_seed(state: Word, seed: int) -> None: ...
@extern
def twister_refill(state: Word) -> None: ...
@extern
def twister_fresh_seed() -> int: ...


_WORDS = 624


class Twister:
    __module__ = "_random"
    __name__ = "Random"

    def __setup__(self) -> None:
        if not array_reserve(self, "raw", word(4 * _WORDS)):
            fail(MEMORY_ERROR, "")
        self._seed_with(0)

    def __refill__(self, original: Any, convert: Any) -> None:
        Twister.__setup__(self)
        self._restore(original._state())

    def _seed_with(self, value: Any) -> None:
        if value is None:
            number = twister_fresh_seed()
        elif isinstance(value, int):
            number = plain(value)
        else:
            number = word_to_int(hash_word(value)) & 0xFFFF_FFFF_FFFF_FFFF
        twister_seed(raw_address(self, "raw"), number)
        self._position = word(_WORDS)

    @cold
    def _refill(self) -> None:
        twister_refill(raw_address(self, "raw"))
        keep(self)

    def _draw(self) -> Word:
        """The next 32 bits."""
        position = self._position
        if position >= _WORDS:
            self._refill()
            position = word(0)
        self._position = position + 1
        bits = raw_get(self, "raw", position, 4)
        bits ^= bits >> 11
        bits ^= (bits << 7) & 0x9D2C_5680
        bits ^= (bits << 15) & 0xEFC6_0000
        return bits ^ (bits >> 18)

    def random(self) -> float:
        high = self._draw() >> 5
        return word_to_float((high << 26) | (self._draw() >> 6)) * 1.1102230246251565e-16

    @inline
    def getrandbits(self, k: Any, /) -> int:
        count = to_index(k)
        if 0 < count <= 32:
            return small_to_int(self._draw() >> word(32 - count))
        if count < 0 and BIT_COUNT_IS_UNSIGNED:
            fail(VALUE_ERROR, "Cannot convert negative int")
        if count < 0:
            fail(VALUE_ERROR, "number of bits must be non-negative")
        if count > 0x7FFF_FFFF:
            fail(OVERFLOW_ERROR, "Python int too large to convert to C int")
        return self._many_bits(count) if count else 0

    def _many_bits(self, count: int) -> int:
        """Draws the low bits first. Joining halves keeps long results from taking quadratic time."""
        if count <= 32:
            return small_to_int(self._draw() >> word(32 - count))
        low_count = ((count + 31) >> 6) << 5
        low = self._many_bits(low_count)
        return low | (self._many_bits(count - low_count) << low_count)

    def _state(self) -> Any:
        words = [small_to_int(raw_get(self, "raw", word(at), 4)) for at in range(_WORDS)]
        words.append(small_to_int(self._position))
        return tuple(words)

    def _restore(self, state: Any) -> None:
        if not isinstance(state, tuple):
            fail(TYPE_ERROR, "state vector must be a tuple")
        if len(state) != _WORDS + 1:
            fail(VALUE_ERROR, "state vector is the wrong size")
        words = [_state_word(item) for item in state]
        if words[_WORDS] > _WORDS:
            fail(VALUE_ERROR, "invalid state")
        for at in range(_WORDS):
            raw_set(self, "raw", word(at), 4, word(words[at]))
        self._position = word(words[_WORDS])


def _state_word(item: Any) -> int:
    if not isinstance(item, int):
        fail(TYPE_ERROR, "an integer is required")
    if plain(item) < 0:
        fail(OVERFLOW_ERROR, "can't convert negative value to unsigned int")
    if plain(item).bit_length() > 64:
        fail(OVERFLOW_ERROR, "Python int too large to convert to C unsigned long")
    return plain(item)
