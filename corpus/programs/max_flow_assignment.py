import sys
from collections import deque


class Dinic:
    def __init__(self, n):
        self.g = [[] for _ in range(n)]

    def add(self, a, b, cap=float("inf")):
        forward = [b, cap, None]
        forward[2] = backward = [a, 0, forward]
        self.g[a].append(forward)
        self.g[b].append(backward)
        return forward

    def bfs(self, s, t):
        self.level = level = [None] * len(self.g)
        level[s] = 0
        todo = deque([s])
        while todo:
            v = todo.popleft()
            for w, cap, _ in self.g[v]:
                if cap and level[w] is None:
                    level[w] = level[v] + 1
                    todo.append(w)
        return level[t] is not None

    def dfs(self, v, t, f):
        if v == t:
            return f
        for e in self.it[v]:
            w, cap, rev = e
            if cap and self.level[v] < self.level[w]:
                d = self.dfs(w, t, min(f, cap))
                if d:
                    e[1] -= d
                    rev[1] += d
                    return d
        return 0

    def flow(self, s, t):
        total = 0
        while self.bfs(s, t):
            *self.it, = map(iter, self.g)
            total += sum(iter(lambda: self.dfs(s, t, sys.maxsize), 0))
        return total


ids = {}
node = lambda name: ids.setdefault(name, len(ids))
SKILLS = dict(ann="cook drive", bob="drive", cat="cook paint sing", dan="drive")
net = Dinic(12)
edges = {(p, j): net.add(node(p), node(j)) for p, jobs in SKILLS.items() for j in jobs.split()}
for name in list(ids):
    net.add(*((node(0), node(name)) if name in SKILLS else (node(name), node(1))), cap=1)
print(net.flow(node(0), node(1)), [pair for pair, e in edges.items() if e[-1][1]])
print(edges["bob", "drive"][:2], ids)
