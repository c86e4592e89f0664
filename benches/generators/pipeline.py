"""Six stages of generators, `map`, `filter` and lambdas."""

import sys


def numbers(count):
    for n in range(count):
        yield n


def without(remainder, modulus, items):
    for item in items:
        if item % modulus != remainder:
            yield item


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 30_000_000
    mixed = map(lambda n: n * 7 + 3, numbers(count))
    kept = filter(lambda n: n % 3 != 0, mixed)
    halved = (n // 2 for n in kept)
    print(sum(map(lambda n: n & 1023, without(1, 5, halved))))


main()
