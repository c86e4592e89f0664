"""Iterators whose container changes, and whose source fails or ends and then goes on, in each short sequence.

It prints a checksum for each kind. With an argument it prints every outcome.
"""

import array
import heapq
import itertools
import sys
from collections import OrderedDict, deque


def outcome(action):
    try:
        return repr(action())
    except Exception as error:
        return f"{type(error).__name__}({error})"


def report(name, lines):
    checksum = 0
    for character in "".join(lines):
        checksum = (checksum * 131 + ord(character)) % 1_000_000_007
    print(name, checksum, *(lines if len(sys.argv) > 1 else []))


def apply(container, iterator, call):
    if call == "next":
        return next(iterator)
    if call == "clear":
        if isinstance(container, array.array):
            return container.__delitem__(slice(None))
        return container.clear()
    if isinstance(container, dict):
        return container.setdefault(len(container) + 10, 1) if call == "add" else container.popitem()
    if call == "pop":
        return container.pop()
    return container.add(len(container) + 10) if isinstance(container, set) else container.append(9)


def change(name, make, start):
    lines = []
    for calls in itertools.product(["next", "add", "pop", "clear"], repeat=4):
        container = make()
        iterator = start(container)
        results = [outcome(lambda: apply(container, iterator, call)) for call in calls]
        lines.append(f"\n{calls} {results} {outcome(lambda: list(iterator))}")
    report(name, lines)


change("list", lambda: [1, 2], iter)
change("reversed list", lambda: [1, 2], reversed)
change("deque", lambda: deque([1, 2], 3), iter)
change("dict", lambda: {1: 2, 3: 4}, iter)
change("ordered dict", lambda: OrderedDict({1: 2, 3: 4}), iter)
change("reversed ordered dict", lambda: OrderedDict({1: 2, 3: 4}), reversed)
change("set", lambda: {1, 2}, iter)
change("bytearray", lambda: bytearray(b"ab"), iter)
change("array", lambda: array.array("i", [1, 2]), iter)


class Source:
    def __init__(self, steps):
        self.steps, self.calls = steps, 0

    def __iter__(self):
        return self

    def __next__(self):
        step = self.steps[self.calls % len(self.steps)]
        self.calls += 1
        if self.calls > 12 or step == "stop":
            raise StopIteration
        if step == "error":
            raise KeyError(self.calls)
        return self.calls


def picky(number):
    if number == 2:
        raise ValueError
    if number == 3:
        raise StopIteration
    return number % 2


def wrap(name, make):
    lines = []
    for steps in itertools.product(["item", "stop", "error"], repeat=4):
        source = Source(steps)
        iterator = make(source)
        lines.append(f"\n{steps} {[outcome(lambda: (next(iterator), source.calls)) for _ in range(6)]}")
    report(name, lines)


wrap("map", lambda source: map(picky, source))
wrap("filter", lambda source: filter(picky, source))
wrap("zip", lambda source: zip(source, source, strict=True))
wrap("sentinel", lambda source: iter(source.__next__, 3))
wrap("chain", lambda source: itertools.chain(source, source, [0]))
wrap("cycle", itertools.cycle)
wrap("islice", lambda source: itertools.islice(source, 1, 6, 2))
wrap("takewhile", lambda source: itertools.takewhile(picky, source))
wrap("pairwise", itertools.pairwise)
wrap("zip_longest", lambda source: itertools.zip_longest(source, "abc"))
wrap("merge", lambda source: heapq.merge(source, [2]))
