"""Random operations on a list, with indices and slices in and out of range."""

state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def bound():
    return None if below(4) == 0 else below(25) - 12


def step():
    return None if below(3) == 0 else below(7) - 3


def change(items, make):
    kind = below(16)
    if kind < 3:
        items.append(make())
    elif kind == 3:
        items.insert(below(25) - 12, make())
    elif kind == 4:
        print(items.pop(), items.pop(below(13) - 6))
    elif kind == 5:
        items[below(13) - 6] = items[below(13) - 6]
    elif kind == 6:
        del items[below(13) - 6]
    elif kind == 7:
        print(items[bound() : bound() : step()], items[bound() : bound()])
    elif kind == 8:
        items[bound() : bound() : step()] = [make() for _ in range(below(4))]
    elif kind == 9:
        del items[bound() : bound() : step()]
    elif kind == 10:
        items.remove(make())
    elif kind == 11:
        print(items.count(make()), make() in items, items.index(make(), below(9) - 4, below(19) - 6))
    elif kind == 12:
        items += items[: below(4)] * (below(4) - 1) + [make()]
    elif kind == 13:
        items.reverse()
    elif kind == 14:
        other = items[: below(9)] + [make()]
        print(items == other, items != other, items < other, items <= other, items > other, items >= other)
    elif len(items) > 12:
        items.clear()
    else:
        items.extend(make() for _ in range(3))


def run(items, make):
    for _ in range(150):
        try:
            change(items, make)
        except (IndexError, ValueError) as error:
            print(type(error).__name__, error)
    print(items, list(reversed(items)))


run([], lambda: below(6) << 31 * below(4))
run([], lambda: (below(3), "é" * 9 * below(2)))
