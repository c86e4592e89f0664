"""`all`, `any`, `max`, `min` and `sum`. Each reads its iterable in one loop, so a generator can be inlined."""

from typing import Any, NoReturn

from _intrinsics import (
    MISSING,
    TYPE_ERROR,
    VALUE_ERROR,
    Const,
    cold,
    fail,
    inline,
    is_exactly,
    is_fixed,
    plain,
)
from _sequences import fits_word, greater, less
from _versions import EMPTY_EXTREMUM_SAYS_ITERABLE, SUM_COMPENSATES_ALL_NUMBERS, SUM_COMPENSATES_FLOATS


def all(iterable: Any, /) -> bool:
    for item in iterable:
        if not item:
            return False
    return True


def any(iterable: Any, /) -> bool:
    for item in iterable:
        if item:
            return True
    return False


@inline
def max(*values: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _extremum(values, key, default, greater, "max")


@inline
def min(*values: Any, key: Any = None, default: Any = MISSING) -> Any:
    return _extremum(values, key, default, less, "min")


@inline
def _extremum(values: Any, key: Any, default: Any, beats: Any, name: Const) -> Any:
    if len(values) == 0:
        fail(TYPE_ERROR, f"{name} expected at least 1 argument, got 0")
    if len(values) == 1:
        return _best_item(values[0], key, default, beats, name)
    if default is not MISSING:
        fail(TYPE_ERROR, f"Cannot specify a default for {name}() with multiple positional arguments")
    if key is None and is_fixed(values):
        return _best_argument(values[0], values[1:], beats)
    return _best_item(values, key, MISSING, beats, name)


@inline
def _best_argument(best: Any, rest: Any, beats: Any) -> Any:
    if len(rest) == 0:
        return best
    return _best_argument(rest[0] if beats(rest[0], best) else best, rest[1:], beats)


def _best_item(iterable: Any, key: Any, default: Any, beats: Any, name: Const) -> Any:
    best = best_rank = MISSING
    for item in iterable:
        if key is None:
            if best is MISSING or beats(item, best):
                best = item
        else:
            rank = key(item)
            if best_rank is MISSING or beats(rank, best_rank):
                best = item
                best_rank = rank
    if best is not MISSING:
        return best
    if default is MISSING:
        _nothing_to_compare(name)
    return default


@cold
def _nothing_to_compare(name: str) -> NoReturn:
    if EMPTY_EXTREMUM_SAYS_ITERABLE:
        fail(VALUE_ERROR, f"{name}() iterable argument is empty")
    fail(VALUE_ERROR, f"{name}() arg is an empty sequence")


def sum(iterable: Any, /, start: Any = 0) -> Any:
    if not is_exactly(start, int) and not is_exactly(start, float):
        _reject_text(iterable, start)
    if SUM_COMPENSATES_FLOATS:
        return _compensated_sum(iterable, start)
    total = start
    for item in iterable:
        total = total + item
    return total


def _reject_text(iterable: Any, start: Any) -> None:
    if isinstance(start, (str, bytes, bytearray)):
        iter(iterable)
    if isinstance(start, str):
        fail(TYPE_ERROR, "sum() can't sum strings [use ''.join(seq) instead]")
    if isinstance(start, bytes):
        fail(TYPE_ERROR, "sum() can't sum bytes [use b''.join(seq) instead]")
    if isinstance(start, bytearray):
        fail(TYPE_ERROR, "sum() can't sum bytearray [use b''.join(seq) instead]")


@inline
def _compensated_sum(iterable: Any, start: Any) -> Any:
    """CPython's sum passes through stages, and never goes back: ints that fit a machine word, floats,
    complex numbers (from 3.14), and anything. Only the floating stages carry their rounding errors along.

    `real` is `None` outside those, and `imaginary` outside the complex one, so a sum of ints has neither.
    """
    total = start
    may_float = is_exactly(start, int) and fits_word(start)
    real = imaginary = None
    real_error = imaginary_error = 0.0
    if is_exactly(start, float):
        real = start
    elif SUM_COMPENSATES_ALL_NUMBERS and not is_exactly(start, int) and is_exactly(start, complex):
        real, imaginary = start.real, start.imag
    for item in iterable:
        if real is not None:
            if is_exactly(item, float) or (imaginary is not None and isinstance(item, float)):
                real, real_error = _add_exactly(real, real_error, plain(item))
                continue
            if isinstance(item, int):
                if SUM_COMPENSATES_ALL_NUMBERS:
                    real, real_error = _add_exactly(real, real_error, float(plain(item)))
                    continue
                if fits_word(plain(item)):
                    real += float(plain(item))
                    continue
            if imaginary is None:
                total = _corrected(real, real_error)
            elif is_exactly(item, complex):
                real, real_error = _add_exactly(real, real_error, item.real)
                imaginary, imaginary_error = _add_exactly(imaginary, imaginary_error, item.imag)
                continue
            else:
                total = complex(_corrected(real, real_error), _corrected(imaginary, imaginary_error))
            may_complex = imaginary is None
            may_float = False
            real = imaginary = None
        else:
            may_complex = may_float
        total = total + item
        if is_exactly(total, int):
            is_word = (is_exactly(item, int) or is_exactly(item, bool)) and fits_word(plain(item))
            may_float = may_float and is_word and fits_word(total)
        elif may_float and is_exactly(total, float):
            real = total
        elif SUM_COMPENSATES_ALL_NUMBERS and may_complex and is_exactly(total, complex):
            real, imaginary = total.real, total.imag
            real_error = 0.0
        else:
            may_float = False
    if real is None:
        return total
    if imaginary is None:
        return _corrected(real, real_error)
    return complex(_corrected(real, real_error), _corrected(imaginary, imaginary_error))


@inline
def _add_exactly(total: float, error: float, item: float) -> tuple[float, float]:
    """One step of Neumaier's summation."""
    rounded = total + item
    if abs(total) >= abs(item):
        return rounded, error + ((total - rounded) + item)
    return rounded, error + ((item - rounded) + total)


@inline
def _corrected(total: float, error: float) -> float:
    is_finite = error - error == 0.0
    return total + error if is_finite and error != 0.0 else total
