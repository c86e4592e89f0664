"""Calls, results, exceptions, iterators and callbacks leak in neither world."""
import datetime
import re
from decimal import Decimal

WORD = re.compile(r"(\w+) (\w+)")
DAY = datetime.date(2024, 1, 1)
LETTER = re.compile(r"\w")


class Stop(Exception):
    pass


def stop(match):
    raise Stop(match.group() * 20)


def call(n):
    return len(WORD.match(f"number {n:012}").groups())


def bet(n):
    return DAY.replace(year=2000 + n % 20).year


def operator(n):
    return Decimal(n) * 3 > 5


def foreign_exception(n):
    try:
        Decimal(n) // 0
    except ArithmeticError:
        return 1


def native_exception(n):
    try:
        WORD.sub(stop, "a b")
    except Stop:
        return 1


def step(n):
    return sum(1 for _ in LETTER.finditer("abcdefgh"))


def callback(n):
    return len(LETTER.sub(lambda match: match.group() * 10, "abcdefgh"))


def resident_pages():
    with open("/proc/self/statm") as file:
        return int(file.read().split()[1])


for cross in [call, bet, operator, foreign_exception, native_exception, step, callback]:
    rounds = 125_000 if cross in (step, callback) else 1_000_000
    for n in range(1000):
        cross(n)
    before = resident_pages()
    total = sum(cross(n) for n in range(rounds))
    print(cross.__name__, total, "level" if resident_pages() - before < 200 else "grows")
