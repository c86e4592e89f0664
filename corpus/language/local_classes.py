"""Classes that a function defines anew on each call."""

def t(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)

from dataclasses import dataclass, field
from collections import namedtuple
def counted(start):
    class Counter:
        made = start
        log = []
        def __init__(self, step=start): Counter.made += step; self.log.append(step)
        def scaled(self): return self.made * start
    class Twice(Counter):
        def scaled(self): return 2 * super().scaled()
    return Counter().scaled(), Twice().scaled(), Counter.log
t(lambda: [counted(n) for n in (1, 2, 3)])

def records(size):
    @dataclass(order=True)
    class Item:
        weight: int = size
        tags: list = field(default_factory=lambda: [size])
    Pair = namedtuple("Pair", "left right", defaults=[size])
    return repr(max(Item(), Item(2))), repr(Pair(0)), Pair._fields
t(lambda: [records(n) for n in (1, 3)])

def patched():
    class Value:
        def __add__(self, other): return 1
    before = Value() + 1
    Value.__add__ = lambda self, other: 2
    return before, Value() + 1
t(patched, patched)
