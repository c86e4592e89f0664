"""The library calls a subclass's overrides as often as CPython does, and reports bad keywords in its order."""

import array
import bisect
import copy
import itertools
import random
from collections import deque

log = []


class List(list):
    def __len__(self):
        log.append("len")
        return list.__len__(self)

    def __iter__(self):
        log.append("iter")
        return list.__iter__(self)

    def __getitem__(self, i):
        log.append("get")
        return list.__getitem__(self, i)


class Tuple(tuple):
    def __len__(self):
        log.append("len")
        return tuple.__len__(self)

    def __iter__(self):
        log.append("iter")
        return tuple.__iter__(self)

    def __getitem__(self, i):
        log.append("get")
        return tuple.__getitem__(self, i)


class Set(set):
    def __len__(self):
        log.append("len")
        return set.__len__(self)

    def __iter__(self):
        log.append("iter")
        return set.__iter__(self)


class Frozen(frozenset):
    def __len__(self):
        log.append("len")
        return frozenset.__len__(self)

    def __iter__(self):
        log.append("iter")
        return frozenset.__iter__(self)


class Deque(deque):
    def __len__(self):
        log.append("len")
        return deque.__len__(self)

    def __iter__(self):
        log.append("iter")
        return deque.__iter__(self)

    def __getitem__(self, i):
        log.append("get")
        return deque.__getitem__(self, i)


class Text(str):
    def __len__(self):
        log.append("len")
        return str.__len__(self)

    def __iter__(self):
        log.append("iter")
        return str.__iter__(self)

    def __getitem__(self, i):
        log.append("get")
        return str.__getitem__(self, i)


class Dict(dict):
    def __len__(self):
        log.append("len")
        return dict.__len__(self)

    def __iter__(self):
        log.append("iter")
        return dict.__iter__(self)

    def __getitem__(self, i):
        log.append("get")
        return dict.__getitem__(self, i)


def attempt(name, f, x):
    random.seed(1)
    try:
        result = repr(f(x))
    except Exception as e:
        result = type(e).__name__ + ": " + str(e)
    print(type(x).__name__, name, result, *log)
    log.clear()


def run(make):
    attempt("sample", lambda x: random.sample(x, 2), make())
    attempt("choicescw", lambda x: random.choices("abc", cum_weights=x, k=2), make())
    attempt("array", lambda x: array.array("i", x), make())
    attempt("starmap", lambda x: list(itertools.starmap(max, [x])), make())
    attempt("mul", lambda x: x * 2, make())
    attempt("mul1", lambda x: x * 1, make())
    attempt("rev", lambda x: list(reversed(x)), make())
    attempt("revt", lambda x: tuple(reversed(x)), make())
    attempt("copy", lambda x: copy.copy(x), make())
    attempt("deep", lambda x: copy.deepcopy(x), make())
    attempt("repr", repr, make())
    attempt("bisect", lambda x: bisect.bisect(x, 2), make())


run(lambda: List([1, 2, 3]))
run(lambda: Tuple([1, 2, 3]))
run(lambda: Set([1, 2, 3]))
run(lambda: Frozen([1, 2, 3]))
run(lambda: Deque([1, 2, 3]))
run(lambda: Text("abc"))
run(lambda: Dict({1: 1, 2: 2, 3: 3}))


def f(**k):
    return k


class Keys:
    def keys(self):
        log.append("keys")
        return [1, "a"]

    def __getitem__(self, k):
        log.append(repr(k))
        return 1


attempt("kw", lambda x: f(**{1: 2}, **{1: 3}), 0)
attempt("kw", lambda x: f(**{1: 2}, **{2: 3}), 0)
attempt("kw", lambda x: f(**{1: 2, "a": 1}, a=3), 0)
attempt("kw", lambda x: f(a=3, **{1: 2, "a": 1}), 0)
attempt("kw", lambda x: f(**Keys(), **Keys()), 0)
attempt("kw", lambda x: f(**Keys(), **x), 0)
attempt("kw", lambda x: f(**Keys()), 0)
