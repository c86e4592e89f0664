"""The `GeneratorExit` of `close()` has a context from the caller, unlike an exception that is thrown."""


def g():
    try:
        yield 1
    except BaseException as e:
        print(repr(e), repr(e.__context__))


def h():
    try:
        raise IndexError
    except IndexError:
        try:
            yield 1
        except BaseException as e:
            print(repr(e), repr(e.__context__))


def d(f):
    try:
        yield from f()
    except BaseException as e:
        print("outer", repr(e), repr(e.__context__))


for f in g, h, lambda: d(g), lambda: d(h):
    try:
        raise KeyError
    except KeyError:
        w = f()
        next(w)
        w.close()
        w = f()
        next(w)
        w = None
        w = f()
        next(w)
        try:
            w.throw(ValueError())
        except StopIteration:
            pass
        w = f()
        next(w)
        try:
            w.throw(ValueError)
        except StopIteration:
            pass


class Pause:
    def __await__(self):
        yield


async def co():
    try:
        await Pause()
    except BaseException as e:
        print(repr(e), repr(e.__context__))


async def ag():
    try:
        yield 1
        await Pause()
    except BaseException as e:
        print(repr(e), repr(e.__context__))


def hd():
    try:
        raise OSError
    except OSError:
        try:
            yield from g()
        except BaseException as e:
            print("outer", repr(e), repr(e.__context__))


def finish(step):
    try:
        step.send(None)
    except (StopIteration, StopAsyncIteration):
        pass


try:
    raise KeyError
except KeyError:
    c = co()
    c.send(None)
    c.close()
    a = ag()
    finish(a.__anext__())
    finish(a.aclose())
    a = ag()
    finish(a.__anext__())
    s = a.__anext__()
    finish(s)
    try:
        s.close()
    except BaseException as e:
        print(repr(e))
    a = s = None
    a = ag()
    finish(a.__anext__())
    a = None
    w = hd()
    next(w)
    w.close()
    w = d(g)
    next(w)
    try:
        w.throw(GeneratorExit)
    except StopIteration:
        pass
