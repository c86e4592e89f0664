from collections import deque
from dataclasses import dataclass, field
import random


@dataclass
class Hospital:
    name: str
    seats: int
    ranking: list[str]
    taken: list[str] = field(default_factory=list)

    def offer(self, doctor: str) -> str | None:
        self.taken.append(doctor)
        self.taken.sort(key=self.ranking.index)
        return self.taken.pop() if len(self.taken) > self.seats else None


def match(wishes: dict[str, list[Hospital]]) -> list[str]:
    remaining = {d: iter(hs) for d, hs in wishes.items()}
    free, unmatched = deque(wishes), []
    while free:
        doctor = free.popleft()
        hospital = next(remaining[doctor], None)
        if hospital is None:
            unmatched.append(doctor)
        elif (bumped := hospital.offer(doctor)) is not None:
            free.append(bumped)
    return unmatched


rng = random.Random(7)
doctors = [f"dr{c}" for c in "ABCDEFGHI"]
hospitals = [Hospital(n, rng.randint(1, 3), rng.sample(doctors, len(doctors))) for n in ("City", "Mercy", "Bay")]
print("unmatched:", match({d: rng.sample(hospitals, k=2) for d in doctors}))
for h in hospitals:
    print(h)
