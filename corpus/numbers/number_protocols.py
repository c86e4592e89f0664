"""Subclasses of the number types, and classes that stand in for numbers."""

import math
import time

from seeded import outcome


class Count(int):
    def __new__(cls, value, unit="pieces"):
        self = super().__new__(cls, value)
        self.unit = unit
        return self

    def __rdivmod__(self, other):
        return "reflected"


class Length(float):
    def __add__(self, other):
        return Length(super().__add__(other))


class Turn(complex):
    pass


class Index:
    def __index__(self):
        return 5


class Real:
    def __float__(self):
        return 2.5

    def __round__(self, digits="none"):
        return digits

    def __abs__(self):
        return "size"

    def __pow__(self, other, modulus=None):
        return other, modulus


class Wrong:
    def __index__(self):
        return "a"

    def __float__(self):
        return 1

    def __complex__(self):
        return 1.0


three, half = Count(3), Length(0.5)
print(three, three.unit, three + 1, 2**three, three**-1, -three, three / 2, 1 << three, three * half)
print(type(+three), type(three.real), type(int(three)), type(round(three)), hash(three), f"{three:03}", bin(three))
print(divmod(7, three), divmod(three, 2), pow(three, three, three + 2), three == 3.0, list(range(three)))
print(half + 1, type(half + 1), type(1 + half), half**2, 4**half, round(half), half.hex(), math.floor(half))
print(Turn(0, 1) ** 2, type(Turn(1) + 1), type(Turn("1j")), complex(Turn(1, 2), 1), 1j == Turn(0, 1))
print(type(Count.from_bytes(b"\1")), type(Length.fromhex("1p1")), Length("1.5"), Count("12"))
print(int(Index()), float(Index()), hex(Index()), range(Index())[Index().__index__() - 1], math.isqrt(Index()))
print(float(Real()), round(Real()), round(Real(), 2), abs(Real()), pow(Real(), 2, 3), math.ceil(Real()), complex(Real()))
print(outcome(lambda: int(Wrong())), outcome(lambda: float(Wrong())), outcome(lambda: complex(Wrong())))
print(outcome(lambda: math.trunc(Real())), outcome(lambda: range(Real())), outcome(lambda: bool(1) ** "a"))
print(int.__add__(1, 2), (1).__add__(1.0), (2.0).__rsub__(5), (True).__rand__(True), int.bit_length(255), int(), float())
print(list(map(int, ["1", 2.9, True])), list(map(abs, [-1, -1.5, 3j])), [round(x, 1) for x in (1, 1.25, True)])
print((-8) ** (1 / 3), 2**0.5, (-2) ** 2.0, 0**0.0, 10**-2, (-1) ** 0.5, 2.0**-1074, 1 if 0j else 2)

before = time.monotonic()
time.sleep(0.001)
print(time.perf_counter() > before, time.time() > 1e9, outcome(lambda: time.sleep(-1)))
