"""Random operations on sets, whose order of iteration must stay CPython's."""

state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def change(items, make):
    kind = below(20)
    others = [make() for _ in range(below(1 + below(40)))]
    other = set(others)
    if kind < 3:
        items.add(make())
    elif kind == 3:
        items.discard(make())
        items.remove(make())
    elif kind == 4:
        items.pop()
    elif kind == 5:
        items |= other
    elif kind == 6:
        items -= other
    elif kind == 7:
        items ^= other
    elif kind == 8:
        items &= other | set(list(items)[::2])
    elif kind == 9:
        items.update(others, dict.fromkeys(others[::2]))
    elif kind == 10:
        items.difference_update(others)
    elif kind == 11:
        items.symmetric_difference_update(others)
    elif kind == 12:
        return items | other
    elif kind == 13:
        return items & other
    elif kind == 14:
        return items - other
    elif kind == 15:
        return items ^ other
    elif kind == 16:
        return items.intersection(others)
    elif kind == 17:
        return items.difference(others)
    elif kind == 18:
        return items.copy()
    else:
        print(items <= other, items > other, items.isdisjoint(other), hash(frozenset(items)))
    return items


def run(items, make):
    digest = 0
    for _ in range(500):
        try:
            digest = hash((digest, tuple(change(items, make))))
        except KeyError as error:
            print(error)
    print(digest, items)


run(set(), lambda: below(60) * 8 - 16 << 35 * below(3))
run(set(), lambda: (below(8), below(8)))
print(hash(tuple({number * 7919 for number in range(120000)})))
