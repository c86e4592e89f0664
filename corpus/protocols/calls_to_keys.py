"""Dicts hash and compare their keys as often as CPython's, and in its order."""

import copy
import functools
import random
from collections import ChainMap, Counter, OrderedDict, UserDict, defaultdict

calls = []


class Key:
    def __init__(self, number):
        self.number = number

    def __hash__(self):
        calls.append(f"h{self.number}")
        return self.number % 7 * 1057 - 2000

    def __eq__(self, other):
        calls.append(f"{self.number}={other.number}")
        return self.number == other.number

    def __repr__(self):
        return f"K{self.number}"


class Ordered(OrderedDict):
    pass


def report(*what):
    print(*what, len(calls), sum(place * ord(character) for place, character in enumerate("".join(calls))))
    calls.clear()


def change(table, other, choice, key):
    if choice < 8:
        table[key] = choice
    elif choice == 8:
        del table[key]
    elif choice == 9:
        return table.pop(key, None)
    elif choice == 10:
        return table.setdefault(key, 0)
    elif choice == 11:
        return table.popitem()
    elif choice == 12:
        return key in table, table.get(key)
    elif choice == 13:
        return list(table), list(table.values()), list(reversed(table.items()))
    elif choice == 14:
        duplicate = table.copy()
        return duplicate == table, duplicate.get(key)
    elif choice == 15:
        other.update(table)
        return other.get(key), other != table
    elif choice == 16:
        return repr(table)
    elif choice == 17:
        return (table | other).get(key)
    elif choice == 18:
        return type(table).fromkeys(table).get(key), dict(table).get(key), {**table}.get(key)
    elif choice == 19:
        return copy.copy(table).get(key), copy.deepcopy(table).get(key)
    elif choice == 20:
        return (key, 1) in table.items(), key in table.keys(), table.items() == other.items()
    elif choice == 21:
        other.clear()
    elif isinstance(table, OrderedDict):
        if choice == 22:
            return table.popitem(last=False)
        table.move_to_end(key, last=choice < 25)


def exercise(table, other, seed):
    generator = random.Random(seed)
    keys = [Key(number) for number in range(5 + seed * 7)]
    for _ in range(70):
        choice, key = generator.randrange(26), generator.choice(keys)
        try:
            result = change(table, other, choice, key if generator.random() < 0.5 else Key(key.number))
        except KeyError as error:
            result = repr(error)
        report(type(table).__name__, choice, key, result)


for seed in 1, 3:
    exercise({}, {}, seed)
    exercise(defaultdict(int), defaultdict(int), seed)
    exercise(OrderedDict(), OrderedDict(), seed)
    exercise(Ordered(), Ordered(), seed)

wide = {Key(0): 0, Key(7): 0, Key(14): 0, Key(21): 0, Key(28): 0, Key(35): 0, Key(42): 0}
report("display", wide.get(Key(49)))
long = {Key(0): 0, Key(7): 1, Key(14): 2, Key(21): 3, Key(28): 4, Key(35): 5, Key(42): 6, Key(49): 7, Key(56): 8, Key(63): 9, Key(70): 10, Key(77): 11, Key(84): 12, Key(91): 13, Key(98): 14, Key(105): 15, Key(112): 16, Key(119): 17, Key(126): 18, Key(133): 19}
report("long display", long.get(Key(700)))
report("joined display", {Key(0): 0, **wide, Key(7): 1, Key(49): 2}.get(Key(700)))
report("from a set", dict.fromkeys({Key(7 * n) for n in range(12)}).get(Key(700)))
report("comprehension", {Key(7 * n): n for n in range(12)}.get(Key(700)))
report("counter", Counter(Key(7 * n % 35) for n in range(12))[Key(700)])


@functools.lru_cache(maxsize=4)
def bounded(key):
    return key.number


@functools.cache
def unbounded(key):
    return key.number


generator = random.Random(1)
for _ in range(25):
    number = generator.randrange(8) * 7
    report("bounded", bounded(Key(number)))
    report("unbounded", unbounded(Key(number)))

changed = Key(1)
table = OrderedDict({changed: 1})
changed.number = 2
try:
    list(table)
except KeyError as error:
    report("changed", error)

first, second = dict.fromkeys(map(Key, range(0, 40, 7))), dict.fromkeys(map(Key, range(0, 90, 14)))
chain = ChainMap(first, second)
report("chain", len(chain), list(chain), chain.get(Key(84)))
report("user dict", UserDict(first).copy())
report("counter copy", copy.copy(Counter(list(first))))
