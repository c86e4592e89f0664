import asyncio


async def count(limit, log):
    try:
        for number in range(limit):
            if number % 2:
                await asyncio.sleep(0)
            yield number
    finally:
        await asyncio.sleep(0)
        log.append(f"closed {limit}")


async def doubled(source):
    async for number in source:
        yield 2 * number


async def accumulate():
    total = 0
    while True:
        try:
            total += (yield total) or 0
        except KeyError as error:
            total = -error.args[0]


async def raising(error):
    yield 1
    raise error


async def stubborn():
    try:
        yield 1
    except GeneratorExit:
        yield 2


async def waiting(event):
    try:
        await event.wait()
        yield "woken"
    except asyncio.CancelledError:
        yield "cancelled"
    yield "after"


async def gather(limit, log):
    return [each async for each in doubled(count(limit, log))], [x async for x in (y + 1 async for y in count(2, log))]


async def nested(depth):
    if depth:
        async for each in nested(depth - 1):
            yield each + 1
    else:
        yield 0
