"""`**` on ints and floats. Literal operands rule out the result types that cannot occur."""

from typing import Any, NoReturn

from _complex import polar_power
from _exceptions import raise_kind
from _intrinsics import (
    ZERO_DIVISION_ERROR,
    Const,
    Word,
    cold,
    extern,
    fail,
    inline,
    is_literal,
    isinstance,
    likely,
    widen,
    word,
    word_lt_unsigned,
)
from _machine import INFINITY, float_abs, float_floor, float_sqrt, float_to_bits, int_to_float, is_finite
from _versions import PLAIN_ZERO_DIVISION_MESSAGES


@extern(pure=True)
def int_power(base: int, exponent: int) -> int: ...
@extern(raises=True)
def int_check_power(base: int, exponent: int) -> None: ...
@extern(raises=True)
def int_power_mod(base: int, exponent: int, modulus: int) -> int: ...
@extern(pure=True)
def c_pow(base: float, exponent: float) -> float: ...


# Adding and subtracting this rounds a moderate float to a whole one, also during inference.
_ROUNDER = 6755399441055744.0
_MANTISSA_OF_ROOT_TWO = 0x16_A09E_667F_3BCC
# Of 2**64.
_FIFTIETH = 0x051E_B851_EB85_1EB8


@inline
def power_of_ints(base: Const, exponent: Const) -> Any:
    if exponent < 0:
        return real_power(int_to_float(base), int_to_float(exponent))
    return natural_power(base, exponent)


@inline
def natural_power(base: Const, exponent: Const) -> int:
    """The exponent is not negative."""
    if is_literal(exponent) and not is_literal(base):
        if exponent == 2:
            return base * base
        if exponent == 3:
            return base * base * base
    if exponent > 1024:
        int_check_power(base, exponent)
    if is_literal(base) and base == 2:
        return 1 << widen(exponent)
    return int_power(base, exponent)


@inline
def power_of_floats(base: Const, exponent: Const) -> Any:
    """Either operand may be an int."""
    if isinstance(base, int):
        size, is_negative = int_to_float(base), base < 0
    else:
        size, is_negative = base, base < 0.0
    if isinstance(exponent, int):
        if is_literal(exponent) and exponent == 2:
            return _square(size)
        return real_power(size, int_to_float(exponent))
    if is_literal(exponent) and exponent == 2.0:
        return _square(size)
    if is_literal(exponent) and exponent + _ROUNDER - _ROUNDER == exponent:
        return real_power(size, exponent)
    if is_literal(exponent) and exponent == 0.5 and likely(_has_plain_root(size)):
        return float_sqrt(size)
    if is_negative and _has_complex_power(size, exponent):
        return _complex_result(size, exponent)
    return real_power(size, exponent)


# The C library's `pow` is not correctly rounded, but errs by less than 0.52 units in the last place for
# moderate arguments. So it agrees with `x * x` and `sqrt(x)` unless the exact result is close to half way.


@inline
def _mantissa(value: float) -> Word:
    return float_to_bits(value) & 0xF_FFFF_FFFF_FFFF | 0x10_0000_0000_0000


@inline
def _square(value: float) -> float:
    mantissa = _mantissa(value)
    discarded = (mantissa * mantissa) << (12 - word(mantissa > _MANTISSA_OF_ROOT_TWO))
    is_near_half = word_lt_unsigned(discarded - (0x7FFF_FFFF_FFFF_FFFF - _FIFTIETH), 2 * _FIFTIETH)
    square = value * value
    if likely((square < 1e60) & ((square > 1e-60) | (value == 0.0)) & (not is_near_half)):
        return square
    return real_power(value, 2.0)


@inline
def _has_plain_root(value: float) -> bool:
    root = _mantissa(float_sqrt(value))
    # The root is off by `excess / (2 * root)` units.
    excess = (_mantissa(value) << (53 - (float_to_bits(value) >> 52 & 1))) - root * root
    limit = root - (root * 11 >> 8)
    return (value > 1e-30) & (value < 1e30) & word_lt_unsigned(excess + limit, 2 * limit)


def _has_complex_power(base: float, exponent: float) -> bool:
    return is_finite(base) and is_finite(exponent) and float_floor(exponent) != exponent


@cold
def _complex_result(base: float, exponent: float) -> Any:
    return polar_power(base, 0.0, exponent, 0.0)


@inline
def real_power(base: float, exponent: float) -> float:
    result = c_pow(base, exponent)
    if float_abs(result) == INFINITY and is_finite(base) and is_finite(exponent):
        _fail_infinite(base)
    return result


@cold
def _fail_infinite(base: float) -> NoReturn:
    if base != 0.0:
        raise_kind(OverflowError, 34, "Numerical result out of range")
    if PLAIN_ZERO_DIVISION_MESSAGES:
        fail(ZERO_DIVISION_ERROR, "zero to a negative power")
    fail(ZERO_DIVISION_ERROR, "0.0 cannot be raised to a negative power")
