"""In a program with no `__del__`, a generator's `finally` still shows when a container lets go of it."""

import copy
from collections import OrderedDict


def closing(name):
    try:
        yield
    finally:
        print("closed", name, end=" ")


def started(name):
    generator = closing(name)
    next(generator)
    return generator


def dropped():
    table = OrderedDict((name, started(name)) for name in "abc")
    table.move_to_end("a")
    table.move_to_end("c", last=False)


def cleared():
    table = OrderedDict((started(name), started(name.upper())) for name in "abc")
    table.move_to_end(next(iter(table)))
    table.clear()
    print("cleared", end=" ")


def copied():
    table = OrderedDict((name, [started(name)]) for name in "abc")
    table.pop("c")
    other = copy.copy(table)
    del table
    other.move_to_end("a")


def lacks_attribute():
    try:
        (started("a") if len(__name__) > 1 else ValueError()).args
    except AttributeError:
        print("caught", end=" ")


for case in dropped, cleared, copied, lacks_attribute:
    case()
    print()
