"""The work that `search.py` spreads over a cluster. Build it with `pycc build collatz.py --ext`."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Record:
    steps: int
    start: int


def longest_chain(low: int, high: int) -> tuple[int, int]:
    """The most steps that a start in this range takes to reach 1, and that start."""
    best = (0, low)
    for start in range(low, high):
        number, steps = start, 0
        while number != 1:
            number = 3 * number + 1 if number % 2 else number // 2
            steps += 1
        best = max(best, (steps, start))
    return best


def searcher(width: int) -> Callable[[int], Record]:
    return lambda low: Record(*longest_chain(low, low + width))
