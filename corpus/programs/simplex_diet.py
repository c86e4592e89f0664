from fractions import Fraction as F


class Unbounded(Exception):
    pass


def simplex(c, A, b):
    m, n = len(A), len(c)
    T = [[F(x) for x in row] + [F(i == j) for j in range(m)] + [F(b[i])] for i, row in enumerate(A)]
    T.append([-F(x) for x in c] + [0] * (m + 1))
    basis = list(range(n, n + m))
    while min(T[-1][:-1]) < 0:
        col = T[-1].index(min(T[-1][:-1]))
        ratios = [(T[i][-1] / T[i][col], i) for i in range(m) if T[i][col] > 0]
        if not ratios:
            raise Unbounded(col)
        _, row = min(ratios)
        T[row] = [x / T[row][col] for x in T[row]]
        for i in range(m + 1):
            if i != row:
                T[i] = [x - T[i][col] * y for x, y in zip(T[i], T[row])]
        basis[row] = col
    x = [0] * n
    for i, var in enumerate(basis):
        if var < n:
            x[var] = T[i][-1]
    return T[-1][-1], x


problems = [
    {"c": [3, 5], "A": [[1, 0], [0, 2], [3, 2]], "b": [4, 12, 18]},
    {"c": [2, 3, 4.5], "A": [[3, 2, 1], [2, 5, 3]], "b": [10, 16]},
    {"c": [1, 1], "A": [[1, -1]], "b": [1]},
]
for p in problems:
    try:
        value, x = simplex(**p)
    except Unbounded as e:
        print("unbounded in column", e)
    else:
        print(value, x)
