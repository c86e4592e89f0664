"""Memoised recursion: lru_cache, a hand-written decorator, and keys that are strings and tuples."""

import sys
from functools import lru_cache, wraps


def memoize(function):
    known = {}

    @wraps(function)
    def wrapper(*args):
        if args not in known:
            known[args] = function(*args)
        return known[args]

    return wrapper


def arrangements(pattern, groups):
    @lru_cache(maxsize=None)
    def count(rest, sizes):
        if not sizes:
            return int("#" not in rest)
        if len(rest) < sum(sizes):
            return 0
        total = count(rest[1:], sizes) if rest[0] != "#" else 0
        size = sizes[0]
        if "." not in rest[:size] and rest[size : size + 1] != "#":
            total += count(rest[size + 1 :], sizes[1:])
        return total

    return count(pattern, groups)


def cheapest_tour(count, salt):
    cost = [[(a * salt + b * b * 7) % 50 + 1 for b in range(count)] for a in range(count)]

    @memoize
    def visit(city, seen):
        if seen == (1 << count) - 1:
            return cost[city][0]
        return min(cost[city][to] + visit(to, seen | 1 << to) for to in range(count) if not seen >> to & 1)

    return visit(0, 1)


def collatz(n, memo):
    if n == 1:
        return 1
    if n not in memo:
        memo[n] = 1 + collatz(3 * n + 1 if n % 2 else n // 2, memo)
    return memo[n]


@lru_cache(maxsize=4096)
def stones(number, blinks):
    if blinks == 0:
        return 1
    digits = str(number)
    if number == 0:
        return stones(1, blinks - 1)
    if len(digits) % 2:
        return stones(number * 2024, blinks - 1)
    half = len(digits) // 2
    return stones(int(digits[:half]), blinks - 1) + stones(int(digits[half:]), blinks - 1)


def main():
    for turn in range(int(sys.argv[1]) if len(sys.argv) > 1 else 5):
        total = 0
        for row in range(100):
            pattern = "".join("??.?#???"[(row * 7 + i * i + turn) % 8] for i in range(14))
            total += arrangements("?".join([pattern] * 5), (1 + row % 3, 1, 2) * 5)
        memo = {}
        longest = max(range(1, 80000), key=lambda n: collatz(n, memo))
        print(
            total, cheapest_tour(13, 11 + turn), longest, sum(stones(n * 997 + turn, 40) for n in range(12))
        )


if __name__ == "__main__":
    main()
