"""Dynamic programming over strings and tables: edit distance, common subsequences, knapsack, coins."""

import sys
from bisect import bisect_left


def strand(seed, length):
    text = ""
    for _ in range(length):
        seed = (seed * 6364136223846793005 + 1442695040888963407) % 2**64
        text += "ACGT"[seed >> 62]
    return text


def levenshtein(a, b):
    previous = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        current = [i]
        for j, y in enumerate(b, 1):
            current.append(min(previous[j] + 1, current[-1] + 1, previous[j - 1] + (x != y)))
        previous = current
    return previous[-1]


def common(a, b):
    table = [[0] * (len(b) + 1) for _ in range(len(a) + 1)]
    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            if a[i - 1] == b[j - 1]:
                table[i][j] = table[i - 1][j - 1] + 1
            else:
                table[i][j] = max(table[i - 1][j], table[i][j - 1])
    i, j, out = len(a), len(b), []
    while i and j:
        if a[i - 1] == b[j - 1]:
            out.append(a[i - 1])
            i, j = i - 1, j - 1
        elif table[i - 1][j] >= table[i][j - 1]:
            i -= 1
        else:
            j -= 1
    return "".join(reversed(out))


def knapsack(items, capacity):
    best = [0] * (capacity + 1)
    for weight, value in items:
        for c in range(capacity, weight - 1, -1):
            best[c] = max(best[c], best[c - weight] + value)
    return best[capacity]


def fewest_coins(coins, amount):
    best = [0] + [float("inf")] * amount
    for total in range(1, amount + 1):
        best[total] = min((best[total - c] + 1 for c in coins if c <= total), default=float("inf"))
    return best[amount]


def longest_rise(values):
    tails = []
    for value in values:
        at = bisect_left(tails, value)
        if at == len(tails):
            tails.append(value)
        else:
            tails[at] = value
    return len(tails)


def main():
    for turn in range(int(sys.argv[1]) if len(sys.argv) > 1 else 6):
        a, b = strand(turn, 700), strand(turn + 100, 700)
        items = [(10 + (i * 37 + turn) % 90, 5 + i * 91 % 200) for i in range(150)]
        print(levenshtein(a, b), common(a, b)[:20], knapsack(items, 4000), end=" ")
        print(
            fewest_coins([7, 23, 59, 101, 257], 40000 + turn),
            longest_rise(i * i % 100003 for i in range(100000)),
        )


if __name__ == "__main__":
    main()
