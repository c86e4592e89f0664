"""What `compare.py` calls, both as source and as an extension module."""

import json
import os.path
import random
import re
import textwrap
from collections import Counter
from fractions import Fraction


def add(a: int, b: int) -> int:
    return a + b


def count(stop: int):
    current = 0
    while current < stop:
        yield current
        current += 1


def total(values: list[float]) -> float:
    result = 0.0
    for value in values:
        result += value
    return result


def checksum(data: bytes) -> int:
    a, b = 1, 0
    for byte in data:
        a = (a + byte) % 65521
        b = (b + a) % 65521
    return b << 16 | a


def dot(left, right):
    result = 0.0
    for index in range(len(left)):
        result += left[index] * right[index]
    return result


class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def moved(self, by):
        return Point(self.x + by, self.y - by)

    @property
    def size(self):
        return abs(self.x) + abs(self.y)


def walk(point, steps):
    size = 0
    for step in range(steps):
        point = point.moved(step & 3)
        size += point.size
    return size


def use_c_libraries(lines):
    return [json.loads(json.dumps(re.findall(r"\w+", line))) for line in lines]


def use_python_libraries(lines):
    return [(os.path.splitext(line), textwrap.shorten(line, 12), Counter(line)) for line in lines]


def use_tiny_python_functions(lines):
    chooser = random.Random(1)
    return [(chooser.uniform(0, 1), os.path.isabs(line), Fraction(1, 2).numerator) for line in lines]
