"""With no `__del__` in the program, a kept traceback still keeps a generator open."""


def numbers():
    try:
        yield 1
    finally:
        print("closed")


def fail():
    source = numbers()
    raise ValueError(next(source))


class Keeper:
    def __enter__(self):
        return self

    def __exit__(self, kind, error, trace):
        self.trace = trace
        return True


with Keeper() as keeper:
    fail()
print("after")
keeper.trace = None
print("end")
