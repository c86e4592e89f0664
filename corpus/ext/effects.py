# native: divide_all, descend, report, leave, spin, wait
"""Output, exceptions and signals keep their order across the boundary."""

import sys

WAITING = True


class Rejected(ValueError):
    def __init__(self, code):
        super().__init__(f"code {code}")
        self.code = code


def divide_all(limit: int) -> int:
    return sum(100 // (3 - index) for index in range(limit))


def descend(depth: int) -> int:
    return descend(depth - 1) + 1 if depth else 0


def check(index):
    try:
        return [10, 20][index]
    except IndexError as error:
        raise Rejected(index) from error


def report(count: int) -> None:
    for index in range(count):
        print("line", index, sep=": ", flush=True)
        print(check(index), len(sys.argv))


def leave(status: int) -> None:
    for word in ("good", "bye"):
        print(word, end="\n")
    sys.exit(status)


def spin(seed: int) -> int:
    while seed != 0:
        seed = seed * 5 % 1000003
    return seed


def wait() -> str:
    while WAITING:
        pass
    return "released"
