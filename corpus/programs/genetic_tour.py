import math
import random
from array import array
from statistics import fmean, pstdev


class Tour(list):
    __slots__ = ("_length",)

    @property
    def length(self):
        try:
            return self._length
        except AttributeError:
            self._length = math.fsum(GAPS[a][b] for a, b in zip(self, self[1:] + self[:1]))
            return self._length

    def __lt__(self, other):
        return self.length < other.length

    def __and__(self, other):
        i, j = sorted(random.sample(range(len(self)), 2))
        middle = self[i:j]
        rest = [c for c in other if c not in middle]
        return Tour(rest[:i] + middle + rest[i:])

    def mutate(self):
        i, j = sorted(random.choices(range(len(self)), k=2))
        self[i:j] = reversed(self[i:j])
        return self


random.seed(5)
CITIES = [complex(random.gauss(0, 10), random.triangular(0, 20)) for _ in range(14)]
GAPS = [array("d", (abs(a - b) for b in CITIES)) for a in CITIES]
population = [Tour(random.sample(range(14), k=14)) for _ in range(30)]
for generation in range(41):
    population.sort()
    if generation % 10 == 0:
        lengths = [t.length for t in population]
        print(f"{generation:>3} {min(population).length:8.3f} {fmean(lengths):8.3f} ±{pstdev(lengths):.2f}")
    parents = lambda: min(random.sample(population, 3))
    population[4:] = ((parents() & parents()).mutate() for _ in population[4:])
print(population[0], population[0] == population[1], max(population) > population[0])
