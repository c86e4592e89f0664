"""A fluent class whose methods are written with generators."""

import sys


class Stream:
    def __init__(self, items):
        self.items = items

    def map(self, function):
        return Stream(function(item) for item in self.items)

    def filter(self, predicate):
        return Stream(item for item in self.items if predicate(item))

    def sum(self):
        return sum(self.items)


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 30_000_000
    mixed = Stream(range(count)).map(lambda n: n * 7 + 3).filter(lambda n: n % 3 != 0)
    print(mixed.map(lambda n: n // 2).filter(lambda n: n % 5 != 1).map(lambda n: n & 1023).sum())


main()
