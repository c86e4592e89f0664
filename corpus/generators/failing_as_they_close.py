"""When the variables of generators die, if closing them fails."""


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


def close_outer():
    held = started("closer")
    paused = outer()
    next(paused)
    paused.close()


try:
    close_outer()
except KeyError:
    print("caught")
