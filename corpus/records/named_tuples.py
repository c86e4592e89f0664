"""Named tuples and typed dicts, in their class and call forms."""

from collections import namedtuple
from typing import NamedTuple, TypedDict

ORIGIN = (0, 0)


class Move(NamedTuple):
    """A step."""

    name: str
    cost: float = 1.5
    start: tuple = ORIGIN

    def doubled(self):
        return self._replace(cost=self.cost * 2)


Pair = namedtuple("Pair", "left, right", defaults=[ORIGIN])
Row = NamedTuple("Row", [("key", int), ("text", str)])
Odd = namedtuple("Odd", ["a", "def", "a"], rename=True)


class Vector(namedtuple("Vector", "x y")):
    __slots__ = ()

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)


class Film(TypedDict, total=False):
    title: str
    year: int


def attempt(function):
    try:
        print(function())
    except (TypeError, AttributeError) as error:
        print(type(error).__name__, error)


move = Move("up")
name, cost, start = move.doubled()
print(move, name, cost, start, move[1], move[:2], len(move), move == ("up", 1.5, (0, 0)), Move.__doc__)
print(move._asdict(), Move._fields, Move._field_defaults, Pair(1), Pair.__doc__, Odd(1, 2, 3))
print(Row._make([1, "a"]), sorted([Row(2, "b"), Row(text="z", key=1)]), {Row(1, "a"): 1}[1, "a"])
print(Vector(1, 2) + Vector(3, 4), isinstance(Vector(0, 0), tuple), tuple(Pair(1, 2)), "%s-%s" % Pair(1, 2))
attempt(lambda: Row._make([1]))
attempt(lambda: setattr(move, "name", "down"))
attempt(lambda: move.speed)
attempt(lambda: Row(1))
print(Film(title="Up", year=2009), type(Film()).__name__)
