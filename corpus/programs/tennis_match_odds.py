from enum import Enum
from functools import cache, total_ordering
from itertools import permutations


@cache
def race(p: float, a: int, b: int, goal: int) -> float:
    if a == b == goal - 1:
        return p**2 / (p**2 + (1 - p) ** 2)
    if goal in (a, b):
        return float(a > b)
    return p * race(p, a + 1, b, goal) + (1 - p) * race(p, a, b + 1, goal)


class Surface(Enum):
    CLAY = 0.8
    GRASS = 1.25


@total_ordering
class Player:
    __slots__ = ("name", "skill", "wins")

    def __init__(self, name: str, skill: float) -> None:
        self.name, self.skill, self.wins = name, skill, 0.0

    def __eq__(self, other: object) -> bool:
        return self.wins == other.wins if isinstance(other, Player) else NotImplemented

    def __lt__(self, other: "Player") -> bool:
        return self.wins < other.wins

    def __format__(self, spec: str) -> str:
        return format(f"{self.name} ({self.wins:.3f})", spec)


players = [Player(*row) for row in [("Iga", 10.4), ("Coco", 10), ("Ons", 9.7)]]
for surface in Surface:
    for a, b in permutations(players, 2):
        point = 1 / (1 + (b.skill / a.skill) ** surface.value)
        a.wins += race(race(point, 0, 0, 4), 0, 0, 6)
    print(f"{surface} {max(players):*^20} {min(players):>16}", players[0] >= players[1], players[0] == "Iga")
print(race.cache_info())
