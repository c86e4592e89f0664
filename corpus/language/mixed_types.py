"""Mixed types in one variable or container, and protocols through decorators."""

def t(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)

def grow():
    x = ()
    for i in range(4): x = (x, i)
    y = 0
    for v in (1, 2.5, 10**30, True): y += v; print(y, end=" ")
    z = [0] * 3; z[1] = "a"; z[2] = z[:2]
    return x, z
t(grow)

def alias():
    a = [1]; b = ["s"]
    for l in (a, b): l.append(l[0])
    grid = [[0]] * 2; grid[0].append(1.5)
    d = dict.fromkeys("ab", []); d["a"].append(None)
    u = a; u += (2,); u = u + [3]; u *= 2
    s = k = (1,); k += (2,)
    return a, b, grid, d, u, s, k
t(alias)

class Box:
    def __init__(self, v): self.v = v
    def flip(self): self.v = None if self.v else "x"
def narrowing():
    b = Box(3)
    if b.v is not None:
        b.flip()
        return b.v + 1
G = 1
def setg():
    global G
    G = "s"
def narrowg():
    if isinstance(G, int):
        setg()
        return G * 2
def narrowc():
    x = 1
    def f():
        nonlocal x
        x = [x]
    if isinstance(x, int):
        f()
        return x * 2
def narrowtry():
    x = 1
    try:
        x = "a"; int(x); x = 2.5
    except ValueError: return x * 2
def narrowgen():
    x = 1
    g = (x for _ in range(2))
    a = next(g); x = "s"
    return a, next(g)
t(narrowing, narrowg, narrowc, narrowtry, narrowgen)

from enum import IntEnum
class N(IntEnum):
    A = 1
class MI(int): pass
def ints():
    xs = [1, True, N.A, MI(1), 1.0]
    return [(type(x).__name__, x is True, x + 0, str(x), f"{x}", f"{x:3}", "%d" % x, x & 1 if isinstance(x, int) else 0, [5, 6][x] if not isinstance(x, float) else 0, abs(x), +x, round(x), int(x), x * "a" if type(x) != float else "") for x in xs], max(xs), min(xs[::-1]), set(xs), sorted(xs[::-1]), range(True, N.A + 2), sum(xs[1:2], False)
t(ints)

def tuples():
    ts = [(1, 2), (1, 2.0), (True, "a"), (1,), ()]
    d = {}
    for k in ts: d[k] = d.get(k, 0) + 1
    return d, [hash(k) for k in ts[:2]], (1, 2) < (1, 2, 0), (1, None) == (1, None), (1, None) <= (1, None), (1, 2) in ts, ts.index((1.0,)), (1, 2)[True], (1, 2) * -1, (1, "a")[::-1], max((1, "a"), (2, None))
t(tuples, lambda: (1, None) < (1, 2), lambda: {(1, []): 1})

