"""Unbound methods, defaults, fields, enum tables and misspelt keywords."""

def t(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)

t(lambda: set.union(*[{1}, {2}]), lambda: frozenset.issubset(frozenset(), {1}), lambda: list(map(bytes.decode, [b"a"])), lambda: bytearray.upper(bytearray(b"a")))

def remembers(x, seen=[], *, flag=1): seen.append(x)
remembers(1)
t(lambda: remembers.__defaults__, lambda: (lambda: 0).__defaults__, lambda: [(lambda a=i: a).__defaults__ for i in (1, 2)])

from dataclasses import dataclass, field, fields
from enum import Enum
@dataclass
class Row:
    name: str = field(metadata={"width": 3})
    count: int = 0
class Way(Enum):
    UP = 1
    ABOVE = 1
t(lambda: [(it.type, it.metadata) for it in fields(Row)], lambda: (Way._member_names_, Way._member_map_, Way._value2member_map_))

def keywords(a, /, colour, width=1): pass
t(lambda: keywords(1, color=1), lambda: keywords(1, **{"Width": 1}), lambda: keywords(1, **{"zzz": 1}), lambda: keywords(**{"a": 1}), lambda: Row(nme=1))

import copy
class Pair(tuple): pass
pair = Pair([1, [2]]); pair.note = [1]
t(lambda: copy.deepcopy(pair).note, lambda: copy.deepcopy(pair).note is pair.note)

class Mortal:
    def __init__(self, name): self.name = name
    def __del__(self): print("del", self.name)
def tuples():
    both = Mortal(1), (Mortal(2), Mortal(3))
    both = None
tuples()
