import random
from collections import defaultdict

MOVES = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}


class Cliff:
    rows, cols = 3, 6

    def reset(self):
        self.pos = (self.rows - 1, 0)
        return self.pos

    def step(self, action):
        r, c = (p + d for p, d in zip(self.pos, MOVES[action]))
        self.pos = r, c = min(max(r, 0), self.rows - 1), min(max(c, 0), self.cols - 1)
        if r == self.rows - 1 and 0 < c < self.cols - 1:
            return self.reset(), -100, False
        return self.pos, -1, self.pos == (self.rows - 1, self.cols - 1)


def train(env, episodes, **opts):
    alpha, eps = opts.get("alpha", 0.5), opts.pop("eps", 0.1)
    q = defaultdict(lambda: {a: 0 for a in MOVES})
    for _ in range(episodes):
        s, done = env.reset(), False
        while not done:
            a = random.choice(list(MOVES)) if random.random() < eps else max(q[s], key=q[s].get)
            t, reward, done = env.step(a)
            q[s][a] += alpha * (reward + max(q[t].values()) - q[s][a])
            s = t
    return q


random.seed(1)
q = train(Cliff(), 200, eps=0.2)
for r in range(Cliff.rows):
    print("".join(max(MOVES, key=q[r, c].__getitem__) if (r, c) in q else " " for c in range(Cliff.cols)))
print(q[2, 5], {a: round(v, 1) for a, v in q[2, 0].items()})
