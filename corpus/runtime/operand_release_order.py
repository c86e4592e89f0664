"""The order in which an operation lets go of its operands."""

import functools


class Loud:
    def __init__(self, n):
        self.n = n

    def __del__(self):
        print("del", self.n)

    def __repr__(self):
        print("repr", self.n)
        return f"Loud{self.n}"

    def __format__(self, s):
        print("fmt", self.n)
        return "f"

    def __bool__(self):
        print("bool", self.n)
        return self.n % 2 == 1

    def __lt__(self, o):
        print("lt", self.n, o.n)
        return self.n < o.n

    def __gt__(self, o):
        print("gt", self.n, o.n)
        return self.n > o.n

    def __eq__(self, o):
        print("eq", self.n)
        return isinstance(o, Loud) and self.n == o.n

    def __hash__(self):
        return self.n

    def __iter__(self):
        print("iter", self.n)
        return iter([Loud(self.n * 10), Loud(self.n * 10 + 1)])

    def __index__(self):
        print("index", self.n)
        return self.n

    def __enter__(self):
        print("enter", self.n)
        return Loud(self.n + 100)

    def __exit__(self, *a):
        print("exit", self.n)
        return Loud(self.n + 200)

    def __add__(self, o):
        print("add")
        return Loud(self.n + 50)

    def __radd__(self, o):
        print("radd")
        return Loud(self.n + 60)

    def __call__(self, *a, **k):
        print("call", self.n)
        return Loud(self.n + 70)

    def __getitem__(self, i):
        print("get")
        return Loud(self.n + 80)

    def __setitem__(self, i, v):
        print("set")


def mark(x):
    print("mark", x)
    return x


def many(a, *rest):
    a = None
    print("many")


def kw(a, *, b=None, **more):
    a = b = None
    print("kw")
    more = None
    print("kw2")


def gen(a, b):
    a = None
    print("gen")
    yield 1
    print("gen2")


def deco(f):

    @functools.wraps(f)
    def w(*a, **k):
        print("w")
        r = f(*a, **k)
        print("w2")
        return r

    return w


@deco
def dec(a):
    a = None
    print("dec")


def exit_result():
    with Loud(1), Loud(2) as y:
        mark(1)
    mark(2)


def long_call():
    many(Loud(1), 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1)
    mark(1)


def keywords():
    kw(Loud(1), b=Loud(2), c=Loud(3))
    mark(1)
    kw(**{"a": Loud(1), "b": Loud(2), "c": Loud(3)})
    mark(2)


def wrapper():
    dec(Loud(1))
    mark(1)
    dec(a=Loud(2))
    mark(2)


def augmented_item():
    Loud(1)[Loud(2)] += Loud(3)
    mark(1)
    Loud(4)[Loud(5)] = Loud(6)
    mark(2)


def dict_display():
    {Loud(1): Loud(2), Loud(1): Loud(3), mark(1): 0}
    mark(2)


def set_display():
    {Loud(1), Loud(1), mark(1)}
    mark(2)


def formatting():
    "%s %r" % (Loud(1), Loud(2))
    mark(1)
    "{} {}".format(Loud(3), Loud(4))
    mark(2)


def failed_spread():
    try:
        many(*Loud(1), *mark(5))
    except TypeError:
        mark(1)
    mark(2)


def too_many():
    try:
        kw(Loud(1), Loud(2), Loud(3))
    except TypeError:
        mark(1)
    mark(2)


def too_many_spread():
    try:
        kw(*[Loud(1), Loud(2)], z=Loud(3))
    except TypeError:
        mark(1)
    mark(2)


def spread_iterables():
    many(*Loud(1))
    mark(1)
    many(Loud(2), *Loud(3))
    mark(2)
    many(*Loud(4), *Loud(5))
    mark(3)


def starred_displays():
    [*Loud(1), mark(1), *Loud(2), mark(2)]
    mark(3)
    (*Loud(3), mark(4))
    mark(5)
    {**{1: Loud(5)}, mark(6): 1, 1: mark(7)}
    mark(8)


def reordered_formatting():
    "%d %s" % (Loud(1), Loud(2))
    mark(1)
    "{1} {k} {0}".format(Loud(3), Loud(4), k=Loud(5))
    mark(2)


def augmented_attribute():
    Loud(1).n += 1
    mark(1)
    x = Loud(2)
    x.z = Loud(3)

    def g():
        r = Loud(4)
        r.z = Loud(5)
        return r

    g().z += Loud(6)
    mark(2)


def spread_to_objects():
    class_ = Loud(1)
    class_(*Loud(2), Loud(3), k=Loud(4), **{"j": Loud(5)})
    mark(1)
    Loud(6)(*[Loud(7), Loud(8)], k=Loud(9))
    mark(2)
    print(*Loud(1), sep="")
    mark(3)


def spread_snapshot():
    l = [Loud(1), Loud(2)]

    def f(*a):
        a = None
        l.clear()
        mark(1)

    f(*l)
    mark(2)


def misfits():
    for f in (
        lambda: kw(Loud(1), Loud(2), b=Loud(3)),
        lambda: kw(b=Loud(1), c=Loud(2)),
        lambda: kw(Loud(1), b=Loud(2), a=Loud(3), z=Loud(4)),
        lambda: gen(Loud(1), z=Loud(2), b=Loud(3)),
    ):
        try:
            f()
        except TypeError:
            mark(1)
        mark(2)


for case in [
    exit_result,
    long_call,
    keywords,
    wrapper,
    augmented_item,
    dict_display,
    set_display,
    formatting,
    failed_spread,
    too_many,
    too_many_spread,
    spread_iterables,
    starred_displays,
    reordered_formatting,
    augmented_attribute,
    spread_to_objects,
    spread_snapshot,
    misfits,
]:
    print("--", case.__name__)
    case()
