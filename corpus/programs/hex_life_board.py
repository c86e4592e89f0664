from enum import Enum
from itertools import count, islice, product
from typing import NamedTuple


class Hex(NamedTuple):
    q: int
    r: int

    def __add__(self, other):
        return Hex(*map(int.__add__, self, other))

    @property
    def ring(self):
        return (self + way for way in Way)

    @classmethod
    def walk(cls, text):
        here, letters = cls(0, 0), iter(text.upper())
        for letter in letters:
            here += Way[letter + next(letters) if letter in "NS" else letter]
        return here


class Way(tuple, Enum):
    E, W = (1, 0), (-1, 0)
    NE, SW = (1, -1), (-1, 1)
    NW, SE = (0, -1), (0, 1)

    def __neg__(self):
        return Way(tuple(-x for x in self))


def evolve(alive):
    while True:
        yield alive
        around = {n for cell in alive for n in cell.ring} | alive
        alive = {c for c in around if len(alive.intersection(c.ring)) in ((2,), (1, 2))[c in alive]}


start = set()
for path in "e se nwwsw esenee ww ww nene sw".split():
    start ^= {Hex.walk(path)}
print(start, [-w for w in Way][:2])
for day, alive in zip(count(step=2), islice(evolve(frozenset(start)), 0, 7, 2)):
    print("day", day, len(alive), min(alive))
(q0, *_, q1), (r0, *_, r1) = map(sorted, zip(*alive))
rows = {r: [" "] * (r - r0) for r in range(r0, r1 + 1)}
for r, q in product(rows, range(q0, q1 + 1)):
    rows[r] += "#." [(q, r) not in alive], " "
print("\n".join(map(str.rstrip, map("".join, rows.values()))))
