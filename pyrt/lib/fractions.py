"""`fractions`."""

from abc import ABCMeta
from typing import Any, NoReturn

from _int import int_divide_nearest, int_hash
from _intrinsics import (
    TYPE_ERROR,
    VALUE_ERROR,
    ZERO_DIVISION_ERROR,
    Const,
    Word,
    allocate,
    cold,
    fail,
    has_method,
    isinstance,
    plain,
    small_to_int,
    type_name,
    type_of,
    unsupported,
    word,
)
from _machine import int_floordiv, is_finite
from _math_integers import int_gcd
from _powers import natural_power
from _versions import (
    FRACTION_HAS_FORMATS,
    FRACTION_POWER_DECLINES_OTHERS,
    FRACTION_TAKES_ANY_RATIO,
    FRACTION_TAKES_D_FOR_DIGIT,
    FRACTION_TAKES_SPACED_SLASH,
    FRACTION_ZERO_DIVISION_KEEPS_SIGN,
    INT_HAS_IS_INTEGER,
)

__all__ = ["Fraction"]

_HASH_MODULUS = 0x1FFF_FFFF_FFFF_FFFF
_HASH_OF_INFINITY = 314159


def _coprime(top: int, bottom: int) -> Any:
    """The terms are already the lowest, and the bottom one is positive."""
    fraction = allocate(Fraction)
    fraction._top = top
    fraction._bottom = bottom
    return fraction


def _lowest_terms(top: int, bottom: int) -> tuple[int, int]:
    if bottom == 0:
        _fail_zero(top)
    common = int_gcd(top, bottom) if bottom > 0 else -int_gcd(top, bottom)
    return int_floordiv(top, common), int_floordiv(bottom, common)


def _reduced(top: int, bottom: int) -> Any:
    top, bottom = _lowest_terms(top, bottom)
    return _coprime(top, bottom)


@cold
def _fail_zero(top: int) -> NoReturn:
    fail(ZERO_DIVISION_ERROR, f"Fraction({top}, 0)")


def _terms(number: Any) -> tuple[int, int]:
    return (number._top, number._bottom) if isinstance(number, Fraction) else (plain(number), 1)


def _sum(a: int, b: int, c: int, d: int) -> Any:
    """Knuth's way, which takes divisors of the smallest numbers possible."""
    shared = int_gcd(b, d)
    if shared == 1:
        return _coprime(a * d + c * b, b * d)
    b = int_floordiv(b, shared)
    top = a * int_floordiv(d, shared) + c * b
    common = int_gcd(top, shared)
    return _coprime(int_floordiv(top, common), b * int_floordiv(d, common))


def _product(a: int, b: int, c: int, d: int) -> Any:
    outer, inner = int_gcd(a, d), int_gcd(b, c)
    top = int_floordiv(a, outer) * int_floordiv(c, inner)
    return _coprime(top, int_floordiv(b, inner) * int_floordiv(d, outer))


def _add(left: Any, right: Any) -> Any:
    (a, b), (c, d) = _terms(left), _terms(right)
    return _sum(a, b, c, d)


def _subtract(left: Any, right: Any) -> Any:
    (a, b), (c, d) = _terms(left), _terms(right)
    return _sum(a, b, -c, d)


def _multiply(left: Any, right: Any) -> Any:
    (a, b), (c, d) = _terms(left), _terms(right)
    return _product(a, b, c, d)


def _divide(left: Any, right: Any) -> Any:
    (a, b), (c, d) = _terms(left), _terms(right)
    if c == 0:
        _fail_zero((a > 0) - (a < 0) if FRACTION_ZERO_DIVISION_KEEPS_SIGN else 1)
    return _product(a, b, d, c) if c > 0 else _product(a, b, -d, -c)


def _floor_divide(left: Any, right: Any) -> int:
    (a, b), (c, d) = _terms(left), _terms(right)
    return a * d // (b * c)


def _modulo(left: Any, right: Any) -> Any:
    (a, b), (c, d) = _terms(left), _terms(right)
    return _reduced(a * d % (b * c), b * d)


def _divide_with_remainder(left: Any, right: Any) -> tuple[int, Any]:
    return _floor_divide(left, right), _modulo(left, right)


def _inexact(fraction: Any, like: Any) -> Any:
    return float(fraction) if isinstance(like, float) else complex(fraction)


def _difference(fraction: Any, other: Any) -> Any:
    """A number with the sign of `fraction - other`."""
    if isinstance(other, float) and not is_finite(other):
        return -plain(other)
    top, bottom = other.as_integer_ratio() if isinstance(other, float) else _terms(other)
    return fraction._top * bottom - top * fraction._bottom


def _whole_power(base: Any, exponent: int) -> Any:
    top, bottom = _terms(base)
    if exponent < 0:
        if top == 0:
            _fail_zero(1)
        top, bottom = (bottom, top) if top > 0 else (-bottom, -top)
    return _coprime(natural_power(top, abs(exponent)), natural_power(bottom, abs(exponent)))


