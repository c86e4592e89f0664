import itertools as it
import operator as op
from fractions import Fraction as F
from functools import reduce
from heapq import merge


def sieve(numbers):
    p = next(numbers)
    yield p
    yield from sieve(n for n in numbers if n % p)


def hamming():
    def rest():
        yield 1
        yield from (k for k, _ in it.groupby(merge(*(map(m.__mul__, s) for m, s in zip((2, 3, 5), feeds)))))
    result, *feeds = it.tee(rest(), 4)
    return result


def iterate(f, x):
    return it.accumulate(it.repeat(None), lambda acc, _: f(acc), initial=x)


def roundrobin(*sources):
    gap = object()
    return (x for x in it.chain.from_iterable(it.zip_longest(*sources, fillvalue=gap)) if x is not gap)


def euler(series):
    for (a, b), (_, c) in it.pairwise(it.pairwise(series)):
        yield c - (c - b) ** 2 / (a - 2 * b + c)


class Pipe:
    def __init__(self, f):
        self.f = f

    def __ror__(self, source):
        return self.f(source)

    def __call__(self, *args):
        return Pipe(lambda source: self.f(source, *args))


take, show = Pipe(it.islice), Pipe(lambda xs: print(*xs))
compose = lambda *fs: reduce(lambda f, g: lambda x: g(f(x)), fs)
sieve(it.count(2)) | take(12) | show
hamming() | take(100, 110) | show
iterate(lambda row: [*map(op.add, [0] + row, row + [0])], [1]) | take(5) | show
iterate(compose(str, it.groupby, lambda gs: "".join(f"{len([*g])}{k}" for k, g in gs), int), 1) | take(6) | show
roundrobin("abc", range(2), [None, 1.5]) | show
leibniz = it.accumulate(it.starmap(F, zip(it.cycle([4, -4]), it.count(1, 2))))
map(compose(next, float), iterate(euler, leibniz)) | take(4) | show
