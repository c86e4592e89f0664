"""A tuple that is only tested, or not used at all, also lets go of its last item first."""


class Loud:
    def __init__(self, n):
        self.n = n

    def __del__(self):
        print("del", self.n)

    def __repr__(self):
        return "Loud"


def pair(a=1):
    return (Loud(a), Loud(a + 1))


def maybe_pair(c):
    return pair() if c else None


def mark(x):
    print("mark", x)
    return x


def tested():
    if pair():
        mark(1)
    if not (Loud(3), Loud(4)):
        mark(2)
    while pair(5):
        break
    assert pair(7)
    mark(1) if maybe_pair(1) else mark(2)


def short_circuits():
    x = pair() and mark(1)
    y = maybe_pair(1) and mark(2)
    z = maybe_pair(0) or pair(3)
    z = None
    w = pair(5) or 1
    w = 0
    mark(3)


def from_generator():

    def g():
        yield pair()
        yield pair(3)
        return pair(5)

    for _ in g():
        mark(1)
    it = g()
    next(it)
    mark(2)
    list(it)
    mark(3)
    any(g())
    mark(4)
    [0 for _ in g()]
    mark(5)
    list(filter(lambda t: 0, g()))
    mark(6)
    max(g(), key=len)
    mark(7)
    list(map(len, g()))
    mark(8)
    sum((1 for _ in g()))


def taken_from_containers():
    import collections, heapq

    d = {1: pair()}
    del d[1]
    mark(1)
    d = {1: pair()}
    d.pop(1)
    mark(2)
    d = {1: pair()}
    d.popitem()
    mark(3)
    d = {pair(): 1}
    d.popitem()
    mark(4)
    d = {1: 0}
    d.setdefault(1, pair())
    mark(5)
    l = [pair()]
    l.pop()
    mark(6)
    q = collections.deque([pair()], 1)
    q.append(pair(3))
    mark(7)
    q.popleft()
    mark(8)
    s = {pair()}
    s.pop()
    mark(9)
    l = [pair(), pair(3)]
    del l[:]
    mark(10)
    l = [pair()]
    l.remove(l[0])
    mark(11)
    sorted([1], key=pair)
    mark(12)
    min([1], key=pair)
    mark(13)


for case in [tested, short_circuits, from_generator, taken_from_containers]:
    print("--", case.__name__)
    case()


def of_two_lengths(divisor):
    first, second = Loud(1), Loud(2)
    try:
        items = (divisor,)
        1 // divisor
        items = (first, second)
    except ZeroDivisionError:
        pass


of_two_lengths(1)
