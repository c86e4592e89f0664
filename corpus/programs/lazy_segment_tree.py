import sys
input = sys.stdin.readline
INF = float("inf")


class LazySeg:
    __slots__ = ["n", "op", "e", "mapping", "compose", "id", "data", "lazy"]

    def __init__(self, values, op, e, mapping, compose, id_):
        self.n = 1 << (len(values) - 1).bit_length()
        self.op, self.e, self.mapping, self.compose, self.id = op, e, mapping, compose, id_
        self.data = [e] * (2 * self.n)
        self.lazy = [id_] * (2 * self.n)
        self.data[self.n:self.n + len(values)] = values
        for i in range(self.n - 1, 0, -1):
            self.data[i] = op(*self.data[2 * i:2 * i + 2])

    def _put(self, i, f):
        self.data[i] = self.mapping(f, self.data[i])
        self.lazy[i] = self.compose(f, self.lazy[i])

    def visit(self, l, r, f=None, i=1, lo=0, hi=None):
        if hi is None: hi = self.n
        if r <= lo or hi <= l: return self.e
        if l <= lo and hi <= r:
            if f is not None: self._put(i, f)
            return self.data[i]
        for c in i * 2, i * 2 + 1: self._put(c, self.lazy[i])
        self.lazy[i] = self.id
        m = lo + hi >> 1
        got = self.op(self.visit(l, r, f, 2 * i, lo, m), self.visit(l, r, f, 2 * i + 1, m, hi))
        self.data[i] = self.op(self.data[2 * i], self.data[2 * i + 1])
        return got


def I(): return int(input())
def LI(): return [*map(int, input().split())]


MOD = 998244353
n, q = LI()
a = LI()
low = LazySeg(a, min, INF, lambda f, x: x + f, int.__add__, 0)
total = LazySeg([(x, 1) for x in a], lambda x, y: ((x[0] + y[0]) % MOD, x[1] + y[1]), (0, 0),
                lambda f, x: (x[0] + f * x[1], x[1]), lambda f, g: f + g, 0)
out = []
for _ in [0] * q:
    t, *args = LI()
    if t:
        low.visit(*args); total.visit(*args)
    else:
        out += (low.visit(*args), total.visit(*args)[0]),
for row in out: print(*row, sep="\t")
print(I(), file=sys.stdout, flush=True)
