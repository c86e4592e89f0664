# native: echo_int, echo_float, echo_text, echo_mixed, total, shapes, scaled
"""Arguments and results of every kind that can be copied."""

from typing import Optional

Pair = tuple[int, str]


def echo_int(value: int) -> int:
    for _ in range(2):
        value = -value
    return value


def echo_float(value: float):
    for _ in range(2):
        value = value * 1
    return value


def echo_text(value: "str | bytes"):
    for _ in range(2):
        value = value[::-1]
    return value


def echo_mixed(flag: bool, pair: Pair, maybe: Optional[int] = None):
    return [(flag, pair, maybe) for _ in range(2)]


def total(values: tuple[int, ...]) -> int:
    return sum(value * value for value in values)


def shapes(size: int):
    row = [0] * size
    return {"shared": [row for _ in range(2)], "fresh": [[index] for index in range(size)], size: None}


def scaled(base: int, /, factor=2, *, repeat=3):
    """Defaults are bets too."""
    for _ in range(repeat):
        base *= factor
    return base
