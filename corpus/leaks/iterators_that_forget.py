"""Iterators that drop their source when it runs out, taken apart inside their consumers."""

import itertools


def words(prefix):
    count = 0
    while True:
        yield f"{prefix} is followed by {count}"
        count += 1


def sliced(n):
    return sum(len(word) for word in itertools.islice(words(n), 1, n, 2))


def pairs(n):
    source = itertools.pairwise(itertools.islice(words(n), n))
    total = sum(left < right for left, right in source)
    return total, next(source, None)


def remembered(n):
    previous = None
    for k in range(n):
        current = words(k)
        next(current)
        if previous is not None:
            print(next(previous), next(current))
        previous = current if k % 3 else None


for n in range(14):
    print(sliced(n), pairs(n))
remembered(7)


class Cell:
    def __init__(self, text):
        self.text = text


def successive(n):
    """One object at a time, then two at once, with a change that shows through another name."""
    cell = None
    for k in range(n):
        cell = Cell(f"the first of {n} cells") if cell is None else Cell(cell.text + str(k))
    print(cell and cell.text)
    older = newer = Cell("the oldest of all")
    for k in range(n):
        older = newer
        if k % 2:
            newer = Cell(f"cell number {k}")
        older.text += "!"
        print(older.text, newer.text)


def maybe(n):
    source = None
    for k in range(n):
        if k % 4 == 1:
            source = words(k)
        if source is not None:
            print(next(source))


for n in range(7):
    successive(n)
    maybe(n)
