# native: main
"""State that is deep, shared, held by classes and made by decorators with arguments."""

import sys, array, time
from collections import deque
from fractions import Fraction
from functools import cache
from typing import NamedTuple, ClassVar
from dataclasses import dataclass

sys.setrecursionlimit(100000)
N = int(sys.argv[1]) if len(sys.argv) > 1 else 7
log = []
def registered(table):
    def decorate(function):
        table[function.__name__] = function
        return function
    return decorate
def retry(times):
    def decorate(function):
        def wrapper(*args):
            log.append(times)
            return function(*args)
        return wrapper
    return decorate
HANDLERS = {}
@registered(HANDLERS)
def double(x): return 2 * x
@retry(3)
def triple(x): return 3 * x
class P(NamedTuple):
    a: int
    b: list
@dataclass(slots=True)
class S:
    v: float
    total: ClassVar[int] = 0
class Base:
    count = 0
    def __init__(self, n):
        self.n = n
        self.__secret = [n]
    @classmethod
    def bump(cls):
        Base.count += 1
    @cache
    def fib(self, n): return n if n < 2 else self.fib(n - 1) + self.fib(n - 2)
class Kid(Base):
    def __init__(self, n):
        super().__init__(n)
        self.me = self
chain = None
pair = ([], [])
both = [pair, pair]
things = {"p": P(1, []), "f": Fraction(1, 3), "z": 1j, "nan": float("nan"), "neg": -0.0, "arr": array.array("i", [1])}
words = {"a", "bb"}
print("imported", N)

def main():
    global chain, gone, N
    start = time.perf_counter()
    for i in range(50000):
        chain = [i, chain]
    for i in range(N):
        pair[i % 2].append(HANDLERS["double"](i) + triple(i))
        things["p"].b.append(S(i / 2))
        things["arr"].append(i)
        things["f"] += Fraction(1, i + 1)
        things[i] = Kid(i)
        Kid.bump()
        S.total += i
        words.add("w%d" % i)
    gone = 1
    del gone
    print(things[0].fib(20), file=sys.stdout)
    return both
