"""NumPy's arrays stay its own, and its scalars work wherever numbers do."""
import math, json, random
import numpy as np
from collections import Counter
rows = [[float(i * j % 7) for j in range(4)] for i in range(4)]
a = np.array(rows) + np.eye(4)
print(a, a.shape, a.dtype, a.T @ a, a[1:, ::2], a[..., 0], a[a > 3], a[[0, 1]])
s = a.sum()
print(s, repr(s), type(s).__name__, isinstance(s, float), round(s, 2), f"{s:.3f}", "%.1f %d" % (s, s), math.sqrt(s), int(s), s + 1, 1.0 - s, 2 ** s)
print(np.linalg.det(a).round(3), np.zeros((2, 3), dtype=int), np.arange(5).tolist(), np.mean([1, 2, 3]))
idx = np.argmax(a[1]); names = ["a", "b", "c", "d"]
print(names[idx], names[:idx], list(range(idx)), {3: "x"}.get(idx), sum(a[0]), max(a[2]), sorted(a[3]), sum([0.1, s, 0.2]))
a[0, 0] = 5; a[1] = 0; a *= 2; a[:, 1] += 1
n, m = a.shape
t = 0.0
for i in range(n):
    for j in range(m):
        t += a[i, j]
print(t, [int(x) for x in a[0]], Counter(np.array([1, 1, 2]).tolist()), json.dumps({"s": float(s)}))
rng = np.random.default_rng(1); random.seed(1)
print(rng.integers(0, 10, size=3), random.random(), (a > 0).all(), not a.any(), len(a), abs(-a)[0], a.reshape(2, 8).shape)
try:
    bool(a)
except ValueError as e:
    print(e)
try:
    a[9]
except IndexError as e:
    print(e)
print(1 + np.float64(2) if s > 1 else 0, [1, 2] + np.array([1, 2]), min(s, 3), divmod(s, 2), complex(1, 2) * a[0])
