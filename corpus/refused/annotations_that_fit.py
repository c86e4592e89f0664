"""Only the last line is wrong."""

import enum
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import TYPE_CHECKING, Any, NamedTuple, NewType, Protocol, TypedDict

if TYPE_CHECKING:
    from elsewhere import Unknown

Tree = list["Tree"]
Id = NewType("Id", int)


class Colour(enum.IntEnum):
    RED = 1


class Row(TypedDict):
    name: str


class Point(NamedTuple):
    x: float
    y: float


class Shape(Protocol):
    def area(self) -> float: ...


class Ordered(Protocol):
    def __lt__(self, other: Any) -> bool: ...


@dataclass
class Square:
    side: float
    tags: list[str] = field(default_factory=list)

    def area(self) -> float:
        return self.side**2

    def __eq__(self, other: "Square") -> bool:
        return isinstance(other, Square)

    def __mul__(self, other: "Square") -> "Square":
        return NotImplemented


def numbers(a: float, b: int, c: complex, d: Id, e: int = None) -> float:
    return b


def structures(a: Sequence[float], b: Mapping[str, int], c: Row, d: tuple[float, float], e: Tree) -> None:
    pass


def protocols(a: Shape, b: Ordered, c: Callable[..., Any], d: type[Square], e: "Unknown", *f: Iterable) -> None:
    pass


def sign(value: int) -> str:
    if value < 0:
        return "-"
    elif value >= 0:
        return "+"


def count() -> Iterator[int]:
    yield 1


def advance(*iterators: Iterator[Any]) -> None:
    pass


def text(value: str) -> str:
    return value.upper()


def number(value: int) -> int:
    return value.bit_length()


@singledispatch
def size(value: object) -> int:
    return 0


@size.register
def _(value: str) -> int:
    return len(value.strip())


@size.register
def _(value: Square) -> int:
    return int(value.side)


print(list(count()), size("a"), size(Square(1)))
numbers(1, True, 1.5, Id(3))
numbers(1.5, Colour.RED, 1, 4, 5)
structures((1, 2.5), defaultdict(int), {"name": "a"}, Point(1, 2), [[], [[]]])
protocols(Square(2), 1, Square, Square, 1, "ab", range(2), {1: 2}, {1}, (1,), [1], count(), {1: 2}.items())
advance(count(), iter([1]), iter("a"), map(str, [1]), zip([1], [2]), reversed([1]), enumerate("a"))
print(sign(1), Square(1) == 1)
for mixed in [1, "a"]:
    either: int = mixed
for call in [(text, "a"), (number, 1), (Square, 1, ["a"])]:
    call[0](*call[1:])
silenced: int = "a"  # type: ignore
wrong: int = "a"  # warning: [annotation-mismatch]
