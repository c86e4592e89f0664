"""Builtins, operators and native containers treat CPython's objects as CPython does."""
import datetime
import json
import math
import re
from collections import Counter, defaultdict, deque
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache, reduce
from heapq import heappop, heappush
from itertools import accumulate, groupby
from urllib.parse import urlparse

day = datetime.date(2024, 2, 29)
week = datetime.timedelta(weeks=1)
print(day + week, day - day, 2 * week, week / 2, week // week, -week, abs(-week), divmod(week * 3, week * 2))
print(f"{day} {day!r} {day:%d/%m} {day.year + 1:>6} {week.total_seconds():.1f}")
print("%s|%r|%5d|%.2f" % (day, week, day.day, Decimal("2.675")), "{0.month} {1}".format(day, week))
print(bool(week), not week - week, day < day + week, day == 5, day != "x", day is None, day is day)

price = Decimal("19.995")
print(int(price), float(price), round(price), round(price, 2), math.floor(price), math.sqrt(price))
print(pow(price, 2), price**2, 100 - price, price % 3, divmod(7, price), max(price, 20), min([price, Decimal(3)]))
print(sum([price, price]), sum(Decimal(n) / 4 for n in range(4)), list(accumulate([price, 1, 2])))
print(sorted([price, Decimal(1), 5, 2.5], reverse=True), reduce(lambda a, b: a * b, [price, 2]))
total = 0
total += price
total *= 2
print(total, {1: "one"}[Decimal(1)], Decimal("0.5") in {0.5}, hash(Decimal(7)))

days = [day + week * n for n in range(6)]
print(Counter(each.month for each in days), {each: each.isoformat() for each in days[:2]}, days.index(day + week))
print([(month, len(list(group))) for month, group in groupby(days, key=lambda each: each.month)])
by_name = defaultdict(list)
for each in days:
    by_name[each.strftime("%b").upper()].append(each.day)
print(dict(by_name), ", ".join(each.isoformat() for each in days[:2]), deque(days, maxlen=1))
heap = []
for each in reversed(days):
    heappush(heap, (each, str(each)))
print(heappop(heap), "abcdefg"[day.weekday()], list(range(day.month)), "ab" * day.month, [0] * day.month)
print("2024-02".startswith(day.strftime("%Y")), day.isoformat() in "on 2024-02-29", "x".center(day.month + 3, "-"))

# A tuple of CPython's finds an equal key of the program's, although their strings hash differently.
parts = urlparse("https://example.org/a/b?q=1")
print({("https", "example.org", "/a/b", "", "q=1", ""): "found"}[parts], parts[:2] in {("https", "example.org")})
scheme, host, *rest = parts
print(scheme, host, rest, len(parts), parts[-2], "q=1" in parts, list(reversed(parts))[1], tuple(parts) == parts)
print(list(zip(parts, "ab")), dict(enumerate(parts[:2])), next(iter(parts)), any(parts), all(parts), *parts[:2])

# Instances of subclasses of int stay themselves, and still work as ints.
flag = re.IGNORECASE
print(repr(flag), flag + 1, "abc"[flag], [1, 2, 3][:flag], chr(flag + 63), hex(flag), list(range(flag)), 1.5 * flag)
print(json.dumps({"year": day.year, "name": day.strftime("%B")}))


@dataclass(frozen=True, order=True)
class Payment:
    when: datetime.date
    amount: Decimal = Decimal("1.50")


class Lexer:
    WORD = re.compile(r"\w+")

    def first(self, text):
        return self.WORD.search(text)[0]


@lru_cache(maxsize=None)
def weekday(when):
    print("computing", when)
    return when.weekday()


print(Payment(day), Payment(day) == Payment(day), Payment(day) < Payment(day + week), len({Payment(day), Payment(day)}))
print(Lexer().first("  two words"), weekday(day), weekday(datetime.date(2024, 2, 29)))
print(getattr(day, "year"), getattr(day, "hour", "none"), hasattr(day, "month"), hasattr(day, "hour"), callable(day))
