"""Closures, class bodies, comprehensions and `:=` see the variables that CPython's do."""

x = "module"
shadowed = len("abc")
len = lambda value: -1
print(shadowed, len("abc"))
del len
print(len("abc"))


def attempt(function):
    try:
        print(function())
    except NameError as error:
        print(type(error).__name__, error)


class Body:
    before = x
    x = "class"
    after = x
    seen = [x for _ in range(2)]
    firsts = [letter for letter in x]
    if before == "never":
        maybe = 1
    for count in range(3):
        pass
    doomed = 1
    del doomed

    def method(self, default=x):
        return x, default

    alias = method


print(Body.before, Body.after, Body.seen, Body.firsts, Body.count, Body().method(), Body().alias())
print(hasattr(Body, "maybe"), hasattr(Body, "doomed"))


def counters():
    late = [lambda: i for i in range(3)]
    early = [lambda i=i: i for i in range(3)]
    runs = [[lambda: j for j in range(n)] for n in (1, 2)]
    return [f() for f in late], [f() for f in early], [f() for run in runs for f in run]


def consumed():
    totals, kept = [], []
    for scale in range(3):
        totals.append(sum(scale * k for k in range(3)))
    for shift in range(3):
        kept.append(shift + k for k in range(2))
    return totals, [list(generator) for generator in kept]


def recursion():
    def even(n):
        return n == 0 or odd(n - 1)

    def odd(n):
        return n != 0 and even(n - 1)

    def walk(n):
        if n:
            yield n
            yield from walk(n - 1)

    def factorial(n):
        return (lambda: n * factorial(n - 1))() if n else 1

    return even(10), list(walk(3)), factorial(5), factorial.__qualname__


def walrus():
    a = 1
    pair = (a, (a := 2), a, (a := 3))
    kept = [last for value in range(5) if (last := value * value) > 3]
    found = any((witness := value) > 2 for value in range(9))
    return pair, kept, last, found, witness


def swaps():
    a, b, c = 1, 2, 3
    a, b, c = c, a, b
    items = [0, 0, 0]
    i = 0
    i, items[i] = 2, 7
    first, *middle, last = "abcd"
    (p, q), *rest = [(1, 2), (3, 4)]
    *nothing, only = (5,)
    return a, b, c, items, first, middle, last, p, q, rest, nothing, only


def deleted():
    value = 1
    read = lambda: value
    del value
    return read()


def handler_name():
    try:
        raise ValueError("gone")
    except ValueError as error:
        pass
    return error


def bump():
    global created
    created = "by a function"


for function in counters, consumed, recursion, walrus, swaps, deleted, handler_name:
    attempt(function)
attempt(lambda: created)
bump()
attempt(lambda: created)
attempt(lambda: LATER)
LATER = 5
attempt(lambda: LATER)
