"""What an optimiser must keep: partial effects, aliases, overflow, and callbacks that change a container."""

def t(*cases):
    for case in cases:
        try:
            print(repr(case()))
        except Exception as error:
            print(type(error).__name__, error)

def partial_state():
    total = n = 0; seen = []
    try:
        for x in [4, 2, 0, 1]:
            n += 1; seen.append(n); total += 8 // x
    except ZeroDivisionError: pass
    a = [1, 2, 3]
    try:
        for i in range(5): a[i] *= 2
    except IndexError: pass
    b = []
    try: b.extend(1 // (2 - i) for i in range(4))
    except ZeroDivisionError: pass
    d = {}
    try: d.update((i, 1 // (1 - i)) for i in range(3))
    except ZeroDivisionError: pass
    try: p, q, a[9], r = 1, 2, 3, 4
    except IndexError: pass
    return total, n, x, seen, a, i, b, d, p, q
t(partial_state)

def shrink():
    a = list(range(6)); out = []
    for i in range(len(a)):
        if i == 2: del a[3:]
        out.append(a[i])
def shrink2(a, b):
    s = 0
    for i in range(len(a)):
        s += a[i]; b.pop()
    return s
z = [1, 2, 3, 4]
def rev():
    a = [1, 2, 3, 4]; out = []
    for x in reversed(a): out.append(x); del a[-2:]
    b = [1, 2]
    for i, x in enumerate(b):
        if i < 3: b.insert(0, i)
    c = [1, 2, 3]; c[1:] = c; c += c; c.extend(c); c[::2] = c[1::2]
    return out, b, c
t(shrink, lambda: shrink2(z, z), rev)

def overflow():
    h = 1; f = 1; s = 0; k = -1
    for i in range(1, 70):
        h = h * 31 + i; f *= i; s += 1 << i; k <<= 1
    m = 0
    for i in range(40): m = (m * 6364136223846793005 + 1442695040888963407) & (2 ** 64 - 1); m ^= m >> 33
    w = 2 ** 62
    for i in range(3): w = (w * w - i) % -(2 ** 63 + 9)
    j = 2 ** 63 - 3
    while j < 2 ** 63 + 2: j += 1
    return h, f % 1000003, s, k, m, w, j, [(-i) // 4 for i in range(6)], [(-i) % 4 for i in range(6)], [i >> 70 for i in (-1, 1)], 2 ** 53 + 1 + 0.0, (2 ** 53 + 1) / 1, (2**62 + 1) / 3, -2 ** 63 // -1, int(2.0 ** 63), int(-0.9)
t(overflow)

def floats():
    s = 0
    for x in []: s += 1.5
    a = 0.1 + 0.2 + 0.3; b = 0.1 + (0.2 + 0.3); zs = [-0.0, 0.0]
    return s, a, b, sum([0.1] * 10), sum([-0.0]), [x + 0 for x in zs], [x * 0 for x in zs], [0 - x for x in zs], max(zs), min(zs[::-1]), 1e308 * 10, 1e308 * 10 - 1e308 * 10, 5 % -0.3, 0.1 * 3 - 0.3, round(2.675, 2), round(-0.4), round(-0.4, 0), 1e22, 1e21 // 1, 10 ** -5, sum([1e100, 1, -1e100])
t(floats, lambda: 1e308 ** 2, lambda: 0.0 ** -1, lambda: 1 % 0.0, lambda: divmod(1, 0))

class P:
    def __init__(self, x): self.x = x
def aliasing(a, b):
    a.x = 1; b.x = 2; r = a.x
    def g():
        a.x += 1; yield a.x
        a.x += 1; yield a.x
    for v in g(): r += b.x; b.x *= 2
    return r, a.x
p = P(0)
t(lambda: aliasing(p, p), lambda: aliasing(P(0), P(0)))

def fused():
    def inner():
        try:
            for i in range(3):
                try: yield i
                except KeyError: yield "caught"
        finally: print("closed")
    try:
        for v in inner(): raise KeyError(v)
    except KeyError as e: print("outer", e)
    g = inner()
    for v in g: break
    print("kept", next(g), g.throw(KeyError), list(g))
    def nested():
        for a in inner():
            for b in inner():
                if a + b == 1: return a, b
    n = 2
    lazy = (i * n for i in range(n)); n = 5
    m = map(lambda v: v + n, lazy); n = 7
    return nested(), list(m)
t(fused)

class Evil:
    def __init__(self, box): self.box = box
    def __eq__(self, o): self.box.clear(); return False
    def __hash__(self): return 1
    def __lt__(self, o): self.box.clear(); return False
    def __repr__(self): self.box.clear(); return "E"
    def __index__(self): self.box.clear(); return 1
def evil(make, use):
    box = make(); return use(box)
import heapq
def filled():
    b = []; b += [Evil(b), Evil(b), Evil(b)]; return b
def filledd():
    d = {}; d[Evil(d)] = [1]; return d
t(lambda: evil(filled, lambda b: 1 in b), lambda: evil(filled, repr), lambda: evil(filled, lambda b: b[b[0]]), lambda: evil(filled, lambda b: b == [1, 2, 3]), lambda: evil(filled, max), lambda: evil(filled, heapq.heapify), lambda: evil(filled, lambda b: b.remove(1)), lambda: evil(filled, lambda b: b[:b[0]]), lambda: evil(filledd, lambda d: d.get(1)), lambda: evil(filledd, repr))

def borrowed():
    a = [[1] * 3, "x" * 40]
    def use(v): a.clear(); return v
    h = P([5])
    def swap(v): h.x = None; return v + [1]
    d = {"k": [1]}
    return use(a[0]), swap(h.x), (d["k"], d.pop("k").append(2))
def augmented():
    h = P(1); a = [1]
    def f():
        nonlocal a
        h.x = 100; a[0] = 100; old = a; a = [7]; return 1
    h.x += f(); keep = a; a[0] += f()
    return h.x, keep, a
t(borrowed, augmented)

def long_chain():
    node = None
    for i in range(300000): node = P(node)
    u = ()
    for i in range(300000): u = (u,)
    f = lambda: 0
    for i in range(300000): f = (lambda g: lambda: g() + 1)(f)
    try: f()
    except RecursionError: return "freed"
t(long_chain)

def sets():
    s = set(range(0, 200, 8)); s -= set(range(0, 150, 8)); s |= {1, 1025, -1}
    u = {9, 1, 17}; u.discard(1); u.add(25)
    return s, s.pop(), u, list({3.5, 1, (1, 2), 2 ** 61}), set([8, 0]) & set([0, 8]), {8, 0} ^ {16}, s.copy(), frozenset(s) | u, [x for x in {30, 20, 10}], set({8: 1, 0: 1})
t(sets)

def stable():
    rows = [(1, "b"), (0, "c"), (1, "a"), (0.0, "d"), (True, "e")]
    return sorted(rows, key=lambda r: r[0], reverse=True), max(rows, key=lambda r: r[0]), heapq.nlargest(2, rows, key=lambda r: r[0]), sorted([0.0, -0.0, 0, False]), sorted([2 ** 70, -1, 1.5])
t(stable)
