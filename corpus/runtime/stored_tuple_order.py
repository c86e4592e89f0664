"""A tuple lets go of its last item first, wherever it is stored. Slots go by name."""

import collections
import typing


class Loud:
    def __init__(self, n):
        self.n = n

    def __del__(self):
        print("del", self.n)


class B:
    pass


class N(typing.NamedTuple):
    a: Loud
    b: Loud


class S:
    __slots__ = ("z", "a", "m")


def in_attribute():
    b = B()
    b.x = (Loud(1), Loud(2))
    b.a = Loud(3)


def in_dict():
    d = {1: (Loud(1), Loud(2)), (Loud(3), Loud(4)): (Loud(5), Loud(6))}


def in_deque():
    d = collections.deque([(Loud(1), Loud(2)), (Loud(3), Loud(4))])


def nested():
    d = [(Loud(1), (Loud(2), Loud(3))), (Loud(4), (Loud(5), Loud(6)))]


def named():
    d = N(Loud(1), Loud(2))


def slots():
    s = S()
    s.m = Loud(1)
    s.z = Loud(2)
    s.a = Loud(3)


def replaced():
    b = B()
    b.x = (Loud(1), Loud(2))
    b.x = None
    print(1)
    d = {1: (Loud(3), Loud(4))}
    d[1] = (Loud(5), Loud(6))
    print(2)
    d.clear()
    print(3)


def in_list():
    l = [(Loud(1), Loud(2))]
    l[0] = (Loud(3), Loud(4))
    print(1)
    del l[0]
    print(2)
    t = (Loud(5), Loud(6))
    t = None
    print(3)


def in_global():
    global G
    G = (Loud(1), Loud(2))
    G = (Loud(3), Loud(4))
    print(1)
    del G


def in_cell():
    t = (Loud(1), Loud(2))

    def f():
        nonlocal t
        t = (Loud(3), Loud(4))

    f()
    print(1)


def in_exception():
    d = collections.defaultdict(list, a=[Loud(1)], b=[Loud(2)])
    e = ValueError(Loud(3), Loud(4))


for case in [
    in_attribute,
    in_dict,
    in_deque,
    nested,
    named,
    slots,
    replaced,
    in_list,
    in_global,
    in_cell,
    in_exception,
]:
    print("--", case.__name__)
    case()
