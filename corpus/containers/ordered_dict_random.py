"""Random operations on an OrderedDict, at both ends."""

from collections import OrderedDict

state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def attempt(action):
    try:
        print(action())
    except Exception as error:
        print(type(error).__name__, error)


table = OrderedDict()
digest = 0
for turn in range(4000):
    kind, key = below(9), below(40)
    try:
        if kind < 4:
            table[key] = turn
        elif kind < 7:
            table.move_to_end(key, last=below(2) == 0)
        elif kind == 7:
            table.popitem(last=below(2) == 0)
        else:
            digest += table.pop(key, 0) + table.setdefault(below(40), 1)
    except KeyError:
        digest += 1
    digest = hash((digest, tuple(table.items())))
print(digest, table, list(reversed(table.values())))

small = OrderedDict(a=1, b=2)
turned = OrderedDict([("b", 2), ("a", 1)])
print(
    small == turned,
    small == dict(turned),
    small != small.copy(),
    small | {"c": 3},
    small.keys(),
    OrderedDict(),
)
attempt(lambda: [small.move_to_end(key) for key in small])
attempt(lambda: OrderedDict().popitem())
attempt(lambda: OrderedDict([(1,)]))
