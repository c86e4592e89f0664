"""Library methods that ordinary programs seldom call."""

import array
import bisect
import cmath
import collections
import contextlib
import copy
import enum
import functools
import io
import json
import operator
import os
import statistics
import sys
import time
import types
from collections import ChainMap, UserDict, UserList, abc
from fractions import Fraction


class Table(abc.MutableMapping):
    def __init__(self, **a):
        self.a = a

    def __len__(self):
        return len(self.a)

    def __iter__(self):
        return iter(self.a)

    def __getitem__(self, i):
        return self.a[i]

    def __setitem__(self, i, v):
        self.a[i] = v

    def __delitem__(self, i):
        del self.a[i]

    def __repr__(self):
        return f"Mp{self.a}"


class Bag(abc.MutableSet):
    def __init__(self, a=()):
        self.a = set(a)

    def __len__(self):
        return len(self.a)

    def __iter__(self):
        return iter(set(self.a))

    def __contains__(self, x):
        return x in self.a

    def add(self, x):
        self.a.add(x)

    def discard(self, x):
        self.a.discard(x)

    def __repr__(self):
        return f"St{sorted(self.a)}"


class Empty(abc.Iterator):
    def __next__(self):
        raise StopIteration


class Ones(abc.Generator):
    def send(self, v):
        return 1

    def throw(self, t, v=None, b=None):
        super().throw(t, v, b)


class Task(abc.Coroutine):
    def send(self, v):
        return 1

    def throw(self, t, v=None, b=None):
        raise t

    def __await__(self):
        yield


class Fours(abc.AsyncGenerator):
    async def asend(self, v):
        return 4

    async def athrow(self, t, v=None, b=None):
        raise t


def run(c):
    try:
        while True:
            print("y", c.send(None))
    except StopIteration as e:
        return e.value


def after(x, f):
    r = f(x)
    return (x, r)


def without(x, plain):
    del x[plain]
    return x


def with_item(x, plain, v):
    x[plain] = v
    return x


def comparisons(a, b):
    return (a < b, a <= b, a == b, a != b, a > b, a >= b)


@functools.total_ordering
class ByGreater:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __gt__(self, other):
        return self.n > other.n


@functools.total_ordering
class ByAtLeast:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __ge__(self, other):
        return self.n >= other.n


@functools.total_ordering
class ByLess:
    def __init__(self, n):
        self.n = n

    def __eq__(self, other):
        return self.n == other.n

    def __lt__(self, other):
        return self.n < other.n


class Rights(enum.Flag):
    A = 1
    B = 2


class Single(enum.Enum):
    A = 1


def reassign_member():
    Single.A = 2


def delete_member():
    del Single.A


class Plain:
    def m(self):
        return 1

    @staticmethod
    def s():
        return 2

    def __matmul__(self, other):
        return "mm"


plain = Plain()


class Pause:
    def __await__(self):
        return (yield 1)


async def pausing():
    return await Pause()


class Wrapping:
    def __await__(self):
        return pausing().__await__()


async def wrapped():
    return await Wrapping()


def drive_wrapper():
    x = pausing().__await__()
    r = [next(x)]
    try:
        x.send(5)
    except StopIteration as e:
        r.append(e.value)
    x = pausing().__await__()
    next(x)
    x.close()
    x = iter(pausing().__await__())
    next(x)
    try:
        x.throw(KeyError(1))
    except KeyError as e:
        r.append(e)
    return r


@types.coroutine
def delegating():
    return (yield from pausing())


async def awaits_generator():
    return await delegating()


async def one():
    yield 1


def throw_into_anext():
    a = anext(one(), 5)
    return a.throw(KeyError(1))


@contextlib.asynccontextmanager
async def managed():
    print("in")
    yield 1
    print("out")


@managed()
async def decorated():
    return 3


async def stacked():

    async def cb(*a):
        print("cb", a)

    self = contextlib.AsyncExitStack()
    self.push_async_callback(cb, 1)
    self.push_async_exit(cb)
    self.push(lambda *a: print(a))
    await self.aclose()
    async with contextlib.nullcontext(2) as x:
        return x


def redirected():
    with contextlib.redirect_stderr(io.StringIO()) as f:
        print("x", file=sys.stderr)
    return f.getvalue()


def read_into():
    b = bytearray(2)
    f = io.BytesIO(b"abc")
    return (f.readinto(b), b, f.read1(), f.isatty(), f.readable(), f.writable(), f.seekable())


