import sys
from collections import Counter, namedtuple
from fractions import Fraction
from itertools import combinations, dropwhile, filterfalse, takewhile

lines = map(str.strip, sys.stdin)
lines = filterfalse(lambda s: s.startswith("#"), lines)
names = dict(line.split(maxsplit=1) for line in takewhile(bool, lines))
Ballot = namedtuple("Ballot", "weight order")
Ballot.first = lambda self, running: next(filter(running.__contains__, self.order), None)
ballots = [Ballot(Fraction(n), tuple(order)) for n, order in map(str.split, lines)]

wins = {a: set() for a in names}
for pair in combinations(names, 2):
    tally = Counter()
    for ballot in ballots:
        tally[ballot.first(pair)] += ballot.weight
    del tally[None]
    (winner, _), (loser, _) = tally.most_common()
    wins[winner].add(loser)
print({k: "".join(sorted(v)) for k, v in wins.items()}, sorted(set.union(*wins.values())))

running, elected = list(names), []
quota = sum(b.weight for b in ballots) // 3 + 1
while len(elected) < 2:
    tally = dict.fromkeys(running, 0)
    for ballot in ballots:
        if choice := ballot.first(running):
            tally[choice] += ballot.weight
    print(", ".join(f"{names[k]} {float(v):.1f}" for k, v in tally.items()))
    top, *_, bottom = sorted(tally, key=tally.get, reverse=True) * 2
    if tally[top] >= quota or len(running) + len(elected) == 2:
        keep = 1 - quota / tally[top]
        ballots = [b._replace(weight=b.weight * keep) if b.first(running) == top else b for b in ballots]
        elected.append(running.pop(running.index(top)))
    else:
        running.remove(bottom)
print(*map(names.get, elected), sep=" & ")
print(*dropwhile(lambda b: b.weight.denominator > 1, ballots[:3]), round(ballots[0].weight, 2))
