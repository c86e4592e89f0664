"""The order in which a generator that is closed or dropped lets go of its variables."""


class Loud:
    def __init__(self, n):
        self.n = n

    def __del__(self):
        print("del", self.n)


def f(k):
    a = Loud(1)
    b = Loud(2)
    if k == 0:
        yield 1
    if k == 1:
        try:
            yield 1
        except ValueError:
            pass
    if k == 2:
        yield from iter([1])
    if k == 3:
        try:
            try:
                yield from iter([1])
            finally:
                1 // 0
        except Exception as e:
            pass
        yield 5
    if k == 4:
        try:
            try:
                yield 1
            finally:
                1 // 0
        except Exception as e:
            pass
        yield from [1, 2]


for k in range(5):
    print("--", k)
    g = f(k)
    next(g)
    g = None
    print("end")
    g = f(k)
    next(g)
    try:
        g.close()
    except RuntimeError:
        print("ignored")
    print("closed")
    g = None


def stubborn(divisor):
    first, second = Loud(1), Loud(2)
    try:
        try:
            yield from [1]
        finally:
            1 // divisor
    except ZeroDivisionError:
        pass
    try:
        yield second.n // first.n // divisor
    except ZeroDivisionError:
        pass
    yield 3


next(stubborn(0))
