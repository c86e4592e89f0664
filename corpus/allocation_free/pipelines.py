"""Pipelines, a fluent class and closures leave no object behind them."""

from itertools import count as counter, islice, pairwise, takewhile


def make_adder(n):
    return lambda m: n + m


def numbers(count):
    for n in range(count):
        yield n


def without(remainder, modulus, items):
    for item in items:
        if item % modulus != remainder:
            yield item


class Stream:
    def __init__(self, items):
        self.items = items

    def map(self, function):
        def mapped():
            for item in self.items:
                yield function(item)

        return Stream(mapped())

    def filter(self, predicate):
        return Stream(item for item in self.items if predicate(item))

    def __iter__(self):
        return iter(self.items)


def pipeline(count):
    mixed = map(lambda n: n * 7 + 3, numbers(count))
    kept = filter(lambda n: n % 3 != 0, mixed)
    halved = (n // 2 for n in kept)
    return sum(map(lambda n: n & 1023, without(1, 5, halved)))


def fluent(count):
    return sum(Stream(range(count)).filter(lambda n: n % 2).map(lambda n: n * n).filter(lambda n: n % 3))


def tools(count):
    products = sum(a * b for a, b in pairwise(islice(takewhile(lambda n: n < 90, counter(1)), count)))
    return products + sum(i * x for i, (x, _) in enumerate(zip(range(count), numbers(9))))


def large(count):
    total = 0
    if count % 2 == 1:
        total += count * 0 // 3 + (total & 1)
    if count % 3 == 1:
        total += count * 1 // 3 + (total & 8)
    if count % 4 == 1:
        total += count * 2 // 3 + (total & 15)
    if count % 5 == 1:
        total += count * 3 // 3 + (total & 22)
    if count % 6 == 1:
        total += count * 4 // 3 + (total & 29)
    if count % 7 == 1:
        total += count * 5 // 3 + (total & 36)
    if count % 8 == 1:
        total += count * 6 // 3 + (total & 43)
    if count % 9 == 1:
        total += count * 7 // 3 + (total & 50)
    if count % 10 == 1:
        total += count * 8 // 3 + (total & 57)
    if count % 11 == 1:
        total += count * 9 // 3 + (total & 64)
    if count % 12 == 1:
        total += count * 10 // 3 + (total & 71)
    if count % 13 == 1:
        total += count * 11 // 3 + (total & 78)
    if count % 14 == 1:
        total += count * 12 // 3 + (total & 85)
    if count % 15 == 1:
        total += count * 13 // 3 + (total & 92)
    if count % 16 == 1:
        total += count * 14 // 3 + (total & 99)
    if count % 17 == 1:
        total += count * 15 // 3 + (total & 106)
    if count % 18 == 1:
        total += count * 16 // 3 + (total & 113)
    if count % 19 == 1:
        total += count * 17 // 3 + (total & 120)
    if count % 20 == 1:
        total += count * 18 // 3 + (total & 127)
    if count % 21 == 1:
        total += count * 19 // 3 + (total & 134)
    if count % 22 == 1:
        total += count * 20 // 3 + (total & 141)
    if count % 23 == 1:
        total += count * 21 // 3 + (total & 148)
    if count % 24 == 1:
        total += count * 22 // 3 + (total & 155)
    if count % 25 == 1:
        total += count * 23 // 3 + (total & 162)
    if count % 26 == 1:
        total += count * 24 // 3 + (total & 169)
    if count % 27 == 1:
        total += count * 25 // 3 + (total & 176)
    if count % 28 == 1:
        total += count * 26 // 3 + (total & 183)
    if count % 29 == 1:
        total += count * 27 // 3 + (total & 190)
    if count % 30 == 1:
        total += count * 28 // 3 + (total & 197)
    if count % 31 == 1:
        total += count * 29 // 3 + (total & 204)
    mixed = map(lambda n: n * 7 + 3, numbers(count))
    kept = filter(lambda n: n % 3 != 0, mixed)
    halved = (n // 2 for n in kept)
    total += sum(map(lambda n: n & 1023, without(1, 5, halved))) + make_adder(1)(2)
    return total + sum(Stream(range(count)).filter(lambda n: n % 2).map(lambda n: n + 1))


total = 0
for n in range(1000):
    total += pipeline(n % 20) + fluent(n % 20) + make_adder(n)(2) + tools(n % 20) + large(n % 50)
print(total)
