"""The functions of `math` that combine many values."""

from typing import Any

from _intrinsics import (
    MEMORY_ERROR,
    OVERFLOW_ERROR,
    VALUE_ERROR,
    Word,
    array_reserve,
    extern,
    fail,
    inline,
    is_fixed,
    keep,
    len,
    plain,
    raw_address,
    raw_set,
    word,
)
from _machine import float_abs, float_to_bits, is_finite, is_infinite, is_nan
from _numbers import to_float
from _versions import NORM_SPLITS_SQUARES


@extern(pure=True)
def float_norm3(x: float, y: float, z: float, in_three_parts: bool) -> float: ...
@extern
def float_norm(values: Word, count: Word, in_three_parts: bool) -> float: ...


class _Vector:
    """Floats in a row, for the runtime to read."""

    def __init__(self, count: int) -> None:
        if not array_reserve(self, "raw", word(8 * count)):
            fail(MEMORY_ERROR, "")
        self._count = word(0)

    def add(self, value: float) -> None:
        raw_set(self, "raw", self._count, 8, float_to_bits(value))
        self._count += 1

    def norm(self) -> float:
        if self._count == 0:
            return 0.0
        result = float_norm(raw_address(self, "raw"), self._count, NORM_SPLITS_SQUARES)
        keep(self)
        return result


@inline
def hypot(*coordinates: Any) -> float:
    if is_fixed(coordinates) and (len(coordinates) == 2 or len(coordinates) == 3):
        x, y = to_float(coordinates[0]), to_float(coordinates[1])
        z = to_float(coordinates[2]) if len(coordinates) == 3 else 0.0
        return float_norm3(x, y, z, NORM_SPLITS_SQUARES)
    vector = _Vector(len(coordinates))
    for coordinate in coordinates:
        vector.add(to_float(coordinate))
    return vector.norm()


@inline
def _gap(left: Any, right: Any) -> float:
    return to_float(left) - to_float(right)


def dist(p: Any, q: Any, /) -> float:
    if is_fixed(p) and is_fixed(q) and len(p) == len(q) and (len(p) == 2 or len(p) == 3):
        x, y = _gap(p[0], q[0]), _gap(p[1], q[1])
        return float_norm3(x, y, _gap(p[2], q[2]) if len(p) == 3 else 0.0, NORM_SPLITS_SQUARES)
    start, end = _coordinates(p), _coordinates(q)
    if len(start) != len(end):
        fail(VALUE_ERROR, "both points must have the same number of dimensions")
    vector = _Vector(len(start))
    for axis in range(len(start)):
        vector.add(_gap(start[axis], end[axis]))
    return vector.norm()


@inline
def _coordinates(point: Any) -> Any:
    return plain(point) if isinstance(point, tuple) else tuple(point)


def prod(iterable: Any, /, *, start: Any = 1) -> Any:
    product = start
    for factor in iterable:
        product = product * factor
    return product


def fsum(values: Any, /) -> float:
    """Shewchuk's exact summation: the sum so far is a list of floats that do not overlap."""
    partials: list[float] = []
    infinities = specials = 0.0
    for item in values:
        value = to_float(item)
        if is_finite(value):
            _add_exactly(partials, value)
        else:
            if is_infinite(value):
                infinities += value
            specials += value
            partials.clear()
    if is_nan(infinities):
        fail(VALUE_ERROR, "-inf + inf in fsum")
    return specials if specials != 0.0 else _round_partials(partials)


def _add_exactly(partials: list[float], value: float) -> None:
    kept = 0
    for partial in partials:
        total = value + partial
        if float_abs(value) < float_abs(partial):
            error = value - (total - partial)
        else:
            error = partial - (total - value)
        if error != 0.0:
            partials[kept] = error
            kept += 1
        value = total
    while len(partials) > kept:
        partials.pop()
    if not is_finite(value):
        fail(OVERFLOW_ERROR, "intermediate overflow in fsum")
    if value != 0.0:
        partials.append(value)


def _round_partials(partials: list[float]) -> float:
    total = error = 0.0
    while partials and error == 0.0:
        before, partial = total, partials.pop()
        total = before + partial
        error = partial - (total - before)
    # A tie was rounded to even, but what is left shows that it was not one.
    if partials and (error < 0.0) == (partials[-1] < 0.0):
        beyond = total + 2.0 * error
        if beyond - total == 2.0 * error:
            return beyond
    return total
