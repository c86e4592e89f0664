"""`math`."""

from typing import Any, NoReturn

from _intrinsics import (
    MISSING,
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    call_special,
    cold,
    extern,
    fail,
    has_method,
    inline,
    int_clamp,
    int_is_small,
    isinstance,
    plain,
    small_to_int,
    type_name,
    unsupported,
    word,
)
from _machine import (
    INFINITY,
    c_ldexp,
    ceiling_to_int,
    float_abs,
    float_copysign,
    float_exponent,
    float_floor,
    float_sqrt,
    float_trunc,
    floor_to_int,
    int_scaled,
    is_finite,
    is_infinite,
    is_nan,
    not_a_number,
    word_to_float,
)
from _math_integers import comb, factorial, gcd, isqrt, lcm, perm
from _math_sums import dist, fsum, hypot, prod
from _numbers import to_float
from _powers import c_pow
from _text import concat
from _versions import MATH_ERRORS_NAME_DOMAIN

__all__ = [
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atan",
    "atan2",
    "atanh",
    "cbrt",
    "ceil",
    "comb",
    "copysign",
    "cos",
    "cosh",
    "degrees",
    "dist",
    "e",
    "erf",
    "erfc",
    "exp",
    "exp2",
    "expm1",
    "fabs",
    "factorial",
    "floor",
    "fmod",
    "frexp",
    "fsum",
    "gamma",
    "gcd",
    "hypot",
    "inf",
    "isclose",
    "isfinite",
    "isinf",
    "isnan",
    "isqrt",
    "lcm",
    "ldexp",
    "lgamma",
    "log",
    "log1p",
    "log2",
    "log10",
    "modf",
    "nan",
    "nextafter",
    "perm",
    "pi",
    "pow",
    "prod",
    "radians",
    "remainder",
    "sin",
    "sinh",
    "sqrt",
    "tan",
    "tanh",
    "tau",
    "trunc",
    "ulp",
]

e = 2.718281828459045
pi = 3.141592653589793
tau = 6.283185307179586
inf = 1e999
nan = not_a_number()


@extern(pure=True)
def c_acos(x: float) -> float: ...
@extern(pure=True)
def c_acosh(x: float) -> float: ...
@extern(pure=True)
def c_asin(x: float) -> float: ...
@extern(pure=True)
def c_asinh(x: float) -> float: ...
@extern(pure=True)
def c_atan(x: float) -> float: ...
@extern(pure=True)
def c_atanh(x: float) -> float: ...
@extern(pure=True)
def c_cbrt(x: float) -> float: ...
@extern(pure=True)
def c_cos(x: float) -> float: ...
@extern(pure=True)
def c_cosh(x: float) -> float: ...
@extern(pure=True)
def c_erf(x: float) -> float: ...
@extern(pure=True)
def c_erfc(x: float) -> float: ...
@extern(pure=True)
def c_exp(x: float) -> float: ...
@extern(pure=True)
def c_exp2(x: float) -> float: ...
@extern(pure=True)
def c_expm1(x: float) -> float: ...
@extern(pure=True)
def c_log(x: float) -> float: ...
@extern(pure=True)
def c_log10(x: float) -> float: ...
@extern(pure=True)
def c_log1p(x: float) -> float: ...
@extern(pure=True)
def c_log2(x: float) -> float: ...
@extern(pure=True)
def c_sin(x: float) -> float: ...
@extern(pure=True)
def c_sinh(x: float) -> float: ...
@extern(pure=True)
def c_tan(x: float) -> float: ...
@extern(pure=True)
def c_tanh(x: float) -> float: ...
@extern(pure=True)
def c_atan2(y: float, x: float) -> float: ...
@extern(pure=True)
def c_fmod(x: float, y: float) -> float: ...
@extern(pure=True)
def c_nextafter(x: float, y: float) -> float: ...
@extern(pure=True)
def c_remainder(x: float, y: float) -> float: ...
@extern(pure=True)
def float_gamma(x: float) -> float: ...
@extern(pure=True)
def float_log_gamma(x: float) -> float: ...


@cold
def _fail_domain(expected: str, value: float) -> NoReturn:
    if MATH_ERRORS_NAME_DOMAIN:
        fail(VALUE_ERROR, concat("expected ", expected, ", got ", value.__repr__()))
    fail(VALUE_ERROR, "math domain error")


