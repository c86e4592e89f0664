"""`float`."""

from typing import Any

from _format import format_builtin, repr
from _int import checked_spec
from _intrinsics import (
    MISSING,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    Word,
    call_special,
    cold,
    extern,
    fail,
    has_method,
    inline,
    int_clamp,
    is_dynamic,
    is_exactly,
    is_literal,
    isinstance,
    plain,
    small_to_int,
    type_name,
    word,
    word_trailing_zeros,
    wrap,
)
from _machine import (
    INFINITY,
    c_ldexp,
    ceiling_to_int,
    comparable_float,
    float_abs,
    float_div,
    float_exponent,
    float_floor,
    float_neg,
    float_to_word,
    floor_to_int,
    int_to_float,
    is_finite,
    is_infinite,
    is_nan,
    round_to_int,
    truncate_to_int,
)
from _numbers import converted_float, fail_float_modulus, fail_zero_division, is_real, number_text, to_index
from _powers import power_of_floats
from _text import concat
from _versions import FLOAT_MODULO_SAYS_BY_ZERO


@extern(pure=True)
def float_repr(value: float) -> str: ...
@extern(pure=True)
def float_parse(text: str) -> float: ...
@extern(pure=True)
def float_is_literal(text: str) -> bool: ...
@extern(pure=True)
def float_to_hex(value: float) -> str: ...
@extern(raises=True)
def float_from_hex(text: str) -> float: ...
@extern(pure=True)
def float_hash(value: float) -> Word: ...
@extern(pure=True)
def float_round(value: float, places: Word) -> float: ...
@extern(pure=True)
def float_mod(dividend: float, divisor: float) -> float: ...
@extern(pure=True)
def float_floordiv(dividend: float, divisor: float) -> float: ...


@inline
def operand(number: Any) -> float:
    """An int or a float, as a float."""
    return plain(number) if isinstance(number, float) else int_to_float(plain(number))


@inline
def _rival(number: Any, other: float) -> float:
    return plain(number) if isinstance(number, float) else comparable_float(plain(number), other)


@inline
def _divide(dividend: float, divisor: float) -> float:
    if divisor == 0.0:
        fail_zero_division("float division by zero")
    return float_div(dividend, divisor)


@inline
def _floor_divide(dividend: float, divisor: float) -> float:
    if divisor == 0.0:
        fail_zero_division("float floor division by zero")
    return float_floordiv(dividend, divisor)


@inline
def _modulo(dividend: float, divisor: float) -> float:
    if divisor == 0.0:
        fail_zero_division("float modulo by zero" if FLOAT_MODULO_SAYS_BY_ZERO else "float modulo")
    return float_mod(dividend, divisor)


def _divide_with_remainder(dividend: float, divisor: float) -> tuple[float, float]:
    if divisor == 0.0:
        fail_zero_division("float divmod()")
    return float_floordiv(dividend, divisor), float_mod(dividend, divisor)


@inline
def _power(base: Const, exponent: Const, modulus: Any) -> Any:
    if modulus is not None:
        fail_float_modulus()
    if not isinstance(base, (float, int)) or not isinstance(exponent, (float, int)):
        return NotImplemented
    if (is_exactly(base, float) or is_exactly(base, int)) and (
        is_exactly(exponent, float) or is_exactly(exponent, int)
    ):
        return power_of_floats(base, exponent)
    return power_of_floats(plain(base), plain(exponent))


@inline
def _convert(value: Const) -> float:
    if is_literal(value) and isinstance(value, str) and (value == "inf" or value == "-inf"):
        return INFINITY if value == "inf" else -INFINITY
    if is_dynamic(value):
        return call_special(value, "__float__")
    if is_real(value):
        return converted_float(value)
    if isinstance(value, str):
        result = float_parse(plain(value))
        return result if not is_nan(result) else _parse_unusual(number_text(plain(value)), value)
    if has_method(value, "_latin1"):
        return _parse_unusual(value._latin1(), value)
    kind = type_name(value)
    fail(TYPE_ERROR, concat("float() argument must be a string or a real number, not '", kind, "'"))


@cold
def _parse_unusual(text: str, original: Any) -> float:
    if not float_is_literal(text):
        fail(VALUE_ERROR, concat("could not convert string to float: ", repr(original)))
    return float_parse(text)


