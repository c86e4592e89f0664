import sys
from types import GeneratorType


def bootstrap(f, stack=[]):
    def wrapped(*args, **kwargs):
        if stack:
            return f(*args, **kwargs)
        to = f(*args, **kwargs)
        while True:
            if type(to) is GeneratorType:
                stack.append(to)
                to = next(to)
            else:
                stack.pop()
                if not stack:
                    break
                to = stack[-1].send(to)
        return to
    return wrapped


n = 3000
adj = [[] for _ in range(n)]
for v in range(1, n):
    u = max(0, v - 1 - v * v % 3)
    adj[u] += [v]
    adj[v] += [u]
size, answer = [1] * n, [0] * n


@bootstrap
def down(v, p=-1):
    total = 0
    for u in adj[v]:
        if u ^ p:
            total += (yield down(u, v)) + size[u]
            size[v] += size[u]
    yield total


@bootstrap
def up(v, p):
    for u in adj[v]:
        if u != p:
            answer[u] = answer[v] + n - 2 * size[u]
            yield up(u, v)
    yield


answer[0] = down(0)
up(0, None)
best = min(range(n), key=answer.__getitem__)
sys.stdout.writelines(f"{x}\n" for x in (best, answer[best], ~answer[-1] & 0xFFFF))
