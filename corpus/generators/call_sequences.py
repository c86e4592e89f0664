"""Each short sequence of calls on each kind of generator, coroutine and asynchronous step.

It prints a checksum for each kind. With an argument it prints every outcome.
"""

import itertools
import sys

log = []
lines = []


def report(name):
    checksum = 0
    for character in "".join(lines):
        checksum = (checksum * 131 + ord(character)) % 1_000_000_007
    print(name, len(lines), checksum, *(lines if len(sys.argv) > 1 else []))
    lines.clear()


class Pause:
    def __await__(self):
        return (yield "paused")


def plain():
    log.append((yield 1))
    return "result"


def stubborn():
    try:
        yield 1
    except BaseException as error:
        log.append(type(error).__name__)
        yield 2


def returning():
    try:
        yield 1
    except BaseException:
        return "caught"


def delegating(inner):
    try:
        log.append((yield from inner))
    except KeyError:
        yield "handled"


def over_range():
    yield from range(2)


class Bare:
    def __iter__(self):
        return self

    def __next__(self):
        return 1

    def send(self, value):
        return value


class Stopping(Bare):
    def throw(self, error):
        raise StopIteration("by throw")

    def close(self):
        raise StopIteration("by close")


def in_handler(inner):
    try:
        raise ValueError
    except ValueError:
        log.append((yield from inner))
    yield "after"


class Counter:
    async def __anext__(self):
        await Pause()
        raise StopAsyncIteration


class Paused:
    def __anext__(self):
        return Pause()


async def waits():
    log.append(await Pause())
    return "result"


async def waits_again():
    try:
        await Pause()
    except BaseException as error:
        log.append(type(error).__name__)
        await Pause()


async def awaiting(inner):
    try:
        log.append(await inner)
    except GeneratorExit:
        return "caught"


async def stream():
    try:
        log.append((yield 1))
        await Pause()
        yield 2
    finally:
        log.append("finally")


async def slow_stream():
    try:
        yield 1
    except BaseException as error:
        log.append(type(error).__name__)
        await Pause()
        yield 2


def outcome(action):
    try:
        return repr(action())
    except BaseException as error:
        return f"{type(error).__name__}({error})"


def apply(target, call):
    if call == "next":
        return target.send(None)
    if call == "send":
        return target.send(5)
    if call == "close":
        return target.close()
    if call == "exit":
        return target.throw(GeneratorExit)
    if call == "stop":
        return target.throw(StopIteration("thrown"))
    return target.throw(KeyError)


CALLS = ["next", "send", "close", "exit", "stop", "error"]


def drive(name, make):
    for calls in itertools.product(CALLS, repeat=3):
        target = make()
        results = [outcome(lambda: apply(target, call)) for call in calls]
        lines.append(f"\n{calls} {results} {log}")
        for _ in range(3):
            outcome(lambda: apply(target, "error"))
        log.clear()
    report(name)


drive("plain", plain)
drive("stubborn", stubborn)
drive("returning", returning)
drive("to plain", lambda: delegating(plain()))
drive("to stubborn", lambda: delegating(stubborn()))
drive("to returning", lambda: delegating(returning()))
drive("over range", over_range)
drive("to bare", lambda: delegating(Bare()))
drive("to stopping", lambda: delegating(Stopping()))
drive("in handler", lambda: in_handler(Stopping()))
drive("range in handler", lambda: in_handler(range(3)))
drive("default", lambda: anext(Counter(), 0))
drive("paused default", lambda: anext(Paused(), 0))
drive("expression", lambda: (item for item in range(2)))
drive("waits", waits)
drive("waits again", waits_again)
drive("awaiting", lambda: awaiting(waits_again()))
drive("wrapper", lambda: waits_again().__await__())


def step_of(generator, kind):
    if kind == "anext":
        return generator.__anext__()
    if kind == "asend":
        return generator.asend(7)
    if kind == "aclose":
        return generator.aclose()
    if kind == "default":
        return anext(generator, "default")
    if kind == "aexit":
        return generator.athrow(GeneratorExit)
    return generator.athrow(ValueError)


def drive_stream(name, make):
    for before in range(5):
        for kind in "anext", "asend", "aclose", "athrow", "aexit", "default":
            for calls in itertools.product(CALLS, repeat=2):
                generator = make()
                for _ in range(before):
                    outcome(lambda: generator.__anext__().send(None))
                step = step_of(generator, kind)
                results = [outcome(lambda: apply(step, call)) for call in calls]
                after = generator.ag_running, outcome(lambda: generator.__anext__().send(None))
                lines.append(f"\n{kind} {calls} {results} {after} {log}")
                step = generator = None
                log.clear()
        report(f"{name} after {before}")


drive_stream("stream", stream)
drive_stream("slow", slow_stream)
