"""What statements hold on to, and when they let go."""

import contextlib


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
        return isinstance(o, Loud) and self.n == o.n

    def __repr__(self):
        return f"Loud{self.n}"

    def __add__(self, o):
        return Loud(self.n + 10)

    def __iadd__(self, o):
        print("iadd")
        return Loud(self.n + 20)

    def __neg__(self):
        return Loud(-self.n)

    def __len__(self):
        return 1

    def __int__(self):
        return 1

    def __float__(self):
        return 1.0

    def __round__(self):
        return Loud(7)

    def __abs__(self):
        return Loud(8)

    def m(self):
        print("m")
        self = None
        print("m2")

    @property
    def pr(self):
        self = None
        print("pr")
        return 1

    @pr.setter
    def pr(self, v):
        v = None
        print("setpr")

    def __getattr__(self, name):
        if name == "dyn":
            self = None
            print("dyn")
            return 2
        raise AttributeError(name)

    def __contains__(self, o):
        o = None
        print("in")
        return True

    def __getitem__(self, o):
        o = None
        print("gi")
        return 1

    def __delitem__(self, o):
        o = None
        print("di")


class E(Exception):
    def __del__(self):
        print("del E", self.args)


def mark(x):
    print("mark", x)
    return x


def pair(a=1):
    return [Loud(a), Loud(a + 1)]


def properties():
    Loud(1).pr
    mark(1)
    Loud(2).pr = Loud(3)
    mark(2)
    Loud(4).dyn
    mark(3)


def subscripts():
    Loud(1) in Loud(2)
    mark(1)
    del Loud(3)[Loud(4)]
    mark(2)
    Loud(5)[Loud(6) : Loud(7)]
    mark(3)
    Loud(8)[Loud(9), Loud(10)]
    mark(4)


def operators():
    x = Loud(1)
    x += Loud(2)
    mark(1)
    x = -x
    mark(2)
    abs(Loud(3))
    round(Loud(4))
    mark(3)


def overridden_return():

    def f():
        try:
            return Loud(1)
        finally:
            mark(1)
            return Loud(2)

    f()
    mark(2)

    def g():
        for x in pair(3):
            try:
                return Loud(5)
            finally:
                break
        mark(3)

    g()
    mark(4)


def patterns():
    match pair():
        case [a, b] if mark(0):
            pass
        case [_, *c]:
            mark(1)
    mark(2)
    match {1: Loud(3), 2: Loud(4)}:
        case {1: Loud(n=3), **rest}:
            mark(3)
    mark(4)
    match Loud(5):
        case Loud(n=6):
            pass
        case _:
            mark(5)
    mark(6)


def managers():

    @contextlib.contextmanager
    def cm(a):
        yield Loud(2)
        mark(1)

    with cm(Loud(1)):
        mark(2)
    mark(3)
    with cm(Loud(3)) as x:
        mark(4)
    mark(5)
    with contextlib.ExitStack() as s:
        s.callback(print, Loud(4))
        s.enter_context(cm(Loud(5)))
        mark(6)
    mark(7)


def comprehensions():
    {x: Loud(x.n + 10) for x in pair()}
    mark(1)
    {x for x in pair()}
    mark(2)
    [0 for x in pair() for y in pair(x.n * 10)]
    mark(3)
    z = [0 for x in pair() for y in pair(3) for w in pair(5)]
    mark(4)
    mark([0 for x in pair() for y in pair(3) for w in pair(5)])


def constructors():
    dict(a=Loud(1), b=Loud(2))
    mark(1)
    dict([(Loud(3), Loud(4)), (Loud(3), Loud(5))])
    mark(2)
    dict.fromkeys(pair(), Loud(6))
    mark(3)
    set(pair() + pair())
    mark(4)
    frozenset(pair())
    mark(5)


def star_clauses():
    try:
        raise ExceptionGroup("g", [E(1), ValueError(Loud(2))])
    except* E:
        mark(1)
    except* ValueError:
        mark(2)
    mark(3)


for case in [
    properties,
    subscripts,
    operators,
    overridden_return,
    patterns,
    managers,
    comprehensions,
    constructors,
    star_clauses,
]:
    print("--", case.__name__)
    case()
