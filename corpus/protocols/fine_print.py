"""Orders of effects, messages and missing members that only a curious program sees."""

import enum
import json
import sys
from collections import UserList, deque
from collections.abc import Generator


def attempt(action):
    try:
        print(action())
    except (AttributeError, RuntimeError, TypeError) as error:
        print(type(error).__name__, error)


a = []
print("%s %s" % (a, a.append(1)), "%-12r|%05.10a" % (a, a.append(2)))
print("%s %s %d" % (a, a.append(3), 0), "%s %.100s" % (a, a.append(4)), "{} {}".format(a, a.append(5)))


class Declines:
    def __radd__(self, other):
        print("radd", other)
        return NotImplemented

    def __rmul__(self, other):
        print("rmul", other)
        return NotImplemented


def grow(sequence):
    sequence += Declines()


for sequence in [[1], "a", (1,), b"a"]:
    attempt(lambda: sequence + Declines())
    attempt(lambda: sequence * Declines())
    attempt(lambda: grow(sequence))
print([1] + UserList([2]), UserList([1]) + [2], 2 * [1], 2 * "a", 2 * (1,), 2 * b"a")
attempt(lambda: [1].__add__(Declines()))

for value in [[], {}, set(), frozenset(), deque(), "", (), b"", range(0), 0, iter([])]:
    print(hasattr(value, "__bool__"), hasattr(value, "__getslice__"), hasattr(value, "__step__"), bool(value))
attempt(lambda: [].__bool__())
print(hasattr(dict, "__setup__"), hasattr(Declines, "__unsupported__"), hasattr(Declines(), "__slots__"))


class Slotted:
    __slots__ = ("x",)


class Colour(enum.Enum):
    RED = 1


attempt(lambda: delattr(Slotted(), "x"))
attempt(lambda: Colour.BLUE)
print(type(iter("a")).__name__, type(iter("é")).__name__)


class Stubborn(Generator):
    def send(self, value):
        return value

    def throw(self, kind):
        return kind


attempt(Stubborn().close)


def convert(value):
    print("<convert>", end="")
    return "set"


json.dump({"a": [1, {2}]}, sys.stdout, default=convert)
print()
