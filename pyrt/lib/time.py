"""The clocks of `time`."""

from typing import Any

from _intrinsics import (
    OVERFLOW_ERROR,
    TYPE_ERROR,
    VALUE_ERROR,
    Word,
    extern,
    fail,
    has_method,
    isinstance,
    plain,
    word,
    word_to_int,
)
from _machine import ceiling_to_int, float_abs, floor_to_int, is_nan, word_to_float
from _numbers import to_index
from _object import qualified_type
from _runtime import interrupted, raise_interrupt
from _versions import SLEEP_ERROR_NAMES_FLOAT

__all__ = [
    "monotonic",
    "monotonic_ns",
    "perf_counter",
    "perf_counter_ns",
    "process_time",
    "process_time_ns",
    "sleep",
    "time",
    "time_ns",
]


@extern
def clock_wall() -> Word: ...
@extern
def clock_steady() -> Word: ...
@extern
def clock_process() -> Word: ...
@extern
def clock_sleep(nanoseconds: Word) -> None: ...


def time() -> float:
    return word_to_float(clock_wall()) / 1e9


def time_ns() -> int:
    return word_to_int(clock_wall())


def monotonic() -> float:
    return word_to_float(clock_steady()) / 1e9


def monotonic_ns() -> int:
    return word_to_int(clock_steady())


def perf_counter() -> float:
    return monotonic()


def perf_counter_ns() -> int:
    return monotonic_ns()


def process_time() -> float:
    return word_to_float(clock_process()) / 1e9


def process_time_ns() -> int:
    return word_to_int(clock_process())


def _nanoseconds(seconds: Any) -> int:
    if isinstance(seconds, float):
        scaled = plain(seconds) * 1e9
        if is_nan(scaled):
            fail(VALUE_ERROR, "Invalid value NaN (not a number)")
        if float_abs(scaled) >= 9223372036854775808.0:
            fail(OVERFLOW_ERROR, "timestamp out of range for platform time_t")
        return floor_to_int(scaled) if scaled < 0.0 else ceiling_to_int(scaled)
    if SLEEP_ERROR_NAMES_FLOAT and not has_method(seconds, "__index__"):
        fail(TYPE_ERROR, f"'{qualified_type(seconds)}' object cannot be interpreted as an integer or float")
    duration = to_index(seconds) * 1_000_000_000
    if duration.bit_length() > 63:
        fail(OVERFLOW_ERROR, "timestamp too large to convert to C _PyTime_t")
    return duration


def sleep(seconds: Any, /) -> None:
    remaining = _nanoseconds(seconds)
    if remaining < 0:
        fail(VALUE_ERROR, "sleep length must be non-negative")
    deadline = monotonic_ns() + remaining
    while remaining > 0:
        clock_sleep(word(remaining))
        if interrupted():
            raise_interrupt()
        remaining = deadline - monotonic_ns()
