"""A genetic algorithm and annealing for a tour, with the `random` module, slices and copies."""

import copy
import math
import random
import statistics
import sys

CITIES = 60
random.seed(2024)
POINTS = [(random.uniform(0, 100), random.uniform(0, 100)) for _ in range(CITIES)]


class Tour:
    def __init__(self, order):
        self.order = order
        self.history = []
        self.measure()

    def measure(self):
        stops = [POINTS[city] for city in self.order]
        self.length = sum(math.dist(a, b) for a, b in zip(stops, stops[1:] + stops[:1]))

    def __lt__(self, other):
        return self.length < other.length


def cross(mother, father):
    start, end = sorted(random.sample(range(CITIES), 2))
    kept = mother.order[start:end]
    taken = set(kept)
    rest = [city for city in father.order if city not in taken]
    return Tour(rest[:start] + kept + rest[start:])


def mutated(tour):
    child = copy.deepcopy(tour)
    i, j = sorted((random.randrange(CITIES), random.randrange(CITIES)))
    child.order[i:j] = reversed(child.order[i:j])
    child.history = [*child.history[-3:], {"from": i, "to": j}]
    child.measure()
    return child


def main():
    generations = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    population = [Tour(random.sample(range(CITIES), CITIES)) for _ in range(100)]
    for generation in range(generations):
        population.sort()
        weights = [1 / tour.length for tour in population]
        children = [cross(*random.choices(population, weights, k=2)) for _ in range(60)]
        population = population[:15] + children + [mutated(min(random.sample(population, 3))) for _ in range(25)]
        if generation % 100 == 0:
            print(generation, round(statistics.median(tour.length for tour in population), 3))
    best, heat = min(population), 5.0
    for _ in range(generations * 30):
        other = mutated(best)
        if other < best or random.random() < math.exp((best.length - other.length) / heat):
            best = other
        heat *= 0.999
    print(f"{best.length:.3f}", best.order[:8])


if __name__ == "__main__":
    main()
