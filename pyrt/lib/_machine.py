"""The machine's arithmetic, and the conversions between ints and floats that rest on it."""

from _intrinsics import Word, extern, inline, int_is_small, primitive, small_to_int, word, word_lt_unsigned


@primitive
def int_floordiv(left: int, right: int) -> int: ...
@primitive
def int_mod(left: int, right: int) -> int: ...
@primitive
def int_shl(value: int, count: int) -> int: ...
@primitive
def int_shr(value: int, count: int) -> int: ...
@primitive
def word_to_float(value: Word) -> float: ...
@primitive
def float_div(left: float, right: float) -> float: ...
@primitive
def float_neg(value: float) -> float: ...
@primitive
def float_abs(value: float) -> float: ...
@primitive
def float_sqrt(value: float) -> float: ...
@primitive
def float_floor(value: float) -> float: ...
@primitive
def float_trunc(value: float) -> float: ...
@primitive
def float_copysign(value: float, sign: float) -> float: ...
@primitive
def float_to_word(value: float) -> Word: ...
@primitive
def float_to_bits(value: float) -> Word: ...
@primitive
def float_from_bits(bits: Word) -> float: ...
@extern(raises=True)
def big_to_float(value: int) -> float: ...
@extern(raises=True)
def float_to_big(value: float) -> int: ...
@extern(pure=True)
def int_stand_in(value: int, other: float) -> float: ...
@extern(pure=True)
def int_scaled(value: int, exponent: Word) -> float: ...
@extern(pure=True)
def float_exponent(value: float) -> Word: ...
@extern(pure=True)
def c_ldexp(value: float, exponent: Word) -> float: ...


INFINITY = 1e999
# Every float of less magnitude rounds to a small int.
_SMALL_LIMIT = 4e18


@inline
def not_a_number() -> float:
    return float_from_bits(0x7FF8_0000_0000_0000)


@inline
def is_nan(value: float) -> bool:
    return value != value


@inline
def is_finite(value: float) -> bool:
    return float_abs(value) < INFINITY


@inline
def is_infinite(value: float) -> bool:
    return float_abs(value) == INFINITY


@inline
def is_exact_as_float(value: int) -> bool:
    return int_is_small(value) and word_lt_unsigned(word(value) + 0x20_0000_0000_0000, 0x40_0000_0000_0000)


@inline
def int_to_float(value: int) -> float:
    if int_is_small(value):
        return word_to_float(word(value))
    return big_to_float(value)


@inline
def comparable_float(value: int, other: float) -> float:
    """A float that compares with `other` as the int does."""
    if is_exact_as_float(value):
        return word_to_float(word(value))
    return int_stand_in(value, other)


@inline
def truncate_to_int(value: float) -> int:
    if float_abs(value) < _SMALL_LIMIT:
        return small_to_int(float_to_word(value))
    return float_to_big(value)


@inline
def floor_to_int(value: float) -> int:
    if float_abs(value) < _SMALL_LIMIT:
        whole = float_to_word(value)
        return small_to_int(whole - word(word_to_float(whole) > value))
    return float_to_big(value)


@inline
def ceiling_to_int(value: float) -> int:
    if float_abs(value) < _SMALL_LIMIT:
        whole = float_to_word(value)
        return small_to_int(whole + word(word_to_float(whole) < value))
    return float_to_big(value)


@inline
def round_to_int(value: float) -> int:
    size = float_abs(value)
    if size < 4503599627370496.0:
        # A sum with 2**52 has no room for a fraction, so the addition rounds, half to even.
        return small_to_int(
            float_to_word(float_copysign(size + 4503599627370496.0 - 4503599627370496.0, value))
        )
    return float_to_big(value)
