"""`cmath`, but for the tangents and the inverse trigonometric functions."""

from math import c_atan2, c_cos, c_cosh, c_exp, c_log, c_log1p, c_sin, c_sinh, e, inf, nan, pi, tau
from typing import Any

from _complex import c_hypot, make_complex
from _complex_conversions import through_complex_method
from _intrinsics import MISSING, OVERFLOW_ERROR, VALUE_ERROR, fail, isinstance, unsupported
from _machine import (
    INFINITY,
    c_ldexp,
    float_abs,
    float_copysign,
    float_sqrt,
    is_finite,
    is_infinite,
    is_nan,
    not_a_number,
)
from _numbers import to_float

__all__ = [
    "cos",
    "cosh",
    "e",
    "exp",
    "inf",
    "infj",
    "isclose",
    "isfinite",
    "isinf",
    "isnan",
    "log",
    "log10",
    "nan",
    "nanj",
    "phase",
    "pi",
    "polar",
    "rect",
    "sin",
    "sinh",
    "sqrt",
    "tau",
]

infj = make_complex(0.0, INFINITY)
nanj = make_complex(0.0, not_a_number())

_LEAST_NORMAL = 2.2250738585072014e-308
# A quarter of the greatest float, and its logarithm.
_LARGE = 4.4942328371557893e307
_LOG_LARGE = 708.3964185322641
_LOG_TWO = 0.6931471805599453
_LOG_TEN = 2.302585092994046


def _parts(z: Any) -> tuple[float, float]:
    number = through_complex_method(z)
    return (number._real, number._imag) if isinstance(number, complex) else (to_float(number), 0.0)


def isfinite(z: Any, /) -> bool:
    x, y = _parts(z)
    return is_finite(x) and is_finite(y)


def isinf(z: Any, /) -> bool:
    x, y = _parts(z)
    return is_infinite(x) or is_infinite(y)


def isnan(z: Any, /) -> bool:
    x, y = _parts(z)
    return is_nan(x) or is_nan(y)


def isclose(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0.0) -> bool:
    (x, y), (u, v), relative, absolute = _parts(a), _parts(b), to_float(rel_tol), to_float(abs_tol)
    if relative < 0.0 or absolute < 0.0:
        fail(VALUE_ERROR, "tolerances must be non-negative")
    if x == u and y == v:
        return True
    if is_infinite(x) or is_infinite(y) or is_infinite(u) or is_infinite(v):
        return False
    gap = c_hypot(x - u, y - v)
    return gap <= relative * c_hypot(u, v) or gap <= relative * c_hypot(x, y) or gap <= absolute


def phase(z: Any, /) -> float:
    x, y = _parts(z)
    return c_atan2(y, x)


def polar(z: Any, /) -> tuple[float, float]:
    x, y = _parts(z)
    radius = c_hypot(x, y)
    if is_infinite(radius) and is_finite(x) and is_finite(y):
        fail(OVERFLOW_ERROR, "math range error")
    return radius, c_atan2(y, x)


def rect(r: Any, phi: Any, /) -> Any:
    radius, angle = to_float(r), to_float(phi)
    if angle == 0.0:
        return make_complex(radius, 0.0 if is_nan(radius) else angle * float_copysign(1.0, radius))
    if is_finite(angle) or is_nan(radius):
        return make_complex(radius * c_cos(angle), radius * c_sin(angle))
    if radius == 0.0:
        return make_complex(0.0, 0.0)
    if is_infinite(angle):
        fail(VALUE_ERROR, "math domain error")
    return make_complex(INFINITY if is_infinite(radius) else nan, nan)


def exp(z: Any, /) -> Any:
    x, y = _parts(z)
    if not (is_finite(x) and is_finite(y)):
        return (
            make_complex(x, y) if is_nan(x) and y == 0.0 else rect(c_exp(x) if not is_finite(x) else 1.0, y)
        )
    radius, rest = (c_exp(x - 1.0), e) if x > _LOG_LARGE else (c_exp(x), 1.0)
    real, imag = radius * c_cos(y) * rest, radius * c_sin(y) * rest
    if is_infinite(real) or is_infinite(imag):
        fail(OVERFLOW_ERROR, "math range error")
    return make_complex(real, imag)


