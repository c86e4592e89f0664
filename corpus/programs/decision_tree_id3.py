import json
from collections import Counter
from math import log2

DATA = """outlook,temp,windy,play
sun,hot,no,no
sun,hot,yes,no
cloud,hot,no,yes
rain,mild,no,yes
rain,cool,yes,no
cloud,cool,yes,yes
sun,mild,no,no
sun,cool,no,yes"""
header, *lines = [line.split(",") for line in DATA.splitlines()]
rows = [dict(zip(header, line)) for line in lines]


def entropy(rows):
    return -sum(n / len(rows) * log2(n / len(rows)) for n in Counter(r["play"] for r in rows).values())


def partition(rows, attr):
    groups = {}
    for r in rows:
        groups.setdefault(r[attr], []).append(r)
    return groups


def build(rows, attrs):
    if not attrs or len({r["play"] for r in rows}) == 1:
        [(label, _)] = Counter(r["play"] for r in rows).most_common(1)
        return label
    best = min(attrs, key=lambda a: sum(len(g) * entropy(g) for g in partition(rows, a).values()))
    return {best: {v: build(g, [a for a in attrs if a != best]) for v, g in partition(rows, best).items()}}


def classify(tree, **row):
    while isinstance(tree, dict):
        attr, branches = next(iter(tree.items()))
        tree = branches.get(row[attr], "?")
    return tree


tree = build(rows, header[:-1])
print(json.dumps(tree, indent=2, sort_keys=True))
print(all(classify(tree, **r) == r["play"] for r in rows), classify(tree, outlook="snow"), round(entropy(rows), 4))
