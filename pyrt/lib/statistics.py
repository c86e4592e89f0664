"""The averages and spreads of `statistics`. Sums are exact, and each result is rounded once."""

from collections import Counter
from fractions import Fraction
from math import fsum, isqrt
from typing import Any

from _exceptions import fail_missing, lacks, raise_after
from _intrinsics import (
    DONE,
    VALUE_ERROR,
    fail,
    fresh,
    has_method,
    is_exactly,
    isinstance,
    plain,
    reads_contexts,
    type_name,
    type_of,
    unsupported,
    word,
)
from _machine import int_scaled, is_finite
from _raising import enter_handler, leave_handler
from _versions import DEVIATION_REJECTS_INFINITIES, FMEAN_COUNTS_IN_HANDLER, QUANTILES_TAKE_ONE_POINT

__all__ = [
    "StatisticsError",
    "fmean",
    "mean",
    "median",
    "median_high",
    "median_low",
    "mode",
    "multimode",
    "pstdev",
    "pvariance",
    "quantiles",
    "stdev",
    "variance",
]


class StatisticsError(ValueError):
    pass


class _Sums:
    """Of the finite values and their squares, over a common denominator, and of the other values."""

    def __init__(self) -> None:
        self._count = self._total = self._squares = 0
        self._scale = 1
        self._special = 0.0

    def add(self, value: Any) -> None:
        self._count += 1
        if isinstance(value, float) and not is_finite(value):
            self._special += value
            return
        top, bottom = value.as_integer_ratio()
        if self._scale % bottom:
            factor = Fraction(self._scale, bottom).denominator
            self._scale *= factor
            self._total *= factor
            self._squares *= factor * factor
        top *= self._scale // bottom
        self._total += top
        self._squares += top * top


def _zero_like(value: Any) -> Any:
    if is_exactly(value, int) or is_exactly(value, bool):
        return 0
    if is_exactly(value, float):
        return 0.0
    if is_exactly(value, Fraction):
        return Fraction()
    if isinstance(value, (int, float, Fraction)) or hasattr(value, "as_integer_ratio"):
        unsupported("`statistics` on this type of number")
    error = TypeError(f"can't convert type '{type_of(value).__name__}' to numerator/denominator")
    raise_after(error, lacks(value, "numerator"), False)


def _summarize(values: Any) -> tuple[_Sums, Any]:
    """The sums of a list that is not empty, and a zero of the type that results have."""
    sums, zero = _Sums(), _zero_like(values[0])
    for value in values:
        zero = zero + _zero_like(value)
        sums.add(plain(value))
    return sums, zero


def _convert(exact: Any, sums: _Sums, zero: Any) -> Any:
    if isinstance(zero, Fraction):
        return exact
    if isinstance(zero, int) and exact.denominator == 1:
        return exact.numerator
    return float(exact) if sums._special == 0.0 else sums._special


@fresh
def _values(data: Any) -> Any:
    """CPython reads them through `groupby`, which asks once more after the last."""
    values, iterator = [], iter(data)
    while (value := next(iterator, DONE)) is not DONE:
        values.append(value)
    if values:
        next(iterator, DONE)
    return values


def mean(data: Any) -> Any:
    values = _values(data)
    if not values:
        raise StatisticsError("mean requires at least one data point")
    sums, zero = _summarize(values)
    return _convert(Fraction(sums._total, sums._scale * sums._count), sums, zero)


def _count_and_sum(data: Any) -> tuple[int, float]:
    values = [value for value in data]
    return len(values), fsum(values)


def fmean(data: Any, weights: Any = None) -> float:
    if weights is not None:
        unsupported("`statistics.fmean` with weights")
    if has_method(data, "__len__"):
        count, total = len(data), fsum(data)
    elif FMEAN_COUNTS_IN_HANDLER and reads_contexts():
        error = TypeError(f"object of type '{type_name(data)}' has no len()")
        error.__context__ = previous = enter_handler(error)
        try:
            count, total = _count_and_sum(data)
        finally:
            leave_handler(previous)
    else:
        count, total = _count_and_sum(data)
    if count == 0:
        raise StatisticsError("fmean requires at least one data point")
    return total / count


