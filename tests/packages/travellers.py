"""Every kind of callable that cloudpickle sends by value."""

SCALE = 3
double = lambda n: 2 * n


def triangle(n: int) -> int:
    return sum(step for step in range(n + 1))


def shout(n: int) -> None:
    for step in range(n):
        print(step, end="!")


def counter(start):
    def step(n, by=SCALE):
        nonlocal start
        start += by * n
        return start

    return step


def squares(n):
    yield from (step * step for step in range(n))


def make_class(offset):
    class Shifted:
        def __init__(self, n):
            self.n = n

        def __repr__(self):
            return f"Shifted({(lambda: self.n + offset)()})"

    return Shifted


class Doubler:
    def __call__(self, n):
        return double(n)


def samples():
    made = [counter(1), make_class(2), lambda n: make_class(n)(n), lambda n: list(squares(n))]
    return [double, triangle, shout, Doubler(), *made]


def results(functions):
    return repr([function(4) for function in functions])
