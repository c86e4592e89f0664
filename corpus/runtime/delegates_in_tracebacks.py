"""A traceback made inside a delegate can keep the variables of the generator that was delegating."""

kept = []


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)


def remember():
    try:
        raise ValueError
    except ValueError as error:
        kept.append(error)


def stopping():
    local = Noisy("inner")
    yield local.name
    raise StopIteration


def catches_early():
    local = Noisy("inner")
    remember()
    yield local.name
    yield 1


def catches_late():
    local = Noisy("inner")
    yield local.name
    remember()


def catches_and_fails():
    local = Noisy("inner")
    yield local.name
    remember()
    raise KeyError


def catches_thrown():
    local = Noisy("inner")
    try:
        yield local.name
        yield 1
    finally:
        remember()


class Steps:
    def __init__(self, catches_at):
        self.left = 3
        self.catches_at = catches_at

    def __iter__(self):
        return self

    def __next__(self):
        self.left -= 1
        if self.left == self.catches_at:
            remember()
        if not self.left:
            raise StopIteration
        return self.left

    def close(self):
        remember()


def mapped(number):
    remember()
    return number


def delegating(make):
    local = Noisy("outer")
    try:
        yield from make()
    except KeyError:
        pass
    yield local.name


def twice(make):
    local = Noisy("outermost")
    yield from delegating(make)
    yield local.name


def handling(make):
    local = Noisy("handler")
    try:
        raise OSError
    except OSError:
        yield from make()
    yield local.name


def exhaust(items):
    local = Noisy("driver")
    for _ in items:
        pass


def close(items):
    local = Noisy("driver")
    next(items)
    items.close()


def throw(items):
    local = Noisy("driver")
    next(items)
    items.throw(KeyError())


def abandon(items):
    local = Noisy("driver")
    next(items)


makers = {
    "stopping": stopping,
    "early": catches_early,
    "late": catches_late,
    "fails": catches_and_fails,
    "thrown": catches_thrown,
    "first step": lambda: Steps(2),
    "last step": lambda: Steps(0),
    "map": lambda: map(mapped, [1, 2]),
}
for name, make in makers.items():
    for outer in (delegating, twice, handling):
        for drive in (exhaust, close, throw, abandon):
            print("--", name, outer.__name__, drive.__name__)
            try:
                drive(outer(make))
            except (RuntimeError, KeyError) as error:
                print("caught", repr(error))
            print("forget", len(kept))
            kept.clear()
