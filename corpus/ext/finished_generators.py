class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)


def stopping():
    local = Noisy("inner")
    yield local.name
    raise StopIteration


def delegating():
    local = Noisy("outer")
    yield from stopping()
    yield local.name
