"""The order in which a suspended generator lets go of its variables, iterators and operands."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("gone", self.name)

    def __iter__(self):
        return self

    def __next__(self):
        return 1


def operands():
    first, second = Noisy("first"), Noisy("second")
    slice(Noisy("left"), Noisy("right"), (yield first is second))


def loops():
    mine = Noisy("variable")
    for _ in Noisy("outer"):
        for _ in Noisy("inner"):
            len([Noisy("left"), Noisy("right"), (yield mine is None)])


def refuses():
    mine = Noisy("variable")
    try:
        yield
    except GeneratorExit:
        pass
    for _ in Noisy("iterator"):
        len([Noisy("left"), Noisy("right"), (yield mine is None)])


def delegates():
    mine = Noisy("variable")
    slice(Noisy("left"), (yield from Noisy("delegate")), mine)


for function in operands, loops, refuses, delegates:
    print("--", function.__name__)
    next(function())
    print("dropped")
    generator = function()
    next(generator)
    try:
        generator.close()
    except RuntimeError:
        print("refused")
    print("closed")
    generator = function()
    next(generator)
    try:
        generator.throw(GeneratorExit("thrown"))
    except GeneratorExit as error:
        print(repr(error))
    generator = None

print("-- a traceback holds the frame")
errors = []


def held():
    mine = Noisy("variable")
    try:
        raise KeyError
    except KeyError as error:
        errors.append(error)
    for _ in Noisy("iterator"):
        len([Noisy("left"), Noisy("right"), (yield mine is None)])


next(held())
print("dropped")
errors.clear()
print("cleared")

print("-- a delegate fails to close, in a handler")


class Fails:
    def __enter__(self):
        pass

    def __exit__(self, *details):
        mine = Noisy("exit")
        raise IndexError(mine.name)


def fails_to_close():
    with Fails():
        yield


def in_handler():
    try:
        raise KeyError
    except KeyError:
        slice(Noisy("left"), (yield from fails_to_close()))


next(in_handler())
print("end")
