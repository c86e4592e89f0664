import random
from dataclasses import dataclass
from typing import Iterator, Optional


@dataclass(slots=True)
class Box:
    x: float
    y: float
    size: float

    def has(self, p: complex) -> bool:
        return self.x <= p.real < self.x + self.size and self.y <= p.imag < self.y + self.size

    def meets(self, o: "Box") -> bool:
        return self.x < o.x + o.size and o.x < self.x + self.size and self.y < o.y + o.size and o.y < self.y + self.size


class Quad:
    CAPACITY = 4
    created = 0

    def __init__(self, box: Box) -> None:
        self.box, self.points = box, []
        self.kids: Optional[list[Quad]] = None
        type(self).created += 1

    def add(self, p: complex) -> bool:
        if not self.box.has(p):
            return False
        if len(self.points) < self.CAPACITY:
            self.points.append(p)
            return True
        if self.kids is None:
            h = self.box.size / 2
            self.kids = [Quad(Box(self.box.x + i * h, self.box.y + j * h, h)) for i in (0, 1) for j in (0, 1)]
        return any(k.add(p) for k in self.kids)

    def query(self, box: Box) -> Iterator[complex]:
        if self.box.meets(box):
            yield from filter(box.has, self.points)
            for kid in self.kids or ():
                yield from kid.query(box)


random.seed(11)
root = Quad(Box(0, 0, 100))
print(sum(root.add(complex(random.uniform(-5, 100), random.triangular(0, 100))) for _ in range(400)), Quad.created)
print(root.box, root.kids[3].box)
for p in sorted(root.query(Box(40, 40, 8)), key=abs):
    print(f"{p:.2f}")
