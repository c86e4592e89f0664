from collections import Counter
from itertools import chain, combinations

stats = Counter()


def assign(clauses, lit):
    return [c - {-lit} for c in clauses if lit not in c]


def dpll(clauses, model=()):
    stats["calls"] += 1
    if not clauses:
        return model
    if frozenset() in clauses:
        stats.update(conflicts=1)
        return False
    shortest = min(clauses, key=len)
    lit = max(shortest)
    if len(shortest) == 1:
        return dpll(assign(clauses, lit), model + (lit,))
    return dpll(assign(clauses, lit), (*model, lit)) or dpll(assign(clauses, -lit), (*model, -lit))


def seating(n, tables, feuds):
    var = lambda guest, t: guest * tables + t + 1
    somewhere = ([var(g, t) for t in range(tables)] for g in range(n))
    apart = ([-var(a, t), -var(b, t)] for a, b in feuds for t in range(tables))
    model = dpll(list(map(frozenset, chain(somewhere, apart))))
    return model and dict(divmod(v - 1, tables) for v in sorted(model) if v > 0)


ring = [(i, (i + 1) % 5) for i in range(5)]
for args in [(5, 2, ring), (5, 3, ring), (4, 3, list(combinations(range(4), 2)))]:
    stats.clear()
    print(args[:2], seating(*args), dict(stats))