def sqrt(z: Any, /) -> Any:
    """Kahan's formula, scaled so that it neither overflows nor loses bits."""
    x, y = _parts(z)
    if is_infinite(y):
        return make_complex(INFINITY, y)
    if x == 0.0 and y == 0.0:
        return make_complex(0.0, y)
    width, height = float_abs(x), float_abs(y)
    if width < _LEAST_NORMAL and height < _LEAST_NORMAL:
        width = c_ldexp(width, 53)
        larger = c_ldexp(float_sqrt(width + c_hypot(width, c_ldexp(height, 53))), -27)
    else:
        larger = 2.0 * float_sqrt(width / 8.0 + c_hypot(width / 8.0, height / 8.0))
    smaller = height / (2.0 * larger)
    if x >= 0.0:
        return make_complex(larger, float_copysign(smaller, y))
    return make_complex(smaller, larger if is_nan(y) else float_copysign(larger, y))


def _log_of_size(x: float, y: float) -> float:
    longer, shorter = max(float_abs(x), float_abs(y)), min(float_abs(x), float_abs(y))
    size = c_hypot(x, y)
    if size == 0.0:
        fail(VALUE_ERROR, "math domain error")
    if is_nan(x) or is_nan(y):
        return size
    if longer > _LARGE:
        return c_log(c_hypot(x / 2.0, y / 2.0)) + _LOG_TWO
    if longer < _LEAST_NORMAL:
        return c_log(c_hypot(c_ldexp(x, 53), c_ldexp(y, 53))) - 53.0 * _LOG_TWO
    if 0.71 <= size <= 1.73:
        return c_log1p((longer - 1.0) * (longer + 1.0) + shorter * shorter) / 2.0
    return c_log(size)


def log(z: Any, base: Any = MISSING, /) -> Any:
    if base is not MISSING:
        unsupported("`cmath.log` with a base")
    x, y = _parts(z)
    return make_complex(_log_of_size(x, y), c_atan2(y, x))


def log10(z: Any, /) -> Any:
    x, y = _parts(z)
    return make_complex(_log_of_size(x, y) / _LOG_TEN, c_atan2(y, x) / _LOG_TEN)


def _hyperbolic(x: float, y: float, is_sine: bool) -> tuple[float, float]:
    if is_infinite(y) and not is_nan(x):
        fail(VALUE_ERROR, "math domain error")
    if not is_finite(y):
        if x == 0.0:
            return (0.0, nan) if is_sine else (nan, 0.0)
        return INFINITY if is_infinite(x) else nan, nan
    if y == 0.0 and not is_finite(x):
        return (x, y) if is_sine else (float_abs(x), 0.0 if is_nan(x) else y * float_copysign(1.0, x))
    reduced, rest = (x - float_copysign(1.0, x), e) if float_abs(x) > _LOG_LARGE else (x, 1.0)
    odd, even = c_sinh(reduced), c_cosh(reduced)
    real, imag = c_cos(y) * (odd if is_sine else even) * rest, c_sin(y) * (even if is_sine else odd) * rest
    if is_finite(x) and (is_infinite(real) or is_infinite(imag)):
        fail(OVERFLOW_ERROR, "math range error")
    return real, imag


def sinh(z: Any, /) -> Any:
    x, y = _parts(z)
    return make_complex(*_hyperbolic(x, y, True))


def cosh(z: Any, /) -> Any:
    x, y = _parts(z)
    return make_complex(*_hyperbolic(x, y, False))


def sin(z: Any, /) -> Any:
    x, y = _parts(z)
    real, imag = _hyperbolic(-y, x, True)
    return make_complex(imag, -real)


def cos(z: Any, /) -> Any:
    x, y = _parts(z)
    return make_complex(*_hyperbolic(-y, x, False))
