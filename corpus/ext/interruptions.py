# native: spin, nested, ping, pong, search, fail_deep, chatter, typo, unset, watch, watch_table, guarded
"""Calls that a signal, a thread or a stream disturbs, or that fail after they have printed."""

import itertools

FLAGS = [True]


class Settings:
    running = True


class Account:
    def __init__(self, balance):
        self.balance = balance


def step(seed):
    while seed != 0: seed = seed * 5 % 1000003
    return seed


def spin(seed: int) -> int:
    return step(seed) + 1


def nested(rounds: int) -> int:
    total = 0
    for _ in range(rounds):
        for number in itertools.count(): total ^= number
    return total


def ping(depth: int) -> int:
    return depth and (pong(depth - 1) + pong(depth - 1)) % 7


def pong(depth):
    return depth and (ping(depth - 1) * 3 + ping(depth - 1)) % 11 + 1


def search(seed: int) -> str:
    try:
        step(seed)
    except TimeoutError:
        return "timed out"
    return "finished"


def fail_deep(depth: int) -> int:
    if depth == 8:
        print("going down")
    return fail_deep(depth - 1) if depth else 1 // depth


def say(text):
    print(text)


def chatter(text: str) -> None:
    for _ in range(2):
        say(text)


def typo(kind: int) -> None:
    for _ in range(1):
        print("looking")
    if kind == 0:
        print(Account(1).balanse)
    if kind == 1:
        print([1].apend)
    if kind == 2:
        print(Settings.runing)
    if kind == 3:
        None.balance = 1
    print(None.balance)


def prepare():
    global totals
    totals = 1


def unset(total: int) -> None:
    for _ in range(1):
        print("adding")
    if total:
        prepare()
    print(totals)


def watch() -> None:
    print("watching")
    while Settings.running:
        pass


def watch_table() -> None:
    print("watching")
    while True:
        if not FLAGS[0]:
            break


def guarded(text: str) -> None:
    for _ in range(2):
        try:
            say(text)
        except UnicodeError:
            raise KeyError(len(text))