def _variance(data: Any, centre: Any, is_sample: bool, name: str) -> tuple[Any, _Sums, Any]:
    values = _values(data) if centre is None else [(value - centre) * (value - centre) for value in data]
    if len(values) <= is_sample:
        if values:
            _zero_like(values[0])
        raise StatisticsError(
            f"{name} requires at least {'two data points' if is_sample else 'one data point'}"
        )
    sums, zero = _summarize(values)
    count, scale = sums._count, sums._scale
    if centre is None:
        spread = Fraction(count * sums._squares - sums._total * sums._total, count * scale * scale)
    else:
        spread = Fraction(sums._total, scale)
    return spread / (count - is_sample), sums, zero


def variance(data: Any, xbar: Any = None) -> Any:
    return _convert(*_variance(data, xbar, True, "variance"))


def pvariance(data: Any, mu: Any = None) -> Any:
    return _convert(*_variance(data, mu, False, "pvariance"))


def _root(square: Any, sums: _Sums, _zero: Any) -> float:
    """Correctly rounded: the integer root has spare bits, the last of which says whether it is exact."""
    if sums._special != 0.0 and DEVIATION_REJECTS_INFINITIES:
        fail(VALUE_ERROR, "inf or nan encountered in data")
    if sums._special != 0.0:
        fail_missing("'float' object has no attribute 'numerator'", "numerator", sums._special)
    top, bottom = square.as_integer_ratio()
    shift = max(0, 60 + (bottom.bit_length() - top.bit_length()) // 2)
    top <<= 2 * shift
    root = isqrt(top // bottom)
    root |= root * root * bottom != top
    return int_scaled(root, word(-shift)) if shift else float(root)


def stdev(data: Any, xbar: Any = None) -> float:
    return _root(*_variance(data, xbar, True, "stdev"))


def pstdev(data: Any, mu: Any = None) -> float:
    return _root(*_variance(data, mu, False, "pstdev"))


def _middle(data: Any) -> tuple[Any, Any, bool]:
    """The two middle items, and whether they are the same one."""
    ordered = sorted(data)
    count = len(ordered)
    if count == 0:
        raise StatisticsError("no median for empty data")
    return ordered[(count - 1) // 2], ordered[count // 2], count % 2 == 1


def median(data: Any) -> Any:
    low, high, is_single = _middle(data)
    return low if is_single else (low + high) / 2


def median_low(data: Any) -> Any:
    return _middle(data)[0]


def median_high(data: Any) -> Any:
    return _middle(data)[1]


@fresh
def multimode(data: Any) -> Any:
    counts = Counter(iter(data))
    most = max(counts.values(), default=0)
    return [item for item, count in counts.items() if count == most]


def mode(data: Any) -> Any:
    commonest = multimode(data)
    if not commonest:
        raise_after(StatisticsError("no mode for empty data"), IndexError("list index out of range"), True)
    return commonest[0]


@fresh
def quantiles(data: Any, *, n: Any = 4, method: Any = "exclusive") -> Any:
    if n < 1:
        raise StatisticsError("n must be at least 1")
    ordered = sorted(data)
    count = len(ordered)
    if QUANTILES_TAKE_ONE_POINT and count == 1:
        return [ordered[0] for _ in range(n - 1)]
    if count < 2:
        needed = "one data point" if QUANTILES_TAKE_ONE_POINT else "two data points"
        raise StatisticsError(f"must have at least {needed}")
    if method != "inclusive" and method != "exclusive":
        raise ValueError(f"Unknown method: {method!r}")
    cuts = []
    for cut in range(1, n):
        # The position among the items, times n.
        position = cut * (count - 1) if method == "inclusive" else cut * (count + 1) - n
        below = max(0, min(position // n, count - 2))
        weight = position - below * n
        cuts.append((ordered[below] * (n - weight) + ordered[below + 1] * weight) / n)
    return cuts
