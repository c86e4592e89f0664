import math
from collections import namedtuple
from functools import cmp_to_key

EPS = 1e-9


class Pt(namedtuple("Pt", ["x", "y"])):
    __slots__ = ()

    def __add__(s, o): return Pt(s.x + o.x, s.y + o.y)
    def __sub__(s, o): return Pt(s.x - o.x, s.y - o.y)
    def __truediv__(s, k): return Pt(s.x / k, s.y / k)
    def __xor__(s, o): return s.x * o.y - s.y * o.x
    def __abs__(s): return math.hypot(*s)
    def __round__(s, n=None): return Pt._make(round(c, n) for c in s)
    def __complex__(s): return complex(*s)


def hull(points):
    def half(ps):
        h = []
        for p in ps:
            while len(h) > 1 and (h[-1] - h[-2]) ^ (p - h[-1]) <= EPS:
                del h[-1]
            h += [p]
        return h[:-1]
    points = sorted(set(points))
    return half(points) + half(reversed(points))


def number(s):
    return float(s) if "." in s else int(s)


pts = []
while True:
    try:
        pts.append(Pt(*map(number, input().split())))
    except EOFError:
        break
H = hull(pts)
edges = list(zip(H, H[1:] + H[:1]))
centre = sum(H, Pt(0, 0)) / len(H)
print(H, round(centre, 2), round(centre), complex(centre), sep="\n")
print("area {:.3f} perimeter {:.3f}".format(sum(a ^ b for a, b in edges) / 2, math.fsum(abs(a - b) for a, b in edges)))
print(max((math.dist(a, b), a, b) for a in H for b in H))
inside = sorted(set(pts) - set(H), key=cmp_to_key(lambda a, b: (b - H[0]) ^ (a - H[0])))
print([f"{math.degrees(math.atan2(*(p - centre)[::-1])):+.1f}°" for p in inside])
