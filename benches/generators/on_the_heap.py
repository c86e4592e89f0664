"""Generators that live in a list, advanced in turn."""

import sys


def counter(value):
    while True:
        yield value
        value += 3


def main() -> None:
    rounds = int(sys.argv[1]) if len(sys.argv) > 1 else 200_000
    counters = [counter(start) for start in range(100)]
    total = 0
    for _ in range(rounds):
        for source in counters:
            total += next(source)
    print(total)


main()
