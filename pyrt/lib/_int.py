"""`int` and `bool`."""

from typing import Any

from _format import format_builtin
from _int_conversions import convert_to_int, int_from_data, int_to_data, parse_with_base
from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    ZERO_DIVISION_ERROR,
    Const,
    Word,
    extern,
    fail,
    inline,
    int_is_small,
    is_exactly,
    isinstance,
    plain,
    small_to_int,
    type_name,
    word,
    word_count_ones,
    word_leading_zeros,
    word_lt_unsigned,
    wrap,
)
from _machine import (
    float_div,
    int_floordiv,
    int_mod,
    int_shl,
    int_shr,
    int_to_float,
    is_exact_as_float,
    word_to_float,
)
from _numbers import fail_zero_division, to_index
from _powers import int_power_mod, natural_power, power_of_ints
from _text import concat
from _versions import INT_HAS_IS_INTEGER


@extern(pure=True)
def word_repr(value: Word) -> str: ...
@extern(raises=True)
def int_repr(value: int) -> str: ...
@extern(pure=True)
def int_hash(value: int) -> Word: ...
@extern(pure=True)
def int_bit_length(value: int) -> Word: ...
@extern(pure=True)
def int_bit_count(value: int) -> Word: ...
@extern(pure=True)
def int_divide_nearest(dividend: int, divisor: int) -> int: ...
@extern(raises=True)
def int_true_divide(dividend: int, divisor: int) -> float: ...
@extern(raises=True)
def int_check_shift(value: int, count: int) -> None: ...


_HASH_MODULUS = 0x1FFF_FFFF_FFFF_FFFF


@inline
def _floor_divide(dividend: int, divisor: int) -> int:
    if divisor == 0:
        fail_zero_division("integer division or modulo by zero")
    return int_floordiv(dividend, divisor)


@inline
def _modulo(dividend: int, divisor: int) -> int:
    if divisor == 0:
        fail_zero_division("integer modulo by zero")
    return int_mod(dividend, divisor)


@inline
def _divide_with_remainder(dividend: int, divisor: int) -> tuple[int, int]:
    return _floor_divide(dividend, divisor), int_mod(dividend, divisor)


@inline
def _true_divide(dividend: int, divisor: int) -> float:
    if divisor == 0:
        fail(ZERO_DIVISION_ERROR, "division by zero")
    if is_exact_as_float(dividend) and is_exact_as_float(divisor):
        return float_div(word_to_float(word(dividend)), word_to_float(word(divisor)))
    return int_true_divide(dividend, divisor)


@inline
def _shift_left(value: int, count: int) -> int:
    if count < 0:
        fail(VALUE_ERROR, "negative shift count")
    if count > 0xFF_FFFF:
        int_check_shift(value, count)
    return int_shl(value, count)


@inline
def _shift_right(value: int, count: int) -> int:
    if count < 0:
        fail(VALUE_ERROR, "negative shift count")
    return int_shr(value, count)


@inline
def _power(base: Const, exponent: Const, modulus: Any) -> Any:
    if modulus is None:
        return power_of_ints(base, exponent)
    if not isinstance(modulus, int):
        return NotImplemented
    if plain(modulus) == 0:
        fail(VALUE_ERROR, "pow() 3rd argument cannot be 0")
    return int_power_mod(base, exponent, modulus)


def checked_spec(spec: Any) -> str:
    if not isinstance(spec, str):
        fail(TYPE_ERROR, concat("__format__() argument must be str, not ", type_name(spec)))
    return plain(spec)


