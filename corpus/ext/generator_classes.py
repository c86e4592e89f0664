"""Libraries find the classes of generators by making one."""


def counting():
    yield 1


async def waiting():
    pass


async def streaming():
    yield 1


squares = [number * number for number in range(3)]
Expression = type(_ for _ in ())
Generator = type(counting())
coroutine = waiting()
Coroutine = type(coroutine)
coroutine.close()
Stream = type(streaming())


def is_generator(value):
    for _ in range(2):
        pass
    return type(value) is type(_ for _ in ()), isinstance(value, (list, Expression))


async def first(stream):
    return await type(stream).__anext__(stream)
