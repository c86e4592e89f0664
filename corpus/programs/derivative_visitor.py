from abc import ABC, abstractmethod
from dataclasses import dataclass, fields, is_dataclass
from functools import singledispatchmethod


@dataclass(frozen=True, slots=True)
class Num:
    value: float


@dataclass(frozen=True, slots=True)
class Var:
    name: str


@dataclass(frozen=True, slots=True)
class Bin:
    op: str
    left: object
    right: object


def children(n):
    for f in fields(n):
        if is_dataclass(v := getattr(n, f.name)):
            yield v


def walk(n):
    yield n
    for c in children(n):
        yield from walk(c)


class Visitor(ABC):
    def visit(self, n):
        return getattr(self, "visit_" + n.__class__.__name__, self.generic)(n)

    @abstractmethod
    def generic(self, n): ...


class Show(Visitor):
    def visit_Bin(self, n):
        return f"({self.visit(n.left)} {n.op} {self.visit(n.right)})"

    def generic(self, n):
        return str(getattr(n, n.__match_args__[0]))


def d(e, x):
    match e:
        case Num():
            return Num(0)
        case Var(name):
            return Num(int(name == x))
        case Bin("+", l, r):
            return Bin("+", d(l, x), d(r, x))
        case Bin("*", l, r):
            return Bin("+", Bin("*", d(l, x), r), Bin("*", l, d(r, x)))


e = Bin("*", Var("x"), Bin("+", Var("x"), Num(2.5)))
print(Show().visit(d(e, "x")), len(set(walk(e))), Bin.__slots__, e)


class P:
    __slots__ = ("x", "y")

    def __init__(s, *v):
        for k, x in zip(s.__slots__, v):
            setattr(s, k, x)

    def __eq__(s, o):
        return all(getattr(s, k) == getattr(o, k) for k in s.__slots__)


print(P(1, 2) == P(1, 2))
