"""Sets of tuples that are only searched have a table of their own kind. Any other use must bring CPython's back."""

import copy
from collections import namedtuple

Point = namedtuple("Point", "x y")


def points(count, stride):
    state = 1
    for _ in range(count):
        state = state * 48271 % 2147483647
        yield (state % 41 - 20) * stride, (state >> 8) % 37 * stride


for stride in (1, 4, 1 << 20, 1 << 70):
    seen, hits = set(points(5, stride)), 0
    for step, point in enumerate(points(6000, stride)):
        hits += point in seen
        if step % 3:
            seen.add(point)
        else:
            seen.discard(Point(*point))
    print(len(seen), hits, (0.0, False) in seen)
    seen.clear()
    seen.update(points(9, stride))
    print(len(seen), (0, 0) in seen)

listed = set(points(9, 1))
print(list(listed))
popped = set(points(9, 1))
print(popped.pop())
shown = set(points(9, 1))
print(shown)
merged = set(points(9, 1))
merged |= set(points(20, 1))
print(len(merged), all(point in merged for point in points(20, 1)))
sieve = set(points(20, 1))
print(set(points(9, 1)) <= sieve)
narrowed = set(points(20, 1))
narrowed.intersection_update(points(9, 1))
print(len(narrowed), all(point in narrowed for point in points(9, 1)))
asked = set(points(9, 1))
print(all(tuple(list(point)) in asked for point in points(9, 1)), None in asked)
copied = copy.deepcopy(set(points(9, 1)))
print(all(point in copied for point in points(9, 1)))
keyed = set(points(9, 1))
keyed.update(dict.fromkeys(points(20, 1)))
print(len(keyed), all(point in keyed for point in points(20, 1)))
frozen = frozenset(points(9, 1))
print(hash(frozen))
