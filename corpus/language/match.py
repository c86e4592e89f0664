"""Every kind of pattern."""

from collections import deque
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple


class Colour(Enum):
    RED = 1
    BLUE = 2


@dataclass
class Point:
    x: int
    y: int


class Span(NamedTuple):
    low: int
    high: int


class Plain:
    def __init__(self):
        self.size = 3


def describe(subject):
    match subject:
        case None | True:
            return "singleton"
        case 0 | -1.5 | "zero":
            return "literal"
        case Colour.RED:
            return "red"
        case int(n) if n > 100:
            return f"large {n}"
        case str() as text:
            return f"text {text}"
        case Point(0, y=y) | Point(y, 0):
            return f"axis {y}"
        case Span(low, high):
            return f"span {high - low}"
        case Plain(missing=_):
            return "never"
        case Plain(size=size):
            return f"plain {size}"
        case []:
            return "empty"
        case [Point() as first, *_]:
            return f"starts with {first}"
        case [first, *middle, last]:
            return f"ends {first} {middle} {last}"
        case {"kind": "pair", "items": [a, b], **rest}:
            return f"pair {a} {b} {rest}"
        case {}:
            return "mapping"
        case other:
            return f"other {other}"


print(describe(None), describe(True), describe(False), describe(-1.5), describe("zero"), describe(1))
print(describe(Colour.RED), describe(Colour.BLUE), describe(101), describe("ab"), describe(b"ab"))
print(describe(Point(0, 4)), describe(Point(5, 0)), describe(Point(1, 1)), describe(Span(2, 9)), describe(Plain()))
print(describe(()), describe([Point(1, 2)]), describe((1, "b", 3.0)), describe(range(4)), describe(deque([1, 2])))
print(describe({"kind": "pair", "items": (1, 2), "extra": 0}), describe({"kind": "pair"}), describe([7]))

for pair in [(1, 2), (2, 2), (3, 1)]:
    match pair:
        case (a, b) if a == b:
            print("same", a)
        case (1, b):
            print("one", b)
print(a, b)

match 5,:
    case [only]:
        print(only)

try:
    match Point(1, 2):
        case Point(_, _, _):
            pass
except TypeError as error:
    print(error)
