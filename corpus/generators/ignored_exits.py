"""A generator that yields as it is finalised is left in a cycle if its frame holds the exception."""

import gc


def guard(name):
    try:
        yield
    finally:
        print("closed", name)


def in_finally():
    held = guard("finally")
    next(held)
    try:
        yield
    finally:
        yield


def in_named_handler():
    held = guard("named")
    next(held)
    try:
        yield
    except GeneratorExit as error:
        yield


def in_handler():
    held = guard("unnamed")
    next(held)
    try:
        yield
    except GeneratorExit:
        yield


gc.disable()
for make in in_finally, in_named_handler, in_handler:
    next(make())
    print("dropped")
    gc.collect()
    print("collected")
next(in_finally())
print("end")
