"""`complex`."""

from math import c_atan2, c_cos, c_exp, c_log, c_sin
from typing import Any

from _complex_conversions import complex_parts
from _float import float_hash, float_repr, operand
from _format import format_builtin
from _int import checked_spec
from _intrinsics import (
    MISSING,
    OVERFLOW_ERROR,
    VALUE_ERROR,
    ZERO_DIVISION_ERROR,
    Word,
    allocate,
    cold,
    extern,
    fail,
    inline,
    isinstance,
    plain,
    unsupported,
    word,
    word_to_int,
)
from _machine import (
    INFINITY,
    float_abs,
    float_copysign,
    float_div,
    float_floor,
    float_to_bits,
    float_to_word,
    is_finite,
    is_infinite,
    is_nan,
    not_a_number,
)
from _numbers import fail_zero_division
from _powers import c_pow
from _text import concat
from _versions import (
    COMPLEX_FOLLOWS_C99,
    COMPLEX_PARSES_ONLY_POSITIONAL,
    COMPLEX_POWER_MULTIPLIES,
    PLAIN_ZERO_DIVISION_MESSAGES,
)


@extern(pure=True)
def c_hypot(x: float, y: float) -> float: ...


@inline
def make_complex(real: float, imag: float) -> Any:
    number = allocate(complex)
    number._real = real
    number._imag = imag
    return number


def _direction(value: float) -> float:
    """One for an infinity and zero for the rest, with the value's sign."""
    return float_copysign(1.0 if is_infinite(value) else 0.0, value)


def _unless_nan(value: float) -> float:
    return value if not is_nan(value) else float_copysign(0.0, value)


@inline
def _product(a: float, b: float, c: float, d: float) -> tuple[float, float]:
    real, imag = a * c - b * d, a * d + b * c
    if COMPLEX_FOLLOWS_C99 and is_nan(real) and is_nan(imag):
        return _infinite_product(a, b, c, d)
    return real, imag


@cold
def _infinite_product(a: float, b: float, c: float, d: float) -> tuple[float, float]:
    """Recovers the infinities of a product whose parts both came out as NaN."""
    left, right = is_infinite(a) or is_infinite(b), is_infinite(c) or is_infinite(d)
    overflows = is_infinite(a * c) or is_infinite(b * d) or is_infinite(a * d) or is_infinite(b * c)
    if not (left or right or overflows):
        return not_a_number(), not_a_number()
    a, b = (_direction(a), _direction(b)) if left else (_unless_nan(a), _unless_nan(b))
    c, d = (_direction(c), _direction(d)) if right else (_unless_nan(c), _unless_nan(d))
    return INFINITY * (a * c - b * d), INFINITY * (a * d + b * c)


def _quotient(a: float, b: float, c: float, d: float, is_real: bool) -> tuple[float, float]:
    """Smith's division. With `is_real`, the dividend has no imaginary part, not even a zero."""
    if c == 0.0 and d == 0.0:
        fail_zero_division("complex division by zero")
    if float_abs(c) >= float_abs(d):
        ratio = float_div(d, c)
        scale = c + d * ratio
        real, imag = (a, -a * ratio) if is_real else (a + b * ratio, b - a * ratio)
    else:
        ratio = float_div(c, d)
        scale = c * ratio + d
        real, imag = (a * ratio, -a) if is_real else (a * ratio + b, b * ratio - a)
    real, imag = float_div(real, scale), float_div(imag, scale)
    if COMPLEX_FOLLOWS_C99 and is_nan(real) and is_nan(imag):
        if (is_infinite(a) or is_infinite(b)) and is_finite(c) and is_finite(d) and not is_real:
            a, b = _direction(a), _direction(b)
            return INFINITY * (a * c + b * d), INFINITY * (b * c - a * d)
        if (is_infinite(c) or is_infinite(d)) and is_finite(a) and is_finite(b):
            c, d = _direction(c), _direction(d)
            if is_real:
                return 0.0 * (a * c), 0.0 * (-a * d)
            return 0.0 * (a * c + b * d), 0.0 * (b * c - a * d)
    return real, imag


def _whole_power(a: float, b: float, times: Word) -> tuple[float, float]:
    real, imag = 1.0, 0.0
    while times != 0:
        if times & 1 != 0:
            real, imag = _product(real, imag, a, b)
        a, b = _product(a, b, a, b)
        times >>= 1
    return real, imag


def _fail_zero_power() -> None:
    if PLAIN_ZERO_DIVISION_MESSAGES:
        fail(ZERO_DIVISION_ERROR, "zero to a negative or complex power")
    fail(ZERO_DIVISION_ERROR, "0.0 to a negative or complex power")


def polar_power(a: float, b: float, c: float, d: float) -> Any:
    """`complex(a, b) ** complex(c, d)` for a base that is not zero."""
    size, angle = c_hypot(a, b), c_atan2(b, a)
    length, phase = c_pow(size, c), angle * c
    if d != 0.0:
        length = (
            length * c_exp(-angle * d) if COMPLEX_POWER_MULTIPLIES else float_div(length, c_exp(angle * d))
        )
        phase += d * c_log(size)
    if is_infinite(phase):
        _fail_zero_power()
    return _finite_power(length * c_cos(phase), length * c_sin(phase))


def _finite_power(real: float, imag: float) -> Any:
    if is_infinite(real) or is_infinite(imag):
        fail(OVERFLOW_ERROR, "complex exponentiation")
    return make_complex(real, imag)


