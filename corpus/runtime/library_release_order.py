"""The library's objects let go of what they hold in CPython's order, wherever they keep it."""

import collections
import contextlib
import functools
import itertools
import json
import operator


class Loud:
    def __init__(self, n):
        self.n = n

    def __call__(self, *args):
        return args[0]

    def __del__(self):
        print(self.n, end=" ")


class Coarse(Loud):
    def __eq__(self, other):
        return self.n // 2 == other.n // 2


def louds(start, stop):
    return [Loud(n) for n in range(start, stop)]


def drop(title, make, change=lambda value: None):
    print(title, end=": ")
    value = make()
    change(value)
    print("|", end=" ")
    del value
    print("|")


def turned():
    ring = collections.deque(louds(0, 6))
    ring.rotate(2)
    ring.appendleft(Loud(6))
    return ring


def bounded():
    return collections.deque((Loud(n) for n in range(11)), maxlen=5)


def tagged(value):
    value.tag = Loud(50)
    return value


def two_steps(iterator):
    next(iterator)
    next(iterator)


def in_step(copies):
    for _ in range(60):
        next(copies[0])
        next(copies[1])
        print(end=".")


def keep_a_group(groups):
    group = next(groups)[1]
    two_steps(group)
    two_steps(groups)
    print("kept", end=" ")


@contextlib.contextmanager
def manager(first, second):
    local = Loud(7)
    del first
    yield local.n


async def stream(held):
    yield held


class Row(tuple):
    pass


class Table(collections.defaultdict):
    pass


class Chain(itertools.chain):
    pass


drop("turned", turned)
drop("turned, cleared", turned, lambda ring: ring.clear())
drop("turned, grown", turned, lambda ring: ring.extend(louds(30, 37)))
drop("bounded", bounded)
drop("bounded, cleared", bounded, lambda ring: ring.clear())
drop("slice", lambda: slice(Loud(0), Loud(1), Loud(2)))
drop("zip_longest", lambda: itertools.zip_longest(louds(0, 3), louds(3, 6), fillvalue=Loud(9)), two_steps)
drop("accumulate", lambda: itertools.accumulate(louds(0, 4), Loud(9), initial=Loud(8)))
drop("accumulate, started", lambda: itertools.accumulate(louds(0, 4), Loud(9), initial=Loud(8)), two_steps)
drop("groupby", lambda: itertools.groupby(map(Loud, range(7)), lambda item: Coarse(item.n + 10)), keep_a_group)
drop("tee", lambda: itertools.tee(map(Loud, range(70))), in_step)
drop("tee, one ahead", lambda: itertools.tee(louds(0, 4)), lambda copies: two_steps(copies[0]))
drop("partial", lambda: tagged(functools.partial(Loud(0), Loud(1), Loud(2), key=Loud(3))))
drop("partialmethod", lambda: functools.partialmethod(Loud(0), Loud(1), Loud(2), key=Loud(3)))
drop("cmp_to_key", lambda: functools.cmp_to_key(Loud(0))(Loud(1)))
drop("methodcaller", lambda: operator.methodcaller("name", Loud(0), Loud(1), key=Loud(2)))
drop("manager", lambda: manager(Loud(0), second=Loud(1)))
drop("manager, entered", lambda: manager(Loud(0), second=Loud(1)), lambda entered: entered.__enter__())
drop("asend", lambda: stream(Loud(0)).asend(Loud(1)))
drop("decoder", lambda: json.JSONDecoder(parse_float=Loud(1), parse_int=Loud(2), object_pairs_hook=Loud(4)))
drop("subclass of tuple", lambda: tagged(Row(louds(0, 2))))
drop("subclass of defaultdict", lambda: tagged(Table(Loud(9), {0: Loud(0)})))
drop("subclass of chain", lambda: tagged(Chain(louds(0, 2))))
