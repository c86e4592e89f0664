"""Generators that are inlined into their consumers, in the shapes that are hard to take apart."""


class Box:
    def __init__(self, text):
        self.text = text


def long(n):
    return "a string on the heap " + str(n)


def several(n):
    first = Box(long(n))
    yield first.text
    if n % 2:
        second = Box(long(-n))
        yield second.text
        first = second
    for k in range(n):
        yield first.text + str(k)
    yield long(2**70 + n)


def pairs(items):
    previous = None
    for item in items:
        if previous is not None:
            yield previous, item
            yield item, previous
        previous = item


def failing(items, bad):
    for index, item in enumerate(items):
        held = [item, long(index)]
        if index == bad:
            raise ValueError(held[1])
        yield held[0]
        print("after", held[1])


def growing():
    value = 1
    while True:
        yield value
        value *= 1 << 20


def by_hand(n):
    source = several(n)
    print(next(source))
    for item in source:
        print(item)
        if len(item) > 24:
            break
    print(next(source, "over"), next(source, "over"))


def abandoned(n):
    for k in range(n):
        for left, right in pairs(several(k)):
            if len(left) > len(right):
                break
            print(k, left, right)


def caught(bad):
    total = 0
    try:
        for left, right in pairs(failing(several(3), bad)):
            total += len(left) - 2 * len(right)
    except ValueError as error:
        print("caught", error)
    return total


def interleaved():
    left, right = growing(), several(4)
    for number, text in zip(left, right):
        print(number, text, next(left))


def restarted(n):
    source = growing()
    for k in range(n):
        print(next(source))
        if k % 3 == 2:
            source = growing()


def echo():
    received = long(0)
    while True:
        received = (yield received + "!") or received


def sent():
    source = echo()
    print(next(source))
    for k in range(3):
        print(source.send(long(k) if k != 1 else None))


for n in range(4):
    by_hand(n)
    abandoned(n)
    print(caught(2 * n))
interleaved()
restarted(8)
sent()
print(sum(x for x in map(abs, filter(None, (a - b for a, b in pairs(k * k for k in range(9)))))))
