from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, Optional, Protocol

Pair = tuple[int, int]


class Shape(Protocol):
    def area(self) -> float: ...


@dataclass
class Item:
    name: str
    price: float


class Point(NamedTuple):
    x: int
    y: int


class Account:
    limit: int = "none"  # warning: [annotation-mismatch]

    def __init__(self, owner: "str") -> None:
        self.balance: int = 0

    def close(self):
        self.balance = None  # warning: [annotation-mismatch]


def show(count: int, *rest: str, mode: Literal["r", "w"] = "r"):
    print(count, rest, mode)


def use(shape: Optional[Shape] = None, items: Iterable[int] = (), pair: Pair = (0, 0), then: Callable = print):
    print(shape, items, pair, then)


def relay(value):
    show(value)  # warning: [annotation-mismatch]


def half(count: int) -> int:
    return count / 2  # warning: [annotation-mismatch]


def forgets(count: int) -> int:  # warning: [annotation-mismatch]
    print(count)


def counts() -> list[int]:  # warning: [annotation-mismatch]
    yield 1


def variables():
    total: int = 0
    total /= 2  # warning: [annotation-mismatch]
    names: list[str] = [1, 2]  # warning: [annotation-mismatch]
    ages: dict[str, int] = {"Ada": "36"}  # warning: [annotation-mismatch]
    mode: Literal["r", "w"] = "x"  # warning: [annotation-mismatch]
    print(total, names, ages, mode)


size: str = 3  # warning: [annotation-mismatch]
relay(1)
relay("1")
show(1.5)  # warning: [annotation-mismatch]
show(1, "a", 2)  # warning: [annotation-mismatch]
show(1, mode=1)  # warning: [annotation-mismatch]
use(shape=Item("pen", 1))  # warning: [annotation-mismatch]
use(items=3)  # warning: [annotation-mismatch]
use(items=["a"])  # warning: [annotation-mismatch]
use(pair=(1, 2, 3))  # warning: [annotation-mismatch]
use(then="print")  # warning: [annotation-mismatch]
Item("pen", "1.50")  # warning: [annotation-mismatch]
Point(1, "2")  # warning: [annotation-mismatch]
Account(7)  # warning: [annotation-mismatch]
Account("Ada").close()
print(half(3), forgets(1), list(counts()))
variables()
