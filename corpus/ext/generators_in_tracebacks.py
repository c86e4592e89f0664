# native: quiet, walked
"""A generator that a traceback holds closes once, when the caller lets go of the exception."""


def numbers(count: int):
    try:
        yield from range(count)
    finally:
        print("closed")


def silent(count: int):
    try:
        yield from range(count)
    finally:
        count = 0


def held(count: int, is_loud: bool) -> int:
    source, total = numbers(count), 0
    if is_loud:
        print("started")
    for number in source:
        total += 10 // (2 - number)
    return total


def quiet(count: int) -> int:
    source, total = silent(count), 0
    for number in source:
        total += 10 // (2 - number)
    return total


def walked(count: int) -> int:
    total = 0
    for number in numbers(count):
        total += 10 // (2 - number)
    return total
