"""Items that pass up a chain of `yield from`. The cost of each should not depend on the depth."""

import sys


def chain(depth, count):
    if depth == 0:
        for n in range(count):
            yield n & 7
    else:
        yield from chain(depth - 1, count)


print(sum(chain(5, int(sys.argv[1]) if len(sys.argv) > 1 else 20_000_000)))
