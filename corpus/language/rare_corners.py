"""Corners of calls, descriptors, tracebacks and versions."""

import enum
import functools
import sys
import types
from array import array

if sys.version_info >= (3, 12):
    from itertools import batched
    from typing import override

    print(list(batched("abc", 2)), override(1))
print(sys.version_info < (3, 8, 1), sys.version_info >= (3, 11, 0), sys.version_info > (3, 12))
print(hasattr(1, "is_integer"), hasattr(array("i"), "clear"))


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error, repr(error.__context__))


def f(a=0, b=0):
    return a, b


class Point:
    def __init__(self, a=0):
        pass

    def move(self, a=0):
        pass


attempt(lambda: f(a=1, **{"a": 2}))
attempt(lambda: f(1, **{"a": 2}))
attempt(lambda: Point(a=1, **{"a": 2}))
attempt(lambda: f(*5))
attempt(lambda: f(1, *5))
attempt(lambda: Point(*None, a=1))
attempt(lambda: Point().move(*5))
attempt(lambda: [].append(*5))

bound = functools.partial(f, a=1)
bound.keywords["b"] = 2
print(bound(), bound(a=3), functools.partial(bound, b=4)(), bound.keywords is bound.keywords)
print(type(functools.cache), functools.lru_cache.__module__, type(functools.reduce), type(enum.unique))


class Describing:
    def __get__(self, instance, owner=None):
        return lambda: "through __get__"

    def __call__(self, cls):
        return "through __call__"


class Base:
    colour = "base"


class Host(Base):
    chained = classmethod(Describing())
    method = functools.partial(f, b=1)
    if len(sys.argv) > 5:
        colour = "own"
    if len(sys.argv) > 5:

        def __len__(self):
            return 1
    else:

        def __len__(self):
            return 2


print(Host.chained(), Host().colour, len(Host()), type(Host().method()[0]).__name__)


print(f.__get__(1)(2), f.__get__(None, int) is f, hasattr(len, "__get__"))
print(list(functools.singledispatch(f).registry))


@types.coroutine
def pause():
    return (yield "paused")


async def task():
    return await pause()


print(task().send(None), hasattr(pause, "__wrapped__"))

try:
    raise KeyError(1)
except KeyError as error:
    trace = error.__traceback__
    other = ValueError().with_traceback(trace)
    print(trace is sys.exc_info()[2], other.__traceback__ is trace, other.with_traceback(None).__traceback__)
    try:
        raise other.with_traceback(trace)
    except ValueError:
        print(other.__traceback__ is trace, error.__traceback__ is trace)


class Level(enum.Enum):
    LOW = 1

    @classmethod
    def _missing_(cls, value):
        return [None, None, 5, cls.LOW][value]


for number in (0, 2, 3, 4):
    attempt(lambda: Level(number))
print(Level.__members__, isinstance(Level.__members__, types.MappingProxyType))

match = case = [0]
match[0]: int = 1
case[0]: int = match[0] + 1
print(match, type(iter(range(3))), type(iter(range(2**64))), type(reversed(range(2**64))))


class Held:
    def __init__(self):
        self.parts = []

    def write(self, text):
        self.parts.append(text)

    def flush(self):
        sys.__stdout__.write("".join(self.parts) + "flushed\n")
        self.parts.clear()


sys.stdout = Held()
print("held until the end")
