import sys
from functools import lru_cache
sys.setrecursionlimit(10 ** 6)
MOD = 10 ** 9 + 7


class Mint(int):
    def __new__(cls, value=0):
        return super().__new__(cls, value % MOD)

    def __add__(self, o): return Mint(int(self) + int(o))
    def __sub__(self, o): return Mint(int.__sub__(self, o))
    def __mul__(self, o): return Mint(super().__mul__(o))
    def __truediv__(self, o): return self * pow(int(o), -1, MOD)
    def __pow__(self, e): return Mint(pow(int(self), e, MOD))
    __radd__ = __add__
    __rmul__ = __mul__


fact = [Mint(1)]


def C(n, k):
    while len(fact) <= n:
        fact.append(fact[-1] * len(fact))
    return fact[n] / fact[k] / fact[n - k] if 0 <= k <= n else 0


def digit_dp(limit, k):
    digits = tuple(map(int, str(limit)))

    @lru_cache(None)
    def go(i=0, tight=True, rest=0):
        if i == len(digits):
            return rest == 0
        return sum(go(i + 1, tight & (d == digits[i]), (rest + d) % k) for d in range(digits[i] + 1 if tight else 10))
    answer = go()
    info = go.cache_info()
    go.cache_clear()
    return answer, info.hits, info


tokens = iter(open(0).read().split())
for case in range(int(next(tokens))):
    n, k = int(next(tokens)), int(next(tokens))
    onto = sum(C(k, i) * Mint(k - i) ** n * (-1) ** i for i in range(k + 1))
    print("Case #{}: {} {} {}".format(case + 1, C(n, k), onto, digit_dp(n ** 5, k)))
print(fact[:6], {Mint(3): "x"}[3], f"{Mint(-1):,}")
