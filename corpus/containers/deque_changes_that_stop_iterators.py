"""Which changes to a deque make its iterators fail, and how deques compare their items."""

from collections import deque


def repeat(items):
    items *= 3


def add_to_itself(items):
    items += items


CHANGES = {
    "reverse": lambda items: items.reverse(),
    "rotate": lambda items: items.rotate(),
    "extend": lambda items: items.extend([7]),
    "extendleft": lambda items: items.extendleft([7]),
    "append": lambda items: items.append(7),
    "clear": lambda items: items.clear(),
    "repeat": repeat,
    "add to itself": add_to_itself,
}

for name, change in CHANGES.items():
    for limit in None, 0, 1, 3:
        items = deque([1, 2, 3], limit)
        iterators = [iter(items), reversed(items)]
        change(items)
        for iterator in iterators:
            try:
                print(name, limit, list(iterator))
            except RuntimeError as error:
                print(name, limit, error)


class Loud:
    def __eq__(self, other):
        print("equal?")
        return False

    def __ne__(self, other):
        print("different?")
        return False


print(deque([Loud()]) == deque([Loud()]), deque([Loud()]) != deque([Loud()]))

for data in bytearray(), bytearray(b"ab"):
    try:
        data += data
    except BufferError as error:
        print(error)
    data.extend(data)
    print(data)
