"""A variable keeps its value alive for as long as CPython's does."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)

    def __enter__(self):
        return 1

    def __exit__(self, *details):
        print("exit", self.name)

    def __iter__(self):
        return self

    def __next__(self):
        return 1


def order(argument):
    zeta = Noisy("zeta")
    captured = Noisy("captured")
    alpha = Noisy("alpha")
    print((lambda: captured.name)(), zeta.name, alpha.name)
    print("leaving")


def statements():
    try:
        raise ValueError(Noisy("payload"))
    except ValueError as error:
        print("handling", len(error.args))
    with Noisy("manager"):
        print("inside")
    for _ in Noisy("iterator"):
        print("looping")
        break
    print([item.name for item in (Noisy("item"),)])
    Noisy("unpacked").name
    print("leaving")


def suspended():
    held = Noisy("held")
    yield 1
    print("resumed", held is not None)
    yield 2


order(Noisy("argument"))
statements()
generator = suspended()
next(generator)
print("suspended")
generator = None
print("dropped")
