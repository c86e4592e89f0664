"""The displays in one container share a type, and are still separate objects."""

rows = [
    {"name": "a", "tags": [], "size": 1},
    {"name": "b", "tags": ["x"], "size": 2.5},
    {},
    {"name": None, "tags": [[1], [2.0, "y"]], **{"more": [True]}},
]
rows[0]["tags"].append(3)
rows[2][4] = (5,)
print(rows, rows[0] is rows[1])

pairs = [(1, [], {}), (2, [1.5], {"k": []}), ([3], *[[], ["z"]]), (4,)]
pairs[0][1].append("late")
print(pairs)


def grid(first):
    return {"top": [[first], []], "bottom": [[], [first, first]]}


for value in (1, "one"):
    made = grid(value)
    made["top"][1].append(None)
    print(made, grid(value))
