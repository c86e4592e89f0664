"""Enums, with aliases, data types, methods and flags."""

from enum import Enum, Flag, IntEnum, IntFlag, StrEnum, auto, unique


class Colour(Enum):
    RED = 1
    GREEN = auto()
    CRIMSON = 1
    BLUE = GREEN + 5

    @property
    def short(self):
        return self.name[0]

    @classmethod
    def _missing_(cls, value):
        return cls.RED if value == "red" else None


@unique
class Level(IntEnum):
    LOW = 10
    HIGH = auto()


class Mode(StrEnum):
    READ = auto()


class Suit(str, Enum):
    CLUBS = "c"


class Planet(Enum):
    EARTH = (5.9, 6.3)
    MARS = (0.6, 3.3)

    def __init__(self, mass, radius):
        self.density = round(mass / radius**3, 4)


class Column(Enum):
    name = 1
    value = 2


class Access(Flag):
    READ = auto()
    WRITE = auto()
    RUN = auto()
    EDIT = READ | WRITE


class Bits(IntFlag):
    A = 1
    B = 4


class Axis(Enum):
    X, Y = range(2)
    Z = DEPTH = 7
    W = auto()


Animal = Enum("Animal", "ANT BEE")


def attempt(function):
    try:
        print(function())
    except (KeyError, ValueError, TypeError) as error:
        print(type(error).__name__, error)


print(list(Colour), len(Colour), Colour, Colour.CRIMSON, Colour(7), Colour["GREEN"].short, Colour("red"))
print(list(Colour.__members__), Colour.RED in Colour, Colour.RED == 1, {Colour.RED: 1}[Colour(1)], f"{Colour.RED:>12}")
print(list(Axis), Axis.DEPTH)
attempt(lambda: Colour(3))
attempt(lambda: Colour["PINK"])
attempt(lambda: Colour.RED < Colour.BLUE)
print(Level.HIGH, repr(Level.HIGH), Level.LOW + 1, Level.LOW < Level.HIGH, f"{Level.LOW:04}", max(Level), Level(10).name)
print(Mode.READ, [Mode.READ], Mode("read").upper(), Suit.CLUBS, [Suit.CLUBS], Suit.CLUBS == "c", f"{Suit.CLUBS}")
print([(planet.value, planet.density) for planet in reversed(Planet)], list(Animal), Column.name.name, Column.name.value)
both = Access.READ | Access.RUN
print(both, repr(both), list(Access), list(both), ~both, Access(3), Access(0), [both & Access.WRITE], Access.RUN in both)
attempt(lambda: Access(8))
print(Bits.A | 4, [Bits.A | 8, Bits(2), Bits.B & 1, ~Bits.A], bool(Bits(0)), len(Bits(5)))
