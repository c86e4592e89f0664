from collections import defaultdict
from dataclasses import dataclass
from typing import Iterator, Type, TypeVar

C = TypeVar("C")


@dataclass
class Position:
    x: float
    y: float

    def __iadd__(self, v):
        self.x += v.dx
        self.y += v.dy
        return self


@dataclass
class Velocity:
    dx: float = 0
    dy: float = 0


@dataclass
class Health:
    points: int = 3


class World:
    def __init__(self):
        self.stores = defaultdict(dict)
        self.systems = []
        self.count = 0

    def spawn(self, *components):
        self.count += 1
        for component in components:
            self.stores[type(component)][self.count] = component

    def query(self, *kinds: Type[C]) -> Iterator[tuple]:
        for entity in sorted(set.intersection(*(set(self.stores[k]) for k in kinds))):
            yield entity, *(self.stores[k][entity] for k in kinds)

    def system(self, *kinds):
        return lambda f: self.systems.append((f, kinds)) or f


world = World()


@world.system(Position, Velocity)
def move(entity, position, velocity):
    position += velocity


@world.system(Position, Health)
def burn(entity, position, health):
    health.points -= position.x > 2
    if health.points <= 0:
        print("entity", entity, "dies at", position)
        for store in world.stores.values():
            store.pop(entity, None)


world.spawn(Position(0, 0), Velocity(1.5), Health(2))
world.spawn(Position(5, 5), Health())
world.spawn(Velocity(dy=-1), Position(0, 0))
for tick in range(4):
    for run, kinds in world.systems:
        for row in world.query(*kinds):
            run(*row)
print({kind.__name__: store for kind, store in world.stores.items()})
