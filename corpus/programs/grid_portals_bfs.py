import sys
from collections import *
from heapq import *
from itertools import *
from math import inf, gcd


def main():
    data = sys.stdin.buffer.read().split()
    H, W = map(int, data[:2])
    S = b"#" * (W + 2) + b"".join(b"#" + r + b"#" for r in data[2:]) + b"#" * (W + 2)
    W += 2
    portals = defaultdict(set)
    for i, c in enumerate(S):
        if chr(c).islower():
            portals[c] |= {i}
    s, g = map(S.index, b"SG")
    dist = [inf] * len(S)
    dist[s] = 0
    prev = {s: None}
    q = [(0, s)]
    while q:
        d, v = heappop(q)
        if d > dist[v]:
            continue
        for u, w in chain(zip((v - 1, v + 1, v - W, v + W), repeat(1)), ((u, 2) for u in portals.pop(S[v], ()))):
            if S[u] != 35 and d + w < dist[u]:
                dist[u] = d + w
                prev[u] = v
                heappush(q, (d + w, u))
    if dist[g] is inf:
        print(-1)
        exit()
    canvas = bytearray(S)
    path = []
    while g is not None:
        path.append(divmod(g, W))
        canvas[g] = ord("*")
        g = prev[g]
    sys.stdout.write("\n".join(canvas[i:i + W].decode() for i in range(0, len(S), W)) + "\n")
    print(*("%d,%d" % p for p in path[::-1]))
    print(gcd(*[d for d in dist if d != inf]), max(filter(lambda d: d < inf, dist)))
    print("YNeos"[len(path) % 2::2], *accumulate(map(sum, path), max))


main()
