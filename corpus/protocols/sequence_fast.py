"""Which special methods each consumer of an iterable calls, and in what order."""

import collections


class Steps:
    def __init__(self, items):
        self.left = list(items)

    def __iter__(self):
        print("iter", end=" ")
        return self

    def __next__(self):
        print("next", end=" ")
        if not self.left:
            raise StopIteration
        return self.left.pop()

    def __length_hint__(self):
        print("hint", end=" ")
        return 2


class Sized:
    def __init__(self, items):
        self.items = items

    def __iter__(self):
        print("outer", end=" ")
        return Steps(self.items)

    def __len__(self):
        print("len", end=" ")
        return len(self.items)


class Indexed:
    def __init__(self, items):
        self.items = items

    def __getitem__(self, index):
        print("item", end=" ")
        return self.items[index]

    def __len__(self):
        print("len", end=" ")
        return len(self.items)


def assigned(values, step):
    items = ["x", "y"]
    items[::step] = values
    return items


def consume(make):
    print("-".join(make("ab")))
    print(b"-".join(make([b"a", b"b"])))
    print(assigned(make("ab"), None), assigned(make("ab"), -1))
    print(list(make("ab")), tuple(make("ab")), sorted(make("ab")), [*make("ab")])
    print(collections.deque(make("ab")), bytes(make([1, 2])), bytearray(make([1, 2])))
    first, *rest = make("ab")
    print(first, rest)


consume(Steps)
consume(Sized)
consume(Indexed)
print(list(reversed(Indexed("ab"))), "".join(reversed(Indexed("ab"))))
