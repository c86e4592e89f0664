"""Containers release all that they held, also when an operation fails half way."""

import copy
import heapq
from collections import Counter, OrderedDict, deque


def words(count):
    return [f"a long word {number * 7 % count}" for number in range(count)]


def lists():
    items = words(200)
    items[3:50] = words(5)
    items[::-2] = items[::2]
    items[:3] = words(3)
    del items[::3]
    del items[5:9]
    items.sort(key=len, reverse=True)
    items.sort(key=lambda word: (word[-1], word))
    heapq.heapify(items)
    heapq.heapreplace(items, heapq.heappop(items))
    print(len(items * 2), len(tuple(items) + ("end",)), sorted(items)[0])
    items.clear()
    mixed = [(word, 1) for word in words(100)] + [(word, None) for word in words(100)]
    try:
        mixed.sort()
    except TypeError:
        print(len(mixed))


def tables():
    table = OrderedDict((word, [word]) for word in words(50))
    for word in words(50)[:20]:
        table.move_to_end(word, last=False)
        table[word] = [word * 2]
        table.popitem()
    counts = Counter(words(30) * 2)
    del counts[words(30)[3]]
    keys = set(table) ^ set(counts)
    keys &= set(words(45))
    keys.pop()
    print(len(copy.deepcopy(table)), len(dict(counts) | counts), len(keys - {"x"}))
    keys.clear()
    table.clear()


def rings():
    ring = deque(words(30), 20)
    ring.rotate(7)
    del ring[4]
    ring.insert(3, "a long word to insert")
    ring[1] = ring.popleft()
    print(len(ring))


lists()
tables()
rings()
