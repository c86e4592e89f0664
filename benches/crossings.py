"""Loops that do little but use CPython's modules. Run it with `python` and with `pycc run`, and compare.

Each line is a case and its best time for one step, in nanoseconds.
"""

import base64
import datetime
import decimal
import errno
import hashlib
import ipaddress
import re
import struct
import sys
import time
import unicodedata
import urllib.parse
from collections.abc import Callable

DAY = datetime.date(2024, 2, 29)
WORD = re.compile(r"(\w+) (\d+)")
ADDRESS = ipaddress.ip_address("10.1.2.3")
PLACE = urllib.parse.urlsplit("file:///usr/lib/words.txt")


def attribute(steps: int) -> object:
    day, total = DAY, 0
    for _ in range(steps):
        total += day.year + day.month
    return total


def module_constant(steps: int) -> object:
    total = 0
    for _ in range(steps):
        total += errno.ENOENT
    return total


def python_property(steps: int) -> object:
    return sum(ADDRESS.version for _ in range(steps))


def method(steps: int) -> object:
    day, total = DAY, 0
    for _ in range(steps):
        total += day.weekday()
    return total


def python_method(steps: int) -> object:
    return sum(len(PLACE.geturl()) for _ in range(steps))


def function(steps: int) -> object:
    return sum(unicodedata.category("abc1"[step & 3]) == "Ll" for step in range(steps))


def constructor(steps: int) -> object:
    return sum(datetime.date(2020, 1 + step % 12, 3) < DAY for step in range(steps))


def keywords(steps: int) -> object:
    day = DAY
    for _ in range(steps):
        day = DAY + datetime.timedelta(days=1)
    return day


def arithmetic(steps: int) -> object:
    total, rate = decimal.Decimal(0), decimal.Decimal("1.25")
    for _ in range(steps):
        total = total + rate * rate
    return total


def matching(steps: int) -> object:
    total = 0
    for _ in range(steps):
        if found := WORD.match("width 120"):
            total += len(found.group(1) or "") + found.end()
    return total


def packing(steps: int) -> object:
    return sum(struct.unpack("<ii", struct.pack("<ii", step, 1))[0] for step in range(steps))


def hashing(steps: int) -> object:
    return sum(len(hashlib.md5(base64.b16encode(b"abc")).hexdigest()) for _ in range(steps))


def iteration(steps: int) -> object:
    return sum(len(part) for _ in range(steps // 5) for part in PLACE)


def as_key(steps: int) -> object:
    counts = {DAY: 0}
    for _ in range(steps):
        counts[DAY] += 1
    return counts[DAY]


def exception(steps: int) -> object:
    failures = 0
    for _ in range(steps):
        try:
            datetime.date(2023, 2, 29)
        except ValueError:
            failures += 1
    return failures


def python_exception(steps: int) -> object:
    failures = 0
    for _ in range(steps):
        try:
            ipaddress.IPv4Address(-1)
        except ValueError:
            failures += 1
    return failures


def measure(case: Callable[[int], object], steps: int = 20_000) -> None:
    if len(sys.argv) > 1 and case.__name__ not in sys.argv:
        return
    times = []
    for _ in range(15):
        start = time.process_time_ns()
        case(steps)
        times.append(time.process_time_ns() - start)
    print(f"{case.__name__:<20}{min(times) / steps:8.1f}")


measure(attribute)
measure(module_constant)
measure(python_property)
measure(method)
measure(python_method)
measure(function)
measure(constructor)
measure(keywords)
measure(arithmetic)
measure(matching)
measure(packing)
measure(hashing)
measure(iteration)
measure(as_key)
measure(exception)
measure(python_exception)
