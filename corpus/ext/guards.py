# native: compute, moves_a_record, fills_a_table
"""One native function that leans on everything a caller can change."""

import math
from dataclasses import dataclass
from enum import Enum

SCALE = 10
WEIGHTS = {"a": 1, "b": 2}


class Mode(Enum):
    PLAIN = 1
    DOUBLE = 2


@dataclass
class Point:
    x: int
    y: int
    unit = 1

    def norm(self):
        return (abs(self.x) + abs(self.y)) * self.unit


ORIGIN = Point(1, 1)


def helper(value, extra=0, *, more=0):
    return value + extra + more


def compute(count: int) -> int:
    total = 0
    for index in range(count):
        total += helper(Point(index, -index).norm()) * SCALE + WEIGHTS["b"] + ORIGIN.x + math.isqrt(index)
    return total * Mode.DOUBLE.value


class Counter:
    calls = 0


def counts_on_a_class(count: int) -> int:
    for owner in [Counter] * count:
        owner.calls += 1
    return Counter.calls


@dataclass
class Marker:
    steps: int


MARKER = Marker(0)
NUMBERS = {"a": 1}


def moves_a_record(count: int) -> int:
    for marker in [MARKER] * count:
        marker.steps += 1
    return MARKER.steps


def fills_a_table(count: int) -> int:
    table = NUMBERS
    for index in range(count):
        table[str(index)] = index
    return len(table)
