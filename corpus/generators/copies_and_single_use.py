"""`tee` copies an iterator that can be copied, and a generator's manager serves only once."""

import contextlib
import copy
import itertools


class Counting:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        self.n += 1
        return self.n

    def __copy__(self):
        return Counting(self.n + 100)


def peek(letters):
    return next(itertools.tee(letters)[1])


@contextlib.contextmanager
def manager():
    yield


original, _ = itertools.tee(range(9))
first, second = itertools.tee(original)
print(first is original, next(second), next(second), next(original), next(first))

(letters,) = itertools.tee("abcdef", 1)
print(next(letters), peek(letters), next(letters), next(copy.copy(letters)), list(letters))

counting = Counting(0)
for count in range(4):
    print([(next(each), each is counting) for each in itertools.tee(counting, count)])

print([sum(each) for each in itertools.tee(range(200), 3)])

used = manager()
for attempt in range(2):
    try:
        with used:
            print("entered")
        used(print)()
    except AttributeError as error:
        print(error)
