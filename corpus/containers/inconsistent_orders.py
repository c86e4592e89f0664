"""Long sorts whose result depends on exactly which comparisons are made."""

import functools
import random

random.seed(5)
trail = 0


def digest(items):
    return functools.reduce(lambda total, item: (total * 31 + item) % 1_000_003, items, 0)


class Erratic:
    def __init__(self, number, lies, budget):
        self.number, self.lies, self.budget = number, lies, budget

    def __lt__(self, other):
        global trail
        trail = (trail * 7 + self.number * 3 + other.number) % 1_000_003
        self.budget[0] -= 1
        if self.budget[0] == 0:
            raise ValueError
        return (self.number < other.number) != (random.random() < self.lies)


def clumps(count, width):
    numbers = []
    while len(numbers) < count:
        start = random.randrange(count)
        numbers += range(start, start + random.randint(1, width))
    return numbers[:count]


for count in [63, 64, 65, 127, 128, 300, 1000, 2113]:
    for width in [1, 10, 200]:
        for lies, limit in [(0, -1), (0.02, -1), (0.5, -1), (0, count * 5), (0.1, count * 2)]:
            budget = [limit]
            items = [Erratic(number, lies, budget) for number in clumps(count, width)]
            try:
                items.sort(reverse=width == 10)
            except ValueError:
                pass
            print(digest(item.number for item in items), trail, end=" ")
        floats = [float("nan") if number % 9 == 0 else number / 2 for number in clumps(count, width)]
        print(digest(sorted(range(count), key=floats.__getitem__)), end=" ")
        print(digest(map(len, sorted(set(range(number % 7, number % 23)) for number in clumps(count, width)))))
