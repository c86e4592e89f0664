import asyncio
import collections.abc
import gc
import inspect

import async_streams as streams


async def show(awaitable):
    try:
        print("gave", await awaitable)
    except (Exception, GeneratorExit) as error:
        print(type(error).__name__, error, repr(error.__cause__))


async def main():
    log = []
    print(await streams.gather(5, log), log)
    stream = streams.count(3, log)
    print(inspect.isasyncgen(stream), isinstance(stream, collections.abc.AsyncGenerator), stream.__name__)
    print([each async for each in stream], stream.ag_frame, stream.ag_running)
    await show(anext(stream))
    await show(anext(stream, "default"))

    totals = streams.accumulate()
    await show(totals.asend(1))
    for step in (None, 5, 6):
        await show(totals.asend(step))
    await show(totals.athrow(KeyError(7)))
    await show(totals.asend(10))
    await show(totals.aclose())
    await show(totals.asend(1))

    for error in (StopIteration(), StopAsyncIteration(), ValueError("bad"), GeneratorExit()):
        stream = streams.raising(error)
        turn = stream.__anext__()
        print(inspect.isawaitable(turn), type(turn).__name__)
        for each in (turn, turn, anext(stream), anext(stream)):
            await show(each)

    stream = streams.stubborn()
    await show(anext(stream))
    await show(stream.aclose())

    event = asyncio.Event()
    for cancels in (False, True):
        stream = streams.waiting(event)
        task = asyncio.ensure_future(show(anext(stream)))
        await asyncio.sleep(0)
        print(stream.ag_running, stream.ag_await is not None)
        await show(anext(stream))
        task.cancel() if cancels else event.set()
        await task
        event.clear()
        print([each async for each in stream])

    abandoned = streams.count(7, log)
    await show(anext(abandoned))
    del abandoned
    gc.collect()
    for _ in range(4):
        await asyncio.sleep(0)
    print(log, [each async for each in streams.nested(150)])
    global kept
    kept = streams.count(9, log)
    await show(anext(kept))
    return log


print(asyncio.run(main())[-1])
turn = streams.raising(None).__anext__()
try:
    turn.send(None)
except StopIteration as stop:
    print(stop.value)
for resume in (lambda turn: turn.send(1), lambda turn: turn.__next__()):
    stream = streams.raising(StopAsyncIteration())
    for _ in range(2):
        try:
            resume(stream.__anext__())
        except Exception as error:
            print(repr(error))