def states():
    g = (x for x in [1])
    a = g.gi_suspended
    next(g)
    c = pausing()
    c.send(None)
    return (a, g.gi_suspended, c.cr_suspended, one().ag_running)


def environment():
    os.environ["ZZ"] = "1"
    r = [
        "ZZ" in os.environ,
        os.environ["ZZ"],
        os.getenv("ZZ"),
        os.environ.setdefault("ZZ", "2"),
        os.environ.copy()["ZZ"],
        len(os.environ) == len(list(os.environ)),
    ]
    del os.environ["ZZ"]
    r.append(os.getenv("ZZ", 5))
    del os.environ["ZZ"]


class Built:
    def g(self):
        return 1

    def st(self, v):
        print("set")

    def d(self):
        print("del")

    p = property().getter(g).setter(st).deleter(d)


def built_property():
    x = Built()
    x.p = 1
    del x.p
    return x.p


class Slotted:
    __slots__ = ("a",)


def notes():
    e = ValueError()
    e.add_note("a")
    e.__notes__ = ["z"]
    return e.__notes__


PROXY = types.MappingProxyType({"a": 1, "b": 2})
ints = lambda *a: array.array("i", a)
cases = [
    lambda: after(Table(a=1), Table.clear),
    lambda: Table().popitem(),
    lambda: after(UserDict(a=1), lambda x: x.clear()),
    lambda: (Table(a=1).keys(), Table(a=1).items(), Table(a=1).values()),
    lambda: list(Empty()),
    lambda: (next(Ones()), Ones().close()),
    lambda: Task().close(),
    lambda: (run(Fours().__anext__()), run(Fours().aclose()), type(aiter(Fours())).__name__),
    lambda: comparisons(Bag([1]), Bag([1, 2])),
    lambda: after(Bag([1]), Bag.clear),
    lambda: operator.ior(Bag([1]), [2]),
    lambda: operator.iand(Bag([1, 2]), [2]),
    lambda: Bag().pop(),
    lambda: states(),
    lambda: run(wrapped()),
    lambda: drive_wrapper(),
    lambda: run(awaits_generator()),
    lambda: throw_into_anext(),
    lambda: run(decorated()),
    lambda: run(stacked()),
    lambda: redirected(),
    lambda: read_into(),
    lambda: environment(),
    lambda: built_property(),
    lambda: notes(),
    lambda: repr(Slotted.a),
    lambda: (
        comparisons(b"a", bytearray(b"b")),
        b"a,b".partition(b","),
        bytearray(b"a,b").partition(b","),
        b"aba".rindex(b"a"),
        b"ab".removesuffix(b"b"),
        b"a \xa0 ".rstrip(),
        b"a".rjust(3, b"."),
        b"-1".zfill(4),
        b"a\tb".expandtabs(3),
        b"\xe9aB".capitalize(),
        b"\xe9".isalnum(),
        b"\xb2".isdigit(),
        b"a\xc9".islower(),
        b"\xc9".isupper(),
        b"A1".isupper(),
        bytearray.fromhex("41 42"),
        bytearray(b"a").copy(),
    ),
    lambda: b"a".rindex(b"z"),
    lambda: b"a".partition(b""),
    lambda: b"a".__hash__() == hash(b"a"),
    lambda: [
        x.__length_hint__()
        for x in (
            iter(b"ab"),
            iter([1]),
            reversed([1]),
            iter({1: 1}),
            iter({1}),
            iter(collections.deque([1])),
            iter(range(3)),
            iter((1, 2)),
        )
    ],
    lambda: (
        ChainMap.fromkeys("ab", 1),
        bool(ChainMap({}, {})),
        ChainMap({1: 1}, {2: 2}).copy(),
        without(ChainMap({1: 1}, {1: 2}), 1),
        after(ChainMap({1: 1}, {2: 2}), ChainMap.popitem),
        after(ChainMap({1: 1}, {2: 2}), ChainMap.clear),
        ChainMap({1: 1}, {2: 2}) | {3: 3},
        {3: 3, 1: 0} | ChainMap({1: 1}, {2: 2}),
    ),
    lambda: without(ChainMap({}, {1: 1}), 1),
    lambda: ChainMap({}, {1: 1}).popitem(),
    lambda: ChainMap({}, {1: 1}).pop(1),
    lambda: (
        +1j,
        1j.__hash__(),
        (1.5).__hash__(),
        (0.0).__bool__(),
        (1.5).__format__(">5"),
        (1.5).conjugate(),
        (1.5).real,
        (5).__index__(),
        (5).__trunc__(),
        (5).__ceil__(),
        True.__index__(),
        (5).__format__("x"),
        True.denominator,
        True.__or__(False),
        True.__or__(2),
        True.__ror__(2),
        True.__xor__(True),
        True.__rxor__(3),
        True.__format__(""),
        True.__format__("d"),
        "a".__format__(">3"),
        "a".__getnewargs__(),
        "aba".rindex("a"),
        (1, 2).__hash__(),
        range(1, 5, 2).stop,
        range(1, 5, 2).step,
        range(3).__hash__(),
        frozenset([1]).__hash__(),
        frozenset([1]).copy(),
        sys.get_int_max_str_digits(),
    ),
    lambda: collections.Counter.fromkeys("a"),
    lambda: comparisons(collections.Counter("a"), collections.Counter("ab")),
    lambda: {1: 2} | collections.defaultdict(int, {3: 4}),
    lambda: operator.iadd(collections.deque([1], 2), [2, 3]),
    lambda: comparisons(collections.deque([1]), collections.deque([1, 0])),
    lambda: (
        [2] | {1: 1}.keys(),
        [1, 2] ^ {1: 1}.keys(),
        comparisons({1: 1}.keys(), {1, 2}),
        list(reversed({1: 1, 2: 2}.keys())),
        comparisons({1}, frozenset({1})),
    ),
    lambda: (
        plain.m == plain.m,
        plain.m == Plain().m,
        hash(plain.m) == hash(plain.m),
        staticmethod(abs)(-1),
        [].append == [].append,
        plain.m.__call__(),
        bool(Single),
        copy.copy(Single.A),
        Rights.A ^ Rights.B,
        bool(Rights(0)),
        Single.A.__hash__() == hash(Single.A),
    ),
    lambda: reassign_member(),
    lambda: delete_member(),
    lambda: (
        object().__eq__(1),
        plain.__eq__(plain),
        plain.__ne__(plain),
        plain.__lt__(plain),
        plain.__hash__() == hash(plain),
        plain.__getattribute__("m")(),
        type(None)(),
        None.__bool__(),
        type(...)(),
        type(NotImplemented)(),
    ),
    lambda: plain.__delattr__("zz"),
    lambda: (
        without(collections.OrderedDict(a=1, b=2), "a"),
        list(reversed(collections.OrderedDict(a=1, b=2))),
        {"z": 1} | collections.OrderedDict(a=1),
        list(reversed(collections.OrderedDict(a=1, b=2).keys())),
        list(reversed(collections.OrderedDict(a=1, b=2).items())),
    ),
    lambda: without(collections.OrderedDict(), 1),
    lambda: [comparisons(T(a), T(b)) for T in (ByGreater, ByAtLeast, ByLess) for a, b in ((1, 2), (1, 1), (2, 1))],
    lambda: comparisons(slice(1, 2), slice(1, 3)),
    lambda: hash(slice(1, 2)),
    lambda: str(UnicodeTranslateError("abc", 0, 1, "r")),
    lambda: str(UnicodeTranslateError("abc", 0, 2, "r")),
    lambda: (
        sys.getdefaultencoding(),
        sys.version_info[:1],
        sys.version_info >= (3, 11),
        sys.version_info < (3, 12),
        sys.version_info > (3, 11),
        sys.version_info <= (3, 14),
    ),
    lambda: (
        UserDict.fromkeys("a", 1),
        len(UserDict(a=1)),
        without(UserDict(a=1), "a"),
        {"z": 1} | UserDict(a=1),
        copy.copy(UserDict(a=1)),
        comparisons(UserList([1]), [2]),
        comparisons(UserList([1]), UserList([1])),
        1 in UserList([1]),
        with_item(UserList([1, 2]), slice(0, 1), UserList([5, 6])),
        without(UserList([1]), 0),
        operator.imul(UserList([1]), 2),
        UserList([1]).copy(),
        copy.copy(UserList([1])),
        after(
            UserList([1]),
            lambda x: (
                x.append(2),
                x.insert(0, 3),
                x.pop(),
                x.count(1),
                x.index(1),
                x.reverse(),
                x.extend(UserList([7])),
                x.remove(1),
            ),
        ),
        after(UserList([1]), UserList.clear),
    ),
    lambda: UserList([1]).index(1, 1),
    lambda: (
        ints(1).typecode,
        without(ints(1, 2, 3), slice(0, 2)),
        without(ints(1, 2), -1),
        1.0 in ints(1),
        "a" in ints(1),
        ints(1, 1).count(1),
        after(ints(1, 2), lambda x: (x.remove(1), x.fromlist([4]), x.reverse())),
        operator.imul(ints(1), 2),
        copy.copy(ints(1)),
        copy.deepcopy(ints(1)),
        comparisons(ints(1), array.array("d", [1.0])),
        ints(1) == [1],
    ),
    lambda: ints(1).remove(5),
    lambda: ints(1).fromlist((1,)),
    lambda: after(ints(1), lambda x: x.fromlist([2, "a"])),
    lambda: ints(1).tounicode(),
    lambda: ints(1).fromunicode("a"),
    lambda: without(ints(), 0),
    lambda: ints(1) < [1],
    lambda: after([1, 2], lambda x: bisect.insort_left(x, 2.0)),
    lambda: (
        cmath.isfinite(1j),
        cmath.isinf(complex("infj")),
        cmath.isnan(1),
        cmath.isclose(1j, 1.0000000001j),
        cmath.isclose(1j, 2j, abs_tol=1),
    ),
    lambda: statistics.median_high([1, 2]),
    lambda: (
        Fraction.from_float(0.5),
        Fraction(1, 2).real,
        Fraction(1, 2).imag,
        Fraction(1, 2).conjugate(),
        3 // Fraction(2, 3),
        3 % Fraction(2, 3),
        3.5 // Fraction(2, 3),
        3.5 % Fraction(1, 2),
        divmod(Fraction(7, 2), 2),
        divmod(Fraction(7, 2), 1.5),
        divmod(4, Fraction(3, 2)),
        2 ** Fraction(2),
        2 ** Fraction(-2),
        4 ** Fraction(1, 2),
        (-8) ** Fraction(1, 3),
        1.5 ** Fraction(2),
        complex(Fraction(1, 2)),
        Fraction(1, 3).__hash__(),
        copy.copy(Fraction(1, 2)),
        copy.deepcopy(Fraction(1, 2)),
    ),
    lambda: Fraction.from_float("a"),
    lambda: 1 % Fraction(0),
    lambda: 0 ** Fraction(-1),
    lambda: (
        functools.partial(abs, 1).func(-2),
        comparisons(functools.cmp_to_key(operator.sub)(1), functools.cmp_to_key(operator.sub)(2)),
    ),
    lambda: copy.copy(functools.cache(abs))(-1),
    lambda: (
        operator.ne(1, 2),
        operator.is_(plain, plain),
        operator.is_not(plain, plain),
        operator.matmul(plain, 1),
        operator.imatmul(plain, 1),
        operator.lshift(1, 2),
        operator.rshift(8, 1),
        operator.isub(3, 1),
        operator.itruediv(3, 2),
        operator.ifloordiv(3, 2),
        operator.imod(3, 2),
        operator.ipow(3, 2),
        operator.ilshift(1, 1),
        operator.irshift(4, 1),
        operator.ixor(1, 3),
        operator.pos(True),
        operator.inv(1),
        after([1], lambda x: operator.delitem(x, 0)),
        operator.iconcat([1], (2,)),
        operator.call(max, 1, 2, key=operator.neg),
    ),
    lambda: operator.iconcat(1, 2),
    lambda: operator.indexOf([1], 2),
    lambda: (
        "a" in PROXY,
        list(reversed(PROXY)),
        PROXY.keys(),
        PROXY.values(),
        PROXY.copy(),
        PROXY | {"c": 1},
        {"c": 1} | PROXY,
        PROXY | PROXY,
        PROXY == {"a": 1, "b": 2},
        PROXY == PROXY,
    ),
    lambda: operator.ior(PROXY, {}),
    lambda: hash(PROXY),
    lambda: (type(time.time_ns()), type(time.perf_counter_ns()), type(time.process_time())),
    lambda: (
        os.path.exists("/"),
        os.path.exists("a\x00"),
        os.path.dirname("//a//b/"),
        os.path.dirname("//"),
        os.path.dirname("a"),
    ),
    lambda: os.listdir("missing"),
    lambda: os.chdir("missing"),
    lambda: json.JSONEncoder(sort_keys=True).sort_keys,
]
for i, t in enumerate(cases):
    print("--", i)
    try:
        print(t())
    except Exception as x:
        print(type(x).__name__, x)
