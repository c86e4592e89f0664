"""One of each kind of crossing between CPython and compiled code."""


def triangle(n: int) -> int:
    return sum(i for i in range(n))


def call(thing, *rest, scale=2, **options):
    return [thing, rest, scale * 1000.5, options][0]


def fails(thing):
    try:
        raise KeyError(thing)
    except KeyError as error:
        raise ValueError(thing) from error


def generate(thing):
    with_this = [thing]
    try:
        yield with_this.append((yield thing))
    finally:
        with_this.clear()


def calls_back(callback, thing):
    return (lambda: callback(thing, key=thing))()
