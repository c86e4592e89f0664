"""ChainMap, UserDict and UserList."""

from collections import ChainMap, UserDict, UserList


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


class Lowered(UserDict):
    def __setitem__(self, key, value):
        super().__setitem__(key.lower(), value)


scope = ChainMap({"a": 1}, {"a": 2, "b": 3})
inner = scope.new_child()
inner["c"] = 4
print(inner, inner["a"], inner.get("z"), list(inner.items()), len(inner), inner.parents, dict(scope))
attempt(lambda: scope.pop("b"))
attempt(lambda: scope["z"])
lowered = Lowered({"A": 1}, B=2)
print(lowered, lowered.copy(), "a" in lowered, lowered.get("z", 0), lowered | {"C": 3})
items = UserList([3, 1])
items += (2,)
items.sort()
print(items, items[1:], [0] + items, items * 2, items == [1, 2, 3], list(items))
