"""Coroutines and asynchronous generators under a scheduler of the program's own."""
import types
from contextlib import AsyncExitStack, aclosing, asynccontextmanager


class Pause:
    def __init__(self, label):
        self.label = label

    def __await__(self):
        return (yield self.label)


@types.coroutine
def legacy(label):
    reply = yield label
    return reply * 2


def run(coroutine):
    pauses = []
    try:
        while True:
            pauses.append(coroutine.send(len(pauses) or None))
    except StopIteration as stop:
        print(pauses, stop.value)
    except (RuntimeError, TypeError, ValueError, StopAsyncIteration) as error:
        print(pauses, type(error).__name__, error)


async def add(a, b):
    return a + b + await Pause("add") + await legacy("old")


async def ticks(count):
    try:
        for n in range(count):
            await Pause(f"tick{n}")
            try:
                got = yield n
            except KeyError:
                got = "thrown"
            if got:
                print("ticks got", got)
    finally:
        await Pause("cleanup")


async def consume():
    total = [n * n async for n in ticks(3)]
    source = ticks(5)
    total.append(await anext(source))
    total.append(await source.asend("hello"))
    total.append(await source.athrow(KeyError()))
    await source.aclose()
    await source.aclose()
    total.append(await anext(source, -1))
    async with aclosing(ticks(9)) as more:
        async for n in more:
            if n == 1:
                break
    return total


@asynccontextmanager
async def resource(name):
    await Pause("open " + name)
    try:
        yield name
    except KeyError:
        print(name, "swallows")
    finally:
        await Pause("close " + name)


async def managed():
    async with AsyncExitStack() as stack:
        names = [await stack.enter_async_context(resource(name)) for name in "ab"]
        stack.callback(print, "callback")
        raise KeyError(names)
    async with resource("c"):
        raise ValueError("escapes")


async def stops():
    yield 1
    raise StopAsyncIteration


async def misuse(which):
    if which == 0:
        async for _ in 5:
            pass
    if which == 1:
        return [n async for n in stops()]
    if which == 2:
        await ticks(1).asend(1)
    if which == 3:
        once = add(1, 2)
        await once
        await once
    return await anext(aiter(ticks(0)))


run(add(1, 2))
run(consume())
run(managed())
for which in range(5):
    run(misuse(which))
paused = add(1, 2)
paused.send(None)
paused.close()
run(paused)
print(type(paused).__name__, type(ticks(1)).__name__)
