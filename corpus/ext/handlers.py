# native: parse_all, shout, look_up, stoppable, deep, triangle
"""Calls that print, and whose handlers could see an exception from CPython."""

import io
import json
import sys
from enum import Enum


class Suit(Enum):
    CLUBS = 1
    HEARTS = 2


def parse_all(text: str) -> None:
    for word in text.split():
        try:
            print(int(word), word + "é")
        except ValueError as error:
            sys.stderr.write(type(error).__name__ + "\n")


def shout(text: str) -> None:
    buffer = io.StringIO()
    for line in text.splitlines():
        print(json.loads(line), file=buffer)
        sys.stdout.write(buffer.getvalue())


def look_up(count: int) -> None:
    for index in range(count):
        print({(Suit.CLUBS, 0): "found"}[Suit(index + 1), index])


def stoppable(seed: int) -> str:
    try:
        while seed != 0:
            seed = seed * 5 % 1000003
    except KeyboardInterrupt:
        return "stopped"
    return "finished"


def deep(depth: int) -> int:
    sys.setrecursionlimit(5000)
    return deep(depth - 1) + 1 if depth else 0


def triangle(n):
    return sum(range(n + 1) if n < 3 else [each for each in range(n + 1)])
