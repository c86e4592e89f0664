"""Random operations on bounded and unbounded deques."""

from collections import deque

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


def change(items):
    kind = below(15)
    value = str(below(9)) * 8
    if kind < 2:
        items.append(value)
    elif kind < 4:
        items.appendleft(value)
    elif kind == 4:
        print(items.pop(), items.popleft())
    elif kind == 5:
        items.rotate(below(31) - 15)
    elif kind == 6:
        items.insert(below(15) - 7, value)
    elif kind == 7:
        del items[below(15) - 7]
    elif kind == 8:
        items[below(9) - 4] = items[below(9) - 4]
    elif kind == 9:
        items.remove(value)
    elif kind == 10:
        print(value in items, items.count(value), items.index(value, below(5) - 2))
    elif kind == 11:
        items.extendleft(list(reversed(items))[:2])
    elif kind == 12:
        items.reverse()
    elif kind == 13:
        print(items == items.copy(), items < items + items, len(items * 2))
    elif len(items) > 20:
        items.clear()


for limit in (None, 5, 0):
    items = deque(maxlen=limit)
    for _ in range(40 if limit == 0 else 200):
        try:
            change(items)
        except (IndexError, ValueError) as error:
            print(type(error).__name__, error)
    print(items, items.maxlen)

numbers = deque(range(3))
attempt(lambda: [numbers.append(number) for number in numbers])
attempt(lambda: numbers[1:])
attempt(lambda: numbers + [1])
attempt(lambda: deque([], -1))
