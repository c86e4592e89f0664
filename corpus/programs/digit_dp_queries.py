import io
import sys
from functools import lru_cache

sys.stdin = io.StringIO("4\n1 100 3\n10 99999 7\n1 1000000000000000000 11\n5 5 5\n")
input = sys.stdin.readline
sys.setrecursionlimit(10**5)


def count(limit, k):
    digits = [*map(int, str(limit))]

    @lru_cache(None)
    def go(i, rem, last, tight):
        if i == len(digits):
            return rem == 0 and last is not None
        res = 0
        for d in range(digits[i] + 1 if tight else 10):
            if d == last:
                continue
            nxt = None if last is None and d == 0 else d
            res += go(i + 1, (rem + d) % k, nxt, tight and d == digits[i])
        return res

    return go(0, 0, None, True)


def main():
    out = []
    for case in range(1, int(input()) + 1):
        lo, hi, k = map(int, input().split())
        out.append("Case #{}: {}".format(case, count(hi, k) - count(lo - 1, k)))
    sys.stdout.write("\n".join(out) + "\n")


if __name__ == "__main__":
    main()
