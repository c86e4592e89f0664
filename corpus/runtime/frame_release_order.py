"""The order in which functions, frames and generators let go of what they hold."""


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


def defaults():

    def f(a=Loud(1), b=Loud(2)):
        mark(1)

    f()
    f = None
    mark(2)


def closure():

    def make():
        z = Loud(1)
        a = Loud(2)
        m = Loud(3)

        def f(x=Loud(4), y=Loud(5), *, k=Loud(6), j=Loud(7)):
            (m, a, z)
            x = y = k = j = None
            mark(1)

        return f

    make()
    mark(2)
    make()()
    mark(3)
    make()(1, 2)
    mark(4)


def generator():

    def make():
        z = Loud(1)
        a = Loud(2)
        m = Loud(3)

        def g(x, *r, k, **kw):
            yield (m.n, a.n, z.n)
            mark(1)

        return g(Loud(4), Loud(5), Loud(6), k=Loud(7), q=Loud(8), s=Loud(9))

    make()
    mark(2)
    next(make())
    mark(3)
    list(make())
    mark(4)


def collectors():

    def f(x, *r, k, **kw):
        y = Loud(0)

    f(Loud(4), Loud(5), Loud(6), k=Loud(7), q=Loud(8), s=Loud(9))
    mark(1)


for case in [defaults, closure, generator, collectors]:
    print("--", case.__name__)
    case()
