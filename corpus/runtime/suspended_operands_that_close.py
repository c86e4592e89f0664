"""The order in which a suspended generator closes those that it holds, in a program without `__del__`."""


def endless(name):
    try:
        while True:
            yield 1
    finally:
        print("gone", name)


def Noisy(name):
    generator = endless(name)
    next(generator)
    return generator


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
