import collections.abc
import functools
import types

import generator_classes as m


async def waiting():
    pass


async def streaming():
    yield 1


@functools.singledispatch
def kind(value):
    return "other"


kind.register(m.Generator, lambda value: "generator")
own = [(_ for _ in ()), waiting(), streaming(), m.counting(), m.waiting(), m.streaming(), []]
names = {types.GeneratorType: "generator", types.CoroutineType: "coroutine", types.AsyncGeneratorType: "stream"}
for cls in m.Expression, m.Generator, m.Coroutine, m.Stream:
    print(cls, names[cls], cls != types.GeneratorType, issubclass(cls, collections.abc.Iterator))
    print([isinstance(each, cls) for each in own], [issubclass(each, cls) for each in names])
    print([type(each) == cls for each in own])
print([kind(each) for each in own], [names.get(type(each)) for each in own], [*map(m.is_generator, own)])
own[1].close()
own[4].close()
for _ in range(2):
    try:
        m.first(own[5]).send(None)
    except (StopIteration, StopAsyncIteration) as stop:
        print(repr(stop))
