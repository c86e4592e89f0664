"""Special methods that empty or grow a container while an operation on it is under way."""

import array
import collections
import heapq

pending = []


class Meddler:
    def __init__(self, number):
        self.number = number

    def meddle(self):
        if pending:
            pending.pop()()
        return self.number

    def __index__(self):
        return self.meddle()

    def __repr__(self):
        return f"Meddler({self.meddle()})"


class Ranked:
    def __lt__(self, other):
        return Meddler(1).meddle() == 1


class Key:
    def __hash__(self):
        print("hashed")
        return 1


def attempt(container, operation):
    pending.append(container.clear)
    try:
        print(operation(container), len(container))
    except (IndexError, RuntimeError, ValueError) as error:
        print(type(error).__name__, error)


def delete_slice(data):
    del data[Meddler(1) : 5]


def assign_slice(data):
    data[Meddler(1) : 5] = b"xy"


def repeat(data):
    data *= Meddler(2)


attempt([Ranked(), Ranked(), Ranked()], lambda heap: heapq.heappush(heap, Ranked()))
attempt([Ranked(), Ranked(), Ranked(), Ranked()], heapq.heapify)
attempt(bytearray(b"abcde"), lambda data: data[Meddler(1) : 5])
attempt(bytearray(b"abcde"), delete_slice)
attempt(bytearray(b"abcde"), assign_slice)
attempt(bytearray(b"abcde"), repeat)
attempt(collections.deque([1, 2]), lambda line: line * Meddler(2))
attempt({Meddler(1), Meddler(1)}, repr)
attempt([Meddler(1), Meddler(2)], lambda items: array.array("i", items))

numbers = array.array("i")
pending += [lambda: print("stored"), lambda: print("checked")]
numbers.append(Meddler(3))
print(numbers)

key = Key()
print(dict.fromkeys({key: 1}, 2)[key], dict.fromkeys({key}, 3)[key], dict.fromkeys({(1, 2), (0, 7), (3, 1)}))
