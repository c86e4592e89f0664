"""Only a Python function takes over its arguments, however it is reached."""


class Loud:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)


def plain(a, b):
    a = None
    print("dropped a")
    del b
    print("dropped b")


class K:
    def __init__(self, a=None, b=None):
        a = None
        print("init dropped a")

    def method(self, a, b):
        a = None
        print("dropped a")
        del b
        print("dropped b")

    @staticmethod
    def static(a, b):
        a = None
        print("dropped a")
        del b
        print("dropped b")

    @classmethod
    def klass(cls, a, b):
        a = None
        print("dropped a")
        del b
        print("dropped b")

    def __call__(self, a, b):
        a = None
        print("dropped a")


class S(K):
    def method(self, a, b):
        super().method(*(Loud("sa"), Loud("sb")))
        print("super done")
        super().static(*[Loud("sa"), Loud("sb")])
        print("super done")


def main():
    k = K()
    k.f = plain
    print("-- class.method")
    K.method(*(k, Loud("a"), Loud("b")))
    print("-- class.method list")
    K.method(k, *[Loud("a"), Loud("b")])
    print("-- class.method kw")
    K.method(k, **{"a": Loud("a"), "b": Loud("b")})
    print("-- inst.method")
    k.method(*[Loud("a"), Loud("b")])
    print("-- inst.method kw")
    k.method(Loud("a"), **{"b": Loud("b")})
    print("-- class.static")
    K.static(*[Loud("a"), Loud("b")])
    print("-- inst.static")
    k.static(*[Loud("a"), Loud("b")])
    print("-- class.klass")
    K.klass(*[Loud("a"), Loud("b")])
    print("-- inst.klass")
    k.klass(*[Loud("a"), Loud("b")])
    print("-- field")
    k.f(*[Loud("a"), Loud("b")])
    print("-- call")
    k(*[Loud("a"), Loud("b")])
    print("-- init")
    K(*[Loud("a"), Loud("b")])
    print("-- super")
    S().method(1, 2)
    m = k.method
    print("-- bound")
    m(*[Loud("a"), Loud("b")])
    for f in (plain, m, k, K.static):
        print("-- either")
        f(*[Loud("a"), Loud("b")])
    for f in (plain, m, k, K.static):
        print("-- either plain")
        f(Loud("a"), Loud("b"))
    print("-- plain static")
    K.static(Loud("a"), Loud("b"))
    print("-- plain klass")
    K.klass(Loud("a"), Loud("b"))
    print("-- plain klass")
    k.klass(Loud("a"), Loud("b"))
    print("-- plain field")
    k.f(Loud("a"), Loud("b"))
    print("-- plain init")
    K(Loud("a"), Loud("b"))


main()


class Owner(Loud):
    @staticmethod
    def static(first, second):
        print("called")


def owner_is_dropped_before_the_arguments(missing):
    Owner("owner").static(*[missing or Loud("a")], print("last argument"))


owner_is_dropped_before_the_arguments(None)
