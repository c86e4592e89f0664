from typing import Callable, Dict, Generic, Optional, ParamSpec, TypeVar

T = TypeVar("T")
U = TypeVar("U")
P = ParamSpec("P")
N = TypeVar("N", bound=float)
S = TypeVar("S", str, bytes)
Twin = tuple[T, T]


class Plain:
    items: list[T]  # warning: [unbound-type-parameter]


class Box(Generic[T]):
    item: T

    def map(self, change: Callable[[T], U]) -> "Box[U]":
        before: T
        after: U
        return Box()

    def clear(self) -> None:
        self.spare: Optional[U] = None  # warning: [unbound-type-parameter]


class Labelled(Box[T], Generic[T, U]):
    pass


class Ints(Box[int]):
    pass


class Task(Generic[P, T]):
    pass


class Total(Generic[N]):
    pass


def twice(value: N) -> N:
    return value + value


def both(first: S, second: S) -> list[S]:
    return [first, second]


loose: T  # warning: [unbound-type-parameter]
identity: Callable[[T], T]
fine: "tuple[Labelled[int, str], Twin[int], Task[[int, int], str], Total[bool], Box]"
a: "Plain[int]"  # warning: [not-generic]
b: "Ints[int]"  # warning: [not-generic]
c: "str[int]"  # warning: [not-generic]
d: "Box[int, str]"  # warning: [type-argument-count]
e: "Dict[str]"  # warning: [type-argument-count]
f: list[int, str]  # warning: [type-argument-count]
g: Total[str]  # warning: [violated-bound]
h = Total[str]()  # warning: [violated-bound]
print(twice(1), twice(1.5), both("a", "b"), both(b"a", b"b"))
print(twice("a"))  # warning: [violated-bound]
print(both(1, 2))  # warning: [violated-bound]
print(both("a", b"b"))  # warning: [violated-bound]