def _power(base: Any, exponent: Any, modulus: Any) -> Any:
    (a, b), (c, d) = _parts(base), _parts(exponent)
    if modulus is not None:
        fail(VALUE_ERROR, "complex modulo")
    if d == 0.0 and float_abs(c) <= 100.0 and float_floor(c) == c:
        real, imag = _whole_power(a, b, float_to_word(float_abs(c)))
        if c < 0.0:
            if real == 0.0 and imag == 0.0:
                _fail_zero_power()
            real, imag = _quotient(1.0, 0.0, real, imag, False)
        return _finite_power(real, imag)
    if a != 0.0 or b != 0.0:
        return polar_power(a, b, c, d)
    if d != 0.0 or c < 0.0:
        _fail_zero_power()
    return make_complex(0.0, 0.0)


@inline
def _parts(number: Any) -> tuple[float, float]:
    return (number._real, number._imag) if isinstance(number, complex) else (operand(number), 0.0)


@inline
def _is_scalar(number: Any) -> bool:
    """Whether it takes part in arithmetic without an imaginary zero."""
    return COMPLEX_FOLLOWS_C99 and not isinstance(number, complex)


def _part_text(value: float) -> str:
    return float_repr(value).removesuffix(".0")


class complex:
    __unsupported__ = "__getnewargs__ from_number"

    @inline
    def __new__(
        cls, first: Any = MISSING, second: Any = MISSING, /, *, real: Any = MISSING, imag: Any = MISSING
    ) -> Any:
        if (first is not MISSING and real is not MISSING) or (second is not MISSING and imag is not MISSING):
            unsupported("`complex` with an argument that is given twice")
        number = allocate(cls)
        number._real, number._imag = complex_parts(
            first if first is not MISSING else 0.0 if real is MISSING else real,
            imag if second is MISSING else second,
            second is MISSING and imag is MISSING and (real is MISSING or not COMPLEX_PARSES_ONLY_POSITIONAL),
        )
        return number

    @property
    def real(self) -> float:
        return self._real

    @property
    def imag(self) -> float:
        return self._imag

    def __add__(self, other: Any, /) -> Any:
        if not isinstance(other, (complex, float, int)):
            return NotImplemented
        real, imag = _parts(other)
        return make_complex(self._real + real, self._imag if _is_scalar(other) else self._imag + imag)

    def __radd__(self, other: Any, /) -> Any:
        return complex.__add__(self, other)

    def __sub__(self, other: Any, /) -> Any:
        if not isinstance(other, (complex, float, int)):
            return NotImplemented
        real, imag = _parts(other)
        return make_complex(self._real - real, self._imag - imag)

    def __rsub__(self, other: Any, /) -> Any:
        if not isinstance(other, (complex, float, int)):
            return NotImplemented
        real, imag = _parts(other)
        return make_complex(real - self._real, -self._imag if _is_scalar(other) else imag - self._imag)

    def __mul__(self, other: Any, /) -> Any:
        if not isinstance(other, (complex, float, int)):
            return NotImplemented
        real, imag = _parts(other)
        if _is_scalar(other):
            return make_complex(self._real * real, self._imag * real)
        real, imag = _product(self._real, self._imag, real, imag)
        return make_complex(real, imag)

    def __rmul__(self, other: Any, /) -> Any:
        return complex.__mul__(self, other)

    def __truediv__(self, other: Any, /) -> Any:
        if not isinstance(other, (complex, float, int)):
            return NotImplemented
        real, imag = _parts(other)
        if _is_scalar(other):
            return make_complex(self._real / real, self._imag / real)
        real, imag = _quotient(self._real, self._imag, real, imag, False)
        return make_complex(real, imag)

    def __rtruediv__(self, other: Any, /) -> Any:
        if not isinstance(other, (complex, float, int)):
            return NotImplemented
        real, imag = _parts(other)
        real, imag = _quotient(real, imag, self._real, self._imag, _is_scalar(other))
        return make_complex(real, imag)

    def __pow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _power(self, other, modulus) if isinstance(other, (complex, float, int)) else NotImplemented

    def __rpow__(self, other: Any, modulus: Any = None, /) -> Any:
        return _power(other, self, modulus) if isinstance(other, (complex, float, int)) else NotImplemented

    def __neg__(self) -> Any:
        return make_complex(-self._real, -self._imag)

    def __pos__(self) -> Any:
        return make_complex(self._real, self._imag)

    def __complex__(self) -> Any:
        return make_complex(self._real, self._imag)

    def conjugate(self) -> Any:
        return make_complex(self._real, -self._imag)

    def __abs__(self) -> float:
        size = c_hypot(self._real, self._imag)
        if is_infinite(size) and is_finite(self._real) and is_finite(self._imag):
            fail(OVERFLOW_ERROR, "absolute value too large")
        return size

    def __bool__(self) -> bool:
        return self._real != 0.0 or self._imag != 0.0

    def __eq__(self, other: Any, /) -> Any:
        if isinstance(other, complex):
            return self._real == other._real and self._imag == other._imag
        if isinstance(other, (float, int)):
            return self._imag == 0.0 and self._real == plain(other)
        return NotImplemented

    def __ne__(self, other: Any, /) -> Any:
        return not complex.__eq__(self, other) if isinstance(other, (complex, float, int)) else NotImplemented

    def __hash_word__(self) -> Word:
        combined = float_hash(self._real) + float_hash(self._imag) * 1_000_003
        return combined - word(combined == -1)

    def __hash__(self) -> int:
        return word_to_int(self.__hash_word__())

    def __repr__(self) -> str:
        imag = _part_text(self._imag)
        if float_to_bits(self._real) == 0:
            return concat(imag, "j")
        return concat("(", _part_text(self._real), "" if imag.startswith("-") else "+", imag, "j)")

    def __format__(self, spec: Any, /) -> str:
        return format_builtin(self, checked_spec(spec))
