import sys
import types


@types.coroutine
def pause():
    yield "paused"


async def job():
    await pause()
    return "done"


class Handle:
    def __init__(self):
        self.coroutine = job()

    def __await__(self):
        return self.coroutine.__await__()


class Careless(Handle):
    def __await__(self):
        return self.coroutine


async def twice(handle):
    print(await handle)
    print(await handle)


def inner():
    try:
        yield
    except KeyError:
        frame = sys._getframe()
        yield frame.f_back.f_code.co_name, frame.f_back.f_back.f_code.co_name


def middle():
    yield from inner()


def outer():
    yield from middle()
