"""copy shares fields; deepcopy keeps sharing and cycles, and honours hooks."""

import copy
from collections import defaultdict, deque


class Node:
    def __init__(self, name):
        self.name = name
        self.links = []


class Counted:
    def __init__(self, items):
        self.items = items

    def __deepcopy__(self, memo):
        print("copying")
        return Counted(copy.deepcopy(self.items, memo))


first, second = Node("a"), Node("b")
first.links += [second, second]
second.links.append(first)
twin = copy.deepcopy(first)
print(twin is first, twin.links[0] is twin.links[1], twin.links[0].links[0] is twin, twin.links[0] is second)
print(copy.copy(first).links is first.links)

row = [0, 1]
grid = copy.deepcopy([row, row])
grid[0][0] = 5
print(grid, row, copy.copy(row) is row)

state = {"queue": deque([[1]], 3), "seen": {8, 0, 16}, "groups": defaultdict(list, a=[2]), "pair": (row, "x")}
saved = copy.deepcopy(state)
row.append(2)
print(saved)

counted = Counted(row)
one, two, items = copy.deepcopy((counted, counted, row))
print(one is two, one.items is items, items is row)
