"""Dict construction, views, subclasses, unusual keys and errors."""


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Key:
    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return self.number % 3 << 70

    def __eq__(self, other):
        return self.number == other.number

    def __repr__(self):
        return f"Key({self.number})"


class Squares(dict):
    def __init__(self):
        self.misses = 0

    def __missing__(self, key):
        self.misses += 1
        self[key] = key * key
        return self[key]


table = dict([(1, "a"), (2, "b")])
print(dict(one=1), dict({"a": 1}, b=2), dict(["ab", "cd"]), dict(zip("ab", [1, 2])), dict.fromkeys("ab", 0))
keys, values, items = table.keys(), table.values(), table.items()
table[3] = "c"
print(keys, values, items, len(keys), "c" in values, list(reversed(values)), list(reversed(items)))
print(keys & {2, 9}, keys | [8], keys - [1], [1, 7] - keys, keys ^ {3, 4}, keys.isdisjoint([5]))
print(keys == {1, 2, 3}, {1} < keys, keys >= {4}, items == items, items - items, items ^ table.items())
print({Key(number % 7): number for number in range(20)})
squares = Squares()
print(squares[3], squares[3], squares.get(4), squares, squares.misses, type(squares.copy()).__name__)
cycle = {}
cycle[0] = cycle
print(cycle)
cycle.clear()
attempt(lambda: table[[1]])
attempt(lambda: table[1, 2])
attempt(lambda: {}.popitem())
attempt(lambda: dict([1]))
attempt(lambda: dict([(1, 2), (1, 2, 3)]))
attempt(lambda: table | [(1, 2)])
attempt(lambda: table < table)
attempt(lambda: [table.pop(key) for key in table])
