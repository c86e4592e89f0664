"""`async with`, `async for` and asynchronous comprehensions, driven by hand."""


class Pause:
    def __init__(self, label):
        self.label = label

    def __await__(self):
        return (yield self.label)


class Lock:
    async def __aenter__(self):
        return await Pause("enter")

    async def __aexit__(self, kind, error, trace):
        await Pause(f"exit {error!r}")
        return kind is KeyError


async def ticks(count):
    for tick in range(count):
        yield tick + await Pause("tick")


async def work():
    async with Lock() as token:
        print("token", token)
        raise KeyError("suppressed")
    async for tick in ticks(3):
        if tick > 11:
            break
    else:
        print("not reached")
    print([tick async for tick in ticks(2)], {n: await Pause("value") for n in range(2)})
    doubled = (2 * tick async for tick in ticks(2))
    print({item async for item in doubled})
    try:
        async with Lock():
            raise ValueError("kept")
    except ValueError as error:
        await Pause("handling")
        try:
            raise TypeError("second")
        except TypeError as second:
            print(second.__context__ is error)
    async with Lock():
        return "result"


coroutine = work()
try:
    print(coroutine.send(None))
    while True:
        print(coroutine.send(10))
except StopIteration as stop:
    print(stop.value)
