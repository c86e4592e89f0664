"""A caught exception holds the variables of the frames that were running, even after they return."""

import gc


class Noisy:
    def __init__(self, name):
        self.name = name

    def __del__(self):
        print("del", self.name)


def fail():
    inner = Noisy("inner")
    raise KeyError(inner.name)


def catch():
    catcher = Noisy("catcher")
    try:
        fail()
    except KeyError as error:
        return error


def unrelated():
    other = Noisy("unrelated")


def relay():
    caller = Noisy("caller")
    return (catch(), unrelated())[0]


def convert():
    converter = Noisy("converter")
    try:
        fail()
    except KeyError as error:
        raise ValueError(Noisy("argument")) from error


def remember():
    local = Noisy("in a cycle with its frame")
    try:
        fail()
    except KeyError as error:
        last = error


error = relay()
print("returned")
del error
try:
    convert()
except ValueError:
    print("converted")
gc.disable()
remember()
print("remembered")
gc.collect()
garbage = Noisy("garbage at exit")
garbage.itself = garbage
del garbage
survivor = Noisy("survivor")
print("end")