def _is_number(text: str) -> bool:
    for group in text.split("_"):
        if not group.isdecimal():
            return False
    return True


def _unsigned(text: str) -> str:
    return text[1:] if text.startswith(("+", "-")) else text


def _parse(original: str) -> tuple[int, int]:
    text = original.strip()
    sign = -1 if text.startswith("-") else 1
    top, slash, bottom = _unsigned(text).partition("/")
    if slash:
        if FRACTION_TAKES_SPACED_SLASH:
            top, bottom = top.rstrip(), bottom.lstrip()
        if _is_number(top) and _is_number(bottom):
            return _lowest_terms(sign * int(top), int(bottom))
    else:
        number, letter, power = top.replace("E", "e").partition("e")
        whole, _, decimals = number.partition(".")
        if FRACTION_TAKES_D_FOR_DIGIT and decimals and not decimals.strip("dD") and _is_number(whole):
            if not letter or _is_number(_unsigned(power)):
                int(decimals)
        digits = f"{whole}_{decimals}" if whole and decimals else whole + decimals
        if _is_number(digits) and (not letter or _is_number(_unsigned(power))):
            places = len(decimals.replace("_", "")) - (int(power) if letter else 0)
            scale = natural_power(10, abs(places))
            return _lowest_terms(sign * int(digits), scale) if places > 0 else (sign * int(digits) * scale, 1)
    fail(VALUE_ERROR, f"Invalid literal for Fraction: {original!r}")


def _terms_of_argument(value: Any) -> tuple[int, int]:
    if isinstance(value, (Fraction, int)):
        return _terms(value)
    if isinstance(value, float) or (FRACTION_TAKES_ANY_RATIO and has_method(value, "as_integer_ratio")):
        return value.as_integer_ratio()
    if isinstance(value, str):
        return _parse(plain(value))
    extra = " or have the as_integer_ratio() method" if FRACTION_TAKES_ANY_RATIO else ""
    fail(TYPE_ERROR, f"argument should be a string or a Rational instance{extra}")