@inline
def _in_range(result: float, argument: float) -> float:
    if is_infinite(result) and is_finite(argument):
        fail(OVERFLOW_ERROR, "math range error")
    return result


@inline
def _angle(x: Any) -> float:
    value = to_float(x)
    if is_infinite(value):
        _fail_domain("a finite input", value)
    return value


def _within_one(x: Any) -> float:
    value = to_float(x)
    if float_abs(value) > 1.0:
        _fail_domain("a number in range from -1 up to 1", value)
    return value


@inline
def sqrt(x: Any, /) -> float:
    value = to_float(x)
    if value < 0.0:
        _fail_domain("a nonnegative input", value)
    return float_sqrt(value)


def sin(x: Any, /) -> float:
    return c_sin(_angle(x))


def cos(x: Any, /) -> float:
    return c_cos(_angle(x))


def tan(x: Any, /) -> float:
    return c_tan(_angle(x))


def asin(x: Any, /) -> float:
    return c_asin(_within_one(x))


def acos(x: Any, /) -> float:
    return c_acos(_within_one(x))


def atan(x: Any, /) -> float:
    return c_atan(to_float(x))


def asinh(x: Any, /) -> float:
    return c_asinh(to_float(x))


def tanh(x: Any, /) -> float:
    return c_tanh(to_float(x))


def cbrt(x: Any, /) -> float:
    return c_cbrt(to_float(x))


def erf(x: Any, /) -> float:
    return c_erf(to_float(x))


def erfc(x: Any, /) -> float:
    return c_erfc(to_float(x))


def fabs(x: Any, /) -> float:
    return float_abs(to_float(x))


def exp(x: Any, /) -> float:
    value = to_float(x)
    return _in_range(c_exp(value), value)


def exp2(x: Any, /) -> float:
    value = to_float(x)
    return _in_range(c_exp2(value), value)


def expm1(x: Any, /) -> float:
    value = to_float(x)
    return _in_range(c_expm1(value), value)


def sinh(x: Any, /) -> float:
    value = to_float(x)
    return _in_range(c_sinh(value), value)


def cosh(x: Any, /) -> float:
    value = to_float(x)
    return _in_range(c_cosh(value), value)


def acosh(x: Any, /) -> float:
    value = to_float(x)
    if value < 1.0:
        _fail_domain("argument value not less than 1", value)
    return c_acosh(value)


def atanh(x: Any, /) -> float:
    value = to_float(x)
    if float_abs(value) >= 1.0:
        _fail_domain("a number between -1 and 1", value)
    return c_atanh(value)


def atan2(y: Any, x: Any, /) -> float:
    return c_atan2(to_float(y), to_float(x))


@inline
def _split_for_log(x: Any) -> tuple[float, int]:
    """A positive float and a power of two, which is zero unless `x` is an int too large for a float."""
    if not isinstance(x, int):
        value = to_float(x)
        if value <= 0.0:
            _fail_domain("a positive input", value)
        return value, 0
    number = plain(x)
    if number <= 0:
        fail(VALUE_ERROR, "expected a positive input" if MATH_ERRORS_NAME_DOMAIN else "math domain error")
    value = word_to_float(word(number)) if int_is_small(number) else int_scaled(number, 0)
    if value < INFINITY:
        return value, 0
    twos = number.bit_length()
    value = int_scaled(number, int_clamp(0 - twos))
    return (value, twos) if value < 1.0 else (0.5, twos + 1)


def log(x: Any, base: Any = MISSING, /) -> float:
    if base is not MISSING:
        return _natural_log(x) / _natural_log(base)
    return _natural_log(x)


def _natural_log(x: Any) -> float:
    value, twos = _split_for_log(x)
    return c_log(value) + c_log(2.0) * twos if twos else c_log(value)


def log2(x: Any, /) -> float:
    value, twos = _split_for_log(x)
    return c_log2(value) + twos if twos else c_log2(value)


def log10(x: Any, /) -> float:
    value, twos = _split_for_log(x)
    return c_log10(value) + c_log10(2.0) * twos if twos else c_log10(value)


