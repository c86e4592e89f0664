"""What `object`, `type`, functions, methods and descriptors do by default."""


def attempt(action):
    try:
        print(action())
    except (TypeError, AttributeError, ValueError) as error:
        print(type(error).__name__, error)


class Plain:
    def method(self):
        return 1


class Greedy:
    def __init__(self, value):
        super().__init__(value)


def read(self):
    """Reads."""
    return self._level


def write(self, level):
    self._level = level


class Tank:
    _level = 0
    level = property(read, write)
    fixed = property(read)
    make = classmethod(lambda cls: cls.__name__)
    double = staticmethod(lambda n: 2 * n)


class Squares:
    def __getitem__(self, index):
        if index > 3:
            raise IndexError
        return index * index


class Opaque(Squares):
    __iter__ = None


class Negative:
    def __len__(self):
        return -1


def pair(source):
    first, second = source
    return first, second


def named(a, b=0):
    return a + b


plain, tank = Plain(), Tank()
tank.level = 4
print(tank.level, Tank.level.__doc__, Tank.make(), tank.make(), tank.double(2))
print(Plain, type(plain), type(Plain), type(None), ..., NotImplemented, repr(plain)[:28], repr(read)[:19], len)
print(plain.method == plain.method, plain.method == Plain().method, repr(plain.method)[:29], plain != plain)
print([callable(value) for value in (plain, Plain, read, plain.method, 1)], len({plain, plain, Plain()}))
print(list(Squares()), 4 in Squares(), 5 in Squares(), hasattr(plain, "__lt__"), Plain.mro())
print(type(len), type([].pop), str.upper, repr([].pop)[:32])
attempt(lambda: len[0])
attempt(lambda: Plain(1))
attempt(lambda: Greedy(1))
attempt(lambda: format(plain, "x"))
attempt(lambda: setattr(tank, "fixed", 1))
attempt(lambda: iter(Opaque()))
attempt(lambda: len(Negative()))
attempt(lambda: Plain[int])
attempt(lambda: plain < plain)
attempt(lambda: pair("ab"))
attempt(lambda: pair("abc"))
attempt(lambda: pair([1]))
attempt(lambda: pair(5))
attempt(lambda: named(1, *5))
attempt(lambda: named(**5))
attempt(lambda: named(**{1: 2}))
attempt(lambda: named(1, **{"a": 2}))
attempt(lambda: named(**{"a": 1, "zzz": 2}))
attempt(lambda: named(*iter([1]), **{"b": 2}))
