"""Exact matrices over any number type."""
from fractions import Fraction
from itertools import product
from numbers import Number


class Matrix:
    def __init__(self, rows):
        self.rows = [list(r) for r in rows]

    shape = property(lambda self: (len(self.rows), len(self.rows[0])))
    T = property(lambda self: type(self)(zip(*self.rows)))

    @classmethod
    def identity(cls, n):
        return cls([[int(i == j) for j in range(n)] for i in range(n)])

    def __getitem__(self, index):
        i, j = index
        if isinstance(i, slice):
            return Matrix(row[j] for row in self.rows[i])
        return self.rows[i][j]

    def __matmul__(self, other):
        return Matrix([[sum(a * b for a, b in zip(r, c)) for c in other.T.rows] for r in self.rows])

    def __mul__(self, k):
        if not isinstance(k, Number):
            return NotImplemented
        return Matrix([[x * k for x in r] for r in self.rows])

    __rmul__ = __mul__

    def __pow__(self, n):
        if n < 0:
            return (~self) ** -n
        return self.identity(self.shape[0]) if n == 0 else self @ self ** (n - 1)

    def __invert__(self):
        n, _ = self.shape
        m = [[*map(Fraction, a), *b] for a, b in zip(self.rows, self.identity(n).rows)]
        for c in range(n):
            p = next((r for r in range(c, n) if m[r][c]), None)
            if p is None:
                raise ArithmeticError("singular")
            m[c], m[p] = m[p], m[c]
            m[c] = [x / m[c][c] for x in m[c]]
            for r in set(range(n)) - {c}:
                m[r] = [x - m[r][c] * y for x, y in zip(m[r], m[c])]
        return Matrix(m)[:, n:]

    def __eq__(self, other):
        return all(self[ij] == other[ij] for ij in product(*map(range, self.shape)))

    def __format__(self, spec):
        return "\n".join(" ".join(format(str(x), spec) for x in r) for r in self.rows)


a = Matrix([(2, 1, 0), (1, 3, 1), (0, 1, 4)])
print(f"{a ** -2:>9}")
print(a @ ~a == Matrix.identity(3), a != a.T)
print(f"{0.5 * a[1:, :2]:^6}")
try:
    a * a
except TypeError as e:
    print(e)
