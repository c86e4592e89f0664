"""An `OrderedDict` lets go of its items in the order of insertion, however it was made or changed."""

import copy
import json
from collections import Counter, OrderedDict


class Loud:
    def __init__(s, n):
        s.n = n

    def __del__(s):
        print("del", s.n)

    def __add__(s, o):
        return Loud(s.n + o)


class OC(Counter, OrderedDict):
    pass


class Sub(OrderedDict):
    def __missing__(s, k):
        s[k] = v = Loud(k)
        return v


def mk():
    d = OrderedDict(a=Loud(1), b=Loud(2), c=Loud(3))
    d.move_to_end("a")
    return d


def copied():
    d = mk()
    e = copy.copy(d)
    del e["a"]
    d.popitem()
    print("x")
    d = None
    print("y")
    e.popitem(False)
    print("z")


def deep_copied():
    d = mk()
    e = copy.deepcopy(d)
    d = None
    print("x")
    del e["a"]
    print("y")
    e["q"] = Loud(9)


def merged():
    d = mk()
    d |= {"a": Loud(4), "z": Loud(5)}
    print("x")
    d.pop("z")
    print("y")
    d["b"] += 10
    print("z")
    e = d | {"k": Loud(6)}
    d = None
    e.pop("k")
    print("w")


def counting():
    c = OC("abca")
    c["z"] = Loud(1)
    c.update("q")
    del c["a"]
    c.popitem()
    c.popitem()
    print(c)


def with_nan():
    d = OrderedDict({float("nan"): 1, 2.0: 3})
    print(d.popitem(False), d)


def subclassed():
    d = Sub()
    d[1]
    d[2]
    d.move_to_end(1)
    d.setdefault(3, Loud(3))
    d.pop(2)
    print("x")


def from_json():
    d = json.loads('{"a": 1, "b": 2}', object_pairs_hook=OrderedDict)
    d["c"] = Loud(1)
    d.pop("a")
    d.popitem()
    print(d)


def from_keys():
    d = OrderedDict.fromkeys("ab", Loud(1))
    d.pop("a")
    print("x")
    d.pop("b")
    print("y")


for case in [copied, deep_copied, merged, counting, with_nan, subclassed, from_json, from_keys]:
    print("--", case.__name__)
    case()
