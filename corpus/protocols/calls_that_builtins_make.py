"""Which special methods are called, and in what order, when a class's instances are iterated over or matched."""

from collections import Counter
from collections.abc import Mapping, Sequence

calls = []


def show(result):
    print(result, calls)
    calls.clear()


class Source:
    def __init__(self, left):
        self.left = left

    def __iter__(self):
        calls.append("iter")
        return self

    def __next__(self):
        calls.append("next")
        if self.left == 0:
            raise StopIteration
        self.left -= 1
        return self.left


class Hinted(Source):
    def __length_hint__(self):
        calls.append("hint")
        return 3 - self.left


class Measured(Source):
    def __len__(self):
        calls.append("len")
        return 2


class Cards(Sequence):
    """It knows nothing of negative indices."""

    def __getitem__(self, index):
        calls.append(index)
        if index > 2:
            raise IndexError
        return index + 1

    def __len__(self):
        calls.append("len")
        return 3


class Table(Mapping):
    def __getitem__(self, key):
        calls.append(key)
        return 1

    def __iter__(self):
        calls.append("iter")
        return iter("ab")

    def __len__(self):
        calls.append("len")
        return 2


class Key:
    def __hash__(self):
        return 1

    def __eq__(self, other):
        calls.append("eq")
        return True


def matched(cards):
    match cards:
        case [_, _, _] if not calls:
            return "never"
        case [2, *_, 3] | [*_, 4] | [_, 5, _]:
            return "never"
        case [first, *_, 3] if first > 1:
            return "never"
        case [first, *others]:
            return first, others


show(list(Hinted(1)))
try:
    list(Hinted(4))
except ValueError as error:
    show(error)
show((bytes(Measured(1)), bytearray(Measured(1))))
first, *others = Measured(2)
show((first, others))
show(matched(Cards()))
show((dict(Table()), {**Table()}))
show(len(Counter([Key(), Key()])))


class Indexed:
    def __init__(self, length):
        self.length = length

    def __getitem__(self, index):
        calls.append(index)
        return (7, 8)[index]

    def __len__(self):
        calls.append("len")
        return self.length


for length in 2, 0, -1, 2**61, 2**63:
    try:
        first, *others = Indexed(length)
        show((first, others))
        others[:] = Indexed(length)
        show((others, list(iter(Indexed(length)))))
    except (ValueError, MemoryError, OverflowError) as error:
        show(repr(error))
