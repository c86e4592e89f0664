"""`functools` and `operator`."""
import operator
from functools import (
    cache, cached_property, cmp_to_key, lru_cache, partial, partialmethod, reduce, singledispatch,
    singledispatchmethod, wraps,
)


def attempt(action):
    try:
        print(action())
    except TypeError as error:
        print(type(error).__name__, error)


def tagged(function):
    function.tag = "kept"
    return function


def logged(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        print("call", args, kwargs)
        return function(*args, **kwargs)

    return wrapper


@logged
@tagged
def scale(value, factor=2, *, offset=0):
    """Scales."""
    return value * factor + offset


print(scale.__name__, scale.__doc__, scale.tag, scale.__wrapped__(1), scale(2, offset=1))
triple = partial(scale, factor=3, offset=1)
print(triple(2), triple(2, offset=5), triple(2, **{"fac" + "tor": 4}), triple.keywords, triple.args)
print(partial(partial(max, 1), 2), partial(int, base=2)("101"), partial(print, "a", sep="-")("b"))
attempt(lambda: partial(1))
print(reduce(operator.add, "abc"), reduce(lambda a, b: a * b, range(1, 25), 1), reduce(max, [], None))
attempt(lambda: reduce(max, []))


@lru_cache(maxsize=3)
def square(n):
    return n * n


@lru_cache(typed=True)
def kind(n, label=""):
    return label + type(n).__name__


@cache
def paths(rows, columns):
    return 1 if rows == 0 or columns == 0 else paths(rows - 1, columns) + paths(rows, columns - 1)


state = 5
for _ in range(200):
    state = state * 48271 % 2147483647
    square(state % 6)
print(square.cache_info(), square(1), square(1.0), square(True), square.cache_parameters())
print(kind(1), kind(1.0), kind(1, label="a "), kind(1, label="a "), kind.cache_info(), kind.__name__)
print(paths(40, 40), paths.cache_info().currsize)
paths.cache_clear()
print(paths.cache_info())
attempt(lambda: square([]))


class Shape:
    def __init__(self, side):
        self.side = side
        self._hidden = side + 1

    @cached_property
    def area(self):
        print("computing")
        return self.side**2

    @cache
    def times(self, n):
        return self.side * n

    def grow(self, by, sign=1):
        return self.side + by * sign

    shrink = partialmethod(grow, sign=-1)

    @singledispatchmethod
    def fits(self, other):
        return "unknown"

    @fits.register
    def _(self, other: int):
        return other < self.side


shape = Shape(3)
print(shape.area, shape.area, shape.times(2), shape.times(2), shape.times.cache_info(), shape.shrink(1))
del shape.area
print(shape.area, shape.fits(1), shape.fits("a"))


@singledispatch
def describe(value):
    return "thing"


@describe.register
def _(value: int | None):
    return "int or none"


@describe.register(bool)
@describe.register(Shape)
def _(value):
    return "bool or shape"


print([describe(value) for value in (1, True, None, "a", shape)])
print(sorted(["bb", "a", "ccc"], key=cmp_to_key(lambda a, b: len(b) - len(a))))
print(operator.itemgetter(1)(("a", 2.5)), operator.itemgetter("x", "y")({"x": 1, "y": 2}))
print(operator.attrgetter("side.real", "_hidden")(shape), operator.methodcaller("grow", 2, sign=3)(shape))
getters = [operator.attrgetter("side"), operator.attrgetter("area", "side"), operator.attrgetter("_hidden")]
print([getter(shape) for getter in getters], [operator.methodcaller("upper")("a")])
attempt(lambda: list(map(str.upper, ["a", 1])))
print(operator.itemgetter(1, "a"), operator.attrgetter("a.b"), operator.methodcaller("m", 1, k=2))
print([op(7, 2) for op in (operator.sub, operator.truediv, operator.pow, operator.xor, operator.ge)])
print(operator.neg(1), operator.iadd([1], [2]), operator.countOf("aba", "a"), operator.not_(()))
