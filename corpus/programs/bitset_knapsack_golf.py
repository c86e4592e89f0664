import sys
from functools import *
from operator import *

n, target, *weights = map(int, sys.stdin.read().split())
layers = [1]
for w in weights:
    layers += layers[-1] << w | layers[-1],
best = (layers[-1] & ~(-1 << target + 1)).bit_length() - 1
chosen, rest = [], best
for i in range(n)[::-1]:
    if ~layers[i] >> rest & 1:
        chosen[:0] = [i]
        rest -= weights[i]
print(best, *itemgetter(*chosen)(weights))
print(bin(layers[-1]).count("1"), f"{layers[3]:_b}"[-19:], reduce(xor, weights))


@cache
def grundy(pile):
    options = {grundy(a) ^ grundy(pile - k - a) for k in (1, 2) for a in range(pile - k + 1)}
    return min({*range(len(options) + 1)} - options)


print(*map(grundy, weights), ["Second", "First"][any(map(grundy, weights))])
dp = {(0, frozenset()): 1}
for w in weights[:5]:
    for (total, used), ways in [*dp.items()]:
        key = total + w, used | {w % 3}
        dp[key] = dp.get(key, 0) + ways
print(len(dp), max(dp, key=lambda k: (dp[k], k[0])))
table = [[*map(partial(mul, r), weights)] for r in (1, -1)]
*table, = zip(*table[::-1])
print(table[:2], sum(map(mul, *zip(*table))), -(-target // n), "%o %X" % (target, target))
