from collections import defaultdict
from fractions import Fraction
import heapq

EXPENSES = [
    ("ana", "84.50", "ana bo cy di"),
    ("bo", "19.99", "bo cy"),
    ("cy", "240", "ana:2 bo cy di:3"),
    ("di", "7.25", "ana"),
]


def shares(spec):
    for part in spec.split():
        name, _, weight = part.partition(":")
        yield name, int(weight or 1)


def settle(balance):
    debtors = [(v, k) for k, v in balance.items() if v < 0]
    creditors = [(-v, k) for k, v in balance.items() if v > 0]
    heapq.heapify(debtors)
    heapq.heapify(creditors)
    while debtors and creditors:
        debt, payer = heapq.heappop(debtors)
        credit, payee = heapq.heappop(creditors)
        amount = -max(debt, credit)
        yield payer, payee, amount
        if debt + amount:
            heapq.heappush(debtors, (debt + amount, payer))
        if credit + amount:
            heapq.heappush(creditors, (credit + amount, payee))


balance = defaultdict(Fraction)
for who, cost, spec in EXPENSES:
    weights = dict(shares(spec))
    balance[who] += Fraction(cost)
    for name, w in weights.items():
        balance[name] -= Fraction(cost) * w / sum(weights.values())
print({k: round(float(v), 2) for k, v in sorted(balance.items())}, sum(balance.values()))
for a, b, x in settle(balance):
    print("%s pays %s %.2f (%s)" % (a, b, x, x))
