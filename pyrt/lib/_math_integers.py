"""The functions of `math` that work on ints."""

from typing import Any

from _intrinsics import OVERFLOW_ERROR, VALUE_ERROR, Word, extern, fail, inline, is_fixed, len, word
from _machine import int_floordiv
from _numbers import abs, to_index


@extern(pure=True)
def int_gcd(left: int, right: int) -> int: ...
@extern(pure=True)
def int_sqrt(value: int) -> int: ...
@extern(raises=True)
def int_falling_product(top: int, count: Word) -> int: ...
@extern(raises=True)
def int_choose(total: int, count: Word) -> int: ...


_GREATEST_WORD = 0x7FFF_FFFF_FFFF_FFFF


@inline
def gcd(*integers: Any) -> int:
    if is_fixed(integers) and len(integers) == 2:
        return int_gcd(to_index(integers[0]), to_index(integers[1]))
    divisor = 0
    for integer in integers:
        divisor = int_gcd(divisor, to_index(integer))
    return divisor


def lcm(*integers: Any) -> int:
    multiple = 1
    for integer in integers:
        factor = abs(to_index(integer))
        multiple = int_floordiv(multiple, int_gcd(multiple, factor)) * factor if factor else 0
    return multiple


def isqrt(n: Any, /) -> int:
    value = to_index(n)
    if value < 0:
        fail(VALUE_ERROR, "isqrt() argument must be nonnegative")
    return int_sqrt(value)


def factorial(n: Any, /) -> int:
    value = to_index(n)
    if value < 0:
        fail(VALUE_ERROR, "factorial() not defined for negative values")
    if value > _GREATEST_WORD:
        fail(OVERFLOW_ERROR, "factorial() argument should not exceed 9223372036854775807")
    return int_falling_product(value, word(value))


def _counts(n: Any, k: Any) -> tuple[int, int]:
    total, count = to_index(n), to_index(k)
    if total < 0:
        fail(VALUE_ERROR, "n must be a non-negative integer")
    if count < 0:
        fail(VALUE_ERROR, "k must be a non-negative integer")
    return total, count


def comb(n: Any, k: Any, /) -> int:
    total, count = _counts(n, k)
    if count > total:
        return 0
    if 2 * count > total:
        count = total - count
    if count > _GREATEST_WORD:
        fail(OVERFLOW_ERROR, "min(n - k, k) must not exceed 9223372036854775807")
    return int_choose(total, word(count))


def perm(n: Any, k: Any = None, /) -> int:
    if k is None:
        return factorial(n)
    total, count = _counts(n, k)
    if count > total:
        return 0
    if count > _GREATEST_WORD:
        fail(OVERFLOW_ERROR, "k must not exceed 9223372036854775807")
    return int_falling_product(total, word(count))
