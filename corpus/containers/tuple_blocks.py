"""Tuples of every length around those that fit one block, in cycles, and hashed more than once."""

import copy
import gc
from collections import deque


class Noisy:
    hashes = 0

    def __hash__(self):
        Noisy.hashes += 1
        return 7


class Link:
    pass


total = 0
for length in range(70):
    numbers = tuple(list(range(length)))
    flags = tuple([number % 3 == 0 for number in numbers])
    pairs = tuple(deque((number, "item %d of many" % number) for number in numbers))
    nothing = tuple([None] * length)
    for items in (numbers + numbers[::-2], numbers[1:], (length,) + numbers):
        total += hash(items) % 1000 + hash(items) % 7
    total += sum(flags[::2] + flags) + len(str(pairs[:-1] + pairs[-1:])) + len(nothing + nothing[2:])
    link = Link()
    link.others = tuple([link] * length)
print(total)
gc.collect()

noisy = tuple([tuple([Noisy()]), tuple([1, 2])])
print(hash(noisy) == hash(noisy), Noisy.hashes)

links = tuple([Link(), Link()])
known = {links: 1}
twin = copy.deepcopy(links)
print(twin in known, tuple(list(twin)) in {twin})
