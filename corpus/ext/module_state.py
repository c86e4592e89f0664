# native: tally, grow, walk, churn, draw, memoised, wrapped, fail_midway, drop_row
"""Module variables of every kind that the twin keeps in step with CPython's."""

import random
from collections import Counter, OrderedDict, defaultdict, deque, namedtuple
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache, wraps

WIDTH, HEIGHT = 4, 3
Pair = namedtuple("Pair", "left right")


class Colour(Enum):
    RED = 1
    BLUE = 2


@dataclass(frozen=True)
class Cell:
    x: int
    y: int


@dataclass
class Bag:
    items: list = field(default_factory=list)


class Node:
    made = 0
    registry = {}

    def __init__(self, value, following):
        self.value = value
        self.link(following)
        Node.made += 1

    def link(self, following):
        self.following = following


ORIGIN = Cell(0, 0)
calls = 0
head = None
grid = [[0] * WIDTH for _ in range(HEIGHT)]
for row in range(HEIGHT):
    grid[row][row] = 1.5
words, groups, recent, order = Counter(), defaultdict(list), deque(maxlen=3), OrderedDict()
seen, bag, raw = set(), Bag(), bytearray(b"ab")
OPERATIONS = {"+": lambda a, b: a + b, "*": lambda a, b: a * b, "max": max}
generator = random.Random(7)


def tally(count: int):
    global calls, latest
    for index in range(count):
        calls += 1
        words["w" * (index % 3)] += 1
        groups[Colour(index % 2 + 1)].append(Pair(index, Cell(index, -index)))
        recent.append(OPERATIONS["+*"[index % 2]](index, 3))
        order[index % 4] = ORIGIN
        order.move_to_end(index % 4, last=False)
        raw.append(index)
        bag.items.append(frozenset({index * 8, 0, 64}))
        latest = range(index)
    return bag


def grow(count: int) -> None:
    global head
    for value in range(count):
        head = Node(value, head)
    Node.registry[count] = head


def walk() -> int:
    node, total = head, 0
    while node is not None:
        node.value += 1
        total, node = total + node.value, node.following
    return total


def churn(count: int) -> None:
    for value in range(count):
        seen.add(value * 37 % 101)
        seen.discard(value * 11 % 101)
    seen.pop()


def draw(count: int):
    return [(random.randrange(100), generator.gauss(0, 1)) for _ in range(count)]


@lru_cache(maxsize=None)
def paths(rows, columns):
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)


@lru_cache(maxsize=5)
def digits(number):
    return [] if number == 0 else digits(number // 10) + [number % 10]


def memoised(size: int):
    return [paths(size, each) for each in range(size)], digits(size * 1234567)


def counted(function):
    known, misses = {}, 0

    @wraps(function)
    def wrapper(number):
        nonlocal misses
        wrapper.calls += 1
        if number not in known:
            misses += 1
            known[number] = function(number)
        return known[number]

    wrapper.calls = 0
    return wrapper


@counted
def fibonacci(number, log=[]):
    log.append(number)
    return number if number < 2 else fibonacci(number - 1) + fibonacci(number - 2)


def wrapped(limit: int) -> int:
    return sum(fibonacci(number) for number in range(limit))


def fail_midway(count: int) -> None:
    for index in range(count):
        grid[0][index] += 1


def drop_row() -> None:
    for index in range(WIDTH):
        grid[-1][index] = 9
    grid.pop()
