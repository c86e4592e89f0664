"""The traceback of an exception that nothing can catch outlives its context."""


def closing(name):
    try:
        yield
    finally:
        print("closed", name)


def started(name):
    generator = closing(name)
    next(generator)
    return generator


def fail(name):
    held = started(name)
    raise KeyError


def inner():
    held = started("inner")
    try:
        yield
    finally:
        try:
            fail("first")
        finally:
            fail("second")


def outer():
    held = started("outer")
    yield from inner()


paused = outer()
next(paused)
paused = None
print("end")
