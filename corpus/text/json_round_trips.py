"""Seeded JSON values and damaged documents."""

import sys

ROUNDS = int(sys.argv[1]) if len(sys.argv) > 1 else 40
state = 1


def below(bound):
    global state
    state = state * 48271 % 2147483647
    return state % bound


def pick(choices):
    return choices[below(len(choices))]


import json


def value(depth):
    kind = below(8 if depth else 6)
    if kind == 6:
        return [value(depth - 1) for _ in range(below(4))]
    if kind == 7:
        return {pick(["a", "b", "é", ""]): value(depth - 1) for _ in range(below(4))}
    if kind < 2:
        return "".join([pick('a"\\/\n\x01\x7fé😀') for _ in range(below(4))])
    return pick([None, True, False, -12, 10**20, 0.5, 1e22, float("-inf")])


for _ in range(ROUNDS):
    item = [value(3), value(2)]
    text = json.dumps(
        item, indent=pick([None, None, 0, 2]), sort_keys=below(2) == 0, ensure_ascii=below(2) == 0
    )
    print(text, json.loads(text) == item)
    for _ in range(3):
        at = below(len(text))
        damaged = (
            text[:at]
            + pick(["", ",", '"', "\\", "\\u", "]", "}", "-", ".", "e", "\t"])
            + text[at + pick([0, 1, 99]) :]
        )
        try:
            print(ascii(json.loads(damaged)))
        except json.JSONDecodeError as error:
            print(error, error.pos)


class Sets(json.JSONEncoder):
    def default(self, o):
        return sorted(o) if isinstance(o, set) else super().default(o)


print(json.dumps({1: (1, 2), 2.5: {3}, None: (), False: {}}, cls=Sets, separators=(",", ":")))
print(json.dumps({(1,): 1}, skipkeys=True, indent=1), json.dumps(1j, default=str))
print(json.loads(b'{"a": 1.50, "b": {}}', object_pairs_hook=list, parse_float=str))
loop = []
loop.append(loop)
for bad in [loop, {(1,): 2}, b"", float("nan")]:
    try:
        json.dumps(bad, allow_nan=False)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, error)


class Spaced(json.JSONEncoder):
    key_separator = " = "


print(json.dumps({"a": [1, 2]}, cls=Spaced))