def big():
    m = 2 ** 62
    r = []
    for a in (m - 1, m, -m, -m - 1, 2 * m - 1, -2 * m):
        r.append((a + 1, a - 1, -a, abs(a), a // -1, a * a % 7, a << 1, a >> 64, ~a, float(a), a == float(a), len(range(a, a + 3)), hash(a)))
    return r, list(range(2 * m - 2, 2 * m + 1)), [1, 2][-m * 8:m * 8], sum(range(m, m + 4)), list(enumerate("ab", 2 * m - 1))
t(big, lambda: [1][2 ** 70], lambda: 1 << -1, lambda: 10 ** 400 / 1, lambda: 10 ** 400 / 10 ** 399, lambda: 2.0 ** 5000, lambda: int(1e400), lambda: "a" * 2 ** 70, lambda: str(10 ** 5000), lambda: 10 ** 400 * 1.0, lambda: 10 ** 400 > 1e308)

def loopvar():
    for i in range(3):
        i *= 10
    n = 3
    for j in range(n): n = 0
    s = "ab"
    for c in s: s += c
    while n < 2: n += 1
    else: n = "done"
    return i, j, s, n
t(loopvar)

def strs():
    s = "a"; k = s
    for _ in range(3): s += "b"; d = {s: 1}; k2 = s; s += "é"
    return s, k, k2, d, "ß".upper(), "İ".lower(), "ǆ".title(), "a\x1cb".split(), "a\x0bb\u2028".splitlines(True), "²".isdigit(), int("٣"), "\ud800".encode("utf-8", "replace"), repr("\x7f\xa0\u200b😀"), "a" < "é" < "😀", "-1".zfill(4), "a\tb".expandtabs(3), "abc".find("", 4), "".join(reversed("añ😀")), "aaa".replace("", "-", 2), "ΑΣ".lower()
t(strs)

import itertools as it, functools as ft, operator as op
def lazy():
    log = []
    def src(n):
        for i in range(n): log.append(i); yield i
    list(it.islice(src(5), 1, 3)); log.append("|"); list(it.takewhile(lambda x: x < 1, src(5))); log.append("|")
    it.product(src(2), src(1)); log.append("|"); it.chain(src(2)); it.permutations(src(2)); log.append("|")
    gs = list(it.groupby("aabb")); sorted(src(2), key=log.append if 0 else None)
    return log, [(k, list(g)) for k, g in gs], max([], default=None), min("bA", "a", key=str.lower), ft.reduce(op.add, [[1], [2]], [])
t(lazy)

def views():
    d = {1: 1, 2: 2}; k, v, i = d.keys(), d.values(), d.items()
    d[3] = [3]; del d[1]; d[1] = 0
    return k, v, i, k & {1, 9}, (3, [3]) in i, k == {1, 2, 3}, v == v, d.values() == d.values(), list(reversed(i)), d.popitem(), d | {2: "x"}, {**d, 2.0: 5}
t(views)

def deco(f):
    def w(self, *a, **k): return ("w", f(self, *a, **k))
    return w
class Dec:
    @deco
    def __len__(self): return 1
    @deco
    def __add__(self, o): return o
    @classmethod
    @deco
    def c(cls): return cls.__name__
    @property
    @deco
    def p(self): return 1
    @staticmethod
    @ft.cache
    def s(n): return n and Dec.s(n - 1) + n
    @ft.lru_cache
    def m(self, n): print("miss"); return n
    __call__ = m
    __getitem__ = lambda self, i: i
    __neg__ = staticmethod(lambda: "neg")
    __contains__ = None
    __iter__ = None
    __mul__ = str
dec = Dec(); dec.__getitem__ = lambda i: "inst"
t(lambda: len(dec), lambda: (dec + 1, Dec.c(), dec.p, Dec.s(3), dec.m(1), dec(1), dec[2], -dec, dec * 3), lambda: 1 in dec, lambda: list(dec))

class Eq:
    def __eq__(self, o): return "yes" if o else []
    __hash__ = object.__hash__
t(lambda: (Eq() == 1, Eq() != 1, Eq() != 0, [Eq()] == [1], 0 in [Eq()], (Eq(),) != (0,), {1: Eq()} == {1: 1}, [0, 1].index(Eq()), None == Eq()))

class Idx:
    def __index__(self): return 2
t(lambda: ("abcd"[Idx():], [0] * Idx(), range(Idx()), hex(Idx()), float(Idx()), chr(Idx()), "%d" % Idx(), bytes(Idx()), round(1.234, Idx()), complex(Idx()), (1, 2, 3)[Idx()], [1, 2, 3].pop(Idx()), Idx() * "a"))

class It:
    def __init__(self): self.n = 0
    def __iter__(self): print("iter"); return self
    def __next__(self):
        self.n += 1
        if self.n % 3 == 0: raise StopIteration
        return self.n
def its():
    i = It()
    return list(i), tuple(i), [*i], sorted(i), set(i), [x for x in i], sum(i), "".join(map(str, i)), (lambda *a: a)(*i), bytes(i), list(x for x in i)
t(its)

class Mp:
    def keys(self): return ["a"]
    def __getitem__(self, k): return k * 2
t(lambda: (dict(Mp()), {**Mp()}, (lambda **k: k)(**Mp()), "{b}".format_map(Mp()), "%(c)s" % Mp()))

def kwfresh():
    d = {"a": 1}
    def f(**k): k["b"] = 2; return k
    def g(*a, **k): return f(**k) is k
    return f(**d), d, g(z=1), f(**{"not name": 1}, y=0)
t(kwfresh)

class Base:
    def __init__(self): self.setup(); self.late = 1
    def setup(self): pass
class Early(Base):
    def setup(self): print(hasattr(self, "late")); self.late
class Forgot(Base):
    def __init__(self): pass
t(Early, lambda: Forgot().late, lambda: Base.__new__(Base).late, lambda: Base().late)

class Up:
    x = 1
class Down(Up): pass
def clsattr():
    Up.x = "two"; a = Down.x; Down.x = 3.0; Up.x = 4; b = (Down().x, Up().x); del Down.x
    return a, b, Down.x
t(clsattr)

import sys, io
def swap():
    old, sys.stdout = sys.stdout, io.StringIO()
    print("hidden"); got = sys.stdout.getvalue(); sys.stdout = old
    sys.stdin = io.StringIO("1 2\nx")
    return got, input().split(), sys.stdin.read()
t(swap)
