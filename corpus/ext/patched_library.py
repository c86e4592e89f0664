# native: commonest, smallest, shuffled, roots, encoded, halves, sizes, copies, colours
"""Functions whose caller patches the insides of the standard library."""

import copy
import heapq
import json
import math
import random
from collections import Counter
from collections.abc import Sequence
from enum import Enum
from fractions import Fraction


class Point:
    def __init__(self, x):
        self.x = x


class Colour(Enum):
    RED = 1
    GREEN = 2


def commonest(text: str) -> list:
    return Counter(letter for letter in text).most_common(2)


def smallest(count: int) -> int:
    heap = []
    for number in range(count, 0, -1):
        heapq.heappush(heap, number)
    return heap[0]


def shuffled(seed: int) -> list:
    generator = random.Random(seed)
    items = [int(generator.random() * 100) for _ in range(5)]
    generator.shuffle(items)
    return items


def roots(count: int) -> float:
    return sum(math.sqrt(number * number) for number in range(count))


def encoded(count: int) -> str:
    return json.dumps({str(number): [number, None] for number in range(count)})


def halves(count: int) -> str:
    return str(sum(Fraction(1, 2**power) for power in range(count)))


def sizes(count: int) -> list:
    return [isinstance(Point(number), Sequence) for number in range(count)]


def copies(count: int) -> list:
    return [copy.copy(Point(number)).x for number in range(count)]


def colours(count: int) -> list:
    return [str(Colour(1 + number % 2)) for number in range(count)]