class float:
    __unsupported__ = "__getformat__ __getnewargs__ __sizeof__ from_number"

    @inline
    def __new__(cls, value: Const = 0.0, /) -> Any:
        return wrap(cls, _convert(value))

    @inline
    def __add__(self, other: Any, /) -> Any:
        return self + operand(other) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __radd__(self, other: Any, /) -> Any:
        return operand(other) + self if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __sub__(self, other: Any, /) -> Any:
        return self - operand(other) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __rsub__(self, other: Any, /) -> Any:
        return operand(other) - self if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __mul__(self, other: Any, /) -> Any:
        return self * operand(other) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __rmul__(self, other: Any, /) -> Any:
        return operand(other) * self if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __truediv__(self, other: Any, /) -> Any:
        return _divide(self, operand(other)) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __rtruediv__(self, other: Any, /) -> Any:
        return _divide(operand(other), self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __floordiv__(self, other: Any, /) -> Any:
        return _floor_divide(self, operand(other)) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __rfloordiv__(self, other: Any, /) -> Any:
        return _floor_divide(operand(other), self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __mod__(self, other: Any, /) -> Any:
        return _modulo(self, operand(other)) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __rmod__(self, other: Any, /) -> Any:
        return _modulo(operand(other), self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __divmod__(self, other: Any, /) -> Any:
        return (
            _divide_with_remainder(self, operand(other))
            if isinstance(other, (float, int))
            else NotImplemented
        )

    @inline
    def __rdivmod__(self, other: Any, /) -> Any:
        return (
            _divide_with_remainder(operand(other), self)
            if isinstance(other, (float, int))
            else NotImplemented
        )

    @inline
    def __eq__(self, other: Any, /) -> Any:
        return self == _rival(other, self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __ne__(self, other: Any, /) -> Any:
        return self != _rival(other, self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __lt__(self, other: Any, /) -> Any:
        return self < _rival(other, self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __le__(self, other: Any, /) -> Any:
        return self <= _rival(other, self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __gt__(self, other: Any, /) -> Any:
        return self > _rival(other, self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __ge__(self, other: Any, /) -> Any:
        return self >= _rival(other, self) if isinstance(other, (float, int)) else NotImplemented

    @inline
    def __pow__(self: Const, other: Const, modulus: Any = None, /) -> Any:
        return _power(self, other, modulus)

    @inline
    def __rpow__(self: Const, other: Const, modulus: Any = None, /) -> Any:
        return _power(other, self, modulus)

    @inline
    def __neg__(self) -> float:
        return float_neg(self)

    @inline
    def __abs__(self) -> float:
        return float_abs(self)

    def __pos__(self) -> float:
        return self

    def __bool__(self) -> bool:
        return self != 0.0

    def __float__(self) -> float:
        return self

    @inline
    def __int__(self) -> int:
        return truncate_to_int(self)

    @inline
    def __trunc__(self) -> int:
        return truncate_to_int(self)

    @inline
    def __floor__(self) -> int:
        return floor_to_int(self)

    @inline
    def __ceil__(self) -> int:
        return ceiling_to_int(self)

    @inline
    def __round__(self, ndigits: Any = MISSING, /) -> Any:
        if ndigits is MISSING or ndigits is None:
            return round_to_int(self)
        result = float_round(self, int_clamp(to_index(ndigits)))
        if is_infinite(result) and is_finite(self):
            fail(OVERFLOW_ERROR, "rounded value too large to represent")
        return result

    def __hash_word__(self) -> Word:
        return float_hash(self)

    def __hash__(self) -> int:
        return small_to_int(float_hash(self))

    def __repr__(self) -> str:
        return float_repr(self)

    def __format__(self, spec: Any, /) -> str:
        return format_builtin(self, checked_spec(spec))

    def is_integer(self) -> bool:
        return is_finite(self) and float_floor(self) == self

    def as_integer_ratio(self) -> tuple[int, int]:
        if is_infinite(self):
            fail(OVERFLOW_ERROR, "cannot convert Infinity to integer ratio")
        if is_nan(self):
            fail(VALUE_ERROR, "cannot convert NaN to integer ratio")
        if self.is_integer():
            return truncate_to_int(self), 1
        places = word(53) - float_exponent(self)
        mantissa = float_to_word(c_ldexp(self, places))
        twos = word_trailing_zeros(mantissa)
        return small_to_int(mantissa >> twos), 1 << small_to_int(places - twos)

    def hex(self) -> str:
        return float_to_hex(self)

    @classmethod
    def fromhex(cls, string: Any, /) -> Any:
        if not isinstance(string, str):
            fail(TYPE_ERROR, "bad argument type for built-in operation")
        return cls(float_from_hex(string))

    def conjugate(self) -> float:
        return self

    @property
    def real(self) -> float:
        return self

    @property
    def imag(self) -> float:
        return 0.0
