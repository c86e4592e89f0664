"""What builtin functions and methods are, when they are used as values."""
import collections
import fractions
import gc
import heapq
import io
import math
import operator
import random


def show(value):
    print(type(value).__name__, value.__name__, repr(value).split(" at 0x")[0])


show(len), show(math.sin), show(heapq.heappush), show(heapq.nlargest)
show(int.__add__), show((1).__add__), show(str.upper), show(dict.__getitem__), show(tuple.__getitem__)
show([].append), show({1}.union), show(b"".split), show({}.__contains__), show("".__contains__)
show(str.maketrans), show(object.__new__), show(dict.fromkeys), show(collections.OrderedDict().popitem)
show(random.random), show(random.randint), show(random.Random(1).random), show(random.Random(1).choice)
print(type(set.add), type(bytes.split), type(io.StringIO().write), type(fractions.Fraction))
print(type(len) is type([].append) is type(random.random), isinstance([].pop, type(len)))
print(isinstance(str.upper, type(show)), isinstance(random.choice, type(random.Random().seed)))
print(operator.add.__module__, math.sin.__module__, random.choice.__qualname__, int.__add__.__qualname__)


class Die:
    roll, draw, size, fixed = random.randint, random.random, len, staticmethod(random.randrange)

    def __index__(self):
        return 1


random.seed(3)
die = Die()
print(die.roll(1, 6), die.draw(), die.size("ab"), die.fixed(9), random.choices("ab", **{"k": 2}))
for attempt in (lambda: int.__add__[0], lambda: (1).__add__ + 1, lambda: -random.choice):
    try:
        attempt()
    except TypeError as error:
        print(error)
try:
    len.cache = {}
except AttributeError as error:
    print(type(error).__name__)

collect = gc.collect


def tidy():
    found = collect()
    return found >= 0


print(tidy())
