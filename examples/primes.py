"""Counts primes with a lazy pipeline of generators. It is plain Python: try it with `python3` too."""

import sys
from collections.abc import Iterable, Iterator


def primes_below(limit: int) -> Iterator[int]:
    is_prime = [True] * limit
    for number in range(2, limit):
        if is_prime[number]:
            yield number
            for multiple in range(number * number, limit, number):
                is_prime[multiple] = False


def gaps(numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    previous = None
    for number in numbers:
        if previous is not None:
            yield number - previous, previous
        previous = number


def main() -> None:
    limit = int(sys.argv[1]) if len(sys.argv) > 1 else 10_000_000
    print(f"{sum(1 for _ in primes_below(limit)):,} primes below {limit:,}")
    width, start = max(gaps(primes_below(limit)), default=(0, 0))
    print(f"the widest gap is {width}, after {start:,}")
    print(f"and integers never overflow: 2**200 - 1 = {2**200 - 1}")


if __name__ == "__main__":
    main()
