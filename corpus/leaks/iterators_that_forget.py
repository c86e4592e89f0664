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
