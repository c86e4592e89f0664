import math
import random
from collections import namedtuple
from functools import partial

Color = namedtuple("Color", "r g b")


def mean(colors):
    return Color(*(sum(ch) / len(colors) for ch in zip(*colors)))


def kmeans(points, k, rounds=20):
    centers = random.sample(points, k)
    for it in range(rounds):
        groups = {c: [] for c in centers}
        for p in points:
            groups[min(centers, key=partial(math.dist, p))].append(p)
        moved = [mean(g) for g in groups.values() if g]
        if moved == centers:
            break
        centers = moved
    return groups, it


def clamp(v, lo=0, hi=255):
    return max(lo, min(hi, int(v)))


random.seed(3)
bases = [(200, 30, 40), (20, 90, 220), (240, 240, 200)]
pixels = [Color._make(clamp(random.gauss(v, 15)) for v in random.choice(bases)) for _ in range(150)]
groups, rounds = kmeans(pixels, 3)
print("rounds", rounds)
for center, members in sorted(groups.items(), key=lambda kv: -len(kv[1])):
    print("#%02x%02x%02x" % tuple(map(round, center)), "*" * (len(members) // 5), members[0])
