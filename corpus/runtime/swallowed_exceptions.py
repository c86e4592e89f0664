"""When the frames, the arguments and the cause of an exception die, if no handler gets it."""


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("gone", self.name)


def fail(kind):
    mine = Noisy("variable")
    raise kind(Noisy("argument")) from KeyError(Noisy("cause of " + mine.name))


class Iterator:
    def __iter__(self):
        return self

    def __next__(self):
        fail(StopIteration)


class Sequence:
    def __getitem__(self, index):
        fail(IndexError)

    @property
    def absent(self):
        fail(AttributeError)


stored = [StopIteration()]


class Stored(Iterator):
    def __next__(self):
        mine = Noisy("raiser")
        raise stored[mine is None]


def loop(iterable):
    mine = Noisy("caller")
    for _ in iterable:
        pass
    print("after", mine.name)


loop(Iterator())
loop(Sequence())
loop(Stored())
print("clearing")
stored.clear()
print(hasattr(Sequence(), "absent"), getattr(Sequence(), "absent", 1))
print(next(Iterator(), 2), list(Iterator()), "a".translate(Sequence()))


def catches_earlier():
    mine = Noisy("generator")
    try:
        fail(ValueError)
    except ValueError:
        yield mine.name


next(catches_earlier())


def stores_its_exit():
    try:
        yield
    except GeneratorExit as error:
        exits.append(error)
        raise


def closer():
    mine, generator = Noisy("closer"), stores_its_exit()
    next(generator)
    generator.close()
    print("closed by", mine.name)


exits = []
closer()
print("returned")
exits.clear()
print("end")
