"""In a program that keeps no exception, a context still holds the generators of the functions that it saw running."""

import contextlib


def gen(n):
    try:
        yield 1
    finally:
        print("closed", n, end=" ")


def started(n):
    g = gen(n)
    next(g)
    return g


def plain():
    a = started("a")
    b = started("b")
    c = started("c")
    yield 1
    yield 2


def closed():
    g = plain()
    next(g)
    g.close()
    print("after", end=" ")


def dropped():
    g = plain()
    next(g)
    g = None
    print("after", end=" ")


def outer():
    z = started("z")
    y = started("y")
    yield from plain()


def delegated():
    g = outer()
    next(g)
    g.close()
    print("after", end=" ")


def boom():
    a = started("a")
    b = started("b")
    raise KeyError


def suppressed():
    with contextlib.suppress(KeyError):
        boom()
    print("after", end=" ")


def stops():
    s = started("s")
    raise StopIteration
    yield


def replaced():
    try:
        next(stops())
    except RuntimeError:
        print("caught", end=" ")
    print("after", end=" ")


def nested():
    def inner():
        i = started("i")
        try:
            boom()
        except KeyError:
            raise ValueError

    try:
        inner()
    except ValueError:
        print("caught", end=" ")
    print("after", end=" ")


class Fails:
    def __enter__(self):
        pass

    def __exit__(self, *a):
        x = started("x")
        raise ValueError


def other():
    o = started("o")
    raise ValueError


def catching(f):
    def call():
        k = started("k")
        f()

    try:
        call()
    except Exception:
        print("caught", end=" ")
    print("after", end=" ")


def in_with():
    i = started("i")
    with Fails():
        boom()


def in_finally():
    i = started("i")
    try:
        boom()
    finally:
        other()


def in_handler():
    i = started("i")
    try:
        boom()
    except KeyError:
        try:
            other()
        except ValueError:
            boom()


def again():
    i = started("i")
    try:
        boom()
    except KeyError as e:
        try:
            other()
        except ValueError:
            raise e


def bare():
    i = started("i")
    try:
        boom()
    except KeyError:
        raise


def from_e():
    i = started("i")
    try:
        boom()
    except KeyError as e:
        raise ValueError from e


def from_none():
    i = started("i")
    try:
        boom()
    except KeyError:
        raise ValueError from None


def recovers():
    i = started("i")
    try:
        boom()
    except KeyError:
        try:
            other()
        except ValueError:
            print("in", end=" ")
        print("out", end=" ")
    print("on", end=" ")


def returns():
    i = started("i")
    try:
        boom()
    except KeyError:
        return print("ret", end=" ")


def overridden():
    i = started("i")
    try:
        boom()
    finally:
        return


def closes_in_handler():
    def g():
        h = started("h")
        try:
            yield 1
        finally:
            other()

    try:
        boom()
    except KeyError:
        x = g()
        next(x)
        x.close()


def closes():
    def g():
        h = started("h")
        try:
            yield 1
        finally:
            boom()

    x = g()
    next(x)
    x.close()


def passes():
    i = started("i")
    try:
        boom()
    except ValueError:
        pass


def below():
    def g():
        h = started("h")
        in_handler()
        yield

    try:
        next(g())
    except KeyError:
        other()


def above():
    def g():
        h = started("h")
        yield in_finally()

    i = started("i")
    try:
        boom()
    except KeyError:
        next(g())


def through():
    def g():
        h = started("h")
        yield from g2()

    def g2():
        j = started("j")
        yield in_with()

    try:
        list(g())
    finally:
        print("fin", end=" ")


def in_expression():
    i = started("i")
    return sum(in_handler() for _ in "a")


def in_list():
    i = started("i")
    return [in_handler() for j in map(started, "j")]


def natively():
    i = started("i")
    try:
        boom()
    except KeyError:
        1 // len("")


def unmatched():
    i = started("i")
    try:
        in_handler()
    except ValueError:
        pass


for f in (
    below,
    above,
    through,
    in_expression,
    in_list,
    natively,
    unmatched,
    in_with,
    in_finally,
    in_handler,
    again,
    bare,
    from_e,
    from_none,
    recovers,
    returns,
    overridden,
    closes,
    closes_in_handler,
    passes,
):
    print(f.__name__, end=" ")
    catching(f)
    print()
for f in closed, dropped, delegated, suppressed, replaced, nested:
    f()
    print()