class int:
    __unsupported__ = "__sizeof__ __getnewargs__"

    @inline
    def __new__(cls, value: Any = MISSING, /, base: Any = MISSING) -> Any:
        if base is not MISSING:
            return wrap(cls, parse_with_base(value, base))
        return wrap(cls, 0 if value is MISSING else convert_to_int(value))

    @inline
    def __add__(self, other: Any, /) -> Any:
        return self + plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __radd__(self, other: Any, /) -> Any:
        return plain(other) + self if isinstance(other, int) else NotImplemented

    @inline
    def __sub__(self, other: Any, /) -> Any:
        return self - plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __rsub__(self, other: Any, /) -> Any:
        return plain(other) - self if isinstance(other, int) else NotImplemented

    @inline
    def __mul__(self, other: Any, /) -> Any:
        return self * plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __rmul__(self, other: Any, /) -> Any:
        return plain(other) * self if isinstance(other, int) else NotImplemented

    @inline
    def __and__(self, other: Any, /) -> Any:
        return self & plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __rand__(self, other: Any, /) -> Any:
        return plain(other) & self if isinstance(other, int) else NotImplemented

    @inline
    def __or__(self, other: Any, /) -> Any:
        return self | plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __ror__(self, other: Any, /) -> Any:
        return plain(other) | self if isinstance(other, int) else NotImplemented

    @inline
    def __xor__(self, other: Any, /) -> Any:
        return self ^ plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __rxor__(self, other: Any, /) -> Any:
        return plain(other) ^ self if isinstance(other, int) else NotImplemented

    @inline
    def __floordiv__(self, other: Any, /) -> Any:
        return _floor_divide(self, plain(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __rfloordiv__(self, other: Any, /) -> Any:
        return _floor_divide(plain(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __mod__(self, other: Any, /) -> Any:
        return _modulo(self, plain(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __rmod__(self, other: Any, /) -> Any:
        return _modulo(plain(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __divmod__(self, other: Any, /) -> Any:
        return _divide_with_remainder(self, plain(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __rdivmod__(self, other: Any, /) -> Any:
        return _divide_with_remainder(plain(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __truediv__(self, other: Any, /) -> Any:
        return _true_divide(self, plain(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __rtruediv__(self, other: Any, /) -> Any:
        return _true_divide(plain(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __lshift__(self, other: Any, /) -> Any:
        return _shift_left(self, plain(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __rlshift__(self, other: Any, /) -> Any:
        return _shift_left(plain(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __rshift__(self, other: Any, /) -> Any:
        return _shift_right(self, plain(other)) if isinstance(other, int) else NotImplemented

    @inline
    def __rrshift__(self, other: Any, /) -> Any:
        return _shift_right(plain(other), self) if isinstance(other, int) else NotImplemented

    @inline
    def __eq__(self, other: Any, /) -> Any:
        return self == plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __ne__(self, other: Any, /) -> Any:
        return self != plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __lt__(self, other: Any, /) -> Any:
        return self < plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __le__(self, other: Any, /) -> Any:
        return self <= plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __gt__(self, other: Any, /) -> Any:
        return self > plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __ge__(self, other: Any, /) -> Any:
        return self >= plain(other) if isinstance(other, int) else NotImplemented

    @inline
    def __pow__(self: Const, other: Const, modulus: Any = None, /) -> Any:
        if is_exactly(other, int):
            return _power(self, other, modulus)
        return _power(self, plain(other), modulus) if isinstance(other, int) else NotImplemented

    def __rpow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _power(plain(other), self, modulus) if isinstance(other, int) else NotImplemented

    @inline
    def __neg__(self) -> int:
        return 0 - self

    @inline
    def __invert__(self) -> int:
        return -1 - self

    @inline
    def __abs__(self) -> int:
        return 0 - self if self < 0 else self

    def __pos__(self) -> int:
        return self

    def __bool__(self) -> bool:
        return self != 0

    def __int__(self) -> int:
        return self

    def __index__(self) -> int:
        return self

    def __trunc__(self) -> int:
        return self

    def __floor__(self) -> int:
        return self

    def __ceil__(self) -> int:
        return self

    @inline
    def __float__(self) -> float:
        return int_to_float(self)

    def __round__(self, ndigits: Any = MISSING, /) -> int:
        if ndigits is MISSING or ndigits is None:
            return self
        places = to_index(ndigits)
        if places >= 0:
            return self
        unit = natural_power(10, 0 - places)
        return int_divide_nearest(self, unit) * unit

    @inline
    def __hash_word__(self) -> Word:
        if int_is_small(self):
            value = word(self)
            if word_lt_unsigned(value + (_HASH_MODULUS - 1), 2 * _HASH_MODULUS - 1):
                return value - word(value == -1)
        return int_hash(self)

    def __hash__(self) -> int:
        return small_to_int(self.__hash_word__())

    @inline
    def __repr__(self) -> str:
        return word_repr(word(self)) if int_is_small(self) else int_repr(self)

    def __format__(self, spec: Any, /) -> str:
        return format_builtin(self, checked_spec(spec))

    @inline
    def bit_length(self) -> int:
        if int_is_small(self):
            return small_to_int(64 - word_leading_zeros(word(self.__abs__())))
        return small_to_int(int_bit_length(self))

    @inline
    def bit_count(self) -> int:
        if int_is_small(self):
            return small_to_int(word_count_ones(word(self.__abs__())))
        return small_to_int(int_bit_count(self))

    def to_bytes(self, length: Any = 1, byteorder: Any = "big", *, signed: Any = False) -> bytes:
        return int_to_data(self, length, byteorder, signed)

    @classmethod
    def from_bytes(cls, bytes: Any, byteorder: Any = "big", *, signed: Any = False) -> Any:
        return cls(int_from_data(bytes, byteorder, signed))

    def as_integer_ratio(self) -> tuple[int, int]:
        return self, 1

    def conjugate(self) -> int:
        return self

    if INT_HAS_IS_INTEGER:

        def is_integer(self) -> bool:
            return True

    @property
    def real(self) -> int:
        return self

    @property
    def imag(self) -> int:
        return 0

    @property
    def numerator(self) -> int:
        return self

    @property
    def denominator(self) -> int:
        return 1


class bool(int):
    @inline
    def __new__(cls, value: Any = False, /) -> Any:
        return True if value else False

    @inline
    def __and__(self, other: Any, /) -> Any:
        if isinstance(other, bool):
            return self and other
        return plain(self).__and__(other)

    @inline
    def __rand__(self, other: Any, /) -> Any:
        return self.__and__(other)

    @inline
    def __or__(self, other: Any, /) -> Any:
        if isinstance(other, bool):
            return self or other
        return plain(self).__or__(other)

    @inline
    def __ror__(self, other: Any, /) -> Any:
        return self.__or__(other)

    @inline
    def __xor__(self, other: Any, /) -> Any:
        if isinstance(other, bool):
            return self != other
        return plain(self).__xor__(other)

    @inline
    def __rxor__(self, other: Any, /) -> Any:
        return self.__xor__(other)

    def __repr__(self) -> str:
        return "True" if self else "False"
