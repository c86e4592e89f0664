"""Chains of `yield from`, also when their inner generators are shared, used directly or running."""
import sys


def leaf(name, count):
    try:
        for n in range(count):
            got = yield f"{name}{n}"
            if got is not None:
                print(name, "got", got)
    except KeyError as error:
        print(name, "caught", error)
        yield "recovered"
    finally:
        print(name, "ends")
    return name.upper()


def wrap(inner, tag):
    try:
        result = yield from inner
    finally:
        print(tag, "ends")
    yield f"{tag} saw {result}"
    return tag


def attempt(action):
    try:
        print(action())
    except (StopIteration, ValueError, RuntimeError, TypeError, AttributeError, IndexError) as error:
        print(type(error).__name__, error)


def shared():
    inner = leaf("a", 6)
    middle = wrap(inner, "middle")
    first, second = wrap(middle, "first"), wrap(middle, "second")
    for source in [first, inner, second, middle, first, second, inner, first, second, first, second, first]:
        attempt(lambda: next(source))


def sending():
    chain = wrap(wrap(wrap(leaf("b", 4), "x"), "y"), "z")
    print(next(chain), chain.send(1), chain.send(2), chain.throw(KeyError("k")), next(chain))
    attempt(lambda: chain.throw(IndexError("through")))
    attempt(lambda: next(chain))
    primed = wrap(leaf("c", 3), "p")
    next(primed)
    outer = wrap(primed, "q")
    print(next(outer), outer.send(5))
    outer.close()
    print(list(primed))
    chain = wrap(wrap(leaf("d", 4), "x"), "y")
    next(chain)
    del chain
    print("abandoned")


def reentry():
    generators = []

    def prying():
        for other in generators:
            attempt(lambda: next(other))
        yield 1
        for other in generators:
            attempt(other.close)
        yield 2

    inner = prying()
    middle = wrap(inner, "middle")
    outer = wrap(middle, "outer")
    generators.extend([inner, middle, outer])
    print(list(outer))


class Countdown:
    def __init__(self, n):
        self.n = n

    def __iter__(self):
        return self

    def __next__(self):
        self.n -= 1
        if self.n < 0:
            raise StopIteration("lift-off")
        return self.n

    def close(self):
        print("countdown closed")


def foreign():
    print(list(wrap(wrap(Countdown(2), "a"), "b")), list(wrap("xy", "c")), list(wrap((), "d")))
    chain = wrap(Countdown(5), "e")
    next(chain)
    chain.close()
    chain = wrap(wrap([1, 2], "f"), "g")
    next(chain)
    attempt(lambda: chain.send(1))
    attempt(lambda: next(wrap(5, "h")))


def in_handler():
    def peek():
        yield repr(sys.exc_info()[1])
        raise ValueError("inner")

    def handler():
        try:
            raise KeyError("outer")
        except KeyError:
            yield from wrap(peek(), "peek")

    chain = handler()
    print(next(chain), sys.exc_info()[1])
    try:
        next(chain)
    except ValueError as error:
        print(repr(error.__context__))


def nested(depth):
    if depth:
        yield from nested(depth - 1)
    yield depth


def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2


shared()
sending()
reentry()
foreign()
in_handler()
print(sum(nested(500)))
try:
    next(nested(-1))
except RecursionError:
    print("too deep")
g = wrap(stubborn(), "stubborn")
next(g)
attempt(g.close)
print(type(g).__name__, g.__name__, repr(g)[:22])
