"""What CPython's tables of methods make of a class that lacks one, or derives from a builtin."""

import abc
import enum
import itertools
import operator
import types
import typing


def attempt(action):
    try:
        print(ascii(action()))
    except Exception as error:
        print(type(error).__name__, error)


class Index:
    def __index__(self):
        return 2


class Stores:
    def __setitem__(self, key, value):
        pass


class Deletes:
    def __delitem__(self, key):
        pass


class Level(enum.IntEnum):
    LOW = 2


class Word(enum.StrEnum):
    ON = "on"


class Colour(enum.Enum):
    RED = 1


for target in ("ab", (1, 2), {1}, Index(), Stores(), 1.5):
    for key in (0, "a", slice(1)):
        attempt(lambda: operator.delitem(target, key))
attempt(lambda: operator.setitem(Deletes(), 0, 0))
for times in (2, True, Index(), Level.LOW, {}):
    attempt(lambda: operator.mul(times, "ab"))
    attempt(lambda: operator.imul(times, "ab"))

# The methods of an enum's class are not its members'.
attempt(lambda: 1 in Colour.RED)
attempt(lambda: list(reversed(Word.ON)))
print(isinstance(iter(Colour), types.GeneratorType), list(reversed(Colour)))


class Money(float):
    def __str__(self):
        return "money"

    def __format__(self, spec):
        return "$" + super().__format__(spec)


class Count(int):
    def __repr__(self):
        return "count"

    def __format__(self, spec):
        return "#" + int.__format__(self, spec)


class Text(str):
    def __str__(self):
        return "text"

    def __format__(self, spec):
        return "'" + super().__format__(spec)


class Turn(complex):
    pass


for value in (Money(1), Count(2), Text("a"), Turn(3), Level.LOW, Word.ON, True):
    for spec in ("", ">6", "q"):
        attempt(lambda: format(value, spec))


class Shape(abc.ABC):
    @abc.abstractmethod
    def area(self): ...


class Sized(typing.Protocol):
    def size(self): ...


attempt(lambda: Shape(1))
attempt(lambda: type(Sized))
attempt(lambda: itertools.count[int])
attempt(lambda: setattr(itertools.count(), "tag", 1))
attempt(lambda: setattr(staticmethod(attempt), "tag", 1))
attempt(lambda: [].append.tag)
attempt(lambda: None.__doc__)
attempt(lambda: slice(1).__hash__ is None)
