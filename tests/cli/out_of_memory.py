"""Each case needs more memory than there is."""

import collections
import json
from collections.abc import Callable

HUGE = 10**12
MEGABYTE = "x" * 10**6
LONG = MEGABYTE * 10
BIG = 1 << 8 * 10**7


class Link:
    def __init__(self, rest: object) -> None:
        self.rest = rest


def chain() -> object:
    link = None
    for _ in range(HUGE):
        link = Link(link)
    return link


def tree(depth: int) -> object:
    return Link((tree(depth - 1), tree(depth - 1))) if depth else None


def appended() -> str:
    text = ""
    while True:
        text += MEGABYTE


def doubled() -> bytes:
    data = b"ab"
    while True:
        data += data


def endless_line() -> str:
    with open("/dev/zero") as zeros:
        return zeros.readline()


CASES: list[Callable[[], object]] = [
    chain,
    lambda: tree(40),
    chain,
    appended,
    doubled,
    lambda: {number: str(number) * 3 for number in range(HUGE)},
    lambda: [Link(None) for _ in range(HUGE)],
    lambda: set(range(HUGE)),
    lambda: collections.deque([1]) * HUGE,
    lambda: [0] * HUGE,
    lambda: (0,) * HUGE,
    lambda: "x" * HUGE,
    lambda: bytes(HUGE),
    lambda: bytearray(HUGE),
    lambda: 1 << HUGE,
    lambda: (1).to_bytes(HUGE, "big"),
    lambda: "".join([MEGABYTE] * 10**6),
    lambda: "".join(MEGABYTE for _ in range(10**6)),
    lambda: MEGABYTE.replace("x", MEGABYTE),
    lambda: "x".ljust(HUGE),
    lambda: "\t".expandtabs(2 * 10**9),
    lambda: f"{1:{HUGE}}",
    lambda: f"{1.5:.{2 * 10**9}f}",
    lambda: str([MEGABYTE] * 10**6),
    lambda: json.dumps([MEGABYTE] * 10**6),
    lambda: [LONG[1:] for _ in range(HUGE)],
    lambda: [f"{LONG}{number}{LONG}" for number in range(HUGE)],
    lambda: [LONG.upper() for _ in range(HUGE)],
    lambda: [LONG.encode("utf-32") for _ in range(HUGE)],
    lambda: [BIG + number for number in range(HUGE)],
    lambda: [1 << 10**8 + number for number in range(HUGE)],
    lambda: [bin(BIG) for _ in range(HUGE)],
    endless_line,
]

for number, case in enumerate(CASES):
    try:
        print(number, case() is None)
    except MemoryError:
        print(number, "caught")