def log1p(x: Any, /) -> float:
    value = to_float(x)
    if value <= -1.0:
        _fail_domain("argument value > -1", value)
    return c_log1p(value)


def pow(x: Any, y: Any, /) -> float:
    base, exponent = to_float(x), to_float(y)
    result = c_pow(base, exponent)
    if not is_finite(result) and is_finite(base) and is_finite(exponent):
        if is_nan(result) or base == 0.0:
            fail(VALUE_ERROR, "math domain error")
        fail(OVERFLOW_ERROR, "math range error")
    return result


def _check_pole(value: float) -> None:
    if value <= 0.0 and float_floor(value) == value:
        _fail_domain("a noninteger or positive integer", value)


def gamma(x: Any, /) -> float:
    value = to_float(x)
    _check_pole(value)
    return _in_range(float_gamma(value), value) if is_finite(value) else value


def lgamma(x: Any, /) -> float:
    value = to_float(x)
    if not is_finite(value):
        return float_abs(value)
    _check_pole(value)
    return _in_range(float_log_gamma(value), value)


def _defined(result: float, left: float, right: float) -> float:
    if is_nan(result) and not is_nan(left) and not is_nan(right):
        fail(VALUE_ERROR, "math domain error")
    return result


def fmod(x: Any, y: Any, /) -> float:
    dividend, divisor = to_float(x), to_float(y)
    return _defined(c_fmod(dividend, divisor), dividend, divisor)


def remainder(x: Any, y: Any, /) -> float:
    dividend, divisor = to_float(x), to_float(y)
    return _defined(c_remainder(dividend, divisor), dividend, divisor)


@inline
def floor(x: Any, /) -> Any:
    return call_special(x, "__floor__") if has_method(x, "__floor__") else floor_to_int(to_float(x))


@inline
def ceil(x: Any, /) -> Any:
    return call_special(x, "__ceil__") if has_method(x, "__ceil__") else ceiling_to_int(to_float(x))


@inline
def trunc(x: Any, /) -> Any:
    if has_method(x, "__trunc__"):
        return call_special(x, "__trunc__")
    fail(TYPE_ERROR, concat("type ", type_name(x), " doesn't define __trunc__ method"))


def modf(x: Any, /) -> tuple[float, float]:
    value = to_float(x)
    whole = float_trunc(value)
    return float_copysign(0.0 if is_infinite(value) else value - whole, value), whole


def frexp(x: Any, /) -> tuple[float, int]:
    value = to_float(x)
    exponent = float_exponent(value)
    return c_ldexp(value, 0 - exponent), small_to_int(exponent)


def ldexp(x: Any, i: Any, /) -> float:
    value = to_float(x)
    if not isinstance(i, int):
        fail(TYPE_ERROR, "Expected an int as second argument to ldexp.")
    return _in_range(c_ldexp(value, int_clamp(i)), value)


def nextafter(x: Any, y: Any, /, *, steps: Any = MISSING) -> float:
    if steps is not MISSING:
        unsupported("`math.nextafter` with `steps`")
    return c_nextafter(to_float(x), to_float(y))


def ulp(x: Any, /) -> float:
    size = float_abs(to_float(x))
    if not is_finite(size):
        return size
    above = c_nextafter(size, INFINITY)
    return above - size if above < INFINITY else size - c_nextafter(size, 0.0)


def copysign(x: Any, y: Any, /) -> float:
    return float_copysign(to_float(x), to_float(y))


def degrees(x: Any, /) -> float:
    return to_float(x) * 57.29577951308232


def radians(x: Any, /) -> float:
    return to_float(x) * 0.017453292519943295


def isfinite(x: Any, /) -> bool:
    return is_finite(to_float(x))


def isinf(x: Any, /) -> bool:
    return is_infinite(to_float(x))


def isnan(x: Any, /) -> bool:
    return is_nan(to_float(x))


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    left, right, relative, absolute = to_float(a), to_float(b), to_float(rel_tol), to_float(abs_tol)
    if relative < 0.0 or absolute < 0.0:
        fail(VALUE_ERROR, "tolerances must be non-negative")
    if left == right or is_infinite(left) or is_infinite(right):
        return left == right
    gap = float_abs(right - left)
    return gap <= float_abs(relative * right) or gap <= float_abs(relative * left) or gap <= absolute
