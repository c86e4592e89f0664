from __future__ import annotations

import enum
import heapq
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Generator, TypeAlias, assert_never, cast

if TYPE_CHECKING:
    from decimal import Decimal

Floor: TypeAlias = Annotated[int, "from zero"]


@enum.unique
class Motion(enum.IntEnum):
    DOWN, IDLE, UP = range(-1, 2)

    def __str__(self) -> str:
        match self:
            case Motion.UP:
                return "↑"
            case Motion.DOWN | Motion.IDLE:
                return "↓·"[self + 1]
            case _:
                assert_never(self)


@dataclass(slots=True)
class Car:
    name: str
    floor: Floor = 0
    stops: set[Floor] = field(default_factory=set)
    motion: Motion = Motion.IDLE
    brain: Generator[str | None, None, None] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        self.brain = self.think()

    def think(self):
        while True:
            while not self.stops:
                self.motion = Motion.IDLE
                yield
            goal = min(self.stops, key=lambda f: ((f - self.floor) * self.motion < 0, abs(f - self.floor)))
            self.motion = Motion((goal > self.floor) - (goal < self.floor))
            self.floor += self.motion
            if self.floor in self.stops:
                self.stops.discard(self.floor)
                yield f"{self.name} opens at {self.floor}"
            yield


cars = [Car("A"), Car("B", floor=6)]
calls = [(0, 3), (4, 0), (1, 5), (1, 2), (6, 6)]
heapq.heapify(calls)
for tick in range(12):
    while calls and calls[0][0] <= tick:
        floor = cast(Floor, heapq.heappop(calls)[-1])
        min(cars, key=lambda c: abs(c.floor - floor) + len(c.stops)).stops |= {floor}
    events = [e for car in cars if (e := next(car.brain))]
    print(f"{tick:2}", *(f"{c.floor}{c.motion!s}" for c in cars), *events)
print(cars)
