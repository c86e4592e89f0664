"""Contest style: reads a file of queries by line, answers with a Fenwick and a segment tree, writes by line."""

import os
import sys

MOD = 998244353
q = int(sys.argv[1]) if len(sys.argv) > 1 else 200000
n = 1 << 16
questions, answers = "contest-queries.txt", "contest-answers.txt"

x = 88172645463325252
with open(questions, "w") as f:
    for _ in range(q):
        x ^= (x << 13) & 0xFFFFFFFFFFFFFFFF
        x ^= x >> 7
        x ^= (x << 17) & 0xFFFFFFFFFFFFFFFF
        f.write("%d %d %d\n" % (x % 3, (x >> 8) % n, (x >> 32) % n))

fenwick = [0] * (n + 1)
tree = [0] * (2 * n)


def prefix(i):
    s = 0
    while i > 0:
        s += fenwick[i]
        i -= i & -i
    return s


with open(questions) as f, open(answers, "w") as out:
    for line in f:
        kind, a, b = map(int, line.split())
        if kind == 0:
            i = a + 1
            while i <= n:
                fenwick[i] += b
                i += i & -i
            i = a + n
            tree[i] = b
            while i > 1:
                i //= 2
                tree[i] = max(tree[2 * i], tree[2 * i + 1])
            continue
        lo, hi = sorted((a, b))
        if kind == 1:
            print(pow(prefix(hi + 1) - prefix(lo), MOD - 2, MOD), file=out)
            continue
        lo += n
        hi += n + 1
        best = 0
        while lo < hi:
            if lo & 1:
                best = max(best, tree[lo])
                lo += 1
            if hi & 1:
                hi -= 1
                best = max(best, tree[hi])
            lo >>= 1
            hi >>= 1
        print(best, file=out)

with open(answers) as f:
    results = list(map(int, f.read().split()))
os.remove(questions)
os.remove(answers)


def main():
    print(len(results), sum(results) % MOD, *results[-3:])


if __name__ == "__main__":
    main()
