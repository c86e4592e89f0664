from __future__ import annotations
from copy import deepcopy
from dataclasses import dataclass, field, asdict
from typing import Generic, TypeVar

T = TypeVar("T")


@dataclass
class Version(Generic[T]):
    value: T
    clock: dict[str, int] = field(default_factory=dict)

    def __lt__(self, other: Version[T]) -> bool:
        return self.clock != other.clock and all(n <= other.clock.get(k, 0) for k, n in self.clock.items())


class Replica(Generic[T]):
    def __init__(self, name: str):
        self.name = name
        self.versions: list[Version[T]] = []

    def write(self, value: T) -> None:
        keys = sorted(set().union(*(v.clock for v in self.versions)))
        clock = {k: max(v.clock.get(k, 0) for v in self.versions) for k in keys}
        self.versions[:] = [Version(value, clock | {self.name: clock.get(self.name, 0) + 1})]

    def __ilshift__(self, other: Replica[T]) -> Replica[T]:
        both = self.versions + [deepcopy(v) for v in other.versions if v not in self.versions]
        self.versions = [v for v in both if not any(v < w for w in both)]
        return self


a, b, c = (Replica[list[str]](n) for n in "abc")
a.write(["milk"])
b <<= a
b.write(["milk", "eggs"])
a.write(["tea"])
c <<= a
c <<= b
print(c.versions)
c.write(sorted({x for v in c.versions for x in v.value}))
a <<= c
print([asdict(v) for v in a.versions])
