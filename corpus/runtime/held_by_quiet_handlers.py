"""An exception that is kept holds the frames that were running, however it was handled."""

kept = []


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)


class Keeper:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        kept.append(error)
        return True


class Ready:
    def __await__(self):
        yield


def by_pass():
    local = Noisy("pass")
    error = KeyError()
    kept.append(error)
    try:
        raise kept[-1]
    except KeyError:
        pass
    del error


def by_manager():
    local = Noisy("manager")
    with Keeper():
        raise KeyError


def by_attribute():
    def delegating():
        yield from filter(lambda item, held=Noisy("filter's"): True, [1, 2])

    items = delegating()
    next(items)
    try:
        items.send(1)
    except AttributeError as error:
        print(error)
    try:
        getattr(Noisy("subject"), "nane" if kept else "none")
    except AttributeError as error:
        print(error)


async def comprehension():
    local = Noisy("coroutine")
    return [await Ready() for each in map(Noisy, "ab")]


def between_turns():
    task = comprehension()
    task.send(None)
    by_pass()
    try:
        while True:
            task.send(None)
    except StopIteration:
        print("done")


for case in by_pass, by_manager, by_attribute, between_turns:
    case()
    print("forget", len(kept))
    kept.clear()
