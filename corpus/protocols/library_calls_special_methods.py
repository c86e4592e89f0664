"""The library calls special methods as often as CPython's does, and in its order."""

import collections
import heapq
import itertools
import math
import statistics


class Key:
    def __init__(self, n):
        self.n = n

    def __repr__(self):
        print("repr", self.n)
        return f"V{self.n}"

    def __hash__(self):
        print("hash", self.n)
        return self.n % 2

    def __eq__(self, other):
        print("eq", self.n, getattr(other, "n", other))
        return self.n == getattr(other, "n", other)

    def __lt__(self, other):
        print("lt", self.n, getattr(other, "n", other))
        return self.n < getattr(other, "n", other)

    def __gt__(self, other):
        print("gt", self.n, getattr(other, "n", other))
        return self.n > getattr(other, "n", other)

    def __bool__(self):
        print("bool", self.n)
        return self.n > 0

    def __add__(self, other):
        print("add", self.n)
        return Key(self.n + 1)

    def __radd__(self, other):
        print("radd", self.n)
        return Key(self.n + 1)

    def __mul__(self, other):
        print("mul", self.n)
        return Key(self.n)

    def __rmul__(self, other):
        print("rmul", self.n)
        return Key(self.n)


class Index:
    def __init__(self, n):
        self.n = n

    def __index__(self):
        print("index", self.n)
        return self.n


class Real:
    def __init__(self, n):
        self.n = n

    def __float__(self):
        print("float", self.n)
        return float(self.n)


class Source:
    def __init__(self, *a):
        self.a = a

    def __iter__(self):
        print("iter", len(self.a))
        return Cursor(self.a)

    def __len__(self):
        print("len")
        return len(self.a)


class Cursor:
    def __init__(self, a):
        self.a = list(a)

    def __iter__(self):
        print("self")
        return self

    def __next__(self):
        print("next", len(self.a))
        if not self.a:
            raise StopIteration
        return self.a.pop(0)


def length(x):
    return len(list(x))


a, b, c = (Key(1), Key(2), Key(3))
cases = [
    lambda: math.dist(Source(Real(1)), Source(Real(2))),
    lambda: len(dict(Source(Source(a, 1), Source(c, 2)))),
    lambda: {a}.issubset(Source(c)),
    lambda: len({a: b}.items() ^ {Key(1): Key(2)}.items()),
    lambda: collections.ChainMap({a: 1}, {c: 2})[c],
    lambda: length(heapq.nlargest(1, Source(a, b))),
    lambda: length(itertools.islice(Source(1, 2, 3), Index(1), Index(2))),
    lambda: length(itertools.product(Source(1), Source(2))),
    lambda: length(itertools.tee(Source(1))[0]),
    lambda: length(itertools.permutations(Source(1, 2), 1)),
    lambda: statistics.median(Source(1, 2)),
    lambda: statistics.mean(Source(1, 2)),
    lambda: statistics.fmean(Source(1, 2)),
    lambda: statistics.mode(Source(a, a)).n,
]
for i, case in enumerate(cases):
    print("--", i)
    try:
        print(case())
    except Exception as x:
        print(type(x).__name__, x)
