"""An iterator fills its first tuple again whenever nothing else holds it, which decides when the items die."""

import heapq
import itertools
from collections import OrderedDict


class Noisy:
    def __init__(self, name):
        self.name = name
        print("+" + name, end=" ")

    def __del__(self):
        print("-" + self.name, end=" ")

    def __lt__(self, other):
        print("<", end=" ")
        return self.name[1:] < other.name[1:]


def made(prefix, count):
    for number in range(count):
        yield Noisy(f"{prefix}{number}")


def whole(rows):
    for row in rows:
        print(len(row), end=" ")
    print("end", end=" ")


def apart(rows):
    for first, second in rows:
        print("row", end=" ")
    print("end", end=" ")


def listed(rows):
    kept = [next(rows), next(rows), next(rows)]
    while kept:
        kept.pop(0)
        print("popped", end=" ")
    next(rows)
    print("stepped", end=" ")


def dropped(rows):
    next(rows)
    row = next(rows)
    next(rows)
    del row
    print("deleted", end=" ")
    del rows
    print("end", end=" ")


def emptied(table):
    rows = iter(table.items())
    first = next(rows)
    second = next(rows)
    table.clear()
    del first, second
    print("deleted", end=" ")


def closing(name):
    try:
        yield name
    finally:
        print("closed", name, end=" ")


def started(count):
    for number in range(count):
        generator = closing(str(number))
        next(generator)
        yield generator
        del generator


for use in whole, apart, listed, dropped:
    use(zip(made("a", 5), made("b", 4)))
    print()
    use(zip(range(9), made("b", 5)))
    print()
    use(zip(*[made(name, 4) for name in "ab"]))
    print()
    use(enumerate(made("a", 5)))
    print()
    use(enumerate(zip(made("a", 4), "wxyz")))
    print()
    use(itertools.zip_longest(made("a", 5), made("b", 2)))
    print()
    use(itertools.zip_longest(*[made(name, 4) for name in "ab"]))
    print()
    use(itertools.pairwise(made("a", 6)))
    print()
    use(itertools.product(made("a", 2), made("b", 2)))
    print()
    use(enumerate(started(5)))
    print()
whole(zip(made("a", 2), made("b", 0)))
print()
emptied({name: Noisy(name) for name in "abc"})
print()
emptied(OrderedDict((name, Noisy(name)) for name in "abc"))
print()
print(max(enumerate(made("a", 4)), key=lambda row: -row[0])[0])
print(sorted(dict(zip("abc", made("a", 3)))))
print([number + 1 for number, _ in sorted(enumerate(made("a", 3)), reverse=True)])
print(list(itertools.starmap(lambda number, item: item.name * number, enumerate(made("a", 3)))))
print([row in {(0, None)} for row in enumerate(made("a", 2))])


def merged(steps, key):
    items = heapq.merge(made("a", 2), [Noisy("b1"), Noisy("b5")], made("c", 4), made("d", 0), made("e", 3), key=key)
    for _ in range(steps):
        next(items, None)
        print("step", end=" ")


for steps in range(13):
    merged(steps, None)
    print()
    merged(steps, lambda item: Noisy("k" + item.name[1:]))
    print()
