"""An iterator lets go of its source at the end, and some keep the tuple that they gave last."""

import collections
import itertools
import functools


class Loud:
    def __init__(self, n):
        self.n = n

    def __del__(self):
        print("del", self.n)

    def __lt__(self, o):
        return self.n < o.n

    def __hash__(self):
        return self.n

    def __eq__(self, o):
        return self.n == o.n


def pair(a=1):
    return [Loud(a), Loud(a + 1)]


def drain(it):
    while next(it, None) is not None:
        print("item")
    print("drained")


def one(it):
    next(it)
    print("one")


def both(make):
    drain(make())
    print("|")
    one(make())


def of_list():
    both(lambda: iter(pair()))


def of_tuple():
    both(lambda: iter(tuple(pair())))


def backwards():
    both(lambda: reversed(pair()))


def values():
    both(lambda: iter({1: Loud(1), 2: Loud(2)}.values()))


def items():
    both(lambda: iter({1: Loud(1), 2: Loud(2)}.items()))


def of_set():
    both(lambda: iter(set(pair())))


def mapped():
    both(lambda: map(lambda r: r.n, pair()))


def enumerated():
    both(lambda: enumerate(pair()))


def zipped():
    both(lambda: zip(pair(), pair(3)))


def generators():

    def g():
        yield Loud(1)
        yield Loud(2)

    both(g)
    both(lambda: enumerate(g()))
    both(lambda: zip(g(), g()))


def sort_keys():
    l = [3, 1, 2]
    l.sort(key=Loud)
    print("a")
    sorted(l, key=Loud, reverse=True)
    print("b")
    max(l, key=Loud)
    print("c")
    min(l, key=Loud)
    print("d")


def cached():

    @functools.lru_cache(2)
    def f(n):
        return Loud(n)

    f(1)
    f(2)
    f(1)
    f(3)
    print("a")
    f.cache_clear()
    print("b")


def loops():
    for x in pair():
        pass
    print("a")
    for x in pair(3):
        break
    print("b")
    for i, x in enumerate(pair(5)):
        pass
    print("c")
    for x, y in zip(pair(7), pair(9)):
        pass
    print("d")
    for k, x in {1: Loud(11), 2: Loud(12)}.items():
        pass
    print("e")


def pairs():
    both(lambda: itertools.pairwise(pair() + pair(3)))


def product():
    both(lambda: itertools.product(pair(), pair(3)))


def longest():
    both(lambda: itertools.zip_longest(pair(), pair(3)[:1]))


def combinations():
    both(lambda: itertools.combinations(pair() + pair(3), 3))


def reordered_dict():
    d = collections.OrderedDict(a=Loud(1), b=Loud(2), c=Loud(3), d=Loud(4), e=Loud(7))
    d.move_to_end("a")
    d.move_to_end("d", False)
    d["b"] = Loud(5)
    print("a")
    d.popitem()
    print("b")
    d.popitem(False)
    print("c")
    d.move_to_end("b")
    e = d.copy()
    d.clear()
    print("d")
    e.move_to_end("c")


for case in [
    of_list,
    of_tuple,
    backwards,
    values,
    items,
    of_set,
    mapped,
    enumerated,
    zipped,
    generators,
    sort_keys,
    cached,
    loops,
    pairs,
    product,
    longest,
    combinations,
    reordered_dict,
]:
    print("--", case.__name__)
    case()