class Fraction(metaclass=ABCMeta):
    __unsupported__ = "__mro__ __reduce__ _denominator _numerator from_decimal from_number"

    def __new__(cls, numerator: Any = 0, denominator: Any = None) -> Any:
        fraction = allocate(cls)
        if denominator is None:
            fraction._top, fraction._bottom = _terms_of_argument(numerator)
        elif isinstance(numerator, (Fraction, int)) and isinstance(denominator, (Fraction, int)):
            (a, b), (c, d) = _terms(numerator), _terms(denominator)
            fraction._top, fraction._bottom = _lowest_terms(a * d, b * c)
        else:
            fail(TYPE_ERROR, "both arguments should be Rational instances")
        return fraction

    @classmethod
    def from_float(cls, f: Any) -> Any:
        if not isinstance(f, (int, float)):
            fail(
                TYPE_ERROR,
                f"{cls.__name__}.from_float() only takes floats, not {f!r} ({type_of(f).__name__})",
            )
        return cls(f)

    @property
    def numerator(self) -> int:
        return self._top

    @property
    def denominator(self) -> int:
        return self._bottom

    @property
    def real(self) -> Any:
        return +self

    @property
    def imag(self) -> int:
        return 0

    def conjugate(self) -> Any:
        return +self

    def as_integer_ratio(self) -> tuple[int, int]:
        return self._top, self._bottom

    if INT_HAS_IS_INTEGER:

        def is_integer(self) -> bool:
            return self._bottom == 1

    def limit_denominator(self, max_denominator: Any = 1_000_000) -> Any:
        """The nearer of the last convergent that is allowed, and the best step from it towards the next."""
        if isinstance(max_denominator, (float, Fraction)):
            unsupported("`limit_denominator` with a limit that is not an int")
        if max_denominator < 1:
            fail(VALUE_ERROR, "max_denominator should be at least 1")
        if self._bottom <= max_denominator:
            return +self
        earlier, latest = (0, 1), (1, 0)
        rest, divisor = self._top, self._bottom
        while earlier[1] + rest // divisor * latest[1] <= max_denominator:
            term = rest // divisor
            earlier, latest = latest, (earlier[0] + term * latest[0], earlier[1] + term * latest[1])
            rest, divisor = divisor, rest - term * divisor
        steps = (max_denominator - earlier[1]) // latest[1]
        stepped = Fraction(earlier[0] + steps * latest[0], earlier[1] + steps * latest[1])
        convergent = _coprime(latest[0], latest[1])
        return convergent if abs(convergent - self) <= abs(stepped - self) else stepped

    def __add__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _add(self, other)
        return _inexact(self, other) + other if isinstance(other, (float, complex)) else NotImplemented

    def __radd__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _add(other, self)
        return other + _inexact(self, other) if isinstance(other, (float, complex)) else NotImplemented

    def __sub__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _subtract(self, other)
        return _inexact(self, other) - other if isinstance(other, (float, complex)) else NotImplemented

    def __rsub__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _subtract(other, self)
        return other - _inexact(self, other) if isinstance(other, (float, complex)) else NotImplemented

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _multiply(self, other)
        return _inexact(self, other) * other if isinstance(other, (float, complex)) else NotImplemented

    def __rmul__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _multiply(other, self)
        return other * _inexact(self, other) if isinstance(other, (float, complex)) else NotImplemented

    def __truediv__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _divide(self, other)
        return _inexact(self, other) / other if isinstance(other, (float, complex)) else NotImplemented

    def __rtruediv__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _divide(other, self)
        return other / _inexact(self, other) if isinstance(other, (float, complex)) else NotImplemented

    def __floordiv__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _floor_divide(self, other)
        return float(self) // other if isinstance(other, float) else NotImplemented

    def __rfloordiv__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _floor_divide(other, self)
        return other // float(self) if isinstance(other, float) else NotImplemented

    def __mod__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _modulo(self, other)
        return float(self) % other if isinstance(other, float) else NotImplemented

    def __rmod__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _modulo(other, self)
        return other % float(self) if isinstance(other, float) else NotImplemented

    def __divmod__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _divide_with_remainder(self, other)
        return divmod(float(self), other) if isinstance(other, float) else NotImplemented

    def __rdivmod__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _divide_with_remainder(other, self)
        return divmod(other, float(self)) if isinstance(other, float) else NotImplemented

    def __lt__(self, other: Any) -> Any:
        return _difference(self, other) < 0 if isinstance(other, (Fraction, int, float)) else NotImplemented

    def __le__(self, other: Any) -> Any:
        return _difference(self, other) <= 0 if isinstance(other, (Fraction, int, float)) else NotImplemented

    def __gt__(self, other: Any) -> Any:
        return _difference(self, other) > 0 if isinstance(other, (Fraction, int, float)) else NotImplemented

    def __ge__(self, other: Any) -> Any:
        return _difference(self, other) >= 0 if isinstance(other, (Fraction, int, float)) else NotImplemented

    def __eq__(self, other: Any) -> Any:
        if isinstance(other, (Fraction, int)):
            return _terms(self) == _terms(other)
        if isinstance(other, complex) and other.imag == 0.0:
            return _difference(self, other.real) == 0
        return _difference(self, other) == 0 if isinstance(other, float) else NotImplemented

    def __pow__(self, other: Const) -> Any:
        if isinstance(other, int):
            return _whole_power(self, plain(other))
        if isinstance(other, Fraction):
            return _whole_power(self, other._top) if other._bottom == 1 else float(self) ** float(other)
        if FRACTION_POWER_DECLINES_OTHERS and not isinstance(other, (float, complex)):
            return NotImplemented
        return float(self) ** other

    def __rpow__(self, other: Const) -> Any:
        if self._bottom != 1:
            return other ** float(self)
        if self._top < 0 and isinstance(other, (Fraction, int)):
            return _whole_power(other, self._top)
        return other**self._top

    def __pos__(self) -> Any:
        return _coprime(self._top, self._bottom)

    def __neg__(self) -> Any:
        return _coprime(-self._top, self._bottom)

    def __abs__(self) -> Any:
        return _coprime(abs(self._top), self._bottom)

    def __bool__(self) -> bool:
        return self._top != 0

    def __float__(self) -> float:
        return self._top / self._bottom

    def __complex__(self) -> Any:
        return complex(float(self))

    def __int__(self) -> int:
        return self.__trunc__()

    def __trunc__(self) -> int:
        return self.__ceil__() if self._top < 0 else self.__floor__()

    def __floor__(self) -> int:
        return int_floordiv(self._top, self._bottom)

    def __ceil__(self) -> int:
        return -int_floordiv(-self._top, self._bottom)

    def __round__(self, ndigits: Any = None) -> Any:
        if ndigits is None:
            return int_divide_nearest(self._top, self._bottom)
        scale = natural_power(10, abs(ndigits))
        if ndigits > 0:
            return _reduced(int_divide_nearest(self._top * scale, self._bottom), scale)
        return _coprime(int_divide_nearest(self._top, self._bottom * scale) * scale, 1)

    def __hash_word__(self) -> Word:
        if self._bottom % _HASH_MODULUS == 0:
            return word(_HASH_OF_INFINITY if self._top > 0 else -_HASH_OF_INFINITY)
        return int_hash(self._top * pow(self._bottom, -1, _HASH_MODULUS))

    def __hash__(self) -> int:
        return small_to_int(self.__hash_word__())

    def __repr__(self) -> str:
        return f"{self.__class__.__name__}({self._top}, {self._bottom})"

    def __str__(self) -> str:
        return f"{self._top}" if self._bottom == 1 else f"{self._top}/{self._bottom}"

    def __format__(self, spec: Const, /) -> str:
        if spec == "":
            return str(self)
        if FRACTION_HAS_FORMATS:
            unsupported("formatting a `Fraction` with a specification")
        fail(TYPE_ERROR, f"unsupported format string passed to {type_name(self)}.__format__")

    def __copy__(self) -> Any:
        return self

    def __deepcopy__(self, memo: Any) -> Any:
        return self
